"""The forms of claim, and what each lets a reader mark. docs/proofs.md has them in words.

Every form keeps one invariant: what it gives is true in each solution that its chart stands for.
Marks are only ever added, so those solutions only get fewer, and a list or a case that was true of
them stays true. A term is not like that: its amount is about one chart. So it is not kept as a
fact, but worked out again on the chart of the count that uses it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from .chart import JOINS, NOTHING, Cells, Chart, Finds, Track, corners, merged, moved, ring, runs

FORMS = {"tally", "corners", "piece", "berths", "closed", "fillings", "clash"}
FORMS |= {"term", "count", "suppose", "so"}
MOST_WAYS = 300
IMPOSSIBLE = Finds(impossible=True)

Reached = tuple[Finds, Chart | None]
"""Each solution with the supposed marks agrees with the chart; None if there is none."""


class Rejected(Exception):
    """A claim, a step or a result does not hold. The message says why."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Rejected(cause)


class Assertion(NamedTuple):
    """A claim as it is written, and what it `states` to follow."""

    form: str
    states: Finds
    inside: bool = False
    lines: tuple[Track, ...] = ()
    lengths: frozenset[int] = frozenset()
    cells: Cells = NOTHING
    berths: frozenset[Cells] = frozenset()
    fillings: frozenset[Cells] = frozenset()
    points: Cells = NOTHING
    supposed: Finds = Finds()
    recalls: tuple[int, ...] = ()
    weight: int = 0
    amount: int = 0


class Worksheet:
    """Claims made one after another, on a chart that takes their marks.

    `earlier` holds the cases that were followed on barer charts, by their lines in an argument.
    """

    def __init__(self, chart: Chart, earlier: Mapping[int, Reached] | None = None) -> None:
        self.chart, self.impossible, self._earlier = chart, False, earlier or {}
        self.lists: list[tuple[int, list[Finds]]] = []
        """In each solution, at least so many of a list's alternatives are true."""
        self.cases: list[Reached] = []
        self._terms: list[Assertion] = []
        self._open_case: tuple[Finds, Worksheet] | None = None

    def make(self, claim: Assertion) -> None:
        """Check a claim, and mark what it states. Raises Rejected."""
        require(claim.form in FORMS, f"there is no form {claim.form[:40]!r}")
        if claim.inside:
            if not self._open_case or claim.form == "suppose":
                raise Rejected("it is inside no single supposition")
            return self._open_case[1].make(claim._replace(inside=False))
        if self._open_case:
            (supposed, inner), self._open_case = self._open_case, None
            self.cases.append((supposed, None if inner.impossible else inner.chart))
        self.conclude(claim.states, getattr(self, claim.form)(claim))

    def conclude(self, stated: Finds, given: Finds) -> None:
        """Mark what is stated, if the chart and what is given bear it out."""
        known = self.chart.marked(given)
        if not (self.impossible or given.impossible or known.ship & known.water):
            follows = stated.ship <= known.ship and stated.water <= known.water
            rest = Finds(struck=stated.struck - given.struck, one_of=stated.one_of - given.one_of)
            follows = follows and self.chart.shows(rest)
            require(follows and not stated.impossible, "its conclusion does not follow")
        self.chart = self.chart.marked(stated)
        self.impossible = self.impossible or stated.impossible

    def tally(self, claim: Assertion) -> Finds:
        """The lines hold exactly `need` more ship cells."""
        chart, sheet = self.chart, self.chart.sheet
        cells = merged(sheet.lines[line] for line in claim.lines)
        if len(claim.lines) == 1 and claim.lines[0] in chart.needs:
            need = chart.needs[claim.lines[0]]
        else:
            require(len(axes := {axis for axis, _ in claim.lines}) == 1, "it needs parallel lines")
            others = {line for line in sheet.lines if line[0] in axes}.difference(claim.lines)
            require(others <= sheet.tallies.keys(), "another tally is hidden")
            need = sum(sheet.fleet.elements()) - sum(sheet.tallies[line] for line in others)
            need -= len(cells & chart.ship)
        blank = cells & chart.blank
        if not 0 <= need <= len(blank):
            return IMPOSSIBLE
        return Finds(blank if need == len(blank) else NOTHING, NOTHING if need else blank)

    def corners(self, claim: Assertion) -> Finds:
        """Ships are straight and never touch, so no two ship cells meet at a corner."""
        require(claim.cells <= self.chart.ship, "a cell is not marked as ship")
        return Finds(water=corners(claim.cells))

    def piece(self, claim: Assertion) -> Finds:
        """A given piece joins its neighbours in one of its ways, and touches nothing else."""
        chart, around = self.chart, ring(claim.cells)
        symbols = [chart.sheet.givens.get(cell, "") for cell in claim.cells]
        require(len(symbols) == 1 and symbols[0] in JOINS, "no shaped piece is given there")
        fitting = [
            Finds(joined, around - joined)
            for joined in (moved(claim.cells, way) for way in JOINS[symbols[0]])
            if joined <= chart.ship | chart.blank
            and chart.ship.isdisjoint(around - joined)
            and chart.overfilled(joined).isdisjoint(claim.lines)
        ]
        return Finds() if fitting[1:] else fitting[0] if fitting else IMPOSSIBLE

    def berths(self, claim: Assertion) -> Finds:
        """The ships left of a length take so many of its berths; a ship cell, one through it."""
        chart = self.chart
        if claim.lengths:
            require(len(claim.lengths) == 1, "it names several lengths")
            taken, berths = chart.left[min(claim.lengths)], chart.berths(claim.lengths)
        else:
            one_cell = len(claim.cells) == 1 or (claim.cells and not claim.berths)
            require(one_cell, "it needs one cell")
            taken, berths = 1, frozenset().union(*map(chart.through, claim.cells))
        require(berths <= claim.berths, "an open berth is missing from its list")
        if claim.lengths or claim.cells & chart.ship:
            return IMPOSSIBLE if taken < 0 else self._among(taken, claim)
        return Finds() if claim.berths else Finds(water=claim.cells)

    def _among(self, taken: int, claim: Assertion) -> Finds:
        self.lists.append((taken, [*map(_ship_at, claim.berths)]))
        return self.so(claim)

    def closed(self, claim: Assertion) -> Finds:
        """No ship shows in the line as just this stretch. It gives nothing."""
        require(claim.lines and claim.cells, "it needs a line and a stretch")
        require(list(runs(claim.lines[0][0], claim.cells)) == [claim.cells], "it is no stretch")
        require(not self._makers(claim.lines[0], claim.cells), "a ship could lie so")
        return Finds()

    def _makers(self, line: Track, part: Cells) -> set[Cells]:
        """The ships that would show in a line as just this stretch."""
        berths = self.chart.through(min(part)) if len(part) == 1 else {part}
        cells = self.chart.sheet.lines[line]
        return {berth for berth in berths if berth & cells == part and not self.chart.closed(berth)}

    def fillings(self, claim: Assertion) -> Finds:
        """The line's ship cells are exactly one of the fillings."""
        chart = self.chart
        require(claim.lines and claim.lines[0] in chart.needs, "it needs a line with a tally")
        line, need = claim.lines[0], chart.needs[claim.lines[0]]
        if need < 0:
            return IMPOSSIBLE
        cells = chart.sheet.lines[line]
        require(comb(len(cells & chart.blank), need) <= MOST_WAYS, "the line has too many ways")
        makers: dict[Cells, set[Cells]] = {}
        for chosen in combinations(cells & chart.blank, need):
            filling = (cells & chart.ship).union(chosen)
            parts = list(runs(line[0], filling))
            makers.update((part, self._makers(line, part)) for part in parts if part not in makers)
            ships = Counter(len(p) for p in parts if makers[p] == {p} and p not in chart.finished)
            if all(makers[p] for p in parts) and all(ships[k] <= chart.left[k] for k in ships):
                require(filling in claim.fillings, "a filling is missing from its list")
        self.lists.append((1, [Finds(way, cells - way | corners(way)) for way in claim.fillings]))
        return self.so(claim)

    def clash(self, _claim: Assertion) -> Finds:
        """One alternative of each of the last two lists is true, and no two fit together."""
        require(self.lists[1:] and all(n > 0 for n, _ in self.lists[-2:]), "it needs two lists")
        for one, other in product(*(alternatives for _, alternatives in self.lists[-2:])):
            ship, water = one.ship | other.ship, one.water | other.water
            require(ship & water or self.chart.overfilled(ship), "two of them fit together")
        return IMPOSSIBLE

    def term(self, claim: Assertion) -> Finds:
        self._usage(claim)
        self._terms.append(claim)
        return Finds()

    def _usage(self, term: Assertion) -> Callable[[Cells], int]:
        """What a ship at a berth uses of the thing that a term counts.

        Between them, the unfinished ships use at most the term's amount. Of lengths and of lines
        they use exactly that, so only those may have a weight below 0.
        """
        chart = self.chart
        kinds = (term.lengths, term.berths, term.points, term.lines or term.cells)
        require(sum(map(bool, kinds)) == 1 and term.weight, "it must count one kind of thing")
        require(term.weight > 0 or term.lengths or term.lines, "only room can be counted so")
        cells = merged(chart.sheet.lines[line] for line in term.lines)
        if term.lengths:
            amount = sum(chart.left[length] for length in term.lengths)
        elif term.lines:
            require(len({axis for axis, _ in term.lines}) == 1, "its lines are not parallel")
            require(chart.needs.keys() >= set(term.lines), "a tally is hidden")
            unfinished = cells & chart.ship - merged(chart.finished)
            require(term.cells <= unfinished, "it counts a cell of no unfinished ship")
            amount = sum(chart.needs[line] for line in set(term.lines)) + len(term.cells)
        else:
            amount = chart.room(term.berths) if term.berths else len(term.points | term.cells)
        require(amount == term.amount, f"a term's amount is {amount}, not {term.amount}")
        if term.points:  # A grid point is named by the cell above it and to its left.
            return lambda berth: len(moved(berth, product((-1, 0), (-1, 0))) & term.points)
        if term.lengths or term.berths:
            return lambda berth: len(berth) in term.lengths or berth in term.berths
        counted = cells & chart.blank | term.cells
        return lambda berth: len(berth & counted)

    def count(self, claim: Assertion) -> Finds:
        """The slack is what the unfinished ships waste, plus the weight of all unused room."""
        chart, terms, self._terms = self.chart, self._terms, []
        uses = [(term.weight, self._usage(term)) for term in terms]
        waste = {b: sum(w * use(b) for w, use in uses) for b in chart.berths(chart.sheet.lengths)}
        require(min(waste.values(), default=0) >= 0, "a ship could meet the need some other way")
        if (slack := sum(term.weight * term.amount for term in terms)) < 0:
            return IMPOSSIBLE
        able = frozenset(berth for berth in waste if waste[berth] <= slack)
        if claim.berths:
            groups = (term for term in terms if term.berths and term.berths & able <= claim.berths)
            least = max((term.amount - slack // term.weight for term in groups), default=0)
            require(least >= claim.amount > 0, "no group must hold so many")
            return self._among(claim.amount, claim)
        used_up = [term for term in terms if term.weight > slack and not term.lines]
        usable = chart.blank | chart.ship - merged(chart.finished)
        points = merged(term.points for term in used_up)
        around = (moved([point], product((0, 1), (0, 1))) & usable for point in points)
        ship = merged(term.cells for term in used_up) | merged(c for c in around if len(c) == 1)
        return Finds(ship, chart.blank - merged(able), frozenset(waste) - able)

    def suppose(self, claim: Assertion) -> Finds:
        """Opens a case, for the solutions that have the supposed marks. It gives nothing."""
        inner = type(self)(self.chart.marked(claim.supposed), self._earlier)
        inner.lists = self.lists[-1:]
        self._open_case = claim.supposed, inner
        return Finds()

    def so(self, claim: Assertion) -> Finds:
        """If N alternatives are true, and fewer than N of those alive lack a mark, one has it."""
        require(
            self._earlier.keys() >= set(claim.recalls), "it recalls a case that is not before it"
        )
        self.cases += [self._earlier[line] for line in claim.recalls]
        asked, ship, water = claim.states, NOTHING, NOTHING
        struck = {berth for berth in asked.struck if not self._end(_ship_at(berth))}
        one_of = set()
        for taken, alternatives in [*self._splits(), *self.lists[-1:]]:
            ends = [end for end in map(self._end, alternatives) if end]
            if len(ends) < taken:
                return IMPOSSIBLE
            ship |= _in_more_than(len(ends) - taken, (end.ship for end in ends))
            water |= _in_more_than(len(ends) - taken, (end.water for end in ends))
            struck |= {b for b in asked.struck if sum(_has_room(end, b) for end in ends) < taken}
            one_of |= {own for own in asked.one_of if sum(not e.fills(own) for e in ends) < taken}
        return Finds(ship, water, frozenset(struck), False, frozenset(one_of))

    def _splits(self) -> Iterator[tuple[int, list[Finds]]]:
        """The lists that need no claim: the chart's own, and a supposition with its opposite."""
        blank = self.chart.blank
        for cell in {case.ship & blank or case.water & blank for case, _ in self.cases}:
            if len(cell) == 1:
                yield 1, [Finds(cell, corners(cell)), Finds(water=cell)]
            elif not cell:  # The chart has come to show what was supposed.
                yield 1, [Finds()]
        for berths in {case.struck for case, _ in self.cases if case.struck}:
            yield 1, [*map(_ship_at, berths), Finds(struck=berths)]
        yield from ((1, [*map(_ship_at, berths)]) for berths in self.chart.one_of)

    def _end(self, alternative: Finds) -> Chart | None:
        """All that is known if an alternative is true, or None if it cannot be."""
        end, cells = self.chart.marked(alternative), alternative.ship
        # Ship cells in a row with water all round are a whole ship, so its berth must be open.
        straight = any(list(runs(axis, cells)) == [cells] for axis in (0, 1))
        whole = straight and ring(cells) & end.sheet.cells <= end.water
        if end.ship & end.water or (self.chart.closed if whole else self.chart.overfilled)(cells):
            return None
        for supposed, reached in self.cases:
            if end.shows(supposed):
                if reached is None:
                    return None
                end = end.marked(
                    Finds(reached.ship, reached.water, reached.struck, False, reached.one_of)
                )
        return end


def _ship_at(berth: Cells) -> Finds:
    return Finds(berth, ring(berth))


def _has_room(chart: Chart, berth: Cells) -> bool:
    return not (berth & chart.water or ring(berth) & chart.ship or berth in chart.struck)


def _in_more_than(count: int, sets: Iterable[Cells]) -> Cells:
    times = Counter(cell for cells in sets for cell in cells)
    return frozenset(cell for cell in times if times[cell] > count)
