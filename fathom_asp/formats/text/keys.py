"""A text's own key: what its signs stand for, and where its numbering starts."""

import re
from itertools import takewhile

from fathom_asp.formats.text.document import Part, of_kind
from fathom_asp.formats.text.symbols import BLANKS, MEANINGS
from fathom_asp.model.names import PIECE_BY_WORD
from fathom_asp.model.puzzle import SHIP, SUBMARINE, UNKNOWN

_SYMBOLS = PIECE_BY_WORD | {"ships": SHIP, "boat": SHIP, "sub": SUBMARINE, "unknown": UNKNOWN}
_ENTRY = rf"(?<!\w)([^\s\"'`])[\"'`]? *(?:[=:-]|is|means) *(?:an? |any )?({'|'.join(_SYMBOLS)})\b"


def among(parts: list[Part]) -> list[Part]:
    """One that stands below a solution is about that."""
    return of_kind([*takewhile(lambda part: part.kind not in ("solution", "extra"), parts)], "key")


def respelt(rows: dict[int, str], key: list[Part], notes: list[str]) -> dict[int, str]:
    """The rows, with our symbol for each sign to which the key gives an unusual meaning."""
    table: dict[int, str] = {}
    for part in key:
        for sign, word in re.findall(_ENTRY, part.value, re.IGNORECASE):
            symbol, used = _SYMBOLS[word.lower()], {*"".join(rows.values())}
            if sign not in BLANKS and symbol != MEANINGS.get(sign.lower()):
                for typed in sorted(used & {sign} or used & {sign.swapcase()}):
                    table[ord(typed)] = symbol
                    notes.append(f"{typed} is read as our {symbol}, by the key on line {part.line}")
    return {line: row.translate(table) for line, row in rows.items()} if table else rows


def origin(key: list[Part], notes: list[str]) -> int:
    """The number that givens in words have for the first row."""
    lines = [part.line for part in key if part.lines[0].kind == "ORIGIN"]
    notes += [f"rows and columns are counted from 0, as line {line} says" for line in lines]
    return 0 if lines else 1
