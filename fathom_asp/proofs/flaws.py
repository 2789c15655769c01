"""The contradiction that ends a case, in a few words."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeGuard

from fathom_asp.model.geometry import Line
from fathom_asp.model.names import ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.phrases import (
    crowd,
    line_list,
    number,
    places,
    ship_at,
    ships_left,
    starve,
)
from fathom_asp.proofs.pivots import pivot_of_claims
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.capacities import TwoLines
from fathom_asp.proofs.reasons.cells import Corners, GivenPiece, HiddenTallies, Tally
from fathom_asp.proofs.reasons.censuses import Census, Cross
from fathom_asp.proofs.reasons.clashes import Clash
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.homes import Grouped
from fathom_asp.proofs.reasons.packing import Blocks
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.supposals import Supposal

FEW = 3
"""More cells or lines than this are counted, not named."""


def flaw(end: Reason, seen: Position) -> str:
    """What the contradiction that ends a case would do, for a reader who has `seen` its start."""
    board = end.board
    match end:
        case HiddenTallies():
            return "upset the total of the hidden tallies"
        case Tally():
            return f"{'overfill' if board.need(end.line) < 0 else 'starve'} {end.line}"
        case Fillings():
            return f"leave {end.line} no way to make its {board.frame.tallies[end.line]}"
        case Length() if end.count < 0:
            return f"make too many {ship_name(end.length, 2)}"
        case Length():
            return crowd(seen, [end.length], _ships(board, seen, [end.length]))
        case Grouped():
            return crowd(seen, end.lengths, _ships(board, seen, end.lengths))
        case Census():
            return "take too many submarines"
        case Cross() | TwoLines():
            return f"leave {line_list(needy_lines(end))} short between them"
        case Blocks():
            return "leave the fleet too little room"
        case Owner(finished_ship=ship) if board.is_outlawed(ship):
            return f"make {ship_at(board.frame, [ship])}, which is ruled out"
        case Owner(finished_ship=ship) if (
            board.frame.fleet[length := ship.bit_count()] > 0 > board.left[length]
        ):
            return f"make too many {ship_name(length, 2)}"
        case Owner():
            return f"leave a piece at {places(board.frame, [end.piece])} that fits no ship"
        case Corners():
            return "make two ships touch"
        case GivenPiece():
            return f"block the piece at {end.cell}"
        case Clash(exhausted=Reason() as choice):
            return flaw(choice, seen)
        case Clash():
            sides = (
                _ships(board, seen, [part]) if name == "length" else str(part)
                for name, [part] in end.about
            )
            if all(name == "length" for name, _ in end.about):
                return f"leave no room for both {' and '.join(sides)}"
            return f"make {' clash with '.join(sides)}"
    pivot = pivot_of_claims(end.claims())
    return f"fail on {'the room for ' * bool(pivot.lengths)}{pivot}" if str(pivot) else "fail"


def at_stake(end: Reason) -> str:
    """The ships, lines or cells that the contradiction is about."""
    pivot = pivot_of_claims(end.claims())
    lengths = (1,) if isinstance(end, Census) else pivot.lengths
    return _uncounted(end.board, lengths) if lengths else str(pivot)


def _ships(board: Position, seen: Position, lengths: Collection[int]) -> str:
    """They go uncounted if the case has used some, as the reader would count more."""
    if all(board.left[length] == seen.left[length] for length in lengths):
        return ships_left(seen, lengths)
    return _uncounted(board, lengths)


def _uncounted(board: Position, lengths: Collection[int]) -> str:
    shortest, *longer = sorted(lengths)
    name = ship_name(shortest, board.frame.fleet[shortest])
    return f"the ships of {shortest}+" if longer else f"the {name}"


def _starves(end: Reason) -> TypeGuard[Tally]:
    return type(end) is Tally and end.board.need(end.line) > 0


def would_do(ends: Sequence[Reason], seen: Position) -> str:
    """`would starve row 2 or 5, or make two ships touch`. Of many flaws, only the commonest."""
    starved = {end.line for end in ends if _starves(end)}
    joint = f"starve {line_list(starved, 'or') if len(starved) <= FEW else 'a line'}"
    # Ships that some of the cases have used go uncounted in all, so that they are named once.
    crowded = [end for end in ends if isinstance(end, Length) and end.count >= 0]
    fewest = {end.length: end for end in sorted(crowded, key=lambda end: -end.count)}
    alike: dict[Reason, Reason] = {end: fewest[end.length] for end in crowded}
    flaws = Counter(joint if _starves(end) else flaw(alike.get(end, end), seen) for end in ends)
    if len(flaws) <= 2:
        return f"would {', or '.join(flaws)}"
    [(commonest, count)] = flaws.most_common(1)
    return "would fail" + f" ({number(count)} would {commonest})" * (count > 1)


def pictured_would(supposals: Sequence[Supposal], seen: Position) -> str:
    """The same for marks that are only pictured, with the lines that they fill on the way."""
    ends = [supposal.reasons[-1] for supposal in supposals]
    starved, fills = [end.line for end in ends if _starves(end)], [own.filled for own in supposals]
    if any(fills) and len(starved) == len(ends):
        return f"would {starve(starved, True, fills)}"
    return would_do(ends, seen)


def needy_lines(count: Census | Cross | TwoLines) -> list[Line]:
    return [
        line
        for stock in count.count.stocks
        if stock.amount
        for line in stock.lines
        if stock.weight < 0
    ]
