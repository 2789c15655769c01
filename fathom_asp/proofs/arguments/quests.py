"""Look for direct steps to one goal, trying the cheap rounds first."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, product

from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.lemmas import TECHNIQUES, Lemma, recalled_offers
from fathom_asp.proofs.arguments.lookahead import Lookahead, Source
from fathom_asp.proofs.arguments.offers import Offers, borne_out
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.grouping import Audience
from fathom_asp.proofs.pacing import Pacer
from fathom_asp.proofs.reasons.reason import Direct, Reason

MOST_STRONGER = 2
"""A statement follows if it takes no more steps than this beyond the free ones."""
_MOST_PARED = 7


def stronger_steps(chain: Sequence[Reason], free: str) -> list[list[Reason]]:
    """The reasons above the level `free`, by the step that tells them."""

    def strong(reason: Reason) -> bool:
        technique = reason.technique
        return level_rank(technique.level) > level_rank(free) and technique not in TECHNIQUES

    if len(reasons := [[reason] for reason in chain if strong(reason)]) <= 1:
        return reasons
    steps = Pacer(Audience.adept(chain)).through(chain).reasons.values()
    return [own for told in steps if (own := [*filter(strong, told)])]


class Quest:
    """What the `lemmas` give is as free as an easy step."""

    def __init__(self, offers: Offers, ahead: Lookahead, lemmas: Sequence[Lemma]) -> None:
        self._offers, self._bare, self._free = offers, ahead, offers.free
        self._recalled: Source = partial(
            recalled_offers, lemmas=lemmas, goal=ahead.goal, deadline=offers.deadline
        )
        self._pared: set[frozenset[Marks]] = set()
        self._easy: list[Source] = [offers.water, self._recalled, *offers.easy]

    def attempts(self, outside: Position | None) -> Iterator[Chain | None]:
        """The best chain of each attempt, if it found any. The first has only the free steps."""
        yield self._best(settled := self.settled)
        # Where the basic steps run into a contradiction, the board that they leave says little.
        # One that has arrived, but with no chain, has done so too.
        spoilt = settled.endings or settled.arrived
        bases = [self.watered()] * bool(spoilt) + [settled] * (not settled.arrived)
        for source in self._offers.easy if spoilt else ():
            yield self._best(self._beyond(bases[0], [source]))
        for rounds in self._offers.tries(settled.goal, settled.start, outside):
            yield from (self._best(self._beyond(base, rounds)) for base in bases)
        for source, base in product(self._offers.strong, bases + [self._bare] * bool(spoilt)):
            # If a whole round gets there, one of its deductions may be enough.
            for deduction in source(base.board) if self._beyond(base, [source]).arrived else ():
                yield self._best(self._beyond(base, [borne_out([deduction])]))
        ahead = settled.fork()
        ahead.settle([*self._easy, *self._offers.strong])
        yield self._best(ahead)

    def repeated(self) -> Chain | None:
        """The goal from what earlier rounds offered, with no round of its own."""
        ahead = self.watered()
        ahead.take(self._offers.recent(ahead.goal)(ahead.board))
        return self._easiest(ahead)

    @cached_property
    def settled(self) -> Lookahead:
        ahead = self._bare.fork()
        ahead.settle(self._easy)
        return ahead

    def watered(self) -> Lookahead:
        ahead = self._bare.fork()
        ahead.settle(self._easy[:2])
        return ahead

    def _beyond(self, base: Lookahead, rounds: Sequence[Source]) -> Lookahead:
        ahead = base.fork()
        for source in rounds:
            if ahead.arrived or not ahead.take(source(ahead.board)):
                break
            ahead.settle(self._easy)
        return ahead

    def _best(self, ahead: Lookahead) -> Chain | None:
        """A round is taken whole, so its chain may lean on more stronger steps than it must."""
        chain = self._easiest(ahead)
        steps = stronger_steps(chain or [], self._free)
        key = frozenset(reason.marks for step in steps for reason in step)
        if MOST_STRONGER < len(steps) <= _MOST_PARED and key not in self._pared:
            self._pared.add(key)
            for some in (own for n in (1, MOST_STRONGER) for own in combinations(steps, n)):
                reasons = (reason for step in some for reason in step if isinstance(reason, Direct))
                pared = self.settled.fork()
                for reason in reasons:
                    pared.take(borne_out([reason.deduction])(pared.board))
                    pared.settle(self._easy)
                if (short := self._easiest(pared)) is not None:
                    return short
        return chain

    def _easiest(self, ahead: Lookahead) -> Chain | None:
        best: tuple[int, Chain] | None = None
        for chain in ahead.chains():
            if (count := len(stronger_steps(chain, self._free))) <= MOST_STRONGER:
                return chain
            best = best if best and best[0] <= count else (count, chain)
        return best[1] if best else None
