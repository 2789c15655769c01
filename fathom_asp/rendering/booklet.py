"""A collection as a PDF booklet: the puzzles, then any hints, then the solutions.

Importing this module needs ReportLab.
"""

import math
from collections.abc import Iterator, Sequence

from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import level_rank
from fathom_asp.rendering.design import GRADES, Design, Entry
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.pages import PUZZLES, SOLUTIONS, Panel, Press
from fathom_asp.rendering.pdf import write_pdf
from fathom_asp.rendering.scene import Scene, one_line

_Numbered = list[tuple[int, Entry]]


def make_booklet(entries: Sequence[Entry], design: Design, fonts: Fonts) -> bytes:
    """Number the puzzles from 1 and set them. An entry with no solution is left out at the back."""
    if design.sort:
        entries = sorted(entries, key=lambda e: math.inf if e.score is None else e.score)
    numbered = list(enumerate(entries, 1))
    posed = [] if design.solution else numbered
    solved = [(number, entry) for number, entry in numbered if entry.solution]
    if not posed and not solved:
        raise InputError(f"there are no {'solutions' if design.solution else 'puzzles'} to print")
    hinted = [(number, entry) for number, entry in numbered if entry.hint]
    title = one_line("Battleships" if design.title is None else design.title)
    press = Press(design, title, fonts)
    return write_pdf(_pages(posed, hinted, solved, design, press), title, fonts)


def _pages(
    posed: _Numbered, hinted: _Numbered, solved: _Numbered, design: Design, press: Press
) -> Iterator[Scene]:
    front = list(press.paginate([entry.puzzle for _, entry in posed], PUZZLES, design.per_page))
    hints = [(_heading(n, entry), entry.puzzle, entry.hint) for n, entry in hinted if entry.hint]
    middle = press.hint_pages(hints, len(front) + 1)
    crowd = None if posed else design.per_page
    back = list(press.paginate([entry.puzzle for _, entry in solved], SOLUTIONS, crowd))
    first_back = len(front) + len(middle) + 1
    hint_page = {
        hinted[index][0]: page
        for page, (indexes, _) in enumerate(middle, len(front) + 1)
        for index in indexes
    }
    solution_page = {
        solved[index][0]: page
        for page, (indexes, _) in enumerate(back, first_back)
        for index in indexes
    }

    def question(number: int, entry: Entry) -> Panel:
        level = entry.level if design.ratings else None
        author = entry.puzzle.author and f"by {entry.puzzle.author}"
        pointers = (
            f"{name} p. {pages[number]}"
            for name, pages in (("hint", hint_page), ("solution", solution_page))
            if number in pages
        )
        caption = " · ".join(
            filter(None, [level and GRADES[level], entry.remark, author, *pointers])
        )
        stars = level_rank(level) + 1 if level else 0
        return Panel(entry.puzzle, None, _heading(number, entry), caption, stars)

    def answer(number: int, entry: Entry) -> Panel:
        return Panel(entry.puzzle, entry.solution, _heading(number, entry), entry.remark)

    for page, (indexes, places) in enumerate(front, 1):
        yield press.board_page([question(*posed[n]) for n in indexes], places, PUZZLES, page)
    yield from (scene for _, scene in middle)
    for page, (indexes, places) in enumerate(back, first_back):
        yield press.board_page([answer(*solved[n]) for n in indexes], places, SOLUTIONS, page)


def _heading(number: int, entry: Entry) -> str:
    title = one_line(entry.puzzle.title or "")
    return f"{number}. {title}" if title else f"Puzzle {number}"
