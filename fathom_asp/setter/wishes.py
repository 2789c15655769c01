"""Judge a puzzle by what was wished of its solving path, as `rate` and `explain` would see it."""

from collections.abc import Sequence
from typing import NamedTuple

from fathom_asp.engine.rulebook import NESTED_TRIAL
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explanation import Explanation, Step, size_of
from fathom_asp.setter.drafts import Draft
from fathom_asp.setter.drills import exercise, explained
from fathom_asp.setter.orders import Order
from fathom_asp.setter.paths import cruxes
from fathom_asp.setter.scoring import grade
from fathom_asp.setter.trail import Trail, follow

_MOST_REFUSED = 5
_MOST_HARD_STEPS = 3
"""The crux, with what prepares it and what draws the first cell from it."""
_SHORT_SUPPOSITIONS, _SHORT_WORDS = 2, 120
SHORT_BERTHS = 60
"""With more left to suppositions the trials are seldom short, and are slow to write out."""


class Miss(NamedTuple):
    """How a puzzle falls short. The lower `stage` and the less `excess`, the nearer it came.

    `excess` is positive if the puzzle is too hard, and negative if it is too easy.
    """

    stage: int
    excess: float
    text: str

    @property
    def distance(self) -> tuple[int, float]:
        return self.stage, abs(self.excess)


class Fitter:
    """Holds drafts against an order. `nearest` is the one that has missed by least."""

    def __init__(self, order: Order, deadline: Deadline) -> None:
        self._order, self._deadline = order, deadline
        self.nearest: tuple[Miss, Puzzle] | None = None

    def fitted(self, draft: Draft, puzzle: Puzzle) -> tuple[Puzzle | None, bool]:
        """The puzzle if it meets the order, perhaps with more givens; and was it too hard?"""
        order, refused = self._order, 0
        best, miss = self._judged(puzzle)
        too_hard = bool(miss and miss.excess > 0)
        givens = frozenset(puzzle.givens())
        for cells in draft.easings(puzzle) if too_hard and order.has_wishes else ():
            if not miss or refused == _MOST_REFUSED or not order.allows(len(givens | cells)):
                break
            eased, less = self._judged(draft.showing(givens | cells))
            if eased and (not less or (less.excess > 0 and less.distance < miss.distance)):
                best, miss, givens, refused = eased, less, givens | cells, 0
            else:
                refused += 1
        return None if miss else best, too_hard

    def _judged(self, drafted: Puzzle) -> tuple[Puzzle | None, Miss | None]:
        order, deadline = self._order, self._deadline
        puzzle = exercise(drafted, order, deadline) if order.technique else drafted
        if not (puzzle and (order.has_wishes or order.short_trials)):
            return puzzle, None
        miss = miss_of(puzzle, order, deadline)
        if miss and (not self.nearest or miss.distance < self.nearest[0].distance):
            self.nearest = miss, puzzle
        return puzzle, miss


def miss_of(puzzle: Puzzle, order: Order, deadline: Deadline) -> Miss | None:
    """The first wish that a sound puzzle does not meet. The cheapest to test come first."""
    trail = follow(puzzle, "expert", deadline, survey=True, rulebook=order.rulebook)
    level, score, berths = grade(trail)
    if level != order.level:
        return Miss(4, -1, f"the nearest was of level {level}")
    low, high = order.score or (score, score)
    if not low <= score <= high:
        return Miss(3, score - (high if score > high else low), f"the nearest score was {score}")
    if order.short_trials and berths > SHORT_BERTHS:
        return Miss(2, berths, "too much was left to trials")
    if not (order.crux or order.short_trials or order.max_words is not None):
        return None
    explanation = explained(puzzle, "cases", order.rulebook, deadline)
    words = size_of(explanation.steps).words
    if order.crux and (fault := _crux_fault(order.crux, explanation, trail)):
        return Miss(2, 0, fault)
    if order.short_trials and not _trials_are_short(explanation.steps):
        return Miss(1, words, "the trials were long")
    if order.max_words is not None and words > order.max_words:
        return Miss(1, words - order.max_words, f"the shortest proof had {words} words")
    return None


def _trials_are_short(steps: Sequence[Step]) -> bool:
    trials = [step for step in steps if step.cases]
    return size_of(trials).suppositions <= _SHORT_SUPPOSITIONS and all(
        step.technique != NESTED_TRIAL.key and size_of([step]).words <= _SHORT_WORDS
        for step in trials
    )


def _crux_fault(key: str, explanation: Explanation, trail: Trail) -> str:
    steps, level = explanation.steps, explanation.level
    crux = next(cruxes(explanation, trail), None)
    if not crux or crux.stride.technique != key:
        return f"in none was {key} the step that the level cannot do without"
    hard = [s for s in steps if s.level == level and (level != "basic" or s.technique == key)]
    if len(hard) > _MOST_HARD_STEPS or hard[0] is steps[0] or hard[-1] is steps[-1]:
        return f"where {key} was needed, the opening or the run home was not easy"
    return ""
