"""Choose what to suppose. A plan is only a suggestion: nothing in it is shown unless derived."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fathom_asp.engine.scout import Outcome, Scout
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact

Plan = tuple["Split", ...]


class Split(NamedTuple):
    """Suppositions to refute, each by its own plan; or to follow until all reach `keeps`."""

    cases: tuple[tuple[Fact, Plan], ...]
    keeps: tuple[Fact, ...] = ()

    @property
    def gains(self) -> tuple[Fact, ...]:
        return self.keeps or tuple(supposition.opposite for supposition, _ in self.cases)


def plan_size(plan: Plan) -> int:
    return sum(1 + plan_size(inner) for split in plan for _, inner in split.cases)


class _Candidate(NamedTuple):
    cost: float
    supposition: Fact
    supposed: Outcome
    denied: Outcome


# A ship is a natural thing to split on while it has no more homes than this.
_FEW_HOMES = 14


class Planner:
    """Plans on one scout. `false` says what is safe to set about refuting at the top."""

    def __init__(self, scout: Scout, false: Callable[[Fact], bool]) -> None:
        self._scout = scout
        self._false = false
        self._bit = scout.bit
        self._cells = [fact for fact in scout.bit if fact.kind == "ship"]
        self._cells.sort()
        self._berths: dict[int, list[Fact]] = defaultdict(list)
        for fact in sorted(scout.bit):
            if fact.kind == "ship_at" and isinstance(fact.subject, Berth):
                self._berths[fact.subject.length].append(fact)
        self._doubt_mask = sum(bit for fact, bit in scout.bit.items() if fact.kind == "out")

    def plan(self) -> Plan:
        return self._plan((), 0, depth=0)

    def _plan(self, base: tuple[Fact, ...], state: Outcome, depth: int) -> Plan:
        plan: list[Split] = []
        while state is not None:
            best = min(self._candidates(base, state, depth), default=None)
            if best is None:
                break
            inner = self._plan((*base, best.supposition), best.supposed, depth + 1)
            plan.append(Split(((best.supposition, inner),)))
            base, state = (*base, best.supposition.opposite), best.denied
        return tuple(plan)

    def _open(self, state: int) -> Iterator[Fact]:
        def undecided(fact: Fact) -> bool:
            return not state & (self._bit[fact] | self._bit[fact.opposite])

        yield from filter(undecided, self._cells)
        for length, berths in self._berths.items():
            homes = list(filter(undecided, berths))
            if length > 1 and len(homes) <= _FEW_HOMES:
                yield from homes

    def _effort(self, outcome: Outcome) -> float:
        """A guess at the suppositions still to make."""
        if outcome is None:
            return 0.0
        doubt = (self._doubt_mask & ~outcome).bit_count() - self._ships(outcome)
        return 0.0 if doubt <= 0 else 0.8 + (doubt / 55) ** 2

    def _ships(self, outcome: int) -> int:
        return (outcome & self._found_mask).bit_count()

    @property
    def _found_mask(self) -> int:
        if not hasattr(self, "_fm"):
            self._fm = sum(bit for fact, bit in self._bit.items() if fact.kind == "ship_at")
        return self._fm

    def _candidates(self, base: Sequence[Fact], state: int, depth: int) -> Iterator[_Candidate]:
        facts = list(self._open(state))
        pairs = [(f, f.opposite) for f in facts]
        if depth == 0:
            pairs = [
                (a, b)
                for f in facts
                for a, b in ((f, f.opposite), (f.opposite, f))
                if a.kind != "out" and self._false(a)
            ]
        trials = [f for pair in pairs for f in pair]
        outcome = dict(zip(trials, self._scout.outcomes(base, trials), strict=True))
        if depth:
            pairs += [(b, a) for a, b in pairs if b.kind != "out"]
        for a, b in pairs:
            cost = 1.3 * self._effort(outcome[a]) + self._effort(outcome[b])
            yield _Candidate(cost, a, outcome[a], outcome[b])
