"""Pictures that are not puzzles: a player's position, and a setter's layout of ships."""

import re
from itertools import islice
from typing import TYPE_CHECKING

from fathom_asp.formats import fleets
from fathom_asp.formats.reading import format_of, placing_errors, read_entries
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import runs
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

_SECOND_PICTURE = "a second picture starts here, and one is expected"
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

    Any tallies and fleet that it states must be its own; the rules are not checked. Raises
    InputError.
    """
    with placing_errors(source, ""):
        format, text = format_of(data)
        if not format.binary:
            format, text = format_of(_in_symbols(str(text)))
    if format.name == "text":
        with placing_errors(source, str(text)):
            if grid := _layout(_only_picture(str(text))):
                return grid
    # It is a puzzle then, and its own fault is the one to name.
    if isinstance(found := next(read_entries(data, source)), InputError):
        raise found
    raise InputError("this is a puzzle, and not a picture of all its ships", source)


def _in_symbols(text: str) -> str:
    """Respell 0 and 1, which would be taken for tallies, and rows like HH.., taken for words."""
    head = re.sub(r"(?m)^.*[^\W\d].*", "", text[:100_000])
    if head.count("\n") > 1 and "1" in head and not re.search("[2-9?]|[~<>^#*]", head):
        return _IN_DIGITS.sub(lambda row: row[0].replace("0", UNKNOWN).replace("1", SHIP), text)
    one_letter = r"(?im)^[^\w\n]*([a-ln-vyz])[^\w\n]*\1(?:[^\w\n]|\1)*$"
    head = text[:100_000]
    if not re.search("[<>^]", head) and (alike := re.search(one_letter, head)):
        row = rf"(?m)^(?:[^\w\n]|{alike[1]})*$"
        return re.sub(row, lambda row: row[0].replace(alike[1], SHIP), text)
    return text


def _layout(parts: "list[Part]") -> Grid:
    """The picture, unless it has tallies that show it to be a puzzle."""
    from fathom_asp.formats.text import meaning, symbols, words

    for part in [part for part in parts if part.kind == "grid"][1:]:
        if part.gap and len(part.lines) > 1:
            raise InputError(_SECOND_PICTURE, line=part.line)
    try:
        grid = meaning.read_ships(parts)
    except InputError as error:
        if error.advice == symbols.LEGEND:
            error.advice = "Write one symbol a cell: . for water and # for ship."
        raise
    if not grid:
        return ()
    lines = (*grid, *zip(*grid, strict=True))
    counts = tuple(len(line) - line.count(WATER) for line in lines)
    rows, cols, _ = meaning.read_tallies(parts, [], (len(grid), len(grid[0])))
    if any(tally not in (None, count) for tally, count in zip(rows + cols, counts, strict=True)):
        return ()
    cells = {cell for cell, symbol in marked_cells(grid) if symbol != WATER}
    drawn = fleets.from_pairs((ship.length, 1) for ship in runs(cells))
    stated = words.stated_fleet(parts, counts[: len(grid)], counts[len(grid) :], [])
    touching = any((row + 1, col + step) in cells for row, col in cells for step in (-1, 1))
    if stated not in ((), drawn) and not touching:
        raise InputError(
            f"the picture shows the fleet {fleets.spelled(drawn)},"
            f" and the fleet stated is {fleets.spelled(stated)}"
        )
    return grid


def _only_picture(text: str) -> "list[Part]":
    from fathom_asp.formats.text import document, grouping

    first, *others = list(islice(grouping.puzzles(document.parts(text)), 2)) or [[]]
    if extra := [part for part in first if part.kind == "extra"] or (others and others[0]):
        raise InputError(_SECOND_PICTURE, line=extra[0].line)
    return first
