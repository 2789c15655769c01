"""Put givens, marks and consequences together as the board that a player sees."""

from collections import Counter

from fathom_asp.aide.answers import Argument, Board
from fathom_asp.aide.consequences import Consequences, Stage, argument_from, is_stated
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import Statement, marks_of
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.puzzle import SHIP, WATER, shaped, ships_on, with_symbols
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.phrases import outcome


def board_after(
    statements: tuple[Statement, ...],
    reasoner: Reasoner,
    rules: Consequences | None,
    seen: frozenset[Cell],
) -> Board:
    """The board with these rules applied, or none. The player has `seen` some cells already."""
    puzzle, frame = reasoner.puzzle, reasoner.frame
    bare = Stage((), frame.start)
    marks, givens = marks_of(statements), puzzle.givens()
    stage = rules.of(statements) if rules else bare
    waiting = not (statements or stage.broken or stage.board.blank) and bool(frame.start.blank)
    stage = bare if waiting else stage
    derived = {
        cell: symbol
        for symbol, cells in ((SHIP, stage.board.ship), (WATER, stage.board.water))
        for cell in frame.cells_in(cells)
        if cell not in marks and cell not in givens
    }
    grid = shaped(with_symbols(puzzle.grid, (derived | marks).items()))
    try:
        solved, interrupted = not stage.broken and reasoner.is_solved(grid), stage.interrupted
    except OutOfTime:
        solved, interrupted = False, True
    if solved:  # The last of the water need not be drawn.
        rest = set(puzzle.cells()).difference(givens, marks, derived)
        derived |= dict.fromkeys(rest, WATER)
        grid = shaped(with_symbols(grid, derived.items()))
    found = ships_on(grid)
    missing = Counter(puzzle.fleet) - Counter(berth.length for berth in found)
    fresh = frozenset(derived) - seen
    return Board(
        grid=grid,
        statements=statements,
        marks=frozenset(marks.keys() - givens.keys()),
        derived=frozenset(derived),
        fresh=fresh,
        followed=_followed(stage, fresh),
        contradiction=rules.contradiction(stage) if rules and stage.broken else None,
        found=found,
        missing=tuple(missing.elements()),
        solved=solved,
        waiting=waiting,
        interrupted=interrupted,
    )


def _followed(stage: Stage, fresh: frozenset[Cell]) -> Argument:
    frame, own = stage.board.frame, stage.chain[stage.first :]
    before, cells = own[0].board if own else stage.board, frame.cells(fresh)
    if before.marks.cells & cells:  # Earlier stages went unseen.
        before, own = frame.start, stage.chain
    chain = [reason for reason in own if fresh and not reason.marks.impossible]
    argument = argument_from(before, chain)
    # The first argument by cases says how to read the others.
    trials = [step.label for step in argument.steps if step.cases]
    wanted: set[str] = set()
    for step in reversed(argument.steps):
        if step.label in wanted or fresh.intersection(step.ship + step.water):
            wanted.add(step.label)
            wanted.update(label for own in walk([step]) for label in own.cites)
            if step.cases:
                wanted.add(trials[0])
    fitted = joined(reason.marks for reason in chain if is_stated(reason)) & Marks(cells, cells)
    text = f"To fit what you drew, {outcome(frame, fitted)}." if fitted else ""
    return Argument(text, argument.start, tuple(s for s in argument.steps if s.label in wanted))
