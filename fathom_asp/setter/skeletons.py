"""A layout with its tallies, and which givens make it the only solution."""

from collections.abc import Collection

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, marked_cells, symbol_at
from fathom_asp.setter.clues import solutions_of, with_givens, with_tallies

Givens = frozenset[Cell]


class Skeleton:
    """Remembers what its searches have found, so that most questions need none."""

    def __init__(
        self, blank: Puzzle, layout: Grid, hidden: Collection[Line], deadline: Deadline
    ) -> None:
        self.layout = layout
        self.hidden = hidden
        self.deadline = deadline
        shown = (line for line in blank.lines() if line not in hidden)
        tallies = ((line, sum(map(self.is_ship, blank.cells(line)))) for line in shown)
        self._bare = with_tallies(blank, tallies)
        self._enough: list[Givens] = []
        self._rivals: list[Givens] = []
        """For each other solution seen, the cells in which it differs."""

    def is_ship(self, cell: Cell) -> bool:
        return symbol_at(self.layout, cell) != WATER

    def puzzle(self, givens: Givens) -> Puzzle:
        return with_givens(self._bare, ((cell, symbol_at(self.layout, cell)) for cell in givens))

    def count(self, givens: Givens, most: int) -> int:
        """The number of solutions, up to `most`."""
        return len(solutions_of(self.puzzle(givens), self.deadline, most))

    def is_unique(self, givens: Givens, patience: int | None = None) -> bool:
        """Raises OutOfTime if the search takes more than `patience` conflicts."""
        self.deadline.check()
        if any(map(givens.isdisjoint, self._rivals)):
            return False
        if any(map(givens.issuperset, self._enough)):
            return True
        found = solutions_of(self.puzzle(givens), self.deadline, 4, patience)
        for other in found:
            if other != self.layout:
                differing = set(marked_cells(other)).difference(marked_cells(self.layout))
                self._rivals.append(frozenset(cell for cell, _ in differing))
        if len(found) == 1:
            self._enough.append(givens)
        return len(found) == 1
