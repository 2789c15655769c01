"""Where a line that has no filling falls short: the open stretches that cannot be all ship."""

import math
from collections.abc import Collection

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import bits
from fathom_asp.model.names import listed
from fathom_asp.model.position import Position
from fathom_asp.proofs.phrases import filling_name, number

_MOST_NAMED = 4


def _most_in(board: Position, stretch: int, barred: Collection[int]) -> float:
    """The most ship cells that it can hold, with no run that is `barred` or of a spent length."""

    def allowed(run: int) -> bool:
        spent = run.bit_count() > 1 and board.left[run.bit_count()] <= 0
        return run not in barred and (run in board.finished or not spent)

    cells = [*bits(stretch), 0]
    onward = [0.0] * (len(cells) + 1)  # From each cell on, if the one before it is water.
    for first in reversed(range(len(cells) - 1)):
        runs = ((sum(cells[first:gap]), gap) for gap in range(first, len(cells)))
        onward[first] = max(
            (
                run.bit_count() + onward[gap + 1]
                for run, gap in runs
                if allowed(run) and not cells[gap] & board.ship
            ),
            default=-math.inf,
        )
    return onward[0]


def falling_short(board: Position, line: Line, barred: Collection[int]) -> str:
    """`: it gets at most two of c1-3, and nothing at c8`, if so little is the whole cause."""
    frame = board.frame
    stretches = frame.stretches(frame.lines[line] & ~board.water, line.vertical)
    rooms = {stretch: _most_in(board, stretch, barred) for stretch in stretches}
    tight = {filling_name(frame, line, s): n for s, n in rooms.items() if n < s.bit_count()}
    if not (0 <= sum(rooms.values()) < frame.tallies[line] and 0 < len(tight) <= _MOST_NAMED):
        return ""
    some = listed(f"{number(int(most))} of {name}" for name, most in tight.items() if most)
    none = listed((name for name, most in tight.items() if not most), "or")
    parts = [f"at most {some}"] * bool(some) + [f"nothing at {none}"] * bool(none)
    return f": it gets {', and '.join(parts)}"
