"""Explain a puzzle, or one cell of it."""

from collections.abc import Callable, Sequence

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.names import parse_cell
from fathom_asp.model.position import Fact, grid_facts, position_grid
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explanation import Explanation, Status, Step, walk
from fathom_asp.proofs.moves import trimmed, without_idle_strikes
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.prover import Prover


def explain(
    puzzle: Puzzle,
    level: Level = "cases",
    *,
    why: str | tuple[int, int] | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[int, int], None] | None = None,
) -> Explanation:
    """Reason through a puzzle with the techniques up to `level`.

    With `why`, a cell such as "r3c5" or (3, 5), only the steps that it depends on are kept.
    After `time_limit` seconds, the steps found so far are returned with the status `timeout`.
    `progress` is called as the work goes on, with the cells settled and the cells in all.
    """
    name = why if why is None or isinstance(why, str) else str(Cell(*why))
    cell = None if name is None else parse_cell(name, puzzle)
    return explain_by(puzzle, level, Deadline(time_limit), cell, progress)


def explain_by(
    puzzle: Puzzle,
    level: Level,
    deadline: Deadline,
    cell: Cell | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Explanation:
    """`explain`, under a deadline that the caller can cancel."""
    line = MainLine(Tiers(puzzle, level, deadline, traceable=cell is not None))
    # Where plain arithmetic rules a puzzle out, an argument by cases would only bury the reason.
    cause = plain_cause(puzzle)
    prover = Prover(line, may_suppose=level == "cases" and not cause)
    goals = [Fact("ship", cell), Fact("water", cell)] if cell else []
    status: Status
    berths: tuple[Berth, ...] = ()
    try:
        while not _answered(prover, goals) and prover.advance():
            if progress:
                progress(line.cells_settled, puzzle.height * puzzle.width)
        status = "none" if cause else _status(prover, goals, level)
        if status == "stuck":
            berths = line.berths_left()
    except OutOfTime:
        status = "none" if cause else "timeout"
    if cause and not line.broken:
        return Explanation(status, "basic", puzzle.grid, (), cause=cause)

    moves = trimmed(line.moves, goals)[0] if cell else without_idle_strikes(line.moves)
    steps = narrate(puzzle, grid_facts(puzzle.grid), moves)
    facts = [fact for move in moves for fact in move.facts]
    return Explanation(
        status,
        highest_level(steps),
        position_grid(puzzle, facts),
        steps,
        berths=berths,
        solutions=tuple(prover.solutions) if status == "multiple" else (),
        cause=cause,
    )


def _answered(prover: Prover, goals: Sequence[Fact]) -> bool:
    """Whether the cell asked about is settled. In a puzzle with no solution, that is no answer."""
    return any(goal in prover.line.position for goal in goals) and bool(prover.solutions)


def _status(prover: Prover, goals: Sequence[Fact], level: Level) -> Status:
    if prover.line.broken:
        return "none"
    if _answered(prover, goals):
        return "multiple" if prover.solutions[1:] else "solved"
    if prover.line.complete:
        return "solved"
    return "multiple" if level == "cases" else "stuck"


def highest_level(steps: Sequence[Step]) -> Level:
    return max((step.level for step in walk(steps)), key=level_rank, default="basic")
