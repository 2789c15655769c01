"""A user's own rules: the manual's examples, mistakes in a file, and rules that are wrong."""

import re
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from fathom_asp import Aide, InputError, explain, load_rulebook, read, verify
from fathom_asp.cli.main import cli
from fathom_asp.engine.inspection import check_rules
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.formats import puzzle_from_json
from fathom_asp.study.declared import check_declaration
from fathom_asp.study.hunting import hunt
from fathom_asp.study.manual import written_files
from fathom_asp.system.installation import data_dir
from tests import enumerator
from tests.cli.running import HARBOUR, fathom, json_lines

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
FIRST, BOLD, MENDED = re.findall(r"```prolog\n(.*?)```", MANUAL, re.DOTALL)
SAID = [text.strip() for text in re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL)]
FILES = sorted((data_dir("rules") / "techniques").glob("*.lp"))


@pytest.fixture
def rules(tmp_path):
    def written(text, encoding="utf-8"):
        (path := tmp_path / "mine.lp").write_text(text, encoding=encoding)
        return path

    return written


def test_the_manuals_first_rule_is_tried_first_and_verifies(rules):
    rulebook = load_rulebook(rules(FIRST.replace("\n", "\r\n"), "utf-16"))
    explanation = explain(read(HARBOUR), rulebook=rulebook)
    first = explanation.steps[0]
    assert (first.technique, f"{first.name}. {first.text}") == ("empty-line", SAID[0])
    assert verify(explanation).status == "valid"
    assert Aide(read(HARBOUR), None, rulebook=rulebook).hint().steps[0].technique == "empty-line"


def test_the_manuals_bold_rule_meets_a_small_counterexample(rules):
    assert fathom("techniques", "--test", rules(BOLD)).stdout.startswith(SAID[1])
    done = fathom("techniques", "--test", rules(BOLD), "--json")
    [found] = json_lines(done.stdout)
    puzzle = puzzle_from_json(found["puzzle"])
    assert done.returncode == 1 and len(puzzle.cells()) <= 16
    assert tuple(found["solution"]) in enumerator.solutions(puzzle)
    row, col = map(int, re.findall(r"\d+", found["conclusion"]))
    assert found["solution"][row - 1][col - 1] == "~"


def test_the_manuals_mended_rule_passes_and_an_idle_one_is_named(rules, monkeypatch):
    monkeypatch.setattr("fathom_asp.cli.techniques.hunt", partial(hunt, count=60))
    idle = "\ndeduce(water(Cell),idle) :- tally(Line,40), in(Cell,Line).\n"
    done = CliRunner().invoke(cli, ["techniques", "--test", str(rules(MENDED + idle))])
    assert done.stdout.startswith(SAID[2]) and "idle: never fired" in done.stdout
    assert done.exit_code == 1


@pytest.mark.parametrize("command", ["explain", "compare"])
def test_an_unsound_rule_is_named_with_its_step_and_cell(rules, command):
    wrong = rules("\ndeduce(water((4,1)),hunch) :- water((4,2)).")
    done = fathom(command, HARBOUR, "--rules", wrong)
    assert done.returncode == 2 and "No solution" not in done.stdout
    assert re.search(r"mine.lp, line 2: at step 2, the rule hunch .* r4c1 is water", done.stderr)


def test_a_true_step_that_does_not_unfold_is_unchecked(rules):
    lucky = rules("deduce(ship((1,2)),oracle) :- blank((1,2)).")
    assert verify(explain(read(HARBOUR), rulebook=load_rulebook(lucky))).status == "unchecked"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deduce(water(C),a) :- blank(C) cell(C).", "syntax error"),
        ("deduce(water(C),a) :- not blank(C).", "unsafe"),
        ("deduce(water(C),a) :- blnak(C).", "blank/1"),
        ("{ deduce(water(C),a) } :- blank(C).", "no choice"),
        ("p(C) :- blank(C), not p(C). deduce(water(C),a) :- p(C).", "depends on itself"),
        (":- blank(C).", "deduce\\(impossible"),
        ("#script (python)\nprint(1)\n#end.", "script"),
        ('#include "other.lp".', "shared rules"),
        ("deduce(water(@f(C)),a) :- blank(C).", "script"),
        ("water(C) :- blank(C). deduce(water(C),a) :- blank(C).", "position"),
        ("deduce(water(C),C) :- blank(C).", "names the technique"),
        ("deduce(water(C),corners(C)) :- blank(C).", "already a technique"),
        ("deduce(water(C),a) :- blank(C), “cell”(C).", "no place"),
        ("%! A (hard)\ndeduce(water(C),a) :- blank(C).", "none of"),
        ("%! A\n%! says {Cel}\ndeduce(water(C),a(C)) :- blank(C).", "asks for"),
        ("%! A\n%! because luck(C)\ndeduce(water(C),a(C)) :- blank(C).", "no reason"),
        ("%! A\n%! because tally(C,C)\ndeduce(water(C),a(C)) :- blank(C).", "takes"),
        ("%! A\n%! fires . .\ndeduce(water(C),a(C)) :- blank(C).", "picture"),
    ],
)
def test_a_mistake_is_reported_by_file_and_line(rules, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load_rulebook(rules(f"% A comment.\n\n{text}\n"))
    assert caught.value.source.endswith("mine.lp") and caught.value.line == 3


def test_a_lasting_rule_may_not_ask_for_the_absence_of_a_mark(rules):
    with pytest.raises(InputError, match="line 3: a is declared lasting"):
        load_rulebook(rules("%! A (lasting)\ndeduce(water(C),a) :- blank(C),\n not ship(C)."))


def test_a_conclusion_off_the_board_names_its_rule(rules):
    with pytest.raises(InputError, match="stray concludes something that is no fact"):
        explain(read(HARBOUR), rulebook=load_rulebook(rules("deduce(ship((9,9)),stray).")))


def test_a_files_own_predicates_clash_with_no_others(rules):
    own = rules("run(Line) :- tally(Line,0).\ndeduce(water(C),mine) :- run(L), in(C,L), blank(C).")
    assert explain(read(HARBOUR), rulebook=load_rulebook(own)).status == "solved"


def test_a_rule_that_grounds_for_ever_meets_the_limit_and_its_caller_ends_cleanly(rules):
    endless = rules("n(0). n(N+1) :- n(N). deduce(water(C),a) :- n(N), N < 0, blank(C).")
    program = (
        "import fathom_asp as F, sys; book = F.load_rulebook(sys.argv[2]);"
        "print(F.explain(F.read(sys.argv[1]), rulebook=book, time_limit=0.3).status)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, HARBOUR, endless], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stdout.strip()) == (0, b"timeout")


def test_without_switches_a_technique_off_and_old_keys_are_accepted():
    explanation = explain(
        read(HARBOUR), rulebook=load_rulebook(without=["exact-fit", "two-line-band"])
    )
    assert "exact-fit" not in {step.technique for step in explanation.steps}
    assert explanation.status == "solved" and verify(explanation).status == "valid"
    with pytest.raises(InputError, match="Did you mean exact-fit"):
        load_rulebook(without="exact-fat")


def test_the_command_lists_the_rulebook_and_shows_a_technique():
    listed = fathom("techniques").stdout
    assert all(f"  {technique.key} " in listed for technique in standard_rulebook())
    shown = fathom("techniques", "Exact fit").stdout
    assert "Row 1 needs 2 and only" in shown and "deduce(ship(Cell),exact_fit(Line))" in shown


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_projects_own_files_pass_the_checks_and_stay_plain(path):
    text = path.read_text(encoding="utf-8")
    for technique in check_rules(text, path.name).techniques:
        check_declaration(technique)
    assert not re.search(r"snapshot|reground|outgrown|mode\(|was_|leeway", text)


def test_no_two_technique_files_define_one_predicate():
    heads = (
        set(re.findall(r"^([a-z]\w*)\b.*:-", path.read_text(), re.MULTILINE)) for path in FILES
    )
    shared = {name for name, count in Counter(n for own in heads for n in own).items() if count > 1}
    assert shared <= {
        "deduce",
        "choice",
        "holds",
        "option",
        "seek",
        "dropped",
        "probe",
        "weigh",
        "lay_out",
    }


def test_the_files_written_from_the_rulebook_are_current():
    for name, text in written_files().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, name
