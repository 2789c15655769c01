"""Write puzzles in a format, refusing by name what the format cannot express."""

from collections.abc import Callable, Iterable, Iterator

from fathom_asp.formats.entry import Inexpressible, Place, Solver
from fathom_asp.formats.registry import FORMATS, Format, named
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import SHIP, Puzzle, marked_cells


def write_puzzles(
    puzzles: Iterable[Puzzle],
    format: str,
    *,
    solver: Solver | None = None,
    refuse: Callable[[Puzzle, InputError], None] | None = None,
) -> Iterator[str]:
    """Yield the output in chunks, one a puzzle plus any footer.

    A puzzle that the format cannot express raises InputError, or is passed to `refuse` and
    skipped. Several puzzles for a format that holds one always raise, before any output.
    `solver` returns up to two solutions, for the formats that hold one.
    """
    target = named(format)
    count, only = 0, ""
    for puzzle in puzzles:
        try:
            _check_expressible(puzzle, target)
            lines = target.module.write(puzzle, Place(count + 1, solver))
            chunk = "".join(f"{line}\n" for line in lines)
        except Inexpressible as feature:
            error = InputError(f"the {format} format cannot express {feature}")
            if refuse is None:
                raise error from None
            refuse(puzzle, error)
            continue
        count += 1
        if target.holds_many:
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
    if count and hasattr(target.module, "footer"):
        yield target.module.footer(count)


def _check_expressible(puzzle: Puzzle, format: Format) -> None:
    tallies = puzzle.rows + puzzle.cols
    if None in tallies and not format.hidden_tallies:
        raise Inexpressible(f"a hidden tally ({puzzle.lines()[tallies.index(None)]})")
    for tally in filter(None, tallies):
        if tally > (most := format.highest_tally):
            line = puzzle.lines()[tallies.index(tally)]
            raise Inexpressible(f"a tally of {tally} ({line}): its tallies go up to {most}")
    for cell, symbol in () if format.unshaped_pieces else marked_cells(puzzle.grid):
        if symbol == SHIP:
            raise Inexpressible(f"a ship piece of unknown shape ({cell})")
