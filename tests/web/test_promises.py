"""What worked at commit 80611ef still does. at_80611ef.json was recorded from that commit."""

import json
from pathlib import Path

from fathom_asp.aide import Aide
from fathom_asp.web.app import create_app

OLD = json.loads(Path(__file__).with_name("at_80611ef.json").read_text())


def keys(value, path=""):
    if isinstance(value, dict):
        return {k for name, v in value.items() for k in {path + name} | keys(v, f"{path}{name}.")}
    return {key for item in value for key in keys(item, path)} if isinstance(value, list) else set()


def test_every_route_answers_with_every_key():
    client, game = create_app(OLD["saved"], "basic").test_client(), ""
    for old in OLD["requests"]:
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
    aide = Aide.from_json(OLD["saved"])
    assert aide.to_json() == OLD["saved"] and len(aide.board.marks) == 9
    aide.redo()
    assert (5, 6) in aide.board.marks


def test_the_games_in_an_old_browser_open_whole(tab):
    tab.page.evaluate(
        """({ saved, other }) => {
          localStorage.setItem("fathom unfinished", JSON.stringify([other, saved]));
          localStorage.setItem("fathom level", '"expert"');
          sessionStorage.setItem("fathom game", JSON.stringify(saved));
        }""",
        OLD,
    )
    tab.reload()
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
