"""Read puzzles from screenshots and PDF pages. docs/pictures.md describes the stages.

To the registry this is a format like any other, but it lies above the engine, because the solver
chooses among readings. Every input is checked against SIGNATURES, so the rest is imported late.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fathom_asp.formats.entry import Entry
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

if TYPE_CHECKING:
    from fathom_asp.pictures.choosing import Reading
    from fathom_asp.pictures.sighting import Sighting

SIGNATURES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")


def readings(data: bytes, fleet: Sequence[int] | None = None) -> Iterator[Reading]:
    """The best reading of each puzzle in a picture or PDF, even one that has no solution.

    Raises InputError if there is no puzzle, and FathomError if the extra is not installed.
    """
    return (_chosen(sighting, fleet) for sighting in _sightings(data))


def entries(data: bytes | str) -> Iterator[Entry]:
    return (Entry("", value=sighting) for sighting in _sightings(data))


def parse(entry: Entry) -> Puzzle:
    from fathom_asp.pictures import telling

    reading = _chosen(entry.value, entry.fleet)
    if reading.problem:
        raise telling.refusal(reading)
    entry.notes += telling.account(reading)
    return reading.puzzle


def _sightings(data: bytes | str) -> Iterator[Sighting]:
    from fathom_asp.system.installation import require

    if isinstance(data, str) or not data.startswith(SIGNATURES):
        raise InputError("this is not a PNG, JPEG, WebP, GIF or PDF file")
    require("pictures", f"reading {'a PDF' if data.startswith(b'%PDF-') else 'a picture'}")
    from fathom_asp.pictures.sighting import sightings

    return sightings(data)


def _chosen(sighting: Sighting, fleet: Sequence[int] | None) -> Reading:
    from fathom_asp.pictures.choosing import choose

    return choose(sighting, tuple(fleet) if fleet else None)
