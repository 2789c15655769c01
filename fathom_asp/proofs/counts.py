"""The terms of each kind of count: what is needed, and what there is room for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, product

from fathom_asp.checker.board import Board, Marks, union
from fathom_asp.checker.claims import IMPOSSIBLE, Argument, Claim, Rejected, require
from fathom_asp.engine.terms import Named, in_order
from fathom_asp.model.geometry import Line

NEED, ROOM = -1, 1


def line_term(board: Board, line: Line, weight: int, counted: int = 0) -> Claim:
    amount = board.need(line) + counted.bit_count()
    return Claim("term", (line,), cells=counted, weight=weight, amount=amount)


def ships_term(board: Board, lengths: Iterable[int], weight: int) -> Claim:
    lengths = tuple(lengths)
    return Claim("term", lengths=lengths, weight=weight, amount=sum(board.left[k] for k in lengths))


def cells_term(cells: int) -> list[Claim]:
    return [Claim("term", cells=cells, weight=ROOM, amount=cells.bit_count())] if cells else []


def group_term(board: Board, berths: Sequence[int], weight: int = ROOM) -> list[Claim]:
    berths = tuple(in_order(berths))
    return (
        [Claim("term", berths=berths, weight=weight, amount=board.room(berths))] if berths else []
    )


def _long(board: Board) -> int:
    """The cells that an unfinished ship longer than a submarine can cover."""
    return union(
        berth for length in board.frame.fleet if length > 1 for berth in board.berths(length)
    )


def submarines(board: Board, lines: Sequence[Line]) -> list[Claim]:
    long, cells = _long(board), board.frame.lines
    lone = board.ship & ~union(board.finished) & ~long
    return [
        *(line_term(board, line, NEED, lone & cells[line]) for line in lines),
        *cells_term(union(cells[line] for line in lines) & board.blank & long),
        ships_term(board, [1], ROOM),
        Claim("count"),
    ]


def census(board: Board, wanted: Marks, axis: str) -> list[Claim]:
    frame, long = board.frame, _long(board)
    supplied = long | union(board.finished)
    lines = []
    for line, tally in frame.tallies.items():
        short = tally - (frame.lines[line] & supplied).bit_count()
        asked = short == 0 and frame.lines[line] & wanted.ship
        if line.vertical == (axis == "col") and (short > 0 or asked):
            lines.append(line)
    return submarines(board, lines)


def _members(board: Board, kind: Named) -> tuple[Claim, list[int]]:
    least, most = kind.parts
    lengths = [k for k in board.frame.fleet if least <= k <= most and board.left[k] > 0]
    require(lengths, "none of these ships is left")
    return ships_term(board, lengths, NEED), [b for k in lengths for b in board.berths(k)]


def _share(terms: list[Claim], group: Sequence[int], always: bool = False) -> Claim:
    """The count's last claim: this group holds what the others have no room for."""
    slack = sum(term.weight * term.amount for term in terms)
    own = next((term for term in terms if group and set(term.berths) == set(group)), None)
    if own is None or (slack < 0 and not always):
        return Claim("count")
    return Claim("count", berths=own.berths, amount=own.amount - slack)


def homes(board: Board, _wanted: Marks, kind: Named, home: Line | None = None) -> list[Claim]:
    ships, berths = _members(board, kind)
    groups: dict[Line | None, list[int]] = {}
    for berth in berths:
        groups.setdefault(board.frame.own_line(berth), []).append(berth)
    terms = [ships, *(term for group in groups.values() for term in group_term(board, group))]
    return [*terms, _share(terms, groups.get(home, []))]


def narrow(board: Board, _wanted: Marks, gate: Line, kind: Named) -> list[Claim]:
    ships, berths = _members(board, kind)
    cells = board.frame.lines[gate]
    past = [berth for berth in berths if not berth & cells]
    terms = [ships, *group_term(board, [b for b in berths if b & cells]), *group_term(board, past)]
    return [*terms, _share(terms, past, always=True)]


def pair(board: Board, _wanted: Marks, length: int) -> list[Claim]:
    ships = ships_term(board, [length], NEED)
    return [ships, *group_term(board, board.berths(length)), Claim("count")]


def cross(board: Board, wanted: Marks, bundle: Named) -> list[Claim]:
    frame, lines = board.frame, bundle.parts
    inside = union(frame.lines[line] for line in lines) & board.blank
    limits = []
    for across in (line for line in frame.tallies if line.vertical != lines[0].vertical):
        cells, need = frame.lines[across], board.need(across)
        openings = (cells & inside).bit_count()
        if need < openings or (0 < need == openings and cells & wanted.water):
            limits.append(across)
    return [
        *(line_term(board, line, NEED) for line in lines),
        *(line_term(board, line, ROOM) for line in limits),
        *cells_term(inside & ~union(frame.lines[line] for line in limits)),
        Claim("count"),
    ]


def _points(board: Board, rows: range, cols: range) -> int:
    """Those of some grid points that an unfinished ship could touch."""
    pending = board.blank | board.ship & ~union(board.finished)
    return board.frame.cells(product(rows, cols)) & board.frame.points(pending)


def _packing(board: Board, points: int) -> list[Claim]:
    """Each ship takes at least so many of the points, and no two share one."""
    terms = []
    for length in (length for length in board.frame.fleet if board.berths(length)):
        least = min((board.frame.points(b) & points).bit_count() for b in board.berths(length))
        terms += [ships_term(board, [length], -least)] if least else []
    room = [Claim("term", points=points, weight=ROOM, amount=points.bit_count())] if points else []
    return [*terms, *room, Claim("count")]


def blocks(board: Board, _wanted: Marks, down: int, across: int) -> list[Claim]:
    puzzle = board.frame.puzzle
    rows, cols = range(1 - down, puzzle.height + 1, 2), range(1 - across, puzzle.width + 1, 2)
    return _packing(board, _points(board, rows, cols))


def _plain_counts(board: Board) -> Iterator[list[Claim]]:
    frame, puzzle = board.frame, board.frame.puzzle
    rows, cols = range(puzzle.height + 1), range(puzzle.width + 1)
    pending = board.ship & ~union(board.finished)

    def lines_term(lines: Sequence[Line], weight: int) -> Claim:
        counted = pending & union(frame.lines[line] for line in lines)
        amount = sum(map(board.need, lines)) + counted.bit_count()
        return Claim("term", tuple(lines), cells=counted, weight=weight, amount=amount)

    for axis in (list(lines.values()) for lines in frame.named):
        if hidden := tuple(line for line in axis if line not in frame.tallies):
            yield [Claim("tally", hidden)]
        for side in () if hidden else (NEED, ROOM):
            fleet = (ships_term(board, [length], -side * length) for length in frame.fleet)
            yield [lines_term(axis, side), *fleet, Claim("count")]
        for first, second in pairwise(axis):
            edge = range(first.number, second.number)
            points = _points(board, *((rows, edge) if first.vertical else (edge, cols)))
            if points and {first, second} <= frame.tallies.keys():
                room = Claim("term", points=points, weight=ROOM, amount=points.bit_count())
                yield [lines_term([first, second], NEED), room, Claim("count")]
    for down, across in product(((0, 1), (0, 2), (1, 2)), repeat=2):
        yield _packing(
            board, _points(board, rows[down[0] :: down[1]], cols[across[0] :: across[1]])
        )


def refuting_count(board: Board) -> list[Claim]:
    """Claims for a puzzle that arithmetic alone rules out; none if no such count does."""
    for *terms, last in _plain_counts(board):
        argument = Argument(board)
        if sum(term.weight * term.amount for term in terms) < 0 or not terms:
            with suppress(Rejected):
                if [argument.gives(claim) for claim in (*terms, last)][-1].impossible:
                    return [*terms, last._replace(marks=IMPOSSIBLE)]
    return []


COUNTS: dict[str, Callable[..., list[Claim]]] = {
    "census": census,
    "homes": homes,
    "narrow": narrow,
    "pair": pair,
    "cross": cross,
    "blocks": blocks,
}
