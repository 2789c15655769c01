"""Puzzles that several tests explain, each proved only once; and chains made to order."""

import random
from functools import cache

from fathom_asp import explain, read
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.proofs.reasons.kinds import reason_for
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


def told(board, *deductions):
    chain = []
    for key, subject, marks in deductions:
        chain.append(reason_for(board, Deduction(standard_rulebook()[key], subject, marks)))
        board = chain[-1].after
    return chain
