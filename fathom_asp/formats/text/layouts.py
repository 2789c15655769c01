"""Three ways to find a picture's cells: written out, in a table's fields, or by their position."""

import re
from collections import Counter
from statistics import mode
from typing import NamedTuple

from fathom_asp.formats.text.document import BARS, NOT_A_CELL, NUMBER, SEPARATORS, TypedLine
from fathom_asp.formats.text.symbols import BLANKS, LEGEND
from fathom_asp.formats.values import total
from fathom_asp.model.errors import InputError

_THING = re.compile(f"({NUMBER})|(?!{NOT_A_CELL})(.)")
# Within a frame: the pitch of the cells, the space at each end, and the width of a cell.
_SPACINGS = ((1, 0, 1), (2, 0, 1), (2, 1, 1), (3, 0, 3), (3, 1, 2), (4, 0, 3))


class Row(NamedTuple):
    """The numbers on each side of a row, and its cells, with a space for one left blank."""

    line: int
    left: list[str]
    cells: str
    right: list[str]


class TypedBoard(NamedTuple):
    """`columns` are the lines of column tallies. `spaced` says that empty lines were left out."""

    rows: list[Row]
    columns: dict[int, list[str]]
    spaced: bool = False


def stray_number(text: str, line: int) -> InputError:
    cause = f"the number {text[:12]} stands among the cells, where none belongs"
    if text == "?":
        cause = "? stands among the cells, where it could be an unknown cell or an unknown piece"
    return InputError(
        cause, line=line, advice=f"{LEGEND} Minesweeper and Digital Battleships are not supported."
    )


def written_out(line: TypedLine) -> Row:
    things = [number.partition(".")[0] for number, _ in _THING.findall(line.text)]
    start = things.index("") if "" in things else len(things)
    end = start + len(line.cells)
    if stray := next(filter(None, things[start:end]), ""):
        raise stray_number(stray, line.number)
    return Row(line.number, things[:start], line.cells, things[end:])


def delimiter(rows: list[TypedLine]) -> str | None:
    """The character between the fields, if these rows have at most one cell a field."""
    text = "\n".join(row.text for row in rows)
    mark = max(SEPARATORS + BARS, key=text.count)
    fields = re.split(f"[{SEPARATORS}{BARS}\n]", re.sub(NUMBER, "", text))
    single = all(len(_THING.findall(field)) < 2 for field in fields)
    repeated = any(row.text.count(mark) > 1 + (mark in BARS) for row in rows)
    return mark if single and repeated else None


def in_fields(lines: list[TypedLine], mark: str, width: int, notes: list[str]) -> TypedBoard:
    """A table, where an empty field is an unknown cell."""
    numbers, cells = ({line.number: _fields(line, mark, kind) for line in lines} for kind in (0, 1))
    lengths = {line.number: line.text.count(mark) + 1 for line in lines if line.kind == "ROW"}
    longest, usual = max(lengths.values()), mode(lengths.values())
    uses = Counter(field for line in lengths for field in numbers[line])
    beside = sorted(field for field, count in uses.items() if 2 * count > max(uses.values()))
    tallies = {n: own for n, own in numbers.items() if n not in lengths and len(own) > 1}
    headers = {line: _clear_of(beside, own, line) for line, own in tallies.items()}
    filled = {field for line in lengths for field in cells[line]}
    first = max(mark in BARS and longest > width, max(filled, default=0) + 1 - width)
    if beside:
        first = beside[-1] - width if beside[-1] >= width else beside[-1] + 1
    elif (
        not headers and first < min(filled, default=0) and longest > first + width + (mark in BARS)
    ):
        notes.append(f"the grid is taken to start in field {first + 1} of each line")
    fields = sorted(filled.union(*headers.values() or [range(first, first + width)])) or [0]
    dotted = any(cell in BLANKS for line in lengths for cell in cells[line].values())
    # Unless a tally ends each row, only the number of fields can show that one was lost.
    padded = any(n > fields[-1] and fields[-1] not in cells[line] for line, n in lengths.items())
    even = padded and max(beside, default=0) <= fields[-1]
    rows = []
    for place, (line, length) in enumerate(lengths.items(), 1):
        strays = [f for f in numbers[line] if f not in beside or fields[0] <= f <= fields[-1]]
        if len(numbers[line]) > len(beside):
            raise stray_number(numbers[line][strays[0]], line)
        trimmed = mark == "\t" and place == len(lengths) and length < usual  # As editors do.
        uneven = even and length != usual and not trimmed
        if strays or uneven or (dotted and length <= fields[-1]):
            raise InputError(
                f"row {place} does not line up with the other rows and the column tallies",
                line=line,
                advice="Give every row one field for each cell and one for its tally.",
            )
        own = [numbers[line].get(field, "") for field in beside]
        rows.append(Row(line, own, "".join(cells[line].get(field, " ") for field in fields), []))
    used = sorted([*beside, *fields])
    empty = "".join(" " if line.kind == "EMPTY" else "x" for line in lines)
    margins = " " in empty or longest - 2 * (mark in BARS) > len(used)
    spacers = " " in empty.strip() or used[-1] - used[0] >= len(used)
    columns = {line: [own.get(field, "") for field in fields] for line, own in headers.items()}
    return TypedBoard(rows, columns, spacers or (margins and len(rows) != len(fields)))


def _fields(line: TypedLine, mark: str, wanted: int) -> dict[int, str]:
    """The line's numbers (0) or cells (1), by their fields."""
    found = dict(enumerate(map(_THING.findall, line.text.split(mark))))
    if line.kind == "ROW" and any(len(things) > 1 for things in found.values()):
        raise InputError("a field holds two things", line=line.number)
    kept = {field: things[0][wanted] for field, things in found.items() if len(things) == 1}
    return {field: re.sub(r"\.0+", "", thing) for field, thing in kept.items() if thing}


def _clear_of(beside: list[int], header: dict[int, str], line: int) -> dict[int, str]:
    """A line of column tallies, out of the fields of the row tallies."""
    last = max(header)
    for corner in sorted({min(header), last} & {*beside}, reverse=True):
        others = [text for field, text in header.items() if field != corner]
        if corner != last and (len(others) < 3 or header[corner] != str(total(others))):
            return {field + 1: text for field, text in header.items()}  # The corner was left out.
        if header.pop(corner) != str(total(others)) and "?" not in others:
            raise InputError("there are more column tallies than the rows have cells", line=line)
    return header


def by_position(
    rows: list[TypedLine], headers: list[TypedLine], width: int, notes: list[str]
) -> list[Row]:
    """Rows whose unknown cells are spaces. The frame or the column tallies show the columns."""
    bars = [[bar.start() for bar in re.finditer(f"[{BARS}]", row.text)] for row in rows]
    edges = {(own[0], own[-1]) if own else (-1, -1) for own in bars}
    choices = [
        [range(start, start + size) for start in range(left + 1 + pad, right - pad, pitch)]
        for left, right in edges
        for pitch, pad, size in _SPACINGS
        if len(edges) == 1 and right - left - 1 == 2 * pad + pitch * (width - 1) + size
    ]
    if not choices:
        notes.append("spaces are read as unknown cells, lined up with the column tallies")
    for header in headers:
        pattern = NUMBER if len(header.numbers) > 1 else "[0-9?]"
        spans = [range(*number.span()) for number in re.finditer(pattern, header.text)]
        inner = range(spans[0].start, spans[-1].stop)
        if len(spans) == width and not any(bar in inner for edge in edges for bar in edge):
            choices.append(spans)
    return [_placed(row, choices[0] if choices else []) for row in rows]


def _placed(row: TypedLine, spans: list[range]) -> Row:
    cells = [" "] * len(spans)
    sides: tuple[list[str], list[str]] = [], []
    for thing in _THING.finditer(row.text):
        at = thing.start()
        places = [n for n, span in enumerate(spans) if at in span and cells[n] == " "]
        if thing[2] and places:
            cells[places[0]] = thing[2]
        elif thing[1] and spans and not spans[0].start <= at < spans[-1].stop:
            sides[at >= spans[0].start].append(thing[1])
        else:
            cause = f"cells are left out, and {thing[0][:9]!r} does not line up with the columns"
            raise InputError(cause, line=row.number, advice="Write . for each unknown cell.")
    return Row(row.number, sides[0], "".join(cells), sides[1])
