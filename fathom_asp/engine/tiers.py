"""The rule files in order of cost, each tier grounded only when those below it are stuck."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from fathom_asp.engine.rounds import Deduction, Round, Snapshot
from fathom_asp.engine.scout import Scout
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import Puzzle


class Tier(NamedTuple):
    level: Level
    support: tuple[str, ...]
    techniques: tuple[str, ...]
    snapshot: Literal["none", "wide", "exact"]
    """A `wide` grounding serves later positions until its rules say that it is outgrown. An
    `exact` one reasons about the snapshot itself, so it has nothing to add inside a case."""

    @property
    def files(self) -> list[str]:
        return [*self.support, *(f"techniques/{name}" for name in self.techniques)]


_ALL_SUPPORT = ("berths", "choices", "fillings")

TIERS = (
    Tier("basic", (), ("lines", "pieces"), "none"),
    Tier("basic", ("berths",), ("runs", "fleet"), "none"),
    Tier(
        "placement",
        _ALL_SUPPORT,
        ("tallies", "fleet_total", "overlap", "last_gap", "submarines"),
        "wide",
    ),
    Tier("expert", _ALL_SUPPORT, ("joint", "homes", "line_fillings"), "wide"),
    Tier(
        "expert",
        ("berths", "snapshot", "ways", "splits"),
        ("side_effects", "sets", "budget", "cross_count", "bands", "blocks"),
        "exact",
    ),
)
CELLS, BERTHS = 0, 1

# The files whose rules never negate the position, so that they can feed on themselves.
_SCOUT = Tier(
    "expert",
    _ALL_SUPPORT,
    (
        *("lines", "pieces", "fleet"),
        *("tallies", "overlap", "submarines"),
        *("homes", "line_fillings"),
    ),
    "wide",
)

# Past this many unknown cells, a grounding is slow enough to be worth shrinking as they settle.
_LARGE = 150


class Tiers:
    """The propagation program for one puzzle, up to one level.

    Settled cells are built into each grounding, which makes it small but hides them from
    `Round.premises`. With `traceable`, only the givens are.
    """

    def __init__(
        self, puzzle: Puzzle, level: Level, deadline: Deadline, *, traceable: bool = False
    ) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self.traceable = traceable
        self.count = sum(level_rank(tier.level) <= level_rank(level) for tier in TIERS)
        self._rounds: dict[int, Round] = {}
        self._base: frozenset[Fact] = frozenset()

    def settle(self, position: Collection[Fact]) -> None:
        """Promise that every position to come includes this one, until the next call."""
        base = frozenset(position)
        for number, grounded in list(self._rounds.items()):
            if not self._serves(number, grounded, base):
                del self._rounds[number]
        self._base = base

    def round(self, number: int) -> Round:
        if number not in self._rounds:
            tier = TIERS[number]
            snapshot = Snapshot(self._base) if tier.snapshot == "none" else self.snapshot()
            fixed = (
                () if self._fixes_nothing(number) else [f for f in self._base if f.kind != "out"]
            )
            self._rounds[number] = Round(self.puzzle, tier.files, fixed, snapshot, self.deadline)
        return self._rounds[number]

    def deductions(self, number: int, position: Collection[Fact]) -> list[Deduction]:
        return self.round(number).deductions(position)

    def refresh(self, number: int) -> bool:
        """Drop a tier whose snapshot is behind, as a new one may see more. Say if it was."""
        kind, grounded = TIERS[number].snapshot, self.round(number)
        if kind == "none" or grounded.snapshot.facts == self._base:
            return False
        stale = kind == "exact" or grounded.outgrown(self._base)
        if stale:
            self.drop(number)
        return stale

    def drop(self, number: int) -> None:
        self._rounds.pop(number, None)

    def snapshot(self) -> Snapshot:
        evidence = self.round(BERTHS).evidence(self._base)
        return Snapshot(self._base, frozenset(evidence["open"]), frozenset(evidence["found"]))

    def scout(self) -> Scout:
        return Scout(self.puzzle, _SCOUT.files, self.snapshot(), self.deadline)

    def _fixes_nothing(self, number: int) -> bool:
        # The lowest tier has to see any cell that a higher one contradicts.
        return self.traceable or number == CELLS

    def _serves(self, number: int, grounded: Round, base: frozenset[Fact]) -> bool:
        if self._fixes_nothing(number) and TIERS[number].snapshot == "none":
            return True
        then = self._unknown(grounded.snapshot.facts)
        if then > _LARGE and self._unknown(base) < then // 2:
            return False
        return all(fact in base for fact in grounded.snapshot.facts if fact.kind != "out")

    def _unknown(self, position: Collection[Fact]) -> int:
        return self.puzzle.height * self.puzzle.width - sum(f.kind != "out" for f in position)
