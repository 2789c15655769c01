"""Take a main line as far as the level allows, supposing when no direct step is left."""

from functools import cached_property

from fathom_asp.engine.routes import Router
from fathom_asp.engine.search import Search
from fathom_asp.engine.tiers import BERTHS
from fathom_asp.model.position import Fact, cells_of, grid_facts
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.cases import CaseWriter, StalePlan
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.planning import Planner, Split
from fathom_asp.proofs.wording import TECHNIQUES


def _effort(technique: str) -> int:
    """About half the words that a step takes."""
    return round(4 + 2 * TECHNIQUES[technique].weight)


class Prover:
    """Extends a main line. Raises OutOfTime, leaving the line whole as far as it got."""

    def __init__(self, line: MainLine, may_suppose: bool) -> None:
        self.line = line
        self._may_suppose = may_suppose
        self._plan: list[Split] = []
        self._router: Router

    def advance(self) -> bool:
        """Play the next step, or return False when there is none."""
        line = self.line
        if line.advance():
            return True
        if line.broken or line.complete or not self._may_suppose or not self._false_cells():
            return False
        try:
            moves = self._next_argument(persist=False) or self._replan(persist=False)
        except StalePlan:
            # Grounded on one snapshot, the scout and the rounds agree.
            for number in range(BERTHS + 1, line.tiers.count):
                line.tiers.drop(number)
            moves = self._replan(persist=True)
        line.play(line.needed_strikes(fact for move in moves for fact in move.rests_on))
        line.play(moves)
        return True

    def _next_argument(self, persist: bool) -> list[Move]:
        while self._plan:
            free = {fact for fact in self.line.position if fact.kind != "out"}
            writer = CaseWriter(self.line.tiers, self._router, free, persist)
            if moves := writer.argue(self._plan.pop(0), self.line.struck_position):
                return moves
        return []

    def _replan(self, persist: bool) -> list[Move]:
        scout = self.line.tiers.scout()
        self._router = scout.router(_effort)
        planner = Planner(self.line.tiers.puzzle, scout, self._router, self._is_false)
        self._plan = list(planner.plan())
        if not (moves := self._next_argument(persist)):
            self._plan = [Split(((self._false_cells()[0], ()),))]
            moves = self._next_argument(persist)
        return moves

    @cached_property
    def solutions(self) -> list[Grid]:
        """Up to two solutions that agree with the line."""
        return self._solutions(2)

    @cached_property
    def _search(self) -> Search:
        return Search(self.line.tiers.puzzle, self.line.tiers.deadline)

    def _solutions(self, limit: int, *extra: Fact) -> list[Grid]:
        facts = [*self.line.position, *extra]
        return self._search.solutions(limit, cells_of(facts, "ship"), cells_of(facts, "water"))

    @cached_property
    def _forced(self) -> set[Fact]:
        """What every solution agrees on. It says what is worth proving, and proves nothing."""
        forced = set.intersection(*(set(grid_facts(grid)) for grid in self.solutions))
        if len(self.solutions) > 1:
            for fact in sorted(forced.difference(self.line.position)):
                if fact in forced:
                    for other in self._solutions(1, fact.opposite):
                        forced.intersection_update(grid_facts(other))
        return forced

    def _is_false(self, supposition: Fact) -> bool:
        facts = supposition.spelled_out(self.line.tiers.puzzle)
        return not self.solutions or any(fact.opposite in self._forced for fact in facts)

    def _false_cells(self) -> list[Fact]:
        position = self.line.position
        ships = [Fact("ship", cell) for cell in self.line.tiers.puzzle.cells()]
        unknown = [ship for ship in ships if ship not in position and ship.opposite not in position]
        return [fact for ship in unknown for fact in (ship, ship.opposite) if self._is_false(fact)]
