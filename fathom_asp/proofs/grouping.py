"""Which reasons make one step, and which go unsaid. No sentence is read here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from fathom_asp.engine.rulebook import PLAIN_WATER
from fathom_asp.model.marks import bits, joined, strikes
from fathom_asp.model.position import Position
from fathom_asp.proofs.ordering import struck_for
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.cells import Tally
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.reason import MOST_STARVING, Context, Direct, Reason
from fathom_asp.proofs.reasons.shortages import Starves, only_starves

MOST_WORDS = 60
_MOST_STARVED = 3
"""Cells that no ship covers share a step while so few lines account for them all."""
_MOST_REPEATS = 3
"""Each may rest on the unsaid water of the last, which a reader must hold until the step ends."""


def is_water(reason: Direct) -> bool:
    """Whether it only puts water round a ship, or in a full line."""
    technique, marks = reason.technique, reason.marks
    plain = technique.built_in and technique.traits >= PLAIN_WATER
    return plain and not (marks.ship or marks.impossible)


def _leans(reason: Direct, group: Sequence[Direct], board: Position) -> bool:
    """One sentence is read against one `board`, so no part of it may rest on another's water."""
    marks = joined(own.marks for own in group)
    if only_starves(reason):
        return bool(reason.premises.marks.water & marks.water)
    return any(map(board.marked(strikes(marks.struck)).through, bits(reason.marks.water)))


@dataclass
class Audience:
    """What the reader of a chain takes for granted, which grows as it is told.

    A `terse` proof leaves plain water to its reader, who has been told so once it is `opened`.
    So does a case of any proof, unless that water must be `spelled_out`. Routine is `brief` in a
    case, and after one. `last_said` are the reasons of the step above. One who `sees_the_end` is
    shown the board that the chain ends on.
    """

    terse: bool = False
    opened: bool = False
    spelled_out: bool = False
    knows_pieces: bool = False
    sees_the_end: bool = True
    brief: bool = False
    depth: int = 0
    last_said: Sequence[Direct] = ()

    @staticmethod
    def adept(chain: Sequence[Reason]) -> "Audience":
        """One who knows the bookkeeping, unless the chain has nothing else."""
        if all("bookkeeping" in reason.technique.traits for reason in chain):
            return Audience()
        return Audience(terse=True, opened=True, knows_pieces=True, sees_the_end=False)

    def inside_a_case(self, spelled_out: bool = False) -> "Audience":
        own = replace(self, terse=not spelled_out, opened=True, brief=True, sees_the_end=False)
        return replace(own, depth=self.depth + 1, last_said=())

    def joins(self, group: Sequence[Direct], reason: Direct) -> bool:
        """Whether a reason is told in the same step as those before it."""
        both, traits = [*group, reason], reason.technique.traits
        if not all(own.size for own in both) or sum(own.size for own in both) > MOST_CLAIMS:
            return False
        if sum(own.peers[0].bulk(own) for own in self.contexts(both)) > MOST_WORDS:
            return False
        # A contradiction marks nothing, and a proof's last board shows only what its steps mark.
        if reason.marks.impossible and self.sees_the_end and any(own.marks.cells for own in group):
            return False
        brief, arguments = self.brief or self.terse, [r for r in group if not self.unsaid(r)]
        if only_starves(group[-1]) and is_water(reason) and Unreachable in (r.gist for r in group):
            return False
        folds = "routine" in traits or (brief and "bookkeeping" in traits)
        if reason.marks.impossible and (folds or "merges" in traits):
            return False
        if folds:
            unheralded = self.opens([reason]) and not self.opens(group)
            return any(own.marks.cells for own in group) and not unheralded
        if "merges" in traits:
            return all(earlier.technique is reason.technique for earlier in group)
        if not arguments:
            return not self.opens(group)
        if all(own.gist is Starves for own in arguments):
            struck = joined(own.marks for own in arguments).struck
            # Beside these, one that strikes many of its own would have no room to name them.
            roomy = len(reason.marks.struck) <= MOST_STARVING or not isinstance(reason, Choice)
            return reason.gist is Starves or (roomy and bool(struck & struck_for([reason])))
        if all(own.gist in (Starves, Unreachable) for own in [*arguments, reason]):
            lines = {own.line for own in both if own.gist is Starves}
            return len(lines) <= _MOST_STARVED and not _leans(reason, group, arguments[0].board)
        arguments = [own for own in arguments if "bookkeeping" not in own.technique.traits]
        if not arguments or reason.marks.impossible or reason.gist is Starves:
            return False
        if isinstance(reason, Starves):
            return all(isinstance(own, Starves) for own in arguments)
        repeats = reason.technique.level == "basic" and (self.terse or isinstance(reason, Tally))
        repeats &= not (self.terse and arguments[_MOST_REPEATS - 1 :])
        alike = all(own.technique is reason.technique for own in arguments)
        goes_on = self.terse and any(map(reason.goes_on_from, arguments))
        return alike and (repeats or goes_on or reason.gist == arguments[-1].gist)

    def unsaid(self, reason: Direct) -> bool:
        if self.knows_pieces and reason.technique.key == "given-piece":
            return not reason.marks.impossible
        corners = self.depth and "routine" in reason.technique.traits
        return is_water(reason) and bool(self.terse or corners)

    def opens(self, group: Sequence[Direct]) -> bool:
        """Whether it is the first plain water, which is where the reader is told of the rest."""
        bookkeeping = all("bookkeeping" in reason.technique.traits for reason in group)
        return self.terse and bookkeeping and not self.opened

    def contexts(self, group: Sequence[Direct]) -> list[Context]:
        """One for each sentence. Strikes are left to the sentence of the step that they serve."""
        said = [reason for reason in group if not self.unsaid(reason)]
        said = [reason for reason in said if reason.gist is not Starves] or said
        runs = [list(run) for _, run in groupby(said, lambda reason: reason.gist)]
        brief = self.brief or self.terse
        return [
            Context(run, before, brief, earlier=[*chain(*runs[:place])])
            for place, (before, run) in enumerate(zip([self.last_said, *runs], runs, strict=False))
        ]
