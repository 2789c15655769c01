"""Boards and fleets as text for a terminal. No drawing ends with a newline."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.names import printable, ship_name
from fathom_asp.model.puzzle import (
    SYMBOLS,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    differing_cells,
    marked_cells,
    shaped,
)

_SOLID = dict(zip(SYMBOLS, "·≈◆●◀▶▲▼■", strict=True))
_HOLLOW = dict(zip(SYMBOLS, "·~◇○◁▷△▽□", strict=True))

# ANSI attributes.
_BOLD, _DIM, _GREEN, _YELLOW, _BLUE, _CYAN = "1", "2", "32", "33", "34", "36"
_ESCAPE = re.compile("\x1b\\[[0-9;]*m")

_GUTTER = 4
_LONGEST_PICTURED = 8


class Style(NamedTuple):
    """What the terminal can show."""

    unicode: bool
    colour: bool


def draw_board(
    puzzle: Puzzle,
    grid: Grid,
    style: Style,
    *,
    highlight: Collection[Cell] = (),
    marks: Collection[Cell] = (),
    derived: Collection[Cell] = (),
) -> str:
    """The position `grid`, with line numbers left and above, and tallies right and below.

    A highlighted cell stands in `[ ]`, a player's mark in `( )`, and a highlighted mark in `{ }`.
    A derived cell is hollow, or in ASCII followed by `'`.
    """
    highlight, marks, derived = set(highlight), set(marks), set(derived)
    pieces = shaped(grid)
    below = [_tally(tally) for tally in puzzle.cols]
    digits = max(2, *map(len, below))
    padding = " " * (digits - 2)
    margin = len(f"r{puzzle.height}")
    tally_width = max(len(_tally(tally)) for tally in puzzle.rows)

    def across(numbers: Iterable[object]) -> str:
        return " ".join(f"{number:>{digits}}" for number in numbers)

    def square(cell: Cell) -> str:
        row = pieces[cell.row - 1]
        neighbourhood = f"{WATER}{row}{WATER}"[cell.col - 1 : cell.col + 2]
        return padding + _square(
            neighbourhood, style, lit=cell in highlight, mark=cell in marks, derived=cell in derived
        )

    def edge(strokes: str) -> str:
        rule = strokes[0] + strokes[1] * (digits + 1) * puzzle.width + strokes[2]
        return " " * (margin + 1) + _paint(rule, style, _DIM)

    top, bottom, side = ("┌─┐", "└─┘", "│") if style.unicode else ("+-+", "+-+", "|")
    lines = [
        " " * (margin + 1) + _paint("c" + across(range(1, puzzle.width + 1)), style, _DIM),
        edge(top),
    ]
    for number, tally in enumerate(puzzle.rows, 1):
        lines.append(
            _paint(f"{f'r{number}':>{margin}} {side}", style, _DIM)
            + "".join(map(square, puzzle.cells(Line(False, number))))
            + _paint(side, style, _DIM)
            + _paint(f" {_tally(tally):>{tally_width}}", style, _BOLD)
        )
    lines += [edge(bottom), " " * (margin + 2) + _paint(across(below), style, _BOLD)]
    return "\n".join(lines)


def draw_puzzle(
    puzzle: Puzzle, style: Style, start: Grid | None = None, *, heading: bool = True
) -> str:
    """The heading, the board and the fleet. `start` is the board with a player's marks."""
    names = " by ".join(printable(text) for text in (puzzle.title, puzzle.author) if text)
    grid = start or puzzle.grid
    marks = {cell for cell, _ in marked_cells(grid)} - puzzle.givens().keys()
    board = draw_board(puzzle, grid, style, marks=marks)
    return "\n".join(filter(None, (names * heading, board, draw_fleet(puzzle.fleet, (), style))))


def draw_solutions(puzzle: Puzzle, solutions: Sequence[Grid], style: Style, width: int) -> str:
    """One solution, or two with the cells that differ highlighted."""
    differing = differing_cells(solutions[0], solutions[-1])
    boards = [draw_board(puzzle, grid, style, highlight=differing) for grid in solutions]
    return side_by_side(boards, width)


def draw_key(style: Style) -> str:
    """One line that tells givens, marks, derived cells and highlighted cells apart."""
    samples = {
        "given": _square("~o~", style),
        "yours": _square("~o~", style, mark=True),
        "derived": _square("~o~", style, derived=True),
        "new": _square("~o~", style, lit=True, derived=True),
    }
    return "   ".join(f"{sample} {meaning}" for meaning, sample in samples.items())


def draw_supposed_key(style: Style) -> str:
    """One line for a board in a case."""
    supposed, certain = (
        " ".join(_square(f"~{symbol}~", style, derived=derived).strip() for symbol in "*~")
        for derived in (True, False)
    )
    return f"Ship and water are {certain} where certain, and {supposed} only within the case."


def draw_fleet(fleet: Iterable[int], found: Iterable[int], style: Style) -> str:
    """One line for each length of ship, with a box for each ship, ticked once it is found."""
    counts, ticks = sorted(Counter(fleet).items(), reverse=True), Counter(found)
    names = [ship_name(length, count) for length, count in counts]
    pictures = [_ship_picture(length, style) for length, _ in counts]
    name_width, picture_width = max(map(len, names), default=0), max(map(len, pictures), default=0)
    tick = _paint("✓" if style.unicode else "x", style, _GREEN)
    lines = []
    for (length, count), name, picture in zip(counts, names, pictures, strict=True):
        done = ticks[length]
        if count <= 10 and done <= count:
            boxes = " ".join([f"[{tick}]"] * done + ["[ ]"] * (count - done))
        else:
            boxes = f"{done} of {count} found" + (f" {tick}" if done == count else "")
        label = f"{name:<{name_width}}  {picture:<{picture_width}}"
        lines.append(f"{_paint(label, style, _DIM) if done == count else label}  {boxes}")
    return "\n".join(lines)


def side_by_side(blocks: Sequence[str], width: int = 80) -> str:
    """Set drawings next to each other if they fit in `width` columns, or else one under another."""
    columns = [block.split("\n") for block in blocks]
    widths = [max(map(_visible_length, lines)) for lines in columns]
    if sum(widths) + _GUTTER * (len(blocks) - 1) > width:
        return "\n\n".join(blocks)
    return "\n".join(
        "".join(
            line + " " * (room + _GUTTER - _visible_length(line))
            for line, room in zip(lines, widths, strict=True)
        ).rstrip()
        for lines in zip_longest(*columns, fillvalue="")
    )


def _square(
    neighbourhood: str,
    style: Style,
    *,
    lit: bool = False,
    mark: bool = False,
    derived: bool = False,
) -> str:
    """Three characters for the middle one of three cells that lie side by side."""
    before, symbol, after = list(neighbourhood)
    left = right = " "
    glyph = symbol
    if style.unicode:
        glyph, keel = (_HOLLOW[symbol], "─") if derived else (_SOLID[symbol], "━")
        if before in "<#*" and symbol in "#>*":
            left = keel
        if symbol in "<#*" and after in "#>*":
            right = keel
    elif derived:
        right = "'"
    if lit or mark:
        left, right = ("{", "}") if lit and mark else ("[", "]") if lit else ("(", ")")

    if lit:
        look = f"{_BOLD};{_YELLOW}"
    elif mark:
        look = f"{_BOLD};{_GREEN}"
    elif symbol == UNKNOWN:
        look = _DIM
    elif symbol == WATER:
        look = _BLUE
    else:
        look = _CYAN if derived else _BOLD
    return _paint(left + glyph + right, style, look)


def _ship_picture(length: int, style: Style) -> str:
    if length > _LONGEST_PICTURED:
        return ""
    pieces = Berth(length, Line(False, 1), 1).pieces
    return "━".join(_SOLID[piece] for piece in pieces) if style.unicode else pieces


def _tally(tally: int | None) -> str:
    return "?" if tally is None else str(tally)


def _paint(text: str, style: Style, attributes: str) -> str:
    return f"\x1b[{attributes}m{text}\x1b[0m" if style.colour else text


def _visible_length(line: str) -> int:
    return len(_ESCAPE.sub("", line))
