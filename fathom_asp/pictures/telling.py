"""Show the user what was read, or why it is refused."""

from textwrap import indent

from fathom_asp.formats import write_puzzles
from fathom_asp.formats.entry import Entry
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle, whole
from fathom_asp.pictures.choosing import Reading


def parse(entry: Entry, as_game: bool) -> Puzzle:
    """The puzzle of the reading that is the entry's `value`. A game's marks may be guessed."""
    reading: Reading = entry.value
    page = f" on page {reading.page}" if reading.page else ""
    text = indent("".join(write_puzzles([whole(reading.puzzle)], "text")), "    ")
    if reading.problem:
        notes = "".join(f"{note[0].upper()}{note[1:]}.\n" for note in reading.notes)
        raise InputError(
            f"no reading of the puzzle{page} works; in the best, {reading.problem}",
            advice=f"{notes}Save this as a text file, and mend it by the picture:\n\n{text}",
        )
    entry.notes += [f"read{page} as\n\n{text}", *reading.notes]
    if reading.guess and as_game:
        entry.notes.append(reading.guess)
    elif reading.guess:
        entry.notes.append(
            "this looks like a game in progress, whose marks are read as givens;"
            " `fathom-asp hint` checks them"
        )
    return reading.game if as_game else reading.puzzle
