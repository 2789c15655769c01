"""How a board looks, as plain data that the SVG, the PDF and the web page all draw from.

Lengths are in units of which a cell's side has `CELL`, with y running down. Outlines are SVG path
data within one cell, using only the absolute commands M, L, C and Z.
"""

from typing import NamedTuple

from fathom_asp.model.puzzle import BOTTOM, LEFT, MIDDLE, RIGHT, SHIP, SUBMARINE, TOP, WATER

CELL = 100
LABEL_SIZE = 36  # The names of rows and columns.

FONT = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"

# Given and found pieces differ in lightness, so that they stay apart in black and white.
PALETTE = {
    "paper": "#ffffff",
    "ink": "#14283c",
    "muted": "#566879",
    "rule": "#a9b8c6",
    "sea": "#eaf3fa",
    "given_ship": "#14283c",
    "found_ship": "#41719c",
    "given_wave": "#1f5f96",
    "found_wave": "#bcd5e9",
    # On screen only. Each of these goes with a shape of its own, so none relies on its hue.
    "page": "#f6f4ee",
    "given_cell": "#dde3e8",
    "marked": "#2563a0",
    "derived_ship": "#c3d8ea",
    "derived_wave": "#9dbfdb",
    "pencil": "#6b5b95",
    "evidence": "#f7d774",
    "conclusion": "#b86a00",
    "alarm": "#b3261e",
    "pencil_cell": "#e7e5ee",
    "alarm_cell": "#f1d8d7",
    "success": "#1e6f50",
}

DARK_PALETTE = {
    "paper": "#17222e",
    "ink": "#e6edf4",
    "muted": "#9fb0c0",
    "rule": "#465a6d",
    "sea": "#1b3247",
    "given_ship": "#eef3f8",
    "found_ship": "#7ea9d1",
    "given_wave": "#8cc2f0",
    "page": "#0e161e",
    "given_cell": "#303f4e",
    "marked": "#6fb3f2",
    "derived_ship": "#355573",
    "derived_wave": "#4f7a9e",
    "pencil": "#bbaaf0",
    "evidence": "#75601c",
    "conclusion": "#f0a63c",
    "alarm": "#ff8f85",
    "success": "#6fd3a5",
}
"""For a screen that is set to be dark."""

GIVEN, MARKED, DERIVED, PENCILLED, SUPPOSED = "g", "m", "d", "p", "s"
ORIGINS = {
    GIVEN: "given",
    MARKED: "marked",
    DERIVED: "derived",
    PENCILLED: "pencilled",
    SUPPOSED: "supposed",
}
"""Where a cell's mark comes from: its letter in the page's JSON, and its class in board.css."""


class Outline(NamedTuple):
    """A piece's shape: filled, or when `stroke` is set, a round-ended line of that width."""

    name: str
    path: str
    stroke: float = 0


_WAVE = "M 20 {0} C 28 {1} 32 {1} 40 {0} C 48 {2} 52 {2} 60 {0} C 68 {1} 72 {1} 80 {0}"

OUTLINES = {
    WATER: Outline("water", " ".join(_WAVE.format(y, y - 10, y + 10) for y in (41, 63)), 6),
    SHIP: Outline(
        "ship",
        "M 45 14 C 48 11 52 11 55 14 L 86 45 C 89 48 89 52 86 55 "
        "L 55 86 C 52 89 48 89 45 86 L 14 55 C 11 52 11 48 14 45 Z",
    ),
    SUBMARINE: Outline(
        "submarine",
        "M 50 11 C 71.5 11 89 28.5 89 50 C 89 71.5 71.5 89 50 89 "
        "C 28.5 89 11 71.5 11 50 C 11 28.5 28.5 11 50 11 Z",
    ),
    MIDDLE: Outline("middle", "M 11 11 L 89 11 L 89 89 L 11 89 Z"),
    LEFT: Outline(
        "left", "M 89 11 L 50 11 C 28.5 11 11 28.5 11 50 C 11 71.5 28.5 89 50 89 L 89 89 Z"
    ),
    RIGHT: Outline(
        "right", "M 11 11 L 50 11 C 71.5 11 89 28.5 89 50 C 89 71.5 71.5 89 50 89 L 11 89 Z"
    ),
    TOP: Outline(
        "top", "M 11 89 L 11 50 C 11 28.5 28.5 11 50 11 C 71.5 11 89 28.5 89 50 L 89 89 Z"
    ),
    BOTTOM: Outline(
        "bottom", "M 11 11 L 11 50 C 11 71.5 28.5 89 50 89 C 71.5 89 89 71.5 89 50 L 89 11 Z"
    ),
}
