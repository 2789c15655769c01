"""Share the parts of a text among its puzzles."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fathom_asp.formats import fleet_text
from fathom_asp.formats.entry import MAX_LINES, too_many_lines
from fathom_asp.formats.text.document import Part, TypedLine, is_serial, lines_of, of_kind
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.formats.text.words import is_heading
from fathom_asp.formats.values import is_numbering, total
from fathom_asp.model.errors import InputError

FIELDS = ("title", "id", "author", "fleet", "rows", "cols")
_BOARD = ("grid", "numbers", "rows", "cols", "solution")
_COLUMNS = ("numbers", "cols")
_MAX_TEXT = 1_000_000


def puzzles(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """The parts of each puzzle. What could be no puzzle of its own stays with the one before."""
    held: list[Part] = []
    try:
        for group in _groups(parts):
            kinds = {part.kind for part in group}
            tallied = any(row.numbers for row in lines_of(of_kind(group, "grid"), "ROW"))
            drawn = "grid" in kinds and kinds & {"numbers", *FIELDS}
            alone = tallied or drawn or kinds & {"rows", "cols", "title", "id"}
            if held and not alone and len(held) < MAX_LINES:
                for part in of_kind(group, *_BOARD):
                    part.kind = "prose" if is_serial(part) else "extra"
                held += group
            else:
                yield from filter(None, [held])
                held = group
    except InputError:
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])


def _groups(parts: Iterable[Part]) -> Iterator[list[Part]]:
    group: list[Part] = []
    lines = size = 0
    for found in parts:
        for part in _in_context(found, group):
            if part.kind in (*FIELDS, "grid", "numbers") and _overflows(group, part):
                cut = _cut(group, part)
                yield group[:cut]
                group, lines, size = group[cut:], 0, 0
            group.append(part)
        lines, size = lines + len(found.lines), size + len(found.value)
        if lines > MAX_LINES or size > _MAX_TEXT:
            raise too_many_lines(group[0].line)
    yield group


def _in_context(part: Part, group: list[Part]) -> list[Part]:
    """What the part is, given those before it. More of a fleet is added to the fleet."""
    last = group[-1] if group else part
    if part.kind == "lone":
        if _is_blank_row(part.lines[0], group):
            return [replace(part, kind="grid", lines=[replace(part.lines[0], kind="ROW")])]
        return [replace(part, kind="numbers", lines=[replace(part.lines[0], kind="NUMBERS")])]
    if part.kind == "solution" and not any(other.kind in _BOARD for other in group):
        kinds = {"SOLUTION": "prose", "NUMBERS": "numbers", "LONE": "numbers", "ROW": "grid"}
        return [Part(kinds.get(line.kind, "rule"), [line], line.text, 0) for line in part.lines]
    if part.kind in ("rows", "cols") and not part.value:
        return [replace(part, kind="rule")]
    if part.kind == "numbers" and last is not part and _continues_ruler(last, part):
        last.lines[0] = replace(last.lines[0], text=f"{last.value} {part.value}")
        return []
    if last.lines[-1].kind == "NAMED" and part.value.isalpha() and part.value.islower():
        part = replace(part, kind="ship") if part.kind == "prose" and not part.gap else part
    if part.kind == "ships" or (part.kind == "ship" and last.kind == "fleet" and not part.gap):
        if part.lines[0].kind == "SHIPS" and not fleet_text.is_fleet(part.value):
            return [replace(part, kind="prose")]
        # A list of ships may be double-spaced, but a whole fleet twice is two puzzles'.
        listing = "," not in last.value + part.value and bool(last.value.strip("0123456789 "))
        if last.kind != "fleet" or (last.value and part.gap > listing):
            return [replace(part, kind="fleet")]
        last.value += f"\n{part.value}"
        last.lines += part.lines
        return []
    return [part]


def _continues_ruler(last: Part, part: Part) -> bool:
    begun = last.tallies() if last.kind == "numbers" else []
    return len(begun) > 3 and is_numbering(begun + part.tallies())


def _is_blank_row(lone: TypedLine, group: list[Part]) -> bool:
    """Whether a number alone on its line is the tally of a row whose cells are all spaces."""
    rows, columns = lines_of(group[-60:], "ROW"), of_kind(group[-60:], *_COLUMNS)
    if rows and (
        set(rows[-1].cells) & {*BLANKS} or (columns and columns[-1].line > rows[-1].number)
    ):
        return False
    if columns and columns[-1].kind == "numbers" and len(columns[-1].lines[0].numbers) > 2:
        return True
    indent = len(lone.text) - len(lone.text.lstrip())
    if not rows:
        return indent >= 4
    return any(abs(n.start() - indent) <= 1 < indent for n in re.finditer("[0-9?]+", rows[-1].text))


def _after_board(group: list[Part]) -> int:
    """The place after the last part of the board, or 0."""
    return next((n for n in range(len(group), 0, -1) if group[n - 1].kind in _BOARD), 0)


def _overflows(group: list[Part], part: Part) -> bool:
    """Whether the part must belong to another puzzle."""
    if not (end := _after_board(group)):
        return False
    between = [other for other in group[end:] if other.kind not in ("rule", "word")]
    fields = {other.kind: other for other in group if other.kind in FIELDS and other.value}
    rows, columns = lines_of(of_kind(group, "grid"), "ROW"), of_kind(group, *_COLUMNS)
    if part.kind in FIELDS:
        beside = [row.numbers[-1] for row in rows if row.numbers]
        narrow = rows and len(rows[0].cells) == 1
        lists = [own for other in columns if len(own := other.tallies()) > 1 or narrow]
        listed = "rows" in fields or (beside and not is_numbering(beside))
        tallied = rows and listed and not all(map(is_numbering, lists))
        surplus = part.kind in _BOARD and tallied and (between or part.gap)
        return part.kind in fields or bool(surplus)
    coming = [row.numbers[-1] for row in lines_of([part], "ROW") if row.numbers]
    if not rows:
        # Lists may be a whole puzzle, and a picture with other tallies the next.
        if "rows" not in fields or not columns or not (between or part.gap):
            return False
        own = coming if part.kind == "grid" else part.tallies()
        old = fields["rows"] if part.kind == "grid" else columns[-1]
        return len(own) > 2 and not is_numbering(own) and own != old.tallies()[: len(own)]
    if part.kind == "numbers" or not columns:
        return bool(columns and between) or group[end - 1].kind == "solution"
    if group[end - 1].kind != "grid" or any(
        other.kind in FIELDS or (other.gap and _is_heading(other)) for other in between
    ):
        return True
    # A blank line or a change of side ends a grid only when the grid has all its rows.
    if len(lines_of([part], "ROW")) < 2 or total(coming) == 0 or not (part.gap or rows[-1].cells):
        return False
    across = columns[-1].tallies()
    down = total([row.numbers[-1] if row.numbers else "" for row in rows])
    if down and (due := total(across)):
        return down >= due and not is_numbering(across)
    return len(rows) >= len(fields["rows"].tallies() if "rows" in fields else across)


def _total(group: list[Part]) -> int | None:
    """The number of ship cells, by the first tallies that show it."""
    down = [row.numbers[-1] if row.numbers else "" for row in lines_of(group, "ROW")]
    return next(filter(None, map(total, [down, *(part.tallies() for part in group)])), None)


def _cut(group: list[Part], coming: Part) -> int:
    """Where the next puzzle starts: the place at which both make most sense."""
    start = end = _after_board(group)
    row = coming.lines[0]
    fits = row.numbers or group[end - 1].gap or len(row.cells) == len(group[end - 1].tallies())
    if coming.kind == "grid" and fits and all(part.kind == "rule" for part in group[end:]):
        while start > max(end - 3, 1) and group[start - 1].kind == "numbers":
            start -= 1  # Numbers between two grids may head the second.
    topics = [_topic(part) for part in (*group, coming)]
    ours, theirs = _total(group), _total([coming])

    def cost(cut: int) -> tuple[int, ...]:
        kept = group[end:cut]
        columns = (tuple(part.tallies()) for part in of_kind(group[:cut], *_COLUMNS))
        lists = {words for words in columns if not is_numbering(words)}
        clashes = {*topics[end:cut]} & {*topics[:end]} | {*topics[cut:-1]} & {topics[-1]}
        sizes = [part.lines[0].numbers for part in of_kind(kept, "size")]
        openers = any(part.kind in ("title", "id") or _is_heading(part) for part in kept)
        openers |= any(sides[1:] and str(len(own)) not in sides for sides in sizes for own in lists)
        cells = [fleet_text.cells_in(part.value) for part in kept if part.kind == "fleet"]
        misfit = sum((n == theirs) - (n == ours) for n in cells) if ours and theirs else 0
        gap = [*group, coming][cut].gap
        return len(lists) != 1, len(clashes - {""}), openers, misfit, -gap, cut >= end, -cut

    return min(range(start, min(len(group), end + 100) + 1), key=cost)


def _topic(part: Part) -> str:
    if part.kind in ("prose", "data") and fleet_text.counts_ships(part.value):
        return "fleet"
    return part.kind if part.kind in (*FIELDS, "size") and part.value else ""


def _is_heading(part: Part) -> bool:
    return (is_heading(part) or part.kind == "data") and not _topic(part)
