"""A collection as a PDF booklet: several puzzles to a page, and the solutions at the back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.scene import Scene, one_line

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MOST_PER_PAGE = 12


@dataclass(frozen=True)
class Entry:
    """A puzzle for the booklet. Without a `solution` it is left out at the back.

    `rating` is printed under the puzzle's title; `remark` there and beside the solution too.
    """

    puzzle: Puzzle
    solution: Grid | None = None
    rating: str = ""
    remark: str = ""


_Numbered = list[tuple[int, Entry]]


class Booklet(NamedTuple):
    """The file's bytes, and a warning for each text that may not show as it was written."""

    pdf: bytes
    warnings: list[str]


def require_reportlab() -> None:
    """Say how to get ReportLab if it is missing. Worth calling before slow work for a booklet."""
    try:
        import reportlab.pdfgen.canvas  # noqa: F401
    except ImportError as error:
        raise FathomError(
            "writing a PDF needs ReportLab, which is not installed; "
            'run pip install ".[pdf]" in the fathom-asp checkout'
        ) from error


def make_booklet(
    entries: Sequence[Entry],
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    solutions_only: bool = False,
) -> Booklet:
    """Number the puzzles from 1 and set them, by default as many to a page as stay legible."""
    if paper not in PAPERS:
        raise InputError(f"there is no paper {paper!r}; choose {listed(PAPERS, 'or')}")
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise InputError(f"a page takes 1 to {MOST_PER_PAGE} puzzles, not {per_page}")
    numbered = list(enumerate(entries, 1))
    posed = [] if solutions_only else numbered
    solved = [(number, entry) for number, entry in numbered if entry.solution]
    if not posed and not solved:
        raise InputError(f"there are no {'solutions' if solutions_only else 'puzzles'} to print")
    require_reportlab()
    from fathom_asp.rendering.pdf import write_pdf

    title = "Battleships" if title is None else title
    pages = _pages(posed, solved, title, PAPERS[paper], per_page)
    return Booklet(write_pdf(pages, one_line(title)), list(_warnings(title, posed, solved)))


def _pages(
    posed: _Numbered,
    solved: _Numbered,
    title: str,
    paper: tuple[float, float],
    per_page: int | None,
) -> Iterator[Scene]:
    from fathom_asp.rendering.pages import PUZZLES, SOLUTIONS, Panel, lay_out, paginate

    front = list(paginate([entry.puzzle for _, entry in posed], PUZZLES, paper, per_page))
    back = list(
        paginate(
            [entry.puzzle for _, entry in solved], SOLUTIONS, paper, None if posed else per_page
        )
    )
    pointers = {
        solved[index][0]: f"solution on page {page_number}"
        for page_number, page in enumerate(back, len(front) + 1)
        for index in page.boards
    }

    def question(number: int, entry: Entry) -> Panel:
        author = entry.puzzle.author and f"by {entry.puzzle.author}"
        notes = [entry.rating, entry.remark, pointers.get(number), author]
        return Panel(entry.puzzle, None, _heading(number, entry), " · ".join(filter(None, notes)))

    def answer(number: int, entry: Entry) -> Panel:
        return Panel(entry.puzzle, entry.solution, _heading(number, entry), entry.remark)

    for page_number, page in enumerate(front + back, 1):
        if page_number <= len(front):
            section, panels = PUZZLES, [question(*posed[index]) for index in page.boards]
        else:
            section, panels = SOLUTIONS, [answer(*solved[index]) for index in page.boards]
        yield lay_out(panels, page.places, section, paper, title, page_number)


def _heading(number: int, entry: Entry) -> str:
    name = entry.puzzle.title or entry.puzzle.id
    return f"{number}. {name}" if name else f"Puzzle {number}"


def _warnings(title: str, posed: _Numbered, solved: _Numbered) -> Iterator[str]:
    from fathom_asp.rendering.fonts import shortcoming

    texts = [("the booklet's title", title, True)]
    for number, entry in posed or solved:
        texts.append((f"the title of puzzle {number}", _heading(number, entry), True))
    for number, entry in posed:
        texts.append((f"the author of puzzle {number}", entry.puzzle.author or "", False))
    for name, text, bold in texts:
        if fault := shortcoming(text, bold):
            yield f"{name} {fault}"
