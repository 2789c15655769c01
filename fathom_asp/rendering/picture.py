"""One puzzle, or a position in it, laid out as a picture with a heading."""

import unicodedata

from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.figure import board, labelled, with_fleet_beside
from fathom_asp.rendering.look import PALETTE
from fathom_asp.rendering.scene import Label, Placed, Scene, Shape, one_line, shortened
from fathom_asp.rendering.svg import write_svg

_MARGIN = 60
_SMALLEST_TITLE = 44
_NARROWEST_HEADING = 900


def draw_svg(
    puzzle: Puzzle, position: Grid | None = None, caption: str = "", *, labels: bool = False
) -> str:
    return write_svg(picture(puzzle, position, caption, labels=labels), puzzle.title or puzzle.id)


def picture(puzzle: Puzzle, position: Grid | None, caption: str, *, labels: bool) -> Scene:
    """The puzzle, or `position` on its board, under its title, its author and `caption`."""
    byline = f"by {puzzle.author}" if puzzle.author else ""
    subtitle = one_line(" · ".join(filter(None, [caption, byline])))
    figure = with_fleet_beside(board(puzzle, position), puzzle.fleet, generous=True)
    if labels:
        figure = labelled(figure, puzzle)
    heading = _heading(one_line(puzzle.title or ""), subtitle, figure.width)
    return Scene(
        max(figure.width, heading.width) + 2 * _MARGIN,
        heading.height + figure.height + 1.6 * _MARGIN,
        [Placed(heading, _MARGIN, _MARGIN), Placed(figure, _MARGIN, _MARGIN + heading.height)],
    )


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
