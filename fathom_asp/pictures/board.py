"""Where a grid lies in a picture, and straightened views of it and its surroundings."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.pictures.ink import Pixels

TOP, RIGHT, BOTTOM, LEFT = SIDES = range(4)
CELL_PIXELS = 48


@dataclass(frozen=True, eq=False)
class SeenBoard:
    """`matrix` takes a point, in cells from the top left corner, to its pixel in `picture`."""

    picture: Pixels
    matrix: Pixels
    height: int
    width: int

    def pixels(self, *points: tuple[float, float]) -> Pixels:
        return np.asarray(cv2.perspectiveTransform(np.array([points], float), self.matrix)[0])

    @property
    def centre(self) -> Pixels:
        return np.asarray(self.pixels((self.width / 2, self.height / 2))[0])

    @property
    def corners(self) -> Pixels:
        return self.pixels((0, 0), (self.width, 0), (self.width, self.height), (0, self.height))

    @property
    def pitch(self) -> float:
        """The side of a cell, in pixels."""
        area = cv2.contourArea(self.corners.astype(np.float32))
        return float(np.sqrt(area / (self.width * self.height)))

    @property
    def paper(self) -> Pixels:
        """The colour of the page round the grid."""
        step = max(1, int(self.pitch // 8))
        small = self.picture[::step, ::step]
        near = np.zeros(small.shape[:2], np.uint8)
        for reach, inside in ((2.5, 1), (0.15, 0)):
            across, down = self.width + reach, self.height + reach
            box = self.pixels((-reach, -reach), (across, -reach), (across, down), (-reach, down))
            cv2.fillPoly(near, [(box / step).astype(np.int32)], (inside,))
        return np.asarray(np.median(small[near > 0] if near.any() else small[0], axis=0))

    def holds(self, pixel: Pixels) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), pixel.tolist(), False) > 0

    def grown(self, side: int, by: int) -> "SeenBoard":
        """With more lines of cells on one side, or fewer."""
        shift = _moved(-by * (side == LEFT), -by * (side == TOP))
        if side in (TOP, BOTTOM):
            return replace(self, matrix=self.matrix @ shift, height=self.height + by)
        return replace(self, matrix=self.matrix @ shift, width=self.width + by)

    def turned(self, quarters: int) -> "SeenBoard":
        """As it is seen once the picture is turned anticlockwise by so many right angles."""
        if not quarters:
            return self
        matrix = self.matrix @ np.array([[0, -1, self.width], [1, 0, 0], [0, 0, 1]])
        return SeenBoard(self.picture, matrix, self.width, self.height).turned(quarters - 1)

    def cell_views(self) -> dict[Cell, Pixels]:
        """Each cell, straightened, in reading order."""
        view = self.view(0, 0, self.width, self.height, CELL_PIXELS)
        cells = view.reshape(self.height, CELL_PIXELS, self.width, CELL_PIXELS, 3).swapaxes(1, 2)
        return {Cell(r + 1, c + 1): cells[r, c] for r, c in np.ndindex(self.height, self.width)}

    def band(self, side: int, near: float, far: float, zoom: int) -> Pixels:
        """An upright view of what lies from `near` to `far` cells beyond one side."""
        left, top, right, bottom = {
            TOP: (0, -far, self.width, -near),
            RIGHT: (self.width + near, 0, self.width + far, self.height),
            BOTTOM: (0, self.height + near, self.width, self.height + far),
            LEFT: (-far, 0, -near, self.height),
        }[side]
        return self.view(left, top, right, bottom, zoom)

    def view(self, left: float, top: float, right: float, bottom: float, zoom: int) -> Pixels:
        """A rectangle, measured in cells, straightened and with `zoom` pixels to a cell."""
        size = round((right - left) * zoom), round((bottom - top) * zoom)
        corners = self.pixels((left, top), (right, top), (right, bottom), (left, bottom))
        x0, y0 = np.maximum(corners.min(axis=0) - 3, 0).astype(int)
        x1, y1 = np.maximum(corners.max(axis=0) + 4, 0).astype(int)
        source = self.picture[y0:y1, x0:x1]
        # Warping only samples, and would lose thin lines of a large picture.
        scale = min(1, zoom / self.pitch)
        if min(source.shape[:2]) * scale < 1:
            return np.zeros((size[1], size[0], 3), np.uint8)
        source = cv2.resize(source, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        to_source = _moved(-0.5, -0.5, scale) @ _moved(0.5 - x0, 0.5 - y0) @ self.matrix
        matrix = to_source @ _moved(left + 0.5 / zoom, top + 0.5 / zoom, 1 / zoom)
        paper = np.median(source[::3, ::3].reshape(-1, 3), axis=0).tolist()
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(source, matrix, size, flags=flags, borderValue=paper)


def _moved(x: float, y: float, scale: float = 1) -> Pixels:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], float)
