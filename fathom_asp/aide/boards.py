"""Put givens, marks and consequences together as the board that a player sees."""

from collections import Counter
from contextlib import suppress

from fathom_asp.aide.answers import Argument, Board, ships_on
from fathom_asp.aide.consequences import Consequences, Stage, bare_stage
from fathom_asp.aide.hints import outcome
from fathom_asp.aide.reasoning import STATED, Reasoner
from fathom_asp.aide.statements import Statement, marks_of
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.position import cells_of
from fathom_asp.model.puzzle import SHAPES, SHIP, WATER, Grid, marked_cells, shaped, with_symbols


def board_after(
    statements: tuple[Statement, ...],
    reasoner: Reasoner,
    rules: Consequences | None,
    seen: frozenset[Cell],
) -> Board:
    """The board with these rules applied, or none. The player has `seen` some cells already."""
    puzzle, bare = reasoner.puzzle, bare_stage(reasoner)
    marks, givens = marks_of(statements), puzzle.givens()
    stage = rules.of(statements) if rules else bare
    size = puzzle.height * puzzle.width
    waiting = not statements and not stage.broken and len(givens) < len(stage.facts) == size
    stage = bare if waiting else stage
    derived = {
        cell: symbol
        for kind, symbol in (("ship", SHIP), ("water", WATER))
        for cell in cells_of(stage.facts, kind)
        if cell not in marks and cell not in givens
    }
    grid = shaped(with_symbols(puzzle.grid, (derived | marks).items()))
    solved = False
    with suppress(OutOfTime):
        solved = not stage.broken and _solves(reasoner, grid)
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
        followed=_followed(reasoner, stage, fresh),
        contradiction=rules.contradiction(stage) if rules and stage.broken else None,
        found=found,
        missing=tuple(missing.elements()),
        solved=solved,
        waiting=waiting,
        interrupted=stage.interrupted,
    )


def _followed(reasoner: Reasoner, stage: Stage, fresh: frozenset[Cell]) -> Argument:
    before, first = stage.before, stage.first
    if any(fact.subject in fresh for fact in before):  # Earlier stages went unseen.
        before, first = reasoner.givens, 0
    moves = [move for move in stage.moves[first:] if move.facts] if fresh else []
    start, steps = reasoner.worded(before, moves)
    wanted: set[str] = set()
    for step in reversed(steps):
        if step.label in wanted or fresh.intersection(step.ship + step.water):
            wanted.update((step.label, *step.cites))
    facts = [f for m in moves if m.technique == STATED for f in m.facts if f.subject in fresh]
    fitted = outcome(cells_of(facts, "ship"), cells_of(facts, "water"))
    text = f"To fit what you drew, {fitted}." if facts else ""
    return Argument(text, start, tuple(step for step in steps if step.label in wanted))


def _solves(reasoner: Reasoner, grid: Grid) -> bool:
    """Whether the ships are all in place."""
    pieces = {cell: symbol for cell, symbol in marked_cells(grid) if symbol != WATER}
    if len(pieces) != sum(reasoner.puzzle.fleet):
        return False
    sea = (WATER * reasoner.puzzle.width,) * reasoner.puzzle.height
    layout = dict(marked_cells(shaped(with_symbols(sea, ((cell, SHIP) for cell in pieces)))))
    fitting = all(layout[cell] == piece for cell, piece in pieces.items() if piece in SHAPES)
    return fitting and reasoner.is_solution(pieces)
