"""Whatever is switched off, a verdict is true and its proof is valid."""

import random

import pytest

from fathom_asp import Puzzle, explain, load_rulebook, rate, verify
from tests.enumerator import solutions
from tests.proofs.samples import bundled
from tests.strategies import random_puzzle

CONTRADICTIONS = [t.key for t in load_rulebook() if t.contradiction and t.level == "basic"]


def test_a_full_board_that_breaks_a_rule_is_no_solution():
    grid = [*["...."] * 5, "..o."]
    puzzle = Puzzle([None, None, 1, 1, 1, 2], [0, 3, 1, None], [3, 2, 1], grid)
    book = load_rulebook(without="line-short")
    assert not any(solutions(puzzle))
    assert explain(puzzle, rulebook=book).status == rate(puzzle, rulebook=book).status == "none"


def test_a_contradiction_met_in_plain_water_is_a_step_of_its_own():
    grid = [".......", "#......", "..o....", "......."]
    puzzle = Puzzle([1, None, None, None], [2, 0, 1, None, 1, None, 1], [3, 2, 1, 1], grid)
    proof = explain(puzzle, rulebook=load_rulebook(without="line-over"))
    assert (proof.status, verify(proof).status) == ("none", "valid")


def test_cases_find_the_water_that_no_rule_is_left_for():
    proof = explain(bundled("harbour"), rulebook=load_rulebook(without=["no-room", "full-line"]))
    assert (proof.status, verify(proof).status) == ("solved", "valid")


@pytest.mark.parametrize("off", CONTRADICTIONS)
def test_verdicts_without_one_contradiction_agree_with_an_enumerator(off):
    rng, book = random.Random(off), load_rulebook(without=off)
    for _ in range(6):
        puzzle = random_puzzle(rng, sides=(4, 5), ships=(2, 4), longest=3, hide=0.3, reveal=0.05)
        rows = tuple(rng.sample(puzzle.rows, len(puzzle.rows)))
        puzzle = Puzzle(rows, puzzle.cols, puzzle.fleet, puzzle.grid)
        truth = ["none", "solved", "multiple"][min(2, len([*solutions(puzzle)]))]
        assert explain(puzzle, rulebook=book).status == truth
