"""Find fonts for a user's text, and cut it into runs that one font sets in one direction."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import reportlab
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.rendering import glyphs
from fathom_asp.rendering.scene import JOINERS, one_line

_HOUSE = tuple(str(Path(reportlab.__file__).parent / "fonts" / f"Vera{n}.ttf") for n in ("", "Bd"))
"""Regular and bold. They come with ReportLab, so a booklet looks the same on every machine."""

_ENDINGS = (".ttf", ".ttc", ".otf", ".otc")
_PLAIN_FACES = re.compile("dejavusans|liberationsans|arial|notosans|segoe|nirmala|helvetica")
_ODD_FACES = re.compile("italic|oblique|mono|cond|narrow|light|thin|black|math|serif")
# The scripts of India and South-East Asia, whose letters reorder and combine.
_SHAPED_SCRIPTS = (range(0x0900, 0x10A0), range(0x1700, 0x1D00), range(0xA800, 0xAB00))
_RIGHT_TO_LEFT_MARK = "\u200f"


class TextRun(NamedTuple):
    """`text` is in the order of reading. Unless it is `drawn` as outlines, its font is embedded."""

    font: str
    text: str
    drawn: bool

    def width(self, size: float) -> float:
        if self.drawn:
            return size * glyphs.outlined(self.font, self.text).width
        return pdfmetrics.stringWidth(self.text, self.font, size)


class Fonts:
    """The house font, then the file `own`, then any that the system has."""

    def __init__(self, own: str | os.PathLike[str] | None = None) -> None:
        self._own = [] if own is None else [os.path.abspath(own)]
        if own is not None and not (os.path.isfile(own) and glyphs.is_font(self._own[0])):
            cause = "this is not a TrueType font" if os.path.isfile(own) else "no such font file"
            raise InputError(cause, os.fspath(own), advice="Choose a .ttf, .ttc or .otf file.")
        self.runs = lru_cache(maxsize=4096)(self._runs)
        self._font = cache(self._first_with)

    def printable(self, text: str, name: str) -> tuple[str | None, str]:
        """The text less any symbols that no font has, or None if it lacks letters; and why."""
        text = one_line(text)
        if not (missing := [char for char in text if self._font(char, False) is None]):
            return text, ""
        scripts = _scripts(missing)
        rest = None if scripts else " ".join("".join(c for c in text if c not in missing).split())
        return rest or None, (
            f'{name}, "{text[:60]}", has {scripts or "symbol or emoji"} characters that no font'
            f" here has, so {'they are' if rest else 'it is'} left out."
            " Install a font for them, or name one with --font FILE."
        )

    def width(self, text: str, size: float, bold: bool) -> float:
        return sum(run.width(size) for run in self.runs(text, bold))

    def _runs(self, text: str, bold: bool) -> list[TextRun]:
        """From left to right."""
        runs: list[TextRun] = []
        for stretch, backwards in _stretches(text):
            # HarfBuzz takes a run to be of one script, so mixed ones go word by word.
            whole = (backwards or not any(map(_is_shaped, stretch))) and self._font(stretch, bold)
            words = [stretch] if whole else re.findall(r" +|[^ ]+", stretch)
            own = [run for word in words for run in self._set(word, bold)]
            runs += own[::-1] if backwards else own
        return runs

    def _set(self, text: str, bold: bool) -> Iterator[TextRun]:
        whole = self._font(text, bold)
        for font, chars in groupby(text, lambda char: whole or self._font(char, bold)):
            if font:
                part = "".join(chars)
                yield TextRun(font, part, any(map(_is_shaped, part)) or not _embeds(font))

    def _first_with(self, text: str, bold: bool) -> str | None:
        needed = {ord(char) for char in text if char not in JOINERS}
        if needed <= _house_characters(bold):
            return house_font(bold)
        others = (*self._own, *_system_fonts(bold))
        return next((font for font in others if glyphs.covers(font, needed)), None)


def _stretches(text: str) -> Iterator[tuple[str, bool]]:
    """From left to right, each with whether it is read from the right."""
    if not any(map(_runs_backwards, text)):
        yield text, False
        return
    from bidi.algorithm import get_display

    # The algorithm drops joiners, which Persian is spelt with.
    shown = str(get_display(text.replace(JOINERS[0], _RIGHT_TO_LEFT_MARK)))
    for _, chars in groupby(
        shown, lambda c: _runs_backwards(c) or unicodedata.category(c)[0] == "M"
    ):
        stretch = "".join(chars)
        backwards = any(map(_runs_backwards, stretch))
        yield stretch[:: -1 if backwards else 1].replace(_RIGHT_TO_LEFT_MARK, JOINERS[0]), backwards


def _runs_backwards(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _is_shaped(char: str) -> bool:
    """ReportLab sets glyphs one by one from the left, with codes of 16 bits."""
    return not char.isascii() and (
        _runs_backwards(char)
        or char in JOINERS
        or ord(char) > 0xFFFF
        or unicodedata.category(char)[0] == "M"
        or any(ord(char) in script for script in _SHAPED_SCRIPTS)
    )


def _scripts(chars: list[str]) -> str:
    def script(char: str) -> str:
        if not unicodedata.category(char).startswith(("L", "Mc")):
            return ""
        word = unicodedata.name(char, "?").split()[0].split("-")[0]
        return "Chinese or Japanese" if word == "CJK" else word.title()

    return listed(filter(None, dict.fromkeys(map(script, chars))))


@cache
def _system_fonts(bold: bool) -> list[str]:
    """Plain faces of the right weight first."""

    def rank(path: Path) -> tuple[bool, bool, bool, int, Path]:
        name = re.sub("[ _-]", "", path.stem.lower())
        odd, plain = _ODD_FACES.search(name), _PLAIN_FACES.match(name)
        return bool(odd), not plain, ("bold" in name) != bold, len(name), path

    folders = {Path(folder).expanduser() for folder in rl_config.TTFSearchPath}
    files = {path for folder in folders if folder.is_absolute() for path in folder.rglob("*")}
    # Apple's font of last resort has a placeholder for every character.
    fonts = (p for p in files if p.suffix.lower() in _ENDINGS and p.stem != "LastResort")
    return [str(path) for path in sorted(fonts, key=rank)]


def house_font(bold: bool = False) -> str:
    _embeds(_HOUSE[bold])
    return _HOUSE[bold]


@cache
def _house_characters(bold: bool) -> frozenset[int]:
    return frozenset(TTFontFile(house_font(bold)).charToGlyph)


@cache
def _embeds(font: str) -> bool:
    """Register a font under its path. ReportLab takes only TrueType outlines."""
    try:
        pdfmetrics.registerFont(TTFont(font, font))
    except Exception:  # A damaged file can trip ReportLab's parser anywhere.
        return False
    return True
