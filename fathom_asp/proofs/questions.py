"""Just the moves that answer one question: why is this cell so, or why not this ship?"""

from fathom_asp.checker.board import Marks
from fathom_asp.engine.scout import Guess
from fathom_asp.engine.terms import bits_of, new_on
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.proofs.cases import direct_trial
from fathom_asp.proofs.direct import work
from fathom_asp.proofs.explanation import Status
from fathom_asp.proofs.moves import Move, trimmed
from fathom_asp.proofs.prover import Prover


def about_cell(prover: Prover, cell: Cell) -> tuple[Status, list[Move]]:
    bit = bits_of(prover.line.board.frame, cell)
    return _until_settled(prover, Marks(bit, bit))


def _until_settled(prover: Prover, goal: Marks) -> tuple[Status, list[Move]]:
    line, start = prover.line, prover.line.board
    status: Status
    try:
        # In a puzzle with no solution, a settled cell is no answer.
        while (
            line.board.blank & (goal.ship | goal.water) or not prover.solutions
        ) and prover.advance():
            pass
        if line.broken:
            status = "none"
        elif prover.may_suppose or not line.board.blank & (goal.ship | goal.water):
            status = (
                "multiple" if prover.solutions[1:] else "solved" if prover.solutions else "stuck"
            )
        else:
            status = "stuck"
    except OutOfTime:
        status = "timeout"
    return status, trimmed(line.moves, Marks() if line.broken else goal, start)


def about_berth(prover: Prover, berth: Berth) -> tuple[Status, list[Move]]:
    line, start = prover.line, prover.line.board
    guess = Guess("placed", bits_of(start.frame, berth))
    supposed = guess.marks(start.frame)
    try:
        if not prover.solutions:
            return _until_settled(prover, supposed)
        status: Status = "multiple" if prover.solutions[1:] else "solved"
        if start.closed(guess.cells):
            return status, []
        if prover.solutions_with(supposed):
            ends = supposed.water & ~start.frame.corners(guess.cells)
            return _until_settled(prover, new_on(start, supposed._replace(water=ends)))
        ways = [direct_trial(line.tiers, start, guess)]
        # Or go on from the last board on which the berth is open: the case may be far shorter.
        board, played = start, 0
        while line.advance() and not line.board.closed(guess.cells):
            board, played = line.board, len(line.moves)
        del line.moves[played:]
        line.board = board
        trial = direct_trial(line.tiers, board, guess)
        if not trial and not ways[0] and prover.may_suppose:
            trial = prover.refute(guess)
        ways.append(
            trial and trimmed([*line.moves, *trial], Marks(struck=frozenset([guess.cells])), start)
        )
    except OutOfTime:
        return "timeout", []
    return (status, min(filter(None, ways), key=work)) if any(ways) else ("stuck", [])
