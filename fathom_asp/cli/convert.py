"""`fathom-asp convert`."""

from collections.abc import Iterator

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import report_failure
from fathom_asp.cli.destinations import is_one_of
from fathom_asp.cli.inputs import InputEntry, Inputs, puzzle_inputs
from fathom_asp.cli.options import examples, output_option, time_limit_option, to_option
from fathom_asp.cli.progress import Progress
from fathom_asp.formats import Inexpressible, write_puzzles
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError, InputError, OutOfTime
from fathom_asp.model.puzzle import Grid, Puzzle


@click.command(
    "convert",
    epilog=examples(
        "convert puzzle.txt --to puzzlink", "convert *.txt --to json -o collection.jsonl"
    ),
)
@puzzle_inputs()
@to_option(required=True)
@output_option
@time_limit_option
def command(inputs: Inputs, target: str, path: str | None, time_limit: float) -> int:
    """Write puzzles in another format.

    A puzzle that the format cannot express is reported and left out. Formats that hold a solution
    get it from the search, within the time limit.
    """
    code = exits.DONE
    current: InputEntry

    def puzzles() -> Iterator[Puzzle]:
        nonlocal current
        progress = Progress(inputs.entries())
        for current in inputs.entries():
            current.tell_notes()
            if isinstance(current.content, InputError):
                leave_out(None, current.content)
            else:
                yield current.content
            progress.done += 1
            progress.draw()

    def solutions(puzzle: Puzzle) -> list[Grid]:
        from fathom_asp.engine.search import find_solutions

        nonlocal code
        try:
            return find_solutions(puzzle, Deadline(time_limit))
        except OutOfTime:
            code = exits.OUT_OF_TIME
            raise Inexpressible("a puzzle that was not solved within the time limit") from None

    def leave_out(_puzzle: Puzzle | None, error: InputError) -> None:
        nonlocal code
        code = max(code, report_failure(current, error))

    def chunks() -> Iterator[str]:
        yield from write_puzzles(puzzles(), target, solver=solutions, refuse=leave_out)
        if path and is_one_of(path, inputs.arguments) and code != exits.DONE:
            raise FathomError(f"{path} is left as it was, since puzzles in it would be lost")

    output.write_document(chunks(), path)
    return code
