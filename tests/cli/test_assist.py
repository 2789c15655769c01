import os
import select
import subprocess

import pytest

from fathom_asp.aide import Aide
from tests.aide.puzzles import PLACEMENT_TEXT
from tests.cli.running import COMMAND, HARBOUR, invoke

EMPTY_LINE = "deduce(water(Cell),empty_line(Line)) :- tally(Line,0), in(Cell,Line), blank(Cell)."


def test_a_whole_game_from_a_pipe_survives_typos(tmp_path):
    puzzle, game = tmp_path / "puzzle.txt", tmp_path / "game.json"
    puzzle.write_text("title: <script>\x1b[2J\n" + PLACEMENT_TEXT)
    script = [
        *("help", "hnit", "r1c1 shp", "wy r1c1", "why", "retract 9", "where", "level x", "redo"),
        *("\x00", "save /no/such/folder/game.json", "load nothing.json"),
        *("pieces r1c6", "where cruiser", "fleet", "r3c3 ship", "check", "mistakes", "rewind"),
        *("r4c5 water", "why r1c3", f"save {game}", "retract 1", "undo"),
        *["hint"] * 4,
        *["take"] * 8,
    ]
    done = invoke("assist", puzzle, stdin="\n".join(script))
    assert done.returncode == 0 and done.stderr.count("Error:") == 11
    assert "Did you mean `hint`" in done.stderr and "Did you mean `why`" in done.stderr
    assert "\x1b" not in done.stdout and "<script>" in done.stdout
    for expected in (
        "r1c6 could be: water or submarine",
        "r4c4-r6c4",
        "statement 1: r3c3 ship",
        "Your mark at r3c3 is wrong",
        "Went back 1 turn",
        "The technique:",
        "Solved",
    ):
        assert expected in done.stdout
    assert "statement 1: r4c5 water" in invoke("assist", game, stdin="statements").stdout


def test_a_trial_from_a_pipe(tmp_path):
    (puzzle := tmp_path / "puzzle.txt").write_text(PLACEMENT_TEXT)
    script = (
        "pieces\ntry r1c1 ship\ntry r1c6 ship\nopposite\nstatements\nkeep\ntry\nrub out\nstatements"
    )
    done = invoke("assist", puzzle, "--level", "bookkeeping", stdin=script)
    assert (done.returncode, done.stderr) == (0, "")
    assert "[~o" in done.stdout and "marks r1c6 water" in done.stdout
    assert "statement 2: r1c6 water (pencil)" in done.stdout
    assert done.stdout.endswith("statement 1: r1c1 ship\n  statement 2: r1c6 water\n")


def test_hints_why_not_and_claims_with_a_rule_of_the_user_s(tmp_path):
    (puzzle := tmp_path / "puzzle.txt").write_text(PLACEMENT_TEXT)
    (rules := tmp_path / "mine.lp").write_text(EMPTY_LINE)
    script = "hints\nhint 1\nhint\nwhy not r2c4-r4c4\nclaims\nhint 99"
    done = invoke("assist", puzzle, "--level", "off", "--rules", rules, stdin=script)
    assert done.stderr.count("Error:") == 1 and "no such hint" in done.stderr
    assert "\n2. Look" in done.stdout and "The technique: Empty line" in done.stdout
    assert "no cruiser lies at r2c4-r4c4" in done.stdout
    assert "  - " in done.stdout.partition("fathom> claims")[2]


def test_a_game_that_cannot_be_saved_or_shown_is_a_failure(tmp_path):
    done = invoke("assist", HARBOUR, stdin=f"save {tmp_path}/no/game.json\nboard")
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert invoke("assist", HARBOUR, stdin="save").returncode == 2
    with open(os.devnull) as unwritable:
        command = [*COMMAND, "assist", HARBOUR]
        done = subprocess.run(command, input=b"hint", stdout=unwritable, stderr=subprocess.PIPE)
    assert done.returncode == 2 and done.stderr.count(b"cannot write") == 1


def test_the_prompt_completes_recalls_and_guards_an_unsaved_game(tmp_path):
    pty = pytest.importorskip("pty")
    pytest.importorskip("readline")
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "assist", HARBOUR, "--level", "off"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
    )

    def answer(keys):
        os.write(ours, keys.encode())
        shown = b""
        while not shown.endswith(b"fathom> ") or b"\n" not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    try:
        answer("")
        answer("r1c1 wat\t\n")
        assert "statement 1: r1c1 water" in answer("stat\t\n")
        assert "statement 1: r1c1 water" in answer("\x1b[A\n")
        assert "not saved" in answer("quit\n")
        answer("save game.json\n")
        os.write(ours, b"quit\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert Aide.load(tmp_path / "game.json").board.marks == {(1, 1)}
