"""Explain a puzzle, one cell of it, or why a ship cannot lie somewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import UnsoundRule
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import Cause, first_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.names import parse_berth, parse_cell
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Grid, Puzzle, adds_to, marked_cells, symbol_at
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.explanation import Claim, Explanation, PlanReport, Status, Step, size_of
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.outlining import outline
from fathom_asp.proofs.phrases import sentences
from fathom_asp.proofs.planning import EFFORTS
from fathom_asp.proofs.prover import Progress, Prover
from fathom_asp.proofs.questions import answered, telling_apart, verdict_on_berth, with_all_water
from fathom_asp.proofs.reasons.cells import HiddenTallies
from fathom_asp.proofs.reasons.packing import Overdrawn
from fathom_asp.proofs.versions import Version, cheapest, planned_sooner

_ARITHMETIC = Deduction(Technique("arithmetic", "Arithmetic", built_in=True), (), IMPOSSIBLE)
_BRIEF = 150
"""A proof that costs less is not worth the wait for one of a harder level, to compare it with."""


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
    shortest: bool = False,
    effort: str = "normal",
    plan: str | bytes | None = None,
) -> Explanation:
    """Reason through a puzzle with the techniques up to `level`.

    With `why`, a cell such as "r3c5" or (3, 5), only the steps that it depends on are kept.
    `why_not`, a berth such as "r2c3-r2c6", supposes that ship and refutes it, or shows that it lies
    there. `position` is a grid of a player's marks to start from; they are taken to be right.
    After `time_limit` seconds, the steps found so far are returned with the status `timeout`.
    `progress` is called as the work goes on, with the cells settled and the cells in all, and
    `on_step` with each step once it is final.
    `shortest` takes a short trial over a long grind, so the level may be above the puzzle's own.
    `effort` is how hard it looks for a short argument by cases: `quick`, `normal`, or `thorough`,
    which spends the time limit on that and returns the best that it found.
    `plan` is the text of an argument. The proof goes through its statements and cases, in order.
    """
    question: Cell | Berth | None = None
    if why_not is not None:
        question = parse_berth(str(why_not), puzzle)
    elif why is not None:
        question = parse_cell(why if isinstance(why, str) else str(Cell(*why)), puzzle)
    start = replace(puzzle, marks=tuple(position)).marks if position else None
    if effort not in EFFORTS:
        raise InputError(f"there is no effort {effort!r}; choose from {', '.join(EFFORTS)}")
    if plan is not None:
        others = {"a question": question, "a position": start, "a level": level != "cases"}
        others |= {"shortest": shortest, "thorough effort": effort == "thorough"}
        if clash := next((name for name, asked in others.items() if asked), None):
            raise InputError(
                f"a plan sets the course of a whole proof, so it cannot go with {clash}"
            )
        return _to_plan(puzzle, plan, Deadline(time_limit), progress, rulebook, on_step, effort)
    asked = question, progress, rulebook, start, on_step
    return explain_by(puzzle, level, Deadline(time_limit), *asked, shortest, effort)


def _to_plan(
    puzzle: Puzzle,
    plan: str | bytes,
    deadline: Deadline,
    progress: Progress | None,
    rulebook: Rulebook | None,
    on_step: Callable[[Step], None] | None,
    effort: str,
) -> Explanation:
    from fathom_asp.proofs.arguments.plans import Waypoints
    from fathom_asp.proofs.arguments.reading import read_argument

    waypoints = Waypoints(read_argument(plan, Frame(puzzle)))
    proved = partial(explain_by, puzzle, "cases", deadline, None, progress, rulebook, effort=effort)
    proof, own = proved(on_step=on_step, lead=waypoints.chain), proved()
    own_size = None if own.status == "timeout" else size_of(own.steps)
    report = PlanReport(size_of(proof.steps), own_size, (*waypoints.leaps,), (*waypoints.wrong,))
    return replace(proof, shortest=True, plan=report)


def explain_by(
    puzzle: Puzzle,
    level: Level,
    deadline: Deadline,
    question: Cell | Berth | None = None,
    progress: Progress | None = None,
    rulebook: Rulebook | None = None,
    position: Grid | None = None,
    on_step: Callable[[Step], None] | None = None,
    shortest: bool = False,
    effort: str = "normal",
    lead: Callable[[Tiers], Chain] | None = None,
) -> Explanation:
    """`explain`, under a deadline that the caller can cancel. `lead` gives its first reasons."""
    level_rank(level)
    # Where plain arithmetic rules a puzzle out, a long argument would only bury the reason.
    cause = first_cause(puzzle)
    tiers = Tiers(puzzle, "basic" if cause else level, deadline, rulebook)
    frame, start = tiers.frame, tiers.frame.start
    if position and not cause:
        start = start.marked(_shown(frame, position) & Marks(start.blank, start.blank))
    may_suppose, thorough = level == "cases" and not cause, effort == "thorough"
    asked, marked = None if cause else question, start != frame.start
    revised = marked or (may_suppose and (shortest or thorough))

    def begun(line: MainLine, may_suppose: bool) -> Prover:
        return Prover(line, may_suppose, progress, manners=EFFORTS[effort])

    def write(prover: Prover) -> Version:
        return _written(prover, asked, None if cause or revised else on_step, bool(lead))

    def as_if_unmarked(first: Version) -> Iterator[Version]:
        """Marks may have made the level easier. It stays so, unless that lengthens the proof."""
        for own in dict.fromkeys([first.level, level] if first.cost > _BRIEF else [first.level]):
            line = MainLine(Tiers(puzzle, own, deadline, rulebook, frame))
            unmarked = begun(line, own == "cases")
            # Where the marks choose among solutions, a proof without them is of something else.
            if unmarked.may_suppose and len(unmarked.solutions) != 1:
                return
            whole = _written(unmarked, asked, None)
            if own == first.level or (whole.status == first.status and whole.cost < first.cost):
                yield write(first.prover.following(unmarked))
            if whole.status == "solved":
                return

    def revisions(first: Version) -> Iterator[Version]:
        if marked and first.level != "basic" and not isinstance(asked, Berth):
            yield from as_if_unmarked(first)
        if may_suppose and (shortest or (thorough and first.level == "cases")):
            yield from planned_sooner(first, write, thorough)

    line = MainLine(tiers, start)
    line.play(lead(tiers) if lead and not cause else [])
    version = write(begun(line, may_suppose))
    status, steps, ledger, prover = version = cheapest(version, revisions(version))
    if revised and on_step:
        for step in steps:
            on_step(step)
    board = ledger.board
    if cause and not prover.line.broken:
        claims = _counted_up(start, cause)
        return Explanation(
            "none", "basic", puzzle.grid, (), cause=cause.text, claims=claims, puzzle=puzzle
        )
    why_not = question if isinstance(question, Berth) else None
    seen = prover.solutions_seen
    several = status == "multiple" or (status == "timeout" and len(seen or ()) > 1)
    return Explanation(
        status,
        version.level,
        board.grid,
        steps,
        berths=tuple(sorted(map(frame.berth_at, board.all_berths()))) if status == "stuck" else (),
        solutions=tuple(telling_apart(prover, asked)) if several else (),
        cause=cause.text if cause else None,
        outline=outline(steps, ledger.narrator.reasons),
        why=question if isinstance(question, Cell) else None,
        why_not=why_not,
        answer=_answer(version, why_not, level) if why_not else "",
        start=start.grid if marked else None,
        puzzle=puzzle,
        allowed=level,
        solution=prover.solutions[0] if question and status == "solved" else None,
        shortest=shortest,
        hopeless=status == "timeout" and seen == [],
    )


def _answer(version: Version, berth: Berth, level: Level) -> str:
    """To `why not?`, if the proof has reached one."""
    board = version.ledger.board
    verdict = verdict_on_berth(board, berth, bool(version.steps))
    if version.status == "stuck" and board.closed(board.frame.bits_of(berth)):
        return f"Stuck at level {level}. If there is a solution, {verdict}"
    return sentences(verdict) if version.status in ("solved", "multiple") else ""


def _shown(frame: Frame, position: Grid) -> Marks:
    """A player's marks, with what each shaped piece that can lie only one way says beside it."""
    marks = frame.read(position)
    for cell, symbol in marked_cells(position):
        if adds_to(symbol_at(frame.puzzle.grid, cell), symbol):
            ways = frame.readings_beside(marks | frame.start.marks, cell, symbol)
            marks |= ways[0] if len(ways) == 1 else Marks()
    return marks


def _written(
    prover: Prover,
    question: Cell | Berth | None,
    on_step: Callable[[Step], None] | None,
    led: bool = False,
) -> Version:
    ledger = Ledger(prover.line.start, on_step, not prover.line.tiers.fills_in_water)
    try:
        if question is None:
            status = _whole(prover, ledger, led)
        else:
            status, chain = answered(prover, question)
            if wet := with_all_water(prover.line.tiers, chain, question):
                ledger.enter_answer(*wet)
            else:
                ledger.tell(chain)
    except UnsoundRule as error:
        error.cause = f"at step {len(narrate(prover.line.chain)) + 1}, {error.cause}"
        raise
    return Version(status, ledger.close(), ledger, prover)


def _counted_up(board: Position, cause: Cause) -> tuple[Claim, ...]:
    """The claims for a plain cause that the basic rules do not meet."""
    axis = "col" if cause.lines and cause.lines[0].vertical else "row"
    reason = HiddenTallies.tried(board, _ARITHMETIC, axis)
    counted = reason or Overdrawn.tried(board, _ARITHMETIC, cause)
    return tuple(counted.claims()) if counted else ()


def _whole(prover: Prover, ledger: Ledger, led: bool) -> Status:
    line = prover.line
    ledger.enter(line.chain, wanted=led)
    entered = len(line.chain)
    try:
        while prover.advance():
            ledger.enter(line.chain[entered:])
            entered = len(line.chain)
    except OutOfTime:
        ledger.settle(keep_cells=True)
        return "timeout"
    # It takes the basic techniques to make up for the cells of steps that are dropped.
    unfinished = bool(line.board.blank or line.tiers.missing_basics)
    if line.broken or not unfinished:
        ledger.pare(line.tiers, IMPOSSIBLE if line.broken else Marks(line.board.ship))
    ledger.settle(keep_cells=unfinished and not line.broken)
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
