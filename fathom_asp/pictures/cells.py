"""Read what each cell holds: nothing, water or a piece."""

import cv2
import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import UNKNOWN, WATER
from fathom_asp.pictures import networks
from fathom_asp.pictures.blanks import blank_colours
from fathom_asp.pictures.board import CELL_PIXELS, SeenBoard
from fathom_asp.pictures.ink import Pixels, distance
from fathom_asp.pictures.networks import MARKS, ranked
from fathom_asp.pictures.squares import FAINTEST_PIECE, Ink, Mark, weighed

_INSIDE = slice(10, 38)
"""The part of a cell that grid lines leave alone."""
_BOLDER = 60


def read_cells(board: SeenBoard, ships: int, most: int) -> dict[Cell, Mark]:
    """The ranked readings of each cell that has any ink.

    The tallies show so many `ships`' cells, and the board may have up to `most`.
    """
    views = board.cell_views()
    places, cells = list(views), np.stack(list(views.values()))
    insides = np.stack([_softened(cell[_INSIDE, _INSIDE]) for cell in cells])
    bodies = np.median(insides[:, 2:-2, 2:-2].reshape(len(cells), -1, 3), axis=1)
    unevenness = distance(insides, bodies[:, None, None]).max(axis=(1, 2))
    even = _even(unevenness)
    # On a full board whose water is drawn as waves, the only even cells are middles.
    commonest = np.median(bodies, axis=0)
    bold = distance(bodies, board.paper) > distance(commonest, board.paper) + _BOLDER
    if bold[even].all() and bold.sum() <= most:
        even = _even(np.where(bold, np.nan, unevenness))
    blanks, dry = blank_colours(board, cells, bodies, even, ships)
    ink = insides - blanks[:, None, None]
    tints = distance(bodies, blanks)
    plain = dry & (tints <= 2 * np.percentile(tints[dry], 12) + 5)
    # What plain cells share, such as a bevel or the blur of a line, is no mark.
    strengths = distance(ink, np.median(ink[plain], axis=0)).max(axis=(1, 2))
    noise = float(np.median(strengths[plain]))
    strengths = np.maximum(strengths, _outline_strengths(cells, blanks, board.width))
    marked = np.flatnonzero(strengths > 1.6 * noise + 2.5)
    if not marked.size:
        return {}
    costs = networks.costs("cells", [networks.cell_patch(cells[at], blanks[at]) for at in marked])
    # JPEG's ripples differ from cell to cell, so the calmest cells understate them.
    clear = np.delete(strengths, marked[costs.argmin(axis=1) != MARKS.index(UNKNOWN)])
    noise = max(noise, 0.4 * np.median(unevenness[plain]), 0.6 * np.percentile([*clear, 0], 90))
    costs[:, MARKS.index(UNKNOWN)] += 3 * np.log(strengths[marked] / (3 * noise + 4))
    tile = np.median(cells[plain][:50], axis=0)
    seen = {
        places[at]: Ink(
            dict(zip(MARKS, its.tolist(), strict=True)),
            cells[at],
            bodies[at],
            blanks[at],
            strengths[at],
        )
        for at, its in zip(marked.tolist(), costs, strict=True)
    }
    marks = weighed(seen, tile, board.pitch)
    for cell, ink in seen.items():
        if ink.strength < FAINTEST_PIECE + noise:
            marks[cell] = {symbol: marks[cell][symbol] for symbol in (UNKNOWN, WATER)}
    return {cell: ranked(mark) for cell, mark in marks.items()}


def _even(unevenness: Pixels) -> Pixels:
    calmest, calm = np.nanpercentile(unevenness, (2, 12))
    return np.asarray(unevenness <= 2.5 * min(calm, 3 * calmest + 4) + 3)


def _softened(inside: Pixels) -> Pixels:
    return cv2.resize(inside.astype(np.float32), (14, 14), interpolation=cv2.INTER_AREA)


def _outline_strengths(cells: Pixels, blanks: Pixels, width: int) -> Pixels:
    """How plainly each cell has ink along all four sides, as a hollow square has and no more."""
    sides = []
    # Grid lines differ in weight, so each cell is held against the others on the same lines.
    for profile, axis in ((cells[:, :, 16:32].mean(axis=2), 1), (cells[:, 16:32].mean(axis=1), 0)):
        ink = distance(profile, blanks[:, None]).reshape(-1, width, CELL_PIXELS)
        ink = (ink - np.percentile(ink, 30, axis=axis, keepdims=True)).reshape(-1, CELL_PIXELS)
        sides += [ink[:, 2:12].max(axis=1), ink[:, -12:-2].max(axis=1)]
    weakest = np.min(sides, axis=0)
    return np.where(weakest > 18 + 3 * np.median(weakest), weakest, 0)
