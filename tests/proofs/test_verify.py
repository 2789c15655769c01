"""The checker accepts what `explain` writes, and rejects a damaged proof that does not hold."""

import copy
import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from fathom_asp import InputError, Puzzle, explain, read, verify
from fathom_asp.checker.claims import FORMS, Worksheet
from fathom_asp.cli.main import cli
from fathom_asp.formats import puzzle_from_json
from tests import enumerator
from tests.cli.running import HARBOUR, fathom, json_lines
from tests.data import PUZZLES
from tests.proofs import forging
from tests.proofs.checking import holds
from tests.proofs.samples import crowded, proved
from tests.strategies import random_puzzle


@cache
def _proof(seed):
    return proved(crowded(seed)).to_json(detail=True)


def proof(seed):
    return copy.deepcopy(_proof(seed))


def step_lists(steps):
    yield steps
    for step in steps:
        for case in step["cases"]:
            yield from step_lists(case["steps"])


def any_step(rng, proof, test):
    return rng.choice([s for steps in step_lists(proof["steps"]) for s in steps if test(s)])


def flip_a_mark(rng, proof):
    step = any_step(rng, proof, lambda step: step["water"])
    step["ship"].append(step["water"].pop(rng.randrange(len(step["water"]))))


def drop_a_step(rng, proof):
    steps = rng.choice([steps for steps in step_lists(proof["steps"]) if steps])
    del steps[rng.randrange(len(steps))]


def drop_a_case(rng, proof):
    any_step(rng, proof, lambda step: step["cases"])["cases"].pop()


def move_a_step_earlier(rng, proof):
    proof["steps"].insert(0, proof["steps"].pop(rng.randrange(1, len(proof["steps"]))))


def change_a_tally(rng, proof):
    rows = proof["puzzle"]["rows"]
    rows[rng.choice([n for n, tally in enumerate(rows) if tally is not None])] += 1


def alter_a_claim(rng, proof):
    claim = rng.choice(any_step(rng, proof, lambda step: step["claims"])["claims"])
    key = rng.choice(
        [key for key in claim if key not in ("form", "text", "inside", "suppose")] or ["weight"]
    )
    value = claim.get(key, 0)
    claim[key] = value[1:] if isinstance(value, list) else not value if value is True else value + 1


@pytest.mark.parametrize(
    ("damage", "least_rejected"),
    [
        (flip_a_mark, 20),
        (drop_a_step, 17),
        (drop_a_case, 20),
        (move_a_step_earlier, 12),
        (change_a_tally, 20),
        (alter_a_claim, 12),
    ],
)
def test_a_damaged_proof_is_rejected_unless_it_still_holds(damage, least_rejected):
    rng, rejected = random.Random(damage.__name__), 0
    for seed in (25, 28) * 10:
        damage(rng, damaged := proof(seed))
        if verify(damaged).status == "valid":
            puzzle = puzzle_from_json(damaged["puzzle"])
            assert holds(damaged["steps"], enumerator.solutions(puzzle, 50))
        else:
            rejected += 1
    assert rejected >= least_rejected


def test_no_random_claim_that_is_accepted_is_false():
    tally = forging.random_claims(random.Random(1), 8000)
    assert tally["unsound"] == 0 and tally["fruitful"] > 500


def test_random_claims_do_expose_a_term_that_keeps_its_amount():
    class Forgetful(Worksheet):
        def _usage(self, term):
            if term.lines and any(term is made for made in getattr(self, "made", ())):
                cells = self.chart.sheet.lines[term.lines[0]] & self.chart.blank | term.cells
                return lambda berth: len(berth & cells)
            usage = super()._usage(term)
            self.made = [*getattr(self, "made", ()), term]
            return usage

    assert forging.random_claims(random.Random(1), 8000, Forgetful)["unsound"]


@pytest.mark.parametrize("seed", range(4))
def test_no_proof_that_is_damaged_anywhere_is_accepted_if_false(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, sides=(4, 5), ships=(3, 5), longest=3, reveal=0.04)
    whole = explain(puzzle).to_json(detail=True)
    verdicts = [forging.verdict(forging.damaged(rng, whole)) for _ in range(100)]
    assert "unsound" not in verdicts and "invalid" in verdicts


def test_a_term_does_not_outlive_the_board_that_it_was_counted_on():
    claims = [
        {"form": "term", "cols": [2], "weight": -1, "amount": 1},
        {"form": "tally", "cols": [2], "ship": [[2, 2]]},
        {"form": "count", "impossible": True},
    ]
    puzzle = Puzzle((0, 1), (0, 1), (1,), ("~~", "~."))
    step = {"label": "1", "technique": "contradiction", "cases": [], "claims": claims}
    result = verify({"puzzle": puzzle.to_json(), "status": "none", "steps": [step]})
    assert (result.status, result.cause) == ("invalid", "claim 3: a term's amount is 0, not 1")


def test_forged_proofs(shared):
    for line in (shared / "proofs" / "forged.jsonl").read_text(encoding="utf-8").splitlines():
        assert verify(line).status == "invalid"


def test_proofs_in_the_first_form_are_still_valid():
    lines = Path(__file__).with_name("first_form.jsonl").read_text(encoding="utf-8").splitlines()
    assert {verify(line).status for line in lines} == {"valid"}
    assert {form for form in FORMS if any(f'"form": "{form}"' in line for line in lines)} == FORMS


def test_an_answer_about_one_cell_does_not_show_that_there_is_a_solution():
    answer = explain(read(HARBOUR), why="r5c3").to_json(detail=True)
    assert verify(answer).not_shown == ("that there is only one solution",)
    answer["puzzle"]["rows"] = [1, 3, 3, 1, 2, 0]
    assert verify(answer).status == "invalid"
    del answer["solution"]
    assert verify(answer).status == "unchecked"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grid": ["~v~<>~", "~^~~~~", "~~~<#>", "o~~~~~", "~~o~o~", "~~~~~~"]}, "wrong piece"),
        ({"grid": ["~^~<>~", "~v~~~~", "~~~<#>", "X~~~~~", "~~o~o~", "~~~~~~"]}, "wrong piece"),
        ({"solutions": [["~^~<>~", "~v~~~~", "~~~<o>", "o~~~~~", "~~o~o~", "~~~~~~"]]}, "breaks"),
        ({"berths": [[[1, 1], [1, 2]]]}, "not the open ones"),
        ({"all": [{"all": []}]}, "out of place"),
        ({"start": {"water": [[5, 3]]}}, "ship and water"),
        ({"why_not": [[1, 1], [1, 2]], "steps": [], "grid": None}, "not answered"),
    ],
)
def test_every_result_that_a_proof_states_is_checked(change, cause):
    changed = explain(read(HARBOUR)).to_json(detail=True) | change
    result = verify({key: value for key, value in changed.items() if value is not None})
    assert result.status == "invalid" and cause in result.cause


def test_a_proof_by_cases_cannot_claim_a_lower_level():
    assert "level" in verify(proof(25) | {"level": "expert"}).cause


def test_a_hint_from_a_players_own_piece_is_checked_and_a_mistake_is_not():
    hint = fathom("hint", HARBOUR, "--mark", "r3c4=left", "--json", "--detail").stdout
    [forged] = json_lines(hint)
    assert forged["steps"][0]["name"] == "Your piece" and verify(hint).status == "valid"
    del forged["start"]["pieces"]
    assert verify(forged).status == "invalid"
    assert verify(forged | {"status": "mistake", "steps": []}).status == "unchecked"


def test_the_first_step_that_fails_is_named():
    damaged = explain(read(HARBOUR)).to_json(detail=True)
    del damaged["steps"][0]
    result = verify(damaged)
    assert (result.status, result.step) == ("invalid", "3")
    assert "claim 1" in result.cause


@pytest.mark.parametrize("status", ["none", "multiple", "stuck"])
def test_the_status_is_checked_too(status):
    solved = explain(read(HARBOUR)).to_json(detail=True)
    assert (
        verify({**solved, "status": status, "solutions": [solved["grid"]] * 2}).status == "invalid"
    )


def test_solved_means_every_cell():
    stuck = explain(read(PUZZLES / "07-convoy.txt"), "basic")
    assert verify(stuck).status == "valid"
    assert verify(replace(stuck, status="solved")).status == "invalid"


def test_a_step_with_no_claims_is_unchecked():
    bare = explain(read(HARBOUR)).to_json(detail=True)
    bare["steps"][2]["claims"] = []
    assert verify(bare).to_json() | {"effort": 0} == {
        "status": "unchecked",
        "step": "3",
        "cause": "it has no claims",
        "effort": 0,
    }


def test_more_than_forty_claims_are_refused():
    padded = explain(read(HARBOUR)).to_json(detail=True)
    padded["steps"][0]["claims"] *= 21
    assert (verify(padded).status, verify(padded).effort) == ("invalid", 42)


@pytest.mark.parametrize(
    "puzzle",
    [
        replace(read(HARBOUR), rows=(3, 1, 3, 1, 2, 1)),
        Puzzle((None,) * 6, (None,) * 6, (1,) * 10, ("......",) * 6),
        Puzzle((4, 3, None, None), (None,) * 5, (2, 2, 1, 1, 1), (".....",) * 4),
        Puzzle((None,) * 3, (None,) * 3, (3, 3, 3), ("...",) * 3),
    ],
)
def test_a_plain_cause_is_borne_out_in_a_few_claims(puzzle):
    explanation = explain(puzzle)
    assert explanation.status == "none" and explanation.cause and len(explanation.steps) < 10
    assert verify(explanation).status == "valid"


@pytest.mark.parametrize("seed", range(40))
def test_a_malformed_proof_is_an_input_error_or_a_verdict(seed):
    rng, mangled = random.Random(seed), proof(25)
    holder, key = mangled, rng.choice(["steps", "steps", "steps", "puzzle", "solutions"])
    while isinstance(holder[key], list | dict) and holder[key] and rng.random() < 0.9:
        holder = holder[key]
        key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
    holder[key] = rng.choice([None, -1, 10**30, 1.5, "x", [], [[99, 1]], {}, True])
    try:
        assert verify(mangled).status in ("valid", "invalid", "unchecked")
    except InputError as error:
        assert "malformed" in str(error) or "puzzle" in str(error)


def test_the_command_reads_what_explain_writes_and_loads_no_solver():
    written = fathom("explain", HARBOUR, "--json", "--detail").stdout
    damaged = json.loads(written) | {"status": "none"}
    lines = f"{written}{json.dumps(damaged)}\n"
    done = fathom("verify", "-", "--json", stdin=lines, PYTHONPROFILEIMPORTTIME="1")
    assert [line["status"] for line in json_lines(done.stdout)] == ["valid", "invalid"]
    assert done.returncode == 1 and "clingo" not in done.stderr
    done = fathom("verify", "-", stdin=written + "{nonsense\n" + "[" * 10**5)
    assert done.returncode == 2 and "line 2" in done.stderr and "line 3" in done.stderr


def checked(text):
    done = CliRunner().invoke(cli, ["verify", "-", "--json"], input=text)
    return [line.get("error", line["status"]) for line in json_lines(done.stdout)]


def test_proofs_are_read_however_they_are_laid_out():
    one = explain(read(HARBOUR)).to_json(detail=True)
    assert checked(json.dumps([one, one], indent=2)) == ["valid"] * 2
    assert checked(json.dumps([one, one], indent=0)) == ["valid"] * 2
    assert checked(json.dumps(one, indent=1) * 2) == ["valid"] * 2
    assert checked(f"  {json.dumps(one)}\r\n\r\n" * 2) == ["valid"] * 2


def test_a_mistake_in_a_file_of_proofs_is_reported_once_on_its_own_line():
    one = explain(read(HARBOUR)).to_json(detail=True)
    lines = json.dumps(one, indent=1).split("\n")
    lines[93] += " oops"
    [error] = checked("\n".join(lines))
    assert "line 94: this is not JSON" in error
    first, cut, last = checked(f"{json.dumps(one)}\n{json.dumps(one)[:-1]}\n{json.dumps(one)}")
    assert first == last == "valid" and "line 2" in cut
    huge = one | {"puzzle": one["puzzle"] | {"rows": [10**19] * 6}}
    assert "a tally may not pass" in checked(json.dumps(huge))[0]
    assert '"start" must be an object' in checked(json.dumps(one | {"start": None}))[0]


def test_a_count_must_list_every_berth_of_the_group_that_it_says_is_taken():
    homes = [[[1, 1], [1, 2]], [[1, 2], [1, 3]]]
    terms = [
        {"form": "term", "lengths": [2], "weight": -1, "amount": 1},
        {"form": "term", "berths": homes, "weight": 1, "amount": 1},
    ]
    puzzle = Puzzle((2,), (None,) * 3, (2,), ("...",)).to_json()
    for listed, cell, status in [(homes, [1, 2], "valid"), (homes[:1], [1, 1], "invalid")]:
        count = {"form": "count", "berths": listed, "amount": 1, "ship": [cell]}
        step = {"technique": "homes", "ship": [cell], "claims": [*terms, count]}
        assert verify({"puzzle": puzzle, "status": "hint", "steps": [step]}).status == status


def test_what_a_partial_proof_or_a_plan_leaves_unshown_is_listed():
    harbour = read(HARBOUR)
    begun = explain(harbour).to_json(detail=True)
    begun = {"puzzle": begun["puzzle"], "status": "hint", "steps": begun["steps"][:1]}
    assert verify(begun).not_shown == ("that there is a solution",)
    assert "the argument" in verify(explain(harbour, plan="r4c1 is ship")).not_shown[0]
    listing = {"start": {"one_of": [[[[4, 1], [4, 1]]]]}}
    assert verify(begun | listing).cause == "it starts from a list of places"
