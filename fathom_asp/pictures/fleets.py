"""Read the fleet that is drawn near a grid, as whole ships, piece by piece or with counts.

Many thresholds and spacings each get a vote. The tallies and the solver have the last word.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from fathom_asp.formats.fleets import Fleet, counts_of
from fathom_asp.pictures import networks
from fathom_asp.pictures.board import SeenBoard
from fathom_asp.pictures.ink import Box, Pixels, inks, outlines

_ZOOM = 32
_GAPS = (0.0, 0.13, 0.2, 0.3, 0.45, 0.7)
"""The widest gap within a ship, as a share of its beam."""
_SPREADS = (1.6, 4.5)
"""The widest gap within a fleet, likewise."""
_CLEAR_GAP = 0.25
"""A narrower gap between two ships may be a hairline within one."""
_PITCHES = np.arange(0.8, 1.75, 0.025)[:, None]
_MOST_PIECES = 600
_TURNED = [1, 0, 3, 2, 4, 5]


def read_fleets(board: SeenBoard, margins: list[float]) -> dict[Fleet, float]:
    """The fleets that may be drawn, with their costs. Tallies fill `margins`, side by side."""
    reach = min(16, max(board.width, board.height, 8) + 2)
    rows, cols = board.picture.shape[:2]
    outline = np.array([[(0, 0), (cols, 0), (cols, rows), (0, rows)]], float)
    page = cv2.perspectiveTransform(outline, np.linalg.inv(board.matrix))[0]
    left, top = np.clip(page.min(axis=0) - 0.2, -reach, 0)
    size = np.array([board.width, board.height])
    right, bottom = np.clip(page.max(axis=0) + 0.2, size, size + reach)
    view = board.view(left, top, right, bottom, _ZOOM)
    above, after, below, before = margins
    grid = np.array([-before, -above, board.width + after, board.height + below])
    grid = (grid - (left, top, left, top)) * _ZOOM
    votes: dict[Fleet, float] = defaultdict(float)
    for ink in inks(view):
        for threshold in range(int(np.percentile(ink[::4, ::4], 20)) + 16, int(ink.max()), 24):
            mask = ink > threshold
            shapes = outlines(mask)
            boxes = [Box(*cv2.boundingRect(shape)) for shape in shapes]
            blobs = _blobs(mask, shapes, boxes, grid)
            seen: dict[Fleet, float] = {}
            for level in (True, False):
                for ships, lengths, weight in _fleets(blobs if level else blobs[:, _TURNED]):
                    options = [lengths]
                    if level and len(set(lengths)) == len(lengths):
                        options += _multiplied(ships, lengths, ink, boxes)
                    if level and (fuller := _with_times_signs(ships, lengths, ink, boxes)):
                        options.append(fuller)
                    for option in options:
                        fleet = tuple(sorted(option, reverse=True))
                        seen[fleet] = max(seen.get(fleet, 0), weight * sum(option))
            for fleet, weight in seen.items():
                if fleet[0] <= max(board.width, board.height):
                    votes[fleet] += weight
    # Any two buttons, or a row of like ones, could be a fleet, so those count less against others.
    varied = (votes[own] * (1 if len(own) > 2 and len({*own}) > 1 else 0.3) for own in votes)
    most = max(varied, default=1)
    best = sorted(votes, key=lambda fleet: -votes[fleet])[:30]
    return {own: 0.7 * max(0, math.log(most / votes[own])) + _oddness(own) for own in best}


def _oddness(fleet: Fleet) -> float:
    """Nearly every fleet has ships of each length, and a few more of each shorter one."""
    counts = counts_of(fleet)
    steps = [shorter - longer for shorter, longer in pairwise(counts)]
    return 1.5 * (min(steps) < 0) + 0.7 * max(0, max(steps) - 2)


def _blobs(mask: Pixels, shapes: list[Pixels], boxes: list[Box], grid: Pixels) -> Pixels:
    """Solid shapes off the grid: left, top, width, height, share inked, cells from the grid."""
    blobs = []
    for outline, (x, y, width, height) in zip(shapes, boxes, strict=True):
        if not 0.2 * _ZOOM <= min(width, height) <= 1.4 * _ZOOM:
            continue
        away = max(grid[0] - x - width, grid[1] - y - height, x - grid[2], y - grid[3])
        area, hull = cv2.contourArea(outline), cv2.contourArea(cv2.convexHull(outline))
        if away > -0.1 * _ZOOM and area > max(0.48 * (width - 1) * (height - 1), 0.85 * hull):
            inked = mask[y : y + height, x : x + width].mean()
            blobs.append((x, y, width, height, inked, max(0, away) / _ZOOM))
    return np.array(blobs, float).reshape(-1, 6)


def _fleets(blobs: Pixels) -> Iterator[tuple[Pixels, list[int], float]]:
    """Each way to take some of these shapes for level ships: their places, lengths and weight."""
    blobs = blobs[blobs[:, 2] > 0.72 * blobs[:, 3]]
    while len(blobs) >= 2:
        heights = np.bincount(blobs[:, 3].astype(int), weights=blobs[:, 2] * blobs[:, 4])
        beam = int(np.convolve(heights, (1, 2, 1), "same").argmax())
        alike = np.abs(blobs[:, 3] - beam) <= 0.17 * beam + 0.5
        pieces, blobs = blobs[alike], blobs[~alike]
        if not 2 <= len(pieces) <= _MOST_PIECES:
            continue
        pieces = pieces[pieces[:, 4] > 0.55 * np.median(pieces[:, 4])]
        for group in _groups(pieces, beam):
            nearness = 1 / (1 + group[:, 5].min()) ** 2
            for ships, clearness in _ships(group, beam):
                if lengths := _in_cells((ships[:, 1] - ships[:, 0]) / np.median(group[:, 3])):
                    yield ships, lengths, nearness * clearness


def _groups(pieces: Pixels, beam: int) -> Iterator[Pixels]:
    """The pieces that lie together."""
    starts, ends = pieces[:, :2], pieces[:, :2] + pieces[:, 2:4]
    gaps = np.maximum(starts[:, None] - ends, starts - ends[:, None]).max(axis=2)
    groups = set()
    for spread in _SPREADS:
        near, labels = gaps < spread * beam, np.arange(len(pieces))
        while ((merged := np.where(near, labels, len(pieces)).min(axis=1)) != labels).any():
            labels = merged[merged]
        groups |= {tuple(np.flatnonzero(labels == label)) for label in set(labels.tolist())}
    return (pieces[list(group)] for group in sorted(groups) if len(group) >= 2)


def _ships(pieces: Pixels, beam: int) -> Iterator[tuple[Pixels, float]]:
    """Each ship's left, right, middle and beam, for each guess at which gaps lie within ships.

    A guess is less clear if it parts ships at a hairline, as blur closes only some of those.
    """
    pieces = pieces[np.argsort(pieces[:, 1] + pieces[:, 3] / 2)]
    middles = pieces[:, 1] + pieces[:, 3] / 2
    row = np.cumsum(np.diff(middles, prepend=middles[0]) > 0.35 * beam)
    order = np.lexsort((pieces[:, 0], row))
    starts, ends = pieces[order, 0], pieces[order, 0] + pieces[order, 2]
    gaps = np.where(np.diff(row[order]), np.inf, starts[1:] - ends[:-1])
    for breaks in dict.fromkeys(tuple(gaps > gap * beam) for gap in _GAPS):
        first, last = [True, *breaks], [*breaks, True]
        ships = [starts[first], ends[last], middles[order][first], pieces[order, 3][first]]
        narrowest = gaps[list(breaks)].min(initial=beam) / beam
        yield np.column_stack(ships), min(1, narrowest / _CLEAR_GAP) ** 2


def _in_cells(lengths: Pixels) -> list[int] | None:
    """The cells in ships that are this many beams long, if one spacing of pieces fits them all."""
    if len(lengths) < 2 or lengths.max() < 1.6:
        return None
    single = lengths.min() if lengths.min() < 1.35 else 1
    steps = (lengths - single) / _PITCHES
    misfit = np.abs(steps - steps.round()).max(axis=1) * _PITCHES[:, 0]
    best = (misfit + 0.05 * np.abs(_PITCHES[:, 0] - 1.1)).argmin()
    cells: list[int] = (steps[best].round().astype(int) + 1).tolist()
    return cells if misfit[best] < 0.25 else None


def _level_with(middle: float, beam: float, boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if abs(box.top + box.height / 2 - middle) < 0.4 * beam]


def _multiplied(
    ships: Pixels, lengths: list[int], ink: Pixels, boxes: list[Box]
) -> Iterator[list[int]]:
    """The fleet, if one ship of each kind is drawn with its count after it, or before it."""
    after, before = [], []
    for left, right, middle, beam in ships.tolist():
        near = [
            box
            for box in _level_with(middle, beam, boxes)
            if 0.45 * beam < box.height < 1.5 * beam and box.width < box.height
            if 0 < max(box.left - right, left - box.left - box.width) < 8 * beam
        ]
        if not near:
            return
        costs = networks.costs("tallies", [networks.glyph_patch(ink, box) for box in near])
        digits = sorted(
            (b.left, c.argmin()) for b, c in zip(near, costs, strict=True) if c[1:10].min() < 0.3
        )
        after.append(next((int(count) for x, count in digits if x > right), 0))
        before.append(next((int(count) for x, count in digits[::-1] if x < left), 0))
    for counts in filter(all, (after, before)):
        yield [n for n, count in zip(lengths, counts, strict=True) for _ in range(count)]


def _with_times_signs(
    ships: Pixels, lengths: list[int], ink: Pixels, boxes: list[Box]
) -> list[int] | None:
    """The fleet, if only some kinds are counted, as in `o × 12`. Our own pictures have that."""
    fleet = [*lengths]
    for length, (_, right, middle, beam) in zip(lengths, ships.tolist(), strict=True):
        if lengths.count(length) > 1:
            continue
        level = _level_with(middle, beam, boxes)
        near = sorted(box for box in level if 0 < box.left - right < 3 * beam)
        if 2 <= len(near) <= 3 and 0.3 * beam < near[0].width < 1.3 * near[0].height < beam:
            costs = networks.costs("tallies", [networks.glyph_patch(ink, b) for b in near[1:]])
            if all(own[:10].min() < 0.3 for own in costs):
                fleet += [length] * (int("".join(str(own.argmin()) for own in costs)) - 1)
    return fleet if fleet != lengths else None
