"""Explain every puzzle of some collections, and measure the proofs.

    python benchmarks/proofs.py hard.jsonl published.jsonl --jobs 2

A collection is JSON Lines. Where a line has a `solution`, every settled cell is checked against it.
`words` are those of every step's and case's `text`, and `longest` the most in one. `claims` is the
most in one step, and `checking` the time to verify a proof over that to find it.
"""

import argparse
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import print_machine, print_table, read_collection

from fathom_asp import explain, verify
from fathom_asp.engine.helper import cpu_seconds
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.levels import LEVELS, level_rank
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.planning import EFFORTS


class Proof(NamedTuple):
    id: str
    status: str
    level: str
    wrong: int
    steps: int
    size: int
    depth: int
    words: int
    longest: int
    seconds: float
    claims: int
    checking: float
    verdict: str


def depth(steps):
    return max((1 + depth(case.steps) for step in steps for case in step.cases), default=0)


def measure(record, **asked):
    puzzle = puzzle_from_json(record)
    started = cpu_seconds()
    explanation = explain(puzzle, **asked)
    seconds = cpu_seconds() - started
    solution, steps = record.get("solution"), explanation.steps
    cells = zip("".join(explanation.grid), "".join(solution or ()), strict=False)
    wrong = sum(mark != "." and (mark == "~") != (true == "~") for mark, true in cells)
    texts = [len(part.text.split()) for step in walk(steps) for part in (step, *step.cases)]
    words = sum(texts), max(texts, default=0)
    figures = (wrong, len(steps), explanation.size, depth(steps), *words, round(seconds, 2))
    written = explanation.to_json(detail=True)
    started = cpu_seconds()
    checked = verify(written)
    checking = round((cpu_seconds() - started) / seconds, 3)
    checks = (checked.effort, checking, checked.status)
    return Proof(puzzle.id, explanation.status, explanation.level, *figures, *checks)


def summary(path, proofs):
    solved = [proof for proof in proofs if proof.status == "solved"]
    within = [sum(level_rank(p.level) <= rank for p in solved) for rank in range(len(LEVELS))]
    columns = list(zip(*proofs, strict=True))[Proof._fields.index("steps") : -1]
    spreads = [f"{median(column):g} / {max(column):g}" for column in columns]
    wrong, deep = sum(p.wrong for p in proofs), sum(p.depth > 2 for p in proofs)
    counts = [wrong, sum(p.verdict == "valid" for p in proofs), deep]
    return [Path(path).name, len(proofs), *within, *counts, *spreads]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collections", nargs="+")
    parser.add_argument("--level", choices=LEVELS, default="cases")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--effort", choices=EFFORTS, default="normal")
    parser.add_argument("--shortest", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--each", action="store_true", help="print a line for each puzzle")
    options = parser.parse_args()
    print_machine()
    asked = {key: getattr(options, key) for key in ("level", "time_limit", "effort", "shortest")}
    work = partial(measure, **asked)
    rows = []
    with Pool(options.jobs) as pool:
        for path in options.collections:
            proofs = []
            for proof in pool.imap(work, read_collection(path)[:: options.every]):
                proofs.append(proof)
                if (
                    options.each
                    or proof.wrong
                    or proof.status == "timeout"
                    or proof.verdict != "valid"
                ):
                    print(proof, flush=True)
            rows.append(summary(path, proofs))
    headings = ["Collection", "Puzzles", *LEVELS, "Wrong cells", "Verified", "Deeper than 2"]
    headings += Proof._fields[4:-1]
    print_table("Finished at or below each level; then median / worst.", headings, rows)


if __name__ == "__main__":
    main()
