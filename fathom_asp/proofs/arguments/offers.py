"""Where a review gets its deductions from: the rounds, the scout, and the last that it saw."""

from collections.abc import Iterator, Sequence

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, joined, strikes
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.lookahead import Source, reason_on
from fathom_asp.proofs.arguments.reading import Said
from fathom_asp.proofs.reasons.kinds import effort

_DEEP = 4
"""Rounds. One step may strike places in one round, and use that in the next."""
_WORTH_SCOUTING = 8
"""So many statements inside suppositions repay the scout's one grounding."""


def _is_small(said: Said) -> bool:
    says = said.says
    return not says.one_of and says.cells.bit_count() + len(says.struck) <= 2


def _focused_rounds(tiers: Tiers, techniques: Sequence[Technique]) -> list[Round]:
    """The lasting techniques, the others that only count, and the others that list fillings.

    Each round also holds those below `expert`, which add little to a grounding.
    """
    plain = [t for t in techniques if t.level != "expert"]
    lasting = [t for t in techniques if t.level == "expert" and "lasting" in t.traits]
    others = [t for t in techniques if t.level == "expert" and "lasting" not in t.traits]
    listing = [t for t in others if "fillings" in tiers.rulebook.shared_files([t])]
    groups = lasting, [t for t in others if t not in listing], listing
    return [Round(tiers.frame, tiers.rulebook, plain + own, tiers.deadline) for own in groups]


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
        self._needed: Round | None = None
        self._scout: Scout | None = None
        self._recent: dict[Round | None, list[Deduction]] = {}
        """The last offers of each round, and under None the scout's."""
        self.coming: Sequence[Said] = ()
        """The next lines. Asking about them too costs little, and may spare a round."""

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
        return borne_out(self._offered(goal))

    def _offered(self, marks: Marks) -> list[Deduction]:
        return [own for offered in self._recent.values() for own in offered if own.marks & marks]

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
        """Easiest first. But the round that a writer last needed is the likeliest to help again."""
        rounds = sorted(self._focused[bool(scouted) :], key=lambda tier: tier is not self._needed)
        quickest = [] if self._needed else self.strong[:1]
        return [*(scouted or quickest), *(self._about(tier, goal) for tier in rounds)]

    def _about(self, tier: Round, goal: Marks) -> Source:
        """The round looks at the board with the strikes that the next lines are known to make.

        So it serves the lines after those too. A deduction is only used where its reason holds.
        """

        def offers(board: Position) -> list[Deduction]:
            soon = strikes(joined(said.says for said in self.coming).struck - goal.struck)
            ahead = board.marked(joined(own.marks for own in self._offered(soon)) & soon)
            asked = joined([goal, *(said.says for said in self.coming if _is_small(said))])
            self._needed, offered = tier, tier.about(ahead, ahead.news(asked), far=True)
            kept = (own for own in self._recent.get(tier, ()) if own.marks & soon)
            self._recent[tier] = [*kept, *offered]
            return offered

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
