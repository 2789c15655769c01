"""Choose what to suppose. A plan is only a suggestion: nothing in it is shown unless derived.

Costs are in the router's units, about two words each.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fathom_asp.engine.routes import Router
from fathom_asp.engine.scout import Outcome, Scout
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import Puzzle

Plan = tuple["Split", ...]
_Leg = tuple[Fact, Fact | None]  # From a supposition to a goal, or to a contradiction.

_CASE = 60  # Opening and closing a case, and the reader's trouble of keeping it in mind.
_SHORT_CASE = 35  # An optimistic refutation, for ranking splits before they are routed.
_ROUTED = 3  # Splits routed at each point.
_NATURAL = 0.9  # The discount for splitting on a ship's homes, as a person would.
_ALL_HOMES, _FEW_HOMES = 4, 14  # A ship with so few berths: try them all; try one of them.
_LONG_CASE = 150  # A refutation is not routed further than this.
_LONG_PLAN = 900  # A plan that costs more is worth another try, in the next manner.
_DEEPEST = 3


class _Manner(NamedTuple):
    """How to guess at the cost of a position: by its open berths over `scale`, to a power."""

    scale: float
    power: float
    nesting: tuple[float, ...]  # By depth: the factor on a case that needs cases of its own.


# Greedy plans vary widely with the manner, and no one manner is best.
_MANNERS = (
    _Manner(34, 4, (0.95, 1.4, 30)),
    _Manner(45, 5.5, (1.15, 1.4, 30)),
    _Manner(34, 4, (1.4, 3, 30)),
)


class Split(NamedTuple):
    """Suppositions to refute, each by its own plan; or to follow until all reach `keeps`."""

    cases: tuple[tuple[Fact, Plan], ...]
    keeps: Fact | None = None
    cost: float = 0  # Of the refutations that end here, not those in inner plans.

    @property
    def gains(self) -> tuple[Fact, ...]:
        return (self.keeps,) if self.keeps else tuple(fact.opposite for fact, _ in self.cases)


def _gains(plan: Plan) -> tuple[Fact, ...]:
    return tuple(fact for split in plan for fact in split.gains)


def _cost(plan: Plan, depth: int = 1) -> float:
    inner = sum(_cost(inner, depth + 1) for split in plan for _, inner in split.cases)
    return inner + sum(split.cost + (_LONG_PLAN if depth > _DEEPEST else 0) for split in plan)


class _Option(NamedTuple):
    """A possible split: its suppositions, and the fact that holds once they are dealt with."""

    suppositions: tuple[Fact, ...]
    then: Fact
    agree: bool = False


_Survey = tuple[list[_Option], dict[Fact, Outcome]]


class _Point(NamedTuple):
    """A place in the proof: what was supposed or gained, what follows, and what is on the page."""

    base: tuple[Fact, ...]
    state: int
    shown: frozenset[Fact]
    depth: int


class Planner:
    """Plans on one scout. `false` says which suppositions no solution has."""

    def __init__(
        self, puzzle: Puzzle, scout: Scout, router: Router, false: Callable[[Fact], bool]
    ) -> None:
        self._puzzle = puzzle
        self._scout = scout
        self._router = router
        self._false = false
        self._bit = scout.bit
        self._cells = [fact for fact in scout.bit if fact.kind == "ship"]
        self._berths: dict[int, list[Fact]] = defaultdict(list)
        for fact in scout.bit:
            if fact.kind == "ship_at" and isinstance(fact.subject, Berth):
                self._berths[fact.subject.length].append(fact)
        self._open_mask = sum(bit for fact, bit in scout.bit.items() if fact.kind == "out")
        self._found_mask = sum(bit for fact, bit in scout.bit.items() if fact.kind == "ship_at")
        self._manner = _MANNERS[0]
        self._routed: dict[tuple[Fact, ...], dict[_Leg, float]] = {}
        self._surveys: dict[tuple[tuple[Fact, ...], bool], _Survey] = {}

    def plan(self) -> Plan:
        """Splits for the main line."""
        plans = []
        for manner in _MANNERS:
            self._manner = manner
            plans.append(self._plan(_Point((), 0, frozenset(), 0)))
            if min(map(_cost, plans)) <= _LONG_PLAN * len(plans):
                break
        return self._pruned(min(plans, key=_cost))

    def _pruned(self, plan: Plan) -> Plan:
        """Drop the splits that the later ones can do without."""
        end = self._state(_gains(plan)) if plan else None
        for index in reversed(range(len(plan) - 1)):
            before, after = plan[:index], plan[index + 1 :]
            if self._state(_gains(before + after)) == end and self._works(_gains(before), after):
                plan = before + after
        return plan

    def _state(self, base: Sequence[Fact]) -> Outcome:
        return self._scout.outcomes(base[:-1], base[-1:])[0]

    def _works(self, base: tuple[Fact, ...], plan: Plan) -> bool:
        for split in plan:
            for supposition, inner in split.cases:
                inside = (*base, supposition)
                end = self._state(inside + _gains(inner))
                reaches = end is None or (split.keeps and end & self._bit[split.keeps])
                if not (reaches and self._works(inside, inner)):
                    return False
            base += split.gains
        return True

    def _plan(self, point: _Point) -> Plan:
        plan: list[Split] = []
        while True:
            if (key := (point.base, point.depth > 0)) not in self._surveys:
                self._surveys[key] = self._survey(point)
            options, outcomes = self._surveys[key]
            if not options:
                return tuple(plan)
            best, cost = self._cheapest(point, options, outcomes)
            cases = []
            for supposition in best.suppositions:
                inner: Plan = ()
                if not best.agree and (state := outcomes[supposition]) is not None:
                    inner = self._plan(self._moved(point, (supposition,), state, deeper=True))
                cases.append((supposition, inner))
            plan.append(split := Split(tuple(cases), best.then if best.agree else None, cost))
            if (state := outcomes[best.then]) is None:
                return tuple(plan)
            point = self._moved(point, split.gains, state, deeper=False)

    def _moved(self, point: _Point, facts: tuple[Fact, ...], state: int, deeper: bool) -> _Point:
        depth = point.depth + deeper
        if depth:
            shown = [spelled for fact in facts for spelled in fact.spelled_out(self._puzzle)]
        else:  # The main line shows all that follows.
            shown = [fact for fact, bit in self._bit.items() if state & bit]
        return _Point(point.base + facts, state, point.shown.union(shown), depth)

    def _survey(self, point: _Point) -> _Survey:
        """The splits on offer, and where each of their sides leads."""

        def undecided(fact: Fact) -> bool:
            return not point.state & (self._bit[fact] | self._bit[fact.opposite])

        def refutable(fact: Fact) -> bool:
            return point.depth > 0 or self._false(fact)

        dilemmas: list[tuple[Fact, ...]]
        dilemmas = [(fact, fact.opposite) for fact in self._cells if undecided(fact)]
        options = [_Option((a,), b) for pair in dilemmas for a, b in (pair, pair[::-1])]
        for length, berths in self._berths.items():
            homes = tuple(filter(undecided, berths))
            found = sum(bool(point.state & self._bit[berth]) for berth in berths)
            if length > 1 and len(homes) <= _FEW_HOMES:
                options += [_Option((home,), home.opposite) for home in homes]
            if 1 < len(homes) <= _ALL_HOMES and self._puzzle.fleet.count(length) == found + 1:
                dilemmas.append(homes)
                options += [_Option(tuple(h for h in homes if h != home), home) for home in homes]
        options = [option for option in options if all(map(refutable, option.suppositions))]
        trials = list(dict.fromkeys(f for o in options for f in (*o.suppositions, o.then)))
        outcomes = dict(zip(trials, self._scout.outcomes(point.base, trials), strict=True))
        for sides in dilemmas:
            options += self._agreements(point, sides, outcomes)
        return options, outcomes

    def _agreements(
        self, point: _Point, sides: tuple[Fact, ...], outcomes: dict[Fact, Outcome]
    ) -> Iterator[_Option]:
        """The most telling cell that every side settles alike, unless one trial would show it."""
        shared = ~point.state
        for side in sides:
            shared &= outcomes.get(side) or 0
        if shared & ~self._open_mask:
            cells = [
                f for ship in self._cells for f in (ship, ship.opposite) if shared & self._bit[f]
            ]
            cells = [f for f in cells if f in outcomes and outcomes.get(f.opposite) is not None]
            if cells:
                yield _Option(sides, min(cells, key=lambda f: self._to_go(outcomes[f])), agree=True)

    def _to_go(self, outcome: Outcome) -> float:
        """A guess at the cost of finishing from a position, by the berths still in doubt."""
        if outcome is None:
            return 0
        doubt = (self._open_mask & ~outcome).bit_count() - (self._found_mask & outcome).bit_count()
        growth: float = (doubt / self._manner.scale) ** self._manner.power if doubt > 0 else 0
        return _CASE * (1 + growth) + 2 * _SHORT_CASE if growth else 0

    def _cheapest(
        self, point: _Point, options: list[_Option], outcomes: dict[Fact, Outcome]
    ) -> tuple[_Option, float]:
        """Route the most hopeful split, again and again, until one stays the most hopeful."""
        routed = self._routed.setdefault(point.base, {})
        to_go = {fact: self._to_go(outcome) for fact, outcome in outcomes.items()}
        nesting = self._manner.nesting[min(point.depth, _DEEPEST - 1)]

        def legs(option: _Option) -> list[_Leg]:
            if option.agree:
                return [(side, option.then) for side in option.suppositions]
            sides = (*option.suppositions, option.then)
            return [(side, None) for side in sides if outcomes[side] is None]

        def own_cost(option: _Option) -> float:
            return sum(routed.get(leg, _SHORT_CASE) for leg in legs(option))

        def cost(option: _Option) -> float:
            total = own_cost(option) + _CASE * len(option.suppositions) + to_go[option.then]
            if not option.agree:
                total += nesting * sum(to_go[side] for side in option.suppositions)
            return total * (_NATURAL if option.then.kind == "ship_at" else 1)

        options = sorted(options, key=cost)[: 4 * _ROUTED]
        while True:
            best = min(options, key=cost)
            unrouted = [leg for leg in legs(best) if leg not in routed]
            if not unrouted or len(routed) >= _ROUTED:
                known = (o for o in options if all(leg in routed for leg in legs(o)))
                best = min(known, key=cost, default=best)
                return best, own_cost(best) + _CASE / 3 * len(best.suppositions)
            for side, goal in unrouted:
                route = self._router.route(
                    point.shown, side.spelled_out(self._puzzle), goal, _LONG_CASE
                )
                routed[side, goal] = route.cost if route else 1.5 * _LONG_CASE
