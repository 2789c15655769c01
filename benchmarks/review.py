"""Measure `review` on the prover's own proofs, whole and damaged, and against an enumerator.

python benchmarks/review.py proofs COLLECTION.jsonl [--every N]
python benchmarks/review.py time COLLECTION.jsonl [--every N]
python benchmarks/review.py random [--statements N]
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from common import FATHOM, print_machine, print_table, read_collection, run, run_on

from fathom_asp import explain, parse, review, to_argument, verify

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.arguments import arguing

LINES = 30


def proof_figures(job):
    fields, checks = job
    puzzle, rng = parse(json.dumps(fields)), random.Random(fields["id"])
    text, figures = to_argument(explain(puzzle)), Counter(proofs=1)

    def judged(name, argument, expected):
        started = time.monotonic()
        result = review(puzzle, argument)
        figures[f"{name}: statements"] += len(result.statements)
        figures[f"{name}: seconds"] += round(time.monotonic() - started, 1)
        figures[f"{name}: leaps"] += len(result.lines("leap"))
        figures[f"{name}: out of time"] += bool(result.lines("unjudged"))
        figures[f"{name}: invalid"] += verify(result).status == "invalid"
        figures[f"{name}: as expected"] += (met := expected(result))
        if not met or verify(result).status == "invalid":
            print(f"{fields['id']}, {name}: leaps at {result.lines('leap')}", file=sys.stderr)

    if "whole" in checks:
        judged("whole", text, lambda r: r.status == "complete" and not r.lines("leap"))
    if "negated" in checks:
        line, negated = arguing.with_one_negated(text, rng)
        judged("negated", negated, lambda r: r.breaks_at == line)
    if "cut" in checks:
        judged("cut", arguing.without_middle_third(text), lambda r: not r.lines("wrong"))
    if "plan" in checks:
        planned = explain(puzzle, plan=text)
        sound = planned.status == "solved" and verify(planned).status == "valid"
        figures["plan: solved and valid"] += sound
        figures["plan: words"] += planned.plan.size.words
        figures["plan: the prover's own words"] += planned.plan.own.words
    return figures


def random_figures(seed):
    rng = random.Random(seed)
    figures = arguing.against_the_enumerator(rng, 250)
    for _ in range(3):
        figures.update({f"damaged: {k}": n for k, n in arguing.damaged_reviews(rng, 200).items()})
    return figures


def time_rows(puzzles):
    """Whole processes, on the first lines of each 10x10 proof that has enough."""
    peer = Path(__file__).with_name("peer_cpsat.py")
    times, units = [], []
    tens = [own for own in puzzles if len(own["rows"]) == len(own["cols"]) == 10]
    for fields in tens:
        lines = to_argument(explain(parse(json.dumps(fields)))).splitlines()[1:]
        if len(lines) >= LINES:
            with tempfile.TemporaryDirectory() as folder:
                puzzle, argument = Path(folder, "puzzle"), Path(folder, "argument")
                puzzle.write_text(json.dumps(fields), encoding="utf-8")
                argument.write_text("\n".join(lines[:LINES]), encoding="utf-8")
                units.append(run_on(tens[:1], sys.executable, peer).cpu)
                times.append(run(*FATHOM, "review", puzzle, argument).cpu)
    ratios = [cpu / statistics.median(units) for cpu in times]
    spread = (statistics.median(ratios), max(ratios))
    within = sum(ratio <= 3 for ratio in ratios)
    yield len(ratios), f"{statistics.median(units):.2f} s", *(f"{n:.1f} T" for n in spread), within


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("what", choices=["proofs", "time", "random"])
    options.add_argument("collection", nargs="?")
    options.add_argument("--every", type=int, default=1)
    options.add_argument("--checks", nargs="+", default=["whole", "negated", "cut", "plan"])
    options.add_argument("--statements", type=int, default=10_000)
    options.add_argument("--jobs", type=int, default=2)
    asked = options.parse_args()
    print_machine()
    puzzles = read_collection(asked.collection)[:: asked.every] if asked.collection else []
    if asked.what == "time":
        headings = ["Arguments", "T", "Median", "Worst", "Within 3 T"]
        return print_table(f"Arguments of {LINES} lines", headings, time_rows(puzzles))
    with ProcessPoolExecutor(asked.jobs) as pool:
        if asked.what == "random":
            figures = pool.map(random_figures, range(asked.statements // 250))
        else:
            figures = pool.map(proof_figures, [(fields, asked.checks) for fields in puzzles])
        total = Counter()
        for own in figures:
            total.update(own)
    rows = ((name, round(value)) for name, value in sorted(total.items()))
    return print_table("Reviews", ["Figure", "Total"], rows)


if __name__ == "__main__":
    main()
