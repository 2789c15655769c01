"""Find the rows of a typed picture, and the numbers around them."""

import re
from dataclasses import replace
from statistics import mode
from string import ascii_lowercase

from fathom_asp.formats.entry import on_line
from fathom_asp.formats.text import layouts, symbols
from fathom_asp.formats.text.document import Part, TypedLine, lines_of, separate
from fathom_asp.formats.text.layouts import Row, TypedBoard
from fathom_asp.formats.values import check_side, counted, is_numbering, total
from fathom_asp.model.errors import InputError

HIDDEN_ADVICE = "Write ? for a hidden tally."


def read_board(parts: list[Part], notes: list[str], height: int = 0, width: int = 0) -> TypedBoard:
    """The rows, all of one width. `height` and `width` are used if the text does not show them."""
    lines = _unnamed(lines_of(parts, "ROW", "NUMBERS", "DASHES", "EMPTY"))
    real = [line for line in lines if line.kind == "ROW"]
    for line in (part.lines[0] for part in parts if part.kind in ("prose", "givens") and real):
        if real[0].number < line.number < real[-1].number and line.text.strip()[0] not in "#/":
            raise not_a_row(line)
    for row in real:
        if len(row.numbers) > max(2, 2 * len(row.cells)):
            _check_no_letter_for_digit(row.cells, row.number)
        symbols.check_known(layouts.written_out(row).cells, row.number)
    usual = mode(len(row.cells) for row in real) if real else 0
    headers = [line for line in lines if line.kind == "NUMBERS" and line.numbers]
    columns = {
        header.number: _without_sum(separate(header.numbers, usual), usual) for header in headers
    }
    columns |= {part.line: part.tallies(usual) for part in parts if part.kind == "cols"}
    columns = {line: words for line, words in columns.items() if not is_numbering(words)} or columns
    widths = [*map(len, columns.values())] or [width or usual]
    width = usual if usual in widths else max(widths)
    height = next((len(part.tallies(len(real))) for part in parts if part.kind == "rows"), height)
    if not (rows := _rows(lines, real, width, height)):
        return TypedBoard([], columns)
    with on_line(rows[0].number):
        check_side(len(rows), "rows")
        check_side(max(width, *(len(row.cells) for row in rows), 1), "columns")
    full = sum(len(row.cells) == width > 0 for row in rows)
    if full < len(rows) and (mark := layouts.delimiter(rows)):
        table = {s.number: s for s in lines if s.kind == "EMPTY" or s.number in columns}
        table |= {row.number: row for row in rows}
        width = width if columns or height else max(row.text.count(mark) + 1 for row in rows)
        board = layouts.in_fields([table[line] for line in sorted(table)], mark, width, notes)
        return board._replace(columns=columns | board.columns)
    cells = "".join(row.cells for row in rows)
    sparse = 2 * full < len(rows) and 2 * len(cells) <= width * len(rows)
    if sparse and width and {*cells}.isdisjoint(symbols.BLANKS):
        found = layouts.by_position(rows, headers, width, notes)
    else:
        found = [layouts.written_out(row) for row in rows]
    alike = len({len(row.cells) for row in found}) == 1
    _check_rows(found, len(found[0].cells) if alike else width)
    return TypedBoard(found, columns)


def _without_sum(words: list[str], count: int) -> list[str]:
    for corner, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if len(rest) == count and corner == str(total(rest)) and corner not in rest:
            return rest
    return words


def _unnamed(lines: list[TypedLine]) -> list[TypedLine]:
    """Blank out the A B C or r1 r2 r3 down the left side, or a data frame's index."""
    rows = [line for line in lines if line.kind == "ROW"]
    records = [line for line in lines if line.kind in ("ROW", "NUMBERS")]
    ruled = bool(rows) and records[0].kind == "NUMBERS" and is_numbering(records[0].numbers)
    del records[:ruled]
    schemes = {r"(?i)([\s,;|\"]*)(r[0-9]+|[a-z])": rows}
    if len(records) > len(rows) and (ruled or all(len(row.numbers) > 1 for row in rows)):
        schemes[r'("?)([0-9]+)(?:\.0)?(?="?[,;\t])'] = records
    for pattern, named in schemes.items():
        names = [found[2].lower() for line in named if (found := re.match(pattern, line.text))]
        counting = is_numbering([name.removeprefix("r") for name in names])
        if len(names) == len(named) > 1 and (counting or names == [*ascii_lowercase[: len(names)]]):
            texts = {
                s.number: re.sub(pattern, lambda m: m[1].ljust(len(m[0])), s.text, count=1)
                for s in named
            }
            return [replace(line, text=texts.get(line.number, line.text)) for line in lines]
    return lines


def _rows(
    lines: list[TypedLine], real: list[TypedLine], width: int, height: int
) -> list[TypedLine]:
    """The rows, with those lines of dashes or empty fields that are rows and not a frame."""
    dashes = [s for s in lines if s.kind == "DASHES" and width in (0, len(s.cells))]
    empty = [s for s in lines if s.kind == "EMPTY" and s.text.strip("[](){} !")]
    inner = [s for s in (*dashes, *empty) if real and real[0].number < s.number < real[-1].number]
    if any(row.numbers for row in real):
        # Such a line lacks a tally, so as a row it is an error; but it must not vanish.
        used = {*"".join(row.cells for row in real)}
        others = [s for s in dashes if s.cells[0] in used and len(real) != width]
        if used.isdisjoint(symbols.BLANKS):
            others += [s for s in empty if re.fullmatch(r" *[|│] *[|│]", s.text)]
    else:
        choices: list[list[TypedLine]] = [[], dashes, dashes + empty, dashes[1:-1], inner]
        others = (
            dashes + empty if not height else inner if empty else dashes * (len(real + dashes) > 1)
        )
        others = next((lines for lines in choices if len(real + lines) == height > 0), others)
    return sorted([*real, *(replace(s, kind="ROW") for s in others)], key=lambda s: s.number)


def not_a_row(line: TypedLine) -> InputError:
    symbols.check_known(line.cells, line.number, " Start a comment with %.")
    cause = "this line is in the grid, but is not a row"
    return InputError(cause, line=line.number, advice=symbols.LEGEND)


def _check_no_letter_for_digit(letters: str, line: int) -> None:
    if letters and not letters.strip("OolI"):
        cause = f"the letter {letters[0]} stands in place of a tally"
        raise InputError(cause, line=line, advice=f"Is it the digit {int(letters[0] in 'lI')}?")


def _check_rows(rows: list[Row], width: int) -> None:
    """Every row must be as wide as the others, and have its numbers where they do."""
    left, right = mode((len(row.left), len(row.right)) for row in rows)
    for number, row in enumerate(rows, 1):
        extra = row.left[left:] + row.right[: max(len(row.right) - right, 0)]
        if 0 < len(row.cells) < width and extra:
            raise layouts.stray_number(extra[0], row.line)
        if len(row.cells) == width + 1 and right and not row.right:
            _check_no_letter_for_digit(row.cells[-1], row.line)
        if len(row.cells) != width:
            cause = (
                f"row {number} has {counted(len(row.cells), 'cell')}, but the board is {width} wide"
            )
            raise InputError(cause, line=row.line, advice=symbols.LEGEND)
        if (len(row.left), len(row.right)) != (left, right):
            cause = f"row {number} has no tally where the others do, or has one too many"
            raise InputError(cause, line=row.line, advice=HIDDEN_ADVICE)
