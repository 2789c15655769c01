"""What pzprjs's links and files have in common: the codes of pieces, and the bank of ships."""

import re

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.values import quoted, unsupported, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import MAX_CELLS, MAX_SIDE

PIECES = "~^v<>#o"
"""Our symbols, each at the place of its code."""
CODES = {symbol: str(code) for code, symbol in enumerate(PIECES)}

_CORNERS = range(7, 11)
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_PRESETS = {"c": fleets.triangular(3), "d": fleets.triangular(4), "e": fleets.triangular(5)}
_SHAPED_PRESETS = {"t": "tetrominoes", "p": "pentominoes"}


def check_type(name: str) -> None:
    if name == "retroships":
        raise unsupported("this is Retrograde Battleships")
    if name != "battleship":
        raise InputError(f"this is a puzzle of the type {quoted(name)}, not Battleships")


def warn_of_variant(entry: Entry) -> None:
    entry.notes.append("the author declares changed rules; it is read as a classic puzzle")


def given(code: int) -> str:
    if code in _CORNERS:
        raise unsupported("this puzzle has shaped ships (a corner piece is given)")
    if code >= len(PIECES):
        raise InputError(f"{code} is not the code of a piece")
    return PIECES[code]


def preset(letter: str) -> fleets.Fleet:
    if letter in _SHAPED_PRESETS:
        raise unsupported(f"this puzzle has shaped ships ({_SHAPED_PRESETS[letter]})")
    if letter != "z" and letter not in _PRESETS:
        raise InputError(f"{quoted(letter)} is not the letter of a fleet")
    return _PRESETS.get(letter, ())


def ship_count(word: str) -> int:
    count = whole(word, "the number of ships")
    if count > MAX_CELLS:
        raise InputError(f"the fleet has {count} ships, more than any board holds")
    return count


def ship_length(code: str) -> int:
    """The length of a piece of the bank, which is a width, a height and a bitmap."""
    if match := re.fullmatch(r"([1-9][0-9]?):([01]{1,2500})", code):
        width, bits = int(match[1]), match[2]
    elif match := re.fullmatch(r"([1-9a-z])([1-9a-z])([0-9a-v]{1,250})", code):
        width = int(match[1], 36)
        bits = "".join(f"{int(digit, 32):05b}" for digit in match[3])
        bits = bits[: width * int(match[2], 36)]
    else:
        raise InputError(f"{quoted(code)} is not the code of a ship")
    cells = [divmod(place, width) for place, bit in enumerate(bits) if bit == "1"]
    spans = sorted(max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    if not 1 <= len(cells) <= MAX_SIDE:
        raise InputError(f"a ship of {len(cells)} cells; a length is 1 to {MAX_SIDE}")
    if spans != [1, len(cells)]:
        raise unsupported("this puzzle has shaped ships")
    return len(cells)


def usable(fleet: fleets.Fleet, entry: Entry) -> fleets.Fleet:
    """An empty bank is a statement, not an omission, so no fleet is inferred for it."""
    if not (entry.fleet or fleet):
        raise InputError(
            "the fleet is empty",
            advice='Check that the end was not cut off, or give one: --fleet "3 2 2 1 1 1"',
        )
    return entry.fleet or fleet


def bank(fleet: fleets.Fleet) -> list[str]:
    """A preset's letter, or the number of ships and then each ship."""
    letters = [letter for letter, ships in _PRESETS.items() if ships == fleet]
    return letters or [str(len(fleet)), *map(_ship_code, reversed(fleet))]


def _ship_code(length: int) -> str:
    if length >= len(_DIGITS):
        return f"{length}:{'1' * length}"
    full, rest = divmod(length, 5)
    return f"{_DIGITS[length]}1{'v' * full}{['', 'g', 'o', 's', 'u'][rest]}"
