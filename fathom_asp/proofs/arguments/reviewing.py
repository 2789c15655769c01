"""Review an argument: judge each statement, and say where that leaves the puzzle."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.marks import IMPOSSIBLE, Marks, bits
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Grid, Puzzle, symbol_at
from fathom_asp.proofs.arguments.bridges import Standpoint
from fathom_asp.proofs.arguments.judging import Appraisal, Judge, in_reading_order
from fathom_asp.proofs.arguments.needs import Needs
from fathom_asp.proofs.arguments.reading import Said, read_argument
from fathom_asp.proofs.arguments.results import Judgement, Review, Standing
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.narration import narrate, tersely
from fathom_asp.proofs.phrases import one_of, outcome, sentences, ship_at
from fathom_asp.proofs.prover import Progress
from fathom_asp.proofs.questions import why_closed
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.claims import marks_json


def review(
    puzzle: Puzzle,
    argument: str | bytes,
    *,
    rulebook: Rulebook | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> Review:
    """Judge the text of an argument, statement by statement. Raises InputError.

    After `time_limit` seconds, the statements that are left are `unjudged`. `progress` is called
    with the lines done and the lines in all.
    """
    tiers = Tiers(puzzle, "expert", Deadline(time_limit), rulebook)
    block = read_argument(argument, tiers.frame)
    return reviewed(Judge(tiers, block, progress=progress), block)[0]


def reviewed(judge: Judge, block: Sequence[Said]) -> tuple[Review, list[Appraisal]]:
    start = judge.tiers.frame.start
    appraisals, place, refuted = judge.block(block, Standpoint(start))
    closing: Chain = []
    routine = hopeless = False
    with suppress(OutOfTime):
        if not refuted:
            closing, routine = judge.bridger.closing(place)
            hopeless = not routine and judge.truth.solution([]) is None
    end, every = place.after(closing).board, list(in_reading_order(appraisals))
    verdicts = {appraisal.verdict for appraisal in every}
    complete = refuted or (routine and not end.blank)
    status: Standing = "complete" if complete else "incomplete"
    status = "broken" if "wrong" in verdicts else "timeout" if "unjudged" in verdicts else status
    standing = [own.said for own in appraisals if own.verdict in ("follows", "leap")]
    last = standing[-1] if standing and not complete else None
    goal = IMPOSSIBLE if refuted else last.says if last else Marks(end.ship * complete)
    result = Review(
        status,
        tuple(_judgements(every, judge.tiers)),
        end.grid,
        missing=() if refuted else tuple(sorted(end.left.elements(), reverse=True)),
        routine=routine and bool(end.blank),
        conclusion=last.line if last else None,
        unneeded=_unneeded(appraisals, closing, goal) if goal else (),
        refuted=refuted,
        steps=narrate(closing),
        puzzle=judge.tiers.puzzle,
        hopeless=hopeless,
    )
    return result, every


def _unneeded(appraisals: Sequence[Appraisal], closing: Chain, goal: Marks) -> tuple[int, ...]:
    """What comes after the last line that is needed only rounds the argument off."""
    needs = Needs()
    needs.through(appraisals, needs.through_steps(closing, goal))
    lines = (own.said.line for own in in_reading_order(appraisals) if own.verdict != "wrong")
    return tuple(n for n in lines if n not in needs.lines and n < max(needs.lines, default=0))


def _judgements(appraisals: Sequence[Appraisal], tiers: Tiers) -> Iterator[Judgement]:
    @lru_cache(maxsize=1)  # Out of time, thousands may share one board.
    def shown(board: Position) -> Grid:
        line = MainLine(tiers, board)
        with suppress(OutOfTime):
            line.play_water()
        return line.board.grid

    board = tiers.frame.start
    for appraisal in appraisals:
        yield _judgement(appraisal, shown(board := appraisal.board or board), tiers.frame)


def _judgement(appraisal: Appraisal, board: Grid, frame: Frame) -> Judgement:
    said = appraisal.said
    return Judgement(
        said.line,
        said.depth,
        said.text,
        said.because,
        appraisal.verdict,
        tersely(appraisal.chain),
        appraisal.solution,
        appraisal.vacuous,
        sentences(_note(appraisal)),
        board=board,
        says=marks_json(frame, said.says),
        _marks=said.says,
    )


def _note(appraisal: Appraisal) -> str:
    said, board = appraisal.said, appraisal.board
    if said.supposes:
        return "" if said.block else "nothing is indented under it, so nothing rests on it."
    if board is None:
        return "the board already shows a contradiction here."
    frame = board.frame
    if appraisal.solution:
        return _failure(appraisal, frame.start.marked(frame.read(appraisal.solution)))
    if appraisal.vacuous:
        whole = "supposition" if said.depth else "puzzle"
        return f"no direct way gives this. It holds only because the {whole} is impossible."
    if is_refutation(appraisal.chain) and not said.says.impossible:
        return "the board shows the opposite, so this amounts to a contradiction."
    if appraisal.left_out:
        return f"true, but your cases leave out that {appraisal.left_out}."
    if appraisal.chain or appraisal.verdict == "unjudged":
        return ""
    if len(berths := said.says.struck - board.struck) == 1:
        return f"{why_closed(board, *berths)}."
    return (
        "that is plain from what has been said."
        if frame.start.news(said.says)
        else "the clues show it."
    )


def _failure(appraisal: Appraisal, solution: Position) -> str:
    """What the solution has instead."""
    frame, false = solution.frame, solution.news(appraisal.said.says)
    where = "in this solution" + ", which has all that is supposed" * bool(appraisal.said.depth)
    if false.impossible:
        return (
            "it is possible: this solution has all that is supposed."
            if appraisal.said.depth
            else "here is a solution."
        )
    if false.cells.bit_count() == 1:
        cell = frame.cell_at(next(bits(false.cells)))
        kind = PIECE_NAMES[symbol_at(solution.grid, cell)]
        return f"{where}, {cell} is {'water' if false.ship else f'ship (a {kind})'}."
    if false.cells:
        return f"{where}, {outcome(frame, false.flipped)}."
    if false.struck:
        return f"{where}, there is {ship_at(frame, false.struck)}."
    return f"{where}, {one_of(frame, min(false.one_of), denied=True)}."
