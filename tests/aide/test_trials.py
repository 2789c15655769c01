from itertools import permutations

import pytest

from fathom_asp.aide import Aide
from fathom_asp.aide.statements import has_mark
from fathom_asp.model.errors import InputError
from tests.aide.puzzles import PLACEMENT, PLACEMENT_SOLUTION


def trying(*texts, ink=(), level="bookkeeping"):
    aide = Aide(PLACEMENT, level)
    for text in ink:
        aide.say(text)
    for text in texts:
        aide.start_trial()
        aide.say(text)
    return aide


def test_pencil_work_is_told_apart_by_its_depth():
    board = trying("r1c1 ship", "r5c6 ship", ink=["r4c5 water"]).board
    assert board.trials == 2 and (4, 5) not in board.pencil and (1, 3) not in board.pencil
    assert [board.pencil[cell] for cell in ((1, 1), (1, 2), (5, 6), (6, 5))] == [1, 1, 2, 2]


def test_a_trial_is_kept_or_rubbed_out_and_either_can_be_undone():
    aide = trying("r1c1 ship", "r3c6 ship")
    aide.rub_out_trial()
    aide.keep_trial()
    assert aide.board.grid == trying(ink=["r1c1 ship"]).board.grid and not aide.board.pencil
    with pytest.raises(InputError, match="no trial"):
        aide.keep_trial()
    aide.undo()
    aide.undo()
    assert aide.board.pencil[3, 6] == 2


def test_pencil_marks_are_no_mistakes_and_cannot_undo_ink():
    aide = trying("r3c6 ship", ink=["r1c1 ship"])
    assert aide.check().status == "right" and aide.hint().status == "hint"
    with pytest.raises(InputError, match="before this trial"):
        aide.say("r1c1 clear")


@pytest.mark.parametrize("level", ["off", "bookkeeping", "basic"])
def test_a_failed_trial_offers_the_opposite(level):
    aide = trying("r1c6 ship", ink=["r1c1 ship"], level=level)
    assert str(aide.board.opposite) == "r1c6 water" and aide.hint().status == "stuck"
    aide.take_opposite()
    assert aide.board.marks == {(1, 1), (1, 6)} and not aide.board.trials


def test_the_opposite_is_true_even_when_a_trial_holds_two_guesses():
    aide, offered = trying(), []
    for first, second in permutations(("r1c1", "r1c6", "r2c2", "r2c4", "r4c4", "r4c6"), 2):
        aide.start_trial()
        aide.say(f"{first} ship; {second} ship")
        offered += aide.board.opposite.marks.items() if aide.board.opposite else ()
        aide.rub_out_trial()
    assert offered and all(has_mark(PLACEMENT_SOLUTION, *mark) for mark in offered)


def test_hints_follow_a_wrong_trial_to_its_end():
    aide = trying("r3c6 ship")
    while (hint := aide.hint()).status == "hint":
        aide.take(hint)
    assert hint.status == "stuck" and str(aide.board.opposite) == "r3c6 water"


def test_a_saved_game_holds_its_trials_and_gives_other_commands_only_ink():
    aide = trying("r3c6 ship", ink=["r1c1 ship"], level="basic")
    saved = aide.to_json()
    assert saved["version"] == 2 and "".join(saved["marks"]).count("*") == 1
    assert Aide.from_json(saved).board.pencil == aide.board.pencil
    assert trying(ink=["r1c1 ship"], level="basic").to_json()["version"] == 1
