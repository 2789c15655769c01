"""The ship, line or cell that an argument turns on, as its claims show it."""

from collections.abc import Sequence
from typing import NamedTuple

from fathom_asp.model.names import listed
from fathom_asp.proofs.explanation import Claim, Focus, Step
from fathom_asp.proofs.phrases import a_ship, cell_list, line_list

_MOST_NAMED = 4


class Pivot(NamedTuple):
    """The ships of some `lengths`, with their places in `focus`; or else its lines or cells."""

    focus: Focus = Focus()
    lengths: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.lengths:
            return listed(map(a_ship, self.lengths), "or")
        return line_list(self.focus.lines) or cell_list(self.focus.cells)


def is_plain_water(claim: Claim) -> bool:
    return claim.fields["form"] in ("tally", "corners", "piece") and not (
        claim.fields.keys() & {"ship", "impossible"}
    )


def _chief_argument(claims: Sequence[Claim]) -> Sequence[Claim]:
    """The claims that lead up to the first cell that is settled, or else to the last strike."""
    before, start = 0, 0
    for end, claim in enumerate(claims, 1):
        fields = {} if claim.inside else claim.fields
        if fields.keys() & {"ship", "water", "impossible"}:
            # That no ship covers a cell is no news: the strike before it did the work.
            uncovered = fields["form"] == "berths" and "water" in fields and "berths" not in fields
            return claims[before:start] if uncovered and start else claims[start:end]
        if "struck" in fields:
            before, start = start, end
    return claims[start:] or claims[before:]


def pivot_of_claims(claims: Sequence[Claim]) -> Pivot:
    """What a list is of, or what a count needs. A denial turns on what its supposal breaks."""
    argument = _chief_argument([c for c in claims if not is_plain_water(c)] or claims)
    own = [c for c in argument if not c.inside and c.fields["form"] not in ("suppose", "so")]
    if not own:  # The water that a supposal brings only prepares its end.
        own = [c for c in argument if c.inside and not c.fields.get("water")]
    needs = [claim for claim in own if claim.fields.get("weight", 0) < 0]
    chief = needs or [claim for claim in own if claim.fields["form"] != "closed"]
    if lengths := {k for claim in chief for k in claim.fields.get("lengths", ())}:
        berths = dict.fromkeys(berth for claim in argument for berth in claim.evidence.berths)
        tried = (c.evidence.cells for c in argument if c.fields["form"] == "suppose")
        focus = Focus(sum(tried, ()), (), tuple(berths))
        return Pivot(focus, tuple(sorted(lengths, reverse=True)))
    if lines := {line for claim in chief for line in claim.evidence.lines}:
        return Pivot(Focus(lines=tuple(sorted(lines))))
    cells = sorted({cell for claim in chief for cell in claim.evidence.cells})
    return Pivot(Focus(tuple(cells[:_MOST_NAMED])))


def pivot_of(step: Step) -> Pivot:
    """An argument by cases turns on what it supposes."""
    berths = step.evidence.berths
    if step.cases and len(lengths := {berth.length for berth in berths}) == 1:
        return Pivot(Focus(berths=berths), (*lengths,))
    if not step.cases and (pivot := pivot_of_claims(step.claims)) != Pivot():
        return pivot
    if cells := step.evidence.cells[:_MOST_NAMED]:
        return Pivot(Focus(cells))
    if lines := step.evidence.lines:
        return Pivot(Focus(lines=lines))
    return Pivot(Focus((step.ship or step.water)[:_MOST_NAMED]))
