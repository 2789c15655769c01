"""The one judge of a typed board: it accepts a proposed table, or gives the cause."""

import re
from typing import NamedTuple

from fathom_asp.formats.entry import on_line
from fathom_asp.formats.text import accounting, symbols
from fathom_asp.formats.text.accounting import HIDDEN_ADVICE
from fathom_asp.formats.text.document import BOARD, Part, is_serial, lines_of, of_kind
from fathom_asp.formats.text.tables import (
    Lists,
    Row,
    Shape,
    Table,
    commonest,
    proposed,
    without_rulers,
)
from fathom_asp.formats.values import Tallies, check_side, tallies, total
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import counted, listed

_HIDDEN = ("", "-", "_", "?", "null", "None")
_EXAMPLE = """A puzzle is typed as a grid with its tallies to the right and below:
    fleet: 2 1
    . . .  2
    . . .  0
    . . o  1
    1 1 1
Tallies may be listed instead, as in  rows: 2 0 1  and  columns: 1 1 1; ? is a hidden one.
If this is another program's format, name it with --from."""


class TypedBoard(NamedTuple):
    """`cells` has each row as it is typed, by its line."""

    rows: Tallies
    cols: Tallies
    cells: dict[int, str]
    notes: list[str]


def read_board(parts: list[Part], size: tuple[int, int] | None = None) -> TypedBoard:
    """The first reading that fits, or the fault of the one that got furthest.

    With a `size`, even (0, 0), tallies are optional. A doubtful part left out gets another kind.
    """
    faults = []
    lists = of_kind(parts, "numbers", "cols")
    lists.sort(key=lambda part: (not is_serial(part), len(part.tallies())))
    widths = {len(row.cells) for row in lines_of(of_kind(parts, "grid"), "ROW")}
    doubtful = [
        p for p in of_kind(parts, "word") if {len(p.lines[0].cells)} != widths or max(widths) < 3
    ]
    sizes = [part for part in lists[:-1] if widths != {2} and _is_two_sides(part, parts)]
    doubtful += [*filter(is_serial, lists[:-1]), *sizes]
    for spare in [[], doubtful] if doubtful else [[]]:
        for part in spare:
            part.kind = "size" if part in sizes else "prose"
        for table in proposed(parts, *size or (0, 0)):
            shapes = [row.shape for row in table.rows.values()]
            left, _, right = commonest(shapes, (0, 0, 0))
            due = left, table.width, right
            try:
                return _accepted(table, due, parts, size is not None)
            except InputError as error:
                placed, misfits = shapes.count(due) * sum(due), len(shapes) - shapes.count(due)
                faults.append(((placed, -misfits, len(spare)), error))
    raise max(faults, key=lambda fault: fault[0])[1]


def _is_two_sides(part: Part, parts: list[Part]) -> bool:
    """Whether these are two numbers ahead of all the board, as in `6 6`."""
    two = part.kind == "numbers" and re.fullmatch(r"\W*[1-9][0-9]?\W+[1-9][0-9]?\W*", part.value)
    return bool(two) and "?" not in part.value and part is of_kind(parts, *BOARD)[0]


def _accepted(table: Table, due: Shape, parts: list[Part], optional: bool) -> TypedBoard:
    if len({*map(tuple, table.columns.values())}) > 2:
        raise _incomplete(parts, "this is in no known format")
    accounting.check_none_between_rows(parts)
    for number, (line, row) in enumerate(table.rows.items(), 1):
        # Most rows need no close look. The first has one, which checks the board's size.
        if number == 1 or row.shape != due or not symbols.are_known(row.cells):
            with on_line(line):
                check_side(len(table.rows), "rows")
                _check_row(number, row, due, table.aligned)
    notes = accounting.doubts(parts, table)
    rows, cols = _tallies(table, parts, optional, notes)
    accounting.check_no_row_lost(parts, rows, cols, table)
    return TypedBoard(rows, cols, {line: row.cells for line, row in table.rows.items()}, notes)


def _check_row(number: int, row: Row, due: Shape, aligned: bool) -> None:
    """Every row must be as wide as the others, and have its numbers where they do."""
    (left, width, right), inner = due, re.findall("[0-9?]+", row.cells)
    cells = re.sub("[0-9?]", "", row.cells)
    numbers = [*filter(None, row.left + inner + row.right)]
    count, odd = len(cells), ""
    if len(numbers) > max(2, 2 * count) or (count == width + 1 and right > len(row.right)):
        odd = cells if count <= width else cells[-1]
    if odd and not odd.strip("OolI"):
        cause = f"the letter {odd[0]} stands in place of a tally"
        raise InputError(cause, advice=f"Is it the digit {int(odd[0] in 'lI')}?")
    symbols.check_known(cells)
    if (inner and not aligned) or (0 < count < width and len(numbers) > left + right):
        stray = (inner or numbers[min(left, len(row.left)) :])[0][:12]
        cause = f"the number {stray} stands among the cells, where none belongs"
        if stray == "?":
            cause = "? stands among the cells, and could be an unknown cell or an unknown piece"
        advice = f"{symbols.LEGEND} Minesweeper and Digital Battleships are not supported."
        raise InputError(cause, advice=advice)
    if not count and not width:
        raise InputError("this number stands alone, and no grid has a use for it")
    check_side(max(count, 1), "columns")
    if row.shape == due and not inner:
        return
    if aligned:
        cause = f"row {number} does not line up with the other rows and the column tallies"
        raise InputError(cause, advice="Write . for each unknown cell, and one tally a row.")
    if count != width:
        cause = f"row {number} has {counted(count, 'cell')}, but the board is {width} wide"
        raise InputError(cause, advice=symbols.LEGEND)
    cause = f"row {number} has no tally where the others do, or has one too many"
    raise InputError(cause, advice=HIDDEN_ADVICE)


def _tallies(
    table: Table, parts: list[Part], optional: bool, notes: list[str]
) -> tuple[Tallies, Tallies]:
    lines = list(table.rows)
    height, width = len(lines), table.width if lines else 0
    sides = zip(*(row.left + row.right for row in table.rows.values()), strict=True)
    down: Lists = {lines[n] if n < height else -n: [*side] for n, side in enumerate(sides)}
    down |= {part.line: part.tallies(height) for part in of_kind(parts, "rows")}
    across = dict(table.columns)
    by_length = {len(words): line for line, words in across.items()}
    if not down and height != width and by_length.keys() == {height, width}:
        down = {(line := by_length[height]): across.pop(line)}
        notes.append(f"the {height} numbers on line {line} are taken for the row tallies")
    if optional and lines:
        down = without_rulers(down) or {0: ["?"] * height}
        across = without_rulers(across) or {0: ["?"] * width}
    for axis, own, other in (("row", down, across), ("column", across, down)):
        if not without_rulers(own) and all(_is_ruled_out(words, other) for words in own.values()):
            raise _incomplete(parts, f"no {axis} tallies are beside the grid or labelled as such")
    labelled = {part.line for part in of_kind(parts, "rows", "cols")}
    cols = _agreed(across, labelled, "column", width, notes)
    return _agreed(down, labelled, "row", height, notes), cols


def _is_ruled_out(ruler: list[str], other: Lists) -> bool:
    """1 2 3 4 5 may be tallies where nothing else is, unless the other tallies' sum forbids it."""
    return len(ruler) > 4 and not {*map(total, other.values())} <= {None, total(ruler)}


def _agreed(found: Lists, labelled: set[int], axis: str, count: int, notes: list[str]) -> Tallies:
    """The one list of tallies among those found."""
    found = without_rulers(found) or found
    line = max(found, key=lambda line: (len(found[line]) != count, line not in labelled, line))
    words = found[line]
    with on_line(line):
        if len({tuple("?" if w in _HIDDEN else w for w in own) for own in found.values()}) > 1:
            advice = "Keep one. If the other is the fleet, label it, as in  fleet: 3 2 2 1 1 1"
            raise InputError(f"there are two different lists of {axis} tallies", advice=advice)
        if count not in (0, len(words)):
            some = counted(len(words), f"{axis} tally", f"{axis} tallies")
            advice = f"Write one for each {axis}, with spaces between them. {HIDDEN_ADVICE}"
            raise InputError(f"{some} for a grid of {counted(count, axis)}", advice=advice)
        if "-1" in words:
            raise InputError(f"a {axis} tally cannot be -1", advice=HIDDEN_ADVICE)
        notes += [f"an empty {axis} tally is read as hidden"] * ("" in words)
        return tallies(words, axis, hidden=_HIDDEN)


def _incomplete(parts: list[Part], lacking: str) -> InputError:
    """One message for all that is not quite a puzzle, such as another program's own format."""
    kinds, rows = [part.kind for part in parts], lines_of(parts, "ROW")
    seen = {
        f"a grid of {counted(len(rows), 'row')}": rows,
        "a fleet": "fleet" in kinds,
        "row tallies": "rows" in kinds or any(row.numbers for row in rows),
        "column tallies": "cols" in kinds,
        f"{counted(kinds.count('numbers'), 'line')} of numbers with no label": "numbers" in kinds,
        f"{counted(kinds.count('data'), 'list')} with an unknown label": "data" in kinds,
        f"{counted(kinds.count('prose'), 'line')} of other text": "prose" in kinds,
    }
    if not rows and not {"rows", "cols"} & {*kinds}:
        lacking = "no puzzle found: there is no grid, and no list labelled as rows or columns"
    found = listed(what for what, there in seen.items() if there) or "nothing else"
    data = of_kind(parts, "data")
    line = data[0].line if data else rows[-1].number if rows else parts[0].line
    return InputError(f"{lacking}; found {found}", line=line, advice=_EXAMPLE)
