"""Run one piece of work over a collection, and stream the results in input order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from fathom_asp.cli import output
from fathom_asp.cli.failures import as_failure
from fathom_asp.cli.progress import Progress
from fathom_asp.model.errors import FathomError

Item = TypeVar("Item")
Result = TypeVar("Result")

_LEAD_PER_JOB = 250
"""How many results may wait behind a slow item. This is what bounds memory."""
_WAIT_SECONDS = 0.1


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, *, census: Iterable[object]
) -> Generator[tuple[Item, Result | FathomError], None, None]:
    """Yield each item with its result, or with the failure that took the result's place.

    A lone item is worked on in this process, and several in `jobs` others, which end when the
    generator is closed. `census` has as many values as `items`, for the progress bar.
    """
    attempt: Callable[[Item], Result | FathomError] = partial(_attempt, work)
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        yield from ((item, attempt(item)) for item in first)
        return

    from fathom_asp.cli.workers import Workers

    progress = Progress(census)
    queue = enumerate(chain(first, items))
    upcoming = next(queue, None)
    waiting: deque[Item] = deque()
    finished: dict[int, Result | FathomError] = {}
    with closing(Workers(attempt, jobs)) as workers:
        while upcoming or waiting:
            while upcoming and workers.has_room and len(waiting) < _LEAD_PER_JOB * jobs:
                workers.submit(*upcoming)
                waiting.append(upcoming[1])
                upcoming = next(queue, None)
            if progress.done in finished:
                yield waiting.popleft(), finished.pop(progress.done)
                progress.done += 1
            else:
                finished.update(workers.collect(_WAIT_SECONDS))
            progress.draw()
    output.show_status("")


def _attempt(work: Callable[[Item], Result], item: Item) -> Result | FathomError:
    try:
        return work(item)
    except Exception as error:
        return as_failure(error)
