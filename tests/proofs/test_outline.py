"""An outline states the idea, and names only what its steps turn on. So does a hint."""

import re
from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from fathom_asp import Line, Puzzle, explain, read
from fathom_asp.model.names import SHIP_NAMES
from fathom_asp.proofs import ideas, outlining
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.narration import Narrator
from fathom_asp.proofs.phrases import number
from tests.cli.running import HARBOUR, invoke
from tests.data import PUZZLES
from tests.proofs.samples import crowded, proved

SAMPLES = ["07-convoy.txt", "10-crosscurrent.txt", "12-maelstrom.txt", 25]
LINES = r"(row|column)s? (\d+(?:(?:, |-| and | or )\d+)*)"


@cache
def told(sample):
    """An explanation, and each of its steps with the line that an outline would give it."""
    puzzle = crowded(sample) if isinstance(sample, int) else read(PUZZLES / sample)
    reasons, build = {}, Narrator._step

    def noting(narrator, group, *parts, **fields):
        step = build(narrator, group, *parts, **fields)
        reasons[id(step)] = group
        return step

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Narrator, "_step", noting)
        explanation = explain(puzzle, time_limit=None)
    steps = (step for step in walk(explanation.steps) if step.technique != "endgame")
    return explanation, [(step, outlining._turn(step, reasons[id(step)]).text) for step in steps]


def lines_in(text):
    found = re.findall(LINES, text.lower())
    return {Line(axis != "row", int(n)) for axis, ns in found for n in re.findall(r"\d+", ns)}


def ships_in(text):
    return {length for length, name in SHIP_NAMES.items() if name in text.lower()}


def turned_on(step):
    """The lines and the lengths of ship that the checker reads in a step, its cases included."""
    claims = [claim for own in walk([step]) for claim in own.claims]
    berths = [berth for claim in claims for berth in claim.evidence.berths]
    berths += [*step.struck, *(step.evidence.berths if step.cases else ())]
    lines = {line for claim in claims for line in claim.evidence.lines}
    # "At most one of these places" rests on the line that they all meet.
    for claim in (c for c in claims if c.fields.get("amount") == 1 and c.evidence.berths):
        met = (
            {Line(v, cell[v]) for cell in b.cells for v in (0, 1)} for b in claim.evidence.berths
        )
        lines |= set.intersection(*met)
    lengths = {length for claim in claims for length in claim.fields.get("lengths", ())}
    return lines | {b.line for b in berths}, lengths | {b.length for b in berths}


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_outline_is_short_and_goes_from_the_opening_to_the_run_home(sample):
    explanation = told(sample)[0]
    outline, labels = explanation.outline, [step.label for step in explanation.steps]
    assert sum(len(item.text.split()) + 2 for item in outline) <= 150
    named = [label for item in outline for label in item.steps]
    assert named == [label for label in labels if label in named]
    assert (named[0], named[-1]) == (labels[0], labels[-1])
    assert next(step.label for step in explanation.steps if step.level != "basic") in named
    assert not re.search("berth|shows that|trial", " ".join(item.text for item in outline))


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_ship_and_line_that_is_named_is_one_that_the_claims_turn_on(sample):
    checked = 0
    for step, text in told(sample)[1]:
        lines, lengths = turned_on(step)
        # A ship that the step completes is its gain, and need not be its subject.
        idea = re.sub(r"(So|Then|Either way,|In every case,) [\w ]+ lies? at .*", "", text)
        for words in (idea, outlining.where_to_look(step)[0]):
            assert lines_in(words) <= lines and ships_in(words) <= lengths, (words, step.text)
            checked += len(lines_in(words)) + len(ships_in(words))
    assert checked > 3


def test_a_line_is_starved_only_where_a_case_ends_on_it():
    starved = 0
    for step, text in (pair for sample in SAMPLES for pair in told(sample)[1]):
        claims = (claim for own in walk([step]) for claim in own.claims)
        ends = [c for c in claims if c.fields.get("impossible") or c.fields.get("weight", 0) < 0]
        for found in re.finditer(f"starve {LINES}", text):
            assert lines_in(found[0]) <= {line for c in ends for line in c.evidence.lines}, text
            starved += 1
    assert starved > 5


def test_a_hint_points_at_the_line_that_is_filled_and_at_no_ship_for_a_cell_that_is_tried():
    steps = [step for sample in SAMPLES for step, _ in told(sample)[1]]
    fillings = [s for s in steps if s.technique == "line-fillings" and (s.ship or s.water)]
    cells = [s for s in steps if s.technique == "cell-trial"]
    assert fillings and cells
    for step in fillings:
        text, focus = outlining.where_to_look(step)
        filled = [c.evidence.lines for c in step.claims if c.fields["form"] == "fillings"]
        assert focus.lines in filled and lines_in(text) == set(focus.lines)
    assert not any(ships_in(outlining.where_to_look(step)[0]) for step in cells)


def test_the_outline_of_an_easy_puzzle():
    opening, idea, home = invoke("explain", HARBOUR, "--outline").stdout.splitlines()[:3]
    assert opening.startswith("Steps 1-2.") and home.endswith("The rest is counting.")
    assert idea.startswith("Step 3.      Row 4 has just enough open cells.")


def test_a_refuted_ship_is_named_with_what_it_breaks():
    explanation = explain(read(HARBOUR), why_not="r1c4-r1c6")
    [case], text = explanation.steps[-1].cases, explanation.outline[-1].text
    assert text.startswith("A cruiser at r1c4-6 would ") and "counting" not in text
    lines, lengths = turned_on(case.steps[-1])
    broken = text.partition("would")[2].rpartition(" and ")[2]
    assert lines_in(broken) & lines or ships_in(broken) & lengths


def test_flaws_come_in_the_order_of_their_places_whichever_case_is_first(monkeypatch):
    trials, by_cases = [], ideas._by_cases
    monkeypatch.setattr(ideas, "_by_cases", lambda trial: trials.append(trial) or by_cases(trial))
    told.__wrapped__(69)
    paired = [trial for trial in trials if ", or " in by_cases(trial)]
    assert paired
    for trial in paired:
        backwards = copy(trial)
        backwards.branches = trial.branches[::-1]
        assert by_cases(backwards) == by_cases(trial)


def test_no_argument_by_cases_is_passed_over_in_silence(monkeypatch):
    monkeypatch.setattr(outlining, "_MOST_TURNS", 2)
    explanation = explain(read(PUZZLES / "12-maelstrom.txt"), time_limit=None)
    named = {label for item in explanation.outline for label in item.steps}
    assert {step.label for step in explanation.steps if step.cases} <= named
    assert any(item.text.endswith(" arguments by cases.") for item in explanation.outline)


def test_beside_a_long_argument_a_slight_step_is_no_turning_point():
    steps = told("12-maelstrom.txt")[0].steps
    argument = next(step for step in steps if step.cases)
    direct = replace(argument, cases=(), level="expert", technique="narrow-line")
    slight, heavy = (replace(direct, weight=argument.weight / n) for n in (10, 2))
    assert outlining._notable([slight, argument, heavy]) == [argument, heavy]
    grind = [*[slight] * 11, argument]
    assert outlining._notable(grind) == grind


def test_what_follows_a_case_is_not_said_until_the_case_is_closed(monkeypatch):
    monkeypatch.setattr(outlining, "payoff", lambda _: " Then more.")
    explanation = explain(read(PUZZLES / "12-maelstrom.txt"), time_limit=None)
    cells = {step.label for step in explanation.steps if step.cases and step.water}
    followed = [i.text for i in explanation.outline if cells & {*i.steps} and "Then" in i.text]
    assert followed and all(re.search(r", so |\. So ", text) for text in followed)


def test_an_unknown_kind_of_reason_is_told_by_its_claims(monkeypatch):
    monkeypatch.setattr(outlining, "idea", lambda _: "")
    assert explain(read(HARBOUR)).outline[1].text.startswith("Look at row 4. Then ")


def test_an_argument_with_cases_inside_it_says_how_many():
    counts = set()
    for step, line in told("12-maelstrom.txt")[1]:
        inner = sum(len(own.cases) for case in step.cases for own in walk(case.steps))
        assert (
            (f"by way of {number(inner)} more case" in line) if inner else "more case" not in line
        )
        counts.add(inner)
    assert 0 in counts and len(counts) > 1


def test_a_long_proof_names_the_lines_that_its_steps_keep_coming_back_to():
    explanation = told("12-maelstrom.txt")[0]
    named = lines_in(explanation.outline[0].text.partition("returning to")[2])
    assert named
    for line in named:
        assert sum(line in lines_in(step.text) for step in walk(explanation.steps)) >= 4
    assert "returning" not in told("07-convoy.txt")[0].outline[0].text


def test_a_turning_point_names_the_big_ship_that_the_routine_after_it_finds():
    explanation = proved(crowded(3))
    [item] = (
        item for item in explanation.outline if " Then a cruiser lies at r1-3c3." in item.text
    )
    turn = explanation.steps[int(*item.steps) - 1]
    before, after = ("".join(row[2] for row in grid[:3]) for grid in (turn.board, explanation.grid))
    assert not turn.ship and before != after == "^#v"


def test_starving_is_explained_in_a_proof_that_has_it_and_no_case():
    def printed(name):
        return invoke("explain", PUZZLES / name).stdout

    assert "To starve a line" in printed("07-convoy.txt")
    assert "starve" not in printed("05-lagoon.txt")


def test_an_opening_owns_up_to_its_hard_steps():
    explanation = told(52)[0]
    opening = explanation.outline[0]
    [hard] = [s for s in explanation.steps if s.label in opening.steps and s.level == "expert"]
    assert "with 1 hard step about column 6." in opening.text
    assert Line(True, 6) in turned_on(hard)[0]


def test_a_run_that_the_fleet_lacks_is_no_ship_in_the_outline():
    rows, cols = (2, None, 2, 5, 3, 1, 3), (4, 2, 0, 3, None, 1, 0, 2, 1, 0, 5)
    grid = tuple(("#" if row == 5 else ".") + "." * 10 for row in range(1, 8))
    explanation = explain(Puzzle(rows, cols, (3, 3, 3, 2, 2, 2, 2, 1), grid))
    assert explanation.status == "none"
    assert "battleship" not in " ".join(heading.text for heading in explanation.outline)
