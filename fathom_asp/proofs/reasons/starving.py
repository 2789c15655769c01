"""The sentence for places that would leave a line too few open cells."""

from collections.abc import Collection, Mapping

from fathom_asp.model.geometry import Line, runs
from fathom_asp.model.marks import bits, in_order, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.phrases import (
    fills_of,
    kinds_of,
    line_list,
    named,
    places,
    sentences,
    ship_at,
    starve,
)
from fathom_asp.proofs.reasons.reason import MOST_STARVING, Context
from fathom_asp.proofs.reasons.supposals import MOST_LISTED


def dropped(board: Position, starving: Mapping[int, Line], context: Context) -> tuple[str, bool]:
    """The sentence, and whether it says exactly which berths it means."""
    if len(starving) > MOST_STARVING:
        lines, too_many = {*starving.values()}, context.cramped or len(starving) > MOST_LISTED
        ships, pins = _all_there(board, starving)
        by_pin = through_each(pins, starving)
        harm = starve(by_pin.values(), context.brief, fills_of(board, by_pin))
        # Of several lines and several cells, a reader has to find which goes with which.
        if ships and (too_many or len(lines) <= 1 + (pins.bit_count() == 1)):
            return f"Any {ships} would {harm}.", True
        if too_many:
            return f"Drop {kinds_of(starving)} that {harm}.", False
    by_line: dict[Line, list[int]] = {}
    for berth in in_order(starving):
        by_line.setdefault(starving[berth], []).append(berth)
    (line, own), *others = by_line.items()
    ships = ship_at(board.frame, own)
    if len({*map(int.bit_count, starving)}) > 1 and (others or own[MOST_STARVING:]):
        ships = f"a whole ship at {places(board.frame, own, 'or')}"
    fills = fills_of(board, {berth: line for line, own in by_line.items() for berth in own})
    rest = "".join(f"; at {places(board.frame, own, 'or')}, {line}" for line, own in others)
    return sentences(f"{ships} would {starve([line], context.brief, fills)}{rest}."), True


def through_each(cells: int, starving: Mapping[int, Line]) -> dict[int, Line]:
    """The same berths, in the order of the cells that they are named by."""
    return dict(sorted(starving.items(), key=lambda own: (next(bits(own[0] & cells), 0), own[1])))


def _all_there(board: Position, berths: Collection[int]) -> tuple[str, int]:
    """`cruiser on r3c4`, or `ship along row 2`, if all that the cells allow there are meant.

    With that come the cells which it names.
    """
    frame, lengths = board.frame, {*map(int.bit_count, berths)}
    others = set(board.unstruck.all_berths()).difference(berths)
    alike = [berth for berth in others if berth.bit_count() in lengths]
    lines = {*map(frame.own_line, berths)}

    def inside(berth: int) -> bool:
        return any(not berth & ~frame.lines[line] for line in lines)

    cells = _pinning(berths, union(berths) & ~union(alike))
    if 0 < len(runs(frame.cells_in(cells))) <= MOST_STARVING:
        # A short range would read as one ship.
        few = listed(frame.cells_in(cells), "or") * (cells.bit_count() <= 2 * MOST_STARVING)
        where, any_length = f"on {few or named(frame, cells, 'or')}", not cells & union(others)
    elif len(lines) <= 2 and not any(map(inside, alike)):
        where, any_length = f"along {line_list(lines, 'or')}", not any(map(inside, others))
        cells = 0
    else:
        return "", 0
    ship = "ship" if any_length else listed(map(ship_name, sorted(lengths, reverse=True)), "or")
    return f"{ship} {where}", cells


def _pinning(berths: Collection[int], among: int) -> int:
    """A few of these cells, of which each berth has one; or none."""
    if not all(berth & among for berth in berths):
        return 0
    cells = 0
    while rest := [berth for berth in berths if not berth & cells]:
        cells |= max(bits(among), key=lambda cell: sum(bool(berth & cell) for berth in rest))
    return cells
