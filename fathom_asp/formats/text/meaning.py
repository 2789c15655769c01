"""Make a puzzle of its parts."""

import re
from contextlib import nullcontext, suppress
from dataclasses import replace

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import blank_grid, meets, ships_in
from fathom_asp.formats.entry import Entry, Unread
from fathom_asp.formats.text import accounting, keys, symbols, words
from fathom_asp.formats.text.board import read_board
from fathom_asp.formats.text.document import Part, lines_of, of_kind
from fathom_asp.formats.values import Tallies
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Grid, Puzzle

Earlier = dict[tuple[int, int], tuple[fleets.Fleet, int]]
"""For each size of board, the fleet that the file stated last, and the line of that puzzle."""


def read_puzzle(entry: Entry, parts: list[Part], earlier: Earlier, key: list[Part]) -> Puzzle:
    notes = entry.notes
    rows, cols, grid = read_picture(parts, notes, key=key)
    if any(re.match(r"[ >]*r[0-9]+ \|.*[(\[{][^ .]", row.text) for row in lines_of(parts, "ROW")):
        notes.append("marks in brackets, and all else on this board, are read as givens")
    notes += accounting.doubts_on_givens(parts, rows, cols, grid)
    shown = _solution_fleet(parts, rows, cols, notes)
    stated: fleets.Fleet = ()
    words.with_ships_found(parts, grid)
    # The user's fleet replaces even a bad one, whose lines are still accounted for.
    with suppress(InputError) if entry.fleet else nullcontext():
        stated = words.stated_fleet(parts, rows, cols, [] if entry.fleet else notes)
    accounting.check_all_used(parts)
    names = words.names(parts, notes)
    if stated:
        earlier[len(rows), len(cols)] = stated, entry.line
    own = stated or shown or entry.fleet or _carried_over(earlier, rows, cols, notes)
    fleet = fleets.settled(entry, own, rows, cols)
    return Puzzle(rows, cols, fleet, grid, names.get("id"), names.get("title"), names.get("author"))


def _carried_over(earlier: Earlier, rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    """A file may state one fleet for many puzzles."""
    fleet, line = earlier.get((len(rows), len(cols)), ((), 0))
    if not fleet or fleets.disagreement(fleet, rows, cols):
        return ()
    notes.append(f"no fleet is given, so that of the puzzle on line {line} is assumed")
    return fleet


def read_picture(
    parts: list[Part],
    notes: list[str],
    size: tuple[int, int] | None = None,
    key: list[Part] | None = None,
) -> tuple[Tallies, Tallies, Grid]:
    """The row tallies, the column tallies and the givens. With a `size`, tallies are optional."""
    rows, cols, cells, assumed = read_board(parts, size)
    notes += assumed
    accounting.check_size(parts, len(rows), len(cols), notes)
    cells = keys.respelt(cells, key := key or keys.among(parts), notes)
    grid = symbols.read_cells(cells, rows, cols, notes) or blank_grid(len(rows), len(cols))
    return rows, cols, words.with_givens(grid, parts, key, notes)


def _solution_fleet(
    parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]
) -> fleets.Fleet:
    """The fleet of a solution printed with the puzzle, if there is one and it fits."""
    if not (shown := of_kind(parts, "solution", "extra")):
        return ()
    drawn = [replace(part, kind="grid") for part in shown]
    notes.append(Unread(f"ignoring the solution or other matter from line {shown[0].line}"))
    with suppress(ValueError):
        grid = symbols.read_ships(read_board(drawn, (len(rows), len(cols))).cells)
        if meets(rows + cols, grid):
            for part in shown:
                part.kind = "solution"
            return fleets.from_pairs((ship.length, 1) for ship in ships_in(grid))
    if len(lines_of(drawn, "ROW")) > max(1, len(rows) * (shown[0].kind == "solution")):
        cause = "this second grid is neither the solution of the first nor a puzzle with tallies"
        raise InputError(cause, line=shown[0].line)
    return ()
