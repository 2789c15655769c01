"""A user's own rules: the tutorial's examples, mistakes in a file, and rules that are wrong."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from fathom_asp import (
    Aide,
    InputError,
    Line,
    OutOfTime,
    Puzzle,
    Technique,
    explain,
    load_rulebook,
    read,
    solve,
    verify,
)
from fathom_asp.cli.main import cli
from fathom_asp.engine.inspection import check_rules
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Frame
from fathom_asp.proofs.direct import as_offered
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.found import Unexplained
from fathom_asp.proofs.reasons.reason import PHRASES
from fathom_asp.study.declared import check_declaration
from fathom_asp.study.examples import example_of
from fathom_asp.study.hunting import hunt
from fathom_asp.study.manual import written_files
from tests import enumerator
from tests.cli.running import HARBOUR, fathom, invoke, json_lines
from tests.data import PUZZLES, RULES
from tests.techniques.test_tutorial import FILES as TUTORIAL_FILES

ROOT = Path(__file__).resolve().parents[2]
FIRST, BOLD, MENDED = (TUTORIAL_FILES[f"{name}.lp"] for name in ("first", "bold", "ends"))
FILES = sorted((RULES / "techniques").glob("*.lp"))


@pytest.fixture
def rules(tmp_path):
    def written(text, encoding="utf-8"):
        (path := tmp_path / "mine.lp").write_text(text, encoding=encoding)
        return path

    return written


def test_a_bare_rule_is_tried_first_and_verifies(rules):
    rulebook = load_rulebook(rules(FIRST.replace("\n", "\r\n"), "utf-16"))
    explanation = explain(read(HARBOUR), rulebook=rulebook)
    first = explanation.steps[0]
    assert (first.technique, first.evidence.rows) == ("empty-line", (6,))
    assert verify(explanation).status == "valid"
    assert Aide(read(HARBOUR), None, rulebook=rulebook).hint().steps[0].technique == "empty-line"


def test_a_file_does_not_pass_on_a_rule_that_is_not_its_own(rules):
    done = CliRunner().invoke(cli, ["techniques", "overlap", "--test", rules(BOLD)])
    assert done.exit_code and "it has no rule for overlap" in f"{done.output}{done.exception}"


def test_a_rule_may_be_called_contradiction(rules):
    rule = "deduce(water(C),contradiction(L)) :- tally(L,0), in(C,L), blank(C).\n"
    explanation = explain(read(HARBOUR), rulebook=load_rulebook([rules(rule)]))
    assert explanation.steps[0].technique == "contradiction-rule"
    assert verify(explanation).status == "valid"


def test_an_unsound_rule_meets_a_small_counterexample(rules):
    done = fathom("techniques", "--test", rules(BOLD), "--json")
    [found] = json_lines(done.stdout)
    puzzle = puzzle_from_json(found["puzzle"])
    assert done.returncode == 1 and len(puzzle.cells()) <= 16
    assert tuple(found["solution"]) in enumerator.solutions(puzzle)
    row, col = map(int, re.findall(r"\d+", found["conclusion"]))
    assert found["solution"][row - 1][col - 1] == "~"


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        ("=>   * . . *", "=>   * * . *", "misdeclared", "shows that r1c2 is ship"),
        ("fleet = 3 1", "fleet = 2 2", "misdeclared", "still holds"),
        ("fleet = 3 1", "r1c1 = ^", "misdeclared", "as there is no solution"),
        ("fleet: 2 1 1", "fleet: 2", "misdeclared", "shows nothing"),
        ("because  line(Line)", "because  tally(Line)", "misdeclared", "tally(Line), does not"),
        ("because  line(Line)", "because  corners(Line)", "misdeclared", "does not show"),
        (MENDED, "deduce(water(C),idle) :- tally(Line,40), in(C,Line).", "never-fired", ""),
    ],
    ids=["fires", "not", "broken not", "broken example", "because", "because's argument", "idle"],
)
def test_a_false_declaration_fails(rules, monkeypatch, old, new, status, cause):
    monkeypatch.setattr("fathom_asp.cli.techniques.hunt", partial(hunt, count=5))
    path = str(rules(MENDED.replace(old, new)))
    done = CliRunner().invoke(cli, ["techniques", "--test", path, "--json"])
    [found] = json_lines(done.stdout)
    assert (done.exit_code, found["status"]) == (1, status) and cause in found.get("cause", "")


def test_a_rule_that_forgets_a_gap_in_the_fleet_is_found_out(rules):
    book = load_rulebook(rules(MENDED.replace("longest_left(2)", "not left(3,_)")))
    assert hunt(book, [book["both-ends"]], Deadline())[0].status == "unsound"


EXAMPLE = "%! fires fleet: 1\n%  . .  0  =>  * *\n%  . .  1      . .\n%  ? ?\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"%! empty line (expert)\n{EXAMPLE}{FIRST}", 1),
        (f"% Empty line\n{EXAMPLE}{FIRST}", 2),
        (f"%! Empty line\n{FIRST.strip()}\n{EXAMPLE}", 3),
        (f"%! Empty line\n%! fires\n% fleet: 1\n{FIRST}", 2),
        (f"%! Empty line\n% ! fires fleet: 1\n{FIRST}", 2),
    ],
    ids=["small letter", "no heading", "below the rule", "one space", "parted"],
)
def test_a_declaration_that_is_not_read_fails_the_test_but_still_loads(rules, text, line):
    done = CliRunner().invoke(cli, ["techniques", "--test", path := str(rules(text))])
    assert f"line {line}: this line is not read" in str(done.exception) + done.output
    assert "empty-line" in load_rulebook(path)


def test_a_rule_that_forgets_the_longest_ships_fails_the_test(rules):
    text = "deduce(water(C),whole(Run)) :- run(Run), Run = span(5,_,_), end(Run,C), blank(C)."
    done = CliRunner().invoke(cli, ["techniques", "--test", str(rules(text))])
    assert "whole: UNSOUND" in done.output


def test_a_declaration_in_a_block_comment_is_set_aside(rules):
    book = load_rulebook(rules(f"%*\n%! Old (expert)\n{FIRST}\n*%\n%! New (placement)\n{FIRST}"))
    assert (book["empty-line"].name, book["empty-line"].level) == ("New", "placement")


def test_a_reason_may_build_its_line_from_a_number(rules):
    rule = "deduce(water((R,C)),empty(R)) :- tally(row(R),0), blank((R,C))."
    book = load_rulebook(rules(f"%! Empty\n%! because tally(row(R))\n{rule}"))
    assert hunt(book, [book["empty"]], Deadline(), count=10)[0].status == "passed"


def test_a_wrong_reason_is_found_out_with_no_example(rules):
    book = load_rulebook(rules(f"%! Empty line\n%! because starves(Line)\n{FIRST}"))
    [finding] = hunt(book, [book["empty-line"]], Deadline(), count=10)
    assert finding.status == "misdeclared"
    assert verify(explain(read(HARBOUR), rulebook=book)).status == "valid"


@pytest.mark.parametrize("technique", standard_rulebook(), ids=lambda technique: technique.key)
def test_claims_are_found_for_a_rule_that_gives_no_reason(technique):
    puzzle, drawn = example_of(technique)
    bare = Deduction(Technique("bare", "Bare"), (), drawn)
    [step] = narrate(as_offered(Frame(puzzle).start, bare))
    status = "none" if drawn.impossible else "hint"
    proof = {"puzzle": puzzle.to_json(), "status": status, "steps": [step.to_json(detail=True)]}
    assert verify(proof).status == "valid"


def test_looking_for_a_reason_ends_at_the_deadline():
    start = Frame(read(HARBOUR)).start
    bare = Deduction(Technique("bare", "Bare"), (), Marks(start.blank), Deadline(0))
    with pytest.raises(OutOfTime):
        as_offered(start, bare)


def test_a_built_in_step_without_claims_cannot_be_made():
    start = Frame(read(HARBOUR)).start
    guess = Deduction(standard_rulebook()["exact-fit"], (Line(False, 1),), Marks(start.blank))
    assert as_offered(start, guess) == []
    with pytest.raises(ValueError, match="must have claims"):
        Unexplained(start, guess)


@pytest.mark.parametrize("command", ["explain", "compare"])
def test_an_unsound_rule_is_named_with_its_step_and_cell(rules, command):
    wrong = rules("\ndeduce(water((4,1)),hunch) :- water((4,2)).")
    done = fathom(command, HARBOUR, "--rules", wrong)
    assert done.returncode == 2 and "No solution" not in done.stdout
    assert re.search(r"mine.lp, line 2: at step 2, the rule hunch .* r4c1 is water", done.stderr)


def test_a_true_step_that_no_reason_bears_out_is_unchecked(rules):
    puzzle = read(PUZZLES / "11-dead-reckoning.txt")
    [solution] = solve(puzzle).solutions
    cells = (cell for cell in puzzle.cells() if solution[cell.row - 1][cell.col - 1] == "o")
    row, col = next(cell for cell in cells if cell not in puzzle.givens())
    book = load_rulebook(rules(f"deduce(ship(({row},{col})),oracle) :- blank(({row},{col}))."))
    result = verify(explain(puzzle, "basic", rulebook=book))
    assert (result.status, result.step) == ("unchecked", "1")


def test_any_term_may_be_part_of_a_why(rules):
    odd = FIRST.replace("empty_line(Line)", 'empty_line(Line,"a, b) \\"é",-foo,-g(1),-3)')
    first = explain(read(HARBOUR), rulebook=load_rulebook(rules(odd))).steps[0]
    assert 'row 6, a, b) "é, -foo, -g(1) and -3,' in first.text


def test_a_sentence_may_ask_for_any_phrase_whatever_the_reason(rules):
    every = " ".join(f"{{{name}}}" for name in sorted(PHRASES))
    book = load_rulebook(rules(f"%! Empty\n%! because tally(Line)\n%! says {every}\n{FIRST}"))
    assert explain(read(HARBOUR), rulebook=book).steps[0].text.startswith("Row 6 needs none")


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
        ("deduce(water(C),a) :- blank(C), “cell”(C).", "no place"),
        ('deduce(water(C),a("a\\tcafé")) :- blank(C).', "may not hold"),
        ("%! A (hard)\ndeduce(water(C),a) :- blank(C).", "none of"),
        ("%! A\n%! says {Cel}\ndeduce(water(C),a(C)) :- blank(C).", "asks for"),
        ("%! A\n%! because luck(C)\ndeduce(water(C),a(C)) :- blank(C).", "no reason"),
        ("%! A\n%! because tally(C,C)\ndeduce(water(C),a(C)) :- blank(C).", "takes"),
        ("%! A\n%! not r1c1 = ~\ndeduce(water(C),a(C)) :- blank(C).", "no `fires`"),
        (
            "%! A\n%! fires fleet: 1\n%  . . 1 => impossible\n%  ? ?\ndeduce(impossible,a).",
            "cannot read the picture",
        ),
        (
            "%! A\n%! not row 0 = 1\n%! fires fleet: 1\n%  . . 1\n%  ? ?\ndeduce(impossible,a).",
            "has no row 0",
        ),
        ("deduce(water(C)) :- blank(C).", "takes a fact and a reason"),
        ("%! A\n%! fires . .\ndeduce(water(C),a(C)) :- blank(C).", "picture"),
    ],
)
def test_a_mistake_is_reported_by_file_and_line(rules, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load_rulebook(rules(f"% A comment.\n\n{text}\n"))
    assert caught.value.source.endswith("mine.lp") and caught.value.line == 3 + text.count("%! A\n")


@pytest.mark.parametrize(
    "slip",
    [
        lambda text: text.replace("\n%\n", "\n\n"),
        lambda text: text.replace("\n%! not", "\n% A remark on the picture.\n%! not"),
        lambda text: text.replace("\n%! ", "\n  %! "),
        lambda text: text.replace("\ndeduce", "\n\n%! not sure\n%! because it is slow\ndeduce"),
        lambda text: text.replace("\n%! not", "\n\n%! not\n%  "),
        lambda text: f"{text}%! not sure that this is needed\n",
        lambda text: "".join(f"  {line}\r\n" for line in text.splitlines()),
        lambda text: text.replace("\ndeduce", "\n% A remark on the rule.\ndeduce"),
    ],
)
def test_the_layout_of_a_declaration_loses_none_of_it(slip):
    [slipped], [clean] = (check_rules(text, "a").techniques for text in (slip(MENDED), MENDED))
    assert slip(MENDED) != MENDED
    assert replace(slipped, source="") == replace(clean, source="") and clean.near_miss


def test_a_users_key_takes_the_place_of_a_built_in_one_but_not_of_another_users(rules, tmp_path):
    mine = rules("deduce(water(C),bottlenecks(L)) :- tally(L,0), in(C,L), blank(C).")
    assert not load_rulebook(mine)["bottlenecks"].built_in
    done = invoke("explain", PUZZLES / "01-harbour.txt", "--rules", mine)
    assert done.returncode == 0 and "bottlenecks takes the place" in done.stderr
    (other := tmp_path / "other.lp").write_text(Path(mine).read_text())
    with pytest.raises(InputError, match="already a technique"):
        load_rulebook([mine, other])


def test_a_reason_need_not_show_the_water_that_bookkeeping_gives_first(rules):
    source = load_rulebook()["draining-cell"].source.replace("draining_cell", "mine")
    copied = source.replace("of_interest(water(Cell))", "blank(Cell)")
    done = invoke("techniques", "--test", rules(f'#include "effects.lp".\n{copied}\n'))
    assert copied != source and done.stdout.startswith("mine: passed")


def test_a_lasting_rule_may_not_ask_for_the_absence_of_a_mark(rules):
    with pytest.raises(InputError, match="line 3: a is declared lasting"):
        load_rulebook(rules("%! A (lasting)\ndeduce(water(C),a) :- blank(C),\n not ship(C)."))


def test_a_conclusion_off_the_board_names_its_rule(rules):
    with pytest.raises(InputError, match=r"stray concludes ship\(\(9,9\)\), which is no fact"):
        explain(read(HARBOUR), rulebook=load_rulebook(rules("deduce(ship((9,9)),stray).")))


def test_a_files_own_predicates_clash_with_no_others(rules):
    own = rules("run(Line) :- tally(Line,0).\ndeduce(water(C),mine) :- run(L), in(C,L), blank(C).")
    assert explain(read(HARBOUR), rulebook=load_rulebook(own)).status == "solved"


def test_a_rule_that_grounds_for_ever_is_named(rules):
    endless = rules("deduce(water(C),a) :- n(N), N < 0, blank(C). n(0).\nn(N+1) :- n(N).")
    with pytest.raises(InputError, match=r"mine.lp, line 2: .* may never end"):
        explain(Puzzle((1, 0), (1, 0), (1,), ("..", "..")), rulebook=load_rulebook(endless))


def test_running_out_of_time_names_the_rule_files_in_use(rules):
    endless = rules("deduce(water(C),a) :- blank(C), N = 1..2000000000, N*N = 2.")
    done = invoke("explain", HARBOUR, "--rules", endless, "--time-limit", 0.2)
    assert done.returncode == 3 and "mine.lp never ends" in done.stderr


def test_a_program_that_runs_out_of_time_in_a_grounding_ends_as_it_means_to(rules):
    endless = rules("deduce(water(C),a) :- blank(C), N = 1..2000000000, N*N = 2.")
    program = (
        "import atexit, sys, fathom_asp as F; atexit.register(print, 'tidied');"
        "book = F.load_rulebook(sys.argv[2]);"
        "print(F.explain(F.read(sys.argv[1]), rulebook=book, time_limit=0.5).status); sys.exit(7)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, HARBOUR, endless], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stdout.split(), done.stderr) == (7, [b"timeout", b"tidied"], b"")


def test_with_no_rule_for_corners_a_case_may_suppose_a_ship_that_touches_another():
    grid = ".o...", ".....", "..*..", "....."
    puzzle = Puzzle((None, 1, None, 1), (0, 1, None, 0, None), (2, 1, 1), grid)
    book = load_rulebook(without=["corners", "given-piece", "full-line", "no-room"])
    explanation = explain(puzzle, rulebook=book)
    assert any(step.cases for step in explanation.steps)
    assert explanation.status == "solved" and verify(explanation).status == "valid"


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


def test_a_rule_with_its_own_sentence_says_it_of_each_line(rules):
    pinch = """%! Pinch (placement)
%! because pinches(Line)
%! says {Line} cannot spare the corners of {cells}.
deduce(water(Cell),pinch(Line)) :-
    spares(Line,0), at(Line,I-1,Corner), blank(Corner),
    beside(Line,Side), at(Side,I,Cell), blank(Cell).
"""
    technique = load_rulebook(rules(pinch))["pinch"]
    frame = Frame(Puzzle((1, None, None, 1), (None, None), (1, 1), (".~", "~.", "~.", ".~")))
    board, chain = frame.start, []
    for row, cell in ((1, (2, 2)), (4, (3, 2))):
        water = Marks(water=frame.cells([cell]))
        chain += as_offered(board, Deduction(technique, (Line(False, row),), water))
        board = chain[-1].after
    assert " ".join(step.text for step in narrate(chain)) == (
        "Row 1 cannot spare the corners of r2c2. Row 4 cannot spare the corners of r3c2."
    )
