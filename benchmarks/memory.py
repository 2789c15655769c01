"""The memory of one process that explains puzzle after puzzle through the library (Linux only).

    python benchmarks/memory.py hard.jsonl [--count 50]

Figures are resident megabytes, of the process alone and with the helpers that it keeps.
"""

import argparse
import os
import subprocess
from pathlib import Path

from common import print_machine, print_table, read_collection, spread

from fathom_asp import explain
from fathom_asp.formats import puzzle_from_json


def resident(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") >> 20


def helpers():
    found = subprocess.run(["pgrep", "-P", str(os.getpid())], capture_output=True, text=True)
    return found.stdout.split()


def rows(records):
    for number, record in enumerate(records, 1):
        explain(puzzle_from_json(record), time_limit=None)
        if number % 5 == 0:
            own = resident(os.getpid())
            yield number, own, own + sum(map(resident, helpers()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collection")
    parser.add_argument("--count", type=int, default=50)
    options = parser.parse_args()
    print_machine()
    records = spread(read_collection(options.collection), options.count)
    print_table("Memory", ["After puzzles", "MB", "With helpers"], rows(records))


if __name__ == "__main__":
    main()
