"""A count sets what is needed against what there is room for. See docs/proofs.md."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, bits, in_order, union
from fathom_asp.model.names import counted, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim, pairs
from fathom_asp.proofs.phrases import line_list, named, number, places, ships_left
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Unfit

NEED, ROOM = -1, 1


class Stock(NamedTuple):
    """One term of a count: an `amount` of one kind of thing, which ships use up."""

    weight: int
    amount: int
    lines: Sequence[Line] = ()
    cells: int = 0
    lengths: Sequence[int] = ()
    berths: Sequence[int] = ()
    points: int = 0

    def claim(self, board: Position) -> Claim:
        frame, (weight, amount, lines, cells, lengths, berths, points) = board.frame, self
        if lines:
            verb = "take" if lines[1:] else "takes"
            text = f"{line_list(lines)} {verb} {counted(amount, 'more cell')}"
            text += f", counting {named(frame, cells)}" * bool(cells)
        elif lengths:
            none = f"no {ship_name(lengths[0])} is left"
            text = ships_left(board, lengths) if amount > 0 else none
        elif berths:
            text = f"at most {number(amount)} of {places(frame, berths)} can be taken"
        elif points:
            text = f"{counted(amount, 'grid point')}, each touched by one ship at most"
        else:
            text = f"{counted(amount, 'open cell')}, {named(frame, cells)}"
        times = f", counted {abs(weight)} times" * (abs(weight) > 1)
        says = f"{'need' if weight < 0 else 'room'}: {text}{times}"
        more: dict[str, Any] = {"lengths": list(lengths), "points": pairs(frame.cells_in(points))}
        more |= {"weight": weight, "amount": amount}
        return claim(frame, "term", says, lines=lines, cells=cells, berths=berths, **more)


def of_lines(board: Position, lines: Sequence[Line], weight: int, ships: int = 0) -> Stock:
    """What some parallel lines still need, plus those of the unfinished `ships` cells in them."""
    if len({line.vertical for line in lines}) != 1 or not board.frame.tallies.keys() >= {*lines}:
        raise Unfit
    cells = ships & board.frame.within(lines)
    return Stock(weight, sum(map(board.need, lines)) + cells.bit_count(), lines, cells)


def of_ships(board: Position, lengths: Sequence[int], weight: int) -> Stock:
    return Stock(weight, sum(board.left[length] for length in lengths), lengths=lengths)


def of_cells(cells: int) -> list[Stock]:
    return [Stock(ROOM, cells.bit_count(), cells=cells)] if cells else []


def of_points(points: int) -> list[Stock]:
    return [Stock(ROOM, points.bit_count(), points=points)] if points else []


def of_berths(board: Position, berths: Iterable[int]) -> list[Stock]:
    """How many ships some berths can hold together."""
    frame, groups = board.frame, list[list[int]]()

    def rivals(one: int, other: int) -> bool:
        return bool((one | frame.ring(one)) & other or board.overfilled(one | other))

    for berth in (berths := sorted(berths)):
        if group := next((g for g in groups if all(rivals(berth, other) for other in g)), None):
            group.append(berth)
        else:
            groups.append([berth])
    if not berths:
        return []
    most, line, cells = len(groups), frame.own_line(berths[0]), union(berths)
    if line in frame.tallies and not cells & ~frame.lines[line]:
        to_share = max(0, board.need(line) + (cells & board.ship).bit_count())
        most = min(most, to_share // min(map(int.bit_count, berths)))
    return [Stock(ROOM, most, berths=in_order(berths))]


class Count:
    """Some stocks on a board. No ship may meet more of the need than it takes of the room."""

    def __init__(self, board: Position, stocks: Sequence[Stock]) -> None:
        self.board, self.stocks = board, stocks
        self.size, self.listed = len(stocks) + 1, sum(len(stock.berths) for stock in stocks)
        self.slack = sum(stock.weight * stock.amount for stock in stocks)
        self._by_cells: list[tuple[int, int]] = []
        self._by_points: list[tuple[int, int]] = []
        self._by_length, self._by_berth = Counter[int](), Counter[int]()
        for weight, _, lines, cells, lengths, berths, points in stocks:
            if lengths or berths:
                self._by_length.update(dict.fromkeys(lengths, weight))
                self._by_berth.update(dict.fromkeys(berths, weight))
            elif points:
                self._by_points.append((weight, points))
            else:
                self._by_cells.append((weight, board.frame.within(lines) & board.blank | cells))
        self._wastes = {berth: self._waste(berth) for berth in board.all_berths()}
        if min(self._wastes.values(), default=0) < 0:
            raise Unfit

    def _waste(self, berth: int) -> int:
        """How much more of the room than of the need a ship there would take."""
        waste = self._by_length.get(berth.bit_count(), 0) + self._by_berth.get(berth, 0)
        for weight, cells in self._by_cells:
            waste += weight * (berth & cells).bit_count()
        for weight, points in self._by_points:
            waste += weight * (self.board.frame.points(berth) & points).bit_count()
        return waste

    def gives(self, wanted: Marks) -> Marks:
        """Every ship cell that it shows, and those of the other marks that are wanted."""
        board, frame = self.board, self.board.frame
        if self.slack < 0:
            return IMPOSSIBLE
        able = {berth for berth, waste in self._wastes.items() if waste <= self.slack}
        used_up = [stock for stock in self.stocks if stock.weight > self.slack and not stock.lines]
        points = bits(union(stock.points for stock in used_up))
        blocks = (frame.block(point) & (board.blank | board.stray) for point in points)
        ship = union(s.cells for s in used_up) | union(b for b in blocks if b.bit_count() == 1)
        ship &= board.blank
        struck = wanted.struck - able - board.finished  # It counts only the unfinished ships.
        return Marks(ship, wanted.water & ~union(able) & ~ship, struck)

    def claims(self, marks: Marks, least: int = 0, group: Sequence[int] = ()) -> list[Claim]:
        """The last claim may also say that at `least` so many of a `group` of berths are taken."""
        frame = self.board.frame
        room = sum(stock.weight * stock.amount for stock in self.stocks if stock.weight > 0)
        says = "no ship meets more of the need than it takes of the room. "
        says += f"The need is {room - self.slack} and the room {room}"
        if group:
            says += f", so at least {number(least)} of {places(frame, group)} must be taken"
        last = claim(frame, "count", says, marks, berths=group, amount=least if group else 0)
        return [*(stock.claim(self.board) for stock in self.stocks), last]

    def note(self, premises: Premises, water: int = 0, idle: Container[int] = ()) -> None:
        """`water` is what the count itself concludes. It would be the same with the `idle` open."""
        board, frame = self.board, self.board.frame
        for stock in self.stocks:
            premises.lines.update(stock.lines)
            premises.cells |= frame.all if stock.points else frame.within(stock.lines)
            for length in stock.lengths:
                premises.finished(board, length)
            if stock.berths and stock.amount < len(stock.berths):
                twos = combinations(stock.berths, 2)
                apart = (a | b for a, b in twos if not (a | frame.ring(a)) & b)
                lines = {line for both in apart for line in board.overfilled(both)[:1]}
                own = {frame.own_line(stock.berths[0])} & frame.tallies.keys()
                premises.tallies(board, lines | own if stock.amount > 1 else lines)
        wastes = ((berth, self._waste(berth)) for berth in premises.places(frame.fleet))
        threats = (b for b, waste in wastes if waste < 0 or (waste <= self.slack and b & water))
        premises.closed(board, (b for b in threats if b not in idle), limits=False)
