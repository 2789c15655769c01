"""What is known about a puzzle part of the way through solving it."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.puzzle import (
    SHIP,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    shaped,
    symbol_at,
    with_symbols,
)

Kind = Literal["ship", "water", "out", "ship_at"]


class Fact(NamedTuple):
    """A cell is ship or water; or a berth is struck out, or holds a ship."""

    kind: Kind
    subject: Cell | Berth

    @property
    def opposite(self) -> "Fact":
        return Fact(_OPPOSITE[self.kind], self.subject)

    def holds_in(self, solution: Grid) -> bool:
        if isinstance(self.subject, Cell):
            wet = symbol_at(solution, self.subject) == WATER
            return wet == (self.kind == "water")
        shown = "".join(symbol_at(solution, cell) for cell in self.subject.cells)
        return (shown == self.subject.pieces) == (self.kind == "ship_at")

    def spelled_out(self, puzzle: Puzzle) -> list["Fact"]:
        """A ship at a berth as its cells and the water round them; any other fact as it is."""
        if self.kind != "ship_at" or isinstance(self.subject, Cell):
            return [self]
        cells = self.subject.cells
        rows = range(max(1, cells[0].row - 1), min(puzzle.height, cells[-1].row + 1) + 1)
        cols = range(max(1, cells[0].col - 1), min(puzzle.width, cells[-1].col + 1) + 1)
        block = (Cell(row, col) for row in rows for col in cols)
        return [Fact("ship" if cell in cells else "water", cell) for cell in block]


_OPPOSITE: dict[Kind, Kind] = {"ship": "water", "water": "ship", "out": "ship_at", "ship_at": "out"}


def grid_facts(grid: Grid) -> list[Fact]:
    """Ship or water for each cell that the grid shows."""
    return [Fact("water" if s == WATER else "ship", cell) for cell, s in marked_cells(grid)]


def cells_of(facts: Iterable[Fact], kind: str) -> list[Cell]:
    return sorted(f.subject for f in facts if f.kind == kind and isinstance(f.subject, Cell))


def berths_of(facts: Iterable[Fact], kind: str = "out") -> list[Berth]:
    return sorted(f.subject for f in facts if f.kind == kind and isinstance(f.subject, Berth))


def position_grid(puzzle: Puzzle, facts: Collection[Fact]) -> Grid:
    """The board with these facts drawn in, each ship cell shaped as far as they show."""
    givens = puzzle.givens()
    symbols = [(cell, WATER) for cell in cells_of(facts, "water")]
    symbols += [(cell, SHIP) for cell in cells_of(facts, "ship")]
    return shaped(with_symbols(puzzle.grid, (pair for pair in symbols if pair[0] not in givens)))
