"""`fathom-asp hint`."""

from functools import partial
from typing import Any

import click

from fathom_asp.aide import Aide, Board, Hint
from fathom_asp.cli import options, output
from fathom_asp.cli.batch import Batch, batch_options, report_failure
from fathom_asp.cli.games import open_game, saved_path, with_position
from fathom_asp.cli.inputs import InputEntry, puzzle_inputs
from fathom_asp.cli.showing import rung_lines
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.errors import FathomError
from fathom_asp.model.puzzle import SHAPES, SHIP, UNKNOWN, WATER, Puzzle, with_symbols
from fathom_asp.proofs.explanation import start_json
from fathom_asp.rendering.terminal import draw_board
from fathom_asp.sources.reading import placing_errors

RUNGS = 4


@click.command(
    "hint",
    epilog=options.examples(
        "hint puzzle.txt --mark r3c5=ship --mark r1c1-r1c4=water", "hint saved-game.json --rung 1"
    ),
)
@puzzle_inputs(as_games=True)
@click.option(
    "--mark",
    "marks",
    multiple=True,
    metavar="CELLS=WHAT",
    help="A mark of yours: r3c5=ship, C1-C4=water, r2c2=top or r1c1-r1c3=cruiser.",
)
@options.number(
    "--rung",
    least=1,
    most=RUNGS,
    default=RUNGS,
    help="Stop at: 1 where to look, 2 the technique, 3 the argument, 4 the cells (default).",
)
@click.option(
    "--all", "every", is_flag=True, help="List the different steps on offer, easiest first."
)
@options.position
@options.detail
@options.rulebook
@batch_options
def command(
    batch: Batch,
    marks: tuple[str, ...],
    rung: int,
    every: bool,
    position: str | None,
    detail: bool,
    rulebook: Rulebook,
) -> int:
    """Give the next step from your position, or say that a mark is wrong.

    The position is the givens, the marks in INPUT or --position, and each --mark. INPUT may be a
    saved game.
    """

    def show(entry: InputEntry, result: tuple[Board, list[Hint]]) -> int:
        board, hints = result
        offered = [_fields(entry.puzzle, board, hint, detail) for hint in hints]
        fields = offered[0] | ({"all": offered} if every else {})
        return batch.tell(entry, fields, lambda: _words(entry.puzzle, board, hints, rung, detail))

    inputs, time_limit = batch.inputs, batch.time_limit
    if saved_path(inputs):
        if position:
            raise click.UsageError("A saved game has its own marks, so --position cannot be used.")
        aide = open_game(inputs, None, time_limit, rulebook)
    elif position:
        puzzle = with_position(inputs.one(), position, time_limit)
        aide = Aide(puzzle, None, time_limit=time_limit, rulebook=rulebook)
    else:
        return batch.run(partial(_hints_for, marks=marks, every=every, rulebook=rulebook), show)
    entry = InputEntry(aide.puzzle, inputs.arguments[0], alone=True)
    try:
        return show(entry, _hints_in(aide, marks, every))
    except FathomError as failure:
        return report_failure(entry, failure, batch.as_json)


def _hints_for(
    puzzle: Puzzle, marks: tuple[str, ...], every: bool, time_limit: float, rulebook: Rulebook
) -> tuple[Board, list[Hint]]:
    return _hints_in(Aide(puzzle, None, time_limit=time_limit, rulebook=rulebook), marks, every)


def _hints_in(aide: Aide, marks: tuple[str, ...], every: bool) -> tuple[Board, list[Hint]]:
    with aide.working():
        for mark in marks:
            with placing_errors(f"--mark {mark[:60]}"):
                aide.say(mark)
        return aide.board, aide.hints() if every else [aide.hint()]


def _fields(puzzle: Puzzle, board: Board, hint: Hint, detail: bool) -> dict[str, Any]:
    if not detail:
        return hint.to_json()
    steps = [step.to_json(detail=True) for step in hint.steps]
    start = start_json(board.grid)
    pieces = [mark for said in board.statements for mark in said.marks.items() if mark[1] in SHAPES]
    if pieces and hint.steps:
        start["pieces"] = with_symbols((UNKNOWN * puzzle.width,) * puzzle.height, pieces)
    return hint.to_json() | {"steps": steps, "puzzle": puzzle.to_json(), "start": start}


def _words(puzzle: Puzzle, board: Board, hints: list[Hint], rung: int, detail: bool) -> str:
    hint, *others = hints
    grid, derived = board.grid, board.derived
    lit = hint.mistakes + hint.clash if rung > 1 else ()
    if hint.status == "hint" and rung == RUNGS and not others:
        lit = hint.ship + hint.water
        grid = with_symbols(grid, ((cell, SHIP if cell in hint.ship else WATER) for cell in lit))
    style = output.terminal_style()
    lines = [draw_board(puzzle, grid, style, highlight=lit, marks=board.marks, derived=derived)]
    for index, hint in enumerate(hints, 1):
        lines.append(f"\nHint {index} of {len(hints)}" if others else "")
        for number in range(1, min(rung, len(hint.rungs)) + 1):
            lines += rung_lines(hint, number, detail=detail)
    return "\n".join(lines)
