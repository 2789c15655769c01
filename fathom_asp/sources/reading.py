"""Turn an input into puzzles: settle whether it is a picture or text, and place each error."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from fathom_asp import pictures
from fathom_asp.formats import fleets, registry
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.loading import as_text, check_size, load
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle

READABLE = (*registry.NAMES, "picture")
MAX_BAD_IN_A_ROW = 1000
_EXCERPT = 160

Parser = Callable[[Entry], Puzzle]


def read(
    path: str | os.PathLike[str], *, format: str | None = None, fleet: Sequence[int] | None = None
) -> Puzzle:
    """The one puzzle in a file. See `read_all`."""
    return _only(read_all(path, format=format, fleet=fleet), os.fspath(path))


def read_all(
    path: str | os.PathLike[str], *, format: str | None = None, fleet: Sequence[int] | None = None
) -> list[Puzzle]:
    """Every puzzle in a file, or in a link or game ID.

    The format is detected unless `format` names it, and `fleet` supplies or overrides the ships'
    lengths. A guess, such as an inferred fleet, is a UserWarning. Raises InputError.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    return _puzzles(*load(os.fspath(path)), format, fleet)


def parse(
    text: str | bytes | Mapping[str, object],
    *,
    format: str | None = None,
    fleet: Sequence[int] | None = None,
) -> Puzzle:
    """The one puzzle that `text` holds. It is never taken for a path. See `read_all`.

    A mapping is read as the JSON object that `Puzzle.to_json` gives.
    """
    if isinstance(text, Mapping):
        try:
            text = json.dumps(dict(text))
        except (TypeError, ValueError) as error:
            raise InputError(f"this is not a JSON object: {error}") from None
    if not isinstance(text, str | bytes | bytearray):
        raise InputError(f"expected text, bytes or a mapping, not {type(text).__name__}")
    return _only(_puzzles(text, "<text>", format, fleet), "<text>")


def _puzzles(
    data: str | bytes, source: str, format: str | None, fleet: Sequence[int] | None
) -> list[Puzzle]:
    puzzles = []
    for entry in read_entries(data, source, format=format, fleet=fleet, note=warnings.warn):
        if isinstance(entry, InputError):
            raise entry
        puzzles.append(entry)
    return puzzles


def _only(puzzles: list[Puzzle], source: str) -> Puzzle:
    if len(puzzles) != 1:
        raise InputError(f"there are {len(puzzles)} puzzles, and one was expected", source)
    return puzzles[0]


def read_entries(
    data: bytes | str,
    source: str,
    *,
    format: str | None = None,
    fleet: Sequence[int] | None = None,
    default_fleet: Sequence[int] | None = None,
    note: Callable[[str], None] = lambda _: None,
    as_games: bool = False,
) -> Iterator[Puzzle | InputError]:
    """Yield each entry of an input as a puzzle or as its error. A fault of the whole is raised.

    `format` overrides detection and `fleet` the input's own; `default_fleet` serves where none is
    stated. `note` is told of all that is assumed. `as_games` guesses which cells of a picture are
    marks, where it does not tell.
    """
    ships = tuple(fleet) if fleet else None
    with placing_errors(source):
        text, entries, parser = _opened(data, format, ships, default_fleet, as_games)
    with placing_errors(source, text):
        entry, failures = None, 0
        for entry in entries:
            entry.fleet, entry.default_fleet = ships, tuple(default_fleet or ())
            item = _parsed(entry, parser)
            failures = failures + 1 if isinstance(item, InputError) else 0
            if failures > MAX_BAD_IN_A_ROW:
                raise InputError(f"gave up after {MAX_BAD_IN_A_ROW} bad entries in a row")
            if isinstance(item, InputError):
                _place(item, source, entry)
            else:
                for remark in entry.notes:
                    place = f"{source}, line {entry.line}" if entry.line else source
                    note(type(remark)(f"{place}: {remark}"))  # An `Unread` one stays that.
            yield item
        if entry is None:
            raise InputError("no puzzle found")


def _opened(
    data: bytes | str,
    format: str | None,
    fleet: fleets.Fleet | None,
    default_fleet: Sequence[int] | None,
    as_games: bool,
) -> tuple[str, Iterable[Entry], Parser]:
    """The input's text, if it is text; its entries; and what makes a puzzle of one."""
    check_size(data)
    if format:
        registry.check_name(format, READABLE)
    if format == "picture" or (not format and pictures.is_picture(data)):
        readings = pictures.readings(data, fleet, default_fleet)
        from fathom_asp.pictures import telling  # Its libraries are there only now.

        return (
            "",
            (Entry("", 0, reading) for reading in readings),
            partial(telling.parse, as_game=as_games),
        )
    text = as_text(data)
    chosen = registry.format_of(text, format, fleet)
    return text, chosen.entries(text), chosen.module.parse


def _parsed(entry: Entry, parser: Parser) -> Puzzle | InputError:
    try:
        puzzle = parser(entry)
        if entry.fleet:
            puzzle = replace(puzzle, fleet=entry.fleet)
            if meant := fleets.meant_as_counts(entry.fleet, puzzle.rows, puzzle.cols):
                entry.notes.append(
                    "--fleet lists ship lengths, but these numbers look like counts;"
                    f' as counts they mean --fleet "{fleets.spelled(meant)}"'
                )
    except InputError as error:
        error.line = error.line or entry.line or None
        return error
    return puzzle


@contextmanager
def placing_errors(source: str, text: str = "") -> Iterator[None]:
    """Give an error in the block its source, and its line's excerpt."""
    try:
        yield
    except InputError as error:
        _place(error, source, Entry(text))
        raise


def _place(error: InputError, source: str, entry: Entry) -> None:
    error.source = source
    if error.line is None or error.excerpt is not None or error.line < entry.line:
        return
    skipped = error.line - entry.line
    line = entry.text.split("\n", skipped)[-1].partition("\n")[0].strip()
    cut = "..." if len(line) > _EXCERPT else ""
    error.excerpt = printable(line[:_EXCERPT].replace("\t", " ")) + cut
