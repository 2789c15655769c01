"""Tell ink from paper, whatever their colours."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cut(self, picture: Pixels, margin: int) -> Pixels:
        return picture[
            max(0, self.top - margin) : self.top + self.height + margin,
            max(0, self.left - margin) : self.left + self.width + margin,
        ]


def inks(view: Pixels) -> tuple[Pixels, Pixels]:
    """Two grey pictures: one where dark or coloured ink is bright, and one for light ink."""
    grey = cv2.cvtColor(view, cv2.COLOR_RGB2GRAY)
    red, green, blue = cv2.split(view)
    dark = cv2.addWeighted(grey, 0.6, cv2.min(cv2.min(red, green), blue), 0.4, 0)
    light = cv2.addWeighted(grey, 0.6, cv2.max(cv2.max(red, green), blue), 0.4, 0)
    return cv2.bitwise_not(dark), light


def distance(one: Pixels, other: Pixels) -> Pixels:
    """How unlike colours are, from 0 to 255. Brightness counts most: JPEG smears the rest."""
    gap = np.subtract(one, other, dtype=np.float32)
    return np.asarray(np.sqrt((gap * gap) @ np.array([0.3, 0.55, 0.15], np.float32)))


def blueness(colours: Pixels) -> Pixels:
    return np.asarray(colours[..., 2] - colours[..., 0])


def outlines(mask: Pixels) -> list[Pixels]:
    """The outer edge of each patch of a mask, even of one that lies in a hole of another."""
    # Asking for the nesting takes quadratic time. The edge of a hole runs the other way round.
    edges, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return [edge for edge in edges if len(edge) > 1 and cv2.contourArea(edge, oriented=True) <= 0]
