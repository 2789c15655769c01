"""Turn an input into puzzles: settle its format, read each entry, and place each error."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.loading import as_text, check_size
from fathom_asp.formats.registry import FORMATS, Format, named
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed, printable
from fathom_asp.model.puzzle import Puzzle

MAX_BAD_IN_A_ROW = 1000
_HEAD = 65536
_EXCERPT = 160


def read_entries(
    data: bytes | str,
    source: str,
    *,
    format: str | None = None,
    fleet: Sequence[int] | None = None,
    default_fleet: Sequence[int] | None = None,
    note: Callable[[str], None] | None = None,
) -> Iterator[Puzzle | InputError]:
    """Yield each entry of an input as a puzzle or as its error. A fault of the whole is raised.

    `format` overrides detection and `fleet` the input's own; `default_fleet` serves where none is
    stated. `note` is told of all that is assumed.
    """
    text = ""
    try:
        ships = tuple(fleet) if fleet else None
        chosen, data = format_of(data, format, ships)
        text = data if isinstance(data, str) else ""
        read = failures = 0
        for entry in chosen.module.entries(data):
            entry.default_fleet = tuple(default_fleet or ())
            item = _parsed(chosen, entry, ships)
            if isinstance(item, InputError):
                failures += 1
                if failures > MAX_BAD_IN_A_ROW:
                    raise InputError(f"gave up after {MAX_BAD_IN_A_ROW} bad entries in a row")
                _place(item, source, entry)
            else:
                failures = 0
                if note:
                    for remark in entry.notes:
                        place = source if chosen.binary else f"{source}, line {entry.line}"
                        note(f"{place}: {remark}")
            read += 1
            yield item
        if not read:
            raise InputError("no puzzle found")
    except InputError as error:
        _place(error, source, Entry(text))
        raise


def format_of(
    data: bytes | str, name: str | None = None, fleet: fleets.Fleet | None = None
) -> tuple[Format, bytes | str]:
    """The format named or else detected, and the input as that format takes it."""
    check_size(data)
    chosen = named(name) if name else binary_format(data)
    if chosen and chosen.binary:
        return chosen, data
    text = as_text(data)
    head = _head(text)
    return chosen or _detected(text, head, fleet), text


@contextmanager
def placing_errors(source: str, text: str) -> Iterator[None]:
    """Give an error in the block its source, and its line's excerpt."""
    try:
        yield
    except InputError as error:
        _place(error, source, Entry(text))
        raise


def binary_format(data: bytes | str) -> Format | None:
    binary = (format for format in FORMATS if format.binary and not isinstance(data, str))
    return next((format for format in binary if data.startswith(format.module.SIGNATURES)), None)


def _head(text: str) -> str:
    """The start of the input, from its first line that is not blank or a comment."""
    first = re.search(r"(?m)^[^\S\n]*([^\s%])", text)
    if first is None:
        raise InputError("no puzzle found: the input is empty")
    return text[first.start(1) : first.start(1) + _HEAD]


def _detected(text: str, head: str, fleet: fleets.Fleet | None) -> Format:
    # A comment or a title may quote anything.
    head = re.sub(r"(?m)^[ \t]*(%|title:|id:|author:).*", "", head)
    head = re.sub(r"[ \t]+", " ", head)
    head = re.sub(r" ?\n[ \n]*", "\n", head).rstrip(" ")
    fitting = []
    for format in FORMATS:
        signatures = () if format.binary else format.module.SIGNATURES
        if any(re.search(signature, head, re.MULTILINE) for signature in signatures):
            if not format.loose:
                return format
            fitting.append(format)
    if not fitting and re.fullmatch(r"(https?://|www\.)\S*\s*", head):
        raise InputError(
            "this link does not hold a puzzle, and links are never fetched",
            advice="A full puzz.link or Penpa+ link holds one. Otherwise save the puzzle as text.",
        )
    if len(fitting) < 2:
        return fitting[0] if fitting else named("text")
    readings = {format: found for format in fitting if (found := _sample(format, text, fleet))}
    if len(set(readings.values())) > 1:
        names = [format.name for format in readings]
        raise InputError(
            f"this can be read as {listed(names, 'or as')}, with different results",
            advice=f"Choose with {listed((f'--from {name}' for name in names), 'or')}",
        )
    return list(readings)[-1] if readings else fitting[0]


def _sample(format: Format, text: str, fleet: fleets.Fleet | None) -> Puzzle | None:
    """The first puzzle that this format finds near the start of the text, without its names."""
    try:
        for entry in islice(format.module.entries(text), 200):
            if isinstance(puzzle := _parsed(format, entry, fleet), Puzzle):
                return Puzzle(puzzle.rows, puzzle.cols, puzzle.fleet, puzzle.grid)
    except InputError:
        return None
    return None


def _parsed(format: Format, entry: Entry, fleet: fleets.Fleet | None) -> Puzzle | InputError:
    entry.fleet = fleet
    try:
        puzzle: Puzzle = format.module.parse(entry)
        if fleet:
            puzzle = replace(puzzle, fleet=fleet)
            if meant := fleets.meant_as_counts(fleet, puzzle.rows, puzzle.cols):
                entry.notes.append(
                    "--fleet lists ship lengths, but these numbers look like counts;"
                    f' as counts they mean --fleet "{fleets.spelled(meant)}"'
                )
    except InputError as error:
        error.line = None if format.binary else error.line or entry.line
        return error
    return puzzle


def _place(error: InputError, source: str, entry: Entry) -> None:
    error.source = source
    if error.line is None or error.excerpt is not None or error.line < entry.line:
        return
    skipped = error.line - entry.line
    line = entry.text.split("\n", skipped)[-1].partition("\n")[0].strip()
    cut = "..." if len(line) > _EXCERPT else ""
    error.excerpt = printable(line[:_EXCERPT].replace("\t", " ")) + cut
