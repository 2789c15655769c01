import json

from fathom_asp import read
from fathom_asp.aide import Aide
from tests.aide.puzzles import OPEN, PLACEMENT
from tests.cli.running import HARBOUR, as_jsonl, invoke, json_lines


def test_a_hint_leads_from_the_marks_to_a_new_cell():
    done = invoke("hint", HARBOUR, "--json", "--mark", "r4c2-r6c6=water", "--mark", "E3=ship")
    [hint] = json_lines(done.stdout)
    cells = [cell for step in hint["steps"] for cell in step["ship"] + step["water"]]
    assert (done.returncode, hint["status"], hint["mistakes"]) == (0, "hint", [])
    assert cells and not any(row >= 4 and col >= 2 for row, col in cells)


def test_a_wrong_mark_gets_no_hint():
    done = invoke("hint", HARBOUR, "--json", "--mark", "r1c1=ship", "--mark", "r1c2=ship")
    [hint] = json_lines(done.stdout)
    assert (done.returncode, hint["status"]) == (1, "mistake")
    assert (hint["mistakes"], hint["steps"]) == ([[1, 1]], [])


def test_a_bad_mark_is_named():
    done = invoke("hint", HARBOUR, "--mark", "r5c3=water")
    assert done.returncode == 2 and "--mark r5c3=water: r5c3 is given" in done.stderr


def test_the_first_rung_gives_nothing_else_away():
    said = invoke("hint", HARBOUR, "--rung", 1).stdout
    assert "Look " in said and "technique" not in said and "water" not in said


def test_marks_come_from_a_file_or_a_saved_game(tmp_path):
    marked = json.dumps(OPEN.to_json() | {"marks": ["o~~", "~~~", "~~o"]})
    stuck = json.dumps(OPEN.to_json() | {"marks": [".~.", "~~~", ".~."]})
    done = invoke("hint", "-", "--json", stdin=f"{marked}\n{stuck}\n{as_jsonl(OPEN)}")
    assert [line["status"] for line in json_lines(done.stdout)] == ["solved", "stuck", "hint"]
    aide = Aide(PLACEMENT)
    aide.say("r1c1 water")
    aide.save(tmp_path / "game.json")
    assert "r1c1 is wrong" in invoke("hint", tmp_path / "game.json").stdout


def test_running_out_of_time_is_not_being_stuck():
    done = invoke("hint", HARBOUR, "--json", "--time-limit", 0)
    assert (done.returncode, json_lines(done.stdout)[0]["status"]) == (3, "timeout")


def test_a_game_as_a_position_answers_only_for_the_players_own_ink(tmp_path):
    aide = Aide(read(HARBOUR))
    aide.start_trial()
    aide.say("r1c1 ship")
    aide.save(game := tmp_path / "game.json")
    done = invoke("hint", HARBOUR, "--position", game)
    assert done.returncode == 0 and "pencil are left out" in done.stderr
    aide.keep_trial()
    aide.save(game)
    assert aide.board.derived
    for command in ("hint", "explain"):
        [told] = json_lines(invoke(command, HARBOUR, "--position", game, "--json").stdout)
        assert told["mistakes"] == [[1, 1]]


def test_a_ship_cell_of_the_wrong_shape_is_said_to_be_ship():
    aide = Aide(read(HARBOUR), None)
    aide.say("r3c4 sub")
    assert aide.check().detail.endswith("r3c4 is ship, but not as drawn (submarine).")
    assert aide.why("r3c4").text.endswith("r3c4 is ship. The shape that you drew is wrong.")


def test_a_drawn_piece_hides_no_other_hint():
    done = invoke("hint", HARBOUR, "--mark", "r3c4=left", "--all", "--json")
    first, *others = (hint["steps"][0]["name"] for hint in json_lines(done.stdout)[0]["all"])
    assert first == "Your piece" and "Full line" in others
