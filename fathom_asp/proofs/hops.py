"""Turn the hops of a scout's route into reasons on a line."""

from collections.abc import Sequence
from itertools import islice, product

from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.marks import Marks, bits, union
from fathom_asp.model.position import Position
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.chains import retold
from fathom_asp.proofs.reasons.kinds import because, combined, reason_for, shared_list
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.watering import by_rule, plainest


def take_hop(line: MainLine, hops: list[Deduction]) -> bool:
    """Play the first hop that is still new, and drop it. Say if it could be played."""
    while hops and not line.board.news(hops[0].marks):
        del hops[0]
    reason = _reason_for_hop(line.board, hops.pop(0), hops) if hops else None
    if isinstance(reason, Unreachable) and _play_pinches(line, reason):
        line.play(retold(line.board, [reason]) or [])
    else:
        line.play([plainest(line.tiers, reason)] if reason else [])
    return reason is not None


def _play_pinches(line: MainLine, bare: Unreachable) -> bool:
    """One cell that starves a line is quicker to check than each ship through it."""
    frame, played = bare.frame, len(line.chain)
    for cell in bits(bare.marks.water & union(bare.premises.marks.struck)):
        beside = [(n,) for n in frame.tallies if frame.lines[n] & frame.corners(cell)]
        ways = product(("crowded-neighbour", "draining-cell"), beside)
        each = (by_rule(line.tiers, line.board, *way, Marks(water=cell)) for way in ways)
        line.play([*islice(filter(None, each), 1)])
    return len(line.chain) > played


def _reason_for_hop(board: Position, hop: Deduction, later: Sequence[Deduction]) -> Reason | None:
    """A reason for the hop, and for as many later ones with the same reason as already follow."""
    wanted, same = hop, because(hop)
    for other in () if hop.marks.impossible else later:
        alike = other.technique is hop.technique or (shared_list(hop) and shared_list(other))
        if alike and not other.marks.impossible and because(other) == same:
            wanted = combined(wanted, other)
    reason = reason_for(board, wanted)
    gives_it = reason and (reason.marks.impossible or reason.marks & hop.marks)
    return reason if gives_it else reason_for(board, hop)
