"""Cells, lines, berths, and how the pieces of a ship join."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

NORTH, SOUTH, WEST, EAST = SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)

JOINS: dict[str, list[list[tuple[int, int]]]] = {
    "o": [[]],
    "<": [[EAST]],
    ">": [[WEST]],
    "^": [[SOUTH]],
    "v": [[NORTH]],
    "#": [[WEST, EAST], [NORTH, SOUTH]],
}
"""The ways for each piece to join the rest of its ship. Its other neighbours are water."""


class Cell(NamedTuple):
    """A square of the grid, counted from 1 at the top left."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}"


@dataclass(frozen=True, order=True, slots=True)
class Line:
    """A row or a column, counted from 1. It unpacks like a pair, but never equals a Cell."""

    vertical: bool
    number: int

    def __iter__(self) -> Iterator[int]:
        return iter((self.vertical, self.number))

    def __getitem__(self, index: int) -> int:
        return (self.vertical, self.number)[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Line):
            return self.number == other.number and self.vertical == other.vertical
        return type(other) is tuple and other == (self.vertical, self.number)

    def __hash__(self) -> int:
        return hash((self.vertical, self.number))

    def __str__(self) -> str:
        return f"{'column' if self.vertical else 'row'} {self.number}"

    def cell(self, place: int) -> Cell:
        return Cell(place, self.number) if self.vertical else Cell(self.number, place)


class Berth(NamedTuple):
    """A place for a ship: `length` cells of `line` from place `start`. Submarines lie in rows."""

    length: int
    line: Line
    start: int

    def __str__(self) -> str:
        cells = self.cells
        return str(cells[0]) if self.length == 1 else f"{cells[0]}-{cells[-1]}"

    @classmethod
    def between(cls, one_end: Cell, other_end: Cell) -> "Berth":
        """The berth with these ends, which must share a row or a column."""
        first, last = sorted((one_end, other_end))
        if first.row == last.row:
            return cls(last.col - first.col + 1, Line(False, first.row), first.col)
        if first.col == last.col:
            return cls(last.row - first.row + 1, Line(True, first.col), first.row)
        raise ValueError(f"{first} and {last} are not in one line")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.line.cell(self.start + step) for step in range(self.length))

    @property
    def pieces(self) -> str:
        """The symbols that a ship here would show, cell by cell."""
        if self.length == 1:
            return "o"
        first, last = "^v" if self.line.vertical else "<>"
        return first + "#" * (self.length - 2) + last


def joins(cell: Cell, piece: str) -> list[list[Cell]]:
    """For each way that a piece can lie, the cells that it joins. They may be off the board."""
    return [[Cell(cell.row + dr, cell.col + dc) for dr, dc in way] for way in JOINS[piece]]


def runs(cells: Iterable[Cell]) -> list[Berth]:
    """Group cells into straight stretches, each cell in one, in reading order."""
    left = set(cells)
    stretches = []
    for first in sorted(left):
        if first not in left:
            continue
        (row, col), across, down = first, 1, 1
        while (row, col + across) in left:
            across += 1
        while (row + down, col) in left:
            down += 1
        line = Line(True, col) if down > across else Line(False, row)
        stretches.append(Berth(max(across, down), line, row if line.vertical else col))
        left.difference_update(stretches[-1].cells)
    return stretches
