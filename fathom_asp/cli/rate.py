"""`fathom-asp rate`."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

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
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.levels import level_rank
from fathom_asp.model.names import listed
from fathom_asp.setter.rating import Rating, rate
from fathom_asp.setter.scoring import Bottleneck

_NO_RATING = {"none": "no solution", "multiple": "several solutions", "timeout": "out of time"}
_CELLS_NAMED = 4


class _Row(NamedTuple):
    entry: InputEntry
    rating: Rating


_SORT_KEYS: dict[str, Callable[[_Row], Any]] = {
    "name": lambda row: row.entry.name,
    "size": lambda row: row.entry.puzzle.height * row.entry.puzzle.width,
    "givens": lambda row: len(row.entry.puzzle.givens()),
    "level": lambda row: level_rank(row.rating.level) if row.rating.level else math.inf,
    "score": lambda row: math.inf if row.rating.score is None else row.rating.score,
    "steps": lambda row: _steps(row.rating),
    "bottlenecks": lambda row: len(row.rating.bottlenecks),
}


@click.command(
    "rate", epilog=examples("rate puzzle.txt", "rate collection.jsonl --sort score --jobs 2")
)
@puzzle_inputs()
@click.option(
    "--sort",
    type=click.Choice(list(_SORT_KEYS), case_sensitive=False),
    metavar="COLUMN",
    help=f"Sort a collection, lowest first, by {listed(_SORT_KEYS, 'or')}.",
)
@click.option("--reverse", is_flag=True, help="Sort highest first; by score, without --sort.")
@click.option("--full", is_flag=True, help="Count the techniques of even a long proof by cases.")
@rulebook_options
@json_option
@time_limit_option
@jobs_option
def command(
    inputs: Inputs,
    sort: str | None,
    reverse: bool,
    full: bool,
    rulebook: Rulebook,
    as_json: bool,
    time_limit: float,
    jobs: int,
) -> int:
    """Give the lowest level that finishes a puzzle, its score, techniques and bottlenecks.

    The score runs from 0 to 100, with 25 points to each level. A collection gives a table.
    """
    sort = sort or ("score" if reverse else None)
    table = _Table(inputs)
    held: list[_Row] = []

    def say(entry: InputEntry, rating: Rating) -> None:
        if as_json:
            output.say_json({"id": entry.id, **rating.to_json()})
        elif entry.alone:
            output.say("\n\n".join(_paragraphs(rating, time_limit)))
        else:
            table.say(entry, rating)

    def show(entry: InputEntry, rating: Rating) -> int:
        if sort:
            held.append(_Row(entry, rating))
        else:
            say(entry, rating)
        return exits.FOR_STATUS[rating.status]

    work = partial(rate, full=full, time_limit=time_limit, rulebook=rulebook)
    try:
        return run_each(inputs, work, show, jobs=jobs, as_json=as_json)
    finally:
        for row in sorted(held, key=_SORT_KEYS[sort], reverse=reverse) if sort else ():
            say(*row)


def _steps(rating: Rating) -> int:
    return sum(use.steps for use in rating.techniques)


class _Table:
    """Prints a row at a time, so its columns are sized before the first."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._name_width = 0

    def say(self, entry: InputEntry, rating: Rating) -> None:
        if not self._name_width:
            self._name_width = max(4, *(len(other.name) for other in self._inputs.entries()))
            self._line(*_SORT_KEYS, "hardest technique")
        puzzle = entry.puzzle
        facts = (entry.name, f"{puzzle.height}x{puzzle.width}", len(puzzle.givens()))
        if rating.level is None:
            self._line(*facts, "-", "-", "-", "-", f"({_NO_RATING[rating.status]})")
            return
        if rating.complete:
            hardest = rating.techniques[-1].name if rating.techniques else "-"
        elif rating.status == "timeout":
            hardest = "(out of time)"
        else:
            hardest = f"(suppositions for {rating.open_cells} cells)"
        steps = f"{_steps(rating)}{'' if rating.complete else '+'}"
        self._line(*facts, rating.level, rating.score, steps, len(rating.bottlenecks), hardest)

    def _line(self, name: str, *columns: object) -> None:
        layout = "  {:>5}  {:>6}  {:<9}  {:>5}  {:>5}  {:>11}  {}"
        output.say(name.ljust(self._name_width) + layout.format(*map(str, columns)))


def _paragraphs(rating: Rating, time_limit: float) -> Iterator[str]:
    if rating.level is not None:
        yield f"Level {rating.level}, score {rating.score} of 100."
        if rating.techniques:
            yield "\n".join(_techniques(rating))
        yield "\n".join(_bottlenecks(rating))
    if rating.status == "timeout":
        yield f"Out of time after {time_limit:g} s. Raise --time-limit to go on."
    elif rating.level is None:
        verdict = _NO_RATING[rating.status]
        yield f"Not rated: the puzzle has {verdict}. `fathom-asp check` says how to mend it."
    elif not rating.complete:
        yield (
            f"The last {rating.open_cells} cells take a long proof by cases."
            " --full counts its techniques too."
        )


def _techniques(rating: Rating) -> Iterator[str]:
    yield f"Techniques{'' if rating.complete else ' so far'}, with the steps that use each:"
    width = max(len(use.name) for use in rating.techniques)
    for use in rating.techniques:
        yield f"  {use.steps:>4}  {use.name:<{width}}  {use.level}"


def _bottlenecks(rating: Rating) -> Iterator[str]:
    scope = " before the first supposition" if rating.open_cells else ""
    if not rating.bottlenecks:
        yield f"No bottlenecks{scope}."
        return
    yield f"Bottlenecks{scope}, where only one step is on offer:"
    for point in rating.bottlenecks:
        cells = f"{point.open_cells} cell{'s' * (point.open_cells > 1)}"
        yield f"  With {cells} open: {point.name} gives {_outcome(point)}."


def _outcome(point: Bottleneck) -> str:
    parts = []
    for kind, cells in (("ship", point.ship), ("water", point.water)):
        names = list(map(str, cells))
        if len(names) > _CELLS_NAMED:
            names[_CELLS_NAMED - 1 :] = [f"{len(names) - _CELLS_NAMED + 1} more"]
        if names:
            parts.append(f"{kind} at {listed(names)}")
    return "; ".join(parts)
