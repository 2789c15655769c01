"""Share boards and hints out among pages, and lay each page out in points."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.design import GRADES, PAPERS, BreakIn, Design, Exhibit
from fathom_asp.rendering.figure import board, labelled, stars, with_fleet_below, with_fleet_beside
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.look import CELL, PALETTE
from fathom_asp.rendering.scene import (
    Anchor,
    Label,
    Path,
    Placed,
    Scene,
    Shape,
    one_line,
    shortened,
)

_MARGIN, _HEADER, _FOOTER, _GUTTER = 42, 44, 18, 28
_HEADING_LINES = 2.6
_HINT_SIZE, _HINT_LEADING, _HINT_CELL = 9, 11.5, 11
_HINT_FOOTER = (
    "Each hint starts where the routine steps end. r3c5 is the cell in row 3 and column 5."
)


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


class Press:
    """Sets the pages of one booklet."""

    def __init__(self, design: Design, title: str, fonts: Fonts) -> None:
        self._width, self._height = PAPERS[design.paper]
        self._labels = design.labels or design.hints  # Hints name cells.
        self._ratings = design.ratings
        self._title = title
        self._fonts = fonts

    def paginate(
        self, exhibits: Sequence[Exhibit], section: Section, per_page: int | None
    ) -> Iterator[tuple[Sequence[Exhibit], int]]:
        """Each page's boards and places: `per_page`, or as many as keep the cells big enough."""
        start = 0
        while start < len(exhibits):
            places = per_page or self._most_that_fit(exhibits, start, section)
            yield exhibits[start : start + places], places
            start += places

    def board_page(
        self,
        exhibits: Sequence[Exhibit],
        places: int,
        section: Section,
        number: int,
        pointers: Mapping[int, Sequence[str]],
    ) -> Scene:
        """Each board has two lines above it. The second ends with its number's `pointers`."""
        shapes: list[Shape] = []
        across, width, height = self._slots(places)
        size = section.type_size
        for place, exhibit in enumerate(exhibits):
            row, col = divmod(place, across)
            x = _MARGIN + col * (width + _GUTTER)
            y = _MARGIN + _HEADER + row * (height + _GUTTER)
            figure, scale = self._fitted(exhibit, section, width, height)
            level = exhibit.level if self._ratings and not section.solved else None
            author = None if section.solved else exhibit.puzzle.author
            notes = [level and GRADES[level], exhibit.remark, author and f"by {author}"]
            caption = " · ".join(filter(None, [*notes, *pointers.get(exhibit.number, ())]))
            grade = stars(level, 0.85 * size)
            indent = grade.width
            shapes += [
                self._line(exhibit.heading, x, y + 0.8 * size, size, width, bold=True),
                Placed(grade, x, y + 1.15 * size),
                self._line(caption, x + indent, y + 1.85 * size, 0.72 * size, width - indent),
                Placed(figure, x, y + _HEADING_LINES * size, scale),
            ]
        return self._page(shapes, section.name, section.footer, number)

    def hint_pages(
        self, exhibits: Sequence[Exhibit], first_number: int
    ) -> list[tuple[Sequence[Exhibit], Scene]]:
        """Set hints under their headings, in two columns. With each page, the hints on it."""
        width, depth = self._slots(4)[1], self._slots(1)[2]
        pages: list[tuple[list[Exhibit], list[Shape]]] = []
        column, used = -1, depth
        for exhibit in exhibits:
            if exhibit.hint is None:
                continue
            block = self._hint_block(exhibit.heading, exhibit.puzzle, exhibit.hint, width)
            if used + block.height > depth:
                column, used = column + 1, 0
            if column // 2 == len(pages):
                pages.append(([], []))
            shown, shapes = pages[-1]
            shown.append(exhibit)
            x, y = _MARGIN + column % 2 * (width + _GUTTER), _MARGIN + _HEADER + used
            shapes.append(Placed(block, x, y, min(1, depth / block.height)))
            used += block.height + _GUTTER / 2
        return [
            (shown, self._page(shapes, "Hints", _HINT_FOOTER, number))
            for number, (shown, shapes) in enumerate(pages, first_number)
        ]

    def _hint_block(self, heading: str, puzzle: Puzzle, hint: BreakIn, width: float) -> Scene:
        """The text stands beside a small board, and below a large one."""
        figure = labelled(board(puzzle, hint.position, tints={"evidence": hint.evidence}), puzzle)
        scale = min(_HINT_CELL / CELL, width / max(figure.width, figure.height))
        top = 1.7 * _HINT_SIZE
        bottom = top + figure.height * scale
        x, y = (
            (figure.width * scale + 6, top) if figure.width * scale < 0.6 * width else (0, bottom)
        )
        shapes: list[Shape] = [
            self._line(heading, 0, _HINT_SIZE, 1.1 * _HINT_SIZE, width, bold=True),
            Placed(figure, 0, top, scale),
        ]
        for number, paragraph in enumerate(hint.text.splitlines()):
            y += _HINT_LEADING / 3 if number else 0
            for line in self._wrapped(paragraph, width - x):
                y += _HINT_LEADING
                shapes.append(Label(line, x, y, _HINT_SIZE, PALETTE["muted" if number else "ink"]))
        return Scene(width, max(y, bottom), shapes)

    def _page(self, body: list[Shape], name: str, footer: str, number: int) -> Scene:
        right, rule, foot = self._width - _MARGIN, _MARGIN + 22, self._height - _MARGIN + 6
        room = right - _MARGIN
        furniture: list[Shape] = [
            self._line(self._title, _MARGIN, rule - 8, 16, room - 70, bold=True),
            self._line(name, right, rule - 8, 10, 60, anchor="end"),
            Path(f"M {_MARGIN} {rule} L {right:g} {rule}", PALETTE["ink"], 0.8),
            self._line(footer, _MARGIN, foot, 8, room - 30),
            self._line(str(number), right, foot, 9, 30, anchor="end", bold=True),
        ]
        return Scene(self._width, self._height, furniture + body)

    def _most_that_fit(self, exhibits: Sequence[Exhibit], start: int, section: Section) -> int:
        def fit(places: int) -> bool:
            _, width, height = self._slots(places)
            shown = exhibits[start : start + places]
            scales = (self._fitted(exhibit, section, width, height)[1] for exhibit in shown)
            return all(scale * CELL >= section.smallest_cell for scale in scales)

        fitting = [places for places in section.crowds if fit(places)] or [1]
        # A booklet of very few puzzles may as well use its one page.
        return min((places for places in fitting if places >= len(exhibits)), default=fitting[0])

    def _slots(self, places: int) -> tuple[int, float, float]:
        """How many boards stand side by side, and the width and the height of each one's place."""
        across = 1 if places <= 3 else 2 if places <= 8 else 3
        down = ceil(places / across)
        width = self._width - 2 * _MARGIN
        height = self._height - 2 * _MARGIN - _HEADER - _FOOTER
        return across, (width + _GUTTER) / across - _GUTTER, (height + _GUTTER) / down - _GUTTER

    def _fitted(
        self, exhibit: Exhibit, section: Section, width: float, height: float
    ) -> tuple[Scene, float]:
        """The figure that comes out largest in a place, and its scale."""
        puzzle = exhibit.puzzle
        grid = board(puzzle, exhibit.solution if section.solved else None, calm=True)
        figures = [grid]
        if not section.solved:
            figures = [
                with_fleet(grid, puzzle.fleet, generous=generous)
                for generous in (True, False)
                for with_fleet in (with_fleet_beside, with_fleet_below)
            ]
        if self._labels:
            figures = [labelled(figure, puzzle) for figure in figures]
        height -= _HEADING_LINES * section.type_size

        def scale(figure: Scene) -> float:
            return min(width / figure.width, height / figure.height, section.largest_cell / CELL)

        # The earlier figures look better, which is worth slightly smaller cells.
        best = next(f for f in figures if scale(f) >= 0.96 * max(map(scale, figures)))
        return best, scale(best)

    def _wrapped(self, text: str, room: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self._fonts.width(f"{lines[-1]} {word}", _HINT_SIZE, False) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _line(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        room: float,
        *,
        anchor: Anchor = "start",
        bold: bool = False,
    ) -> Label:
        """A line that is too long is set up to a quarter smaller before it is cut."""
        text = one_line(text)
        size = max(0.75 * size, min(size, room / (self._fonts.width(text, 1, bold) + 0.01)))
        shown = shortened(text, room, lambda part: self._fonts.width(part, size, bold))
        return Label(shown, x, y, size, PALETTE["ink" if bold else "muted"], anchor, bold)
