"""Lay steps out as frames: what the board shows while each sentence is read."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    differing_cells,
    marked_cells,
    shaped,
    ships_on,
    with_symbols,
)
from fathom_asp.proofs.explanation import Case, Claim, Explanation, Focus, Step, ends
from fathom_asp.rendering.endings import RULES, ending, key_to
from fathom_asp.rendering.look import DERIVED, GIVEN, MARKED, PENCILLED, SUPPOSED
from fathom_asp.rendering.prose import remarks

Json = dict[str, Any]

_Layer = dict[Cell, tuple[str, str]]
"""The symbol and the origin of each cell that steps have filled in."""


def picture(puzzle: Puzzle, grid: Grid, origins: Mapping[Cell, str]) -> Json:
    """A board for the page. A filled cell with no origin is a given, or else derived."""
    filled = dict(marked_cells(grid))
    sources = {cell: origins.get(cell, DERIVED) for cell in filled} | dict.fromkeys(
        puzzle.givens(), GIVEN
    )
    blank = (UNKNOWN * puzzle.width,) * puzzle.height
    return {
        "grid": grid,
        "origins": with_symbols(blank, sources.items()),
        "found": [berth.length for berth in ships_on(grid)],
    }


@dataclass(frozen=True)
class Film:
    """Frames for steps that lead on from the board `start`, whose cells have these `origins`.

    During a trial, `ink` holds the cells that are known without it.
    """

    puzzle: Puzzle
    start: Grid
    origins: Mapping[Cell, str]
    ink: Container[Cell] | None = None

    def frames(self, steps: Sequence[Step], depth: int = 0) -> list[Json]:
        return list(self._steps(steps, {}, depth))

    def still(self, kind: str, text: str) -> Json:
        return self._frame(kind, text, {}, 0)

    def _steps(self, steps: Sequence[Step], layer: _Layer, depth: int) -> Iterator[Json]:
        for step in steps:
            heading: Json = {"label": step.label, "name": step.name}
            text = f"{step.text} {remarks(step)}".strip()
            if step.claims:
                heading |= {"claims": list(map(_claim, step.claims)), "before": self._board(layer)}
            if step.cases:
                yield self._frame("question", text, layer, depth, step.evidence) | heading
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
                yield self._frame(kind, text, layer, depth, step.evidence) | heading | result

    def _frame(
        self, kind: str, text: str, layer: _Layer, depth: int, evidence: Focus | None = None
    ) -> Json:
        lit = (evidence or Focus()).to_json()
        trial = {} if self.ink is None else {"trial": True}
        return {
            "kind": kind,
            "text": text,
            "depth": depth,
            "evidence": lit,
            **self._board(layer),
            **trial,
        }

    def _board(self, layer: _Layer) -> Json:
        drawn = ((cell, symbol) for cell, (symbol, _) in layer.items())
        # The start goes on top, since it knows the shapes of its pieces.
        grid = with_symbols(self.start, [*drawn, *marked_cells(self.start)])
        origins = {**self.origins, **{cell: origin for cell, (_, origin) in layer.items()}}
        if self.ink is not None:
            origins |= {
                cell: PENCILLED
                for cell in layer
                if origins[cell] == DERIVED and cell not in self.ink
            }
        return picture(self.puzzle, shaped(grid), origins)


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
    preface = {"outline": [line.to_json() for line in outline], "key": key_to(explanation)}
    return [
        film.still("start", RULES) | preface,
        *film.frames(explanation.steps),
        *_rivals(puzzle, explanation.solutions, marks),
        Film(puzzle, explanation.grid, marks).still("end", ending(puzzle, explanation, page=True)),
    ]


def _rivals(puzzle: Puzzle, solutions: Sequence[Grid], marks: Mapping[Cell, str]) -> Iterator[Json]:
    """Two solutions of a puzzle that has several."""
    lit = Focus(tuple(differing_cells(*solutions) if solutions else ()))
    first = f"Here is one solution. It differs from the next in the {len(lit.cells)} lit cells."
    for text, solution in zip((first, "Here is another."), solutions, strict=False):
        yield Film(puzzle, solution, marks).still("solution", text) | {"evidence": lit.to_json()}


def puzzle_json(puzzle: Puzzle) -> Json:
    """What the page needs to draw an empty board."""
    return {
        "title": puzzle.title or puzzle.id or "Battleships",
        "author": puzzle.author,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "fleet": puzzle.fleet,
    }
