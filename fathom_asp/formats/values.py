"""The numbers and words that all formats are made of: checked when read, and written back."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import MAX_SIDE

Tallies = tuple[int | None, ...]

_SHOWN = re.compile("[0-9]{1,4}( [0-9]{1,4})*")


def quoted(text: str) -> str:
    """A piece of the input, made short and safe enough for a message."""
    return repr(str(text) if len(text) <= 30 else text[:30] + "...")


def on_one_line(name: str) -> str:
    """A name for a format that has no way to write a tab or a line break."""
    return printable(re.sub(r"[\t\r\n]+", " ", name))


def whole(word: str, what: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise InputError(f"{what} must be a whole number, not {quoted(word)}")
    if len(word) > 12:
        raise InputError(f"{what} is far too large: {quoted(word)}")
    return int(word)


def check_side(length: int, lines: str) -> int:
    if not 1 <= length <= MAX_SIDE:
        raise InputError(f"the board has {length} {lines}; a side is 1 to {MAX_SIDE}")
    return length


def side(word: str, lines: str) -> int:
    """The number of `rows` or `columns`."""
    return check_side(whole(word, f"the number of {lines}"), lines)


def check_count(found: Sequence[object], wanted: int, what: str) -> None:
    if len(found) != wanted:
        raise InputError(f"expected {wanted} {what}, found {len(found)}")


def tallies(
    words: Sequence[str], axis: str, count: int | None = None, hidden: Iterable[str] = ()
) -> Tallies:
    """The tallies of each `row` or `column`; `hidden` lists the words that stand for none."""
    if count is not None:
        check_count(words, count, f"{axis} tallies")
    check_side(len(words), f"{axis}s")
    blanks = set(hidden)
    return tuple(None if word in blanks else whole(word, f"a {axis} tally") for word in words)


def undashed(text: str) -> str:
    """A list that is written `4-3-3-2`, with spaces."""
    dashed = re.fullmatch(r"\s*[0-9]{1,2}(-[0-9]{1,2}){2,}\s*", text)
    return text.replace("-", " ") if dashed else text


def total(words: Sequence[str]) -> int | None:
    """The sum of these tallies, if there are any and all are shown."""
    shown = words and _SHOWN.fullmatch(" ".join(words))
    return sum(map(int, words)) if shown else None


def is_lettering(words: Sequence[str]) -> bool:
    """Whether these only name the lines: A, B, C."""
    return [word.lower() for word in words] == [*ascii_lowercase[: len(words)]]


def is_numbering(words: Sequence[str]) -> bool:
    """Whether these only count the lines: from 0 or 1, perhaps by their last digit."""
    start = int(words[0]) if words[1:] and words[0] in ("0", "1") else None
    return start is not None and any(
        all(word == str(place % base) for place, word in enumerate(words, start))
        for base in (100, 10)
    )


def joined(values: Iterable[object], between: str = " ", hidden: str = "-") -> str:
    return between.join(hidden if value is None else str(value) for value in values)


def encodable(text: str) -> str:
    """JSON can escape half a surrogate pair, which no file or terminal takes."""
    return text.encode(errors="replace").decode()


def unsupported(variant: str) -> InputError:
    return InputError(f"{variant}: only classic Battleships with straight ships is supported")
