"""Read what each cell holds: nothing, water or a piece."""

import cv2
import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import MIDDLE, SHAPES, SUBMARINE, UNKNOWN, WATER
from fathom_asp.pictures import networks
from fathom_asp.pictures.board import SIDES, SeenBoard
from fathom_asp.pictures.ink import Pixels, distance
from fathom_asp.pictures.networks import MARKS, ranked

_ZOOM = 48
_INSIDE = slice(10, 38)
"""The part of a cell that grid lines leave alone."""
_FAINTEST_PIECE = 22

Mark = dict[str, float]


def read_cells(board: SeenBoard) -> dict[Cell, Mark]:
    """The ranked readings of each cell that has any ink."""
    view = board.view(0, 0, board.width, board.height, _ZOOM)
    cells = view.reshape(board.height, _ZOOM, board.width, _ZOOM, 3).swapaxes(1, 2)
    cells = cells.reshape(-1, _ZOOM, _ZOOM, 3)
    insides = np.stack([_softened(cell[_INSIDE, _INSIDE]) for cell in cells])
    bodies = np.median(insides[:, 2:-2, 2:-2].reshape(len(cells), -1, 3), axis=1)
    unevenness = distance(insides, bodies[:, None, None]).max(axis=(1, 2))
    even = unevenness <= 2.5 * np.percentile(unevenness, 12) + 3
    blanks = _blank_colours(board, bodies, even)
    ink = insides - blanks[:, None, None]
    tints = distance(bodies, blanks)
    plain = even & (tints <= 2 * np.percentile(tints[even], 12) + 5)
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
    # Tinted water has the shape of a middle or, if the tiles are round, of a submarine.
    twins = [MIDDLE, SUBMARINE] if _round(np.median(cells[plain][:50], axis=0)) else [MIDDLE]
    sure = [MARKS.index(shape) for shape in SHAPES if shape not in twins]
    hulls = bodies[
        marked[np.isin(costs.argmin(axis=1), sure) & (strengths[marked] > _FAINTEST_PIECE)]
    ]
    marks = {}
    for at, its in zip(marked.tolist(), costs, strict=True):
        mark = dict(zip(MARKS, its.tolist(), strict=True))
        odds = _odds_of_hull(bodies[at], blanks[at], strengths[at], hulls)
        for shape in twins:
            if tints[at] > 2.5:
                mark[WATER] = min(mark[WATER], mark[shape] + max(0, odds))
            mark[shape] += max(0, -odds)
        if strengths[at] < _FAINTEST_PIECE + noise:
            mark = {symbol: mark[symbol] for symbol in (UNKNOWN, WATER)}
        marks[Cell(at // board.width + 1, at % board.width + 1)] = ranked(mark)
    return marks


def _softened(inside: Pixels) -> Pixels:
    return cv2.resize(inside.astype(np.float32), (14, 14), interpolation=cv2.INTER_AREA)


def _round(blank: Pixels) -> bool:
    """Whether a blank cell is a tile whose corners are well cut away."""
    corner, side = distance(blank[[6, 8], [6, 24]], blank[24, 24])
    return bool(corner > 2 * side + 5)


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


def _blank_colours(board: SeenBoard, bodies: Pixels, even: Pixels) -> Pixels:
    """The colour of each cell if it were blank. A board may be shaded, chequered or a picture."""
    colours = bodies[even]
    usual = np.median(colours[distance(colours, _commonest(colours)) < 12], axis=0)
    blanks = np.broadcast_to(usual, bodies.shape)

    def better(pattern: Pixels, than: Pixels) -> Pixels:
        # A pattern must explain nearly every cell, or it is only marks that happen to form one.
        misfit, before = (np.percentile(distance(bodies, c)[even], 85) for c in (pattern, than))
        return pattern if misfit < 0.5 * before and before > 2 else than

    blanks = better(_shading(bodies, even, board.width), blanks)
    # Well into a game, water outnumbers blank cells. Those are still the more like the page.
    others = bodies[even & (distance(bodies, blanks) > 8)]
    others = others[(distance(others[:, None], others) < 4).sum(axis=1) > 0.12 * len(bodies)]
    if len(others):
        around = [board.band(side, 0.15, 1, 8).reshape(-1, 3) for side in SIDES]
        paper = np.median(np.concatenate(around), axis=0)
        other = others[distance(others, paper).argmin()]
        if distance(other, paper) < distance(usual, paper) - 4:
            return np.broadcast_to(other, bodies.shape)
    return better(_neighbourhood(bodies, board.width), blanks)


def _commonest(colours: Pixels) -> Pixels:
    return np.asarray(colours[(distance(colours[:, None], colours) < 12).sum(axis=1).argmax()])


def _shading(bodies: Pixels, even: Pixels, width: int) -> Pixels:
    """The gradient, stripes and chequers that fit most cells."""
    row, col = np.divmod(np.arange(len(bodies)), width)
    terms = np.column_stack([row * 0 + 1, row, col, row % 2, col % 2, (row + col) % 2])
    fitted: Pixels = np.median(bodies[even], axis=0)
    for _ in range(12):
        weights = (even / np.sqrt(distance(bodies, fitted) + 0.5))[:, None]
        fitted = terms @ np.linalg.lstsq(terms * weights, bodies * weights, rcond=None)[0]
    return fitted


def _neighbourhood(bodies: Pixels, width: int) -> Pixels:
    padded = np.pad(bodies.reshape(-1, width, 3), ((2, 2), (2, 2), (0, 0)), "symmetric")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (5, 5), axis=(0, 1))
    return np.asarray(np.median(windows, axis=(3, 4)).reshape(-1, 3))


def _odds_of_hull(body: Pixels, blank: Pixels, strength: float, hulls: Pixels) -> float:
    """How much likelier a shape is to be a piece than tinted water. Only its colour tells."""
    contrast = float(distance(body, blank))
    if contrast < 0.15 * strength:  # An outline, or a mark on plain paper.
        return 3
    if len(hulls):
        nearest = hulls[distance(hulls, body).argmin()]
        unlike = distance(nearest, body) / (distance(nearest, blank) + 10)
        return float(np.clip((0.25 - unlike) * 25, -5 if contrast < 110 else -3, 5))
    return float(np.clip((contrast - 90) / 15, -4, 4))
