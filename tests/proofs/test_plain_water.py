"""Plain water goes unsaid only for a reader who is told so, and is then on the board."""

import re

import pytest

from fathom_asp import Aide, Puzzle, explain, load_rulebook, read, verify
from fathom_asp.model.position import Frame, Position
from fathom_asp.proofs.explanation import walk
from tests.cli.running import HARBOUR
from tests.proofs.samples import bundled, crowded

NOTICE = "ater goes round ships"


def board_before(step):
    frame = Frame(step.puzzle)
    return Position(frame, *frame.read(step.board)[:2])


def full_lines(board):
    return board.frame.within(line for line in board.frame.tallies if not board.need(line))


def in_cases(steps):
    return [inner for step in walk(steps) for case in step.cases for inner in case.steps]


def test_the_cases_of_the_aides_answer_leave_it_to_a_reader_who_is_told_so_once():
    steps = Aide(bundled("maelstrom"), level=None).why("r9c6").steps
    trials = [step for step in walk(steps) if step.cases]
    assert trials[1:] and [step for step in walk(steps) if NOTICE in step.text] == trials[:1]
    assert not any(re.search(r"\. [^.]* full\.", step.text) for step in in_cases(steps))
    placings = [step for step in in_cases(steps) if step.technique == "only-berths"]
    for step in placings:
        frame = Frame(step.puzzle)
        wet = board_before(step).water | frame.cells(step.water)
        assert all(not frame.ring(frame.bits_of(own)) & ~wet for own in step.evidence.berths)
    assert placings


def test_an_answer_beyond_basic_leaves_it_out_unless_it_is_what_was_asked():
    puzzle, endings = bundled("fog-bank"), set()
    for cell in Frame(puzzle).cells_in(Frame(puzzle).start.blank)[::3]:
        answer = explain(puzzle, why=cell)
        if answer.level == "basic":
            assert not any(NOTICE in step.text for step in answer.steps)
            continue
        first, *between, last = answer.steps
        assert NOTICE in first.text and cell in (*last.ship, *last.water)
        assert not any(full_lines(board) & board.blank for board in map(board_before, between))
        assert "full-line" not in {step.technique for step in between}
        assert verify(answer).status == "valid"
        endings.add(last.technique)
    assert "full-line" in endings and len(endings) > 1


@pytest.mark.parametrize(("name", "cell"), [("shoals", "r4c1"), ("fog-bank", "r7c2")])
def test_the_last_step_of_an_answer_names_the_water_that_was_asked_about(name, cell):
    assert f"{cell} is water" in explain(bundled(name), why=cell).steps[-1].text


def test_the_trial_of_a_ship_that_was_asked_about_says_it():
    trial = explain(read(HARBOUR), why_not="r1c4-r1c6").steps[-1]
    assert NOTICE not in trial.text and any(" full." in own.text for own in in_cases([trial]))


@pytest.mark.parametrize("key", ["corners", "full-line"])
def test_it_is_not_promised_if_its_technique_is_off(key):
    steps = explain(crowded(25), rulebook=load_rulebook(without=[key])).steps
    assert in_cases(steps) and not any(NOTICE in step.text for step in walk(steps))


def test_nor_is_it_promised_in_a_case_that_a_person_wrote():
    plan = "suppose r3c1 is water\n    r3c4-r3c8 are ship\n    impossible\nr3c1 is ship\n"
    rulebook = load_rulebook(without=["corners"])
    steps = explain(bundled("crosscurrent"), plan=plan, rulebook=rulebook).steps
    assert in_cases(steps) and not any(NOTICE in step.text for step in walk(steps))


def test_what_followed_a_move_keeps_the_notice_and_the_steps_that_its_cases_cite():
    rows, cols = (None, None, None, 1, 1, 1, None, 1), (0, 2, None, None, 1, 1, 1)
    grid = (".....~.", ".......", ".....~.", *["......."] * 3, ".~.....", ".......")
    aide = Aide(Puzzle(rows, cols, (5, 3, 2, 1, 1), grid), level="cases")
    aide.say("r8c3 water")
    steps = [*walk(aide.board.followed.steps)]
    assert {label for step in steps for label in step.cites} <= {step.label for step in steps}
    assert any(NOTICE in step.text for step in steps)


def test_the_cases_behind_a_derived_cell_have_it():
    rows, cols = (6, 0, None, 2, None, 1, 3), (0, 5, 1, None, None, 3, 3, 2, 2)
    grid = ("~.*~....~", ".....~~~.", "." * 9, "." * 9, "...~.<...", "........~", ".~.......")
    aide = Aide(Puzzle(rows, cols, (4, 4, 4, 2, 2, 2, 1), grid), level="cases")
    aide.say("r4c6 water")
    cases = [case for step in aide.why("r3c7").steps for case in step.cases]
    ends = [board_before(case.steps[-1]) for case in cases if case.steps[1:]]
    assert ends and not any(full_lines(board) & board.blank for board in ends)


def test_no_hard_step_gives_only_that():
    rows, cols = (3, None, 3, None, 3, 3, 2), (2, None, 5, None, 6, None, 5)
    grid = (*["......."] * 3, "...~...", *["......."] * 2, "...~v..")
    steps = explain(Puzzle(rows, cols, (5, 5, 4, 3, 2), grid)).steps
    hard = [step for step in steps if step.level != "basic" and step.water and not step.ship]
    for step in hard:
        board = board_before(step)
        assert board.frame.cells(step.water) & ~full_lines(board), step.text
    assert hard


def test_between_a_trial_and_the_last_contradiction_it_is_a_step():
    grid = (".~......", *["........"] * 3, "......~.")
    puzzle = Puzzle((5, 1, 4, 0, 6), (2, 2, 3, 2, 2, 1, 0, 4), (4, 4, 3, 3, 1, 1), grid)
    harder = [own.key for own in load_rulebook() if own.level in ("placement", "expert")]
    proof = explain(puzzle, rulebook=load_rulebook(without=harder))
    assert [step.technique for step in proof.steps[-3:-1]] == ["ship-trial", "full-line"]
    assert verify(proof).status == "valid"
