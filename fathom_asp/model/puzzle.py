"""A puzzle, and the symbols that its grids are written in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from fathom_asp.model.errors import FieldError
from fathom_asp.model.geometry import JOINS, SIDES, Berth, Cell, Line
from fathom_asp.model.showing import Shown

MAX_SIDE = 50
MAX_CELLS = MAX_SIDE * MAX_SIDE

UNKNOWN, WATER, SHIP, SUBMARINE, MIDDLE = ".", "~", "*", "o", "#"
LEFT, RIGHT, TOP, BOTTOM = "<", ">", "^", "v"
SHAPES = SUBMARINE + LEFT + RIGHT + TOP + BOTTOM + MIDDLE
SYMBOLS = UNKNOWN + WATER + SHIP + SHAPES

Grid = tuple[str, ...]
"""One string of symbols a row."""


@dataclass(frozen=True)
class Puzzle(Shown):
    """Tallies (None where hidden), ship lengths and givens. It need not have a solution.

    `marks` is a player's pencil work that came with the puzzle: a grid like `grid`, with `.` on
    the givens, unless it gives a piece its shape. It is no part of the puzzle; solving ignores it.
    """

    rows: tuple[int | None, ...]
    cols: tuple[int | None, ...]
    fleet: tuple[int, ...]
    grid: Grid
    id: str | None = None
    title: str | None = None
    author: str | None = None
    marks: Grid | None = None

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "fleet", "grid"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        self._check_numbers()
        object.__setattr__(self, "fleet", tuple(sorted(self.fleet, reverse=True)))
        self._check_grid(self.grid, "grid")
        if self.marks is not None:
            object.__setattr__(self, "marks", tuple(self.marks))
            self._check_grid(self.marks, "marks")

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.cols)

    def cells(self, line: Line | None = None) -> list[Cell]:
        """The cells of one line, or of the whole board, in reading order."""
        if line is None:
            return [Cell(r + 1, c + 1) for r in range(self.height) for c in range(self.width)]
        return [line.cell(n + 1) for n in range(self.height if line.vertical else self.width)]

    def lines(self) -> list[Line]:
        rows = [Line(False, n + 1) for n in range(self.height)]
        return rows + [Line(True, n + 1) for n in range(self.width)]

    def tally(self, line: Line) -> int | None:
        return (self.cols if line.vertical else self.rows)[line.number - 1]

    def givens(self) -> dict[Cell, str]:
        return dict(marked_cells(self.grid))

    def to_json(self) -> dict[str, Any]:
        """The puzzle as the JSON object of docs/formats.md."""
        fields = {
            "id": self.id,
            "title": self.title,
            "author": self.author,
            "rows": list(self.rows),
            "cols": list(self.cols),
            "fleet": list(self.fleet),
            "grid": list(self.grid),
            "marks": list(self.marks) if self.marks else None,
        }
        return {key: value for key, value in fields.items() if value is not None}

    def _check_numbers(self) -> None:
        for field, name, tallies in (("rows", "row", self.rows), ("cols", "column", self.cols)):
            if not 1 <= len(tallies) <= MAX_SIDE:
                cause = f"the board has {len(tallies)} {name}s; a side is 1 to {MAX_SIDE}"
                raise FieldError(cause, field)
            for number, tally in enumerate(tallies, 1):
                if tally is not None and not _whole(tally, 0, MAX_CELLS):
                    due = f"a whole number from 0 to {MAX_CELLS}"
                    raise FieldError(f"the tally of {name} {number} must be {due}", field)
        if not 1 <= len(self.fleet) <= MAX_CELLS:
            cause = f"the fleet has {len(self.fleet)} ships; it takes 1 to {MAX_CELLS}"
            raise FieldError(cause, "fleet")
        if not all(_whole(length, 1, MAX_SIDE) for length in self.fleet):
            cause = f"a ship's length must be a whole number from 1 to {MAX_SIDE}"
            raise FieldError(cause, "fleet")

    def _check_grid(self, grid: Grid, name: str) -> None:
        if len(grid) != self.height:
            cause = f"{name} has {len(grid)} rows, but there are {self.height} row tallies"
            raise FieldError(cause, name)
        for number, row in enumerate(grid, 1):
            if not isinstance(row, str) or len(row) != self.width:
                cause = f"row {number} of {name} must be a string of {self.width} cells"
                raise FieldError(cause, name)
            if stray := row.strip(SYMBOLS):
                cause = f"row {number} of {name} has the unknown symbol {stray[0]!r}"
                raise FieldError(cause, name, f"A cell is one of {' '.join(SYMBOLS)}")


def _whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def symbol_at(grid: Grid, cell: Cell) -> str:
    return grid[cell.row - 1][cell.col - 1]


def marked_cells(grid: Grid) -> Iterator[tuple[Cell, str]]:
    """The cells of a grid that are not unknown, with their symbols."""
    for row, symbols in enumerate(grid, 1):
        for col, symbol in enumerate(symbols, 1):
            if symbol != UNKNOWN:
                yield Cell(row, col), symbol


def with_symbols(grid: Grid, changes: Iterable[tuple[Cell, str]]) -> Grid:
    """A copy of the grid with some cells rewritten."""
    rows = [list(row) for row in grid]
    for (row, col), symbol in changes:
        rows[row - 1][col - 1] = symbol
    return tuple("".join(row) for row in rows)


def whole(game: Puzzle) -> Puzzle:
    """The puzzle with its marks among its givens: all that its picture shows."""
    return replace(game, grid=with_symbols(game.grid, marked_cells(game.marks or ())), marks=None)


def shaped(grid: Grid) -> Grid:
    """Draw each `*` as the piece that its neighbours show it to be, where they do."""
    edge = WATER * (len(grid[0]) + 2)
    padded = [edge, *(WATER + row + WATER for row in grid), edge]
    pieces = (
        (cell, _piece_amid(*(padded[cell.row + dr][cell.col + dc] for dr, dc in SIDES)))
        for cell, symbol in marked_cells(grid)
        if symbol == SHIP
    )
    return with_symbols(grid, pieces)


@cache
def _piece_amid(*neighbours: str) -> str:
    water = {side for side, symbol in zip(SIDES, neighbours, strict=True) if symbol == WATER}
    ship = {side for side, symbol in zip(SIDES, neighbours, strict=True) if symbol not in "~."}
    for piece, ways in JOINS.items():
        for way in ways:
            ends = {(-dr, -dc) for dr, dc in way} or set(SIDES)
            if ship.issuperset(way) and water >= ends.difference(way):
                return piece
    return SHIP


def adds_to(given: str, mark: str) -> bool:
    """Whether a player can mark a cell so: it is open, or a given piece gets its shape."""
    return given == UNKNOWN or (given == SHIP and mark in SHAPES)


def ships_on(grid: Grid) -> tuple[Berth, ...]:
    """The ships that a grid of shaped pieces shows whole."""
    columns = ["".join(column) for column in zip(*grid, strict=True)]
    return tuple(
        Berth(len(ship[0]), Line(vertical, number), ship.start() + 1)
        for vertical, lines, pattern in ((False, grid, "o|<#*>"), (True, columns, r"\^#*v"))
        for number, line in enumerate(lines, 1)
        for ship in re.finditer(pattern, line)
    )


def differing_cells(one: Grid, other: Grid) -> list[Cell]:
    """The cells that are water in just one of two solutions."""
    return [
        cell
        for cell, symbol in marked_cells(one)
        if (symbol == WATER) != (symbol_at(other, cell) == WATER)
    ]
