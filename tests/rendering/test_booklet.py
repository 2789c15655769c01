import sys
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.rendering.booklet import MOST_PER_PAGE, PAPERS, Entry, make_booklet
from fathom_asp.rendering.fonts import text_width
from fathom_asp.rendering.pages import PUZZLES, Panel, lay_out
from fathom_asp.rendering.scene import Label, Piece, Placed
from tests.rendering.boards import ANSWER, AWKWARD, HARBOUR, blank

SOLVED = Entry(HARBOUR, ANSWER)


def page_texts(booklet):
    return [page.extract_text() for page in PdfReader(BytesIO(booklet.pdf), strict=True).pages]


def titled(title):
    return make_booklet([Entry(replace(HARBOUR, title=title))])


def test_puzzles_point_to_their_solutions_at_the_back():
    pages = page_texts(make_booklet([replace(SOLVED, rating="basic")] * 13, per_page=6))
    assert ["Solutions" in page for page in pages] == [False, False, False, True, True]
    assert "12. Harbour\nbasic · solution on page 4" in pages[1] and "12. Harbour" in pages[3]
    assert "13. Harbour\nbasic · solution on page 5" in pages[2] and "13. Harbour" in pages[4]


def test_a_puzzle_without_a_solution_keeps_its_number_and_is_left_out_at_the_back():
    front, back = page_texts(make_booklet([Entry(HARBOUR, remark="has no solution"), SOLVED]))
    assert "1. Harbour\nhas no solution\n" in front
    assert "2. Harbour" in back and "1. Harbour" not in back


def test_solutions_can_stand_alone():
    [page] = page_texts(make_booklet([SOLVED], solutions_only=True))
    assert "Solutions" in page


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("side", "pages"), [(6, 2), (10, 3), (15, 6), (30, 12)])
def test_bigger_boards_get_more_room(paper, side, pages):
    booklet = make_booklet([Entry(blank(side, side))] * 12, paper=paper)
    sheets = PdfReader(BytesIO(booklet.pdf)).pages
    assert len(sheets) == pages
    assert tuple(map(float, sheets[0].mediabox[2:])) == PAPERS[paper]


def boxes(shapes, left=0, top=0, scale=1):
    """The extent of each piece and label on the page."""
    for shape in shapes:
        if isinstance(shape, Placed):
            place = left + shape.x * scale, top + shape.y * scale
            yield from boxes(shape.scene.shapes, *place, scale * shape.scale)
        elif isinstance(shape, Piece):
            x, y = left + shape.x * scale, top + shape.y * scale
            yield x, y, x + shape.side * scale, y + shape.side * scale
        elif isinstance(shape, Label):
            width = text_width(shape.text, shape.size, shape.bold) * scale
            x = left + shape.x * scale - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            y = top + shape.y * scale
            yield x, y - 0.75 * shape.size * scale, x + width, y


@pytest.mark.parametrize("puzzle", AWKWARD)
@pytest.mark.parametrize("places", [1, 4, MOST_PER_PAGE])
def test_nothing_runs_into_the_margins(puzzle, places):
    width, height = paper = PAPERS["letter"]
    panels = [Panel(puzzle, None, puzzle.title or "", puzzle.author or "")] * places
    page = lay_out(panels, places, PUZZLES, paper, "W" * 200, 1)
    lefts, tops, rights, bottoms = zip(*boxes(page.shapes), strict=True)
    assert min(lefts) > 41 and min(tops) > 41
    assert max(rights) < width - 41 and max(bottoms) < height - 35


def test_the_same_input_gives_the_same_bytes():
    first = titled("Бой 海戦").pdf
    titled("Другой 배")
    assert titled("Бой 海戦").pdf == first


@pytest.mark.parametrize("title", ["Café (à) \\ “Noël”", "<b>&amp;</b>"])
def test_western_titles_are_set_as_written(title):
    booklet = titled(title)
    assert title in page_texts(booklet)[0] and not booklet.warnings


@pytest.mark.parametrize("title", ["Łódź", "Морской", "Ναυμαχία", "パズル", "배틀쉽"])
def test_other_scripts_are_set_as_written_or_warned_of(title):
    booklet = titled(title)
    assert title in page_texts(booklet)[0] or "puzzle 1" in booklet.warnings[0]


@pytest.mark.parametrize(("title", "shown"), [("שם", r"\u05e9\u05dd"), ("🚢", r"\U0001f6a2")])
def test_what_cannot_be_set_is_spelled_out_with_a_warning(title, shown):
    booklet = titled(title)
    assert shown in page_texts(booklet)[0]
    assert "title of puzzle 1" in booklet.warnings[0]


@pytest.mark.parametrize(
    ("entries", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        ([Entry(HARBOUR)], {"solutions_only": True}, "no solutions"),
        ([SOLVED], {"paper": "a5"}, "a4 or letter"),
        ([SOLVED], {"per_page": 0}, "1 to 12"),
    ],
)
def test_impossible_requests_are_refused(entries, options, cause):
    with pytest.raises(InputError, match=cause):
        make_booklet(entries, **options)


def test_without_reportlab_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    with pytest.raises(FathomError, match=r'pip install "\.\[pdf\]"'):
        make_booklet([SOLVED])
