"""Pictures that are not puzzles: a player's position, and a setter's layout of ships."""

import re
from itertools import islice
from typing import TYPE_CHECKING

from fathom_asp.formats.loading import as_text
from fathom_asp.formats.reading import format_of, placing_errors, read_entries
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import (
    MIDDLE,
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    with_symbols,
)

if TYPE_CHECKING:
    from fathom_asp.formats.text.document import Part

_IN_DIGITS = re.compile(r"(?m)^[^\w\n]*(?:[01][^\w\n]*)+$")


def read_position(data: bytes | str, source: str, puzzle: Puzzle) -> Grid:
    """The marks in a typed picture of this puzzle, or the givens and marks of a file in any format.

    The picture needs no tallies. Raises InputError if its size or tallies are not the puzzle's.
    """
    from fathom_asp.formats.text import meaning

    with placing_errors(source, ""):
        format, text = format_of(data, fleet=puzzle.fleet)
    with placing_errors(source, text if isinstance(text, str) else ""):
        if format.name == "text":
            rows, cols, grid = meaning.read_picture(
                _only_picture(str(text)), [], (puzzle.height, puzzle.width)
            )
        else:
            found, *others = islice(read_entries(data, source, fleet=puzzle.fleet), 2)
            if isinstance(found, InputError):
                raise found
            if others:
                raise InputError("there are several puzzles, and a position is one")
            rows, cols = found.rows, found.cols
            grid = with_symbols(found.grid, marked_cells(found.marks or ()))
        if (len(rows), len(cols)) != (puzzle.height, puzzle.width):
            raise InputError(
                f"the position is {len(rows)}x{len(cols)},"
                f" but the puzzle is {puzzle.height}x{puzzle.width}"
            )
        for line, tally in zip(puzzle.lines(), rows + cols, strict=True):
            if tally not in (None, own := puzzle.tally(line)):
                raise InputError(
                    f"this is a position of another puzzle: {line} has the tally {tally} here,"
                    f" and {'a hidden one' if own is None else own} in the puzzle"
                )
    givens = puzzle.givens()
    marks = {cell: mark for cell, mark in marked_cells(grid) if cell not in givens}
    if {*marks.values()} <= {MIDDLE, WATER}:  # Many players type # for any ship cell.
        return with_symbols(grid, ((cell, SHIP) for cell in marks if marks[cell] == MIDDLE))
    return grid


def read_layout(data: bytes | str, source: str) -> Grid:
    """A picture of ships and water, with no unknown cell. If ships have one symbol, it becomes `*`.

    The rules are not checked. Raises InputError.
    """
    from fathom_asp.formats.text import meaning

    with placing_errors(source, ""):
        text = as_text(data)
    with placing_errors(source, text):
        # Digits would be taken for tallies, and a row such as SS.. for a word.
        if len(_IN_DIGITS.findall(text[:100_000])) > 1:
            text = _IN_DIGITS.sub(lambda row: row[0].replace("0", UNKNOWN).replace("1", SHIP), text)
        elif doubled := re.search(
            r"(?im)^[^\w\n]*([a-ln-vyz])[^\w\n]*\1(?:[^\w\n]|\1)*$", text[:100_000]
        ):
            row = rf"(?m)^(?:[^\w\n]|{doubled[1]})*$"
            text = re.sub(row, lambda row: row[0].replace(doubled[1], SHIP), text)
        if not (grid := meaning.read_ships(_only_picture(text))):
            raise InputError("there is no picture of ships and water")
    return grid


def _only_picture(text: str) -> "list[Part]":
    from fathom_asp.formats.text import document, grouping

    first, *others = list(islice(grouping.puzzles(document.parts(text)), 2)) or [[]]
    if extra := [part for part in first if part.kind == "extra"] or (others and others[0]):
        raise InputError("a second picture starts here, and one is expected", line=extra[0].line)
    return first
