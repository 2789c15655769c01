"""Whether a puzzle's explanation uses a technique, and the position where it does."""

from dataclasses import replace

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level
from fathom_asp.model.puzzle import Puzzle, shaped
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import Explanation, walk
from fathom_asp.setter.orders import Order


def exercise(puzzle: Puzzle, order: Order, deadline: Deadline) -> Puzzle | None:
    """The puzzle if it uses the technique ordered, or for a drill, its position at that step."""
    explanation = explained(puzzle, order.level, order.rulebook, deadline)
    if not order.drill:
        return puzzle if uses_technique(explanation, order) else None
    for step in explanation.steps:
        if step.technique == order.technique:
            # A picture does not show struck berths, so the step may no longer come first.
            drill = replace(puzzle, grid=shaped(step.board))
            again = explained(drill, order.level, order.rulebook, deadline)
            if again.steps[0].technique == order.technique and again.level == order.level:
                return drill
    return None


def uses_technique(explanation: Explanation, order: Order) -> bool:
    return any(step.technique == order.technique for step in walk(explanation.steps))


def explained(puzzle: Puzzle, level: Level, rulebook: Rulebook, deadline: Deadline) -> Explanation:
    explanation = explain_by(puzzle, level, deadline, rulebook=rulebook)
    if explanation.status == "timeout":
        raise OutOfTime("out of time")
    return explanation
