"""Progress through a collection or through one long job, on a terminal's standard error."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from fathom_asp.cli import output

_QUIET_SECONDS = 0.3
_QUIET_SECONDS_OF_ONE = 1.0
_REDRAW_SECONDS = 0.1
_COUNTING_SECONDS = 0.02
_BAR_WIDTH = 30


class Progress:
    """Counts finished items against `census`, which yields one value for each item to come.

    The census is taken a little at each redraw, so that a long file need not be read twice before
    work starts, nor at all where no one would see the bar.
    """

    def __init__(self, census: Iterable[object]) -> None:
        self.done = 0
        self._census = iter(census)
        self._total = 0
        self._counted = False
        self._started = time.monotonic()
        self._due = self._started + _QUIET_SECONDS

    def draw(self) -> None:
        now = time.monotonic()
        if now < self._due or not output.can_show_status():
            return
        self._due = now + _REDRAW_SECONDS
        for _ in self._census:
            self._total += 1
            if time.monotonic() > now + _COUNTING_SECONDS:
                break
        else:
            self._counted = True
        output.show_status(self._line(now - self._started))

    def _line(self, elapsed: float) -> str:
        if not self._counted:
            return f"{self.done} done, {_clock(elapsed)}"
        filled = _BAR_WIDTH * self.done // max(self._total, 1)
        line = f"[{'#' * filled:-<{_BAR_WIDTH}}] {self.done}/{self._total}, {_clock(elapsed)}"
        if self.done:
            line += f", about {_clock(elapsed * (self._total - self.done) / self.done)} to go"
        return line


@contextmanager
def counting(form: str) -> Iterator[Callable[[int, int], None]]:
    """A function to tell how much of one job is done, and how much there is."""
    started = time.monotonic()

    def progress(done: int, total: int) -> None:
        if (elapsed := time.monotonic() - started) > _QUIET_SECONDS_OF_ONE:
            output.show_status(f"{form.format(done, total)}, {elapsed:.0f} s")

    try:
        yield progress
    finally:
        output.show_status("")


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
