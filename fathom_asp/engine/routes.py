"""Find a short way through the ground rules from a supposition to a contradiction.

This is a shortest-path search over clauses that clingo grounded. It knows no technique, and a
route is only a suggestion of which deductions to ask the rules for.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from functools import reduce
from heapq import heappop, heappush
from operator import or_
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
    """The atoms reached so far with their traces, and those that are ready but dearer."""

    def __init__(self, missing: list[int], atoms: int) -> None:
        self.missing = missing
        self.reached = bytearray(atoms)
        self.traces = [0] * atoms
        self.ready: list[tuple[int, int, int]] = []
        self.taken: list[tuple[Hop, int, int]] = []  # Each hop with its own bit and its trace.
        self.why_bits: dict[Term, int] = {}
        self.next_bit = 1

    def copy(self) -> "_Search":
        twin = copy(self)
        vars(twin).update((name, copy(part)) for name, part in vars(self).items())
        return twin

    def take(self, hop: Hop, effort: int, trace: int) -> int:
        """The trace of a hop whose premises have this one."""
        if hop.why not in self.why_bits:
            self.why_bits[hop.why] = ((1 << effort) - 1) << self.next_bit
            self.next_bit += effort
        own = 1 << self.next_bit
        self.next_bit += 1
        trace |= own | self.why_bits[hop.why]
        self.taken.append((hop, own, trace))
        return trace


class Router:
    """`hops` and `known` give the atoms of deduce/2 and known/1; `effort` prices a technique."""

    def __init__(
        self,
        clauses: Clauses,
        hops: dict[int, Hop],
        known: dict[Fact, int],
        effort: Callable[[str], int],
    ) -> None:
        self._clauses = clauses
        self._known = known
        efforts = {why: effort(technique_of(why)) for why in {hop.why for hop in hops.values()}}
        # Each hop with its effort and the atom that it makes known, which is 0 for a contradiction.
        self._hops = {
            atom: (hop, efforts[hop.why], known[hop.fact] if hop.fact else 0)
            for atom, hop in hops.items()
        }
        self._readers: dict[int, list[int]] = defaultdict(list)
        # Most clauses only pass one atom on to another, and need no counting.
        self._implied: dict[int, list[int]] = defaultdict(list)
        missing = clauses.bounds.copy()
        for clause, (head, body) in enumerate(zip(clauses.heads, clauses.bodies, strict=True)):
            if len(body) == missing[clause] == 1 and body[0] > 0 and head not in hops:
                self._implied[body[0]].append(head)
            else:
                for atom in body:
                    self._readers[atom].append(clause)
        for atom in [atom for atom in self._readers if atom < 0]:
            # The grounder's way to write "true": the negation of an atom that has no rule.
            for clause in self._readers.pop(atom):
                missing[clause] -= 1
                clauses.bodies[clause] = [other for other in clauses.bodies[clause] if other > 0]
        read = {*self._readers, *self._implied, *hops}
        self._blank = _Search(missing, 1 + max(0, *clauses.heads, *read))
        for head, short in zip(clauses.heads, missing, strict=True):
            if short <= 0 and head in read:
                heappush(self._blank.ready, (int(head in hops), head, 0))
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
        whole = self._run(search, limit, self._known.get(goal, 0) if goal else 0)
        if whole is None:
            return None
        route = Route(whole.bit_count(), [], [])
        for hop, own, trace in search.taken:
            if own & whole:
                (route.after if trace & _SUPPOSED else route.before).append(hop)
        return route

    def _assume(self, search: _Search, facts: Iterable[Fact], trace: int) -> None:
        for fact in facts:
            if fact in self._known:
                heappush(search.ready, (trace, self._known[fact], trace))

    def _run(self, search: _Search, limit: float, goal: int = 0) -> int | None:
        """Reach atoms, cheapest first. Return the trace of the goal or of a contradiction."""
        heads, bodies = self._clauses.heads, self._clauses.bodies
        ready, reached, traces, missing = (
            search.ready,
            search.reached,
            search.traces,
            search.missing,
        )
        readers, implied = self._readers, self._implied
        hops, trace_of = self._hops, search.traces.__getitem__
        while ready and ready[0][0] <= limit:
            _, first, trace = heappop(ready)
            if first in hops:
                hop, effort, first = hops[first]
                if reached[first]:
                    continue
                trace = search.take(hop, effort, trace)
            if first in (0, goal):
                return trace
            at_no_cost = [first]
            for atom in at_no_cost:
                if reached[atom]:
                    continue
                reached[atom] = True
                traces[atom] = trace
                at_no_cost += implied.get(atom, ())
                for clause in readers.get(atom, ()):
                    missing[clause] -= 1
                    if missing[clause] or reached[head := heads[clause]]:
                        continue
                    if head in hops:
                        hop, effort, result = hops[head]
                        if not reached[result]:
                            union = reduce(or_, map(trace_of, bodies[clause]))
                            paid = search.why_bits.get(hop.why, 0) & union
                            cost = union.bit_count() + (1 if paid else 1 + effort)
                            heappush(ready, (cost, head, union))
                    elif (union := reduce(or_, map(trace_of, bodies[clause]))) == trace:
                        at_no_cost.append(head)
                    else:
                        heappush(ready, (union.bit_count(), head, union))
        return None
