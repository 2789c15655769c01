"""Checked reading of the numbers and symbols that all formats are made of."""

import re
from collections.abc import Iterable, Mapping, Sequence

from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import MAX_SIDE, UNKNOWN, Grid, with_symbols

Tallies = tuple[int | None, ...]


def quoted(text: str) -> str:
    """A piece of the input, made short and safe enough for a message."""
    return repr(str(text) if len(text) <= 30 else text[:30] + "...")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def whole(word: str, what: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise InputError(f"{what} must be a whole number, not {quoted(word)}")
    if len(word) > 12:
        raise InputError(f"{what} is far too large: {quoted(word)}")
    return int(word)


def check_side(length: int, lines: str) -> None:
    if not 1 <= length <= MAX_SIDE:
        raise InputError(f"the board has {length} {lines}; a side is 1 to {MAX_SIDE}")


def side(word: str, lines: str) -> int:
    """The number of `rows` or `columns`."""
    length = whole(word, f"the number of {lines}")
    check_side(length, lines)
    return length


def check_count(found: Sequence[object], wanted: int, what: str) -> None:
    if len(found) != wanted:
        raise InputError(f"expected {wanted} {what}, found {len(found)}")


def tallies(
    words: Sequence[str], axis: str, count: int | None = None, hidden: Iterable[str] = ()
) -> Tallies:
    """The tallies of each `row` or `column`; `hidden` lists the words that stand for none."""
    if count is not None:
        check_count(words, count, f"{axis} tallies")
    check_side(len(words), f"{axis}s")
    blanks = set(hidden)
    return tuple(None if word in blanks else whole(word, f"a {axis} tally") for word in words)


def total(words: Sequence[str]) -> int | None:
    """The sum of these tallies, if there are any and all are shown."""
    shown = words and all(re.fullmatch("[0-9]{1,4}", word) for word in words)
    return sum(map(int, words)) if shown else None


def is_numbering(words: Sequence[str]) -> bool:
    """Whether these only count the lines: from 0 or 1, perhaps by their last digit."""
    return len(words) > 1 and any(
        all(word == str((start + place) % base) for place, word in enumerate(words))
        for start in (0, 1)
        for base in (100, 10)
    )


def piece(word: str, symbols: Mapping[str, str]) -> str:
    """Our symbol for one of a format's own."""
    if word not in symbols:
        raise InputError(
            f"unknown symbol {quoted(word)}", advice=f"This format uses: {' '.join(symbols)}"
        )
    return symbols[word]


def grid_row(words: Sequence[str], symbols: Mapping[str, str], width: int) -> str:
    check_count(words, width, "cells in this row")
    return "".join(piece(word, symbols) for word in words)


def in_rows(cells: Sequence[str], width: int) -> Grid:
    return tuple("".join(cells[start : start + width]) for start in range(0, len(cells), width))


def marks_beside(grid: Grid, marks: Iterable[str]) -> Grid | None:
    """A player's marks, one a cell in reading order, less those that lie on givens."""
    pairs = zip("".join(grid), marks, strict=True)
    kept = [mark if given == UNKNOWN else UNKNOWN for given, mark in pairs]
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
        return with_symbols((UNKNOWN * self.width,) * self.height, self._symbols.items())


def unsupported(variant: str) -> InputError:
    return InputError(f"{variant}: only classic Battleships with straight ships is supported")
