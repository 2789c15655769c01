"""Write puzzles in a format, refusing by name what the format cannot express."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fathom_asp.formats.registry import FORMATS, WRITABLE, named
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import SHIP, Grid, Puzzle, marked_cells

Solver = Callable[[Puzzle], Sequence[Grid]]


class Place(NamedTuple):
    """The puzzle's position in the output, from 1, and the caller's solver."""

    position: int
    solver: Solver | None


class Inexpressible(Exception):
    """Raised by a writer, with the feature that its format cannot express."""


def write_puzzles(
    puzzles: Iterable[Puzzle],
    format: str,
    *,
    solver: Solver | None = None,
    refuse: Callable[[Puzzle, InputError], None] | None = None,
) -> Iterator[str]:
    """Yield the output in chunks, one a puzzle plus any header and footer.

    A puzzle that the format cannot express raises InputError, or is passed to `refuse` and
    skipped. Several puzzles for a format that holds one always raise, before any output.
    `solver` returns up to two solutions, for the formats that hold one.
    """
    target = named(format, WRITABLE)
    module = target.module
    count, only = 0, ""
    for puzzle in puzzles:
        try:
            chunk = module.write(puzzle, Place(count + 1, solver))
        except Inexpressible as feature:
            error = InputError(f"the {format} format cannot express {feature}")
            if refuse is None:
                raise error from None
            refuse(puzzle, error)
            continue
        count += 1
        if target.holds_many:
            if count == 1 and hasattr(module, "HEADER"):
                yield module.HEADER
            yield chunk
        elif count == 1:
            only = chunk
        else:
            roomy = listed((other.name for other in FORMATS if other.holds_many), "or")
            raise InputError(
                f"the {format} format holds only one puzzle, and there are several",
                advice=f"Pick one puzzle, or write {roomy}.",
            )
    if only:
        yield only
    if count and hasattr(module, "footer"):
        yield module.footer(count)


def forbid_hidden_tallies(puzzle: Puzzle) -> None:
    for line in puzzle.lines():
        if puzzle.tally(line) is None:
            raise Inexpressible(f"a hidden tally ({line})")


def forbid_tallies_over(most: int, puzzle: Puzzle) -> None:
    for line in puzzle.lines():
        if (tally := puzzle.tally(line) or 0) > most:
            raise Inexpressible(f"a tally of {tally} ({line}): its tallies go up to {most}")


def forbid_unshaped_pieces(puzzle: Puzzle) -> None:
    for cell, symbol in marked_cells(puzzle.grid):
        if symbol == SHIP:
            raise Inexpressible(f"a ship piece of unknown shape ({cell})")


def inverse(symbols: Mapping[str, str]) -> dict[str, str]:
    return {ours: theirs for theirs, ours in symbols.items()}


def joined(values: Iterable[object], between: str = " ", hidden: str = "-") -> str:
    return between.join(hidden if value is None else str(value) for value in values)


def as_lines(lines: Iterable[object]) -> str:
    return "".join(f"{line}\n" for line in lines)
