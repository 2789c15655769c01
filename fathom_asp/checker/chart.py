"""A puzzle with marks on it, and what one glance at it shows.

A chart stands for the solutions of its puzzle that agree with its marks. All that is said here is
true in each of those. If the marks contradict each other there are none, and anything is true.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

Square = tuple[int, int]
"""A row and a column, from 1."""
Cells = frozenset[Square]
"""Any set of cells. A berth, which is a place for a ship, is the set of its cells."""
Track = tuple[int, int]
"""A row or a column: its axis, which is ROW or COLUMN, and its number."""
Tallies = list[list[int | None]]

ROW, COLUMN = 0, 1
NOTHING: Cells = frozenset()

_UP, _DOWN, _LEFT, _RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
JOINS = {"<": [[_RIGHT]], ">": [[_LEFT]], "^": [[_DOWN]], "v": [[_UP]]}
JOINS |= {"o": [[]], "#": [[_LEFT, _RIGHT], [_UP, _DOWN]]}
"""The ways for each piece to join its neighbours, as steps down and across."""


class Finds(NamedTuple):
    """Cells that are ship or water, berths that hold no ship; or that no solution is left.

    Each set in `one_of` has a ship on at least one of its berths.
    """

    ship: Cells = NOTHING
    water: Cells = NOTHING
    struck: frozenset[Cells] = frozenset()
    impossible: bool = False
    one_of: frozenset[frozenset[Cells]] = frozenset()


def merged(sets: Iterable[Cells]) -> Cells:
    return NOTHING.union(*sets)


def moved(cells: Iterable[Square], steps: Iterable[Square]) -> Cells:
    return frozenset((r + down, c + across) for (r, c), (down, across) in product(cells, steps))


def corners(cells: Cells) -> Cells:
    return moved(cells, product((-1, 1), (-1, 1)))


@lru_cache(maxsize=4096)
def ring(cells: Cells) -> Cells:
    """The cells that touch these. Like `corners`, it may reach off the board."""
    return moved(cells, product((-1, 0, 1), (-1, 0, 1))) - cells


def stretch(axis: int, first: Square, length: int) -> Cells:
    """So many cells along a row, or down a column."""
    return moved([first], ((0, n) if axis == ROW else (n, 0) for n in range(length)))


def runs(axis: int, cells: Cells) -> Iterator[Cells]:
    """The longest stretches of these cells along rows, or down columns."""
    down, across = _RIGHT if axis == ROW else _DOWN
    for row, col in sorted(cells - moved(cells, [(down, across)])):
        length = 1
        while (row + length * down, col + length * across) in cells:
            length += 1
        yield stretch(axis, (row, col), length)


class Sheet:
    """The clues. `givens` maps a cell to its symbol, and a hidden tally is not in `tallies`."""

    def __init__(self, tallies: Tallies, fleet: list[int], givens: dict[Square, str]) -> None:
        self.height, self.width = map(len, tallies)
        self.cells = frozenset(product(range(1, self.height + 1), range(1, self.width + 1)))
        self.fleet, self.lengths, self.givens = Counter(fleet), frozenset(fleet), givens
        every = {(a, n): tally for a in (ROW, COLUMN) for n, tally in enumerate(tallies[a], 1)}
        self.lines = {(a, n): frozenset(c for c in self.cells if c[a] == n) for a, n in every}
        self.tallies = {line: tally for line, tally in every.items() if tally is not None}

    def suits(self, berth: Cells) -> bool:
        """Whether a ship here would show the given pieces that it covers."""
        return all(
            any(moved([cell], way) == berth & ring(frozenset([cell])) for way in JOINS[piece])
            for cell in berth
            if (piece := self.givens.get(cell, "")) in JOINS
        )


@dataclass(frozen=True)
class Chart:
    sheet: Sheet
    ship: Cells = NOTHING
    water: Cells = NOTHING
    struck: frozenset[Cells] = frozenset()
    one_of: frozenset[frozenset[Cells]] = frozenset()

    def marked(self, finds: Finds) -> "Chart":
        if not any(finds):
            return self  # With all that it has worked out.
        cells = self.ship | finds.ship, self.water | finds.water
        return Chart(self.sheet, *cells, self.struck | finds.struck, self.one_of | finds.one_of)

    def shows(self, finds: Finds) -> bool:
        cells = finds.ship <= self.ship and finds.water <= self.water and not finds.impossible
        return cells and all(map(self.closed, finds.struck)) and all(map(self.fills, finds.one_of))

    def fills(self, berths: frozenset[Cells]) -> bool:
        """Whether a ship lies at one of these: it is finished, or on a list that has no others."""
        narrower = (all(map(self.closed, known - berths)) for known in self.one_of)
        return berths in self.one_of or bool(berths & self.finished) or any(narrower)

    @cached_property
    def blank(self) -> Cells:
        return self.sheet.cells - self.ship - self.water

    @cached_property
    def needs(self) -> dict[Track, int]:
        """For each line that shows its tally, how many of its blank cells are ship."""
        lines = self.sheet.lines
        return {line: n - len(lines[line] & self.ship) for line, n in self.sheet.tallies.items()}

    @cached_property
    def finished(self) -> frozenset[Cells]:
        """The runs of ship cells with water, or the edge, wherever they could go on."""
        afloat, ships = self.ship | self.blank, set()
        for axis, ends in ((ROW, [_LEFT, _RIGHT]), (COLUMN, [_UP, _DOWN])):
            for run in runs(axis, self.ship):
                onward = ends if len(run) > 1 else [_LEFT, _RIGHT, _UP, _DOWN]
                if afloat.isdisjoint(moved(run, onward) - run):
                    ships.add(run)
        return frozenset(ships)

    @cached_property
    def left(self) -> Counter[int]:
        """How many ships of each length are not finished. Below 0, too many are."""
        left = self.sheet.fleet.copy()
        left.subtract(map(len, self.finished))
        return left

    def overfilled(self, cells: Cells) -> set[Track]:
        """The lines that would pass their tallies if these cells were ship."""
        more = Counter(n for row, col in cells - self.ship for n in ((ROW, row), (COLUMN, col)))
        return {line for line, count in more.items() if count > self.needs.get(line, count)}

    def closed(self, berth: Cells) -> bool:
        """Whether the marks or the clues show that no ship lies exactly here."""
        return (
            not (berth <= self.sheet.cells and berth.isdisjoint(self.water))
            or berth in self.struck
            or self.left[len(berth)] < (0 if berth in self.finished else 1)
            or not self.ship.isdisjoint(ring(berth))
            or bool(self.overfilled(berth))
            or not self.sheet.suits(berth)
        )

    @lru_cache(maxsize=16)  # noqa: B019
    def berths(self, lengths: frozenset[int]) -> frozenset[Cells]:
        """The open berths of these lengths. Each unfinished ship of them lies at one."""
        places = (
            stretch(axis, first, length)
            for axis in (ROW, COLUMN)
            for run in runs(axis, self.ship | self.blank)
            for length in lengths.intersection(+self.left)
            for first in sorted(run)[: max(0, len(run) - length + 1)]
        )
        return frozenset(berth for berth in places if not self.closed(berth)) - self.finished

    def through(self, cell: Square) -> set[Cells]:
        """The berths, open or finished, that the cell is part of if it is ship."""
        (row, col), spans = cell, [(k, back) for k in self.sheet.fleet for back in range(k)]
        places = [stretch(ROW, (row, col - back), length) for length, back in spans]
        places += [stretch(COLUMN, (row - back, col), length) for length, back in spans]
        return {berth for berth in places if not self.closed(berth)}

    def room(self, berths: Iterable[Cells]) -> int:
        """No more ships than this can lie at these berths together."""

        def rivals(one: Cells, other: Cells) -> bool:
            return bool((one | ring(one)) & other or self.overfilled(one | other))

        # Each group holds at most one ship, since any two of its berths are rivals.
        groups: list[list[Cells]] = []
        for berth in (berths := sorted(berths, key=lambda cells: sorted(cells, reverse=True))):
            if group := next((g for g in groups if all(rivals(berth, b) for b in g)), None):
                group.append(berth)
            else:
                groups.append([berth])
        # If they all lie along the first one's line, its tally may allow fewer still.
        (top, left), (bottom, _), cells = min(berths[0]), max(berths[0]), merged(berths)
        line = (ROW, top) if top == bottom else (COLUMN, left)
        if line in self.needs and cells <= self.sheet.lines[line]:
            to_share = max(0, self.needs[line] + len(cells & self.ship))
            return min(len(groups), to_share // min(map(len, berths)))
        return len(groups)

    @property
    def is_solution(self) -> bool:
        """Whether every cell is settled, and the result obeys the puzzle."""
        flawed = self.blank or self.ship & self.water or self.ship & corners(self.ship)
        short = any(self.needs.values()) or any(self.left.values())
        return not (flawed or short or any(map(self.closed, self.finished)))
