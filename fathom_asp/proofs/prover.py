"""Take a main line as far as the level allows, supposing when no direct step is left."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.scout import Scout
from fathom_asp.engine.search import Search
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Fact, facts_of
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.cases import CaseWriter, shown_by
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.drafts import Drafts
from fathom_asp.proofs.hops import take_hop
from fathom_asp.proofs.planning import EFFORTS, Manner, Plan, Planner, Plans, Split, in_turn
from fathom_asp.proofs.reasons.chains import trimmed
from fathom_asp.proofs.reasons.kinds import effort
from fathom_asp.proofs.watering import watered

Progress = Callable[[int, int], None]
"""It is told the cells settled, and the cells in all."""

_QUICK_SEARCH = 140
"""With no more blank cells the search is quick; with half as many, where tallies are hidden."""


class _Fork(NamedTuple):
    """Where a prover first planned: the chain up to there, its plan, and the plans after that."""

    chain: Chain
    scout: Scout
    plan: Plan
    others: Iterator[Plan]


class Prover:
    """Extends a main line. Raises OutOfTime, leaving the line whole as far as it got.

    With `far`, all the suppositions that are left are planned together, which makes for fewer.
    Without it only the next is, which is enough for a hint.
    """

    def __init__(
        self,
        line: MainLine,
        may_suppose: bool,
        progress: Progress | None = None,
        far: bool = True,
        manners: Sequence[Manner] = EFFORTS["normal"],
    ) -> None:
        self.line, self._frame = line, line.board.frame
        self.may_suppose, self._far, self._progress = may_suppose, far, progress
        self._manners = manners
        self._plan: list[Split] = []
        self._scout: Scout | None = None
        self._hops: list[Deduction] = []
        self._patience = "expert"
        self._fork: _Fork | None = None
        self._drafts: Drafts | None = None
        self._whims: Sequence[int] = (0,)
        self._told: Chain = []

    # -- Other provers from the same board. They keep what the search has found. --

    def _afresh(self, fork: _Fork | None = None) -> "Prover":
        twin = copy(self)
        twin.line, twin._hops, twin._fork = MainLine(self.line.tiers, self.line.start), [], fork
        twin._scout, twin._plan = (fork.scout, list(fork.plan)) if fork else (None, [])
        return twin

    def impatient(self, level: str) -> "Prover":
        """One that plans as soon as the steps of this level are stuck."""
        twin = self._afresh()
        twin._patience = level
        return twin

    @property
    def has_planned(self) -> bool:
        return self._fork is not None

    @property
    def _opening(self) -> Chain:
        """The steps before it first planned, if it did."""
        return self._fork.chain if self._fork else self.line.chain

    def opens_above(self, level: str) -> bool:
        """Whether one that is `impatient` at this level would go another way."""
        return any(level_rank(own.technique.level) > level_rank(level) for own in self._opening)

    def replanned(self, drafts: Drafts) -> "Prover":
        """One that goes back to where it first planned, and takes the next plan."""
        assert self._fork
        return self._back_to(self._fork._replace(plan=next(self._fork.others)), drafts, (0,), [])

    def rerouted(self, drafts: Drafts, told: Chain) -> "Prover":
        """One that takes the same plan again, as it was `told`, with new ways through each case."""
        assert self._fork
        return self._back_to(self._fork, drafts, drafts.new_whims(), told)

    def _back_to(self, fork: _Fork, drafts: Drafts, whims: Sequence[int], told: Chain) -> "Prover":
        twin = self._afresh(fork)
        twin.line.play(fork.chain)
        twin._drafts, twin._whims, twin._told = drafts, whims, told
        return twin

    def following(self, other: "Prover") -> "Prover":
        """One that takes what is left of the way that another went, from a barer board."""
        twin = self._afresh(other._fork)
        twin.line.follow(other._opening)
        return twin

    # -- The main line --

    def advance(self) -> bool:
        """Play the next step, or return False when there is none."""
        line = self.line
        easy = "basic" if self._patience == "basic" else "placement"
        stepped = self._follow_plan() or line.advance(easy)
        if not stepped and not self._nothing_is_forced():
            stepped = line.advance(self._patience) or self._suppose()
        if not stepped:
            return False
        if self._progress:
            cells = self._frame.all.bit_count()
            self._progress(cells - line.board.blank.bit_count(), cells)
        return True

    def _nothing_is_forced(self) -> bool:
        """Whether a quick search finds each blank cell both ways, which spares the expert rules."""
        hidden = len(self._frame.tallies) < len(self._frame.lines)
        quick = self.line.board.blank.bit_count() * (1 + hidden) <= _QUICK_SEARCH
        return self.may_suppose and quick and not self.line.broken and not self._false_cell()

    def _follow_plan(self) -> bool:
        """Play the plan's next argument or, after the last, the next step of the way home.

        The plan already counts on all that the harder techniques give, and takes what it needs of
        that. So only basic steps are played in between.
        """
        line, scout = self.line, self._scout
        if not (scout and self._far) or line.broken or not line.board.blank:
            return False
        if line.advance("basic"):
            return True
        if chain := self._next_argument():
            line.play(chain)
        else:
            self._hops = self._hops or scout.route(line.board.marks, self._goals)
            if not take_hop(line, self._hops):
                self._scout, self._hops = None, []
                return False
        line.play_routine()
        return True

    def _suppose(self) -> bool:
        line = self.line
        if line.broken or not self.may_suppose or not (false := self._false_cell()):
            return False
        if not (chain := self._next_argument()):
            early, self._patience = self._patience != "expert", "expert"
            plans = self._plans(scout := self._new_scout())
            self._plan = list(plan := next(plans))
            self._fork = self._fork or _Fork(line.chain[:], scout, plan, plans)
            if early:  # The plan may need no case.
                return True
            chain = self._next_argument() or self._argue(((false, ()),))
        line.play(chain)
        line.play_routine()
        return True

    def _new_scout(self) -> Scout:
        self._scout = Scout(self.line.tiers, self.line.board, effort)
        return self._scout

    def _plans(self, scout: Scout, supposed: Fact | None = None) -> Iterator[Plan]:
        wrong = self._forced.flipped if self.solutions else None
        supposing = self._frame.supposing

        # These do not mention `self`: in a cycle, the scout's memory would wait for the collector.
        def is_false(fact: Fact) -> bool:
            return wrong is None or bool(supposing(fact) & wrong)

        manners, goals, first_only = self._manners, self._goals, not (self._far or supposed)

        def searches() -> Iterator[Plans]:
            return (Planner(scout, m, goals, is_false).plans(supposed, first_only) for m in manners)

        return in_turn(searches, careful=self._far and len(self.solutions) == 1)

    def refute(self, fact: Fact) -> Chain:
        """The chain that shows a false fact to be so."""
        return self._argue(((fact, next(self._plans(self._new_scout(), fact))),))

    def _next_argument(self) -> Chain:
        while self._plan:
            if chain := self._argue(self._plan.pop(0)):
                return chain
        return []

    def _argue(self, split: Split) -> Chain:
        tiers, board = self.line.tiers, self.line.board
        scout = self._scout or self._new_scout()
        writer = CaseWriter(tiers, scout, board, self._drafts, self._whims)
        chain = writer.argue(split, board, self._told)
        chain = trimmed(chain, shown_by(split, chain), board)
        return watered(tiers, board, chain) or chain

    # -- The search says which suppositions are worth refuting. It never justifies a step. --

    @cached_property
    def solutions(self) -> list[Grid]:
        """Up to two solutions that agree with the line."""
        return self.solutions_with(Marks(), 2)

    @property
    def solutions_seen(self) -> list[Grid] | None:
        """The same, or None if it has not looked for them."""
        return vars(self).get("solutions")

    @cached_property
    def _search(self) -> Search:
        return Search(self.line.tiers.puzzle, self.line.tiers.deadline)

    def solutions_with(self, more: Marks, limit: int = 1) -> list[Grid]:
        cells = self._frame.ship_and_water(self.line.board.marks | more)
        return self._search.solutions(limit, *cells)

    @cached_property
    def _forced(self) -> Marks:
        """What every solution agrees on. With none, every cell is forced both ways."""
        if not self.solutions:
            return Marks(self._frame.all, self._frame.all)
        forced = self._frame.read(self.solutions[0]) & self._frame.read(self.solutions[-1])
        for fact in facts_of(self.line.board.news(forced)) if self.solutions[1:] else ():
            for other in self.solutions_with(fact.opposite.mark) if fact.mark & forced else ():
                forced &= self._frame.read(other)
        return forced

    @property
    def _goals(self) -> Marks:
        """With one solution its ship cells are enough, as the water is then routine."""
        if not self.solutions:
            return Marks()
        return self._forced if self.solutions[1:] else Marks(self._forced.ship)

    def _false_cell(self) -> Fact | None:
        """The first blank cell that is forced, as what it is not."""
        if not (cells := self.line.board.blank and self.line.board.blank & self._forced.cells):
            return None
        return Fact("ship" if cells & -cells & self._forced.water else "water", cells & -cells)
