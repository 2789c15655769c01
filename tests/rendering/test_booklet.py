import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
import reportlab
from pypdf import PdfReader

from fathom_asp.model.errors import InputError
from fathom_asp.rendering import fonts
from fathom_asp.rendering.booklet import make_booklet
from fathom_asp.rendering.design import MOST_PER_PAGE, PAPERS, BreakIn, Design, Exhibit
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.pages import PUZZLES, Press
from fathom_asp.rendering.publishing import render
from fathom_asp.rendering.scene import Label, Placed, Stamp
from tests.rendering.boards import ANSWER, AWKWARD, HARBOUR, blank

SOLVED = Exhibit(HARBOUR, ANSWER)


def booklet(exhibits, **options):
    return make_booklet(exhibits, Design(**options), Fonts())


def page_texts(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf), strict=True).pages]


def titled(title, **options):
    return render(replace(HARBOUR, title=title), format="pdf", ratings=False, **options)


def test_puzzles_point_to_their_solutions_at_the_back():
    pages = page_texts(booklet([replace(SOLVED, level="basic")] * 13, per_page=6))
    assert ["Solutions" in page for page in pages] == [False, False, False, True, True]
    assert "12. Harbour\nEasy · solution p. 4" in pages[1] and "12. Harbour" in pages[3]
    assert "13. Harbour\nEasy · solution p. 5" in pages[2] and "13. Harbour" in pages[4]


def test_a_puzzle_with_no_title_is_headed_by_its_number_alone():
    for page in page_texts(booklet([Exhibit(replace(HARBOUR, title=None, id="6x6-7-1"), ANSWER)])):
        assert "Puzzle 1" in page and "6x6" not in page


def test_sorting_numbers_the_easiest_first_and_the_unrated_last():
    scores = {"C": 80, "D": None, "A": 0, "B": 9}
    exhibits = [Exhibit(replace(HARBOUR, title=t), ANSWER, score=s) for t, s in scores.items()]
    for page in page_texts(booklet(exhibits, sort=True)):
        assert re.findall(r"\d\. [A-D]", page) == ["1. A", "2. B", "3. C", "4. D"]


def test_long_hints_are_whole_and_on_the_pages_that_are_named():
    hints = [f"start{n} {'word ' * 100 * n}end{n}" for n in range(1, 6)]
    pages = page_texts(
        booklet([replace(SOLVED, hint=BreakIn(hint, ANSWER)) for hint in hints], hints=True)
    )
    named = [int(page) for page in re.findall(r"hint p\. (\d+)", pages[0])]
    assert len(named) == 5 and len(set(named)) > 1
    assert all(f"start{n}" in pages[page - 1] for n, page in enumerate(named, 1))
    assert "".join(pages).count("word") == 100 * 15
    assert f"solution p. {len(pages)}" in pages[0]


def test_a_puzzle_without_a_solution_keeps_its_number_and_is_left_out_at_the_back():
    front, back = page_texts(booklet([Exhibit(HARBOUR, remark="has no solution"), SOLVED]))
    assert "1. Harbour\nhas no solution\n" in front
    assert "2. Harbour" in back and "1. Harbour" not in back


def test_solutions_can_stand_alone():
    [page] = page_texts(booklet([SOLVED], solution=True))
    assert "Solutions" in page


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("side", "pages"), [(6, 2), (10, 3), (15, 6), (30, 12)])
def test_bigger_boards_get_more_room(paper, side, pages):
    sheets = PdfReader(BytesIO(booklet([Exhibit(blank(side, side))] * 12, paper=paper))).pages
    assert len(sheets) == pages
    assert tuple(map(float, sheets[0].mediabox[2:])) == PAPERS[paper]


def boxes(shapes, left=0, top=0, scale=1):
    """The extent of each piece and label on the page."""
    for shape in shapes:
        if isinstance(shape, Placed):
            place = left + shape.x * scale, top + shape.y * scale
            yield from boxes(shape.scene.shapes, *place, scale * shape.scale)
        elif isinstance(shape, Stamp):
            x, y = left + shape.x * scale, top + shape.y * scale
            yield x, y, x + shape.side * scale, y + shape.side * scale
        elif isinstance(shape, Label):
            width = Fonts().width(shape.text, shape.size, shape.bold) * scale
            x = left + shape.x * scale - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            y = top + shape.y * scale
            yield x, y - 0.75 * shape.size * scale, x + width, y


@pytest.mark.parametrize("puzzle", AWKWARD)
@pytest.mark.parametrize("places", [1, 4, MOST_PER_PAGE])
def test_nothing_runs_into_the_margins(puzzle, places):
    width, height = PAPERS["letter"]
    press = Press(Design(paper="letter", labels=places > 1), "W" * 200, Fonts())
    page = press.board_page([Exhibit(puzzle, level="cases")] * places, places, PUZZLES, 1, {})
    lefts, tops, rights, bottoms = zip(*boxes(page.shapes), strict=True)
    assert min(lefts) > 41 and min(tops) > 41
    assert max(rights) < width - 41 and max(bottoms) < height - 35


VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"


def test_the_same_input_gives_the_same_bytes():
    first = titled("Łeba", font=VERA)
    titled("Ğıç", font=VERA)
    assert titled("Łeba", font=VERA) == first


@pytest.mark.parametrize("title", ["Café (à) \\ “Noël”", "<b>&amp;</b>"])
def test_western_titles_are_set_as_written(title):
    assert title in page_texts(titled(title))[0]


def test_other_letters_are_refused_by_name_until_a_font_has_them(monkeypatch):
    monkeypatch.setattr(fonts, "_SYSTEM_FONTS", ())
    with pytest.raises(InputError, match=r"Latin characters, such as Ł\n.*--font"):
        titled("Łeba")
    pdf = titled("Łeba", font=VERA)
    assert "Łeba" in page_texts(pdf)[0] and b"FontFile2" in pdf


@pytest.mark.parametrize(
    ("title", "script"),
    [
        ("שם", "Hebrew"),
        ("بحر", "Arabic"),
        ("ทะเล", "Thai"),
        ("🚢", "emoji"),
        ("Море", "Cyrillic"),
        ("海のパズル", "Chinese or Japanese, Hiragana and Katakana"),
    ],
)
def test_what_cannot_be_set_is_refused_by_its_script(monkeypatch, title, script):
    monkeypatch.setattr(fonts, "_SYSTEM_FONTS", ())
    with pytest.raises(InputError, match=f"puzzle 1: cannot print the title.*{script}"):
        titled(title)


def test_a_file_that_is_no_font_is_refused():
    with pytest.raises(InputError, match="not a TrueType font"):
        titled("Harbour", font=__file__)


@pytest.mark.parametrize(
    ("exhibits", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        ([Exhibit(HARBOUR)], {"solution": True}, "no solutions"),
        ([SOLVED], {"paper": "a5"}, "a4 or letter"),
        ([SOLVED], {"per_page": 0}, "1 to 12"),
    ],
)
def test_impossible_requests_are_refused(exhibits, options, cause):
    with pytest.raises(InputError, match=cause):
        booklet(exhibits, **options)
