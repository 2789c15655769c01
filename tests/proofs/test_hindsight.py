"""A hard step that the later ones can be worked without is left out."""

import pytest

from fathom_asp import explain, verify
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks
from fathom_asp.proofs import ledger
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.hindsight import needed, pared
from fathom_asp.proofs.reasons.chains import cost, trimmed
from fathom_asp.proofs.reasons.trials import Branch, Trial
from fathom_asp.proofs.watering import with_watered_cases
from tests.enumerator import solutions
from tests.proofs.samples import bundled, crowded


def hard_steps(explanation):
    return sum(step.level != "basic" for step in explanation.steps)


@pytest.mark.parametrize("seed", [33, 121, 149, 180, 269, 327])
def test_the_same_end_is_reached_with_fewer_hard_steps(seed, monkeypatch):
    short = explain(crowded(seed))
    monkeypatch.setattr(ledger, "pared", lambda tiers, chain, goal, trim: chain)
    long = explain(crowded(seed))
    assert hard_steps(short) < hard_steps(long)
    assert (short.status, short.level, short.grid) == (long.status, long.level, long.grid)
    assert verify(short.to_json(detail=True)).status == "valid"


@pytest.mark.parametrize("seed", [3, 8, 24, 57])
def test_an_answer_about_a_cell_holds_in_every_solution(seed):
    puzzle = crowded(seed)
    grids = solutions(puzzle)
    assert len(grids) > 1
    for index in range(1, 6):
        answer = explain(puzzle, why=(index, index))
        assert verify(answer.to_json(detail=True)).status == "valid"
        for step in answer.steps:
            assert all(grid[r - 1][c - 1] == "~" for grid in grids for r, c in step.water)
            assert all(grid[r - 1][c - 1] != "~" for grid in grids for r, c in step.ship)


def test_a_finished_proof_is_kept_when_time_runs_out_in_the_paring():
    deadline = Deadline()
    line = MainLine(Tiers(crowded(149), "expert", deadline))
    while line.advance("expert"):
        pass
    goal, whole = Marks(line.board.ship), needed(line.chain)
    assert cost(pared(line.tiers, line.chain, goal, needed)) < cost(whole)
    deadline.cancel()
    late = pared(Tiers(crowded(149), "expert", deadline), line.chain, goal, needed)
    assert cost(late) == cost(whole)


def test_a_case_that_lacks_its_plain_water_gets_it_back(monkeypatch):
    seen = []
    monkeypatch.setattr(ledger, "pared", lambda *given: seen.append(given) or given[1])
    explain(bundled("maelstrom"))
    [(tiers, chain, _, _)] = seen
    trial = next(reason for reason in chain if isinstance(reason, Trial))
    board = trial.board

    def bare(fact, steps):
        return Branch(fact, trimmed(steps, Marks(), board.marked(board.frame.supposing(fact))))

    def water(own):
        return sum(steps[-1].board.water.bit_count() for _, steps in own.branches if steps)

    dry = Trial(board, [bare(*branch) for branch in trial.branches], bool(trial.homes))
    [wet] = with_watered_cases(tiers, [dry])
    assert water(wet) > water(dry)
    assert wet.after == dry.after
