"""Propagate, and keep a record of what was on offer at each round.

A round takes every step on offer at once, so the record favours no part of the board.
"""

from typing import NamedTuple

from fathom_asp.engine.propagation import Fixpoint, propagate
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import Puzzle


class Leg(NamedTuple):
    """One round: the easiest level that had anything to offer, and what that was."""

    level: Level
    board: Position
    offers: tuple[Deduction, ...]

    @property
    def steps(self) -> tuple[Deduction, ...]:
        """The offers that settle a cell, rather than only strike out berths."""
        return tuple(offer for offer in self.offers if offer.marks.cells)


class Trail(NamedTuple):
    """`tiers` is ready to go on from the fixpoint."""

    stages: tuple[Leg, ...]
    end: Fixpoint
    tiers: Tiers

    @property
    def level(self) -> Level:
        """The hardest level that was called on. Each level below it had come to a halt."""
        return max((stage.level for stage in self.stages), key=level_rank, default="basic")

    def before(self, level: Level) -> Marks:
        """The position in which the levels below this one came to a halt."""
        board = next((stage.board for stage in self.stages if stage.level == level), self.end.board)
        return board.marks

    def offers(self, key: str) -> bool:
        return any(offer.technique.key == key for stage in self.stages for offer in stage.offers)


def follow(
    puzzle: Puzzle,
    level: Level,
    deadline: Deadline,
    *,
    survey: bool = False,
    rulebook: Rulebook | None = None,
) -> Trail:
    """Propagate up to `level`.

    A round stops at the cheapest tier with an offer. With `survey`, a stage that would show a
    single step also gets the offers of the other tiers of its level.
    """
    tiers = Tiers(puzzle, level, deadline, rulebook)
    stages: list[Leg] = []

    def record(tier: Round, board: Position, offered: list[Deduction]) -> None:
        stage = Leg(tier.level, board, tuple(offered))
        surveyed = survey and board.blank
        for later in tiers.rounds[tiers.rounds.index(tier) + 1 :] if surveyed else ():
            if later.level == tier.level and len(stage.steps) == 1:
                stage = stage._replace(offers=(*stage.offers, *tiers.offers(later, board)))
        stages.append(stage)

    end = propagate(tiers, watch=record)
    return Trail(tuple(stages), end, tiers)
