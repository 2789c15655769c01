"""Read what each cell holds: nothing, water or a piece."""

import cv2
import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import BOTTOM, LEFT, MIDDLE, RIGHT, SUBMARINE, TOP, UNKNOWN, WATER
from fathom_asp.pictures import networks
from fathom_asp.pictures.board import Board
from fathom_asp.pictures.ink import Pixels, distance
from fathom_asp.pictures.networks import MARKS
from fathom_asp.pictures.options import ranked

_ZOOM = 48
_INSIDE = slice(10, 38)
"""The part of a cell that grid lines leave alone."""
_ROUNDED = SUBMARINE + LEFT + RIGHT + TOP + BOTTOM

Mark = dict[str, float]


def read_cells(board: Board) -> dict[Cell, Mark]:
    """The ranked readings of each cell that has any ink."""
    view = board.view(0, 0, board.width, board.height, _ZOOM)
    cells = view.reshape(board.height, _ZOOM, board.width, _ZOOM, 3).swapaxes(1, 2)
    cells = cells.reshape(-1, _ZOOM, _ZOOM, 3)
    insides = np.stack([_softened(cell[_INSIDE, _INSIDE]) for cell in cells])
    bodies = np.median(insides[:, 2:-2, 2:-2].reshape(len(cells), -1, 3), axis=1)
    blanks = _blank_colours(bodies, board.width)
    ink = insides - blanks[:, None, None]
    # What most cells share, such as a bevel or the blur of a line, is no mark.
    strengths = distance(ink, np.median(ink, axis=0)).max(axis=(1, 2))
    noise = float(np.percentile(strengths, 40))
    strengths = np.maximum(strengths, _outline_strengths(cells, blanks, board.width))
    marked = np.flatnonzero(strengths > 1.4 * noise + 2)
    if not marked.size:
        return {}
    costs = networks.costs("cells", [networks.cell_patch(cells[at], blanks[at]) for at in marked])
    costs[:, MARKS.index(UNKNOWN)] += 3 * np.log(strengths[marked] / (3 * noise + 4))
    rounded = np.isin(costs.argmin(axis=1), [MARKS.index(mark) for mark in _ROUNDED])
    hulls = bodies[marked[rounded]]
    marks = {}
    for at, its in zip(marked.tolist(), costs, strict=True):
        mark = dict(zip(MARKS, its.tolist(), strict=True))
        odds = _odds_of_hull(bodies[at], blanks[at], strengths[at], hulls)
        mark[WATER] = min(mark[WATER], mark[MIDDLE] + max(0, odds))
        mark[MIDDLE] += max(0, -odds)
        marks[Cell(at // board.width + 1, at % board.width + 1)] = ranked(mark)
    return marks


def _softened(inside: Pixels) -> Pixels:
    return cv2.resize(inside.astype(np.float32), (14, 14), interpolation=cv2.INTER_AREA)


def _outline_strengths(cells: Pixels, blanks: Pixels, width: int) -> Pixels:
    """How plainly each cell has ink along all four sides, as a hollow square has and no more."""
    sides = []
    # Grid lines differ in weight, so each cell is held against the others on the same lines.
    for profile, axis in ((cells[:, :, 16:32].mean(axis=2), 1), (cells[:, 16:32].mean(axis=1), 0)):
        ink = distance(profile, blanks[:, None]).reshape(-1, width, _ZOOM)
        ink = (ink - np.percentile(ink, 30, axis=axis, keepdims=True)).reshape(-1, _ZOOM)
        sides += [ink[:, 2:12].max(axis=1), ink[:, -12:-2].max(axis=1)]
    weakest = np.min(sides, axis=0)
    return np.where(weakest > 18 + 3 * np.median(weakest), weakest, 0)


def _blank_colours(bodies: Pixels, width: int) -> Pixels:
    """The colour of each cell if it were blank. Boards may shade gradually, or be chequered."""
    row, col = np.divmod(np.arange(len(bodies)), width)
    terms = np.column_stack([row * 0 + 1, row, col, row % 2, col % 2, (row + col) % 2])
    plain = np.broadcast_to(np.median(bodies, axis=0), bodies.shape)
    fitted = plain
    for _ in range(12):
        weights = (distance(bodies, fitted)[:, None] + 0.5) ** -0.5
        fitted = terms @ np.linalg.lstsq(terms * weights, bodies * weights, rcond=None)[0]
    # A pattern must explain nearly every cell, or it is only the givens that happen to form one.
    misfit, plain_misfit = (np.percentile(distance(bodies, c), 65) for c in (fitted, plain))
    return fitted if misfit < 0.7 * plain_misfit else plain


def _odds_of_hull(body: Pixels, blank: Pixels, strength: float, hulls: Pixels) -> float:
    """How much likelier a square is to be a ship's middle than tinted water. Only colour tells."""
    contrast = float(distance(body, blank))
    if contrast < 0.15 * strength:  # An outline, or a mark on plain paper.
        return 3
    if len(hulls):
        nearest = hulls[distance(hulls, body).argmin()]
        unlike = distance(nearest, body) / (distance(nearest, blank) + 10)
        return float(np.clip((0.25 - unlike) * 25, -5 if contrast < 110 else -3, 5))
    return float(np.clip((contrast - 95) / 15, -4, 4))
