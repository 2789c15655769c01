"""Known positions that only one technique can move, set on a new board among other ships.

A search from nothing finds such a position only for the commonest techniques. docs/setting.md
has the form of cores.txt.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

from fathom_asp.model.geometry import Cell, Line, runs
from fathom_asp.model.marks import union
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Grid, Puzzle
from fathom_asp.setter.layouts import drawn, scattered

_SETTINGS = 150


class Site(NamedTuple):
    """A layout part of the way through its solve. `open` has a bit for each cell still blank."""

    layout: Grid
    hidden: frozenset[Line]
    open: int


class Core(NamedTuple):
    """What is left of a position once its water and its finished ships are taken away."""

    technique: str
    cells: dict[Cell, str]
    hidden: frozenset[Line]

    @property
    def lengths(self) -> Counter[int]:
        ships = runs(cell for cell, symbol in self.cells.items() if symbol != UNKNOWN)
        return Counter(ship.length for ship in ships)


def parse_core(text: str) -> Core:
    technique, picture, *hidden = text.split()
    cells = {
        Cell(row, col): symbol
        for row, symbols in enumerate(picture.split("/"), 1)
        for col, symbol in enumerate(symbols, 1)
        if symbol != WATER
    }
    return Core(technique, cells, frozenset(Line(n[0] == "c", int(n[1:])) for n in hidden))


@cache
def all_cores() -> tuple[Core, ...]:
    text = Path(__file__).with_name("cores.txt").read_text(encoding="ascii")
    return tuple(map(parse_core, text.splitlines()))


def cores_for(techniques: Iterable[str], blank: Puzzle, most_hidden: int) -> list[Core]:
    """Those of some techniques that the board and its fleet may have room for."""

    def suits(core: Core) -> bool:
        short, long = sorted(map(max, zip(*core.cells, strict=True)))
        small = short <= min(blank.height, blank.width) and long <= max(blank.height, blank.width)
        return small and len(core.hidden) <= most_hidden and core.lengths <= Counter(blank.fleet)

    keys = set(techniques)
    return [core for core in all_cores() if core.technique in keys and suits(core)]


def set_on(core: Core, frame: Frame, random: Random) -> Site | None:
    """Of many settings, the one whose other ships account for most of the water.

    The rest of the water takes givens. None if no room was found for the other ships.
    """

    def unaccounted(site: Site) -> int:
        ships = frame.read(site.layout).ship & ~site.open
        full = union(cells for cells in frame.lines.values() if not cells & site.open)
        return (frame.all & ~(ships | frame.ring(ships) | full | site.open)).bit_count()

    return min(settings(core, frame, random), key=unaccounted, default=None)


def settings(core: Core, frame: Frame, random: Random) -> Iterator[Site]:
    """Those of some random tries in which the other ships find room."""
    lengths = sorted((Counter(frame.puzzle.fleet) - core.lengths).elements(), reverse=True)
    return filter(None, (_setting(core, lengths, frame, random) for _ in range(_SETTINGS)))


def _setting(core: Core, lengths: list[int], frame: Frame, random: Random) -> Site | None:
    blank, turned = frame.puzzle, random.random() < 0.5
    cells = {Cell(*cell[::-1]) if turned else cell: symbol for cell, symbol in core.cells.items()}
    rows = _spread({cell.row for cell in cells}, blank.height, random)
    cols = _spread({cell.col for cell in cells}, blank.width, random)
    if not (rows and cols):
        return None
    cells = {Cell(rows[cell.row], cols[cell.col]): symbol for cell, symbol in cells.items()}
    if (others := scattered(frame, lengths, frame.cells(cells), random)) is None:
        return None
    ships = runs(cell for cell, symbol in cells.items() if symbol != UNKNOWN)
    lines = ((line.vertical != turned, line.number) for line in core.hidden)
    hidden = frozenset(Line(vertical, (cols if vertical else rows)[n]) for vertical, n in lines)
    still_open = frame.cells(cell for cell, symbol in cells.items() if symbol != SHIP)
    return Site(drawn(blank, [*ships, *others]), hidden, still_open)


def _spread(used: set[int], size: int, random: Random) -> dict[int, int]:
    """New numbers for the lines in use, or none if they do not fit.

    Bands that a line of water keeps apart can be turned over and change places.
    """
    groups = groupby(enumerate(sorted(used)), lambda pair: pair[1] - pair[0])
    bands = [[line for _, line in band][:: random.choice((1, -1))] for _, band in groups]
    if (spare := size - len(used) - len(bands) + 1) < 0:
        return {}
    random.shuffle(bands)
    gaps = Counter(random.choices(range(len(bands) + 1), k=spare))
    order = (n for place, band in enumerate(bands) for n in (*[0] * gaps[place], *band, 0))
    return {old: new for new, old in enumerate(order, 1) if old}
