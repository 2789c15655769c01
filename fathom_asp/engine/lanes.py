"""Follow thousands of sets of marks through a circuit at once, and price where each one ends.

Each set has a lane: one bit of the integer that every wire carries. So one operation on two
integers works a gate for all the lanes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from heapq import heapify, heappop, heappush
from itertools import accumulate, count, cycle
from operator import and_, itemgetter, or_
from typing import NamedTuple

from fathom_asp.engine.circuit import OFF, ON, Circuit, Hop

_ROUND = (0, 0, 1, 0, 2)
"""The tiers in the order that they are swept, so that a mark is found the easy way first."""
_AT_A_GLANCE = 2
"""The sweeps that give a lane's `plain` state."""

_Gate = tuple[int, Callable[[Sequence[int]], int], Callable[[list[int]], Sequence[int]]]
"""A wire, how to work it out, and how to pick its inputs from all the wires."""
_Taken = list[tuple[Hop, int]]
"""Hops, each with the lanes that took it."""


class Outcome(NamedTuple):
    """Where some marks lead. The states are masks of the wires watched.

    `cost` is that of the steps to the contradiction, if `broken`, or to the goals, if `home`.
    """

    state: int
    plain: int
    broken: bool
    home: bool
    cost: int


def _transposed(rows: Sequence[int], width: int) -> list[int]:
    """Bit j of row i becomes bit i of row j."""
    text = "".join([f"{row:0{width}b}" for row in reversed(rows)])
    return [int(text[place::width], 2) for place in reversed(range(width))]


def _at_least(need: int, inputs: Sequence[int]) -> int:
    """The lanes in which so many of the inputs are on."""
    if (spare := len(values := [*filter(None, inputs)]) - need) < 0:
        return 0
    # Some `need` of them are all on; or, which may be less work, any `spare + 1` have one on.
    size, within, among = (need, and_, or_) if need <= spare else (spare + 1, or_, and_)
    groups: Iterable[int] = values
    for taken in range(1, size):
        groups = map(within, values[taken:], accumulate(groups, among))
    return reduce(among, groups)


def _without_one(counts: Sequence[int]) -> int:
    one_to_spare, enough, left_out = counts
    return one_to_spare | enough ^ enough & left_out


def _worked(circuit: Circuit, gates: list[int], spare: Iterator[int]) -> Iterator[_Gate]:
    """Rules often count "the others" of a set. Such gates share two counts of the whole set."""
    last: dict[tuple[int, int], Counter[int]] = {}
    counts: dict[tuple[int, ...], tuple[int, int]] = {}
    for gate in gates:
        need, inputs = circuit.needs[gate], circuit.inputs[gate]
        if need in (1, len(inputs)):
            yield gate, partial(reduce, or_ if need == 1 else and_), itemgetter(*inputs)
            continue
        own, alike = Counter(inputs), (need, len(inputs))
        left_out = [*(last.get(alike, own) - own).elements()]
        last[alike] = own
        if len(left_out) != 1:
            yield gate, partial(_at_least, need), itemgetter(*inputs)
            continue
        whole = sorted([*inputs, *left_out])
        if (key := (need, *whole)) not in counts:
            counts[key] = next(spare), next(spare)
            yield counts[key][0], partial(_at_least, need + 1), itemgetter(*whole)
            yield counts[key][1], partial(_at_least, need), itemgetter(*whole)
        yield gate, _without_one, itemgetter(*counts[key], *left_out)


class Lanes:
    """`watched` are the wires that a state shows, and `opposite` pairs ship with water."""

    def __init__(
        self,
        circuit: Circuit,
        hops: Iterable[Hop],
        opposite: Mapping[int, int],
        watched: Sequence[int],
    ) -> None:
        self._circuit, self._opposite, self._watched = circuit, opposite, watched
        # A berth is closed by its strike only if nothing on the board closes it.
        self._last_resorts = set(range(circuit.first_gate)).difference(opposite)
        hops = sorted(hops, key=lambda hop: (hop.mark != OFF, hop.effort))
        self._hops = [[hop for hop in hops if hop.tier == tier] for tier in range(max(_ROUND) + 1)]
        wires = [[hop.wire for hop in tier] for tier in self._hops]
        wires[0] += watched
        spare = count(len(circuit.needs))
        self._gates = [[*_worked(circuit, circuit.behind(own), spare)] for own in wires]
        self._size = next(spare)

    def follow(self, starts: Sequence[int], goals: Sequence[int]) -> list[Outcome]:
        """A start is a mask of the circuit's marks, and `goals` are some of those."""
        circuit, width = self._circuit, len(starts)
        everyone = (1 << width) - 1
        given = _transposed(starts, circuit.first_gate)
        self._on = on = given + [0] * (self._size - len(given))
        on[ON] = self._alive = everyone
        self._blank = [everyone ^ (on[m] | on[self._opposite.get(m, m)]) for m in range(len(given))]
        history: list[tuple[list[int], _Taken]] = []
        settled: set[int] = set()
        plain = given
        for sweep, tier in enumerate(cycle(_ROUND)):
            if not self._alive or len(settled) == len(self._hops):
                break
            if tier not in settled:
                for gate, work, inputs in self._gates[tier]:
                    on[gate] = work(inputs(on))
                history.append((on[:], self._mark(tier)))
                settled = set() if history[-1][1] else settled | {tier}
            if sweep < _AT_A_GLANCE:
                plain = [on[wire] for wire in self._watched]
        broken = everyone ^ self._alive
        home = reduce(and_, (on[goal] for goal in goals), self._alive) if goals else 0
        states = (_transposed(rows, width) for rows in ([on[w] for w in self._watched], plain))
        needed = dict(enumerate(given)) | {OFF: broken}
        needed |= {goal: needed[goal] | home for goal in goals}
        ends = _transposed([broken, home, *self._costs(history, needed)], width)
        return [
            Outcome(state, early, bool(end & 1), bool(end & 2), end >> 2)
            for state, early, end in zip(*states, ends, strict=True)
        ]

    def _mark(self, tier: int) -> _Taken:
        """Take the hops on offer, the cheapest first."""
        on, blank, taken = self._on, self._blank, []
        for hop in self._hops[tier]:
            if (lanes := on[hop.wire]) and (lanes := lanes & blank[hop.mark]):
                if not (lanes := lanes & self._alive):
                    continue
                taken.append((hop, lanes))
                blank[hop.mark] = blank[self._opposite.get(hop.mark, hop.mark)] = (
                    blank[hop.mark] ^ lanes
                )
                self._alive = blank[OFF]
        for hop, lanes in taken:
            on[hop.mark] |= lanes
        return taken

    def _costs(self, history: list[tuple[list[int], _Taken]], needed: dict[int, int]) -> list[int]:
        """Go back from the marks needed, and add up each lane's steps on the way, in binary."""
        digits = [0] * 24

        def add(amount: int, lanes: int) -> None:
            for place in range(amount.bit_length()):
                carry = lanes if amount >> place & 1 else 0
                while carry:
                    digits[place], carry = digits[place] ^ carry, digits[place] & carry
                    place += 1

        while history:
            self._on, taken = history.pop()
            steps: dict[tuple[str, int], int] = {}
            asked: dict[int, int] = {}
            for hop, lanes in taken:
                if lanes := lanes & needed[hop.mark]:
                    asked[hop.wire] = asked.get(hop.wire, 0) | lanes
                    steps[hop.why, hop.effort] = steps.get((hop.why, hop.effort), 0) | lanes
                    add(not hop.whole, lanes)
            for (_, effort), lanes in steps.items():
                add(effort, lanes)
            self._trace(asked, needed)
        return digits

    def _trace(self, asked: dict[int, int], needed: dict[int, int]) -> None:
        """Add the marks that turn some wires on. Of several that would do, one needed anyway."""
        on, circuit = self._on, self._circuit
        heapify(waiting := [-wire for wire in asked])
        while waiting:
            lanes = asked[wire := -heappop(waiting)]
            if wire < circuit.first_gate:
                needed[wire] |= lanes
                continue
            inputs, any_one = circuit.inputs[wire], circuit.needs[wire] == 1
            if any_one:
                for source in inputs:
                    lanes ^= lanes & on[source] & (needed.get(source, 0) | asked.get(source, 0))
                inputs = tuple(sorted(inputs, key=self._last_resorts.__contains__))
            for source in inputs:
                if share := lanes & on[source]:
                    if source not in asked:
                        heappush(waiting, -source)
                    asked[source] = asked.get(source, 0) | share
                    if any_one and not (lanes := lanes ^ share):
                        break
