"""`fathom-asp techniques`."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

import click

from fathom_asp.cli import exits, options, output
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import SUPPOSITIONS, Rulebook, by_cases
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import counted, listed, printable
from fathom_asp.model.puzzle import SHIP, WATER, Grid, Puzzle, with_symbols
from fathom_asp.rendering.prose import step_lines, wrapped
from fathom_asp.rendering.terminal import draw_board, draw_fleet, side_by_side
from fathom_asp.study.examples import example_of, worked
from fathom_asp.study.hunting import POSITIONS, Finding, hunt
from fathom_asp.study.loading import read_rules


@click.command(
    "techniques",
    epilog=options.examples(
        "techniques", "techniques overlap", "techniques --test my-rules.lp", takes_input=False
    ),
)
@click.argument("name", required=False)
@click.option(
    "--test", "tested", metavar="FILE", help="Hunt for a counterexample to the rules of this file."
)
@options.rulebook
@options.as_json
@options.time_limit
def command(
    name: str | None, tested: str | None, rulebook: Rulebook, as_json: bool, time_limit: float
) -> int:
    """List the rulebook, show the technique NAME, or test a rule file of your own."""
    deadline = Deadline(time_limit)
    if tested:
        return _test(tested, name, as_json, deadline)
    every = [*rulebook, *SUPPOSITIONS.values()]
    chosen = [by_cases(name) or rulebook[name]] if name else every
    if as_json:
        for technique in chosen:
            output.say_json(_fields(technique))
    elif name:
        output.say("\n\n".join(_shown(rulebook, chosen[0], deadline)))
    else:
        output.say("\n".join(_listed(chosen)))
    return exits.DONE


def _fields(technique: Technique) -> dict[str, Any]:
    names = ["name", "level", "description"]
    names += ["weight", "contradiction", "path", "line"] if technique.path else []
    return {"technique": technique.key, **{name: getattr(technique, name) for name in names}}


def _prose(text: str, head: str = "") -> str:
    return "\n".join(wrapped(printable(text), head, " " * len(head), output.terminal_width()))


def _listed(techniques: list[Technique]) -> Iterator[str]:
    def heading(technique: Technique) -> str:
        return "Contradictions" if technique.contradiction else f"Level {technique.level}"

    for title, group in groupby(sorted(techniques, key=lambda t: t.contradiction), heading):
        yield title
        for own in group:
            gist = own.description.partition(". ")[0] or f"From {own.path}, line {own.line}"
            yield _prose(f"{gist.rstrip('.')}.", f"  {printable(own.key):<21} ")


def _shown(rulebook: Rulebook, technique: Technique, deadline: Deadline) -> Iterator[str]:
    rank = technique.level + f", weight {technique.weight:g}" * bool(technique.path)
    yield _prose(f"{technique.name} (`{technique.key}`, {rank}). {technique.description}")
    if technique.picture:
        puzzle, step = example_of(technique).puzzle, worked(rulebook, technique, deadline)
        new = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER) if step else {}
        yield _boards(puzzle, with_symbols(puzzle.grid, new.items()), new)
        yield "\n".join(step_lines([step], detail=True)) if step else "It misses its own example."
    if technique.path:
        yield printable(f"From {technique.path}, line {technique.line}:")
        source = technique.source.expandtabs().split("\n")
        yield "\n".join(f"    {printable(line)}".rstrip() for line in source)


def _boards(puzzle: Puzzle, other: Grid, lit: Collection[Cell] = ()) -> str:
    """The puzzle, with another grid beside it if that differs, and its fleet."""
    style = output.terminal_style()
    boards = [draw_board(puzzle, puzzle.grid, style)]
    boards += [draw_board(puzzle, other, style, highlight=lit)] * (other != puzzle.grid)
    return f"{side_by_side(boards, output.terminal_width())}\n{draw_fleet(puzzle.fleet, (), style)}"


def _test(path: str, name: str | None, as_json: bool, deadline: Deadline) -> int:
    if (file := read_rules(path)).unread:
        advice = (
            "A declaration stands straight above its technique's first rule: a heading such as"
            " `%! Name (basic)`, then its fields. A field goes on after `%` and two spaces."
        )
        cause = "this line is not read as a declaration, so it would go untested"
        raise InputError(cause, path, file.unread[0], advice=advice)
    options.note_replaced(rulebook := Rulebook([file]))
    techniques = [rulebook[name]] if name else file.techniques
    if techniques and techniques[0].built_in:
        advice = f"It has {listed(own.key for own in file.techniques)}."
        raise InputError(f"it has no rule for {techniques[0].key}", path, advice=advice)
    try:
        findings = hunt(rulebook, techniques, deadline)
    except OutOfTime:
        raise OutOfTime(f"{path}: out of time; raise --time-limit to go on") from None
    for finding in findings:
        output.say_json(finding.to_json()) if as_json else output.say("\n".join(_told(finding)))
    return exits.DONE if all(finding.status == "passed" for finding in findings) else exits.NO


def _told(finding: Finding) -> Iterator[str]:
    key = finding.technique.key
    if found := finding.counterexample:
        yield _prose(
            f"{key}: UNSOUND. In the position on the left it concludes that "
            f"{found.conclusion}. That is false in the solution on the right."
        )
        yield _boards(found.puzzle, found.solution) + "\n"
    elif finding.flaw:
        cause, puzzle = finding.flaw
        yield _prose(f"{key}: MISDECLARED. In this position {cause}.")
        yield _boards(puzzle, puzzle.grid) + "\n"
    elif finding.fired:
        fired = counted(finding.fired, "position")
        yield _prose(f"{key}: passed. It fired in {fired}, and no solution of any denies it.")
        if finding.unproved:
            yield _prose(f"In {len(finding.unproved)} of them its `because` fell short.")
    else:
        unknown = "so nothing is known of it. Give it a `fires` example"
        yield _prose(f"{key}: never fired in {POSITIONS} positions or more, {unknown}.")
