"""The University of Toronto's CSC384 files. Both symbol sets are read; arrows are written."""

from collections.abc import Iterator

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry, InputLine, Lines, in_runs, on_line
from fathom_asp.formats.values import check_side, grid_row, tallies
from fathom_asp.formats.writing import (
    Inexpressible,
    Place,
    as_lines,
    forbid_hidden_tallies,
    forbid_tallies_over,
    forbid_unshaped_pieces,
    inverse,
    joined,
)
from fathom_asp.model.names import ship_name
from fathom_asp.model.puzzle import UNKNOWN, Puzzle

SIGNATURES = (r"\A(\d+\n){3}(?i:[0WSLRTBM.<>^v]+)$",)

LETTERS = dict(zip("0WSLRTBM", ".~o<>^v#", strict=True))
_ARROWS = dict(zip("0.S<>^vM", ".~o<>^v#", strict=True))
_SYMBOLS = LETTERS | _ARROWS | {"V": "v"}


def entries(text: str) -> Iterator[Entry]:
    return in_runs(text, lambda first: 3 + _length(first, "rows"))


def _length(line: InputLine, lines: str) -> int:
    check_side(len(line.text), lines)
    return len(line.text)


def parse(entry: Entry) -> Puzzle:
    lines = Lines(entry.lines())
    with lines.next("the row tallies") as line:
        rows = tallies(line.text, "row")
    with lines.next("the column tallies") as line:
        cols = tallies(line.text, "column")
    with lines.next("the ship counts") as line:
        fleet = fleets.from_counts(line.text[:100])
    grid = []
    for line in lines.rest(len(rows), "rows of cells"):
        with on_line(line.number):
            grid.append(grid_row(line.text.upper(), _SYMBOLS, len(cols)))
    if UNKNOWN not in "".join(grid) and "." in entry.text:
        entry.notes.append("in CSC384 files '.' is water and '0' is unknown: no cell is unknown")
    return Puzzle(rows, cols, fleets.settled(entry, fleet, rows, cols), tuple(grid))


def write(puzzle: Puzzle, place: Place, symbols: dict[str, str] = _ARROWS) -> str:
    forbid_hidden_tallies(puzzle)
    forbid_tallies_over(9, puzzle)
    forbid_unshaped_pieces(puzzle)
    if puzzle.height != puzzle.width:
        raise Inexpressible(f"a board that is not square ({puzzle.height}x{puzzle.width})")
    counts = fleets.counts_of(puzzle.fleet, at_least=4)
    if (most := max(counts)) > 9:
        ships = ship_name(counts.index(most) + 1, most)
        raise Inexpressible(f"a fleet with {most} {ships}: its counts go up to 9")
    theirs = inverse(symbols)
    cells = (map(theirs.get, row) for row in puzzle.grid)
    return as_lines(joined(line, "") for line in (puzzle.rows, puzzle.cols, counts, *cells))
