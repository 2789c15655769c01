"""Level, score and bottlenecks, from propagation alone. docs/setting.md has the formula."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.explanation import pairs
from fathom_asp.setter.trail import Leg, Trail

BAND = 25
_MIDDLING: dict[Level, int] = {"basic": 10, "placement": 50, "expert": 150, "cases": 100}
"""The work that puts a puzzle in the middle of its level's band."""


class Grade(NamedTuple):
    level: Level
    score: float
    open_berths: int
    """The places still open to the missing ships when propagation stops."""


@dataclass(frozen=True)
class Bottleneck:
    """The only step on offer, what it settles, and how many cells were open before it."""

    technique: str
    name: str
    level: Level
    ship: tuple[Cell, ...]
    water: tuple[Cell, ...]
    open_cells: int

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"ship": pairs(self.ship), "water": pairs(self.water)}


def grade(trail: Trail) -> Grade:
    """Grade a puzzle with one solution by its trail at level `expert`."""
    level: Level
    if trail.end.solved:
        level, berths = trail.level, 0
        work = sum(map(_effort, trail.stages))
    else:
        level, berths = "cases", len(trail.end.board.all_berths())
        work = berths
    score = BAND * (level_rank(level) + work / (work + _MIDDLING[level]))
    return Grade(level, round(score, 1), berths)


def _effort(stage: Leg) -> float:
    """A round costs more when its easiest step is hard, and when there are few steps to find."""
    steps = stage.steps or stage.offers
    weight = min(step.technique.weight for step in steps)
    return weight**2 * (1 + 1 / len(steps))


def bottlenecks(trail: Trail) -> Iterator[Bottleneck]:
    for stage in trail.stages:
        if len(stage.steps) == 1:
            [(technique, _, marks, *_)] = stage.steps
            if "routine" not in technique.traits:
                ship, water = stage.board.frame.ship_and_water(marks)
                blank = stage.board.blank.bit_count()
                yield Bottleneck(technique.key, technique.name, stage.level, ship, water, blank)
