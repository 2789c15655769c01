"""Our text format."""

from collections.abc import Iterator

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.fleet_text import parse_fleet
from fathom_asp.formats.values import tallies
from fathom_asp.formats.writing import Place, as_lines, joined
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle


def entries(text: str) -> Iterator[Entry]:
    yield Entry(text)


def parse(entry: Entry) -> Puzzle:
    lines = [line.text.partition("%")[0] for line in entry.lines()]
    fields = {k.lower(): v.strip() for k, colon, v in (x.partition(":") for x in lines) if colon}
    board = [line.split() for line in lines if ":" not in line]
    if len(board) < 2:
        raise InputError("no puzzle found")
    rows = tallies([words[-1] for words in board[:-1]], "row", hidden="?")
    cols = tallies(board[-1], "column", hidden="?")
    fleet = fleets.settled(entry, parse_fleet(fields.get("fleet", "")), rows, cols)
    grid = tuple("".join(words[:-1]) for words in board[:-1])
    return Puzzle(rows, cols, fleet, grid, fields.get("id"), fields.get("title"))


def write(puzzle: Puzzle, place: Place) -> str:
    names = {"id": puzzle.id, "title": puzzle.title, "fleet": joined(puzzle.fleet)}
    head = [f"{key}: {name}" for key, name in names.items() if name]
    pairs = zip(puzzle.grid, puzzle.rows, strict=True)
    rows = [f"{joined(row)}  {joined([tally], hidden='?')}" for row, tally in pairs]
    return as_lines([*head, "", *rows, joined(puzzle.cols, hidden="?")])
