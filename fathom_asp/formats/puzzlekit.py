"""puzzlekit's text (size and counts, column tallies, row tallies, grid), and its collections."""

from collections.abc import Iterator

from fathom_asp.formats import fleets, json
from fathom_asp.formats.cells import COMPASS, compass_row
from fathom_asp.formats.entry import Entry, InputLine, Lines, Place, in_runs
from fathom_asp.formats.values import encodable, joined, quoted, side, tallies
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = (
    r"\A(?![^:=]*[:=])\d+ \d+( \d+)+(\n[\d -]+){2}\n(?i:[-xomnswe ]+)$",
    r'\A\{(?![\s\S]*"grid")[\s\S]{0,2000}?"data": ?\{\s*"[^"]*": ?\{[^{}]*"problem"',
)


def entries(text: str) -> Iterator[Entry]:
    if not text.lstrip().startswith("{"):
        yield from in_runs(text, lambda first: 3 + side(first.words()[0], "rows"))
        return
    for whole in json.entries(text):
        collection = json.decoded(whole)
        if not isinstance(collection, dict) or not isinstance(collection.get("data"), dict):
            raise InputError('a puzzlekit collection is an object with the key "data"')
        for name, record in collection["data"].items():
            yield Entry("", whole.line, (encodable(name), record))


def parse(entry: Entry) -> Puzzle:
    if entry.value is None:
        return _puzzle(entry.lines(), entry, None)
    name, record = entry.value
    try:
        if not isinstance(record, dict) or not isinstance(record.get("problem"), str):
            raise InputError('there is no "problem"')
        return _puzzle(Entry(record["problem"]).lines(), entry, name)
    except InputError as error:
        place = f"entry {quoted(name)}" + (f", line {error.line} of its text" if error.line else "")
        raise InputError(f"{place}: {error.cause}", advice=error.advice) from None


def _puzzle(text: list[InputLine], entry: Entry, name: str | None) -> Puzzle:
    with Lines(text) as lines:
        words = lines.next("the size").words()
        if len(words) < 3:
            raise InputError("the first line must give the height, the width and the ship counts")
        height, width = side(words[0], "rows"), side(words[1], "columns")
        fleet = fleets.from_counts(words[2:])
        cols = tallies(lines.next("the column tallies").words(), "column", width, "-")
        rows = tallies(lines.next("the row tallies").words(), "row", height, "-")
        grid = tuple(compass_row(line, width) for line in lines.rest(height, "rows of cells"))
    return Puzzle(rows, cols, fleets.settled(entry, fleet, rows, cols), grid, name)


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    head = [puzzle.height, puzzle.width, *fleets.counts_of(puzzle.fleet, at_least=5)]
    yield from map(joined, (head, puzzle.cols, puzzle.rows))
    yield from COMPASS.write_rows(puzzle.grid, " ")
