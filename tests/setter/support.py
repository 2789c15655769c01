"""Small sound puzzles, and the enumerator's view of clues."""

import random
from dataclasses import replace
from functools import cache

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.generating import generate
from tests.enumerator import solutions
from tests.strategies import random_puzzle

HARBOUR = Puzzle(
    rows=(3, 1, 3, 1, 2, 0),
    cols=(1, 2, 1, 2, 3, 1),
    fleet=(3, 2, 2, 1, 1, 1),
    grid=("......",) * 4 + ("..o.o.", "......"),
)
TWINS = Puzzle((1, 0, 1), (1, 0, 1), (1, 1), ("...",) * 3)


@cache
def made(level, size, hidden):
    return generate(size, level, seed=1, hidden=hidden)


def count(puzzle):
    """0, 1, or 2 for several."""
    return len(solutions(puzzle, 2))


def puzzles_with(solution_count, how_many, **options):
    rng = random.Random(solution_count)
    found = []
    while len(found) < how_many:
        puzzle = random_puzzle(rng, **{"sides": (4, 5), "ships": (3, 4), "longest": 3, **options})
        if count(puzzle) == solution_count:
            found.append(puzzle)
    return found


def put(puzzle, cell, symbol):
    grid = [list(row) for row in puzzle.grid]
    grid[cell[0] - 1][cell[1] - 1] = symbol
    return replace(puzzle, grid=["".join(row) for row in grid])


def tallied(puzzle, line, tally):
    axis = "cols" if line.vertical else "rows"
    tallies = list(getattr(puzzle, axis))
    tallies[line.number - 1] = tally
    return replace(puzzle, **{axis: tallies})


def finishes(puzzle, level):
    return propagate(Tiers(puzzle, level, Deadline())).solved
