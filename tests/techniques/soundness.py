"""Hold what the rules offer against the enumerator's solutions."""

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks
from fathom_asp.model.puzzle import ships_on
from tests.enumerator import solutions
from tests.strategies import random_puzzle

# A wrong deduction nearly always fails in one of the first few hundred solutions.
_ENOUGH = 300


class Truth:
    """The solutions of a puzzle, each as its ship cells, its water, and its ships."""

    def __init__(self, frame):
        self.boards = []
        for grid in solutions(frame.puzzle, _ENOUGH):
            ships = frozenset(map(frame.bits_of, ships_on(grid)))
            self.boards.append(frame.read(grid)._replace(struck=ships))

    def fitting(self, board):
        return [solution for solution in self.boards if _holds(board, solution)]

    def follows(self, marks, board=Marks()):
        fitting = self.fitting(board)
        return not fitting if marks.impossible else all(_holds(marks, s) for s in fitting)


def _holds(marks, solution):
    wrong = marks.ship & solution.water or marks.water & solution.ship
    return not wrong and marks.struck.isdisjoint(solution.struck)


def tiers_for(frame):
    return Tiers(frame.puzzle, "expert", Deadline(), frame=frame)


def all_offers(board):
    return [d for tier in tiers_for(board.frame).rounds for d in tier.deductions(board)]


def ambiguous_puzzle(rng):
    """A crowded small board with several solutions, an odd fleet and maybe hidden tallies."""
    while True:
        longest, reveal = rng.choice([2, 3, 4, 4, 5]), rng.choice([0, 0.05])
        puzzle = random_puzzle(rng, sides=(4, 7), ships=(3, 8), longest=longest, reveal=reveal)
        if len(solutions(puzzle, 2)) > 1:
            return puzzle


def revealed(rng, board, solution, share):
    """The board with a share of one solution's cells, and a few berths that it leaves empty."""
    some = sum(1 << n for n in range(board.frame.all.bit_length()) if rng.random() < share)
    empty = (b for b in board.all_berths() if b not in solution.struck and rng.random() < share / 3)
    return board.marked(Marks(solution.ship & some, solution.water & some, frozenset(empty)))
