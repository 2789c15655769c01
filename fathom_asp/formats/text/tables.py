"""Propose readings of a typed picture: its cells written out, in fields, or by their position."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, TypeVar

from fathom_asp.formats.text.document import BARS, THING, Part, TypedLine, is_tally, lines_of
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.formats.values import is_lettering, is_numbering, total

Lists = dict[int, list[str]]
"""Lists of tallies, by the line that they are on."""
Shape = tuple[int, int, int]
"""The number of tallies to the left of a row, of its cells, and of tallies to the right."""

_Item = TypeVar("_Item")
_ROW_NAME = re.compile(r"(?i)[\s,;|\"\[]*(r[0-9]+|[a-z]|[0-9]+\.(?= ))")
# Within a frame: the pitch of the cells, the space at each end, and the width of a cell.
_SPACINGS = ((1, 0, 1), (2, 0, 1), (2, 1, 1), (3, 0, 3), (3, 1, 2), (4, 0, 3), (4, 1, 2))


class Row(NamedTuple):
    """A row with its edges stripped. A space is an empty cell, and "" an empty tally."""

    left: list[str]
    cells: str
    right: list[str]

    @property
    def shape(self) -> Shape:
        return len(self.left), len(self.cells), len(self.right)


class Table(NamedTuple):
    """`aligned` says that cells were placed by their columns; `spaced`, that some were left out."""

    rows: dict[int, Row]
    columns: Lists
    width: int
    aligned: bool = False
    spaced: bool = False
    note: str = ""


def proposed(parts: list[Part], height: int, width: int) -> Iterator[Table]:
    """The plainest reading first. `height` and `width` serve if the text does not show them."""
    real = _unnamed(lines_of(parts, "ROW"))
    usual = commonest((len(row.cells) for row in real), 0)
    columns = {part.line: part.tallies(usual) for part in parts if part.kind in ("numbers", "cols")}
    columns = without_rulers(columns) or columns
    widths = [*map(len, columns.values())] or [width or usual]
    width = usual if usual in widths else max(widths)
    height = next((len(part.tallies(len(real))) for part in parts if part.kind == "rows"), height)
    rows = real + _bare_rows(parts, real, height, width)
    rows.sort(key=lambda row: row.number)
    written = {row.number: _stripped(THING.findall(row.text)) for row in rows}
    yield Table(written, columns, width)
    yield from _without_dividers(written, columns, width)
    yield from _in_fields(parts, rows, columns, width if columns or height else 0)
    cells = "".join(row.cells for row in rows)
    if 2 * len(cells) <= width * len(rows):
        # Rows with dots in them may only be short, unless a frame shows their width.
        headers = lines_of(parts, "NUMBERS") if {*cells}.isdisjoint(BLANKS) else []
        yield from _by_position(rows, headers, columns, width)
    lengths = {len(row.cells) for row in rows}
    if len(lengths) == 1 and lengths.isdisjoint((0, width)):
        yield Table(written, columns, lengths.pop())  # The rows agree, so the fault is not theirs.


def commonest(items: Iterable[_Item], default: _Item) -> _Item:
    """Like statistics.mode, whose module would slow every start."""
    counts = Counter(items)
    return max(counts, key=counts.__getitem__, default=default)


def _stripped(things: list[str]) -> Row:
    right = [*takewhile(is_tally, reversed(things))][::-1]
    left = [*takewhile(is_tally, things[: len(things) - len(right)])]
    return Row(left, "".join(things[len(left) : len(things) - len(right)]), right)


def _without_dividers(rows: dict[int, Row], columns: Lists, width: int) -> Iterator[Table]:
    """A sign that starts or ends every row and is nowhere else, as in `. . o = 3`, is no cell."""
    cells = [row.cells for row in rows.values()]
    edges = {row[:1] for row in cells}, {row[-1:] for row in cells}
    for sign in "-–=":
        if {sign} in edges and "".join(cells).count(sign) == len(cells):
            bare = {n: row._replace(cells=row.cells.strip(sign)) for n, row in rows.items()}
            note = f"the {sign} beside each row is not read as a cell"
            yield Table(bare, columns, width, note=note)


def without_rulers(found: Lists) -> Lists:
    """Leave out the lists that only number the lines, up to the last or nearly."""
    rulers = {line for line, words in found.items() if is_numbering(words)}
    longest = max((len(found[line]) for line in found.keys() - rulers), default=0)
    return {n: own for n, own in found.items() if n not in rulers or len(own) < longest - 1}


def _row_names(rows: list[TypedLine]) -> list[re.Match[str]]:
    """The A B C, r1 r2 r3 or 1. 2. 3. down the left side, if they are there."""
    found = [name for row in rows if (name := _ROW_NAME.match(row.text))]
    names = [name[1].lower() for name in found]
    counting = is_numbering([name.strip("r.") for name in names])
    named = len(found) == len(rows) > 1 and (counting or is_lettering(names))
    return found * named


def _unnamed(rows: list[TypedLine]) -> list[TypedLine]:
    texts = [name.string.replace(name[1], " " * len(name[1]), 1) for name in _row_names(rows)]
    return [replace(row, text=text) for row, text in zip(rows, texts, strict=False)] or rows


def _bare_rows(
    parts: list[Part], real: list[TypedLine], height: int, width: int
) -> list[TypedLine]:
    """Those lines of dashes or empty fields that are rows and not a frame."""
    dashes = [line for line in lines_of(parts, "DASHES") if width in (0, len(line.cells))]
    empty = [line for line in lines_of(parts, "EMPTY") if line.text.strip("[](){} !")]
    if any(row.numbers for row in real):
        # Such a line lacks a tally, so as a row it is an error; but it must not vanish.
        used = {*"".join(row.cells for row in real)}
        framed = [line for line in empty if re.fullmatch(r" *\| *\|", line.text)]
        alike = [line for line in dashes if line.cells[0] in used and len(real) != width]
        return alike + framed * used.isdisjoint(BLANKS)
    inner = [s for s in dashes + empty if real and real[0].number < s.number < real[-1].number]
    choices: list[list[TypedLine]] = [[], dashes, dashes + empty, dashes[1:-1], inner]
    likely = dashes + empty if not height else inner if empty else dashes * (len(real + dashes) > 1)
    return next((lines for lines in choices if len(real + lines) == height > 0), likely)


def _in_fields(
    parts: list[Part], rows: list[TypedLine], columns: Lists, width: int
) -> Iterator[Table]:
    """A spreadsheet, or a table with bars: at most one thing a field."""
    mark = max(",;\t" + BARS, key="".join(row.text for row in rows).count)
    edged = mark in BARS
    held = {row.number: _fields(row, mark) for row in rows}
    longest = max((row.text.count(mark) + 1 for row in rows), default=0)
    crowded = any(len(held[row.number]) < len(row.cells) + len(row.numbers) for row in rows)
    if crowded or longest < 3 + edged:
        return
    uses = Counter(field for own in held.values() for field in own if is_tally(own[field]))
    sides = sorted(field for field, count in uses.items() if 2 * count > max(uses.values()))
    filled = {field for own in held.values() for field in own if not is_tally(own[field])}
    headers = {
        line.number: _clear_of(sides, held | {line.number: own}, own)
        for line in lines_of(parts, "NUMBERS")
        if len(own := _fields(line, mark)) > 1
    }
    rulers = {line: own for line, own in headers.items() if len(own) == width and not sides}
    headers = {line: own for line, own in headers.items() if line in columns} or rulers
    names = _row_names(lines_of(parts, "ROW"))
    boxed = edged and all(row.text.strip()[0] == row.text[-1] == mark for row in rows)
    lead = names[0][0].count(mark) + 1 if names else boxed  # The fields before the first cell.
    span, note = _span(sides, filled, width or longest - lead - boxed, longest, lead, edged)
    board = sorted(filled.union(*headers.values() or [span])) or [0]
    used = sorted({*sides, *board})
    short, table = _short_lines(rows, held, mark, board[-1], used[-1] > board[-1]), {}
    for line, own in held.items():
        fields = sorted({*own, *used} - {board[-1]} if line in short else {*own, *used})
        table[line] = _stripped([own.get(field, "" if field in sides else " ") for field in fields])
    empty = [line.number for line in lines_of(parts, "EMPTY") if line.number not in held]
    inner = any(min(held | headers) < line < max(held | headers) for line in empty)
    margins = (empty or longest - 2 * edged > len(used)) and len(rows) != len(board)
    spaced = inner or bool(margins) or used[-1] - used[0] >= len(used)
    lists = {line: [own.get(field, "") for field in board] for line, own in headers.items()}
    note = "" if headers else note
    yield Table(table, columns | lists, len(board), aligned=True, spaced=spaced, note=note)


def _span(
    sides: list[int], filled: set[int], width: int, longest: int, lead: int, edged: bool
) -> tuple[range, str]:
    """The fields of the cells, by the row tallies or else the givens; and a note on a guess."""
    first = max(min(max(lead, edged), longest - width), 0, max(filled, default=0) + 1 - width)
    if sides:
        first = sides[-1] - width if sides[-1] >= width else sides[-1] + 1
    free = not sides and first < min(filled, default=0) and longest > first + width + edged
    note = f"the grid is taken to start in field {first + 1} of each line" if free else ""
    return range(first, first + width), note


def _short_lines(
    rows: list[TypedLine], held: dict[int, dict[int, str]], mark: str, last: int, tallied: bool
) -> set[int]:
    """Those that have lost a field. Unless they are `tallied` at the end, only its count shows."""
    lengths = {row.number: row.text.count(mark) + 1 for row in rows}
    padded = any(n > last and last not in held[line] for line, n in lengths.items())
    dotted = any({*row.cells} & {*BLANKS} for row in rows)
    usual = commonest(lengths.values(), 0)
    uneven = {line for line, n in lengths.items() if padded and not tallied and n != usual}
    if mark == "\t" and lengths[rows[-1].number] < usual:
        uneven.discard(rows[-1].number)  # Editors trim the end of a file.
    return uneven | {line for line, n in lengths.items() if dotted and n <= last}


def _fields(line: TypedLine, mark: str) -> dict[int, str]:
    """What stands alone in a field, by the field."""
    found = enumerate(map(THING.findall, line.text.split(mark)))
    fields = {field: things[0] for field, things in found if len(things) == 1}
    return {f: thing for f, thing in fields.items() if line.kind != "NUMBERS" or is_tally(thing)}


def _clear_of(
    sides: list[int], lines: dict[int, dict[int, str]], header: dict[int, str]
) -> dict[int, str]:
    """A line of column tallies, without a total or an index in the fields of the row tallies."""
    rest = {field: word for field, word in header.items() if field not in sides}
    for corner in sorted(header.keys() - rest.keys()):
        index = is_numbering([lines[line].get(corner, "") for line in sorted(lines)])
        summed = header[corner] == str(total([*rest.values()]))
        if corner < min(rest, default=0) and not (index or (summed and len(rest) > 2)):
            # The corner was left out.
            return {field + len(sides[: sides.index(corner) + 1]): w for field, w in header.items()}
        if not (index or summed or "?" in rest.values()):
            return header
    return rest


def _by_position(
    rows: list[TypedLine], headers: list[TypedLine], columns: Lists, width: int
) -> Iterator[Table]:
    """Rows whose unknown cells are spaces. The frame or the column tallies show the columns."""
    bars = [[bar.start() for bar in re.finditer(f"[{BARS}]", row.text)] for row in rows]
    edges = {(own[0], own[-1]) if own else (-1, -1) for own in bars}
    choices = [
        [range(start, start + size) for start in range(left + 1 + pad, right - pad, pitch)]
        for left, right in edges
        for pitch, pad, size in _SPACINGS
        if len(edges) == 1 and right - left - 1 == 2 * pad + pitch * (width - 1) + size
    ]
    note = "" if choices else "spaces are read as unknown cells, lined up with the column tallies"
    for header in headers:
        pattern = "[0-9?]+" if len(header.numbers) > 1 else "[0-9?]"
        spans = [range(*number.span()) for number in re.finditer(pattern, header.text)]
        inner = range(spans[0].start, spans[-1].stop)
        if len(spans) == width and not any(bar in inner for edge in edges for bar in edge):
            choices.append(spans)
    for spans in choices[:1]:
        table = {row.number: _with_spaces(row, spans) for row in rows}
        yield Table(table, columns, width, aligned=True, note=note)


def _with_spaces(row: TypedLine, spans: list[range]) -> Row:
    things = {thing.start(): thing[0] for thing in THING.finditer(row.text)}
    things |= {span.start: " " for span in spans if things.keys().isdisjoint(span)}
    return _stripped([things[place] for place in sorted(things)])
