import re
from random import Random

import pytest

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.levels import LEVELS
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.setter import drafts
from fathom_asp.setter.generating import generate
from fathom_asp.setter.layouts import lay_out, usual_fleet
from tests.enumerator import solutions
from tests.setter.support import count, finishes, made, put


def blank(height, width, fleet):
    return Puzzle((None,) * height, (None,) * width, fleet, ("." * width,) * height)


@pytest.mark.parametrize(
    ("size", "level", "hidden"),
    [
        ((6, 6), "basic", 0),
        ((5, 7), "basic", 12),
        ((6, 6), "placement", 0),
        ((7, 5), "placement", 4),
        ((6, 6), "expert", 0),
        ((6, 6), "cases", 0),
    ],
)
def test_a_puzzle_is_unique_needs_its_level_and_has_no_given_to_spare(size, level, hidden):
    puzzle = made(level, size, hidden)
    assert (puzzle.height, puzzle.width) == size
    assert (puzzle.rows + puzzle.cols).count(None) == hidden
    assert count(puzzle) == 1
    thinner = [put(puzzle, cell, ".") for cell in puzzle.givens()]
    if level == "cases":
        assert explain(puzzle).size in (1, 2)
        assert all(count(other) == 2 for other in thinner)
    else:
        assert finishes(puzzle, level)
        assert not any(finishes(other, level) for other in thinner)
    if rank := LEVELS.index(level):
        assert not finishes(puzzle, LEVELS[rank - 1])


def test_the_seed_and_the_number_alone_decide_the_puzzle(monkeypatch):
    def make(seed, number):
        puzzle = generate((5, 5), "basic", seed=seed, number=number)
        return puzzle.rows, puzzle.cols, puzzle.grid

    keys = [(1, 1), (1, 2), (2, 1), (-1, 1)]
    first = [make(*key) for key in keys]
    assert len(set(first)) == len(keys)
    monkeypatch.setattr(drafts, "_GLANCE_CONFLICTS", 1)
    assert [make(*key) for key in keys] == first


@pytest.mark.parametrize(
    ("level", "technique"), [("basic", "only-berths"), ("placement", "overlap")]
)
def test_the_explanation_uses_the_technique_asked_for(level, technique):
    puzzle = generate((6, 6), level, seed=2, technique=technique)
    assert technique in [step.technique for step in explain(puzzle).steps]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (0, 6)}, "a side is 1 to 50"),
        ({"size": (6, 10**9)}, "a side is 1 to 50"),
        ({"level": "hard"}, "no level 'hard'"),
        ({"fleet": [7]}, "longer than the 6x6 board"),
        ({"fleet": [1] * 10}, "cannot fit on a 6x6 board"),
        ({"hidden": 13}, "the board has 12"),
        ({"technique": "luck"}, "no technique 'luck'"),
        ({"technique": "overlap"}, "belongs to level placement"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        generate(**{"size": (6, 6), "level": "basic", "seed": 1, **options})


def test_a_level_that_the_board_cannot_reach_runs_out_of_time():
    with pytest.raises(OutOfTime, match="no 2x2 puzzle at level cases"):
        generate((2, 2), "cases", seed=1, time_limit=0.2)


@pytest.mark.parametrize("seed", range(40))
def test_a_crowded_fleet_is_refused_only_if_it_cannot_fit(seed):
    random = Random(seed)
    board = blank(
        random.randint(3, 4), 5, [random.randint(1, 3) for _ in range(random.randint(4, 5))]
    )
    if fitting := solutions(board):
        assert lay_out(board, random, Deadline()) in fitting
    else:
        with pytest.raises(InputError, match="cannot fit"):
            lay_out(board, random, Deadline())


def test_a_fleet_too_tight_for_luck_is_still_laid_out():
    layout = lay_out(blank(9, 9, (1,) * 25), Random(1), Deadline())
    assert layout == ("o~o~o~o~o", "~" * 9) * 4 + ("o~o~o~o~o",)


@pytest.mark.parametrize(
    "size", [(1, 1), (1, 12), (2, 6), (1, 36), (5, 5), (2, 32), (8, 8), (12, 12)]
)
def test_the_usual_fleet_fits_its_board(size):
    board = blank(*size, usual_fleet(*size))
    layout = lay_out(board, Random(1), Deadline())
    assert solutions(Puzzle(board.rows, board.cols, board.fleet, layout), 1) == [layout]
