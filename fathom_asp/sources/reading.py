"""Read puzzles from files and text, for callers who want a result or an error."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence

from fathom_asp.formats import READABLE, load, read_entries
from fathom_asp.formats.reading import binary_format
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

__all__ = ["READABLE", "is_picture", "parse", "read", "read_all", "read_entries"]


def is_picture(data: bytes | str) -> bool:
    return binary_format(data) is not None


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
