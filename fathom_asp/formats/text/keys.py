"""A text's own key: what its signs stand for, and where its numbering starts."""

import re
from collections.abc import Mapping

from fathom_asp.formats.text.document import Part, of_kind
from fathom_asp.model.puzzle import MIDDLE, SHIP, SUBMARINE, UNKNOWN, WATER

_MEANINGS = {"ship": SHIP, "water": WATER, "sub": SUBMARINE, "middle": MIDDLE, "unknown": UNKNOWN}
_ENTRY = (
    r"(?i)(?<![^\s(:,;])[\"'`]?(?P<sign>[^\s0-9?._·-])[\"'`]? ?(=|: | is | means ) ?(an? |any )?"
    rf"(?P<meaning>{'|'.join(_MEANINGS)})(marine)?( (cell|piece|part|segment))?"
    r"(?= ?([,;.)]|  |$)| \S ?=)"
)
_FILLER = r"(?i)\W*((legend|key|where)\W*)?([._·-] ?= ?(unknown|empty|blank)\W*)?"
_FROM_ZERO = (
    r"(?i)(?!.*(\bnot?\b|n't))\D{0,40}\b"
    r"((0|zero)[- ](indexed|based)|(count|number|index)\w* (start\w* )?(from|at) (0|zero))\D{0,20}"
)


def respelt(rows: Mapping[int, str], parts: list[Part], notes: list[str]) -> Mapping[int, str]:
    """The rows in our symbols, as far as a key such as `X = ship, O = water` tells."""
    table: dict[int, str] = {}
    for part in of_kind(parts, "prose"):
        for entry in re.finditer(_ENTRY, part.value):
            sign, symbol = entry["sign"], _MEANINGS[entry["meaning"].lower()]
            if sign != symbol and any(sign in row for row in rows.values()):
                table.setdefault(ord(sign), symbol)
                notes.append(f"{sign} is read as our {symbol}, by the key on line {part.line}")
        rest, entries = re.subn(_ENTRY, "", part.value)
        part.kind = "key" if entries and re.fullmatch(_FILLER, rest) else "prose"
    return {line: row.translate(table) for line, row in rows.items()} if table else rows


def origin(parts: list[Part], notes: list[str]) -> int:
    """The number that givens in words have for the first row."""
    said = [part for part in of_kind(parts, "prose") if re.fullmatch(_FROM_ZERO, part.value)]
    for part in said:
        part.kind = "key"
        notes.append(f"rows and columns are counted from 0, as line {part.line} says")
    return 0 if said else 1
