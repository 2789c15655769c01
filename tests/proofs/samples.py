"""Puzzles that several tests explain, each of which is proved only once."""

import random
from functools import cache

from fathom_asp import explain, read
from tests.data import PUZZLES
from tests.strategies import random_puzzle

BUNDLED = sorted(PUZZLES.glob("*.txt"))


def bundled(name):
    [path] = (path for path in BUNDLED if name in path.stem)
    return read(path)


def crowded(seed):
    """A board with few clues, of a kind that often needs suppositions."""
    options = {"sides": (6, 7), "ships": (5, 8), "longest": 3, "hide": 0.25, "reveal": 0.03}
    return random_puzzle(random.Random(seed), **options)


@cache
def proved(puzzle):
    return explain(puzzle, time_limit=None)
