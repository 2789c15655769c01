"""Outlines, positions, `why not?` and steps that come as they are found."""

import re
from itertools import pairwise

import pytest

from fathom_asp import Aide, InputError, Line, Puzzle, explain, read, solve, verify
from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, bits
from fathom_asp.model.position import Fact, Frame, Position
from fathom_asp.model.puzzle import marked_cells
from fathom_asp.proofs.cases import CaseWriter
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.reasons.kinds import effort
from tests import enumerator
from tests.cli.running import HARBOUR, fathom, json_lines
from tests.data import PUZZLES
from tests.proofs.checking import holds
from tests.proofs.reader import Reader
from tests.proofs.samples import bundled, crowded, proved

CONVOY = PUZZLES / "07-convoy.txt"


def by_cases():
    return proved(crowded(25))


def maelstrom():
    return proved(bundled("maelstrom"))


def test_a_supposition_says_why_it_is_made_and_what_comes_of_it():
    puzzle = read(HARBOUR)
    trial = explain(puzzle, why_not="r1c4-r1c6").steps[-1]
    assert (trial.text, trial.cases[0].text, trial.conclusion) == (
        "Test the cruiser.",
        "Suppose it is at r1c4-6.",
        "So no cruiser lies at r1c4-6.",
    )
    for step in (step for step in walk(by_cases().steps) if step.cases):
        for case in step.cases:
            supposed = {*case.ship, *case.water, *pieces(step.board)}
            assert set() < named_cells(case.text) <= supposed, case.text


def test_the_board_in_a_case_has_the_water_that_the_reader_was_told_to_fill_in():
    cases = (case for step in walk(maelstrom().steps) for case in step.cases)
    argued = [step for case in cases for last, step in pairwise(case.steps) if not last.cases]
    assert argued
    for step in argued:
        for row, tally in zip(step.board, step.puzzle.rows, strict=True):
            assert "." not in row or len(pieces([row])) != tally, step.text


def test_what_holds_without_a_supposition_is_told_before_its_case():
    tiers = Tiers(puzzle := read(HARBOUR), "cases", Deadline())
    frame, start = tiers.frame, tiers.frame.start
    wrong = Fact("ship", frame.cells([(1, 6)]))
    writer = CaseWriter(tiers, Scout(tiers, start, effort), start)
    *before, trial = writer.argue(((wrong, ()),), start)
    assert before and all(reason.board.leaves_open(wrong) for reason in before)
    assert not trial.after.marks & frame.read(solve(puzzle).solutions[0]).flipped
    assert [branch.fact for branch in trial.branches] == [wrong]


def test_a_draft_lends_a_case_only_the_steps_that_hold_without_it():
    tiers = Tiers(puzzle := read(HARBOUR), "cases", Deadline())
    frame, start = tiers.frame, tiers.frame.start
    wrong = Fact("ship", frame.cells([(1, 6)]))
    draft = MainLine(tiers, start.marked(frame.supposing(wrong)))
    while draft.advance():
        pass
    writer = CaseWriter(tiers, Scout(tiers, start, effort), start)
    chain = writer.argue(((wrong, ()),), start, draft.chain)
    false = frame.read(solve(puzzle).solutions[0]).flipped
    assert any(reason.marks & false for reason in draft.chain)
    assert wrong.opposite.mark & chain[-1].after.marks and not chain[-1].after.marks & false


def test_a_ship_with_one_place_is_placed_by_the_plainest_technique():
    placed = [s for s in walk(maelstrom().steps) if "battleship fits only at" in s.text]
    assert {step.technique for step in placed if not step.struck} == {"only-berths"}


def test_a_line_that_a_step_fills_and_waters_is_among_its_evidence():
    frame, filled = Frame(maelstrom().puzzle), 0
    for step in (step for step in walk(maelstrom().steps) if not step.cases):
        before = Position(frame, *frame.read(step.board)[:2])
        after = before.marked(Marks(new := frame.cells(step.ship)))
        by_tally = frame.cells(step.water) & ~frame.ring(after.ship)
        for cell in bits(by_tally):
            full = {*after.filled_by(new)} & {*after.filled_by(cell)}
            if full and step.technique == "exact-fit":
                assert {*after.filled_by(cell)} & {*step.evidence.lines}, step.text
                filled += 1
    assert filled


def test_the_first_board_in_a_case_says_which_marks_are_only_supposed():
    assert str(maelstrom()).count("only within the case") == 1


def test_a_proof_by_cases_says_what_starving_is_before_its_first_step():
    assert "To starve a line is" in str(maelstrom()).partition("\n 1. ")[0]


def test_just_enough_places_are_a_contradiction_only_with_their_clash():
    steps = walk(proved(bundled("crosscurrent")).steps)
    [ending] = [step.text for step in steps if step.technique == "contradiction"]
    assert ending.endswith("have only r5c1, r7c1 and r7c2, which do not fit together.")


def pieces(grid):
    return {cell for cell, symbol in marked_cells(grid) if symbol != "~"}


def named_cells(text):
    """Of a range, the first."""
    return {(int(row), int(col)) for row, col in re.findall(r"r(\d+)(?:-\d+)?c(\d+)", text)}


def test_a_sentence_names_only_cells_and_lines_that_its_claims_are_about():
    starved, struck = set(), set()  # A sentence may pass over the places that a claim struck out.
    for step in (step for step in walk(by_cases().steps) if not step.cases):
        said = " ".join(claim.text for claim in step.claims)
        spans = (cell for berth in step.evidence.berths for cell in berth.cells)
        known = {*named_cells(said), *step.ship, *step.water, *spans, *pieces(step.board)}
        struck.update(cell for berth in step.struck for cell in berth.cells)
        assert named_cells(step.text) <= known | (struck if step.cites else set()), step.text
        lines = re.findall(r"(?i)\b(row|column) (\d+)", step.text)
        along = {berth.line for berth in step.evidence.berths} | set(step.evidence.lines)
        if step.struck:
            starved.update(step.evidence.lines)
        along |= starved if step.cites else set()
        assert {Line(axis.lower() != "row", int(n)) for axis, n in lines} <= along, step.text


def test_a_step_depends_on_the_steps_whose_marks_it_needs():
    steps = explain(read(HARBOUR)).steps
    assert (steps[0].depends_on, steps[2].depends_on) == ((), ("1",))
    assert steps[2].evidence.rows == (4,) and (steps[1].weight, steps[2].weight) == (0.5, 1.2)


def test_steps_are_given_out_before_the_proof_is_whole():
    events = []
    whole = explain(read(CONVOY), on_step=events.append, progress=lambda *_: events.append(None))
    assert tuple(filter(None, events)) == whole.steps
    assert None in events[events.index(whole.steps[0]) :]


def test_why_not_refutes_a_ship_or_says_that_it_lies_there():
    puzzle = read(HARBOUR)
    refuted = explain(puzzle, why_not="r1c4-r1c6")
    assert refuted.steps[-1].cases[0].refuted and refuted.answer == "No cruiser lies at r1c4-r1c6."
    placed = explain(puzzle, why_not="r3c4-r3c6")
    assert placed.answer == "A cruiser lies at r3c4-r3c6."
    closed = explain(puzzle, why_not="r4c2-r4c3")
    assert closed.steps == () and "would touch r5c3" in closed.answer
    assert {verify(proof).status for proof in (refuted, placed, closed)} == {"valid"}
    assert Aide(puzzle, None).why_not("r1c4-r1c6").steps == refuted.steps
    with pytest.raises(InputError, match="no battleship"):
        explain(puzzle, why_not="r1c1-r1c4")


def test_a_position_is_a_place_to_start_and_a_wrong_mark_is_named(tmp_path):
    [solution] = solve(read(HARBOUR)).solutions
    marks = tmp_path / "marks.txt"
    marks.write_text("\n".join([*solution[:2], *["......"] * 4]))
    [proof] = json_lines(
        fathom("explain", HARBOUR, "--position", marks, "--json", "--detail").stdout
    )
    assert proof["status"] == "solved" and verify(proof).status == "valid"
    assert all(row > 2 for step in proof["steps"] for row, _ in step["ship"] + step["water"])
    marks.write_text("\n".join(["*.....", *["......"] * 5]))
    for command in ("explain", "hint"):
        done = fathom(command, HARBOUR, "--position", marks)
        assert done.returncode == 1 and "r1c1 is wrong" in done.stdout


def test_all_hints_differ_and_each_can_be_verified():
    [answer] = json_lines(fathom("hint", HARBOUR, "--all", "--json", "--detail").stdout)
    cells = [str([step["water"] for step in hint["steps"]]) for hint in answer["all"]]
    assert len(set(cells)) == len(cells) > 2
    assert answer["all"][0]["steps"][0]["technique"] == "given-piece"
    assert {verify(hint).status for hint in answer["all"]} == {"valid"}


def test_a_cells_pieces_reflect_struck_berths():
    # No cell follows here, but a destroyer in row 2 would leave row 1 short.
    puzzle = Puzzle((2, None, None, None), (None,) * 4, (2, 1, 1), ("....",) * 4)
    homes = [
        {str(berth) for berth in Aide(puzzle, level).homes()} for level in ("basic", "placement")
    ]
    assert "r2c1-r2c2" in homes[0] - homes[1]


def test_a_page_is_not_written_under_a_pdfs_name(tmp_path):
    done = fathom("explain", HARBOUR, "--html", tmp_path / "proof.PDF")
    assert done.returncode == 2 and not list(tmp_path.iterdir())


def test_a_contradiction_comes_after_all_the_water_of_the_step_before_it():
    steps = (
        step for name in ("maelstrom", "crosscurrent") for step in walk(proved(bundled(name)).steps)
    )
    ends = [case.steps[-1] for step in steps for case in step.cases if case.steps[1:]]
    assert ends and all((reader := Reader(end)).board == reader.drawn for end in ends)


def test_a_case_that_deduces_nothing_is_told_as_the_squeeze_that_it_is(monkeypatch):
    proof = explain(puzzle := crowded(27))
    inside = (step for outer in proof.steps for case in outer.cases for step in case.steps)
    assert "submarine-squeeze" in {step.technique for step in inside}
    assert holds(proof.to_json()["steps"], enumerator.solutions(puzzle))
    monkeypatch.setattr(CaseWriter, "_squeeze", lambda *_: [])
    assert proof.size < explain(puzzle).size and verify(proof).status == "valid"


def test_the_water_of_a_line_that_a_trial_fills_goes_with_its_result():
    filling = [step for step in walk(maelstrom().steps) if "That fills" in step.conclusion]
    assert filling
    for step in filling:
        reader = Reader(step)
        for line in reader.lines(step.conclusion.partition("That fills")[2]):
            blank = reader.frame.lines[line] & reader.end.blank
            assert not reader.end.need(line) and not blank & ~reader.frame.cells(step.water)
