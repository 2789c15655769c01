"""Decides which reasons of a main line are told, and gives out each step once it is final."""

from collections.abc import Callable, Sequence

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.grouping import Audience
from fathom_asp.proofs.hindsight import is_hard, needed, pared, stands_alone
from fathom_asp.proofs.narration import Narrator
from fathom_asp.proofs.ordering import gathered
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.reason import Direct, Reason
from fathom_asp.proofs.reasons.trials import ByCases

_MOST_HELD = 60
"""Past so many hard reasons, the older half are told, whether or not anything has needed them."""


class Ledger:
    """`board` is the reader's: the one that the reasons told so far have left.

    Once a reason is hard, plain water is left to the reader, unless it must be `spelled_out`.
    """

    def __init__(
        self, start: Position, on_step: Callable[[Step], None] | None, spelled_out: bool = False
    ) -> None:
        self.board, self.narrator = start, Narrator(Audience(spelled_out=spelled_out))
        self._on_step = on_step or (lambda _: None)
        self._steps: list[Step] = []
        self._held: list[Reason] = []
        self._routine: list[Direct] = []

    def enter(self, chain: Sequence[Reason], wanted: bool = False) -> None:
        """Reasons that are `wanted` are told as they are, whether or not anything comes of them."""
        audience = self.narrator.audience
        for reason in chain:
            if is_hard(reason) and not (audience.terse or audience.spelled_out):
                audience.terse = True  # That settles how the opening is told.
                self._flush()
            final = not is_hard(reason) or (stands_alone(reason) and isinstance(reason, ByCases))
            if wanted or (final and not self._held):
                self.tell([reason])
            else:
                self._held.append(reason)
        hard = [place for place, reason in enumerate(self._held) if is_hard(reason)]
        if hard[_MOST_HELD:]:
            cut = hard[_MOST_HELD // 2]
            self.tell(gathered(self._held[:cut]))
            del self._held[:cut]

    def enter_answer(self, way: Sequence[Reason], ending: Sequence[Reason]) -> None:
        """The `way` has its plain water in. The `ending` settles what was asked, so says it all."""
        audience = self.narrator.audience
        audience.terse = True
        self.tell(way)
        self._flush()
        audience.terse, audience.brief, audience.last_said = False, False, ()
        self.tell(ending)

    def settle(self, keep_cells: bool) -> None:
        """Tell what is held back, less what nothing needs. `keep_cells` spares every cell."""
        self.tell(gathered(needed(self._held, keep_cells)))
        self._held = []

    def pare(self, tiers: Tiers, goal: Marks) -> None:
        """The main line has reached its goal, so more may be left out of what is held back."""
        self._held = pared(tiers, self._held, goal, needed)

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

    def _flush(self) -> None:
        self._give_out([*self.narrator.tell(self._routine), *self.narrator.finish()])
        self._routine = []

    def _give_out(self, steps: list[Step]) -> None:
        self._steps += steps
        for step in steps:
            self._on_step(step)
