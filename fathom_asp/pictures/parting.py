"""Tell a player's marks from the givens: by their looks if that leaves a puzzle, or by a guess."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from fathom_asp.formats.cells import marks_beside
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import (
    SHAPES,
    SHIP,
    UNKNOWN,
    WATER,
    Puzzle,
    shaped,
    symbol_at,
    with_symbols,
)
from fathom_asp.pictures.looks import Looks
from fathom_asp.pictures.networks import DOUBTFUL

Cells = frozenset[Cell]


class Parting(NamedTuple):
    """The cells that are taken for the player's, and the `status` of the puzzle without them.

    They are `told` by the picture, or else guessed. `cost` is how unlikely that is.
    """

    marks: Cells
    status: str
    told: bool = False
    cost: float = 0


def parted(shown: Puzzle, marks: Cells) -> Puzzle:
    """The puzzle with these of its cells moved from the givens to its marks."""
    grid = with_symbols(shown.grid, ((cell, UNKNOWN) for cell in marks))
    return replace(shown, grid=grid, marks=marks_beside(grid, "".join(shown.grid)))


def parting(shown: Puzzle, looks: Looks, busy: bool, status: Callable[[Puzzle], str]) -> Parting:
    """The likeliest. A `busy` board has more filled in than puzzles give."""

    def without(marks: Cells, told: bool = False, cost: float = 0) -> Parting:
        return Parting(marks, status(replace(parted(shown, marks), marks=None)), told, cost)

    def ways() -> Iterator[Parting]:
        yield from (without(marks, True) for marks in told)
        # A player marks water and ships, but seldom a piece's shape.
        if busy:
            yield without(loose)
        yield (all_given := without(frozenset()))
        if all_given.status == "none":
            yield without(loose, cost=DOUBTFUL * (not busy))
            if busy:
                yield without(loose | implied, cost=DOUBTFUL)
                yield without(frozenset(filled), cost=2 * DOUBTFUL)

    filled = shown.givens()
    loose = frozenset(cell for cell, symbol in filled.items() if symbol not in SHAPES)
    implied = _implied(shown)
    told = list(_by_looks(shown, looks, implied, busy))
    tried = []
    for way in ways():
        if way.status == "unique":
            return way
        tried.append(way)
    all_given = without(frozenset())
    if all_given.status != "none" or not (busy or told):
        return all_given
    # There is a mistake, and what the givens need lies among the marks.
    return next((way for way in tried if way.status != "none"), all_given)


def _implied(shown: Puzzle) -> Cells:
    """The pieces that could be marks: a game draws a mark's shape once its neighbours show it."""
    pieces = {cell: symbol for cell, symbol in shown.givens().items() if symbol != WATER}
    shapes = shaped(with_symbols(shown.grid, ((cell, SHIP) for cell in pieces)))
    return frozenset(cell for cell, own in pieces.items() if own in (SHIP, symbol_at(shapes, cell)))


def _by_looks(shown: Puzzle, looks: Looks, implied: Cells, busy: bool) -> Iterator[Cells]:
    """Each set of marks that the drawing suggests, likeliest first."""
    filled = shown.givens()
    water, shapeless = (frozenset(c for c in filled if filled[c] == own) for own in (WATER, SHIP))
    rounded = looks.rounded & shapeless
    # Where a mark has no shape until it is implied, any other piece is given.
    own = [look for look in looks.pieces if look <= implied or (busy and not rounded)]
    unsorted = implied.difference(shapeless, *looks.pieces)
    most = max((len(look - implied) for look in looks.pieces), default=0)
    ships = [
        unsorted.union(shapeless, *(look for look in own if look is not given))
        for given in sorted(looks.pieces, key=lambda look: -len(look - implied))
        if 2 * len(given - implied) >= most
    ] or [shapeless]
    waters = [water]
    if len(looks.water) > 1:
        widest = max(map(len, looks.water))
        waters.insert(0, water - min(looks.water, key=lambda look: len(look) > widest / 1.5))
    if not rounded and len(waters) == 1:
        ships = [marked for marked in ships if marked - shapeless - unsorted]
    yield from (marked | wet for marked in ships for wet in waters)
    yield from (marked - unsorted | waters[0] for marked in ships[:1] if unsorted)
    yield from filter(None, ships[:1])
