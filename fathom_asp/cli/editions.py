"""Make many puzzles, no two alike, and keep what was made if the run is cut short."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import in_order
from fathom_asp.engine.propagation import eased
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError, InputError, OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.clues import solutions_of
from fathom_asp.setter.generating import generate
from fathom_asp.setter.symmetry import fingerprint, solution_print
from fathom_asp.setter.workshop import OutOfReach

_MOST_REPEATS = 100
"""This many repeats in a row suggest that a small board has no more puzzles to give."""
_MOST_LIKENESSES = 20
"""And this many that it has no more solutions, so that other givens must do."""


def _make(orders: Sequence[dict[str, Any]], solved: bool, number: int) -> tuple[Puzzle, bytes]:
    """A puzzle, and if it is to be `solved` the print of its solution."""
    order = orders[(number - 1) % len(orders)]
    puzzle = generate(**order, number=number, progress=lambda n: output.show_status(f"Try {n}"))
    if not solved:
        return puzzle, b""
    [solution] = solutions_of(eased(Tiers(puzzle, "basic", Deadline())), Deadline(), 1)
    return puzzle, solution_print(solution)


@dataclass
class Edition:
    """`orders` hold arguments of `generate`, and are taken in turn until there are `count`."""

    orders: Sequence[dict[str, Any]]
    count: int
    jobs: int
    _made: set[bytes] = field(default_factory=set)
    _ending: BaseException | None = None

    def puzzles(self) -> Iterator[Puzzle]:
        try:
            yield from self._different()
        except OutOfTime as error:
            self._ending = OutOfTime(f"{error}. Raise --time-limit, or ask for less.")
        except (FathomError, KeyboardInterrupt) as error:
            self._ending = error

    def refuse(self, _puzzle: Puzzle, error: InputError) -> None:
        """End the run at a puzzle that cannot be written."""
        cause = f"puzzle {len(self._made) + 1} was made, but {error.cause}"
        self._ending = InputError(cause, advice="--to text and --to json hold any puzzle.")

    def close(self) -> int:
        """Once the puzzles are written: the exit code, or the error that cut the run short."""
        if self._ending is None:
            return exits.DONE
        if self._made:
            output.note(f"Kept the {len(self._made)} of {self.count} puzzles that were made.")
        if isinstance(self._ending, OutOfReach):
            output.complain(self._ending)
            return exits.NO
        raise self._ending

    def _different(self) -> Iterator[Puzzle]:
        drawn = self.orders[0].get("layout")
        make = partial(_make, self.orders, self.count > 1 and not drawn)
        numbers, solutions = range(1, 1), set()
        repeats, picky = 0, True
        while missing := self.count - len(self._made):
            numbers = range(numbers.stop, numbers.stop + missing)
            with closing(in_order(make, numbers, self.jobs, census=numbers)) as outcomes:
                for _, outcome in outcomes:
                    if isinstance(outcome, FathomError):
                        raise outcome
                    puzzle, solution = outcome
                    picky = picky and bool(solution) and repeats < _MOST_LIKENESSES
                    clues = fingerprint(puzzle)
                    if not (clues in self._made or (picky and solution in solutions)):
                        yield puzzle
                        if self._ending:
                            return
                        self._made.add(clues)
                        solutions.add(solution)
                        self._log()
                        repeats = 0
                    elif (repeats := repeats + 1) == _MOST_REPEATS:
                        more = "another layout" if drawn else "a larger board"
                        raise InputError(
                            f"the last {repeats} puzzles were all repeats",
                            advice=f"Choose {more}, more --hidden, or a smaller --count.",
                        )

    def _log(self) -> None:
        """Where there can be no progress bar, a line for each puzzle stands in."""
        if self.count > 1 and not output.can_show_status():
            output.note(f"Made {len(self._made)} of {self.count}.")
