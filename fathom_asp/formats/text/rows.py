"""A typed board's rows, where every cell is written out."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from fathom_asp.formats.text.lines import Strip
from fathom_asp.model.errors import InputError

T = TypeVar("T")

HIDDEN_ADVICE = "Write ? for a hidden tally."
_LOOKALIKES = {"O": 0, "o": 0, "l": 1, "I": 1}


class Row(NamedTuple):
    """The numbers on each side of a row, and its cells, with a space for one left blank."""

    line: int
    left: list[str]
    cells: str
    right: list[str]


class Board(NamedTuple):
    """The rows, and each line of numbers above or below them by its line number.

    `spacers` and `margins` say that wholly empty rows or columns were left out, within the board
    or around it.
    """

    rows: list[Row]
    columns: dict[int, list[str]]
    spacers: bool = False
    margins: bool = False


def commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def stray_number(text: str, line: int) -> InputError:
    if text == "?":
        return InputError(
            "? stands among the cells, where it could be an unknown cell or an unknown piece",
            line=line,
            advice="Write . for an unknown cell and * for a ship piece of unknown shape.",
        )
    return InputError(
        f"the number {text[:12]} stands among the cells",
        line=line,
        advice="Write . for an unknown cell, the letter o for a submarine and ? for a hidden"
        " tally. Minesweeper and Digital Battleships, with numbers in the grid, are not supported.",
    )


def check_no_letter_for_digit(letters: str, line: int) -> None:
    """Refuse these letters, which stand where tallies should, if they look like digits."""
    if letters and not letters.strip("".join(_LOOKALIKES)):
        raise InputError(
            f"the letter {letters[0]} stands in place of a tally",
            line=line,
            advice=f"If it is the digit {_LOOKALIKES[letters[0]]}, type that.",
        )


def written_out(strip: Strip) -> Row:
    if len(strip.tallies) > max(2, 2 * len(strip.cells)):
        check_no_letter_for_digit(strip.cells, strip.number)
    left: list[str] = []
    right: list[str] = []
    side = left
    for token in strip.tokens:
        if token.kind == "TALLY":
            side.append(token.text)
        elif token.kind == "CELLS":
            if right:
                raise stray_number(right[0], strip.number)
            side = right
    return Row(strip.number, left, strip.cells, right)


def separate(words: list[str], count: int | None) -> list[str]:
    """Tallies one by one, from a list that may run them together; `count` is how many are due."""
    words = [re.sub(r"\.0+$", "", word) for word in words]
    run_together = all(len(word) > 2 and not word.strip("0123456789?") for word in words)
    if (run_together and (len(words) == 1 or len(words) != count)) or (len(words), count) == (1, 2):
        return list("".join(words))
    return words


def without_corner(words: list[str], count: int | None) -> list[str]:
    """A line of column tallies, less their sum at either end."""
    if len(words) - 1 == count:
        for corner, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
            if is_sum(corner, rest) and corner not in rest:
                return rest
    return words


def is_sum(total: str, words: Iterable[str]) -> bool:
    numbers = [word.partition(".")[0] for word in words]
    shown = all(number.isdigit() and len(number) < 4 for number in numbers)
    return shown and total.partition(".")[0] == str(sum(map(int, numbers)))


def check_widths(rows: list[Row], width: int) -> None:
    for number, row in enumerate(rows, 1):
        if len(row.cells) == width:
            continue
        if len(row.cells) < width and (extra := _extra_numbers(row, rows)):
            raise stray_number(extra[0], row.line)
        if len(row.cells) == width + 1 and not row.right and _usual_sides(rows)[1]:
            check_no_letter_for_digit(row.cells[-1], row.line)
        raise InputError(
            f"row {number} has {counted(len(row.cells), 'cell')}, but the board is {width} wide",
            line=row.line,
            advice="Write one symbol for each cell, with . for an unknown one."
            " Brackets and quotes are not cells: a ship's ends are < and >.",
        )


def check_sides(rows: list[Row]) -> None:
    """Every row must have its numbers where the others do."""
    usual = _usual_sides(rows)
    for number, row in enumerate(rows, 1):
        sides = len(row.left), len(row.right)
        if sum(sides) < sum(usual):
            raise InputError(f"row {number} has no tally", line=row.line, advice=HIDDEN_ADVICE)
        if sides != usual:
            raise InputError(
                f"the numbers beside row {number} are not placed like those of the other rows",
                line=row.line,
                advice="Write one tally a row, on the same side of each.",
            )


def _usual_sides(rows: list[Row]) -> tuple[int, int]:
    return commonest((len(row.left), len(row.right)) for row in rows)


def _extra_numbers(row: Row, rows: list[Row]) -> list[str]:
    left, right = _usual_sides(rows)
    return row.left[left:] + row.right[: max(len(row.right) - right, 0)] if row.cells else []
