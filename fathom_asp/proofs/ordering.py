"""The order in which a chain is told: like with like, and no strike until it matters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, permutations
from typing import Any, cast

from fathom_asp.model.marks import Marks, bits, joined, strikes
from fathom_asp.model.position import Position
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.chains import is_refutation, retold
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.reason import Direct, Reason
from fathom_asp.proofs.reasons.shortages import only_starves


def struck_for(reasons: Iterable[Direct]) -> frozenset[int]:
    """The struck berths that some reasons rest on."""
    return joined(reason.premises.marks for reason in reasons).struck


def reordered(chain: Iterable[Reason]) -> Iterator[Any]:
    for direct, group in groupby(chain, lambda reason: isinstance(reason, Direct)):
        run: list[Any] = list(group)
        yield from _just_in_time(run) if direct else run


def _just_in_time(run: list[Direct]) -> list[Direct]:
    """Each such strike is put off until a reason needs it, if all still hold in that order."""
    order, held = list[Direct](), list[Direct]()
    for reason in run:
        if only_starves(reason):
            held.append(reason)
            continue
        needs = struck_for([reason]) if held else frozenset()
        due = _on_fewest_lines([own for own in held if own.marks.struck & needs], reason.board)
        if due and reason.gist is Unreachable and sum(r.size for r in [*due, reason]) > MOST_CLAIMS:
            order += _cell_by_cell(due, reason)
        else:
            order += [*due, reason]
            held = [own for own in held if not own.marks.struck & needs]
    if (order := order + held) == run or not (again := retold(run[0].board, order)):
        return run
    alike = is_refutation(again) or not again[-1].after.news(run[-1].after.marks)
    return _with_whole_lines(again) if alike and is_refutation(again) == is_refutation(run) else run


def _with_whole_lines(run: list[Direct]) -> list[Direct]:
    """A step that strikes most of a line's places takes those too that were put off, if it can."""
    struck = joined(own.marks for own in run).struck
    for place, reason in enumerate(run):
        wider = cast("Direct", reason.widened())
        if reason.marks.struck < wider.marks.struck <= struck:
            rest = retold(wider.after, run[place + 1 :])
            if rest is not None and is_refutation(rest) == is_refutation(run):
                return [*run[:place], wider, *_with_whole_lines(rest)]
    return run


def _cell_by_cell(starving: list[Direct], unreachable: Direct) -> Iterator[Direct]:
    """Told first, so many strikes would fill a step that could not say what they are for."""
    for cell in bits(unreachable.marks.water):
        through = strikes(berth for own in starving for berth in own.marks.struck if berth & cell)
        parts = filter(None, (own.on(own.board, own.marks & through) for own in starving))
        yield from _on_fewest_lines([*parts], unreachable.board)
        yield from filter(None, [unreachable.on(unreachable.board, Marks(water=cell))])


def _on_fewest_lines(starving: list[Direct], board: Position) -> list[Direct]:
    """A line goes unnamed if the places that starve it all starve another that is named."""
    for one, other in permutations(starving, 2):
        wanted = one.marks | other.marks
        both = one.technique.weight <= other.technique.weight and one.on(board.unstruck, wanted)
        if both and both.marks == wanted:
            rest = [both if own is one else own for own in starving if own is not other]
            return _on_fewest_lines(rest, board)
    return starving


def gathered(chain: Sequence[Reason]) -> list[Reason]:
    """Each hard reason is moved up to an earlier one that is the same argument, if it holds there.

    One that places a ship stays, as the water that it brings comes after it.
    """
    order, place = list(chain), 1
    while (place := place + 1) < len(order):
        reason = order[place]
        if reason.technique.level == "basic" or reason.marks.ship or only_starves(reason):
            continue
        alike = (n for n in range(place - 1) if order[n].technique is reason.technique)
        for start in alike if isinstance(reason, Direct) else ():
            if moved := _last_made_second(order[start : place + 1]):
                order[start : place + 1], place = moved, start + len(moved) - 1
                break
    return order


def _last_made_second(stretch: Sequence[Any]) -> list[Reason]:
    """Empty unless the first two then share a step, and the stretch ends on the same board."""
    first, *between, last = stretch
    [second] = retold(first.after, [last]) or [None]
    if not second or not (first.joined_by(second) or first.gist == second.gist):
        return []
    moved = retold(first.board, [first, second, *between]) or []
    return moved if moved and not is_refutation(moved) and moved[-1].after == last.after else []
