"""What cells, ships and pieces are called."""

import re
from collections.abc import Iterable
from itertools import groupby, product, starmap

from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.puzzle import Puzzle

SHIP_NAMES = {1: "submarine", 2: "destroyer", 3: "cruiser", 4: "battleship", 5: "carrier"}

PIECE_NAMES = {
    "~": "water",
    "*": "ship",
    "o": "submarine",
    "<": "left end",
    ">": "right end",
    "^": "top end",
    "v": "bottom end",
    "#": "middle",
}
PIECE_BY_WORD = {name.split()[0]: symbol for symbol, name in PIECE_NAMES.items()}


def ship_name(length: int, count: int = 1) -> str:
    """`cruiser`, `cruisers`, or for a long ship `6-ship`."""
    return SHIP_NAMES.get(length, f"{length}-ship") + ("" if count == 1 else "s")


def ship_length(name: str) -> int | None:
    """The length that `cruiser`, `cruisers`, `6-ship` or `3` stands for."""
    name = name.lower().removesuffix("s")
    digits = name.removesuffix("-ship")
    if digits.isascii() and digits.isdigit() and len(digits) < 3:
        return int(digits)
    return next(
        (length for length, known in SHIP_NAMES.items() if name in (known, known[:3])), None
    )


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], joint: str = "and", *, nested: bool = False) -> str:
    """`a`, `a and b`, `a, b and c`. Where lists are `nested` in it, its own joint gets a comma."""
    words, last = [str(item) for item in items], f"{',' * nested} {joint} "
    return f"{', '.join(words[:-1])}{last}{words[-1]}" if len(words) > 1 else "".join(words)


def lines_named(numbers: Iterable[int], noun: str = "line") -> str:
    """Of a text: `line 3`, or `lines 3, 5-8 and 12`."""
    numbers, names = sorted(numbers), list[object]()
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        own = [number for _, number in run]
        names += [f"{own[0]}-{own[-1]}"] if own[2:] else own
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(names)}"


def range_name(stretch: Berth) -> str:
    """`r3c6-9` across, `r2-5c4` down."""
    first, last = stretch.cells[0], stretch.cells[-1]
    if first.row != last.row:
        return f"r{first.row}-{last.row}c{first.col}"
    return f"{first}-{last.col}" if first != last else str(first)


def ranges_in_full(text: str) -> str:
    """With `r3c6-9` or `r3c6-c9` written as `r3c6-r3c9`, and `r2-5c4` as `r2c4-r5c4`."""
    text = re.sub(r"(?i)\br([0-9]+)[-–]([0-9]+)c([0-9]+)\b", r"r\1c\3-r\2c\3", text)
    return re.sub(
        r"(?i)\b(r[0-9]+c)([0-9]+)(?:[-–]| ?(?:[-–]|\.\.|to) ?c)([0-9]+)\b", r"\1\2-\1\3", text
    )


def parse_cell(name: str, puzzle: Puzzle) -> Cell:
    """Read `r3c5`, or Conceptis's `C5`, as a cell of this puzzle."""
    text = name.strip().lower()
    if match := re.fullmatch(r"r([0-9]{1,4})c([0-9]{1,4})", text):
        cell = Cell(int(match[1]), int(match[2]))
    elif match := re.fullmatch(r"([a-z])([0-9]{1,4})", text):
        cell = Cell(ord(match[1]) - ord("a") + 1, int(match[2]))
    else:
        raise InputError(f"{name!r} is not a cell; write r3c5 or C5 for row 3, column 5")
    if not (1 <= cell.row <= puzzle.height and 1 <= cell.col <= puzzle.width):
        raise InputError(
            f"{cell} is off the board, which has {puzzle.height} rows and {puzzle.width} columns"
        )
    return cell


def parse_block(name: str, puzzle: Puzzle) -> tuple[range, range]:
    """The rows and columns of one cell, or of a rectangle such as `r1c1-r2c4` or `r3c6-9`."""
    ends = re.split(r"(?i)[-–]|\.\.|to", ranges_in_full(name), maxsplit=1)
    corners = [parse_cell(end, puzzle) for end in ends]
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    return rows, cols


def parse_cells(name: str, puzzle: Puzzle) -> tuple[Cell, ...]:
    return tuple(starmap(Cell, product(*parse_block(name, puzzle))))


def parse_line(name: str, puzzle: Puzzle) -> Line:
    """Read `row 3`, `col 2` or `column 2`."""
    line = Line(name[0] in "cC", int("".join(filter(str.isdigit, name))[:9]))
    if line not in puzzle.lines():
        raise InputError(f"the board has no {line}")
    return line


def check_ship(cells: tuple[Cell, ...], length: int | None, puzzle: Puzzle) -> None:
    """Refuse cells, in reading order, that are no place for a ship of this length or of any."""
    first, last = cells[0], cells[-1]
    straight = first.row == last.row or first.col == last.col
    if not straight or Berth.between(first, last).cells != cells:
        raise InputError("a ship is one straight run of cells, such as r1c1-r1c3")
    if length not in (None, len(cells)):
        raise InputError(
            f"a {ship_name(length or 0)} has {counted(length or 0, 'cell')}, and "
            f"{Berth.between(first, last)} has {len(cells)}",
            advice="Give both ends, as in r1c1-r1c3." * (length != 1),
        )
    if len(cells) not in puzzle.fleet:
        raise InputError(f"the fleet has no {ship_name(len(cells))}")


def parse_berth(name: str, puzzle: Puzzle) -> Berth:
    """Read `r2c3-r2c6`, `r2c3-6`, or one cell for a submarine, as a place for a ship."""
    ends = [parse_cell(end, puzzle) for end in re.split("[-–]", ranges_in_full(name), maxsplit=1)]
    if ends[0].row != ends[-1].row and ends[0].col != ends[-1].col:
        raise InputError(f"{ends[0]} and {ends[-1]} are not in one line, so no ship has those ends")
    if (berth := Berth.between(ends[0], ends[-1])).length not in puzzle.fleet:
        raise InputError(f"the fleet has no {ship_name(berth.length)} to lie at {berth}")
    return berth


def printable(text: str) -> str:
    """A user's text with everything that could steer a terminal or break a line spelled out."""
    return "".join(
        char if char.isprintable() or char == "\xa0" else ascii(char)[1:-1] for char in text
    )
