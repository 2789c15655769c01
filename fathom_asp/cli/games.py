"""What `hint`, `assist` and `serve` share: opening a game, and telling its steps."""

import os
from collections.abc import Iterable

import click

from fathom_asp import formats
from fathom_asp.aide import Aide, Hint
from fathom_asp.aide.history import SETTINGS
from fathom_asp.aide.saving import saved_game
from fathom_asp.cli import output
from fathom_asp.cli.inputs import Inputs
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.proofs.explanation import Step
from fathom_asp.rendering.prose import step_lines

RUNGS = 4
_ARGUMENT_RUNG = 3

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


def say_steps(steps: Iterable[Step], *, detail: bool = False) -> None:
    for line in step_lines(steps, min(output.terminal_width(), 100), detail=detail):
        output.say(line)


def say_rung(hint: Hint, rung: int) -> None:
    """One rung of a hint, from 1."""
    output.say(hint.rungs[rung - 1])
    if rung == _ARGUMENT_RUNG:
        say_steps(hint.steps)
