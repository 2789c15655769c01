"""Write puzzles in any format, for callers who want text or a file."""

import os
from collections.abc import Iterable
from functools import partial

from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import FathomError, InputError
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.system.files import write_atomically


def dumps(
    puzzles: Puzzle | Iterable[Puzzle],
    format: str = "text",
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> str:
    """One puzzle or several, as `fathom-asp convert --to FORMAT` writes them.

    Raises InputError for what the format cannot express. A format that holds the solution gets it
    from a search, which raises OutOfTime after `time_limit` seconds a puzzle.
    """
    from fathom_asp.formats import WRITABLE, write_puzzles
    from fathom_asp.formats.registry import check_name
    from fathom_asp.sources.reading import READABLE

    check_name(format, WRITABLE, READABLE)
    solver = partial(_solutions, time_limit)
    return "".join(write_puzzles(as_puzzles(puzzles), format, solver=solver))


def write(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> None:
    """`dumps` to a file, which appears only when it is whole.

    The default format is the one that its ending names, as .json, .lp and .dzn do, or else text.
    """
    text = dumps(puzzles, format or _format_for(path), time_limit=time_limit)
    save(path, text.encode(errors="backslashreplace"))


def _format_for(path: str | os.PathLike[str]) -> str:
    from fathom_asp.formats import WRITABLE

    ending = os.path.splitext(str(path))[1][1:].lower().replace("jsonl", "json")
    if ending in ("svg", "png", "pdf"):
        raise InputError(f"a {ending.upper()} file is a drawing, which `render` makes", str(path))
    return ending if ending in WRITABLE else "text"


def as_puzzles(puzzles: Puzzle | Iterable[Puzzle]) -> list[Puzzle]:
    several = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if strays := [item for item in several if not isinstance(item, Puzzle)]:
        raise InputError(f"a Puzzle was expected, not {type(strays[0]).__name__}")
    if not several:
        raise InputError("there are no puzzles")
    return several


def save(path: str | os.PathLike[str], content: bytes) -> None:
    try:
        write_atomically(os.fspath(path), content)
    except OSError as error:
        raise FathomError(f"cannot write {path}: {error.strerror}") from error


def _solutions(time_limit: float | None, puzzle: Puzzle) -> list[Grid]:
    from fathom_asp.engine.search import find_solutions

    return find_solutions(puzzle, Deadline(time_limit))
