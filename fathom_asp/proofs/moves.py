"""A proof before it is worded: moves, and what each rests on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fathom_asp.engine.rounds import Deduction, Evidence
from fathom_asp.model.position import Fact


@dataclass(eq=False)
class Branch:
    """One supposition, the facts that it adds, and the moves that follow from it."""

    supposition: Fact
    facts: list[Fact]
    moves: list["Move"]

    @property
    def refuted(self) -> bool:
        return bool(self.moves) and self.moves[-1].is_contradiction


@dataclass(eq=False)
class Move:
    """A deduction put to use, or an argument by cases. With no facts, it is a contradiction.

    `premises` holds, for each of its facts (None for a contradiction), the facts that it needs.
    """

    technique: str
    subject: tuple[Any, ...]
    facts: list[Fact]
    premises: dict[Fact | None, set[Fact]] = field(default_factory=dict)
    evidence: Evidence = field(default_factory=dict)
    branches: list[Branch] = field(default_factory=list)
    deduction: Deduction | None = None

    @classmethod
    def of(cls, deduction: Deduction, facts: Iterable[Fact]) -> "Move":
        return cls(deduction.technique, deduction.subject, list(facts), deduction=deduction)

    @property
    def is_contradiction(self) -> bool:
        return not self.facts

    @property
    def settles_cells(self) -> bool:
        return any(fact.kind != "out" for fact in self.facts)

    @property
    def rests_on(self) -> set[Fact]:
        return {premise for premises in self.premises.values() for premise in premises}

    def narrowed(self, wanted: Collection[Fact]) -> "Move":
        """The same move, concluding only the facts that are wanted."""
        premises = {f: p for f, p in self.premises.items() if f is None or f in wanted}
        return replace(self, facts=[f for f in self.facts if f in wanted], premises=premises)


def trimmed(
    moves: Sequence[Move],
    goals: Iterable[Fact],
    trace: Callable[[Move, int, set[Fact]], None] | None = None,
) -> tuple[list[Move], set[Fact]]:
    """Keep what the goals, or a contradiction, depend on. Also return the facts relied on.

    `trace` fills in the premises of each move that is kept, given its index and the facts that
    later moves need already.
    """
    needed = set(goals)
    kept = []
    for index in reversed(range(len(moves))):
        if moves[index].is_contradiction or not needed.isdisjoint(moves[index].facts):
            move = moves[index].narrowed(needed)
            if trace:
                trace(move, index, needed)
            needed.difference_update(move.facts)
            needed |= move.rests_on
            kept.append(move)
    return kept[::-1], needed


def without_idle_strikes(moves: Sequence[Move]) -> list[Move]:
    """Drop the strikes that no later move relies on. Every settled cell stays."""
    cells = (fact for move in moves for fact in move.facts if fact.kind != "out")
    return trimmed(moves, cells)[0]
