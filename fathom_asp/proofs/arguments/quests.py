"""Look for direct steps to one goal, trying the cheap rounds first."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations

from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.lemmas import TECHNIQUES, Lemma, recalled_offers
from fathom_asp.proofs.arguments.lookahead import Lookahead, Source, reason_on
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.narration import Narrator
from fathom_asp.proofs.reasons.chains import cost
from fathom_asp.proofs.reasons.reason import Direct, Reason

MOST_STRONGER = 2
"""A statement follows if it takes no more steps than this beyond the free ones."""
_DEEP = 4
"""Rounds. One step may strike places in one round, and use that in the next."""
_MOST_PARED = 7


def stronger_steps(chain: Sequence[Reason], free: str) -> list[list[Reason]]:
    """The reasons above the level `free`, by the step that tells them."""

    def strong(reason: Reason) -> bool:
        technique = reason.technique
        return level_rank(technique.level) > level_rank(free) and technique not in TECHNIQUES

    if len(reasons := [[reason] for reason in chain if strong(reason)]) <= 1:
        return reasons
    narrator = Narrator()
    narrator.tell(chain)
    narrator.finish()
    return [own for told in narrator.reasons.values() if (own := [*filter(strong, told)])]


class Quest:
    """Steps up to the level `free` are not counted, and nor is what the `lemmas` give."""

    def __init__(
        self, tiers: Tiers, ahead: Lookahead, goal: Marks, lemmas: Sequence[Lemma], free: str
    ) -> None:
        self._tiers, self._bare, self._free = tiers, ahead, free
        self._recalled: Source = partial(recalled_offers, lemmas=lemmas, goal=goal)
        easy = [tier for tier in tiers.rounds if level_rank(tier.level) <= level_rank(free)]
        self._easy: list[Source] = [self._recalled, *(self._source([tier]) for tier in easy)]
        self._strong = [tier for tier in tiers.rounds if tier not in easy]

    def _source(self, tiers: Sequence[Round]) -> Source:
        def offers(board: Position) -> list[Deduction]:
            asked = (tier for tier in self._tiers.for_board(board) if tier in tiers)
            return [deduction for tier in asked for deduction in self._tiers.offers(tier, board)]

        return offers

    def attempts(self) -> Iterator[Chain | None]:
        """The best chain of each attempt, if it found any. The first has only the free steps."""
        yield self._best(self.settled)
        if not self._strong:
            return
        # Where the basic steps run into a contradiction, the board that they leave says little.
        bases = [self.watered(), self.settled] if self.settled.endings else [self.settled]
        counts = range(1, len(self._strong) + 1)
        tries = sorted([(n, n, 1) for n in counts] + [(n + 1.5, n, _DEEP) for n in counts])
        for base in bases:
            for _, count, rounds in tries:
                yield self._best(self._beyond(base, [self._source(self._strong[:count])] * rounds))
        for tier in self._strong:
            for deduction in self._source([tier])(self.settled.board):
                yield self._best(self._beyond(self.settled, [_only([deduction])]))
        ahead = self.settled.fork()
        ahead.settle([*self._easy, *(self._source([tier]) for tier in self._strong)])
        yield self._best(ahead)

    @cached_property
    def settled(self) -> Lookahead:
        ahead = self._bare.fork()
        ahead.settle(self._easy)
        return ahead

    def watered(self) -> Lookahead:
        def water(board: Position) -> list[Deduction]:
            offered = self._tiers.offers(self._tiers.cells, board)
            return [own for own in offered if "bookkeeping" in own.technique.traits]

        ahead = self._bare.fork()
        ahead.settle([self._recalled, water])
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
        if MOST_STRONGER < len(steps) <= _MOST_PARED:
            for some in (own for n in (1, MOST_STRONGER) for own in combinations(steps, n)):
                reasons = (reason for step in some for reason in step if isinstance(reason, Direct))
                pared = self.settled.fork()
                for reason in reasons:
                    pared.take(_only([reason.deduction])(pared.board))
                    pared.settle(self._easy)
                if (short := self._easiest(pared)) is not None:
                    return short
        return chain

    def _easiest(self, ahead: Lookahead) -> Chain | None:
        chains = ahead.chains()
        if chains[1:]:
            chains.sort(key=lambda own: (len(stronger_steps(own, self._free)), cost(own)))
        return chains[0] if chains else None


def _only(deductions: Sequence[Deduction]) -> Source:
    """Deductions from another board, as far as their reasons hold on this one."""

    def offers(board: Position) -> list[Deduction]:
        reasons = ((own, reason_on(board, own)) for own in deductions if own.technique.built_in)
        return [own.of(reason.marks) for own, reason in reasons if reason]

    return offers
