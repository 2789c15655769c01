"""A time limit that long work checks as it goes."""

import math
import time

from fathom_asp.model.errors import OutOfTime

DEFAULT_TIME_LIMIT = 60.0


class Deadline:
    """Passes `seconds` from now, or never when that is None."""

    def __init__(self, seconds: float | None = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def cancel(self) -> None:
        """Make the deadline pass now. Safe to call from another thread."""
        self._end = -math.inf

    def check(self) -> None:
        if self.passed:
            raise OutOfTime("out of time")
