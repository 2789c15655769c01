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
from fathom_asp.model.puzzle import Grid, Puzzle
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
    if cause := plain_cause(puzzle):
        return Explanation("none", "basic", puzzle.grid, (), cause=cause)
    prover = Prover(line, may_suppose=level == "cases")
    status: Status
    berths: tuple[Berth, ...] = ()
    solutions: tuple[Grid, ...] = ()
    try:
        while prover.advance():
            if progress:
                progress(sum(f.kind != "out" for f in line.position), puzzle.height * puzzle.width)
        if line.broken or line.complete:
            status = "none" if line.broken else "solved"
        elif level == "cases":
            status, solutions = "multiple", tuple(prover.solutions)
        else:
            snapshot = line.tiers.snapshot()
            status, berths = "stuck", tuple(sorted(snapshot.open - snapshot.found))
    except OutOfTime:
        status = "timeout"
    if cell is None:
        moves = without_idle_strikes(line.moves)
    else:
        moves = trimmed(line.moves, [Fact("ship", cell), Fact("water", cell)])[0]
    givens = grid_facts(puzzle.grid)
    steps = narrate(puzzle, givens, moves)
    grid = position_grid(puzzle, [fact for move in moves for fact in move.facts])
    return Explanation(status, highest_level(steps), grid, steps, berths, solutions)


def highest_level(steps: Sequence[Step]) -> Level:
    return max((step.level for step in walk(steps)), key=level_rank, default="basic")
