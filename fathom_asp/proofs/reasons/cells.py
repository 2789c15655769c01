"""Reasons that take one glance: at a tally, or at one piece."""

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.geometry import Cell, Line, joins, runs
from fathom_asp.model.marks import IMPOSSIBLE, Marks, union
from fathom_asp.model.names import PIECE_NAMES, counted, listed
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import MIDDLE, SHAPES, SUBMARINE
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import are, line_list, named
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Unfit, phrase

_WORTH_LISTING = 3
"""More cells than this are described, not listed."""


def _is_short(context: Context) -> bool:
    technique = context.peers[0].technique
    return context.brief or any(own.technique == technique for own in context.earlier)


class Tally(Direct):
    """A line has all its ship cells, or needs all its open ones."""

    words, merges = 4, True

    def derive(self, line: Line) -> Marks:
        if line not in self.frame.tallies:
            raise Unfit
        return self._share([line], self.frame.tallies[line])

    def _share(self, lines: list[Line], total: int) -> Marks:
        self._lines, self._total, cells = lines, total, self.frame.within(lines)
        self._have, blank = (cells & self.board.ship).bit_count(), cells & self.board.blank
        self._open, need = blank.bit_count(), total - self._have
        if not 0 <= need <= self._open:
            return IMPOSSIBLE
        return Marks(blank if need == self._open else 0, 0 if need else blank)

    def claims(self) -> list[Claim]:
        says = f"{self.line} takes {self._total}, and has {self._state()}"
        return [claim(self.frame, "tally", says, self.marks, lines=self._lines)]

    def _state(self) -> str:
        return f"{self._have} marked and {self._open} open"

    def note(self, premises: Premises) -> None:
        premises.lines.update(self._lines)
        cause = self.board.ship if self._have >= self._total else self.board.water
        premises.cells |= self.frame.within(self._lines) & cause

    def bulk(self, context: Context) -> int:
        if self.marks.water:
            return len(context.peers) + (7 if context.brief else 22)
        return len(runs(self.frame.cells_in(self.marks.ship))) + (4 if _is_short(context) else 13)

    def pointer(self) -> Line:
        return self.line

    def template(self) -> str:
        if self.marks.ship and _is_short(self.context):
            return f"{self.line} needs {{cells}}."
        if not self.marks.impossible:
            return "{full}." if self.marks.water else "{needs}{fit}."
        if self._have > self._total:
            return f"{self.line} takes {{tally}} but has {{ships}}."
        return "{needs}, with {blanks} open."

    @phrase
    def fit(self) -> str:
        cells = self.frame.cells_in(self.marks.ship)
        they = {1: "it is", 2: "both are"}.get(len(cells), "all are")
        return f" and only {are(cells, 'open')}, so {they} ship"

    @phrase
    def full(self) -> str:
        tallies, lines = self.frame.tallies, [peer.line for peer in self.context.peers]
        met, empty = [n for n in lines if tallies[n]], [n for n in lines if not tallies[n]]
        if self.context.brief:
            return f"{line_list(lines)} {'are' if lines[1:] else 'is'} full"
        amounts = {tallies[line] for line in met}
        amount = min(amounts) if len(amounts) == 1 else "tallies"
        parts = [f"{line_list(met)} {'have their' if met[1:] else 'has its'} {amount}"] * bool(met)
        parts += [f"{line_list(empty)} {'need' if empty[1:] else 'needs'} none"] * bool(empty)
        if self.marks.water.bit_count() <= _WORTH_LISTING:
            return f"{', and '.join(parts)}, so {self.outcome()}"
        return f"{', and '.join(parts)}: the rest of {'them' if lines[1:] else 'it'} is water"


class HiddenTallies(Tally):
    """The rows with hidden tallies, or the columns, hold what the others leave of the fleet."""

    words, merges = 22, False

    def derive(self, axis: str) -> Marks:  # type: ignore[override]
        self._axis, tallies = self.frame.axes[axis == "col"], self.frame.tallies
        if not (hidden := [line for line in self._axis if line not in tallies]):
            raise Unfit
        self._shown = sum(tallies.get(line, 0) for line in self._axis)
        return self._share(hidden, sum(self.frame.puzzle.fleet) - self._shown)

    def claims(self) -> list[Claim]:
        says = f"the fleet leaves {self._total} for {line_list(self._lines)}, with {self._state()}"
        return [claim(self.frame, "tally", says, self.marks, lines=self._lines)]

    def note(self, premises: Premises) -> None:
        premises.lines.update(self._axis)
        premises.cells |= self.frame.within(self._lines)

    def bulk(self, context: Context) -> int:
        return 50

    def template(self) -> str:
        return "{total}." if self.marks.impossible else "{total}, so {outcome}."

    @phrase
    def total(self) -> str:
        noun = "columns" if self._axis[0].vertical else "rows"
        state = f", with {self._state()}" * bool(self._have)
        if self._have > self._total:
            state = f", but {self._have} {'are' if self._have > 1 else 'is'} marked"
        elif self.marks.impossible:
            most = self._have + self._open
            state = f", but {f'only {most}' if most else 'none'} can be ship"
        fleet = f"the fleet has {counted(self._total + self._shown, 'cell')}"
        if len(self._lines) == len(self._axis):
            return fleet + state
        if self._total < 0:
            return f"{fleet}, but the {noun} with tallies show {self._shown}"
        return (
            f"{fleet} and the other {noun} show {self._shown}, "
            f"which leaves {self._total} for {line_list(self._lines)}{state}"
        )


class Corners(Direct):
    """The cells at the corners of a ship cell are water."""

    words, merges = 8, True

    def derive(self, cell: Cell) -> Marks:
        self.source = self.frame.bits_of(cell)
        if not self.source & self.board.ship:
            raise Unfit
        self._touching = self.frame.corners(self.source) & self.board.ship
        return self.settling(Marks(water=self.frame.corners(self.source)))

    def claims(self) -> list[Claim]:
        says = f"no ship touches {named(self.frame, self.source)} at a corner"
        return [claim(self.frame, "corners", says, self.marks, cells=self.source)]

    def note(self, premises: Premises) -> None:
        premises.cells |= self.source | self._touching

    def bulk(self, context: Context) -> int:
        return 10

    def template(self) -> str:
        if not self.marks.impossible:
            return "{corners}."
        pair = sorted(map(self.frame.cell_at, (self.source, self._touching)))
        return f"The ships at {listed(pair)} touch at a corner."

    @phrase
    def corners(self) -> str:
        sources, water = union(peer.source for peer in self.context.peers), self.marks.water
        # "Its corners" must be those of just the cells that the sentence before has named.
        fresh = union(r.marks.ship for r in self.context.before if not isinstance(r, GivenPiece))
        if sources & ~fresh or self.frame.corners(fresh) & self.board.blank != water:
            few = not runs(self.frame.cells_in(sources))[4:]
            return f"the corners of {named(self.frame, sources) if few else 'all ships'} are water"
        if water.bit_count() == 1:
            return f"diagonally, {self.outcome()}"
        return f"{'their' if fresh.bit_count() > 1 else 'its'} corners are water"


class GivenPiece(Direct):
    """A piece has one way left to join its neighbours. It may not overfill the line `limit`."""

    words, merges = 18, True
    whose = "a given"

    def derive(self, cell: Cell, limit: Line | None = None) -> Marks:
        symbol = self.frame.givens.get(self.frame.bits_of(cell), "?")
        if symbol not in SHAPES:
            raise Unfit
        return self._join(cell, symbol, limit)

    def _join(self, cell: Cell, symbol: str, limit: Line | None = None) -> Marks:
        frame, board = self.frame, self.board
        self.cell, self.symbol, self._bit = cell, symbol, frame.bits_of(cell)
        self._limits = [limit] if limit else []
        self._ways = [
            way
            for way in frame.readings_beside(board.marks, cell, symbol)
            if not (limit and limit in board.overfilled(way.ship))
        ]
        if len(self._ways) != 1:
            return Marks() if self._ways else IMPOSSIBLE
        return self.settling(self._ways[0] | Marks(water=frame.corners(self._bit)))

    def claims(self) -> list[Claim]:
        says = f"{self.cell} is {self.whose} {PIECE_NAMES[self.symbol]}"
        says += "".join(f", and cannot lie along {line}" for line in self._limits)
        return [claim(self.frame, "piece", says, self.marks, lines=self._limits, cells=self._bit)]

    def note(self, premises: Premises) -> None:
        premises.tallies(self.board, self._limits)
        if self._limits or self.marks.impossible:
            premises.cells |= self._bit | self.frame.ring(self._bit)
        elif self.symbol == MIDDLE:
            premises.cells |= self._bit | self._block

    @property
    def _block(self) -> int:
        """The one cell that rules out a middle's other way; none if the edge does."""
        if len(self.frame.readings(self.cell, MIDDLE)) < 2:
            return 0
        way, board = self._ways[0], self.board
        cells = way.ship & ~self._bit & board.ship or way.water & board.water
        return cells & -cells

    def bulk(self, context: Context) -> int:
        if self.symbol == MIDDLE:
            return 32 if self._limits or not context.brief else 15
        ends = sum(peer.symbol != SUBMARINE for peer in context.peers)
        return 14 + len(context.peers) + ends * (1 if context.brief else 8)

    def pointer(self) -> str:
        return f"the {PIECE_NAMES[self.symbol]} at {self.cell}"

    def template(self) -> str:
        middle, way = f"the middle at {self.cell}", "runs {direction}: {outcome}."
        if self.marks.impossible and self.symbol == MIDDLE and not self._ways:
            return f"{middle} can run neither across nor up and down."
        if self.marks.impossible or self.symbol != MIDDLE:
            return "{broken}." if self.marks.impossible else "{pieces}."
        if self.context.brief:
            way = "runs {direction}."
        if self._limits:
            return f"{{needs}}, too few for both sides of {middle}, so that {way}"
        return f"{middle} {{blocked}}, so it {way}"

    @phrase
    def pieces(self) -> str:
        submarines = [peer.cell for peer in self.context.peers if peer.symbol == SUBMARINE]
        ends = [peer for peer in self.context.peers if peer.symbol != SUBMARINE]
        parts = []
        if self.context.brief and self.marks.ship:
            s, verb = ("s", "go") if ends[1:] else ("", "goes")
            return f"the given end{s} {verb} on to {named(self.frame, self.marks.ship)}"
        if submarines:
            s, has, it = ("s", "have", "them") if submarines[1:] else ("", "has", "it")
            parts.append(f"the submarine{s} at {listed(submarines)} {has} water all around {it}")
        onward = {end: named(self.frame, end._ways[0].ship & ~end._bit) for end in ends}
        for end in ends[:1] if ends[2:] else ends:
            parts.append(f"the {PIECE_NAMES[end.symbol]} at {end.cell} goes on to {onward[end]}")
        if ends[2:]:
            others = listed(f"{end.cell} to {onward[end]}" for end in ends[1:])
            parts[-1] += f"; likewise {others}"
        if ends and self.marks.water:
            parts.append(f"{'their' if ends[1:] else 'its'} other neighbours are water")
        return ". ".join(parts)

    @phrase
    def broken(self) -> str:
        frame, piece = self.frame, f"the {PIECE_NAMES[self.symbol]} at {self.cell}"
        onward = self._ways[0].ship if self._ways else frame.cells(joins(self.cell, self.symbol)[0])
        if onward & ~frame.all:
            return f"{piece} would go on past the edge"
        if wet := onward & self.board.water:
            return f"{piece} must go on to {frame.cell_at(wet)}, which is water"
        other = frame.ring(self._bit) & ~onward & self.board.ship
        return f"{piece} needs water at {frame.cell_at(other or self._bit)}, which is ship"

    @phrase
    def direction(self) -> str:
        return "across" if self.after.ship & self._bit << 1 else "up and down"

    @phrase
    def blocked(self) -> str:
        if not (cell := self._block):
            return "lies against the edge"
        return f"{'joins' if cell & self.board.ship else 'has water at'} {self.frame.cell_at(cell)}"


_YOUR_PIECE = Deduction(Technique("given-piece", "Your piece", built_in=True), (), Marks(-1, -1))


class OwnPiece(GivenPiece):
    """A mark of the player's, taken at their word, settles its neighbours or clashes with them."""

    merges, whose = False, "your"

    @classmethod
    def of(cls, board: Position, cell: Cell, symbol: str) -> "OwnPiece | None":
        """None if the mark has nothing new to say."""
        return cls.tried(board, _YOUR_PIECE, cell, symbol)

    def derive(self, cell: Cell, symbol: str) -> Marks:  # type: ignore[override]
        ways = self.frame.readings(cell, symbol)
        clashes = (way.flipped & self.board.marks for way in ways)
        self._against = [clash.cells & -clash.cells for clash in clashes if clash]
        self._join(cell, symbol)
        if self._ways[1:]:
            return Marks()
        # The corners are left to their own rule, as they are for a mark of no shape.
        return IMPOSSIBLE if not self._ways else self.board.news(self._ways[0])

    def note(self, premises: Premises) -> None:
        premises.cells |= union(self._against)

    def template(self) -> str:
        name, frame = PIECE_NAMES[self.symbol], self.frame
        if not self.marks.impossible and self.symbol not in SHAPES:
            return f"You have marked {self.cell} {name}."
        if not self.marks.impossible:
            return f"Your {name} at {self.cell} means that {{outcome}}."
        shown = " and ".join(
            f"{frame.cell_at(cell)} is {'ship' if cell & self.board.ship else 'water'}"
            for cell in self._against
        )
        if self._against[:1] == [self._bit]:
            return f"{shown}, and you have marked it {name}."
        if self._against:
            return f"{shown}, which does not fit your {name} at {self.cell}."
        return f"The ship with your {name} at {self.cell} would run off the board."
