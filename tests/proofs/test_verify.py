"""The checker accepts what `explain` writes, and rejects a damaged proof that does not hold."""

import copy
import json
import random
from dataclasses import replace
from functools import cache

import pytest

from fathom_asp import InputError, Puzzle, explain, read, verify
from fathom_asp.formats import puzzle_from_json
from fathom_asp.system.installation import data_dir
from tests import enumerator
from tests.cli.running import HARBOUR, fathom, json_lines
from tests.proofs.test_soundness import crowded


@cache
def _proof(seed):
    return explain(crowded(seed)).to_json(detail=True)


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


def holds(steps, solutions):
    """Whether each step is true in all the solutions that fit the suppositions round it."""

    def shows(grid, marks):
        wet = {(r, c) for r, row in enumerate(grid, 1) for c, s in enumerate(row, 1) if s == "~"}
        ship, water = ({*map(tuple, marks[kind])} for kind in ("ship", "water"))
        return water <= wet and wet.isdisjoint(ship)

    return all(
        all(step["technique"] != "contradiction" and shows(grid, step) for grid in solutions)
        and all(
            holds(case["steps"], [grid for grid in solutions if shows(grid, case["suppose"])])
            for case in step["cases"]
        )
        for step in steps
    )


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
    stuck = explain(read(data_dir("puzzles") / "07-convoy.txt"), "basic")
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
