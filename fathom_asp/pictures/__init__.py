"""Read puzzles from screenshots and PDF pages. docs/pictures.md describes the stages.

Every input passes `is_picture`, so the stages and their libraries are imported late.
"""

import math
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from fathom_asp.model.errors import InputError
from fathom_asp.system.installation import require

if TYPE_CHECKING:
    from fathom_asp.pictures.choosing import Reading

_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")
_PDF_LEAD = 1024
"""A PDF's header may come so far in. Only blanks are let pass, as % also starts a comment."""


def is_pdf(data: bytes) -> bool:
    return data[:_PDF_LEAD].removeprefix(BOM_UTF8).lstrip().startswith(b"%PDF-")


def is_picture(data: bytes | str) -> bool:
    return not isinstance(data, str) and (data.startswith(_IMAGES) or is_pdf(data))


def readings(
    data: bytes | str, fleet: Sequence[int] | None = None, unstated: Sequence[int] | None = None
) -> "Iterator[Reading]":
    """The best reading of each puzzle in a picture or PDF, even one that has no solution.

    `fleet` overrides a drawn fleet, and `unstated` serves where none that fits is drawn.
    Raises InputError if there is no puzzle, and FathomError if the extra is not installed.
    """
    if isinstance(data, str) or not is_picture(data):
        raise InputError("this is not a PNG, JPEG, WebP, GIF or PDF file")
    require("pictures", f"reading {'a PDF' if is_pdf(data) else 'a picture'}")
    from fathom_asp.pictures.choosing import choose
    from fathom_asp.pictures.sighting import Sighting, sightings

    @lru_cache(maxsize=2)  # Both ways up may be read to choose one, and that is then wanted.
    def read(sighting: Sighting) -> "Reading":
        stated = fleet or (None if sighting.shows_its_fleet else unstated)
        return choose(sighting, tuple(stated) if stated else None)

    def flaws(sighting: Sighting) -> float:
        reading = read(sighting)
        return math.inf if reading.problem else len(reading.cells + reading.lines + reading.notes)

    return map(read, sightings(data, flaws))
