"""Time the reading of 3,000 puzzles against 300, in each format that can hold a collection.

python benchmarks/reading.py
"""

import random
import time

from fathom_asp.formats import WRITABLE, read_entries, write_puzzles
from fathom_asp.formats.registry import named
from fathom_asp.model.puzzle import Grid, Puzzle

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


def main() -> None:
    rng = random.Random(0)
    puzzles = [ten_by_ten(rng) for _ in range(MANY)]
    print(f"| Format | {FEW} puzzles | {MANY:,} puzzles | Ratio |\n|---|---|---|---|")
    for format in WRITABLE:
        if named(format).holds_many:
            few, many = (seconds_to_read(puzzles[:count], format) for count in (FEW, MANY))
            print(f"| `{format}` | {few:.3f} s | {many:.3f} s | {many / few:.1f} |")


if __name__ == "__main__":
    main()
