"""Which marks of a board some claims rest on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from fathom_asp.checker.board import Board, Marks, union
from fathom_asp.checker.claims import Argument, Claim, usage, ways
from fathom_asp.model.geometry import Line


def replay(board: Board, claims: Iterable[Claim]) -> Iterator[tuple[Claim, Board]]:
    """Each claim with the board that it is made on."""
    argument = Argument(board)
    for claim in claims:
        yield claim, argument.scope(claim).board
        if claim.form == "suppose":
            argument.gives(claim)
        argument.accept(claim, claim.marks)


class Support:
    """The marks, beyond those of `free`, that the claims need; and what else they look at.

    `lines` are the tallies that they use, and `limits` those that only close a berth; `strained`
    ones close it under a supposition. `lengths` are those whose finished ships matter.
    """

    def __init__(self, board: Board, claims: Sequence[Claim], free: Board) -> None:
        self._start, self._free, self._frame = board, free, board.frame
        self._cells = 0
        self._struck: set[int] = set()
        self._terms: list[Claim] = []
        self._lists: list[Sequence[int]] = [()]
        self.lines: set[Line] = set()
        self.limits: set[Line] = set()
        self.strained: set[Line] = set()
        self.lengths: set[int] = set()
        for claim, own in replay(board, claims):
            self._board = own
            self.lines.update(claim.lines)
            getattr(self, f"_{claim.form}")(claim)
        self.lines |= self.strained
        self.struck = frozenset(self._struck & board.struck)
        cells = self._cells & free.blank
        self.marks = Marks(cells & board.ship, cells & board.water, self.struck - free.struck)

    def _line_ships(self, lines: Iterable[Line]) -> None:
        self._cells |= union(self._frame.lines[line] for line in lines) & self._board.ship

    def _finished(self, length: int) -> None:
        for ship in self._board.finished:
            if ship.bit_count() == length:
                self.lengths.add(length)
                step = self._frame.down if self._frame.own_line(ship).vertical else 1
                ends = self._frame.ring(ship) & ~self._frame.corners(ship) if length == 1 else 0
                self._cells |= ship | ship << step | ship >> step | ends

    def _close(self, berths: Iterable[int], limits: bool = True) -> None:
        """Note one cause for each of these berths that is closed, reusing causes where it can."""
        board, frame = self._board, self._frame
        for berth in berths:
            blockers = berth & board.water | frame.ring(berth) & board.ship
            if blockers & self._cells or not frame.suits(berth):
                continue
            if blockers:
                self._cells |= blockers & -blockers
            elif berth in board.finished and berth in board.struck:
                self._struck.add(berth)
            elif berth in board.finished or board.left[berth.bit_count()] <= 0:
                self._finished(berth.bit_count())
            elif lines := board.overfilled(berth):
                self._line_ships(lines[:1])
                self.limits.update(lines[:1] * limits)
                # Its tally may close the berth only with the supposed cells in it.
                self.strained.update(lines[:1] * (not self._start.overfilled(berth)))
            elif berth in board.struck:
                self._struck.add(berth)

    def _places(self, lengths: Iterable[int], cells: int = -1) -> list[int]:
        """The berths that the free marks leave to look at: struck ones too, so they are cited."""
        free = self._free
        within = free.ship | free.blank
        if cells != -1:
            within &= union(own for own in self._frame.lines.values() if own & cells)
        places = (b for k in lengths if free.left[k] > 0 for b in free.places(k, within))
        return [
            berth for berth in places if berth & cells and not self._frame.ring(berth) & free.ship
        ]

    def _tally(self, claim: Claim) -> None:
        cells, board = union(self._frame.lines[line] for line in claim.lines), self._board
        if not all(line in self._frame.tallies for line in claim.lines):
            self._cells |= cells
            self.lines.update(n for n in self._frame.lines if n.vertical == claim.lines[0].vertical)
        else:
            self._cells |= cells & (board.ship if board.need(claim.lines[0]) <= 0 else board.water)

    def _corners(self, claim: Claim) -> None:
        self._cells |= claim.cells | self._frame.corners(claim.cells) & self._board.ship

    def _piece(self, claim: Claim) -> None:
        self._line_ships(claim.lines)
        if self._frame.givens[claim.cells] == "#" or claim.marks.impossible:
            self._cells |= self._frame.ring(claim.cells)

    def _berths(self, claim: Claim) -> None:
        self._cells |= claim.cells & self._board.ship
        self._lists.append(claim.berths)
        for length in claim.lengths:
            self._finished(length)
        if claim.lengths:
            self._close(self._places(claim.lengths), limits=False)
        elif claim.cells.bit_count() > 1:
            for length in self._frame.fleet:
                self._finished(length)
        else:
            self._close(self._places(self._frame.fleet, claim.cells))

    def _closed(self, claim: Claim) -> None:
        cells = self._frame.lines[claim.lines[0]]
        self._close(
            b for b in self._places(self._frame.fleet, claim.cells) if b & cells == claim.cells
        )

    def _fillings(self, claim: Claim) -> None:
        board, cells = self._board, self._frame.lines[claim.lines[0]]
        self._cells |= cells
        self._lists.append(claim.fillings)
        for _, unmade, lacking in ways(board, claim.lines[0]):
            for length in (*lacking, *(p.bit_count() for p in unmade if p & p - 1)):
                if length in lacking or board.left[length] <= 0:
                    self._finished(length)
            if 1 in lacking and not unmade:
                self._close(b for b in self._places(self._frame.fleet, cells) if b & ~cells)

    def _term(self, claim: Claim) -> None:
        self._terms.append(claim)
        self._cells |= union(self._frame.lines[line] for line in claim.lines)
        self._cells |= claim.points and self._frame.all
        for length in claim.lengths:
            self._finished(length)
        if claim.amount < len(claim.berths):
            frame, board = self._frame, self._board
            apart = (a | b for a, b in combinations(claim.berths, 2) if not (a | frame.ring(a)) & b)
            lines = {line for pair in apart for line in board.overfilled(pair)[:1]}
            if claim.amount > 1:
                lines.update({frame.own_line(claim.berths[0])} & frame.tallies.keys())
            self.lines.update(lines)
            self._line_ships(lines)

    def _count(self, claim: Claim) -> None:
        board, terms, self._terms = self._board, self._terms, []
        uses = [(term.weight, usage(board, term)) for term in terms]
        slack = sum(term.weight * term.amount for term in terms)
        self._lists.append(claim.berths)
        wastes = ((b, sum(w * use(b) for w, use in uses)) for b in self._places(self._frame.fleet))
        sunk = claim.marks.water * (not claim.berths)
        self._close((b for b, waste in wastes if waste < 0 or (waste <= slack and b & sunk)), False)

    def _clash(self, _claim: Claim) -> None:
        for one, other in product(*self._lists[-2:]):
            if not self._frame.corners(one) & other:
                self.lines.update(lines := self._board.overfilled(one | other)[:1])
                self._line_ships(lines)

    def _suppose(self, claim: Claim) -> None:
        """A supposition rests on nothing."""

    def _so(self, claim: Claim) -> None:
        board = self._board
        for way in self._lists[-1] if claim.inside else ():
            if not (way & board.water or self._frame.corners(way) & board.ship):
                lines = board.overfilled(way)[:1]
                self.lines.update(lines)
                self._line_ships(lines)
