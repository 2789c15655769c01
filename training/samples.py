"""Made-up tallies and cells, worn as screenshots and scans wear them, each with its class."""

import random
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from fathom_asp.pictures import networks
from fathom_asp.pictures.ink import Box, Pixels, distance
from fathom_asp.pictures.networks import MARKS, NUMBERS, OTHER, QUESTION

Colour = tuple[int, ...]
Points = NDArray[np.float64]

# Letters that pass for digits in some font, such as O, l, S and g, are left out.
_LETTERS = "AACDEEFFHHJKLMNPRTUVWXYacdefhkmnprtuvwxy×+=-#%*<>"
_SIDE = 96
"""A cell is drawn this wide, in the middle of a canvas half as wide again."""
_CANVAS = _SIDE * 3 // 2
uniform = random.uniform


def chance(share: float) -> bool:
    return random.random() < share


def _worn(picture: Pixels, scale: float, size: tuple[int, int]) -> Pixels:
    """Shrunk, perhaps blurred, speckled and saved as JPEG, then enlarged to `size`."""
    how = cv2.INTER_AREA if chance(0.85) else cv2.INTER_LINEAR
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)
    if chance(0.4):
        small = cv2.GaussianBlur(small, (0, 0), uniform(0.3, 0.8))
    if chance(0.15):
        noise = np.random.normal(0, uniform(1, 5), small.shape)
        small = (small + noise).clip(0, 255).astype(np.uint8)
    if chance(0.5):
        top, left = random.randrange(8), random.randrange(8)
        shifted = cv2.copyMakeBorder(small, top, 0, left, 0, cv2.BORDER_REPLICATE)
        _, data = cv2.imencode(".jpg", shifted, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 90)])
        small = np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))[top:, left:]
    return cv2.resize(small, size, interpolation=cv2.INTER_CUBIC)


@cache
def _letter(font: Path, letter: str) -> Pixels:
    face = ImageFont.truetype(font, 56)
    image = Image.new("L", (int(face.getlength(letter)) + 3, 80))
    ImageDraw.Draw(image).text((1, 60), letter, 255, face, anchor="ls")
    return np.asarray(image)


def _written(font: Path, text: str) -> Pixels:
    canvas = np.zeros((96, 144), np.uint8)
    left, spacing = 24, random.randint(-7, 1)
    for letter in text:
        image = _letter(font, letter)[:, : 144 - left]
        part = canvas[8:88, left : left + image.shape[1]]
        np.maximum(part, image, out=part)
        left += image.shape[1] + spacing
    return canvas


def _no_number(font: Path) -> Pixels:
    """What else is found beside a grid: words, ships, the hole of a digit, a badge round one."""
    kind = random.random()
    if kind < 0.4:
        return _written(font, "".join(random.choices(_LETTERS, k=random.choice((1, 1, 2)))))
    canvas = np.zeros((_CANVAS, _CANVAS), np.uint8)
    if kind < 0.6:
        cv2.fillPoly(canvas, [_placed(_outline(random.choice("o<>^v#")) * 0.5)], (255,))
    elif kind < 0.7:
        _water_mark(canvas, (255,), 0.7)
    elif kind < 0.8:
        oval = _outline("o") * (uniform(0.2, 0.4), 0.5)
        cv2.fillPoly(canvas, [_placed(oval)], (255,))
    else:
        badge = [_placed(_outline(random.choice("o#")) * uniform(0.75, 0.95))]
        if chance(0.5):
            cv2.fillPoly(canvas, badge, (255,))
        else:
            cv2.polylines(canvas, badge, True, (255,), random.randint(2, 6))
        if chance(0.8):
            canvas[24:120] ^= np.roll(_written(font, random.choice("0123456789")), 30, axis=1)
    return canvas[24:120]


def tally(fonts: list[list[Path]]) -> tuple[Pixels, int]:
    """A patch for the tally network. `fonts` holds a list of files for each family."""
    font = random.choice(random.choice(fonts))
    label = random.choices(
        [random.randrange(10), random.randrange(10, 20), random.randrange(20, NUMBERS), QUESTION],
        [70, 17, 9, 4],
    )[0]
    ink = _written(font, "?" if label == QUESTION else str(label))
    if chance(0.17):
        label, ink = OTHER, _no_number(font)
    elif chance(0.04):
        x, y, width, height = cv2.boundingRect(ink)
        rise = random.choice((0, height // 2))
        ends = (x - 4, y + height // 2 + rise), (x + width + 4, y + height // 2 - rise)
        cv2.line(ink, *ends, (255,), random.randint(2, 4))
    if chance(0.2):
        ink = cv2.dilate(ink, np.ones((random.randint(1, 3), random.randint(1, 3)), np.uint8))
    turn = cv2.getRotationMatrix2D((60, 48), random.gauss(0, 1.5), 1)
    turn[0, :2] *= uniform(0.8, 1.15)
    turn[:, 2] += uniform(-4, 4), uniform(-4, 4)
    ink = cv2.warpAffine(ink, turn, (144, 96))
    contrast = uniform(35, 120) if chance(0.25) else uniform(120, 255)
    shades = np.linspace(0, 1, 256) ** uniform(0.7, 1.4) * contrast + uniform(0, 255 - contrast)
    pixels_high = uniform(6, 11) if chance(0.5) else uniform(11, 30)
    zoom = uniform(0.4, 0.9)
    size = round(144 * zoom), round(96 * zoom)
    worn = _worn(cv2.LUT(ink, shades.astype(np.uint8)), pixels_high / 40, size)
    x, y, width, height = cv2.boundingRect((cv2.resize(ink, size) > 60).astype(np.uint8))
    if height < 3:
        return tally(fonts)
    left, top, right, bottom = (round(random.gauss(0.01, 0.035) * height) for _ in range(4))
    box = Box(
        max(0, x - left), max(0, y - top), max(2, width + left + right), height + top + bottom
    )
    return networks.glyph_patch(worn, box), label


def _placed(points: Points) -> Pixels:
    return np.asarray(np.round(points * _SIDE + _CANVAS / 2), np.int32)


def _outline(mark: str, radius: float | None = None) -> Points:
    """A piece one unit wide, about the origin. `radius` rounds its square corners."""
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False) + np.pi / 48
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    if mark == "o":
        return ring / 2
    if mark == "*":
        return np.array([(-0.5, 0), (0, -0.5), (0.5, 0), (0, 0.5)])
    if radius is None:
        radius = uniform(0, 0.24) if chance(0.4) else 0
    points: Points = np.sign(ring) * (0.5 - radius) + ring * radius
    if mark == "#":
        return points
    bow = ring[:, 0] < 0
    depth = 0.5 if chance(0.6) else uniform(0.4, 1 - radius)
    # Round, pointed like an arch, or a triangle.
    power = random.choices([1, uniform(1.2, 1.7), 2], [7, 1.5, 1.5])[0]
    curve = np.sign(ring[bow]) * np.abs(ring[bow]) ** power
    points[bow] = curve * (depth, 0.5) + (depth - 0.5, 0)
    if chance(0.3):
        points[~bow, 0] += uniform(0, 0.25)  # It reaches for the next piece.
    if mark in ">v":
        points[:, 0] *= -1
    return points[:, ::-1] if mark in "^v" else points


def _water_mark(canvas: Pixels, colour: Colour, size: float) -> None:
    kind, thickness = random.random(), random.randint(2, 9)
    if kind < 0.5:
        count = random.choice((1, 2, 2, 3, 3, 4, 5))
        size = uniform(0.3, 0.9) * size if count < 4 else uniform(0.8, 1)
        along = np.linspace(-0.5, 0.5, 40)
        swell = np.sin(along * uniform(1, 3) * 2 * np.pi + uniform(0, 7))
        swell = (np.abs(swell) * 2 - 1 if chance(0.2) else swell) * uniform(0.03, 0.11)
        step = uniform(0.6, 1) / max(count, 2)
        rises = (np.arange(count) - (count - 1) / 2) * step
        strokes = [np.column_stack([along, swell + rise]) * size for rise in rises]
        thickness = max(2, min(thickness, int(step * size * _SIDE * 0.55)))
    elif kind < 0.54:  # Hatching.
        starts = np.arange(-0.9, 0.9, uniform(0.14, 0.3))
        slant = random.choice((-1, 1))
        spans = [np.array([max(-0.5, -0.5 - s), min(0.5, 0.5 - s)]) for s in starts]
        strokes = [np.column_stack([x * slant, x + s]) for x, s in zip(spans, starts, strict=True)]
        thickness = min(thickness, 5)
    elif kind < 0.72:
        arm = uniform(0.1, 0.48) * size
        strokes = [np.array([(-arm, -arm), (arm, arm)]), np.array([(-arm, arm), (arm, -arm)])]
        thickness += random.choice((0, 0, 4))
    else:
        dot = _outline("o") * uniform(0.06, 0.3) if chance(0.8) else _outline("#") * 0.14
        cv2.fillPoly(canvas, [_placed(dot)], colour)
        return
    cv2.polylines(canvas, [_placed(stroke) for stroke in strokes], False, colour, thickness)


def _colour(*unlike: Colour, by: float = 60) -> Colour:
    for attempt in range(1000):
        grey = random.choice((0, 255, uniform(0, 255), uniform(0, 255)))
        colour = np.array([grey] * 3) + np.random.normal(0, random.choice((2, 25, 90)), 3)
        colour = colour.clip(0, 255).round()
        if all(distance(colour, np.array(other)) >= by - attempt for other in unlike):
            break
    return tuple(map(int, colour))


def _tint(paper: Colour) -> Colour:
    share = uniform(0.12, 0.6) if chance(0.8) else 1
    other = _colour(paper, by=80)
    return tuple(round(a + (b - a) * share) for a, b in zip(paper, other, strict=True))


def _piece(canvas: Pixels, mark: str, paper: Colour, ground: Colour, room: float) -> None:
    size = uniform(0.55, 1.0) if chance(0.9) else uniform(0.45, 0.6)
    if mark == "#":
        size = uniform(0.56, 1.02)
    size = max(min(size, 0.53), size * room)
    points = _outline(mark) * size
    if mark == "*" and chance(0.4):
        points = _outline("#") * uniform(0.33, 0.46)
    elif mark == "#" and chance(0.15):  # Joined to the pieces on both sides.
        points = np.sign(points) * random.choice([(0.55, size / 2), (size / 2, 0.55)])
    shape, colour = [_placed(points)], _colour(ground, by=55)
    if chance(0.3):
        colour = paper if chance(0.4) else _colour()
        cv2.fillPoly(canvas, shape, colour)
        cv2.polylines(canvas, shape, True, _colour(ground, by=90), random.randint(2, 8))
    else:
        if chance(0.1):
            cv2.fillPoly(canvas, [shape[0] + random.randint(2, 6)], [c // 2 for c in ground])
        cv2.fillPoly(canvas, shape, colour)
    if mark != "*" and chance(0.22):
        dot = _outline(random.choice("ooo#")) * size * uniform(0.1, 0.36)
        cv2.fillPoly(canvas, [_placed(dot)], ground if chance(0.5) else _colour(colour))
    elif chance(0.1):  # A gloss.
        shine = np.linspace(0, uniform(0.1, 0.4), _CANVAS)[:, None, None]
        inside = cv2.fillPoly(np.zeros(canvas.shape[:2], np.uint8), shape, (1,)) > 0
        canvas[inside] = (canvas * (1 - shine) + random.choice((0, 255)) * shine)[inside]


def cell() -> tuple[Pixels, int]:
    """A patch for the cell network."""
    mark = random.choices(MARKS, [3, 2, 2, 2, 2, 3, 1, 6, 2])[0]
    paper = ground = _colour()
    rule = _colour(paper, by=20)
    canvas = np.full((_CANVAS, _CANVAS, 3), paper, np.uint8)
    tiled = chance(0.3)
    square = _outline("#", uniform(0, 0.3) if tiled else 0)
    flat_tint = mark == "#" and chance(0.3)
    if flat_tint or (mark != "." and chance(0.35)):
        ground = _tint(paper)
        cv2.fillPoly(canvas, [_placed(square * (1 if chance(0.7) else uniform(0.85, 1)))], ground)
    for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if chance(0.2):
            neighbour = _outline(random.choice("o#")) * uniform(0.8, 1) + step
            cv2.fillPoly(canvas, [_placed(neighbour)], _colour())
    if not tiled:
        thickness = random.randint(1, 8) if chance(0.8) else random.randint(8, 13)
        dashes = random.choice((1, 1, 1, 1, 4, 6))
        for side in (-0.5, 0.5):
            starts = np.arange(-1, 1, 1 / dashes)[:, None] + (0, 1 if dashes == 1 else 0.4 / dashes)
            upright = np.dstack([starts * 0 + side, starts])
            for line in (upright, upright[..., ::-1]):
                heavy = min(18, thickness * (3 if chance(0.1) else 1))
                cv2.polylines(canvas, list(_placed(line)), False, rule, heavy)
    room = uniform(0.78, 0.96) if tiled else 1
    if tiled:
        tile = cv2.fillPoly(canvas[..., 0] * 0, [_placed(square * room)], (1,))
        canvas[tile == 0] = rule
    if mark == "~":
        _water_mark(canvas, _colour(ground, by=30) if chance(0.7) else _tint(ground), 1)
    elif flat_tint and chance(0.3):
        cv2.fillPoly(canvas, [_placed(_outline("o") * uniform(0.06, 0.25))], _colour(ground))
    elif mark != "." and not flat_tint:
        _piece(canvas, mark, paper, ground, room)
    pixels_wide = uniform(13, 22) if chance(0.5) else uniform(22, 48)
    worn = _worn(canvas, pixels_wide / _SIDE, (72, 72))
    left, top, right, bottom = (round(12 + random.gauss(0, 1.2)) for _ in range(4))
    crop = worn[top : 72 - bottom, left : 72 - right]
    return networks.cell_patch(crop, np.array(paper)), MARKS.index(mark)
