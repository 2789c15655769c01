"""Phrases for steps that count: each number in them is a term of the count."""

from fathom_asp.checker.board import bits, union
from fathom_asp.checker.claims import Claim
from fathom_asp.engine.terms import cells_in
from fathom_asp.model.geometry import Line
from fathom_asp.model.names import listed
from fathom_asp.proofs.wording.phrases import (
    are,
    counted,
    line_list,
    named,
    needs,
    number,
    ships_left,
    some_ships,
)
from fathom_asp.proofs.wording.scene import Scene, outcome_, slot


def _counts(scene: Scene) -> list[list[Claim]]:
    """The terms of each count."""
    counts: list[list[Claim]] = [[]]
    for claim in scene.main("term", "count"):
        if claim.form == "term":
            counts[-1].append(claim)
        else:
            counts.append([])
    return counts[:-1]


def _shortfall(scene: Scene, terms: list[Claim]) -> str:
    frame, board = scene.frame, scene.board
    lines = [term.lines[0] for term in terms if term.lines and board.need(term.lines[0])]
    reach = union(term.cells for term in terms if not term.lines)
    lone = cells_in(frame, union(term.cells for term in terms if term.lines))
    parts = []
    if lines:
        each = f" ({listed(map(board.need, sorted(lines)))})" * bool(lines[1:])
        but = f", except at {named(frame, reach)}" * bool(reach)
        parts.append(f"{needs(board, *lines)}{each}, and only submarines fit the open cells{but}")
    if lone:
        parts.append(are(lone, "submarines" if lone[1:] else "a submarine") + " too" * bool(lines))
    return "; ".join(parts)


@slot
def short(scene: Scene) -> str:
    return ". ".join(_shortfall(scene, terms) for terms in _counts(scene))


@slot
def enough(scene: Scene) -> str:
    """How a count comes out, and what follows."""
    [terms] = _counts(scene)
    result = f"so {outcome_(scene)}"
    if not terms[-1].lengths:
        return "that is too few" if scene.marks.impossible else f"that is just enough, {result}"
    left = terms[-1].amount
    if scene.marks.impossible:
        wanted = left - sum(term.weight * term.amount for term in terms)
        stock = f"just {number(left)} {'is' if left == 1 else 'are'}" if left > 0 else "none is"
        return f"that takes {number(wanted)}, and {stock} left"
    return f"that takes the last {number(left)}, {result}" if left else f"none is left, {result}"


@slot
def homes(scene: Scene) -> str:
    [[ships, *groups]] = _counts(scene)
    who = ships_left(scene.board, ships.lengths)
    if scene.counted_in:
        return f"{who} lie as in step {scene.counted_in}"
    shares: dict[int, list[Line]] = {}
    for group in groups:
        shares.setdefault(group.amount, []).append(scene.frame.own_line(group.berths[0]))
    room = listed(
        f"{line_list(lines)} ({number(amount)}{' each' * bool(lines[1:])})"
        for amount, lines in sorted(shares.items())
    )
    fit = "fits" if ships.amount == 1 else "fit"
    return f"{who} {fit} only along {room}" if room else f"there is no room for {who}"


@slot
def supply(scene: Scene) -> str:
    [terms] = _counts(scene)
    bundle = [term.lines[0] for term in terms if term.weight < 0]
    limits = [term for term in terms if term.lines and term.weight > 0]
    cells = sum(term.amount for term in terms if not term.lines)
    across = "rows" if bundle[0].vertical else "columns"
    text = f"{needs(scene.board, *bundle)}. "
    if not limits:
        return f"{text}They have {counted(cells, 'open cell')}"
    given = sum(term.amount for term in limits)
    rest = (
        f"in the other {across} they have "
        f"{counted(cells, 'open cell') if cells else 'no open cell'}"
    )
    return (
        f"{text}The tallies of {line_list(term.lines[0] for term in limits)} "
        f"allow them {given}, and {rest}"
    )


@slot
def packing(scene: Scene) -> str:
    [[*ships, room]] = _counts(scene)
    frame, board = scene.frame, scene.board
    pending = board.blank | board.ship & ~union(board.finished)
    blocks = (point * (3 | 3 << frame.down) & pending for point in bits(room.points))
    names = listed("+".join(map(str, cells_in(frame, block))) for block in blocks)
    fleet = some_ships(term.lengths[0] for term in ships for _ in range(term.amount))
    need = -sum(term.weight * term.amount for term in ships)
    return (
        "no two ships share a block of 2x2. What is left, "
        f"{fleet}, needs {counted(need, 'block')}, "
        f"and there {'are' if room.amount > 1 else 'is'} {room.amount}: {names}"
    )
