"""Just the reasons that answer one question: why is this cell so, or why not this ship?"""

from contextlib import suppress

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.names import ship_name
from fathom_asp.model.position import Fact, Position, facts_of
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.cases import direct_trial
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.explanation import Status
from fathom_asp.proofs.grouping import is_water
from fathom_asp.proofs.hindsight import is_hard, pared
from fathom_asp.proofs.phrases import needs
from fathom_asp.proofs.prover import Prover
from fathom_asp.proofs.reasons.chains import cost, is_refutation, trimmed
from fathom_asp.proofs.reasons.reason import Direct
from fathom_asp.proofs.reasons.shortages import only_starves
from fathom_asp.proofs.watering import watered_for


def answered(prover: Prover, question: Cell | Berth) -> tuple[Status, Chain]:
    cells = prover.line.board.frame.bits_of(question)
    if isinstance(question, Cell):
        return _until_settled(prover, Marks(cells, cells))
    try:
        return _about_berth(prover, Fact("placed", cells))
    except OutOfTime:
        return "timeout", []


def _until_settled(prover: Prover, goal: Marks) -> tuple[Status, Chain]:
    line = prover.line
    status: Status = "stuck"
    try:
        # In a puzzle with no solution, a settled cell is no answer.
        while (line.board.blank & goal.cells or not prover.solutions) and prover.advance():
            pass
        if line.broken:
            status = "none"
        elif (prover.may_suppose or not line.board.blank & goal.cells) and prover.solutions:
            status = "multiple" if prover.solutions[1:] else "solved"
    except OutOfTime:
        status = "timeout"
    shown = IMPOSSIBLE if line.broken else goal & line.board.marks
    return status, pared(line.tiers, line.chain, shown, lambda own: trimmed(own, shown, line.start))


def with_all_water(
    tiers: Tiers, chain: Chain, question: Cell | Berth
) -> tuple[Chain, Chain] | None:
    """An answer about a cell, for a reader who fills in plain water: its way, and its last step.

    None if it is all `basic`, or has no such water to leave out.
    """
    plain = (isinstance(own, Direct) and is_water(own) for own in chain[:-1])
    if not (isinstance(question, Cell) and any(map(is_hard, chain)) and any(plain)):
        return None
    cell = tiers.frame.bits_of(question)
    goal = IMPOSSIBLE if is_refutation(chain) else Marks(cell, cell) & chain[-1].marks
    with suppress(OutOfTime):
        wet = watered_for(tiers, chain[0].board, chain, goal) or []
        if any(map(is_hard, wet)) and wet[-1].marks & goal:
            way, ending = wet[:-1], trimmed(wet[-1:], goal, wet[-1].board)
            while way and only_starves(way[-1]):  # Those share a step with what they serve.
                ending.insert(0, way.pop())
            return way, ending
    return None


def _about_berth(prover: Prover, ship: Fact) -> tuple[Status, Chain]:
    line, start = prover.line, prover.line.start
    supposed = start.frame.supposing(ship)
    if not prover.solutions:
        return _until_settled(prover, supposed)
    status: Status = "multiple" if prover.solutions[1:] else "solved"
    if start.closed(ship.cells):
        return status, []
    if prover.solutions_with(supposed):
        ends = Marks(water=start.frame.corners(ship.cells))
        return _until_settled(prover, start.news(supposed - ends))
    at_once = direct_trial(line.tiers, start, ship)
    # Or go on from the last board on which the berth is open: the case may be far shorter.
    board, played = start, 0
    while line.advance() and not line.board.closed(ship.cells):
        board, played = line.board, len(line.chain)
    del line.chain[played:]
    line.board = board
    trial = direct_trial(line.tiers, board, ship)
    if not trial and not at_once and prover.may_suppose:
        trial = prover.refute(ship)
    later = trial and trimmed([*line.chain, *trial], ship.opposite.mark, start)
    ways = list(filter(None, (at_once, later)))
    return (status, min(ways, key=cost)) if ways else ("stuck", [])


def telling_apart(prover: Prover, question: Cell | Berth | None) -> list[Grid]:
    """Of several. If the question has no one answer, they are two that answer it differently."""
    frame, (first, _) = prover.line.board.frame, prover.solutions
    if question is not None:
        cells = frame.bits_of(question)
        asked = Marks(cells) if isinstance(question, Cell) else frame.ship_at(cells)
        holds = not asked & frame.read(first).flipped
        with suppress(OutOfTime):
            for way in [fact.opposite.mark for fact in facts_of(asked)] if holds else [asked]:
                for other in prover.solutions_with(way):
                    return [first, other]
    return prover.solutions


def verdict_on_berth(board: Position, berth: Berth, argued: bool) -> str:
    """The answer to `why not?`, on the board that its steps reach."""
    frame, ship = board.frame, f"{ship_name(berth.length)} lies at {berth}"
    cells = frame.bits_of(berth)
    if not board.closed(cells):
        sure = cells in board.finished
        return f"a {ship}." if sure else f"a {ship} in some solutions, so nothing rules it out."
    if argued:
        return f"no {ship}."
    return f"no {ship}: {why_closed(board, cells)}."


def why_closed(board: Position, berth: int) -> str:
    """For a berth that is closed without being struck."""
    frame = board.frame
    if wet := berth & board.water:
        return f"{frame.cell_at(wet)} is water"
    if near := frame.ring(berth) & board.ship:
        return f"it would touch {frame.cell_at(near)}"
    if lines := board.overfilled(berth):
        if board.need(line := lines[0]) < 0:
            return f"{line} has too many already"
        return f"{needs(board, line)}, which is too few" if board.need(line) else f"{line} is full"
    return "none is left to place" if frame.suits(berth) else "a given piece has another shape"
