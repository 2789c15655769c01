"""The page's files, and the board's look in the forms that a page takes."""

from pathlib import Path
from string import Template

from fathom_asp.rendering.look import FONT, PALETTE
from fathom_asp.rendering.svg import svg_symbols
from fathom_asp.web.frames import RULES

STATIC = Path(__file__).parent / "static"
_PAGES = Path(__file__).parent / "pages"


def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def look_css() -> str:
    colours = "".join(f"--{name.replace('_', '-')}:{value};" for name, value in PALETTE.items())
    return f":root{{{colours}--font:{FONT};}}\n"


def page(name: str, **parts: str) -> str:
    """A page with the pieces' outlines and these parts put in. They must be HTML already."""
    template = Template((_PAGES / name).read_text(encoding="utf-8"))
    return template.substitute(symbols=svg_symbols(), rules=RULES, **parts)
