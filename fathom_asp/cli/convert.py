"""`fathom-asp convert`."""

import os
from collections.abc import Iterator
from contextlib import suppress

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import report_failure
from fathom_asp.cli.inputs import Entry, Inputs, puzzle_inputs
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
    conversion = _Conversion(inputs, time_limit)

    def chunks() -> Iterator[str]:
        yield from write_puzzles(
            conversion.puzzles(), target, solver=conversion.solutions, refuse=conversion.refuse
        )
        if path and _is_an_input(path, inputs) and conversion.code != exits.DONE:
            raise FathomError(f"{path} is left as it was, since puzzles in it would be lost")

    output.write_document(chunks(), path)
    return conversion.code


class _Conversion:
    """Feeds the writer, and reports each puzzle that is left out."""

    _current: Entry

    def __init__(self, inputs: Inputs, time_limit: float) -> None:
        self.code = exits.DONE
        self._inputs = inputs
        self._time_limit = time_limit

    def puzzles(self) -> Iterator[Puzzle]:
        progress = Progress(self._inputs.entries())
        for entry in self._inputs.entries():
            self._current = entry
            entry.tell_notes()
            if isinstance(entry.content, InputError):
                self._leave_out(entry.content)
            else:
                yield entry.content
            progress.done += 1
            progress.draw()

    def solutions(self, puzzle: Puzzle) -> list[Grid]:
        from fathom_asp.engine.search import find_solutions

        try:
            return find_solutions(puzzle, Deadline(self._time_limit))
        except OutOfTime:
            self.code = exits.OUT_OF_TIME
            raise Inexpressible("a puzzle that was not solved within the time limit") from None

    def refuse(self, _puzzle: Puzzle, error: InputError) -> None:
        self._leave_out(error)

    def _leave_out(self, error: InputError) -> None:
        self.code = max(self.code, report_failure(self._current, error))


def _is_an_input(path: str, inputs: Inputs) -> bool:
    for argument in inputs.arguments:
        with suppress(OSError, ValueError):
            if os.path.samefile(path, argument):
                return True
    return False
