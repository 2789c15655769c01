"""Find a short way through a circuit, from some marks to a contradiction or to others."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from functools import reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from fathom_asp.engine.circuit import OFF, ON, Circuit, Hop

# What a wire rests on is kept as its trace, a set of bits. Each step is given as many bits as its
# effort, and each hop one more. The union of two traces then counts a step that they share only
# once, and the cost of an argument is the number of bits in its trace.
_NEVER = 1 << 30


class _Taken(NamedTuple):
    """A hop, the bits of the step that it is part of, and its trace without and with itself."""

    hop: Hop
    step: int
    premises: int
    trace: int


class _Frontier:
    """The wires reached so far with their traces, and those that are ready but dearer."""

    def __init__(self, missing: list[int]) -> None:
        self.missing = missing
        self.traces: dict[int, int] = {}
        self.ready: list[tuple[int, int, int]] = []
        self.taken: list[_Taken] = []
        self.steps: dict[str, tuple[int, ...]] = {}
        self.best: dict[int, int] = {}  # The least cost at which each mark is ready.
        self.next_bit = 0

    def copy(self) -> "_Frontier":
        twin = copy(self)
        vars(twin).update((name, copy(part)) for name, part in vars(self).items())
        return twin

    def take(self, hop: Hop, premises: int) -> int:
        """The trace of a hop. It shares a step with the same Why, unless it rests on that."""
        why, effort, whole = hop.why, hop.effort, hop.whole
        earlier = self.steps.get(why, ())
        if not (step := next((bits for bits in earlier if not bits & premises), 0)):
            step = ((1 << effort) - 1) << self.next_bit
            self.steps[why] = (*earlier, step)
            self.next_bit += effort
        trace = premises | step | (0 if whole else 1 << self.next_bit)
        self.next_bit += not whole
        self.taken.append(_Taken(hop, step, premises, trace))
        return trace


def _in_order(search: _Frontier, whole: int) -> list[str]:
    """The hops of a trace, in an order that works.

    A hop is ready once those that it rests on are told. A step whose hops are all ready goes
    first, so that it is not told twice.
    """
    waiting = [own for own in search.taken if own.trace | whole == whole]
    hops: list[str] = []
    while waiting:
        ready = [
            own
            for index, own in enumerate(waiting)
            if not any(other.trace | own.premises == own.premises for other in waiting[:index])
        ]
        partial = {own.step for own in set(waiting).difference(ready)}
        step = next((own.step for own in ready if own.step not in partial), ready[0].step)
        told = [own for own in ready if own.step == step]
        hops += (own.hop.atom for own in told)
        waiting = [own for own in waiting if own not in told]
    return hops


class Router:
    """A shortest-path search. It queues wires by their numbers, and hops as numbers below 0."""

    def __init__(self, circuit: Circuit, hops: Iterable[Hop], opposite: Mapping[int, int]) -> None:
        self._circuit, self._opposite = circuit, opposite
        self._hops = dict(zip(range(-1, -_NEVER, -1), hops, strict=False))
        self._hops_at: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for number, hop in self._hops.items():
            self._hops_at[hop.wire].append((number, hop.mark, hop.effort + 1))
        self._blank = _Frontier(list(circuit.needs))
        self._blank.ready.append((0, ON, 0))
        self._run(self._blank, limit=0)
        self._start: tuple[frozenset[int], _Frontier] = (frozenset(), self._blank)

    def route(self, free: frozenset[int], goals: Iterable[int]) -> list[str]:
        """A cheap way to a contradiction, or else to all of the goals that follow."""
        search = self._from(free)
        whole = self._run(search, math.inf)
        return _in_order(search, whole or reduce(or_, (search.traces.get(m, 0) for m in goals), 0))

    def offers(self, free: frozenset[int]) -> list[str]:
        """Each hop to a new mark or a contradiction that these marks alone allow."""
        on = self._from(free).traces
        hops = (hop for hop in self._hops.values() if hop.wire in on and hop.mark not in on)
        return [hop.atom for hop in hops if self._opposite.get(hop.mark) not in on]

    def _from(self, free: frozenset[int]) -> _Frontier:
        """A search in which these marks cost nothing. The last is kept, as most extend it."""
        if free != self._start[0]:
            start = (self._start[1] if free > self._start[0] else self._blank).copy()
            for mark in sorted(free):
                heappush(start.ready, (0, mark, 0))
            self._run(start, limit=0)
            self._start = (free, start)
        return self._start[1].copy()

    def _run(self, search: _Frontier, limit: float) -> int | None:
        """Turn wires on, cheapest first. Return the trace of a contradiction, if one comes."""
        needs, inputs, readers = self._circuit.needs, self._circuit.inputs, self._circuit.readers
        ready, traces, missing, best = search.ready, search.traces, search.missing, search.best
        hops_at, opposite, trace_of = self._hops_at.get, self._opposite.get, search.traces.get
        while ready and ready[0][0] <= limit:
            _, first, trace = heappop(ready)
            if first < 0:
                hop = self._hops[first]
                if hop.mark in traces or opposite(hop.mark) in traces:
                    continue
                first, trace = hop.mark, search.take(hop, trace)
            if first == OFF:
                return trace
            so_far, at_no_cost = trace.bit_count(), [] if first in traces else [first]
            for wire in at_no_cost:
                traces[wire] = trace
                for number, mark, effort in hops_at(wire, ()):
                    if mark not in traces and so_far + effort < best.get(mark, _NEVER):
                        best[mark] = so_far + effort
                        heappush(ready, (so_far + effort, number, trace))
                for gate in readers[wire]:
                    missing[gate] = short = missing[gate] - 1
                    if short:
                        continue
                    union = trace
                    if needs[gate] > 1:
                        union = reduce(or_, filter(None, map(trace_of, inputs[gate])), 0)
                    if union == trace:
                        at_no_cost.append(gate)
                    else:
                        heappush(ready, (union.bit_count(), gate, union))
        return None
