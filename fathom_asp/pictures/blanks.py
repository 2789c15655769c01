"""Find the colour that each cell would have if it were blank."""

import numpy as np

from fathom_asp.pictures.board import SeenBoard
from fathom_asp.pictures.ink import Pixels, blueness, distance
from fathom_asp.pictures.silhouettes import silhouette


def blank_colours(
    board: SeenBoard, cells: Pixels, bodies: Pixels, even: Pixels, ships: int
) -> tuple[Pixels, Pixels]:
    """The colour of each cell if it were blank, and which of the even cells may be so.

    A board may be shaded, chequered or a picture. Its tallies show this many `ships`' cells.
    """
    usual = _usual_colour(cells, bodies, even, board.paper, ships)
    blanks = np.broadcast_to(usual, bodies.shape)
    dry = even & (blueness(bodies - usual) < 18) & (distance(bodies, usual) < 60)

    def better(pattern: Pixels, than: Pixels) -> Pixels:
        # A pattern must explain nearly every cell, or it is only marks that happen to form one.
        misfit, before = (np.percentile(distance(bodies, c)[dry], 85) for c in (pattern, than))
        return pattern if misfit < 0.5 * before and before > 2 and dry.sum() > 9 else than

    blanks = better(_shading(bodies, dry, board.width), blanks)
    return better(_neighbourhood(bodies, board.width), blanks), dry


def _usual_colour(cells: Pixels, bodies: Pixels, even: Pixels, paper: Pixels, ships: int) -> Pixels:
    """Well into a game, water outnumbers blank cells. Those are nearer the page, and less blue."""
    colours = bodies[even]
    apart = distance(colours[:, None], colours)
    usual, common = colours[(apart < 12).sum(axis=1).argmax()], (apart < 5).mean(axis=1) > 0.12
    wetness = _wetness(colours, paper) + np.where(common, 1.5, 12)
    # If the usual colour is water, the other cells must have room for the ships, a mistake aside.
    roomy = (distance(bodies, usual) >= 8).sum() >= ships - 2
    drier = (wetness < _wetness(usual, paper)) & roomy
    tile = silhouette(np.median(cells[distance(bodies, usual) < 12][:50], axis=0))
    while drier.any():
        driest = np.where(drier, wetness, np.inf).argmin()
        drier &= apart[driest] > 8
        shapes = map(silhouette, cells[distance(bodies, colours[driest]) < 8][:20])
        # So may ships be, but those do not fill their cells.
        if np.mean([own.beam > 0.42 and not own.fills(tile) for own in shapes]) < 0.4:
            usual = colours[driest]
            break
    return np.asarray(np.median(colours[distance(colours, usual) < 12], axis=0))


def _wetness(colours: Pixels, paper: Pixels) -> Pixels:
    """How blue colours are, and how unlike the page. That settles it if neither is blue."""
    return np.asarray(0.3 * distance(colours, paper) + np.maximum(0, blueness(colours)))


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
