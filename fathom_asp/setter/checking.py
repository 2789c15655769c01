"""Say whether a puzzle is sound, and what its setter can do about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fathom_asp.engine.search import SearchStatus
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import Grid, Puzzle, differing_cells
from fathom_asp.setter.clashes import minimal_clash
from fathom_asp.setter.clues import (
    Clue,
    Clues,
    as_deadline,
    is_sound,
    shown_tallies,
    solutions_of,
    with_implied_tallies,
    without,
)
from fathom_asp.setter.repairs import Repair, added_givens, single_edits, unlikeliness

_MANY_GIVENS = 4


@dataclass(frozen=True)
class Report:
    """The verdict, with up to two `solutions`, and the advice that goes with it.

    With no solution, `clash` is a minimal set of clues that cannot all hold, and `cause` the plain
    reason, if any. With several, `differences` are the cells in which the two differ. With one,
    `spare` holds the clues that could each be dropped. Each repair's puzzle has exactly one
    solution, and the likeliest comes first. Unless `complete`, time ran out, and the advice is what
    had been found by then.
    """

    status: SearchStatus
    solutions: tuple[Grid, ...] = ()
    repairs: tuple[Repair, ...] = ()
    clash: Clues | None = None
    cause: str | None = None
    differences: tuple[Cell, ...] = ()
    spare: Clues | None = None
    complete: bool = False

    def to_json(self) -> dict[str, Any]:
        """The report as `check --json` prints it, less the puzzle's ID."""
        fields = {
            "status": self.status,
            "solutions": [list(grid) for grid in self.solutions],
            "repairs": [repair.puzzle.to_json() for repair in self.repairs],
            "edits": [repair.to_json() for repair in self.repairs],
            "clash": self.clash and self.clash.to_json(),
            "cause": self.cause,
            "differences": [list(cell) for cell in self.differences] or None,
            "spare": self.spare and self.spare.to_json(),
            "complete": self.complete,
        }
        return {key: value for key, value in fields.items() if value is not None}


def check(puzzle: Puzzle, *, time_limit: float | Deadline | None = DEFAULT_TIME_LIMIT) -> Report:
    """Count the solutions up to two, then work out the advice. `time_limit` is in seconds."""
    deadline = as_deadline(time_limit)
    report = Report("timeout")
    try:
        solutions = tuple(solutions_of(puzzle, deadline))
        advise = (_with_none, _with_one, _with_several)[len(solutions)]
        for fuller in advise(puzzle, solutions, deadline):
            report = fuller
    except OutOfTime:
        return report
    return replace(report, complete=True)


# Each of these yields a fuller report as it learns more, so that the time limit loses nothing.


def _with_none(puzzle: Puzzle, solutions: tuple[Grid, ...], deadline: Deadline) -> Iterator[Report]:
    yield (report := Report("none", solutions, cause=plain_cause(puzzle)))
    # Repairs come first: they are worth more, and a clash can take long to make minimal.
    for repair in single_edits(puzzle, deadline):
        repairs = sorted((*report.repairs, repair), key=unlikeliness)
        yield (report := replace(report, repairs=tuple(repairs)))
    clash = minimal_clash(puzzle, deadline)
    if not clash and not report.cause:
        report = replace(report, cause="the fleet cannot fit on the board without ships touching")
    yield replace(report, clash=Clues.of(puzzle, clash))


def _with_one(puzzle: Puzzle, solutions: tuple[Grid, ...], deadline: Deadline) -> Iterator[Report]:
    whole = with_implied_tallies(without(puzzle, ()))

    def spare_among(clues: Sequence[Clue]) -> Iterator[Sequence[Clue]]:
        # Clues that can go together can each go alone, which settles a filled grid in a few tries.
        if len(clues) == 1 or len(clues) > _MANY_GIVENS:
            rest = with_implied_tallies(without(puzzle, clues))
            if rest == whole or is_sound(rest, deadline):
                yield clues
                return
        if len(clues) > 1:
            yield from spare_among(clues[::2])
            yield from spare_among(clues[1::2])

    spare: list[Clue] = []
    yield Report("unique", solutions, spare=Clues.of(puzzle, spare))
    givens = list(puzzle.givens())
    batches: list[Sequence[Clue]] = [givens[::2], givens[1::2]]
    for clues in batches + [[line] for line in shown_tallies(puzzle)]:
        for found in spare_among(clues):
            spare += found
            yield Report("unique", solutions, spare=Clues.of(puzzle, spare, brief=True))


def _with_several(
    puzzle: Puzzle, solutions: tuple[Grid, ...], deadline: Deadline
) -> Iterator[Report]:
    differences = tuple(differing_cells(*solutions))
    yield (report := Report("multiple", solutions, differences=differences))
    for repair in added_givens(puzzle, deadline):
        repairs = sorted(dict.fromkeys((*report.repairs, repair)), key=lambda r: len(r.cells))
        yield (report := replace(report, repairs=tuple(repairs)))
