"""The techniques that a step of an explanation can be named after, and how often each is."""

from collections import Counter
from typing import NamedTuple

from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.proofs.explanation import Explanation, walk
from fathom_asp.proofs.wording import TECHNIQUES
from fathom_asp.proofs.wording.suppositions import SUPPOSITIONS

DRILLS: dict[str, Level] = {
    **{key: t.level for key, t in TECHNIQUES.items() if not (t.routine or t.contradiction)},
    **dict.fromkeys(SUPPOSITIONS, "cases"),
}
"""Each technique that a puzzle can be asked to use, with its level, easiest first."""


class Use(NamedTuple):
    """A technique, and the number of steps that use it."""

    technique: str
    name: str
    level: Level
    steps: int


def technique_level(technique: str) -> Level:
    if technique not in DRILLS:
        raise InputError(
            f"there is no technique {technique!r} to drill",
            advice=f"Choose from: {', '.join(DRILLS)}",
        )
    return DRILLS[technique]


def uses(explanation: Explanation) -> tuple[Use, ...]:
    """The techniques of the steps at all depths, easiest first."""
    order = [*TECHNIQUES, *SUPPOSITIONS]
    steps = (step for step in walk(explanation.steps) if step.technique in order)
    counts = Counter((step.technique, step.name, step.level) for step in steps)
    found = (Use(*technique, count) for technique, count in counts.items())
    return tuple(sorted(found, key=lambda use: (level_rank(use.level), order.index(use.technique))))
