"""A sentence is true of the reader's board, which may be barer than the one its rule fired on."""

import pytest

from fathom_asp import Explanation, Line, verify
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.engine.terms import Term
from fathom_asp.model.marks import IMPOSSIBLE, Marks, strikes
from fathom_asp.proofs.ideas import idea
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.outlining import _turn
from fathom_asp.proofs.reasons.kinds import declared_reason
from fathom_asp.proofs.reasons.reason import Context
from tests.proofs.positions import at, frame_of, said
from tests.proofs.samples import told

ROW_1 = (Line(False, 1),)


def test_a_gap_says_what_its_line_needs_if_that_can_spare_more_than_one_cell():
    frame = frame_of((2, 1), "*.~.~.", "~~~~~~", rows={1: 2})
    assert frame.start.spare(*ROW_1) == 2
    assert said(frame, ("last-gap", ROW_1, Marks(*at(frame, "r1c2")))) == (
        "Row 1 needs 1 more. Water at r1c2 would force too many submarines, so r1c2 is ship."
    )


def test_a_gap_beside_a_middle_names_the_middle():
    frame = frame_of((3, 3, 1), ".....", "..#..", ".....", rows={2: 4})
    text = said(frame, ("last-gap", (Line(False, 2),), Marks(*at(frame, "r2c2"))))
    assert "Water at r2c2 would force a ship to end at the middle r2c3, so" in text


def test_only_places_is_not_stretched_over_a_place_to_spare():
    frame = frame_of((3,), "....", "....")
    taken = Deduction(standard_rulebook()["only-berths"], (3,), Marks(*at(frame, "r1c1-3")))
    below = strikes(at(frame, "r2c1-3", "r2c2-4"))
    assert declared_reason(frame.start.marked(below), taken) is None
    assert declared_reason(frame.start.marked(below | strikes(at(frame, "r1c2-4"))), taken)


def test_a_cross_count_with_no_room_for_its_cells_keeps_its_lines():
    frame = frame_of((1, 1, 1), ".~.", "~~~", ".~.", rows={1: 1}, cols={1: 1, 3: 2})
    bundle = Term("lines", (Line(True, 1), Line(True, 3)))
    [reason] = told(frame.start, ("cross-count", (bundle,), Marks(sum(at(frame, "r3c1", "r3c3")))))
    assert reason.sentence(Context([reason])).endswith("so r3c1 and r3c3 are ship.")
    cramped = reason.sentence(Context([reason], cramped=True))
    assert "row 1 allows 1" in cramped and cramped.endswith("so those cells are ship.")


def test_a_filling_names_the_line_by_which_it_closes_a_ships_place():
    frame = frame_of((2, 2, 1), ".~.", "~~~", ".~.", ".~.", rows={1: 1}, cols={1: 2})
    text = said(frame, ("filling-effects", ROW_1, Marks(*at(frame, "r1c3"))))
    assert "only r3-4c3 without overfilling column 1" in text


def test_an_outline_names_the_line_that_a_ship_must_fill_to_starve_another():
    frame = frame_of((1, 1), "...", "~~~", ".~.", rows={3: 2}, cols={1: 1})
    water = Marks(water=sum(at(frame, "r1c1")))
    [reason] = told(frame.start, ("draining-cell", (Line(False, 3),), water))
    assert idea(reason) == "a ship at r1c1 would fill column 1 and starve row 3"


def test_an_outline_gives_the_argument_and_not_the_strike_that_clears_its_way():
    frame = frame_of((2, 1), "*.~..", "~~~~~", rows={1: 3}, cols={2: 1})
    [lone], far = at(frame, "r1c1"), strikes(at(frame, "r1c4-5"))
    owner = frame.cell_at(lone)
    chain = told(
        frame.start,
        ("starving-berth", (Line(True, 2),), strikes([lone])),
        ("stranding-berth", (owner,), far),
    )
    assert _turn(narrate(chain)[-1], chain).text.startswith("A destroyer at r1c4-5 would")


def test_places_that_cannot_be_taken_together_end_the_case():
    frame = frame_of((1, 1, 1), ".~~~~", "~~~~~", ".~.~.", rows={3: 1})
    [reason] = told(frame.start, ("common-water", (1,), Marks(water=sum(at(frame, "r3c1")))))
    [step] = narrate([reason])
    assert step.text.endswith("no three of those fit together without overfilling row 3.")
    proof = Explanation("none", "placement", frame.start.grid, (step,), puzzle=frame.puzzle)
    assert verify(proof).status == "valid"


@pytest.mark.parametrize(
    ("fleet", "row", "ending"),
    [((1, 1), "*.*", "but 2 are marked."), ((2, 1, 1), ".~.", "but only 2 can be ship.")],
)
def test_hidden_tallies_that_cannot_be_met_say_which_way(fleet, row, ending):
    frame = frame_of(fleet, "...", "...", row, rows={1: 1, 2: 0})
    assert said(frame, ("wrong-total", ("row",), IMPOSSIBLE)).endswith(ending)
