import io
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from fathom_asp.aide import Aide
from fathom_asp.model.errors import OutOfTime
from fathom_asp.study.loading import load_rulebook
from fathom_asp.web import games, jobs
from fathom_asp.web.actions import ACTIONS
from fathom_asp.web.app import MAX_BODY, create_app
from tests.aide.puzzles import OPEN, OPEN_TEXT, PLACEMENT, PLACEMENT_TEXT
from tests.cli.running import HARBOUR, invoke
from tests.enumerator import solutions

RAW = "application/octet-stream"


@pytest.fixture
def client():
    return create_app().test_client()


def post(client, path, **options):
    response = client.post(f"/api/{path}", **(options or {"json": {}}))
    while response.status_code == 202:
        response = client.get(f"/api/jobs/{response.json['job']}")
    return response


def opened(client, puzzle=OPEN):
    return "games/" + post(client, "games", json=Aide(puzzle, "off").to_json()).json["id"]


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "elsewhere.test"}, 400),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_page_itself_may_post(client, headers, status):
    response = post(client, "read", data=OPEN_TEXT, content_type=RAW, headers=headers)
    assert response.status_code == status


def test_a_foreign_host_gets_no_page_and_a_form_no_answer(client):
    assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert post(client, "read", data=OPEN_TEXT, content_type="text/plain").status_code == 415


def test_an_oversized_body_is_refused_whether_or_not_it_says_its_length(client):
    body = OPEN_TEXT.encode() + b" " * MAX_BODY
    assert post(client, "read", data=body, content_type=RAW).status_code == 413
    chunked = {"wsgi.input_terminated": True, "CONTENT_LENGTH": ""}
    response = post(
        client, "read", input_stream=io.BytesIO(body), content_type=RAW, environ_overrides=chunked
    )
    assert response.status_code == 413


def test_pasted_text_is_never_a_path(client):
    response = post(client, "read", data=str(HARBOUR), content_type=RAW)
    assert response.status_code == 400 and "pasted text" in response.json["error"]


@pytest.mark.parametrize("body", ["", "[]", "{}", "[" * 100_000, '{"text": 3, "size": [[], 1]}'])
def test_a_malformed_request_is_told_so(client, body):
    game = opened(client)
    for path in ("games", "generate", f"{game}/say", f"{game}/why", f"{game}/level", "editor/mend"):
        response = post(client, path, data=body, content_type="application/json")
        assert response.status_code == 400 and response.json["error"]


def test_a_fleet_is_used_only_where_none_is_stated(client):
    for text, fleet in ((OPEN_TEXT, [1, 1]), (OPEN_TEXT.partition("\n")[2], [2])):
        [game] = post(client, "read?fleet=2", data=text, content_type=RAW).json["games"]
        assert game["fleet"] == fleet


def test_no_message_names_an_option_or_a_command(client):
    unknown, usual = (text.partition("\n")[2] for text in (OPEN_TEXT, PLACEMENT_TEXT))
    game = opened(client, replace(OPEN, rows=[1, 1, 1]))
    messages = [
        post(client, "read", data=unknown, content_type=RAW).json["error"],
        *post(client, "read", data=usual, content_type=RAW).json["notes"],
        *(post(client, f"{game}/{action}").json["rungs"][0] for action in ("hint", "check")),
    ]
    assert len(messages) == 4 and all("fleet" in text or "no solution" in text for text in messages)
    assert not any("--" in text or "fathom-asp" in text for text in messages)


def test_games_use_the_server_s_rulebook():
    def techniques(rulebook):
        client = create_app(rulebook=rulebook).test_client()
        hints = post(client, f"{opened(client, PLACEMENT)}/hints").json["hints"]
        return " ".join(hint["rungs"][1] for hint in hints)

    assert "Full line" in techniques(None)
    assert "Full line" not in techniques(load_rulebook((), ["full-line"]))


def test_stop_ends_the_making_of_a_puzzle(client):
    job = client.post("/api/generate", json={"size": [30, 30], "level": "cases"}).json["job"]
    client.delete(f"/api/jobs/{job}")
    while (response := client.get(f"/api/jobs/{job}")).status_code == 202:
        pass
    assert response.status_code == 504


def test_the_least_used_game_makes_way(client):
    first, second = opened(client), opened(client)
    post(client, f"{first}/undo")
    for _ in range(games.MAX_GAMES - 1):
        opened(client)
    assert [post(client, f"{game}/undo").status_code for game in (first, second)] == [200, 410]


def test_slow_work_reports_progress_can_be_stopped_and_is_bounded(client, monkeypatch):
    def endless(aide, _request):
        while aide.walkthrough().status != "timeout":
            threading.Event().wait(0.1)
        raise OutOfTime("stopped")

    monkeypatch.setitem(ACTIONS, "walkthrough", endless)
    monkeypatch.setattr(jobs, "MAX_RUNNING", 2)
    first, second, third = (opened(client, PLACEMENT) for _ in range(3))
    pending = [client.post(f"/api/{first}/walkthrough", json={}).json]
    assert post(client, f"{first}/undo").status_code == 503
    assert post(client, f"{second}/undo").status_code == 200
    pending.append(client.post(f"/api/{second}/walkthrough", json={}).json)
    assert post(client, f"{third}/undo").status_code == 503
    for job in pending:
        address = f"/api/jobs/{job['job']}"
        reports = (client.get(address).json["progress"] for _ in range(100))
        assert next(filter(None, reports))[1] == 36
        client.delete(address)
        while (response := client.get(address)).status_code == 202:
            pass
        assert response.status_code == 504
    assert post(client, f"{first}/hint").json["status"] == "hint"


def test_another_puzzle_has_the_same_fleet_and_level(client):
    made = Aide.from_json(post(client, f"{opened(client, PLACEMENT)}/another").json).puzzle
    assert made.fleet == PLACEMENT.fleet and made.title.startswith("Placement")
    assert len(solutions(made)) == 1


def test_the_walkthrough_page_needs_no_flask():
    code = "import sys, fathom_asp.web.walkthrough; sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_guess_is_told_before_any_words_that_are_passed_over(client):
    printed = invoke("hint", HARBOUR, "--mark", "r3c4=ship").stdout
    first, second, _ = post(client, "read", data=printed, content_type=RAW).json["notes"]
    assert "read as givens" in first and "usual fleet" in second
