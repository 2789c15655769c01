"""What must be true of every technique, on random small boards with several solutions."""

import random
from dataclasses import replace

import pytest

from fathom_asp import verify
from fathom_asp.engine.scout import Scout
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.marks import Marks, bits, joined
from fathom_asp.model.position import Fact, Frame, facts_of
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.claims import marks_json
from fathom_asp.proofs.reasons.kinds import declared_reason, effort
from fathom_asp.study.examples import read_picture
from tests.techniques.soundness import Truth, all_offers, ambiguous_puzzle, revealed, tiers_for

# What is supposed, on the right, finishes a ship and leaves row 1 the two destroyers that it needs.
HARMLESS = {
    "one of the line's own ships": """
        fleet: 2 2
        . . . . .  4   =>   * * ~ . .
        . . . . .  ?        . . . . .
        ? ? ? ? 1""",
    "a ship of another length": """
        fleet: 3 2 2
        . . . . . . .  5        . . . * . . .
        . . . . . . .  ?   =>   . . . * . . .
        . . . . . . .  ?        . . . * . . .
        ? ? ? ? ? ? ?""",
}


def is_borne_out(board, deduction):
    """Whether it has a reason, of as many claims as it says, that the checker accepts."""
    reason = declared_reason(board, deduction)
    [step] = narrate([reason])
    proof = {
        "puzzle": board.frame.puzzle.to_json(),
        "start": marks_json(board.frame, board.marks),
        "status": "none" if reason.marks.impossible else "hint",
        "steps": [step.to_json(detail=True)],
    }
    return verify(proof).status == "valid" and len(step.claims) == reason.size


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
            # The last two tiers' reasons take it for granted that the others have nothing to say.
            if spent or tier not in tiers.rounds[-2:]:
                assert all(is_borne_out(board, deduction) for deduction in offered), offered
            spent = spent and not offered


@pytest.mark.parametrize("seed", range(20, 28))
def test_lasting_techniques_stay_sound_under_suppositions(seed):
    rng = random.Random(seed)
    frame = Frame(ambiguous_puzzle(rng))
    truth, scout = Truth(frame), Scout(tiers_for(frame), frame.start, effort)
    for solution in rng.choices(truth.boards, k=4):
        cells = [Fact("ship" if c & solution.ship else "water", c) for c in bits(frame.start.blank)]
        base, trials = rng.sample(cells, min(2, len(cells))), cells[::3]
        supposed = [joined(frame.supposing(guess) for guess in (*base, own)) for own in trials]
        outcomes = scout.outcomes([*map(scout.mask, supposed)], Marks())
        for known, outcome in zip(supposed, outcomes, strict=True):
            drawn = joined(
                frame.supposing(g) for g, bit in scout.bit.items() if outcome.state & bit
            )
            assert not outcome.broken and drawn != Marks() and truth.follows(drawn, known)


@pytest.mark.parametrize("finished", HARMLESS)
def test_a_supposed_ship_is_not_always_taken_from_a_filling(finished):
    puzzle, supposed = read_picture(HARMLESS[finished])
    frame = Frame(puzzle)
    scout = Scout(tiers_for(frame), frame.start, effort)
    [outcome] = scout.outcomes([scout.mask(supposed)], Marks())
    assert Truth(frame).fitting(supposed) and not outcome.broken


@pytest.mark.parametrize("seed", range(20, 24))
def test_a_supposition_fares_the_same_alone_as_among_others(seed):
    frame = Frame(ambiguous_puzzle(random.Random(seed)))
    truth, scout = Truth(frame), Scout(tiers_for(frame), frame.start, effort)
    supposed = [frame.supposing(fact) for fact in scout.bit if fact.kind != "out"]
    together = scout.outcomes([*map(scout.mask, supposed)], Marks())
    assert any(outcome.broken for outcome in together)
    for marks, outcome in list(zip(supposed, together, strict=True))[::5]:
        [alone] = scout.outcomes([scout.mask(marks)], Marks())
        assert alone.broken == outcome.broken and (alone.broken or alone.state == outcome.state)
        assert not (outcome.broken and truth.fitting(marks))


def turned(puzzle):
    """The puzzle after a quarter turn clockwise."""
    pieces = str.maketrans("^>v<", ">v<^")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle.grid[::-1], strict=True)]
    return replace(puzzle, rows=puzzle.cols, cols=puzzle.rows[::-1], grid=grid)


def mirrored(puzzle):
    """The puzzle with left and right swapped."""
    grid = [row[::-1].translate(str.maketrans("<>", "><")) for row in puzzle.grid]
    return replace(puzzle, cols=puzzle.cols[::-1], grid=grid)


def moved(berth, move):
    return Berth.between(move(berth.cells[0]), move(berth.cells[-1]))


def offers(puzzle):
    frame = Frame(puzzle)
    facts = ((d.technique.key, fact) for d in all_offers(frame.start) for fact in facts_of(d.marks))
    return {(key, fact.kind, frame.berth_at(fact.cells)) for key, fact in facts}


@pytest.mark.parametrize("seed", range(4))
def test_no_technique_favours_a_direction(seed):
    puzzle = ambiguous_puzzle(random.Random(seed))
    for image, move in (
        (turned(puzzle), lambda cell: Cell(cell.col, puzzle.height + 1 - cell.row)),
        (mirrored(puzzle), lambda cell: Cell(cell.row, puzzle.width + 1 - cell.col)),
    ):
        assert offers(image) == {(*what, moved(where, move)) for *what, where in offers(puzzle)}
