"""`fathom-asp solve`."""

from functools import partial

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import run_each
from fathom_asp.cli.inputs import Entry, Inputs, puzzle_inputs
from fathom_asp.cli.options import examples, jobs_option, json_option, time_limit_option
from fathom_asp.engine.search import SearchResult
from fathom_asp.engine.series import Series
from fathom_asp.model.puzzle import Puzzle, differing_cells
from fathom_asp.rendering.terminal import draw_board, side_by_side


@click.command(
    "solve", epilog=examples("solve puzzle.txt", "solve collection.jsonl --json --count --jobs 2")
)
@puzzle_inputs()
@click.option("--count", is_flag=True, help="Count all the solutions.")
@json_option
@time_limit_option
@jobs_option
def command(inputs: Inputs, count: bool, as_json: bool, time_limit: float, jobs: int) -> int:
    """Find a puzzle's solution by full search, and prove that it is the only one.

    If there are several, two are shown, with the cells that differ marked.
    """

    def show(entry: Entry, result: SearchResult) -> int:
        if as_json:
            output.say_json({"id": entry.id, **result.to_json()})
        else:
            entry.say_heading()
            output.say(_describe(entry.puzzle, result, time_limit))
        return exits.FOR_STATUS[result.status]

    work = partial(Series().solve, count=count, time_limit=time_limit)
    return run_each(inputs, work, show, jobs=jobs, as_json=as_json)


def _describe(puzzle: Puzzle, result: SearchResult, time_limit: float) -> str:
    differing = differing_cells(*result.solutions) if result.solutions[1:] else []
    style = output.terminal_style()
    boards = [draw_board(puzzle, grid, style, highlight=differing) for grid in result.solutions]
    verdict = _verdict(result, len(differing), time_limit)
    return f"{side_by_side(boards, output.terminal_width())}\n{verdict}" if boards else verdict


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
