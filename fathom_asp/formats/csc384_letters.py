"""CSC384 files, written with the older set of symbols."""

from collections.abc import Iterator

from fathom_asp.formats import csc384
from fathom_asp.formats.entry import Place
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = ()

entries, parse = csc384.entries, csc384.parse


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    return csc384.write(puzzle, place, csc384.LETTERS)
