"""Measure the shape in the middle of a cell: how large it is, and how round its corners are."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from fathom_asp.pictures.board import CELL_PIXELS
from fathom_asp.pictures.ink import Pixels, distance, outlines

_ROUNDEST_SQUARE = 0.37
"""A circle's corners have the radius 0.5."""

_FINE = 2 * CELL_PIXELS
_FROM_CENTRE = np.abs(np.indices((CELL_PIXELS, CELL_PIXELS)) - (CELL_PIXELS - 1) / 2).max(axis=0)
_BODY = (_FROM_CENTRE > 6) & (_FROM_CENTRE < 10)
"""Clear of a dot in the centre, and within all but the smallest pieces."""


class Silhouette(NamedTuple):
    """`beam` is a share of the cell. `radii` are its corners', as shares of that, least first."""

    mask: Pixels
    colour: Pixels
    beam: float
    radii: list[float]

    @property
    def radius(self) -> float:
        return float(np.median(self.radii))

    @property
    def is_square(self) -> bool:
        return (
            self.beam > 0.42
            and self.radii[2] < _ROUNDEST_SQUARE
            and self.radii[2] < self.radii[0] + 0.2
        )

    @property
    def is_disc(self) -> bool:
        return self.beam > 0.42 and self.radius > _ROUNDEST_SQUARE

    def fills(self, tile: "Silhouette") -> bool:
        return self.beam > 0.93 * min(tile.beam, 0.92) and self.radii[2] < tile.radius + 0.12

    def lies_within(self, tile: "Silhouette", pitch: float) -> bool:
        """Whether it is smaller or rounder than an empty tile, as a tint is not."""
        share = self.beam / (tile.beam or 0.9)
        return share < max(0.84, min(0.93, 1 - 4 / pitch)) or (
            share < 0.96 and self.radii[0] > tile.radius + 0.1
        )


def silhouette(cell: Pixels) -> Silhouette:
    """That of a piece, of the inside of a hollow one, or of an empty tile."""
    colour = np.median(cell[_BODY], axis=0)
    unlike = distance(cell, colour)
    edge = max(np.percentile(unlike[3:-3, 3:-3], 93), 0.25 * np.percentile(unlike, 99), 8)
    alike: Pixels = (cv2.resize(unlike, (_FINE, _FINE)) < edge / 2).astype(np.uint8)
    # This parts a piece from rules of its own colour, and leaves square corners as they are.
    alike = cv2.morphologyEx(alike, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8), borderValue=(0,))
    centre = _FINE / 2, _FINE / 2
    central = [s for s in outlines(alike) if cv2.pointPolygonTest(s, centre, False) > 0]
    mask = np.zeros((_FINE, _FINE), np.uint8)
    if not central:
        return Silhouette(mask[::2, ::2], colour, 0, [0.5] * 4)
    shape = min(central, key=lambda s: abs(cv2.contourArea(s) - (0.6 * _FINE) ** 2))
    left, top, width, height = cv2.boundingRect(shape)
    corners = [(x, y) for x in (left, left + width - 1) for y in (top, top + height - 1)]
    cuts = np.abs(shape - corners).sum(axis=2).min(axis=0)
    beam = min(width, height)
    radii = sorted((cuts / (2 - np.sqrt(2)) / beam).tolist())
    return Silhouette(cv2.fillPoly(mask, [shape], (1,))[::2, ::2], colour, beam / _FINE, radii)


def odds_of_no_shape(
    square: Silhouette,
    ends: Sequence[Silhouette],
    submarines: Sequence[Silhouette],
    roundest: float,
    pitch: float,
) -> float:
    """How much likelier a square is to mean any piece than a middle.

    A middle is as wide as the other pieces, and no rounder than the flat side of an end. Its
    size does not count if the `roundest` square on the board is plainly another kind.
    """
    flat = np.median([min(end.radii[1], end.radii[0] + 0.03) for end in ends] or [0.1])
    blur = 2.4 / (pitch * square.beam)
    odds = 40 * (square.radii[1] - max(flat + 0.08, blur + 0.04))
    beams = [piece.beam for piece in ends or submarines]
    if beams and square.radius > roundest - 0.14:
        odds = max(odds, 40 * ((0.87 if ends else 0.8) - square.beam / np.median(beams)))
    return float(np.clip(odds * min(1, pitch / 30) * 2, -9, 9))
