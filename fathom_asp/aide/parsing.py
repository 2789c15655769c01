"""Read what a player types."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from fathom_asp.aide.statements import WHOLE_SHIP, Statement, Turn
from fathom_asp.formats.syntax import parser
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import (
    PIECE_NAMES,
    SHIP_NAMES,
    check_ship,
    parse_cells,
    parse_line,
    printable,
    ranges_in_full,
    ship_length,
)
from fathom_asp.model.puzzle import SHIP, SUBMARINE, SYMBOLS, UNKNOWN, WATER, Puzzle

MEANINGS = {
    **{name.removesuffix(" end"): symbol for symbol, name in PIECE_NAMES.items()},
    **{symbol: symbol for symbol in SYMBOLS},
    **{"w": WATER, "sea": WATER, "s": SHIP, "sub": SUBMARINE},
    **dict.fromkeys(("clear", "erase", "unknown"), UNKNOWN),
    "whole": WHOLE_SHIP,
}
"""The words for what lies in a cell. A ship's name says that it lies there whole."""

_FILLERS = {"a", "an", "the", "is", "are", "at", "and", "end", "rest", "of", "mark"}
_LONGEST = 30_000
_ADVICE = "Write, for example: r3c5 ship, C1-C4 water, r2c2 top, or r1c1-r1c3 cruiser."


def parse_turn(text: str, puzzle: Puzzle, settled: Collection[Cell] = ()) -> Turn:
    """Statements with `;` between them. `row 3` stands for its cells that are not `settled`."""
    from lark import UnexpectedInput

    if len(text) > _LONGEST:
        raise InputError(f"a statement is at most {_LONGEST} characters long")
    try:
        tree: Any = parser("statement").parse(ranges_in_full(text.lower()))
    except UnexpectedInput:
        raise InputError(f"cannot read '{printable(text[:60])}'", advice=_ADVICE) from None
    return tuple(_statement(branch.children, puzzle, settled) for branch in tree.children)


def _statement(parts: list[Any], puzzle: Puzzle, settled: Collection[Cell]) -> Statement:
    words = [str(part) for part in parts if getattr(part, "type", "") in ("WORD", "SYMBOL")]
    words = [word for word in words if word not in _FILLERS]
    if "whole" in words and "ship" in words:
        words.remove("ship")
    for word in words:
        if word not in MEANINGS and not ship_length(word):
            close = get_close_matches(word, [*MEANINGS, *SHIP_NAMES.values()], n=1)
            advice = f"Did you mean '{close[0]}'?" if close else _ADVICE
            raise InputError(f"'{word[:40]}' is nothing that a cell can be", advice=advice)
    if len(words) != 1:
        raise InputError("say one thing that the cells are", advice=_ADVICE)
    symbol = MEANINGS.get(words[0], WHOLE_SHIP)
    cells: set[Cell] = set()
    for part in parts:
        if hasattr(part, "children"):
            cells.update(parse_cells("-".join(part.children), puzzle))
        elif part.type == "LINE":
            cells.update(_line(str(part), puzzle, () if symbol == UNKNOWN else settled))
    if not cells:
        raise InputError("say which cells", advice=_ADVICE)
    ordered = tuple(sorted(cells))
    if symbol == WHOLE_SHIP:
        check_ship(ordered, ship_length(words[0]), puzzle)
        symbol = symbol if ordered[1:] else SUBMARINE
    return Statement(ordered, symbol)


def _line(name: str, puzzle: Puzzle, settled: Collection[Cell]) -> list[Cell]:
    line = parse_line(name, puzzle)
    if cells := [cell for cell in puzzle.cells(line) if cell not in settled]:
        return cells
    raise InputError(f"{line} has no open cell")
