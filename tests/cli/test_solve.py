import pytest

from fathom_asp.model.puzzle import Puzzle
from tests.cli.running import HARBOUR, as_jsonl, fathom, invoke, json_lines

UNIQUE = Puzzle([2, 0], [1, 1], [2], ["..", ".."], id="one")
SEVERAL = Puzzle([1, 0, 1], [1, 0, 1], [1, 1], ["..."] * 3, id="two")
NONE = Puzzle([2, 1], [1, 1], [2], ["..", ".."], id="zero")
ENDLESS = Puzzle([None] * 12, [None] * 12, [3, 2, 2, 1, 1, 1], ["." * 12] * 12, id="endless")


def test_a_sound_puzzle_is_drawn_and_declared_unique():
    done = fathom("solve", HARBOUR, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "r3 | ~  ~  ~  <  #  > | 3" in done.stdout
    assert "Exactly one solution" in done.stdout
    assert "\x1b" not in done.stdout


def test_each_verdict_is_put_into_words():
    done = invoke("solve", "-", "--count", stdin=as_jsonl(SEVERAL, NONE))
    assert done.returncode == 1
    several, none = done.stdout.split("== zero ==")
    assert "2 solutions. These two differ in the 4 cells" in several
    assert several.count("[●]") == several.count("[≈]") == 4
    assert "No solution: the rows add up to 3, the fleet has 2 cells." in none


def test_json_has_a_line_for_each_entry_and_the_highest_exit_code():
    lines = as_jsonl(UNIQUE, SEVERAL) + '{"rows": 3}\n' + as_jsonl(NONE)
    done = invoke("solve", "-", "--json", "--count", stdin=lines)
    one, two, bad, zero = json_lines(done.stdout)
    assert one == {"id": "one", "status": "unique", "solutions": [["<>", "~~"]], "count": 1}
    assert (two["status"], two["count"]) == ("multiple", 2)
    assert sorted(two["solutions"]) == [["o~~", "~~~", "~~o"], ["~~o", "~~~", "o~~"]]
    assert bad["status"] == "error" and "line 3" in bad["error"] and "line 3" in done.stderr
    assert (zero["status"], zero["solutions"], zero["count"]) == ("none", [], 0)
    assert done.returncode == 2


def test_a_count_that_runs_out_of_time_claims_no_count():
    lines = as_jsonl(ENDLESS, UNIQUE)
    done = fathom("solve", "-", "--json", "--count", "--time-limit", 0.5, stdin=lines)
    endless, one = json_lines(done.stdout)
    assert endless["status"] == "timeout" and "count" not in endless
    assert one["status"] == "unique"
    assert done.returncode == 3


def test_a_grounding_left_behind_does_not_spoil_the_exit():
    huge = Puzzle([None] * 50, [None] * 50, range(1, 40), ["." * 50] * 50)
    done = fathom("solve", "-", "--time-limit", 0.1, stdin=as_jsonl(huge))
    assert (done.returncode, done.stderr) == (3, "")
    assert done.stdout.startswith("Out of time after 0.1 s")


@pytest.mark.parametrize("name", ["tutorial", "large"])
def test_the_recorded_answers_are_found(shared, name):
    path = shared / "corpus" / f"{name}.jsonl"
    found = json_lines(invoke("solve", path, "--json").stdout)
    recorded = json_lines(path.read_text(encoding="utf-8"))
    assert [line["solutions"] for line in found] == [[line["solution"]] for line in recorded]
