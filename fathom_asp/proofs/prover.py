"""Take a main line as far as the level allows, supposing when no direct step is left."""

from collections.abc import Callable
from functools import cached_property

from fathom_asp.engine.search import Search
from fathom_asp.engine.tiers import BERTHS
from fathom_asp.model.position import Fact, cells_of, grid_facts
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.cases import CaseWriter
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.planning import Planner, Split


class Prover:
    """Extends a main line. Raises OutOfTime, leaving the line whole as far as it got."""

    def __init__(self, line: MainLine, may_suppose: bool) -> None:
        self.line = line
        self._may_suppose = may_suppose
        self._plan: list[Split] = []

    def advance(self) -> bool:
        """Play the next step, or return False when there is none."""
        line = self.line
        if line.advance():
            return True
        if line.broken or line.complete or not self._may_suppose or not self._false_cells():
            return False
        writer = CaseWriter(line.tiers, line.position)
        for fresh in (False, True):
            if fresh:
                self._plan = list(Planner(line.tiers.scout(), self._is_false).plan())
            while self._plan:
                if moves := writer.argue(self._plan.pop(0), line.struck_position):
                    break
            else:
                continue
            break
        else:
            moves = writer.argue(Split(((self._false_cells()[0], ()),)), line.struck_position)
        line.play(line.needed_strikes(fact for move in moves for fact in move.rests_on))
        for move in moves:
            move.evidence = line.tiers.round(BERTHS).evidence(
                {f for f in line.position if f.kind != "out"}
            )
        line.play(moves)
        return True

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
        puzzle = self.line.tiers.puzzle
        facts = supposition.spelled_out(puzzle)
        return not self.solutions or any(fact.opposite in self._forced for fact in facts)

    def _false_cells(self) -> list[Fact]:
        position = self.line.position
        facts = (
            Fact(kind, cell)
            for cell in self.line.tiers.puzzle.cells()
            for kind in ("ship", "water")
        )
        return [
            fact
            for fact in facts
            if fact not in position and fact.opposite not in position and self._is_false(fact)
        ]
