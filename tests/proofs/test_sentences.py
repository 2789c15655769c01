"""What a step says is true of its board, short, and in a player's words."""

import re
from collections import Counter

import pytest

from fathom_asp import Aide, Line, Puzzle, explain, read
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.engine.terms import Term
from fathom_asp.model.marks import IMPOSSIBLE, Marks, strikes
from fathom_asp.model.names import parse_berth, range_name
from fathom_asp.model.position import Frame
from fathom_asp.proofs import narration
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.phrases import abridged, ships_at
from fathom_asp.proofs.reasons.clashes import Clash
from fathom_asp.proofs.reasons.kinds import reason_for
from fathom_asp.proofs.reasons.reason import Direct
from tests.data import PUZZLES
from tests.proofs.reader import LINES, PLACE, SHIP, Reader, faults
from tests.proofs.samples import BUNDLED, crowded, proved, told


def proofs():
    return map(proved, (*map(read, BUNDLED[:10]), *map(crowded, (3, 7, *range(20, 29)))))


def test_each_sentence_is_true_of_the_board():
    seen = Counter()
    steps = (step for proof in proofs() for step in walk(proof.steps))
    assert [fault for step in steps for fault in faults(step, seen)] == []
    kinds = "needs starves stock places homes cover submarines gate spare now paired any clash but"
    assert seen.keys() == {*kinds.split()}


def test_a_step_that_keeps_only_its_ship_cells_is_not_named_for_water():
    steps = (step for proof in proofs() for step in walk(proof.steps))
    named = [step for step in steps if step.technique == "common-water"]
    assert named and all(step.water for step in named)


def test_a_count_of_submarines_that_finds_too_many_says_so():
    puzzle = Puzzle((2, 0, 1), (1, None, None, None), (2, 1), ("....",) * 3)
    frame = Frame(puzzle)
    lone = frame.cells([(1, 1), (1, 3)])
    board = frame.start.marked(Marks(lone, frame.ring(lone)))
    census = Deduction(standard_rulebook()["too-many-submarines"], ("row",), IMPOSSIBLE)
    [step] = narrate([reason_for(board, census)])
    assert step.text == "That makes two submarines; the fleet has one."


def test_a_sentence_with_no_room_counts_what_it_strikes_and_keeps_its_argument(monkeypatch):
    board = Frame(Puzzle((None,) * 3, (None,) * 3, (3, 2, 1), ("...", "~~~", "~.."))).start
    struck = frozenset(b for k in (1, 2) for b in board.berths(k) if b & max(board.berths(3)))
    joint = Deduction(standard_rulebook()["joint-placement"], (3,), Marks(struck=struck))
    monkeypatch.setattr(narration, "MOST_WORDS", 15)
    [step] = narrate([reason_for(board, joint)])
    assert step.text == "The cruiser fits only at r1c1-3. That rules out five other places."


def test_touch_is_not_given_as_a_cause_where_nothing_touches():
    frame = Frame(Puzzle((4,), (None,) * 7, (3, 2), ("....~..",)))
    far, near = (strikes([frame.cells([(1, col), (1, col + 1)])]) for col in (6, 1))
    for struck, cause in ((far, "overfill"), (far | near, "touch it or overfill")):
        [step] = narrate(told(frame.start, ("joint-placement", (3,), struck)))
        assert step.text.endswith(f"r1c6-7, which would {cause} row 1.")


def test_ships_that_lose_the_same_line_are_named_together():
    frame = Frame(Puzzle((None,), (None,) * 5, (4, 3, 2), (".....",)))
    struck = strikes([*frame.start.berths(3), *frame.start.berths(2)])
    [step] = narrate(told(frame.start, ("joint-placement", (4,), struck)))
    assert step.text.endswith("leaves no room for any cruiser or destroyer along row 1.")


def test_a_cell_is_said_to_starve_a_line_only_as_far_as_it_would():
    frame = Frame(Puzzle((None, 3, None, None), (None,) * 4, (3, 1), ("....",) * 3 + ("~~~.",)))
    near, far = frame.cells([(1, 2)]), frame.cells([(4, 4)])
    ways = frame.start.through(near)
    starving = strikes(way for way in ways if not way & frame.lines[Line(False, 2)])
    board = frame.start.marked(strikes([*ways, *frame.start.through(far)]) - starving)
    [step] = narrate(
        told(
            board,
            ("starving-berth", (Line(False, 2),), starving),
            ("no-room", (), Marks(water=near | far)),
        )
    )
    assert step.text == (
        "r1c2 is water: any ship still possible there would leave row 2 short. "
        "No ship at all can cover r4c4: water."
    )


def test_a_line_that_cannot_be_filled_names_the_ship_that_is_lacking():
    # Row 3 needs r3c4, which would make a second destroyer with r2c4.
    grid = ("<>~~", "~~~*", "~~~.", "....")
    board = Frame(Puzzle((None, None, 1, None), (None,) * 4, (2, 1, 1), grid)).start
    [step] = narrate(told(board, ("no-filling", (Line(False, 3),), IMPOSSIBLE)))
    assert step.text == (
        "No ship can cover r3c4, and then, with only submarines left, row 3 cannot make its 1."
    )


def test_a_strike_names_the_line_that_a_place_fills_for_the_water():
    # The cruiser fills row 1 wherever it lies there. That gives the water, and bars the destroyer.
    frame = Frame(Puzzle((3, None), (None,) * 8, (3, 2), ("....~.~.", "~~~~~~~.")))
    marks = Marks(water=frame.cells([(1, 6), (1, 8)])) | strikes([frame.cells([(1, 8), (2, 8)])])
    [step] = narrate(told(frame.start, ("joint-placement", (3,), marks)))
    assert step.text.endswith("rules out a destroyer at r1-2c8, which would overfill row 1.")


def test_each_gap_is_paired_with_the_run_that_it_would_force():
    frame = Frame(Puzzle((3, None, None), (None,) * 4, (3, 2, 1), ("....", "~~~~", "....")))
    board = frame.start.marked(strikes(frame.places(3, frame.lines[Line(False, 1)])))
    ends = Marks(frame.cells([(1, 1), (1, 4)]))
    [step] = narrate(told(board, ("last-gap", (Line(False, 1),), ends)))
    assert "Water at r1c1 or r1c4 would force a cruiser at r1c2-4 or r1c1-3," in step.text
    assert step.text.endswith("so r1c1 and r1c4 are ship.")


def test_one_list_of_places_that_strikes_twice_running_is_told_once():
    frame = Frame(Puzzle((4,), (None,) * 9, (3, 2), ("......~..",)))
    far, near = (strikes([frame.cells([(1, col), (1, col + 1)])]) for col in (8, 3))
    twice = told(frame.start, *(("joint-placement", (3,), marks) for marks in (far, near)))
    assert narrate(twice) == narrate(told(frame.start, ("joint-placement", (3,), far | near)))


def test_two_needs_are_set_against_each_other_only_if_their_lists_are_short():
    def clash(width):
        # Row 1 needs one of its cells, and the ship in row 2 would touch them all.
        grid = ("." * width, "." * width)
        board = Frame(Puzzle((1, None), (None,) * width, (width, 1), grid)).start
        deduction = Deduction(standard_rulebook()["rival-needs"], (), IMPOSSIBLE)
        needs = Term("line", (Line(False, 1),)), Term("length", (width,))
        return Clash.tried(board, deduction, *needs)

    assert clash(4) and not clash(5)


def recollections(steps, homes=()):
    """For each ship that a step takes to be in some line, whether a step in scope has shown it."""
    for step in steps:
        text, reader = step.text.lower(), Reader(step)
        for case in step.cases:
            yield from recollections(case.steps, homes)
        for found in re.findall(rf"({LINES}), one each|(?<!the )one (?:each )?in ({LINES})", text):
            homes = [*homes, *reader.lines("".join(found))]
        known = rf"the (?:{SHIP}|ship of \d\+|one) in ({LINES})|({LINES}) has no room for its"
        yield from (reader.lines("".join(found))[0] in homes for found in re.findall(known, text))


def test_a_ship_is_spoken_of_by_its_line_only_once_that_is_shown():
    assert {shown for proof in proofs() for shown in recollections(proof.steps)} == {True}


@pytest.mark.parametrize(
    ("most", "short"),
    [
        (13, "Rows 1, 2 and 4 need r1c1, r1c3-4, r2c6, r4c1 or r4c3."),
        (11, "Rows 1, 2 and 4 need r1c1, r1c3-4, r2c6 or others."),
        (9, "Rows 1, 2 and 4 need r1c1 or others."),
        (8, "Rows 1 and others need r1c1 or others."),
        (7, ""),
    ],
)
def test_a_long_sentence_gives_up_the_ends_of_its_lists(most, short):
    assert abridged("Rows 1, 2 and 4 need r1c1, r1c3-4, r2c6, r4c1 or r4c3.", most) == short


def test_a_step_that_is_still_too_long_keeps_its_argument_and_loses_its_last_means():
    kept = "It makes r1c1 water by filling row 1, and rules out a destroyer at r2c1-2"
    assert abridged(f"{kept} by touching it or overfilling row 3 or column 9.", 20) == f"{kept}."
    assert abridged(f"{kept}, by touching it or overfilling row 3 or column 9.", 20) == f"{kept}."
    assert abridged(f"{kept}, which would touch it or overfill row 3.", 20) == f"{kept}."


def test_no_sentence_can_make_a_step_too_long(monkeypatch):
    monkeypatch.setattr(Direct, "sentence", lambda *_: "On and on. " * 30)
    for step in explain(read(PUZZLES / "01-harbour.txt")).steps:
        assert len(step.text.split()) <= 60 and re.match(PLACE, step.text)


def test_steps_are_short_and_in_a_players_words():
    steps = [step for proof in proofs() for step in walk(proof.steps)]
    assert max(len(step.text.split()) for step in steps) <= 60
    said = [step.name + step.text for step in steps]
    said += [claim.text for step in steps for claim in step.claims]
    said += [t.name + t.description + t.reads for t in standard_rulebook()]
    assert [text for text in said if re.search(r"(?i)berth|\(one|that finishes", text)] == []


def test_only_a_proof_that_is_past_the_basics_has_a_short_opening_and_endgame():
    solved = [proof for proof in proofs() if proof.status == "solved"]
    told = {(p.level == "basic", "endgame" in {s.technique for s in p.steps}) for p in solved}
    assert {(True, False), (False, True)} <= told and (True, True) not in told
    for proof in solved:
        heralds = [step for step in proof.steps if "after every deduction" in step.text]
        assert len(heralds) == (proof.level != "basic")


def test_why_ends_with_the_cell_that_was_asked_about():
    puzzle = read(PUZZLES / "07-convoy.txt")
    last = [step for step in explain(puzzle).steps if step.water][-1]
    answer = explain(puzzle, why=last.water[-1])
    assert answer.level != "basic" and "water" in answer.steps[-1].text


@pytest.mark.parametrize(("short", "full"), [("r3c4-6", "r3c4-r3c6"), ("r1-2c2", "r1c2-r2c2")])
def test_a_range_is_read_as_it_is_printed(short, full):
    puzzle = read(PUZZLES / "01-harbour.txt")
    assert range_name(place := parse_berth(short, puzzle)) == short and str(place) == full
    one, other = Aide(puzzle, None), Aide(puzzle, None)
    assert one.say(f"{short} ship") and other.say(f"{full} ship")
    assert one.board.grid == other.board.grid != puzzle.grid


def test_a_list_of_lists_has_one_joint_of_its_own():
    puzzle = Puzzle((None,) * 4, (None,) * 4, (3, 2, 1), ("....",) * 4)
    frame, names = Frame(puzzle), ("r1c1-3", "r2c1-2", "r3c1-2", "r4c4")
    berths = [frame.bits_of(parse_berth(name, puzzle)) for name in names]
    lists = "a cruiser at r1c1-3, destroyers at r2c1-2 and r3c1-2, and a submarine at r4c4"
    assert ships_at(frame, berths) == lists
    assert ships_at(frame, berths[::3]) == "a cruiser at r1c1-3 and a submarine at r4c4"
    lead = "any cruiser along row 1 or 2"
    assert ships_at(frame, berths[3:], [lead]) == f"{lead}, and a submarine at r4c4"
