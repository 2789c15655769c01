"""Run the stages that look at pixels, and tell puzzles from solutions and other grids."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from fathom_asp.formats.fleets import Fleet
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import UNKNOWN, WATER
from fathom_asp.pictures.board import BOTTOM, LEFT, RIGHT, SIDES, TOP, SeenBoard
from fathom_asp.pictures.cells import read_cells
from fathom_asp.pictures.decoding import pages
from fathom_asp.pictures.fleets import read_fleets
from fathom_asp.pictures.grids import find_grids
from fathom_asp.pictures.ink import Pixels
from fathom_asp.pictures.looks import Looks, looks_of
from fathom_asp.pictures.squares import Mark
from fathom_asp.pictures.tallies import TallyLine, read_tallies, without_tally_cells

# The merits of a grid's two lines of tallies add up to 2 at best. Many digits pass upside down.
_PLAIN, _LEGIBLE, _CLEARER = 1.9, 0.9, 0.06
_TRIED_TURNED = 6


@dataclass(frozen=True, eq=False)
class Sighting:
    """All that may have been seen of one puzzle. `rows` and `cols` are likeliest first."""

    board: SeenBoard
    page: int | None
    rows: list[TallyLine]
    cols: list[TallyLine]

    @property
    def merits(self) -> list[float]:
        return [axis[0].merit if axis else 0 for axis in (self.rows, self.cols)]

    @cached_property
    def cells(self) -> dict[Cell, Mark]:
        return read_cells(self.board, max(map(sum, self.shown)), self._ship_cells(3) + 2)

    def _ship_cells(self, one_in: int) -> int:
        """By the tallies. If too many are hidden, ships are taken to fill one cell in so many."""
        board, (rows, cols) = self.board, self.shown
        hidden = len(rows) < board.height and len(cols) < board.width
        return max(sum(rows), sum(cols), hidden * board.height * board.width // one_in)

    @cached_property
    def fleets(self) -> dict[Fleet, float]:
        lines = [line for axis in (self.rows, self.cols) for line in axis[:2]]
        lines = [
            line for line in lines if line.merit > 0.4 or line in self.rows[:1] + self.cols[:1]
        ]
        reaches = [[line.reach for line in lines if line.side == side] for side in SIDES]
        return read_fleets(self.board, [min(reach, default=0) for reach in reaches])

    @property
    def shows_its_fleet(self) -> bool:
        """Whether one is drawn that is large enough for the tallies."""
        return any(sum(fleet) >= max(map(sum, self.shown)) for fleet in self.fleets)

    @property
    def shown(self) -> list[list[int]]:
        """The likeliest tallies of the rows and of the columns, less the hidden ones."""
        best = (axis[0].best if axis else [] for axis in (self.rows, self.cols))
        return [[tally for tally in tallies if tally is not None] for tallies in best]

    @cached_property
    def marks(self) -> dict[Cell, str]:
        best = {cell: next(iter(mark)) for cell, mark in self.cells.items()}
        return {cell: symbol for cell, symbol in best.items() if symbol != UNKNOWN}

    @property
    def busy(self) -> bool:
        """Whether more is filled in than puzzles give."""
        return len(self.marks) > max(9, 0.2 * self.board.height * self.board.width)

    @cached_property
    def looks(self) -> Looks:
        return looks_of(self.board, self.marks, 11 if self.busy else 40)

    @property
    def pieces(self) -> set[Cell]:
        return {cell for cell, symbol in self.marks.items() if symbol != WATER}

    @property
    def solved(self) -> bool:
        return len(self.pieces) >= 0.9 * self._ship_cells(6)


Flaws = Callable[[Sighting], float]
"""How badly a sighting reads as a puzzle."""


def sightings(data: bytes, flaws: Flaws = lambda _: 0) -> Iterator[Sighting]:
    """The puzzles of a file, in reading order. A solved grid counts only if there is no other."""
    puzzles: dict[str, list[tuple[set[Cell], int, float]]] = {}
    solved: list[Sighting] = []
    any_grid = False
    for page, picture in pages(data):
        grids = find_grids(picture)
        any_grid |= bool(grids)
        for sighting in _in_reading_order(_upright(grids, page, flaws)):
            if sighting.solved:
                solved = [] if puzzles else [*solved, sighting]
                continue
            # A hint repeats a puzzle, smaller or with more filled in.
            alike = puzzles.setdefault(str(sighting.shown), [])
            pieces, marks, pitch = sighting.pieces, len(sighting.marks), sighting.board.pitch
            if not any(pieces >= p and (marks > m or pitch < 0.9 * size) for p, m, size in alike):
                alike.append((pieces, marks, pitch))
                yield sighting
    if not puzzles and not solved:
        lack = "no grid has tallies beside it" if any_grid else "there is no grid of square cells"
        raise InputError(
            f"no puzzle found: {lack}",
            advice="Show the whole grid and its tallies, with cells of 16 pixels or more.",
        )
    if not puzzles:
        yield from solved


def _upright(grids: list[SeenBoard], page: int | None, flaws: Flaws) -> list[Sighting]:
    """A scan may lie any way up. Unless its tallies are plain as it lies, the others are tried."""

    def legibility(found: list[Sighting]) -> float:
        return max((sum(sighting.merits) for sighting in found), default=0)

    def turned(quarters: int, count: int | None = None) -> list[Sighting]:
        return _on_page([grid.turned(quarters) for grid in grids[:count]], page)

    if (as_it_lies := legibility(found := turned(0))) > _PLAIN:
        return found
    merit, quarters = max((legibility(turned(n, _TRIED_TURNED)), n) for n in (1, 2, 3))
    if merit < max(_LEGIBLE, as_it_lies + _CLEARER) or not (other := turned(quarters)):
        return found
    # Upside down, a question mark passes for a digit, so the puzzle has the last word.
    allowed = flaws(found[0]) if found and merit <= _PLAIN else math.inf
    return other if not found or flaws(other[0]) < allowed else found


def _on_page(grids: list[SeenBoard], page: int | None) -> list[Sighting]:
    found: list[Sighting] = []
    for grid in grids:
        if any(other.board.holds(grid.centre) or grid.holds(other.board.centre) for other in found):
            continue
        if (board := without_tally_cells(grid)) and (sighting := _sighted(board, page)):
            found.append(_squared(sighting) if board is grid else _without_border(sighting))
    # A grid beside a puzzle can borrow one line of its tallies.
    return [sighting for sighting in found if min(sighting.merits) > 0.1] or found


def _sighted(board: SeenBoard, page: int | None) -> Sighting | None:
    rows, cols = read_tallies(board, (RIGHT, LEFT)), read_tallies(board, (BOTTOM, TOP))
    merits = (sighting := Sighting(board, page, rows, cols)).merits
    # A block of ships can pass for a small grid.
    if sum(merits) > 0.25 and (min(board.height, board.width) > 4 or min(merits) > 0.8):
        return sighting
    return None


def _squared(sighting: Sighting) -> Sighting:
    """An outer line that is all water can hide its rules, but not its tally."""
    board, page = sighting.board, sighting.page
    short = {1: (TOP, BOTTOM), -1: (LEFT, RIGHT)}.get(board.width - board.height, ())
    for side in short if sighting.rows and sighting.cols else ():
        if (other := _sighted(board.grown(side, 1), page)) and other.rows and other.cols:
            more = sum(map(len, other.shown)) - sum(map(len, sighting.shown))
            if more == 1 and all(
                set(a) >= set(b) for a, b in zip(other.shown, sighting.shown, strict=True)
            ):
                return other
    return sighting


def _without_border(sighting: Sighting) -> Sighting:
    """A table that has cells for tallies may have empty ones on the opposite sides too."""
    board = sighting.board
    for axis, lines in enumerate((sighting.rows, sighting.cols)):
        if not lines:
            return sighting
        first = lines[0].best[0] is None
        number = 1 if first else len(lines[0].best)
        hidden = [at for at, tally in enumerate(lines[0].best, 1) if tally is None]
        if hidden != [number] or any(cell[axis] == number for cell in sighting.pieces):
            return sighting
        board = board.grown(((BOTTOM, TOP), (RIGHT, LEFT))[axis][first], -1)
    return _sighted(board, sighting.page) or sighting


def _in_reading_order(found: list[Sighting]) -> list[Sighting]:
    def place(pixel: Pixels) -> complex:
        """Across and down the page, whichever way up that lies."""
        left, right = found[0].board.corners[:2]
        return complex(*pixel) / complex(*(right - left))

    rows: list[list[Sighting]] = []
    for sighting in sorted(found, key=lambda sighting: place(sighting.board.corners[0]).imag):
        if not rows or place(sighting.board.corners[0]).imag > place(rows[-1][0].board.centre).imag:
            rows.append([])
        rows[-1].append(sighting)
    return [s for row in rows for s in sorted(row, key=lambda s: place(s.board.centre).real)]
