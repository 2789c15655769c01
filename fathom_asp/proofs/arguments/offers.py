"""Where a review gets its deductions from: the rounds, the scout, and the last that it saw."""

from collections.abc import Iterator, Sequence

from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.lookahead import Source, reason_on
from fathom_asp.proofs.reasons.kinds import effort

_DEEP = 4
"""Rounds. One step may strike places in one round, and use that in the next."""


class Offers:
    """The `easy` sources are those up to the level `free`, and the `strong` ones the rest."""

    def __init__(self, tiers: Tiers, free: str) -> None:
        self._tiers, self.free = tiers, free
        easy = [tier for tier in tiers.rounds if level_rank(tier.level) <= level_rank(free)]
        self._strong = [tier for tier in tiers.rounds if tier not in easy]
        self.easy = [self._source([tier]) for tier in easy]
        self.strong = [self._source([tier]) for tier in self._strong]
        self._scout: Scout | None = None
        self._recent: list[Deduction] = []

    def _source(self, tiers: Sequence[Round]) -> Source:
        def offers(board: Position) -> list[Deduction]:
            asked = (tier for tier in self._tiers.for_board(board) if tier in tiers)
            offered = [own for tier in asked for own in self._tiers.offers(tier, board)]
            if tiers[0] in self._strong:
                self._recent = offered
            return offered

        return offers

    def water(self, board: Position) -> list[Deduction]:
        offered = self._tiers.offers(self._tiers.cells, board)
        return [own for own in offered if "bookkeeping" in own.technique.traits]

    def tries(
        self, goal: Marks, board: Position, outside: Position | None
    ) -> Iterator[Sequence[Source]]:
        """Runs of stronger rounds, quickest first. `outside` is the board outside any supposition.

        A case takes many steps, which repays the scout's one grounding.
        """
        if not self._strong:
            return
        yield [borne_out([own for own in self._recent if own.marks & goal])]
        if self._scout and not self._scout.board.marks - board.marks:
            yield from self._scouted(self._scout.board)
        elif outside:
            yield self.strong[:1]
            yield from self._scouted(outside)
        counts = range(1, len(self._strong) + 1)
        runs = [(n, n, 1) for n in counts] + [(n + 1.5, n, _DEEP) for n in counts]
        for _, count, rounds in sorted(runs):
            yield [self._source(self._strong[:count])] * rounds
        if (
            outside
        ):  # It looks further than a round does, but only so far from where it was grounded.
            yield from self._scouted(board)

    def _scouted(self, base: Position) -> Iterator[Sequence[Source]]:
        if not self._scout or self._scout.board != base:
            self._scout = Scout(self._tiers, base, effort)
        scout = self._scout

        def offers(board: Position) -> list[Deduction]:
            self._recent = scout.offers(board.marks)
            return self._recent

        yield from ([offers], [offers] * _DEEP)


def borne_out(deductions: Sequence[Deduction]) -> Source:
    """Deductions from another board, as far as their reasons hold on this one."""

    def offers(board: Position) -> list[Deduction]:
        reasons = ((own, reason_on(board, own)) for own in deductions if own.technique.built_in)
        return [own.of(reason.marks) for own, reason in reasons if reason]

    return offers
