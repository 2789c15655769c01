"""`fathom-asp render`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import run_each
from fathom_asp.cli.inputs import Entry, Inputs, puzzle_inputs
from fathom_asp.cli.options import examples, jobs_option, time_limit_option
from fathom_asp.engine.search import SearchResult, solve
from fathom_asp.files import write_atomically
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError, InputError, OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.rendering import booklet
from fathom_asp.rendering.svg import draw_svg
from fathom_asp.setter.scoring import grade
from fathom_asp.setter.trail import follow


def _checked_target(_context: click.Context, _parameter: click.Parameter, target: str) -> str:
    """Refuse a file that could not be written before any puzzle is solved for it."""
    if target != "-" and not target.lower().endswith((".svg", ".pdf")):
        raise click.BadParameter(f"{target!r} must end in .svg or .pdf.")
    if not Path(target).parent.is_dir():
        raise click.BadParameter(f"there is no folder {str(Path(target).parent)!r}.")
    return target


@click.command(
    "render",
    epilog=examples(
        "render puzzle.txt -o puzzle.svg",
        "render puzzle.txt -o answer.svg --solution",
        "render collection.jsonl -o booklet.pdf --paper letter --per-page 4",
    ),
)
@puzzle_inputs()
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    callback=_checked_target,
    metavar="FILE",
    help="A file ending in .svg or .pdf, or - for SVG on standard output.",
)
@click.option("--solution", is_flag=True, help="Draw the solutions instead of the puzzles.")
@click.option("--title", metavar="TEXT", help="The heading of the picture or of the booklet.")
@click.option(
    "--paper",
    type=click.Choice(list(booklet.PAPERS), case_sensitive=False),
    default="a4",
    help="The booklet's paper (default a4).",
)
@click.option(
    "--per-page",
    type=click.IntRange(1, booklet.MOST_PER_PAGE),
    metavar="N",
    help="Puzzles to a page of the booklet (default: as many as leave room to write).",
)
@click.option("--no-ratings", is_flag=True, help="Leave levels and scores out of the booklet.")
@time_limit_option
@jobs_option
def command(
    inputs: Inputs,
    target: str,
    solution: bool,
    title: str | None,
    paper: str,
    per_page: int | None,
    no_ratings: bool,
    time_limit: float,
    jobs: int,
) -> int:
    """Draw one puzzle as SVG, or any number as a PDF booklet with the solutions at the back.

    A booklet gives each puzzle's level and score, labels any that has no solution or several, and
    leaves out bad entries.
    """
    if not target.lower().endswith(".pdf"):
        return _picture(inputs, target, solution, title, time_limit)
    booklet.require_reportlab()
    entries: list[booklet.Entry] = []

    def keep(entry: Entry, outcome: tuple[SearchResult, booklet.Entry]) -> int:
        result, printed = outcome
        if printed.solution or not solution:
            entries.append(printed)
        return _report(entry, result)

    work = partial(_examine, rated=not (solution or no_ratings), time_limit=time_limit)
    code = run_each(inputs, work, keep, jobs=jobs, as_json=False)
    if not entries:
        output.note(f"There is nothing to draw, so {target} was not written.")
        return code
    made = booklet.make_booklet(
        entries, title=title, paper=paper, per_page=per_page, solutions_only=solution
    )
    for warning in made.warnings:
        output.note(f"Warning: {warning}.")
    try:
        write_atomically(target, made.pdf)
    except OSError as error:
        raise FathomError(f"cannot write {target}: {error.strerror}") from error
    return code


def _picture(
    inputs: Inputs, target: str, solution: bool, title: str | None, time_limit: float
) -> int:
    entry = next(inputs.entries())
    puzzle = entry.puzzle if title is None else replace(entry.puzzle, title=title)
    if not entry.alone:
        raise InputError(
            "there are several puzzles, and an SVG picture holds one",
            entry.source,
            advice="Pick one with --nth N or --id ID, or write a booklet with -o FILE.pdf.",
        )
    entry.tell_notes()
    if not solution:
        output.write_document([draw_svg(puzzle)], target)
        return exits.DONE
    result = solve(puzzle, time_limit=time_limit)
    if result.solutions:
        caption = " · ".join(filter(None, ["Solution", _remark(result)]))
        output.write_document([draw_svg(puzzle, result.solutions[0], caption)], target)
    return _report(entry, result)


def _examine(puzzle: Puzzle, rated: bool, time_limit: float) -> tuple[SearchResult, booklet.Entry]:
    """Work out all that the booklet says of a puzzle."""
    deadline = Deadline(time_limit)
    result = solve(puzzle, time_limit=time_limit)
    rating, remark = "", _remark(result)
    if rated and result.status == "unique":
        try:
            level, score, _ = grade(follow(puzzle, "expert", deadline, survey=True))
            rating = f"{level} · {score:.0f}"
        except OutOfTime:
            rating = "not rated in time"
    return result, booklet.Entry(puzzle, next(iter(result.solutions), None), rating, remark)


def _remark(result: SearchResult) -> str:
    if result.status == "timeout":
        return "may have several solutions" if result.solutions else "not solved in time"
    return {"unique": "", "multiple": "has several solutions", "none": "has no solution"}[
        result.status
    ]


def _report(entry: Entry, result: SearchResult) -> int:
    """Warn of a puzzle that is not known to be sound, and give its exit code."""
    if result.status == "timeout":
        sought = "a second solution" if result.solutions else "a solution"
        output.note(f"{entry.place}: out of time looking for {sought}. Raise --time-limit.")
    elif result.status == "multiple":
        output.note(f"{entry.place} has several solutions; one of them is drawn.")
    elif result.status == "none":
        cause = f": {result.cause}" if result.cause else ""
        output.note(f"{entry.place} has no solution{cause}.")
    return exits.FOR_STATUS[result.status]
