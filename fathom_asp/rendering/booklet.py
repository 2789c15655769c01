"""A collection as a PDF booklet: the puzzles, then any hints, then the solutions.

Importing this module needs ReportLab.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fathom_asp.model.errors import InputError
from fathom_asp.rendering.design import Design, Exhibit
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.pages import PUZZLES, SOLUTIONS, Press
from fathom_asp.rendering.pdf import write_pdf
from fathom_asp.rendering.scene import Scene, one_line


def make_booklet(exhibits: Sequence[Exhibit], design: Design, fonts: Fonts) -> bytes:
    """Number the puzzles from 1 and set them. One with no solution is left out at the back."""
    if not any(exhibit.solution or not design.solution for exhibit in exhibits):
        raise InputError(f"there are no {'solutions' if design.solution else 'puzzles'} to print")
    if design.sort:
        exhibits = sorted(exhibits, key=lambda e: math.inf if e.score is None else e.score)
    numbered = [replace(exhibit, number=number) for number, exhibit in enumerate(exhibits, 1)]
    title = one_line("Battleships" if design.title is None else design.title)
    return write_pdf(_pages(numbered, design, Press(design, title, fonts)), title, fonts)


def _pages(exhibits: Sequence[Exhibit], design: Design, press: Press) -> Iterator[Scene]:
    """Every page is planned before any is drawn, as a puzzle names those of its hint and answer."""
    front = [] if design.solution else list(press.paginate(exhibits, PUZZLES, design.per_page))
    middle = press.hint_pages(exhibits, len(front) + 1)
    solved = [exhibit for exhibit in exhibits if exhibit.solution]
    back = list(press.paginate(solved, SOLUTIONS, None if front else design.per_page))
    later = [("hint", shown) for shown, _ in middle] + [("solution", shown) for shown, _ in back]
    pointers = defaultdict(list)
    for page, (name, shown) in enumerate(later, len(front) + 1):
        for exhibit in shown:
            pointers[exhibit.number].append(f"{name} p. {page}")
    for page, (shown, places) in enumerate(front, 1):
        yield press.board_page(shown, places, PUZZLES, page, pointers)
    yield from (scene for _, scene in middle)
    for page, (shown, places) in enumerate(back, len(front) + len(middle) + 1):
        yield press.board_page(shown, places, SOLUTIONS, page, {})
