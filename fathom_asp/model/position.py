"""A puzzle part of the way through solving it, and the geometry of its board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from fathom_asp.model.geometry import Berth, Cell, Line, joins
from fathom_asp.model.marks import Marks, any_of, bits, in_order, strikes, union
from fathom_asp.model.puzzle import SHAPES, SHIP, WATER, Grid, Puzzle, marked_cells, shaped

Kind = Literal["ship", "water", "out", "placed"]
_OPPOSITE: dict[Kind, Kind] = {"ship": "water", "water": "ship", "out": "placed", "placed": "out"}


class Fact(NamedTuple):
    """A cell is ship or water; or a berth is struck out, or has a ship placed on it."""

    kind: Kind
    cells: int

    @property
    def opposite(self) -> "Fact":
        return Fact(_OPPOSITE[self.kind], self.cells)

    @property
    def mark(self) -> Marks:
        """The fact alone. `Frame.supposing` adds the water that it brings."""
        if self.kind == "out":
            return strikes([self.cells])
        return Marks(water=self.cells) if self.kind == "water" else Marks(self.cells)


def facts_of(marks: Marks) -> Iterator[Fact]:
    yield from (Fact("water", cell) for cell in bits(marks.water))
    yield from (Fact("ship", cell) for cell in bits(marks.ship))
    yield from (Fact("out", berth) for berth in in_order(marks.struck))


class Frame:
    """A puzzle's geometry and clues, as bits. A margin of unused bits stands for the edge."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.down = puzzle, puzzle.width + 2
        self.fleet = Counter(puzzle.fleet)
        self._names = [Cell(*divmod(n, self.down)) for n in range((puzzle.height + 2) * self.down)]
        self.lines = {line: self.cells(puzzle.cells(line)) for line in puzzle.lines()}
        self.axes = [[line for line in self.lines if line.vertical == way] for way in (False, True)]
        self.tallies = {n: tally for n in self.lines if (tally := puzzle.tally(n)) is not None}
        self.all = union(self.lines.values())
        self.givens = {self.cells([cell]): piece for cell, piece in puzzle.givens().items()}
        self.shapes = union(cell for cell, piece in self.givens.items() if piece in SHAPES)
        self.start = Position(self, *self.read(puzzle.grid)[:3])

    # -- Between bits and names --

    def cells(self, cells: Iterable[tuple[int, int]]) -> int:
        return union(1 << row * self.down + col for row, col in cells)

    def bits_of(self, subject: Cell | Berth) -> int:
        return self.cells([subject] if isinstance(subject, Cell) else subject.cells)

    def read(self, grid: Grid) -> Marks:
        """The ship and water that a grid shows."""
        marked = list(marked_cells(grid))
        water = self.cells(cell for cell, symbol in marked if symbol == WATER)
        return Marks(self.cells(cell for cell, _ in marked) & ~water, water)

    def cell_at(self, cells: int) -> Cell:
        """The first of them."""
        return self._names[(cells & -cells).bit_length() - 1]

    def cells_in(self, cells: int) -> tuple[Cell, ...]:
        return tuple(map(self.cell_at, bits(cells)))

    def ship_and_water(self, marks: Marks) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        return self.cells_in(marks.ship), self.cells_in(marks.water)

    def berth_at(self, berth: int) -> Berth:
        line, first = self.own_line(berth), self.cell_at(berth)
        return Berth(berth.bit_count(), line, first.row if line.vertical else first.col)

    def lists(self, marks: Marks) -> tuple[tuple[Berth, ...], ...]:
        every = sorted(marks.one_of, key=sorted)
        return tuple(tuple(map(self.berth_at, in_order(berths))) for berths in every)

    # -- Neighbours and lines --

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

    def block(self, point: int) -> int:
        """The four cells round a grid point."""
        return point * (3 | 3 << self.down)

    def within(self, lines: Iterable[Line]) -> int:
        return union(self.lines[line] for line in lines)

    def own_line(self, berth: int) -> Line:
        row, col = divmod(berth.bit_length() - 1, self.down)
        return self.axes[1][col - 1] if berth & berth >> self.down else self.axes[0][row - 1]

    def stretches(self, cells: int, vertical: bool) -> Iterator[int]:
        """The longest runs among these cells, across or else up and down."""
        step = self.down if vertical else 1
        for stretch in bits(cells & ~(cells << step)):
            while more := stretch << step & cells & ~stretch:
                stretch |= more
            yield stretch

    def places(self, length: int, within: int) -> Iterator[int]:
        """Every straight stretch of so many of these cells."""
        for step in (1, self.down)[: min(length, 2)]:
            starts, shape = within, 1
            for place in range(1, length):
                starts, shape = starts & within >> place * step, shape | 1 << place * step
            yield from (shape * start for start in bits(starts))

    # -- Ships and pieces --

    def ship_at(self, berth: int) -> Marks:
        return Marks(berth, self.ring(berth))

    def whole(self, berth: int) -> Marks:
        """The least that shows a ship to lie here: its cells, and water where it could go on."""
        return Marks(berth, self.ring(berth) & ~self.corners(berth))

    def supposing(self, fact: Fact) -> Marks:
        """The fact, with the water that a ship cell or a whole ship brings."""
        if fact.kind == "ship":
            return Marks(fact.cells, self.corners(fact.cells))
        return self.ship_at(fact.cells) if fact.kind == "placed" else fact.mark

    def readings(self, cell: Cell, symbol: str) -> list[Marks]:
        """The ways for a cell to show a symbol, as marks on it and on the four cells beside it.

        A middle has two. A piece whose ship would run off the board has none.
        """
        bit = self.cells([cell])
        if symbol not in SHAPES:
            return [Marks(water=bit) if symbol == WATER else Marks(bit)]
        sides = self.ring(bit) & ~self.corners(bit)
        onward = (self.cells(way) for way in joins(cell, symbol))
        return [Marks(bit | way, sides & ~way) for way in onward if not way & ~self.all]

    def readings_beside(self, known: Marks, cell: Cell, symbol: str) -> list[Marks]:
        """Those of its `readings` that some marks do not contradict."""
        return [way for way in self.readings(cell, symbol) if not way & known.flipped]

    def suits(self, berth: int) -> bool:
        """Whether a ship here would show the given pieces that it covers."""
        if not berth & self.shapes:
            return True
        shown = zip(bits(berth), self.berth_at(berth).pieces, strict=True)
        return all(self.givens[cell] == piece for cell, piece in shown if cell & self.shapes)


@dataclass(frozen=True)
class Position:
    """The marks so far, the givens among them, and what one glance at them shows."""

    frame: Frame
    ship: int
    water: int
    struck: frozenset[int] = frozenset()
    one_of: frozenset[frozenset[int]] = frozenset()

    @property
    def marks(self) -> Marks:
        return Marks(self.ship, self.water, self.struck, False, self.one_of)

    def marked(self, marks: Marks) -> "Position":
        struck = self.struck | marks.struck if marks.struck else self.struck
        one_of = self.one_of | marks.one_of if marks.one_of else self.one_of
        ship, water = self.ship | marks.ship, self.water | marks.water
        return Position(self.frame, ship, water, struck, one_of)

    def news(self, marks: Marks) -> Marks:
        """Those of the marks that this position does not show yet."""
        ship, water, struck, impossible, one_of = marks
        struck = frozenset(berth for berth in struck if not self.closed(berth))
        one_of = one_of and frozenset(own for own in one_of if self.grounds_for(own) is None)
        return Marks(ship & ~self.ship, water & ~self.water, struck, impossible, one_of)

    def grounds_for(self, berths: frozenset[int]) -> Marks | None:
        """What shows that a ship lies at one of these: a finished ship, or a narrower list."""
        for ship in berths & self.finished:
            return self.frame.whole(ship)
        for known in sorted(self.one_of, key=sorted):
            if known & berths and all(map(self.closed, known - berths)):
                return strikes(known - berths) | any_of(known)
        return None

    def leaves_open(self, fact: Fact) -> bool:
        if fact.kind in ("ship", "water"):
            return bool(fact.cells & self.blank)
        return not self.closed(fact.cells) and fact.cells not in self.finished

    @property
    def grid(self) -> Grid:
        """Each ship cell is shaped as far as its neighbours show."""
        frame, rows = self.frame, [list(row) for row in self.frame.puzzle.grid]
        for symbol, cells in ((WATER, self.water), (SHIP, self.ship)):
            for row, col in frame.cells_in(cells & frame.start.blank):
                rows[row - 1][col - 1] = symbol
        return shaped(tuple(map("".join, rows)))

    @cached_property
    def blank(self) -> int:
        return self.frame.all & ~self.ship & ~self.water

    def spare(self, line: Line) -> int:
        """The open cells that it has beyond its need. Below 0, it is starved."""
        return (self.frame.lines[line] & self.blank).bit_count() - self.need(line)

    def need(self, line: Line) -> int:
        return self.frame.tallies[line] - (self.ship & self.frame.lines[line]).bit_count()

    def overfilled(self, cells: int) -> list[Line]:
        """The lines that would pass their tallies if these cells were ship."""
        new = cells & ~self.ship
        return [n for n, own, need in self._needs if own & new and (own & new).bit_count() > need]

    def filled_by(self, cells: int) -> list[Line]:
        """The lines through these ship cells that have their tallies."""
        return [line for line, own, need in self._needs if own & cells and not need]

    @cached_property
    def _needs(self) -> list[tuple[Line, int, int]]:
        return [(line, self.frame.lines[line], self.need(line)) for line in self.frame.tallies]

    @cached_property
    def _room(self) -> dict[Line, int]:
        return {line: need for line, _, need in self._needs}

    # -- Ships --

    @cached_property
    def finished(self) -> frozenset[int]:
        """The runs of ship cells with water, or the edge, wherever they could go on."""
        down, afloat, ship = self.frame.down, self.ship | self.blank, self.ship
        ships = set(bits(ship & ~(afloat << 1 | afloat >> 1 | afloat << down | afloat >> down)))
        for step in (1, down):
            for run in self.frame.stretches(ship & (ship << step | ship >> step), step == down):
                if not (run << step | run >> step) & self.blank:
                    ships.add(run)
        return frozenset(ships)

    @cached_property
    def stray(self) -> int:
        """The ship cells of no finished ship."""
        return self.ship & ~union(self.finished)

    @cached_property
    def left(self) -> Counter[int]:
        """How many ships of each length are not finished. Less than 0 means too many are."""
        left = self.frame.fleet.copy()
        left.subtract(ship.bit_count() for ship in self.finished)
        return left

    # -- Berths --

    @property
    def unstruck(self) -> "Position":
        """The board as its cells alone show it."""
        return Position(self.frame, self.ship, self.water)

    @cached_property
    def _usable(self) -> int:
        return self.ship | self.blank & ~union(own for _, own, need in self._needs if need <= 0)

    def closed(self, berth: int) -> bool:
        """Whether the marks or the tallies show that no ship lies here."""
        frame = self.frame
        if berth & ~self._usable or frame.ring(berth) & self.ship or berth in self.struck:
            return True
        new = (berth & ~self.ship).bit_count()
        if new > 1 and new > self._room.get(frame.own_line(berth), new):
            return True
        return not frame.suits(berth) or self.left[berth.bit_count()] < (berth not in self.finished)

    def is_outlawed(self, ship: int) -> bool:
        """Whether it is finished at a place that is struck, and is not plainly one too many."""
        return ship in self.struck and ship in self.finished and self.left[ship.bit_count()] >= 0

    @cached_property
    def _berths(self) -> dict[int, tuple[int, ...]]:
        return {}

    def berths(self, length: int) -> tuple[int, ...]:
        """The open berths for the unfinished ships of one length."""
        if length not in self._berths:
            places = self.frame.places(length, self._usable) if self.left[length] > 0 else ()
            open_ones = (b for b in places if not self.closed(b) and b not in self.finished)
            self._berths[length] = tuple(open_ones)
        return self._berths[length]

    @cached_property
    def _sites(self) -> dict[tuple[int, int], list[int]]:
        return {}

    def sites(self, length: int, within: int) -> list[int]:
        """The places among some cells that no mark rules out, whatever the tallies and strikes."""
        if (length, within) not in self._sites:
            places = self.frame.places(length, within & ~self.water)
            self._sites[length, within] = [b for b in places if not self.frame.ring(b) & self.ship]
        return self._sites[length, within]

    def all_berths(self) -> list[int]:
        return [berth for length in self.frame.fleet for berth in self.berths(length)]

    def through(self, cell: int) -> list[int]:
        """The ships that this cell could be part of, a finished one included."""
        if ships := [ship for ship in self.finished if ship & cell]:
            return [ship for ship in ships if not self.closed(ship)]
        frame, (row, col) = self.frame, self.frame.cell_at(cell)
        cross = frame.within([frame.axes[0][row - 1], frame.axes[1][col - 1]]) & self._usable
        places = (frame.places(length, cross) for length in frame.fleet if self.left[length] > 0)
        return [b for group in places for b in group if b & cell and not self.closed(b)]
