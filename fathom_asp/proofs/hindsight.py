"""What a proof can do without, once it is known where it leads."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.marks import Marks
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.reasons.chains import cost, retold, trimmed
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.watering import with_watered_cases

_MOST_WAITING = 12
"""With so many reasons held up by one that was dropped, the rest seldom comes right."""


def is_hard(reason: Reason) -> bool:
    return reason.technique.level != "basic"


def stands_alone(reason: Reason) -> bool:
    """Whether it is worth telling even if nothing comes of it."""
    return bool(reason.marks.ship or reason.marks.impossible)


def needed(chain: Sequence[Reason], keep_cells: bool = False) -> Chain:
    """Without the hard reasons that nothing rests on. `keep_cells` spares every cell."""
    sure, doubtful = Marks(), Marks()
    for reason in chain:
        kept = stands_alone(reason) or (keep_cells and reason.marks.cells)
        if not kept and (is_hard(reason) or reason.premises.marks & doubtful):
            doubtful |= reason.marks
        else:
            sure |= reason.marks if keep_cells else reason.marks.without_strikes
    return trimmed(chain, sure, chain[0].board, narrow=False) if chain else []


def pared(tiers: Tiers, chain: Chain, goal: Marks, trim: Callable[[Chain], Chain]) -> Chain:
    """The chain to a goal, less the hard reasons that later ones turn out not to need."""
    return with_watered_cases(tiers, _thinned(tiers, trim(chain), goal, trim))


def _thinned(tiers: Tiers, whole: Chain, goal: Marks, trim: Callable[[Chain], Chain]) -> Chain:
    """A reason reads all that its board shows, so it may rest on a mark that it could do without.

    Each hard one is dropped in turn, last first, and stays out if the others still reach the goal.
    """
    best = whole
    with suppress(OutOfTime):
        for place in reversed(range(len(whole))):
            if best[place:] and is_hard(best[place]):
                rest = _replayed(MainLine(tiers, best[place].board), best[place + 1 :], goal)
                best = best if rest is None else min(best, trim(best[:place] + rest), key=cost)
        if best is not whole:  # On the barer boards, other basic steps may now come first.
            (line := MainLine(tiers, whole[0].board)).follow(best)
            while not _reaches(line, goal) and line.advance("basic"):
                pass
            return min(whole, trim(line.chain), key=cost) if _reaches(line, goal) else whole
    return whole


def _reaches(line: MainLine, goal: Marks) -> bool:
    return line.broken or not line.board.news(goal)


def _replayed(line: MainLine, reasons: Chain, goal: Marks) -> Chain | None:
    """The reasons, each as soon as it holds, with what the plainest rules add. None if stuck."""
    waiting: Chain = []

    def taken(reason: Reason) -> bool:
        again = [] if line.broken else retold(line.board, [reason])
        line.play(again or [])
        return again is not None

    def catch_up(played: int) -> None:
        while waiting and len(line.chain) > played:
            played = len(line.chain)
            waiting[:] = [reason for reason in waiting if not taken(reason)]

    for reason in reasons:
        played = len(line.chain)
        if not (taken(reason) or (is_hard(reason) and line.play_cells() and taken(reason))):
            waiting.append(reason)
        catch_up(played)
        if waiting[_MOST_WAITING:]:
            return None
    while not _reaches(line, goal):
        played = len(line.chain)
        if not line.play_cells():
            return None
        catch_up(played)
    return line.chain
