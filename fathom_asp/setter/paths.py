"""The path of a solve: the effort of each step, and the crux that the puzzle turns on."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rulebook import NESTED_TRIAL, Rulebook
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.marks import joined
from fathom_asp.model.puzzle import UNKNOWN
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.setter.techniques import PLAIN, can_be_crux
from fathom_asp.setter.trail import Trail

_TRIAL, _NESTED = 12, 15
"""The effort of an argument by cases, on the scale of the techniques' weights."""


@dataclass(frozen=True)
class Stride:
    """A step of `explain`, its effort, and how many cells were open before it."""

    step: str
    technique: str
    name: str
    level: Level
    effort: float
    open_cells: int

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def effort_of(step: Step, rulebook: Rulebook) -> float:
    if step.cases:
        return _NESTED if step.technique == NESTED_TRIAL.key else _TRIAL
    return rulebook[step.technique].weight if step.technique in rulebook else PLAIN


def stride(step: Step, rulebook: Rulebook) -> Stride:
    blank = "".join(step.board).count(UNKNOWN)
    return Stride(
        step.label, step.technique, step.name, step.level, effort_of(step, rulebook), blank
    )


def hardest_first(steps: Sequence[Step], rulebook: Rulebook) -> list[Step]:
    """Of equals, the earlier comes first. Of trials, the longer."""

    def hardness(step: Step) -> tuple[int, float, float]:
        return level_rank(step.level), effort_of(step, rulebook), step.weight * bool(step.cases)

    return sorted(steps, key=hardness, reverse=True)


class Crux(NamedTuple):
    """The step that a puzzle turns on, and its stride, which is named for the technique needed."""

    step: Step
    stride: Stride


def cruxes(explanation: Explanation, trail: Trail) -> Iterator[Crux]:
    """The first step of each technique that the puzzle's level cannot finish without.

    The hardest comes first. At level `cases` that is a trial, as no rule could take its place.
    Last come those that only strike places within another's step.
    """
    book = trail.tiers.rulebook
    steps = [s for s in hardest_first(explanation.steps, book) if s.level == explanation.level]
    if not trail.end.solved:
        yield from (Crux(step, stride(step, book)) for step in steps[:1] if step.cases)
        return
    naming = dict.fromkeys(step.technique for step in steps)
    for key in naming:
        if key in book and can_be_crux(key, book) and _is_needed(key, trail):
            first = next(step for step in steps if step.technique == key)
            yield Crux(first, stride(first, book))
    offers = [offer for stage in trail.stages for offer in stage.offers]
    for own in [t for t in book if t.level == explanation.level and t.key not in naming][::-1]:
        struck = joined(offer.marks for offer in offers if offer.technique.key == own.key).struck
        places = {*map(trail.tiers.frame.berth_at, struck)}
        within = next((step for step in explanation.steps if places & {*step.struck}), None)
        if within and can_be_crux(own.key, book) and _is_needed(own.key, trail):
            yield Crux(within, stride(replace(within, technique=own.key, name=own.name), book))


def _is_needed(key: str, trail: Trail) -> bool:
    """Up to the first round in which it alone gave something, the trail did without it."""
    tiers = trail.tiers
    for stage in trail.stages:
        others = joined(offer.marks for offer in stage.offers if offer.technique.key != key)
        if joined(offer.marks for offer in stage.offers) != others:
            book = tiers.rulebook.restricted([t.key for t in tiers.rulebook if t.key != key])
            rest = Tiers(tiers.puzzle, trail.level, tiers.deadline, book, tiers.frame)
            return not propagate(rest, stage.board.marks).solved
    return False
