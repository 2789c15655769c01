"""How fast a running aide answers, and whether its hints alone finish puzzles.

python benchmarks/aide.py speed COLLECTION.jsonl    CPU time of each answer on 10x10 boards
python benchmarks/aide.py hints COLLECTION.jsonl    follow hints on every tenth puzzle
"""

import argparse
import random
import statistics
import sys
import time
from collections import defaultdict

from common import print_machine, print_table, read_collection, spread

from fathom_asp.aide import Aide
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.puzzle import symbol_at


def truth(fields, cell):
    return "water" if symbol_at(fields["solution"], cell) == "~" else "ship"


def open_cells(aide):
    return [c for c in aide.puzzle.cells() if symbol_at(aide.board.grid, c) == "."]


def speed(collection, count):
    boards = [f for f in collection if len(f["rows"]) == len(f["cols"]) == 10]
    times = defaultdict(list)
    rng = random.Random(1)

    def timed(name, call):
        started = time.process_time()
        result = call()
        times[name].append(1000 * (time.process_time() - started))
        return result

    def state(name, aide, text):
        return timed(name, lambda: (aide.say(text), aide.board))

    for fields in spread(boards, count):
        puzzle = puzzle_from_json(fields)
        aide = Aide(puzzle)
        timed("Opening a game", lambda aide=aide: aide.board)
        timed("Warming up, while the player reads the board", aide.warm_up)
        while not aide.board.solved:
            cell = rng.choice(open_cells(aide))
            wrong = "ship" if truth(fields, cell) == "water" else "water"
            state("Wrong statement, with any contradiction traced", aide, f"{cell} {wrong}")
            aide.undo()
            state("Right statement, rules at basic", aide, f"{cell} {truth(fields, cell)}")
        for level, pause, name in (
            ("off", False, "Direct hint at once, rules off"),
            ("basic", False, "Direct hint at once, rules at basic"),
            ("basic", True, "Direct hint after a pause, rules at basic"),
        ):
            aide = Aide(puzzle, level)
            aide.warm_up()
            while not aide.board.solved:
                if pause:
                    timed("Working ahead in a pause", aide.warm_up)
                hint = timed(name, aide.hint)
                if any(step.cases for step in hint.steps):
                    times["Hint with a supposition"].append(times[name].pop())
                aide.take(hint)

    def row(name, samples):
        ninth = sorted(samples)[len(samples) * 9 // 10]
        figures = (statistics.median(samples), ninth, max(samples))
        return name, len(samples), *(f"{figure:.0f}" for figure in figures)

    headings = ("Answer", "Count", "Median", "90th percentile", "Most")
    print_table("CPU milliseconds on 10x10 boards", headings, (row(*t) for t in times.items()))


def follow(fields, share, rng):
    """The number of hints to the end, or None if one fails to give a new, right cell."""
    aide = Aide(puzzle_from_json(fields), "off", time_limit=None)
    for cell in open_cells(aide):
        if rng.random() < share:
            aide.say(f"{cell} {truth(fields, cell)}")
    hints = 0
    while (hint := aide.hint()).status == "hint":
        cells = {**dict.fromkeys(hint.ship, "ship"), **dict.fromkeys(hint.water, "water")}
        fresh = set(open_cells(aide))
        if not cells or any(c not in fresh or truth(fields, c) != cells[c] for c in cells):
            return None
        aide.take(hint)
        hints += 1
    return hints if hint.status == "solved" else None


def hints(collection):
    rng = random.Random(1)
    rows, failed = [], []
    for start, share in (("The givens", 0), ("Random right marks on a fifth of the cells", 0.2)):
        counts = {fields["id"]: follow(fields, share, rng) for fields in collection[::10]}
        failed += [name for name, count in counts.items() if count is None]
        finished = [count for count in counts.values() if count is not None]
        rows.append((start, len(counts), len(finished), sum(finished)))
    print_table("Following hints alone", ("From", "Puzzles", "Finished", "Hints"), rows)
    if failed:
        sys.exit(f"Not finished: {', '.join(failed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["speed", "hints"])
    parser.add_argument("collection", help="JSON Lines, each puzzle with its solution")
    parser.add_argument("--count", type=int, default=20, help="the boards to time")
    arguments = parser.parse_args()
    print_machine()
    if arguments.what == "speed":
        speed(read_collection(arguments.collection), arguments.count)
    else:
        hints(read_collection(arguments.collection))
