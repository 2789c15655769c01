"""Each form of claim in a sentence, for `--detail`."""

from fathom_asp.checker.board import Board, union
from fathom_asp.checker.claims import Claim
from fathom_asp.engine.terms import berth_at, cell_at, cells_in, new_on
from fathom_asp.model.names import PIECE_NAMES, listed, ship_name
from fathom_asp.proofs.wording.alternatives import filling_name
from fathom_asp.proofs.wording.phrases import (
    counted,
    line_list,
    named,
    number,
    outcome,
    places,
    sentences,
    ship_at,
    ships_left,
)


def claim_text(claim: Claim, board: Board, terms: list[Claim]) -> str:
    """`terms` are those of the count that the claim ends, if it is one."""
    result = "this is impossible" if claim.marks.impossible else outcome(board.frame, claim.marks)
    if claim.form == "so":
        return "Too few of the alternatives are then left." if claim.inside else f"So {result}."
    head = (
        _count(claim, board, terms) if claim.form == "count" else _HEADS[claim.form](claim, board)
    )
    return sentences(f"{head}{f', so {result}' * bool(result)}.")


def _tally(claim: Claim, board: Board) -> str:
    frame, lines = board.frame, claim.lines
    cells = union(frame.lines[line] for line in lines)
    tally = frame.tallies.get(lines[0])
    if tally is None:
        shown = sum(t for line, t in frame.tallies.items() if line.vertical == lines[0].vertical)
        takes = f"the fleet leaves {sum(frame.puzzle.fleet) - shown} for {line_list(lines)}, with"
    else:
        takes = f"{lines[0]} takes {tally}, and has"
    ship, blank = (cells & board.ship).bit_count(), (cells & board.blank).bit_count()
    return f"{takes} {ship} marked and {blank} open"


def _piece(claim: Claim, board: Board) -> str:
    name = PIECE_NAMES[board.frame.givens[claim.cells]]
    limit = f", and cannot lie along {claim.lines[0]}" if claim.lines else ""
    return f"{cell_at(board.frame, claim.cells)} is a given {name}{limit}"


def _berths(claim: Claim, board: Board) -> str:
    frame = board.frame
    where = f"only {places(frame, claim.berths)}" if claim.berths else "none"
    if not claim.lengths:
        return (
            f"of the berths through {named(frame, claim.cells, 'or')}, "
            f"{where} {'are' if claim.berths[1:] else 'is'} open"
        )
    if board.left[claim.lengths[0]] < 0:
        return f"more {ship_name(claim.lengths[0], 2)} are finished than the fleet has"
    return (
        f"of the berths for {ships_left(board, claim.lengths)}, "
        f"{where} {'are' if claim.berths[1:] else 'is'} open"
    )


def _closed(claim: Claim, board: Board) -> str:
    where = berth_at(board.frame, claim.cells)
    if where.length > 1:
        return f"the berth {where} is closed"
    return f"no submarine, and no ship that crosses {claim.lines[0]}, has an open berth at {where}"


def _fillings(claim: Claim, board: Board) -> str:
    names = listed((filling_name(board, claim.lines[0], way) for way in claim.fillings), "or")
    return (
        f"the ships left can fill {claim.lines[0]} {f'only as {names}' if names else 'in no way'}"
    )


def _term(claim: Claim, board: Board) -> str:
    frame, amount = board.frame, claim.amount
    if claim.lines:
        besides = f", counting {named(frame, claim.cells)}" * bool(claim.cells)
        text = (
            f"{line_list(claim.lines)} {'take' if claim.lines[1:] else 'takes'} "
            f"{counted(amount, 'more cell')}{besides}"
        )
    elif claim.lengths:
        text = (
            ships_left(board, claim.lengths)
            if amount > 0
            else f"no {ship_name(claim.lengths[0])} is left"
        )
    elif claim.berths:
        text = f"at most {number(amount)} of {places(frame, claim.berths)} can be taken"
    elif claim.points:
        text = f"{counted(amount, 'grid point')}, each touched by one ship at most"
    else:
        text = (
            f"{counted(len(cells_in(frame, claim.cells)), 'open cell')}, "
            f"{named(frame, claim.cells)}"
        )
    times = f", counted {abs(claim.weight)} times" * (abs(claim.weight) > 1)
    return f"{'need' if claim.weight < 0 else 'room'}: {text}{times}"


def _count(claim: Claim, board: Board, terms: list[Claim]) -> str:
    need = -sum(term.weight * term.amount for term in terms if term.weight < 0)
    room = sum(term.weight * term.amount for term in terms if term.weight > 0)
    text = (
        "no ship meets more of the need than it takes of the "
        f"room. The need is {need} and the room {room}"
    )
    if claim.berths:
        text += (
            f", so at least {number(claim.amount)} of "
            f"{places(board.frame, claim.berths)} must be taken"
        )
    return text


def _suppose(claim: Claim, board: Board) -> str:
    frame, supposed = board.frame, claim.supposed
    if not supposed.ship:
        return f"suppose {outcome(frame, supposed)}"
    if not frame.ring(supposed.ship) & ~supposed.water and supposed.ship in board.all_berths():
        return f"suppose {ship_at(frame, [supposed.ship])}, with water around it"
    return f"suppose {outcome(frame, new_on(board, supposed)) or 'this filling'}"


_HEADS = {
    "tally": _tally,
    "corners": lambda claim, board: (
        f"no ship touches {named(board.frame, claim.cells)} at a corner"
    ),
    "piece": _piece,
    "berths": _berths,
    "closed": _closed,
    "fillings": _fillings,
    "clash": lambda _claim, _board: "no way of one list fits with any of the other",
    "term": _term,
    "suppose": _suppose,
}
