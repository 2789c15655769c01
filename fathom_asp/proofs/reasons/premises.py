"""Which marks and tallies of a board a reason reads."""

from collections.abc import Iterable

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, joined, union
from fathom_asp.model.position import Position


class Premises:
    """What a reason on `board` needs, beyond the marks of `free`. The reason notes them here.

    `lines` are the tallies that it uses, and `limits` those that only close a berth; `strained`
    ones close it under a supposition. `lengths` are those whose finished ships matter.
    """

    def __init__(self, board: Position, free: Position) -> None:
        self._board, self._frame, self.free = board, board.frame, free
        self.cells = 0
        self.struck: set[int] = set()
        self.one_of: set[frozenset[int]] = set()
        self.lines: set[Line] = set()
        self.limits: set[Line] = set()
        self.strained: set[Line] = set()
        self.lengths: set[int] = set()
        self.cases: dict[int, Marks] = {}
        """What it takes from a writer's cases, by their lines."""

    @property
    def marks(self) -> Marks:
        noted = Marks(self.cells, self.cells, frozenset(self.struck), False, frozenset(self.one_of))
        return noted & self._board.marks - self.free.marks

    def tallies(self, board: Position, lines: Iterable[Line]) -> None:
        """These lines can take no more than they need."""
        for line in lines:
            self.lines.add(line)
            self.cells |= self._frame.lines[line] & board.ship

    def finished(self, board: Position, length: int) -> None:
        """The finished ships of a length, with the water that finishes them."""
        for ship in (ship for ship in board.finished if ship.bit_count() == length):
            self.lengths.add(length)
            self.cells |= self._frame.whole(ship).cells

    def shown(self, board: Position, marks: Marks) -> None:
        """All that makes the board show these marks."""
        marks = joined(
            [
                marks._replace(one_of=frozenset()),
                *filter(None, map(board.grounds_for, marks.one_of)),
            ]
        )
        self.cells |= marks.cells
        self.one_of |= marks.one_of
        self.closed(board, marks.struck)

    def include(self, inner: "Premises") -> None:
        """What a reason inside a case needs from outside it."""
        marks = inner.marks
        self.cells |= marks.cells
        self.struck |= marks.struck
        self.one_of |= marks.one_of
        self.lengths |= inner.lengths
        for line, taken in inner.cases.items():
            self.recall(line, taken)

    def recall(self, line: int, marks: Marks) -> None:
        self.cases[line] = self.cases.get(line, Marks()) | marks

    def places(self, lengths: Iterable[int], cells: int = -1) -> list[int]:
        """The berths that the free marks leave to look at: struck ones too, so they are cited."""
        free, within = self.free, union(own for own in self._frame.lines.values() if own & cells)
        return [b for k in lengths if free.left[k] > 0 for b in free.sites(k, within) if b & cells]

    def closed(self, board: Position, berths: Iterable[int], limits: bool = True) -> None:
        """One cause for each of these berths that is closed: one already noted, if it will do."""
        frame = self._frame
        for berth in berths:
            blockers = berth & board.water | frame.ring(berth) & board.ship
            if blockers & self.cells or not frame.suits(berth):
                continue
            if blockers:
                self.cells |= blockers & -blockers
            elif board.is_outlawed(berth):
                self.struck.add(berth)
            elif berth in board.finished or board.left[berth.bit_count()] <= 0:
                self.finished(board, berth.bit_count())
            elif lines := board.overfilled(berth)[:1]:
                self.cells |= frame.within(lines) & board.ship
                self.limits.update(lines if limits else ())
                if board is not self._board and not self._board.overfilled(berth):
                    self.strained.update(lines)
                    self.lines.update(lines)
            elif berth in board.struck:
                self.struck.add(berth)


def grounds(board: Position, marks: Marks) -> Marks:
    """The marks of a board that show these. A berth may be closed without being struck."""
    premises = Premises(board, board.frame.start)
    premises.shown(board, marks)
    return premises.marks
