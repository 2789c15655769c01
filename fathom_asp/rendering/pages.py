"""Share boards out among pages, and lay each page out in points."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.figure import board, with_fleet_below, with_fleet_beside
from fathom_asp.rendering.fonts import settable, text_width
from fathom_asp.rendering.look import CELL, PALETTE
from fathom_asp.rendering.scene import Anchor, Label, Path, Placed, Scene, Shape, shortened

_MARGIN, _HEADER, _FOOTER, _GUTTER = 42, 44, 18, 28


class Section(NamedTuple):
    """A part of the booklet. Cell sizes are in points."""

    name: str
    footer: str
    solved: bool
    crowds: tuple[int, ...]  # The numbers of boards to try on a page, most first.
    smallest_cell: float
    largest_cell: float
    type_size: float


PUZZLES = Section(
    "Puzzles",
    "Find the fleet. Ships never touch, even at a corner. "
    "Each number counts the ship pieces in its row or column.",
    solved=False,
    crowds=(6, 4, 2, 1),
    smallest_cell=17,  # Room for a pencil.
    largest_cell=36,
    type_size=12,
)
SOLUTIONS = Section(
    "Solutions",
    "",
    solved=True,
    crowds=(12, 6, 4, 2, 1),
    smallest_cell=7,
    largest_cell=22,
    type_size=9.5,
)


class Panel(NamedTuple):
    """One board with the two lines above it."""

    puzzle: Puzzle
    solution: Grid | None
    heading: str
    caption: str


class Page(NamedTuple):
    """Which boards stand on a page, and how many it has places for."""

    boards: range
    places: int


def paginate(
    puzzles: Sequence[Puzzle], section: Section, paper: tuple[float, float], per_page: int | None
) -> Iterator[Page]:
    """Pages of `per_page` boards, or else of as many as keep their cells big enough."""
    start = 0
    while start < len(puzzles):
        places = per_page or _most_that_fit(puzzles, start, section, paper)
        yield Page(range(start, min(start + places, len(puzzles))), places)
        start += places


def lay_out(
    panels: Sequence[Panel],
    places: int,
    section: Section,
    paper: tuple[float, float],
    title: str,
    number: int,
) -> Scene:
    """Page `number`, with its running head and its foot."""
    width, height = paper
    right, rule, foot = width - _MARGIN, _MARGIN + 22, height - _MARGIN + 6
    room = right - _MARGIN
    shapes: list[Shape] = [
        _line(title, _MARGIN, rule - 8, 16, room - 70, bold=True),
        _line(section.name, right, rule - 8, 10, 60, anchor="end"),
        Path(f"M {_MARGIN} {rule} L {right:g} {rule}", PALETTE["ink"], 0.8),
        _line(section.footer, _MARGIN, foot, 8, room - 30),
        _line(str(number), right, foot, 9, 30, anchor="end", bold=True),
    ]
    across, slot_width, slot_height = _slots(places, paper)
    for place, panel in enumerate(panels):
        row, col = divmod(place, across)
        x = _MARGIN + col * (slot_width + _GUTTER)
        y = _MARGIN + _HEADER + row * (slot_height + _GUTTER)
        figure, scale = _fitted(panel.puzzle, panel.solution, section, slot_width, slot_height)
        size = section.type_size
        shapes += [
            _line(panel.heading, x, y + 0.8 * size, size, slot_width, bold=True),
            _line(panel.caption, x, y + 1.85 * size, 0.72 * size, slot_width),
            Placed(figure, x, y + _heading_height(section), scale),
        ]
    return Scene(width, height, shapes)


def _most_that_fit(
    puzzles: Sequence[Puzzle], start: int, section: Section, paper: tuple[float, float]
) -> int:
    def fit(places: int) -> bool:
        _, width, height = _slots(places, paper)
        return all(
            _fitted(puzzle, None, section, width, height)[1] * CELL >= section.smallest_cell
            for puzzle in puzzles[start : start + places]
        )

    fitting = [places for places in section.crowds if fit(places)] or [1]
    # A booklet of very few puzzles may as well use its one page.
    return min((places for places in fitting if places >= len(puzzles)), default=fitting[0])


def _slots(places: int, paper: tuple[float, float]) -> tuple[int, float, float]:
    """How many boards stand side by side, and the width and the height of each one's place."""
    across = 1 if places <= 3 else 2 if places <= 8 else 3
    down = ceil(places / across)
    width = paper[0] - 2 * _MARGIN
    height = paper[1] - 2 * _MARGIN - _HEADER - _FOOTER
    return across, (width + _GUTTER) / across - _GUTTER, (height + _GUTTER) / down - _GUTTER


def _fitted(
    puzzle: Puzzle, solution: Grid | None, section: Section, width: float, height: float
) -> tuple[Scene, float]:
    """The figure that comes out largest in a place, and its scale."""
    grid = board(puzzle, solution, calm=True)
    figures = [grid]
    if not section.solved:
        figures = [
            with_fleet(grid, puzzle.fleet, generous=generous)
            for generous in (True, False)
            for with_fleet in (with_fleet_beside, with_fleet_below)
        ]
    height -= _heading_height(section)

    def scale(figure: Scene) -> float:
        return min(width / figure.width, height / figure.height, section.largest_cell / CELL)

    # The earlier figures look better, which is worth slightly smaller cells.
    best = next(figure for figure in figures if scale(figure) >= 0.96 * max(map(scale, figures)))
    return best, scale(best)


def _heading_height(section: Section) -> float:
    return 2.6 * section.type_size


def _line(
    text: str,
    x: float,
    y: float,
    size: float,
    room: float,
    *,
    anchor: Anchor = "start",
    bold: bool = False,
) -> Label:
    shown = shortened(settable(text, bold), room, lambda part: text_width(part, size, bold))
    return Label(shown, x, y, size, PALETTE["ink" if bold else "muted"], anchor, bold)
