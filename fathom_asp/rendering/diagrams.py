"""Where a written proof shows the board: at its turning points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import UNKNOWN, Grid, Puzzle, marked_cells
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.pivots import pivot_of
from fathom_asp.rendering.terminal import Style, draw_board

_FEW = 6
"""So many new cells can be held in mind through an argument by cases, or a list of places."""
_MANY = 16
"""So many can be held through any other step that is not basic."""
_MOST = 40
"""And so many through any step at all."""
_USUAL_CELLS = 100
"""On a larger board the three grow with its area, or the boards would bury the steps."""
_MOST_PLACES = 8
_SHORT_CASE = 2


class Diagram(NamedTuple):
    """The position before a step. The `lit` cells stand in `[ ]`; `hollow` ones are not certain."""

    caption: str
    grid: Grid
    lit: Sequence[Cell] = ()
    hollow: frozenset[Cell] = frozenset()

    def drawn(self, puzzle: Puzzle, style: Style) -> str:
        return draw_board(puzzle, self.grid, style, highlight=self.lit, derived=self.hollow)


def _new(old: Grid, grid: Grid) -> frozenset[Cell]:
    return frozenset(c for c, _ in marked_cells(grid)) - {cell for cell, _ in marked_cells(old)}


def _places(step: Step) -> list[Cell]:
    """The cells of the short list of places that a step turns on, if it has one."""
    pivot = pivot_of(step)
    short = len(pivot.focus.berths) <= _MOST_PLACES and step.level != "basic"
    return [cell for berth in pivot.focus.berths for cell in berth.cells] if short else []


class TurningPoints:
    """Takes a proof's steps in order. It never looks ahead, so steps can be printed as found."""

    def __init__(self) -> None:
        self._seen: Grid = ()

    def within(self, step: Step) -> dict[int, Diagram]:
        """The diagrams to put before this step and the steps in its cases, by the `id` of each."""
        self._seen = self._seen or step.board
        diagrams = dict(_in_cases(step, step.board))
        cells, places = "".join(step.board), _places(step)
        bearable = _FEW if step.cases or places else _MOST if step.level == "basic" else _MANY
        # With the end in sight, the last board will do.
        ending = step.level == "basic" and 4 * cells.count(UNKNOWN) < len(cells)
        held = len(_new(self._seen, step.board))
        if held > bearable * max(1, len(cells) / _USUAL_CELLS) and not ending:
            self._seen = step.board
            key = ", with the places in question in [ ]" * bool(places)
            diagrams[id(step)] = Diagram(f"Before step {step.label}{key}:", step.board, places)
        return diagrams


def _in_cases(
    step: Step, certain: Grid, outer: Sequence[Cell] = ()
) -> Iterator[tuple[int, Diagram]]:
    """A long case shows its board where it splits again, and where it ends."""
    for case in step.cases:
        seen, since, supposed = step.board, 0, [*outer, *(case.ship or case.water)]
        for inner in case.steps:
            turns = inner.cases or (case.refuted and inner is case.steps[-1])
            if turns and since > _SHORT_CASE and len(_new(seen, inner.board)) > _MANY:
                seen, since = inner.board, 0
                key = ", with what is supposed in [ ]" * bool(supposed)
                caption = f"Before step {inner.label}{key}:"
                yield id(inner), Diagram(caption, seen, supposed, _new(certain, seen))
            since += 1 + sum(len(own.steps) for own in inner.cases)
            yield from _in_cases(inner, certain, supposed)
