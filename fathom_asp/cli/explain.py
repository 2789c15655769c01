"""`fathom-asp explain`."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import run_each
from fathom_asp.cli.inputs import InputEntry, Inputs, puzzle_inputs
from fathom_asp.cli.options import (
    examples,
    jobs_option,
    json_option,
    rulebook_options,
    time_limit_option,
)
from fathom_asp.cli.positions import position_option, with_position
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.errors import FathomError
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.rendering.report import Printout

_QUIET_SECONDS = 1.0
# A board with so many cells takes long enough that even a pipe gets its steps as they come.
_SLOW_CELLS = 400


def _page_name(
    _context: click.Context, _parameter: click.Parameter, path: str | None
) -> str | None:
    if path and path.lower().endswith(".pdf"):
        raise click.BadParameter(
            "this writes a web page. Name it .html, and print it to PDF from a browser."
        )
    return path


@click.command(
    "explain",
    epilog=examples(
        "explain puzzle.txt",
        "explain puzzle.txt --outline",
        "explain puzzle.txt --why r3c5 --detail",
        "explain puzzle.txt --position my-marks.txt --why-not r2c3-r2c6",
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
@click.option("--why-not", metavar="BERTH", help="Suppose a ship here and refute it: r2c3-r2c6.")
@position_option
@click.option("--outline", is_flag=True, help="Tell the solve in at most 150 words.")
@click.option(
    "--detail", is_flag=True, help="Unfold each step into claims, which verify can check."
)
@click.option("--boards", is_flag=True, help="Draw the board after each step.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False),
    callback=_page_name,
    metavar="FILE",
    help="Also write the explanation of one puzzle as a page to step through or print.",
)
@rulebook_options
@json_option
@time_limit_option
@jobs_option
def command(
    inputs: Inputs,
    level: Level,
    why: str | None,
    why_not: str | None,
    position: str | None,
    outline: bool,
    detail: bool,
    boards: bool,
    html: str | None,
    rulebook: Rulebook,
    as_json: bool,
    time_limit: float,
    jobs: int,
) -> int:
    """Solve a puzzle step by step, as a person would, giving the reason for each step."""
    if why is not None and why_not is not None:
        raise click.UsageError("Ask --why or --why-not, not both.")
    asked: dict[str, Any] = {"level": level, "why": why, "why_not": why_not, "rulebook": rulebook}
    work: Callable[..., Explanation] = partial(_explain, time_limit=time_limit, **asked)

    def report(puzzle: Puzzle) -> Printout:
        style, width = output.terminal_style(), output.terminal_width()
        return Printout(puzzle, style, width, boards, detail)

    def tell(puzzle: Puzzle, explanation: Explanation, begun: Printout | None = None) -> int:
        if as_json:
            output.say_json({"id": puzzle.id, **explanation.to_json(detail=detail)})
        elif outline:
            output.say(report(puzzle).outline(explanation))
        else:
            output.say((begun or report(puzzle)).rest(explanation))
        return exits.FOR_STATUS[explanation.status]

    def alone(puzzle: Puzzle, marks: tuple[str, ...] | None = None) -> int:
        """Steps are printed as they become final, where someone may be waiting for them."""
        waited_for = sys.stdout.isatty() or puzzle.height * puzzle.width >= _SLOW_CELLS
        begun = report(puzzle) if waited_for and not (as_json or outline or marks) else None
        on_step = (lambda step: output.say(begun.step(step))) if begun else None
        explanation = work(puzzle, position=marks, on_step=on_step)
        if html:
            from fathom_asp.web.walkthrough import walkthrough_page

            output.write_document([walkthrough_page(puzzle, explanation)], html)
        return tell(puzzle, explanation, begun)

    if position:
        puzzle = with_position(inputs.one(), position)
        return _mistake(puzzle, time_limit, as_json) or alone(puzzle, puzzle.marks)
    if html:
        return alone(inputs.one())

    def show(entry: InputEntry, explanation: Explanation) -> int:
        if not as_json:
            entry.say_heading()
        return tell(entry.puzzle, explanation)

    if (
        not as_json
        and (first := next(inputs.entries())).alone
        and not isinstance(first.content, FathomError)
    ):
        first.tell_notes()
        return alone(first.puzzle)
    return run_each(inputs, work, show, jobs=jobs, as_json=as_json)


def _mistake(puzzle: Puzzle, time_limit: float, as_json: bool) -> int:
    """Say which marks are wrong, if any are: no proof is built on them."""
    from fathom_asp.aide import Aide

    verdict = Aide(puzzle, None, time_limit=time_limit).check()
    if verdict.status != "mistake":
        return exits.DONE
    if as_json:
        cells = [list(cell) for cell in verdict.mistakes + verdict.clash]
        output.say_json({"id": puzzle.id, "status": "mistake", "steps": [], "mistakes": cells})
    else:
        output.say(f"{verdict.text} {verdict.detail}")
    return exits.NO


def _explain(
    puzzle: Puzzle, on_step: Callable[[Step], None] | None = None, **asked: Any
) -> Explanation:
    started = time.monotonic()

    def progress(settled: int, cells: int) -> None:
        if (elapsed := time.monotonic() - started) > _QUIET_SECONDS:
            output.show_status(f"Reasoning: {settled} of {cells} cells settled, {elapsed:.0f} s")

    try:
        return explain(puzzle, progress=progress, on_step=on_step, **asked)
    finally:
        output.show_status("")
