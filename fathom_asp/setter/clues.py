"""A puzzle's clues, one at a time: a cell stands for its given, and a line for its tally."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from fathom_asp.engine.search import Search, find_solutions
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.names import PIECE_NAMES, listed
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import SHIP, UNKNOWN, Grid, Puzzle, symbol_at, with_symbols

Clue = Cell | Line

_MOST_NAMED = 6


@dataclass(frozen=True)
class Clues:
    """Some of a puzzle's clues, with `phrases` that name them all."""

    givens: tuple[Cell, ...]
    tallies: tuple[Line, ...]
    phrases: tuple[str, ...]

    @classmethod
    def of(cls, puzzle: Puzzle, clues: Collection[Clue], *, brief: bool = False) -> "Clues":
        """If `brief`, many givens share one phrase."""
        givens = tuple(sorted(clue for clue in clues if isinstance(clue, Cell)))
        tallies = tuple(clue for clue in clues if isinstance(clue, Line))
        phrases = [given_name(cell, symbol_at(puzzle.grid, cell)) for cell in givens]
        if brief and len(givens) > _MOST_NAMED:
            phrases = [_many_givens(puzzle, givens)]
        for vertical, axis in ((False, "row"), (True, "column")):
            lines = [line for line in tallies if line.vertical == vertical]
            numbers = listed(line.number for line in lines)
            if len(lines) == 1:
                phrases.append(f"the tally of {lines[0]}, which is {puzzle.tally(lines[0])}")
            elif len(lines) == len(puzzle.cols if vertical else puzzle.rows):
                phrases.append(f"the tallies of all {len(lines)} {axis}s")
            elif lines:
                phrases.append(f"the tallies of {axis}s {numbers}")
        return cls(givens, tallies, tuple(phrases))

    def to_json(self) -> dict[str, Any]:
        return {
            "givens": [list(cell) for cell in self.givens],
            "rows": [line.number for line in self.tallies if not line.vertical],
            "cols": [line.number for line in self.tallies if line.vertical],
            "text": "; ".join(self.phrases),
        }


def _many_givens(puzzle: Puzzle, givens: Collection[Cell]) -> str:
    others = sorted(set(puzzle.givens()).difference(givens))
    if len(others) >= len(givens):
        return f"the givens at {listed(givens)}"
    exceptions = f", except at {listed(others)}" if others else ""
    return f"any of the {len(givens) + len(others)} givens{exceptions}"


def shown_tallies(puzzle: Puzzle) -> list[Line]:
    return [line for line in puzzle.lines() if puzzle.tally(line) is not None]


def piece_name(symbol: str) -> str:
    return "ship piece" if symbol == SHIP else PIECE_NAMES[symbol]


def given_name(cell: Cell, symbol: str) -> str:
    return f"the {piece_name(symbol)} at {cell}"


def with_givens(puzzle: Puzzle, givens: Iterable[tuple[Cell, str]]) -> Puzzle:
    return replace(puzzle, grid=with_symbols(puzzle.grid, givens), marks=None)


def with_tallies(puzzle: Puzzle, changes: Iterable[tuple[Line, int | None]]) -> Puzzle:
    rows, cols = list(puzzle.rows), list(puzzle.cols)
    for line, tally in changes:
        (cols if line.vertical else rows)[line.number - 1] = tally
    return replace(puzzle, rows=tuple(rows), cols=tuple(cols))


def without(puzzle: Puzzle, clues: Collection[Clue]) -> Puzzle:
    bare = with_givens(puzzle, ((clue, UNKNOWN) for clue in clues if isinstance(clue, Cell)))
    return with_tallies(bare, ((clue, None) for clue in clues if isinstance(clue, Line)))


def with_implied_tallies(puzzle: Puzzle) -> Puzzle:
    """Fill in the hidden tallies that the fleet's total gives away: the search is bad at sums."""
    implied: list[tuple[Line, int]] = []
    for vertical, tallies in ((False, puzzle.rows), (True, puzzle.cols)):
        hidden = [Line(vertical, n) for n, tally in enumerate(tallies, 1) if tally is None]
        left = sum(puzzle.fleet) - sum(tally or 0 for tally in tallies)
        if left == 0 or (len(hidden) == 1 and 0 < left <= len(puzzle.cells(hidden[0]))):
            implied += ((line, left) for line in hidden)
    return with_tallies(puzzle, implied)


def as_deadline(time_limit: float | Deadline | None) -> Deadline:
    """A caller's own deadline lets it cancel the work."""
    if not isinstance(time_limit, int | float | Deadline | None):
        raise InputError(f"the time limit must be a number of seconds, not {time_limit!r}")
    return time_limit if isinstance(time_limit, Deadline) else Deadline(time_limit)


def solutions_of(
    puzzle: Puzzle, deadline: Deadline, limit: int = 2, patience: int | None = None
) -> list[Grid]:
    return find_solutions(with_implied_tallies(puzzle), deadline, limit, patience=patience)


def is_sound(puzzle: Puzzle, deadline: Deadline) -> bool:
    return len(solutions_of(puzzle, deadline)) == 1


def solutions_showing(search: Search, frame: Frame, cell: Cell, symbol: str) -> list[Grid]:
    """Up to two of the solutions that would be left if this given were added."""
    found: list[Grid] = []
    for way in frame.readings(cell, symbol):
        found += search.solutions(2 - len(found), *frame.ship_and_water(way))
    return found
