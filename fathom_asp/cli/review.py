"""`fathom-asp review`."""

from dataclasses import replace

import click

from fathom_asp import formats
from fathom_asp.cli import options, output
from fathom_asp.cli.batch import Batch
from fathom_asp.cli.inputs import InputEntry, Inputs, argument_file, puzzle_inputs
from fathom_asp.cli.progress import counting
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.arguments.results import Review
from fathom_asp.proofs.arguments.reviewing import review
from fathom_asp.rendering.reviews import review_text


@click.command(
    "review",
    epilog=options.examples(
        "review puzzle.txt argument.txt",
        "review puzzle.txt argument.txt --json --detail > review.json",
        "review saved-game.json",
    ),
)
@puzzle_inputs(metavar="INPUT [ARGUMENT]")
@options.detail
@options.rulebook
@options.as_json
@options.time_limit
def command(
    inputs: Inputs, detail: bool, rulebook: Rulebook, as_json: bool, time_limit: float
) -> int:
    """Judge your own argument: each statement follows, is a leap, or is wrong.

    ARGUMENT is a text file, or - for standard input, with one statement a line. Without it, INPUT
    must be a saved game, and its moves are the argument.

    \b
      r2c3, r2c4 are ship because row 2 has no other room
      row 6 holds a submarine
      suppose a battleship is at r3c6-r3c9
          r3c1 is water
          impossible
      no battleship is at r3c6-r3c9
    """
    if inputs.arguments[2:]:
        raise click.UsageError("Give one puzzle and one argument.")
    if inputs.arguments[1:]:
        puzzle, result = _of_text(inputs, rulebook, time_limit)
    else:
        puzzle, result = _of_moves(inputs, rulebook, time_limit)

    def words() -> str:
        return review_text(puzzle, result, output.terminal_style(), output.terminal_width(), detail)

    entry = InputEntry(puzzle, inputs.arguments[0], alone=True)
    return Batch(inputs, as_json, time_limit, 1).tell(entry, result.to_json(detail=detail), words)


def _of_text(inputs: Inputs, rulebook: Rulebook, time_limit: float) -> tuple[Puzzle, Review]:
    place, path = inputs.arguments
    try:
        puzzle = replace(inputs, arguments=[place]).one()
    except InputError as error:
        if path != "-" and isinstance(
            replace(inputs, arguments=[path], id=None, nth=None).first.content, Puzzle
        ):
            error.advice = "The puzzle comes first, and then the argument."
        raise
    data = argument_file(path, [place], puzzle)
    with counting("Reviewing: {} of {} lines") as progress:
        return puzzle, review(
            puzzle, data, rulebook=rulebook, time_limit=time_limit, progress=progress
        )


def _of_moves(inputs: Inputs, rulebook: Rulebook, time_limit: float) -> tuple[Puzzle, Review]:
    from fathom_asp.cli.games import open_game, saved_path

    if not saved_path(inputs):
        formats.load(inputs.arguments[0])
        raise click.UsageError("Name the file of your argument after the puzzle.")
    aide = open_game(inputs, None, time_limit, rulebook)
    with counting("Reviewing: {} of {} moves") as progress, aide.working(progress=progress):
        return aide.puzzle, aide.review()
