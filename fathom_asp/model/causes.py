"""Reasons for having no solution that take only counting, or a glance at the givens."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, product
from typing import NamedTuple

from fathom_asp.model.geometry import JOINS, Cell, Line, joins
from fathom_asp.model.names import PIECE_NAMES, counted, ship_name
from fathom_asp.model.puzzle import MIDDLE, SHIP, SUBMARINE, UNKNOWN, WATER, Puzzle


class Cause(NamedTuple):
    """A clause for the reader. A count also gives the lines and the grid points that it is over.

    A grid point is named by the cell above it and to its left.
    """

    text: str
    lines: tuple[Line, ...] = ()
    points: tuple[tuple[int, int], ...] = ()


def first_cause(puzzle: Puzzle) -> Cause | None:
    """Why the puzzle plainly has no solution. None does not mean that it has one."""
    causes = chain(
        map(Cause, _line_causes(puzzle)),
        _total_causes(puzzle),
        map(Cause, _fleet_causes(puzzle)),
        map(Cause, _given_causes(puzzle)),
        _room_causes(puzzle),
    )
    return next(causes, None)


def plain_cause(puzzle: Puzzle) -> str | None:
    return cause.text if (cause := first_cause(puzzle)) else None


def _line_causes(puzzle: Puzzle) -> Iterator[str]:
    columns = ("".join(column) for column in zip(*puzzle.grid, strict=True))
    lines = zip(puzzle.lines(), puzzle.rows + puzzle.cols, (*puzzle.grid, *columns), strict=True)
    for line, tally, symbols in lines:
        if tally is None:
            continue
        room = len(symbols) - symbols.count(WATER)
        pieces = room - symbols.count(UNKNOWN)
        if tally > len(symbols):
            yield f"{line} needs {tally} but is only {counted(len(symbols), 'cell')} long"
        elif tally > room:
            yield f"{line} needs {tally}, and the given water leaves {counted(room, 'cell')}"
        elif tally < pieces:
            yield f"{line} has a tally of {tally} but {counted(pieces, 'given ship piece')}"


def _points(vertical: bool, edges: Iterable[int], span: int) -> tuple[tuple[int, int], ...]:
    """The grid points along the far edges of these rows, or columns."""
    points = product(edges, range(span + 1))
    return tuple((along, edge) if vertical else (edge, along) for edge, along in points)


def _total_causes(puzzle: Puzzle) -> Iterator[Cause]:
    cells = sum(puzzle.fleet)
    fleet = f"the fleet has {counted(cells, 'cell')}"
    axes = ((False, "row", puzzle.rows, puzzle.width), (True, "column", puzzle.cols, puzzle.height))
    for vertical, name, tallies, span in axes:
        shown, hidden = sum(tally or 0 for tally in tallies), tallies.count(None)
        if (most := shown + hidden * span) < cells or shown > cells:
            flaw = f"{name}s can hold at most {most}" if hidden else f"{name}s add up to {shown}"
            if hidden and shown > cells:
                flaw = f"{name} tallies shown already add up to {shown}"
            lines = tuple(line for line in puzzle.lines() if line.vertical == vertical)
            yield Cause(f"the {flaw}, {fleet}", lines)
    for vertical, name, tallies, span in axes:
        # Along two lines side by side, each ship takes up at least as many places as it has cells
        # in them, if the gap after it is counted.
        for number, (first, second) in enumerate(pairwise(tallies), 1):
            if (both := (first or 0) + (second or 0)) > span + 1:
                yield Cause(
                    f"{name}s {number} and {number + 1} need {both} between them, "
                    f"but only {span + 1} fit without ships touching",
                    (Line(vertical, number), Line(vertical, number + 1)),
                    _points(vertical, [number], span),
                )


def _fleet_causes(puzzle: Puzzle) -> Iterator[str]:
    height, width, longest = puzzle.height, puzzle.width, puzzle.fleet[0]
    if longest > max(height, width):
        yield f"the {ship_name(longest)} is longer than the {height}x{width} board"
    room = [width if tally is None else tally for tally in puzzle.rows]
    room += [height if tally is None else tally for tally in puzzle.cols]
    if longest > max(room):
        yield f"no row or column has room for the {ship_name(longest)}, of {longest} cells"
    given, allowed = sum(row.count(SUBMARINE) for row in puzzle.grid), puzzle.fleet.count(1)
    if given > allowed:
        yield f"the givens show {counted(given, 'submarine')}, the fleet has {allowed}"


def _room_causes(puzzle: Puzzle) -> Iterator[Cause]:
    height, width, fleet = puzzle.height, puzzle.width, puzzle.fleet
    too_many = f"the fleet cannot fit on a {height}x{width} board without ships touching"
    # With the water along two of its sides, a ship takes up a rectangle of its own.
    if (area := sum(2 * (length + 1) for length in fleet)) > (room := (height + 1) * (width + 1)):
        yield Cause(
            f"{too_many}: with the water below and to the right of each ship it takes {area} cells,"
            f" and the board with that margin has {room}",
            points=_points(False, range(height + 1), width),
        )
    usable = [
        (row, col)
        for row, symbols in enumerate(puzzle.grid)
        for col, symbol in enumerate(symbols)
        if symbol != WATER and puzzle.rows[row] != 0 and puzzle.cols[col] != 0
    ]
    # A block of 2x2 is known by the grid point at its centre.
    tilings = (
        {((row + down | 1) - down, (col + across | 1) - across) for row, col in usable}
        for down, across in product((0, 1), repeat=2)
    )
    if (needed := blocks_needed(fleet)) > len(blocks := min(tilings, key=len)):
        lead, cover = too_many, "the board"
        if len(usable) < height * width:
            lead, cover = "the fleet cannot fit these clues", "every cell that can be ship"
        yield Cause(
            f"{lead}: {counted(len(blocks), 'block')} of 2x2 can cover {cover},"
            f" no two ships can share a block, and the fleet needs {needed}",
            points=tuple(blocks),
        )
    for name, depth, span in (("row", height, width), ("column", width, height)):
        # A ship that crosses bands takes two places in each; one that lies along takes one more
        # than its length.
        places = sum(n if n % 2 == 0 and n <= depth else n + 1 for n in fleet)
        if places > (room := (depth + 1) // 2 * (span + 1)):
            yield Cause(
                f"{too_many}: taken two at a time, the {name}s have {room} places for ships"
                f" and the gap after each, and the fleet needs {places}",
                points=_points(name == "column", range(1, depth + 1, 2), span),
            )


def blocks_needed(fleet: Iterable[int]) -> int:
    """The fewest blocks that the fleet reaches into, when the board is cut into blocks of 2x2."""
    return sum((length + 1) // 2 for length in fleet)


def _given_causes(puzzle: Puzzle) -> Iterator[str]:
    pieces = {cell: symbol for cell, symbol in puzzle.givens().items() if symbol != WATER}

    def named(cell: Cell) -> str:
        return (
            f"the {'ship piece' if pieces[cell] == SHIP else PIECE_NAMES[pieces[cell]]} at {cell}"
        )

    def on_board(row: int, col: int) -> bool:
        return 1 <= row <= puzzle.height and 1 <= col <= puzzle.width

    def afloat(row: int, col: int) -> bool:
        return on_board(row, col) and puzzle.grid[row - 1][col - 1] != WATER

    def may_join(cell: Cell, other: Cell) -> bool:
        return pieces[cell] == SHIP or any(other in way for way in joins(cell, pieces[cell]))

    for cell, piece in pieces.items():
        for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
            other = Cell(cell.row + down, cell.col + across)
            if other in pieces and (
                (down and across) or not (may_join(cell, other) and may_join(other, cell))
            ):
                yield f"{named(cell)} touches {named(other)}"
        if piece == MIDDLE:
            if puzzle.fleet[0] < 3:
                yield f"{named(cell)} belongs to no ship, as none is longer than {puzzle.fleet[0]}"
            elif not any(all(afloat(*side) for side in way) for way in joins(cell, piece)):
                yield f"{named(cell)} has no room for its ship, across or down"
        elif piece in JOINS and piece != SUBMARINE:
            [[ahead]] = joins(cell, piece)
            if not on_board(*ahead):
                yield f"the ship with {named(cell)} would run off the board"
            elif not afloat(*ahead):
                yield f"the ship with {named(cell)} would run into the water at {ahead}"
            elif puzzle.fleet[0] < 2:
                yield f"{named(cell)} belongs to no ship, as the fleet has only submarines"
