"""What a reader of an explanation relies on."""

import dataclasses
import json
import re

import pytest

import fathom_asp
from fathom_asp import InputError, Puzzle, explain, read, solve, verify
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.levels import LEVELS, level_rank
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.planning import Planner
from tests.cli.running import as_jsonl, fathom
from tests.data import PUZZLES
from tests.proofs.samples import BUNDLED, crowded, proved

HARBOUR = read(PUZZLES / "01-harbour.txt")
PATHS = BUNDLED[:-1]  # The hardest is slow.


def explained(path):
    return proved(read(path))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_bundled_puzzles(path):
    puzzle, explanation = read(path), explained(path)
    assert explanation.status == "solved"
    assert verify(explanation).status == "valid"
    assert (explanation.grid,) == solve(puzzle).solutions
    settled = [cell for step in explanation.steps for cell in step.ship + step.water]
    assert sorted([*settled, *puzzle.givens()]) == puzzle.cells()
    for number, step in enumerate(explanation.steps, 1):
        assert step.label == str(number)
        later = walk(explanation.steps[number:])
        assert step.ship or step.water or any(step.label in other.depends_on for other in later)
    if rank := level_rank(explanation.level):
        easier = explain(puzzle, LEVELS[rank - 1])
        assert easier.status == "stuck" and easier.berths and easier.size == 0


def test_routine_water_is_folded():
    steps = explain(HARBOUR).steps
    assert [step.technique for step in steps[:3]] == ["given-piece", "full-line", "exact-fit"]
    assert steps[2].ship == ((4, 1),) and steps[2].water == ((3, 2),)
    assert "Row 4 needs 1 and only r4c1 is open" in steps[2].text
    assert "corners" not in {step.technique for step in steps}


def test_a_cell_is_never_a_line():
    assert Cell(1, 2) != Line(True, 2) and len({Cell(1, 2), Line(True, 2)}) == 2
    assert tuple(Line(True, 2)) == (True, 2) == Line(True, 2)


def test_the_same_input_gives_the_same_proof():
    puzzle = crowded(25)
    other = fathom("explain", "-", "--json", stdin=as_jsonl(puzzle), PYTHONHASHSEED="7")
    assert json.loads(other.stdout) == {"id": None, **explain(puzzle).to_json()}


def test_a_middle_at_the_edge_needs_no_water_beside_it():
    steps = explain(read(PUZZLES / "04-fog-bank.txt"), why="r1c1").steps
    assert [step.technique for step in steps] == ["blocked-middle"]


def test_why_leaves_out_what_the_cell_does_not_need():
    chain = explain(HARBOUR, why="D1")
    assert [step.technique for step in chain.steps] == ["given-piece", "exact-fit"]
    assert chain.status == "solved"
    assert explain(HARBOUR, why=(5, 3)).steps == ()
    with pytest.raises(InputError, match="off the board"):
        explain(HARBOUR, why="r7c1")


def test_no_solution_by_arithmetic():
    explanation = explain(dataclasses.replace(HARBOUR, rows=(3, 1, 3, 1, 2, 1)))
    assert explanation.status == "none"
    assert "11" in explanation.cause and "10" in explanation.cause


def test_no_solution_by_reasoning():
    explanation = explain(dataclasses.replace(HARBOUR, rows=(1, 3, 3, 1, 2, 0)))
    assert explanation.status == "none" and explanation.cause is None
    assert explanation.steps[-1].technique == "contradiction"


def test_a_full_board_is_still_checked_against_the_fleet():
    puzzle = Puzzle((4,), (1, 1, 0, 1, 1), (3, 1), ("**~**",))
    assert explain(puzzle, "basic").status == "none"


def test_the_steps_so_far_outlast_the_deadline():
    deadline = Deadline()
    cut = explain_by(HARBOUR, "cases", deadline, None, lambda *_: deadline.cancel())
    assert cut.status == "timeout"
    assert cut.steps == explain(HARBOUR).steps[:1]


def test_every_public_name_is_there_and_documented():
    for name in fathom_asp.__all__:
        assert getattr(fathom_asp, name).__doc__, name


def test_published_puzzles(shared):
    lines = (shared / "corpus" / "published.jsonl").read_text(encoding="utf-8").splitlines()
    for line in lines[25::50]:
        explanation = explain(fathom_asp.parse(line))
        assert list(explanation.grid) == json.loads(line)["solution"]


@pytest.mark.parametrize(
    ("puzzle", "found", "shown"),
    [
        (crowded(7), "several solutions", 2),
        (dataclasses.replace(crowded(49), rows=(5, None, 1, 4, None, 3)), "no solution", 0),
        (crowded(49), None, 0),
    ],
)
def test_a_proof_that_runs_out_of_time_says_if_more_time_cannot_solve_it(
    monkeypatch, puzzle, found, shown
):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr(Planner, "plans", too_slow)
    cut = explain(puzzle)
    assert (cut.status, len(cut.solutions), verify(cut).status) == ("timeout", shown, "valid")
    assert re.findall(r"A search finds (.*), so", str(cut)) == [found] * bool(found)
    assert ("Two solutions" in str(cut)) == bool(shown)
