import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from fathom_asp import InputError, parse, rate, read_all
from fathom_asp.cli import editions
from fathom_asp.cli.main import cli
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.errors import OutOfTime
from fathom_asp.setter.generating import generate
from fathom_asp.setter.symmetry import solution_print
from tests.cli.running import as_jsonl, fathom, json_lines
from tests.enumerator import solutions
from tests.setter.support import HARBOUR, TWINS, count, put

WRECK = put(put(HARBOUR, (5, 3), "."), (5, 2), "o")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *puzzles: CliRunner().invoke(cli, line.split(), input=as_jsonl(*puzzles))


@pytest.mark.parametrize(
    ("puzzle", "code", "words"),
    [
        (HARBOUR, 0, ["exactly one solution", "- the submarine at r5c3"]),
        (TWINS, 1, ["differ in the 4 cells", "- Add a submarine at r1c1."]),
        (WRECK, 1, ["cannot all hold", "solution:\n  - Move the submarine at r5c2 to r5c3.\n"]),
        (replace(HARBOUR, rows=(6,) * 6), 1, ["No single edit"]),
    ],
)
def test_check_gives_its_verdict_and_advice(run, puzzle, code, words):
    result = run("check -", puzzle)
    assert result.exit_code == code
    assert [word for word in words if word not in result.stdout] == []


def test_check_prints_whole_repaired_puzzles_as_json(run):
    reports = json_lines(run("check - --json", HARBOUR, TWINS, WRECK).stdout)
    assert [report["status"] for report in reports] == ["unique", "multiple", "none"]
    assert [bool(report["repairs"]) for report in reports] == [False, True, True]
    assert {count(puzzle_from_json(p)) for report in reports for p in report["repairs"]} == {1}


@pytest.mark.parametrize("command", ["check", "rate"])
def test_out_of_time_is_exit_3(run, command):
    result = run(f"{command} - --time-limit 0", HARBOUR)
    assert result.exit_code == 3 and "Out of time" in result.stdout


def test_rate_describes_one_puzzle(run):
    result = run("rate -", HARBOUR)
    assert result.exit_code == 0
    assert result.stdout.startswith("Level basic, score ") and "Exact fit" in result.stdout


def test_rate_sorts_a_collection(run):
    plain = replace(put(TWINS, (1, 1), "o"), id="plain")
    puzzles = (replace(TWINS, id="twins"), replace(HARBOUR, id="harbour"), plain)

    def names(options):
        result = run(f"rate - {options}", *puzzles)
        assert result.exit_code == 1 and "(several solutions)" in result.stdout
        return [line.split()[0] for line in result.stdout.splitlines()[1:]]

    assert names("") == ["twins", "harbour", "plain"]
    assert names("--sort score") == ["plain", "harbour", "twins"]
    assert names("--sort name --reverse") == ["twins", "plain", "harbour"]


def test_a_booklet_shows_ratings_unless_told_not_to(run):
    for options, shown in (("", True), ("--no-ratings", False)):
        assert run(f"render - -o out.pdf {options}", HARBOUR).exit_code == 0
        assert ("Easy · " in PdfReader("out.pdf").pages[1].extract_text()) == shown


def test_the_same_seed_gives_the_same_puzzles_whatever_the_jobs():
    line = ["generate", "--size", "6x7", "--level", "basic", "--count", 3, "--seed", 5, "--json"]
    one, two = (fathom(*line, "--jobs", n, PYTHONHASHSEED=str(n)) for n in (1, 2))
    assert one.returncode == 0 and one.stdout == two.stdout and "Made 3 of 3" in one.stderr
    assert json_lines(one.stdout)[1] == generate((6, 7), "basic", seed=5, number=2).to_json()


@pytest.mark.parametrize(
    ("ending", "code"), [(OutOfTime("out of time"), 3), (KeyboardInterrupt, 130)]
)
def test_the_puzzles_already_made_are_kept(run, tmp_path, monkeypatch, ending, code):
    def in_order(work, numbers, jobs, census):
        yield 1, (HARBOUR, b"")
        raise ending

    monkeypatch.setattr(editions, "in_order", in_order)
    result = run("generate --count 3 -o out.jsonl")
    assert result.exit_code == code and "Kept the 1 of 3" in result.stderr
    assert json.loads((tmp_path / "out.jsonl").read_text()) == HARBOUR.to_json()


def test_no_puzzle_is_made_twice_even_mirrored(run, monkeypatch):
    monkeypatch.setattr(editions, "_MOST_REPEATS", 15)
    result = run("generate --size 1x3 --level basic --count 3 --seed 1 --json")
    assert result.exit_code == 2 and "all repeats" in result.stderr
    assert sorted(puzzle["cols"][1] for puzzle in json_lines(result.stdout)) == [0, 1]


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--size big", 2, "rows x columns"),
        ("--size 51x5", 2, "1 to 50"),
        ("--size 4 --fleet 4,4,4", 2, "cannot fit"),
        ("--fleet banana", 2, "--fleet"),
        ("--technique luck", 2, "Choose from"),
        ("--count 2 --to dzn", 2, "holds one puzzle"),
        ("--json --to text", 2, "--json"),
        ("-o missing/out.txt", 2, "no folder"),
        ("--time-limit 0", 3, "Raise --time-limit"),
    ],
)
def test_generate_says_why_it_made_nothing(run, tmp_path, options, code, message):
    result = run(f"generate -o out.txt {options}")
    assert result.exit_code == code and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_check_names_the_first_puzzle_that_a_later_one_repeats(run):
    upturned = replace(HARBOUR, rows=HARBOUR.rows[::-1], grid=HARBOUR.grid[::-1])
    puzzles = (TWINS, replace(HARBOUR, id="harbour"), upturned, HARBOUR)
    reports = json_lines(run("check - --json", *puzzles).stdout)
    assert [report.get("same_as") for report in reports] == [None, None, 2, 2]
    assert run("check -", *puzzles).stdout.count("the same as puzzle 2 (harbour)") == 2


def test_a_layout_out_of_reach_is_a_true_no(run, monkeypatch):
    monkeypatch.setattr("fathom_asp.setter.workshop._MOST_TRIES", 5)
    result = run("generate --layout - --level placement", put(TWINS, (1, 1), "o"))
    assert result.exit_code == 1 and "It reached level basic." in result.stderr
    assert "fleet is 1 1; 1 is usual" in result.stderr


def test_check_names_a_puzzle_that_has_the_solution_of_an_earlier_one(run):
    upturned = replace(HARBOUR, rows=HARBOUR.rows[::-1], grid=HARBOUR.grid[::-1])
    reports = json_lines(run("check - --json", HARBOUR, put(upturned, (1, 1), "~"), HARBOUR).stdout)
    flags = [(report.get("same_as"), report.get("same_solution_as")) for report in reports]
    assert flags == [(None, None), (None, 1), (1, None)]


def test_a_set_shares_no_solution_while_the_board_has_others(run):
    puzzles = json_lines(run("generate --size 3x4 --level basic --count 5 --seed 1 --json").stdout)
    answers = (solutions(parse(json.dumps(puzzle)))[0] for puzzle in puzzles)
    assert len(set(map(solution_print, answers))) == 5


def test_one_command_makes_a_graded_booklet(run, tmp_path):
    options = "--size 5x5 --count 3 --hardest placement --max-hidden 0 --seed 2 --jobs 1 --paper a5"
    assert run(f"booklet -o out.pdf --puzzles out.txt {options}").exit_code == 0
    ratings = [rate(puzzle) for puzzle in read_all(tmp_path / "out.txt")]
    assert [rating.level for rating in ratings] == ["basic", "placement", "placement"]
    assert ratings[1].score <= ratings[2].score
    text = "".join(page.extract_text() for page in PdfReader("out.pdf").pages)
    assert text.count("Puzzle 3") == 3 and "Hints: what follows" in text


def test_a_booklet_is_printed_though_its_other_file_fails(run, tmp_path, monkeypatch):
    def fail(*_):
        raise InputError("the folder is gone")

    monkeypatch.setattr("fathom_asp.cli.output.write_document", fail)
    done = run("booklet -o out.pdf --puzzles out.txt --size 5 --count 1 --hardest basic --jobs 1")
    assert done.exit_code == 2 and (tmp_path / "out.pdf").exists()


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("-o out.txt", 2, "ends in .pdf"),
        ("-o out.pdf --puzzles missing/out.txt", 2, "no folder"),
        ("-o out.pdf --easiest expert --hardest basic", 2, "above the hardest"),
        ("-o out.pdf --count 1 --size 5 --time-limit 0", 3, "Raise --time-limit"),
    ],
)
def test_booklet_says_why_it_printed_nothing(run, tmp_path, options, code, message):
    result = run(f"booklet {options}")
    assert result.exit_code == code and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_booklet_that_is_cut_short_prints_what_was_made(run, tmp_path, monkeypatch):
    def in_order(work, numbers, jobs, census):
        yield 1, (HARBOUR, b"")
        raise KeyboardInterrupt

    monkeypatch.setattr(editions, "in_order", in_order)
    result = run("booklet -o out.pdf --size 6 --count 3 --hardest basic --jobs 1")
    assert result.exit_code == 130 and "Ctrl-C now would discard them" in result.stderr
    assert PdfReader(tmp_path / "out.pdf").pages


def test_one_long_name_does_not_widen_every_row_of_the_ratings(run):
    result = run("rate -", replace(HARBOUR, id="x" * 500), replace(HARBOUR, id="short"))
    heading, long, short = result.stdout.splitlines()
    assert max(len(heading), len(short)) < 120 and "x" * 500 in long


def test_puzzles_are_kept_when_the_format_cannot_hold_a_later_one(monkeypatch, tmp_path):
    made = iter([HARBOUR, put(HARBOUR, (1, 1), "*")])
    monkeypatch.setattr(editions, "_make", lambda *_: (next(made), b""))
    path = tmp_path / "set.pl"
    done = CliRunner().invoke(cli, f"generate --count 2 --jobs 1 --to prolog -o {path}".split())
    assert done.exit_code == 2 and "puzzle 2 was made, but the prolog format" in done.stderr
    assert [puzzle.grid for puzzle in read_all(path)] == [HARBOUR.grid]
