"""Explain a puzzle, one cell of it, or why a ship cannot lie somewhere."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fathom_asp.checker.board import Board, Marks
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import UnsoundRule
from fathom_asp.engine.terms import berth_at, in_order, marks_of
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.names import parse_berth, parse_cell
from fathom_asp.model.position import grid_facts
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.proofs.counts import refuting_count
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explanation import Explanation, Status, Step, walk
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.outlining import outline
from fathom_asp.proofs.prover import Prover
from fathom_asp.proofs.publishing import grid_of, published
from fathom_asp.proofs.questions import about_berth, about_cell
from fathom_asp.proofs.wording.phrases import sentences
from fathom_asp.proofs.wording.suppositions import verdict_on_berth

Progress = Callable[[int, int], None]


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
    cause = plain_cause(puzzle)
    tiers = Tiers(puzzle, "basic" if cause else level, deadline, rulebook)
    start = tiers.frame.start
    if position and not cause:
        marks = marks_of(tiers.frame, grid_facts(position))
        start = start.marked(Marks(marks.ship & start.blank, marks.water & start.blank))
    prover = Prover(MainLine(tiers, start), level == "cases" and not cause, progress)
    ledger = Ledger(start, None if cause else on_step)
    try:
        if question is None or cause:
            status = _whole(prover, ledger, level)
        else:
            ask = about_cell if isinstance(question, Cell) else about_berth
            status, moves = ask(prover, question)  # type: ignore[arg-type]
            ledger.tell(moves)
    except UnsoundRule as error:
        error.cause = f"at step {len(narrate(start, prover.line.moves)) + 1}, {error.cause}"
        raise
    steps = ledger.close()
    if cause and not prover.line.broken:
        claims = published(start, refuting_count(start))
        return Explanation(
            "none", "basic", puzzle.grid, (), cause=cause, claims=claims, puzzle=puzzle
        )
    stuck = in_order(ledger.board.all_berths()) if status == "stuck" else ()
    return Explanation(
        status,
        highest_level(steps),
        grid_of(ledger.board),
        steps,
        berths=tuple(sorted(berth_at(tiers.frame, berth) for berth in stuck)),
        solutions=tuple(prover.solutions) if status == "multiple" else (),
        cause=cause,
        outline=outline(steps),
        why=question if isinstance(question, Cell) else None,
        why_not=question if isinstance(question, Berth) else None,
        answer=_answer(ledger.board, question, status, steps),
        start=grid_of(start) if start != tiers.frame.start else None,
        puzzle=puzzle,
        allowed=level,
    )


def _answer(board: Board, question: object, status: Status, steps: Sequence[Step]) -> str:
    if not isinstance(question, Berth) or status not in ("solved", "multiple"):
        return ""
    return sentences(verdict_on_berth(board, question, bool(steps)))


def _whole(prover: Prover, ledger: Ledger, level: Level) -> Status:
    line, entered = prover.line, 0
    try:
        while prover.advance():
            ledger.enter(line.moves[entered:])
            entered = len(line.moves)
        if line.broken or line.board.blank:
            several = level == "cases" and not line.broken and not plain_cause(line.tiers.puzzle)
            ledger.settle(keep_cells=not line.broken)
            return "none" if line.broken else "multiple" if several else "stuck"
    except OutOfTime:
        ledger.settle(keep_cells=True)
        return "timeout"
    ledger.settle(keep_cells=False)
    ledger.tell(_last_water(line.tiers, ledger.board))
    return "solved"


def _last_water(tiers: Tiers, board: Board) -> list[Move]:
    """Routine steps for the cells of those that were dropped. They are quick, so have no limit."""
    if not board.blank:
        return []
    tiers = Tiers(tiers.puzzle, "expert", Deadline(), tiers.rulebook, board.frame)
    line = MainLine(tiers, board)
    while line.board.blank and line.advance():
        pass
    return line.moves


def highest_level(steps: Sequence[Step]) -> Level:
    return max((step.level for step in walk(steps)), key=level_rank, default="basic")
