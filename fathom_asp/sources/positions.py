"""Inputs that are not puzzles: a player's position, and a setter's layout of ships."""

from collections.abc import Callable
from itertools import islice

from fathom_asp.formats.loading import as_text
from fathom_asp.formats.registry import format_of
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import (
    MIDDLE,
    SHIP,
    WATER,
    Grid,
    Puzzle,
    adds_to,
    marked_cells,
    symbol_at,
    whole,
    with_symbols,
)
from fathom_asp.pictures import is_picture
from fathom_asp.sources.reading import placing_errors, read_entries


def read_position(
    data: bytes | str, source: str, puzzle: Puzzle, note: Callable[[str], None] = lambda _: None
) -> Grid:
    """The marks in a typed picture of this puzzle, or the givens and marks of a file in any format.

    The picture needs no tallies. Raises InputError if its size or tallies are not the puzzle's.
    """
    from fathom_asp.formats.text import meaning, positions

    with placing_errors(source):
        text = "" if is_picture(data) else as_text(data)
    with placing_errors(source, text):
        if text and format_of(text, fleet=puzzle.fleet).name == "text":
            size, notes = (puzzle.height, puzzle.width), list[str]()
            parts = positions.only_picture(positions.with_dots(text))
            rows, cols, grid = meaning.read_picture(parts, notes, size)
            for remark in notes:
                note(f"{source}: {remark}")
        else:
            found, *others = islice(read_entries(data, source, fleet=puzzle.fleet, note=note), 2)
            if isinstance(found, InputError):
                raise found
            if others:
                raise InputError("there are several puzzles, and a position is one")
            rows, cols = found.rows, found.cols
            grid = whole(found).grid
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
    marks = {c: mark for c, mark in marked_cells(grid) if adds_to(symbol_at(puzzle.grid, c), mark)}
    if {*marks.values()} <= {MIDDLE, WATER}:  # Many players type # for any ship cell.
        return with_symbols(grid, ((cell, SHIP) for cell in marks if marks[cell] == MIDDLE))
    return grid


def read_layout(data: bytes | str, source: str) -> Grid:
    """A picture of ships and water, with no unknown cell. If ships have one symbol, it becomes `*`.

    Any tallies and fleet that it states must be its own; the rules are not checked. Raises
    InputError.
    """
    from fathom_asp.formats.text import positions

    with placing_errors(source):
        text = "" if is_picture(data) else positions.in_symbols(as_text(data))
    with placing_errors(source, text):
        typed = text and format_of(text).name == "text"
        if typed and (grid := positions.layout(positions.only_picture(text))):
            return grid
    # It is a puzzle then, and its own fault is the one to name.
    if isinstance(found := next(read_entries(data, source)), InputError):
        raise found
    raise InputError("this is a puzzle, and not a picture of all its ships", source)
