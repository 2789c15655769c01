"""Find where one typed puzzle ends and the next begins."""

from collections.abc import Iterable, Iterator

from fathom_asp.formats.entry import MAX_LINES, too_many_lines
from fathom_asp.formats.text.lines import Kind, Strip
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.model.errors import InputError

_MAX_PICTURE = 100_000
"""Characters: several times a 50x50 board with a box round each cell."""


def puzzles(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    """The lines of each puzzle."""
    group = _Group()
    for strip in strips:
        if group.continues_field(strip):
            continue
        if strip.kind is Kind.LONE:
            strip.kind = Kind.ROW if group.expects_blank_row(strip) else Kind.TALLIES
        cut = group.cut_before(strip)
        if cut is not None:
            yield group.strips[:cut]
            group = _Group(group.strips[cut:])
        group.add(strip)
    if group.strips:
        yield group.strips


class _Group:
    """The lines read so far. The gap is those that follow the last line of the board."""

    def __init__(self, strips: Iterable[Strip] = ()) -> None:
        self.strips: list[Strip] = []
        self.rows: list[Strip] = []
        self.above: list[Strip] = []
        self.below: list[Strip] = []
        self.keys: set[str] = set()
        self.gap = 0
        self.size = 0
        for strip in strips:
            self.add(strip)

    def add(self, strip: Strip) -> None:
        self.strips.append(strip)
        self.keys.add(key_of(strip))
        if strip.kind is Kind.ROW:
            self.rows.append(strip)
        elif strip.kind is Kind.TALLIES or strip.key == "cols":
            (self.below if self.rows else self.above).append(strip)
        if strip.kind in (Kind.ROW, Kind.TALLIES) or strip.key in ("rows", "cols"):
            self.gap = len(self.strips)
        self.size += len(strip.text) if strip.tokens else 0
        first = self.strips[0].number
        if len(self.strips) > MAX_LINES:
            raise too_many_lines(first)
        if self.size > _MAX_PICTURE:
            raise InputError("this is far too large for a puzzle; a side is 1 to 50", line=first)

    def continues_field(self, strip: Strip) -> bool:
        """Add the line to the label above it, if it is that label's value or more of it."""
        if not self.strips or (field := self.strips[-1]).kind is not Kind.FIELD:
            return False
        if strip.key == "ships":
            # A list of ships may be double-spaced, but a whole fleet twice is two puzzles'.
            listing = "," not in field.value + strip.value and bool(
                field.value.strip("0123456789 ")
            )
            fits = key_of(field) == "fleet" and (not field.value or strip.blanks_above <= listing)
        else:
            waiting = field.key in ("fleet", "rows", "cols") and not field.value
            fits = waiting and strip.kind in (Kind.TALLIES, Kind.LONE)
        if not fits:
            return False
        if len(field.value) > 5000:
            raise InputError("this list is far too long for a puzzle", line=field.number)
        field.value = f"{field.value}\n{strip.value or strip.text.partition('%')[0]}".strip()
        return True

    def expects_blank_row(self, lone: Strip) -> bool:
        """Whether a number alone on its line is a row whose cells are all spaces."""
        if self.below or any(char in BLANKS for row in self.rows[-2:] for char in row.cells):
            return False
        if self.above and len(self.above[-1].tallies) > 1:
            return True
        column = lone.tallies[0].column
        if not self.rows:
            return column >= 4
        return any(abs(token.column - column) <= 1 < column for token in self.rows[-1].tallies)

    def cut_before(self, strip: Strip) -> int | None:
        """Where the next puzzle's lines start, if this line belongs to a new puzzle."""
        gap = self.strips[self.gap :]
        if strip.kind is Kind.FIELD:
            surplus = bool(gap or strip.blanks_above) and self._has_tallies(strip.key)
            starts = self.gap > 0 and (key_of(strip) in self.keys or surplus)
        elif not self.rows or not (self.above or self.below):
            starts = False
        elif strip.kind is Kind.TALLIES:
            starts = any(line.kind in (Kind.FIELD, Kind.PROSE) for line in gap)
        elif strip.kind is not Kind.ROW:
            starts = False
        elif not self.below:
            spacing = self.rows[-1].blanks_above
            starts = any(
                line.kind is Kind.FIELD or (_opens(line) and line.blanks_above > spacing)
                for line in gap
            )
        elif len(self.above + self.below) > 1 and self._ends_in_next_tallies(gap):
            self.gap = self.strips.index(self.below[-1])
            return self.gap
        else:
            starts = True
        return self._widest_break(strip) if starts else None

    def _has_tallies(self, key: str) -> bool:
        """Whether a list with this label would be the second such for a finished board."""
        down = "rows" in self.keys or any(row.tallies for row in self.rows)
        return key in ("rows", "cols") and bool(self.rows and down and (self.above or self.below))

    def _ends_in_next_tallies(self, gap: list[Strip]) -> bool:
        """Whether the last line of numbers stands above the coming row, not below the last."""
        words = any(line.kind in (Kind.FIELD, Kind.PROSE) for line in gap)
        return self.below[-1].kind is Kind.TALLIES and not words

    def _widest_break(self, coming: Strip) -> int:
        """The widest break in the gap, up to the first line that cannot be this puzzle's."""
        keys = {key_of(strip) for strip in self.strips[: self.gap]}
        best, widest = self.gap, -1
        for place, strip in enumerate([*self.strips[self.gap :], coming], self.gap):
            if strip.blanks_above >= widest:
                best, widest = place, strip.blanks_above
            if _opens(strip) or (strip.kind is Kind.FIELD and key_of(strip) in keys):
                break
            keys.add(key_of(strip))
        return best


def key_of(strip: Strip) -> str:
    return "fleet" if strip.key == "ships" else strip.key


def _opens(strip: Strip) -> bool:
    return strip.key in ("title", "id") or is_heading(strip)


def is_heading(strip: Strip) -> bool:
    """Whether this is prose that could be a title, unlike `Grid:` or `Source: a magazine`."""
    words = strip.value.split()
    return strip.kind is Kind.PROSE and bool(words) and not words[0].endswith(":")
