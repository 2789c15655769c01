"""Tries suppositions in bulk, to suggest which are worth writing out."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Decoder, Deduction
from fathom_asp.engine.terms import position_text, value
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Fact, Position, facts_of

if TYPE_CHECKING:
    from fathom_asp.engine.lanes import Outcome

_LEEWAY = 1
_MOST_WITH_LEEWAY = 400
"""Past so many berths, or cells, setting berths against each other costs more than it finds."""


def _tier(technique: Technique) -> int:
    if technique.level == "basic":
        return 0
    return 1 if technique.level == "placement" or technique.contradiction else 2


class Scout:
    """The lasting techniques, run to their fixpoint on top of a board.

    It also finds the cheapest route to what follows, by each technique's `effort`. `bit` gives each
    fact's place in a state.
    """

    def __init__(self, tiers: Tiers, board: Position, effort: Callable[[Technique], int]) -> None:
        from fathom_asp.engine.wiring import wired  # Most puzzles need no scout.

        self.board = board
        lasting = [technique for technique in tiers.rulebook if "lasting" in technique.traits]
        self._decoder = Decoder(board.frame, lasting, tiers.deadline)
        size = max(len(board.all_berths()), board.frame.all.bit_count())
        leeway = _LEEWAY if size <= _MOST_WITH_LEEWAY else 0
        text = tiers.rulebook.program(lasting, "berths", "engine/later", "engine/scout")
        text += puzzle_facts(tiers.puzzle) + position_text(board)
        prices = {
            t.key.replace("-", "_"): (effort(t), "bookkeeping" in t.traits, _tier(t))
            for t in lasting
        }
        self._program = wired(tiers.deadline, text, leeway, prices)
        terms = ((value(name), wire) for name, wire in self._program.wires().items())
        self._wires = {Fact(t.name, board.frame.bits_of(*t.parts)): wire for t, wire in terms}
        self.bit = {fact: 1 << wire for fact, wire in self._wires.items()}

    def mask(self, marks: Marks) -> int:
        return sum(1 << wire for wire in self._known(marks))

    def outcomes(self, starts: Sequence[int], goals: Marks) -> "list[Outcome]":
        """Where each `mask` of marks leads."""
        return self._program.follow(starts, sorted(self._known(goals))) if starts else []

    def route(self, shown: Marks, goals: Marks, whim: int = 0) -> list[Deduction]:
        """From some marks to a contradiction, or else to each of the goals that follows.

        Each `whim` but 0 prices the steps a little differently.
        """
        atoms = self._program.route(self._known(shown), self._known(goals), whim)
        return [self._decoder.deductions([atom])[0] for atom in atoms]

    def offers(self, shown: Marks) -> list[Deduction]:
        """One round of the lasting techniques, which needs no grounding of its own."""
        return self._decoder.deductions(self._program.offers(self._known(shown)))

    def _known(self, marks: Marks) -> frozenset[int]:
        """The marks as wires. Those of the scout's own board need no saying."""
        return frozenset(self._wires[fact] for fact in facts_of(marks) if fact in self._wires)
