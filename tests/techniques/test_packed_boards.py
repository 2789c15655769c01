"""Counting grid points, for fleets that nearly fill their boards."""

from random import Random

import pytest

from fathom_asp import Puzzle, explain, load_rulebook, verify
from fathom_asp.engine.scout import Scout
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, bits, joined
from fathom_asp.model.position import Frame
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.kinds import declared_reason, effort
from fathom_asp.study.examples import offered
from tests.techniques.soundness import Truth, tiers_for
from tests.techniques.test_properties import is_borne_out

BOOK = load_rulebook()
RULES = BOOK["block-packing"], BOOK["too-few-points"]


def bare(fleet, *grid):
    return Frame(Puzzle((None,) * len(grid), (None,) * len(grid[0]), fleet, grid))


def offers(board):
    found = (d for rule in RULES for d in offered(BOOK, rule, board, Deadline()))
    return [d for d in found if d.subject in ((), ("any", "any"))]


@pytest.mark.parametrize(
    ("fleet", "grid", "said"),
    [
        ((3, 1, 1), ("...",) * 3, "needs all 16 on the board"),
        ((2, 1, 1), ("...",) * 3, ""),
        ((2, 1, 1), ("~~.", "...", "..."), "water at r1c1-2 cuts off two, so every other"),
        ((2, 1, 1), ("~~~", "...", "..."), "needs 14 of the board's 16"),
        ((3, 2, 2, 1, 1, 1), ("~~~~~~",) * 2 + ("......",) * 4, ""),
    ],
)
def test_it_is_used_once_no_point_is_to_spare(fleet, grid, said):
    board = bare(fleet, *grid).start
    steps = [narrate([declared_reason(board, deduction)])[0] for deduction in offers(board)]
    assert bool(steps) == bool(said) and all(said in step.text for step in steps)


@pytest.mark.parametrize("fleet", [(3, 3, 2, 1, 1, 1), (4, 2, 2, 1, 1, 1), (3, 2, 2, 1, 1, 1)])
def test_it_holds_in_every_solution_and_under_suppositions(fleet):
    frame, random, fired = bare(fleet, *["....."] * 5), Random(1), 0
    truth, scout = Truth(frame), Scout(tiers_for(frame), frame.start, effort)
    assert len(truth.boards) > 1
    for solution in random.choices(truth.boards, k=12):
        cells = [Marks(water=cell) for cell in bits(solution.water) if random.random() < 0.6]
        known = joined([*cells, Marks(water=random.choice([*bits(frame.all)]))])
        board = frame.start.marked(known)
        deductions = offers(board)
        assert all(truth.follows(d.marks, board) and is_borne_out(board, d) for d in deductions)
        [outcome] = scout.outcomes([scout.mask(known)], Marks())
        drawn = joined(frame.supposing(f) for f, bit in scout.bit.items() if outcome.state & bit)
        assert truth.follows(drawn._replace(impossible=outcome.broken), known)
        fired += len(deductions)
    assert fired >= 3


def test_a_packed_board_is_proved_by_its_grid_points():
    tallies = (None, None, 1, None, None), (None,) * 5
    proof = explain(Puzzle(*tallies, (4, 3, 2, 1, 1, 1), (".....",) * 5))
    assert "block-packing" in {step.technique for step in walk(proof.steps)}
    assert verify(proof.to_json(detail=True)).status == "valid"


@pytest.mark.parametrize(
    ("grid", "said"),
    [
        (("...", "...", "..."), "r1c1, r1c3, r3c1 and r3c3 are each the last open cell at a grid"),
        (("*.*", "...", "*.."), "r3c3 is the last open cell at its lower right grid point"),
        (("*..", "...", "*.*"), "r1c3 is the last open cell at its upper right grid point"),
        (("..*", "...", "*.*"), "r1c1 is the last open cell at its upper left grid point"),
    ],
)
def test_one_cell_is_told_with_its_grid_point(grid, said):
    board = bare((3, 1, 1), *grid).start
    [[step]] = (narrate([declared_reason(board, deduction)]) for deduction in offers(board))
    assert said in step.text
