"""Share boards out among pages, each as large as its page allows."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.design import GRADES, Exhibit
from fathom_asp.rendering.figure import board, labelled, stars, with_fleet_below, with_fleet_beside
from fathom_asp.rendering.look import CELL, LABEL_SIZE
from fathom_asp.rendering.pages import GAP, SMALLEST_TYPE, Leaf, Press
from fathom_asp.rendering.paper import MM
from fathom_asp.rendering.scene import Placed, Scene, Shape, smallest_type

_LARGEST_CELL = 20 * MM
_EMPTY_PLACE = 0.9
"""A grid with a place left empty is taken only for cells that are so much larger."""


class Section(NamedTuple):
    name: str
    solved: bool
    crowds: tuple[int, ...]  # The numbers of boards to try on a page, most first.
    smallest_cell: float


PUZZLES = Section("Puzzles", False, (6, 4, 2, 1), 6 * MM)  # Room for a pencil.
SOLUTIONS = Section("Solutions", True, (12, 9, 6, 4, 2, 1), 3 * MM)


class Plate(NamedTuple):
    """The boards of one page, each with its scale, in a grid of places."""

    exhibits: Sequence[Exhibit]
    figures: Sequence[tuple[Scene, float]]
    across: int
    down: int

    @property
    def cell(self) -> float:
        return CELL * min(scale for _, scale in self.figures)


def largest_type(puzzle: Puzzle) -> float:
    """In the units of `look`. Any larger, and the names of two columns would meet."""
    return 60 if puzzle.width <= 10 else 52


def plates(
    press: Press, exhibits: Sequence[Exhibit], section: Section, per_page: int | None
) -> Iterator[Plate]:
    """`per_page` boards to a page, or as many as keep the cells and the type big enough."""

    def legible(plate: Plate) -> bool:
        types = (smallest_type(figure) * scale for figure, scale in plate.figures)
        return plate.cell >= section.smallest_cell and min(types) >= SMALLEST_TYPE

    # A booklet of very few puzzles may as well use its one page.
    most = min((n for n in section.crowds if n >= len(exhibits)), default=section.crowds[0])
    crowds = [per_page] if per_page else [n for n in section.crowds if n <= most]
    start = 0
    while start < len(exhibits):
        for places in crowds:
            if legible(plate := _plate(press, exhibits[start : start + places], places, section)):
                break
        yield plate
        start += places


def board_leaf(
    press: Press, plate: Plate, section: Section, pointers: Mapping[int, Sequence[str]]
) -> Leaf:
    """Each board stands in the middle of its place. Its caption ends with its `pointers`."""
    shapes: list[Shape] = []
    width, height = _place(press, plate.across, plate.down)
    size, head = press.size + 1.5, _head(press, section)
    tallest = head + max(figure.height * scale for figure, scale in plate.figures)
    for place, exhibit in enumerate(plate.exhibits):
        (figure, scale), (row, col) = plate.figures[place], divmod(place, plate.across)
        indent = (width - figure.width * scale) / 2
        x, y = col * (width + GAP) + indent, row * (height + GAP) + (height - tallest) / 2
        # The heading starts where its board does, unless that is too narrow for it.
        left = x - indent * (2 * indent > 0.6 * width)
        room = col * (width + GAP) + width - left
        # A number that is cut off would leave a board that cannot be found.
        whole = press.fits(f"Puzzle {exhibit.number}", room, size, bold=True)
        heading = exhibit.heading if whole else str(exhibit.number)
        shapes += [
            press.line(heading, left, y + 0.8 * size, size, room, bold=True),
            Placed(_caption(press, exhibit, section, pointers, room), left, y + 1.15 * size),
            Placed(figure, x, y + head, scale),
        ]
    return Leaf(section.name, shapes, plate.exhibits)


def _caption(
    press: Press,
    exhibit: Exhibit,
    section: Section,
    pointers: Mapping[int, Sequence[str]],
    room: float,
) -> Scene:
    level = exhibit.level if press.design.ratings and not section.solved else None
    author = None if section.solved else exhibit.puzzle.author
    grade = stars(level, press.size)
    if grade.width > room / 2:
        grade = stars(None, press.size)
    notes = [*filter(None, [level and GRADES[level], exhibit.remark, author and f"by {author}"])]
    room -= grade.width
    for pointer in pointers.get(exhibit.number, ()):
        notes += [pointer] * press.fits(" · ".join([*notes, pointer]), room)
    text = press.line(" · ".join(notes), grade.width, 0.8 * press.size, press.size - 1, room)
    return Scene(room, press.size, [*grade.shapes, text])


def _head(press: Press, section: Section) -> float:
    """The room above a board. A solution has a caption only if its puzzle is not sound."""
    return (press.size + 1.5) * (2.1 if section.solved else 2.4)


def _place(press: Press, across: int, down: int) -> tuple[float, float]:
    return (press.width + GAP) / across - GAP, (press.height + GAP) / down - GAP


def _plate(press: Press, exhibits: Sequence[Exhibit], places: int, section: Section) -> Plate:
    plain = [_figures(press, exhibit, section) for exhibit in exhibits]

    def scale(figure: Scene, across: int) -> float:
        width, height = _place(press, across, ceil(places / across))
        height = max(height - _head(press, section), 1)
        return min(max(width, 1) / figure.width, height / figure.height, _LARGEST_CELL / CELL)

    def worth(across: int) -> float:
        least = min(max(scale(figure, across) for figure in own) for own in plain)
        return least * (_EMPTY_PLACE if places % across else 1)

    def fitted(exhibit: Exhibit, figures: list[Scene], across: int) -> tuple[Scene, float]:
        def best(figures: list[Scene]) -> Scene:
            # The earlier figures look better, which is worth slightly smaller cells.
            most = max(scale(figure, across) for figure in figures)
            return next(figure for figure in figures if scale(figure, across) >= 0.97 * most)

        # Larger labels take a little from the cells.
        needed = SMALLEST_TYPE / (0.93 * scale(best(figures), across))
        if needed > LABEL_SIZE:
            figures = _figures(press, exhibit, section, min(needed, largest_type(exhibit.puzzle)))
        return best(figures), scale(best(figures), across)

    across = max(range(1, places + 1), key=worth)
    figures = [fitted(*pair, across) for pair in zip(exhibits, plain, strict=True)]
    return Plate(exhibits, figures, across, ceil(places / across))


def _figures(press: Press, exhibit: Exhibit, section: Section, least: float = 0) -> list[Scene]:
    """The ways to draw a board, with type of at least some size."""
    puzzle, design = exhibit.puzzle, press.design
    grid = board(puzzle, exhibit.solution if section.solved else None, calm=True, least_type=least)
    figures = [
        with_fleet(grid, puzzle.fleet, generous=generous)
        for generous in (() if section.solved else (True, False))
        for with_fleet in (with_fleet_beside, with_fleet_below)
    ] or [grid]
    named = design.labels or (design.hints and not section.solved)  # Hints name cells.
    return [labelled(figure, puzzle, least) for figure in figures] if named else figures
