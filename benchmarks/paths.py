"""Time `generate` with wishes for the solving path, and confirm each puzzle with other commands.

    python benchmarks/paths.py cruxes --seeds 1 2
    python benchmarks/paths.py bounds --seeds 1 2
    python benchmarks/paths.py trials --seeds 1 2 3
    python benchmarks/paths.py booklet --seeds 7

Times are wall seconds of a whole process, under the usual limit of 60 s a puzzle.
"""

import argparse
import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import FATHOM, print_machine, print_table

from fathom_asp.setter.techniques import DRILLS

BOUNDS = [
    *("--score 8-12", "--score 18-22", "--score 28-32", "--score 42-46", "--score 55-58"),
    *("--score 66-70", "--score 76-80", "--score 86-95", "--score 40-60 --max-words 300"),
    *("--level basic --max-words 200", "--level placement --max-words 150"),
    *("--level expert --max-words 200", "--level cases --max-words 250"),
    "--crux overlap --score 28-36 --max-words 200",
]


def fathom(*words, puzzle=None):
    """The command's last line of JSON or None, its exit code, and its seconds."""
    started = time.perf_counter()
    command = [*FATHOM, *map(str, words), *(["-"] if puzzle else []), "--json"]
    done = subprocess.run(command, input=json.dumps(puzzle), capture_output=True, text=True)
    lines = done.stdout.splitlines()
    return json.loads(lines[-1]) if lines else None, done.returncode, time.perf_counter() - started


def walk(steps):
    for step in steps:
        yield step
        for case in step["cases"]:
            yield from walk(case["steps"])


def words_of(proof):
    steps = list(walk(proof["steps"]))
    texts = [s["text"] for s in steps] + [s["conclusion"] for s in steps]
    return len(" ".join(texts + [c["text"] for s in steps for c in s["cases"]]).split())


def suppositions_of(proof):
    return sum(len(step["cases"]) for step in walk(proof["steps"]))


def measure(title, orders, confirm, arguments):
    """`confirm` says from the options, the puzzle and its proof whether it is as ordered."""

    def row(order):
        options, seed = order
        size = ("--size", arguments.size)
        puzzle, code, seconds = fathom("generate", *size, *options.split(), "--seed", seed)
        if not puzzle:
            return options, seed, f"{seconds:.1f}", "refused" if code == 2 else "not made", *"----"
        proof = fathom("explain", puzzle=puzzle)[0]
        good = proof["status"] == "solved" and confirm(options.split(), puzzle, proof)
        givens = sum(cell != "." for row in puzzle["grid"] for cell in row)
        hidden = (puzzle["rows"] + puzzle["cols"]).count(None)
        facts = givens, hidden, words_of(proof), suppositions_of(proof)
        return options, seed, f"{seconds:.1f}", "confirmed" if good else "WRONG", *facts

    headings = ["Options", "Seed", "s", "Result", "Givens", "Hidden", "Words", "Suppositions"]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        orders = [(options, seed) for seed in arguments.seeds for options in orders]
        print_table(title, headings, pool.map(row, orders))


def is_as_wished(options, puzzle, proof):
    wishes = dict(zip(options[::2], options[1::2], strict=True))
    rating = fathom("rate", puzzle=puzzle)[0]
    low, high = map(float, wishes.get("--score", "0-100").split("-"))
    if crux := wishes.get("--crux"):
        level = DRILLS[crux]
        lesser = ("expert",) if level == "cases" else (level, "--without", crux)
        stuck = fathom("explain", "--level", *lesser, puzzle=puzzle)[0]["status"] == "stuck"
        if not (stuck and rating["level"] == proof["level"] == level and rating["crux"] == crux):
            return False
    return low <= rating["score"] <= high and words_of(proof) <= int(wishes.get("--max-words", 1e9))


def cruxes(arguments):
    keys = arguments.only or [key for key, level in DRILLS.items() if level != "basic"]
    measure("generate --crux", [f"--crux {key}" for key in keys], is_as_wished, arguments)


def bounds(arguments):
    measure("generate --score, --max-words", arguments.only or BOUNDS, is_as_wished, arguments)


def trials(arguments):
    def is_short(options, puzzle, proof):
        return 1 <= suppositions_of(proof) <= 2

    measure("generate --level cases", ["--level cases"], is_short, arguments)


def booklet(arguments):
    def row(seed):
        with tempfile.TemporaryDirectory() as folder:
            pdf, kept = Path(folder, "booklet.pdf"), Path(folder, "puzzles.jsonl")
            options = "--seed", seed, "--size", arguments.size, "--jobs", arguments.jobs
            started = time.perf_counter()
            words = [*FATHOM, "booklet", "-o", pdf, "--puzzles", kept, *options]
            subprocess.run(list(map(str, words)), check=True, capture_output=True)
            seconds = time.perf_counter() - started
            words = [*FATHOM, "rate", kept, "--json", "--jobs", arguments.jobs]
            rated = subprocess.run(list(map(str, words)), capture_output=True).stdout
        ratings = list(map(json.loads, rated.splitlines()))
        named = {rating["crux"] for rating in ratings} - {None}
        return seed, f"{seconds:.0f}", len(named), " ".join(str(r["score"]) for r in ratings)

    print_table("booklet", ["Seed", "s", "Different cruxes", "Scores"], map(row, arguments.seeds))


if __name__ == "__main__":
    benchmarks = {own.__name__: own for own in (cruxes, bounds, trials, booklet)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--size", default="10x10")
    parser.add_argument("--jobs", type=int, default=2, help="processes at a time")
    parser.add_argument("--only", nargs="+", help="these techniques, or these options")
    parsed = parser.parse_args()
    print_machine()
    benchmarks[parsed.benchmark](parsed)
