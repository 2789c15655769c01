"""The reader's board, and what one glance at it shows. A set of cells is the bits of an int."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.puzzle import WATER, Puzzle


def bits(cells: int) -> Iterator[int]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


def union(sets: Iterable[int]) -> int:
    whole = 0
    for cells in sets:
        whole |= cells
    return whole


class Marks(NamedTuple):
    """Ship cells, water cells and struck berths; or that the position is impossible."""

    ship: int = 0
    water: int = 0
    struck: frozenset[int] = frozenset()
    impossible: bool = False


class Frame:
    """A puzzle's geometry and clues. A margin of unused bits stands for the edge."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.down = puzzle, puzzle.width + 2
        self.fleet = Counter(puzzle.fleet)
        self.lines = {line: self.cells(puzzle.cells(line)) for line in puzzle.lines()}
        self.named = [{n.number: n for n in self.lines if n.vertical == way} for way in (0, 1)]
        self.tallies = {n: tally for n in self.lines if (tally := puzzle.tally(n)) is not None}
        self.all = union(self.lines.values())
        self.givens = {self.cells([cell]): piece for cell, piece in puzzle.givens().items()}
        self.shapes = union(cell for cell, piece in self.givens.items() if piece not in "~*")

    def cells(self, cells: Iterable[tuple[int, int]]) -> int:
        return union(1 << row * self.down + col for row, col in cells)

    def ring(self, cells: int) -> int:
        """The cells that touch these."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.down | wide >> self.down) & self.all & ~cells

    def corners(self, cells: int) -> int:
        sides = cells << 1 | cells >> 1
        return (sides << self.down | sides >> self.down) & self.all

    def points(self, cells: int) -> int:
        """The grid points that these cells touch, each as the cell above it and to its left."""
        wide = cells | cells >> 1
        return wide | wide >> self.down

    def own_line(self, berth: int) -> Line:
        row, col = divmod(berth.bit_length() - 1, self.down)
        upright = bool(berth & berth >> self.down)
        return self.named[upright][col if upright else row]

    def stretches(self, cells: int, step: int) -> Iterator[int]:
        """The longest runs among these cells: across for a step of 1, else up and down."""
        for stretch in bits(cells & ~(cells << step)):
            while more := stretch << step & cells & ~stretch:
                stretch |= more
            yield stretch

    def suits(self, berth: int) -> bool:
        """Whether a ship here would show the given pieces that it covers."""
        if not berth & self.shapes:
            return True
        first, last = "^v" if berth & berth >> self.down else "<>"
        shown = first + "#" * (berth.bit_count() - 2) + last if berth.bit_count() > 1 else "o"
        pairs = zip(bits(berth), shown, strict=True)
        return all(self.givens[cell] == piece for cell, piece in pairs if cell & self.shapes)

    @cached_property
    def start(self) -> "Board":
        water = union(cell for cell, piece in self.givens.items() if piece == WATER)
        return Board(self, union(self.givens) & ~water, water)


@dataclass(frozen=True)
class Board:
    frame: Frame
    ship: int
    water: int
    struck: frozenset[int] = frozenset()

    def marked(self, marks: Marks) -> "Board":
        struck = self.struck | marks.struck if marks.struck else self.struck
        return Board(self.frame, self.ship | marks.ship, self.water | marks.water, struck)

    @cached_property
    def blank(self) -> int:
        return self.frame.all & ~self.ship & ~self.water

    def need(self, line: Line) -> int:
        return self.frame.tallies[line] - (self.ship & self.frame.lines[line]).bit_count()

    @cached_property
    def finished(self) -> frozenset[int]:
        """The runs of ship cells with water, or the edge, wherever they could go on."""
        down, afloat, ship = self.frame.down, self.ship | self.blank, self.ship
        ships = set(bits(ship & ~(afloat << 1 | afloat >> 1 | afloat << down | afloat >> down)))
        for step in (1, down):
            for run in self.frame.stretches(ship & (ship << step | ship >> step), step):
                if not (run << step | run >> step) & self.blank:
                    ships.add(run)
        return frozenset(ships)

    @cached_property
    def left(self) -> dict[int, int]:
        """How many ships of each length are not finished. Less than 0 means too many are."""
        left = self.frame.fleet.copy()
        left.subtract(ship.bit_count() for ship in self.finished)
        return left

    @cached_property
    def _usable(self) -> int:
        full = (self.frame.lines[line] for line in self.frame.tallies if self.need(line) <= 0)
        return self.ship | self.blank & ~union(full)

    def closed(self, berth: int) -> bool:
        """Whether the marks or the tallies show that no ship lies here."""
        frame = self.frame
        if berth & ~self._usable or frame.ring(berth) & self.ship or berth in self.struck:
            return True
        line, new = frame.own_line(berth), (berth & ~self.ship).bit_count()
        if (new > 1 and line in frame.tallies and new > self.need(line)) or not frame.suits(berth):
            return True
        return self.left[berth.bit_count()] < (berth not in self.finished)

    @cached_property
    def _berths(self) -> dict[int, tuple[int, ...]]:
        return {}

    def berths(self, length: int) -> tuple[int, ...]:
        """The open berths for the unfinished ships of one length."""
        if length not in self._berths:
            places = self.places(length, self._usable) if self.left[length] > 0 else ()
            open_ones = (b for b in places if not self.closed(b) and b not in self.finished)
            self._berths[length] = tuple(open_ones)
        return self._berths[length]

    def places(self, length: int, within: int) -> Iterator[int]:
        for step in (1, self.frame.down)[: min(length, 2)]:
            starts, shape = within, 1
            for place in range(1, length):
                starts, shape = starts & within >> place * step, shape | 1 << place * step
            yield from (shape * start for start in bits(starts))

    def all_berths(self) -> list[int]:
        return [berth for length in self.frame.fleet for berth in self.berths(length)]

    def through(self, cell: int) -> list[int]:
        """The ships that this cell could be part of, a finished one included."""
        if ships := [ship for ship in self.finished if ship & cell]:
            return [ship for ship in ships if not self.closed(ship)]
        row, col = divmod(cell.bit_length() - 1, self.frame.down)
        cross = (
            self.frame.lines[self.frame.named[0][row]] | self.frame.lines[self.frame.named[1][col]]
        )
        places = (
            self.places(k, cross & self._usable) for k in self.frame.fleet if self.left[k] > 0
        )
        return [b for group in places for b in group if b & cell and not self.closed(b)]

    def overfilled(self, cells: int) -> list[Line]:
        """The lines that would pass their tallies if these cells were ship."""
        new, lines = cells & ~self.ship, self.frame.lines
        counts = ((line, (lines[line] & new).bit_count()) for line in self.frame.tallies)
        return [line for line, count in counts if count and count > self.need(line)]

    def room(self, berths: Iterable[int]) -> int:
        """No more ships than this can lie at these berths together."""
        rivals: list[list[int]] = []
        for berth in (berths := sorted(berths)):
            near = berth | self.frame.ring(berth)
            clashing = (r for r in rivals if all(near & b or self.overfilled(berth | b) for b in r))
            if group := next(clashing, None):
                group.append(berth)
            else:
                rivals.append([berth])
        most, line = len(rivals), self.frame.own_line(berths[0]) if berths else None
        if line in self.frame.tallies and not union(berths) & ~self.frame.lines[line]:
            cells = self.need(line) + (union(berths) & self.ship).bit_count()
            most = min(most, max(cells, 0) // min(berth.bit_count() for berth in berths))
        return most
