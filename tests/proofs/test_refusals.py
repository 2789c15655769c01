"""Small proofs, each with one fault, and the cause for which the checker refuses it."""

import pytest

from fathom_asp import InputError, Puzzle, verify
from tests import enumerator
from tests.proofs.checking import holds


def board(grid, *fleet, rows=None, cols=None):
    """A puzzle from its rows, with spaces between. Tallies that are left out are hidden."""
    grid = tuple(grid.split())
    return Puzzle(rows or (None,) * len(grid), cols or (None,) * len(grid[0]), fleet, grid)


def hint(puzzle, *steps):
    return {"puzzle": puzzle.to_json(), "status": "hint", "steps": list(steps)}


def term(weight, amount, **counted):
    return {"form": "term", "weight": weight, "amount": amount, **counted}


def submarines(*cells):
    return [[cell, cell] for cell in cells]


def refusal(proof):
    result = verify(proof)
    assert result.status == "invalid"
    return result.cause


EITHER_END = board(".~.", 1)
ONE_CORNER = board(".. ..", 1, rows=(1, 0), cols=(1, 0))
NO_ROOM = board("~.", 1, cols=(1, 0))
LEFT, RIGHT = {"ship": [[1, 1]]}, {"ship": [[1, 3]]}
IMPOSSIBLE = {"impossible": True}
COUNT = {"form": "count"}
SHORT_COLUMN = {
    "technique": "contradiction",
    "claims": [{"form": "tally", "cols": [1]} | IMPOSSIBLE],
}

# The puzzle, the claims, what the last of them concludes, and the cause.
FALSE_CLAIMS = {
    "a tally of no line": (EITHER_END, [{"form": "tally"}], IMPOSSIBLE, "parallel"),
    "a tally of lines that cross": (
        ONE_CORNER,
        [{"form": "tally", "rows": [2], "cols": [2]}],
        IMPOSSIBLE,
        "parallel",
    ),
    "two pieces taken as one": (
        board("<.>", 3),
        [{"form": "piece", "cells": [[1, 1], [1, 3]]}],
        IMPOSSIBLE,
        "no shaped piece",
    ),
    "a middle that can lie either way": (
        board("... .#. ...", 3),
        [{"form": "piece", "cells": [[2, 2]]}],
        {"ship": [[2, 1]]},
        "does not follow",
    ),
    "a term of two kinds": (
        EITHER_END,
        [term(1, 1, lengths=[1], points=[[0, 0], [1, 1]]), COUNT],
        {"water": [[1, 1]]},
        "one kind",
    ),
    "a term of lines that cross": (
        ONE_CORNER,
        [term(-1, 2, rows=[1], cols=[1]), term(1, 1, lengths=[1]), COUNT],
        IMPOSSIBLE,
        "not parallel",
    ),
    "a cell that the slack can spare": (
        EITHER_END,
        [term(1, 1, cells=[[1, 1]]), COUNT],
        LEFT,
        "does not follow",
    ),
    "a berth that the slack can spare": (
        EITHER_END,
        [
            term(1, 1, berths=submarines([1, 1])),
            COUNT | {"berths": submarines([1, 1]), "amount": 1},
        ],
        LEFT,
        "no group",
    ),
    "berths whose only rival is a third": (
        board("~.~ .~.", 1, 1),
        [term(-1, 2, lengths=[1]), term(1, 1, berths=submarines([1, 2], [2, 1], [2, 3])), COUNT],
        IMPOSSIBLE,
        "amount is 2",
    ),
    "berths in two lines under one tally": (
        board(". ~ .", 1, 1, rows=(1, 0, 1)),
        [term(-1, 2, lengths=[1]), term(1, 1, berths=submarines([1, 1], [3, 1])), COUNT],
        IMPOSSIBLE,
        "amount is 2",
    ),
}


@pytest.mark.parametrize("name", FALSE_CLAIMS)
def test_a_claim_with_a_false_conclusion_is_refused(name):
    puzzle, (*claims, last), marks, cause = FALSE_CLAIMS[name]
    technique = "contradiction" if marks is IMPOSSIBLE else "guess"
    step = {"technique": technique, "claims": [*claims, last | marks], **marks}
    assert not holds([step], enumerator.solutions(puzzle))
    assert cause in refusal(hint(puzzle, step))


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ([{"form": "so", "inside": True}], "no single supposition"),
        ([{"form": "suppose"}, {"form": "suppose", "inside": True}], "no single supposition"),
        ([{"form": "so", "recalls": [1]}], "not before it"),
        ([{"form": "closed", "rows": [1], "cells": [[1, 1]]}], "could lie so"),
        ([{"form": "closed", "rows": [1], "cells": [[1, 1], [1, 3]]}], "no stretch"),
        ([{"form": "closed", "rows": [1]}], "a line and a stretch"),
        ([{"form": "closed", "cells": [[1, 1]]}], "a line and a stretch"),
        ([term(1, 2, lengths=[1])], "amount is 1"),
    ],
)
def test_a_claim_is_checked_even_if_it_marks_nothing(claims, cause):
    assert cause in refusal(hint(EITHER_END, {"technique": "guess", "claims": claims}))


def test_a_line_with_too_many_fillings_is_not_gone_through():
    step = {"technique": "guess", "claims": [{"form": "fillings", "rows": [1]}]}
    assert "too many ways" in refusal(hint(board("." * 11, 4, rows=(4,)), step))


def by_cases(*cases, **marks):
    return {"technique": "cases", "cases": list(cases), **marks}


def test_a_case_that_stays_open_does_not_give_its_opposite():
    case = {"suppose": LEFT, "steps": [], "refuted": False}
    assert "does not follow" in refusal(hint(EITHER_END, by_cases(case, water=[[1, 1]])))


@pytest.mark.parametrize(("steps", "refuted"), [([], True), ([SHORT_COLUMN], False)])
def test_a_case_must_end_as_it_says(steps, refuted):
    case = {"suppose": {"water": [[1, 1], [2, 1]]}, "steps": steps, "refuted": refuted}
    assert "does not end so" in refusal(hint(ONE_CORNER, by_cases(case)))


def test_a_step_with_cases_is_of_that_level_even_if_it_names_none():
    step = by_cases({"suppose": LEFT, "refuted": False})
    assert "level" in refusal(hint(EITHER_END, step) | {"level": "expert"})


def test_cases_may_nest_fifty_deep():
    steps = []
    for _ in range(50):
        steps = [by_cases({"suppose": LEFT, "steps": steps, "refuted": False})]
    assert verify(hint(EITHER_END, *steps)).status == "valid"
    with pytest.raises(InputError, match="50 deep"):
        verify(hint(EITHER_END, by_cases({"suppose": LEFT, "steps": steps, "refuted": False})))


BOTH = {"solutions": [["o~~"], ["~~o"]]}
SOLVED = {"status": "solved"}


@pytest.mark.parametrize(
    ("puzzle", "results", "cause"),
    [
        (EITHER_END, {"status": "unique"}, "status is unknown"),
        (EITHER_END, {"level": "easy"}, "level is unknown"),
        (EITHER_END, {"status": "multiple"}, "two solutions are not shown"),
        (EITHER_END, {"status": "multiple", "solutions": [["o~~"]] * 2}, "are not shown"),
        (EITHER_END, SOLVED | BOTH | {"why": [1, 2]}, "has two solutions"),
        (EITHER_END, SOLVED | {"why": [1, 1]}, "not answered"),
        (EITHER_END, SOLVED | {"why": [1, 1], "why_not": [[1, 2], [1, 2]]}, "not answered"),
        (EITHER_END, {"solution": ["~~~"]}, "breaks the rules"),
        (EITHER_END, {"solution": ["o.~"]}, "breaks the rules"),
        (EITHER_END, {"berths": submarines([1, 1])}, "not the open ones"),
        (EITHER_END, {"start": {"ship": [[1, 2]]}}, "starts with"),
        (EITHER_END, {"all": [hint(ONE_CORNER)]}, "out of place"),
        (EITHER_END, {"all": [hint(EITHER_END) | {"start": LEFT}]}, "out of place"),
        (EITHER_END, {"all": [hint(EITHER_END) | {"all": []}]}, "out of place"),
        (board("*..", 2), {"grid": ["~.."]}, "grid differs"),
        (board("*..", 2), {"grid": ["o.."]}, "wrong piece"),
        (board("*. ..", 2), {"grid": ["<.", ".."]}, "wrong piece"),
        (NO_ROOM, {"steps": [SHORT_COLUMN]}, "bear out the status"),
        (NO_ROOM, {"steps": [SHORT_COLUMN] * 2, "status": "none"}, "after a contradiction"),
    ],
)
def test_a_result_that_is_not_borne_out_is_refused(puzzle, results, cause):
    assert cause in refusal(hint(puzzle) | results)


@pytest.mark.parametrize(
    "results", [{"status": "none"}, {"mistakes": [[1, 1]]}, {"clash": [[1, 1], [1, 3]]}]
)
def test_a_result_that_comes_with_no_proof_is_unchecked(results):
    assert verify(hint(EITHER_END) | results).status == "unchecked"


@pytest.mark.parametrize(
    ("puzzle", "results", "unshown"),
    [
        (EITHER_END, {"start": LEFT}, "that the marks which it starts from are right"),
        (
            board("*..", 2),
            {"start": {"pieces": ["<.."]}},
            "that the marks which it starts from are right",
        ),
        (EITHER_END, {"status": "stuck"}, "that nothing more follows"),
        (EITHER_END, {"status": "multiple"} | BOTH, "that nothing more follows"),
    ],
)
def test_a_valid_proof_says_what_it_takes_on_trust(puzzle, results, unshown):
    assert unshown in verify(hint(puzzle) | results).not_shown


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        *(({"ship": [cell]}, "off the board") for cell in ([0, 1], [3, 1], [1, 0], [1, 3])),
        ({"struck": [[[1, 1], [2, 2]]]}, "two ends"),
        ({"struck": [[[1, 1]]]}, "two ends"),
        ({"pieces": ["^.", ".."]}, "agree with the givens"),
        ({"pieces": [".~", ".."]}, "must be ship pieces"),
        ({"pieces": [".."]}, "2 rows of 2"),
    ],
)
def test_marks_must_fit_the_puzzle(start, cause):
    with pytest.raises(InputError, match=cause):
        verify(hint(board("<. ..", 2)) | {"start": start})


@pytest.mark.parametrize(
    ("clues", "cause"),
    [
        *(({"fleet": fleet}, "1 to 50 long") for fleet in ([], [1, 0], [51])),
        ({"cols": [1, 0, -1]}, "below 0"),
        ({"grid": [".x."]}, "unknown symbol"),
    ],
)
def test_the_puzzle_must_be_a_puzzle(clues, cause):
    with pytest.raises(InputError, match=cause):
        verify(hint(EITHER_END) | {"puzzle": EITHER_END.to_json() | clues})


def statement(verdict, says, depth=0, **rest):
    return {"verdict": verdict, "says": says, "depth": depth, **rest}


def reviewed(puzzle, status, *statements):
    numbered = [own | {"line": line} for line, own in enumerate(statements, 1)]
    return {"puzzle": puzzle.to_json(), "status": status, "statements": numbered}


@pytest.mark.parametrize(
    ("status", "statements", "cause"),
    [
        ("complete", [], "not finished"),
        ("solved", [], "status does not suit"),
        ("broken", [], "status does not suit"),
        ("incomplete", [statement("wrong", LEFT, solution=["~~o"])], "status does not suit"),
        ("incomplete", [statement("obvious", {})], "verdict is unknown"),
        ("incomplete", [statement("follows", {}, depth=1)], "so deep"),
        ("incomplete", [statement("supposed", IMPOSSIBLE)], "supposes the impossible"),
        (
            "broken",
            [statement("supposed", LEFT), statement("wrong", LEFT, depth=1, solution=["~~o"])],
            "does not fail",
        ),
    ],
)
def test_a_review_that_misjudges_an_argument_is_refused(status, statements, cause):
    assert cause in refusal(reviewed(EITHER_END, status, *statements))


def test_a_review_is_not_complete_while_a_cell_is_blank():
    assert "not finished" in refusal(reviewed(board("o~.", 1), "complete"))


def test_nothing_is_proved_under_a_supposition_that_has_failed():
    failed = statement("supposed", {"ship": [[1, 2]]}), statement("supposed", RIGHT, depth=1)
    late = statement("follows", LEFT, depth=2)
    assert verify(reviewed(EITHER_END, "incomplete", *failed, late)).status == "valid"
    late["steps"] = [SHORT_COLUMN]
    assert "after a contradiction" in refusal(reviewed(EITHER_END, "incomplete", *failed, late))


def test_a_review_does_not_show_that_a_leap_is_one():
    result = verify(reviewed(EITHER_END, "incomplete", statement("leap", {})))
    assert result.not_shown == ("that a leap has no shorter bridge",)


@pytest.mark.parametrize("marks", [{"ship": [[1, 2]]}, LEFT | {"water": [[1, 1]]}])
def test_a_step_may_not_leave_a_cell_both_ship_and_water(marks):
    assert "ship and water" in refusal(hint(EITHER_END, {"technique": "own", **marks}))
