"""The usual fleet for a board, and random ways to lay a fleet out on it."""

from random import Random

from fathom_asp.engine.search import Search
from fathom_asp.formats.fleets import CLASSIC, Fleet, from_counts, spelled, triangular
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, with_symbols
from fathom_asp.setter.clues import symbol_at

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
_FRESH_STARTS = 200


def usual_fleet(height: int, width: int) -> Fleet:
    return next(fleet for cells, fleet in _USUAL if height * width >= cells)


def lay_out(blank: Puzzle, random: Random, deadline: Deadline) -> Grid:
    """A random solution of a puzzle that has no clues. Raises InputError if there is none."""
    if cause := plain_cause(blank):
        raise InputError(cause, advice="Choose a larger board or a smaller fleet.")
    for _ in range(_FRESH_STARTS):
        deadline.check()
        if layout := _scattered(blank, random):
            return layout
    return _packed(blank, random, deadline)


def _scattered(blank: Puzzle, random: Random) -> Grid | None:
    """Drop the ships one by one, longest first. None if one of them finds no place."""
    pieces: list[tuple[Cell, str]] = []
    taken: set[Cell | Berth] = set()
    lines = blank.lines()

    def drop(length: int, line: Line) -> Berth | None:
        room = (blank.height if line.vertical else blank.width) - length + 1
        berth = Berth(length, line, random.randint(1, room)) if room > 0 else None
        return berth if berth and taken.isdisjoint(berth.cells) else None

    for length in blank.fleet:
        drops = (drop(length, random.choice(lines)) for _ in range(_DROPS_PER_SHIP))
        if (berth := next(filter(None, drops), None)) is None:
            return None
        pieces += zip(berth.cells, berth.pieces, strict=True)
        taken.update(fact.subject for fact in Fact("ship_at", berth).spelled_out(blank))
    return with_symbols((WATER * blank.width,) * blank.height, pieces)


def _packed(blank: Puzzle, random: Random, deadline: Deadline) -> Grid:
    """For a fleet too tight for luck: make each cell ship, in random order, if it can be."""
    search = Search(blank, deadline)
    found = search.solutions(1)
    if not found:
        raise InputError(
            f"the fleet {spelled(blank.fleet)} cannot fit on a {blank.height}x{blank.width} board"
            " without ships touching",
            advice="Choose a larger board or a smaller fleet.",
        )
    cells = blank.cells()
    ship: list[Cell] = []
    water: list[Cell] = []
    for cell in random.sample(cells, len(cells)):
        if symbol_at(found[0], cell) == WATER:
            found = search.solutions(1, [*ship, cell], water) or found
        (water if symbol_at(found[0], cell) == WATER else ship).append(cell)
    return found[0]
