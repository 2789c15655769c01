import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from fathom_asp.model.errors import InputError
from fathom_asp.rendering import fonts
from fathom_asp.rendering.booklet import make_booklet, set_pages
from fathom_asp.rendering.design import MOST_PER_PAGE, Design, Exhibit, Tip
from fathom_asp.rendering.fonts import Fonts
from fathom_asp.rendering.pages import Press
from fathom_asp.rendering.paper import MM, PAPERS
from fathom_asp.rendering.publishing import render
from fathom_asp.rendering.scene import Label, Placed, Stamp
from tests.rendering.boards import ANSWER, AWKWARD, HARBOUR, blank

SOLVED = Exhibit(HARBOUR, ANSWER)
FONTS = Fonts()


def booklet(exhibits, **options):
    return make_booklet(exhibits, Design(**{"rules_page": False} | options), FONTS, print)


def laid_out(exhibits, title="Battleships", **options):
    """The pages, and the warnings."""
    warnings = []
    press = Press(Design(**{"rules_page": False} | options), title, FONTS)
    return set_pages(exhibits, press, warnings.append), warnings


def page_texts(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf), strict=True).pages]


def titled(title, **options):
    return render(
        replace(HARBOUR, title=title), format="pdf", ratings=False, rules_page=False, **options
    )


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
    hints = [f"start{n} {'word ' * 60 * n}end{n}" for n in range(1, 6)]
    pages = page_texts(
        booklet([replace(SOLVED, hint=Tip("Look.", hint, ANSWER)) for hint in hints], hints=True)
    )
    named = [int(page) for page in re.findall(r"hints p\. \d+, (\d+)", pages[0])]
    assert len(named) == 5 and len(set(named)) > 1
    assert all(f"start{n}" in pages[page - 1] for n, page in enumerate(named, 1))
    assert "".join(pages).count("word") == 60 * 15
    assert f"solution p. {len(pages)}" in pages[0]


def test_a_puzzle_without_a_solution_keeps_its_number_and_is_left_out_at_the_back():
    front, back = page_texts(booklet([Exhibit(HARBOUR, remark="has no solution"), SOLVED]))
    assert "1. Harbour\nhas no solution\n" in front
    assert "2. Harbour" in back and "1. Harbour" not in back


def test_solutions_can_stand_alone():
    [page] = page_texts(booklet([SOLVED], solution=True))
    assert "Solutions" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("side", "pages"), [(6, 2), (10, 2), (15, 6), (30, 12)])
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
            width = FONTS.width(shape.text, shape.size, shape.bold) * scale
            x = left + shape.x * scale - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            y = top + shape.y * scale
            yield x, y - 0.75 * shape.size * scale, x + width, y


@pytest.mark.parametrize("puzzle", AWKWARD)
@pytest.mark.parametrize("places", [1, 4, MOST_PER_PAGE])
def test_nothing_runs_into_the_margins(puzzle, places):
    width, height = PAPERS["a5"]
    exhibits = [Exhibit(puzzle, level="cases")] * (places + 1)
    options = {"paper": "a5", "labels": places > 1, "per_page": places, "margin": 12, "gutter": 8}
    for odd, page in zip((1, 0), laid_out(exhibits, "W" * 200, **options)[0][:2], strict=True):
        lefts, tops, rights, bottoms = zip(*boxes(page.shapes), strict=True)
        assert min(lefts) > (11.6 + 8 * odd) * MM and min(tops) > 11.6 * MM
        assert max(rights) < width - (19.6 - 8 * odd) * MM and max(bottoms) < height - 11.6 * MM


@pytest.mark.parametrize("places", [1, 2, 4, 6, 8])
def test_boards_fill_the_page(places):
    [page], _ = laid_out([Exhibit(blank(10, 10))] * places, per_page=places, hints=True)
    body = page.shapes[0].scene.shapes[3].scene
    figures = [shape for shape in body.shapes if isinstance(shape, Placed) and shape.scale != 1]
    area = sum(f.scene.width * f.scene.height * f.scale**2 for f in figures)
    assert len(figures) == places and area > 0.58 * body.width * body.height


def test_small_cells_and_small_type_are_warned_of():
    tens = [Exhibit(blank(10, 10))] * 6
    assert laid_out(tens, hints=True, per_page=6)[1] == []
    cells, type_ = laid_out(tens, hints=True, per_page=6, paper="a5")[1]
    assert re.match(r"page 1 has cells of 3\.\d mm", cells) and "under the 7 pt" in type_


def test_the_rules_page_explains_just_the_signs_that_are_used():
    plain = page_texts(booklet([Exhibit(HARBOUR)], rules_page=True))[0]
    odd = replace(HARBOUR, rows=(None, *HARBOUR.rows[1:]), grid=("*~#<..", *HARBOUR.grid[1:]))
    full = page_texts(booklet([Exhibit(odd)], rules_page=True))[0]
    assert "A submarine" in plain and "A submarine" in full
    for sign in ("?", "hidden number", "unknown shape", "Water", "middle piece", "flat side"):
        assert sign in full and sign not in plain


def test_every_font_is_embedded_and_black_is_pure():
    hinted = replace(SOLVED, level="basic", hint=Tip("Look.", "So.", ANSWER, ((1, 1),), ((2, 2),)))
    reader = PdfReader(BytesIO(booklet([hinted], hints=True, black=True, rules_page=True)))
    inks = set()
    for page in reader.pages:
        faces = page["/Resources"]["/Font"].values()
        assert faces and all("/FontFile2" in f.get_object()["/FontDescriptor"] for f in faces)
        operations = ContentStream(page.get_contents(), reader).operations
        inks |= {(*own, op.lower()) for own, op in operations if op.lower() in (b"rg", b"g", b"k")}
    assert inks == {(0, b"g"), (1, b"g")}


def test_a_trim_size_can_be_given_in_inches():
    assert PdfReader(BytesIO(booklet([SOLVED], paper="6x9in"))).pages[0].mediabox[2:] == [432, 648]


def test_the_same_input_gives_the_same_bytes():
    first = titled("Łeba")
    titled("Ğıç")
    assert titled("Łeba") == first


@pytest.mark.parametrize("title", ["Café (à) \\ “Noël”", "<b>&amp;</b>"])
def test_western_titles_are_set_as_written(title):
    assert title in page_texts(titled(title))[0]


DEJAVU = next((font for font in fonts._system_fonts(False) if "DejaVuSans.ttf" in font), None)


@pytest.mark.skipif(not DEJAVU, reason="needs the DejaVu fonts")
def test_other_scripts_are_set_in_a_font_that_has_them(monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", lambda bold: [])
    assert "Море" in page_texts(titled("Море", font=DEJAVU))[0]
    own = Fonts(DEJAVU)
    runs = [(run.text, run.drawn) for run in own.runs("שלום (ים) 12", False)]
    assert runs == [("12 (", False), ("ים", True), (") ", False), ("שלום", True)]
    # Joined up, the letters are narrower than they are alone.
    assert own.width("سسس", 10, False) < 0.9 * 3 * own.width("س", 10, False)
    assert len(titled("بحر", font=DEJAVU)) > len(titled("", font=DEJAVU))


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
def test_what_no_font_has_is_left_out_with_a_warning(monkeypatch, title, script):
    monkeypatch.setattr(fonts, "_system_fonts", lambda bold: [])
    with pytest.warns(UserWarning, match=f"the title.*{script}"):
        front = page_texts(titled(f"Sea {title}"))[0]
    assert ("1. Sea" if script == "emoji" else "Puzzle 1") in front


def test_a_font_is_never_fetched(monkeypatch):
    monkeypatch.setattr(fonts, "TTFont", lambda *_: pytest.fail("ReportLab was given the name"))
    with pytest.raises(InputError, match="no such font file"):
        Fonts("data:font/ttf;base64,AAEAAA==")


def test_a_file_that_is_no_font_is_refused():
    with pytest.raises(InputError, match="not a TrueType font"):
        titled("Harbour", font=__file__)


@pytest.mark.parametrize(
    ("exhibits", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        ([Exhibit(HARBOUR)], {"solution": True}, "no solutions"),
        ([SOLVED], {"paper": "a9"}, "choose a4, a5"),
        ([SOLVED], {"per_page": 0}, "1 to 12"),
    ],
)
def test_impossible_requests_are_refused(exhibits, options, cause):
    with pytest.raises(InputError, match=cause):
        booklet(exhibits, **options)
