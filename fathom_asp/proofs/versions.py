"""Several proofs of one thing, of which the one that costs a reader least is kept."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.explanation import Status, Step, walk
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.prover import Prover

_PATIENCE = 30
"""After so many versions in a row that are no better, the time that is left goes unused."""


class Version(NamedTuple):
    status: Status
    steps: tuple[Step, ...]
    ledger: Ledger
    prover: Prover

    @property
    def level(self) -> Level:
        return max((step.level for step in walk(self.steps)), key=level_rank, default="basic")

    @property
    def cost(self) -> float:
        return self.ledger.narrator.cost


Write = Callable[[Prover], Version]


def cheapest(first: Version, others: Iterator[Version]) -> Version:
    """A version that ran out of time is never the one, unless it is the first."""
    best, stale = first, 0
    with suppress(OutOfTime):
        while first.status != "timeout" and stale < _PATIENCE and (version := next(others, None)):
            better = version.status == first.status and version.cost < best.cost
            best, stale = (version, 0) if better else (best, stale + 1)
            version.prover.line.tiers.deadline.check()
    return best


def planned_sooner(first: Version, write: Write, thorough: bool) -> Iterator[Version]:
    """Versions that turn to cases once the placement steps are stuck, and once the basic ones are.

    If `thorough`, each is then followed by its further plans, in turn and without end.
    """
    levels = [n for n in ("placement", "basic") if level_rank(n) < level_rank(first.level)]
    waiting = deque(first.prover.impatient(level) for level in levels)
    waiting += filter(None, [first.prover.replanned()] if thorough else [])
    while waiting:
        yield write(prover := waiting.popleft())
        waiting += filter(None, [prover.replanned()] if thorough else [])
