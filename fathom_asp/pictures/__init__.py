"""Read puzzles from screenshots and PDF pages. docs/pictures.md describes the stages.

Every input is checked against SIGNATURES, so the stages and their libraries are imported late.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fathom_asp.model.errors import InputError
from fathom_asp.system.installation import require

if TYPE_CHECKING:
    from fathom_asp.pictures.choosing import Reading

SIGNATURES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")


def readings(data: bytes | str, fleet: Sequence[int] | None = None) -> "Iterator[Reading]":
    """The best reading of each puzzle in a picture or PDF, even one that has no solution.

    Raises InputError if there is no puzzle, and FathomError if the extra is not installed.
    """
    if isinstance(data, str) or not data.startswith(SIGNATURES):
        raise InputError("this is not a PNG, JPEG, WebP, GIF or PDF file")
    require("pictures", f"reading {'a PDF' if data.startswith(b'%PDF-') else 'a picture'}")
    from fathom_asp.pictures.choosing import choose
    from fathom_asp.pictures.sighting import sightings

    return (choose(sighting, tuple(fleet) if fleet else None) for sighting in sightings(data))
