"""Read a proof's JSON, and say what is wrong with any part that has the wrong shape."""

from typing import Any

from .chart import COLUMN, ROW, Cells, Finds, Sheet, Square, stretch
from .claims import Assertion

MOST_SIDE, MOST_LISTED, MOST_NUMBER = 50, 200, 100_000
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a boolean"}
_REQUIRED = object()


class Malformed(ValueError):
    """This is not a proof, true or false."""


def typed(value: Any, kind: type, name: str) -> Any:
    if (list if isinstance(value, tuple) else type(value)) is not kind:
        raise Malformed(f"{name} must be {_KINDS[kind]}")
    if kind is int and abs(value) > MOST_NUMBER:
        raise Malformed(f"{name} may not pass {MOST_NUMBER:,}")
    return value


def field(fields: dict[str, Any], key: str, kind: type, default: Any = _REQUIRED) -> Any:
    if key not in fields and default is _REQUIRED:
        raise Malformed(f'it lacks "{key}"')
    return typed(fields[key], kind, f'"{key}"') if key in fields else default


def items(fields: dict[str, Any], key: str, kind: type, most: int | None = None) -> list[Any]:
    """A list that may be left out."""
    found = [typed(item, kind, f'each of "{key}"') for item in field(fields, key, list, ())]
    if most and len(found) > most:
        raise Malformed(f'"{key}" lists more than {most}')
    return found


def read_grid(rows: list[Any], height: int, width: int) -> dict[Square, str]:
    """The symbol of each cell that is not blank."""
    if [len(typed(row, str, "a row of a grid")) for row in rows] != [width] * height:
        raise Malformed(f"a grid must have {height} rows of {width} cells")
    cells = (((r, c), symbol) for r, row in enumerate(rows, 1) for c, symbol in enumerate(row, 1))
    return {cell: symbol for cell, symbol in cells if symbol != "."}


def read_sheet(proof: dict[str, Any]) -> Sheet:
    """The puzzle. The pieces that a player has drawn count among its givens."""
    puzzle = field(proof, "puzzle", dict)
    tallies = [field(puzzle, key, list) for key in ("rows", "cols")]
    shown = [typed(n, int, "a tally") for axis in tallies for n in axis if n is not None]
    fleet = items(puzzle, "fleet", int, MOST_SIDE**2)
    if not all(1 <= n <= MOST_SIDE for n in (*map(len, tallies), *(fleet or [0]))):
        raise Malformed(f"a puzzle needs sides and ships, each 1 to {MOST_SIDE} long")
    givens = read_grid(field(puzzle, "grid", list), *map(len, tallies))
    if drawn := field(field(proof, "start", dict, {}), "pieces", list, None):
        for cell, piece in read_grid(drawn, *map(len, tallies)).items():
            if piece == "~" or givens.get(cell, "*") not in ("*", piece):
                raise Malformed('"pieces" must be ship pieces that agree with the givens')
            givens[cell] = piece
    if min(shown, default=0) < 0 or not set(givens.values()) <= set("~*o<>^v#"):
        raise Malformed("the puzzle has a tally below 0, or an unknown symbol")
    return Sheet(tallies, fleet, givens)


def read_cells(sheet: Sheet, pairs: list[Any], first: int = 1) -> Cells:
    for pair in pairs:
        if not isinstance(pair, list | tuple) or [type(n) for n in pair] != [int, int]:
            raise Malformed("a cell must be [row, column]")
        if not (first <= pair[0] <= sheet.height and first <= pair[1] <= sheet.width):
            raise Malformed(f"{list(pair)} is off the board")
    return frozenset((row, col) for row, col in pairs)


def read_berth(sheet: Sheet, ends: list[Any]) -> Cells:
    cells = sorted(read_cells(sheet, ends))
    if len(ends) != 2 or (cells[0][0] != cells[-1][0] and cells[0][1] != cells[-1][1]):
        raise Malformed("a berth must be its two ends, in one line")
    (top, left), (bottom, right) = cells[0], cells[-1]
    return stretch(ROW if top == bottom else COLUMN, cells[0], bottom - top + right - left + 1)


def read_marks(sheet: Sheet, fields: dict[str, Any]) -> Finds:
    def berths(listed: list[Any]) -> frozenset[Cells]:
        return frozenset(read_berth(sheet, typed(ends, list, "a berth")) for ends in listed)

    ship, water = (read_cells(sheet, items(fields, key, list)) for key in ("ship", "water"))
    one_of = frozenset(map(berths, items(fields, "one_of", list)))
    return Finds(ship, water, berths(items(fields, "struck", list)), False, one_of)


def read_claim(sheet: Sheet, fields: dict[str, Any]) -> Assertion:
    keys = ((ROW, "rows"), (COLUMN, "cols"))
    lines = tuple((axis, number) for axis, key in keys for number in items(fields, key, int))
    if not sheet.lines.keys() >= set(lines):
        raise Malformed("a line is off the board")
    berths, fillings = (items(fields, key, list, MOST_LISTED) for key in ("berths", "fillings"))
    impossible = field(fields, "impossible", bool, False)
    return Assertion(
        form=field(fields, "form", str),
        states=read_marks(sheet, fields)._replace(impossible=impossible),
        inside=field(fields, "inside", bool, False),
        lines=lines,
        lengths=frozenset(items(fields, "lengths", int)),
        cells=read_cells(sheet, items(fields, "cells", list)),
        berths=frozenset(read_berth(sheet, ends) for ends in berths),
        fillings=frozenset(read_cells(sheet, cells) for cells in fillings),
        points=read_cells(sheet, items(fields, "points", list), first=0),
        supposed=read_marks(sheet, field(fields, "suppose", dict, {})),
        recalls=tuple(items(fields, "recalls", int, MOST_LISTED)),
        weight=field(fields, "weight", int, 0),
        amount=field(fields, "amount", int, 0),
    )
