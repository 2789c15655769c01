"""A chain is a list of reasons, each on the board that the one before it leaves."""

from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.reasons.reason import Reason

Link = TypeVar("Link", bound=Reason)


def is_refutation(chain: Sequence[Reason]) -> bool:
    return bool(chain) and chain[-1].marks.impossible


def cost(chain: Iterable[Reason]) -> float:
    return sum(reason.cost for reason in chain)


def retold(board: Position, reasons: Iterable[Link]) -> list[Link] | None:
    """The reasons as a chain from this board, less those that it overtakes; None if one fails."""
    chain: list[Link] = []
    for reason in reasons:
        if not (wanted := board.news(reason.marks)):
            continue
        again = reason if reason.board == board else reason.on(board, wanted)
        if again is None or (again.after.news(wanted) and not again.marks.impossible):
            return None
        chain.append(cast("Link", again))
        if again.marks.impossible:
            break
        board = again.after
    return chain


def _narrowed(reason: Link, goals: Marks, cells_too: bool) -> Link:
    wanted = reason.marks & (goals if cells_too else goals | reason.marks.without_strikes)
    if reason.marks.impossible or wanted == reason.marks:
        return reason
    narrower = reason.on(reason.board, wanted)
    if not narrower or wanted - narrower.marks:
        return reason
    return cast("Link", narrower if cells_too else narrower.widened())


def trimmed(chain: Sequence[Link], goals: Marks, free: Position, narrow: bool = True) -> list[Link]:
    """What the goals, or a closing contradiction, depend on. The marks of `free` need no reason.

    Each reason that is kept strikes no more than it must, and with `narrow` settles no more cells.
    """
    kept: dict[int, Link] = {}
    for place, reason in reversed(list(enumerate(chain))):
        if reason.marks.impossible or reason.marks & goals:
            kept[place] = reason = _narrowed(reason, goals, narrow)
            goals = goals - reason.marks | reason.beyond(free).marks
    # On a barer board a reason may need a longer list than a step can hold. Then more is kept.
    for whole in (0, *sorted(kept)) if kept else ():
        rest = retold(chain[whole].board, (kept[place] for place in sorted(kept) if place >= whole))
        if rest is not None:
            return [*chain[:whole], *rest]
    return []
