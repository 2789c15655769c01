"""Everything that the commands write: results to standard output, the rest to standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain

import click

from fathom_asp.cli import windows
from fathom_asp.model.errors import FathomError
from fathom_asp.model.names import printable
from fathom_asp.rendering.terminal import Style
from fathom_asp.system.files import replacing

_status_width = 0
"""How much of standard error's last line the status covers."""
_status_allowed = True


def prepare_streams() -> None:
    """Make sure that both streams exist, and that no character can make a write fail."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def flush_streams() -> bool:
    """Write out what is buffered, and say whether that worked."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:
        return False
    return True


def terminal_style() -> Style:
    """What standard output can show."""
    dumb = os.environ.get("TERM") == "dumb"
    colour = sys.stdout.isatty() and not dumb and not os.environ.get("NO_COLOR")
    return Style(
        unicode=_writes_unicode(sys.stdout.encoding),
        colour=colour and (not windows.HERE or windows.enable_colour()),
    )


def terminal_width() -> int:
    """The columns to fill. Piped output always gets the same number."""
    if not sys.stdout.isatty():
        return 100
    from shutil import get_terminal_size

    return get_terminal_size().columns


def _writes_unicode(encoding: str | None) -> bool:
    try:
        "≈◀●─✓".encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def say(text: str = "") -> None:
    """Write lines to standard output at once, so that they outlast an interruption."""
    with _writing():
        sys.stdout.write(text + "\n")
        sys.stdout.flush()


def say_json(fields: Mapping[str, object]) -> None:
    """Write one line of JSON."""
    say(json.dumps(fields))


def write_document(chunks: Iterable[str], path: str | None) -> None:
    """Write text as UTF-8 to standard output, or to a file that appears only when it is whole.

    With no chunks, an existing file is left as it is.
    """
    encoded = (chunk.encode(errors="backslashreplace") for chunk in chunks)
    if path is None or path == "-":
        for data in encoded:
            with _writing():
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
    elif (first := next(encoded, None)) is not None:
        with _writing(path), replacing(path) as stream:
            stream.writelines(chain([first], encoded))


@contextmanager
def _writing(path: str | None = None) -> Iterator[None]:
    """Clear the way for output, and name its target if writing fails."""
    if _status_width and sys.stdout.isatty():
        show_status("")
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if windows.HERE and path is None and error.errno == errno.EINVAL:
            raise BrokenPipeError from error  # Windows's word for a closed pipe.
        raise FathomError(f"cannot write {path or 'the output'}: {error.strerror}") from error


def note(text: str) -> None:
    """Write a remark to standard error. The text may hold a user's own."""
    show_status("")
    with suppress(OSError):
        click.echo("\n".join(map(printable, text.expandtabs().split("\n"))), err=True)


def complain(error: FathomError) -> None:
    note(f"Error: {error}")


def can_show_status() -> bool:
    return _status_allowed and sys.stderr.isatty()


def forbid_status() -> None:
    """Leave the status line to another process."""
    global _status_allowed
    _status_allowed = False


def show_status(text: str) -> None:
    """Put a passing line on standard error, if that is a terminal. Empty text wipes it."""
    global _status_width
    if not (text or _status_width) or not can_show_status():
        return
    with suppress(OSError):
        text = text[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        sys.stderr.write(f"\r{text:<{_status_width}}\r")
        sys.stderr.flush()
        _status_width = len(text)
