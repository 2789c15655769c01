"""A collection as a PDF booklet: the rules, the puzzles, any hints, then the solutions.

Importing this module needs ReportLab.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import lines_named
from fathom_asp.rendering.board_pages import PUZZLES, SOLUTIONS, board_leaf, plates
from fathom_asp.rendering.design import Design, Exhibit
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.pages import SMALLEST_TYPE, Leaf, Press
from fathom_asp.rendering.paper import MM
from fathom_asp.rendering.pdf import write_pdf
from fathom_asp.rendering.scene import Scene, in_black, one_line, smallest_type
from fathom_asp.rendering.text_pages import hint_leaves, rules_leaves

_SMALLEST_CELL_MM = 5


def make_booklet(
    exhibits: Sequence[Exhibit], design: Design, fonts: Fonts, warn: Callable[[str], None]
) -> bytes:
    """Number the puzzles from 1 and set them. One with no solution is left out at the back."""
    if not any(exhibit.solution or not design.solution for exhibit in exhibits):
        raise InputError(f"there are no {'solutions' if design.solution else 'puzzles'} to print")
    if design.sort:
        exhibits = sorted(exhibits, key=lambda e: math.inf if e.score is None else e.score)
    numbered = [replace(exhibit, number=number) for number, exhibit in enumerate(exhibits, 1)]
    title = one_line("Battleships" if design.title is None else design.title)
    pages = set_pages(numbered, Press(design, title, fonts), warn)
    return write_pdf(map(in_black, pages) if design.black else pages, title, fonts)


def set_pages(
    exhibits: Sequence[Exhibit], press: Press, warn: Callable[[str], None]
) -> list[Scene]:
    """Every page is planned before any is drawn, as a puzzle names those of its hints."""
    design = press.design
    front = [] if design.solution else [*plates(press, exhibits, PUZZLES, design.per_page)]
    rules = rules_leaves(press, exhibits) if front and design.rules_page else []
    look, follows = hint_leaves(press, exhibits)
    solved = [exhibit for exhibit in exhibits if exhibit.solution]
    answers = plates(press, solved, SOLUTIONS, None if front else design.per_page)
    # Only a booklet with a gutter is bound: its rungs must not face, and its sheets have 4 pages.
    notes = [Leaf("Notes", [])] if design.gutter else []
    if look and (len(rules) + len(front) + len(look)) % 2 == 0:
        look += notes
    later = [*look, *follows, *(board_leaf(press, plate, SOLUTIONS, {}) for plate in answers)]
    later += notes * (-(len(rules) + len(front) + len(later)) % 4)
    places: dict[int, list[int]] = defaultdict(list)
    for page, leaf in enumerate(later, len(rules) + len(front) + 1):
        for exhibit in leaf.shown:
            places[exhibit.number].append(page)
    pointers = {number: _pointers(*pages) for number, pages in places.items()}
    leaves = [*rules, *(board_leaf(press, plate, PUZZLES, pointers) for plate in front), *later]
    pages = [press.page(leaf, number) for number, leaf in enumerate(leaves, 1)]
    cells = [plate.cell / MM for plate in front]
    _check(cells, len(rules) + 1, "cells", "mm", _SMALLEST_CELL_MM, warn)
    _check([*map(smallest_type, pages)], 1, "type", "pt", SMALLEST_TYPE, warn)
    return pages


def _pointers(*pages: int) -> list[str]:
    hints = [f"hints p. {pages[0]}, {pages[1]}"] if pages[1:] else []
    return [*hints, f"solution p. {pages[-1]}"]


def _check(
    sizes: list[float], first: int, name: str, unit: str, least: int, warn: Callable[[str], None]
) -> None:
    """`sizes` has the smallest on each page, from the `first`."""
    if (smallest := math.floor(10 * min(sizes, default=least) + 0.01) / 10) < least:
        worst = first + sizes.index(min(sizes))
        under = [n for n, size in enumerate(sizes, first) if n != worst and size + 0.001 < least]
        others = f" The same goes for {lines_named(under, 'page')}." if under else ""
        warn(
            f"page {worst} has {name} of {smallest} {unit}, under the {least} {unit} that a reader"
            f" needs.{others} Put fewer on a page, or choose a larger paper."
        )
