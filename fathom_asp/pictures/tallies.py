"""Read the tallies beside a grid: on any side, in any colour, bare or in badges or cells."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from fathom_asp.pictures import networks
from fathom_asp.pictures.board import BOTTOM, LEFT, SIDES, TOP, SeenBoard
from fathom_asp.pictures.grids import SMALLEST_SIDE
from fathom_asp.pictures.ink import Box, Pixels, inks, outlines
from fathom_asp.pictures.networks import NUMBERS, OTHER, QUESTION, ranked

_ZOOM = 40
_REACH = 2.2
"""How many cells from the grid a tally may end."""
_FAINTEST = 16

Tally = dict[int | None, float]


class TallyLine(NamedTuple):
    """The ranked readings of each tally along one side. `reach` is where they end, in cells."""

    tallies: list[Tally]
    side: int
    reach: float
    merit: float

    @property
    def best(self) -> list[int | None]:
        return [next(iter(tally)) for tally in self.tallies]


class _Glyph(NamedTuple):
    """Ink that may be a number. It stands out at `levels` thresholds."""

    place: int
    depth: float
    box: Box
    levels: int
    contrast: float
    light: bool
    chances: Pixels

    @property
    def belief(self) -> float:
        return 1 - float(self.chances[OTHER])


def without_tally_cells(board: SeenBoard) -> SeenBoard | None:
    """The grid less any outer cells that hold its tallies. None if there are numbers all over."""
    for side in SIDES:
        if _holds_numbers(board, side):
            board = board.grown(side, -1)
            if min(board.height, board.width) < SMALLEST_SIDE or _holds_numbers(board, side):
                return None
    return board


def _holds_numbers(board: SeenBoard, side: int) -> bool:
    glyphs = _Band(board, side, -1.05, 0.3).glyphs()
    glyphs = [g for g in glyphs if -0.7 < g.depth < -0.15 and g.levels > 1]
    sure = {g.place: g.chances.argmax() for g in glyphs if g.chances[:NUMBERS].max() > 0.9}
    length = board.width if side in (TOP, BOTTOM) else board.height
    # Hollow submarines pass for noughts.
    return len(sure) >= max(3, 0.3 * length) and sum(map(bool, sure.values())) >= 2


def read_tallies(board: SeenBoard, sides: tuple[int, int]) -> list[TallyLine]:
    """The lines of numbers on two opposite sides, likeliest first."""
    lines = [line for side in sides for line in _Band(board, side, 0, _REACH).lines()]
    lines.sort(key=lambda line: -line.merit)
    if len(lines) > 1 and _alike(lines[0].best, lines[1].best):
        both = list(map(_agreed, lines[0].tallies, lines[1].tallies))
        return [line._replace(tallies=both) for line in lines[:2]]
    return lines


def _alike(one: list[int | None], other: list[int | None]) -> bool:
    pairs = [pair for pair in zip(one, other, strict=True) if pair != (None, None)]
    return sum(first == second for first, second in pairs) > 0.7 * len(pairs)


def _agreed(one: Tally, other: Tally) -> Tally:
    """One tally, printed at both ends of its line."""
    return ranked({n: one.get(n, 10) + other.get(n, 10) + (n is None) for n in one | other})


def _counts_up(numbers: list[int | None]) -> bool:
    """Whether these only number the lines."""
    count = len(numbers)
    runs = (range(count), range(1, count + 1), range(count, 0, -1))
    hits = max(sum(a == b for a, b in zip(numbers, run, strict=True)) for run in runs)
    return hits >= 3 and hits > 0.75 * sum(number is not None for number in numbers)


class _Band:
    """The strip beside one side of a grid, with a place for each line of cells."""

    def __init__(self, board: SeenBoard, side: int, near: float, far: float) -> None:
        self._side, self._near, self._far = side, near, far
        self._level = side in (TOP, BOTTOM)
        self._places = board.width if self._level else board.height
        self._most = board.height if self._level else board.width
        self._least_height = _ZOOM * float(np.clip(6 / board.pitch, 0.15, 0.25))
        self._inks = inks(board.band(side, near, far, _ZOOM))

    def lines(self) -> Iterator[TallyLine]:
        """The likeliest run of glyphs of one size at one depth, and the likeliest elsewhere."""
        glyphs = self.glyphs()
        for _ in range(2):
            anchors = [glyph for glyph in glyphs if glyph.belief > 0.8]
            if not anchors:
                return
            shapes = {(round(g.depth * 10), g.box.height // 3): g for g in anchors}.values()
            anchor = max(shapes, key=lambda anchor: self._merit(anchor, glyphs))
            anchor = _typical([glyph for glyph in anchors if self._beside(anchor, glyph)])
            line = self._line(anchor, [glyph for glyph in glyphs if self._beside(anchor, glyph)])
            if any(n is not None for n in line.best) and not _counts_up(line.best):
                yield line
            glyphs = [glyph for glyph in glyphs if abs(glyph.depth - anchor.depth) > 0.45]

    def glyphs(self) -> list[_Glyph]:
        found = []
        for light, ink in enumerate(self._inks):
            for box, levels in _distinct(self._boxes(ink)):
                crop = box.cut(ink, 2)
                contrast = float(crop.max()) - float(np.partition(crop, 8, axis=None)[8])
                if contrast >= _FAINTEST:
                    place, depth = self._position(box)
                    found.append((int(place), depth, box, levels, contrast, bool(light)))
        if not found:
            return []
        patches = [networks.glyph_patch(self._inks[glyph[5]], glyph[2]) for glyph in found]
        chances = np.exp(-networks.costs("tallies", patches))
        return [_Glyph(*glyph, its) for glyph, its in zip(found, chances, strict=True)]

    def _position(self, box: Box) -> tuple[float, float]:
        """The centre of a box in cells: along the side, and away from the grid."""
        x, y = (box.left + box.width / 2) / _ZOOM, (box.top + box.height / 2) / _ZOOM
        along, across = (x, y) if self._level else (y, x)
        return along, self._far - across if self._side in (TOP, LEFT) else self._near + across

    def _boxes(self, ink: Pixels) -> Counter[Box]:
        """What stands alone near the middle of a place, at each threshold in turn."""
        boxes: Counter[Box] = Counter()
        rows, cols = ink.shape
        for threshold in range(int(np.percentile(ink, 10)) + 8, int(ink.max()), 9):
            parts = [
                Box(x, y, width, height)
                for x, y, width, height in map(cv2.boundingRect, outlines(ink > threshold))
                if 4 <= height <= _ZOOM and width <= 1.1 * _ZOOM
                if x > 0 and y > 0 and x + width < cols and y + height < rows
            ]
            for box in self._joined(parts):
                centred = abs(self._position(box)[0] % 1 - 0.5) < 0.28
                if centred and box.height >= self._least_height:
                    boxes[box] += 1
        return boxes

    def _joined(self, parts: list[Box]) -> Iterator[Box]:
        """Put together the digits of a number, and the pieces of a digit that thin ink breaks."""
        places: dict[int, list[Box]] = {}
        for part in sorted(parts):
            boxes = places.setdefault(int(self._position(part)[0]), [])
            for index, box in enumerate(boxes):
                if whole := _union(box, part):
                    boxes[index] = whole
                    break
            else:
                boxes.append(part)
        return (box for boxes in places.values() for box in boxes)

    def _beside(self, anchor: _Glyph, glyph: _Glyph) -> bool:
        in_line = abs(glyph.depth - anchor.depth) < (0.2 if self._level else 0.32)
        return in_line and 0.62 < glyph.box.height / anchor.box.height < 1.5

    def _merit(self, anchor: _Glyph, glyphs: list[_Glyph]) -> float:
        """About the share of places that have a number like this one; less if they lie far out."""
        best: dict[int, float] = {}
        for glyph in glyphs:
            if self._beside(anchor, glyph):
                fit = glyph.belief * _likeness(glyph, anchor) * min(1, glyph.levels / 3)
                best[glyph.place] = max(best.get(glyph.place, 0), fit)
        return sum(best.values()) / self._places / (1 + max(0, anchor.depth - 0.7) ** 2 * 2)

    def _line(self, anchor: _Glyph, glyphs: list[_Glyph]) -> TallyLine:
        contrast = float(np.median([glyph.contrast for glyph in glyphs if glyph.belief > 0.8]))
        tallies = []
        for place in range(self._places):
            here = [g for g in glyphs if g.place == place and g.contrast > 0.12 * contrast]
            here = [g for g in here if g.belief > 0.5 or _likeness(g, anchor) > 0.7]
            if sum(glyph.levels for glyph in here) > 1:
                tallies.append(self._ranked(_pooled(here, anchor), 3.5))
            else:
                tallies.append(self._unseen(place, anchor, contrast))
        half = (anchor.box.height if self._level else anchor.box.width) / 2 / _ZOOM
        return TallyLine(tallies, self._side, anchor.depth + half, self._merit(anchor, glyphs))

    def _ranked(self, costs: Pixels, stray: float) -> Tally:
        """`stray` is the cost of taking ink where a tally belongs for something else."""
        options: Tally = {n: costs[n] + (n > 9) for n in range(min(NUMBERS, self._most + 1))}
        options[None] = min(costs[QUESTION], costs[OTHER] + stray)
        return ranked(options)

    def _unseen(self, place: int, anchor: _Glyph, contrast: float) -> Tally:
        """A place where nothing stood alone. It is hidden, unless its ink runs into other ink."""
        shift = (place - anchor.place) * _ZOOM
        x, y, width, height = anchor.box
        box = Box(x + shift * self._level, y + shift * (not self._level), width, height)
        ink = self._inks[anchor.light]
        crop = box.cut(ink, 0)
        if not crop.size or np.ptp(crop) < max(_FAINTEST, 0.3 * contrast):
            return {None: 0}
        costs = networks.costs("tallies", [networks.glyph_patch(ink, box)])[0]
        return self._ranked(costs / 3, 0.5)


def _union(one: Box, other: Box) -> Box | None:
    """The box round two parts of one number; `other` starts no further left."""
    top, bottom = min(one.top, other.top), max(one.top + one.height, other.top + other.height)
    width = max(one.left + one.width, other.left + other.width) - one.left
    whole = Box(one.left, top, width, bottom - top)
    gap, shared = other.left - one.left - one.width, one.height + other.height - whole.height
    side_by_side = 0 <= gap < 0.55 * whole.height and shared > 0.55 * whole.height
    broken = gap <= 1 and shared > -0.12 * whole.height
    ringed = one.width > other.width + 6 and one.height > other.height + 6 and whole == one
    fits = whole.width <= 1.1 * _ZOOM and whole.height <= _ZOOM
    return whole if (side_by_side or broken) and fits and not ringed else None


def _distinct(boxes: Counter[Box]) -> Iterator[tuple[Box, int]]:
    """One box for each set that differ by a pixel or two, with their number."""
    kept: Counter[Box] = Counter()
    for box, count in boxes.most_common():
        near = (
            o
            for o in kept
            if all(abs(a - b) <= n for a, b, n in zip(o, box, (1, 1, 2, 2), strict=True))
        )
        kept[next(near, box)] += count
    return iter(kept.items())


def _typical(glyphs: list[_Glyph]) -> _Glyph:
    """The one nearest to the rest in depth and height."""
    traits = np.array([(glyph.depth * _ZOOM, glyph.box.height) for glyph in glyphs])
    apart = np.abs(traits[:, None] - traits).sum(axis=2)
    return glyphs[int((apart @ [glyph.levels for glyph in glyphs]).argmin())]


def _likeness(glyph: _Glyph, anchor: _Glyph) -> float:
    return float(np.exp(-8 * np.log(glyph.box.height / anchor.box.height) ** 2))


def _pooled(glyphs: list[_Glyph], anchor: _Glyph) -> Pixels:
    """One opinion from every box round a tally. Whole numbers outweigh their parts and holes."""
    weights = [
        g.levels * (g.belief + 0.1) ** 2 * _likeness(g, anchor) ** 2 * (g.box.width + 4) ** 2
        for g in glyphs
    ]
    return np.asarray(np.average([-np.log(g.chances + 1e-5) for g in glyphs], 0, weights))
