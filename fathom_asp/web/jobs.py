"""Work in threads, so that a slow proof can be watched and stopped."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError
from fathom_asp.web.frames import Json

MAX_RUNNING = 4
_MAX_UNCOLLECTED = 8


class Busy(FathomError):
    """There is no room for more work just now."""


class Job:
    """One piece of work. Its `future` gets the answer, or the error."""

    def __init__(self, work: Callable[["Job"], Json], time_limit: float) -> None:
        self.id = secrets.token_urlsafe(9)
        self.deadline = Deadline(time_limit)
        self.progress: tuple[int, int] | None = None
        self.future: Future[Json] = Future()
        threading.Thread(target=self._run, args=[work], name="job", daemon=True).start()

    def report(self, done: int, total: int) -> None:
        self.progress = done, total

    def _run(self, work: Callable[["Job"], Json]) -> None:
        try:
            self.future.set_result(work(self))
        except BaseException as error:
            self.future.set_exception(error)


class Jobs:
    """The jobs whose results have not been collected. Only a few run at once."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Job], Json]) -> Job:
        with self._lock:
            ended = [job for job in self._jobs.values() if job.future.done()]
            if len(self._jobs) - len(ended) >= MAX_RUNNING:
                raise Busy("the aide is busy with other work; try again in a moment")
            for job in ended[:-_MAX_UNCOLLECTED]:
                del self._jobs[job.id]
            job = Job(work, self._time_limit)
            self._jobs[job.id] = job
            return job

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def forget(self, job: Job) -> None:
        with self._lock:
            self._jobs.pop(job.id, None)
