"""What the commands print is read back as it was meant, or refused for its real cause."""

import pytest

from fathom_asp import Cell, Puzzle, dumps, read, solve
from fathom_asp.rendering.terminal import Style, draw_board, draw_fleet, draw_puzzle
from fathom_asp.sources.positions import read_position
from tests.cli.running import HARBOUR, invoke
from tests.data import PUZZLES
from tests.formats.support import error_of, read_one

STYLES = [Style(unicode=True, colour=False), Style(unicode=False, colour=False)]
FOG_BANK = PUZZLES / "04-fog-bank.txt"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("fleet", [(4, 2, 2, 1, 1), (4,), (1, 1), (6, 5, 3, 3), (14, 2, *[1] * 11)])
def test_the_list_under_a_board_is_its_fleet(fleet, style):
    hidden = (None,) * 14
    puzzle = Puzzle(hidden, hidden, fleet, ("o" + "." * 13, *["." * 14] * 13), title="Cove")
    drawn = draw_puzzle(puzzle, style)
    ticked = drawn.replace(draw_fleet(fleet, (), style), draw_fleet(fleet, fleet[1:], style))
    assert read_one(drawn) == read_one(ticked) == puzzle


@pytest.mark.parametrize("style", STYLES)
def test_derived_cells_are_read_as_any_others(style):
    [solution] = solve(puzzle := read(FOG_BANK)).solutions
    drawn = draw_board(puzzle, solution, style, derived=puzzle.cells(), highlight=[Cell(1, 1)])
    assert read_position(drawn, "board", puzzle) == solution


def test_the_ships_left_and_those_drawn_make_the_fleet():
    text = invoke("explain", FOG_BANK).stdout
    diagram = text[text.index("Before step") :].split("\n\n")[0].partition("\n")[2]
    assert "Ships left" in diagram and read_one(diagram).fleet == read(FOG_BANK).fleet


def test_a_whole_hint_is_a_position():
    done = invoke("hint", HARBOUR, "--position", "-", stdin=invoke("hint", HARBOUR).stdout)
    assert done.returncode == 0 and "Given piece" not in done.stdout


def test_the_end_of_a_wrapped_sentence_is_no_given():
    puzzle = read(HARBOUR)
    words = "Ruled out: cruisers at r1c1-3, r1c2-4 and r1c3-5; destroyers at r2c1-2 and r2c2-3; a"
    text = f"{draw_puzzle(puzzle, STYLES[0])}\n{words}\n  submarine at r1c1.\n"
    notes = []
    assert read_one(text, note=notes.append) == puzzle and "submarine at r1c1" in notes[-1]
    assert read_one(text.replace(words, "One more:"), note=notes.append) != puzzle
    assert notes[-1].endswith("added to those in the grid: r1c1")


def test_what_cannot_be_read_back_says_why():
    assert "something beside it" in str(error_of(invoke("assist", HARBOUR, stdin="").stdout))
    assert "a result" in str(error_of(invoke("solve", HARBOUR, "--json").stdout))
    twice = invoke("hint", "-", "--position", "-", stdin=HARBOUR.read_text())
    assert "both be standard input" in twice.stderr


@pytest.mark.parametrize(
    ("words", "first_row"),
    [
        ("1 cruiser [ ]\n2 destroyers [ ] [ ]\n3 submarines [ ] [ ] [ ]", "......"),
        ("Solved  [x]", "......"),
        ("Ships left: a cruiser, two destroyers and three submarines.", "......"),
        (
            "Besides what the grid shows at r5c3 and r5c5, we are told that\nr1c1 is sea.",
            "~.....",
        ),
    ],
)
def test_a_persons_words_are_not_taken_for_ours(words, first_row):
    puzzle = read(HARBOUR)
    typed = read_one(f"{dumps(puzzle).partition('1 1 1')[2]}{words}\n")
    assert (typed.fleet, typed.grid[0]) == (puzzle.fleet, first_row)
