"""Several proofs of one thing, of which the one that costs a reader least is kept."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.drafts import Drafts
from fathom_asp.proofs.explanation import Status, Step, walk
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.prover import Prover

_PROMISING = 1.1
"""New routes seldom take a tenth off a proof, so a plan that is further behind gets none."""
_WORTH_MORE_ROUTES = 0.98
"""After routes that gain less than this, the time is better spent on another plan."""
_PATIENCE = 60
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

    @property
    def told(self) -> Chain:
        return [reason for step in self.ledger.narrator.reasons.values() for reason in step]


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

    If `thorough`, others follow them.
    """
    versions = [first]
    for level in (n for n in ("placement", "basic") if level_rank(n) < level_rank(first.level)):
        if versions[-1].prover.opens_above(level):
            versions.append(write(first.prover.impatient(level)))
            yield versions[-1]
    if thorough:
        yield from _replanned([own for own in versions if own.prover.has_planned], write)


def _replanned(bests: list[Version], write: Write) -> Iterator[Version]:
    """Further plans without end: from each start in turn, and in between from the best.

    A plan's own price says little of how it will read, so each is written out.
    """
    drafts, rerouted = Drafts(), set[float]()
    for turn in cycle(range(len(bests))):
        for start in (turn, min(range(len(bests)), key=lambda n: bests[n].cost)):
            yield (version := write(bests[start].prover.replanned(drafts)))
            bar = _PROMISING * min(own.cost for own in bests)
            # Plans that differ often come to the same proof, which its cost gives away.
            while version.cost < bar and version.cost not in rerouted:
                rerouted.add(version.cost)
                yield (other := write(version.prover.rerouted(drafts, version.told)))
                worth_more = other.cost < _WORTH_MORE_ROUTES * version.cost
                version = min(version, other, key=lambda own: own.cost)
                if not worth_more:
                    rerouted.add(version.cost)
            bests[start] = min(bests[start], version, key=lambda own: own.cost)
