"""Choose what to suppose. A plan is only a suggestion: nothing in it is shown unless derived.

Costs are in the router's units, about two words each.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fathom_asp.engine.scout import Outcome, Scout
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Fact

Plan = tuple["Split", ...]
_Leg = tuple[Fact, Fact | None]  # From a supposition to a goal, or to a contradiction.

# -- What a reader pays --
_CASE = 60  # To open and close a case, and to keep it in mind meanwhile.
_NATURAL = 0.9  # A split on a ship's homes costs this share, as it is the one a person would make.
_DEEPEST, _TOO_DEEP = 3, 500  # A case nested this deep costs this much more.
_ROUTINE_ENDING = 70  # Every proof has an ending, so only what one costs beyond this counts.

# -- Estimates for what has not been routed --
_SHORT_CASE = 35  # A refutation. It is low, so that a split is routed before it is passed over.
_LAST_CASES = 220  # The two refutations that end any position which needs a split.

# -- Limits on the planner's own time --
_ALL_HOMES = 4  # A ship with no more berths may be tried at all of them in one step.
_FEW_HOMES = 14  # A ship with no more berths may be tried at one.
_MOST_TRIALS = 300  # Splits considered at one point. A large board has more, and is sampled.
_SURVEYED = 40  # Splits of which both sides are tried, at one point.
_ROUTED = 4  # Refutations routed at one point.
_LONG_CASE = 200  # Routing gives up on a refutation that costs more.
_LONG_PLAN = 1000  # If a plan costs more, another is made in the next manner ...
_MOST_RETRIED = 20  # ... unless more points than this have been surveyed already.
_MOST_PRUNED = 60  # Past this many points surveyed, plans are no longer pruned.


class _Manner(NamedTuple):
    """An estimate of the cases that a position still needs: (open berths / scale) ** power."""

    scale: float
    power: float
    nesting: tuple[float, ...]  # By depth: the factor on a case that needs cases of its own.


# A greedy plan depends heavily on that estimate, and no one estimate suits every puzzle.
_MANNERS = (
    _Manner(34, 4, (0.95, 1.4, 30)),
    _Manner(42, 3.5, (0.95, 1.1, 30)),
    _Manner(60, 6, (1, 1.4, 30)),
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
    return inner + sum(split.cost + (_TOO_DEEP if depth >= _DEEPEST else 0) for split in plan)


class _Option(NamedTuple):
    """A possible split: its suppositions, and what holds once they are dealt with."""

    suppositions: tuple[Fact, ...]
    then: Fact
    agree: bool = False


def _sides(options: Sequence[_Option]) -> list[Fact]:
    return list(dict.fromkeys(side for o in options for side in (*o.suppositions, o.then)))


_Survey = tuple[list[_Option], dict[Fact, Outcome]]


class _Point(NamedTuple):
    """A place in the proof.

    `base` is what has been supposed or proved on the way, `state` all that follows from that, and
    `shown` the part of it that the reader has marked.
    """

    base: tuple[Fact, ...]
    state: int
    shown: Marks
    depth: int


class Planner:
    """Plans on one scout. `false` says which suppositions no solution has."""

    def __init__(self, scout: Scout, false: Callable[[Fact], bool]) -> None:
        self._scout = scout
        self._frame = scout.board.frame
        self._false = false
        self._bit = scout.bit
        self._cells = [fact for fact in scout.bit if fact.kind == "ship"]
        self._berths: dict[int, list[Fact]] = defaultdict(list)
        for fact in scout.bit:
            if fact.kind == "placed":
                self._berths[fact.cells.bit_count()].append(fact)
        self._open_mask = sum(bit for fact, bit in scout.bit.items() if fact.kind == "out")
        self._found_mask = sum(bit for fact, bit in scout.bit.items() if fact.kind == "placed")
        self._manner = _MANNERS[0]
        self._routed: dict[tuple[Fact, ...], dict[_Leg, float]] = {}
        self._surveys: dict[tuple[int, bool], _Survey] = {}

    def plan(self, first_only: bool = False) -> Plan:
        """Splits for the main line, or just the one to begin with."""
        if (state := self._scout.outcome(())) is None:
            return ()
        plans = []
        for manner in _MANNERS:
            self._manner = manner
            plans.append(self._plan(_Point((), state, Marks(), 0), first_only))
            good_enough = min(map(_cost, plans)) <= _LONG_PLAN * len(plans)
            if first_only or good_enough or len(self._surveys) > _MOST_RETRIED:
                break
        return self._pruned(min(plans, key=_cost), ())

    def inside(self, fact: Fact) -> Plan:
        """The splits that it takes to refute a false fact."""
        if (state := self._scout.outcome([fact])) is None:
            return ()
        point = self._moved(_Point((), 0, Marks(), 0), (fact,), state, deeper=True)
        return self._pruned(self._plan(point), point.base)

    def _pruned(self, plan: Plan, base: tuple[Fact, ...]) -> Plan:
        """Drop the splits that the later ones can do without."""
        if len(self._surveys) > _MOST_PRUNED:
            return plan
        state = self._scout.outcome
        end = state(base + _gains(plan)) if plan[1:] else None
        for index in reversed(range(len(plan) - 1)):
            before, after = plan[:index], plan[index + 1 :]
            same_end = state(base + _gains(before + after)) == end
            if same_end and self._works(base + _gains(before), after):
                plan = before + after
        return plan

    def _works(self, base: tuple[Fact, ...], plan: Plan) -> bool:
        for split in plan:
            for supposition, inner in split.cases:
                inside = (*base, supposition)
                end = self._scout.outcome(inside + _gains(inner))
                reaches = end is None or (split.keeps and end & self._bit[split.keeps])
                if not (reaches and self._works(inside, inner)):
                    return False
            base += split.gains
        return True

    def _plan(self, point: _Point, first_only: bool = False) -> Plan:
        plan: list[Split] = []
        while True:
            if (key := (point.state, point.depth > 0)) not in self._surveys:
                self._surveys[key] = self._survey(point)
            options, outcomes = self._surveys[key]
            if not options:
                return tuple(plan)
            best, cost = self._cheapest(point, options, outcomes)
            cases = []
            for supposition in best.suppositions:
                inner: Plan = ()
                if not best.agree and (state := outcomes[supposition]) is not None:
                    inside = self._moved(point, (supposition,), state, deeper=True)
                    inner = self._pruned(self._plan(inside), inside.base)
                cases.append((supposition, inner))
            plan.append(split := Split(tuple(cases), best.then if best.agree else None, cost))
            if first_only or (state := outcomes[best.then]) is None:
                return tuple(plan)
            point = self._moved(point, split.gains, state, deeper=False)

    def _moved(self, point: _Point, gains: tuple[Fact, ...], state: int, deeper: bool) -> _Point:
        shown = joined([point.shown, *map(self._frame.supposing, gains)])
        return _Point(point.base + gains, state, shown, point.depth + deeper)

    def _survey(self, point: _Point) -> _Survey:
        """The splits on offer, and where each of their sides leads."""

        def undecided(fact: Fact) -> bool:
            return not point.state & (self._bit[fact] | self._bit[fact.opposite])

        def refutable(fact: Fact) -> bool:
            return point.depth > 0 or self._false(fact)

        cells = [fact for fact in self._cells if undecided(fact)]
        dilemmas: list[tuple[Fact, ...]] = []
        options = [_Option((a,), a.opposite) for cell in cells for a in (cell, cell.opposite)]
        for length, berths in self._berths.items():
            homes = tuple(filter(undecided, berths))
            found = sum(bool(point.state & self._bit[berth]) for berth in berths)
            if length > 1 and len(homes) <= _FEW_HOMES:
                options += [_Option((home,), home.opposite) for home in homes]
            if 1 < len(homes) <= _ALL_HOMES and self._scout.board.left[length] == found + 1:
                dilemmas.append(homes)
                options += [_Option(tuple(h for h in homes if h != home), home) for home in homes]
        options = [option for option in options if all(map(refutable, option.suppositions))]
        options = options[:: -(-len(options) // _MOST_TRIALS) or 1]
        # Supposing a ship settles far more than supposing water. So those sides are tried first,
        # and the other side only for the splits whose ship settles most.
        first = [side for side in _sides(options) if side.kind in ("ship", "placed")]
        outcomes = dict(zip(first, self._scout.outcomes(point.base, first), strict=True))

        def promise(option: _Option) -> float:
            return max(self._doubt(outcomes[side]) for side in _sides([option]) if side in outcomes)

        ranked = sorted(options, key=promise)
        options = [
            o
            for n, o in enumerate(ranked)
            if n < _SURVEYED or not promise(o) or (o.then.kind == "ship" and not point.depth)
        ]
        rest = [side for side in _sides(options) if side not in outcomes]
        outcomes.update(zip(rest, self._scout.outcomes(point.base, rest), strict=True))
        for sides in [*dilemmas, *((cell, cell.opposite) for cell in cells)]:
            options += self._agreement(point, sides, outcomes)
        return options, outcomes

    def _agreement(
        self, point: _Point, sides: Sequence[Fact], outcomes: dict[Fact, Outcome]
    ) -> list[_Option]:
        """Of the cells that every side settles alike, the one that leaves least to do.

        A cell whose opposite fails at once is left out, as one trial shows it more simply.
        """
        shared = ~point.state
        for side in sides:
            shared &= outcomes.get(side) or 0
        if not shared & ~self._open_mask:
            return []
        cells = [g for ship in self._cells for g in (ship, ship.opposite) if shared & self._bit[g]]
        cells = [g for g in cells if g in outcomes and outcomes.get(g.opposite) is not None]
        cells.sort(key=lambda fact: self._to_go(outcomes[fact]))
        return [_Option(tuple(sides), cell, agree=True) for cell in cells[:1]]

    def _doubt(self, outcome: Outcome) -> int:
        """The berths that are neither closed nor filled."""
        if outcome is None:
            return 0
        return (self._open_mask & ~outcome).bit_count() - (self._found_mask & outcome).bit_count()

    def _to_go(self, outcome: Outcome) -> float:
        """An estimate of the cost of finishing from a position."""
        doubt = self._doubt(outcome)
        growth: float = (doubt / self._manner.scale) ** self._manner.power if doubt > 0 else 0
        return _CASE * (1 + growth) + _LAST_CASES if growth else 0

    def _cheapest(
        self, point: _Point, options: list[_Option], outcomes: dict[Fact, Outcome]
    ) -> tuple[_Option, float]:
        """The cheapest split. Whichever leads is routed, until the leader's price is known."""
        routed, scout = self._routed.setdefault(point.base, {}), self._scout
        to_go = {fact: self._to_go(outcome) for fact, outcome in outcomes.items()}
        nesting = self._manner.nesting[min(point.depth, _DEEPEST - 1)]

        def legs(option: _Option) -> list[_Leg]:
            if option.agree:
                return [(side, option.then) for side in option.suppositions]
            return [(side, None) for side in _sides([option]) if not to_go[side]]

        def own_cost(option: _Option) -> float:
            return sum(routed.get(leg, _SHORT_CASE) for leg in legs(option))

        def cost(option: _Option) -> float:
            total = own_cost(option) + _CASE * len(option.suppositions) + to_go[option.then]
            if not option.agree:
                total += nesting * sum(to_go[side] for side in option.suppositions)
            on_a_ship = "placed" in (option.then.kind, option.suppositions[0].kind)
            return total * (_NATURAL if on_a_ship else 1)

        options = sorted(options, key=cost)[: 4 * _ROUTED]
        while True:
            best = min(options, key=cost)
            unrouted = [leg for leg in legs(best) if leg not in routed]
            if not unrouted or len(routed) >= _ROUTED:
                known = (o for o in options if all(leg in routed for leg in legs(o)))
                best = min(known, key=cost, default=best)
                return best, own_cost(best) + _CASE * len(best.suppositions)
            for side, goal in unrouted:
                if goal or outcomes[side] is None:
                    route = scout.route(point.shown, side, goal, _LONG_CASE)
                else:  # It solves the puzzle.
                    route = scout.way_home(point.shown | self._frame.supposing(side))
                    route = route._replace(cost=max(0, route.cost - _ROUTINE_ENDING))
                routed[side, goal] = route.cost if route else 1.5 * _LONG_CASE
