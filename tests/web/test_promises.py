"""What worked in earlier versions still does. They made the files in recorded/."""

import json
from pathlib import Path

from fathom_asp.aide import Aide
from fathom_asp.web.app import create_app


def recorded(name):
    return json.loads((Path(__file__).parent / "recorded" / f"{name}.json").read_text())


def keys(value, path=""):
    if isinstance(value, dict):
        return {k for name, v in value.items() for k in {path + name} | keys(v, f"{path}{name}.")}
    return {key for item in value for key in keys(item, path)} if isinstance(value, list) else set()


def test_every_route_answers_with_every_key():
    client, game = create_app(recorded("game_version_1"), "basic").test_client(), ""
    for old in recorded("routes"):
        body = {"json": old["body"]}
        if isinstance(old["body"], str):
            body = {"data": old["body"], "content_type": "application/octet-stream"}
        answer = client.open(
            f"/api/{old['path'].replace('ID', game)}", method=old["method"], **body
        )
        while answer.status_code == 202:
            assert answer.json.keys() >= {"job", "progress"}
            answer = client.get(f"/api/jobs/{answer.json['job']}")
        game = answer.json["id"] if old["path"] == "games" else game
        missing = set(old["keys"].split()) - keys(answer.json)
        assert (answer.status_code, missing) == (old["status"], set()), old["path"]


def test_a_version_1_game_opens_whole_and_is_saved_as_it_was():
    aide = Aide.from_json(saved := recorded("game_version_1"))
    assert aide.to_json() == saved and len(aide.board.marks) == 9
    aide.redo()
    assert (5, 6) in aide.board.marks


def test_a_version_2_game_opens_whole_and_is_saved_as_it_was():
    aide = Aide.from_json(saved := recorded("game_version_2"))
    assert aide.to_json() == saved and (saved["version"], aide.level) == (2, "bookkeeping")
    assert aide.board.marks == {(1, 1), (4, 5), (5, 6), (3, 1)}
    aide.redo()
    assert [aide.board.pencil.get(cell) for cell in ((4, 5), (5, 6), (3, 2))] == [None, 1, 2]


def restore(tab, name):
    """Load the page again with its storage as it was recorded."""
    tab.page.evaluate(
        """(areas) => Object.entries(areas).forEach(([area, items]) => {
          for (const key in items) window[area].setItem(key, JSON.stringify(items[key]));
        })""",
        recorded(name),
    )
    tab.reload()


def test_games_kept_with_ids_open_whole_with_the_move_that_was_not_sent(tab):
    restore(tab, "storage_with_ids")
    assert tab.text("h1") == "Pencilled" and "2 deep" in tab.text("#trial")
    assert (tab.marks, tab.cells("supposed")) == (["r1c1", "r4c5"], ["r2c4", "r3c1", "r5c6"])
    tab.type("z")
    assert tab.cells("supposed") == ["r3c1", "r5c6"]
    tab.press("Puzzles")
    tab.press("Harbour", "#unfinished")
    assert tab.marks == ["r1c2"] and tab.text("#level [aria-pressed=true]") == "Nothing"


def test_games_kept_without_ids_open_whole(tab):
    restore(tab, "storage_without_ids")
    tab.press("Redo")
    tab.reload()
    assert tab.text("h1") == "Old" and len(tab.marks) == 10
    tab.press("Puzzles")
    assert tab.count("#unfinished .puzzle") == 2
    tab.press("Older")
    assert tab.marks == ["r4c5"] and tab.text("#level [aria-pressed=true]") == "Basic"
    tab.press("Puzzles")
    tab.press("Harbour")
    assert tab.text("#level [aria-pressed=true]") == "Expert"
