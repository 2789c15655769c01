from collections import Counter
from dataclasses import replace

import pytest

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import LEVELS
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.setter import rating
from fathom_asp.setter.rating import rate
from fathom_asp.setter.scoring import bottlenecks, grade
from fathom_asp.setter.trail import follow
from tests.enumerator import solutions
from tests.setter.support import HARBOUR, TWINS, finishes, made


@pytest.fixture(scope="module")
def ladder():
    """A small puzzle of each level that needs no cases, with its rating."""
    puzzles = [made(level, (6, 6), 0) for level in LEVELS[:3]]
    return [(puzzle, rate(puzzle)) for puzzle in puzzles]


def turned(puzzle):
    """A quarter turn clockwise."""
    pieces = str.maketrans("<^>v", "^>v<")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle.grid[::-1], strict=True)]
    return replace(puzzle, rows=puzzle.cols, cols=puzzle.rows[::-1], grid=grid)


def mirrored(puzzle):
    grid = [row[::-1].translate(str.maketrans("<>", "><")) for row in puzzle.grid]
    return replace(puzzle, cols=puzzle.cols[::-1], grid=grid)


def test_the_level_is_the_lowest_that_finishes_and_sets_the_band_of_the_score(ladder):
    for rank, (puzzle, rated) in enumerate(ladder):
        assert rated.level == next((n for n in LEVELS[:3] if finishes(puzzle, n)), "cases")
        assert rated.level == LEVELS[rank] == rated.techniques[-1].level
        assert 25 * rank < rated.score < 25 * (rank + 1)


def test_turning_or_mirroring_changes_neither_level_nor_score(ladder):
    for puzzle, rated in ladder:
        for other in (turned(puzzle), mirrored(puzzle)):
            trail = follow(other, "expert", Deadline(), survey=True)
            assert grade(trail)[:2] == (rated.level, rated.score)
            assert len(list(bottlenecks(trail))) == len(rated.bottlenecks)


def test_the_techniques_are_those_of_the_explanation(ladder):
    puzzle, rated = ladder[1]
    assert rated.complete
    assert rated.to_json()["techniques"] == Counter(s.technique for s in explain(puzzle).steps)


def test_a_long_proof_by_cases_is_followed_only_on_request(monkeypatch):
    # With the basic rules alone, a puzzle needs cases whose proof is quick.
    book = Rulebook().restricted([t.key for t in Rulebook() if t.level == "basic"])
    puzzle = made("placement", (6, 6), 0)
    whole = rate(puzzle, rulebook=book)
    monkeypatch.setattr(rating, "_SHORT_PROOF_BERTHS", 0)
    quick = rate(puzzle, rulebook=book)
    assert not quick.complete and "cases" not in [use.level for use in quick.techniques]
    assert (quick.level, quick.score, quick.open_cells) == ("cases", whole.score, whole.open_cells)
    assert 75 < whole.score < 100
    assert whole.complete and rate(puzzle, full=True, rulebook=book) == whole


def test_a_bottleneck_is_a_point_with_one_step_on_offer():
    # With one tally shown, only the fleet says where the ship is. With two, its row does too.
    puzzle = Puzzle((0, None), (None, None), (2,), ("..", ".."))
    point = rate(puzzle).bottlenecks[0]
    assert (point.technique, point.ship, point.open_cells) == ("only-berths", ((2, 1), (2, 2)), 2)
    assert rate(replace(puzzle, rows=(0, 2))).bottlenecks == ()


def test_what_a_bottleneck_settles_is_true(ladder):
    points = [(solutions(puzzle)[0], b) for puzzle, rated in ladder for b in rated.bottlenecks]
    assert points
    for answer, point in points:
        assert all(answer[r - 1][c - 1] != "~" for r, c in point.ship)
        assert all(answer[r - 1][c - 1] == "~" for r, c in point.water)


@pytest.mark.parametrize(
    ("puzzle", "time_limit", "status"),
    [
        (TWINS, None, "multiple"),
        (replace(HARBOUR, fleet=(3, 2)), None, "none"),
        (replace(HARBOUR, fleet=(3, 3, 2, 1, 1)), None, "none"),
        (HARBOUR, 0, "timeout"),
    ],
)
def test_only_a_sound_puzzle_is_rated(puzzle, time_limit, status):
    expected = {"status": status, "level": None, "score": None}
    assert rate(puzzle, time_limit=time_limit).to_json() == expected
