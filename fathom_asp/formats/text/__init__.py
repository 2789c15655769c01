"""Our text format, and the many ways in which people type and save a picture of a puzzle."""

import json
from collections.abc import Iterator

from fathom_asp.formats import fleet_text, fleets
from fathom_asp.formats.entry import Entry, on_line
from fathom_asp.formats.text import grouping, prose
from fathom_asp.formats.text.fleet_lines import with_fleets_marked
from fathom_asp.formats.text.lines import Kind, Strip, strips
from fathom_asp.formats.text.picture import read_picture
from fathom_asp.formats.values import Tallies
from fathom_asp.formats.writing import Place, as_lines, joined
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = (r"^(?i:fleet|rows) ?:|[.~_<>^#*|-] [\d?]+$|^[\d?]+ [.~_<>|-]|^[\d?]+( [\d?]+)+$",)

_EXAMPLE = """A puzzle is typed as a grid with its tallies to the right and below:
    fleet: 2 1
    . . .  2
    . . .  0
    . . o  1
    1 1 1
If this is another program's format, name it with --from."""


def entries(text: str) -> Iterator[Entry]:
    for group in grouping.puzzles(with_fleets_marked(strips(text))):
        first = group[0].number
        texts = {strip.number: strip.text for strip in group}
        # Only excerpts for errors are taken from the text; a vast gap need not be filled in.
        last = min(group[-1].number, first + 10_000)
        yield Entry("\n".join(texts.get(line, "") for line in range(first, last + 1)), first, group)


def parse(entry: Entry) -> Puzzle:
    lines = prose.with_titles_marked(entry.value)
    fields = _fields(lines)
    if not ({"rows", "cols"} & fields.keys() or any(line.kind is Kind.ROW for line in lines)):
        raise InputError("no puzzle found: there is no grid", advice=_EXAMPLE)
    prose.check_none_between_rows(lines)
    prose.check_no_given_in_words(lines)
    rows, cols, grid = read_picture(lines, fields, entry.notes)
    prose.check_no_row_lost(lines, rows, cols)
    stated: fleets.Fleet = ()
    if "fleet" in fields and not entry.fleet:
        with on_line(fields["fleet"].number):
            stated = _fleet(fields["fleet"].value, rows, cols)
    names = {key: field.value for key, field in fields.items() if field.value or '""' in field.text}
    heading = prose.title_among(lines, "title" not in names, entry.notes)
    fleet = fleets.settled(entry, stated, rows, cols)
    return Puzzle(
        rows, cols, fleet, grid, names.get("id"), names.get("title", heading), names.get("author")
    )


def _fields(lines: list[Strip]) -> dict[str, Strip]:
    fields: dict[str, Strip] = {}
    for line in lines:
        if line.kind is Kind.FIELD:
            key = grouping.key_of(line)
            if fields.setdefault(key, line).value != line.value:
                raise InputError(
                    f"'{key}' is given twice; the first is on line {fields[key].number}",
                    line=line.number,
                )
    return fields


def _fleet(text: str, rows: Tallies, cols: Tallies) -> fleets.Fleet:
    numbers = fleet_text.plain_numbers(text)
    if numbers is None:
        return fleet_text.parse_fleet(text)
    digits = text.strip()
    if len(numbers) == 1 and len(digits) > 2 and digits.isdigit():
        numbers = [int(digit) for digit in digits]  # Run together, as tallies may be.
    if meant := fleets.meant_as_counts(numbers, rows, cols):
        raise InputError(
            f"these numbers look like counts of ships ({fleet_text.in_words(meant)}),"
            " but a fleet lists each ship's length",
            advice=f"Write  fleet: {fleets.spelled(meant)}",
        )
    return fleet_text.from_lengths(numbers) if numbers else ()


def write(puzzle: Puzzle, place: Place) -> str:
    names = {"id": puzzle.id, "title": puzzle.title, "author": puzzle.author}
    misleading = fleets.meant_as_counts(puzzle.fleet, puzzle.rows, puzzle.cols)
    across = joined(puzzle.cols, hidden="?").split()
    down = joined(puzzle.rows, hidden="?").split()
    pitch, margin = max(map(len, across)), max(map(len, down)) + 2

    def spread(cells: str | list[str]) -> str:
        return " ".join(cell.rjust(pitch) for cell in cells)

    return as_lines(
        [
            *([""] if place.position > 1 else []),
            *(f"{key}: {_written(name)}" for key, name in names.items() if name is not None),
            f"fleet: {fleet_text.in_words(puzzle.fleet) if misleading else joined(puzzle.fleet)}",
            "",
            *(spread(row) + n.rjust(margin) for row, n in zip(puzzle.grid, down, strict=True)),
            spread(across),
        ]
    )


def _written(name: str) -> str:
    """A name as it is, or as a JSON string where it would not be read back the same."""
    if name and name.isprintable() and name == name.strip(",;* ") and not set(name) & set('%"'):
        return name
    escaped = json.dumps(name, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in escaped)
