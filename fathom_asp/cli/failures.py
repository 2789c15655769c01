"""Put any exception into words for the user."""

import sys

from fathom_asp.model.errors import FathomError, OutOfTime


def as_failure(error: Exception) -> FathomError:
    """The error itself if it was raised on purpose, or else one that describes it."""
    if isinstance(error, FathomError):
        return error
    if isinstance(error, MemoryError):
        return FathomError("out of memory")
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return FathomError(place + error.strerror)
    if sys.flags.dev_mode:
        import traceback

        return FathomError("".join(traceback.format_exception(error)).rstrip())
    return FathomError(
        f"a fault in fathom-asp: {error!r}. Set PYTHONDEVMODE=1 to see where it lies."
    )


def failure_status(failure: FathomError) -> str:
    """The `status` that --json gives a puzzle which ended in this failure."""
    return "timeout" if isinstance(failure, OutOfTime) else "error"
