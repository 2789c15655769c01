"""Where a review gets its deductions from: the rounds, the scout, and the last that it saw."""

from collections.abc import Iterator, Sequence

from fathom_asp.engine.declarations import Technique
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
_WORTH_SCOUTING = 8
"""So many statements inside suppositions repay the scout's one grounding."""


def _focused_rounds(tiers: Tiers, techniques: Sequence[Technique]) -> list[Round]:
    """The lasting techniques, the others that only count, and the others that list fillings.

    The first two also hold those below `expert`, which add little to a grounding.
    """
    plain = [t for t in techniques if t.level != "expert"]
    lasting = [t for t in techniques if t.level == "expert" and "lasting" in t.traits]
    others = [t for t in techniques if t.level == "expert" and "lasting" not in t.traits]
    listing = [t for t in others if "fillings" in tiers.rulebook.shared_files([t])]
    groups = plain + lasting, plain + [t for t in others if t not in listing], listing
    return [Round(tiers.frame, tiers.rulebook, group, tiers.deadline) for group in groups]


class Offers:
    """The `easy` sources are those up to the level `free`, and the `strong` ones the rest."""

    def __init__(self, tiers: Tiers, free: str, lines_in_cases: int) -> None:
        self._tiers, self.free, self.deadline = tiers, free, tiers.deadline
        self._many_cases = lines_in_cases >= _WORTH_SCOUTING
        easy = [tier for tier in tiers.rounds if level_rank(tier.level) <= level_rank(free)]
        self._strong = [tier for tier in tiers.rounds if tier not in easy]
        self.easy = [self._source([tier]) for tier in easy]
        self.strong = [self._source([tier]) for tier in self._strong]
        own = [t for tier in self._strong for t in tier.techniques if t.built_in]
        self._focused = _focused_rounds(tiers, own)
        self._scout: Scout | None = None
        self._recent: dict[Round | None, list[Deduction]] = {}
        """The last offers of each round, and under None the scout's."""
        self.coming = Marks()
        """What the next lines say. Asking about that too costs little, and may spare a round."""

    def _source(self, tiers: Sequence[Round]) -> Source:
        def offers(board: Position) -> list[Deduction]:
            asked = (tier for tier in self._tiers.for_board(board) if tier in tiers)
            offered = [own for tier in asked for own in self._tiers.offers(tier, board)]
            if tiers[0] in self._strong:
                self._recent[tiers[0]] = offered
            return offered

        return offers

    def water(self, board: Position) -> list[Deduction]:
        offered = self._tiers.offers(self._tiers.cells, board)
        return [own for own in offered if "bookkeeping" in own.technique.traits]

    def recent(self, goal: Marks) -> Source:
        """What the last rounds offered of the goal. It takes no grounding."""
        return borne_out([d for own in self._recent.values() for d in own if d.marks & goal])

    def tries(
        self, goal: Marks, board: Position, outside: Position | None
    ) -> Iterator[Sequence[Source]]:
        """Runs of stronger rounds, quickest first. `outside` is the board outside any case."""
        if not self._strong:
            return
        yield [self.recent(goal)]
        if self._many_cases and (not self._scout or self._scout.board.marks - board.marks):
            self._scout = Scout(self._tiers, outside or board, effort)
        scouted = [self._scouted(self._scout)] if self._scout else []
        if goal.cells or goal.struck:
            yield from ([source] for source in self._focusing(goal, scouted))
        else:
            yield from ([source] for source in scouted or self.strong[:2])
        yield scouted * _DEEP
        every = self._source(self._strong)
        yield from ([source] for source in self.strong[:2])
        yield self.strong[:1] * _DEEP
        yield from ([every], [every] * _DEEP)
        if outside:  # A scout looks further than a round, but only near where it was grounded.
            near = self._scouted(Scout(self._tiers, board, effort))
            yield from ([near], [near] * _DEEP)

    def _focusing(self, goal: Marks, scouted: list[Source]) -> list[Source]:
        """Easiest first. But a writer who has needed a harder round is likely to again."""
        lasting, counting, listing = (self._about(tier, goal) for tier in self._focused)
        needed_lasting, needed_counting, _ = (tier in self._recent for tier in self._focused)
        if scouted:
            return [*scouted, counting, listing]
        if needed_counting:
            return [counting, lasting, listing]
        quickest = [] if needed_lasting else self.strong[:1]
        return [*quickest, lasting, counting, listing]

    def _about(self, tier: Round, goal: Marks) -> Source:
        def offers(board: Position) -> list[Deduction]:
            self._recent[tier] = tier.about(board, board.news(goal | self.coming))
            return self._recent[tier]

        return offers

    def _scouted(self, scout: Scout) -> Source:
        def offers(board: Position) -> list[Deduction]:
            self._recent[None] = scout.offers(board.marks)
            return self._recent[None]

        return offers


def borne_out(deductions: Sequence[Deduction]) -> Source:
    """Deductions from another board, as far as their reasons hold on this one."""

    def offers(board: Position) -> list[Deduction]:
        reasons = ((own, reason_on(board, own)) for own in deductions if own.technique.built_in)
        return [own.of(reason.marks) for own, reason in reasons if reason]

    return offers
