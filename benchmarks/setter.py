"""Time `generate` and `check`, and test `rate` against graded puzzles.

    python benchmarks/setter.py generate --size 10 --count 11
    python benchmarks/setter.py generate --count 5 --options "--max-givens 0"
    python benchmarks/setter.py layouts
    python benchmarks/setter.py techniques --count 3
    python benchmarks/setter.py check COLLECTION.jsonl
    python benchmarks/setter.py rate GRADED.jsonl HARD.jsonl

Times are CPU seconds of a whole process, start-up included. GRADED gives each puzzle one of Boats'
grades as `grade`. Of each collection, only the 10x10 puzzles are used.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from functools import partial
from itertools import permutations
from math import dist
from statistics import correlation, median

from common import FATHOM, print_machine, print_table, read_collection, run, run_on, spread

from fathom_asp import solve
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import LEVELS
from fathom_asp.setter.layouts import lay_out
from fathom_asp.setter.orders import blank_puzzle
from fathom_asp.setter.scoring import grade
from fathom_asp.setter.techniques import DRILLS
from fathom_asp.setter.trail import follow

GRADES = ["Easy", "Normal", "Tricky", "Hard"]


def time_generate(arguments):
    def row(level):
        command = (*FATHOM, "generate", "--size", arguments.size, "--level", level, "--json")
        command += tuple(arguments.options.split())
        seeds = range(1, arguments.count + 1)
        runs = [run(*command, "--time-limit", "inf", "--seed", seed) for seed in seeds]
        givens = median(len(puzzle_from_json(r.lines[0]).givens()) for r in runs)
        return level, *times(runs), givens

    title = f"generate, size {arguments.size}, seeds 1 to {arguments.count} {arguments.options}"
    print_table(title, ["Level", "Median s", "Worst s", "Givens"], map(row, arguments.levels))


def attempt(*options):
    """A run of `generate` that may end with no puzzle."""
    return run(
        "/bin/sh", "-c", '"$@"; code=$?; echo; exit $code', "sh", *FATHOM, "generate", *options
    )


def made(attempted):
    return json.loads(attempted.output) if attempted.output.strip() else None


def time_layouts(arguments):
    rng = random.Random(arguments.seed)
    layouts = [lay_out(blank_puzzle(10, 10, None), rng, Deadline()) for _ in range(arguments.count)]

    def row(level):
        runs, confirmed = [], 0
        for layout in layouts:
            with tempfile.NamedTemporaryFile("w") as file:
                print(*layout, sep="\n", file=file, flush=True)
                runs.append(attempt("--layout", file.name, "--level", level, "--seed", 1, "--json"))
            if fields := made(runs[-1]):
                puzzle = puzzle_from_json(fields)
                result = solve(puzzle)
                sound = result.status == "unique" and result.solutions == (layout,)
                confirmed += sound and graded(fields).level == level
        return level, f"{confirmed} of {len(layouts)}", *times(runs)

    headings = ["Level", "Made, with that level and that solution alone", "Median s", "Worst s"]
    print_table("generate --layout, random 10x10 layouts", headings, map(row, arguments.levels))


def time_techniques(arguments):
    def row(technique):
        options = ["--size", arguments.size, "--technique", technique, *arguments.options.split()]
        options += ["--hidden", 4] if technique == "fleet-total" else []
        runs = [
            attempt(*options, "--seed", seed, "--json") for seed in range(1, arguments.count + 1)
        ]
        return technique, f"{sum(bool(made(r)) for r in runs)} of {len(runs)}", *times(runs)

    title = f"generate --technique, size {arguments.size} {arguments.options}"
    headings = ["Technique", "Made within the time limit", "Median s", "Worst s"]
    print_table(title, headings, map(row, arguments.only or DRILLS))


def times(runs):
    return f"{median(r.cpu for r in runs):.2f}", f"{max(r.cpu for r in runs):.2f}"


def tens(path):
    return [p for p in read_collection(path) if len(p["rows"]) == len(p["cols"]) == 10]


def tally_changed(puzzle, rng):
    rows = list(puzzle["rows"])
    rows[rng.choice([n for n, tally in enumerate(rows) if tally is not None])] += 1
    return {**puzzle, "rows": rows}


def given_moved(puzzle, rng, reach):
    cells = list("".join(puzzle["grid"]))
    old, new = rng.choice(
        [
            (old, new)
            for old, new in permutations(range(100), 2)
            if cells[old] != "." == cells[new] and dist(divmod(old, 10), divmod(new, 10)) <= reach
        ]
    )
    cells[old], cells[new] = ".", cells[old]
    return {**puzzle, "grid": ["".join(cells[n : n + 10]) for n in range(0, 100, 10)]}


MISTAKES = {
    "None": lambda puzzle, rng: puzzle,
    "Givens left out": lambda puzzle, rng: {**puzzle, "grid": ["." * 10] * 10},
    "A tally changed": tally_changed,
    "A given moved": partial(given_moved, reach=13),
    "A given one cell off": partial(given_moved, reach=1),
    "Rows and columns swapped": lambda p, rng: {**p, "rows": p["cols"], "cols": p["rows"]},
}


def time_check(arguments):
    with_givens = [p for p in tens(arguments.collection) if "".join(p["grid"]).strip(".")]
    puzzles = spread(with_givens, arguments.count)

    def clues(puzzle):
        return puzzle["rows"], puzzle["cols"], puzzle["grid"]

    def row(name):
        rng = random.Random(1)
        runs = [run_on([MISTAKES[name](p, rng)], *FATHOM, "check", "--json") for p in puzzles]
        reports = [r.lines[0] for r in runs]
        offers = [
            [clues(repair) == clues(puzzle) for repair in report["repairs"]]
            for puzzle, report in zip(puzzles, reports, strict=True)
            if report["status"] == "none"
        ]
        first = sum(any(offer[:1]) for offer in offers)
        return name, *times(runs), len(offers), sum(map(any, offers)), first

    headings = ["Mistake", "Median s", "Worst s", "No solution", "Original offered", "First"]
    print_table(f"check, {len(puzzles)} puzzles", headings, map(row, MISTAKES))


def graded(puzzle):
    """The level and score that `rate` gives, without the work of counting techniques."""
    return grade(follow(puzzle_from_json(puzzle), "expert", Deadline(), survey=True))


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def transposed(puzzle):
    pieces = str.maketrans("<>^v", "^v<>")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle["grid"], strict=True)]
    return {"rows": puzzle["cols"], "cols": puzzle["rows"], "fleet": puzzle["fleet"], "grid": grid}


def mirrored(puzzle):
    grid = [row[::-1].translate(str.maketrans("<>", "><")) for row in puzzle["grid"]]
    return {**puzzle, "cols": puzzle["cols"][::-1], "grid": grid}


def other_views(puzzle):
    """The seven other rotations and reflections."""
    for step in range(7):
        puzzle = (mirrored if step % 2 else transposed)(puzzle)
        yield puzzle


def judge_ratings(arguments):
    puzzles = tens(arguments.graded)
    hard = spread(tens(arguments.hard), arguments.count)
    ours, ours_hard = list(map(graded, puzzles)), list(map(graded, hard))
    groups = {g: [o for o, p in zip(ours, puzzles, strict=True) if p["grade"] == g] for g in GRADES}

    def row(name, group):
        scores, levels = [g.score for g in group], Counter(g.level for g in group)
        return (
            name,
            *map(levels.__getitem__, LEVELS),
            min(scores),
            round(median(scores), 1),
            max(scores),
        )

    rows = [row(*item) for item in {**groups, "Hard collection": ours_hard}.items()]
    print_table("rate", ["Grade", *LEVELS, "Least score", "Median", "Most"], rows)
    theirs = [GRADES.index(p["grade"]) for p in puzzles]
    rho = correlation(ranks(theirs), ranks([g.score for g in ours]))
    print(f"\nSpearman's rank correlation of score with grade, {len(puzzles)} puzzles: {rho:.2f}")
    beaten = [sum(h.score > g.score for g in ours) for h in ours_hard]
    print(
        f"Graded puzzles that a hard board outscores: least {min(beaten)}, median"
        f" {median(beaten):g}; {sum(beaten) / len(beaten) / len(ours):.1%} of all pairs"
    )
    sample = spread(list(zip(puzzles + hard, ours + ours_hard, strict=True)), arguments.turned)
    pairs = [(first, graded(view)) for puzzle, first in sample for view in other_views(puzzle)]
    print(
        f"Over {len(pairs)} rotations and reflections of {len(sample)} puzzles, the level changed"
        f" {sum(a.level != b.level for a, b in pairs)} times, and the score by at most"
        f" {max(abs(a.score - b.score) for a, b in pairs):.1f}"
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parts = parser.add_subparsers(required=True, dest="part")
    part = parts.add_parser("generate")
    part.add_argument("--size", default="10")
    part.add_argument("--count", type=int, default=11)
    part.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    part.add_argument("--options", default="", help="more options for generate")
    part.set_defaults(measure=time_generate)
    part = parts.add_parser("layouts")
    part.add_argument("--count", type=int, default=20)
    part.add_argument("--seed", type=int, default=1)
    part.add_argument("--levels", nargs="+", choices=LEVELS, default=["placement", "expert"])
    part.set_defaults(measure=time_layouts)
    part = parts.add_parser("techniques")
    part.add_argument("--size", default="10")
    part.add_argument("--count", type=int, default=3)
    part.add_argument("--only", nargs="+", choices=DRILLS, metavar="TECHNIQUE")
    part.add_argument("--options", default="", help="more options for generate")
    part.set_defaults(measure=time_techniques)
    part = parts.add_parser("check")
    part.add_argument("collection")
    part.add_argument("--count", type=int, default=12)
    part.set_defaults(measure=time_check)
    part = parts.add_parser("rate")
    part.add_argument("graded")
    part.add_argument("hard")
    part.add_argument("--count", type=int, default=40, help="how many of the hard boards")
    part.add_argument("--turned", type=int, default=8, help="how many puzzles to turn and mirror")
    part.set_defaults(measure=judge_ratings)
    arguments = parser.parse_args()
    print_machine()
    arguments.measure(arguments)


if __name__ == "__main__":
    main()
