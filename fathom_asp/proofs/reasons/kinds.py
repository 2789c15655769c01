"""Which kind of reason a technique's `because` names, and the reason for one of its deductions."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.terms import Term, as_term, built
from fathom_asp.model.levels import level_rank
from fathom_asp.model.position import Position
from fathom_asp.proofs.reasons import (
    berths,
    capacities,
    cells,
    censuses,
    clashes,
    denials,
    fillings,
    homes,
    shortages,
    squeezes,
)
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.found import Found
from fathom_asp.proofs.reasons.packing import Blocks, EveryPoint
from fathom_asp.proofs.reasons.reason import Direct

KINDS: dict[str, type[Direct]] = {
    "tally": cells.Tally,
    "hidden": cells.HiddenTallies,
    "corners": cells.Corners,
    "piece": cells.GivenPiece,
    "unreachable": berths.Unreachable,
    "length": berths.Length,
    "owner": berths.Owner,
    "run": berths.Run,
    "line": fillings.Fillings,
    "tested": fillings.Tested,
    "rationed": fillings.Rationed,
    "starves": shortages.Starves,
    "pinches": shortages.Pinches,
    "drains": shortages.Drains,
    "excludes": denials.Excludes,
    "gap": denials.Gap,
    "after": squeezes.After,
    "clash": clashes.Clash,
    "homes": homes.Homes,
    "narrow": homes.Narrow,
    "pair": homes.Pair,
    "census": censuses.Census,
    "last_submarine": censuses.LastSubmarine,
    "cross": censuses.Cross,
    "band": capacities.TwoLines,
    "necks": capacities.Necks,
    "blocks": Blocks,
    "points": EveryPoint,
}
"""docs/rules.md describes each."""

_MISUSE = (TypeError, ValueError, LookupError, AttributeError)
"""What comes of a user's reason that is missing, or is given the wrong kind of value."""

_pattern = lru_cache(maxsize=500)(as_term)


def kind_of(technique: Technique) -> type[Direct]:
    return KINDS.get(_pattern(technique.because).name, Found)


def because(deduction: Deduction) -> Term:
    """The technique's `because`, with the values that the rule gave its variables."""
    values = dict(zip(deduction.technique.variables, deduction.subject, strict=False))

    def filled(part: Any) -> Any:
        if isinstance(part, Term):
            return built(part.name, [*map(filled, part.parts)])
        return values.get(part, part) if isinstance(part, str) else part

    term: Term = filled(_pattern(deduction.technique.because))
    return Term("points", ()) if term == ("blocks", ("any", "any")) else term


def declared_reason(board: Position, deduction: Deduction) -> Direct | None:
    """The reason that the technique names, for as many of the marks as one step can hold."""
    with suppress(*() if deduction.technique.built_in else _MISUSE):
        name, about = because(deduction)
        if name == "after":
            about = (about[0], (KINDS[about[1].name], about[1].parts))
        return KINDS[name].tried(board, deduction, *about)
    return None


def reason_for(board: Position, deduction: Deduction) -> Direct | None:
    """None if the deduction cannot be borne out on this board."""
    reason = declared_reason(board, deduction)
    return reason if reason or deduction.technique.built_in else Found.tried(board, deduction)


def shared_list(deduction: Deduction) -> Term | None:
    """Deductions that give the same list can be made as one, even by different techniques."""
    technique, kind = deduction.technique, kind_of(deduction.technique)
    lists = technique.built_in and issubclass(kind, Choice) and kind is not berths.Run
    return because(deduction) if lists and not deduction.marks.impossible else None


def combined(one: Deduction, other: Deduction) -> Deduction:
    """Two deductions with one reason, as one of the harder technique."""
    harder = max((one, other), key=lambda deduction: level_rank(deduction.technique.level))
    # A technique's own sentence might not suit another board.
    parts = [d for d in (*(one.parts or [one]), other) if not d.technique.says]
    parts.sort(key=lambda part: part.technique.weight)
    return harder._replace(marks=one.marks | other.marks, parts=tuple(parts))


def effort(technique: Technique) -> int:
    """What a step is expected to cost a reader, in units of about two words."""
    if "bookkeeping" in technique.traits:
        return 1
    # A contradiction has no marks to name.
    words = kind_of(technique).words * (0.7 if technique.contradiction else 1)
    return round(1 + (words + technique.weight) / 2)
