"""The one judge of a typed board: it accepts a proposed table, or gives the cause."""

import re
from statistics import mode
from typing import NamedTuple

from fathom_asp.formats.entry import on_line
from fathom_asp.formats.text import symbols
from fathom_asp.formats.text.document import Part, is_serial, lines_of, of_kind
from fathom_asp.formats.text.tables import Lists, Row, Table, proposed, without_rulers
from fathom_asp.formats.values import Tallies, check_side, counted, tallies, total
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed

_HIDDEN = ("", "-", "_", "?", "null", "None")
_HIDDEN_ADVICE = "Write ? for a hidden tally."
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

    With a `size`, even (0, 0), tallies are optional. A doubtful part left out becomes prose.
    """
    faults = []
    lists = of_kind(parts, "numbers", "cols")
    lists.sort(key=lambda part: (not is_serial(part), len(part.tallies())))
    doubtful = of_kind(parts, "word") + list(filter(is_serial, lists[:-1]))
    for spare in [[], doubtful] if doubtful else [[]]:
        for part in spare:
            part.kind = "prose"
        for table in proposed(parts, *size or (0, 0)):
            shapes = [row.shape for row in table.rows.values()]
            left, _, right = mode(shapes) if shapes else (0, 0, 0)
            due = left, table.width, right
            try:
                return _accepted(table, due, parts, size is not None)
            except InputError as error:
                fitting = shapes.count(due)
                faults.append((fitting * sum(due), fitting - len(shapes), len(spare), error))
    raise max(faults, key=lambda fault: fault[:3])[3]


def _accepted(
    table: Table, due: tuple[int, int, int], parts: list[Part], optional: bool
) -> TypedBoard:
    lines, notes = list(table.rows), [table.note] * bool(table.note)
    notes += _passed_over(parts, table)[:1]
    if len({*map(tuple, table.columns.values())}) > 2:
        raise _incomplete(parts, "this is in no known format")
    for part in (
        of_kind(parts, "prose", "data", "givens") if (real := lines_of(parts, "ROW")) else ()
    ):
        if real[0].number < part.line < real[-1].number and part.value.strip()[0] not in "#/":
            raise _not_a_row(part)
    for number, (line, row) in enumerate(table.rows.items(), 1):
        if row.shape != due or number == 1 or not symbols.are_known(row.cells):
            with on_line(line):
                check_side(len(lines), "rows")
                _check_row(number, row, due, table.aligned)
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
        sums = {total(words) for words in other.values()} - {None}
        if not without_rulers(own) and all(len(w) > 4 and sums - {total(w)} for w in own.values()):
            raise _incomplete(parts, f"no {axis} tallies are beside the grid or labelled as such")
    labelled = {part.line for part in of_kind(parts, "rows", "cols")}
    cols = _agreed(across, labelled, "column", width, notes)
    rows = _agreed(down, labelled, "row", height, notes)
    _check_none_lost(parts, rows, cols, table.spaced)
    notes += ["rows and columns that are wholly empty are taken for spacing"] * table.spaced
    return TypedBoard(rows, cols, {line: row.cells for line, row in table.rows.items()}, notes)


def _check_row(number: int, row: Row, due: tuple[int, int, int], aligned: bool) -> None:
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
    raise InputError(cause, advice=_HIDDEN_ADVICE)


def _passed_over(parts: list[Part], table: Table) -> list[str]:
    """With no tallies beside the rows, a line of dashes or separators could be one of them."""
    used = {*"".join(row.cells for row in table.rows.values())}
    if any(row.left or row.right for row in table.rows.values()):
        return []
    return [
        f"line {line.number} is taken for a frame or for spacing, and not for a row"
        for line in lines_of(parts, "DASHES", "EMPTY")
        if line.number not in table.rows
        and len(line.text.strip()) != 1
        and len(line.cells) in (0, table.width)
        and used.issuperset(line.cells[:1] if used else "")
    ]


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
            advice = f"Write one for each {axis}, with spaces between them. {_HIDDEN_ADVICE}"
            raise InputError(f"{some} for a grid of {counted(count, axis)}", advice=advice)
        notes += [f"an empty {axis} tally is read as hidden"] * ("" in words)
        return tallies(words, axis, hidden=_HIDDEN)


def _check_none_lost(parts: list[Part], rows: Tallies, cols: Tallies, spaced: bool) -> None:
    """Where the grid seems a line short, what was taken for spacing or words may be that line."""
    lacking = None if None in rows + cols else sum(filter(None, cols)) - sum(filter(None, rows))
    if spaced and lacking:
        raise InputError(
            "an empty row or column may be spacing or have a hidden tally,"
            " and without it the tallies do not add up",
            line=of_kind(parts, "grid", "rule", "word")[0].line,
            advice=f"{_HIDDEN_ADVICE} Delete rows and columns that are only spacing.",
        )
    for place, part in enumerate(parts if lacking or len(rows) != len(cols) else []):
        if part.kind in ("prose", "data") and lines_of(parts[max(place - 1, 0) : place + 2], "ROW"):
            # A title in a spreadsheet is followed by empty fields too, but starts with no tally.
            line = part.lines[0]
            text = line.text if line.text.lstrip()[0].isdigit() else line.text.rstrip(",;\t ")
            makes_up = lacking and str(lacking) in line.numbers[:1] + line.numbers[-1:]
            if makes_up or sum(map(text.count, symbols.BLANKS + ",;\t")) >= max(len(cols) - 2, 4):
                raise _not_a_row(part)


def _not_a_row(part: Part) -> InputError:
    with on_line(part.line):
        symbols.check_known(part.lines[0].cells, " Start a comment with %.")
    cause = "this line is in the grid, but is not a row"
    return InputError(cause, line=part.line, advice=symbols.LEGEND)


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
    places = [part.line for part in of_kind(parts, "data")] + [row.number for row in rows[-1:]]
    return InputError(
        f"{lacking}; found {found}", line=[*places, parts[0].line][0], advice=_EXAMPLE
    )
