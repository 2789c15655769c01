"""`fathom-asp rate`."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.batch import Batch, batch_options
from fathom_asp.cli.inputs import InputEntry, puzzle_inputs
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.levels import level_rank
from fathom_asp.model.names import counted, listed
from fathom_asp.rendering.charts import draw_path
from fathom_asp.setter.rating import Rating, rate
from fathom_asp.setter.scoring import Bottleneck

_NO_RATING = {"none": "no solution", "multiple": "several solutions", "timeout": "out of time"}
_CELLS_NAMED = 4
_WIDEST_NAME = 40
_ROW = "{:<{width}}  {:>5}  {:>6}  {:<9}  {:>5}  {:>5}  {:>11}  {}"
_SORT_KEYS: dict[str, Callable[[InputEntry, Rating], Any]] = {
    "name": lambda entry, _: entry.name,
    "size": lambda entry, _: entry.puzzle.height * entry.puzzle.width,
    "givens": lambda entry, _: len(entry.puzzle.givens()),
    "level": lambda _, rating: level_rank(rating.level) if rating.level else math.inf,
    "score": lambda _, rating: math.inf if rating.score is None else rating.score,
    "steps": lambda _, rating: _steps(rating),
    "bottlenecks": lambda _, rating: len(rating.bottlenecks),
}


@click.command(
    "rate",
    epilog=options.examples("rate puzzle.txt", "rate collection.jsonl --sort score --jobs 2"),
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
@options.rulebook
@batch_options
def command(batch: Batch, sort: str | None, reverse: bool, full: bool, rulebook: Rulebook) -> int:
    """Give the lowest level that finishes a puzzle, its score, path, crux and bottlenecks.

    The score runs from 0 to 100, with 25 points to each level. A collection gives a table.
    """
    key = _SORT_KEYS[sort or "score"]
    held: list[tuple[InputEntry, Rating]] = []
    name_width = 0

    def say(entry: InputEntry, rating: Rating) -> None:
        nonlocal name_width
        if batch.as_json or entry.alone:
            paragraphs = _paragraphs(rating, batch.time_limit)
            batch.tell(entry, rating.to_json(), lambda: "\n\n".join(paragraphs))
            return
        if not name_width:  # The table is printed a row at a time, so it is sized before the first.
            name_width = max(4, *(min(len(e.name), _WIDEST_NAME) for e in batch.inputs.entries()))
            output.say(_ROW.format(*_SORT_KEYS, "hardest technique", width=name_width))
        output.say(_ROW.format(*map(str, _columns(entry, rating)), width=name_width))

    def show(entry: InputEntry, rating: Rating) -> int:
        if sort or reverse:
            held.append((entry, rating))
        else:
            say(entry, rating)
        return exits.FOR_STATUS[rating.status]

    try:
        return batch.run(partial(rate, full=full, rulebook=rulebook), show)
    finally:
        for row in sorted(held, key=lambda row: key(*row), reverse=reverse):
            say(*row)


def _steps(rating: Rating) -> int:
    return sum(use.steps for use in rating.techniques)


def _columns(entry: InputEntry, rating: Rating) -> tuple[object, ...]:
    puzzle = entry.puzzle
    facts = (entry.name, f"{puzzle.height}x{puzzle.width}", len(puzzle.givens()))
    if rating.level is None:
        return *facts, "-", "-", "-", "-", f"({_NO_RATING[rating.status]})"
    if rating.complete:
        hardest = rating.techniques[-1].name if rating.techniques else "-"
        if crux := rating.crux:
            hardest += " (crux)" if crux.name == hardest else f" (crux: {crux.name})"
    elif rating.status == "timeout":
        hardest = "(out of time)"
    else:
        hardest = f"(suppositions for {rating.open_cells} cells)"
    steps = f"{_steps(rating)}{'' if rating.complete else '+'}"
    return *facts, rating.level, rating.score, steps, len(rating.bottlenecks), hardest


def _paragraphs(rating: Rating, time_limit: float) -> Iterator[str]:
    if rating.level is not None:
        yield f"Level {rating.level}, score {rating.score} of 100."
        if rating.path:
            yield draw_path(rating, output.terminal_style())
        if rating.complete and rating.status != "timeout":
            yield _crux(rating)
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


def _crux(rating: Rating) -> str:
    length = f"The proof has {counted(rating.words, 'word')}."
    if not (crux := rating.crux):
        return f"No crux: the puzzle turns on no one technique. {length}"
    stuck = (
        "Every rule is stuck before a trial"
        if crux.level == "cases"
        else f"Level {crux.level} sticks without it"
    )
    where = f"at step {crux.step}, with {counted(crux.open_cells, 'cell')} open"
    return f"Crux: {crux.name}, {where}. {stuck}.\n{length}"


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
