"""Our text format, and the many ways in which people type and save a picture of a puzzle."""

import json
from collections.abc import Iterator

from fathom_asp.formats import fleet_text, fleets
from fathom_asp.formats.entry import Entry, Place
from fathom_asp.formats.values import joined
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = (r"^(?i:fleet|rows) ?:|[.~_<>^#*|-] [\d?]+$|^[\d?]+ [.~_<>|-]|^[\d?]+( [\d?]+)+$",)


def entries(text: str) -> Iterator[Entry]:
    from fathom_asp.formats.text import document, grouping, keys, meaning

    earlier: meaning.Earlier = {}
    before: list[document.Part] = []
    key: list[document.Part] = []
    for group in grouping.puzzles(document.parts(text)):
        notes, before = grouping.doubts(before, group), group
        first = group[0].line
        typed = {line.number: line.typed for part in group for line in part.lines}
        # Only excerpts for errors are taken from the text; a vast gap need not be filled in.
        lines = range(first, min(max(typed), first + 10_000) + 1)
        own = "\n".join(typed.get(line, "") for line in lines)
        key = keys.among(group) or key
        yield Entry(own, first, (group, earlier, key), notes=notes)


def parse(entry: Entry) -> Puzzle:
    from fathom_asp.formats.text.meaning import read_puzzle

    noted = entry.notes[:]
    try:
        return read_puzzle(entry, *entry.value)
    except InputError:
        from fathom_asp.formats.text.margins import with_a_margin

        if puzzle := with_a_margin(entry, noted):
            return puzzle
        raise


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    names = {"id": puzzle.id, "title": puzzle.title, "author": puzzle.author}
    misleading = fleets.meant_as_counts(puzzle.fleet, puzzle.rows, puzzle.cols)
    across = joined(puzzle.cols, hidden="?").split()
    down = joined(puzzle.rows, hidden="?").split()
    pitch, margin = max(map(len, across)), max(map(len, down)) + 2

    def spread(cells: str | list[str]) -> str:
        return " ".join(cell.rjust(pitch) for cell in cells)

    if place.position > 1:
        yield ""
    yield from (f"{key}: {_written(name)}" for key, name in names.items() if name is not None)
    yield f"fleet: {fleet_text.in_words(puzzle.fleet) if misleading else joined(puzzle.fleet)}\n"
    yield from (spread(row) + n.rjust(margin) for row, n in zip(puzzle.grid, down, strict=True))
    yield spread(across)


def _written(name: str) -> str:
    """A name as it is, or as a JSON string where it would not be read back the same."""
    if name and name.isprintable() and name == name.strip(",;* ") and not set(name) & set('%"'):
        return name
    escaped = json.dumps(name, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in escaped)
