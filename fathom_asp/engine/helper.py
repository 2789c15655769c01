"""Keep an object in a process of its own, and call it from here.

clingo cannot cancel a grounding, and never frees a symbol. A process can be killed at the deadline
and replaced when it has grown, so the programs that may be long or large are run in one.
"""

import atexit
import errno
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError

_BEAT_SECONDS = 0.05
_GRACE_BEATS = 3
"""A search ends by itself at the deadline, with what it has found. It is given so long to."""
_LIFE_SECONDS = 4.0
"""A helper that has worked so long is not used again: its memory grows with its work."""
_MOST_IDLE = 2
_BROKEN_PIPE = (errno.EPIPE, errno.EINVAL)
"""The second is how Windows says it. Any other OSError comes from the caller's signal handler."""
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

_idle: list["_Helper"] = []


class SolverDied(FathomError):
    """The process that ran clingo did not start, crashed, or was killed from outside."""


def cpu_seconds() -> float:
    """The CPU time of this process, with that of its helpers."""
    return time.process_time() + _Helper.seconds_of_all


def _import_path() -> list[str]:
    """Without the current folder, which may have changed, or gone, since this was imported."""
    ours = os.path.abspath(os.path.join(__file__, "..", "..", ".."))
    fixed = [os.path.abspath(folder) for folder in sys.path if folder]
    return fixed if ours in fixed else [ours, *fixed]


class _Helper:
    seconds_of_all = 0.0

    def __init__(self) -> None:
        command = [sys.executable, "-S", "-c", _START, *_import_path()]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        try:
            # A signal to the caller's process group is for the caller alone to act on.
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=nowhere, start_new_session=True
            )
        except OSError as error:
            raise SolverDied(f"cannot start a process for clingo: {error.strerror}") from None
        self._owner, self._seconds = os.getpid(), 0.0

    @property
    def usable(self) -> bool:
        """A forked child has its parent's helpers, but must not talk to them."""
        return self._owner == os.getpid() and self._process.poll() is None

    def ask(self, deadline: Deadline, call: Callable[..., Any] | str, *arguments: Any) -> Any:
        """Have it make an object, or call a method of the one that it made last."""
        assert self._process.stdin and self._process.stdout
        grace = _GRACE_BEATS if call == "search" else 0
        try:
            pickle.dump((deadline.remaining, call, arguments), self._process.stdin)
            self._process.stdin.flush()
            while not (reply := pickle.load(self._process.stdout)):
                if (grace := grace - deadline.passed) < 0:
                    deadline.check()
        except BaseException as error:
            self.end()
            broken = isinstance(error, OSError) and error.errno in _BROKEN_PIPE
            if broken or isinstance(error, EOFError | pickle.UnpicklingError):
                raise SolverDied("clingo crashed, or was killed for want of memory") from None
            raise
        result, seconds = reply
        _Helper.seconds_of_all += seconds - self._seconds
        self._seconds = seconds
        if isinstance(result, Exception):
            raise result
        return result

    def release(self) -> None:
        if self.usable and self._seconds < _LIFE_SECONDS and len(_idle) < _MOST_IDLE:
            _idle.append(self)
        else:
            self.end()

    def end(self) -> None:
        if self._owner == os.getpid():
            with suppress(OSError), self._process:
                self._process.kill()


def _hire() -> _Helper:
    with suppress(IndexError):
        while not (helper := _idle.pop()).usable:
            helper.end()
        return helper
    return _Helper()


@atexit.register
def dismiss_idle() -> None:
    while _idle:
        _idle.pop().end()


class Remote:
    """Stands for `make(deadline, *arguments)`. If its helper is killed, it is made again."""

    def __init__(self, make: Callable[..., Any], deadline: Deadline, *arguments: Any) -> None:
        self._recipe, self._deadline = (make, *arguments), deadline
        self._build()

    def _build(self) -> None:
        self._deadline.check()
        helper = _hire()
        try:
            helper.ask(self._deadline, *self._recipe)
        except Exception:
            helper.end()
            raise
        self._helper = helper
        weakref.finalize(self, helper.release)

    def _call(self, method: str, *arguments: Any) -> Any:
        self._deadline.check()
        if not self._helper.usable:
            self._build()
        return self._helper.ask(self._deadline, method, *arguments)

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)


def serve() -> None:
    """A helper's life. Its parent hears Ctrl-C for it, and it ends when its pipes close."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # It makes many lists and few cycles, and does not live long.
    busy, writing, target = threading.Event(), threading.Lock(), None

    def send(reply: object) -> None:
        try:
            with writing:
                sys.stdout.buffer.write(pickle.dumps(reply))
                sys.stdout.buffer.flush()
        except OSError:
            os._exit(1)

    def beat() -> None:
        # Each beat wakes the parent, which can then look at its deadline.
        while busy.wait():
            time.sleep(_BEAT_SECONDS)
            if busy.is_set():
                send(None)

    threading.Thread(target=beat, daemon=True).start()
    while True:
        seconds, call, arguments = pickle.load(sys.stdin.buffer)
        busy.set()
        try:
            if isinstance(call, str) and target:
                target.deadline = Deadline(seconds)
                result = getattr(target, call)(*arguments)
            else:
                result = target = None  # Free the last before making the next.
                target = call(Deadline(seconds), *arguments)
        except Exception as error:
            result = error
        busy.clear()
        send((result, time.process_time()))
