"""Penpa+ links. They hold a drawing, in which the board, the tallies and the givens are found."""

import re
from collections.abc import Iterator

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.links import listed_links
from fathom_asp.formats.penpa_drawing import Drawing, Point, decode
from fathom_asp.formats.values import Tallies, check_side, unsupported, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import MIDDLE, SUBMARINE, UNKNOWN, Puzzle

SIGNATURES = (r"penpa\S{0,40}[#?]|(^|[#?])m=(edit|solve)&|(^|[#?])p=[\w+/]{20}",)
PASTED = "link", r"[#?&]p="

_DATA = re.compile(r"[#?&]p=")


def entries(text: str) -> Iterator[Entry]:
    return listed_links(text, _DATA)


def parse(entry: Entry) -> Puzzle:
    found = re.search(_DATA.pattern + r"([\w+/=%-]*)", entry.text)
    if not found:
        raise InputError(
            "this is not a full Penpa+ link, which has its puzzle after 'p='",
            advice="Links are never fetched. Open a shortened one, and copy the full link.",
        )
    drawing = decode(found[1])
    ys, xs = _board(drawing)
    if not drawing.cells.isdisjoint(drawing.numbers):
        raise unsupported("numbers in the grid belong to Minesweeper or Digital Battleships")
    rows = _tallies(drawing, "row", [[(y, xs.start - 1), (y, xs.stop)] for y in ys])
    cols = _tallies(drawing, "column", [[(ys.start - 1, x), (ys.stop, x)] for x in xs])
    if not drawing.pieces and set(rows + cols) == {None}:
        raise InputError("the drawing has neither tallies beside the board nor ship pieces")
    if not drawing.cells.isdisjoint(drawing.other_marks):
        entry.notes.append("shading and symbols other than ship pieces and water are ignored")
    if drawing.turned:
        entry.notes.append("the drawing is shown turned or mirrored; it is read as it is stored")
    grid = tuple("".join(drawing.pieces.get((y, x), UNKNOWN) for x in xs) for y in ys)
    fleet = _drawn_fleet(drawing)
    if fleet and not entry.fleet and fleets.totals(rows, cols) <= {sum(fleet)}:
        entry.notes.append(
            f"the ships drawn beside the board are taken for the fleet: {fleets.spelled(fleet)};"
            " --fleet sets another"
        )
    else:
        fleet = fleets.settled(entry, (), rows, cols)
    return Puzzle(rows, cols, fleet, grid, title=drawing.title, author=drawing.author)


def _board(drawing: Drawing) -> tuple[range, range]:
    if not drawing.cells:
        raise InputError("the drawing has no board")
    ys, xs = (range(min(axis), max(axis) + 1) for axis in zip(*drawing.cells, strict=True))
    check_side(ys.stop - ys.start, "rows")
    check_side(xs.stop - xs.start, "columns")
    if len(drawing.cells) != len(ys) * len(xs):
        raise unsupported("the board is not a rectangle")
    return ys, xs


def _tallies(drawing: Drawing, axis: str, ends: list[list[Point]]) -> Tallies:
    """Each line's tally, from the points just outside its two ends."""
    tallies = []
    for number, points in enumerate(ends, 1):
        texts = {drawing.numbers.get(point, "?") for point in points} - {"?"}
        if len(texts) > 1:
            raise InputError(f"{axis} {number} has different numbers at its two ends")
        tallies.append(whole(texts.pop(), f"the tally of {axis} {number}") if texts else None)
    return tuple(tallies)


def _drawn_fleet(drawing: Drawing) -> fleets.Fleet:
    """The whole ships that are drawn outside the board."""
    outside = {at: piece for at, piece in drawing.pieces.items() if at not in drawing.cells}
    lengths = []
    for (y, x), piece in outside.items():
        if piece == SUBMARINE:
            lengths.append(1)
        elif piece in "<^":
            down, across, last = (0, 1, ">") if piece == "<" else (1, 0, "v")
            step = 1
            while (reached := outside.get((y + down * step, x + across * step))) == MIDDLE:
                step += 1
            if reached == last:
                lengths.append(step + 1)
    return fleets.from_pairs((length, 1) for length in lengths)
