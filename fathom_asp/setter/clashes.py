"""Find a minimal set of clues that cannot all hold."""

import math
from collections.abc import Callable, Sequence
from random import Random

from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Line
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.clues import Clue, shown_tallies, solutions_of, without

_FIRST_PATIENCE = 2000
"""The conflicts that one search may take before the clues are tried in another order."""


def minimal_clash(puzzle: Puzzle, deadline: Deadline) -> tuple[Clue, ...]:
    """Clues that no layout of the fleet meets, though one does if any of them is left out.

    The puzzle must have no solution. If the fleet does not fit the board, no clue is to blame.
    """
    # Early clues are preferred. Empty and crowded lines say most, so they make for a short clash.
    lines = sorted(shown_tallies(puzzle), key=lambda line: -(puzzle.tally(line) or math.inf))
    clues: list[Clue] = [*puzzle.givens(), *lines]

    def plainly(kept: Sequence[Clue]) -> bool:
        deadline.check()
        return plain_cause(_only(puzzle, kept)) is not None

    def provably(kept: Sequence[Clue]) -> bool:
        return not solutions_of(_only(puzzle, kept), deadline, 1, patience)

    if plainly(clues):
        # A clash that a glance or a sum shows is the easiest to follow, and the quickest to find.
        clues = _shrunk([], clues, plainly)
    # With few tallies, a search can be very slow. Another order usually leads to an easier clash.
    random = Random(0)
    patience = _FIRST_PATIENCE
    while True:
        try:
            return tuple(
                sorted(_shrunk([], clues, provably), key=lambda c: (isinstance(c, Line), c))
            )
        except OutOfTime:
            deadline.check()
            random.shuffle(clues)
            patience += patience // 3


def _only(puzzle: Puzzle, kept: Sequence[Clue]) -> Puzzle:
    every: set[Clue] = {*puzzle.givens(), *puzzle.lines()}
    return without(puzzle, every.difference(kept))


def _shrunk(
    held: list[Clue], clues: list[Clue], clash: Callable[[Sequence[Clue]], bool], test: bool = True
) -> list[Clue]:
    """A minimal part of `clues` that clashes with `held`, by halving (Junker's QuickXplain)."""
    if test and clash(held):
        return []
    if len(clues) <= 1:
        return clues
    front, back = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    back = _shrunk(held + front, back, clash)
    return _shrunk(held + back, front, clash, test=bool(back)) + back
