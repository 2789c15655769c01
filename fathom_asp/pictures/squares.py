"""A square may be a middle, a piece of no shape or a tint. Only the other cells can tell."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import MIDDLE, SHAPES, SHIP, SUBMARINE, UNKNOWN, WATER
from fathom_asp.pictures.ink import Pixels, blueness, distance
from fathom_asp.pictures.silhouettes import Silhouette, odds_of_no_shape, silhouette

FAINTEST_PIECE = 22
_ENDS = "<>^v"
_SURE = 6
_CLEAR_EDGE = 900
"""Below this contrast, times the pixels in a cell's side, an outline is mostly JPEG's."""

Mark = dict[str, float]


@dataclass
class Ink:
    """A cell that is not blank: the network's `costs`, and its colours now and if it were."""

    costs: Mark
    view: Pixels
    body: Pixels
    blank: Pixels
    strength: float

    @property
    def likeliest(self) -> str:
        return min(self.costs, key=self.costs.__getitem__)

    @cached_property
    def tint(self) -> float:
        return float(distance(self.body, self.blank))

    @cached_property
    def shape(self) -> Silhouette:
        return silhouette(self.view)


def weighed(inks: Mapping[Cell, Ink], tile: Pixels, pitch: float) -> dict[Cell, Mark]:
    """The costs of each cell's readings. `tile` is the view of a blank cell."""
    room = silhouette(tile)
    # Tinted water has the shape of a middle or, if the tiles are round, of a submarine.
    twins = [MIDDLE, SUBMARINE] if _round(tile) else [MIDDLE]
    for ink in inks.values():
        if ink.likeliest == UNKNOWN and blueness(ink.body - ink.blank) > 25:
            # A badge can outshine the tint that it lies on.
            ink.costs |= {WATER: ink.costs[UNKNOWN], UNKNOWN: ink.costs[UNKNOWN] + _SURE}
    bold = {
        cell: ink
        for cell, ink in inks.items()
        if ink.strength > FAINTEST_PIECE and ink.likeliest in SHAPES + SHIP
    }
    squares = {cell: ink for cell, ink in bold.items() if ink.shape.is_square}
    for ink in squares.values():
        if ink.shape.fills(room):
            # A badge in its corner can make a full cell pass for an end.
            least = min(ink.costs[symbol] for symbol in SHAPES)
            ink.costs |= {MIDDLE: least} | {end: ink.costs[end] + _SURE for end in _ENDS}
    wet = _touching(squares)
    inset = {
        cell
        for cell, ink in squares.items()
        if ink.shape.lies_within(room, pitch) and ink.tint * pitch > _CLEAR_EDGE and cell not in wet
    }
    filling = squares.keys() - inset
    inset = _outnumbering(inks, inset, filling, spare=1)
    drawn = {cell for cell, ink in bold.items() if ink.likeliest not in (*twins, SHIP)} | inset
    hulls = np.array(
        [inks[cell].body for cell in _outnumbering(inks, drawn - wet, filling, spare=3)]
    )
    ends = [ink.shape for ink in bold.values() if ink.likeliest in _ENDS and ink.shape.beam]
    discs = [ink.shape for ink in bold.values() if ink.likeliest == SUBMARINE and ink.shape.is_disc]
    roundest = max((inks[cell].shape.radii[1] for cell in inset), default=0)
    seas = np.array([inks[cell].body for cell in wet])
    marks = {}
    for cell, ink in inks.items():
        odds = _SURE if cell in inset else _odds_of_hull(ink, hulls)
        if cell in wet:
            odds = min(odds, -4)
        elif (
            wet
            and distance(seas, ink.body).min() > 45
            and blueness(ink.body) < 0.8 * blueness(seas).min()
        ):
            odds = max(odds, 1 if ink.tint > 1.5 * distance(seas, ink.blank).max() else -2)
        mark = marks[cell] = dict(ink.costs)
        for twin in twins:
            if ink.tint > 2.5:
                mark[WATER] = min(mark[WATER], mark[twin] + max(0, odds))
            mark[twin] += max(0, -odds)
        # A submarine that runs into the rules has corners.
        cornered = ink.likeliest == MIDDLE or (ink.likeliest == SUBMARINE and ink.shape.beam < 0.95)
        if cell in squares and odds > 0 and cornered:
            mark |= _as_square(
                mark, ink.shape, odds_of_no_shape(ink.shape, ends, discs, roundest, pitch)
            )
    return marks


def _round(blank: Pixels) -> bool:
    """Whether a blank cell is a tile whose corners are well cut away."""
    corner, side = distance(blank[[6, 8], [6, 24]], blank[24, 24])
    return bool(corner > 2 * side + 5)


def _alike(inks: Mapping[Cell, Ink], cells: Collection[Cell], cell: Cell) -> set[Cell]:
    """Those of the cells that have the colour of this one."""
    colours = np.array([inks[other].body for other in cells]).reshape(-1, 3)
    near = distance(colours, inks[cell].body) < 6
    return {other for other, alike in zip(cells, near, strict=True) if alike}


def _touching(squares: Mapping[Cell, Ink]) -> set[Cell]:
    """The squares of each colour in which many meet at a corner, as ships do not."""
    wet, left = set(), set(squares)
    while left:
        left -= (alike := _alike(squares, squares, min(left)))
        meetings = sum((row + 1, col + by) in alike for row, col in alike for by in (-1, 1))
        if meetings > 2 + len(alike) / 5:
            wet |= alike
    return wet


def _outnumbering(
    inks: Mapping[Cell, Ink], cells: set[Cell], rivals: set[Cell], spare: int
) -> set[Cell]:
    """The cells whose colour is commoner among them than among the rivals, less a few.

    A colour that fills many cells is a tint, whatever some of them look like.
    """
    return {
        cell
        for cell in cells
        if len(_alike(inks, cells, cell)) + spare > len(_alike(inks, rivals, cell))
    }


def _odds_of_hull(ink: Ink, hulls: Pixels) -> float:
    """How much likelier a shape is to be a piece than tinted water, by its colour."""
    if ink.tint < 0.15 * ink.strength:  # An outline, or a mark on plain paper.
        return 3
    if len(hulls):
        nearest = hulls[distance(hulls, ink.body).argmin()]
        unlike = distance(nearest, ink.body) / (distance(nearest, ink.blank) + 10)
        return float(np.clip((0.25 - unlike) * 25, -5 if ink.tint < 110 else -3, 5))
    return float(np.clip((ink.tint - 90) / 15, -4, 4))


def _as_square(mark: Mark, shape: Silhouette, odds_of_any: float) -> Mark:
    least = min(mark[MIDDLE], mark[SUBMARINE] + 40 * max(0, shape.radius - 0.33))
    return {
        MIDDLE: least + max(0, odds_of_any),
        SHIP: least + max(0, -odds_of_any),
        SUBMARINE: max(mark[SUBMARINE], least + 60 * (0.37 - shape.radius)),
    }
