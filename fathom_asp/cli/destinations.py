"""Refuse a file that cannot be written, or must not be, before any work is spent on it."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

import click

from fathom_asp.model.errors import FathomError
from fathom_asp.system.files import is_ordinary_file, names_a_folder

_INPUTS = ("arguments", "rules", "position", "plan", "drawing", "font")
"""The parameters, of whatever command, that name files to read."""


def is_one_of(path: str, sources: Iterable[str]) -> bool:
    """Whether an existing file is among the sources, by any name. `-` is standard input."""
    for source in sources:
        with suppress(OSError, ValueError, AttributeError):
            read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
            if os.path.isfile(path) and os.path.samestat(os.stat(path), read):
                return True
    return False


def would_replace(path: str) -> bool:
    """Whether writing there would do away with something. An empty file is only a name."""
    return is_ordinary_file(path) and os.path.getsize(path) > 0


def check_destinations(*paths: str | None, in_place: bool = False) -> None:
    """For all the files that the running command writes. None and `-` are no files.

    A command that may work `in_place` must itself see to it that its INPUT loses nothing.
    """
    files = [path for path in paths if path is not None and path != "-"]
    if len({os.path.realpath(path) for path in files}) < len(files):
        raise click.UsageError(f"Two outputs need a file each, and both are {files[0]}.")
    given = click.get_current_context().params
    named = (given.get(name) or () for name in _INPUTS[in_place:])
    sources = [path for own in named for path in ([own] if isinstance(own, str) else own)]
    for path in files:
        if is_one_of(path, sources):
            raise FathomError(f"cannot write {path}: it is an input, and would be lost")
        _check_writable(path)


def _check_writable(path: str) -> None:
    from tempfile import TemporaryFile

    try:
        if names_a_folder(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, "this names a folder, not a file")
        if not os.path.isdir(folder := os.path.dirname(path) or os.curdir):
            raise OSError(errno.ENOENT, f"there is no folder {folder!r}")
        with suppress(FileNotFoundError):
            os.stat(path)
        if os.path.isfile(path) or not os.path.exists(path):  # A device needs no scratch file.
            TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()
    except OSError as error:
        raise FathomError(f"cannot write {path}: {error.strerror}") from error
