"""Apply every technique of a level until nothing more follows, keeping no reasons."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import Puzzle

_LARGE = 225


class Fixpoint(NamedTuple):
    """Where propagation ends. `broken` means in a contradiction."""

    board: Position
    broken: bool

    @property
    def solved(self) -> bool:
        return not self.broken and not self.board.blank


def propagate(
    tiers: Tiers,
    known: Marks = Marks(),
    watch: Callable[[Round, Position, list[Deduction]], None] | None = None,
) -> Fixpoint:
    """Take all that is on offer in each round, so the result favours no part of the board."""
    board = tiers.frame.start.marked(known)
    while not board.ship & board.water:
        for tier in tiers.for_board(board):
            if offered := tiers.offers(tier, board):
                break
        else:
            return Fixpoint(board, broken=False)
        if watch:
            watch(tier, board, offered)
        if (marks := joined(deduction.marks for deduction in offered)).impossible:
            break
        board = board.marked(marks)
    return Fixpoint(board, broken=True)


def eased(tiers: Tiers) -> Puzzle:
    """The puzzle for a search. A large one is far quicker for having its easy cells filled in."""
    puzzle = tiers.puzzle
    if puzzle.height * puzzle.width <= _LARGE or (easy := propagate(tiers)).broken:
        return puzzle
    return replace(puzzle, grid=easy.board.grid)
