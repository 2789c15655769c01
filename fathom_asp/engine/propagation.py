"""Apply every technique of a level until nothing more follows, keeping no reasons."""

from collections.abc import Iterable
from typing import NamedTuple

from fathom_asp.engine.tiers import BERTHS, Tiers
from fathom_asp.model.position import Fact, grid_facts


class Fixpoint(NamedTuple):
    """Where propagation ends. `broken` means in a contradiction."""

    facts: frozenset[Fact]
    broken: bool
    solved: bool

    @property
    def cells_settled(self) -> int:
        return sum(fact.kind != "out" for fact in self.facts)


def propagate(tiers: Tiers, known: Iterable[Fact] = ()) -> Fixpoint:
    """Take all that is on offer in each round, so the result favours no part of the board."""
    position = {*grid_facts(tiers.puzzle.grid), *known}
    cells = tiers.puzzle.height * tiers.puzzle.width
    number = 0
    while True:
        complete = sum(fact.kind != "out" for fact in position) >= cells
        if number >= (BERTHS + 1 if complete else tiers.count):
            return Fixpoint(frozenset(position), broken=False, solved=complete)
        tiers.settle(position)
        offered = tiers.deductions(number, position)
        if any(not deduction.facts for deduction in offered):
            return Fixpoint(frozenset(position), broken=True, solved=False)
        position.update(fact for deduction in offered for fact in deduction.facts)
        if offered:
            number = 0
        elif complete or not tiers.refresh(number):
            number += 1
