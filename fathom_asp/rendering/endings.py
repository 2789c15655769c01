"""What an explanation has shown, in the words that the terminal and the page both end with."""

from fathom_asp.model.levels import LEVELS, level_rank
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.puzzle import UNKNOWN, WATER, Puzzle, symbol_at
from fathom_asp.proofs.explanation import Explanation


def ending(puzzle: Puzzle, explanation: Explanation, *, page: bool = False) -> str:
    """A `page` has a Stop button and no options, and its reader may not know what solving proves.

    Steps that start from a player's marks speak only of the solutions that have those marks.
    """
    if explanation.cause:
        return f"No solution: {explanation.cause}."
    status, needed = explanation.status, f"needed level {explanation.level}"
    if status == "none":
        if explanation.start:
            return (
                f"No solution has your marks: they lead to the contradiction above. That {needed}."
            )
        return f"No solution: the clues lead to the contradiction above. That {needed}."
    if status == "timeout" and page:
        text = f"Stopped, or out of time. The steps so far are sound. They {needed}."
    elif status == "timeout":
        text = (
            f"Out of time. The steps so far are sound; raise --time-limit to go on. They {needed}."
        )
    elif answer := explanation.answer or _about_cell(puzzle, explanation):
        text = answer
    elif status != "solved":
        text = _unfinished(explanation, page)
    elif explanation.start:
        text = f"Solved in {_effort(explanation)}. That {needed}."
    else:
        unique = " Every cell was forced, so this is the only solution." if page else ""
        text = f"Solved in {_effort(explanation)}.{unique} This puzzle {needed}."
    return f"{text} Your marks were taken on trust." if explanation.start else text


def _about_cell(puzzle: Puzzle, explanation: Explanation) -> str:
    """The answer to `why`, if there is one."""
    cell = explanation.why
    if cell is None or (symbol := symbol_at(explanation.grid, cell)) == UNKNOWN:
        return ""
    if given := puzzle.givens().get(cell):
        return f"{cell} is given: {PIECE_NAMES[given]}."
    fact = f"{cell} is {'water' if symbol == WATER else 'ship'}"
    if explanation.start and symbol_at(explanation.start, cell) != UNKNOWN:
        return f"{fact}, as you marked it."
    if explanation.status == "stuck":
        return f"Stuck at level {explanation.allowed}: {fact} if there is a solution."
    if explanation.status == "multiple":
        fact += " in every solution" + (" that has your marks" if explanation.start else "")
    return f"So {fact}, in {_effort(explanation)}. That needed level {explanation.level}."


def _unfinished(explanation: Explanation, page: bool) -> str:
    """The steps to a question leave out whatever else is forced, so they say nothing of it."""
    asked = explanation.why or explanation.why_not
    unknown = "".join(explanation.grid).count(UNKNOWN)
    rest = f"{asked} is not settled" if asked else f"{unknown} cells are open"
    if explanation.status == "multiple":
        forced = "" if asked else f", and all that is forced needed level {explanation.level}"
        return f"Several solutions: {rest}{forced}."
    harder = LEVELS[level_rank(explanation.allowed) + 1 :]
    advice = f" Try --level {harder[0]}." if harder and not page else ""
    return f"Stuck at level {explanation.allowed}: {rest}.{advice}"


def _effort(explanation: Explanation) -> str:
    steps, size = len(explanation.steps), explanation.size
    cases = f", with {size} supposition{'s' * (size != 1)}" if size else ""
    return f"{steps} step{'s' * (steps != 1)}{cases}"
