"""`fathom-asp booklet`."""

import os
from dataclasses import replace
from functools import partial
from typing import Any

import click

from fathom_asp import formats
from fathom_asp.cli import options, output
from fathom_asp.cli.collection import in_order
from fathom_asp.cli.destinations import check_destinations
from fathom_asp.cli.editions import Edition
from fathom_asp.cli.printing import print_options, warn
from fathom_asp.model.errors import FathomError
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.rendering.design import Design
from fathom_asp.rendering.documents import save
from fathom_asp.rendering.publishing import Publisher, examine
from fathom_asp.setter.generating import random_seed
from fathom_asp.setter.grading import graded
from fathom_asp.setter.orders import FREELY_HIDDEN, Order, blank_puzzle, parse_size

_LEVEL = click.Choice(LEVELS, case_sensitive=False)


@click.command(
    "booklet",
    epilog=options.examples(
        "booklet -o sunday.pdf --seed 7 --puzzles sunday.txt",
        "booklet -o small.pdf --size 8x8 --count 12 --hardest expert --paper a5 --black",
        takes_input=False,
    ),
)
@click.option("-o", "--output", "path", required=True, metavar="FILE", help="The PDF.")
@click.option("--puzzles", metavar="FILE", help="Also write the puzzles, in their order.")
@options.number("--count", least=1, most=1000, default=24, help="Puzzles (default 24).")
@click.option("--size", default="10x10", metavar="RxC", help="Rows x columns (default 10x10).")
@options.fleet(help='Such as "3 2 2 1 1 1" (default: the usual for the size).')
@click.option("--easiest", type=_LEVEL, default=LEVELS[0], help="The level to start at.")
@click.option("--hardest", type=_LEVEL, default=LEVELS[-1], help="The level to end at.")
@options.number(
    "--max-hidden",
    least=0,
    default=FREELY_HIDDEN,
    help=f"A crux may take up to N hidden tallies (default {FREELY_HIDDEN}).",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles.")
@print_options
@options.rulebook
@options.time_limit
@options.number(
    "--jobs",
    least=1,
    default=os.cpu_count() or 1,
    help="Spread the puzzles over N processes (default: one a core). The output is the same.",
)
def command(
    path: str,
    puzzles: str | None,
    count: int,
    easiest: Level,
    hardest: Level,
    design: Design,
    jobs: int,
    **order: Any,
) -> int:
    """Make a graded set of puzzles, and print it with hints and answers.

    The scores rise, each puzzle turns on another crux where it can, and no two share a solution.
    If time runs out, or on Ctrl-C, the puzzles already made are printed.
    """
    if not path.lower().endswith(".pdf"):
        raise click.UsageError("A booklet needs a file that ends in .pdf.")
    check_destinations(path, puzzles)
    design = replace(design, sort=True, hints=True)
    publisher = Publisher("pdf", design, warn)
    if order["seed"] is None:
        order["seed"] = random_seed()
        output.note(f"The seed is {order['seed']}.")
    blank = blank_puzzle(*parse_size(order["size"]), order["fleet"])
    first = Order(blank, easiest, order["rulebook"], max_hidden=order["max_hidden"])
    plan = graded(first, hardest, count, order["seed"])
    edition = Edition([order | {"level": n, "crux": crux} for n, crux in plan], count, jobs)
    if 0 < len(made := list(edition.puzzles())) < count:
        output.note(f"Printing the {len(made)} that are made. Ctrl-C now would discard them.")
    study = partial(examine, kind="pdf", design=design, rulebook=order["rulebook"], time_limit=None)
    exhibits = []
    for _, outcome in in_order(study, made, jobs, census=made):
        if isinstance(outcome, FathomError):
            raise outcome
        exhibits.append(outcome[1])
    exhibits.sort(key=lambda exhibit: exhibit.score or 0)
    try:
        if exhibits and puzzles:
            target = options.format_for(puzzles)
            chunks = formats.write_puzzles((e.puzzle for e in exhibits), target)
            output.write_document(chunks, puzzles)
    finally:  # One file that fails need not cost the other.
        if exhibits:
            save(path, publisher.publish(exhibits))
    return edition.close()
