"""Show the user what was read, or why it is refused."""

from textwrap import indent

from fathom_asp.formats import write_puzzles
from fathom_asp.model.errors import InputError
from fathom_asp.pictures.choosing import Reading


def account(reading: Reading) -> list[str]:
    return [f"read{_page(reading)} as\n\n{_text(reading)}", *reading.notes]


def refusal(reading: Reading) -> InputError:
    notes = "".join(f"{note[0].upper()}{note[1:]}.\n" for note in reading.notes)
    return InputError(
        f"no reading of the puzzle{_page(reading)} works; in the best, {reading.problem}",
        advice=f"{notes}Save this as a text file, and mend it by the picture:\n\n{_text(reading)}",
    )


def _page(reading: Reading) -> str:
    return f" on page {reading.page}" if reading.page else ""


def _text(reading: Reading) -> str:
    return indent("".join(write_puzzles([reading.puzzle], "text")), "    ")
