"""Trim sizes, in points."""

import re

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed

MM = 72 / 25.4
PAPERS = {
    "a4": (595.28, 841.89),
    "a5": (419.53, 595.28),
    "b5": (498.9, 708.66),
    "letter": (612.0, 792.0),
    "half-letter": (396.0, 612.0),
}
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0}
_LEAST_MM, _MOST_MM = 90, 1000


def trim_size(paper: str) -> tuple[float, float]:
    """The width and the height of a paper with a name, or of one like 6x9in."""
    if (name := str(paper).strip().lower()) in PAPERS:
        return PAPERS[name]
    length = r"\s*([0-9]{1,4}(?:\.[0-9]+)?)\s*"
    if not (found := re.fullmatch(f"{length}[x×]{length}({'|'.join(_UNITS)})", name)):
        raise InputError(
            f"there is no paper {paper!r}; choose {listed(PAPERS, 'or')}",
            advice="Or give its width and height, as in 6x9in or 170x240mm.",
        )
    width, height = (float(side) * _UNITS[found[3]] for side in found.groups()[:2])
    if not all(_LEAST_MM <= round(side / MM) <= _MOST_MM for side in (width, height)):
        raise InputError(f"the paper is {name}; a side is {_LEAST_MM} to {_MOST_MM} mm")
    return width, height
