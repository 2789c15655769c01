"""What the commands share that give a result for each puzzle: --json, --time-limit and --jobs."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, TypeVar

from fathom_asp.cli import exits, options, output
from fathom_asp.cli.collection import in_order
from fathom_asp.cli.failures import failure_status
from fathom_asp.cli.inputs import InputEntry, Inputs
from fathom_asp.model.errors import FathomError, InputError

Result = TypeVar("Result")


class Batch(NamedTuple):
    inputs: Inputs
    as_json: bool
    time_limit: float
    jobs: int

    def run(self, work: Callable[..., Result], show: Callable[[InputEntry, Result], int]) -> int:
        """Apply `work` to each puzzle, `show` each result, and return the highest exit code.

        `work` is also given `time_limit`. It may run in another process, so it and its result must
        pickle. `show` runs in this one, and returns the puzzle's exit code. Bad entries and
        failures are reported here.
        """
        code = exits.DONE
        timed, entries = partial(_on_puzzle, work, self.time_limit), self.inputs.entries
        with closing(in_order(timed, entries(), self.jobs, census=entries())) as outcomes:
            for entry, outcome in outcomes:
                entry.tell_notes()
                if isinstance(outcome, FathomError):
                    code = max(code, report_failure(entry, outcome, self.as_json))
                else:
                    code = max(code, show(entry, outcome))
        return code

    def tell(self, entry: InputEntry, fields: Mapping[str, Any], words: Callable[[], str]) -> int:
        """Print a result as JSON or in words, and return the exit code of its status."""
        if self.as_json:
            output.say_json({"id": entry.id, **fields})
        else:
            entry.say_heading()
            output.say(words())
        return exits.FOR_STATUS[fields["status"]]


def _on_puzzle(work: Callable[..., Result], time_limit: float, entry: InputEntry) -> Result:
    return work(entry.puzzle, time_limit=time_limit)


def report_failure(entry: InputEntry, failure: FathomError, as_json: bool = False) -> int:
    """Say what became of an entry that has no result, and return its exit code."""
    if isinstance(failure, InputError) and failure.source:
        output.complain(failure)
    else:
        output.complain(FathomError(f"{entry.place}: {failure}"))
    status = failure_status(failure)
    if as_json:
        output.say_json({"id": entry.id, "status": status, "error": str(failure)})
    return exits.FOR_STATUS[status]


batch_options = options.gathered("batch", Batch, options.as_json, options.time_limit, options.jobs)
"""It stands below `puzzle_inputs`, whose parameter it takes in."""
