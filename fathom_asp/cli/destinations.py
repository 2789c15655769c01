"""Refuse a file that cannot be written, or must not be, before any work is spent on it."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from fathom_asp.model.errors import FathomError
from fathom_asp.system.files import names_a_folder


def is_one_of(path: str, sources: Iterable[str]) -> bool:
    """Whether an existing file is among the sources, by any name. `-` is standard input."""
    for source in sources:
        with suppress(OSError, ValueError, AttributeError):
            read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
            if os.path.isfile(path) and os.path.samestat(os.stat(path), read):
                return True
    return False


def check_destination(path: str, sources: Iterable[str]) -> None:
    """`sources` are the files that the command reads."""
    from tempfile import TemporaryFile

    if is_one_of(path, sources):
        raise FathomError(f"cannot write {path}: it is an input, and would be lost")
    try:
        if names_a_folder(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, "this names a folder, not a file")
        with suppress(FileNotFoundError):
            os.stat(path)
        if os.path.isfile(path) or not os.path.exists(path):  # A device needs no scratch file.
            TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()
    except OSError as error:
        raise FathomError(f"cannot write {path}: {error.strerror}") from error
