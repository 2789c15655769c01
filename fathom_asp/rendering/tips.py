"""A puzzle's printed hint: its crux, or else its hardest step."""

from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import counted
from fathom_asp.model.puzzle import UNKNOWN, symbol_at
from fathom_asp.proofs.explanation import Explanation, Step, walk
from fathom_asp.proofs.outlining import where_to_look
from fathom_asp.proofs.phrases import are, sentences
from fathom_asp.proofs.pivots import is_plain_water, pivot_of
from fathom_asp.rendering.design import Tip
from fathom_asp.rendering.diagrams import ruled_out_before
from fathom_asp.rendering.views import looked_at
from fathom_asp.setter.paths import cruxes, hardest_first
from fathom_asp.setter.trail import Trail

_MOST_QUOTED_WORDS = 50


def tip_for(explanation: Explanation, trail: Trail) -> Tip | None:
    ideas = {line.steps[0]: line.text for line in explanation.outline if not line.steps[1:]}
    steps = explanation.steps
    told = [step for step in steps if step.label in ideas] or steps
    hardest = hardest_first(told, trail.tiers.rulebook)
    crux = next(cruxes(explanation, trail), None)
    if not (step := crux.step if crux else next(iter(hardest), None)):
        return None
    stands_alone = not (step.cases or step.cites) and len(step.text.split()) <= _MOST_QUOTED_WORDS
    follows = step.text if stands_alone else ideas.get(step.label, step.text)
    if step.cases:
        follows += f" Seeing that takes {counted(len([*walk([step])]) - 1, 'step')}."
    if step.cites and (earlier := ruled_out_before(trail.tiers.frame, step)):
        follows = f"Ruled out so far: {earlier}. {follows}"
    settling = next((s for s in steps[steps.index(step) :] if s.ship or s.water), step)
    ship, water = _settled(settling, whole=settling is step)
    if marks := " and ".join(filter(None, [are(ship, "ship"), are(water, "water")])):
        places = "one place" if len(step.struck) == 1 else "some places"
        lead = "Boxed:" if settling is step else f"That rules out {places} for a ship. Next,"
        follows += f" {lead} {marks}."
    look = sentences(where_to_look(step)[0]) or "Count along the rows and the columns."
    return Tip(look, follows, step.board, _evidence(step), (*ship, *water))


def _settled(step: Step, whole: bool) -> tuple[list[Cell], list[Cell]]:
    """Its ship and its water, without the water that goes round ships and into full lines.

    Short of the `whole`, just its first conclusion.
    """
    claims = [c for c in step.claims if not c.inside and c.fields.keys() & {"ship", "water"}]
    own = (
        [c.fields for c in claims if not is_plain_water(c)]
        if whole
        else [c.fields for c in claims[:1]]
    )
    ship, water = ([Cell(*cell) for c in own for cell in c.get(k, ())] for k in ("ship", "water"))
    return (ship, water) if ship or water else ([*step.ship], [] if step.ship else [*step.water])


def _evidence(step: Step) -> tuple[Cell, ...]:
    """What the step turns on: of a line, only the cells that are still open."""
    focus = pivot_of(step).focus
    lines = (step.puzzle.cells(line) for line in focus.lines) if step.puzzle else ()
    cells = {c for cells in lines for c in cells if symbol_at(step.board, c) == UNKNOWN}
    # What a count rules out is only its result, and may cover the board.
    counts = any(claim.fields["form"] == "count" and not claim.inside for claim in step.claims)
    berths = (*focus.berths, *(() if step.ship or step.water or counts else step.struck))
    cells |= {*focus.cells, *(cell for berth in berths for cell in berth.cells)}
    return tuple(sorted(cells) or looked_at(step))
