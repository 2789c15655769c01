"""Find a short way through the ground rules from a supposition to a contradiction.

This is a shortest-path search over clauses that clingo grounded. It knows no technique. All things
here are the solver's literals: a mark is that of its later/1 atom, a hop that of a deduce/2 atom.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from operator import or_
from typing import NamedTuple

from fathom_asp.engine.solver import Clauses

Hop = tuple[Hashable, int, bool, int]
"""Its Why; that argument's effort; whether it covers all its marks; the mark, or 0 for none."""


class Route(NamedTuple):
    """Hops in an order that works: those that hold without the supposition, then the rest."""

    cost: int
    before: list[int]
    after: list[int]


# An atom's trace is a set of bits: one for each hop behind it, and a deduction's effort in bits
# once for all its hops. Shared reasoning is thus paid for once, and the cost is the bit count.
_SUPPOSED = 1


class _Search:
    """The atoms reached so far with their traces, and those that are ready but dearer."""

    def __init__(self, missing: list[int]) -> None:
        self.missing = missing
        self.traces: dict[int, int] = {}
        self.ready: list[tuple[int, int, int]] = []
        self.taken: list[tuple[int, int]] = []
        self.why_bits: dict[Hashable, int] = {}
        self.next_bit = 1

    def copy(self) -> "_Search":
        twin = copy(self)
        vars(twin).update((name, copy(part)) for name, part in vars(self).items())
        return twin

    def take(self, literal: int, hop: Hop, trace: int) -> int:
        """The trace of a hop whose premises have this one."""
        why, effort, whole, _ = hop
        if why not in self.why_bits:
            self.why_bits[why] = ((1 << effort) - 1) << self.next_bit
            self.next_bit += effort
        trace |= self.why_bits[why] | (0 if whole else 1 << self.next_bit)
        self.next_bit += not whole
        self.taken.append((literal, trace))
        return trace

    def route(self, whole: int) -> Route:
        route = Route(whole.bit_count(), [], [])
        for hop, trace in self.taken:
            if trace | whole == whole:
                (route.after if trace & _SUPPOSED else route.before).append(hop)
        return route


class Router:
    """`opposites` pairs the marks ship and water of each cell."""

    def __init__(self, clauses: Clauses, hops: dict[int, Hop], opposites: dict[int, int]) -> None:
        self._hops, self._opposites = hops, opposites
        self._heads: list[int] = []
        self._bodies: list[Sequence[int]] = []
        self._readers: dict[int, list[int]] = defaultdict(list)
        # Most clauses only pass one literal on to another, and need no counting.
        self._implied: dict[int, list[int]] = defaultdict(list)
        self._blank = _Search([])
        self._wire(clauses)
        self._run(self._blank, limit=0)
        self._start: tuple[frozenset[int], _Search] = (frozenset(), self._blank)

    def _wire(self, clauses: Clauses) -> None:
        """Turn the rules behind the hops into Horn clauses, in which `not a` is one more atom."""
        rules, missing, implied, readers = (
            clauses.rules,
            self._blank.missing,
            self._implied,
            self._readers,
        )
        spare = count(1 << 30)
        wanted = list(self._hops)
        seen = set(wanted)

        def add(head: int, bound: int, body: Sequence[int]) -> None:
            if bound <= 0:
                heappush(self._blank.ready, (int(head in self._hops), head, 0))
                return
            if bound == 1 and head not in self._hops:
                for literal in body:
                    implied[literal].append(head)
            else:
                for literal in body:
                    readers[literal].append(len(missing))
                missing.append(bound)
                self._heads.append(head)
                self._bodies.append(body)
            if not seen.issuperset(body):
                wanted.extend(new := sorted(set(body) - seen))
                seen.update(new)

        for literal in wanted:
            if literal > 0:
                for bound, body in rules.get(literal, ()):
                    add(literal, bound, body)
            elif -literal not in clauses.chosen:
                # An atom is false once each of its rules has too many false literals.
                own, failures = rules.get(-literal, []), []
                for bound, body in own:
                    if len(body) == bound == 1 and own[1:]:
                        failures.append(-body[0])
                        continue
                    failures.append(failure := next(spare) if own[1:] else literal)
                    seen.add(failure)
                    add(failure, len(body) - bound + 1, [-part for part in body])
                if len(own) != 1:
                    add(literal, len(failures), failures)

    def route(
        self, free: frozenset[int], supposed: Iterable[int], goal: int = 0, limit: float = math.inf
    ) -> Route | None:
        """A cheap way to the goal, or to a contradiction, if there is one within the limit."""
        search = self._from(free)
        for mark in supposed:
            heappush(search.ready, (_SUPPOSED, mark, _SUPPOSED))
        if (whole := self._run(search, limit, goal)) is None:
            return None
        return search.route(whole)

    def onward(self, free: frozenset[int], marks: Iterable[int]) -> Route:
        """A cheap way to all of these marks that follow."""
        search = self._from(free)
        whole = self._run(search, math.inf)
        return search.route(whole or reduce(or_, (search.traces.get(m, 0) for m in marks), 0))

    def _from(self, free: frozenset[int]) -> _Search:
        if free != self._start[0]:
            start = (self._start[1] if free > self._start[0] else self._blank).copy()
            for mark in sorted(free):
                heappush(start.ready, (0, mark, 0))
            self._run(start, limit=0)
            self._start = (free, start)
        return self._start[1].copy()

    def _run(self, search: _Search, limit: float, goal: int = 0) -> int | None:
        """Reach atoms, cheapest first. Return the trace of the goal or of a contradiction."""
        heads, bodies, readers, implied = self._heads, self._bodies, self._readers, self._implied
        ready, traces, missing, paid_for = (
            search.ready,
            search.traces,
            search.missing,
            search.why_bits,
        )
        hops, opposites, trace_of = self._hops, self._opposites, search.traces.get
        while ready and ready[0][0] <= limit:
            _, first, trace = heappop(ready)
            if hop := hops.get(first):
                if hop[3] in traces or opposites.get(hop[3]) in traces:
                    continue
                first, trace = hop[3], search.take(first, hop, trace)
            if first in (0, goal):
                return trace
            at_no_cost = [first]
            for atom in at_no_cost:
                if atom in traces:
                    continue
                traces[atom] = trace
                at_no_cost += implied.get(atom, ())
                for clause in readers.get(atom, ()):
                    missing[clause] -= 1
                    if missing[clause] or (head := heads[clause]) in traces:
                        continue
                    if (hop := hops.get(head)) and hop[3] in traces:
                        continue
                    union = reduce(or_, filter(None, map(trace_of, bodies[clause])), 0)
                    if hop:
                        effort = 0 if paid_for.get(hop[0], 0) & union else hop[1]
                        heappush(ready, (union.bit_count() + effort + 1, head, union))
                    elif union == trace:
                        at_no_cost.append(head)
                    else:
                        heappush(ready, (union.bit_count(), head, union))
        return None
