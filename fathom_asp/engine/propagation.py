"""Apply every technique of a level until nothing more follows, keeping no reasons."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from fathom_asp.checker.board import Board
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.terms import facts_of, joined, marks_of
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.position import Fact


class Fixpoint(NamedTuple):
    """Where propagation ends. `broken` means in a contradiction."""

    board: Board
    broken: bool

    @property
    def solved(self) -> bool:
        return not self.broken and not self.board.blank

    @property
    def facts(self) -> frozenset[Fact]:
        return frozenset(facts_of(self.board.frame, self.board))


def propagate(
    tiers: Tiers,
    known: Iterable[Fact] = (),
    watch: Callable[[Round, Board, list[Deduction]], None] | None = None,
) -> Fixpoint:
    """Take all that is on offer in each round, so the result favours no part of the board."""
    board = tiers.frame.start.marked(marks_of(tiers.frame, known))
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
