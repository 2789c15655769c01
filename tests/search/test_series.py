"""A series must answer exactly as a fresh search does, whatever came before."""

import random
from dataclasses import replace

import pytest

from fathom_asp.engine import series
from fathom_asp.engine.search import solve
from fathom_asp.model.puzzle import SYMBOLS, Puzzle, with_symbols
from tests import enumerator


def puzzles_of_one_kind(height, width, fleet, count):
    """Puzzles read off the layouts of one fleet, some with a wrong given or swapped tallies."""
    rng = random.Random(1)
    blank = Puzzle([None] * height, [None] * width, fleet, ["." * width] * height)
    layouts = enumerator.solutions(blank)
    for _ in range(count):
        layout = rng.choice(layouts)
        rows, cols = (
            [None if rng.random() < 0.3 else len(line) - line.count("~") for line in lines]
            for lines in (layout, list(zip(*layout, strict=True)))
        )
        if rng.random() < 0.1:
            rng.shuffle(rows)
        givens = [
            (
                cell,
                layout[cell.row - 1][cell.col - 1] if rng.random() < 0.8 else rng.choice(SYMBOLS),
            )
            for cell in rng.sample(blank.cells(), rng.randint(0, 4))
        ]
        yield Puzzle(rows, cols, fleet, with_symbols(blank.grid, givens))


@pytest.mark.parametrize("kind", [(4, 5, [3, 2, 1]), (1, 8, [3, 1, 1])])
def test_a_series_answers_as_a_fresh_search_does(kind, monkeypatch):
    afresh = []
    monkeypatch.setattr(
        series, "solve", lambda p, **options: afresh.append(p) or solve(p, **options)
    )
    solver, statuses = series.Series(), []
    for number, puzzle in enumerate(puzzles_of_one_kind(*kind, count=120)):
        expected = replace(solve(puzzle, count=number % 2), choices=0, conflicts=0)
        assert solver.solve(puzzle, count=number % 2) == expected
        statuses.append(expected.status)
    assert set(statuses) == {"unique", "multiple", "none"}
    assert len(statuses) - len(afresh) >= statuses.count("unique") - 4 > 20


def test_a_series_keeps_few_groundings():
    solver = series.Series()
    for width in range(1, 41):
        puzzle = Puzzle([1], [1] + [0] * (width - 1), [1], ["." * width])
        assert {solver.solve(puzzle).status for _ in range(5)} == {"unique"}
    assert len(solver._shared) == series._MOST_KINDS
