"""What the benchmarks share: reading collections, and timing whole processes (POSIX only)."""

import compileall
import json
import os
import platform
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

FATHOM = [sys.executable, "-m", "fathom_asp"]

# A process starts with its parent's peak memory as its own, so a tiny one must start it.
_STOPWATCH = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
print("\\0", os.waitstatus_to_exitcode(status), cpu, wall, usage.ru_maxrss)
"""


class Run(NamedTuple):
    """A finished process. CPU time includes its workers; memory is that of the largest of them."""

    cpu: float
    wall: float
    megabytes: float
    output: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]


@cache
def _compile_package():
    """Write the bytecode that an install would have, and that a checkout may lack."""
    compileall.compile_dir(Path(find_spec("fathom_asp").origin).parent, quiet=2)


def run(*command):
    """Time a command. Exit 1 and 3 are answers about a puzzle; other failures end the benchmark."""
    _compile_package()
    words = list(map(str, command))
    done = subprocess.run([sys.executable, "-S", "-c", _STOPWATCH, *words], stdout=subprocess.PIPE)
    output, _, figures = done.stdout.decode().rpartition("\0")
    code, cpu, wall, peak = map(float, figures.split())
    if code not in (0, 1, 3) or not output:
        sys.exit(f"{' '.join(words)} failed with exit code {code:.0f}")
    return Run(cpu, wall, megabytes(peak), output)


def run_on(puzzles, *command):
    """Time a command whose last argument is a file of these puzzles: JSON objects, or text."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles")
        with path.open("w", encoding="utf-8") as file:
            if isinstance(puzzles, str):
                file.write(puzzles)
            else:
                file.writelines(json.dumps(puzzle) + "\n" for puzzle in puzzles)
        return run(*command, path)


def megabytes(maxrss):
    return maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def read_collection(path):
    """The JSON objects of a JSON Lines file."""
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def spread(items, count):
    """At most `count` of the items, evenly spaced."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def print_machine():
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")


def print_table(title, headings, rows):
    """Print a Markdown table, a row at a time as the rows are measured."""
    print(f"\n{title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
