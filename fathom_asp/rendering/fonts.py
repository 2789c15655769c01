"""Find PDF fonts for a user's text, and own up to what none of them can set."""

import unicodedata
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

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
    ("NanumGothic.ttf", "NanumGothicBold.ttf"),
    ("msyh.ttc", "msyhbd.ttc"),
    ("malgun.ttf", "malgunbd.ttf"),
)

# Fonts that PDF readers supply themselves, each with a codec that has the same characters.
_READER_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "cp949"}

# The scripts of India and South-East Asia, whose letters reorder and combine.
_SHAPED_SCRIPTS = (range(0x0900, 0x10A0), range(0x1780, 0x18B0))


def settable(text: str, bold: bool) -> str:
    """The text, with each character that cannot be set spelled out as its code."""
    return "".join(char if _font(char, bold) else ascii(char)[1:-1] for char in one_line(text))


def shortcoming(text: str, bold: bool) -> str | None:
    """What a person should know about how this text will look, if anything."""
    fonts = {_font(char, bold) for char in one_line(text)}
    if None in fonts:
        return "has characters that the PDF cannot show, so their codes stand in for them"
    if fonts & _READER_FONTS.keys():
        return "will show only in a PDF reader that has Chinese, Japanese or Korean fonts"
    return None


def font_runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Settable text as stretches of one font: pairs of the font's name and the stretch."""
    stretches = groupby(text, lambda char: _font(char, bold))
    return [(font, "".join(chars)) for font, chars in stretches if font]


def text_width(text: str, size: float, bold: bool) -> float:
    """The width of settable text."""
    return sum(pdfmetrics.stringWidth(run, font, size) for font, run in font_runs(text, bold))


@cache
def _font(char: str, bold: bool) -> str | None:
    if _encodes(char, "cp1252"):
        return "Helvetica-Bold" if bold else "Helvetica"
    # ReportLab sets glyphs one by one from the left, which would misspell these scripts.
    right_to_left = unicodedata.bidirectional(char) in ("R", "AL")
    if right_to_left or any(ord(char) in script for script in _SHAPED_SCRIPTS):
        return None
    # Its character maps hold 16 bits, too.
    if ord(char) > 0xFFFF:
        return None
    for files in _SYSTEM_FONTS:
        if ord(char) in _system_font_characters(files[bold]):
            return files[bold]
    if unicodedata.east_asian_width(char) in ("W", "F"):
        for name, codec in _READER_FONTS.items():
            if _encodes(char, codec):
                _register_reader_font(name)
                return name
    return None


@cache
def _system_font_characters(file: str) -> frozenset[int]:
    """Register a font under its file name; a missing or unusable one has no characters."""
    try:
        font = TTFont(file, file)
    except (TTFError, OSError):
        return frozenset()
    pdfmetrics.registerFont(font)
    return frozenset(code for code, glyph in font.face.charToGlyph.items() if glyph)


@cache
def _register_reader_font(name: str) -> None:
    pdfmetrics.registerFont(UnicodeCIDFont(name))


def _encodes(char: str, codec: str) -> bool:
    return bool(char.encode(codec, "ignore"))
