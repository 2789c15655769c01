"""The peer: OR-tools CP-SAT, with the fastest model and settings that we know for it.

    python benchmarks/peer_cpsat.py puzzle.json

It imports nothing from fathom_asp, so that as a whole process it pays only its own costs.
"""

import json
import sys
from collections import Counter, defaultdict

from ortools.sat.python import cp_model


def berths(puzzle):
    """Each place for a ship that suits the givens and its own lines' tallies, as {cell: piece}."""
    rows, cols, grid = puzzle["rows"], puzzle["cols"], puzzle["grid"]
    for length in set(puzzle["fleet"]):
        for down, along, crossing in ((False, rows, cols), (True, cols, rows)):
            if down and length == 1:
                continue
            head, tail = "^v" if down else "<>"
            pieces = "o" if length == 1 else head + "#" * (length - 2) + tail
            for line, tally in enumerate(along):
                if tally is not None and tally < length:
                    continue
                for start in range(len(crossing) - length + 1):
                    ship = {}
                    for place, piece in enumerate(pieces, start):
                        r, c = (place, line) if down else (line, place)
                        if crossing[place] == 0 or grid[r][c] not in (".", "*", piece):
                            break
                        ship[r, c] = piece
                    else:
                        yield ship


class FirstTwo(cp_model.CpSolverSolutionCallback):
    def __init__(self, ships, height, width):
        super().__init__()
        self.ships, self.height, self.width, self.grids = ships, height, width, []

    def on_solution_callback(self):
        grid = [["~"] * self.width for _ in range(self.height)]
        for ship, taken in self.ships:
            if self.boolean_value(taken):
                for (r, c), piece in ship.items():
                    grid[r][c] = piece
        self.grids.append(["".join(row) for row in grid])
        if len(self.grids) == 2:
            self.stop_search()


def solve(puzzle, time_limit=60):
    """The status and up to two solutions, as `fathom-asp solve --json` gives them."""
    height, width = len(puzzle["rows"]), len(puzzle["cols"])
    model = cp_model.CpModel()
    ships = [(ship, model.new_bool_var("")) for ship in berths(puzzle)]
    covering, blocks, of_length = defaultdict(list), defaultdict(list), defaultdict(list)
    for ship, taken in ships:
        of_length[len(ship)].append(taken)
        for cell in ship:
            covering[cell].append(taken)
        (top, left), (bottom, right) = min(ship), max(ship)
        for r in range(top, bottom + 2):
            for c in range(left, right + 2):
                blocks[r, c].append(taken)
    for rivals in blocks.values():
        model.add_at_most_one(rivals)
    water = [[model.new_bool_var("") for _ in range(width)] for _ in range(height)]
    for r, row in enumerate(puzzle["grid"]):
        for c, symbol in enumerate(row):
            model.add_exactly_one([water[r][c], *covering[r, c]])
            if symbol not in ".~":
                model.add_bool_or([~water[r][c]])
    lines = [*water, *zip(*water, strict=True)]
    for line, tally in zip(lines, puzzle["rows"] + puzzle["cols"], strict=True):
        if tally is not None:
            model.add(cp_model.LinearExpr.sum(list(line)) == len(line) - tally)
    for length, count in Counter(puzzle["fleet"]).items():
        model.add(cp_model.LinearExpr.sum(of_length[length]) == count)

    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.enumerate_all_solutions = True
    settings.linearization_level = 0
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.max_time_in_seconds = time_limit
    found = FirstTwo(ships, height, width)
    exhausted = solver.solve(model, found) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    if len(found.grids) < 2 and not exhausted:
        return {"status": "timeout", "solutions": found.grids}
    return {"status": ["none", "unique", "multiple"][len(found.grids)], "solutions": found.grids}


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        print(json.dumps(solve(json.load(file))))
