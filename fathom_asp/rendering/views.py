"""The library's values as text, SVG and HTML, for `print` and for notebooks."""

import sys
from functools import singledispatch

from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.picture import draw_svg
from fathom_asp.rendering.terminal import Style, draw_board, draw_fleet


@singledispatch
def as_text(value: object) -> str:
    return repr(value)


@singledispatch
def as_svg(value: object) -> str:
    raise TypeError(f"there is no picture of a {type(value).__name__}")


@singledispatch
def as_html(value: object) -> str:
    return f"<div>{as_svg(value)}</div>"


@as_text.register
def _puzzle_text(puzzle: Puzzle) -> str:
    style = _style()
    heading = " by ".join(printable(text) for text in (puzzle.title, puzzle.author) if text)
    parts = (heading, draw_board(puzzle, puzzle.grid, style), draw_fleet(puzzle.fleet, (), style))
    return "\n".join(filter(None, parts))


@as_svg.register
def _puzzle_svg(puzzle: Puzzle) -> str:
    return draw_svg(puzzle, labels=True)


def _style() -> Style:
    """No colour, and only characters that `print` can write."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return Style(unicode=encoding.lower().startswith("utf"), colour=False)
