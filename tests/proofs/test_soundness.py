"""Whole explanations against the enumerator, and through the checker."""

import dataclasses

import pytest
from hypothesis import given, settings

from fathom_asp import explain, verify
from tests import enumerator
from tests.proofs.checking import cells, holds
from tests.proofs.samples import crowded, proved
from tests.strategies import small_puzzles


def checked(puzzle):
    solutions = enumerator.solutions(puzzle)
    explanation = proved(puzzle)
    assert explanation.status == ("none", "solved", "multiple")[min(2, len(solutions))]
    assert holds(explanation.to_json()["steps"], solutions)
    assert verify(explanation).status == "valid"
    for water in (False, True) if solutions else ():
        forced = set.intersection(*(cells(solution, water) for solution in solutions))
        assert cells(explanation.grid, water) == forced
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
    step = next(step for step in explain(puzzle, "basic").to_json()["steps"] if step["water"])
    assert not holds([step | {"ship": step["water"]}], enumerator.solutions(puzzle, 2))


@settings(max_examples=10)
@given(small_puzzles(sides=(4, 6), reveal=0.15))
def test_why_keeps_a_chain_that_stands_alone(puzzle):
    whole = explain(puzzle, "expert")
    for last in whole.steps[-1:]:
        cell = (last.ship + last.water)[0]
        chain = explain(puzzle, "expert", why=cell)
        assert verify(chain).status == "valid"
        assert cell in chain.steps[-1].ship + chain.steps[-1].water
        assert cell in cells(chain.grid, water=not last.ship)
