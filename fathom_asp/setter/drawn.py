"""A setter's own layout: read it, and say where it breaks the rules."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fathom_asp import formats
from fathom_asp.formats.cells import ships_in
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import PIECE_NAMES, listed, ship_name
from fathom_asp.model.puzzle import (
    SHIP,
    SYMBOLS,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    shaped,
    symbol_at,
    with_symbols,
)
from fathom_asp.setter.clues import solutions_of
from fathom_asp.sources.positions import read_layout
from fathom_asp.sources.reading import read_entries

Drawing = Puzzle | Sequence[str] | str | os.PathLike[str]
"""A puzzle; a picture, as its rows or as text of several lines; or a file or link with either."""


def layout_of(drawing: Drawing, fleet: Sequence[int] | None, deadline: Deadline) -> Grid:
    """The picture with its ships shaped, or the puzzle's one solution. Raises InputError."""
    source = "the layout"
    try:
        if isinstance(drawing, Puzzle):
            layout = _solution(drawing, deadline)
        elif isinstance(drawing, list | tuple) and _is_grid(drawing):
            layout = _checked(tuple(drawing))
        else:
            data, source = _loaded(drawing)
            layout = _read(data, source, fleet, deadline)
        if fleet is not None:
            _check_fleet(layout, fleet)
    except InputError as error:
        error.source = error.source or source
        raise
    return layout


def fleet_of(layout: Grid) -> tuple[int, ...]:
    return tuple(sorted((berth.length for berth in ships_in(layout)), reverse=True))


def _is_grid(rows: Sequence[object]) -> bool:
    widths = {len(row) if isinstance(row, str) and not row.strip(SYMBOLS) else 0 for row in rows}
    return len(widths) == 1 and 0 not in widths


def _loaded(drawing: object) -> tuple[bytes, str]:
    if isinstance(drawing, list | tuple) and all(isinstance(row, str) for row in drawing):
        drawing = "".join(f"{row}\n" for row in drawing)
    if isinstance(drawing, str) and "\n" in drawing:
        return drawing.encode(errors="replace"), "the layout"
    if isinstance(drawing, str | os.PathLike):
        return formats.load(os.fspath(drawing))
    raise InputError(f"it must be a picture, a puzzle or a file, not {type(drawing).__name__}")


def _read(data: bytes, source: str, fleet: Sequence[int] | None, deadline: Deadline) -> Grid:
    try:
        first, *others = read_entries(data, source, fleet=fleet, note=lambda _: None)
    except InputError as error:
        first, others = error, []
    if isinstance(first, InputError):
        return _checked(read_layout(data, source))
    if others:
        raise InputError(f"there are {len(others) + 1} puzzles, and a layout comes from one")
    return _solution(first, deadline)


def _solution(puzzle: Puzzle, deadline: Deadline) -> Grid:
    found = solutions_of(puzzle, deadline)
    total = max(sum(puzzle.fleet), sum(filter(None, puzzle.rows)))
    if not found and len(_pieces(puzzle.grid)) > 0.8 * total:
        # These are no givens but the whole fleet, so the picture can show where the mistake is.
        puzzle = replace(puzzle, grid=_checked(puzzle.grid), marks=None)
        _check_fleet(puzzle.grid, puzzle.fleet)
        found = solutions_of(puzzle, deadline)
    if len(found) != 1:
        cause = plain_cause(puzzle)
        raise InputError(
            f"this puzzle has {'several solutions' if found else 'no solution'}"
            + (f": {cause}" if cause else ", so it is no one layout"),
            advice="`check` says how to mend it.",
        )
    return found[0]


def _pieces(picture: Grid) -> dict[Cell, str]:
    return {cell: symbol for cell, symbol in marked_cells(picture) if symbol != WATER}


def _checked(picture: Grid) -> Grid:
    pieces = _pieces(picture)
    if not pieces:
        raise InputError("there is no ship in it")
    for cell in pieces:
        for side in (-1, 1):
            if (other := Cell(cell.row + 1, cell.col + side)) in pieces:
                bends = Cell(cell.row, other.col) in pieces or Cell(other.row, cell.col) in pieces
                raise InputError(
                    f"the ship bends, or two ships touch, at {cell} and {other}"
                    if bends
                    else f"the ships at {cell} and {other} touch at a corner"
                )
    sea = tuple(row.replace(UNKNOWN, WATER) for row in picture)
    layout = shaped(with_symbols(sea, ((cell, SHIP) for cell in pieces)))
    # One symbol throughout only says "ship".
    if len(set(pieces.values())) > 1:
        for cell, drawn in pieces.items():
            if drawn not in (SHIP, true := symbol_at(layout, cell)):
                raise InputError(
                    f"{cell} is drawn as a {PIECE_NAMES[drawn]}, but the cells beside it make it"
                    f" a {PIECE_NAMES[true]}",
                    advice="Ships may not touch, even end to end. * is a ship piece of any shape.",
                )
    return layout


def _check_fleet(layout: Grid, fleet: Iterable[int]) -> None:
    drawn, wanted = Counter(fleet_of(layout)), Counter(fleet)
    berths = ships_in(layout)

    def difference(length: int) -> str:
        places = listed(berth for berth in berths if berth.length == length)
        return (
            f"{drawn[length] or 'no'} {ship_name(length, drawn[length] or 1)}"
            f"{places and f' ({places})'} where the fleet has {wanted[length] or 'none'}"
        )

    if lengths := sorted((drawn - wanted) + (wanted - drawn), reverse=True):
        raise InputError(f"it shows {'; '.join(map(difference, lengths))}")
