"""Explain a puzzle, one cell of it, or why a ship cannot lie somewhere."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import UnsoundRule
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import Cause, first_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.names import parse_berth, parse_cell
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.explanation import Claim, Explanation, Status, Step, walk
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.outlining import outline
from fathom_asp.proofs.phrases import sentences
from fathom_asp.proofs.prover import Progress, Prover
from fathom_asp.proofs.questions import answered, verdict_on_berth
from fathom_asp.proofs.reasons.cells import HiddenTallies
from fathom_asp.proofs.reasons.censuses import Overdrawn

_ARITHMETIC = Deduction(Technique("arithmetic", "Arithmetic", built_in=True), (), IMPOSSIBLE)


def explain(
    puzzle: Puzzle,
    level: Level = "cases",
    *,
    why: str | tuple[int, int] | None = None,
    why_not: str | Berth | None = None,
    position: Sequence[str] | None = None,
    rulebook: Rulebook | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
    on_step: Callable[[Step], None] | None = None,
) -> Explanation:
    """Reason through a puzzle with the techniques up to `level`.

    With `why`, a cell such as "r3c5" or (3, 5), only the steps that it depends on are kept.
    `why_not`, a berth such as "r2c3-r2c6", supposes that ship and refutes it, or shows that it lies
    there. `position` is a grid of a player's marks to start from; they are taken to be right.
    After `time_limit` seconds, the steps found so far are returned with the status `timeout`.
    `progress` is called as the work goes on, with the cells settled and the cells in all, and
    `on_step` with each step once it is final.
    """
    question: Cell | Berth | None = None
    if why_not is not None:
        question = parse_berth(str(why_not), puzzle)
    elif why is not None:
        question = parse_cell(why if isinstance(why, str) else str(Cell(*why)), puzzle)
    start = replace(puzzle, marks=tuple(position)).marks if position else None
    deadline = Deadline(time_limit)
    return explain_by(puzzle, level, deadline, question, progress, rulebook, start, on_step)


def explain_by(
    puzzle: Puzzle,
    level: Level,
    deadline: Deadline,
    question: Cell | Berth | None = None,
    progress: Progress | None = None,
    rulebook: Rulebook | None = None,
    position: Grid | None = None,
    on_step: Callable[[Step], None] | None = None,
) -> Explanation:
    """`explain`, under a deadline that the caller can cancel."""
    level_rank(level)
    # Where plain arithmetic rules a puzzle out, a long argument would only bury the reason.
    cause = first_cause(puzzle)
    tiers = Tiers(puzzle, "basic" if cause else level, deadline, rulebook)
    frame, start = tiers.frame, tiers.frame.start
    if position and not cause:
        start = start.marked(frame.read(position) & Marks(start.blank, start.blank))
    prover = Prover(MainLine(tiers, start), level == "cases" and not cause, progress)
    ledger = Ledger(start, None if cause else on_step)
    try:
        if question is None or cause:
            status = _whole(prover, ledger)
        else:
            status, chain = answered(prover, question)
            ledger.tell(chain)
    except UnsoundRule as error:
        error.cause = f"at step {len(narrate(prover.line.chain)) + 1}, {error.cause}"
        raise
    steps, board = ledger.close(), ledger.board
    if cause and not prover.line.broken:
        claims = _counted_up(start, cause)
        return Explanation(
            "none", "basic", puzzle.grid, (), cause=cause.text, claims=claims, puzzle=puzzle
        )
    why_not = question if isinstance(question, Berth) else None
    settled = status in ("solved", "multiple")
    return Explanation(
        status,
        max((step.level for step in walk(steps)), key=level_rank, default="basic"),
        board.grid,
        steps,
        berths=tuple(sorted(map(frame.berth_at, board.all_berths()))) if status == "stuck" else (),
        solutions=tuple(prover.solutions) if status == "multiple" else (),
        cause=cause.text if cause else None,
        outline=outline(steps, ledger.narrator.reasons),
        why=question if isinstance(question, Cell) else None,
        why_not=why_not,
        answer=sentences(verdict_on_berth(board, why_not, bool(steps)))
        if why_not and settled
        else "",
        start=start.grid if start != frame.start else None,
        puzzle=puzzle,
        allowed=level,
        solution=prover.solutions[0] if question and status == "solved" else None,
    )


def _counted_up(board: Position, cause: Cause) -> tuple[Claim, ...]:
    """The claims for a plain cause that the basic rules do not meet."""
    axis = "col" if cause.lines and cause.lines[0].vertical else "row"
    reason = HiddenTallies.tried(board, _ARITHMETIC, axis)
    counted = reason or Overdrawn.tried(board, _ARITHMETIC, cause)
    return tuple(counted.claims()) if counted else ()


def _whole(prover: Prover, ledger: Ledger) -> Status:
    line, entered = prover.line, 0
    try:
        while prover.advance():
            ledger.enter(line.chain[entered:])
            entered = len(line.chain)
    except OutOfTime:
        ledger.settle(keep_cells=True)
        return "timeout"
    ledger.settle(keep_cells=not line.broken and bool(line.board.blank))
    if line.broken or line.board.blank:
        return "none" if line.broken else "multiple" if prover.may_suppose else "stuck"
    ledger.tell(_last_water(line.tiers, ledger.board))
    return "solved"


def _last_water(tiers: Tiers, board: Position) -> Chain:
    """Routine steps for the cells of those that were dropped. They are quick, so have no limit."""
    if not board.blank:
        return []
    line = MainLine(Tiers(tiers.puzzle, "expert", Deadline(), tiers.rulebook, board.frame), board)
    while line.board.blank and line.advance():
        pass
    return line.chain
