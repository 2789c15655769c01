"""Propagate, and keep a record of what was on offer at each round.

A round takes every step on offer at once, so the record favours no part of the board.
"""

from collections.abc import Collection
from typing import NamedTuple

from fathom_asp.engine.propagation import Fixpoint, propagate
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.tiers import TIERS, Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import Puzzle


class Offer(NamedTuple):
    """A step that could be taken."""

    technique: str
    facts: tuple[Fact, ...]


class Stage(NamedTuple):
    """One round: the easiest level that had anything to offer, and what that was."""

    level: Level
    position: frozenset[Fact]
    offers: tuple[Offer, ...]

    @property
    def steps(self) -> tuple[Offer, ...]:
        """The offers that settle a cell, rather than only strike out berths."""
        return tuple(o for o in self.offers if any(fact.kind != "out" for fact in o.facts))


class Trail(NamedTuple):
    """`tiers` is left at the fixpoint, ready to go on from there."""

    stages: tuple[Stage, ...]
    end: Fixpoint
    tiers: Tiers

    @property
    def level(self) -> Level:
        """The hardest level that was called on. Each level below it had come to a halt."""
        return max((stage.level for stage in self.stages), key=level_rank, default="basic")

    def before(self, level: Level) -> frozenset[Fact]:
        """The position in which the levels below this one came to a halt."""
        return next((s.position for s in self.stages if s.level == level), self.end.facts)

    def offers(self, technique: str) -> bool:
        return any(offer.technique == technique for s in self.stages for offer in s.offers)

    def open_cells(self, position: Collection[Fact]) -> int:
        puzzle = self.tiers.puzzle
        return puzzle.height * puzzle.width - sum(fact.kind != "out" for fact in position)


def follow(puzzle: Puzzle, level: Level, deadline: Deadline, *, survey: bool = False) -> Trail:
    """Propagate up to `level`.

    A round stops at the cheapest tier with an offer. With `survey`, a stage that would show a
    single step also gets the offers of the other tiers of its level.
    """
    tiers = _Recorder(puzzle, level, deadline, survey)
    end = propagate(tiers)
    return Trail(tuple(tiers.stages), end, tiers)


class _Recorder(Tiers):
    def __init__(self, puzzle: Puzzle, level: Level, deadline: Deadline, survey: bool) -> None:
        super().__init__(puzzle, level, deadline)
        self.stages: list[Stage] = []
        self._survey = survey

    def deductions(self, number: int, position: Collection[Fact]) -> list[Deduction]:
        offered = super().deductions(number, position)
        if offered:
            stage = Stage(TIERS[number].level, frozenset(position), _offers(offered))
            for later in range(number + 1, self.count):
                if self._survey and TIERS[later].level == stage.level and len(stage.steps) == 1:
                    more = _offers(super().deductions(later, position))
                    stage = stage._replace(offers=stage.offers + more)
            self.stages.append(stage)
        return offered


def _offers(deductions: list[Deduction]) -> tuple[Offer, ...]:
    return tuple(Offer(deduction.technique, tuple(deduction.facts)) for deduction in deductions)
