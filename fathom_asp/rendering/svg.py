"""A puzzle or its solution as a self-contained SVG picture."""

import unicodedata
from collections.abc import Iterator
from html import escape

from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.figure import board, with_fleet_beside
from fathom_asp.rendering.look import CELL, FONT, OUTLINES, PALETTE
from fathom_asp.rendering.scene import Label, Path, Piece, Placed, Scene, Shape, one_line, shortened

_PIXELS_A_CELL = 40
_MARGIN = 60
_SMALLEST_TITLE = 44
_NARROWEST_HEADING = 900


def draw_svg(puzzle: Puzzle, solution: Grid | None = None, caption: str = "") -> str:
    """The puzzle, or `solution` on its board, under its title, its author and `caption`."""
    title = one_line(puzzle.title or puzzle.id or "")
    byline = f"by {puzzle.author}" if puzzle.author else ""
    subtitle = one_line(" · ".join(filter(None, [caption, byline])))
    figure = with_fleet_beside(board(puzzle, solution), puzzle.fleet, generous=True)
    heading = _heading(title, subtitle, figure.width)
    width = max(figure.width, heading.width) + 2 * _MARGIN
    height = heading.height + figure.height + 1.6 * _MARGIN
    shapes: list[Shape] = [
        Placed(heading, _MARGIN, _MARGIN),
        Placed(figure, _MARGIN, _MARGIN + heading.height),
    ]
    zoom = _PIXELS_A_CELL / CELL
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width * zoom:.0f}" height="{height * zoom:.0f}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="{FONT}" role="img">',
        f"<title>{_text(title or 'Battleships')}</title>",
        svg_symbols(),
        f'<rect width="{width:g}" height="{height:g}" fill="{PALETTE["paper"]}"/>',
        *_elements(shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def svg_symbols() -> str:
    """A `<defs>` of the outlines, one cell big and in `currentColor`, with IDs like `piece-top`."""
    paths = (
        f'<path id="piece-{name}" d="{path}" {_paint("currentColor", stroke)}/>'
        for name, path, stroke in OUTLINES.values()
    )
    return "\n".join(["<defs>", *paths, "</defs>"])


def _heading(title: str, subtitle: str, figure_width: float) -> Scene:
    room = max(figure_width, _NARROWEST_HEADING)
    # Type grows with the board, since a big picture is looked at reduced.
    full = max(64, figure_width / 32)
    title_size = max(_SMALLEST_TITLE, min(full, (room - 1) / max(1, _ems(title))))
    shapes: list[Shape] = []
    width = y = 0.0
    for text, size, bold in ((title, title_size, True), (subtitle, full * 0.58, False)):
        if text:
            shown = shortened(text, room / size, _ems)
            colour = PALETTE["ink" if bold else "muted"]
            shapes.append(Label(shown, 0, y + 0.8 * size, size, colour, bold=bold))
            width, y = max(width, _ems(shown) * size), y + 1.25 * size
    return Scene(width, y + full * 0.3 if shapes else 0, shapes)


def _ems(text: str) -> float:
    """A generous guess at the width of text, since the viewer chooses the font."""

    def width(char: str) -> float:
        if unicodedata.combining(char):
            return 0
        if unicodedata.east_asian_width(char) in "WF" or unicodedata.category(char) == "So":
            return 1.25
        if char in "MWmw@%…—ЖШЩЮжшщюÆŒæœ":
            return 1.05
        if char in " fijlrtI.,:;!'()-/\\":
            return 0.38
        return 0.63 if char.isascii() and not char.isupper() else 0.78

    return sum(map(width, text))


def _elements(shapes: list[Shape]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Path(data, colour, stroke):
                yield f'<path d="{data}" {_paint(colour, stroke)}/>'
            case Piece(symbol, x, y, side, colour):
                yield (
                    f'<use xlink:href="#piece-{OUTLINES[symbol].name}" color="{colour}"'
                    f" {_transform(x, y, side / CELL)}/>"
                )
            case Label(text, x, y, size, colour, anchor, bold):
                yield (
                    f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{colour}"'
                    f' font-weight="{"bold" if bold else "normal"}" text-anchor="{anchor}">'
                    f"{_text(text)}</text>"
                )
            case Placed(scene, x, y, scale):
                yield f"<g {_transform(x, y, scale)}>"
                yield from _elements(scene.shapes)
                yield "</g>"


def _transform(x: float, y: float, scale: float) -> str:
    return f'transform="translate({x:g} {y:g}){"" if scale == 1 else f" scale({scale:g})"}"'


def _paint(colour: str, stroke: float) -> str:
    if not stroke:
        return f'fill="{colour}"'
    return f'fill="none" stroke="{colour}" stroke-width="{stroke:g}" stroke-linecap="round"'


def _text(text: str) -> str:
    return escape(text, quote=False)
