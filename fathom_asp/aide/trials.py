"""What an open trial adds to a board, and to a hint."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from fathom_asp.aide.answers import Board, Hint
from fathom_asp.aide.hints import hint_from
from fathom_asp.aide.history import History
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import Statement, marks_of
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import SHIP, WATER

_OTHER = {SHIP: WATER, WATER: SHIP}


def pencilled(
    board: Board, before: Sequence[Collection[Cell]], history: History, reasoner: Reasoner
) -> Board:
    """The board with its pencil work told apart. `before` has what was known as each began."""
    marked = [marks_of(history.statements(depth)) for depth in range(len(before))]
    depths = {cell: sum(cell not in known for known in before) for cell in board.derived}
    depths |= {cell: sum(cell not in marks for marks in marked) for cell in board.marks}
    opposite = None
    with suppress(OutOfTime):
        opposite = _opposite(board, history, reasoner)
    pencil = {cell: depth for cell, depth in depths.items() if depth}
    return replace(board, trials=len(before), pencil=pencil, opposite=opposite)


def _opposite(board: Board, history: History, reasoner: Reasoner) -> Statement | None:
    if not board.contradiction:
        return None
    outer = marks_of(history.statements(history.trials - 1))
    tried = [mark for mark in marks_of(board.statements).items() if mark not in outer.items()]
    blamed = [mark for mark in tried if mark in marks_of(board.contradiction.statements).items()]
    if not blamed:
        return None
    cell, symbol = blamed[0] if len(blamed) == 1 else tried[0]
    if symbol not in _OTHER:
        return None  # That a cell is not some particular piece is no mark.
    if len(blamed) > 1:
        # The later marks may be guesses of their own, and then the first is not refuted.
        opening = next(said for said in board.statements if cell in said.cells)
        if len(opening.cells) > 1 or reasoner.allows(outer | {cell: symbol}):
            return None
    return Statement((cell,), _OTHER[symbol])


def hint_in_trial(board: Board, history: History, reasoner: Reasoner, position: Position) -> Hint:
    """What follows from the pencil marks, without giving away whether they are right."""
    ink, marks = history.ink(), marks_of(board.statements)
    if not reasoner.allows(ink):
        return hint_from(reasoner, ink, position)
    if board.contradiction:
        return Hint("stuck", ("This trial has ended in a contradiction, so rub it out.",))
    if reasoner.allows(marks):
        return hint_from(reasoner, marks, position)
    hint = hint_from(reasoner, ink, position)
    # A hint that filled the board would pass for the solution.
    if hint.status == "hint" and position.blank & ~position.frame.cells([*hint.ship, *hint.water]):
        return hint
    return Hint("stuck", ("No solution fits this trial, so rub it out.",))
