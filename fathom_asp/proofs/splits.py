"""The ways to split a position into cases, read from a scout's states."""

from collections import defaultdict
from collections.abc import Iterator

from fathom_asp.engine.scout import Scout
from fathom_asp.model.position import Fact

_FEW_HOMES = 14  # A ship with no more berths may be tried at one.
_ALL_HOMES = 4  # The last ship of a length, with no more berths, may be tried at all in one step.


class Splitter:
    """`marks` has the mask of what each fact brings with it, if it is supposed."""

    def __init__(self, scout: Scout) -> None:
        bit, frame = scout.bit, scout.board.frame
        self._bit, self._left = bit, scout.board.left
        self.marks = {fact: scout.mask(frame.supposing(fact)) for fact in bit}
        self._cells = [fact for fact in bit if fact.kind == "ship"]
        self._berths: dict[int, list[Fact]] = defaultdict(list)
        for fact in (fact for fact in bit if fact.kind == "placed"):
            self._berths[fact.cells.bit_count()].append(fact)
        self._either = {fact: bit[fact] | bit[fact.opposite] for fact in bit}
        self._decided = sum(bit[fact] for fact in bit if fact.kind in ("out", "placed"))
        self._all = sum(map(len, self._berths.values()))

    def doubt(self, state: int) -> int:
        """The berths that are neither closed nor filled."""
        return self._all - (state & self._decided).bit_count()

    def splits(self, state: int) -> Iterator[tuple[Fact, ...]]:
        """Each is some facts of which just one is true."""
        yield from ((cell, cell.opposite) for cell in self._cells if not state & self._either[cell])
        for length, berths in self._berths.items():
            homes = tuple(berth for berth in berths if not state & self._either[berth])
            if length > 1 and len(homes) <= _FEW_HOMES:
                yield from ((home, home.opposite) for home in homes)
            if 1 < len(homes) <= _ALL_HOMES:
                found = sum(bool(state & self._bit[berth]) for berth in berths)
                yield from [homes] * (self._left[length] == found + 1)
