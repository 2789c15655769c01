"""The techniques that a step of an explanation can be named after, and how often each is."""

import re
from collections import Counter
from typing import NamedTuple

from fathom_asp.engine.rulebook import SUPPOSITIONS, Rulebook, standard_rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.explanation import Explanation, walk

PLAIN = 1
"""A built-in technique of no more weight is needed by nearly every puzzle."""


def drills(rulebook: Rulebook) -> dict[str, Level]:
    """Each technique that a puzzle can be asked to use, with its level, easiest first."""
    every = (*rulebook, *SUPPOSITIONS.values())
    return {t.key: t.level for t in every if not ("routine" in t.traits or t.contradiction)}


DRILLS = drills(standard_rulebook())


class Use(NamedTuple):
    """A technique, and the number of steps that use it."""

    technique: str
    name: str
    level: Level
    steps: int


def drill_key(technique: str, rulebook: Rulebook) -> str:
    """The key for a key or a name, however it is typed; if it is replaced, its successor's."""
    typed, every = _as_key(str(technique)), (*rulebook, *SUPPOSITIONS.values())
    others = (t.key for t in every if typed in t.replaces or typed == _as_key(t.name))
    keys = drills(rulebook)
    key = typed if typed in keys else next(others, typed)
    if key not in keys:
        cause = f"there is no technique {technique!r} to ask for"
        cause = f"{key} is switched off, so it cannot be asked for" if key in DRILLS else cause
        raise InputError(cause, advice=f"Choose from: {', '.join(keys)}")
    return key


def _as_key(words: str) -> str:
    return "-".join(re.findall(r"[^\s_?-]+", words.lower()))


def technique_level(technique: str, rulebook: Rulebook | None = None) -> Level:
    book = standard_rulebook() if rulebook is None else rulebook
    return drills(book)[drill_key(technique, book)]


def can_be_crux(key: str, rulebook: Rulebook) -> bool:
    return not (key in rulebook and rulebook[key].built_in and rulebook[key].weight <= PLAIN)


def covering(key: str, rulebook: Rulebook) -> list[str]:
    """The techniques in use that make this one a mere short cut."""
    return [wider for wider in rulebook[key].within if wider in rulebook] if key in rulebook else []


def crux_keys(rulebook: Rulebook) -> dict[str, Level]:
    """Each technique that a puzzle can be asked to turn on, with its level, easiest first."""
    every = drills(rulebook).items()
    return {k: n for k, n in every if can_be_crux(k, rulebook) and not covering(k, rulebook)}


def uses(explanation: Explanation, rulebook: Rulebook) -> tuple[Use, ...]:
    """The techniques of the steps at all depths, easiest first."""
    order = [*(technique.key for technique in rulebook), "endgame", *SUPPOSITIONS]
    steps = (step for step in walk(explanation.steps) if step.technique in order)
    counts = Counter((step.technique, step.name, step.level) for step in steps)
    found = (Use(*technique, count) for technique, count in counts.items())
    return tuple(sorted(found, key=lambda use: (level_rank(use.level), order.index(use.technique))))
