"""`fathom-asp render`."""

from dataclasses import replace
from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.batch import Batch, report_failure
from fathom_asp.cli.destinations import check_destinations, would_replace
from fathom_asp.cli.inputs import InputEntry, Inputs, puzzle_inputs
from fathom_asp.cli.printing import print_options, warn
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import SearchResult
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.names import listed
from fathom_asp.rendering.design import Design, Exhibit
from fathom_asp.rendering.documents import save
from fathom_asp.rendering.publishing import Publisher, examine

_FOR_BOOKLETS = ("sort", "paper", "per_page", "margin", "gutter")


def _checked_target(_context: click.Context, _parameter: click.Parameter, target: str) -> str:
    if target != "-" and not target.lower().endswith(options.PICTURE_ENDINGS):
        raise click.BadParameter(f"{target!r} must end in .svg, .png or .pdf.")
    return target


@click.command(
    "render",
    epilog=options.examples(
        "render puzzle.txt -o puzzle.svg",
        "render puzzle.txt -o answer.png --solution",
        "render collection.jsonl -o booklet.pdf --sort --hints --paper letter",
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
    help="A file ending in .svg, .png or .pdf, or - for SVG on standard output.",
)
@click.option("--solution", is_flag=True, help="Draw the solutions instead of the puzzles.")
@click.option("--labels", is_flag=True, help="Print the names of the rows and columns.")
@click.option("--sort", is_flag=True, help="Order the booklet from the easiest to the hardest.")
@click.option("--hints", is_flag=True, help="Hint at each puzzle's crux before the solutions.")
@click.option("--no-ratings", is_flag=True, help="Leave the grades out of the booklet.")
@print_options
@options.rulebook
@options.time_limit
@options.jobs
def command(
    inputs: Inputs,
    target: str,
    no_ratings: bool,
    design: Design,
    rulebook: Rulebook,
    time_limit: float,
    jobs: int,
    **choices: Any,
) -> int:
    """Draw one puzzle as SVG or PNG, or any number as a PDF booklet with solutions at the back.

    A booklet numbers and grades its puzzles, labels any that has no solution or several, and
    leaves out bad entries. With a bad entry, no existing file is replaced.
    """
    check_destinations(target)
    wanted = replace(design, ratings=not no_ratings, **choices)
    publisher = Publisher("svg" if target == "-" else target[-3:].lower(), wanted, warn)
    if publisher.kind != "pdf":
        _check_picture(inputs.first)
        _note_booklet_options()
    elif would_replace(target):
        _check_none_left_out(inputs, target)
    entries: list[Exhibit] = []

    def keep(entry: InputEntry, outcome: tuple[SearchResult | None, Exhibit]) -> int:
        result, printed = outcome
        entries.append(printed)  # One with no solution still takes its number.
        return _report(entry, result, printed.remark) if result else exits.DONE

    work = partial(examine, kind=publisher.kind, design=wanted, rulebook=rulebook)
    code = Batch(inputs, as_json=False, time_limit=time_limit, jobs=jobs).run(work, keep)
    if not any(printed.solution or not wanted.solution for printed in entries):
        output.note(
            f"There is nothing to draw{f', so {target} was not written' * (target != '-')}."
        )
    elif target == "-":
        output.write_document([publisher.publish(entries).decode()], target)
    else:
        save(target, publisher.publish(entries))
    return code


def _check_picture(entry: InputEntry) -> None:
    if not entry.alone:
        raise InputError(
            "there are several puzzles, and a picture holds one",
            entry.source,
            advice="Pick one with --nth N or --id ID, or write a booklet with -o FILE.pdf.",
        )


def _note_booklet_options() -> None:
    source = click.get_current_context().get_parameter_source
    if idle := [name for name in _FOR_BOOKLETS if source(name) is ParameterSource.COMMANDLINE]:
        flags = listed(f"--{name.replace('_', '-')}" for name in idle)
        output.note(f"Note: only a PDF booklet has a use for {flags}.")


def _check_none_left_out(inputs: Inputs, target: str) -> None:
    for entry in inputs.entries():
        if isinstance(entry.content, InputError):
            report_failure(entry, entry.content)
            raise FathomError(f"{target} is left as it was, since puzzles would be missing from it")


def _report(entry: InputEntry, result: SearchResult, remark: str) -> int:
    """Warn of a puzzle that is not known to be sound, or lacks a grade or a hint; give its code."""
    if result.status == "unique" and remark:
        output.note(f"{entry.place}: {remark}. Raise --time-limit.")
        return exits.OUT_OF_TIME
    if result.status == "timeout":
        sought = "a second solution" if result.solutions else "a solution"
        output.note(f"{entry.place}: out of time looking for {sought}. Raise --time-limit.")
    elif result.status == "multiple":
        output.note(f"{entry.place} has several solutions; one of them is drawn.")
    elif result.status == "none":
        cause = f": {result.cause}" if result.cause else ""
        output.note(f"{entry.place} has no solution{cause}.")
    return exits.FOR_STATUS[result.status]
