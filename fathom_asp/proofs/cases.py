"""Write out a planned argument by cases, every step of it derived by the rules."""

from collections.abc import Collection, Iterable, Sequence

from fathom_asp.engine.routes import Hop, Router
from fathom_asp.engine.terms import technique_of
from fathom_asp.engine.tiers import BERTHS, TIERS, Tiers
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact
from fathom_asp.proofs.direct import easiest_first, find_premises, gather_evidence, unclaimed
from fathom_asp.proofs.moves import Branch, Move, trimmed
from fathom_asp.proofs.planning import Split
from fathom_asp.proofs.wording import TECHNIQUES

Position = dict[Fact, None]
"""Facts in the order that they became known."""

_IN_CASES = [number for number, tier in enumerate(TIERS) if tier.snapshot != "exact"]


class StalePlan(Exception):
    """A case did not close as planned: the scout and the rounds see different things."""


class _Draft:
    """The moves of one case before trimming."""

    def __init__(self, start: Position) -> None:
        self.position = dict(start)
        self.moves: list[Move] = []
        self.known_before: list[int] = []

    @property
    def refuted(self) -> bool:
        return bool(self.moves) and self.moves[-1].is_contradiction

    def add(self, moves: Iterable[Move]) -> None:
        """Add moves that were all derived from the position as it stands, cases aside."""
        known = len(self.position)
        for move in moves:
            self.moves.append(move)
            self.known_before.append(known)
            self.position.update(dict.fromkeys(move.facts))


class CaseWriter:
    """Follows suppositions from a position in which `free` is already on the page.

    A case that outlasts its plan raises StalePlan, or with `persist` is split until it closes.
    """

    def __init__(self, tiers: Tiers, router: Router, free: Collection[Fact], persist: bool) -> None:
        self._tiers = tiers
        self._router = router
        self._free = free
        self._persist = persist

    def argue(self, split: Split, position: Position) -> list[Move]:
        """The moves that carry out a split: none if the position has overtaken it."""
        if split.keeps:
            return self._agree(split, split.keeps, position)
        moves = []
        for supposition, plan in split.cases:
            if self._is_open(supposition, position):
                branch, needs = self._follow(supposition, plan, position)
                fact = supposition.opposite
                moves.append(Move("trial", (), [fact], {fact: needs}, branches=[branch]))
        return moves

    def _agree(self, split: Split, goal: Fact, position: Position) -> list[Move]:
        sides = [side for side, _ in split.cases if self._is_open(side, position)]
        if len(sides) < 2 or not self._is_open(goal, position):
            return []
        needs = self._exhaustive(sides, position)
        if needs is None:
            return []
        branches = []
        for side in sides:
            branch, needed = self._follow(side, (), position, goal)
            branches.append(branch)
            needs |= needed
        return [Move("every-case-agrees", (), [goal], {goal: needs}, branches=branches)]

    def _exhaustive(self, sides: list[Fact], position: Position) -> set[Fact] | None:
        """The facts which show that one of the sides must hold, if the rules do show it."""
        if not isinstance(sides[0].subject, Berth):
            return set()
        neither = position | dict.fromkeys(side.opposite for side in sides)
        offered = self._tiers.deductions(BERTHS, neither)
        for deduction in offered:
            if (deduction.technique, *deduction.subject) == (
                "too-few-berths",
                sides[0].subject.length,
            ):
                move = Move.of(deduction, ())
                self._trace(move, list(neither), ())
                return move.rests_on.intersection(position)
        return None

    def _is_open(self, supposition: Fact, position: Position) -> bool:
        if not isinstance(supposition.subject, Berth):
            return supposition not in position and supposition.opposite not in position
        view = self._tiers.round(BERTHS).evidence(position)
        return supposition.subject in view["open"] and supposition.subject not in view["found"]

    def _follow(
        self, supposition: Fact, plan: Sequence[Split], outer: Position, goal: Fact | None = None
    ) -> tuple[Branch, set[Fact]]:
        """Reason from a supposition to a contradiction or the goal; say what else that needs."""
        supposed = supposition.spelled_out(self._tiers.puzzle)
        start = outer | dict.fromkeys(supposed)
        draft = _Draft(start)
        for split in plan:
            self._prepare(draft, split)
            if not draft.refuted:
                draft.add(self.argue(split, draft.position))
        if not draft.refuted and (route := self._router.route(frozenset(draft.position), (), goal)):
            self._walk(draft, route.before)
        while not draft.refuted and goal not in draft.position:
            draft.add(self._direct(draft.position) or self._any_trial(draft.position))
        order = list(draft.position)

        def trace(move: Move, index: int, needed: set[Fact]) -> None:
            self._trace(move, order[: draft.known_before[index]], needed.union(supposed))

        kept, needs = trimmed(draft.moves, [goal] if goal and not draft.refuted else [], trace)
        shown = dict(start)
        for move in kept:
            gather_evidence(move, shown, self._tiers)
            move.deduction = None
            shown.update(dict.fromkeys(move.facts))
        return Branch(supposition, supposed, kept), needs.difference(supposed)

    def _prepare(self, draft: _Draft, split: Split) -> None:
        """Make the direct steps that the split's cases will lean on, ahead of them."""
        for supposition, plan in split.cases:
            facts = supposition.spelled_out(self._tiers.puzzle)
            free = frozenset(draft.position)
            if not plan and (route := self._router.route(free, facts, split.keeps)):
                self._walk(draft, route.before)

    def _walk(self, draft: _Draft, hops: Sequence[Hop]) -> None:
        """Take those of the hops that the rules offer, stopping at the first contradiction."""
        on_route = {hop.fact for hop in hops}
        for why, fact in hops:
            if draft.refuted or fact in draft.position:
                continue
            level = TECHNIQUES[technique_of(why)].level
            offered = []
            for number in _IN_CASES:
                if number <= BERTHS or TIERS[number].level == level:
                    offered += self._tiers.deductions(number, draft.position)
            offered = easiest_first(offered)
            if contradictions := [d for d in offered if not d.facts]:
                draft.add([Move.of(contradictions[0], ())])
            elif able := [d for d in offered if fact in d.facts]:
                # A plainer technique may give the same fact, such as "too long" for "no room".
                meant = next((d for d in able if d.why == why), able[0])
                wanted = {offer for offer in meant.facts if offer in on_route}
                plainest = next(d for d in able if wanted.issubset(d.facts))
                draft.add([Move.of(plainest, plainest.facts)])

    def _direct(self, position: Position) -> list[Move]:
        """A contradiction if the cheap tiers see one; else all that the lowest busy tier offers."""
        offered = []
        for number in _IN_CASES:
            offered += self._tiers.deductions(number, position)
            if contradictions := easiest_first(d for d in offered if not d.facts):
                return [Move.of(contradictions[0], ())]
            if offered and number >= BERTHS:
                break
        return unclaimed(easiest_first(offered), position)

    def _any_trial(self, position: Position) -> list[Move]:
        """A trial that always makes headway, for when the plan runs out before the case does."""
        if not self._persist:
            raise StalePlan
        ships = (Fact("ship", cell) for cell in self._tiers.puzzle.cells())
        supposition = next(fact for fact in ships if self._is_open(fact, position))
        return self.argue(Split(((supposition, ()),)), position)

    def _trace(self, move: Move, position: list[Fact], needed: Collection[Fact]) -> None:
        def cost(fact: Fact) -> tuple[bool, bool]:
            return fact not in self._free and fact not in needed, fact.kind == "out"

        find_premises(move, sorted(position, key=cost))
