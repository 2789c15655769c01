"""A board from a spreadsheet or a table, where an empty field is an unknown cell."""

from collections import Counter
from typing import NamedTuple

from fathom_asp.formats.fleets import totals
from fathom_asp.formats.text.lines import Kind, Strip, Token
from fathom_asp.formats.text.rows import HIDDEN_ADVICE, Board, Row, commonest, is_sum, stray_number
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.formats.values import Tallies
from fathom_asp.model.errors import InputError

_SEPARATORS = ",;\t"


class _Record(NamedTuple):
    """A line's tallies and cells by the number of their field, and how many fields it has."""

    line: int
    tallies: dict[int, str]
    cells: dict[int, str]
    length: int


def delimiter(rows: list[Strip]) -> str | None:
    """The character between the fields, if these rows have one cell a field."""
    tokens = [token for row in rows for token in row.tokens]
    if any(token.kind == "CELLS" and len(token.text.strip()) > 1 for token in tokens):
        return None
    marks = Counter(token.text for token in tokens if token.kind in ("SEPARATOR", "BAR"))
    for mark, _ in marks.most_common(1):
        least = 2 if mark in _SEPARATORS else 3
        if any(sum(token.text == mark for token in row.tokens) >= least for row in rows):
            return mark
    return None


def read_sheet(strips: list[Strip], mark: str, width: int, notes: list[str]) -> Board:
    """`strips` are the rows, the lines of tallies and the empty lines."""
    rows = [_record(strip, mark) for strip in strips if strip.kind is Kind.ROW]
    beside = _tally_fields(rows)
    headers = [
        _header(_record(strip, mark), beside)
        for strip in strips
        if strip.kind is Kind.TALLIES and _has_inner(strip.tokens, mark)
    ]
    filled = {field for row in rows for field in row.cells}
    if headers:
        fields = sorted(filled.union(*(header.tallies for header in headers)))
    else:
        first = _first_field(rows, beside, filled, width, mark, notes)
        fields = sorted(filled.union(range(first, first + width)))
    if not fields:
        raise InputError("the table has no cells", line=rows[0].line)
    _check_rows(rows, fields, beside, mark)
    left = [field for field in beside if field < fields[0]]
    right = [field for field in beside if field > fields[-1]]
    board = Board(
        [
            Row(
                row.line,
                [row.tallies.get(field, "") for field in left],
                "".join(row.cells.get(field, " ") for field in fields),
                [row.tallies.get(field, "") for field in right],
            )
            for row in rows
        ],
        {h.line: [h.tallies.get(field, "") for field in fields] for h in headers},
    )
    used = sorted([*beside, *fields])
    filled_lines = [strip.number for strip in strips if strip.kind is not Kind.EMPTY]
    empty = [strip.number for strip in strips if strip.kind is Kind.EMPTY]
    edges = 0 if mark in _SEPARATORS else 2
    return board._replace(
        spacers=used[-1] - used[0] >= len(used)
        or any(filled_lines[0] < line < filled_lines[-1] for line in empty),
        margins=bool(empty) or max(row.length for row in rows) - edges > len(used),
    )


def _has_inner(tokens: tuple[Token, ...], mark: str) -> bool:
    places = [place for place, token in enumerate(tokens) if token.kind == "TALLY"]
    return any(token.text == mark for token in tokens[places[0] : places[-1]])


def _record(strip: Strip, mark: str) -> _Record:
    found: dict[str, dict[int, str]] = {"TALLY": {}, "CELLS": {}}
    field = 0
    for token in strip.tokens:
        if token.text == mark:
            field += 1
        elif token.kind in found:
            if any(field in fields for fields in found.values()):
                raise InputError(f"field {field + 1} holds two things", line=strip.number)
            found[token.kind][field] = token.text.strip()
    return _Record(strip.number, found["TALLY"], found["CELLS"], field + 1)


def _tally_fields(rows: list[_Record]) -> list[int]:
    """The fields in which the rows have their tallies."""
    uses = Counter(field for row in rows for field in row.tallies)
    return sorted(field for field, count in uses.items() if 2 * count > max(uses.values()))


def _header(header: _Record, beside: list[int]) -> _Record:
    """A line of column tallies, clear of the fields of the row tallies."""
    tallies = dict(header.tallies)
    for corner in set(beside) & {min(tallies), max(tallies)}:
        others = [text for field, text in tallies.items() if field != corner]
        if corner == max(header.tallies) or (len(others) > 2 and is_sum(tallies[corner], others)):
            if not is_sum(tallies.pop(corner), others) and "?" not in others:
                raise InputError(
                    "there are more column tallies than the rows have cells", line=header.line
                )
        else:
            # The empty corner was left out.
            tallies = {field + 1: text for field, text in tallies.items()}
            break
    return header._replace(tallies=tallies)


def _first_field(
    rows: list[_Record],
    beside: list[int],
    filled: set[int],
    width: int,
    mark: str,
    notes: list[str],
) -> int:
    """Where the grid starts, when no line of tallies shows it."""
    if beside:
        return beside[0] - width if beside[0] >= width else beside[0] + 1
    length = max(row.length for row in rows)
    if mark not in _SEPARATORS and length > width:
        return 1
    first = max(0, max(filled, default=0) + 1 - width)
    if first < min(filled, default=0) and length > first + width:
        notes.append(f"the grid is taken to start in field {first + 1} of each line")
    return first


def _check_rows(rows: list[_Record], fields: list[int], beside: list[int], mark: str) -> None:
    dotted = any(cell in BLANKS for row in rows for cell in row.cells.values())
    # Unless a tally ends each row, only the number of fields can show that one was lost.
    usual = commonest(row.length for row in rows)
    padded = any(row.length > fields[-1] and fields[-1] not in row.cells for row in rows)
    even = padded and max(beside, default=0) <= fields[-1]
    for number, row in enumerate(rows, 1):
        for field, text in row.tallies.items():
            if field not in beside and row.tallies.keys() >= set(beside):
                raise stray_number(text, row.line)
        misplaced = any(f not in beside or fields[0] <= f <= fields[-1] for f in row.tallies)
        # Editors trim the tabs at the end of a file.
        trimmed = mark == "\t" and row is rows[-1] and row.length < usual
        uneven = even and row.length != usual and not trimmed
        if misplaced or uneven or (dotted and row.length <= fields[-1]):
            raise InputError(
                f"row {number} does not line up with the other rows and the column tallies",
                line=row.line,
                advice="Give every row one field for each cell and one for its tally.",
            )


def check_spacing(board: Board, rows: Tallies, cols: Tallies, notes: list[str]) -> None:
    """An empty row or column is spacing, unless it is a line with no given and a hidden tally."""
    balanced = len(totals(rows, cols)) < 2
    square = len(rows) == len(cols)
    if not (board.spacers or (board.margins and not (square and balanced))):
        return
    if not balanced and (board.spacers or not square):
        raise InputError(
            "an empty row or column may be spacing or have a hidden tally,"
            " and without it the tallies do not add up",
            line=board.rows[0].line,
            advice=f"{HIDDEN_ADVICE} Delete rows and columns that are only spacing.",
        )
    notes.append("rows and columns that are wholly empty are taken for spacing")
