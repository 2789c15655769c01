"""What must be true of every technique, on random small boards with several solutions."""

import random
from dataclasses import replace

import pytest

from fathom_asp.checker.board import Frame, Marks, bits
from fathom_asp.engine.scout import Guess, Scout
from fathom_asp.engine.terms import facts_of, joined
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.position import Fact
from fathom_asp.proofs.unfolding import unfold
from tests.techniques.soundness import Truth, all_offers, ambiguous_puzzle, revealed, tiers_for


@pytest.mark.parametrize("seed", range(14))
def test_every_offer_holds_in_every_solution_and_unfolds(seed):
    rng = random.Random(seed)
    frame = Frame(ambiguous_puzzle(rng))
    truth, tiers = Truth(frame), tiers_for(frame)
    for share in (0, 0.15, 0.4):
        board = revealed(rng, frame.start, rng.choice(truth.boards), share)
        # As in a proof, the harder techniques are asked once the cells' own are spent.
        while True:
            offered = tiers.cells.deductions(board)
            assert all(truth.follows(d.marks, board) for d in offered)
            if not offered:
                break
            board = board.marked(joined(d.marks for d in offered))
        spent = True
        for tier in tiers.rounds:
            offered = tier.deductions(board)
            assert all(truth.follows(d.marks, board) for d in offered), offered
            # The last tier's reasons take it for granted that the others have nothing to say.
            if spent or tier is not tiers.rounds[-1]:
                assert all(unfold(board, deduction) for deduction in offered), offered
            spent = spent and not offered


@pytest.mark.parametrize("seed", range(20, 28))
def test_lasting_techniques_stay_sound_under_suppositions(seed):
    rng = random.Random(seed)
    frame = Frame(ambiguous_puzzle(rng))
    truth, scout = Truth(frame), Scout(tiers_for(frame), frame.start)
    for solution in rng.choices(truth.boards, k=4):
        cells = [
            Guess("ship" if c & solution.ship else "water", c) for c in bits(frame.start.blank)
        ]
        base, trials = rng.sample(cells, min(2, len(cells))), cells[::3]
        for trial, outcome in zip(trials, scout.outcomes(base, trials), strict=True):
            assert outcome is not None
            known = joined(guess.marks(frame) for guess in (*base, trial))
            drawn = joined(g.marks(frame) for g, bit in scout.bit.items() if outcome & bit)
            assert drawn != Marks() and truth.follows(drawn, known)


def turned(puzzle):
    """The puzzle after a quarter turn clockwise."""
    pieces = str.maketrans("^>v<", ">v<^")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle.grid[::-1], strict=True)]
    return replace(puzzle, rows=puzzle.cols, cols=puzzle.rows[::-1], grid=grid)


def mirrored(puzzle):
    """The puzzle with left and right swapped."""
    grid = [row[::-1].translate(str.maketrans("<>", "><")) for row in puzzle.grid]
    return replace(puzzle, cols=puzzle.cols[::-1], grid=grid)


def moved(fact, move):
    kind, subject = fact
    if isinstance(subject, Cell):
        return Fact(kind, move(subject))
    return Fact(kind, Berth.between(move(subject.cells[0]), move(subject.cells[-1])))


def offers(puzzle):
    frame = Frame(puzzle)
    return {(d.technique.key, f) for d in all_offers(frame.start) for f in facts_of(frame, d.marks)}


@pytest.mark.parametrize("seed", range(4))
def test_no_technique_favours_a_direction(seed):
    puzzle = ambiguous_puzzle(random.Random(seed))
    for image, move in (
        (turned(puzzle), lambda cell: Cell(cell.col, puzzle.height + 1 - cell.row)),
        (mirrored(puzzle), lambda cell: Cell(cell.row, puzzle.width + 1 - cell.col)),
    ):
        assert offers(image) == {(key, moved(fact, move)) for key, fact in offers(puzzle)}
