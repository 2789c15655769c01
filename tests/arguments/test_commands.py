"""`review`, `explain --plan` and `explain --to-argument`; and the review of a game's moves."""

import json
import re
from pathlib import Path

import pytest

from fathom_asp import Aide, read, verify
from tests.aide.puzzles import PLACEMENT
from tests.cli.running import HARBOUR, fathom, invoke
from tests.data import PUZZLES

CROSSCURRENT = PUZZLES / "10-crosscurrent.txt"


def test_a_written_proof_is_reviewed_and_the_review_verified():
    argument = invoke("explain", HARBOUR, "--to-argument").stdout
    done = invoke("review", HARBOUR, "-", "--json", "--detail", stdin=argument)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (0, "complete")
    assert {own["verdict"] for own in result["statements"]} == {"follows"}
    assert invoke("verify", "-", stdin=done.stdout).returncode == 0
    result["statements"][2]["says"] = {"ship": [[1, 1]]}
    assert "invalid at step line 4" in invoke("verify", "-", stdin=json.dumps(result)).stdout


@pytest.mark.parametrize(
    "lie", [{"breaks_at": 1}, {"open": {"cells": 0}}, {"open": {"ships": [4]}}]
)
def test_the_summary_of_a_review_is_checked(lie):
    done = invoke("review", HARBOUR, "-", "--json", "--detail", stdin="r6c1 is water\nr6c2 is ship")
    result = json.loads(done.stdout)
    assert (verify(result).status, verify(result | lie).status) == ("valid", "invalid")


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("so C1 is ship.", ["r3c1 is ship"]),
        ("r3c1 is ship", []),
        ("r2c1 is a top end", ["r2-3c1 are ship, and r1c1 and r2c2 are water"]),
        ("the battleship is vertical", ["a battleship is vertical"]),
    ],
)
def test_the_detail_says_how_a_line_was_read(typed, read_as):
    told = invoke("review", CROSSCURRENT, "-", "--detail", stdin=typed).stdout
    assert re.findall(r"Read as: (.*)\.", told) == read_as


def test_a_review_says_that_the_puzzle_has_no_solution(tmp_path):
    (puzzle := tmp_path / "p.json").write_text('{"rows": [1, 1], "cols": [1, 1], "fleet": [1, 1]}')
    assert "has no solution" in invoke("review", puzzle, "-", stdin="r1c1 is ship").stdout
    assert "no solution" not in invoke("review", CROSSCURRENT, "-", stdin="r1c1 is ship").stdout


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("r5c2 is water because \x1b[31mI think so", 0, "are not judged"),
        ("r1c1 is ship", 1, "The argument breaks at line 1"),
        ("% nothing yet", 0, "There is no statement"),
        (
            "r1c1 is ship\nr9c9 is ship",
            2,
            "standard input, line 2, column 1: r9c9 is off the board",
        ),
    ],
)
def test_exit_codes(text, code, said):
    done = invoke("review", HARBOUR, "-", stdin=text)
    assert done.returncode == code and said in done.stdout + done.stderr
    assert "\x1b" not in done.stdout


def test_a_plan_makes_a_post_and_is_never_written_over(tmp_path):
    (plan := tmp_path / "plan.txt").write_text("r4c1 is ship because <b>row 4</b> needs it")
    post = invoke("explain", HARBOUR, "--plan", plan, "--markdown", "-")
    assert post.returncode == 0 and r"because \<b\>row 4" in post.stdout
    assert "not checked" in post.stdout and "The prover's own has 7 steps" in post.stdout
    assert invoke("explain", HARBOUR, "--plan", plan, "--markdown", plan).returncode == 2
    plan.write_text("r1c1 is ship")
    done = invoke("explain", HARBOUR, "--plan", plan, "--json")
    assert (done.returncode, json.loads(done.stdout)["plan"]["wrong"]) == (1, [1])


def test_the_manual_quotes_a_real_review():
    page = (Path(__file__).parents[2] / "docs" / "arguments.md").read_text(encoding="utf-8")
    argument, *quoted = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    done = fathom("review", CROSSCURRENT, "-", stdin=argument, COLUMNS="100")
    assert quoted and all(part in done.stdout for part in quoted)


def played(puzzle, *turns, level="bookkeeping"):
    aide = Aide(puzzle, level)
    for turn in turns:
        getattr(aide, turn)() if turn.isidentifier() else aide.say(turn)
    return aide


def lines(result):
    return [f"{own.verdict}: {'  ' * own.depth}{own.text}" for own in result.statements]


def test_moves_and_trials_are_an_argument(tmp_path):
    aide = played(
        PLACEMENT,
        "r4c4-r6c4 cruiser",
        *["start_trial", "r1c2 ship", "r1c2 clear", "r1c5 ship", "r1c6 ship", "rub_out_trial"],
        *["start_trial", "r1c1 sub", "keep_trial"],
        *["r2c1 ship", "r2c1 water", "r3c1 ship", "undo"],
    )
    result = aide.review()
    assert [line.partition(": ")[2] for line in lines(result)] == [
        "a cruiser is at r4c4-r6c4",
        "suppose r1c5 is ship",
        "  r1c6 is ship",
        "  impossible",
        "r1c1 is a submarine",
        "r2c1 is ship",
        "r2c1 is water",
    ]
    assert result.lines("wrong") == [6] and verify(result).status == "valid"
    aide.save(tmp_path / "game.json")
    done = invoke("review", tmp_path / "game.json")
    assert done.returncode == 1 and "Wrong: move 6." in done.stdout


def test_a_guess_is_shown_the_easier_step_and_what_to_practise():
    result = played(read(CROSSCURRENT), "r8c7 ship").review()
    [guess] = result.statements
    assert lines(result) == ["leap: r8c7 is ship"]
    assert guess.verdict == "leap" and result.practise == (guess.easier[-1].name,)
    assert len(guess.easier) < guess.size.steps + guess.size.suppositions


def test_what_the_game_fills_in_is_no_leap():
    """At a lower level this move is a guess."""
    aide = played(read(CROSSCURRENT), "r8c7 ship", level="placement")
    assert lines(aide.review()) == ["follows: r8c7 is ship"]
