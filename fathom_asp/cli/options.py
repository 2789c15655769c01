"""Options and help text that several commands share."""

import math
from collections.abc import Callable
from functools import partial, wraps
from inspect import signature
from typing import TYPE_CHECKING, Any

import click

from fathom_asp.cli import output
from fathom_asp.formats import WRITABLE, parse_fleet
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT
from fathom_asp.sources.reading import placing_errors

if TYPE_CHECKING:
    from fathom_asp.engine.rulebook import Rulebook

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

PICTURE_ENDINGS = (".svg", ".png", ".pdf")
_INPUT_HELP = (
    "INPUT is a file, - for standard input, or a pasted link or game ID. "
    "Its format is detected from its content."
)


def examples(*lines: str, takes_input: bool = True) -> str:
    """A command's epilog. Each line is what follows `fathom-asp`."""
    shown = "\b\nExamples:" + "".join(f"\n  fathom-asp {line}" for line in lines)
    return f"{_INPUT_HELP}\n\n{shown}" if takes_input else shown


def number(flag: str, *, least: int, most: int | None = None, **settings: Any) -> Decorator:
    """An option that takes a whole number, N."""
    return click.option(flag, type=click.IntRange(least, most), metavar="N", **settings)


def gathered(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """Options that reach a command as one parameter, which `build` makes of their values."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(**values: Any) -> Any:
            own = {key: values.pop(key) for key in signature(build).parameters if key in values}
            return command(**values, **{name: build(**own)})

        decorated: Command = gather
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _rulebook(rules: tuple[str, ...], without: tuple[str, ...]) -> object:
    from fathom_asp.study.loading import load_rulebook

    click.get_current_context().meta["rules"] = rules
    note_replaced(loaded := load_rulebook(rules, without), without)
    return loaded


def note_replaced(rulebook: "Rulebook", without: tuple[str, ...] = ()) -> None:
    for own in rulebook.replacing:
        if own.key not in without:
            output.note(f"Note: {own.path}: {own.key} takes the place of the built-in technique.")


def _lengths(_context: click.Context, _parameter: click.Parameter, text: str | None) -> object:
    with placing_errors("--fleet"):
        return None if text is None else parse_fleet(text)


def _seconds(_context: click.Context, _parameter: click.Parameter, value: float) -> float:
    if math.isnan(value) or value < 0:
        raise click.BadParameter("give a number of seconds, or inf for no limit.")
    return value


def format_for(path: str | None) -> str:
    return "json" if (path or "").lower().endswith((".json", ".jsonl")) else "text"


fleet = partial(click.option, "--fleet", callback=_lengths, metavar="LENGTHS")

position = click.option(
    "--position",
    metavar="FILE",
    help="Start from your marks: a typed picture of the board, or a saved game.",
)

detail = click.option(
    "--detail", is_flag=True, help="Unfold each step into claims, which verify can check."
)

rulebook = gathered(
    "rulebook",
    _rulebook,
    click.option(
        "--rules", multiple=True, metavar="FILE", help="Add the techniques of this rule file."
    ),
    click.option(
        "--without", multiple=True, metavar="TECHNIQUE", help="Switch this technique off."
    ),
)

as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle."
)

time_limit = click.option(
    "--time-limit",
    type=float,
    default=DEFAULT_TIME_LIMIT,
    callback=_seconds,
    metavar="SECONDS",
    help=f"Give up on a puzzle after this long (default {DEFAULT_TIME_LIMIT:g}; inf for never).",
)

jobs = number(
    "--jobs",
    least=1,
    default=1,
    help="Spread the puzzles over N processes. The output is the same.",
)


def _for_text(_context: click.Context, _parameter: click.Parameter, path: str | None) -> str | None:
    if path and path.lower().endswith(PICTURE_ENDINGS):
        output.note(f"Note: {path} will hold text, whatever its name. `render` draws puzzles.")
    return path


output_file = click.option(
    "-o",
    "--output",
    "path",
    type=click.Path(readable=False, allow_dash=True),
    callback=_for_text,
    metavar="FILE",
    help="Write to this file, which appears only once it is whole.",
)

to_format = partial(
    click.option,
    "--to",
    "target",
    type=click.Choice(WRITABLE, case_sensitive=False),
    metavar="FORMAT",
    help=f"The format to write: {', '.join(WRITABLE)}.",
)
