"""A drawing as a list of shapes, which the SVG and the PDF writers each paint in their own way."""

import math
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from typing import Literal, NamedTuple

from fathom_asp.model.names import printable
from fathom_asp.rendering.look import PALETTE

Anchor = Literal["start", "middle", "end"]

BLACK, WHITE = "#000000", "#ffffff"
_LONGEST_TEXT = 500
JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian, in Indic scripts and in emoji."""


class Path(NamedTuple):
    """SVG path data (M, L, C and Z only): filled, or when `stroke` is set, a line that wide."""

    data: str
    colour: str
    stroke: float = 0


class Stamp(NamedTuple):
    """The outline of a grid symbol in a square, placed by its top left corner.

    In a web page, a style sheet can restyle it by its `classes`.
    """

    symbol: str
    x: float
    y: float
    side: float
    colour: str
    classes: str = ""


class Label(NamedTuple):
    """One line of text, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    anchor: Anchor = "start"
    bold: bool = False


class Placed(NamedTuple):
    """A drawing within another, its top left corner at `x`, `y`."""

    scene: "Scene"
    x: float
    y: float
    scale: float = 1


Shape = Path | Stamp | Label | Placed


class Scene(NamedTuple):
    """Shapes from back to front, with y running down."""

    width: float
    height: float
    shapes: list[Shape]


def rectangle(x: float, y: float, width: float, height: float) -> str:
    """The path data of a rectangle."""
    right, bottom = x + width, y + height
    return f"M {x:g} {y:g} L {right:g} {y:g} L {right:g} {bottom:g} L {x:g} {bottom:g} Z"


def smallest_type(scene: Scene) -> float:
    labels = (shape.size for shape in scene.shapes if isinstance(shape, Label) and shape.text)
    inner = (smallest_type(s.scene) * s.scale for s in scene.shapes if isinstance(s, Placed))
    return min([*labels, *inner], default=math.inf)


def in_black(scene: Scene) -> Scene:
    """With no colour and no grey, which a press would have to print as dots."""

    def inked(shape: Shape) -> Shape:
        if isinstance(shape, Placed):
            return shape._replace(scene=in_black(shape.scene))
        pale = shape.colour in (PALETTE["paper"], PALETTE["sea"])
        return shape._replace(colour=WHITE if pale else BLACK)

    return scene._replace(shapes=list(map(inked, scene.shapes)))


def one_line(text: str) -> str:
    """A user's text made fit for a label: one line of bounded length, with no control codes."""
    words = unicodedata.normalize("NFC", text.strip()[:_LONGEST_TEXT]).split()
    return "".join(char if char in JOINERS else printable(char) for char in " ".join(words))


def shortened(text: str, room: float, measure: Callable[[str], float]) -> str:
    """The text, cut with an ellipsis if it measures more than `room`."""
    if measure(text) <= room:
        return text
    fitting = bisect_right(range(1, len(text)), room, key=lambda n: measure(f"{text[:n]}…"))
    return text[:fitting].rstrip() + "…"
