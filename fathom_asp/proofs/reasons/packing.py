"""Reasons that count grid points, of which no two ships touch the same."""

from itertools import product

from fathom_asp.model.causes import Cause
from fathom_asp.model.geometry import Cell
from fathom_asp.model.marks import Marks, bits, union
from fathom_asp.model.position import Position
from fathom_asp.proofs.phrases import named, number, some_ships
from fathom_asp.proofs.reasons import counts
from fathom_asp.proofs.reasons.censuses import Counted
from fathom_asp.proofs.reasons.counts import NEED, ROOM, Stock
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit, phrase


def _packing(board: Position, points: int) -> list[Stock]:
    """Each ship takes at least so many of the points, and no two share one."""
    stocks = []
    for length in board.frame.fleet:
        touched = ((board.frame.points(b) & points).bit_count() for b in board.berths(length))
        if least := min(touched, default=0):
            stocks.append(counts.of_ships(board, [length], -least))
    return [*stocks, *counts.of_points(points)]


class Blocks(Counted):
    """The ships left need all the blocks of 2x2 that are not water."""

    words = 44

    def derive(self, down: int, across: int) -> Marks:
        board, puzzle = self.board, self.frame.puzzle
        rows, cols = range(1 - down, puzzle.height + 1, 2), range(1 - across, puzzle.width + 1, 2)
        self._pending = board.blank | board.stray
        self._points = self.frame.cells(product(rows, cols)) & self.frame.points(self._pending)
        return self.reckon(_packing(board, self._points))

    def template(self) -> str:
        return "{packing}. {enough}."

    @phrase
    def packing(self) -> str:
        room, (down, across) = self._points.bit_count(), self.about
        fleet = some_ships(k for s in self.count.stocks for k in [*s.lengths] * s.amount)
        return (
            f"cut the board into 2x2 blocks, one from {Cell(1 + down, 1 + across)}. No two ships "
            f"share a block, and {number(room)} {'are' if room > 1 else 'is'} left for {fleet}, "
            f"needing {number(room - self.count.slack)}"
        )


class EveryPoint(Blocks):
    """All four cuttings at once: a block round each grid point, and the fleet needs nearly all."""

    words = 14

    def derive(self, *_any: object) -> Marks:
        board, frame = self.board, self.frame
        everywhere, touched = frame.points(frame.all), frame.points(frame.all & ~board.water)
        self._room = everywhere.bit_count()
        self._over = self._room - sum(2 * (length + 1) for length in frame.puzzle.fleet)
        self._points = touched & ~frame.points(union(board.finished))
        left = (k for k in frame.fleet if board.left[k] > 0)
        ships = [counts.of_ships(board, [length], -2 * (length + 1)) for length in left]
        marks = self.reckon([*ships, *counts.of_points(self._points)])
        lost = [*bits(everywhere & ~touched)]
        # The sentence counts the whole fleet, which differs if too many ships are finished.
        if self.count.slack != self._over - len(lost):
            raise Unfit
        self._lost = lost[: max(self._over + 1, 0)]
        return marks if marks.impossible else marks & self.wanted

    def _round(self, *points: int) -> int:
        return union(map(self.frame.block, points)) & self.frame.all

    def _point_of(self, cell: int) -> int:
        """One that no other cell can reach."""
        points = bits(self.frame.points(cell) & self._points)
        return next(point for point in points if self._round(point) & ~self.board.water == cell)

    def note(self, premises: Premises) -> None:
        premises.cells |= self._round(*self._lost, *map(self._point_of, bits(self.marks.ship)))

    def recalls(self, earlier: Direct) -> int | None:
        return self.frame.all if isinstance(earlier, EveryPoint) else None

    def template(self) -> str:
        if self.marks.impossible:
            return "{packing}."
        ship, earlier = self.marks.ship, self.context.recalled
        if ship.bit_count() > 1:
            alone = "{cells} are each the last open cell at a grid point: ship."
        else:
            point = self._point_of(ship)
            level = "lower" if point in (ship, ship >> 1) else "upper"
            side = "right" if point in (ship, ship >> self.frame.down) else "left"
            alone = f"{{cells}} is the last open cell at its {level} {side} grid point: ship."
        return alone if earlier and earlier._lost == self._lost else f"{{packing}}. {alone}"

    def packing(self) -> str:
        room, over = self._room, self._over
        if self.context.recalled:
            share = f"all grid points but {number(over)}" if over else "every grid point"
            needs = f"the fleet needs {share}"
        else:
            share = f"{room - over} of the board's {room}" if over else f"all {room} on the board"
            needs = (
                "a ship of n cells touches 2n+2 grid points, the corners of its cells, and shares "
                f"none. So the fleet needs {share}"
            )
        if not self._lost:
            return needs
        water = f"the water at {named(self.frame, self._round(*self._lost))}"
        rest = "" if self.marks.impossible else ", so every other point has a ship"
        return f"{needs}. {water} cuts off {number(len(self._lost))}{rest}"


class Overdrawn(Counted):
    """The count behind a plain cause, for which a puzzle has no solution."""

    def derive(self, cause: Cause) -> Marks:
        board, frame = self.board, self.frame
        points = frame.cells(cause.points) & frame.points(union(board.all_berths()))
        if not cause.lines:
            return self.reckon(_packing(board, points))
        need = counts.of_lines(board, cause.lines, NEED, board.stray)
        if cause.points:
            return self.reckon([need, *counts.of_points(points)])
        # Whichever is more, the tallies or the fleet, is the need.
        side = NEED if need.amount > sum(board.left.elements()) else ROOM
        fleet = (counts.of_ships(board, [length], -side * length) for length in frame.fleet)
        return self.reckon([need._replace(weight=side), *fleet])

    def template(self) -> str:
        return f"{self.about[0].text}."
