"""--position: a player's marks, from a typed picture or a saved game."""

from dataclasses import replace

import click

from fathom_asp import formats
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import UNKNOWN, Puzzle, marked_cells, symbol_at, with_symbols
from fathom_asp.sources.positions import read_position

position_option = click.option(
    "--position",
    metavar="FILE",
    help="Start from your marks: a typed picture of the board, or a saved game.",
)


def with_position(puzzle: Puzzle, path: str) -> Puzzle:
    """The puzzle with the file's picture as its `marks`. Raises InputError."""
    from fathom_asp.aide import Aide
    from fathom_asp.aide.saving import saved_game

    data, source = formats.load(path)
    if game := saved_game(data):
        aide = Aide.from_json(game)
        if (aide.puzzle.rows, aide.puzzle.cols) != (puzzle.rows, puzzle.cols):
            raise InputError("this game is on another puzzle: its tallies differ", source)
        grid = aide.board.grid
    else:
        grid = read_position(data, source, puzzle)
    for cell, given in puzzle.givens().items():
        typed = symbol_at(grid, cell)
        if typed != UNKNOWN and (typed == "~") != (given == "~"):
            raise InputError(
                f"{cell} is given as {given!r}, but this position has {typed!r} there", source
            )
    marks = (mark for mark in marked_cells(grid) if symbol_at(puzzle.grid, mark[0]) == UNKNOWN)
    return replace(puzzle, marks=with_symbols((UNKNOWN * puzzle.width,) * puzzle.height, marks))
