"""Penpa+ links. They hold a drawing, in which the board, the tallies and the givens are found."""

import re
from collections.abc import Iterator

from fathom_asp.formats import fleet_text, fleets
from fathom_asp.formats.entry import Entry, Place, Unread
from fathom_asp.formats.links import listed_links
from fathom_asp.formats.penpa_drawing import Drawing, Point, decode
from fathom_asp.formats.values import Tallies, check_side, is_numbering, unsupported, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import MIDDLE, SUBMARINE, UNKNOWN, Puzzle

SIGNATURES = (r"penpa\S{0,40}[#?]|(?<![\w&])m=(edit|solve)&|(^|[#?])p=[\w+/]{20}",)
PASTED = "link", r"[#?&]p="

_DATA = re.compile(r"(?:^|[#?&])p=")
_TALLY = re.compile(r"[0-9]+|\?")


def entries(text: str) -> Iterator[Entry]:
    return listed_links(text, _DATA, parse)


def parse(entry: Entry) -> Puzzle:
    found = re.search(_DATA.pattern + r"([\w+/=%-]*)", entry.text)
    if not found:
        raise InputError(
            "this is not a full Penpa+ link, which has its puzzle after 'p='",
            advice="Links are never fetched. Open a shortened one, and copy the full link.",
        )
    drawing = decode(found[1])
    ys, xs = _board(drawing)
    cells = {(y, x) for y in ys for x in xs}
    if not cells.isdisjoint(drawing.numbers):
        raise unsupported("numbers in the grid belong to Minesweeper or Digital Battleships")
    outside = {at: piece for at, piece in drawing.pieces.items() if at not in cells}
    turned = [{(x, y): one for (y, x), one in many.items()} for many in (drawing.numbers, outside)]
    rows = _tallies(drawing.numbers, outside, "row", ys, xs, entry.notes)
    cols = _tallies(turned[0], turned[1], "column", xs, ys, entry.notes)
    for axis, tallies in (("row", rows), ("column", cols)):
        if set(tallies) == {None}:
            if drawing.loose_numbers:
                raise InputError(
                    f"no {axis} tally is in a cell beside the board, and the drawing has numbers"
                    " on edges or in its solution layer",
                    advice="In Penpa+, put each tally in the middle of a cell, in Problem mode.",
                )
            entry.notes.append(f"no {axis} tally is drawn, so all are read as hidden")
    if not drawing.pieces and set(rows + cols) == {None}:
        raise InputError("the drawing has neither tallies beside the board nor ship pieces")
    if not cells.isdisjoint(drawing.other_marks):
        entry.notes.append(Unread("shading and symbols other than ships and water are ignored"))
    if drawing.turned:
        entry.notes.append("the drawing is shown turned or mirrored; it is read as it is stored")
    grid = tuple("".join(drawing.pieces.get((y, x), UNKNOWN) for x in xs) for y in ys)
    words = f"{entry.value or ''} {drawing.words}"
    fleet = entry.fleet or _fleet(_drawn_fleet(outside), words, rows, cols, entry)
    return Puzzle(rows, cols, fleet, grid, title=drawing.title, author=drawing.author)


def _board(drawing: Drawing) -> tuple[range, range]:
    if not drawing.cells:
        raise InputError("the drawing has no board")
    ys, xs = (range(min(axis), max(axis) + 1) for axis in zip(*drawing.cells, strict=True))
    whole_grid = len(drawing.cells) == len(ys) * len(xs)
    if not (whole_grid and drawing.cells.isdisjoint(drawing.numbers)) and drawing.frame:
        ys, xs = drawing.frame
    elif not whole_grid:
        raise unsupported("the board is not a rectangle")
    else:
        # With no margin set, the tallies are written in the grid's own outer cells.
        ys = _inside(ys, [[(y, x) for x in xs] for y in ys], drawing)
        xs = _inside(xs, [[(y, x) for y in ys] for x in xs], drawing)
    check_side(len(ys), "rows")
    check_side(len(xs), "columns")
    return ys, xs


def _inside(span: range, lines: list[list[Point]], drawing: Drawing) -> range:
    """The span without a first or last line that is mostly numbers."""
    first, last = (
        len(lines) > 2 and 2 * len(drawing.numbers.keys() & line) > len(line)
        for line in (lines[0], lines[-1])
    )
    return range(span.start + first, span.stop - last)


def _tallies(
    numbers: dict[Point, str],
    ships: dict[Point, str],
    axis: str,
    lines: range,
    span: range,
    notes: list[str],
) -> Tallies:
    """The tally of each of `lines`, from the lanes of numbers beyond the ends of `span`."""
    lanes: dict[int, dict[int, str]] = {}
    for (line, lane), text in sorted(numbers.items()):
        if line in lines:
            lanes.setdefault(lane, {})[line] = text

    def distance(lane: int) -> int:
        return max(span.start - lane, lane - span.stop + 1)

    def rank(lane: int) -> tuple[bool, int, int]:
        texts = list(lanes[lane].values())
        return len(texts) == len(lines) and is_numbering(texts), -len(texts), distance(lane)

    # Letters name the lines, or are a caption.
    order = sorted((n for n in lanes if any(map(_TALLY.fullmatch, lanes[n].values()))), key=rank)
    found = dict(lanes[order[0]]) if order else {}
    for lane in (lane for lane in order[1:] if not rank(lane)[0]):
        for line, text in lanes[lane].items():
            near = range(-2, 3) if distance(lane) > distance(order[0]) else ()
            by_ship = any({(line, lane + n), (line + n, lane)} & ships.keys() for n in near)
            if by_ship or text == "?" or not _TALLY.fullmatch(text):
                continue
            if found.get(line, "?") == "?":
                found[line] = text
            elif found[line] != text:
                clash = f"{axis} {line - lines.start + 1} has different numbers beside it"
                if distance(lane) <= distance(order[0]):
                    raise InputError(clash)
                notes.append(f"{clash}; the nearer is read")
    return tuple(
        None if found.get(line, "?") == "?" else whole(found[line], f"the tally of {axis} {number}")
        for number, line in enumerate(lines, 1)
    )


def _fleet(
    drawn: fleets.Fleet, words: str, rows: Tallies, cols: Tallies, entry: Entry
) -> fleets.Fleet:
    """The fleet that is drawn or told of. The usual one is assumed if nothing is against it."""
    fits = drawn and fleets.totals(rows, cols) <= {sum(drawn)}
    if fleet := drawn if fits else fleet_text.in_sentences(words, rows, cols):
        source = "the ships drawn beside the board" if fits else "the words with the link"
        entry.notes.append(
            f"{source} are taken for the fleet: {fleets.spelled(fleet)}; --fleet sets another"
        )
        return fleet
    fleet = fleets.settled(entry, (), rows, cols)
    if fleet_text.counts_ships(words) or (drawn and {*drawn} != {*fleet}):
        raise InputError(
            "a fleet seems to be drawn or told of, but none that fits the tallies can be made out",
            advice='Give the ship lengths, as in --fleet "3 2 2 1 1 1"',
        )
    return fleet


def _drawn_fleet(outside: dict[Point, str]) -> fleets.Fleet:
    """The whole ships among the pieces that are drawn outside the board."""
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


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    # Every command imports this module, to detect formats, and few of them write a link.
    from fathom_asp.formats.penpa_link import link

    yield link(puzzle, place.solver)
