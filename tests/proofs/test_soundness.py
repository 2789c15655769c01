"""Whole explanations against the enumerator, and through the checker."""

import dataclasses
import random

import pytest
from hypothesis import given, settings

from fathom_asp import explain, verify
from fathom_asp.model.position import Fact, grid_facts
from fathom_asp.proofs.explanation import walk
from tests import enumerator
from tests.proofs.checking import assert_sound
from tests.strategies import random_puzzle, small_puzzles


def crowded(seed):
    """A board with few clues, of a kind that often needs suppositions."""
    options = {"sides": (6, 7), "ships": (5, 8), "longest": 3, "hide": 0.25, "reveal": 0.03}
    return random_puzzle(random.Random(seed), **options)


def checked(puzzle):
    solutions = enumerator.solutions(puzzle)
    explanation = explain(puzzle)
    assert explanation.status == ("none", "solved", "multiple")[min(2, len(solutions))]
    assert_sound(explanation.steps, solutions)
    assert verify(explanation).status == "valid"
    if solutions:
        forced = set.intersection(*(set(grid_facts(solution)) for solution in solutions))
        assert set(grid_facts(explanation.grid)) == forced
    return explanation


@settings(max_examples=25)
@given(small_puzzles(sides=(3, 5)))
def test_every_forced_cell_is_settled_and_no_other(puzzle):
    checked(puzzle)


@settings(max_examples=15)
@given(small_puzzles(sides=(4, 5), hide=0))
def test_tallies_in_the_wrong_order(puzzle):
    checked(dataclasses.replace(puzzle, rows=puzzle.rows[1:] + puzzle.rows[:1]))


@pytest.mark.parametrize("seed", [25, 28])
def test_suppositions_on_boards_with_several_solutions(seed):
    explanation = checked(crowded(seed))
    assert explanation.size > 0
    assert len(set(explanation.solutions)) == 2


def test_the_check_catches_a_wrong_cell():
    puzzle = crowded(25)
    steps = explain(puzzle).steps
    flipped = next(dataclasses.replace(s, ship=s.water) for s in walk(steps) if s.water)
    with pytest.raises(AssertionError):
        assert_sound([flipped], enumerator.solutions(puzzle, 2))


@settings(max_examples=10)
@given(small_puzzles(sides=(4, 6), reveal=0.15))
def test_why_keeps_a_chain_that_stands_alone(puzzle):
    whole = explain(puzzle, "expert")
    for last in whole.steps[-1:]:
        cell = (last.ship + last.water)[0]
        chain = explain(puzzle, "expert", why=cell)
        assert verify(chain).status == "valid"
        assert cell in chain.steps[-1].ship + chain.steps[-1].water
        assert Fact("ship" if last.ship else "water", cell) in grid_facts(chain.grid)
