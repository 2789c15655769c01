import json
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from fathom_asp.cli.main import cli
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering.picture import draw_svg
from tests.rendering.boards import ANSWER, HARBOUR

SEVERAL = Puzzle((1, 0, 1), (1, 0, 1), (1, 1), ("...",) * 3, title="Twins")
NONE = replace(HARBOUR, fleet=(3, 2), title="Wreck")


@pytest.fixture
def render(tmp_path, monkeypatch):
    """Run the command in an empty folder, with puzzles or raw lines on standard input."""
    monkeypatch.chdir(tmp_path)

    def run(puzzles, arguments):
        lines = [item if isinstance(item, str) else json.dumps(item.to_json()) for item in puzzles]
        return CliRunner().invoke(cli, ["render", "-", *arguments.split()], input="\n".join(lines))

    return run


def page_texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_puzzle_is_drawn_without_being_solved(render, tmp_path):
    assert render([NONE], "-o out.SVG").exit_code == 0
    assert (tmp_path / "out.SVG").read_text(encoding="utf-8") == draw_svg(NONE)


def test_a_solution_goes_to_standard_output_under_a_new_title(render):
    result = render([HARBOUR], "-o - --solution --title Sunday")
    assert result.exit_code == 0
    assert result.stdout == draw_svg(replace(HARBOUR, title="Sunday"), ANSWER, "Solution")


def test_one_of_several_solutions_is_labelled(render):
    result = render([SEVERAL], "-o - --solution")
    assert result.exit_code == 1
    assert "several solutions" in result.stdout and "several solutions" in result.stderr


@pytest.mark.parametrize("name", ["out.svg", "out.pdf"])
@pytest.mark.parametrize(
    ("puzzle", "options", "code", "message"),
    [(NONE, "", 1, "has no solution"), (HARBOUR, "--time-limit 0", 3, "out of time")],
)
def test_with_no_solution_to_draw_the_old_file_stays(
    render, tmp_path, name, puzzle, options, code, message
):
    (tmp_path / name).write_text("old")
    result = render([puzzle], f"-o {name} --solution {options}")
    assert result.exit_code == code and message in result.stderr
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o out.svg", "-o FILE.pdf"),
        ("-o out.gif", "must end in .svg, .png or .pdf"),
        ("-o out.png --nth 1 --hints", "need a PDF"),
        ("-o out.pdf --paper 6x9", "as in 6x9in"),
        ("-o out.pdf --paper a5 --margin 50", "margins leave"),
        ("-o out.pdf --gutter nan", "0 mm or more"),
        ("-o out.pdf --font none.ttf", "no such font"),
        ("-o missing/out.pdf", "no folder 'missing'"),
        ("-o out.pdf --per-page 13", "--per-page"),
    ],
)
def test_bad_usage_writes_nothing(render, tmp_path, arguments, message):
    result = render([HARBOUR, HARBOUR], arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_booklet_outlives_bad_entries_and_labels_unsound_puzzles(render):
    result = render([HARBOUR, '{"rows": 1}', SEVERAL, NONE], "-o out.pdf")
    assert result.exit_code == 2 and "line 2" in result.stderr
    _, front, back = page_texts("out.pdf")
    assert "has several solutions" in front and "3. Wreck\nhas no solution" in front
    assert "1. Harbour" in back and "2. Twins" in back and "Wreck" not in back


def test_a_booklet_follows_its_options_whatever_the_jobs(render, tmp_path):
    for jobs in (1, 2):
        options = f"--paper Letter --per-page 1 --title Sunday --jobs {jobs}"
        assert render([HARBOUR] * 2, f"-o {jobs}.pdf {options}").exit_code == 0
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()
    assert ["Sunday" in page for page in page_texts("1.pdf")] == [True] * 4
    assert PdfReader("1.pdf").pages[0].mediabox.width == 612


@pytest.mark.parametrize("name", ["out.pdf", "out.png --nth 2"])
def test_a_title_that_no_font_has_is_warned_of_and_its_puzzle_kept(render, monkeypatch, name):
    monkeypatch.setattr("fathom_asp.rendering.fonts._system_fonts", lambda bold: [])
    result = render([HARBOUR, replace(HARBOUR, title="समुद्र")], f"-o {name}")
    assert result.exit_code == 0 and "Warning" in result.stderr and "Devanagari" in result.stderr
    if name == "out.pdf":
        assert all("1. Harbour" in page and "Puzzle 2" in page for page in page_texts(name)[1:])


def test_a_png_shows_what_the_svg_does(render):
    def inked(options, top):
        assert render([replace(HARBOUR, title=None)], f"-o out.png {options}").exit_code == 0
        with Image.open("out.png") as image:
            grey = image.convert("L")
        centres = [[(88 + 80 * col, top + 80 * row) for col in range(6)] for row in range(6)]
        return [[grey.getpixel(centre) < 150 for centre in row] for row in centres]

    for options, top, grid in (("", 88, HARBOUR.grid), ("--solution", 140, ANSWER)):
        assert inked(options, top) == [[symbol not in ".~" for symbol in row] for row in grid]


def test_hints_stand_between_the_puzzles_and_the_solutions(render):
    assert render([HARBOUR, SEVERAL], "-o out.pdf --hints").exit_code == 1
    _, front, look, follows, back = page_texts("out.pdf")
    assert "hints p. 3, 4 · solution p. 5" in front and "r6" in front and "Solutions" in back
    assert look.count("Look") == 1 and "1. Harbour" in follows and "Twins" not in follows


def test_a_missing_reportlab_is_named(render, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab", None)
    result = render([HARBOUR], "-o out.pdf")
    assert result.exit_code == 2 and 'pip install ".[pdf]"' in result.stderr


def test_a_grade_that_runs_out_of_time_is_reported(render, monkeypatch):
    def late(*_, **__):
        raise OutOfTime("out of time")

    monkeypatch.setattr("fathom_asp.setter.trail.follow", late)
    result = render([HARBOUR], "-o out.pdf")
    assert result.exit_code == 3 and "not rated in time" in result.output
    assert "not rated in time" in " ".join(page_texts("out.pdf"))


def test_answers_keep_their_numbers_after_a_puzzle_that_has_none(render):
    render([HARBOUR, NONE, replace(HARBOUR, title="Last")], "-o out.pdf --solution")
    assert "3. Last" in page_texts("out.pdf")[0]


def test_a_booklet_may_have_an_empty_title(render):
    assert render([HARBOUR], "-o out.pdf --title=").exit_code == 0


def test_narrow_boards_keep_their_numbers(render):
    column = Puzzle((1, *[0] * 49), (1,), (1,), (".",) * 50)
    render([column] * 12, "-o out.pdf --solution")
    [page] = page_texts("out.pdf")
    assert "12" in page.split() and "Puz" not in page


def test_a_hint_may_be_for_a_crux_within_another_step(render):
    grid = ("......", "......", "o.....", "......", "......", "......")
    puzzle = Puzzle((2, 1, 1, 1, 3, 2), (2, 0, 3, 2, 0, 3), (3, 2, 2, 1, 1, 1), grid)
    assert render([puzzle], "-o out.pdf --hints").exit_code == 0
    assert "starve" in page_texts("out.pdf")[-2]
