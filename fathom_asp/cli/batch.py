"""What the commands share that give a result for each puzzle: --json, --time-limit and --jobs."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from fathom_asp.cli import exits, output
from fathom_asp.cli.collection import run_each
from fathom_asp.cli.inputs import InputEntry, Inputs
from fathom_asp.cli.options import gathered, jobs_option, json_option, time_limit_option

Result = TypeVar("Result")


class Batch(NamedTuple):
    inputs: Inputs
    as_json: bool
    time_limit: float
    jobs: int

    def run(self, work: Callable[..., Result], show: Callable[[InputEntry, Result], int]) -> int:
        """`run_each`, with `work` given the time limit."""
        timed = partial(work, time_limit=self.time_limit)
        return run_each(self.inputs, timed, show, jobs=self.jobs, as_json=self.as_json)

    def tell(self, entry: InputEntry, fields: Mapping[str, Any], words: Callable[[], str]) -> int:
        """Print a result as JSON or in words, and return the exit code of its status."""
        if self.as_json:
            output.say_json({"id": entry.id, **fields})
        else:
            entry.say_heading()
            output.say(words())
        return exits.FOR_STATUS[fields["status"]]


batch_options = gathered("batch", Batch, json_option, time_limit_option, jobs_option)
"""It stands below `puzzle_inputs`, whose parameter it takes in."""
