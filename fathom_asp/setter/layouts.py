"""The usual fleet for a board, and random ways to lay a fleet out on it."""

import math
from collections.abc import Iterable, Iterator
from random import Random

from fathom_asp.formats.cells import ships_in
from fathom_asp.formats.fleets import CLASSIC, Fleet, from_counts, spelled, triangular
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.marks import union
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, with_symbols

# The least number of cells for each fleet. Where publishers print a size, this follows them.
_USUAL = (
    (900, triangular(9)),
    (625, triangular(8)),
    (400, triangular(7)),
    (289, triangular(6)),
    (144, triangular(5)),
    (121, from_counts("43211")),
    (64, CLASSIC),
    (49, from_counts("3211")),
    (36, triangular(3)),
    (25, from_counts("211")),
    (12, triangular(2)),
    (1, triangular(1)),
)
_DROPS_PER_SHIP = 60
_FRESH_STARTS = 40


def usual_fleet(height: int, width: int) -> Fleet:
    return next(fleet for cells, fleet in _USUAL if height * width >= cells)


def lay_out(blank: Puzzle, random: Random, deadline: Deadline) -> Grid:
    """A random solution of a puzzle that has no clues. Raises InputError if there is none."""
    advice = "Choose a larger board or a smaller fleet."
    if cause := plain_cause(blank):
        raise InputError(cause, advice=advice)
    deadline.check()
    frame = Frame(blank)
    starts = (scattered(frame, blank.fleet, 0, random) for _ in range(_FRESH_STARTS))
    berths = next(filter(None, starts), None) or _Packer(blank, random).pack(deadline)
    if berths is None:
        raise InputError(
            f"the fleet {spelled(blank.fleet)} cannot fit on a {blank.height}x{blank.width} board"
            " without ships touching",
            advice=advice,
        )
    return drawn(blank, berths)


def with_a_ship_moved(blank: Puzzle, layout: Grid, random: Random) -> Grid:
    """The layout with one ship dropped afresh, which may be where it was."""
    berths = ships_in(layout)
    lifted = berths.pop(random.randrange(len(berths)))
    frame = Frame(blank)
    dropped = scattered(frame, [lifted.length], union(map(frame.bits_of, berths)), random)
    return drawn(blank, berths + (dropped or [lifted]))


def leeway(layout: Grid) -> int:
    """The ways to meet the layout's tallies, a line at a time. With more, puzzles are harder."""
    lines = (*layout, *zip(*layout, strict=True))
    return math.prod(math.comb(len(line), line.count(WATER)) for line in lines)


def drawn(blank: Puzzle, berths: Iterable[Berth]) -> Grid:
    pieces = (piece for b in berths for piece in zip(b.cells, b.pieces, strict=True))
    return with_symbols((WATER * blank.width,) * blank.height, pieces)


def scattered(
    frame: Frame, lengths: Iterable[int], ships: int, random: Random
) -> list[Berth] | None:
    """Drop ships one by one, clear of the cells `ships`. None if one of them finds no place."""
    berths: list[Berth] = []
    blank, lines = frame.puzzle, [*frame.lines]

    def drop(length: int, line: Line) -> Berth | None:
        room = (blank.height if line.vertical else blank.width) - length + 1
        berth = Berth(length, line, random.randint(1, room)) if room > 0 else None
        return berth if berth and not frame.bits_of(berth) & (ships | frame.ring(ships)) else None

    for length in lengths:
        drops = (drop(length, random.choice(lines)) for _ in range(_DROPS_PER_SHIP))
        if (berth := next(filter(None, drops), None)) is None:
            return None
        berths.append(berth)
        ships |= frame.bits_of(berth)
    return berths


class _Packer:
    """Backtracks, for a fleet too tight for luck.

    With the water on two of its sides, a ship is a block of 2 by length + 1 on a board one larger
    each way. The first free square is either the corner of a block, or one of the few to spare.
    """

    def __init__(self, blank: Puzzle, random: Random) -> None:
        self._blank = blank
        self._random = random
        self._pitch = blank.width + 1
        self._squares = (blank.height + 1) * self._pitch

    def pack(self, deadline: Deadline) -> list[Berth] | None:
        """None if the fleet does not fit. An unlucky start is given up for a more patient one."""
        patience = 0
        while True:
            patience += 1
            stack = [self._moves(0, self._blank.fleet, ())]
            for _ in range(self._squares * patience**2):
                deadline.check()
                if state := next(stack[-1], None):
                    if not state[1]:
                        return list(state[2])
                    stack.append(self._moves(*state))
                else:
                    stack.pop()
                    if not stack:
                        return None

    def _moves(
        self, used: int, fleet: Fleet, berths: tuple[Berth, ...]
    ) -> Iterator[tuple[int, Fleet, tuple[Berth, ...]]]:
        """`used` has a bit for each square, in reading order."""
        corner = ~used & (used + 1)
        row, col = divmod(corner.bit_length() - 1, self._pitch)
        spare = self._squares - used.bit_count() - 2 * (sum(fleet) + len(fleet))
        odds = {
            (n, upright): fleet.count(n) for n in sorted(set(fleet)) for upright in {False, n > 1}
        }
        if spare:
            odds[0, False] = spare
        for length, upright in sorted(odds, key=lambda move: self._random.expovariate(odds[move])):
            if not length:
                yield used | corner, fleet, berths
                continue
            down, across = (length, 1) if upright else (1, length)
            if row + down <= self._blank.height and col + across <= self._blank.width:
                strip = corner * ((2 << across) - 1)
                block = sum(strip << self._pitch * n for n in range(down + 1))
                if not used & block:
                    place = fleet.index(length)
                    berth = Berth.between(Cell(row + 1, col + 1), Cell(row + down, col + across))
                    yield used | block, fleet[:place] + fleet[place + 1 :], (*berths, berth)
