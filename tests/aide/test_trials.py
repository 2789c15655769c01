from itertools import permutations

import pytest

from fathom_asp.aide import Aide
from fathom_asp.aide.statements import has_mark
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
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


TWO_WAYS = Puzzle([1, 0, 0, 1], [1, 0, 0, 1], [1, 1], ["...."] * 4)


def played(puzzle, level, *turns):
    """As a page plays it, which draws the board after each turn."""
    aide = Aide(puzzle, level)
    for turn in turns:
        aide.start_trial() if turn == "try" else aide.say(turn)
        assert aide.board.grid
    return aide


def test_a_question_in_a_trial_starts_from_the_ink():
    aide = played(TWO_WAYS, "off", "r1c1 ship", "try", "r4c1 ship")
    assert aide.why("r4c4").text == "From your marks in ink, r4c4 is ship."
    assert "some solutions" not in aide.why_not("r1c4").text
    assert played(TWO_WAYS, "off", "try").why_not("r1c4").text.startswith("By the clues alone")


def test_a_question_about_a_puzzle_with_no_solution_keeps_the_board():
    aide = played(Puzzle(TWO_WAYS.rows, TWO_WAYS.cols, (1,), TWO_WAYS.grid), "off", "r1c1 ship")
    answer = aide.why_not("r1c4")
    assert "no solution" in answer.text and answer.start == aide.board.grid


def test_a_refused_first_statement_starts_no_trial_and_keeps_what_can_be_redone():
    aide = played(PLACEMENT, "off", "r1c1 ship", "r1c2 ship")
    aide.undo()
    before = aide.to_json()
    with pytest.raises(InputError, match="before this trial"):
        aide.start_trial("r1c1 water")
    assert aide.to_json() == before and not aide.board.trials


def test_pencil_may_shape_a_piece_in_ink_but_not_reshape_it():
    aide = played(PLACEMENT, "off", "r1c1 left; r5c6 ship", "try", "r1c1-r1c2 ship", "r5c6 top")
    assert aide.board.grid[0][0] == "<" and aide.board.pencil == {(1, 2): 1}
    with pytest.raises(InputError, match="before this trial"):
        aide.say("r1c1 top")


def test_a_contradiction_is_the_same_after_a_reload():
    puzzle = Puzzle([3, 0, 2, 0], [1, 1, 2, 1], [2, 2, 1], ["..<.", "..~.", "....", "...."])
    live = played(puzzle, "bookkeeping", "try", "r1c1 ship", "r3c3 water")
    loaded = Aide.from_json(live.to_json())
    assert live.board.contradiction and live.board.grid == loaded.board.grid
    assert live.board.contradiction.statements == loaded.board.contradiction.statements


def test_a_hint_does_not_finish_a_false_trial():
    puzzle = Puzzle([0, 1, 1, None, 1, 0, None], [1, 2, None, 3, 0], [3, 3, 1], ["....."] * 7)
    aide = played(puzzle, "bookkeeping", "r3c3 water", "try", "r2c4 ship; row 7 water")
    assert not aide.board.contradiction and aide.hint().status == "stuck"


def test_the_first_of_the_hints_is_the_hint():
    puzzle = Puzzle([2, 0, 1, 2], [3, 1, 0, 1], [2, 2, 1], ["...."] * 4)
    aide = played(puzzle, "off", "r1c3-r4c3 r2c1-r2c4 water")
    assert aide.hints()[0].rungs == aide.hint().rungs and aide.hint().water


def test_a_board_that_could_not_be_judged_in_time_says_so():
    aide = Aide(TWO_WAYS, "off", time_limit=1e-9)
    aide.say("r1c1 r4c4 ship")
    assert aide.board.interrupted and not aide.board.solved


def test_a_whole_ship_of_one_cell_is_saved_as_it_stands():
    aide = played(TWO_WAYS, "off", "r1c1 whole")
    assert Aide.from_json(aide.to_json()).board.statements == aide.board.statements
