"""Find the grids in a picture: squares that repeat, be they ruled cells or tiles.

No one sensitivity suits both faint lines and a noisy JPEG, so several are tried at several scales.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from fathom_asp.model.puzzle import MAX_SIDE
from fathom_asp.pictures.board import BOTTOM, LEFT, SIDES, TOP, SeenBoard
from fathom_asp.pictures.ink import Pixels, outlines

SMALLEST_SIDE = 3

_EDGE_STRENGTHS = (3, 7, 16, 40)
_FEWEST_SQUARES = 8
_LONGEST = MAX_SIDE + 3
"""Tallies may have cells of their own, and a board just past the limit is refused by name."""
_STEPS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_ZOOM = 24
_FAINTEST = 4

Lattice = dict[tuple[int, int], complex]
"""The centre of the square at each (column, row). A point is x + yj."""


def find_grids(picture: Pixels) -> list[SeenBoard]:
    """Every grid, those with the most squares first. Some may be chance patterns in others."""
    seen: list[tuple[int, int, SeenBoard]] = []
    small, scale = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb), 1
    while min(small.shape[:2]) >= 48:
        edges = _edges(small)
        for strength in _EDGE_STRENGTHS:
            for lattice in _lattices(_squares(edges < strength), edges.shape):
                if board := _fitted(picture, lattice, scale):
                    seen.append((len(lattice), scale, board))
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale *= 2
    boards: list[SeenBoard] = []
    for squares, _, board in sorted(seen, key=lambda found: -found[0] / found[1] ** 0.1):
        if not any(b.holds(board.centre) and 0.8 < b.pitch / board.pitch < 1.25 for b in boards):
            board = _whole(board, sure=squares == board.height * board.width)
            if squares > 0.6 * board.height * board.width or _ruled_throughout(board):
                boards.append(board)
    return boards


def _edges(picture: Pixels) -> Pixels:
    """Upright and level edges, smoothed along their length to join dashes and dull noise."""
    step, along = np.array([-1, 0, 1], np.float32), np.full(7, 1 / 7, np.float32)
    edges = np.zeros(picture.shape[:2], np.uint8)
    for channel in cv2.split(picture):
        for kernels in ((step, along), (along, step)):
            slope = cv2.convertScaleAbs(cv2.sepFilter2D(channel, cv2.CV_16S, *kernels))
            np.maximum(edges, slope, out=edges)
    return edges


def _squares(plain: Pixels) -> list[tuple[float, complex]]:
    """The side and centre of each square patch with no edge across it, largest first."""
    squares = []
    for outline in outlines(plain):
        if (area := cv2.contourArea(outline)) >= 25:
            centre, (one, other), _ = cv2.minAreaRect(outline)
            if area > 0.8 * one * other and 0.7 < one / other < 1.43:
                squares.append(((one + other) / 2 + 1, complex(*centre)))
    return sorted(squares, key=lambda square: -square[0])


def _lattices(squares: list[tuple[float, complex]], shape: tuple[int, ...]) -> Iterator[Lattice]:
    if len(squares) < _FEWEST_SQUARES:
        return
    owner = np.zeros(shape, np.int32)
    for number, (side, centre) in enumerate(squares, 1):
        x, y, reach = round(centre.real), round(centre.imag), round(side * 0.4)
        owner[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = number

    def square_at(point: complex, side: float) -> complex | None:
        x, y = round(point.real), round(point.imag)
        if 0 <= x < shape[1] and 0 <= y < shape[0] and (number := owner.item(y, x)):
            its_side, centre = squares[number - 1]
            return centre if 0.7 < its_side / side < 1.43 else None
        return None

    def step(start: complex, side: float, way: complex) -> complex | None:
        found = (square_at(start + way * side * far, side) for far in (1.1, 1.5, 2))
        return next((centre - start for centre in found if centre), None)

    used: set[complex] = set()
    for side, seed in squares:
        if seed in used or not (right := step(seed, side, 1)) or not (down := step(seed, side, 1j)):
            continue
        if abs(down / right - 1j) > 0.3:
            continue
        lattice, waiting = {(0, 0): seed}, [(0, 0)]
        for col, row in waiting:
            for across, downward in _STEPS:
                if (place := (col + across, row + downward)) not in lattice:
                    due = lattice[col, row] + across * right + downward * down
                    if (found := square_at(due, side)) and abs(found - due) < 0.2 * abs(right):
                        lattice[place] = found
                        waiting.append(place)
        if len(lattice) >= _FEWEST_SQUARES:
            used.update(lattice.values())
            yield lattice


def _fitted(picture: Pixels, lattice: Lattice, scale: int) -> SeenBoard | None:
    """The board through these centres. It is tilted only if that fits them plainly better."""
    places = np.array(list(lattice), float)
    centres = np.array([(centre.real, centre.imag) for centre in lattice.values()])
    for axis in (0, 1):  # Stray squares in lettering or a fleet may chance to be in step.
        lines, counts = np.unique(places[:, axis], return_counts=True)
        full = lines[counts > 0.3 * counts.max()]
        kept = (places[:, axis] >= full[0]) & (places[:, axis] <= full[-1])
        places, centres = places[kept], centres[kept]
    places += 0.5 - places.min(axis=0)
    width, height = (places.max(axis=0) + 0.5).astype(int).tolist()
    if min(width, height) < SMALLEST_SIDE or max(width, height) > _LONGEST:
        return None
    centres = (centres + 0.5) * scale - 0.5
    # A heavy frame pushes the centres of the outer cells inward.
    inner = ((places > 1) & (places < (width - 1, height - 1))).all(axis=1)
    if inner.sum() >= max(9, (width - 2) * (height - 2) * 0.6):
        places, centres = places[inner], centres[inner]
    if len(places) < _FEWEST_SQUARES:
        return None
    pitch = np.sqrt(centres.var(axis=0).sum() / places.var(axis=0).sum())
    _, agreeing = cv2.findHomography(places, centres, cv2.RANSAC, max(1.2 * scale, 0.05 * pitch))
    if agreeing is not None and agreeing.sum() >= max(_FEWEST_SQUARES, 0.6 * len(places)):
        places, centres = places[agreeing[:, 0] > 0], centres[agreeing[:, 0] > 0]
    terms = np.column_stack([places, np.ones(len(places))])
    matrix = np.vstack([np.linalg.lstsq(terms, centres, rcond=None)[0].T, (0, 0, 1)])
    tilted, _ = cv2.findHomography(places, centres)

    def error(candidate: Pixels) -> float:
        return float(np.abs(cv2.perspectiveTransform(places[None], candidate) - centres).mean())

    if tilted is not None and len(places) >= 12 and error(tilted) < 0.9 * error(matrix) - 0.02:
        matrix = tilted
    board = SeenBoard(picture, matrix, height, width)
    return board if board.pitch >= 9 and error(matrix) < 0.08 * board.pitch else None


def _whole(board: SeenBoard, sure: bool) -> SeenBoard:
    """Take in lines of cells whose squares were not seen, and shed those that only lay near.

    None is shed if every square is `sure`: beside lines full of pieces, a blank one looks unruled.
    """
    for side in (*SIDES, *SIDES):
        while not sure and _depth(board, side) > SMALLEST_SIDE:
            if _runs_on(board.grown(side, -1), side, 0.5):
                break
            board = board.grown(side, -1)
        while _depth(board, side) < _LONGEST and _runs_on(board, side, 0.7):
            board = board.grown(side, 1)
    return board


def _depth(board: SeenBoard, side: int) -> int:
    return board.height if side in (TOP, BOTTOM) else board.width


def _runs_on(board: SeenBoard, side: int, share: float) -> bool:
    """Whether there is another line of cells beyond this side, with this share of its rules."""
    slopes = _slopes(board, side, min(4, _depth(board, side)))
    # Rules too faint to follow one by one still show when they are laid over each other.
    overlaid = np.median(slopes, axis=2).reshape(len(slopes), 3, -1)
    usual = np.median(overlaid[1:], axis=0)
    unlike = np.abs(overlaid[0] - usual).sum(axis=1) / (np.abs(usual).sum(axis=1) + 1e-6)
    if np.abs(usual).max() > 1 and unlike.mean() < 0.7 and unlike.max() < 0.9:
        return True
    strengths = _strengths(slopes)
    least = 0.35 * max(_FAINTEST, np.percentile(strengths[1:], 35))
    if (strengths[0] > least).mean() <= share:
        return False
    # Lettering has strokes everywhere, but no straight edge to close the cells.
    wider, across = board.grown(side, 2), LEFT if side in (TOP, BOTTOM) else TOP
    closing = _strengths(_slopes(wider, across, _depth(wider, across)))[1:]
    return bool((closing[:, 0 if side in (TOP, LEFT) else -1] > least).mean() > share)


def _ruled_throughout(board: SeenBoard) -> bool:
    """Whether nearly all cells are parted, as the pieces of a fleet in rows are not."""
    both = (_strengths(_slopes(board, side, _depth(board, side)))[1:] for side in (TOP, LEFT))
    return all(np.percentile(s, 15) > max(1, 0.2 * np.median(s)) for s in both)


def _slopes(board: SeenBoard, side: int, lines: int) -> Pixels:
    """The change of colour where neighbours meet, in the line beyond a side and some within.

    The axes are the line, the third of its depth, the meeting, the step across it, and the colour.
    """
    view = board.band(side, -lines, 1, _ZOOM).astype(np.float32)
    view = view if side in (TOP, BOTTOM) else view.swapaxes(0, 1)
    view = view if side in (TOP, LEFT) else view[::-1]
    cells = view.reshape(lines + 1, _ZOOM, -1, 3)
    thirds = cells[:, 3:-3].reshape(lines + 1, 3, 6, -1, 3).mean(axis=2)
    meetings = np.arange(_ZOOM, view.shape[1], _ZOOM)[:, None] + np.arange(-5, 5)
    return np.asarray(thirds[:, :, meetings + 1] - thirds[:, :, meetings - 1])


def _strengths(slopes: Pixels) -> Pixels:
    """How plain each meeting is at its weakest, just where the grid's own lines have an edge."""
    steepness = np.abs(slopes).max(axis=4)
    steepest = np.median(steepness[1:], axis=(0, 1)).argmax(axis=1)
    near = np.abs(np.arange(steepness.shape[3]) - steepest[:, None]) <= 1
    return np.asarray((steepness * near).max(axis=3).min(axis=1))
