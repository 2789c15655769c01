"""Paint a scene as an SVG picture."""

from collections.abc import Iterator
from html import escape

from fathom_asp.rendering.look import CELL, FONT, OUTLINES, PALETTE
from fathom_asp.rendering.scene import Label, Path, Placed, Scene, Shape, Stamp, one_line


def write_svg(
    picture: Scene, title: str | None, pixels_a_cell: int = 40, *, alone: bool = True
) -> str:
    """The picture is in the units of `look`. `title` is for tooltips and screen readers.

    Unless it stands `alone`, the page around it must hold the `svg_symbols`.
    """
    width, height, shapes = picture
    zoom = pixels_a_cell / CELL
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width * zoom:.0f}" height="{height * zoom:.0f}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="{FONT}" role="img">',
        f"<title>{_text(one_line(title or 'Battleships'))}</title>",
        svg_symbols() if alone else "",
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


def _elements(shapes: list[Shape]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Path(data, colour, stroke):
                yield f'<path d="{data}" {_paint(colour, stroke)}/>'
            case Stamp(symbol, x, y, side, colour, classes):
                styled = classes and f' class="{classes}"'
                yield (
                    f'<use xlink:href="#piece-{OUTLINES[symbol].name}" color="{colour}"{styled}'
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
