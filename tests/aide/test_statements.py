import json
from dataclasses import replace

import pytest

from fathom_asp import Puzzle, explain
from fathom_asp.aide import Aide, Piece
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.sources.bundled import bundled_puzzles
from tests.aide.puzzles import OPEN, PLACEMENT, PLACEMENT_SOLUTION


def played(*texts, level="basic", puzzle=PLACEMENT):
    aide = Aide(puzzle, level)
    for text in texts:
        aide.say(text)
        assert aide.board
    return aide


def said(statements):
    return [str(statement) for statement in statements]


@pytest.mark.parametrize(
    "text, meaning",
    [
        ("r1c1=ship", "r1c1 ship"),
        ("A1 S", "r1c1 ship"),
        ("water at r1c2..r1c4", "r1c2-r1c4 water"),
        ("r2c2-r1c1 ~", "r1c1-r1c2, r2c1-r2c2 water"),
        ("r2c4 is a left end", "r2c4 left end"),
        ("r4c4=^", "r4c4 top end"),
        ("r6c4 v", "r6c4 bottom end"),
        ("cruiser r6c4 to r4c4", "r4c4-r6c4 cruiser"),
        ("r2c4-r2c5 whole ship", "r2c4-r2c5 destroyer"),
        ("row 6 water", "r6c1, r6c3-r6c6 water"),
        ("r6c1-r6c3 water", "r6c1, r6c3 water"),
    ],
)
def test_a_statement_reads_back_from_its_own_words(text, meaning):
    assert said(played(text, level="off").board.statements) == [meaning]
    assert said(played(meaning, level="off").board.statements) == [meaning]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("r6c2 water", "r6c2 is given"),
        ("r6c1-r6c3 cruiser", "r6c2 is given"),
        ("r9c1 ship", "off the board"),
        ("r1c1 shp", "Did you mean 'ship'"),
        ("r1c1", "say one thing"),
        ("ship", "say which cells"),
        ("r1c1-r2c2 destroyer", "straight"),
        ("r1c1-r1c2 cruiser", "has 3 cells"),
        ("r1c1-r1c4 whole", "no battleship"),
        ("row 7 water", "no row 7"),
        ("r1c1 ship; @", "cannot read"),
    ],
)
def test_a_bad_statement_is_refused_whole(text, cause):
    aide = Aide(PLACEMENT, "off")
    with pytest.raises(InputError, match=cause):
        aide.say(text)
    assert not aide.can_undo


def test_the_rules_follow_a_statement_unless_they_are_off():
    watched = Aide(PLACEMENT)
    assert (1, 3) in watched.board.fresh
    watched.say("r5c6 ship")
    assert (1, 6) in watched.board.fresh and (1, 3) not in watched.board.fresh
    for board in (watched.board, played("r5c6 ship").board):
        assert board.marks == {(5, 6)}
        assert {c for step in board.followed.steps for c in step.ship + step.water} == board.fresh
    assert not played("r5c6 ship", level="off").board.derived
    assert played("r1c1 ship", level="placement").board.grid == PLACEMENT_SOLUTION


def test_rules_that_would_finish_the_puzzle_wait_for_a_statement():
    aide = Aide(bundled_puzzles()["01-harbour"])
    assert aide.board.waiting and aide.board.grid == aide.puzzle.grid
    aide.say("r1c1 water")
    assert aide.board.solved


def test_a_middle_takes_its_direction_from_a_later_statement():
    roomy = replace(OPEN, rows=[None] * 5, cols=[None] * 5, fleet=[3], grid=["." * 5] * 5)
    aide = played("r3c3 middle", "r2c3 water", puzzle=roomy)
    assert aide.board.grid[2] == "~<#>~"
    assert said(aide.why("r3c2").statements) == ["r3c3 middle", "r2c3 water"]


def test_retracting_removes_just_its_own_consequences():
    aide = played("r1c1 ship", "r4c5 water")
    aide.retract(aide.board.statements[0])
    assert aide.board.grid == played("r4c5 water").board.grid != played("r1c1 ship").board.grid
    aide.undo()
    assert said(aide.board.statements) == ["r1c1 ship", "r4c5 water"]
    aide.redo()
    assert said(aide.board.statements) == ["r4c5 water"]


def test_a_contradiction_blames_only_what_it_rests_on():
    board = played("r6c5 water", "r1c1 ship", "r1c6 ship").board
    assert said(board.contradiction.statements) == ["r1c1 ship", "r1c6 ship"]
    assert board.contradiction.steps[-1].technique == "contradiction" and not board.solved


def test_a_piece_that_runs_off_the_board_is_a_mistake():
    aide = played("r1c6 left")
    assert "run off the board" in aide.board.contradiction.steps[-1].text
    assert aide.check().mistakes == ((1, 6),)


def test_rewind_stops_just_before_the_first_mistake():
    aide = played("r1c1 ship", "r2c4 water", "r5c6 ship", "r3c1 water", level="off")
    verdict = aide.check()
    assert verdict.mistakes == ((2, 4), (3, 1)) and "r2c4" not in verdict.text
    assert aide.hint().status == "mistake" and not aide.hint().steps
    assert aide.rewind() == 3
    assert said(aide.board.statements) == ["r1c1 ship"] and aide.rewind() == 0


@pytest.mark.parametrize("mend, kept", [("r2c4 clear", []), ("r2c4 ship", ["r2c4 ship"])])
def test_rewind_does_not_go_back_to_a_mistake_that_was_mended(mend, kept):
    aide = played("r2c4 water", "r1c1 ship", "r5c6 ship", "r3c1 water", mend, level="off")
    before = aide.board.grid
    assert aide.rewind() == 2
    assert said(aide.board.statements) == ["r1c1 ship", "r5c6 ship", *kept]
    aide = Aide.from_json(aide.to_json())
    aide.redo()
    aide.redo()
    assert aide.board.grid == before and not aide.can_redo


def test_an_edited_puzzle_keeps_the_marks_that_have_a_place_in_it():
    aide = played("r1c1 o", "r4c4-r6c4 cruiser", "r6c6 water", "r1c2 water", level="off")
    aide.undo()
    grid = ["~.....", *["......"] * 4]
    edited = aide.edited(replace(PLACEMENT, rows=PLACEMENT.rows[:5], grid=grid))
    assert said(edited.board.statements) == ["r4c4-r5c4 ship"] and edited.can_redo
    assert Aide.from_json(edited.to_json()).board == edited.board
    assert (
        aide.edited(replace(PLACEMENT, title="New")).to_json()["turns"] == aide.to_json()["turns"]
    )


def test_a_saved_game_is_read_in_any_encoding_and_a_syntax_error_is_named(tmp_path):
    path, text = tmp_path / "game.json", json.dumps(played("r1c1 ship").to_json(), indent=1)
    path.write_text(text, encoding="utf-16")
    assert said(Aide.load(path).board.statements) == ["r1c1 ship"]
    path.write_text(text.replace('"version": 1,', '"version": 1'))
    with pytest.raises(InputError, match=r"game\.json, line 4: this is not valid JSON"):
        Aide.load(path)


def test_with_several_solutions_a_mark_is_wrong_only_if_none_has_it():
    assert Aide(OPEN).hint().status == "stuck"
    assert played("r1c1 ship", puzzle=OPEN).check().status == "right"
    assert played("r1c3 ship", puzzle=OPEN).check().status == "right"
    verdict = played("r1c1 ship", "r2c2 water", "r1c3 ship", puzzle=OPEN).check()
    assert (verdict.status, verdict.mistakes, verdict.clash) == ("mistake", (), ((1, 1), (1, 3)))
    assert "solutions differ" in Aide(OPEN).why("r1c1").text


def test_a_puzzle_with_no_solution_blames_no_mark():
    aide = played("r1c1 ship", puzzle=replace(OPEN, rows=[1, 1, 1]))
    assert aide.check().status == "unsolvable" and aide.hint().status == "stuck"


def test_pieces_and_homes():
    aide = Aide(PLACEMENT)
    assert [str(berth) for berth in aide.homes(3)] == [f"r{n}c4-r{n + 2}c4" for n in (1, 2, 3, 4)]
    assert aide.pieces()[1, 6] == [Piece("~", 0), Piece("o", 1)]
    assert aide.pieces()[6, 2] == [Piece("o", 1)]
    assert aide.board.missing == (3, 2, 2, 1, 1)


def test_why_proves_an_open_cell_and_refutes_a_wrong_mark():
    for aide in (Aide(PLACEMENT), played("r1c1 water", level="off")):
        argument = aide.why("r1c1")
        assert "r1c1 is ship" in argument.text and (1, 1) in argument.steps[-1].ship


def test_the_last_water_need_not_be_drawn():
    ships = "r1c1 o; r2c4-r2c5 ship; r3c1-r3c2 destroyer; r4c4-r6c4 ship; r5c6 "
    aide = played(ships + "ship", level="off")
    assert aide.board.solved and not aide.board.missing and aide.hint().status == "solved"
    assert aide.board.grid == PLACEMENT_SOLUTION and "whole fleet" in aide.why("r1c2").text
    assert not played(ships + "top", level="off").board.solved


def test_a_statement_outlasts_the_time_limit():
    aide = Aide(PLACEMENT)
    with aide.working(Deadline(0)):
        aide.say("r1c1 ship")
        assert aide.board.interrupted and aide.board.marks == {(1, 1)}
        with pytest.raises(OutOfTime):
            aide.hint()
    aide.say("r5c6 ship")
    assert aide.board.grid == played("r1c1 ship", "r5c6 ship").board.grid


def test_a_hint_is_ready_after_warming_up_but_only_for_that_board():
    aide = played()
    aide.warm_up()
    with aide.working(Deadline(0)):
        hint = aide.hint()
    assert hint.steps and hint == played().hint()
    aide.level = "off"
    assert aide.hint() == played(level="off").hint() != hint


def test_a_saved_game_resumes_with_its_history(tmp_path):
    aide = played("r1c1 ship", "r4c4-r6c4 cruiser; r1c2 water", "r3c3 ship", level="off")
    aide.undo()
    aide.save(tmp_path / "game.json")
    resumed = Aide.load(tmp_path / "game.json")
    assert resumed.board.statements == aide.board.statements and resumed.level is None
    assert resumed.can_redo
    as_puzzle = puzzle_from_json(json.loads((tmp_path / "game.json").read_text()))
    assert Aide(as_puzzle, "off").board.grid == aide.board.grid


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"version": 3}, "version 3"),
        ({"turns": ["try", "keep", "keep"]}, "turn 3: no trial"),
        ({"format": "other"}, "not a saved game"),
        ({"turns": ["r1c1 ship", "r9c9 ship"]}, "turn 2: r9c9 is off the board"),
        ({"turns": [3]}, "list of statements"),
        ({"undone": 5}, "undone"),
        ({"level": []}, "level"),
        ({"rows": None}, "rows"),
    ],
)
def test_a_damaged_game_is_refused_by_name(change, cause):
    with pytest.raises(InputError, match=cause):
        Aide.from_json(Aide(PLACEMENT).to_json() | change)


def test_a_turn_that_only_repeats_a_given_spoils_no_saved_game():
    aide = Aide(Puzzle([None], [None] * 4, [2, 1], ["o..."]), None)
    assert not aide.say("r1c1 whole")
    game = aide.to_json() | {"turns": ["r1c1 submarine", "r1c3 ship", "", "r1c4 ship"], "undone": 2}
    again = Aide.from_json(game).to_json()
    assert (again["turns"], again["undone"]) == (["r1c3 ship", "r1c4 ship"], 1)


def test_two_drawn_ends_leave_their_ship_its_home_with_the_rules_off():
    aide = played("r1c1 left; r1c3 right", level=None, puzzle=Puzzle([3], [None] * 3, [3], ["..."]))
    assert [str(berth) for berth in aide.homes(3)] == ["r1c1-r1c3"]


def test_a_position_can_give_a_given_piece_its_shape():
    puzzle = Puzzle([None], [None] * 4, [2], [".*.."])
    assert explain(puzzle, position=[".>.."]).grid == ("<>~~",)
    assert Aide(puzzle_from_json(puzzle.to_json() | {"marks": [".>.."]})).board.grid == ("<>~~",)
