"""`fathom-asp generate`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from fathom_asp import formats
from fathom_asp.cli import options, output
from fathom_asp.cli.destinations import check_destinations
from fathom_asp.cli.editions import Edition
from fathom_asp.engine.search import find_solutions
from fathom_asp.formats.fleets import spelled
from fathom_asp.formats.registry import named
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import LEVELS
from fathom_asp.model.puzzle import Grid
from fathom_asp.setter.drawn import fleet_of, layout_of
from fathom_asp.setter.generating import random_seed
from fathom_asp.setter.layouts import usual_fleet
from fathom_asp.setter.orders import FREELY_HIDDEN
from fathom_asp.setter.symmetry import SYMMETRIES
from fathom_asp.setter.techniques import DRILLS


@click.command(
    "generate",
    epilog=options.examples(
        "generate --size 10x10 --level expert",
        "generate --crux overlap --max-words 250",
        "generate --layout mine.txt --symmetry rotational --keep r3c5",
        "generate --size 8x8 --technique overlap --drill --count 12 --seed 7 -o drill.txt",
        takes_input=False,
    ),
)
@click.option("--size", metavar="RxC", help="Rows x columns (default 10x10).")
@click.option(
    "--layout",
    "drawing",
    metavar="FILE",
    help="Use this solution: a picture of ships and water, or a puzzle that has one solution.",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="The level that each puzzle needs (default: as the other options imply, or placement).",
)
@options.fleet(help='Such as "3 2 2 1 1 1" (default: the usual for the size).')
@options.number("--count", least=1, default=1, help="How many puzzles to make.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles.")
@click.option("--score", metavar="LOW-HIGH", help="The score that `rate` must give, as in 40-55.")
@options.number("--max-words", least=1, help="The most words that `explain` may take.")
@click.option(
    "--crux",
    metavar="TECHNIQUE",
    help="The step that its level needs, between an easy opening and an easy run home.",
)
@options.number("--hidden", least=0, help="Hide N of the tallies.")
@options.number(
    "--max-hidden",
    least=0,
    help=f"A crux or a score may take N hidden tallies (default: --hidden, or {FREELY_HIDDEN}).",
)
@click.option(
    "--technique",
    metavar="NAME",
    help=f"A technique that each puzzle's explanation must use: {', '.join(DRILLS)}.",
)
@click.option("--drill", is_flag=True, help="Start where --technique is the next step.")
@click.option(
    "--keep", multiple=True, metavar="CELL", help="Give this cell: r3c5 or C5. May be repeated."
)
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES, case_sensitive=False),
    help="Place givens and hidden tallies alike after a half turn, or left and right.",
)
@options.number("--max-givens", least=0, help="Give at most N cells; 0 for none.")
@options.rulebook
@options.to_format()
@options.as_json
@options.output_file
@options.time_limit
@options.jobs
def command(
    drawing: str | None,
    count: int,
    target: str | None,
    as_json: bool,
    path: str | None,
    jobs: int,
    **order: Any,
) -> int:
    """Make puzzles that one level finishes and the level below does not.

    No two are the same, even turned or mirrored. Each puzzle's ID ends with its seed and its
    number. If time runs out, or on Ctrl-C, the puzzles already made are kept.
    """
    target = _checked_target(target, as_json, path, count)
    check_destinations(path)
    if order["seed"] is None:
        order["seed"] = random_seed()
    if drawing is not None:
        order["layout"] = _layout(drawing, order["fleet"], order["time_limit"])
    if order["max_hidden"] is None:
        order["max_hidden"] = order["hidden"]
    edition = Edition([order | {"hidden": order["hidden"] or 0}], count, jobs)
    solver = partial(find_solutions, deadline=Deadline())
    chunks = formats.write_puzzles(edition.puzzles(), target, solver=solver, refuse=edition.refuse)
    output.write_document(chunks, path)
    return edition.close()


def _layout(drawing: str, fleet: Sequence[int] | None, time_limit: float) -> Grid:
    try:
        layout = layout_of(drawing, fleet, Deadline(time_limit))
    except OutOfTime:
        raise OutOfTime(f"out of time solving {drawing}. Raise --time-limit.") from None
    # A ship left out of a picture breaks no rule, and would otherwise go unnoticed.
    usual = usual_fleet(len(layout), len(layout[0]))
    if fleet is None and (drawn := fleet_of(layout)) != usual:
        output.note(f"Note: the layout's fleet is {spelled(drawn)}; {spelled(usual)} is usual.")
    return layout


def _checked_target(target: str | None, as_json: bool, path: str | None, count: int) -> str:
    """The format to write. Output that is bound to fail is refused before any work is done."""
    if as_json and target not in (None, "json"):
        raise click.UsageError(
            f"--json is short for --to json, so it cannot go with --to {target}."
        )
    if target is None:
        return "json" if as_json else options.format_for(path)
    if count > 1 and not named(target).holds_many:
        raise click.UsageError(f"The {target} format holds one puzzle, and --count is {count}.")
    return target
