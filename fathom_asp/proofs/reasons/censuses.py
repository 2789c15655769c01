"""Reasons that are one count: of submarines, or of what lines supply."""

from collections.abc import Sequence
from functools import cached_property

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.marks import Marks, bits, strikes, union
from fathom_asp.model.names import counted, listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import line_list, named, number, ships_left, some_ships
from fathom_asp.proofs.reasons import counts
from fathom_asp.proofs.reasons.berths import spent_at
from fathom_asp.proofs.reasons.counts import NEED, ROOM, Count, Stock
from fathom_asp.proofs.reasons.limits import Limits
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit, phrase


class Counted(Direct):
    """A reason whose marks come straight from its count."""

    def reckon(self, stocks: Sequence[Stock]) -> Marks:
        self.count = Count(self.board, stocks)
        self.size, self.listed = self.count.size, self.count.listed
        return self.count.gives(self.wanted)

    def claims(self) -> list[Claim]:
        return self.count.claims(self.marks)

    def note(self, premises: Premises) -> None:
        self.count.note(premises, self.marks.water)

    @phrase
    def enough(self) -> str:
        if self.marks.impossible:
            return "that is too few"
        rooms = (line for stock in self.count.stocks if stock.weight > 0 for line in stock.lines)
        spent = line_list(line for line in rooms if self.frame.lines[line] & self.marks.water)
        return f"that is just enough{f' and uses up {spent}' * bool(spent)}, so {self._settled()}"

    def _settled(self) -> str:
        return self.outcome()


def _long_cells(board: Position) -> int:
    """The cells that an unfinished ship longer than a submarine can cover."""
    return union(berth for berth in board.all_berths() if berth.bit_count() > 1)


def _submarines(board: Position, lines: Sequence[Line]) -> list[Stock]:
    long = _long_cells(board)
    return [
        *(counts.of_lines(board, [line], NEED, board.stray & ~long) for line in lines),
        *counts.of_cells(board.frame.within(lines) & board.blank & long),
        counts.of_ships(board, [1], ROOM),
    ]


def _shortage(count: Count) -> tuple[list[Line], int, int]:
    """The lines that fall short, the cells that longer ships reach, and the lone ship cells."""
    lines = sorted(n for stock in count.stocks for n in stock.lines if count.board.need(n))
    reach = union(stock.cells for stock in count.stocks if not stock.lines)
    return lines, reach, union(stock.cells for stock in count.stocks if stock.lines)


def spared(count: Count) -> list[Line]:
    """The lines that longer ships can just make up. They take no submarine, and must do without."""
    board, (lines, reach, _) = count.board, _shortage(count)
    enough = (n for n in lines if board.need(n) == (board.frame.lines[n] & reach).bit_count())
    return list(enough) if board.left[1] > count.slack else []


def _shares(count: Count, lines: Sequence[Line]) -> list[int]:
    """The submarines that each of these lines needs."""
    board, (_, reach, lone) = count.board, _shortage(count)
    crossed = ((board.need(line), board.frame.lines[line]) for line in lines)
    return [need + (own & lone).bit_count() - (own & reach).bit_count() for need, own in crossed]


def _lone(board: Position, cells: int, pictured: int) -> list[str]:
    names = listed(board.frame.cells_in(cells & ~pictured))
    return [f"the lone {names}"] * bool(names) + ["that cell"] * bool(cells & pictured)


def _shortfall(count: Count, pictured: int = 0, summed: bool = False) -> str:
    """`rows 1 and 3 need three submarines, as longer ships can add only r1c3-4`.

    If `summed`, it says what the need of the lines is made up of, those cells included.
    """
    board, (lines, reach, lone), apart = count.board, _shortage(count), spared(count)
    frame, needed = board.frame, board.left[1] - count.slack
    lines, reach = [n for n in lines if n not in apart], reach & ~frame.within(apart)
    # Named beside the lines that hold them, they would seem to be counted twice.
    within = lone & frame.within(lines) if needed > 0 else 0
    counting = f", counting {listed(_lone(board, within, pictured))}" * bool(within)
    others = _lone(board, lone & ~within, pictured)
    who = [line_list(lines) + f"{counting}," * bool(counting and others)] * bool(lines) + others
    verb = "need" if len(lines) + (lone & ~within).bit_count() > 1 else "needs"
    cover = named(frame, reach)
    if needed <= 0:
        return f"with no submarine left, {listed(who)} {verb} {cover or 'longer ships'}"
    ships = some_ships([1] * needed) if count.slack else ships_left(board, [1])
    if count.slack and not board.finished.isdisjoint(bits(frame.within(lines) & board.ship)):
        ships = f"{number(needed)} more {ship_name(1, needed)}"
    shares = _shares(count, lines) + [1] * (lone & ~within).bit_count()
    if shares[1:] and max(shares) > 1:
        ships += f" ({listed(map(number, shares))})"
    ships += "" if others else counting
    if summed:
        made_up = f"{ships}, and {cover}, all that longer ships can add"
        return f"{phrases.needs(board, *lines)}: {made_up}"
    return f"{listed(who)} {verb} {ships}" + f", as longer ships can add only {cover}" * bool(reach)


class Census(Counted):
    """Where longer ships cannot make up the tallies of rows, or of columns, submarines must."""

    words = 18

    def derive(self, axis: str) -> Marks:
        board, frame = self.board, self.frame
        supplied = _long_cells(board) | union(board.finished)
        lines = {}
        for line in (line for line in frame.axes[axis == "col"] if line in frame.tallies):
            short = frame.tallies[line] - (frame.lines[line] & supplied).bit_count()
            if short > 0 or (short == 0 and frame.lines[line] & self.wanted.ship):
                lines[line] = short
        # Of lines that need too many, those with most open cells to check are left out if they can.
        for line in sorted(lines, key=lambda n: -(frame.lines[n] & board.blank).bit_count()):
            if sum(lines.values()) - lines[line] > board.left[1] >= 0:
                del lines[line]
        if any(berth.bit_count() == 1 for berth in self.wanted.struck):
            self.wanted |= strikes(board.berths(1))  # Its sentence rules them all out.
        return self.reckon(_submarines(board, [*lines]))

    def finding(self, pictured: int) -> object:
        lines, reach, lone = _shortage(self.count)
        numbers = self.count.slack, self.board.left[1], _shares(self.count, lines)
        return lines, reach, lone & ~pictured, bool(lone & pictured), numbers

    def recalls(self, earlier: Direct) -> int | None:
        """The same lines were shown to need all the submarines, so other lines get none."""
        same = isinstance(earlier, Census) and earlier._claimants() == self._claimants()
        news = spared(self.count) and self.marks.ship and not self.count.slack
        return self.frame.all if same and news else None

    def wordiness(self) -> int:
        """Cells that longer ships can add take a clause, and so do lines that keep them out.

        Lines that are left out take a sentence.
        """
        apart = self.frame.within(spared(self.count))
        reach = _shortage(self.count)[1] & ~apart
        limits = (4 if reach else 8) * bool(self._limits)
        if self.marks.impossible:
            return limits
        return limits + 10 * bool(reach) + 12 * bool(self.marks.ship & apart) - 6

    def _claimants(self) -> object:
        lines, reach, lone = _shortage(self.count)
        apart = spared(self.count)
        numbers = self.count.slack, self.board.left[1]
        return {*lines} - {*apart}, reach & ~self.frame.within(apart), lone, numbers

    def template(self) -> str:
        if self.context.recalled:
            return f"no submarine is left for {self._left_out(spared(self.count), self._beyond())}."
        frame, lone = self.frame, _shortage(self.count)[2] & ~self.context.pictured
        runs = (run for way in (False, True) for run in frame.stretches(lone, way))
        # A run that nothing longer covers is counted as submarines, but is a plainer flaw.
        if self.marks.impossible and (run := next((r for r in runs if r & r - 1), 0)):
            stock = phrases.with_stock(self.board, spent_at(self.board, frame.fleet, run))
            return f"{phrases.no_ship(stock)} can cover the piece at {named(frame, run)}."
        if (spare := self.board.left[1]) < 0:
            fleet = frame.fleet[1]
            return f"that makes {some_ships([1] * (fleet - spare))}; the fleet has {number(fleet)}."
        if self.marks.impossible:
            return "{short}; {enough}."
        return "{short}. {enough}." if self._beyond() else "{short}."

    def _beyond(self) -> Marks:
        """That no submarine lies elsewhere goes without saying, as do cells that it has named."""
        ship = self.marks.ship & ~self._summed() if self.board.left[1] > 0 else 0
        return Marks(ship, self.marks.water, frozenset(b for b in self.marks.struck if b & b - 1))

    def _summed(self) -> int:
        """The cells that just make up the need of some lines, with all the submarines."""
        _, reach, lone = _shortage(self.count)
        exact = self.board.left[1] > 0 and not (self.count.slack or lone)
        return reach & ~self.frame.within(spared(self.count)) if exact else 0

    def _left_out(self, lines: list[Line], marks: Marks) -> str:
        """The lines that must do without submarines, and what follows."""
        if marks == Marks(_shortage(self.count)[1] & self.frame.within(lines)):
            cells, every = named(self.frame, marks.ship), "all " * (marks.ship.bit_count() > 1)
            too = " too" * bool(self._summed() and not self.context.recalled)
            return f"{line_list(lines)}, {self._where(lines)} add only {cells}: {every}ship{too}"
        return f"{line_list(lines)}, so {phrases.outcome(self.frame, marks)}"

    def _where(self, lines: list[Line]) -> str:
        """The steps that are cited belong here, if what they ruled out meets no other line."""
        own, _, lone = _shortage(self.count)
        others, grounds = self.frame.within({*own} - {*lines}) | lone, self.context.grounds
        if self.context.recalled or not grounds or others & union(self.premises.marks.struck):
            return "where longer ships can"
        if grounds == "now":
            return "where longer ships can now"
        return f"where, {grounds}, longer ships can"

    @phrase
    def short(self) -> str:
        board, cells, (_, reach, lone) = self.board, self._lone_cells(), _shortage(self.count)
        short = _shortfall(self.count, self.context.pictured, bool(self._summed()))
        # Each of several pictured cells would have lines of its own.
        limits = None if self.context.pictured or self.context.cramped else self._limits
        if limits:
            apart = self.frame.within(spared(self.count))
            how = " without overfilling" if reach & ~apart else ", as anything longer overfills"
            short += f"{how} {limits.named()}"
        # That a big ship is found goes without saying, unless a piece seems able to grow into one,
        # or other causes are named.
        longer = self.frame.fleet.keys() - {1}
        spent = spent_at(board, longer if limits else [2], cells) or spent_at(board, longer, lone)
        if spent and board.left[1] > self.count.slack:
            return f"with no {listed(map(ship_name, sorted(spent)[::-1]), 'or')} left, {short}"
        plain = self.context.brief or reach or limits
        return short + ", as nothing longer fits there" * (not plain)

    def _lone_cells(self) -> int:
        """Those of its lines that no longer ship reaches."""
        lines, reach, lone = _shortage(self.count)
        return self.frame.within(lines) & self.board.blank & ~reach | lone

    @cached_property
    def _limits(self) -> Limits | None:
        """None if a reader would see them all, as they do the needs of the lines that count."""
        board, own = self.board, _shortage(self.count)[0]
        limits = Limits.on(board, self._lone_cells() & ~self.frame.within(spared(self.count)))
        return limits if board.left[1] > self.count.slack and limits.unseen - {*own} else None

    def enough(self) -> str:
        left, rest = self.board.left[1], self._beyond()
        if self.marks.impossible:
            few = number(left) if left > 0 else "none"
            if self.context.spent == 1 and left > 0:
                few += " others" if left > 1 else " other"
            return f"{few} {'are' if left > 1 else 'is'} left"
        if not rest:
            return "none is to spare"
        lines = spared(self.count)
        theirs = Marks(rest.ship & ~self.frame.within(lines))
        if not lines or rest == theirs:
            return f"so {phrases.outcome(self.frame, rest)}"
        left_out = self._left_out(lines, rest - theirs)
        if theirs:
            return f"so {phrases.outcome(self.frame, theirs)}. No submarine is left for {left_out}"
        return f"{'no submarine is left' if self._summed() else 'none is to spare'} for {left_out}"


class LastSubmarine(Counted):
    """A row and a column take all the submarines, and can share only one where they cross."""

    words = 40

    def derive(self, cell: Cell) -> Marks:
        board, frame = self.board, self.frame
        lines, crossing = (Line(False, cell.row), Line(True, cell.col)), frame.bits_of(cell)
        (*row, left), (*col, _) = stocks = [_submarines(board, [line]) for line in lines]
        self._alone = [Count(board, own) for own in stocks]
        self._shared = crossing & ~_long_cells(board) if crossing in board.berths(1) else 0
        elsewhere = strikes(b for b in board.berths(1) if not b & frame.within(lines))
        if self.wanted.struck:
            self.wanted |= elsewhere  # Its sentence rules them all out.
        marks = self.reckon([*row, *col, left, *counts.of_cells(self._shared)])
        # Retold on another board, one of the lines may need none.
        if marks.impossible or not all(count.slack < board.left[1] for count in self._alone):
            raise Unfit
        return marks & self.wanted & (Marks(self._shared) if self._shared else elsewhere)

    def template(self) -> str:
        if not self._shared:
            water = ", which is water" * bool(self.frame.bits_of(self.about[0]) & self.board.water)
            apart = f"They cannot share one at {self.about[0]}{water}"
            return f"{{short}}. {apart}, so none lies elsewhere."
        lies = "It lies" if self.board.left[1] == 1 else "So they share one"
        return f"{{short}}. {lies} where they cross, at {self.about[0]}."

    def short(self) -> str:
        (row, *first), (col, *second) = map(_shortage, self._alone)
        if (left := self.board.left[1]) == 1 and not any(first + second):
            return f"only a submarine can finish {line_list(row + col, 'or')}, and one is left"
        needs = ", and ".join(map(_shortfall, self._alone))
        return needs + f"; {number(left)} are left" * (left > 1)


class Cross(Counted):
    """The lines across can give two or three parallel lines only just what they need."""

    words = 40

    def derive(self, bundle: Term) -> Marks:
        board, frame, self.bundle = self.board, self.frame, bundle.parts
        inside = frame.within(self.bundle) & board.blank
        self._limits = []
        for across in (n for n in frame.axes[not self.bundle[0].vertical] if n in frame.tallies):
            cells, need = frame.lines[across], board.need(across)
            openings = (cells & inside).bit_count()
            if need < openings or (0 < need == openings and cells & self.wanted.water):
                self._limits.append(across)
        self._cells = inside & ~frame.within(self._limits)
        needs = [counts.of_lines(board, [line], NEED) for line in self.bundle]
        rooms = [counts.of_lines(board, [line], ROOM) for line in self._limits]
        return self.reckon([*needs, *rooms, *counts.of_cells(self._cells)])

    def finding(self, pictured: int) -> object:
        needs = sum(map(self.board.need, self.bundle)), sum(map(self.board.need, self._limits))
        return self.bundle, self._limits, needs, self._cells.bit_count()

    def template(self) -> str:
        return "{supply}. {enough}."

    def _settled(self) -> str:
        if not (self.context.cramped and 0 < self.marks.ship == self._cells):
            return self.outcome()
        rest = phrases.outcome(self.frame, self.marks - Marks(self._cells))
        return ", and ".join(filter(None, ["those cells are ship", rest]))

    @phrase
    def supply(self) -> str:
        need = phrases.needs(self.board, *self.bundle)
        cells = counted(self._cells.bit_count(), "open cell") if self._cells else "no open cell"
        if not (limits := [line for line in self._limits if line not in self.context.full]):
            return f"{need}, and {'have' if self.bundle[1:] else 'has'} {cells}"
        across = "rows" if self.bundle[0].vertical else "columns"
        given = sum(map(self.board.need, limits))
        tallies = "the tallies of {} allow" if limits[1:] else "the tally of {} allows"
        gives = f"{tallies.format(line_list(limits))} {given}{phrases.more(self.board, limits)}"
        return f"{need}. {gives}, and the other {across} have {cells} there"
