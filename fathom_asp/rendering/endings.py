"""What the terminal, the page and the post all say: the rules, and what a proof has shown."""

from collections.abc import Iterator
from itertools import groupby

from fathom_asp.model.levels import LEVELS, level_rank
from fathom_asp.model.names import PIECE_NAMES, counted, lines_named, listed, ship_name
from fathom_asp.model.puzzle import UNKNOWN, WATER, Puzzle, differing_cells, symbol_at
from fathom_asp.proofs.explanation import Explanation, PlanReport, walk
from fathom_asp.rendering.terminal import Style, draw_board

RULES = (
    "Find the hidden fleet. Ships lie across or down and never touch, not even at a corner. "
    "Each number counts the ship cells in its row or column."
)
_STARVERS = ("crowded-neighbour", "draining-cell", "starving-berth")
_PLACE_STARVERS = ("starving-berth", "draining-berth", "no-room")
_KEY = (
    "To starve a line is to leave it too few open cells for its tally. "
    '"A ship at" a cell means only that the cell is ship, with water at its corners.'
)
_ANY_SHIP = (
    'For "any ship there", try each whole ship that could cover it without overfilling a line.'
)
_FEW_MARKS = "A step may mark only the cells that later ones need."
_FILLING = "A sum such as r2+r8-9 lists all the ship cells of one line."
PLACES_LEFT = "The ships still to find can go here:"
_MOST_PLACES_LISTED = 60


def key_to(explanation: Explanation) -> str:
    """What a proof's short words mean, if it is of a kind that uses them."""
    hard = level_rank(explanation.level) >= level_rank("expert")
    starves = hard or any(step.technique in _STARVERS for step in explanation.steps)
    steps = [*walk(explanation.steps)]
    starving = (step for step in steps if step.technique in _PLACE_STARVERS and step.struck)
    whole = any(step.water and not step.ship for step in starving)
    fills = any(claim.fields.get("fillings") for step in steps for claim in step.claims)
    return " ".join([_KEY, *[_ANY_SHIP] * whole, _FEW_MARKS] * starves + [_FILLING] * fills)


def last_board(puzzle: Puzzle, explanation: Explanation, style: Style) -> str:
    """The position that the steps reach, with the cell asked about or the contradiction marked."""
    marked = [explanation.why] if explanation.why else []
    if explanation.status == "none":
        evidence = explanation.steps[-1].evidence
        marked = [*evidence.cells, *(cell for berth in evidence.berths for cell in berth.cells)]
    return draw_board(puzzle, explanation.grid, style, highlight=marked)


def places_left(explanation: Explanation) -> Iterator[str]:
    """A line for each kind of ship that a stuck proof has not found."""
    ordered = sorted(explanation.berths, key=lambda berth: (-berth.length, berth.cells))
    for length, group in groupby(ordered, lambda berth: berth.length):
        places = [str(berth) for berth in group]
        if (more := len(places) - _MOST_PLACES_LISTED) > 0:
            places[_MOST_PLACES_LISTED:] = [f"{more} more places"]
        yield f"{ship_name(length)}: {listed(places, 'or')}"


def two_solutions(explanation: Explanation) -> str:
    differing = differing_cells(*explanation.solutions)
    return f"Two solutions, which differ in the {len(differing)} cells marked [ ]:"


def ending(puzzle: Puzzle, explanation: Explanation, *, page: bool = False) -> str:
    """A `page` has a Stop button and no options, and its reader may not know what solving proves.

    Steps that start from a player's marks speak only of the solutions that have those marks.
    """
    return (" " if page else "\n").join(
        [_result(puzzle, explanation, page), *_course(explanation.plan)]
    )


def _course(plan: PlanReport | None) -> Iterator[str]:
    if plan:
        yield f"Following the argument, the proof has {plan.size}."
        yield f"The prover's own has {plan.own}." if plan.own else "There was no time for another."
    if plan and plan.leaps:
        yield f"The argument leaps at {lines_named(plan.leaps)}, which the proof bridges."
    if plan and plan.wrong:
        yield f"The argument is wrong at {lines_named(plan.wrong)}, which the proof leaves out."


def _result(puzzle: Puzzle, explanation: Explanation, page: bool) -> str:
    if explanation.cause:
        return f"No solution: {explanation.cause}."
    status, needed = explanation.status, _needed(explanation)
    if status == "none":
        if explanation.start:
            return (
                f"No solution has your marks: they lead to the contradiction above. That {needed}."
            )
        return f"No solution: the clues lead to the contradiction above. That {needed}."
    if status == "timeout":
        text = _out_of_time(explanation, page)
    elif answer := explanation.answer or _about_cell(puzzle, explanation):
        text = answer
    elif status != "solved":
        text = _unfinished(explanation, page)
    elif explanation.start:
        text = f"Solved in {_effort(explanation)}. That {needed}."
    else:
        whose = "This proof" if explanation.shortest else "This puzzle"
        unique = " Every cell was forced, so this is the only solution." if page else ""
        text = f"Solved in {_effort(explanation)}.{unique} {whose} {needed}."
    return f"{text} Your marks were taken on trust." if explanation.start else text


def _out_of_time(explanation: Explanation, page: bool) -> str:
    lead = "Stopped, or out of time" if page else "Out of time"
    more = "" if page else "; raise --time-limit to go on"
    text = f"{lead}. The steps so far are sound{more}. They {_needed(explanation)}."
    if not explanation.steps:
        text = f"{lead}. No step was found{more}."
    if not (explanation.solutions or explanation.hopeless):
        return text
    found = "several solutions" if explanation.solutions else "no solution"
    marks = " with your marks" * bool(explanation.start)
    asked = explanation.why or explanation.why_not  # That may still have an answer.
    aside = f"A search finds {found}{marks}{'' if asked else ', so more time will not solve it'}."
    return (" " if page else "\n").join([aside, text])


def _needed(explanation: Explanation) -> str:
    level = f"level {explanation.level}"
    if explanation.level == LEVELS[-1]:
        level = "cases, the hardest of the four levels"
    return f"{'used' if explanation.shortest else 'needed'} {level}"


def _about_cell(puzzle: Puzzle, explanation: Explanation) -> str:
    """The answer to `why`, if there is one."""
    cell = explanation.why
    if cell is None or (symbol := symbol_at(explanation.grid, cell)) == UNKNOWN:
        return ""
    if given := puzzle.givens().get(cell):
        return f"{cell} is given: {PIECE_NAMES[given]}."
    fact = f"{cell} is {'water' if symbol == WATER else 'ship'}"
    if explanation.start and symbol_at(explanation.start, cell) != UNKNOWN:
        return f"{fact}, by your marks."
    if explanation.status == "stuck":
        return f"Stuck at level {explanation.allowed}: {fact} if there is a solution."
    if explanation.status == "multiple":
        fact += " in every solution" + (" that has your marks" if explanation.start else "")
    return f"So {fact}, in {_effort(explanation)}. That {_needed(explanation)}."


def _unfinished(explanation: Explanation, page: bool) -> str:
    """The steps to a question leave out whatever else is forced, so they say nothing of it."""
    asked = explanation.why or explanation.why_not
    unknown = "".join(explanation.grid).count(UNKNOWN)
    rest = f"{asked} is not settled" if asked else f"{unknown} cells are open"
    if explanation.status == "multiple":
        forced = "" if asked else f", and all that is forced {_needed(explanation)}"
        return f"Several solutions: {rest}{forced}."
    harder = LEVELS[level_rank(explanation.allowed) + 1 :]
    advice = f" Try --level {harder[0]}." if harder and not page else ""
    return f"Stuck at level {explanation.allowed}: {rest}.{advice}"


def _effort(explanation: Explanation) -> str:
    cases = f", with {counted(explanation.size, 'supposition')}" if explanation.size else ""
    return counted(len(explanation.steps), "step") + cases
