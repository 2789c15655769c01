"""Random play, with the independent enumerator as referee."""

import os
import random

import pytest

from fathom_asp.aide import Aide
from tests.aide.puzzles import CASES
from tests.enumerator import solutions
from tests.strategies import random_puzzle

GAMES = int(os.environ.get("FATHOM_RANDOM_GAMES", 15))
LEVELS = ("off", "basic", "basic", "placement", "expert", "basic", "cases")


def shows(grid, cell, symbol):
    shown = grid[cell[0] - 1][cell[1] - 1]
    return shown == symbol or (symbol == "*" and shown != "~")


def fitting(grids, statements):
    marks = [mark for statement in statements for mark in statement.marks.items()]
    return [grid for grid in grids if all(shows(grid, *mark) for mark in marks)]


def referee(aide, grids):
    board = aide.board
    left = fitting(grids, board.statements)
    marks = [mark for statement in board.statements for mark in statement.marks.items()]
    wrong = {cell for cell, symbol in marks if not any(shows(g, cell, symbol) for g in grids)}
    verdict, hint = aide.check(), aide.hint()
    assert (verdict.status == "right") == bool(left) and set(verdict.mistakes) == wrong
    if board.contradiction:
        assert not fitting(grids, board.contradiction.statements)
    if not left:
        assert hint.status == "mistake" and not board.solved
        return
    pieces, homes = aide.pieces(), {berth.cells[0] for berth in aide.homes()}
    found = {berth.cells[0] for berth in board.found}
    for cell in aide.puzzle.cells():
        shown = board.grid[cell.row - 1][cell.col - 1]
        symbols = {grid[cell.row - 1][cell.col - 1] for grid in left}
        assert shown == "." or all(shows(grid, cell, shown) for grid in left)
        assert symbols <= {piece.symbol for piece in pieces[cell]}
        assert symbols.isdisjoint("o<^") or cell in homes | found
        if shown == "." and (symbols == {"~"} or "~" not in symbols):
            assert hint.status == "hint"
    for cells, symbol in ((hint.ship, "*"), (hint.water, "~")):
        assert all(shows(board.grid, cell, ".") for cell in cells)
        assert all(shows(grid, cell, symbol) for grid in left for cell in cells)
    for cell in sorted(board.fresh)[-1:]:
        symbol = "~" if shows(board.grid, cell, "~") else "*"
        assert all(shows(g, cell, symbol) for g in fitting(grids, aide.why(cell).statements))


@pytest.mark.parametrize("seed", range(GAMES))
def test_nothing_that_the_aide_says_is_false(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, sides=(4, 6), ships=(2, 4), hide=0.4, reveal=0.04)
    grids = solutions(puzzle)
    aide = Aide(puzzle, LEVELS[seed % len(LEVELS)])
    target = rng.choice(grids)
    cells = [cell for cell in puzzle.cells() if cell not in puzzle.givens()]
    for _ in range(6):
        blank = [cell for cell in cells if shows(aide.board.grid, cell, ".")]
        cell, luck = rng.choice(blank or cells), rng.random()
        if luck < 0.2 and aide.board.statements:
            aide.retract(rng.choice(aide.board.statements))
        elif luck < 0.5:
            aide.say(f"{cell} {rng.choice('~***o<>^v##')}")
        else:
            aide.say(f"{cell} {target[cell.row - 1][cell.col - 1]}")
        referee(aide, grids)
        if aide.board.contradiction:
            aide.rewind()
            assert fitting(grids, aide.board.statements)


def test_hints_alone_finish_a_puzzle_that_needs_a_supposition():
    aide = Aide(CASES, "off")
    supposed = False
    while (hint := aide.hint()).status == "hint":
        assert len(hint.rungs) == 4 and (hint.ship or hint.water)
        supposed |= any(step.cases for step in hint.steps)
        aide.take(hint)
    assert hint.status == "solved" and aide.board.solved and supposed
