"""Choose what to suppose. A plan is only a suggestion: nothing in it is shown unless derived.

The search is best first, over a graph of positions and the splits between them. A position that
has not been split yet has an estimated cost. Each round splits those that the cheapest plans wait
on, all in one call to the scout. Costs are in the units of a technique's `effort`.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush, nsmallest
from itertools import count, cycle, islice
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

from fathom_asp.engine.scout import Scout
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Fact
from fathom_asp.proofs.splits import Splitter

if TYPE_CHECKING:
    from fathom_asp.engine.lanes import Outcome

Plan = tuple["Split", ...]
Split = tuple[tuple[Fact, Plan], ...]
"""Suppositions to refute, each by its own plan."""
Plans = Iterator[tuple[float, Plan]]
"""Each comes after its cost."""

_LONG = (range(20, 80), range(30, 80))  # Cases that earn another search. Past 80, it is too slow.
_NESTING = 1.1  # The factor on a case that needs cases of its own.
_KEPT = 8  # Splits of one position.
_MOST_TRIED = 300  # A large board has more splits than this, and they are sampled.
_SPLIT_UP = 0.7  # The share of a long argument that is expected to remain once it is split.
_WHIM = 0.5  # For each further plan, the price of each ending is off by up to this share.
_MOST_REPEATS = 10


class Manner(NamedTuple):
    """How to search. `width` is the number of suppositions tried in a round.

    A position with 60 berths in doubt is thought to cost `guess`, and each berth more adds the
    share `growth`. Estimates rise by `haste` each round, so that a plan which is under way is
    finished. After the `free_rounds` that plan is not changed, only carried on. `case` is the price
    of opening one, and of keeping it in mind.
    """

    width: int = 2000
    guess: float = 650
    growth: float = 0.035
    haste: float = 1.15
    free_rounds: int = 20
    case: int = 100


_USUAL = (Manner(), Manner(3500, guess=500, growth=0.04, haste=1.04, free_rounds=25), Manner(4000))
_READY_TO_SPLIT = (
    Manner(3000, guess=420, case=45),
    Manner(8000, guess=330, haste=1.04, free_rounds=30, case=35),
)
"""With a case or two more, a proof is sometimes much shorter, and as often longer."""
EFFORTS = {
    "quick": (Manner(width=1000, free_rounds=0),),
    "normal": _USUAL,
    "thorough": _USUAL + _READY_TO_SPLIT,
}


@dataclass(eq=False)
class _Point:
    """A position: the marks supposed on the way to it, and the state that they lead to.

    It is `true` on the main line. `direct` is the cost of finishing it with no case.
    """

    __slots__ = ("__weakref__", "direct", "estimate", "marks", "options", "state", "true")
    marks: int
    state: int
    true: bool
    direct: float
    estimate: float
    options: "list[_Option] | None"


_Option = tuple[tuple[Fact, _Point], ...]


def _cases(plan: Plan) -> int:
    return sum(1 + _cases(inner) for split in plan for _, inner in split)


def in_turn(searches: Callable[[], Iterator[Plans]], careful: bool) -> Iterator[Plan]:
    """The plan to take, and then without end the different plans of the searches.

    They begin again for those, so that a proof which needs one plan holds no search in memory.
    """
    yield (best := _opening(map(next, searches()), careful))
    later = (next(search)[1] for search in cycle(searches()))
    tried: set[Plan] = set()
    while True:
        # A small position has few plans, so the wait for a new one is bounded.
        plan = next((own for own in islice(later, _MOST_REPEATS) if own not in tried), best)
        tried.add(plan)
        yield plan


def _opening(firsts: Iterator[tuple[float, Plan]], careful: bool) -> Plan:
    """Estimates mislead most where a plan is long. So if `careful`, it is the best of several."""
    best = next(firsts)
    for sizes in _LONG if careful else ():
        if _cases(best[1]) in sizes:
            best = min(best, next(firsts, best), key=lambda priced: priced[0])
    return best[1]


class Planner:
    """Plans the way to some `goals`, on one scout. `false` says which facts no solution has."""

    def __init__(
        self, scout: Scout, manner: Manner, goals: Marks, false: Callable[[Fact], bool]
    ) -> None:
        self._scout, self._manner, self._goals, self._false = scout, manner, goals, false
        # Most sides that are tried are in no split that is kept, and so are soon forgotten.
        self._points: WeakValueDictionary[tuple[int, bool], _Point] = WeakValueDictionary()
        self._costs: dict[_Point, float] = {}
        self._set_aside: dict[_Point, list[_Option]] = {}
        self._caution, self._first_only, self._attempt = 1.0, False, 0

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self._scout)

    def plans(self, supposed: Fact | None, first_only: bool) -> Plans:
        """A plan with its cost, and then others without end: each with prices a little off.

        With `supposed` they refute that. With `first_only` they stop after one split.
        """
        marks = self._splitter.marks[supposed] if supposed else 0
        outcome = self._scout.outcomes([marks], self._goals)[0]
        self._root = self._point(marks, outcome, not supposed and bool(self._goals))
        self._first_only, manner = first_only, self._manner
        for attempt in count():
            self._attempt = attempt
            for round_ in count():
                self._weigh(manner.haste**round_)
                if not (tips := self._tips(manner.width, eager=attempt > 0 and round_ == 0)):
                    break
                self._split(tips)
                if round_ >= manner.free_rounds:
                    self._commit(self._root)
            while self._set_aside:
                point, options = self._set_aside.popitem()
                point.options = options
            self._weigh(math.inf)
            yield self._cost(self._root), self._plan(self._root)

    # -- What a position costs, as far as is known --

    def _weigh(self, caution: float) -> None:
        self._caution, self._costs = caution, {}

    def _cost(self, point: _Point) -> float:
        if (cost := self._costs.get(point)) is None:
            if self._is_beyond(point):
                cost = point.estimate
            elif point.options is None:
                cost = point.estimate * self._caution
            else:
                cost = min(map(self._price, point.options), default=math.inf)
            self._costs[point] = cost = min(point.direct, cost)
        return cost

    def _is_beyond(self, point: _Point) -> bool:
        """Whether it is on the main line, past the one split that is asked for."""
        return self._first_only and point.true and point is not self._root

    def _in_order(self, option: _Option) -> list[tuple[Fact, _Point]]:
        """The cases, quickest first; and last the side that is left, which is never supposed."""
        return sorted(option, key=lambda s: (s[1].true or s[0].kind == "out", self._cost(s[1])))

    def _price(self, option: _Option) -> float:
        *cases, (_, rest) = self._in_order(option)
        total = self._cost(rest)
        if self._attempt:
            total += sum(self._whim(point) for _, point in option)
        for _, point in cases:
            cost = self._cost(point)
            total += self._manner.case + cost * (1 if cost == point.direct else _NESTING)
        return total

    def _whim(self, point: _Point) -> float:
        """The lanes price an ending only roughly, so one that seems dearer may read better."""
        if not self._cost(point) == point.direct < math.inf:
            return 0
        dice = hash((self._attempt, point.state, point.direct)) % 201 / 100 - 1
        return _WHIM * dice * point.direct

    def _plan(self, point: _Point) -> Plan:
        best = min(point.options or (), key=self._price, default=None)
        if not best or point.direct <= self._price(best):
            return ()
        *cases, (_, rest) = self._in_order(best)
        return (tuple((fact, self._plan(inner)) for fact, inner in cases), *self._plan(rest))

    # -- Growing the graph --

    def _tips(self, room: int, eager: bool) -> dict[_Point, list[tuple[Fact, ...]]]:
        """Positions to split next, with their splits: first those of the best plan, then of others.

        Unless `eager`, there are none once the best plan is whole.
        """
        order = count()
        waiting, seen = [(0.0, next(order), self._root)], set()
        tips: dict[_Point, list[tuple[Fact, ...]]] = {}
        while waiting:
            regret, _, point = heappop(waiting)
            if regret and (room <= 0 or not (tips or eager)):
                break
            if point in seen or self._is_beyond(point):
                continue
            seen.add(point)
            if point.options is None and point.estimate * self._caution < point.direct:
                tips[point] = self._splits(point)
                room -= sum(map(len, tips[point]))
            for option in point.options or ():
                if (more := self._price(option) - self._cost(point)) < math.inf:
                    for _, side in option:
                        heappush(waiting, (regret + more, next(order), side))
        return tips

    def _commit(self, point: _Point) -> None:
        """Keep the best plan's splits. Otherwise ones that gain little could put the work off."""
        if point.options and self._cost(point) < point.direct:
            self._set_aside.setdefault(point, point.options)
            point.options = [min(point.options, key=self._price)]
            for _, side in point.options[0]:
                self._commit(side)

    def _splits(self, point: _Point) -> list[tuple[Fact, ...]]:
        """On the main line, all sides but one must be false, and fit to be supposed."""
        splits = list(self._splitter.splits(point.state))
        if point.true:
            splits = [
                split
                for split in splits
                if sum(fact.kind != "out" and self._false(fact) for fact in split) == len(split) - 1
            ]
        return splits[:: -(-len(splits) // _MOST_TRIED) or 1]

    def _split(self, tips: dict[_Point, list[tuple[Fact, ...]]]) -> None:
        marks = self._splitter.marks
        sides = (tip.marks | marks[f] for tip in tips for split in tips[tip] for f in split)
        starts = list(dict.fromkeys(sides))
        outcomes = dict(zip(starts, self._scout.outcomes(starts, self._goals), strict=True))

        def side(tip: _Point, fact: Fact) -> tuple[Fact, _Point]:
            start, true = tip.marks | marks[fact], tip.true and not self._false(fact)
            return fact, self._point(start, outcomes[start], true)

        for tip, splits in tips.items():
            options = (tuple(side(tip, fact) for fact in split) for split in splits)
            tip.options = nsmallest(_KEPT, options, key=self._price)

    def _point(self, marks: int, outcome: "Outcome", true: bool) -> _Point:
        """Positions with one state are one point, unless they can be finished with no case.

        What that costs depends on the marks. Such a point is split as the reader sees it.
        """
        if outcome.broken or (outcome.home and true):
            split_up = self._manner.case + _SPLIT_UP * outcome.cost
            return _Point(marks, outcome.plain, true, outcome.cost, split_up, None)
        if not (point := self._points.get(key := (outcome.state, true))):
            doubt, manner = self._splitter.doubt(outcome.state), self._manner
            # The main line has the way home to add.
            estimate = manner.guess * math.exp(min(manner.growth * (doubt - 60), 500) + 0.3 * true)
            self._points[key] = point = _Point(marks, outcome.state, true, math.inf, estimate, None)
        return point
