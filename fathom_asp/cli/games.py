"""A player's game, as the command line opens it: saved, or a puzzle with any marks."""

import os
from dataclasses import replace

import click

from fathom_asp import formats
from fathom_asp.aide import Aide
from fathom_asp.aide.history import SETTINGS
from fathom_asp.aide.saving import saved_game
from fathom_asp.aide.statements import marks_of
from fathom_asp.cli import output
from fathom_asp.cli.inputs import Inputs
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.formats.cells import marks_beside
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import UNKNOWN, WATER, Grid, Puzzle, symbol_at, with_symbols
from fathom_asp.sources.positions import read_position

level_option = click.option(
    "--level",
    type=click.Choice(SETTINGS, case_sensitive=False),
    help="What to apply after each mark: the techniques of a level, or only bookkeeping, which is "
    "the water round ships and in full lines. A saved game has its own.",
)


def saved_path(inputs: Inputs) -> str | None:
    """The input, if it is one file that holds a saved game."""
    path, *others = inputs.arguments
    is_game = not others and os.path.isfile(path) and saved_game(formats.load(path)[0])
    return path if is_game else None


def open_game(
    inputs: Inputs, level: str | None, time_limit: float, rulebook: Rulebook | None = None
) -> Aide:
    """Resume a saved game, or begin one on a puzzle with whatever marks it carries."""
    if path := saved_path(inputs):
        if inputs.fleet:
            raise click.UsageError("A saved game has its own fleet, so --fleet cannot be used.")
        aide = Aide.load(path, time_limit=time_limit, rulebook=rulebook)
    else:
        aide = Aide(inputs.one(), time_limit=time_limit, rulebook=rulebook)
    if level:
        aide.level = level
    return aide


def _in_ink(aide: Aide, source: str) -> Grid:
    """A game's board. What the aide filled in from a wrong mark is not the player's mistake."""
    if aide.board.trials:
        output.note(f"Note: {source}: the marks in pencil are left out")
    while aide.board.trials:
        aide.rub_out_trial()
    if aide.check().status == "right":
        return aide.board.grid
    return with_symbols(aide.puzzle.grid, marks_of(aide.board.statements).items())


def with_position(puzzle: Puzzle, path: str, time_limit: float) -> Puzzle:
    """The puzzle with the file's picture as its `marks`. Raises InputError."""
    if path == "-" and path in click.get_current_context().params["arguments"]:
        raise click.UsageError("The puzzle and the position cannot both be standard input.")
    data, source = formats.load(path)
    if game := saved_game(data):
        aide = Aide.from_json(game, time_limit=time_limit)
        if (aide.puzzle.rows, aide.puzzle.cols) != (puzzle.rows, puzzle.cols):
            raise InputError("this game is on another puzzle: its tallies differ", source)
        grid = _in_ink(aide, source)
    else:
        grid = read_position(data, source, puzzle, lambda remark: output.note(f"Note: {remark}"))
    for cell, given in puzzle.givens().items():
        typed = symbol_at(grid, cell)
        if typed != UNKNOWN and (typed == WATER) != (given == WATER):
            raise InputError(
                f"{cell} is given as {given!r}, but this position has {typed!r} there", source
            )
    return replace(puzzle, marks=marks_beside(puzzle.grid, "".join(grid)))
