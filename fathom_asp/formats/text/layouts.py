"""Three ways to find a picture's cells: written out, in a table's fields, or by their position."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from fathom_asp.formats.text.document import BARS, NOT_A_CELL, NUMBER, SEPARATORS, Line
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.model.errors import InputError

T = TypeVar("T")


class Row(NamedTuple):
    """The numbers on each side of a row, and its cells, with a space for one left blank."""

    line: int
    left: list[str]
    cells: str
    right: list[str]


class Board(NamedTuple):
    """The rows, and each line of column tallies by its line number.

    `spacers` and `margins` say that wholly empty rows or columns were left out, within the board
    or around it.
    """

    rows: list[Row]
    columns: dict[int, list[str]]
    spacers: bool = False
    margins: bool = False


def commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def stray_number(text: str, line: int) -> InputError:
    return InputError(
        "? stands among the cells, where it could be an unknown cell or an unknown piece"
        if text == "?"
        else f"the number {text[:12]} stands among the cells",
        line=line,
        advice="Write . for an unknown cell, * for a piece of unknown shape and the letter o for a"
        " submarine. Minesweeper and Digital Battleships, with numbers in the grid, are not read.",
    )


def written_out(line: Line) -> Row:
    """A row with a symbol for every cell."""
    left: list[str] = []
    right: list[str] = []
    side = left
    for number, cell in re.findall(f"({NUMBER})|{NOT_A_CELL}+|([^0-9?]+)", line.text):
        if cell and right:
            raise stray_number(right[0], line.number)
        side = right if cell else side
        side += [number.partition(".")[0]] if number else []
    return Row(line.number, left, line.cells, right)


def delimiter(rows: list[Line]) -> str | None:
    """The character between the fields, if these rows have at most one cell a field."""
    text = "\n".join(row.text for row in rows)
    mark = max(SEPARATORS + BARS, key=text.count)
    least = 2 if mark in SEPARATORS else 3
    fields = re.split(f"[{SEPARATORS}{BARS}\n]", re.sub(NUMBER, "", text))
    single = all(len(re.sub(NOT_A_CELL, "", field)) < 2 for field in fields)
    return mark if single and any(row.text.count(mark) >= least for row in rows) else None


def in_fields(lines: list[Line], mark: str, width: int, notes: list[str]) -> Board:
    """A table, where an empty field is an unknown cell."""
    rows = [line for line in lines if line.kind == "ROW"]
    numbers, cells = ({line.number: _fields(line, mark, kind) for line in lines} for kind in (0, 1))
    lengths = {row.number: row.text.count(mark) + 1 for row in rows}
    uses = Counter(field for row in rows for field in numbers[row.number])
    beside = sorted(field for field, count in uses.items() if 2 * count > max(uses.values()))
    headers = {
        line.number: _clear_of(beside, numbers[line.number], line.number)
        for line in lines
        if line.kind == "NUMBERS" and len(numbers[line.number]) > 1
    }
    filled = {field for row in rows for field in cells[row.number]}
    longest = max(lengths.values())
    if beside:
        first = beside[-1] - width if beside[-1] >= width else beside[-1] + 1
    elif mark in BARS and longest > width:
        first = 1
    else:
        first = max(0, max(filled, default=0) + 1 - width)
        if not headers and first < min(filled, default=0) and longest > first + width:
            notes.append(f"the grid is taken to start in field {first + 1} of each line")
    fields = sorted(filled.union(*headers.values() or [range(first, first + width)]))
    if not fields:
        raise InputError("the table has no cells", line=rows[0].number)
    dotted = any(cell in BLANKS for row in rows for cell in cells[row.number].values())
    # Unless a tally ends each row, only the number of fields can show that one was lost.
    padded = any(n > fields[-1] and fields[-1] not in cells[line] for line, n in lengths.items())
    even, usual = padded and max(beside, default=0) <= fields[-1], commonest(lengths.values())
    found = []
    for place, (line, length) in enumerate(lengths.items(), 1):
        strays = [f for f in numbers[line] if f not in beside or fields[0] <= f <= fields[-1]]
        if len(numbers[line]) > len(beside):
            raise stray_number(numbers[line][strays[0]], line)
        trimmed = mark == "\t" and place == len(rows) and length < usual  # As editors do.
        if (
            strays
            or (even and length != usual and not trimmed)
            or (dotted and length <= fields[-1])
        ):
            raise InputError(
                f"row {place} does not line up with the other rows and the column tallies",
                line=line,
                advice="Give every row one field for each cell and one for its tally.",
            )
        tallies = [numbers[line].get(field, "") for field in beside]
        found.append(Row(line, tallies, "".join(cells[line].get(f, " ") for f in fields), []))
    used = sorted([*beside, *fields])
    empty = [line.kind == "EMPTY" for line in lines]
    return Board(
        found,
        {line: [header.get(field, "") for field in fields] for line, header in headers.items()},
        spacers=used[-1] - used[0] >= len(used)
        or "010" in re.sub("1+", "1", "".join(f"{e:d}" for e in empty)),
        margins=any(empty) or longest - 2 * (mark in BARS) > len(used),
    )


def _fields(line: Line, mark: str, wanted: int) -> dict[int, str]:
    """The line's numbers (0) or cells (1), by their fields."""
    found = {}
    for field, text in enumerate(line.text.split(mark)):
        things = re.findall(f"({NUMBER})|(?!{NOT_A_CELL})(.)", text.strip())
        if len(things) > 1 and line.kind == "ROW":
            raise InputError(f"field {field + 1} holds two things", line=line.number)
        if len(things) == 1 and things[0][wanted]:
            found[field] = re.sub(r"\.0+", "", things[0][wanted])
    return found


def _clear_of(beside: list[int], header: dict[int, str], line: int) -> dict[int, str]:
    """A line of column tallies, out of the fields of the row tallies."""
    last = max(header)
    for corner in sorted({min(header), last} & {*beside}, reverse=True):
        others = [text for field, text in header.items() if field != corner]
        if corner != last and not (len(others) > 2 and is_sum(header[corner], others)):
            return {field + 1: text for field, text in header.items()}  # The corner was left out.
        if not is_sum(header.pop(corner), others) and "?" not in others:
            raise InputError("there are more column tallies than the rows have cells", line=line)
    return header


def is_sum(corner: str, words: list[str]) -> bool:
    return all(n.isdigit() and len(n) < 4 for n in words) and corner == str(sum(map(int, words)))


def by_position(rows: list[Line], headers: list[Line], width: int, notes: list[str]) -> list[Row]:
    """Rows whose unknown cells are spaces. The frame or the column tallies show the columns."""
    bars = [[bar.start() for bar in re.finditer(f"[{BARS}]", row.text)] for row in rows]
    edges = {(*own[:1], *own[-1:]) for own in bars}
    choices = []
    if len(edges) == 1 and bars[0]:
        left, right = bars[0][0], bars[0][-1]
        choices = [
            [range(start, start + size) for start in range(left + 1 + pad, right - pad, pitch)]
            for pitch, pad, size in (
                (1, 0, 1),
                (2, 0, 1),
                (2, 1, 1),
                (3, 0, 3),
                (3, 1, 2),
                (4, 0, 3),
            )
            if right - left - 1 == 2 * pad + pitch * (width - 1) + size
        ]
    if not choices:
        notes.append("spaces are read as unknown cells, lined up with the column tallies")
    for header in headers:
        pattern = NUMBER if len(header.numbers) > 1 else "[0-9?]"
        spans = [range(*number.span()) for number in re.finditer(pattern, header.text)]
        inner = range(spans[0].start, spans[-1].stop)
        if len(spans) == width and not any(bar in inner for edge in edges for bar in edge):
            choices.append(spans)
    if not choices:
        raise _out_of_line("the rows have cells left out, and do", "the column tallies", rows[0])
    return [_placed(row, choices[0]) for row in rows]


def _placed(row: Line, spans: list[range]) -> Row:
    cells = [" "] * len(spans)
    sides: tuple[list[str], list[str]] = [], []
    for found in re.finditer(f"({NUMBER})|(?!{NOT_A_CELL}).", row.text):
        at = found.start()
        if found[1] and spans[0].start <= at < spans[-1].stop:
            raise stray_number(found[1], row.number)
        places = [n for n, span in enumerate(spans) if at in span and cells[n] == " "]
        if found[1]:
            sides[at >= spans[0].start].append(found[1])
        elif places:
            cells[places[0]] = found[0]
        else:
            raise _out_of_line(f"{found[0]!r} does", "a column of its own", row)
    return Row(row.number, sides[0], "".join(cells), sides[1])


def _out_of_line(subject: str, target: str, row: Line) -> InputError:
    cause = f"{subject} not line up with {target}"
    return InputError(cause, line=row.number, advice="Write . for each unknown cell.")
