"""The search against the independent enumerator."""

import random
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fathom_asp.engine.search import Search, find_solutions, solve
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.puzzle import SYMBOLS, Puzzle, with_symbols
from tests import enumerator
from tests.data import RULES
from tests.strategies import random_puzzle, small_puzzles

EVERY = 10**6


def as_if_large():
    """Treat a small puzzle as only large ones are treated."""
    return patch.multiple(
        "fathom_asp.engine.search", _repays_counting=lambda _: True, _LARGE_BOARD_CELLS=0
    )


def mistyped(seed):
    """A small puzzle with one slip in it, which often leaves it with no solution."""
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, sides=(1, 5), ships=(1, 5), hide=0.4, reveal=0.15)
    name = rng.choice(["grid", "grid", "rows", "cols", "fleet"])
    if name == "grid":
        slips = [(rng.choice(puzzle.cells()), rng.choice(SYMBOLS)) for _ in range(2)]
        return replace(puzzle, grid=with_symbols(puzzle.grid, slips))
    numbers = list(getattr(puzzle, name))
    if rng.random() < 0.6 and name != "fleet":
        rng.shuffle(numbers)
    else:
        numbers[rng.randrange(len(numbers))] = rng.randint(1, 5)
    return replace(puzzle, **{name: numbers})


mistyped_puzzles = st.integers(0, 2**32).map(mistyped)


@settings(max_examples=100)
@given(small_puzzles(sides=(1, 6), ships=(1, 5), longest=5) | mistyped_puzzles)
def test_the_rules_find_each_solution_once(puzzle):
    expected = sorted(enumerator.solutions(puzzle))
    assert sorted(Search(puzzle, Deadline()).solutions(EVERY)) == expected
    with as_if_large():
        assert sorted(Search(puzzle, Deadline()).solutions(EVERY)) == expected


@pytest.mark.parametrize(
    ("height", "width", "fleet"), [(3, 5, [3, 2, 2, 1]), (4, 4, [4, 2, 2]), (5, 5, [5, 3, 3, 1, 1])]
)
def test_counting_loses_no_solution_on_a_crowded_board(height, width, fleet):
    puzzle = Puzzle([None] * height, [None] * width, fleet, ["." * width] * height)
    with as_if_large():
        found = Search(puzzle, Deadline()).solutions(EVERY)
    assert sorted(found) == sorted(enumerator.solutions(puzzle)) != []


@settings(max_examples=80)
@given(small_puzzles(ships=(2, 5)) | mistyped_puzzles)
def test_solve_reports_the_status_and_the_count(puzzle):
    expected = enumerator.solutions(puzzle)
    plain, counted = solve(puzzle), solve(puzzle, count=True)
    assert plain.status == counted.status == ["none", "unique", "multiple"][min(len(expected), 2)]
    assert (plain.count, counted.count) == (None, len(expected))
    for found in (plain.solutions, counted.solutions, find_solutions(puzzle, Deadline())):
        assert len(set(found) & set(expected)) == len(found) == min(len(expected), 2)


@settings(max_examples=40)
@given(small_puzzles(ships=(2, 4), hide=0.4), st.randoms(use_true_random=False))
def test_one_grounding_answers_many_questions(puzzle, rng):
    everything = enumerator.solutions(puzzle)
    with as_if_large() if rng.random() < 0.5 else nullcontext():
        search = Search(puzzle, Deadline())
    for _ in range(6):
        ship, water = (rng.sample(puzzle.cells(), rng.randint(0, 2)) for _ in range(2))
        expected = [
            grid
            for grid in everything
            if all(grid[r - 1][c - 1] != "~" for r, c in ship)
            and all(grid[r - 1][c - 1] == "~" for r, c in water)
        ]
        assert len(search.solutions(1, ship, water)) == min(1, len(expected))
        assert sorted(search.solutions(EVERY, ship, water)) == sorted(expected)


def test_a_plain_cause_is_never_given_for_a_puzzle_with_a_solution():
    blamed = [puzzle for puzzle in map(mistyped, range(2500)) if plain_cause(puzzle)]
    assert len(blamed) > 500
    assert [puzzle for puzzle in blamed if enumerator.solutions(puzzle, limit=1)] == []


def test_a_middle_on_the_border_lies_along_it():
    puzzle = Puzzle([None] * 3, [None] * 3, [3], [".#.", "...", "..."])
    assert solve(puzzle).solutions == (("<#>", "~~~", "~~~"),)


def test_the_rules_run_under_plain_clingo():
    puzzle = Puzzle([2, 0, 1, None], [1, None, None, 1], [2, 1, 1], ["...."] * 4)
    done = subprocess.run(
        [sys.executable, "-m", "clingo", RULES / "search.lp", "-", "0"],
        input=puzzle_facts(puzzle),
        capture_output=True,
        text=True,
    )
    assert done.stdout.count("Answer:") == len(enumerator.solutions(puzzle)) > 1
    assert done.stderr == ""


def all_hidden(height, width, fleet):
    return Puzzle([None] * height, [None] * width, fleet, ["." * width] * height)


@pytest.mark.parametrize(
    ("height", "width", "submarines", "solutions"),
    [(1, 49, 25, 1), (49, 1, 24, 2), (9, 9, 25, 1), (10, 10, 25, 2), (2, 49, 25, 2), (6, 6, 10, 0)],
)
def test_a_packed_board_takes_little_search(height, width, submarines, solutions):
    puzzle = all_hidden(height, width, [1] * submarines)
    assert len(find_solutions(puzzle, Deadline(), patience=2000)) == solutions


def test_running_out_of_patience_is_not_an_answer():
    with pytest.raises(OutOfTime):
        find_solutions(all_hidden(6, 6, [3, 2, 2, 1, 1, 1]), Deadline(), EVERY, patience=1)
