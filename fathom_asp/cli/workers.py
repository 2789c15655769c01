"""Worker processes that can be killed, lost and replaced, one item at a time.

A library's pool would lose all its work with one worker, and its helper threads would make forking
unsafe.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from fathom_asp.cli import output, windows
from fathom_asp.model.errors import FathomError

Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers(Generic[Item, Result]):
    """Up to `jobs` processes that each apply `work`, which must not raise, to numbered items."""

    def __init__(self, work: Callable[[Item], Result], jobs: int) -> None:
        self._work = work
        self._jobs = min(jobs, windows.MOST_WORKERS) if windows.HERE else jobs
        self._processes: dict[Connection, Any] = {}
        self._busy: dict[Connection, int] = {}

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self._jobs

    def submit(self, number: int, item: Item) -> None:
        idle = (line for line in self._processes if line not in self._busy)
        line = next(idle, None) or self._start()
        self._busy[line] = number
        with suppress(OSError):  # `collect` will find that the worker is dead.
            line.send(item)

    def collect(self, timeout: float) -> dict[int, Result | FathomError]:
        """The outcomes that arrive within `timeout` seconds, by their items' numbers."""
        ready = wait(list(self._busy), timeout)
        outcomes: dict[int, Result | FathomError] = {}
        for line in [line for line in self._busy if line in ready]:
            number = self._busy.pop(line)
            try:
                outcomes[number] = line.recv()
            except (EOFError, OSError):
                outcomes[number] = FathomError(f"its worker process died ({self._stop(line)})")
        return outcomes

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for line in list(self._processes):
            self._stop(line)

    def _start(self) -> Connection:
        method = _start_method()
        context: Any = multiprocessing.get_context(method)
        ours, theirs = context.Pipe()
        line: Connection = ours
        process = context.Process(target=_serve, args=(self._work, theirs), daemon=True)
        with theirs, windows.ctrl_c_ignored() if windows.HERE else _interrupts_held(method):
            process.start()
            self._processes[line] = process
        return line

    def _stop(self, line: Connection) -> str:
        """End a worker, and say how it ended."""
        process = self._processes.pop(line)
        process.kill()
        process.join()
        line.close()
        code = process.exitcode
        return f"signal {-code}" if code < 0 else f"exit code {code}"


def _start_method() -> str:
    """Forking saves the imports, but is safe only on Linux and with no other thread about."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


@contextmanager
def _interrupts_held(method: str) -> Iterator[None]:
    """Hold signals back, so that none reaches a new worker before it has set its own handlers."""
    if method == "spawn":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would let the signals through.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, *_endings()})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _endings() -> set[signal.Signals]:
    return {signal.SIGTERM, signal.SIGHUP}


def _serve(work: Callable[[Any], object], line: Connection) -> None:
    """A worker's life. The parent hears Ctrl-C for it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not windows.HERE:
        for number in _endings():
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _endings())
    output.forbid_status()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            line.send(work(line.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
