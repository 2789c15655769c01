"""Say how hard a puzzle is."""

from dataclasses import dataclass
from typing import Any

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import Search, SearchStatus
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import size_of
from fathom_asp.setter.paths import Stride, cruxes, stride
from fathom_asp.setter.scoring import Bottleneck, bottlenecks, grade
from fathom_asp.setter.techniques import Use, uses
from fathom_asp.setter.trail import Trail, follow

_SHORT_PROOF_BERTHS = 80
"""With more berths than this left to suppositions, the proof takes many times the rating's time."""


@dataclass(frozen=True)
class Rating:
    """Only a puzzle with one solution has a `level` and a `score`.

    `techniques` counts the steps of its explanation: all of them if `complete`, or else those
    before the first supposition, or before time ran out. `open_cells` is the number of cells that
    propagation leaves to suppositions. `path` has the effort of each of those steps, `words` their
    length, and `crux` is the one that the level cannot do without, if there is one.
    """

    status: SearchStatus
    level: Level | None = None
    score: float | None = None
    techniques: tuple[Use, ...] = ()
    bottlenecks: tuple[Bottleneck, ...] = ()
    open_cells: int = 0
    complete: bool = False
    path: tuple[Stride, ...] = ()
    crux: Stride | None = None
    words: int = 0

    def to_json(self) -> dict[str, Any]:
        """The rating as `rate --json` prints it, less the puzzle's ID."""
        verdict = {"status": self.status, "level": self.level, "score": self.score}
        if self.level is None:
            return verdict
        return {
            **verdict,
            "techniques": {use.technique: use.steps for use in self.techniques},
            "bottlenecks": [bottleneck.to_json() for bottleneck in self.bottlenecks],
            "open_cells": self.open_cells,
            "complete": self.complete,
            "crux": self.crux and self.crux.technique,
            "crux_step": self.crux and self.crux.step,
            "path": [own.to_json() for own in self.path],
            "words": self.words,
        }


def rate(
    puzzle: Puzzle,
    *,
    full: bool = False,
    rulebook: Rulebook | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Rating:
    """Find the lowest level that finishes the puzzle, its score, path, crux and bottlenecks.

    A long proof by cases is written out, to count its techniques, only with `full`.
    """
    if plain_cause(puzzle):
        return Rating("none")
    deadline = Deadline(time_limit)
    try:
        trail = follow(puzzle, "expert", deadline, survey=True, rulebook=rulebook)
        if (status := _status(puzzle, trail, deadline)) != "unique":
            return Rating(status)
        level, score, berths = grade(trail)
    except OutOfTime:
        return Rating("timeout")
    explanation = explain_by(
        puzzle,
        level if full or berths <= _SHORT_PROOF_BERTHS else "expert",
        deadline,
        rulebook=rulebook,
    )
    book, late, crux = trail.tiers.rulebook, explanation.status == "timeout", None
    try:
        crux = None if late else next((own.stride for own in cruxes(explanation, trail)), None)
    except OutOfTime:
        late = True
    used = uses(explanation, book)
    if crux and all(use.technique != crux.technique for use in used):
        used += (Use(crux.technique, crux.name, crux.level, 1),)
    strides = (stride(step, book) for step in explanation.steps)
    return Rating(
        status="timeout" if late else "unique",
        level=level,
        score=score,
        techniques=used,
        bottlenecks=tuple(bottlenecks(trail)),
        open_cells=trail.end.board.blank.bit_count(),
        complete=explanation.status == "solved",
        path=tuple(crux if crux and crux.step == own.step else own for own in strides),
        crux=crux,
        words=size_of(explanation.steps).words,
    )


def level_needed(puzzle: Puzzle, deadline: Deadline, rulebook: Rulebook | None) -> Level | None:
    """The level of `rate` alone; None unless there is one solution. Raises OutOfTime."""
    if plain_cause(puzzle):
        return None
    trail = follow(puzzle, "expert", deadline, survey=True, rulebook=rulebook)
    return grade(trail)[0] if _status(puzzle, trail, deadline) == "unique" else None


def _status(puzzle: Puzzle, trail: Trail, deadline: Deadline) -> SearchStatus:
    if trail.end.solved or trail.end.broken:
        return "unique" if trail.end.solved else "none"
    cells = trail.tiers.frame.ship_and_water(trail.end.board.marks)
    found = Search(puzzle, deadline).solutions(2, *cells)
    return "multiple" if found[1:] else "unique" if found else "none"
