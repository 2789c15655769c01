"""Write files so that a failure never leaves half of one."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

PathName = str | os.PathLike[str]


def names_a_folder(path: PathName) -> bool:
    """Whether the path is spelled as a folder's, as `new/` is, be there one or not."""
    return os.path.basename(path) in ("", os.curdir, os.pardir)


def _descriptor(path: PathName) -> int | None:
    """The open file that a name such as /dev/stdout, or a link to it, stands for."""
    name = os.path.abspath(path)
    for _ in range(40):
        if found := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", name):
            return int(found[1])
        if not os.path.islink(name):
            break
        name = os.path.normpath(os.path.join(os.path.dirname(name), os.readlink(name)))
    return None


def is_ordinary_file(path: PathName) -> bool:
    """Whether a file is there that writing would replace, and not add to as it does a stream."""
    return _descriptor(path) is None and os.path.isfile(path)


@contextmanager
def replacing(path: PathName) -> Iterator[BinaryIO]:
    """Open a scratch file that takes the place of `path` when the block ends well."""
    if names_a_folder(path):
        raise IsADirectoryError(errno.EISDIR, "this names a folder, not a file", str(path))
    descriptor = _descriptor(path)
    if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
        # A device, a pipe or the shell's redirection must be written to, not replaced.
        with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
            yield stream
        return
    folder, name = os.path.split(target := os.path.realpath(path))
    scratch = os.path.join(folder, f".{name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(scratch, "xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            os.chmod(scratch, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(scratch, target)
    finally:
        with suppress(OSError):
            os.unlink(scratch)


def write_atomically(path: PathName, content: str | bytes) -> None:
    """Replace `path` with `content`; text is written as UTF-8."""
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
