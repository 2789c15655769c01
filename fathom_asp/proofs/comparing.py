"""Set each level of reasoning beside the full search."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import SearchResult, solve
from fathom_asp.engine.soundness import UnsoundRule
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.levels import Level
from fathom_asp.model.position import Fact, grid_facts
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
    started = time.process_time()
    search = solve(puzzle, time_limit=time_limit)
    search_seconds = _since(started)
    givens = grid_facts(puzzle.grid)
    facts: Collection[Fact] = givens
    status: Status = "stuck"
    started = time.process_time()
    results = []
    for level in levels:
        if status == "stuck":
            status, facts = _reason(puzzle, level, facts, deadline, rulebook)
        settled = len({fact.subject for fact in facts if fact.kind != "out"}) - len(givens)
        agrees = _agrees(search, status, facts)
        results.append(LevelResult(level, status, settled, _since(started), agrees))
    cells = puzzle.height * puzzle.width - len(givens)
    return Comparison(cells, tuple(results), search, search_seconds)


def _since(started: float) -> float:
    return round(time.process_time() - started, 4)


def _reason(
    puzzle: Puzzle,
    level: Level,
    known: Collection[Fact],
    deadline: Deadline,
    rulebook: Rulebook | None,
) -> tuple[Status, Collection[Fact]]:
    if level == "cases":
        explanation = explain_by(puzzle, level, deadline, rulebook=rulebook)
        return explanation.status, {*known, *grid_facts(explanation.grid)}
    try:
        fixpoint = propagate(Tiers(puzzle, level, deadline, rulebook), known)
    except UnsoundRule:
        explain_by(puzzle, level, deadline, rulebook=rulebook)  # It can name the step as well.
        raise
    except OutOfTime:
        return "timeout", known
    return "none" if fixpoint.broken else "solved" if fixpoint.solved else "stuck", fixpoint.facts


def _agrees(search: SearchResult, status: Status, facts: Collection[Fact]) -> bool | None:
    if not all(fact.holds_in(solution) for solution in search.solutions for fact in facts):
        return False
    if search.status == "timeout":
        return None
    claims = {"solved": "unique", "none": "none", "multiple": "multiple"}
    return claims.get(status, search.status) == search.status
