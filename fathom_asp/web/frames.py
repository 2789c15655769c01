"""Lay steps out as frames: what the board shows while each sentence is read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    shaped,
    ships_on,
    symbol_at,
)
from fathom_asp.model.puzzle import with_symbols as drawn
from fathom_asp.proofs.explanation import Case, Claim, Explanation, Focus, Step, ends

Json = dict[str, Any]

GIVEN, MARKED, DERIVED, PENCILLED, SUPPOSED = "g", "m", "d", "p", "s"

_Layer = dict[Cell, tuple[str, str]]
"""The symbol and the origin of each cell that steps have filled in."""

RULES = (
    "Find the hidden fleet. Ships lie across or down and never touch, not even at a corner. "
    "Each number counts the ship cells in its row or column."
)

_ENDINGS = {
    "solved": "Solved. Every cell was forced, so this is the only solution.",
    "stuck": "Stuck: nothing more follows at this level.",
    "multiple": "No other cell is forced: the puzzle has several solutions.",
    "none": "The puzzle has no solution.",
    "timeout": "Stopped, or out of time. The steps so far are sound.",
}


def picture(puzzle: Puzzle, grid: Grid, origins: Mapping[Cell, str]) -> Json:
    """A board for the page. A filled cell with no origin is a given, or else derived."""
    filled = {cell: DERIVED for cell, _ in marked_cells(grid)}
    sources = {**filled, **origins, **dict.fromkeys(puzzle.givens(), GIVEN)}
    blank = (UNKNOWN * puzzle.width,) * puzzle.height
    return {
        "grid": grid,
        "origins": drawn(blank, sources.items()),
        "found": [berth.length for berth in ships_on(grid)],
    }


class Film:
    """Frames for steps that lead on from the board `start`, whose cells have these `origins`."""

    def __init__(
        self, puzzle: Puzzle, start: Grid, origins: Mapping[Cell, str] | None = None
    ) -> None:
        self._puzzle = puzzle
        self._start = start
        self._origins = dict(origins or {})

    def frames(self, steps: Sequence[Step]) -> list[Json]:
        return list(self._steps(steps, {}, 0))

    def still(self, kind: str, text: str) -> Json:
        return self._frame(kind, text, {}, 0)

    def _steps(self, steps: Sequence[Step], layer: _Layer, depth: int) -> Iterator[Json]:
        for step in steps:
            heading: Json = {"label": step.label, "name": step.name}
            if step.claims:
                heading |= {"claims": list(map(_claim, step.claims)), "before": self._board(layer)}
            if step.cases:
                yield self._frame("question", step.text, layer, depth, step.evidence) | heading
                for case in step.cases:
                    supposed = layer | _filled(case, PENCILLED)
                    # Of a supposed ship, the water round it is not the point.
                    for cell in case.ship or case.water:
                        supposed[cell] = supposed[cell][0], SUPPOSED
                    frame = self._frame("supposition", case.text, supposed, depth + 1)
                    yield frame | _news(case)
                    yield from self._steps(case.steps, supposed, depth + 1)
            layer = layer | _filled(step, PENCILLED if depth else DERIVED)
            result = _news(step) | {"struck": ends(step.struck)}
            if step.cases:
                yield self._frame("conclusion", step.conclusion, layer, depth) | result
            else:
                kind = "contradiction" if step.technique == "contradiction" else "step"
                yield self._frame(kind, step.text, layer, depth, step.evidence) | heading | result

    def _frame(
        self, kind: str, text: str, layer: _Layer, depth: int, evidence: Focus | None = None
    ) -> Json:
        lit = (evidence or Focus()).to_json()
        return {"kind": kind, "text": text, "depth": depth, "evidence": lit, **self._board(layer)}

    def _board(self, layer: _Layer) -> Json:
        new = ((c, s) for c, (s, _) in layer.items() if symbol_at(self._start, c) == UNKNOWN)
        origins = self._origins | {cell: origin for cell, (_, origin) in layer.items()}
        return picture(self._puzzle, shaped(drawn(self._start, new)), origins)


def _claim(claim: Claim) -> Json:
    """The page draws a claim's marks, and those of the claims before it, on its step's `before`."""
    marks = claim.fields.get("suppose", claim.fields)
    return {
        "text": claim.text,
        "evidence": claim.evidence.to_json(),
        "inside": claim.inside,
        **{key: True for key in ("suppose", "impossible") if key in claim.fields},
        **{key: marks[key] for key in ("ship", "water", "struck") if key in marks},
    }


def _news(source: Step | Case) -> Json:
    return {"fresh": source.ship + source.water, "ship": source.ship, "water": source.water}


def _filled(source: Step | Case, origin: str) -> _Layer:
    water = dict.fromkeys(source.water, (WATER, origin))
    return water | dict.fromkeys(source.ship, (SHIP, origin))


def explanation_frames(puzzle: Puzzle, explanation: Explanation) -> list[Json]:
    """A whole explanation, between a frame with its outline and one that says how it ends."""
    start = explanation.start or puzzle.grid
    marks = {cell: MARKED for cell, _ in marked_cells(start)}
    film, outline = Film(puzzle, shaped(start), marks), explanation.outline
    ending = _ENDINGS[explanation.status]
    if explanation.cause:
        ending = f"The puzzle has no solution: {explanation.cause}."
    elif explanation.answer and explanation.status != "stuck":
        ending = explanation.answer
    elif explanation.status == "solved" and any(UNKNOWN in row for row in explanation.grid):
        ending = "That settles the cell."
    return [
        film.still("start", RULES) | {"outline": [line.to_json() for line in outline]},
        *film.frames(explanation.steps),
        Film(puzzle, explanation.grid, marks).still("end", ending),
    ]


def puzzle_json(puzzle: Puzzle) -> Json:
    """What the page needs to draw an empty board."""
    return {
        "title": puzzle.title or puzzle.id or "Battleships",
        "author": puzzle.author,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "fleet": puzzle.fleet,
    }
