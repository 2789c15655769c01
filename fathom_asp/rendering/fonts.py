"""Find PDF fonts for a user's text, and refuse by name what none of them can set."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.rendering.scene import one_line

# Regular and bold files, looked for in the system's font folders and embedded when used.
_SYSTEM_FONTS = (
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("Arial Unicode.ttf",) * 2,
    ("DroidSansFallbackFull.ttf",) * 2,
    ("wqy-microhei.ttc",) * 2,
    ("wqy-zenhei.ttc",) * 2,
    ("ipag.ttf",) * 2,
    ("NanumGothic.ttf", "NanumGothicBold.ttf"),
    ("msyh.ttc", "msyhbd.ttc"),
    ("malgun.ttf", "malgunbd.ttf"),
)
_HELVETICA = ("Helvetica", "Helvetica-Bold")

# The scripts of India and South-East Asia, whose letters reorder and combine.
_SHAPED_SCRIPTS = (range(0x0900, 0x10A0), range(0x1700, 0x1D00), range(0xA800, 0xAB00))


class Fonts:
    """Helvetica, then the TrueType file `own`, then the system's fonts."""

    def __init__(self, own: str | os.PathLike[str] | None = None) -> None:
        self._own = [] if own is None else [os.fspath(own)]
        for file in self._own:
            if not _characters(file):
                raise InputError(
                    "this is not a TrueType font that can be embedded"
                    if os.path.isfile(file)
                    else "no such font file",
                    file,
                    advice="Choose a .ttf or .ttc file with TrueType outlines.",
                )

    def require(self, text: str, name: str, *, bold: bool) -> None:
        """Raise InputError, calling the text `name`, unless it will print as it was written."""
        text = one_line(text)
        if missing := [char for char in text if self._font(char, bold) is None]:
            if joining := list(filter(_needs_shaping, missing)):
                fault = f"its {_scripts(joining)} letters join, reorder or run right to left"
                advice = "An SVG picture takes any script."
            else:
                fault = f"no font here has its {_scripts(missing)} characters, such as {missing[0]}"
                advice = "Name a TrueType font that has them with --font FILE, or write SVG."
            raise InputError(f'cannot print {name}, "{text[:60]}": {fault}', advice=advice)

    def runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """Pairs of a font's name and a stretch of the text: one pair, if one font has it all."""
        if font := self._font(text, bold):
            return [(font, text)]
        stretches = groupby(text, lambda char: self._font(char, bold))
        return [(font, "".join(chars)) for font, chars in stretches if font]

    def width(self, text: str, size: float, bold: bool) -> float:
        return sum(pdfmetrics.stringWidth(run, font, size) for font, run in self.runs(text, bold))

    def _font(self, text: str, bold: bool) -> str | None:
        if any(map(_needs_shaping, text)):
            return None
        return next((font for font in self._all(bold) if _characters(font).issuperset(text)), None)

    def _all(self, bold: bool) -> Iterator[str]:
        yield _HELVETICA[bold]
        yield from self._own
        yield from (files[bold] for files in _SYSTEM_FONTS)


def _needs_shaping(char: str) -> bool:
    """ReportLab sets glyphs one by one from the left, which would misspell these scripts."""
    return not char.isascii() and (
        unicodedata.bidirectional(char) in ("R", "AL")
        or any(ord(char) in script for script in _SHAPED_SCRIPTS)
    )


def _scripts(chars: list[str]) -> str:
    def script(char: str) -> str:
        if not unicodedata.category(char).startswith(("L", "Mc")):
            return ""
        word = unicodedata.name(char, "?").split()[0].split("-")[0]
        return "Chinese or Japanese" if word == "CJK" else word.title()

    return listed(filter(None, dict.fromkeys(map(script, chars)))) or "symbol or emoji"


@cache
def _characters(font: str) -> frozenset[str]:
    """Register a font under its file name; a missing or unusable one has no characters."""
    if font in _HELVETICA:
        return frozenset(bytes(range(32, 256)).decode("cp1252", "ignore"))
    try:
        loaded = TTFont(font, font)
    except Exception:  # A damaged file can trip ReportLab's parser anywhere.
        return frozenset()
    pdfmetrics.registerFont(loaded)
    # Its character maps hold 16 bits.
    codes = loaded.face.charToGlyph.items()
    return frozenset(chr(code) for code, glyph in codes if glyph and code <= 0xFFFF)
