"""Make a puzzle of its parts, or say what is missing."""

from contextlib import suppress
from dataclasses import replace

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.text import picture, symbols, words
from fathom_asp.formats.text.document import Part
from fathom_asp.formats.text.layouts import Board, commonest
from fathom_asp.formats.text.picture import lines_of
from fathom_asp.formats.values import Tallies, counted, is_numbering
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import runs
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import UNKNOWN, WATER, Grid, Puzzle, marked_cells

_NO_TALLIES = "no {} tallies are beside the grid or labelled as such"
_EXAMPLE = """A puzzle is typed as a grid with its tallies to the right and below:
    fleet: 2 1
    . . .  2
    . . .  0
    . . o  1
    1 1 1
Tallies may be listed instead, as in  rows: 2 0 1  and  columns: 1 1 1; ? is a hidden one.
If this is another program's format, name it with --from."""


def read_puzzle(entry: Entry) -> Puzzle:
    parts, notes = with_titles_marked(entry.value), entry.notes
    try:
        rows, cols, grid = read_picture(parts, notes)
    except InputError as error:
        # Among so much that is not understood, the first fault is no mere slip.
        if (
            error.advice != _EXAMPLE
            and sum(part.kind in ("numbers", "extra") for part in parts) > 3
        ):
            raise _incomplete(parts, f"this is in no known format ({error.cause})") from None
        raise
    shown = _fleet_shown(parts, rows, cols, notes)
    fleet = entry.fleet or words.stated_fleet(parts, rows, cols, notes) or shown
    names = words.names(parts, notes)
    fleet = fleets.settled(entry, fleet, rows, cols)
    return Puzzle(rows, cols, fleet, grid, names.get("id"), names.get("title"), names.get("author"))


def read_picture(
    parts: list[Part], notes: list[str], known: Puzzle | None = None
) -> tuple[Tallies, Tallies, Grid]:
    """The row tallies, the column tallies and the givens. `known` supplies missing tallies."""
    kinds = {part.kind for part in parts}
    drawn = lines_of(parts, "ROW")
    words.check_none_between_rows(parts)
    tallied = known or "rows" in kinds or any(row.numbers for row in drawn)
    if not tallied and not (drawn and len(lines_of(parts, "NUMBERS")) == 2):
        raise _incomplete(parts, _NO_TALLIES.format("row"))
    board = picture.read_board(parts, notes, (known.height, known.width) if known else None)
    down, across = picture.candidates(board, parts, notes)
    if not (down and across) and not (known and board.rows):
        raise _incomplete(parts, _NO_TALLIES.format("column" if down else "row"))
    lines = [row.line for row in board.rows]
    width = len(board.rows[0].cells) if board.rows else 0
    cols = picture.agreed(across, "column", lines[:1] * width, notes) if across else (None,) * width
    rows = picture.agreed(down, "row", lines, notes) if down else (None,) * len(lines)
    if known:
        # A picture may have its lines numbered, and no tallies.
        rows, cols = (
            theirs
            if len(own) == len(theirs) and (not found or is_numbering([*map(str, own)]))
            else own
            for own, theirs, found in ((rows, known.rows, down), (cols, known.cols, across))
        )
    words.check_no_row_lost(parts, rows, cols)
    _check_spacing(board, rows, cols, notes)
    grid = symbols.read_cells({row.line: row.cells for row in board.rows}, rows, cols, notes)
    grid = grid or (UNKNOWN * len(cols),) * len(rows)
    return rows, cols, words.with_givens(grid, parts, bool(lines), notes)


def with_titles_marked(parts: list[Part]) -> list[Part]:
    """A title such as `12` or `★★★` looks like part of a board, until the board is seen."""
    rows, headers = lines_of(parts, "ROW"), lines_of(parts, "NUMBERS")
    width = commonest(len(row.cells) for row in rows) if rows else 0
    if width < 3 and not any(len(header.numbers) > 2 for header in headers):
        return parts
    spare = len(headers) + any(part.kind == "cols" for part in parts) > 1
    marked = []
    for part in parts:
        first = part.lines[0]
        if part.kind == "numbers" and spare and len(first.numbers) == 1:
            part = part if 2 < len(first.numbers[0]) == width else replace(part, kind="prose")
        elif (
            len(rows) > 2
            and first is rows[0]
            and not first.numbers
            and not any(map(symbols.is_known, first.cells))
        ):
            marked.append(Part("prose", [first], first.text, part.gap))
            part = replace(part, lines=part.lines[1:], gap=0)
        marked += [part] if part.lines else []
    return marked


def _incomplete(parts: list[Part], lacking: str) -> InputError:
    """One message for all that is not quite a puzzle, such as another program's own format."""
    kinds = [part.kind for part in parts if part.value]
    rows = lines_of(parts, "ROW")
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
    found = listed(what for what, there in seen.items() if there)
    return InputError(
        lacking + (f"; found {found}" if found else ""),
        line=rows[-1].number if rows else parts[0].line,
        advice=_EXAMPLE,
    )


def _check_spacing(board: Board, rows: Tallies, cols: Tallies, notes: list[str]) -> None:
    """A table's empty row or column is spacing, unless it is a line with a hidden tally."""
    balanced, square = len(fleets.totals(rows, cols)) < 2, len(rows) == len(cols)
    if not balanced and (board.spacers or (board.margins and not square)):
        raise InputError(
            "an empty row or column may be spacing or have a hidden tally,"
            " and without it the tallies do not add up",
            line=board.rows[0].line,
            advice=f"{picture.HIDDEN_ADVICE} Delete rows and columns that are only spacing.",
        )
    if board.spacers or (board.margins and not (square and balanced)):
        notes.append("rows and columns that are wholly empty are taken for spacing")


def read_ships(parts: list[Part]) -> Grid:
    """A picture of ships and water. Its tallies, if it has any, are not read."""
    words.check_none_between_rows(parts)
    cells = {*"".join(row.cells for row in lines_of(parts, "ROW"))}
    if len(ships := cells - {*symbols.BLANKS, *"~≈wW"}) > 1:
        ships -= {*"xX"}
    if len(ships) == 1:
        swap = {ord(ships.pop()): "*"}
        parts = [
            replace(part, lines=[replace(s, text=s.text.translate(swap)) for s in part.lines])
            for part in parts
        ]
    rows = picture.read_board(parts, []).rows
    plain = str.maketrans(dict.fromkeys(symbols.BLANKS + " ", UNKNOWN))
    grid = symbols.read_cells({row.line: row.cells.translate(plain) for row in rows}, (), (), [])
    return tuple(row.replace(UNKNOWN, WATER) for row in grid)


def _fleet_shown(parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    """The fleet of a solution printed with the puzzle, if there is one and it fits."""
    shown = [part for part in parts if part.kind in ("solution", "extra")]
    if not shown:
        return ()
    grid: Grid = ()
    drawn = [replace(part, kind="grid") for part in shown]
    with suppress(InputError):
        grid = read_ships(drawn)
    lines = [*grid, *map("".join, zip(*grid, strict=True))]
    fits = (len(grid), len(lines)) == (len(rows), len(rows + cols)) and all(
        tally in (None, len(line) - line.count(WATER))
        for line, tally in zip(lines, rows + cols, strict=True)
    )
    height = len(lines_of(drawn, "ROW"))
    labelled = shown[0].kind == "solution" or not height
    if not fits and not (labelled and height <= len(rows)):
        raise InputError(
            "this second grid is neither the solution of the one above nor a puzzle with tallies",
            line=shown[0].line,
            advice="Give it its tallies, put a blank line before the next puzzle, or delete it.",
        )
    what = "the solution" if height or shown[0].kind == "solution" else "the numbers"
    notes.append(f"ignoring {what} on line {shown[0].line}")
    ships = runs(cell for cell, symbol in marked_cells(grid) if symbol != WATER) if fits else []
    return fleets.from_pairs((ship.length, 1) for ship in ships)
