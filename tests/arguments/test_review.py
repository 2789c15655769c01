"""Verdicts, on arguments that were written for the purpose and on random ones."""

import random
from collections import Counter
from textwrap import dedent

import pytest

from fathom_asp import InputError, explain, read, review, to_argument, verify
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.proofs.explanation import Explanation, walk
from fathom_asp.study.examples import example_of, worked
from tests.aide.puzzles import CASES, OPEN, PLACEMENT
from tests.aide.puzzles import read as puzzle_from
from tests.arguments import arguing
from tests.data import PUZZLES

CROSSCURRENT = read(PUZZLES / "10-crosscurrent.txt")
# Either way round, r2c1 and r2c3 are taken.
TWO_WAYS = puzzle_from("fleet: 2 2\n. . . 1\n. . . 2\n. . . 1\n2 0 2\n")


def judged(puzzle, text):
    result = review(puzzle, dedent(text).strip())
    assert verify(result).status == "valid"
    return result


def verdicts(result):
    return " ".join(own.verdict for own in result.statements)


def techniques(statement):
    return [step.technique for step in walk(statement.steps)]


def test_a_leap_has_a_bridge_and_a_mistake_a_solution():
    result = judged(CROSSCURRENT, "r3c1 is ship\nr8c6 is ship\nr7c1 is ship\nr7c2 is water")
    assert verdicts(result) == "follows leap wrong wrong"
    follows, leap, wrong, _ = result.statements
    assert 0 < sum(step.level != "basic" for step in follows.steps) <= 2
    assert (8, 6) in leap.steps[-1].ship and leap.size.suppositions and leap.size.words
    assert wrong.solution[6][0] == "~" and not wrong.steps
    assert (result.status, result.breaks_at) == ("broken", 3)


def test_only_what_is_stated_is_known_later():
    """The steps to r3c1 pass through r3c2."""
    result = judged(CROSSCURRENT, "r3c1 is ship\nr3c2 is water\nr3c2 is water")
    assert [bool(own.steps) for own in result.statements] == [True, True, False]
    assert result.grid[2][3] == "." and result.status == "incomplete"


def test_a_refuted_block_gives_the_opposite_and_an_open_one_nothing():
    block = "suppose r1c1 is ship\n  r3c1 is water\n"
    assert verdicts(judged(OPEN, block + "r3c1 is water")) == "supposed follows wrong"
    assert (
        verdicts(judged(OPEN, block + "  impossible\nr1c1 is water"))
        == "supposed follows wrong wrong"
    )
    result = judged(
        OPEN,
        "suppose r1c1 is ship; r3c3 is water\n impossible\nsuppose r1c1 is ship\n r3c3 is ship",
    )
    assert techniques(result.statements[-1]) == ["own-cases"]


@pytest.mark.parametrize(
    "sides",
    [
        ["r1c1 is ship", "r1c1 is water"],
        ["r1c1 is ship", "r1c3 is ship"],
        ["a submarine is at r1c1", "no submarine is at r1c1"],
    ],
)
def test_what_every_case_of_a_complete_split_reaches_holds_after_it(sides):
    puzzle = puzzle_from("fleet: 1 1\n. . . 1\n. . . ?\n. . . ?\n? 0 ?\n")
    cases = [f"suppose {side}\n  row 1 holds a submarine\n" for side in sides]
    whole = judged(puzzle, "".join(cases) + "row 1 holds a submarine")
    assert techniques(whole.statements[-1])[-1] == "own-cases" and 3 not in whole.unneeded
    half = judged(puzzle, cases[0] + "row 1 holds a submarine")
    assert "own-cases" not in techniques(half.statements[-1]) and half.unneeded == (1, 2)


def test_a_split_that_is_not_complete_is_told_what_it_lacks():
    cases = (f"suppose the battleship is at {at}\n  r4c8 is ship\n" for at in ("r1-4c8", "r2-5c8"))
    *_, own = judged(CROSSCURRENT, "".join(cases) + "either way, r4c8 is ship").statements
    assert own.verdict == "leap" and "your cases leave out" in own.note
    assert "r5c1-4" in own.note and "r2-5c8" not in own.note


def test_a_ship_in_a_line_can_be_shown_supposed_and_used():
    result = judged(
        TWO_WAYS,
        """
        column 1 holds a destroyer
        suppose a destroyer is at r1c1-r2c1 or r1c3-r2c3
            suppose r1c1 is water
                r1c3 is ship
        row 2 holds a destroyer
        """,
    )
    assert verdicts(result) == "follows supposed supposed follows wrong"
    assert not any(step.cases for own in result.statements for step in own.steps)


def test_in_a_false_supposition_a_direct_way_is_kept():
    """The supposition overfills column 3 at a glance."""
    result = judged(
        PLACEMENT, "suppose r1c3 is ship\n  r1c1 is water\n  r4c2 is ship\n  impossible"
    )
    _, direct, _, end = result.statements
    assert techniques(direct) == ["full-line"] and not direct.vacuous
    assert "wrong" not in verdicts(result) and techniques(end) == ["contradiction"]


def test_a_list_with_no_place_left_is_no_ground_for_another():
    puzzle = puzzle_from("fleet: 1 1\n. . . . . 0\n. . . . . ?\n. . . . . ?\n? ? ? ? ?\n")
    [_, own] = judged(puzzle, "suppose r1c1 or r1c2 is ship\n  row 3 holds a submarine").statements
    assert (own.verdict, own.vacuous, techniques(own)) == ("leap", True, ["contradiction"])


def test_cases_that_never_reach_a_statement_are_not_said_to_leave_one_out():
    grid = ". . . . . ?\n. . . . . 0\n" + ". . . . . 1\n" * 3
    puzzle = puzzle_from(f"fleet: 2 2 1 1\n{grid}? ? ? ? 2\n")
    text = "suppose a destroyer is at r3-4c1\nsuppose no submarine is at r5c2\nr5c4 is water"
    *_, own = judged(puzzle, text).statements
    assert (own.verdict, own.note) == ("leap", "")


def test_what_holds_only_by_a_contradiction_is_a_leap():
    puzzle = puzzle_from("fleet: 1 1\n. . . . . 0\n. . . . . ?\n. . . . . ?\n? ? ? ? ?\n")
    [_, own] = judged(puzzle, "suppose r1c1 is ship\n  r3c5 is ship").statements
    assert (own.verdict, own.vacuous, techniques(own)) == ("leap", True, ["contradiction"])


def test_the_ending_says_what_is_open_and_what_was_not_needed():
    result = judged(CROSSCURRENT, "r7c6 is water\nr3c2 is water\nr3c1 is ship")
    assert (result.conclusion, result.unneeded) == (3, (1,))
    assert result.missing[0] == 4 and result.open_cells and not result.routine
    assert "never needed line 1" in str(result)


def test_a_puzzle_with_no_solution_can_be_refuted():
    puzzle = puzzle_from("fleet: 1 1\n. . 1\n. . 1\n1 1\n")
    result = judged(puzzle, to_argument(explain(puzzle)))
    assert (result.status, result.refuted) == ("complete", True)


def test_what_there_is_no_time_for_is_not_called_true():
    result = review(CROSSCURRENT, "r8c6 is ship\nr7c1 is ship", time_limit=0)
    assert (result.status, verdicts(result)) == ("timeout", "unjudged unjudged")
    assert verify(result).status == "unchecked"
    assert explain(CROSSCURRENT, plan="r8c6 is ship", time_limit=0).status == "timeout"


@pytest.mark.parametrize(
    "puzzle", [PLACEMENT, CASES, CROSSCURRENT], ids=["placement", "cases", "8x8"]
)
def test_a_proof_written_as_an_argument_follows_line_by_line(puzzle):
    text = to_argument(explain(puzzle))
    result = judged(puzzle, text)
    assert result.status == "complete" and not result.lines("leap")
    line, negated = arguing.with_one_negated(text, random.Random(1))
    assert judged(puzzle, negated).breaks_at == line
    assert not judged(puzzle, arguing.without_middle_third(text)).lines("wrong")


def test_a_written_reason_does_not_repeat_its_statement():
    puzzle = example_of(standard_rulebook()["homes-squeeze"]).puzzle
    step = worked(standard_rulebook(), standard_rulebook()["homes-squeeze"], Deadline())
    text = to_argument(Explanation("stuck", "expert", puzzle.grid, (step,), puzzle=puzzle))
    assert text.startswith("r1c2 is ship because otherwise, only one of the two cruisers fits")


def test_a_proof_from_marks_is_written_as_one_supposition():
    text = to_argument(explain(OPEN, position=["*..", "...", "..."]))
    assert text.startswith("suppose r1c1 is ship\n    ")
    assert set(verdicts(judged(OPEN, text)).split()) == {"supposed", "follows"}


def test_a_plan_keeps_its_order_its_cases_and_its_words():
    text = "r8c5 is ship because I say so\nsuppose r3c1 is water\n  impossible\n"
    text += "r7c1 is ship\nr8c6 is ship"
    proof = explain(CROSSCURRENT, plan=text)
    assert proof.status == "solved" and verify(proof).status == "valid"
    places = [
        next(n for n, s in enumerate(proof.steps) if cell in s.ship)
        for cell in ((8, 5), (3, 1), (8, 6))
    ]
    assert places == sorted(places)
    assert proof.steps[places[0]].remarks == ("r8c5 is ship because I say so",)
    assert proof.steps[places[1]].cases[0].text == "Suppose r3c1 is water."
    assert (proof.plan.leaps, proof.plan.wrong) == ((5,), (4,))
    assert proof.plan.own.steps == len(explain(CROSSCURRENT).steps)
    with pytest.raises(InputError, match="whole proof"):
        explain(CROSSCURRENT, "basic", plan=text)


def test_verdicts_agree_with_an_enumerator():
    figures = arguing.against_the_enumerator(random.Random(4), 25)
    assert figures["follows"] and figures["wrong"]
    assert {*+figures} <= {"statements", "follows", "leap", "wrong"}


def test_the_checker_accepts_no_damaged_review_that_is_false():
    rng, figures = random.Random(5), Counter()
    for _ in range(3):
        figures += arguing.damaged_reviews(rng, 100)
    assert figures["valid"] and figures["invalid"] and not figures["unsound"]


def test_a_refuted_puzzle_is_no_excuse_for_false_results():
    hopeless = puzzle_from("fleet: 2\n. . . 2\n1 0 1\n")
    proof = judged(hopeless, "impossible").to_json(detail=True)
    assert proof["refuted"] and proof["status"] == "complete"
    stray = [{"technique": "x", "ship": [[1, 1]], "claims": [{"form": "so"}]}]
    for forged in ({"refuted": False}, {"grid": ["<#>"]}, {"solution": ["o~o"]}, {"steps": stray}):
        assert verify(proof | forged).status == "invalid", forged


def test_cases_pass_neither_for_a_short_deduction_nor_for_the_closing_routine():
    proof = judged(CROSSCURRENT, "r8c6 is ship\nr7c1 is ship").to_json(detail=True)
    leap, wrong = proof["statements"]
    assert any(step.get("cases") for step in leap["steps"])
    for forged in ([leap | {"verdict": "follows"}, wrong], [leap, wrong | {"steps": [{}]}]):
        assert verify(proof | {"statements": forged}).status == "invalid"
    whole = explain(CROSSCURRENT).to_json(detail=True)
    empty = {key: whole[key] for key in ("puzzle", "steps")} | {"statements": []}
    assert "take cases" in verify(empty | {"status": "complete"}).cause


def test_an_overfilled_line_is_not_said_to_need_less_than_none():
    text = "suppose r2c1, r2c3 are ship\n  r2c6 is not a submarine\n"
    assert "ow 2 has too many already" in str(review(read(PUZZLES / "01-harbour.txt"), text))
