"""`fathom-asp compare`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.batch import Batch, batch_options
from fathom_asp.cli.inputs import InputEntry, puzzle_inputs
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.levels import LEVELS
from fathom_asp.proofs.comparing import Comparison, compare

_RESULTS = {
    "solved": "finished",
    "stuck": "stuck",
    "unique": "one solution",
    "multiple": "several",
    "none": "no solution",
    "timeout": "out of time",
}
_AGREES = {True: "agrees", False: "DISAGREES", None: "not checked"}


@click.command(
    "compare", epilog=options.examples("compare puzzle.txt", "compare collection.jsonl --jobs 2")
)
@puzzle_inputs()
@click.option("--cases", is_flag=True, help="Also run level cases, which supposes and is slower.")
@options.rulebook
@batch_options
def command(batch: Batch, cases: bool, rulebook: Rulebook) -> int:
    """Set each level of propagation beside the full search.

    For a collection, the share of puzzles that each level finishes follows (with --json, on
    standard error).
    """
    levels = LEVELS if cases else LEVELS[:-1]
    counts: Counter[str] = Counter()

    def show(entry: InputEntry, comparison: Comparison) -> int:
        if batch.as_json:
            output.say_json({"id": entry.id, **comparison.to_json()})
        else:
            entry.say_heading()
            output.say(_table(comparison))
        results = comparison.levels
        disagrees = any(result.agrees is False for result in results)
        counts.update(result.level for result in results if result.status == "solved")
        counts.update(puzzles=1, unique=comparison.search.status == "unique", wrong=disagrees)
        if any(result.status == "timeout" for result in results):
            return exits.OUT_OF_TIME
        return max(exits.FOR_STATUS[comparison.search.status], exits.NO if disagrees else 0)

    code = batch.run(partial(compare, levels=levels, rulebook=rulebook), show)
    if counts["puzzles"] > 1:
        (output.note if batch.as_json else output.say)(_shares(counts, levels))
    return code


def _table(comparison: Comparison) -> str:
    def row(method: str, result: str, cells: str, time: str, remark: str) -> str:
        return f"{method:<10} {result:<13} {cells:>13} {time:>9}  {remark}".rstrip()

    def settled(cells: int) -> str:
        return f"{cells} of {comparison.cells}"

    search = comparison.search
    rows = [row("method", "result", "cells settled", "CPU time", "")]
    for level in comparison.levels:
        time = f"{level.seconds * 1000:.0f} ms"
        result, agrees = _RESULTS[level.status], _AGREES[level.agrees]
        rows.append(row(level.level, result, settled(level.settled), time, agrees))
    cells = settled(comparison.cells) if search.status == "unique" else "-"
    time = f"{comparison.search_seconds * 1000:.0f} ms"
    effort = f"{search.choices:,} choices, {search.conflicts:,} conflicts"
    return "\n".join([*rows, row("search", _RESULTS[search.status], cells, time, effort)])


def _shares(counts: Counter[str], levels: Sequence[str]) -> str:
    total = counts["puzzles"]
    finished = {level: counts[level] for level in levels} | {"search": counts["unique"]}
    shares = (
        f"  {name:<10} {count:>6} {count / total:>7.1%}\n" for name, count in finished.items()
    )
    return (
        f"\nOf {total} puzzles, finished by:\n{''.join(shares)}"
        f"{counts['unique'] - counts['expert']} with one solution need a supposition. "
        f"Reasoning and search disagree on {counts['wrong']}."
    )
