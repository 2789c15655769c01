"""Show the user what was read, or why it is refused."""

from textwrap import indent

from fathom_asp.formats import write_puzzles
from fathom_asp.formats.entry import Entry
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.pictures.choosing import Reading


def parse(entry: Entry) -> Puzzle:
    """The puzzle of the reading that is the entry's `value`."""
    reading: Reading = entry.value
    page = f" on page {reading.page}" if reading.page else ""
    text = indent("".join(write_puzzles([reading.puzzle], "text")), "    ")
    if reading.problem:
        notes = "".join(f"{note[0].upper()}{note[1:]}.\n" for note in reading.notes)
        raise InputError(
            f"no reading of the puzzle{page} works; in the best, {reading.problem}",
            advice=f"{notes}Save this as a text file, and mend it by the picture:\n\n{text}",
        )
    entry.notes += [f"read{page} as\n\n{text}", *reading.notes]
    return reading.puzzle
