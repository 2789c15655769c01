"""`fathom-asp explain`."""

import time
from functools import partial

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import run_each
from fathom_asp.cli.inputs import Entry, Inputs, puzzle_inputs
from fathom_asp.cli.options import examples, jobs_option, json_option, time_limit_option
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.model.names import parse_cell
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.rendering.report import Report

_QUIET_SECONDS = 1.0


@click.command(
    "explain",
    epilog=examples(
        "explain puzzle.txt",
        "explain puzzle.txt --level basic --boards",
        "explain puzzle.txt --why r3c5",
        "explain puzzle.txt --html walkthrough.html",
    ),
)
@puzzle_inputs()
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="cases",
    show_default=True,
    help="The hardest techniques to use. Only cases supposes anything.",
)
@click.option("--why", metavar="CELL", help="Only the steps that this cell depends on: r3c5 or C5.")
@click.option("--boards", is_flag=True, help="Draw the board after each step.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE",
    help="Also write the explanation of one puzzle as a page to step through.",
)
@json_option
@time_limit_option
@jobs_option
def command(
    inputs: Inputs,
    level: Level,
    why: str | None,
    boards: bool,
    html: str | None,
    as_json: bool,
    time_limit: float,
    jobs: int,
) -> int:
    """Solve a puzzle step by step, as a person would, giving the reason for each step."""
    work = partial(_explain, level=level, why=why, time_limit=time_limit)

    def tell(puzzle: Puzzle, explanation: Explanation) -> int:
        if as_json:
            output.say_json({"id": puzzle.id, **explanation.to_json()})
        else:
            cell = None if why is None else parse_cell(why, puzzle)
            style, width = output.terminal_style(), output.terminal_width()
            output.say(Report(puzzle, explanation, level, cell, style, width).text(boards=boards))
        return exits.FOR_STATUS[explanation.status]

    def show(entry: Entry, explanation: Explanation) -> int:
        if not as_json:
            entry.say_heading()
        return tell(entry.puzzle, explanation)

    if html is None:
        return run_each(inputs, work, show, jobs=jobs, as_json=as_json)

    from fathom_asp.web.walkthrough import walkthrough_page

    puzzle = inputs.one()
    explanation = work(puzzle)
    output.write_document([walkthrough_page(puzzle, explanation)], html)
    return tell(puzzle, explanation)


def _explain(puzzle: Puzzle, level: Level, why: str | None, time_limit: float) -> Explanation:
    started = time.monotonic()

    def progress(settled: int, cells: int) -> None:
        if (elapsed := time.monotonic() - started) > _QUIET_SECONDS:
            output.show_status(f"Reasoning: {settled} of {cells} cells settled, {elapsed:.0f} s")

    try:
        return explain(puzzle, level, why=why, time_limit=time_limit, progress=progress)
    finally:
        output.show_status("")
