"""Share the parts of a text among its puzzles."""

import re
from collections.abc import Iterable, Iterator

from fathom_asp.formats import fleet_text
from fathom_asp.formats.entry import MAX_LINES, too_many_lines
from fathom_asp.formats.text.document import BOARD, Part, TypedLine, is_serial, lines_of, of_kind
from fathom_asp.formats.text.neighbours import in_context
from fathom_asp.formats.text.words import is_heading
from fathom_asp.formats.values import is_numbering, total
from fathom_asp.model.errors import InputError

FIELDS = ("title", "id", "author", "fleet", "rows", "cols")
_COLUMNS = ("numbers", "cols")
_ROW_AND_MORE = r"[ |0-9]*([._·~o<>^v#-] {0,2}){4,50}[ |0-9?]*  [^\s._·~-]"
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
                for part in of_kind(group, *BOARD):
                    part.kind = "prose" if is_serial(part) else "extra"
                held += group
            else:
                yield from filter(None, [held])
                held = group
    except InputError:
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])


def doubts(before: list[Part], group: list[Part]) -> list[str]:
    """A note if its givens may be the last puzzle's, or the grid that ends that may be its own."""
    if before and group[0].kind == "givens" and not group[0].gap:
        return ["these givens go with the puzzle below them; a blank line above would say so"]
    if of_kind(group, "grid") or not (end := _after_board(before)):
        return []
    last, lists = before[end - 1], _after_board(before[: end - 1])
    bare = last.kind == "grid" and not any(row.numbers for row in last.lines)
    set_off = any(part.gap for part in before[lists:end]) or not group[0].gap
    titled = any(part.kind in ("title", "id") or _is_heading(part) for part in group[:1])
    if bare and set_off and not titled:
        return [f"this puzzle has no grid; that on line {last.line} goes with the tallies above it"]
    return []


def _groups(parts: Iterable[Part]) -> Iterator[list[Part]]:
    group: list[Part] = []
    lines = size = 0
    for found in parts:
        for part in in_context(found, group):
            if part.kind in (*FIELDS, "grid", "numbers") and _overflows(group, part):
                cut = _cut(group, part)
                yield group[:cut]
                group, lines, size = group[cut:], 0, 0
            group.append(part)
        lines, size = lines + len(found.lines), size + len(found.value)
        if lines > MAX_LINES or size > _MAX_TEXT:
            raise too_many_lines(group[0].line)
    yield group


def _after_board(group: list[Part]) -> int:
    """The place after the last part of the board, or 0."""
    return next((n for n in range(len(group), 0, -1) if group[n - 1].kind in BOARD), 0)


def _overflows(group: list[Part], part: Part) -> bool:
    """Whether the part must belong to another puzzle."""
    if not (end := _after_board(group)):
        return False
    between = [other for other in group[end:] if other.kind not in ("rule", "word")]
    fields = {other.kind: other for other in group if other.kind in FIELDS and other.value}
    rows, columns = lines_of(of_kind(group, "grid"), "ROW"), of_kind(group, *_COLUMNS)
    if part.kind in FIELDS:
        surplus = part.kind in BOARD and (between or part.gap) and _is_tallied(group, rows)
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


def _is_tallied(group: list[Part], rows: list[TypedLine]) -> bool:
    """Whether these rows have both their tallies, and not just a title or numbered lines."""
    down = [row.numbers[-1] for row in rows if row.numbers]
    lists = [part.tallies() for part in of_kind(group, *_COLUMNS)]
    across = [own for own in lists if rows and (len(own) > 1 or len(rows[0].cells) == 1)]
    listed = of_kind(group, "rows") or (down and not is_numbering(down))
    return bool(listed) and not all(map(is_numbering, across))


def _total(group: list[Part]) -> int | None:
    """The number of ship cells, by the first tallies that show it."""
    down = [row.numbers[-1] if row.numbers else "" for row in lines_of(group, "ROW")]
    return next(filter(None, map(total, [down, *(part.tallies() for part in group)])), None)


def _cut(group: list[Part], coming: Part) -> int:
    """Where the next puzzle starts: the place at which both make most sense."""
    start = end = _after_board(group)
    row = coming.lines[0]
    fits = row.numbers or group[end - 1].gap or len(row.cells) == len(group[end - 1].tallies())
    if coming.kind == "grid" and fits and all(map(_is_drawn, group[end:])):
        while start > max(end - 3, 1) and group[start - 1].kind == "numbers":
            start -= 1  # Numbers between two grids may head the second.
    elif end > 1 and group[end - 1].kind == "numbers" and len(group[end - 1].tallies()) == 2:
        start -= 1  # They may be the size of the next board.
    topics = [_topic(part) for part in (*group, coming)]
    ours, theirs = _total(group), _total([coming])
    beside = [row for row in lines_of(group, "ROW") if row.numbers]
    # If this puzzle opens with its givens, so does the next.
    givens_lead = group[0].kind == "givens" and not of_kind(group, "grid")

    def cost(cut: int) -> tuple[int, ...]:
        kept = group[end:cut]
        columns = (tuple(part.tallies()) for part in of_kind(group[:cut], *_COLUMNS))
        lists = {words for words in columns if not is_numbering(words)}
        clashes = {*topics[end:cut]} & {*topics[:end]} | {*topics[cut:-1]} & {topics[-1]}
        sizes = [part.lines[0].numbers for part in of_kind(kept, "size")]
        openers = any(part.kind in ("title", "id") or _is_heading(part) for part in kept)
        own = {str(len(tallies)) for tallies in (*lists, beside) if tallies}
        openers |= any(sides[1:] and not own <= {*sides} for sides in sizes)
        cells = [fleet_text.cells_in(part.value) for part in kept if part.kind == "fleet"]
        misfit = sum((n == theirs) - (n == ours) for n in cells) if ours and theirs else 0
        gap = [*group, coming][cut].gap
        taken = givens_lead and bool(of_kind(kept, "givens"))
        return len(lists) != 1, len(clashes - {""}), openers, misfit, -gap, taken, cut >= end, -cut

    return min(range(start, min(len(group), end + 100) + 1), key=cost)


def _is_drawn(part: Part) -> bool:
    """Whether it is a frame, or a row that passes for words as it has some beside it."""
    return part.kind == "rule" or bool(re.match(_ROW_AND_MORE, part.value))


def _topic(part: Part) -> str:
    if part.kind in ("prose", "data") and fleet_text.counts_ships(part.value):
        return "fleet"
    return part.kind if part.kind in (*FIELDS, "size") and part.value else ""


def _is_heading(part: Part) -> bool:
    return (is_heading(part) or part.kind == "data") and not _topic(part)
