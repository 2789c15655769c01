"""The two small networks that name a tally and a cell's mark, and the patches that they take.

Their weights come from training/train.py. Both are three convolutions and two dense layers.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

import cv2
import numpy as np

from fathom_asp.pictures.ink import Box, Pixels, distance

NUMBERS = 40
"""The tally network's classes are the numbers below this, then a question mark, then all else."""
QUESTION, OTHER = NUMBERS, NUMBERS + 1
MARKS = "o<>^v#*~."
"""The cell network's classes. `#` is any square, even a tint; `~` is waves, a cross or a dot."""
FARTHEST = 9.0
"""What costs more is never read, however well it would fit."""
DOUBTFUL = 2.5
"""A place is in doubt if its second reading costs less than this."""

Value = TypeVar("Value")

_GLYPH_HEIGHT = 18
_BATCH = 256


def glyph_patch(ink: Pixels, box: Box) -> Pixels:
    """What lies in a box of a picture whose ink is bright, at one height and contrast."""
    crop = box.cut(ink, 1 + box.height // 10).astype(np.float32)
    ordered = np.sort(crop, axis=None)
    paper, darkest = ordered[ordered.size // 4], ordered[-1]
    scale = _GLYPH_HEIGHT / box.height
    width = max(1, min(32, round(crop.shape[1] * scale)))
    height = max(1, min(24, round(crop.shape[0] * scale)))
    small = cv2.resize(crop, (width, height), interpolation=cv2.INTER_AREA)
    patch = np.zeros((24, 32, 1), np.float32)
    top, left = (24 - height) // 2, (32 - width) // 2
    patch[top : top + height, left : left + width, 0] = (small - paper) / max(darkest - paper, 1)
    return patch.clip(0, 1)


def cell_patch(cell: Pixels, blank: Pixels) -> Pixels:
    """A cell without its colours: how far each pixel is from a blank cell, and from the middle."""
    small = cv2.resize(cell, (24, 24), interpolation=cv2.INTER_AREA).astype(np.float32)
    middle = np.median(small[7:17, 7:17].reshape(-1, 3), axis=0)
    patch = np.dstack([distance(small, blank), distance(small, middle)])
    return np.asarray((patch / max(patch[4:20, 4:20].max(), 4)).clip(0, 1), np.float32)


def costs(network: str, patches: list[Pixels]) -> Pixels:
    """For each patch and class, minus the logarithm of the chance that the network gives it."""
    batches = (np.stack(patches[at : at + _BATCH]) for at in range(0, len(patches), _BATCH))
    scores = np.concatenate([_scores(_layers(network), batch) for batch in batches])
    scores -= scores.max(axis=1, keepdims=True)
    return np.asarray(np.log(np.exp(scores).sum(axis=1, keepdims=True)) - scores)


def ranked(costs: Mapping[Value, float]) -> dict[Value, float]:
    """The likeliest few, best first, with costs counted from the best."""
    best = sorted(costs.items(), key=lambda option: option[1])[:4]
    least = best[0][1]
    return {value: float(cost - least) for value, cost in best if cost - least < FARTHEST}


@cache
def _layers(network: str) -> list[Pixels]:
    with (files(__package__) / f"{network}.npz").open("rb") as file, np.load(file) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def _scores(layers: list[Pixels], batch: Pixels) -> Pixels:
    for weights, bias in zip(layers[0:6:2], layers[1:6:2], strict=True):
        count, height, width, _ = batch.shape
        padded = np.pad(batch, ((0, 0), (1, 1), (1, 1), (0, 0)))
        shifts = [padded[:, y : y + height, x : x + width] for y in range(3) for x in range(3)]
        batch = np.concatenate(shifts, axis=3).reshape(count * height * width, -1) @ weights
        batch = batch.reshape(count, height, width, -1)
        batch = np.maximum(batch[:, ::2], batch[:, 1::2])
        batch = np.maximum(np.maximum(batch[:, :, ::2], batch[:, :, 1::2]) + bias, 0)
    hidden = np.maximum(batch.reshape(len(batch), -1) @ layers[6] + layers[7], 0)
    return np.asarray(hidden @ layers[8] + layers[9])
