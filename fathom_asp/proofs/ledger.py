"""Decides which moves of a main line are told, and gives out each step once it is final."""

from collections.abc import Callable, Iterable

from fathom_asp.checker.board import Board
from fathom_asp.engine.terms import common, joined
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.moves import Move, trimmed
from fathom_asp.proofs.narration import Narrator

# After so many more moves, water that nothing has needed is told all the same.
_PATIENCE = 60


def _in_doubt(move: Move) -> bool:
    """A hard move that places no ship is worth telling only if something comes of it."""
    hard = not move.deduction or move.deduction.technique.level != "basic"
    return hard and not move.marks.ship and not move.is_contradiction


class Ledger:
    def __init__(self, start: Board, on_step: Callable[[Step], None] | None) -> None:
        self._narrator = Narrator(start)
        self._on_step = on_step
        self._steps: list[Step] = []
        self._held: list[Move] = []
        self._doubtful: list[Move] = []

    @property
    def board(self) -> Board:
        """The reader's board."""
        return self._narrator.board

    def enter(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if self._doubtful and move.settles_cells and not _in_doubt(move):
                needs = move.rests_on(self.board)
                for held in reversed(self._held):
                    if held in self._doubtful and any(common(held.marks, needs)):
                        self._doubtful.remove(held)
                        needs = joined([needs, held.rests_on(self.board)])
            self._held.append(move)
            self._doubtful += [move] * _in_doubt(move)
        while self._held and (self._held[0] not in self._doubtful or self._held[_PATIENCE:]):
            self._doubtful = [move for move in self._doubtful if move is not self._held[0]]
            self.tell([self._held.pop(0)])

    def settle(self, keep_cells: bool) -> None:
        """Tell what is held back, less what nothing needs. `keep_cells` spares every cell."""
        sure = [
            m for m in self._held if m not in self._doubtful or (keep_cells and m.settles_cells)
        ]
        goals = joined(move.marks for move in sure)._replace(impossible=False)
        self.tell(trimmed(self._held, goals, self.board, narrow=False))
        self._held, self._doubtful = [], []

    def tell(self, moves: Iterable[Move]) -> None:
        self._give_out(self._narrator.tell(moves))

    def close(self) -> tuple[Step, ...]:
        self._give_out(self._narrator.finish())
        return tuple(self._steps)

    def _give_out(self, steps: list[Step]) -> None:
        self._steps += steps
        for step in steps if self._on_step else ():
            self._on_step(step)  # type: ignore[misc]
