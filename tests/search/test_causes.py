from itertools import combinations_with_replacement

import pytest

from fathom_asp.model.causes import plain_cause
from fathom_asp.model.puzzle import Puzzle
from tests import enumerator


def board(*grid, fleet=(3, 1), rows=(None,) * 4, cols=(None,) * 4):
    return Puzzle(rows, cols, fleet, [*grid, *["...."] * (4 - len(grid))])


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (board(rows=[5, 0, 0, 0]), "row 1 needs 5 but is only 4 cells long"),
        (board("~~..", rows=[3, 0, 1, 0]), "the given water leaves 2 cells"),
        (board("*...", cols=[0, 1, 2, 1]), "column 1 has a tally of 0 but 1 given ship piece"),
        (board(rows=[3, 0, 1, 1]), "the rows add up to 5, the fleet has 4 cells"),
        (board(cols=[3, None, 2, 0]), "the column tallies shown already add up to 5"),
        (board(rows=[None, 0, 0, 0], fleet=[3, 2]), "the rows can hold at most 4"),
        (board(rows=[3, 3, 0, 0], fleet=[3, 3]), "rows 1 and 2 need 6 between them"),
        (board(fleet=[5]), "the carrier is longer than the 4x4 board"),
        (board(rows=[1] * 4, cols=[1] * 4), "no row or column has room for the cruiser"),
        (board(fleet=[1] * 7), "the fleet cannot fit"),
        (board(fleet=[1] * 5), "4 blocks of 2x2 can cover the board"),
        (
            board(fleet=[1] * 3, rows=[0, None, None, 0]),
            "clues: 2 blocks of 2x2 can cover every cell",
        ),
        (Puzzle([None] * 2, [None] * 9, [4, 4, 1], ["." * 9] * 2), "the rows have 10 places"),
        (board("o.o."), "the givens show 2 submarines, the fleet has 1"),
        (board("*...", ".*.."), "the ship piece at r1c1 touches the ship piece at r2c2"),
        (board(".><."), "the right end at r1c2 touches the left end at r1c3"),
        (board("...<"), "the left end at r1c4 would run off the board"),
        (board("^...", "~..."), "would run into the water at r2c1"),
        (board("^...", fleet=[1]), "the fleet has only submarines"),
        (board(".#..", fleet=[2]), "none is longer than 2"),
        (board("#..."), "the middle at r1c1 has no room"),
    ],
)
def test_each_cause_is_named_and_true(puzzle, cause):
    assert cause in plain_cause(puzzle)
    assert enumerator.solutions(puzzle, limit=1) == []


def test_no_fleet_that_fits_is_said_not_to():
    for height, width in [(1, 9), (2, 7), (3, 5), (4, 4), (4, 5)]:
        for ships in range(2, 6):
            for fleet in combinations_with_replacement([1, 2, 3, 4], ships):
                puzzle = Puzzle([None] * height, [None] * width, fleet, ["." * width] * height)
                if plain_cause(puzzle):
                    assert enumerator.solutions(puzzle, limit=1) == []
