"""Find a short way through the ground rules from a supposition to a contradiction.

This is a shortest-path search over clauses that clingo grounded. It knows no technique. All things
here are the solver's literals: a mark is that of its later/1 atom, a hop that of a deduce/2 atom.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from operator import or_
from pathlib import Path
from typing import NamedTuple

from fathom_asp.engine.solver import Lookahead
from fathom_asp.engine.terms import fact_and_why, later_fact


class Hop(NamedTuple):
    """One conclusion of one deduction. Hops with the same `why` can be told as one step.

    `effort` is what that step costs a reader. Unless it is `whole`, each mark costs a little more.
    `mark` is what the hop concludes, or 0 for a contradiction.
    """

    why: str
    effort: int
    whole: bool
    mark: int


# What an atom rests on is kept as its trace, a set of bits. Each step is given as many bits as its
# effort, and each hop one more. The union of two traces then counts a step that they share only
# once, and the cost of an argument is the number of bits in its trace.
_SUPPOSED = 1
_NEVER = 1 << 30


class _Clauses:
    """A ground program, from clingo's aspif format. Only the rules asked for are parsed."""

    def __init__(self, aspif: str) -> None:
        self._bodies: dict[int, list[str]] = {}
        self.chosen: set[int] = set()
        for line in aspif.split("\n"):
            if line.startswith("1 0 1 "):
                head, body = line[6:].split(" ", 1)
                self._bodies.setdefault(int(head), []).append(body)
            elif line.startswith("1 1 "):
                count, *atoms = map(int, line[4:].split())
                self.chosen.update(atoms[:count])

    def rules(self, atom: int) -> list[tuple[int, list[int]]]:
        """Each rule for an atom: a bound, and literals of which so many must hold."""
        rules = []
        for body in self._bodies.get(atom, ()):
            weighted, bound, *rest = map(int, body.split())
            if weighted:
                pairs = zip(rest[1::2], rest[2::2], strict=True)
                rest = [literal for literal, weight in pairs for _ in range(weight)]
            rules.append((bound, rest))
        return rules


class _Taken(NamedTuple):
    """A hop, the bits of the step that it is part of, and its trace without and with itself."""

    hop: int
    step: int
    premises: int
    trace: int


class _Frontier:
    """The atoms reached so far with their traces, and those that are ready but dearer."""

    def __init__(self, missing: list[int]) -> None:
        self.missing = missing
        self.traces: dict[int, int] = {}
        self.ready: list[tuple[int, int, int]] = []
        self.taken: list[_Taken] = []
        self.steps: dict[str, tuple[int, ...]] = {}
        self.best: dict[int, int] = {}  # The least cost at which each mark is ready.
        self.next_bit = 1

    def copy(self) -> "_Frontier":
        twin = copy(self)
        vars(twin).update((name, copy(part)) for name, part in vars(self).items())
        return twin

    def take(self, literal: int, hop: Hop, premises: int) -> int:
        """The trace of a hop. It shares a step with the same Why, unless it rests on that."""
        why, effort, whole, _ = hop
        earlier = self.steps.get(why, ())
        if not (step := next((bits for bits in earlier if not bits & premises), 0)):
            step = ((1 << effort) - 1) << self.next_bit
            self.steps[why] = (*earlier, step)
            self.next_bit += effort
        trace = premises | step | (0 if whole else 1 << self.next_bit)
        self.next_bit += not whole
        self.taken.append(_Taken(literal, step, premises, trace))
        return trace


class Route(NamedTuple):
    cost: int
    taken: list[_Taken]

    def unsupposed(self) -> list[int]:
        """The hops that do not depend on the supposition, in an order that works.

        A hop is ready once those that it rests on are told. A step whose hops are all ready goes
        first, so that it is not told twice.
        """
        waiting = [own for own in self.taken if not own.trace & _SUPPOSED]
        hops: list[int] = []
        while waiting:
            ready = [
                own
                for index, own in enumerate(waiting)
                if not any(other.trace | own.premises == own.premises for other in waiting[:index])
            ]
            partial = {own.step for own in set(waiting).difference(ready)}
            step = next((own.step for own in ready if own.step not in partial), ready[0].step)
            told = [own for own in ready if own.step == step]
            hops += (own.hop for own in told)
            waiting = [own for own in waiting if own not in told]
        return hops


def _route(search: _Frontier, whole: int) -> Route:
    return Route(whole.bit_count(), [own for own in search.taken if own.trace | whole == whole])


class Router(Lookahead):
    """It lives with its ground program, in the helper process: both are large, and soon dropped."""

    def wire(self, aspif: str, prices: Mapping[str, tuple[int, bool]]) -> None:
        """Read the ground rules. `prices` has the `effort` and `whole` of each technique's hops."""
        marks = {later_fact(atom): n for atom, n in self.literals("later", 1).items()}
        self._opposites = {n: marks["water" + m[4:]] for m, n in marks.items() if m[:4] == "ship"}
        self._opposites |= {water: ship for ship, water in self._opposites.items()}
        self._atoms = {literal: atom for atom, literal in self.literals("deduce", 2).items()}
        self._hops: dict[int, Hop] = {}
        for literal, atom in self._atoms.items():
            fact, why = fact_and_why(atom)
            if fact in marks or fact == "impossible":
                self._hops[literal] = Hop(why, *prices[why.partition("(")[0]], marks.get(fact, 0))
        self._heads: list[int] = []
        self._bodies: list[Sequence[int]] = []
        self._readers: dict[int, list[int]] = defaultdict(list)
        # Most clauses only pass one literal on to another, and need no counting.
        self._implied: dict[int, list[int]] = defaultdict(list)
        self._blank = _Frontier([])
        self._as_horn(_Clauses(Path(aspif).read_text(encoding="ascii")))
        self._run(self._blank, limit=0)
        self._start: tuple[frozenset[int], _Frontier] = (frozenset(), self._blank)

    def _as_horn(self, clauses: _Clauses) -> None:
        """Turn the rules behind the hops into Horn clauses, in which `not a` is one more atom."""
        rules, missing = clauses.rules, self._blank.missing
        implied, readers = self._implied, self._readers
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
                for bound, body in rules(literal):
                    add(literal, bound, body)
            elif -literal not in clauses.chosen:
                # An atom is false once each of its rules has too many false literals.
                own, failures = rules(-literal), []
                for bound, body in own:
                    if len(body) == bound == 1 and own[1:]:
                        failures.append(-body[0])
                        continue
                    failures.append(failure := next(spare) if own[1:] else literal)
                    seen.add(failure)
                    add(failure, len(body) - bound + 1, [-part for part in body])
                if len(own) != 1:
                    add(literal, len(failures), failures)

    def atoms(self, hops: Iterable[int]) -> list[str]:
        return [self._atoms[hop] for hop in hops]

    def route(
        self, free: frozenset[int], supposed: Iterable[int], goal: int, limit: float
    ) -> Route | None:
        """A cheap way to the goal, or to a contradiction, if there is one within the limit."""
        search = self._from(free)
        for mark in supposed:
            heappush(search.ready, (_SUPPOSED, mark, _SUPPOSED))
        if (whole := self._run(search, limit, goal)) is None:
            return None
        return _route(search, whole)

    def onward(self, free: frozenset[int], marks: Iterable[int]) -> Route:
        """A cheap way to all of these marks that follow."""
        search = self._from(free)
        whole = self._run(search, math.inf)
        return _route(search, whole or reduce(or_, (search.traces.get(m, 0) for m in marks), 0))

    def _from(self, free: frozenset[int]) -> _Frontier:
        """A search in which these marks cost nothing. The last is kept, as most extend it."""
        if free != self._start[0]:
            start = (self._start[1] if free > self._start[0] else self._blank).copy()
            for mark in sorted(free):
                heappush(start.ready, (0, mark, 0))
            self._run(start, limit=0)
            self._start = (free, start)
        return self._start[1].copy()

    def _run(self, search: _Frontier, limit: float, goal: int = 0) -> int | None:
        """Reach atoms, cheapest first. Return the trace of the goal or of a contradiction."""
        heads, bodies = self._heads, self._bodies
        readers, implied = self._readers.get, self._implied.get
        ready, traces, missing, best = search.ready, search.traces, search.missing, search.best
        hop_of, opposite, trace_of = self._hops.get, self._opposites.get, search.traces.get
        while ready and ready[0][0] <= limit:
            _, first, trace = heappop(ready)
            if hop := hop_of(first):
                if hop.mark in traces or opposite(hop.mark) in traces:
                    continue
                first, trace = hop.mark, search.take(first, hop, trace)
            if first in (0, goal):
                return trace
            so_far, at_no_cost = trace.bit_count(), [first]
            for atom in at_no_cost:
                if atom in traces:
                    continue
                traces[atom] = trace
                at_no_cost += implied(atom, ())
                for clause in readers(atom, ()):
                    missing[clause] = short = missing[clause] - 1
                    if short or (head := heads[clause]) in traces:
                        continue
                    if hop := hop_of(head):
                        to_beat = min(best.get(hop.mark, _NEVER), best.get(0, _NEVER))
                        if hop.mark in traces or so_far + hop.effort >= to_beat:
                            continue
                    union = reduce(or_, filter(None, map(trace_of, bodies[clause])), 0)
                    if not hop and union == trace:
                        at_no_cost.append(head)
                    elif not hop:
                        heappush(ready, (union.bit_count(), head, union))
                    elif (cost := union.bit_count() + hop.effort + 1) < to_beat:
                        best[hop.mark] = cost
                        heappush(ready, (cost, head, union))
        return None
