"""Counts in which things that overlap count once: cells of one block, ships through one line."""

from itertools import combinations

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, bits, union
from fathom_asp.model.names import listed
from fathom_asp.proofs import phrases
from fathom_asp.proofs.phrases import line_list, named, number, ships_left
from fathom_asp.proofs.reasons import counts
from fathom_asp.proofs.reasons.censuses import Counted
from fathom_asp.proofs.reasons.counts import NEED, ROOM, Stock
from fathom_asp.proofs.reasons.homes import Grouped
from fathom_asp.proofs.reasons.reason import Unfit, phrase

_MOST_NECKS = 3


class TwoLines(Counted):
    """Two lines side by side hold only just what they need, at two cells to a block of 2x2."""

    words = 36

    def derive(self, band: Term) -> Marks:
        board, frame, self._band = self.board, self.frame, band.parts
        self._inside = frame.within(self._band) & (board.blank | board.stray)
        # For the places so far, the cover with least room; then most marks, then fewest parts.
        covers: list[tuple[int, int, int, list[Stock]]] = [(0, 0, 0, [])]
        before = 0
        for across in frame.axes[not self._band[0].vertical]:
            own, gain = self._place(across)
            room, lost, parts, stocks = covers[-1]
            ways = [(room + own.amount, lost - gain, parts + bool(own.lines), [*stocks, own])]
            if before:
                room, lost, parts, stocks = covers[-2]
                ways.append((room + 2, lost, parts + 1, [*stocks, Stock(2, 1, points=before)]))
            covers.append(min(ways, key=lambda way: way[:3]))
            before = frame.lines[across] & frame.lines[self._band[0]]
        stocks = covers[-1][3]
        self._points = union(stock.points for stock in stocks)
        self._limits = [stock for stock in stocks if stock.lines]
        self._cells = union(stock.cells for stock in stocks if not stock.lines)
        blocks = [Stock(2, self._points.bit_count(), points=self._points)] * bool(self._points)
        self._need = counts.of_lines(board, self._band, NEED, board.stray & ~self._cells)
        self._cells &= board.blank
        return self.reckon([self._need, *blocks, *self._limits, *counts.of_cells(self._cells)])

    def _place(self, across: Line) -> tuple[Stock, int]:
        """What one line across can give, and how many wanted marks follow if it must."""
        cells = self.frame.lines[across] & self._inside
        plain = Stock(ROOM, cells.bit_count(), cells=cells)
        if across in self.frame.tallies:
            limit = counts.of_lines(self.board, [across], ROOM, cells & self.board.ship)
            water = self.frame.lines[across] & ~cells & self.wanted.water
            if limit.amount < plain.amount + bool(water):
                return limit, water.bit_count()
        return plain, (cells & self.wanted.ship).bit_count()

    def template(self) -> str:
        return "{capacity}. {enough}."

    @phrase
    def capacity(self) -> str:
        board, frame, parts = self.board, self.frame, []
        if self._points:
            blocks = [frame.block(point) for point in bits(self._points)]
            where = listed(f"{(c := frame.cells_in(block))[0]}-{c[-1]}" for block in blocks)
            room = 2 * len(blocks) - (union(blocks) & board.stray).bit_count()
            more = " more" * (room < 2 * len(blocks))
            together = " in all" * bool(blocks[1:])
            verb = "s {} hold" if blocks[1:] else " {} holds"
            parts.append(f"the 2x2 block{verb.format(where)} at most {room}{more}{together}")
        if lines := [line for stock in self._limits for line in stock.lines]:
            give = "give" if lines[1:] else "gives"
            parts.append(f"{line_list(lines)} {give} at most {sum(map(board.need, lines))}")
        if self._cells:
            parts.append(f"only {named(frame, self._cells)} can add to that")
        return f"{phrases.needs(board, *self._band)}, but {listed(parts) or 'no cell is open'}"


class Necks(Grouped):
    """The big ships have too few homes, as a line that needs one cell lets one ship through."""

    words = 40

    def derive(self, kind: Term) -> Marks:
        board, frame, berths = self.board, self.frame, self.members(*kind.parts)
        gaps = {n: frame.lines[n] & board.blank for n in frame.tallies if board.need(n) == 1}
        lines = [line for line, gap in gaps.items() if sum(bool(b & gap) for b in berths) > 1]
        self._gaps = gaps
        for necks in (own for n in range(_MOST_NECKS) for own in combinations(lines, n + 1)):
            self._necks = necks
            groups: dict[tuple[bool, Line], list[int]] = {}
            for berth in berths:
                groups.setdefault(self.group_of(berth), []).append(berth)
            self._others = [line for met, line in groups if not met]
            if len(groups) == len(necks) + len(self._others) < self.afloat:
                rooms = [counts.of_berths(board, own)[0] for own in groups.values()]
                if sum(room.amount for room in rooms) < self.afloat:
                    return self.share(rooms)
        raise Unfit

    def group_of(self, berth: int) -> tuple[bool, Line]:
        """The first neck that it meets, or else its own line."""
        neck = next((neck for neck in self._necks if berth & self._gaps[neck]), None)
        return bool(neck), neck or self.frame.own_line(berth)

    def finding(self, pictured: int) -> object:
        return self.lengths, self.afloat, self._necks, self._others, self._count.slack

    def template(self) -> str:
        return "{necked}."

    @phrase
    def necked(self) -> str:
        room, necks = self.afloat + self._count.slack, self._necks
        who = f"only {number(room)} of {ships_left(self.board, self.lengths)}"
        more = phrases.more(self.board, necks)
        each = f"need 1{more} each" if necks[1:] else f"needs 1{more}"
        # A squeeze tells this of a pictured board, where the line may need less than it seems to.
        meets = f"meets {line_list(necks, 'or')}, which {'then ' * bool(more)}{each}"
        if not self._others:
            return f"{who} fit{'s' * (room == 1)}: every place {meets}"
        ships, lines = room - len(necks), self._others
        along = f"{'one each' if ships == len(lines) > 1 else number(ships)} in {line_list(lines)}"
        return f"{who} fit: {along}, and every other place {meets}"
