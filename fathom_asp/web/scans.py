"""Puzzles read from a picture, each with the part of it that the editor shows alongside."""

import base64
import io
from itertools import groupby
from math import atan2, pi
from typing import Any

from fathom_asp import pictures
from fathom_asp.formats import parse_fleet
from fathom_asp.model.deadline import Deadline
from fathom_asp.proofs.explanation import Focus
from fathom_asp.sources.reading import placing_errors
from fathom_asp.web.frames import Json
from fathom_asp.web.messages import for_the_page
from fathom_asp.web.shelf import new_game

MAX_SCANNED = 60
_MARGIN = 0.3
"""What is shown round the grid, as a share of its size: the tallies, and often the fleet."""
_MOST_PIXELS = 900


def scans_in(data: bytes, source: str, fleet: str, level: str, deadline: Deadline) -> Json:
    """When the deadline passes, the puzzles that have been read are kept."""
    readings, notes = [], []
    lengths = parse_fleet(fleet) if fleet.strip() else None
    with placing_errors(source):
        for reading in pictures.readings(data, unstated=lengths):
            readings.append(reading)
            if len(readings) == MAX_SCANNED or deadline.passed:
                notes.append(f"Reading stopped after {len(readings)}; there may be more puzzles.")
                break
    from fathom_asp.pictures.decoding import pages

    scans, sheets = [], pages(data)
    for number, on_page in groupby(readings, key=lambda reading: reading.page):
        pixels = next(pixels for page, pixels in sheets if page == number)
        scans += [
            {
                "saved": new_game(reading.game, level),
                "doubts": Focus(reading.cells, reading.lines).to_json(),
                "notes": list(map(for_the_page, reading.notes)),
                "guessed": bool(reading.guess),
                "picture": _cutting(pixels, reading.corners),
            }
            for reading in on_page
        ]
    return {"scans": scans, "notes": notes}


def _cutting(pixels: Any, corners: list[list[float]]) -> str:
    """The grid and its surroundings, upright, as a data URL."""
    from PIL import Image

    image, edges = Image.fromarray(pixels), []
    for shares, size in zip(zip(*corners, strict=True), image.size, strict=True):
        margin = (max(shares) - min(shares)) * _MARGIN
        edges.append((max(0, min(shares) - margin) * size, min(1, max(shares) + margin) * size))
    (left, right), (top, bottom) = edges
    across, down = (end - start for start, end in zip(*corners[:2], strict=True))
    quarters = round(atan2(down * image.height, across * image.width) / (pi / 2))
    image = image.crop((left, top, right, bottom)).rotate(90 * quarters, expand=True)
    image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    image.save(stream := io.BytesIO(), "JPEG", quality=88)
    return f"data:image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}"
