"""The cells of a grid, as the formats spell, list and count them."""

from collections.abc import Iterable, Sequence

from fathom_asp.formats.entry import InputLine, on_line
from fathom_asp.formats.values import check_count, quoted, unsupported, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Berth, Cell, runs
from fathom_asp.model.puzzle import UNKNOWN, WATER, Grid, adds_to, marked_cells, with_symbols


class Alphabet:
    """A format's words for our symbols. `ours` and `theirs` translate each way."""

    def __init__(self, words: Iterable[str], symbols: Iterable[str]) -> None:
        self.ours = dict(zip(words, symbols, strict=True))
        self.theirs = {symbol: word for word, symbol in self.ours.items()}

    def read(self, word: str) -> str:
        if word not in self.ours:
            advice = f"This format uses: {' '.join(self.ours)}"
            raise InputError(f"unknown symbol {quoted(word)}", advice=advice)
        return self.ours[word]

    def read_row(self, words: Sequence[str], width: int) -> str:
        check_count(words, width, "cells in this row")
        return "".join(map(self.read, words))

    def write_rows(self, grid: Grid, between: str) -> list[str]:
        return [between.join(self.theirs[symbol] for symbol in row) for row in grid]


COMPASS = Alphabet("-xomnswe", ".~o#^v<>")
"""janko.at and puzzlekit name a ship's ends by the points of the compass."""


def compass_row(line: InputLine, width: int) -> str:
    words = [word.lower() for word in line.words()]
    with on_line(line.number):
        if len(words) == width and any(word.isdigit() for word in words):
            raise unsupported("numbers in the grid belong to Minesweeper or Digital Battleships")
        return COMPASS.read_row(words, width)


def blank_grid(height: int, width: int) -> Grid:
    return (UNKNOWN * width,) * height


def ship_counts(grid: Grid) -> tuple[int, ...]:
    """The number of ship cells in each row, and then in each column."""
    lines = (*grid, *zip(*grid, strict=True))
    return tuple(len(line) - line.count(WATER) - line.count(UNKNOWN) for line in lines)


def meets(tallies: Iterable[int | None], grid: Grid) -> bool:
    """Whether the ships drawn make each tally that is shown: the rows', then the columns'."""
    counts = zip(tallies, ship_counts(grid), strict=True)
    return all(tally in (None, count) for tally, count in counts)


def ships_in(solution: Grid) -> list[Berth]:
    return runs(cell for cell, symbol in marked_cells(solution) if symbol != WATER)


def in_rows(cells: Sequence[str], width: int) -> Grid:
    return tuple("".join(cells[start : start + width]) for start in range(0, len(cells), width))


def marks_beside(grid: Grid, marks: Iterable[str]) -> Grid | None:
    """A player's marks, one a cell in reading order, less those that the givens overrule."""
    pairs = zip("".join(grid), marks, strict=True)
    kept = [mark if adds_to(given, mark) else UNKNOWN for given, mark in pairs]
    return in_rows(kept, len(grid[0])) if set(kept) != {UNKNOWN} else None


class Givens:
    """A grid that is filled from a list of hints, whose rows and columns count from `origin`."""

    def __init__(self, height: int, width: int, origin: int = 1) -> None:
        self.height, self.width, self.origin = height, width, origin
        self._symbols: dict[Cell, str] = {}

    def add(self, row: str, col: str, symbol: str) -> None:
        shift = 1 - self.origin
        cell = Cell(whole(row, "a row") + shift, whole(col, "a column") + shift)
        if not (1 <= cell.row <= self.height and 1 <= cell.col <= self.width):
            raise InputError(
                f"row {row}, column {col} is off the {self.height}x{self.width} board",
                advice=f"This format counts rows and columns from {self.origin}.",
            )
        if self._symbols.setdefault(cell, symbol) != symbol:
            raise InputError(f"row {row}, column {col} is given as two different pieces")

    def grid(self) -> Grid:
        return with_symbols(blank_grid(self.height, self.width), self._symbols.items())
