"""An explanation's ending claims no more than its steps have shown."""

import re
from dataclasses import replace
from itertools import product

import pytest

from fathom_asp import Puzzle, explain
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import marked_cells, symbol_at
from fathom_asp.proofs.explanation import walk
from fathom_asp.rendering.endings import ending, key_to
from fathom_asp.web.frames import explanation_frames
from fathom_asp.web.walkthrough import walkthrough_page
from tests.enumerator import solutions
from tests.proofs.samples import crowded, proved

TWO = Puzzle([1, 0, 1], [1, 0, 1], [1, 1], ["..."] * 3)
ONE = replace(TWO, grid=("o..", "...", "..."))
NONE = Puzzle([1, 1, 0, 2], [0, 1, 2, 1], [1] * 4, ["...."] * 4)
MISCOUNTED = replace(TWO, rows=(1, 0, 2))
DECIDING, HARMLESS, WRONG = ("...", "...", "..*"), ("...", "~..", "..."), ("...", "...", "*.*")


def told(puzzle, **asked):
    """The ending on the page, and in the terminal."""
    explanation = explain(puzzle, **asked)
    on_page = explanation_frames(puzzle, explanation)[-1]["text"]
    return on_page, str(explanation).splitlines()[-1]


def test_marks_that_leave_one_solution_do_not_make_it_the_only_one():
    assert "only solution" not in walkthrough_page(TWO, explain(TWO, position=DECIDING))
    assert "only solution" in walkthrough_page(ONE, explain(ONE))


@pytest.mark.parametrize(
    ("puzzle", "asked", "pattern"),
    [
        (ONE, {}, r"Solved in \d+ steps?\..* This puzzle needed level basic\."),
        (TWO, {"position": DECIDING}, r"Solved in [^.]*\. That needed level basic\. Your marks.*"),
        (TWO, {"position": WRONG}, r"No solution has your marks: .*"),
        (NONE, {}, r"No solution: the clues lead .*"),
        (MISCOUNTED, {"position": DECIDING, "why": "r1c1"}, r"No solution: the rows add up.*"),
        (TWO, {}, r"Several solutions: 4 cells are open, and all that is forced .*"),
        (TWO, {"why": "r1c1"}, r"Several solutions: r1c1 is not settled\."),
        (TWO, {"why": "r1c2"}, r"So r1c2 is water in every solution, .*"),
        (TWO, {"why": "r1c2", "position": HARMLESS}, r".* every solution that has your marks, .*"),
        (TWO, {"why": "r3c3", "position": DECIDING}, r"r3c3 is ship, by your marks\..*"),
        (ONE, {"why": "r1c1"}, r"r1c1 is given: submarine\."),
        (TWO, {"why_not": "r1c3", "position": DECIDING}, r"No submarine .* taken on trust\."),
        (TWO, {"level": "basic"}, r"Stuck at level basic: 4 cells are open\..*"),
        (
            NONE,
            {"level": "basic", "why": "r3c3"},
            r"Stuck .* r3c3 is water if there is a solution\.",
        ),
        (TWO, {"time_limit": 0, "position": DECIDING}, r".*ut of time\..* taken on trust\."),
    ],
)
def test_the_page_and_the_terminal_end_alike(puzzle, asked, pattern):
    on_page, in_terminal = told(puzzle, **asked)
    assert re.fullmatch(pattern, on_page) and re.fullmatch(pattern, in_terminal)
    assert "--" not in on_page


def test_no_harder_level_is_offered_above_the_hardest():
    stuck = explain(TWO, "basic")
    assert ending(TWO, stuck).endswith("Try --level placement.")
    assert "Try" not in ending(TWO, replace(stuck, allowed="cases"))


def agrees(solution, marks):
    return all((symbol_at(solution, cell) == "~") == (mark == "~") for cell, mark in marks)


@pytest.mark.parametrize("puzzle", [ONE, TWO, NONE, MISCOUNTED])
def test_every_ending_is_true_of_the_solutions(puzzle):
    every = solutions(puzzle)
    questions = [{}, {"why": "r1c3"}, {"why": "r2c2"}, {"why_not": "r1c3"}]
    positions = [
        [row.ljust(puzzle.width, ".") for row in (*marks, "")[: puzzle.height]]
        for marks in (DECIDING, HARMLESS, WRONG)
    ]
    for position, question in product([None, *positions], questions):
        marked = [grid for grid in every if agrees(grid, marked_cells(position or ()))]
        for text in told(puzzle, position=position, **question):
            meant = marked if "marks" in text else every
            if text.startswith("No solution"):
                assert not meant, text
            if "only solution" in text or "This puzzle" in text:
                assert len(every) == 1 and not position, text
            if text.startswith("Several"):
                assert len(meant) > 1 and ("forced" in text) != bool(question), text
            for row, col, kind in re.findall(r"r(\d)c(\d) is (ship|water)", text):
                fact = Cell(int(row), int(col)), "~" if kind == "water" else "*"
                assert all(agrees(grid, [fact]) for grid in meant), text
            if "lies at r1c3" in text:
                there = {grid[0][2] == "o" for grid in meant}
                assert there == ({True, False} if "some" in text else {text.startswith("A ")}), text


def test_the_shape_of_a_mark_chooses_among_solutions():
    either = Puzzle([None] * 2, [None] * 2, [2], ["..", ".."])
    assert explain(either, position=["*.", ".."]).status == "multiple"
    assert explain(either, position=["<.", ".."]).grid == ("<>", "~~")


def test_the_page_shows_two_solutions_and_lights_where_they_differ():
    explanation = explain(TWO)
    *_, one, other, _ = explanation_frames(TWO, explanation)
    assert (one["grid"], other["grid"]) == explanation.solutions
    assert len(one["evidence"]["cells"]) == 4


def test_the_two_solutions_differ_on_what_was_asked():
    grid = ["....", "....", "*...", "....", "....", "....", "...."]
    puzzle = Puzzle([2, 0, 1, 1, 0, 1, 1], [None, 1, None, 1], [2, 2, 1, 1], grid)
    for cell in puzzle.cells():
        every = {symbol_at(own, cell) == "~" for own in solutions(puzzle)}
        if len(every) > 1:
            shown = explain(puzzle, why=cell).solutions
            assert {symbol_at(own, cell) == "~" for own in shown} == every


def test_a_closed_place_is_not_called_unsettled_for_want_of_a_solution():
    puzzle = Puzzle([0, 2, 2, 2, 0, 0, 0], [1, 1, None, 2], [2, 2, 1, 1], ["...."] * 7)
    _, said = told(puzzle, why_not="r1c4", level="basic")
    assert said == "Stuck at level basic. If there is a solution, no submarine lies at r1c4."


def test_the_key_explains_any_ship_there_where_a_step_says_it():
    proofs = [proved(crowded(seed)) for seed in (0, 7, 8)]
    used = [any("any ship there" in step.text for step in walk(own.steps)) for own in proofs]
    assert ["any ship there" in key_to(own) for own in proofs] == used and any(used)


def test_several_solutions_do_not_make_a_question_hopeless():
    cut = replace(explain(TWO), status="timeout")
    assert "more time will not" in str(cut)
    assert "several solutions.\n" in str(replace(cut, why=Cell(2, 2)))
