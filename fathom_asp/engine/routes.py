"""Find a short way through the ground rules from a supposition to a contradiction.

This is a shortest-path search over clauses that clingo grounded. It knows no technique, and a
route is only a suggestion of which deductions to ask the rules for.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from fathom_asp.engine.solver import Clauses, Term
from fathom_asp.engine.terms import technique_of
from fathom_asp.model.position import Fact


class Hop(NamedTuple):
    """One fact drawn by one deduction; None for a contradiction."""

    why: Term
    fact: Fact | None


class Route(NamedTuple):
    """Hops in an order that works: those that hold without the supposition, then the rest."""

    cost: int
    before: list[Hop]
    after: list[Hop]


# An atom's trace is a set of bits: one for each hop behind it, and a deduction's effort in bits
# once for all its hops. Shared reasoning is thus paid for once, and the cost is the bit count.
_SUPPOSED = 1


class _Search:
    """The atoms reached so far, and the rules that are ready but dearer."""

    def __init__(self, missing: list[int], traces: dict[int, int]) -> None:
        self.missing = missing
        self.traces = traces
        self.ready: list[tuple[int, int, int]] = []
        self.hop_bits: dict[int, int] = {}
        self.why_bits: dict[Term, int] = {}
        self.next_bit = 1

    def copy(self) -> "_Search":
        twin = _Search(self.missing.copy(), self.traces.copy())
        twin.ready = self.ready.copy()
        twin.hop_bits, twin.why_bits = self.hop_bits.copy(), self.why_bits.copy()
        twin.next_bit = self.next_bit
        return twin

    def fresh_bits(self, count: int) -> int:
        bits = ((1 << count) - 1) << self.next_bit
        self.next_bit += count
        return bits


class Router:
    def __init__(
        self,
        clauses: Clauses,
        hops: dict[int, Hop],
        known: dict[Fact, int],
        effort: Callable[[str], int],
    ) -> None:
        self._clauses = clauses
        self._hops = hops
        self._known = known
        self._effort = effort
        self._readers: dict[int, list[int]] = defaultdict(list)
        self._blank = _Search(clauses.bounds.copy(), {})
        for clause, body in enumerate(clauses.bodies):
            for atom in body:
                if atom > 0:
                    self._readers[atom].append(clause)
                else:  # The grounder's way to write "true": the negation of an atom with no rule.
                    self._blank.missing[clause] -= 1
        for head, bound in zip(clauses.heads, self._blank.missing, strict=True):
            if bound <= 0 and (head in self._readers or head in hops):
                self._offer(self._blank, head, 0)
        self._run(self._blank, limit=0)
        self._start: tuple[frozenset[Fact], _Search] = (frozenset(), self._blank)

    def route(
        self,
        free: frozenset[Fact],
        supposed: Iterable[Fact],
        goal: Fact | None = None,
        limit: float = math.inf,
    ) -> Route | None:
        """A cheap way to the goal, or to a contradiction, if there is one within the limit."""
        if free != self._start[0]:
            start = (self._start[1] if free > self._start[0] else self._blank).copy()
            self._assume(start, free, 0)
            self._run(start, limit=0)
            self._start = (free, start)
        search = self._start[1].copy()
        self._assume(search, supposed, _SUPPOSED)
        end = self._run(search, limit, self._known.get(goal, 0) if goal else 0)
        if not end:
            return None
        whole = search.traces[end]
        route = Route(whole.bit_count(), [], [])
        for atom, trace in search.traces.items():
            if search.hop_bits.get(atom, 0) & whole:
                (route.after if trace & _SUPPOSED else route.before).append(self._hops[atom])
        return route

    def _assume(self, search: _Search, facts: Iterable[Fact], trace: int) -> None:
        for fact in facts:
            if fact in self._known:
                heappush(search.ready, (trace, self._known[fact], trace))

    def _offer(self, search: _Search, atom: int, trace: int) -> None:
        if hop := self._hops.get(atom):
            if hop.fact and self._known[hop.fact] in search.traces:
                return
            if hop.why not in search.why_bits:
                search.why_bits[hop.why] = search.fresh_bits(self._effort(technique_of(hop.why)))
            if atom not in search.hop_bits:
                search.hop_bits[atom] = search.fresh_bits(1)
            trace |= search.why_bits[hop.why] | search.hop_bits[atom]
        heappush(search.ready, (trace.bit_count(), atom, trace))

    def _run(self, search: _Search, limit: float, goal: int = 0) -> int:
        """Reach atoms, cheapest first. Return the goal or a contradiction, or 0 for neither."""
        heads, bodies = self._clauses.heads, self._clauses.bodies
        ready, traces, missing = search.ready, search.traces, search.missing
        readers, hops = self._readers, self._hops
        while ready and ready[0][0] <= limit:
            _, atom, trace = heappop(ready)
            if atom in traces:
                continue
            traces[atom] = trace
            if atom == goal or (atom in hops and hops[atom].fact is None):
                return atom
            for clause in readers.get(atom, ()):
                missing[clause] -= 1
                if missing[clause] == 0 and (head := heads[clause]) not in traces:
                    union = 0
                    for premise in bodies[clause]:
                        union |= traces.get(premise, 0)
                    if head in hops:
                        self._offer(search, head, union)
                    else:
                        heappush(ready, (union.bit_count(), head, union))
        return 0
