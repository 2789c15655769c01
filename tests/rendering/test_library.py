"""Writing, rendering and showing puzzles from Python."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from fathom_asp import Puzzle, explain, parse, rate, read, read_all
from fathom_asp.formats import WRITABLE
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.rendering.design import Design
from fathom_asp.rendering.documents import dumps, write
from fathom_asp.rendering.publishing import examine, render
from tests.cli.running import as_jsonl, invoke
from tests.rendering.boards import ANSWER, EVERY_GIVEN, HARBOUR
from tests.rendering.test_svg import read_grid


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", [name for name in WRITABLE if name != "ist"])
def test_every_format_that_takes_a_6x6_reads_back(format):
    again = parse(dumps(HARBOUR, format), format=format)
    assert (again.rows, again.cols, again.grid) == (HARBOUR.rows, HARBOUR.cols, HARBOUR.grid)


@pytest.mark.parametrize(("name", "start"), [("a.jsonl", "{"), ("a.txt", "title")])
def test_the_ending_chooses_the_format(tmp_path, name, start):
    write(iter([HARBOUR, HARBOUR]), tmp_path / name)
    assert (tmp_path / name).read_text().startswith(start)
    assert read_all(tmp_path / name) == [HARBOUR, HARBOUR]


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]
)
def test_render_writes_what_it_returns(tmp_path, name, start):
    made = render(HARBOUR, tmp_path / name, solution=True)
    assert made.startswith(start) and (tmp_path / name).read_bytes() == made


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda path: write(EVERY_GIVEN, path, format="csc384"), "cannot express"),
        (lambda path: write("harbour", path), "not str"),
        (lambda path: write([], path), "no puzzles"),
        (lambda path: write(HARBOUR, path.with_suffix(".pdf")), "`render` makes"),
        (lambda path: write(HARBOUR, path / "inside"), "cannot write"),
        (lambda path: render(HARBOUR, path), "choose from svg, png, pdf"),
        (lambda path: render([HARBOUR] * 2, path, format="svg"), "holds one"),
        (lambda path: render(EVERY_GIVEN, path, format="svg", solution=True), "no solution"),
    ],
)
def test_a_failure_is_our_own_error_and_leaves_the_old_file(tmp_path, call, message):
    (path := tmp_path / "old.txt").write_text("old")
    with pytest.raises(FathomError, match=message):
        call(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="Choose from"):
        dumps(HARBOUR, "morse")


def test_a_puzzle_prints_as_the_command_line_opens_its_explanation():
    assert invoke("explain", "-", stdin=as_jsonl(HARBOUR)).stdout.startswith(f"{HARBOUR}\n\n")


def test_a_puzzle_draws_itself_with_its_title_as_text():
    puzzle = replace(HARBOUR, title="<script>")
    assert puzzle._repr_svg_() == render(puzzle, labels=True).decode()
    assert "&lt;script&gt;" in puzzle._repr_html_() and "<script>" not in puzzle._repr_html_()


def test_an_explanation_and_its_steps_print_as_the_command_line_prints_them():
    explanation = explain(HARBOUR)
    printed = invoke("explain", "-", stdin=as_jsonl(HARBOUR)).stdout
    assert f"{explanation}\n" == printed
    assert "\n".join(map(str, explanation.steps)) in printed


def test_a_step_draws_the_position_that_it_reaches():
    explanation = explain(HARBOUR)
    first, last = (
        read_grid(s._repr_svg_(), HARBOUR) for s in explanation.steps[:: len(explanation.steps) - 1]
    )
    assert last == ANSWER == read_grid(explanation._repr_svg_(), HARBOUR)
    assert first == explanation.steps[1].board


def test_an_explanation_in_a_notebook_has_every_step_as_text():
    explanation = explain(replace(HARBOUR, title="<script>"))
    odd = replace(explanation.steps[0], text="a < b")
    shown = replace(explanation, steps=(odd, *explanation.steps[1:]))
    text = "".join(ElementTree.fromstring(shown._repr_html_()).itertext())
    assert all(step.text in text for step in shown.steps)
    assert "<script>" in text and explanation.outline[0].text in text and "Solved in" in text


def test_a_booklet_hints_at_the_crux_in_two_rungs():
    puzzle = read(Path(__file__).parents[2] / "puzzles" / "07-convoy.txt")
    label = rate(puzzle).crux.step
    crux = next(step for step in explain(puzzle).steps if step.label == label)
    pages = PdfReader(BytesIO(render(puzzle, format="pdf", hints=True))).pages
    look, follows = (" ".join(page.extract_text().split()) for page in pages[2:4])
    assert "where a battleship can" in look and crux.text not in look and crux.text in follows
    tip = examine(puzzle, "pdf", Design(hints=True), None, None)[1].hint
    assert tip.position == crux.board and len(tip.evidence) == 8
    named = tip.follows.removeprefix(crux.text)
    assert tip.settled and (" ship" in named or " water" in named)


def test_a_hint_tints_the_lines_that_a_count_reads_and_not_all_that_it_rules_out():
    rows = "o.<....... ......~... .........v ....>..... .......... o......... .......... .....~~..."
    grid = [*rows.split(), "......~~..", ".........."]
    tallies = (3, 2, 1, 3, 0, 5, 1, 2, 3, 0), (3, 0, 6, 2, 3, 1, 1, 1, 1, 2)
    puzzle = Puzzle(*tallies, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), grid)
    tip = examine(puzzle, "pdf", Design(hints=True), None, None)[1].hint
    assert tip.look == "Look at row 2 and column 1."
    assert tip.evidence and all(row == 2 or col == 1 for row, col in tip.evidence)


def test_a_bound_booklet_has_whole_sheets_and_its_rungs_do_not_face():
    puzzle = read(Path(__file__).parents[2] / "puzzles" / "01-harbour.txt")
    data = render([puzzle] * 2, format="pdf", hints=True, gutter=5, per_page=1)
    texts = [page.extract_text() for page in PdfReader(BytesIO(data)).pages]
    assert len(texts) == 8 and "where to look" in texts[3] and "what follows" in texts[5]
