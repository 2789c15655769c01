"""What every page of a booklet has: margins, a running head, a number, and type that fits."""

from collections.abc import Sequence
from typing import NamedTuple

from fathom_asp.rendering.design import Design, Exhibit
from fathom_asp.rendering.endings import RULES
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.look import PALETTE
from fathom_asp.rendering.paper import MM, trim_size
from fathom_asp.rendering.scene import (
    Anchor,
    Label,
    Path,
    Placed,
    Scene,
    Shape,
    one_line,
    shortened,
)

SMALLEST_TYPE = 7
GAP = 14
"""Between boards, and between columns."""
_HEADER, _FOLIO, _LEADING = 28, 30, 1.3
_SMALL_PAPER = 450


class Leaf(NamedTuple):
    """The body of a page, the section that it belongs to, and the puzzles that it shows."""

    section: str
    shapes: list[Shape]
    shown: Sequence[Exhibit] = ()


class Press:
    """`width` and `height` are those of a page's body, and `size` is that of its text."""

    def __init__(self, design: Design, title: str, fonts: Fonts) -> None:
        self.design, self.title, self._fonts = design, title, fonts
        self._paper = trim_size(design.paper)
        self._margin, self._gutter = design.margin_mm * MM, design.gutter * MM
        self.size = 8 if min(self._paper) < _SMALL_PAPER else 9
        self.width = self._paper[0] - 2 * self._margin - self._gutter
        rules = "" if design.rules_page or design.solution else RULES
        self._footer = self.paragraph(rules, self.width - _FOLIO, SMALLEST_TYPE, "muted")
        self._foot = max(self._footer.height, self.size) + 6
        self.height = self._paper[1] - 2 * self._margin - _HEADER - self._foot

    def page(self, leaf: Leaf, number: int) -> Scene:
        """An odd page is a right-hand one: it is bound on the left, and numbered on the right."""
        width, odd, rule = self.width, number % 2, _HEADER - 11
        foot = _HEADER + self.height + self._foot
        name_room = self._fonts.width(leaf.section, self.size, False) + GAP
        head: list[Shape] = [
            self.line(self.title, 0, rule - 5, self.size + 3, width - name_room, bold=True),
            self.line(leaf.section, width, rule - 5, self.size, name_room, anchor="end"),
            Path(f"M 0 {rule} L {width:g} {rule}", PALETTE["ink"], 0.6),
        ]
        outer: Anchor = "end" if odd else "start"
        shapes: list[Shape] = [
            *(head if leaf.section else ()),
            Placed(Scene(width, self.height, leaf.shapes), 0, _HEADER),
            Placed(self._footer, 0 if odd else _FOLIO, foot - self._footer.height),
            self.line(str(number), width * odd, foot, self.size, _FOLIO, anchor=outer, bold=True),
        ]
        left = self._margin + self._gutter * odd
        return Scene(*self._paper, [Placed(Scene(width, foot, shapes), left, self._margin)])

    def fits(self, text: str, room: float, size: float = SMALLEST_TYPE, bold: bool = False) -> bool:
        return self._fonts.width(text, size, bold) <= room

    def line(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        room: float,
        *,
        anchor: Anchor = "start",
        bold: bool = False,
    ) -> Label:
        """A line that is too long is set up to a quarter smaller before it is cut."""
        text = one_line(text)
        fitting = room / (self._fonts.width(text, 1, bold) + 0.01)
        size = max(SMALLEST_TYPE, 0.75 * size, min(size, fitting))
        shown = shortened(text, room, lambda part: self._fonts.width(part, size, bold))
        return Label(shown, x, y, size, PALETTE["ink" if bold else "muted"], anchor, bold)

    def paragraph(
        self, text: str, room: float, size: float, colour: str = "ink", bold: bool = False
    ) -> Scene:
        """Words wrap at `room`. One that is longer, as in a script with no spaces, is broken."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.fits(f"{lines[-1]} {word}", room, size, bold):
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for char in word:
                if lines[-1] and not self.fits(lines[-1] + char, room, size, bold):
                    lines.append("")
                lines[-1] += char
        pitch = _LEADING * size
        shapes: list[Shape] = [
            Label(line, 0, size + n * pitch, size, PALETTE[colour], bold=bold)
            for n, line in enumerate(lines)
        ]
        return Scene(room, len(lines) * pitch, shapes)
