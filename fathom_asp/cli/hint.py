"""`fathom-asp hint`."""

from functools import partial

import click

from fathom_asp.aide import Aide, Board, Hint
from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import report_failure, run_each
from fathom_asp.cli.games import RUNGS, open_game, saved_path, say_rung
from fathom_asp.cli.inputs import Entry, Inputs, puzzle_inputs
from fathom_asp.cli.options import examples, jobs_option, json_option, time_limit_option
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.puzzle import SHIP, WATER, Puzzle, with_symbols
from fathom_asp.rendering.terminal import draw_board


@click.command(
    "hint",
    epilog=examples(
        "hint puzzle.txt --mark r3c5=ship --mark r1c1-r1c4=water",
        "hint saved-game.json --rung 1",
    ),
)
@puzzle_inputs()
@click.option(
    "--mark",
    "marks",
    multiple=True,
    metavar="CELLS=WHAT",
    help="A mark of yours: r3c5=ship, C1-C4=water, r2c2=top or r1c1-r1c3=cruiser.",
)
@click.option(
    "--rung",
    type=click.IntRange(1, RUNGS),
    default=RUNGS,
    metavar="N",
    help="Stop at: 1 where to look, 2 the technique, 3 the argument, 4 the cells (default).",
)
@json_option
@time_limit_option
@jobs_option
def command(
    inputs: Inputs, marks: tuple[str, ...], rung: int, as_json: bool, time_limit: float, jobs: int
) -> int:
    """Give the next step from your position, or say that a mark is wrong.

    The position is the givens, the marks in INPUT and each --mark. INPUT may be a saved game.
    """

    def show(entry: Entry, result: tuple[Board, Hint]) -> int:
        board, hint = result
        if as_json:
            output.say_json({"id": entry.id, **hint.to_json()})
        else:
            entry.say_heading()
            _describe(entry.puzzle, board, hint, rung)
        return exits.FOR_STATUS[hint.status]

    if path := saved_path(inputs):
        aide = open_game(inputs, None, time_limit)
        entry = Entry(aide.puzzle, path, 1, 1, alone=True)
        try:
            return show(entry, _hint_in(aide, marks))
        except FathomError as failure:
            return report_failure(entry, failure, as_json)
    work = partial(_hint_for, marks=marks, time_limit=time_limit)
    return run_each(inputs, work, show, jobs=jobs, as_json=as_json)


def _hint_for(puzzle: Puzzle, marks: tuple[str, ...], time_limit: float) -> tuple[Board, Hint]:
    return _hint_in(Aide(puzzle, None, time_limit=time_limit), marks)


def _hint_in(aide: Aide, marks: tuple[str, ...]) -> tuple[Board, Hint]:
    with aide.working():
        for mark in marks:
            try:
                aide.say(mark)
            except InputError as error:
                error.source = f"--mark {mark[:60]}"
                raise
        return aide.board, aide.hint()


def _describe(puzzle: Puzzle, board: Board, hint: Hint, rung: int) -> None:
    grid, derived = board.grid, board.derived
    lit = hint.mistakes + hint.clash if rung > 1 else ()
    if hint.status == "hint" and rung == RUNGS:
        lit = hint.ship + hint.water
        grid = with_symbols(grid, ((cell, SHIP if cell in hint.ship else WATER) for cell in lit))
    style = output.terminal_style()
    output.say(draw_board(puzzle, grid, style, highlight=lit, marks=board.marks, derived=derived))
    output.say()
    for number in range(1, min(rung, len(hint.rungs)) + 1):
        say_rung(hint, number)
