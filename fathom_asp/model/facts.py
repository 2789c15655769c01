"""A puzzle as the ASP facts that both programs in rules/ read."""

from collections import Counter

from fathom_asp.model.puzzle import Puzzle, marked_cells

PIECE_ATOMS = {
    "~": "water",
    "*": "ship",
    "o": "submarine",
    "<": "left",
    ">": "right",
    "^": "top",
    "v": "bottom",
    "#": "middle",
}


def puzzle_facts(puzzle: Puzzle) -> str:
    """Size, fleet, tallies and givens. None of the user's own text is among them."""
    groups = [
        [f"size({puzzle.height},{puzzle.width})."],
        [f"ships({length},{count})." for length, count in Counter(puzzle.fleet).items()],
        *(
            [f"tally({axis}({n}),{t})." for n, t in enumerate(tallies, 1) if t is not None]
            for axis, tallies in (("row", puzzle.rows), ("col", puzzle.cols))
        ),
        [f"given(({r},{c}),{PIECE_ATOMS[piece]})." for (r, c), piece in marked_cells(puzzle.grid)],
    ]
    return "".join(" ".join(group) + "\n" for group in groups if group)
