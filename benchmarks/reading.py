"""Time the reading of 3,000 puzzles against 300, in each format that can hold a collection.

Then measure the refusal of a file over the size limit (not on Windows).

python benchmarks/reading.py
"""

import random
import resource
import subprocess
import sys
import tempfile
import time

from fathom_asp.formats import WRITABLE, write_puzzles
from fathom_asp.formats.registry import named
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.sources.reading import read_entries

FEW, MANY = 300, 3000
SOLUTION = (
    "<##>~~^~~o",
    "~~~~~~#~~~",
    "~o~~~~v~^~",
    "~~~<>~~~v~",
    "~~~~~~~~~~",
    "^~~~~o~~~~",
    "#~~~~~~~~~",
    "v~~<>~~~~~",
    "~~~~~~~~o~",
    "~~~~~~~~~~",
)


def ten_by_ten(rng: random.Random) -> Puzzle:
    """The one layout, with a few of its cells given."""
    return Puzzle(
        rows=tuple(10 - row.count("~") for row in SOLUTION),
        cols=tuple(10 - col.count("~") for col in zip(*SOLUTION, strict=True)),
        fleet=(4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
        grid=tuple("".join(c if rng.random() < 0.05 else "." for c in row) for row in SOLUTION),
    )


def solver(puzzle: Puzzle) -> list[Grid]:
    return [SOLUTION]


def seconds_to_read(puzzles: list[Puzzle], format: str) -> float:
    """The least CPU time of three readings, each of which must return the puzzles."""
    data = "".join(write_puzzles(puzzles, format, solver=solver)).encode()
    times = []
    for _ in range(3):
        start = time.process_time()
        found = list(read_entries(data, format))
        times.append(time.process_time() - start)
        assert [getattr(item, "grid", item) for item in found] == [p.grid for p in puzzles]
    return min(times)


def refusal(megabytes: int) -> str:
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(megabytes * 2**20)
        command = [sys.executable, "-m", "fathom_asp", "solve", file.name]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "over the limit" in done.stderr
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = used.ru_utime + used.ru_stime
    return f"A file of {megabytes:,} MB is refused in {seconds:.2f} s and {peak:.0f} MB."


def main() -> None:
    print(refusal(2000), end="\n\n")
    rng = random.Random(0)
    puzzles = [ten_by_ten(rng) for _ in range(MANY)]
    print(f"| Format | {FEW} puzzles | {MANY:,} puzzles | Ratio |\n|---|---|---|---|")
    for format in WRITABLE:
        if named(format).holds_many:
            few, many = (seconds_to_read(puzzles[:count], format) for count in (FEW, MANY))
            print(f"| `{format}` | {few:.3f} s | {many:.3f} s | {many / few:.1f} |")


if __name__ == "__main__":
    main()
