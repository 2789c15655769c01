"""--rules and --without, for every command that applies techniques."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def rulebook_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the rulebook that its options ask for, as its parameter `rulebook`."""

    @click.option(
        "--rules", multiple=True, metavar="FILE", help="Add the techniques of this rule file."
    )
    @click.option(
        "--without", multiple=True, metavar="TECHNIQUE", help="Switch this technique off."
    )
    @wraps(command)
    def gather(*, rules: tuple[str, ...], without: tuple[str, ...], **others: Any) -> Any:
        from fathom_asp.study.loading import load_rulebook

        return command(rulebook=load_rulebook(rules, without), **others)

    return gather
