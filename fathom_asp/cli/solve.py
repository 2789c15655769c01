"""`fathom-asp solve`."""

from functools import partial

import click

from fathom_asp.cli import options, output
from fathom_asp.cli.batch import Batch, batch_options
from fathom_asp.cli.inputs import InputEntry, puzzle_inputs
from fathom_asp.engine.search import SearchResult
from fathom_asp.engine.series import Series
from fathom_asp.model.puzzle import Puzzle, differing_cells
from fathom_asp.rendering.terminal import draw_solutions


@click.command(
    "solve",
    epilog=options.examples("solve puzzle.txt", "solve collection.jsonl --json --count --jobs 2"),
)
@puzzle_inputs()
@click.option("--count", is_flag=True, help="Count all the solutions.")
@batch_options
def command(batch: Batch, count: bool) -> int:
    """Find a puzzle's solution by full search, and prove that it is the only one.

    If there are several, two are shown, with the cells that differ marked.
    """

    def show(entry: InputEntry, result: SearchResult) -> int:
        words = partial(_describe, entry.puzzle, result, batch.time_limit)
        return batch.tell(entry, result.to_json(), words)

    return batch.run(partial(Series().solve, count=count), show)


def _describe(puzzle: Puzzle, result: SearchResult, time_limit: float) -> str:
    if not result.solutions:
        return _verdict(result, 0, time_limit)
    differing = differing_cells(result.solutions[0], result.solutions[-1])
    style, width = output.terminal_style(), output.terminal_width()
    boards = draw_solutions(puzzle, result.solutions, style, width)
    return f"{boards}\n{_verdict(result, len(differing), time_limit)}"


def _verdict(result: SearchResult, differing: int, time_limit: float) -> str:
    pair = f"These two differ in the {differing} cells marked [ ]."
    if result.status == "unique":
        return "Exactly one solution: the search has ruled out every other."
    if result.status == "multiple":
        return f"{f'{result.count:,}' if result.count else 'Several'} solutions. {pair}"
    if result.status == "none":
        return f"No solution: {result.cause or 'no layout of the fleet meets all the clues'}."
    progress = [
        "before finding a solution or ruling one out.",
        "with one solution found. There may be others.",
        f"while counting; there are several solutions. {pair}",
    ][len(result.solutions)]
    return f"Out of time after {time_limit:g} s, {progress} Raise --time-limit to go on."
