"""Decides which reasons of a main line are told, and gives out each step once it is final."""

from collections.abc import Callable, Sequence

from fathom_asp.model.marks import joined
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.narration import Narrator
from fathom_asp.proofs.reasons.chains import is_refutation, trimmed
from fathom_asp.proofs.reasons.reason import Direct, Reason

# After so many more reasons, water that nothing has needed is told all the same.
_PATIENCE = 60


def _in_doubt(reason: Reason) -> bool:
    """A hard reason that places no ship is worth telling only if something comes of it."""
    return reason.technique.level != "basic" and not (reason.marks.ship or reason.marks.impossible)


class Ledger:
    """`board` is the reader's: the one that the reasons told so far have left."""

    def __init__(self, start: Position, on_step: Callable[[Step], None] | None) -> None:
        self.board, self.narrator = start, Narrator()
        self._on_step = on_step or (lambda _: None)
        self._steps: list[Step] = []
        self._held: list[Reason] = []
        self._routine: list[Direct] = []
        self._doubtful: set[Reason] = set()

    def enter(self, chain: Sequence[Reason], wanted: bool = False) -> None:
        """Reasons that are `wanted` are told whether or not anything comes of them."""
        for reason in chain:
            self.narrator.audience.terse |= reason.technique.level != "basic"
            if _in_doubt(reason) and not wanted:
                self._doubtful.add(reason)
            elif self._doubtful and reason.marks.cells:
                needs = reason.beyond(self.board).marks
                for held in reversed(self._held):
                    if held in self._doubtful and held.marks & needs:
                        self._doubtful.remove(held)
                        needs |= held.beyond(self.board).marks
            self._held.append(reason)
        while self._held and (self._held[0] not in self._doubtful or self._held[_PATIENCE:]):
            self._doubtful.discard(self._held[0])
            self.tell([self._held.pop(0)])

    def settle(self, keep_cells: bool) -> None:
        """Tell what is held back, less what nothing needs. `keep_cells` spares every cell."""
        sure = (r for r in self._held if r not in self._doubtful or (keep_cells and r.marks.cells))
        self.tell(trimmed(self._held, joined(r.marks for r in sure), self.board, narrow=False))
        self._held, self._doubtful = [], set()

    def tell(self, chain: Sequence[Reason]) -> None:
        self.board = chain[-1].after if chain else self.board
        for reason in chain:
            # How routine is told depends on what comes after it, if anything does.
            technique = reason.technique
            if isinstance(reason, Direct) and technique.built_in and technique.level == "basic":
                self._routine.append(reason)
            else:
                self._give_out(self.narrator.tell([*self._routine, reason]))
                self._routine = []

    def close(self) -> tuple[Step, ...]:
        home = self.narrator.audience.terse and not (
            self.board.blank or is_refutation(self._routine)
        )
        self._give_out((self.narrator.run_home if home else self.narrator.tell)(self._routine))
        self._give_out(self.narrator.finish())
        return tuple(self._steps)

    def _give_out(self, steps: list[Step]) -> None:
        self._steps += steps
        for step in steps:
            self._on_step(step)
