"""The page's files, and the board's look in the forms that a page takes."""

import json
from html import escape
from pathlib import Path
from string import Template

from fathom_asp.model.names import SHIP_NAMES
from fathom_asp.rendering.endings import RULES
from fathom_asp.rendering.look import CELL, DARK_PALETTE, FONT, ORIGINS, OUTLINES, PALETTE
from fathom_asp.rendering.svg import svg_symbols

STATIC = Path(__file__).parent / "static"
_PAGES = Path(__file__).parent / "pages"


def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def look_css() -> str:
    light, dark = (
        "".join(f"--{name.replace('_', '-')}:{value};" for name, value in palette.items())
        for palette in (PALETTE, DARK_PALETTE)
    )
    return (
        # A figure is drawn as for paper, so it keeps the light colours.
        f":root,figure svg{{{light}--font:{FONT};}}\n"
        f"@media screen and (prefers-color-scheme:dark){{:root{{{dark}color-scheme:dark;}}}}\n"
    )


def page(name: str, **parts: str) -> str:
    """A page with the look for its scripts and these parts put in. They must be HTML already."""
    pieces = {symbol: outline.name for symbol, outline in OUTLINES.items()}
    look = json.dumps({"cell": CELL, "pieces": pieces, "origins": ORIGINS, "ships": SHIP_NAMES})
    template = Template((_PAGES / name).read_text(encoding="utf-8"))
    return template.substitute(symbols=svg_symbols(), look=escape(look), rules=RULES, **parts)
