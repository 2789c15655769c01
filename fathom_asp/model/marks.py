"""What can be marked on a board. A set of cells is the bits of an int, and so is a berth."""

from collections.abc import Iterable, Iterator
from operator import and_, or_
from typing import NamedTuple


def bits(cells: int) -> Iterator[int]:
    """Each cell on its own, in reading order."""
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


def union(sets: Iterable[int]) -> int:
    whole = 0
    for cells in sets:
        whole |= cells
    return whole


def in_order(berths: Iterable[int]) -> list[int]:
    """Longest first, then as one reads."""
    return sorted(berths, key=lambda berth: (-berth.bit_count(), berth & -berth, berth))


class Marks(NamedTuple):
    """Ship cells, water cells and struck berths; or that the position is impossible.

    Each set in `one_of` has a ship on at least one of its berths. Only a person's argument says so.
    """

    ship: int = 0
    water: int = 0
    struck: frozenset[int] = frozenset()
    impossible: bool = False
    one_of: frozenset[frozenset[int]] = frozenset()

    def __bool__(self) -> bool:
        return any(self)

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(*map(or_, self, other))

    def __and__(self, other: "Marks") -> "Marks":
        return Marks(*map(and_, self, other))

    def __sub__(self, other: "Marks") -> "Marks":
        ship, water, struck, impossible, one_of = other
        cells = self.ship & ~ship, self.water & ~water
        return Marks(
            *cells, self.struck - struck, self.impossible > impossible, self.one_of - one_of
        )

    @property
    def cells(self) -> int:
        return self.ship | self.water

    @property
    def flipped(self) -> "Marks":
        """Water for ship and ship for water: the cells that would contradict these."""
        return Marks(self.water, self.ship)

    @property
    def without_strikes(self) -> "Marks":
        return Marks(self.ship, self.water, impossible=self.impossible)


IMPOSSIBLE = Marks(impossible=True)


def strikes(berths: Iterable[int]) -> Marks:
    return Marks(struck=frozenset(berths))


def any_of(berths: Iterable[int]) -> Marks:
    return Marks(one_of=frozenset([frozenset(berths)]))


def joined(some: Iterable[Marks]) -> Marks:
    ship, water, struck, impossible, one_of = zip(Marks(), *some, strict=True)
    berths, lists = frozenset().union(*struck), frozenset().union(*one_of)
    return Marks(union(ship), union(water), berths, any(impossible), lists)
