"""Set each level of reasoning beside the full search."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fathom_asp.engine.helper import cpu_seconds
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import SearchResult, solve
from fathom_asp.engine.soundness import UnsoundRule
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import Status


@dataclass(frozen=True)
class LevelResult:
    """`settled` leaves the givens out. `seconds` is CPU time, the easier levels' included.

    `agrees` is None when the search did not get far enough to tell.
    """

    level: Level
    status: Status
    settled: int
    seconds: float
    agrees: bool | None


@dataclass(frozen=True)
class Comparison:
    """`cells` counts those that are not given."""

    cells: int
    levels: tuple[LevelResult, ...]
    search: SearchResult
    search_seconds: float

    def to_json(self) -> dict[str, Any]:
        return {
            "cells": self.cells,
            "levels": [asdict(level) for level in self.levels],
            "search": {
                "status": self.search.status,
                "seconds": self.search_seconds,
                "choices": self.search.choices,
                "conflicts": self.search.conflicts,
            },
        }


def compare(
    puzzle: Puzzle,
    levels: Sequence[Level],
    time_limit: float | None,
    rulebook: Rulebook | None = None,
) -> Comparison:
    """Search, then reason at each level in turn, all within one time limit."""
    deadline = Deadline(time_limit)
    started = cpu_seconds()
    search = solve(puzzle, time_limit=time_limit)
    search_seconds = _since(started)
    frame = Frame(puzzle)
    known, cells = Marks(), frame.start.blank
    status: Status = "stuck"
    started = cpu_seconds()
    results = []
    for level in levels:
        if status == "stuck":
            status, known = _reason(frame, level, known, deadline, rulebook)
        settled, agrees = (known.cells & cells).bit_count(), _agrees(frame, search, status, known)
        results.append(LevelResult(level, status, settled, _since(started), agrees))
    return Comparison(cells.bit_count(), tuple(results), search, search_seconds)


def _since(started: float) -> float:
    return round(cpu_seconds() - started, 4)


def _reason(
    frame: Frame, level: Level, known: Marks, deadline: Deadline, rulebook: Rulebook | None
) -> tuple[Status, Marks]:
    if level == "cases":
        explanation = explain_by(frame.puzzle, level, deadline, rulebook=rulebook)
        return explanation.status, known | frame.read(explanation.grid)
    try:
        end = propagate(Tiers(frame.puzzle, level, deadline, rulebook, frame), known)
    except UnsoundRule:
        explain_by(frame.puzzle, level, deadline, rulebook=rulebook)  # It can name the step too.
        raise
    except OutOfTime:
        return "timeout", known
    return "none" if end.broken else "solved" if end.solved else "stuck", end.board.marks


def _agrees(frame: Frame, search: SearchResult, status: Status, known: Marks) -> bool | None:
    for solution in (frame.start.marked(frame.read(grid)) for grid in search.solutions):
        if known & solution.marks.flipped or known.struck & solution.finished:
            return False
    if search.status == "timeout":
        return None
    claims = {"solved": "unique", "none": "none", "multiple": "multiple"}
    return claims.get(status, search.status) == search.status
