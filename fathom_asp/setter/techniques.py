"""The techniques that a step of an explanation can be named after, and how often each is."""

import re
from collections import Counter
from typing import NamedTuple

from fathom_asp.engine.rulebook import SUPPOSITIONS, Rulebook, standard_rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.explanation import Explanation, walk


def drills(rulebook: Rulebook | None = None) -> dict[str, Level]:
    """Each technique that a puzzle can be asked to use, with its level, easiest first."""
    book = standard_rulebook() if rulebook is None else rulebook
    every = (*book, *SUPPOSITIONS.values())
    return {t.key: t.level for t in every if not ("routine" in t.traits or t.contradiction)}


DRILLS = drills()


class Use(NamedTuple):
    """A technique, and the number of steps that use it."""

    technique: str
    name: str
    level: Level
    steps: int


def drill_key(technique: str, rulebook: Rulebook | None = None) -> str:
    """The key, however it is typed; for a technique that has been replaced, its successor's."""
    book = standard_rulebook() if rulebook is None else rulebook
    typed = "-".join(re.findall(r"[^\s_?-]+", str(technique).lower()))
    key = next((t.key for t in (*book, *SUPPOSITIONS.values()) if typed in t.replaces), typed)
    if key not in drills(book):
        raise InputError(
            f"there is no technique {technique!r} to drill",
            advice=f"Choose from: {', '.join(drills(book))}",
        )
    return key


def technique_level(technique: str, rulebook: Rulebook | None = None) -> Level:
    return drills(rulebook)[drill_key(technique, rulebook)]


def uses(explanation: Explanation, rulebook: Rulebook | None = None) -> tuple[Use, ...]:
    """The techniques of the steps at all depths, easiest first."""
    book = standard_rulebook() if rulebook is None else rulebook
    order = [*(technique.key for technique in book), "endgame", *SUPPOSITIONS]
    steps = (step for step in walk(explanation.steps) if step.technique in order)
    counts = Counter((step.technique, step.name, step.level) for step in steps)
    found = (Use(*technique, count) for technique, count in counts.items())
    return tuple(sorted(found, key=lambda use: (level_rank(use.level), order.index(use.technique))))
