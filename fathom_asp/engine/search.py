"""Full search: find a puzzle's solutions with rules/search.lp."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from fathom_asp.engine.solver import Program, grounded
from fathom_asp.engine.terms import value
from fathom_asp.model.causes import blocks_needed, plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import SHIP, WATER, Grid, Puzzle, shaped, with_symbols
from fathom_asp.system.installation import data_text

SearchStatus = Literal["unique", "multiple", "none", "timeout"]

_OPTIONS = (
    "--models=0",
    # Counts stay native constraints: spelled out as rules, they are ten times the size.
    "--trans-ext=no",
    "--eq=1",
    "--strengthen=local",
    "--heuristic=vsids,85",
    "--sign-def=pos",
)
_LARGE_BOARD_CELLS = 900
"""Past this, grounding and preprocessing can take long enough to hold up the time limit. The
counting rules double that work."""


@dataclass(frozen=True)
class SearchResult:
    """What the search found.

    `solutions` holds up to two. After a timeout it holds those found so far, and proves nothing
    about others. `count` is set when it was asked for and the counting ended in time. `cause` is
    the plain reason for the status `none`, where there is one.
    """

    status: SearchStatus
    solutions: tuple[Grid, ...] = ()
    count: int | None = None
    cause: str | None = None
    choices: int = 0
    conflicts: int = 0

    def to_json(self) -> dict[str, Any]:
        """The result as `solve --json` prints it, less the puzzle's ID."""
        fields = {
            "status": self.status,
            "solutions": [list(grid) for grid in self.solutions],
            "count": self.count,
            "cause": self.cause,
        }
        return {key: value for key, value in fields.items() if value is not None}


class Search:
    """One puzzle, ground once, for any number of questions. Raises OutOfTime.

    `more` is added to the program.
    """

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, patience: int | None = None, more: str = ""
    ) -> None:
        self._puzzle = puzzle
        options = _OPTIONS if patience is None else (*_OPTIONS, f"--solve-limit={patience}")
        texts = [data_text("rules/search.lp"), puzzle_facts(puzzle), more]
        if counting := _repays_counting(puzzle):
            texts.append(data_text("rules/search_counting.lp"))
        large = puzzle.height * puzzle.width * (1 + counting) > _LARGE_BOARD_CELLS
        self._program = grounded(Program, deadline, "".join(texts), options, apart=large)

    def solutions(
        self, limit: int, ship: Iterable[Cell] = (), water: Iterable[Cell] = ()
    ) -> list[Grid]:
        """Up to `limit` solutions in which these cells are ship and those are water."""
        # A cell with no literal is water in every solution.
        ships = [self._literals.get(f"ship({row},{col})", 0) for row, col in ship]
        waters = [-self._literals.get(f"ship({row},{col})", 0) for row, col in water]
        if limit <= 0 or not all(ships):
            return []
        models = self._program.search([*ships, *filter(None, waters)], limit)
        if not models.exhausted and models.total < limit:
            raise OutOfTime("out of time")
        return [solution_grid(self._puzzle, shown) for shown in models.shown]

    def _classify(self, count: bool) -> SearchResult:
        shown, total, exhausted = self._program.search((), 2, count)
        found = tuple(solution_grid(self._puzzle, atoms) for atoms in shown)
        if not exhausted and (count or total < 2):
            return SearchResult("timeout", found, None, None, *self._program.effort())
        status: SearchStatus = "multiple" if total > 1 else "unique" if total else "none"
        return SearchResult(status, found, total if count else None, None, *self._program.effort())

    @cached_property
    def _literals(self) -> dict[str, int]:
        return self._program.literals("ship", 2)


def _repays_counting(puzzle: Puzzle) -> bool:
    """Whether rules/search_counting.lp is worth grounding.

    It is for a large fleet, or a crowded board with hidden tallies, when little is given.
    """
    blocks = (puzzle.height + 1) // 2 * ((puzzle.width + 1) // 2)
    crowded = None in puzzle.rows + puzzle.cols and 8 * blocks_needed(puzzle.fleet) > 7 * blocks
    pieces = sum(piece != WATER for piece in puzzle.givens().values())
    return (sum(puzzle.fleet) > 25 or crowded) and pieces <= len(puzzle.fleet) / 2


def solution_grid(puzzle: Puzzle, shown: list[str]) -> Grid:
    """The solution that an answer set of rules/search.lp shows."""
    sea = (WATER * puzzle.width,) * puzzle.height
    return shaped(with_symbols(sea, ((value(atom).parts, SHIP) for atom in shown)))


def find_solutions(
    puzzle: Puzzle, deadline: Deadline, limit: int = 2, *, patience: int | None = None
) -> list[Grid]:
    """Up to `limit` solutions; fewer means that there are no more.

    Raises OutOfTime at the deadline, or after `patience` conflicts, which no machine's speed moves.
    """
    return [] if plain_cause(puzzle) else Search(puzzle, deadline, patience).solutions(limit)


def solve(
    puzzle: Puzzle, *, count: bool = False, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> SearchResult:
    """Find the solution and prove it the only one, or find two, or show that there is none.

    `count` goes on to count them all. `time_limit` is in seconds; None means no limit.
    """
    if cause := plain_cause(puzzle):
        return SearchResult("none", count=0 if count else None, cause=cause)
    try:
        return Search(puzzle, Deadline(time_limit))._classify(count)
    except OutOfTime:
        return SearchResult("timeout")
