"""How time and memory grow with the size of the board, and with the length of a collection.

    python benchmarks/scale.py

The puzzles are made here from seeded random layouts, so the benchmark needs no files.
"""

import argparse
import random
from dataclasses import replace
from statistics import median

from common import FATHOM, print_machine, print_table, run_on

from fathom_asp.engine.search import solve
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Puzzle, shaped, symbol_at, with_symbols

LONGEST_SHIP = {10: 4, 20: 7, 30: 9, 40: 11, 50: 13}
"""By the board's side. A fleet has one such ship, two of the next length, and so on."""
GIVEN_SHARE = 0.04


def layout(side, fleet, rng):
    """A solved board."""
    ships, near = [], set()
    for length in fleet:
        for _ in range(1000):
            line = Line(rng.random() < 0.5, rng.randint(1, side))
            cells = Berth(length, line, rng.randint(1, side - length + 1)).cells
            if near.isdisjoint(cells):
                break
        else:
            return layout(side, fleet, rng)
        ships += cells
        near.update(Cell(r + y, c + x) for r, c in cells for y in (-1, 0, 1) for x in (-1, 0, 1))
    return shaped(with_symbols((WATER * side,) * side, ((cell, SHIP) for cell in ships)))


def bare_puzzle(side, rng):
    """A puzzle with no givens, and one of its solutions."""
    longest = LONGEST_SHIP[side]
    fleet = [length for length in range(longest, 0, -1) for _ in range(longest + 1 - length)]
    solution = layout(side, fleet, rng)
    rows, cols = (
        [side - line.count(WATER) for line in lines]
        for lines in (solution, zip(*solution, strict=True))
    )
    return Puzzle(rows, cols, fleet, (UNKNOWN * side,) * side), solution


def sound_puzzle(side, rng):
    """A puzzle with one solution. Pieces are given until a short search can prove that."""
    puzzle, solution = bare_puzzle(side, rng)
    pieces = {cell: symbol_at(solution, cell) for cell in puzzle.cells()}
    ships = [cell for cell, piece in pieces.items() if piece != WATER]
    wanted = rng.sample(ships, round(GIVEN_SHARE * side * side))
    while True:
        givens = ((cell, pieces[cell]) for cell in wanted)
        puzzle = replace(puzzle, grid=with_symbols(puzzle.grid, givens))
        result = solve(puzzle, time_limit=3)
        if result.status == "unique":
            return puzzle
        other = next((grid for grid in result.solutions if grid != solution), puzzle.grid)
        missed = [cell for cell in ships if symbol_at(other, cell) in (WATER, UNKNOWN)]
        wanted = rng.sample(missed, 1 + len(missed) // 10)


def size_rows(commands, boards):
    for side in LONGEST_SHIP:
        puzzles = [sound_puzzle(side, random.Random(seed)) for seed in range(boards)]
        givens = median(len(puzzle.givens()) for puzzle in puzzles)
        for command in commands:
            runs = [run_on([puzzle.to_json()], *FATHOM, command, "--json") for puzzle in puzzles]
            finished = sum(run.lines[0]["status"] != "timeout" for run in runs)
            yield (
                f"{side}x{side}",
                f"{givens:.0f}",
                command,
                f"{finished} of {boards}",
                f"{median(run.cpu for run in runs):.2f}",
                f"{max(run.megabytes for run in runs):.0f}",
            )


def limit_rows(commands):
    puzzle, _ = bare_puzzle(50, random.Random(0))
    for command in commands:
        for limit in (0.5, 2, 10):
            run = run_on([puzzle.to_json()], *FATHOM, command, "--json", "--time-limit", limit)
            yield command, limit, run.lines[0]["status"], f"{run.wall:.2f}", f"{run.megabytes:.0f}"


def length_rows(commands, most):
    def puzzles(count):
        # With half of the board given, even 10,000 explanations take only minutes.
        rng = random.Random(0)
        for _ in range(count):
            puzzle, solution = bare_puzzle(10, rng)
            shown = rng.sample(puzzle.cells(), 50)
            givens = ((cell, symbol_at(solution, cell)) for cell in shown)
            yield replace(puzzle, grid=with_symbols(puzzle.grid, givens)).to_json()

    for command in commands:
        for count in (most // 100, most // 10, most):
            run = run_on(puzzles(count), *FATHOM, command, "--json")
            answered = run.output.count("\n")
            yield command, answered, f"{1000 * run.cpu / count:.1f}", f"{run.megabytes:.0f}"


def main():
    parts, commands = ("size", "limit", "length"), ("solve", "explain")
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="parts to run")
    parser.add_argument("--commands", nargs="+", choices=commands, default=commands)
    parser.add_argument("--boards", type=int, default=3, help="boards of each size")
    parser.add_argument("--puzzles", type=int, default=10_000, help="the longest collection")
    options = parser.parse_args()

    print_machine()
    if "size" in options.only:
        print_table(
            "One puzzle with one solution, whole process.",
            ["Board", "Givens", "Command", "In time", "Median CPU s", "Peak MB"],
            size_rows(options.commands, options.boards),
        )
    if "limit" in options.only:
        print_table(
            "The time limit on a 50x50 with no givens, whole process.",
            ["Command", "Limit s", "Status", "Wall s", "Peak MB"],
            limit_rows(options.commands),
        )
    if "length" in options.only:
        print_table(
            "A collection of distinct 10x10 puzzles. Memory is that of the largest process.",
            ["Command", "Puzzles", "CPU ms each", "Peak MB"],
            length_rows(options.commands, max(options.puzzles, 100)),
        )


if __name__ == "__main__":
    main()
