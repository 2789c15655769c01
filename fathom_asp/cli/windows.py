"""What only the Windows console needs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

HERE = sys.platform == "win32"
MOST_WORKERS = 60
"""Windows waits on at most 64 handles at once, and Python keeps some for itself."""

_STANDARD_OUTPUT = -11
_VIRTUAL_TERMINAL = 4


def _kernel() -> Any:
    return import_module("ctypes").WinDLL("kernel32")


def enable_colour() -> bool:
    """Have the console obey colour codes, and say whether it will. Click 8.5 no longer does."""
    from ctypes import byref, c_ulong, c_void_p

    kernel, mode = _kernel(), c_ulong()
    kernel.GetStdHandle.restype = c_void_p
    console = c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
    return bool(
        kernel.GetConsoleMode(console, byref(mode))
        and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL)
    )


@contextmanager
def ctrl_c_ignored() -> Iterator[None]:
    """A process started in this block ignores Ctrl-C from its birth."""
    _kernel().SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        _kernel().SetConsoleCtrlHandler(None, False)
