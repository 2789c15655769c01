"""One side of peer.py: solve each puzzle on standard input, and report the CPU time it took.

    python benchmarks/peer_worker.py fathom|cpsat

Each side has a process to itself, so that its peak memory is its own.
"""

import json
import resource
import sys
import time

from common import megabytes

WARM_UP = {"rows": [2, 0], "cols": [1, 1], "fleet": [2], "grid": ["..", ".."]}


def solver(side):
    """A function from a puzzle's JSON to its result's."""
    if side == "cpsat":
        from peer_cpsat import solve

        return solve
    from fathom_asp.engine.series import Series
    from fathom_asp.formats import puzzle_from_json

    series = Series()  # As `fathom-asp solve` does it. Each grounding is within the time.
    return lambda puzzle: series.solve(puzzle_from_json(puzzle)).to_json()


def main():
    solve = solver(sys.argv[1])
    solve(WARM_UP)
    for line in sys.stdin:
        puzzle = json.loads(line)
        started = time.process_time()
        result = solve(puzzle)
        result["cpu"] = time.process_time() - started
        result["megabytes"] = megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
