import dataclasses

from fathom_asp import Puzzle, read
from tests.cli.running import HARBOUR, as_jsonl, fathom, invoke, json_lines

SEVERAL = Puzzle([1, 0, 1], [1, 0, 1], [1, 1], ["..."] * 3, id="two")
BROKEN = dataclasses.replace(read(HARBOUR), rows=(1, 3, 3, 1, 2, 0), id="broken")


def test_a_walk_through_in_plain_ascii():
    done = fathom("explain", HARBOUR, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert " 3. Exact fit. Row 4 needs 1 and only r4c1 is open" in done.stdout
    assert done.stdout.count("r6 |") == 2 and "\x1b" not in done.stdout
    assert done.stdout.splitlines()[-1].endswith("needed level basic.")


def test_boards_mark_each_step_s_new_cells():
    assert "r4 │[◆]" in invoke("explain", HARBOUR, "--boards").stdout


def test_json_keeps_the_promised_keys():
    [result] = json_lines(invoke("explain", HARBOUR, "--json").stdout)
    assert (result["status"], result["level"]) == ("solved", "basic")
    assert result["grid"][2] == "~~~<#>"
    promised = {"technique": "exact-fit", "level": "basic", "ship": [[4, 1]], "cases": []}
    assert promised.items() <= result["steps"][2].items()


def test_stuck_shows_where_the_ships_can_go():
    done = invoke("explain", "-", "--level", "basic", stdin=as_jsonl(SEVERAL))
    assert done.returncode == 1
    assert "submarine: r1c1, r1c3, r3c1 or r3c3" in done.stdout
    assert "Stuck at level basic" in done.stdout.splitlines()[-1]


def test_unsound_puzzles():
    done = invoke("explain", "-", stdin=as_jsonl(SEVERAL, BROKEN))
    assert done.returncode == 1
    several, broken = done.stdout.split("== broken ==")
    assert "Two solutions, which differ in the 4 cells" in several
    assert "Contradiction." in broken and "No solution" in broken


def test_a_plain_cause_comes_before_the_steps():
    text = invoke("explain", HARBOUR, "--fleet", "3 2 2 1 1").stdout
    assert text.index("the fleet has 9 cells") < text.index(" 1. ")


def test_why():
    done = invoke("explain", HARBOUR, "--why", "D1")
    assert done.returncode == 0 and "So r4c1 is ship, in 2 steps" in done.stdout
    assert "r5c3 is given: submarine" in invoke("explain", HARBOUR, "--why", "r5c3").stdout
    assert invoke("explain", HARBOUR, "--why", "r9c9").returncode == 2


def test_out_of_time_is_exit_3():
    done = invoke("explain", HARBOUR, "--time-limit", "0", "--json")
    assert done.returncode == 3 and json_lines(done.stdout)[0]["status"] == "timeout"


def test_a_title_stays_text(tmp_path):
    puzzle = dataclasses.replace(read(HARBOUR), title="<script>\x1b[31m")
    done = invoke("explain", "-", "--html", tmp_path / "page.html", stdin=as_jsonl(puzzle))
    assert done.stdout.startswith("<script>\\x1b[31m\n")
    assert "<script>\x1b" not in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_compare_a_collection():
    puzzles = as_jsonl(read(HARBOUR), SEVERAL, BROKEN)
    done = invoke("compare", "-", "--json", "--cases", stdin=puzzles)
    results = json_lines(done.stdout)
    assert [result["search"]["status"] for result in results] == ["unique", "multiple", "none"]
    assert [result["levels"][-1]["status"] for result in results] == ["solved", "multiple", "none"]
    assert all(level["agrees"] for result in results for level in result["levels"])
    assert [result["levels"][0]["settled"] for result in results[:2]] == [34, 5]
    assert "basic           1   33.3%" in done.stderr
    assert "conflicts" in invoke("compare", HARBOUR).stdout
