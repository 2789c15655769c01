"""Work out the rows and the tallies of one typed puzzle."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_lowercase

from fathom_asp.formats.entry import on_line
from fathom_asp.formats.text import layouts, symbols
from fathom_asp.formats.text.document import Line, Part
from fathom_asp.formats.text.layouts import Board, Row, commonest
from fathom_asp.formats.values import Tallies, check_side, counted, is_numbering, tallies
from fathom_asp.model.errors import InputError

HIDDEN_ADVICE = "Write ? for a hidden tally."

Found = list[tuple[int, list[str]]]
"""Lists of tallies, each with its line."""


def lines_of(parts: Iterable[Part], *kinds: str) -> list[Line]:
    """The picture's lines of these kinds."""
    drawn = (part for part in parts if part.kind in ("grid", "numbers", "rule"))
    return [line for part in drawn for line in part.lines if line.kind in kinds]


def listed(part: Part, count: int | None = None) -> list[str]:
    """The tallies in a list or a line of numbers; `count` is how many are due."""
    if part.kind in ("rows", "cols"):
        text = re.sub(r"\.0+\b|\.$", "", part.value[:5000])
        return _separate(re.findall(r"[^\s,;|\"'`*()\[\]{}]+", text), count)
    return _separate(part.lines[0].numbers, count) if part.kind == "numbers" else []


def _separate(words: list[str], count: int | None) -> list[str]:
    """Part tallies that are run together, and drop their sum at either end."""
    joined = all(len(word) > 2 and not word.strip("0123456789?") for word in words)
    if (joined and (len(words) == 1 or len(words) != count)) or (len(words), count) == (1, 2):
        return list("".join(words))
    if len(words) - 1 == count:
        for corner, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
            if layouts.is_sum(corner, rest) and corner not in rest:
                return rest
    return words


def total(words: Sequence[str]) -> int | None:
    return (
        sum(map(int, words))
        if words and all(re.fullmatch("[0-9]{1,4}", n) for n in words)
        else None
    )


def read_board(parts: list[Part], notes: list[str], size: tuple[int, int] | None = None) -> Board:
    """The rows, all of one width, and the lines of column tallies. `size` is the one expected."""
    lines = _unnamed(lines_of(parts, "ROW", "NUMBERS", "DASHES", "EMPTY"))
    real = [line for line in lines if line.kind == "ROW"]
    for row in real:
        _check_symbols(row)
    usual = commonest(len(row.cells) for row in real) if real else None
    headers = [line for line in lines if line.kind == "NUMBERS"]
    columns = {header.number: _separate(header.numbers, usual) for header in headers}
    lists = {part.kind: part for part in parts if part.kind in ("rows", "cols") and part.value}
    widths = [len(listed(lists["cols"], usual))] if "cols" in lists else []
    if widths or not all(map(is_numbering, columns.values())):
        columns = {line: words for line, words in columns.items() if not is_numbering(words)}
    widths = [*widths, *map(len, columns.values())] or ([size[1]] if size else [])
    width = usual if usual and (usual in widths or not widths) else max(widths, default=0)
    height = len(listed(lists["rows"], len(real))) if "rows" in lists else size and size[0]
    rows = _rows(lines, width or len(lines[0].cells) if lines else 0, height)
    if not rows:
        return Board([], columns)
    with on_line(rows[0].number):
        check_side(len(rows), "rows")
        check_side(max(width, *(len(row.cells) for row in rows), 1), "columns")
    full = sum(len(row.cells) == width for row in rows)
    if (full < len(rows) or not width) and (mark := layouts.delimiter(rows)):
        table = {s.number: s for s in lines if s.kind == "EMPTY" or s.number in columns}
        table |= {row.number: row for row in rows}
        width = width if widths else max(row.text.count(mark) + 1 for row in rows)
        board = layouts.in_fields([table[line] for line in sorted(table)], mark, width, notes)
        return board._replace(columns=columns | board.columns)
    cells = "".join(row.cells for row in rows)
    sparse = 2 * full < len(rows) and 2 * len(cells) <= width * len(rows)
    if widths and sparse and {*cells}.isdisjoint(symbols.BLANKS):
        found = layouts.by_position(rows, headers, width, notes)
    else:
        found = [layouts.written_out(row) for row in rows]
    alike = len({len(row.cells) for row in found}) == 1
    _check_rows(found, len(found[0].cells) if alike else width)
    return Board(found, columns)


def _unnamed(lines: list[Line]) -> list[Line]:
    """Blank out the A B C or r1 r2 r3 down the left side, or a data frame's index."""
    rows = [line for line in lines if line.kind == "ROW"]
    schemes = [(rows, r"(?i)[\s,;|\"]*(r[0-9]+|[a-z])")]
    ruled = bool(rows) and lines[0].kind == "NUMBERS" and is_numbering(lines[0].numbers)
    if ruled or all(len(row.numbers) > 1 for row in rows):
        indexed = [line for line in lines[ruled:] if line.kind != "DASHES"]
        schemes += [(indexed, r'"?([0-9]+)"?[,;\t]')] * (len(indexed) > len(rows))
    for named, pattern in schemes:
        found = {line.number: m[1] for line in named if (m := re.match(pattern, line.text))}
        names = [name.lower() for name in found.values()]
        counting = is_numbering([name.removeprefix("r") for name in names])
        if len(names) == len(named) > 1 and (counting or names == [*ascii_lowercase[: len(names)]]):
            blanked = {n: (name, " " * len(name), 1) for n, name in found.items()}
            return [
                replace(s, text=s.text.replace(*blanked[s.number])) if s.number in found else s
                for s in lines
            ]
    return lines


def _rows(lines: list[Line], width: int, height: int | None) -> list[Line]:
    """The rows, with those lines of dashes or empty fields that are rows and not a frame."""
    real = [line for line in lines if line.kind == "ROW"]
    dashes = [line for line in lines if line.kind == "DASHES" and len(line.cells) == width]
    empty = [line for line in lines if line.kind == "EMPTY" and re.search("[^][ (){}]", line.text)]

    def with_real(*others: Line) -> list[Line]:
        rows = [*real, *(replace(line, kind="ROW") for line in others)]
        return sorted(rows, key=lambda line: line.number)

    if any(row.numbers for row in real):
        # Such a line lacks a tally, so as a row it is an error; but it must not vanish.
        used = {*"".join(row.cells for row in real)}
        framed = [s for s in empty if re.fullmatch(r" *[|│] *[|│]", s.text)]
        dashes = [line for line in dashes if line.cells[0] in used and len(real) != width]
        return with_real(*dashes, *(framed if used.isdisjoint(symbols.BLANKS) else []))
    inner = [s for s in (*dashes, *empty) if real and real[0].number < s.number < real[-1].number]
    for others in ([], dashes, dashes + empty, dashes[1:-1], inner):
        if len(real) + len(others) == height:
            return with_real(*others)
    if height and not real and len(dashes + empty) < 2:
        return []
    return with_real(*(inner if empty and real and height else dashes + empty * (not height)))


def _check_symbols(row: Line) -> None:
    if len(row.numbers) > max(2, 2 * len(row.cells)):
        _check_no_letter_for_digit(row.cells, row.number)
    layouts.written_out(row)
    symbols.check_known(row.cells, row.number)


def _check_no_letter_for_digit(letters: str, line: int) -> None:
    if letters and not letters.strip("OolI"):
        raise InputError(
            f"the letter {letters[0]} stands in place of a tally",
            line=line,
            advice=f"If it is the digit {int(letters[0] in 'lI')}, type that.",
        )


def _check_rows(rows: list[Row], width: int) -> None:
    """Every row must be as wide as the others, and have its numbers where they do."""
    left, right = commonest((len(row.left), len(row.right)) for row in rows)
    for number, row in enumerate(rows, 1):
        extra = row.left[left:] + row.right[: max(len(row.right) - right, 0)]
        if 0 < len(row.cells) < width and extra:
            raise layouts.stray_number(extra[0], row.line)
        if len(row.cells) == width + 1 and right and not row.right:
            _check_no_letter_for_digit(row.cells[-1], row.line)
        if len(row.cells) != width:
            cause = f"has {counted(len(row.cells), 'cell')}, but the board is {width} wide"
            advice = "Write one symbol a cell: . if it is unknown, < and > for a ship's ends."
        elif len(row.left + row.right) < left + right:
            cause, advice = "has no tally", HIDDEN_ADVICE
        elif (len(row.left), len(row.right)) != (left, right):
            cause = "has its numbers placed unlike those of the other rows"
            advice = "Write one tally a row, on the same side of each."
        else:
            continue
        raise InputError(f"row {number} {cause}", line=row.line, advice=advice)


def candidates(board: Board, parts: list[Part], notes: list[str]) -> tuple[Found, Found]:
    """Every list that may be the row tallies, and every one that may be the column tallies."""
    height, width = (len(board.rows), len(board.rows[0].cells)) if board.rows else (None, None)
    sides = zip(*(row.left + row.right for row in board.rows), strict=True)
    down, across = [(0, list(side)) for side in sides], list(board.columns.items())
    for kind, found, count in (("rows", down, height), ("cols", across, width)):
        found += [(p.line, listed(p, count)) for p in parts if p.kind == kind and p.value]
    lengths = [len(words) for _, words in across]
    if not down and height != width and lengths in ([height, width], [width, height]):
        down.append(across.pop(lengths[0] != height))
        notes.append(f"the {height} numbers on line {down[0][0]} are taken for the row tallies")
    return down, across


def agreed(found: Found, axis: str, lines: list[int], notes: list[str]) -> Tallies:
    """The one list of tallies among those found. `lines` has a line for each tally that is due."""
    found = [(line, words) for line, words in found if not is_numbering(words)] or found
    line, words = found[-1]
    hidden = ("", "-", "_", "?", "null", "None")
    if len({tuple("?" if word in hidden else word for word in own) for _, own in found}) > 1:
        raise InputError(
            f"there are two different lists of {axis} tallies",
            line=line or lines[0],
            advice="Keep one. If the other is the fleet, label it, as in  fleet: 3 2 2 1 1 1",
        )
    if lines and len(words) != len(lines):
        raise InputError(
            f"{counted(len(words), f'{axis} tally', f'{axis} tallies')}"
            f" for a grid of {counted(len(lines), axis)}",
            line=line,
            advice=f"Write one for each {axis}, with spaces between them. {HIDDEN_ADVICE}",
        )
    if "" in words:
        notes.append(f"an empty {axis} tally is read as hidden")
    for own_line, word in zip(lines, words, strict=False):
        with on_line(line or own_line):
            tallies([word], axis, hidden=hidden)
    with on_line(line):
        return tallies(words, axis, hidden=hidden)
