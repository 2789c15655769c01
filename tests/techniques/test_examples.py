"""Each technique on the example and the near miss that it declares."""

import pytest

from fathom_asp import verify
from fathom_asp.engine.rounds import Round
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Frame
from fathom_asp.study.examples import example_of, near_miss_of, offered, read_picture, worked
from tests.techniques.soundness import Truth, all_offers

RULEBOOK = standard_rulebook()
each_technique = pytest.mark.parametrize("technique", RULEBOOK, ids=lambda t: t.key)

# Positions that tempt a player into the false conclusion that is drawn.
SHORTCUTS = {
    "a need is one ship": """
        fleet: 4 2 2
        . . . . .  4   =>   . . * . .
        ~ ~ ~ ~ ~  ?        ~ ~ ~ ~ ~
        . . . . .  ?        . . . . .
        ? ? ? ? ?""",
    "a cell with one open side goes on": """
        fleet: 2 1
        * . .  ?   =>   * * .
        ~ ~ .  ?        ~ ~ .
        . . .  ?        . . .
        ? ? ?""",
    "a run stops short of a length that is used up": """
        fleet: 3 2 1
        * . . .  ?   =>   * ~ . .
        ~ ~ ~ .  ?        ~ ~ ~ .
        < > ~ .  ?        < > ~ .
        ~ ~ ~ .  ?        ~ ~ ~ .
        . . . .  ?        . . . .
        ? ? ? ?""",
    "a short gap is water": """
        fleet: 3
        . . .  ?        . . .
        ~ . ~  ?   =>   ~ ~ ~
        . . .  ?        . . .
        ? ? ?""",
    "a row and a column want different submarines": """
        fleet: 1 1
        . ~ .  1        . ~ .
        ~ ~ ~  ?   =>   ~ ~ ~
        . ~ .  ?        . ~ ~
        1 ? ?""",
    "5 and 1 must cross within 8 places": """
        fleet: 4 1 1
        . . . . . . . .  5
        . . . . . . . .  1
        ? ? ? ? ? ? ? ?
        struck: r2c8""",
    "a middle's own neighbour uses up the tally": """
        fleet: 3
        . . .  ?        . * .
        * # .  3   =>   * # .
        . . .  ?        . * .
        ? ? ?""",
    "three ships cannot use up one tally": """
        fleet: 2 2 2
        . . . . . . . .  6
        ? ? ? ? ? ? ? ?""",
    "a line that needs 1 has only one cell in two lines across": """
        fleet: 2 1 1
        * ~ . .  2        * ~ . .
        . ~ . .  1   =>   . ~ . .
        ~ ~ ~ ~  ?        ~ ~ ~ ~
        . . . .  ?        ~ . . .
        2 ? ? ?""",
    "an end belongs to a ship of 3 or more": """
        fleet: 2 2 2 2
        < . . . ^  ?
        . . . . .  ?
        . . . . .  ?
        v . . . >  ?
        ? ? ? ? ?""",
    "an end has water two cells away": """
        fleet: 3 3
        ^ . . . >  ?        ^ . ~ . >
        . . . . .  ?   =>   . . . . .
        . . . . .  ?        ~ . . . .
        ? ? ? ? ?""",
    "a line that can spare one cell needs one": """
        fleet: 1
        . .  ?   =>   * .
        0 ?""",
    "a line has no room for a third long ship": """
        fleet: 4 4 4
        . . . . . . . . . . . . . .  12   =>   . . . . * . . . . . . . . .
        ? ? ? ? ? ? ? ? ? ? ? ? ? ?""",
}


def concluded(technique, puzzle):
    """What the technique offers, and what its picture draws."""
    board = Frame(puzzle).start
    marks = joined(d.marks for d in offered(RULEBOOK, technique, board, Deadline()))
    return marks, example_of(technique).conclusion, Truth(board.frame)


@each_technique
def test_it_fires_and_holds_in_every_solution(technique):
    marks, drawn, truth = concluded(technique, example_of(technique).puzzle)
    assert marks & drawn == drawn != Marks()
    assert truth.follows(marks)
    assert technique.contradiction or len(truth.boards) > 1


@each_technique
def test_it_reads_as_declared_and_the_checker_accepts_it(technique):
    step = worked(RULEBOOK, technique, Deadline())
    assert technique.description and step.text == technique.reads
    status = "none" if technique.contradiction else "hint"
    steps = [step.to_json(detail=True)]
    proof = {"puzzle": step.puzzle.to_json(), "status": status, "steps": steps}
    assert verify(proof).status == "valid"


@each_technique
def test_asked_about_some_marks_it_says_the_same_of_them(technique):
    puzzle, drawn = example_of(technique)
    frame = Frame(puzzle)
    tier = Round(frame, RULEBOOK, [technique], Deadline())
    whole = joined(own.marks for own in tier.deductions(frame.start))
    focused = joined(own.marks for own in tier.about(frame.start, drawn))
    assert focused & drawn == drawn and not focused - whole


@each_technique
def test_it_holds_back_on_a_near_miss(technique):
    marks, drawn, truth = concluded(technique, near_miss_of(technique))
    assert not truth.follows(drawn)
    assert marks & drawn != drawn


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_no_technique_takes_an_unsound_shortcut(shortcut):
    example = read_picture(SHORTCUTS[shortcut])
    frame = Frame(example.puzzle)
    tempting = example.conclusion
    assert not Truth(frame).follows(tempting)
    assert not joined(d.marks for d in all_offers(frame.start)) & tempting
