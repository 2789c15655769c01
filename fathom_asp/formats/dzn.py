"""MiniZinc data for CSPLib's model."""

from collections.abc import Iterator
from typing import Any

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import Alphabet, blank_grid
from fathom_asp.formats.entry import Entry, Place, Unread, on_line
from fathom_asp.formats.syntax import parse_tree, tallies_in
from fathom_asp.formats.values import check_count, joined, side, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = (r"(^|; ?)(maxship ?=\s*\d+|(rowsum|colsum) ?=\s*\[[\d,\s]*\])\s*;",)

_SYMBOLS = Alphabet("01234567", ".~o<>^v#")
_KINDS = {
    **dict.fromkeys(("height", "width", "maxship"), "number"),
    **dict.fromkeys(("ship", "rowsum", "colsum"), "list"),
    "hint": "matrix",
}
_ADVICE = "The data is assignments such as  rowsum = [2,0,1];  and  hint = [| 0,0 | 0,0 |];"


def parse(entry: Entry) -> Puzzle:
    values, lines = _assignments(entry)
    sides = []
    for name, axis in (("height", "rows"), ("width", "columns")):
        if name in values:
            with on_line(lines[name]):
                sides.append(side(values[name][0], axis))
    for name in ("ship", "rowsum", "colsum"):
        if name not in values:
            raise InputError(f"there is no assignment to {name}", advice=_ADVICE)
    rows, cols = tallies_in(values["rowsum"], "row"), tallies_in(values["colsum"], "column")
    # The model mixes up height and width, so they may stand either way round.
    if len(sides) == 2 and sorted(sides) != sorted((len(rows), len(cols))):
        raise InputError(
            f"height and width do not fit {len(rows)} row and {len(cols)} column tallies",
            line=lines["height"],
        )
    with on_line(lines["ship"]):
        if "maxship" in values:
            check_count(values["ship"], whole(values["maxship"][0], "maxship"), "ship counts")
        fleet = fleets.settled(entry, fleets.from_counts(values["ship"]), rows, cols)
    grid = blank_grid(len(rows), len(cols))
    if "hint" in values:
        with on_line(lines["hint"]):
            check_count(values["hint"], len(rows), "rows in hint")
        grid = tuple(_row(row.children, len(cols)) for row in values["hint"])
    return Puzzle(rows, cols, fleet, grid)


def _assignments(entry: Entry) -> tuple[dict[str, list[Any]], dict[str, int]]:
    """What is assigned to each name, and on which line."""
    values, lines = {}, {}
    for assignment in parse_tree("dzn", entry, _ADVICE).children:
        name, value = assignment.children
        if name in values:
            raise InputError(f"{name} is assigned twice", line=name.line)
        if name in _KINDS:
            if value.data != _KINDS[name]:
                raise InputError(f"{name} must be a {_KINDS[name]}", line=name.line)
            values[str(name)], lines[str(name)] = value.children, name.line
        else:
            entry.notes.append(Unread(f"the assignment to {name[:30]} is ignored"))
    return values, lines


def _row(codes: list[Any], width: int) -> str:
    with on_line(codes[0].line):
        return _SYMBOLS.read_row(list(map(str, codes)), width)


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    yield f"height = {puzzle.height};"
    yield f"width = {puzzle.width};"
    yield f"maxship = {puzzle.fleet[0]};"
    yield f"ship = [{joined(fleets.counts_of(puzzle.fleet), ',')}];"
    yield "hint = [|"
    yield " |\n".join(_SYMBOLS.write_rows(puzzle.grid, ", ")) + " |];"
    yield f"rowsum = [{joined(puzzle.rows, ',')}];"
    yield f"colsum = [{joined(puzzle.cols, ',')}];"
