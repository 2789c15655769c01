"""A puzzle's printed hint: its crux, or else its hardest step."""

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import UNKNOWN, symbol_at
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.proofs.outlining import where_to_look
from fathom_asp.proofs.phrases import sentences
from fathom_asp.proofs.pivots import pivot_of
from fathom_asp.rendering.design import Tip
from fathom_asp.setter.paths import cruxes, hardest_first
from fathom_asp.setter.trail import Trail

_MOST_QUOTED_WORDS = 50


def tip_for(explanation: Explanation, trail: Trail) -> Tip | None:
    ideas = {line.steps[0]: line.text for line in explanation.outline if not line.steps[1:]}
    told = [step for step in explanation.steps if step.label in ideas] or explanation.steps
    hardest = hardest_first(told, trail.tiers.rulebook)
    if not (step := next(cruxes(explanation, trail), None) or next(iter(hardest), None)):
        return None
    stands_alone = not (step.cases or step.cites) and len(step.text.split()) <= _MOST_QUOTED_WORDS
    follows = step.text if stands_alone else ideas.get(step.label, step.text)
    look = sentences(where_to_look(step)[0]) or "Count along the rows and the columns."
    return Tip(look, follows, step.board, _evidence(step), (*step.ship, *step.water))


def _evidence(step: Step) -> tuple[Cell, ...]:
    """What the step turns on: of a line, only the cells that are still open."""
    focus = pivot_of(step).focus
    lines = (step.puzzle.cells(line) for line in focus.lines) if step.puzzle else ()
    still_open = (c for cells in lines for c in cells if symbol_at(step.board, c) == UNKNOWN)
    return tuple(sorted({*focus.cells, *still_open, *(c for b in focus.berths for c in b.cells)}))
