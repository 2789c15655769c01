"""Two rules about the last ships of a length, in forms that random boards seldom show."""

from random import Random

import pytest

from fathom_asp import Puzzle, load_rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.position import Frame
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.kinds import declared_reason
from fathom_asp.setter.cores import all_cores
from fathom_asp.study.examples import offered
from tests.techniques.soundness import Truth
from tests.techniques.test_properties import is_borne_out

BOOK = load_rulebook()
PIECE = ".**.", "~~~~", "...~"
LATTICE = ".~.~.", "~~~~~", ".~.~~", "~~~~~", ".~~~~"
NO_CROSSING = "~~.~.", *LATTICE[1:]


def offers(key, board):
    return offered(BOOK, BOOK[key], board, Deadline())


@pytest.mark.parametrize(
    ("key", "fleet", "grid", "tally", "said"),
    [
        (
            "stranding-berth",
            (3, 1),
            PIECE,
            None,
            "part of the cruiser, so no cruiser lies at r3c1-3.",
        ),
        ("stranding-berth", (3, 2), PIECE, None, ""),
        ("stranding-berth", (3, 3), PIECE, None, ""),
        ("last-submarine", (1, 1), NO_CROSSING, 1, "share one at r1c1, which is water, so none"),
        ("last-submarine", (1, 1), LATTICE, 1, ""),
        ("last-submarine", (1, 1, 1), NO_CROSSING, 1, ""),
        ("last-submarine", (1, 1, 1), LATTICE, 2, "they share one where they cross, at r1c1."),
        ("last-submarine", (1, 1, 1, 1), LATTICE, 2, ""),
    ],
)
def test_what_follows_depends_on_how_many_are_left(key, fleet, grid, tally, said):
    rows, cols = ((tally, *[None] * (size - 1)) for size in (len(grid), len(grid[0])))
    board = Frame(Puzzle(rows, cols, fleet, grid)).start
    steps = [narrate([declared_reason(board, deduction)])[0] for deduction in offers(key, board)]
    assert bool(steps) == bool(said) and all(said in step.text for step in steps)


def blurred(core, random):
    """The core as a puzzle, with some tallies hidden and some of its water open."""
    height, width = map(max, zip(*core.cells, strict=True))
    rows = [[core.cells.get((r + 1, c + 1), "~") for c in range(width)] for r in range(height)]
    tallies = (
        [sum(s in "x*" for s in line) if random.random() < 0.75 else None for line in lines]
        for lines in (rows, zip(*rows, strict=True))
    )
    grid = ["".join("." if s == "x" or random.random() < 0.05 else s for s in row) for row in rows]
    return Puzzle(*tallies, [*core.lengths.elements()], grid)


@pytest.mark.parametrize("key", ["stranding-berth", "last-submarine"])
def test_they_hold_in_every_solution(key):
    random, tested = Random(1), 0
    for core in 3 * [core for core in all_cores() if core.technique == key]:
        board = Frame(blurred(core, random)).start
        if deductions := offers(key, board):
            truth = Truth(board.frame)
            assert all(truth.follows(d.marks) and is_borne_out(board, d) for d in deductions)
            tested += len(truth.boards) > 1
    assert tested >= 5
