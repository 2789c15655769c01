"""fathom-asp beside tuned OR-tools CP-SAT, on collections in JSON Lines.

    pip install -e ".[bench]"
    python benchmarks/peer.py hard.jsonl open.jsonl large.jsonl

The two take turns, so that a busy machine slows both alike. A run ends with exit 1 if they ever
disagree, with each other or with a puzzle's recorded `solutions` and `solution`.
"""

import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from common import FATHOM, print_machine, print_table, read_collection, run_on, spread

HERE = Path(__file__).parent
CPSAT = [sys.executable, HERE / "peer_cpsat.py"]
PARTS = ("search", "process", "explain", "jobs")


def check_answers(puzzle, *results):
    """Stop unless all that finished agree. Which two of several solutions they find is open."""
    answers = [result["solutions"] for result in results if result["status"] != "timeout"]
    counts = {len(answer) for answer in answers}
    grids = {tuple(answer[0]) for answer in answers if len(answer) == 1}
    if puzzle.get("solutions") is not None:
        counts.add(min(puzzle["solutions"], 2))
    if puzzle.get("solution"):
        grids.add(tuple(puzzle["solution"]))
    if len(counts) > 1 or len(grids) > 1:
        sys.exit(f"the answers differ on {json.dumps(puzzle)}")


def race(puzzles, rounds):
    """For each side, each puzzle's result from the round in which it was fastest."""
    with ExitStack() as stack:
        sides = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, HERE / "peer_worker.py", side],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for side in ("fathom", "cpsat")
        ]

        def ask(side, puzzle):
            print(json.dumps(puzzle), file=side.stdin, flush=True)
            return json.loads(side.stdout.readline() or sys.exit(f"{side.args[-1]} failed"))

        best = {}
        for _ in range(rounds):
            for number, puzzle in enumerate(puzzles):
                results = [ask(side, puzzle) for side in sides]
                check_answers(puzzle, *results)
                pairs = zip(results, best.get(number, results), strict=True)
                best[number] = [min(pair, key=lambda result: result["cpu"]) for pair in pairs]
    return zip(*best.values(), strict=True)


def search_row(path, rounds):
    puzzles = read_collection(path)
    sides = list(race(puzzles, rounds))
    row = [path.name, len(puzzles)]
    for summary, scale, digits in ((sum, 1, 2), (median, 1000, 1)):
        ours, theirs = (scale * summary(result["cpu"] for result in side) for side in sides)
        row += [f"{ours:.{digits}f} / {theirs:.{digits}f}", f"{theirs / ours:.2f}"]
    return [
        *row,
        " / ".join(f"{max(result['megabytes'] for result in side):.0f}" for side in sides),
        " / ".join(str(sum(result["status"] == "timeout" for result in side)) for side in sides),
    ]


def process_rows(puzzles):
    runs = {"fathom-asp, from JSON": [], "fathom-asp, from text": [], "CP-SAT": []}
    for puzzle in puzzles:
        text = run_on([puzzle], *FATHOM, "convert", "--to", "text").output
        turns = [
            run_on([puzzle], *FATHOM, "solve", "--json"),
            run_on(text, *FATHOM, "solve", "--json"),
            run_on([puzzle], *CPSAT),
        ]
        check_answers(puzzle, *(turn.lines[0] for turn in turns))
        for side, turn in zip(runs.values(), turns, strict=True):
            side.append(turn)
    unit = median(turn.cpu for turn in runs["CP-SAT"])
    for name, side in runs.items():
        cpu, memory = median(turn.cpu for turn in side), max(turn.megabytes for turn in side)
        yield name, f"{cpu:.3f}", f"{unit / cpu:.2f}", f"{memory:.0f}"


def explain_row(path, sample, yardstick):
    runs, units = [], []
    for puzzle in spread(read_collection(path), sample):
        runs.append(run_on([puzzle], *FATHOM, "explain", "--json"))
        units.append(run_on([yardstick], *CPSAT).cpu)
    unit, times = median(units), [turn.cpu for turn in runs]
    finished = sum(turn.lines[0]["status"] != "timeout" for turn in runs)
    return [
        path.name,
        f"{finished} of {len(runs)}",
        f"{unit:.2f}",
        *(f"{cpu:.2f} s = {cpu / unit:.2f} T" for cpu in (median(times), max(times))),
        f"{max(turn.megabytes for turn in runs):.0f}",
    ]


def jobs_rows(path, sample):
    puzzles = read_collection(path)
    for command, chosen in (("solve", puzzles), ("explain", spread(puzzles, sample))):
        one, two = (run_on(chosen, *FATHOM, command, "--json", "--jobs", n) for n in (1, 2))
        times = (f"{figure:.2f}" for figure in (one.wall, two.wall, one.wall / two.wall))
        yield path.name, command, len(chosen), *times, "yes" if one.output == two.output else "NO"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    parser.add_argument("--rounds", type=int, default=1, help="search: keep the best of so many")
    parser.add_argument("--sample", type=int, default=15, help="puzzles for the slower parts")
    options = parser.parse_args()
    paths, sample = options.collections, options.sample
    puzzles = (puzzle for path in paths for puzzle in read_collection(path))
    tens = [puzzle for puzzle in puzzles if len(puzzle["rows"]) == len(puzzle["cols"]) == 10]
    if not tens and {"process", "explain"} & set(options.only):
        parser.error("T is measured on a 10x10: add a collection that has one, or use --only")

    print_machine()
    if "search" in options.only:
        print_table(
            "Solve and prove unique, start-up aside. CPU time, fathom-asp / CP-SAT.",
            ["Collection", "Puzzles", "Total s", "Ratio", "Median ms", "Ratio", "MB", "Timeouts"],
            (search_row(path, options.rounds) for path in paths),
        )
    if "process" in options.only:
        print_table(
            "Solve one 10x10, whole process. CP-SAT's time is T.",
            ["Solver", "Median CPU s", "Ratio", "Peak MB"],
            process_rows(spread(tens, sample)),
        )
    if "explain" in options.only:
        print_table(
            "Explain one puzzle, whole process. CPU time.",
            ["Collection", "In time", "T s", "Median", "Worst", "Peak MB"],
            (explain_row(path, sample, tens[0]) for path in paths),
        )
    if "jobs" in options.only:
        print_table(
            "One job and two, whole process. Wall time, so the machine must be idle.",
            ["Collection", "Command", "Puzzles", "1 job s", "2 jobs s", "Ratio", "Same output"],
            (row for path in paths for row in jobs_rows(path, sample)),
        )


if __name__ == "__main__":
    main()
