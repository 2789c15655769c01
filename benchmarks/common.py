"""What the benchmarks share: reading collections, and timing whole processes (POSIX only)."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FATHOM = [sys.executable, "-m", "fathom_asp"]


class Run(NamedTuple):
    """A finished process. CPU time includes its workers; memory is that of the largest of them."""

    cpu: float
    wall: float
    megabytes: float
    output: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]


def run(*command):
    """Time a command. Exit 1 and 3 are answers about a puzzle; other failures end the benchmark."""
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3) or not output:
        sys.exit(f"{' '.join(process.args)} failed with exit code {process.returncode}")
    wall = time.perf_counter() - started
    return Run(usage.ru_utime + usage.ru_stime, wall, peak_megabytes(usage), output)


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


def peak_megabytes(usage):
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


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
