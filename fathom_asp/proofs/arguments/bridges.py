"""The way from a writer's board to a true statement: a few steps, or else a bridge."""

from collections.abc import Iterator, Sequence
from itertools import chain as one_by_one
from itertools import zip_longest
from typing import NamedTuple

from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import IMPOSSIBLE, Marks, any_of, in_order, strikes
from fathom_asp.model.position import Fact, Position, facts_of
from fathom_asp.proofs import phrases
from fathom_asp.proofs.arguments.denials import denial, in_one_step
from fathom_asp.proofs.arguments.lemmas import Lemma
from fathom_asp.proofs.arguments.lookahead import Lookahead
from fathom_asp.proofs.arguments.offers import Offers
from fathom_asp.proofs.arguments.quests import MOST_STRONGER, Quest, stronger_steps
from fathom_asp.proofs.arguments.truth import Truth
from fathom_asp.proofs.cases import CaseWriter
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.pacing import cost_as_case
from fathom_asp.proofs.planning import Manner, Planner
from fathom_asp.proofs.prover import Prover
from fathom_asp.proofs.reasons.chains import is_refutation, retold, trimmed
from fathom_asp.proofs.reasons.kinds import effort
from fathom_asp.proofs.reasons.premises import grounds
from fathom_asp.proofs.reasons.trials import Branch, ByCases, Supposition, Trial

_FEW_FACTS = 2
"""To deny more than this, one by one, is not worth trying where the prover has a way."""


class Standpoint(NamedTuple):
    """Where a statement stands: its board, the suppositions round it, and the cases before it."""

    board: Position
    supposed: tuple[Marks, ...] = ()
    lemmas: tuple[Lemma, ...] = ()
    outside: Position | None = None
    """The board outside all the suppositions, if there are any."""

    def supposing(self, marks: Marks) -> "Standpoint":
        supposed, outside = (*self.supposed, marks), self.outside or self.board
        return Standpoint(self.board.marked(marks), supposed, self.lemmas, outside)

    def after(self, chain: Chain) -> "Standpoint":
        return self._replace(board=chain[-1].after) if chain else self


def clashes(board: Position, says: Marks) -> bool:
    """Whether the board shows the opposite. Then to say so is to say that it is impossible."""
    closed = any(not denial(board, berths) for berths in says.one_of)
    return bool(says & (says | board.marks).flipped or says.struck & board.finished or closed)


def parts(says: Marks) -> list[Marks]:
    """Each list is a goal of its own."""
    return [says._replace(one_of=frozenset()), *map(any_of, sorted(says.one_of, key=sorted))]


def _ship_in(board: Position, goal: Marks) -> Marks:
    """If the goal is one whole ship that can lie there, the list of just that place."""
    whole = goal.ship in board.marked(goal).finished and goal == board.frame.whole(goal.ship)
    return any_of([goal.ship]) if whole and not board.closed(goal.ship) else Marks()


class Bridger:
    def __init__(self, tiers: Tiers, truth: Truth, offers: Offers) -> None:
        self._tiers, self._truth, self._offers = tiers, truth, offers

    def is_short(self, chain: Chain) -> bool:
        supposes = any(isinstance(reason, ByCases) for reason in chain)
        return not supposes and len(stronger_steps(chain, self._offers.free)) <= MOST_STRONGER

    def attempts(
        self, place: Standpoint, goal: Marks, welcome: Marks = Marks()
    ) -> Iterator[Chain | None]:
        """Direct chains, or None for an attempt that failed. If the first is found, it is short."""
        quest = self._quest(place, place.board, goal, welcome)
        # No basic step strikes a place, so there is no need to try those first.
        if goal == strikes(goal.struck) and (known := quest.repeated()) and self.is_short(known):
            return iter([known])
        direct = quest.attempts(place.outside)
        if not goal.one_of:
            return direct
        [berths], board = goal.one_of, place.board
        quest = self._quest(place, board.marked(denial(board, berths)), IMPOSSIBLE)
        denied = quest.attempts(place.outside)
        lifted = (ending and in_one_step(board, berths, ending) for ending in denied)
        return one_by_one.from_iterable(zip_longest(direct, lifted))

    def _quest(
        self, place: Standpoint, board: Position, goal: Marks, welcome: Marks = Marks()
    ) -> Quest:
        return Quest(self._offers, Lookahead(board, goal, welcome), place.lemmas)

    def way(self, place: Standpoint, goal: Marks, attempts: Iterator[Chain | None]) -> Chain:
        """The first short chain among the attempts, or else the briefest bridge that is found."""
        found = []
        for chain in attempts:
            if chain is not None and self.is_short(chain):
                return chain
            found += [chain] if chain else []
        possible = bool(self._truth.solution(place.supposed))
        if possible and not any(own.struck or own.one_of for own in place.supposed):
            found += filter(None, [self._as_the_prover_goes(place.board, goal)])
        if found and self.is_short(found[-1]):
            return found[-1]
        few = _ship_in(place.board, goal) or len([*facts_of(place.board.news(goal))]) <= _FEW_FACTS
        # In a false supposition a direct way is kept, however quickly the whole case would fail.
        if not found or goal.impossible or (possible and few):
            found.append(self._by_denial(place, goal))
        return min(found, key=cost_as_case)

    def closing(self, place: Standpoint) -> tuple[Chain, bool]:
        """The steps that go without saying, and whether basic ones would finish the puzzle."""
        quest = self._quest(place, place.board, IMPOSSIBLE)
        settled, board = quest.settled, quest.watered().board
        routine = not (settled.endings or settled.board.blank)
        board = settled.board if routine and settled.board.ship == board.ship else board
        goal = place.board.news(board.marks.without_strikes)
        return next(self.attempts(place, goal)) or [], routine

    def _as_the_prover_goes(self, board: Position, goal: Marks) -> Chain:
        prover = Prover(line := MainLine(self._tiers, board), may_suppose=True)
        while line.board.news(goal):
            if not prover.advance():
                return []
        return trimmed(line.chain, grounds(line.board, goal), board)

    def _by_denial(self, place: Standpoint, goal: Marks) -> Chain:
        """Suppose the opposite of each fact in turn. This always gets there."""
        chain: Chain = []
        board = place.board
        while not is_refutation(chain) and (missing := board.news(goal)):
            easy = next(self.attempts(place._replace(board=board), goal))
            if easy is not None:
                return chain + easy
            if missing.impossible or clashes(board, missing):
                chain += self._refutation(board, self._lists(place, goal))
            else:
                ship = board.news(_ship_in(board, goal))
                chain += self._denied(board, ship or missing, self._lists(place, goal))
            board = chain[-1].after
        return chain

    def _denied(self, board: Position, missing: Marks, lists: Sequence[frozenset[int]]) -> Chain:
        # A ship cell brings most with it.
        fact = min(facts_of(missing), key=lambda own: own.kind != "ship", default=None)
        supposed = board.frame.supposing(fact.opposite) if fact else denial(board, *missing.one_of)
        ending = self._refutation(board.marked(supposed), lists)
        if is_refutation(anyway := retold(board, ending) or []):
            return anyway
        if fact:
            return [Trial(board, [Branch(fact.opposite, ending)], listing=False)]
        subject = phrases.one_of(board.frame, min(missing.one_of), denied=True)
        return [Supposition(board, supposed, subject, ending, missing)]

    def _lists(self, place: Standpoint, goal: Marks) -> list[frozenset[int]]:
        """The lists that are supposed, if the goal needs any. No rule can read them."""
        lists = [berths for own in place.supposed for berths in sorted(own.one_of, key=sorted)]
        plain = [own._replace(one_of=frozenset()) for own in place.supposed]
        return lists if lists and self._truth.solution(plain, failing=goal) else []

    def _refutation(self, board: Position, lists: Sequence[frozenset[int]]) -> Chain:
        """A chain to a contradiction, on a board that has no solution with these lists."""
        if (quick := next(self.attempts(Standpoint(board), IMPOSSIBLE))) is not None:
            return quick
        if berths := next((own for own in lists if not own & board.finished), None):
            fact = Fact("placed", in_order(denial(board, berths).struck)[0])
            ending = self._refutation(board.marked(board.frame.supposing(fact)), lists)
            trial = Trial(board, [Branch(fact, ending)], listing=False)
            return [trial, *self._refutation(trial.after, lists)]
        scout = Scout(self._tiers, board, effort)
        _, plan = next(Planner(scout, Manner(), Marks(), lambda _: True).plans(None, False))
        return CaseWriter(self._tiers, scout, board).ending(board, plan, board)
