"""Work out the grid and the tallies from the lines of one typed puzzle."""

import re
from collections.abc import Iterable
from dataclasses import replace

from fathom_asp.formats.entry import on_line
from fathom_asp.formats.text import aligned, sheet, symbols
from fathom_asp.formats.text.lines import Kind, Strip, read_strip
from fathom_asp.formats.text.rows import (
    HIDDEN_ADVICE,
    Board,
    check_sides,
    check_widths,
    commonest,
    counted,
    separate,
    without_corner,
    written_out,
)
from fathom_asp.formats.values import Tallies, check_side, tallies
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import UNKNOWN, Grid

_ROW_NAME = re.compile(r"(?i)[\s,;|\"]*(r[0-9]+|[a-z])")
_HOW_TO_ADD = {
    "row": "End each row with its tally, or add a line like  rows: 3 1 3 1 2 0",
    "column": "Put them in a line below the grid, or add a line like  columns: 1 2 1 2 3 1",
}


def read_picture(
    strips: list[Strip], fields: dict[str, Strip], notes: list[str]
) -> tuple[Tallies, Tallies, Grid]:
    """The row tallies, the column tallies and the givens."""
    lists = {key: field for key, field in fields.items() if key in ("rows", "cols") and field.value}
    listed = {key: re.findall(r"[^\s,;|\"'()\[\]{}]+", f.value[:5000]) for key, f in lists.items()}
    strips = _without_row_names(strips)
    board = _board(strips, listed, notes)
    height = len(board.rows) or None
    width = len(board.rows[0].cells) if board.rows else None
    last = board.rows[-1].line if board.rows else strips[-1].number
    down = [(board.rows[0].line, side) for side in _sides(board)]
    across = list(board.columns.items())
    for key, found, count in (("rows", down, height), ("cols", across, width)):
        if key in lists:
            found.append((lists[key].number, separate(listed[key], count)))
    cols = _agreed(across, "column", width, last, notes)
    rows = _agreed(down, "row", height, last, notes, [row.line for row in board.rows])
    if not board.rows:
        return rows, cols, (UNKNOWN * len(cols),) * len(rows)
    sheet.check_spacing(board, rows, cols, notes)
    meanings = symbols.legend({row.line: row.cells.replace(" ", "") for row in board.rows}, notes)
    grid = tuple("".join(meanings.get(char, UNKNOWN) for char in row.cells) for row in board.rows)
    return rows, cols, grid


def _without_row_names(strips: list[Strip]) -> list[Strip]:
    """Blank out the A B C or r1 r2 r3 down the left side."""
    rows = [strip for strip in strips if strip.kind is Kind.ROW]
    found = {row.number: match for row in rows if (match := _ROW_NAME.match(row.text))}
    names = [match[1].lower() for match in found.values()]
    places = range(len(rows))
    if len(rows) < 2 or names not in (
        [chr(ord("a") + place) for place in places],
        [f"r{place + 1}" for place in places],
    ):
        return strips

    def unnamed(strip: Strip) -> Strip:
        name = found[strip.number][1]
        blanked = read_strip(strip.number, strip.text.replace(name, " " * len(name), 1))
        return replace(blanked, kind=Kind.ROW)

    return [unnamed(strip) if strip.number in found else strip for strip in strips]


def _board(strips: list[Strip], listed: dict[str, list[str]], notes: list[str]) -> Board:
    """The rows, all of one width, and the lines of numbers above and below them."""
    real = [strip for strip in strips if strip.kind is Kind.ROW]
    for row in real:
        written_out(row)
        for char in row.cells:
            if not symbols.is_known(char):
                raise symbols.unknown_symbol(char, row.number)
    headers = [strip for strip in strips if strip.kind is Kind.TALLIES]
    usual = commonest(len(row.cells) for row in real) if real else None
    columns = {
        header.number: without_corner(separate([t.text for t in header.tallies], usual), usual)
        for header in headers
    }
    widths = [len(words) for words in columns.values()]
    widths += [len(separate(listed["cols"], usual))] if "cols" in listed else []
    width = usual if usual and (usual in widths or not widths) else max(widths, default=0)
    height = len(separate(listed["rows"], len(real))) if "rows" in listed else None
    rows = _rows(strips, width, height)
    if not rows:
        return Board([], columns)
    with on_line(rows[0].number):
        check_side(len(rows), "rows")
        check_side(max(width, *(len(row.cells) for row in rows), 1), "columns")
    full = sum(len(row.cells) == width for row in rows)
    dotted = any(char in symbols.BLANKS for row in rows for char in row.cells)
    mark = sheet.delimiter(rows) if full < len(rows) and widths else None
    if mark:
        others = [s for s in strips if s.kind in (Kind.TALLIES, Kind.EMPTY)]
        table = {s.number: s for s in (*others, *rows)}
        board = sheet.read_sheet([table[line] for line in sorted(table)], mark, width, notes)
        return board._replace(columns=columns | board.columns)
    if widths and not dotted and 2 * full < len(rows) and _is_sparse(rows, width):
        board = Board(aligned.read_aligned(rows, headers, width, notes), columns)
    else:
        board = Board([written_out(row) for row in rows], columns)
        alike = len({len(row.cells) for row in rows}) == 1
        check_widths(board.rows, len(rows[0].cells) if alike else width)
    check_sides(board.rows)
    return board


def _is_sparse(rows: list[Strip], width: int) -> bool:
    return 2 * sum(len(row.cells) for row in rows) <= width * len(rows)


def _rows(strips: list[Strip], width: int, height: int | None) -> list[Strip]:
    """The rows, with those lines of dashes or empty fields that are rows and not a frame."""
    real = [strip for strip in strips if strip.kind is Kind.ROW]
    plain = [s for s in strips if s.kind is Kind.PLAIN and len(s.cells) == width]
    empty = [strip for strip in strips if strip.kind is Kind.EMPTY and strip.tokens]
    if any(row.tallies for row in real):
        # Such a line lacks a tally, so as a row it is an error; but it must not vanish.
        symbols_used = set("".join(row.cells for row in real))
        doubtful = [s for s in plain if s.cells[0] in symbols_used and len(real) != width]
        if symbols_used.isdisjoint(symbols.BLANKS):
            doubtful += [s for s in empty if [t.kind for t in s.tokens] == ["BAR", "BAR"]]
        return _in_order(real, doubtful)
    with_plain, everything = _in_order(real, plain), _in_order(real, plain, empty)
    inner = [s for s in everything if real and real[0].number <= s.number <= real[-1].number]
    for rows in (real, with_plain, everything, with_plain[1:-1], inner):
        if len(rows) == height and all(any(row is s for s in rows) for row in real):
            return rows
    return with_plain if not empty or not real else inner


def _in_order(*lists: list[Strip]) -> list[Strip]:
    rows = [s if s.kind is Kind.ROW else replace(s, kind=Kind.ROW) for part in lists for s in part]
    return sorted(rows, key=lambda strip: strip.number)


def _sides(board: Board) -> list[list[str]]:
    """Each column of numbers beside the grid."""
    return [list(side) for side in zip(*(row.left + row.right for row in board.rows), strict=True)]


def _agreed(
    found: list[tuple[int, list[str]]],
    axis: str,
    count: int | None,
    last: int,
    notes: list[str],
    lines: Iterable[int] = (),
) -> Tallies:
    """The one list of tallies among those found, each of which comes with its line."""
    if not found:
        raise InputError(
            f"there are no {axis} tallies",
            line=last,
            advice=f"{_HOW_TO_ADD[axis]}\n{HIDDEN_ADVICE}",
        )
    found = [(line, words) for line, words in found if not _is_numbering(words)] or found
    line, words = found[-1]
    if any(_values(other) != _values(words) for _, other in found):
        raise InputError(
            f"there are two different lists of {axis} tallies",
            line=line,
            advice="Keep one. If the other is the fleet, label it, as in  fleet: 3 2 2 1 1 1",
        )
    if count is not None and len(words) != count:
        raise InputError(
            f"{counted(len(words), f'{axis} tally', f'{axis} tallies')}"
            f" for a grid of {counted(count, axis)}",
            line=line,
            advice=f"Write one for each {axis}, with spaces between them. {HIDDEN_ADVICE}",
        )
    if "" in words:
        notes.append(f"an empty {axis} tally is read as hidden")
    values = _values(words)
    for own_line, value in zip(lines, values, strict=False):
        with on_line(max(own_line, line)):
            tallies([value], axis, hidden="?")
    with on_line(line):
        return tallies(values, axis, hidden="?")


def _values(words: list[str]) -> list[str]:
    hidden = ("", "-", "_", "null", "None")
    return ["?" if word in hidden else re.sub(r"\.0+$", "", word) for word in words]


def _is_numbering(words: list[str]) -> bool:
    """Whether these only count the lines: 1 2 3 and so on."""
    return len(words) > 1 and any(
        words == [str(start + place) for place in range(len(words))] for start in (0, 1)
    )
