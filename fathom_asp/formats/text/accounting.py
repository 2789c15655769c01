"""Account for every line of a typed puzzle: none may be lost, or left unused, in silence."""

import re

from fathom_asp.formats.cells import meets
from fathom_asp.formats.entry import on_line
from fathom_asp.formats.fleets import totals
from fathom_asp.formats.text import symbols
from fathom_asp.formats.text.document import Part, lines_of, of_kind
from fathom_asp.formats.text.tables import Table
from fathom_asp.formats.values import Tallies
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import UNKNOWN, Grid

HIDDEN_ADVICE = "Write ? for a hidden tally."


def check_none_between_rows(parts: list[Part]) -> None:
    rows = [row.number for row in lines_of(parts, "ROW")] or [0]
    for part in of_kind(parts, "prose", "data", "givens"):
        if rows[0] < part.line < rows[-1] and part.value.strip()[0] not in "#/":
            raise _not_a_row(part)


def check_no_row_lost(parts: list[Part], rows: Tallies, cols: Tallies, table: Table) -> None:
    """Where the grid seems a line short, what was taken for spacing or words may be that line."""
    lacking = None if None in rows + cols else sum(filter(None, cols)) - sum(filter(None, rows))
    if table.spaced and (lacking or (len(rows) != len(cols) and _has_empty_tally(table))):
        flaw = "the tallies do not add up" if lacking else f"the board is {len(rows)}x{len(cols)}"
        raise InputError(
            f"an empty row or column may be spacing or have a hidden tally, and without it {flaw}",
            line=of_kind(parts, "grid", "rule", "word")[0].line,
            advice=f"{HIDDEN_ADVICE} Delete rows and columns that are only spacing.",
        )
    for place, part in enumerate(parts if lacking or len(rows) != len(cols) else []):
        if part.kind in ("prose", "data") and lines_of(parts[max(place - 1, 0) : place + 2], "ROW"):
            # A title in a spreadsheet is followed by empty fields too, but starts with no tally.
            line = part.lines[0]
            text = line.text if line.text.lstrip()[0].isdigit() else line.text.rstrip(",;\t ")
            makes_up = lacking and str(lacking) in line.numbers[:1] + line.numbers[-1:]
            if makes_up or sum(map(text.count, symbols.BLANKS + ",;\t")) >= max(len(cols) - 2, 4):
                raise _not_a_row(part)


def _has_empty_tally(table: Table) -> bool:
    beside = (row.left + row.right for row in table.rows.values())
    return any("" in tallies for tallies in (*table.columns.values(), *beside))


def _not_a_row(part: Part) -> InputError:
    with on_line(part.line):
        symbols.check_known(part.lines[0].cells, " Start a comment with %.")
    cause = "this line is in the grid, but is not a row"
    return InputError(cause, line=part.line, advice=symbols.LEGEND)


def doubts(parts: list[Part], table: Table) -> list[str]:
    """Notes on what this reading assumes or passes over."""
    notes = [table.note] if table.note else []
    if table.spaced:
        notes.append("rows and columns that are wholly empty are taken for spacing")
    elif not any(row.left or row.right for row in table.rows.values()):
        used = {*"".join(row.cells for row in table.rows.values())}
        for line in lines_of(parts, "DASHES", "EMPTY"):
            like_a_row = len(line.cells) in (0, table.width) and {*line.cells[:1]} <= used
            if like_a_row and line.number not in table.rows and len(line.text.strip()) != 1:
                notes.append(f"line {line.number} is taken for a frame or spacing, not for a row")
                break
    for part in of_kind(parts, "rows", "cols", "fleet"):
        if re.search(r"([0-9] ?,|\[) ?, ?[0-9]|\[[^\[\]]*\Z", part.value):
            notes.append(f"the list on line {part.line} has a gap or no end; a number may be lost")
    return notes


def doubts_on_givens(parts: list[Part], rows: Tallies, cols: Tallies, grid: Grid) -> list[str]:
    """A grid that leaves nothing to solve may be a solution, or have its own sign for a blank."""
    if meets(rows + cols, grid):
        solved = any(totals(rows, cols)) and of_kind(parts, "rows") and lines_of(parts, "ROW")
        return ["every ship is given; if this is the solution, head it  Solution:"] * bool(solved)
    return ["every cell is given; write . for one that is unknown"] * (UNKNOWN not in "".join(grid))


def check_size(parts: list[Part], height: int, width: int, notes: list[str]) -> None:
    for part in of_kind(parts[:1], "prose", "title"):
        named = re.findall(r"\b([0-9]{1,2}) ?[x×] ?([0-9]{1,2})\b", part.value)
        named += re.findall(r"(?i)^\W*(?:grid |board )?size +(([0-9]{1,2}))\W*$", part.value)
        if len(named) == 1 and {*map(int, named[0])} != {height, width}:
            notes.append(f"line {part.line} names another size than the board's, {height}x{width}")
    for part in of_kind(parts, "size"):
        sides = [int(number) for line in part.lines for number in line.numbers]
        if sides not in ([height], [width], [height, width], [width, height]):
            cause = f"this is not the size of the board, which is {height}x{width}"
            raise InputError(cause, line=part.line, advice="A line or a tally may be missing.")


def check_all_used(parts: list[Part]) -> None:
    if unused := of_kind(parts, "data", "extra"):
        raise InputError(
            "this line looks like part of a puzzle, but the puzzle has no use for it",
            line=unused[0].line,
            advice="Lists are labelled  rows:  columns:  or  fleet:  and a given is written like"
            "  water at r1c2. A grid has a line for each row. If the line is not part of the"
            " puzzle, start it with %.",
        )
