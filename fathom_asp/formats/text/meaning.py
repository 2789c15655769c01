"""Make a puzzle of its parts, or say what is missing."""

from contextlib import suppress
from dataclasses import replace

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import blank_grid, ship_counts, ships_in
from fathom_asp.formats.entry import Entry, on_line
from fathom_asp.formats.text import symbols, words
from fathom_asp.formats.text.document import Part, lines_of, of_kind
from fathom_asp.formats.text.picture import HIDDEN_ADVICE, not_a_row, read_board
from fathom_asp.formats.values import Tallies, counted, is_numbering, tallies
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Grid, Puzzle

_HIDDEN = ("", "-", "_", "?", "null", "None")
_EXAMPLE = """A puzzle is typed as a grid with its tallies to the right and below:
    fleet: 2 1
    . . .  2
    . . .  0
    . . o  1
    1 1 1
Tallies may be listed instead, as in  rows: 2 0 1  and  columns: 1 1 1; ? is a hidden one.
If this is another program's format, name it with --from."""


def read_puzzle(entry: Entry) -> Puzzle:
    parts, notes = entry.value, entry.notes
    try:
        rows, cols, grid = read_picture(parts, notes)
    except InputError as error:
        # Among so much that is not understood, the first fault is no mere slip.
        if error.advice == _EXAMPLE or sum(p.kind in ("numbers", "extra") for p in parts) < 4:
            raise
        cause = f"this is in no known format ({error.cause})"
        raise _incomplete(parts, cause, error.line) from None
    shown = _solution_fleet(parts, rows, cols, notes)
    fleet = entry.fleet or words.stated_fleet(parts, rows, cols, notes) or shown
    names = words.names(parts, notes)
    fleet = fleets.settled(entry, fleet, rows, cols)
    return Puzzle(rows, cols, fleet, grid, names.get("id"), names.get("title"), names.get("author"))


def read_picture(
    parts: list[Part], notes: list[str], size: tuple[int, int] = (0, 0)
) -> tuple[Tallies, Tallies, Grid]:
    """The row tallies, the column tallies and the givens. With a `size`, tallies are optional."""
    rows, cols, cells = read_tallies(parts, notes, size)
    grid = symbols.read_cells(cells, rows, cols, notes) or blank_grid(len(rows), len(cols))
    return rows, cols, words.with_givens(grid, parts, notes)


def read_tallies(
    parts: list[Part], notes: list[str], size: tuple[int, int]
) -> tuple[Tallies, Tallies, dict[int, str]]:
    """The tallies, and each row's cells as they are typed, by its line."""
    numbers = of_kind(parts, "numbers", "cols")
    for part in numbers:
        alone = part.kind == "numbers" and len(part.lines[0].numbers) == 1
        if alone and any(len(other.tallies()) > max(2, len(part.tallies())) for other in numbers):
            part.kind = "prose"  # A title such as 12.
    board = read_board(parts, notes, *size)
    lines = [row.line for row in board.rows]
    height, width = len(lines), len(board.rows[0].cells) if lines else 0
    sides = zip(*(row.left + row.right for row in board.rows), strict=True)
    down, across = [(lines[0], list(side)) for side in sides], list(board.columns.items())
    down += [(part.line, part.tallies(height)) for part in parts if part.kind == "rows"]
    lengths = sorted(len(numbers) for _, numbers in across)
    if not down and height != width and lengths == sorted((height, width)):
        down.append(across.pop(len(across[0][1]) != height))
        notes.append(f"the {height} numbers on line {down[0][0]} are taken for the row tallies")
    if any(size) and lines:
        down = [one for one in down if not is_numbering(one[1])] or [(0, ["?"] * height)]
        across = [one for one in across if not is_numbering(one[1])] or [(0, ["?"] * width)]
    if not (down and across):
        axis = "column" if down else "row"
        raise _incomplete(parts, f"no {axis} tallies are beside the grid or labelled as such")
    cols, rows = _agreed(across, "column", width, notes), _agreed(down, "row", height, notes)
    _check_none_lost(parts, rows, cols, board.spaced, notes)
    return rows, cols, {row.line: row.cells for row in board.rows}


def _agreed(found: list[tuple[int, list[str]]], axis: str, count: int, notes: list[str]) -> Tallies:
    """The one list of tallies among those found, each of which comes with its line."""
    found = [one for one in found if not is_numbering(one[1])] or found
    line, words = found[-1]
    if len({tuple("?" if word in _HIDDEN else word for word in own) for _, own in found}) > 1:
        advice = "Keep one. If the other is the fleet, label it, as in  fleet: 3 2 2 1 1 1"
        cause = f"there are two different lists of {axis} tallies"
        raise InputError(cause, line=line, advice=advice)
    if count not in (0, len(words)):
        some = counted(len(words), f"{axis} tally", f"{axis} tallies")
        advice = f"Write one for each {axis}, with spaces between them. {HIDDEN_ADVICE}"
        raise InputError(f"{some} for a grid of {counted(count, axis)}", line=line, advice=advice)
    if "" in words:
        notes.append(f"an empty {axis} tally is read as hidden")
    with on_line(line):
        return tallies(words, axis, hidden=_HIDDEN)


def _check_none_lost(
    parts: list[Part], rows: Tallies, cols: Tallies, spaced: bool, notes: list[str]
) -> None:
    """Where the grid seems a line short, what was taken for spacing or words may be that line."""
    lacking = None if None in rows + cols else sum(filter(None, cols)) - sum(filter(None, rows))
    if spaced and lacking:
        raise InputError(
            "an empty row or column may be spacing or have a hidden tally,"
            " and without it the tallies do not add up",
            line=next(part.line for part in parts if part.kind in ("grid", "rule")),
            advice=f"{HIDDEN_ADVICE} Delete rows and columns that are only spacing.",
        )
    notes += ["rows and columns that are wholly empty are taken for spacing"] * spaced
    for place, part in enumerate(parts if lacking or len(rows) != len(cols) else []):
        if part.kind == "prose" and lines_of(parts[max(place - 1, 0) : place + 2], "ROW"):
            # A title in a spreadsheet is followed by empty fields too, but starts with no tally.
            line = part.lines[0]
            text = line.text if line.text.lstrip()[0].isdigit() else line.text.rstrip(",;\t ")
            makes_up = lacking and str(lacking) in line.numbers[:1] + line.numbers[-1:]
            if makes_up or sum(map(text.count, symbols.BLANKS + ",;\t")) >= max(len(cols) - 2, 4):
                raise not_a_row(line)


def _incomplete(parts: list[Part], lacking: str, line: int | None = None) -> InputError:
    """One message for all that is not quite a puzzle, such as another program's own format."""
    kinds, rows = [part.kind for part in parts], lines_of(parts, "ROW")
    seen = {
        f"a grid of {counted(len(rows), 'row')}": rows,
        "a fleet": "fleet" in kinds,
        "row tallies": "rows" in kinds or any(row.numbers for row in rows),
        "column tallies": "cols" in kinds,
        f"{counted(kinds.count('numbers'), 'line')} of numbers with no label": "numbers" in kinds,
        f"{counted(kinds.count('prose'), 'line')} of other text": "prose" in kinds,
    }
    if not rows and not {"rows", "cols"} & {*kinds}:
        lacking = "no puzzle found: there is no grid, and no list labelled as rows or columns"
    found = listed(what for what, there in seen.items() if there) or "nothing else"
    line = line or (rows[-1].number if rows else parts[0].line)
    return InputError(f"{lacking}; found {found}", line=line, advice=_EXAMPLE)


def read_ships(parts: list[Part]) -> Grid:
    """A picture of ships and water. Its tallies, if it has any, are not read."""
    return symbols.read_ships({row.line: row.cells for row in read_board(parts, []).rows})


def _solution_fleet(
    parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]
) -> fleets.Fleet:
    """The fleet of a solution printed with the puzzle, if there is one and it fits."""
    if not (shown := of_kind(parts, "solution", "extra")):
        return ()
    drawn = [replace(part, kind="grid") for part in shown]
    notes.append(f"ignoring the solution or other matter from line {shown[0].line}")
    with suppress(ValueError):
        grid = read_ships(drawn)
        counts = zip(rows + cols, ship_counts(grid), strict=True)
        if all(tally in (None, count) for tally, count in counts):
            return fleets.from_pairs((ship.length, 1) for ship in ships_in(grid))
    if len(lines_of(drawn, "ROW")) > len(rows) * (shown[0].kind == "solution"):
        cause = (
            "this second grid is neither the solution of the one above nor a puzzle with tallies"
        )
        raise InputError(cause, line=shown[0].line)
    return ()
