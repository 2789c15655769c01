"""`fathom-asp techniques`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from fathom_asp.cli import exits, output
from fathom_asp.cli.options import examples, json_option, rulebook_options, time_limit_option
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import SUPPOSITIONS, Rulebook, standard_rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import SHIP, WATER, with_symbols
from fathom_asp.rendering.prose import step_lines, wrapped
from fathom_asp.rendering.terminal import draw_board, draw_fleet, side_by_side
from fathom_asp.study.examples import example_of, worked
from fathom_asp.study.hunting import POSITIONS, Finding, hunt
from fathom_asp.study.loading import read_rules


@click.command(
    "techniques",
    epilog=examples(
        "techniques", "techniques overlap", "techniques --test my-rules.lp", takes_input=False
    ),
)
@click.argument("name", required=False)
@click.option(
    "--test", "tested", metavar="FILE", help="Hunt for a counterexample to the rules of this file."
)
@rulebook_options
@json_option
@time_limit_option
def command(
    name: str | None, tested: str | None, rulebook: Rulebook, as_json: bool, time_limit: float
) -> int:
    """List the rulebook, show the technique NAME, or test a rule file of your own."""
    deadline = Deadline(time_limit)
    if tested:
        return _test(tested, name, as_json, deadline)
    if name in SUPPOSITIONS:
        fields = {
            "technique": name,
            "name": SUPPOSITIONS[name].name,
            "level": "cases",
            "description": SUPPOSITIONS[name].description,
        }
        output.say_json(fields) if as_json else output.say(
            _prose(f"{fields['name']} (`{name}`, cases). {fields['description']}")
        )
    elif as_json:
        for technique in [rulebook[name]] if name else rulebook:
            output.say_json(_fields(technique))
        for key, argument in () if name else SUPPOSITIONS.items():
            output.say_json(
                {
                    "technique": key,
                    "name": argument.name,
                    "level": "cases",
                    "description": argument.description,
                }
            )
    else:
        output.say(
            "\n\n".join(_shown(rulebook, rulebook[name], deadline))
            if name
            else "\n".join(_listed(rulebook))
        )
    return exits.DONE


def _fields(technique: Technique) -> dict[str, Any]:
    names = ("name", "level", "weight", "description", "contradiction", "path", "line")
    return {"technique": technique.key, **{name: getattr(technique, name) for name in names}}


def _prose(text: str, head: str = "") -> str:
    return "\n".join(
        wrapped(printable(text), head, " " * len(head), min(output.terminal_width(), 100))
    )


def _listed(rulebook: Rulebook) -> Iterator[str]:
    def heading(technique: Technique) -> str:
        return "Contradictions" if technique.contradiction else f"Level {technique.level}"

    def entry(key: str, description: str) -> str:
        return _prose(description.partition(". ")[0].rstrip(".") + ".", f"  {printable(key):<21} ")

    for title, group in groupby(sorted(rulebook, key=lambda t: t.contradiction), heading):
        yield title
        yield from (entry(t.key, t.description or f"From {t.path}, line {t.line}") for t in group)
    yield "Level cases"
    yield from (entry(key, argument.description) for key, argument in SUPPOSITIONS.items())


def _shown(rulebook: Rulebook, technique: Technique, deadline: Deadline) -> Iterator[str]:
    yield _prose(
        f"{technique.name} (`{technique.key}`, {technique.level}, weight "
        f"{technique.weight:g}). {technique.description}"
    )
    if technique.picture:
        puzzle, style = example_of(technique).puzzle, output.terminal_style()
        step = worked(rulebook, technique, deadline)
        new = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER) if step else {}
        boards = [draw_board(puzzle, puzzle.grid, style)]
        boards += [
            draw_board(puzzle, with_symbols(puzzle.grid, new.items()), style, highlight=new)
        ] * bool(new)
        yield (
            side_by_side(boards, output.terminal_width())
            + "\n"
            + draw_fleet(puzzle.fleet, (), style)
        )
        yield (
            "\n".join(step_lines([step], detail=True))
            if step
            else "The rule does not fire on its own example."
        )
    yield printable(f"From {technique.path}, line {technique.line}:")
    yield "\n".join(
        f"    {printable(line.expandtabs())}".rstrip() for line in technique.source.split("\n")
    )


def _test(path: str, name: str | None, as_json: bool, deadline: Deadline) -> int:
    file = read_rules(path)
    rulebook = Rulebook([file], [t.key for t in file.techniques if t.key in standard_rulebook()])
    techniques = [rulebook[name]] if name else file.techniques
    try:
        findings = hunt(rulebook, techniques, deadline)
    except OutOfTime:
        raise OutOfTime(
            f"{path}: out of time. A rule may ground for ever; if not, raise --time-limit"
        ) from None
    for finding in findings:
        output.say_json(finding.to_json()) if as_json else output.say("\n".join(_told(finding)))
    return exits.DONE if all(finding.status == "passed" for finding in findings) else exits.NO


def _told(finding: Finding) -> Iterator[str]:
    key, found = finding.technique.key, finding.counterexample
    if not found:
        passed = (
            f"passed. It fired in {finding.fired} positions, "
            "and was right in every solution of each."
        )
        never = (
            f"never fired in {POSITIONS} positions, so nothing "
            "is known of it. Give it a `fires` example."
        )
        yield _prose(f"{key}: {passed if finding.fired else never}")
        return
    puzzle, style = found.puzzle, output.terminal_style()
    yield _prose(
        f"{key}: UNSOUND. In the position on the left it concludes that "
        f"{found.conclusion}. That is false in the solution on the right."
    )
    boards = [draw_board(puzzle, grid, style) for grid in (puzzle.grid, found.solution)]
    yield side_by_side(boards, output.terminal_width())
    yield draw_fleet(puzzle.fleet, (), style) + "\n"
