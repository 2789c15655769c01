"""Short ways to read and write, and the puzzle that most tests type out."""

from dataclasses import replace
from itertools import islice

from fathom_asp.formats import write_puzzles
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.sources.reading import read_entries
from tests.enumerator import solutions

COVE = Puzzle(
    rows=(4, 0, 2, 1, 1, 2),
    cols=(3, 1, 1, 2, 0, 3),
    fleet=(3, 2, 2, 1, 1, 1),
    grid=(".#....", "......", "^...~.", "......", "......", "...o.v"),
)


def everything(data, **options):
    """Each entry, and a fault of the whole input as a last item."""
    items = []
    try:
        items.extend(read_entries(data, "input", **options))
    except InputError as error:
        items.append(error)
    return items


def read_one(data, **options):
    [item] = everything(data, **options)
    if isinstance(item, InputError):
        raise item
    return item


def error_of(data, **options):
    [item] = everything(data, **options)
    assert isinstance(item, InputError), f"read as {item}"
    return item


def solved(puzzle):
    return list(islice(solutions(puzzle), 2))


def written(puzzle, format, solver=solved):
    return "".join(write_puzzles([puzzle], format, solver=solver))


def bare(puzzle):
    """Without names and marks. An error is passed through, to show in a failed comparison."""
    if isinstance(puzzle, InputError):
        return str(puzzle)
    return replace(puzzle, id=None, title=None, author=None, marks=None)
