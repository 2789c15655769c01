"""Reasons for having no solution that take only counting, or a glance at the givens."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, product

from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import PIECE_NAMES, ship_name
from fathom_asp.model.puzzle import (
    BOTTOM,
    LEFT,
    MIDDLE,
    RIGHT,
    SHIP,
    SUBMARINE,
    TOP,
    UNKNOWN,
    WATER,
    Puzzle,
)

INWARD = {LEFT: (0, 1), RIGHT: (0, -1), TOP: (1, 0), BOTTOM: (-1, 0)}
"""The step from each end to the rest of its ship."""


def plain_cause(puzzle: Puzzle) -> str | None:
    """Why the puzzle plainly has no solution, as a clause. None does not mean that it has one."""
    checks = (_line_causes, _total_causes, _fleet_causes, _given_causes, _room_causes)
    return next(chain.from_iterable(check(puzzle) for check in checks), None)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _line_causes(puzzle: Puzzle) -> Iterator[str]:
    columns = ("".join(column) for column in zip(*puzzle.grid, strict=True))
    lines = zip(puzzle.lines(), puzzle.rows + puzzle.cols, (*puzzle.grid, *columns), strict=True)
    for line, tally, symbols in lines:
        if tally is None:
            continue
        room = len(symbols) - symbols.count(WATER)
        pieces = room - symbols.count(UNKNOWN)
        if tally > len(symbols):
            yield f"{line} needs {tally} but is only {_counted(len(symbols), 'cell')} long"
        elif tally > room:
            yield f"{line} needs {tally}, and the given water leaves {_counted(room, 'cell')}"
        elif tally < pieces:
            yield f"{line} has a tally of {tally} and {_counted(pieces, 'given ship piece')}"


def _total_causes(puzzle: Puzzle) -> Iterator[str]:
    cells = sum(puzzle.fleet)
    fleet = f"the fleet has {_counted(cells, 'cell')}"
    axes = (("row", puzzle.rows, puzzle.width), ("column", puzzle.cols, puzzle.height))
    for name, tallies, span in axes:
        shown = sum(tally or 0 for tally in tallies)
        hidden = tallies.count(None)
        if not hidden and shown != cells:
            yield f"the {name}s add up to {shown}, {fleet}"
        elif shown > cells:
            yield f"the {name} tallies shown already add up to {shown}, {fleet}"
        elif shown + hidden * span < cells:
            yield f"the {name}s can hold at most {shown + hidden * span}, {fleet}"
    for name, tallies, span in axes:
        # Along two lines side by side, each ship takes up at least as many places as it has cells
        # in them, if the gap after it is counted.
        for number, (first, second) in enumerate(pairwise(tallies), 1):
            if (both := (first or 0) + (second or 0)) > span + 1:
                yield (
                    f"{name}s {number} and {number + 1} need {both} between them, "
                    f"but only {span + 1} fit without ships touching"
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
        yield f"the givens show {_counted(given, 'submarine')}, the fleet has {allowed}"


def _room_causes(puzzle: Puzzle) -> Iterator[str]:
    height, width, fleet = puzzle.height, puzzle.width, puzzle.fleet
    too_many = f"the fleet cannot fit on a {height}x{width} board without ships touching"
    # With the water along two of its sides, a ship takes up a rectangle of its own.
    if (area := sum(2 * (length + 1) for length in fleet)) > (room := (height + 1) * (width + 1)):
        yield (
            f"{too_many}: with the water below and to the right of each ship it takes {area} cells,"
            f" and the board with that margin has {room}"
        )
    usable = [
        (row, col)
        for row, symbols in enumerate(puzzle.grid)
        for col, symbol in enumerate(symbols)
        if symbol != WATER and puzzle.rows[row] != 0 and puzzle.cols[col] != 0
    ]
    blocks = min(
        len({((row + down) // 2, (col + across) // 2) for row, col in usable})
        for down, across in product((0, 1), repeat=2)
    )
    if (needed := blocks_needed(fleet)) > blocks:
        cover = "the board" if len(usable) == height * width else "every cell that can be ship"
        yield (
            f"{too_many}: {_counted(blocks, 'block')} of 2x2 can cover {cover},"
            f" no two ships can share a block, and the fleet needs {needed}"
        )
    for name, depth, span in (("row", height, width), ("column", width, height)):
        # A ship that crosses bands takes two places in each; one that lies along takes one more
        # than its length.
        places = sum(n if n % 2 == 0 and n <= depth else n + 1 for n in fleet)
        if places > (room := (depth + 1) // 2 * (span + 1)):
            yield (
                f"{too_many}: taken two at a time, the {name}s have {room} places for ships"
                f" and the gap after each, and the fleet needs {places}"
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

    for cell, piece in pieces.items():
        row, col = cell
        for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
            other = Cell(row + down, col + across)
            if other in pieces and not _may_join(piece, pieces[other], (down, across)):
                yield f"{named(cell)} touches {named(other)}"
        if piece in INWARD:
            ahead = Cell(row + INWARD[piece][0], col + INWARD[piece][1])
            if not on_board(*ahead):
                yield f"the ship with {named(cell)} would run off the board"
            elif not afloat(*ahead):
                yield f"the ship with {named(cell)} would run into the water at {ahead}"
            elif puzzle.fleet[0] < 2:
                yield f"{named(cell)} belongs to no ship, as the fleet has only submarines"
        elif piece == MIDDLE:
            if puzzle.fleet[0] < 3:
                yield f"{named(cell)} belongs to no ship, as none is longer than {puzzle.fleet[0]}"
            elif not any(
                afloat(row - down, col - across) and afloat(row + down, col + across)
                for down, across in ((0, 1), (1, 0))
            ):
                yield f"{named(cell)} has no room for its ship, across or down"


def _may_join(first: str, second: str, step: tuple[int, int]) -> bool:
    """Whether two pieces, the second one `step` from the first, can be parts of one ship."""
    back = (-step[0], -step[1])
    return (
        0 in step
        and SUBMARINE not in (first, second)
        and INWARD.get(first, step) == step
        and INWARD.get(second, back) == back
    )
