"""Shape text with HarfBuzz and draw it as outlines, where ReportLab would misspell it."""

from collections.abc import Set
from functools import cache, lru_cache
from typing import Any, NamedTuple

Point = tuple[float, float]


class Outlined(NamedTuple):
    """Path data for type of size 1000 on a baseline at 0, and its width in ems."""

    path: str
    width: float


EM = 1000


@cache
def _face(font: str) -> Any:
    """None for a file that holds no outlines, as a font of coloured emoji does not."""
    import uharfbuzz

    try:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font))
    except uharfbuzz.HarfBuzzError:
        return None
    return face if face.glyph_count and not (face.has_color_png or face.has_color_paint) else None


def covers(font: str, codes: Set[int]) -> bool:
    return bool(face := _face(font)) and all(map(face.unicodes.__contains__, codes))


def is_font(font: str) -> bool:
    return _face(font) is not None


class _Pen:
    """Takes a glyph's contours, with y running up, and writes them with y running down."""

    def __init__(self, scale: float) -> None:
        self.commands: list[str] = []
        self.origin = self._last = (0.0, 0.0)
        self._scale = scale

    def _add(self, command: str, *points: Point) -> None:
        left, base = self.origin
        places = (
            f"{(left + x) * self._scale:.1f} {-(base + y) * self._scale:.1f}" for x, y in points
        )
        self.commands.append(" ".join([command, *places]))
        self._last = points[-1] if points else self._last

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def qCurveTo(self, pull: Point, end: Point) -> None:
        handles = (((x + 2 * pull[0]) / 3, (y + 2 * pull[1]) / 3) for x, y in (self._last, end))
        self._add("C", *handles, end)

    def closePath(self) -> None:
        self._add("Z")


@lru_cache(maxsize=1024)
def outlined(font: str, text: str) -> Outlined:
    """The text must run in one direction."""
    import uharfbuzz

    face = _face(font)
    shaper, buffer, pen = uharfbuzz.Font(face), uharfbuzz.Buffer(), _Pen(EM / face.upem)
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(shaper, buffer)
    reach = 0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        pen.origin = reach + place.x_offset, place.y_offset
        shaper.draw_glyph_with_pen(glyph.codepoint, pen)
        reach += place.x_advance
    return Outlined(" ".join(pen.commands), reach / face.upem)
