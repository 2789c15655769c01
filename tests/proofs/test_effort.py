"""Asking for a shorter proof, and giving help, never make one longer or wrong."""

import json
from itertools import chain, islice, repeat
from types import SimpleNamespace

import pytest

from fathom_asp import InputError, Puzzle, explain, read, verify
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.position import Fact
from fathom_asp.proofs import versions
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.drafts import Drafts
from fathom_asp.proofs.explaining import _written, explain_by
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.planning import in_turn
from fathom_asp.proofs.prover import Prover
from fathom_asp.proofs.reasons.trials import Trial
from tests import enumerator
from tests.cli.running import fathom
from tests.data import PUZZLES
from tests.proofs.checking import holds
from tests.proofs.samples import crowded, proved

BY_CASES = PUZZLES / "10-crosscurrent.txt"
GRIND = PUZZLES / "09-shoals.txt"


def words(explanation):
    parts = (part for step in walk(explanation.steps) for part in (step, *step.cases))
    return sum(len(part.text.split()) for part in parts)


def usual(path):
    return proved(read(path))


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(versions, "_PATIENCE", 2)


def test_the_shortest_proof_leaves_out_a_grind():
    seen = []
    short = explain(read(GRIND), shortest=True, on_step=seen.append)
    assert words(short) < words(usual(GRIND)) and short.grid == usual(GRIND).grid
    assert verify(short).status == "valid" and tuple(seen) == short.steps


def test_the_shortest_proof_keeps_to_the_level_asked_for():
    assert explain(read(GRIND), "expert", shortest=True).steps == usual(GRIND).steps


def test_a_thorough_search_keeps_a_puzzles_level():
    assert explain(read(GRIND), effort="thorough").steps == usual(GRIND).steps


def test_a_thorough_search_shortens_an_argument_by_cases():
    better = explain(read(BY_CASES), effort="thorough")
    assert words(better) < words(usual(BY_CASES)) and verify(better).status == "valid"


@pytest.mark.parametrize("path", [BY_CASES, GRIND.with_name("05-lagoon.txt")])
def test_a_prover_knows_when_less_patience_would_change_nothing(path):
    def way(prover):
        while prover.advance():
            pass
        return [reason.marks for reason in prover.line.chain]

    first = Prover(MainLine(Tiers(read(path), "cases", Deadline())), may_suppose=True)
    usual_way = way(first)
    for level in ("placement", "basic"):
        assert first.opens_above(level) == (way(first.impatient(level)) != usual_way)


def test_an_earlier_case_is_used_again_only_where_it_holds():
    tiers = Tiers(read(BY_CASES), "cases", Deadline())
    prover = Prover(MainLine(tiers), may_suppose=True)
    while not any(isinstance(reason, Trial) for reason in prover.line.chain):
        prover.advance()
    trial = next(reason for reason in prover.line.chain if isinstance(reason, Trial))
    (fact, refutation), drafts = trial.branches[0], Drafts()
    supposed = trial.board.marked(tiers.frame.supposing(fact))
    drafts.keep(fact, supposed, "one way", list(refutation))
    assert drafts.already(fact, supposed, "one way") == list(refutation)
    assert drafts.already(fact, supposed, "another") == []
    assert [*drafts.earlier(fact, supposed)] == [list(refutation)]
    assert [*drafts.earlier(fact, trial.board)] == []


def test_steps_from_further_on_in_a_draft_shorten_the_cases_before_them(monkeypatch):
    monkeypatch.setattr(Drafts, "new_whims", lambda _: [0])
    tiers = Tiers(read(PUZZLES / "12-maelstrom.txt"), "cases", Deadline())
    first = _written(Prover(MainLine(tiers), may_suppose=True), None, None)
    second = _written(first.prover.rerouted(Drafts(), first.told), None, None)

    def within_cases(version):
        return len([*walk(version.steps)]) - len(version.steps)

    assert within_cases(second) < within_cases(first) and second.cost < first.cost


def test_further_plans_are_new_ones_while_there_are_any():
    one, other = (((Fact("ship", 1), ()),),), (((Fact("water", 1), ()),),)

    def searches():
        yield ((0, plan) for plan in chain([one, one, one, other], repeat(other)))

    assert [*islice(in_turn(searches, careful=False), 4)] == [one, one, other, one]


def test_new_routes_go_only_to_a_new_plan_near_the_best_and_only_while_they_help():
    costs = {"plan": iter([120, 103, 90, 300]), "route": iter([95, 90, 92])}
    prover = SimpleNamespace(replanned=lambda _: "plan", rerouted=lambda *_: "route")

    def write(kind):
        return SimpleNamespace(kind=kind, cost=next(costs[kind]), prover=prover, told=[])

    tried = islice(versions._replanned([SimpleNamespace(cost=100, prover=prover)], write), 7)
    assert [own.kind for own in tried] == ["plan"] * 2 + ["route"] * 3 + ["plan"] * 2


def test_a_thorough_search_that_runs_out_of_time_gives_the_best_so_far():
    deadline, counts = Deadline(), []

    def stop_at_the_second_proof(settled, _):
        if counts and settled < counts[-1]:
            deadline.cancel()
        counts.append(settled)

    puzzle = read(BY_CASES)
    cut = explain_by(puzzle, "cases", deadline, None, stop_at_the_second_proof, effort="thorough")
    assert deadline.passed and (cut.status, cut.steps) == ("solved", usual(BY_CASES).steps)


@pytest.mark.parametrize("row", [1, 4, 7])
def test_right_marks_do_not_lengthen_a_proof(row):
    whole, marks = usual(BY_CASES), list(read(BY_CASES).grid)
    marks[row] = whole.grid[row]
    helped = explain(read(BY_CASES), position=marks)
    assert words(helped) <= words(whole) and verify(helped).status == "valid"


def test_nor_does_a_mark_with_which_a_long_grind_needs_no_supposition():
    grid = (".......~", *["........"] * 3, ".....v..", *["........"] * 2, "o.......")
    tallies = (4, 0, 2, 2, 4, 2, 1, 5), (3, 3, 0, 4, 1, 4, 1, 4)
    puzzle = Puzzle(*tallies, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), grid)
    marks = (*grid[:2], "*.......", *grid[3:])
    grind, helped = explain(puzzle, "expert", position=marks), explain(puzzle, position=marks)
    assert grind.status == "solved" and words(helped) <= words(explain(puzzle)) < words(grind)


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("asked", [{"effort": "quick"}, {"effort": "thorough", "shortest": True}])
def test_every_effort_is_sound_and_complete(seed, asked):
    puzzle = crowded(seed)
    proof, plain = explain(puzzle, **asked), proved(puzzle)
    assert holds(proof.to_json()["steps"], enumerator.solutions(puzzle))
    assert (proof.status, proof.grid, verify(proof).status) == (plain.status, plain.grid, "valid")


def test_the_options_reach_the_prover():
    asked = fathom("explain", GRIND, "--shortest", "--effort", "NORMAL", "--json").stdout
    assert json.loads(asked)["steps"] == explain(read(GRIND), shortest=True).to_json()["steps"]


def test_a_shortest_proof_does_not_give_its_level_as_the_puzzles():
    assert (
        "This proof used level"
        in fathom("explain", GRIND.with_name("05-lagoon.txt"), "--shortest").stdout
    )


def test_an_unknown_effort_is_refused():
    with pytest.raises(InputError, match="quick, normal, thorough"):
        explain(read(GRIND), effort="extreme")
