"""What the characters in a typed grid mean."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

from fathom_asp.formats.cells import COMPASS
from fathom_asp.formats.values import Tallies, quoted
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import MIDDLE, SHIP, SYMBOLS, UNKNOWN, WATER, Grid

_DOTS = ".·∙⋅‧・"
BLANKS = _DOTS + "-_–—−‐"

_SPELLINGS = {
    ".": BLANKS,
    "~": "~wx=≈≋∼〜×✕✗🌊",
    "o": "os●○◯⬤◉•⚫⚪",
    "<": "<l◀◁◄◂◅◃◖←⊂‹«",
    ">": ">r▶▷►▸▻▹◗→⊃›»",
    "^": "^t▲△▴▵⯊↑∩∧ˆ",
    "v": "vb▼▽▾▿⯋↓∪∨",
    "#": "#m■□▪▫◼◻◾◽█⬛",
    "*": "*∗◆◇♦@",
}
MEANINGS = {char: symbol for symbol, chars in _SPELLINGS.items() for char in chars}
_CROSSES = "xX×✕✗"
_CROSS_NAMES = {WATER: "water", MIDDLE: "a middle", SHIP: "a ship's piece"}
_KNOWN = {*MEANINGS, *COMPASS.ours, "c", " "}

LEGEND = (
    "Write . for an unknown cell, ~ for water, o for a submarine, < > ^ v for the ends,"
    " # for a middle and * for a piece of unknown shape."
)


def are_known(cells: str) -> bool:
    return _KNOWN.issuperset(cells.lower())


def check_known(cells: str, advice: str = "") -> None:
    for char in cells:
        if not are_known(char):
            cause = f"unknown symbol {quoted(char)} in the grid"
            raise InputError(cause, advice=LEGEND + advice)


def read_cells(rows: Mapping[int, str], down: Tallies, across: Tallies, notes: list[str]) -> Grid:
    """These rows, which are keyed by line number, in our symbols. A space is an unknown cell."""
    meanings = _legend(rows, notes)
    if crosses := sorted(meanings.keys() & {*_CROSSES}):
        cross = _cross(rows, meanings, down + across)
        meanings |= dict.fromkeys(crosses, cross)
        notes.append(f"{listed(crosses)} is read as {_CROSS_NAMES[cross]}")
    if len(blanks := sorted({*"".join(rows.values())} & {*BLANKS, " "})) > 1:
        water = "" if WATER in meanings.values() else _blank_for_water(rows, down, across)
        meanings |= dict.fromkeys(water, WATER)
        shown = listed(char.strip() or "an empty cell" for char in water or blanks)
        notes.append(f"{shown} is read as water" if water else f"{shown} are read as unknown cells")
    table = str.maketrans({" ": UNKNOWN} | meanings)
    grid = tuple(row.translate(table) for row in rows.values())
    if (letters := sorted(meanings.keys() & {*"sS"})) and _has_only_touching_submarines(grid):
        advice = "write * for a ship's piece of unknown shape"
        notes.append(f"{letters[0]} is read as a submarine, though some touch; {advice}")
    return grid


def _rows_and_columns(rows: Collection[str]) -> list[str]:
    return [*rows, *map("".join, zip(*rows, strict=True))]


def _has_only_touching_submarines(grid: Grid) -> bool:
    lines = " ".join(_rows_and_columns(grid))
    return "oo" in lines and {*lines} <= {*" .~o"}


def read_ships(rows: Mapping[int, str]) -> Grid:
    """Rows that have only ships and water. If all ships are drawn alike, they become `*`."""
    water = {*BLANKS, *" ~≈wW"}
    drawn = "".join(rows.values())
    ships = {*drawn} - water
    if {*drawn.lower()} == {*"xo"} and _is_filler_among_crosses(rows):
        ships -= {*"oO"}
    if len(alike := ships - {*"xX"} or ships) == 1:
        return tuple("".join(SHIP if c in alike else WATER for c in row) for row in rows.values())
    meanings = _legend(rows, [])
    cells = ("".join(meanings.get(char, WATER) for char in row) for row in rows.values())
    return tuple(row.replace(UNKNOWN, WATER) for row in cells)


def _is_filler_among_crosses(rows: Mapping[int, str]) -> bool:
    """Whether o fills a square of four cells, as water does and no ships can, and x does not."""
    pairs = pairwise(row.lower() for row in rows.values())
    squares = {a[n : n + 2] + b[n : n + 2] for a, b in pairs for n in range(len(a))}
    return "oooo" in squares and "xxxx" not in squares


def _cross(rows: Mapping[int, str], meanings: Mapping[str, str], tallies: Tallies) -> str:
    """Water, unless each lies between a ship's ends, or nothing else could meet the tallies."""
    table = str.maketrans({**meanings, **dict.fromkeys(_CROSSES, "x")})
    across = [row.translate(table) for row in rows.values()]
    lines = " ".join(_rows_and_columns(across))
    between_ends, cells = re.findall(r"(?<=<)x+(?=>)|(?<=\^)x+(?=v)", lines), "".join(across)
    if sum(map(len, between_ends)) == cells.count("x"):
        return MIDDLE
    return SHIP if any(tallies) and {*cells} == {*"~x"} else WATER


def _blank_for_water(rows: Mapping[int, str], down: Tallies, across: Tallies) -> str:
    """Of dots and dashes in one grid, the kind that leaves room for the tallies if it is water."""
    cells = "".join(rows.values())
    used = sorted({*cells} & {*BLANKS})
    kinds = [_DOTS, "_", BLANKS.removeprefix(_DOTS).replace("_", "")]
    kinds = [own for kind in kinds if (own := "".join(char for char in used if char in kind))]
    lines = _rows_and_columns(rows.values())
    possible = [
        kind
        for kind in kinds
        if all(
            sum(char not in kind for char in line) >= (tally or 0)
            for line, tally in zip(lines, down + across, strict=False)
        )
    ]
    if len(kinds) < 2 or not possible:
        return ""
    rarest = min(possible, key=lambda kind: sum(map(cells.count, kind)))
    if len(kinds) > 2 or (len(possible) > 1 and rarest[0] in _DOTS):
        raise InputError(
            f"the grid has {listed(used)}, and it is unclear which is water and which is unknown",
            line=next(line for line, row in rows.items() if rarest[0] in row),
            advice="Write . for an unknown cell and ~ for water.",
        )
    return rarest


def _legend(rows: Mapping[int, str], notes: list[str]) -> dict[str, str]:
    """Some letters differ between publishers. The other symbols settle which, with a note."""
    rows = {line: row.replace(" ", "") for line, row in rows.items()}
    first_use = {char: line for line, row in sorted(rows.items(), reverse=True) for char in row}
    used = {char.lower() for char in first_use}
    meanings = dict(MEANINGS)
    if _is_compass(used):
        meanings |= COMPASS.ours
        notes.append("the letters are read as compass points: n top, s bottom, w left, e right")
    elif used <= COMPASS.ours.keys() and used & set("ws") and used & set("xo"):
        notes.append("w is read as water and s as a submarine, not as compass points")
    if "•" in used and used.isdisjoint(BLANKS) and _is_filler("•", rows):
        meanings["•"] = "."
        notes.append("• is read as an unknown cell")
    if "c" in used:
        meanings["c"] = _letter_c({meanings.get(char) for char in used}, first_use, notes)
    for char in (char for char in first_use if char.lower() not in meanings):
        raise InputError(f"unknown symbol {char!r}", line=first_use[char], advice=LEGEND)
    for square in sorted(used & set("□◻▫◽○◯⚪")):
        if used.isdisjoint(BLANKS) and _is_filler(square, rows):
            raise InputError(
                f"{square} fills most of the grid: it may be a ship's piece or an unknown cell",
                line=first_use[square],
                advice=LEGEND,
            )
    return {char: meanings[char.lower()] for char in first_use}


def _is_compass(used: set[str]) -> bool:
    """Whether n or e occurs, or w or s would be a second symbol for water or a submarine."""
    telling = bool(used & set("ne")) or {"w", "x"} <= used or {"s", "o"} <= used
    return telling and used <= {*COMPASS.ours, *BLANKS}


def _is_filler(char: str, rows: Mapping[int, str]) -> bool:
    cells = "".join(rows.values())
    return cells.count(char) > max(len(cells) / 2, 2 * len(rows))


def _letter_c(others: set[str | None], first_use: dict[str, int], notes: list[str]) -> str:
    """C is a circle (a submarine) or a centre (a middle): whichever has no other symbol."""
    free = [symbol for symbol in SYMBOLS if symbol in "o#" and symbol not in others]
    if len(free) != 1:
        raise InputError(
            "C can mean a submarine (circle) or a middle (centre)",
            line=first_use.get("C") or first_use["c"],
            advice="Write o for a submarine and # for a middle.",
        )
    notes.append(f"C is read as {'a submarine' if free == ['o'] else 'a middle'}")
    return free[0]
