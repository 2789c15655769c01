"""The order in which a chain is told: a place that starves a line waits until that matters."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from fathom_asp.model.marks import joined
from fathom_asp.proofs.reasons.chains import is_refutation, retold
from fathom_asp.proofs.reasons.denials import only_starves
from fathom_asp.proofs.reasons.reason import Direct, Reason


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
        order += [*(own for own in held if own.marks.struck & needs), reason]
        held = [own for own in held if not own.marks.struck & needs]
    if (order := order + held) == run or not (again := retold(run[0].board, order)):
        return run
    alike = is_refutation(again) or again[-1].after.marks == run[-1].after.marks
    return again if alike and is_refutation(again) == is_refutation(run) else run
