"""Verdicts and proofs when basic techniques are switched off."""

import random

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


def test_with_no_contradiction_left_a_wrong_puzzle_is_still_not_solved():
    rng, book, verdicts = random.Random(0), load_rulebook(without=CONTRADICTIONS), set()
    for _ in range(40):
        puzzle = random_puzzle(rng, sides=(4, 5), ships=(2, 4), longest=3, hide=0.3, reveal=0.05)
        rows = tuple(rng.sample(puzzle.rows, len(puzzle.rows)))
        puzzle = Puzzle(rows, puzzle.cols, puzzle.fleet, puzzle.grid)
        if not any(solutions(puzzle)):
            verdicts.add(explain(puzzle, "basic", rulebook=book).status)
    assert "none" in verdicts and "solved" not in verdicts
