import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fathom_asp.model import deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter import checking
from fathom_asp.setter.checking import check
from tests.enumerator import solutions
from tests.setter.support import HARBOUR, TWINS, count, put, puzzles_with, tallied

SOUND = puzzles_with(1, 20, reveal=0.12)


def single_edits(puzzle):
    """Every tally changed, given moved, changed or removed, and the axes swapped."""
    for line in puzzle.lines():
        if puzzle.tally(line) is not None:
            yield from (tallied(puzzle, line, n) for n in range(len(puzzle.cells(line)) + 1))
    for cell, symbol in puzzle.givens().items():
        yield from (put(puzzle, cell, other) for other in ".~*o<>^v#")
        free = (place for place in puzzle.cells() if place not in puzzle.givens())
        yield from (put(put(puzzle, cell, "."), place, symbol) for place in free)
    if puzzle.height == puzzle.width:
        yield replace(puzzle, rows=puzzle.cols, cols=puzzle.rows)


def mistyped(puzzle, seed):
    edits = list(single_edits(puzzle))
    random.Random(seed).shuffle(edits)
    return next(edit for edit in edits if not count(edit))


def keeping(puzzle, givens, tallies):
    for cell in set(puzzle.givens()) - set(givens):
        puzzle = put(puzzle, cell, ".")
    for line in set(puzzle.lines()) - set(tallies):
        puzzle = tallied(puzzle, line, None)
    return puzzle


@pytest.mark.parametrize("number", range(len(SOUND)))
def test_a_mistyped_puzzle_gets_a_minimal_clash_and_every_repair(number):
    broken = mistyped(SOUND[number], number)
    report = check(broken)
    assert report.status == "none" and report.complete

    offered = [repair.puzzle for repair in report.repairs]
    assert all(count(puzzle) == 1 for puzzle in offered)
    assert set(offered) >= {edit for edit in single_edits(broken) if count(edit) == 1}

    core = keeping(broken, report.clash.givens, report.clash.tallies)
    assert not count(core)
    assert all(count(put(core, cell, ".")) for cell in report.clash.givens)
    assert all(count(tallied(core, line, None)) for line in report.clash.tallies)


@pytest.mark.parametrize(
    ("mistake", "text"),
    [
        ({"rows": (3, 1, 3, 1, 2, 1)}, "Change the tally of row 6 from 1 to 0."),
        ({"rows": (3, 1, 3, 1, 0, 2)}, "Swap the tallies of row 5 and row 6."),
        ({"rows": HARBOUR.cols, "cols": HARBOUR.rows}, "Swap the row tallies with the column"),
        ({"fleet": (3, 2, 2, 1, 1)}, "Add one submarine to the fleet."),
        ({"fleet": (4, 2, 2, 1, 1, 1)}, "Change one battleship of the fleet to one cruiser."),
        ({"fleet": (3, 2, 2, 2, 1, 1, 1)}, "Remove one destroyer from the fleet."),
        ({"grid": ("......",) * 4 + ("..o...", "....o.")}, "Move the submarine at r6c5 to r5c5."),
        ({"grid": ("......",) * 4 + ("..o.#.", "......")}, "Change the middle at r5c5 to a sub"),
    ],
)
def test_the_puzzle_that_was_meant_is_offered_in_words(mistake, text):
    [repair] = [r for r in check(replace(HARBOUR, **mistake)).repairs if r.puzzle == HARBOUR]
    assert repair.text.startswith(text)


def test_a_given_in_row_one_is_not_taken_for_a_column():
    clash = check(Puzzle((None,) * 3, (None, 0, None), (1,), (".o.", "...", "..."))).clash
    assert clash.phrases == ("the submarine at r1c2", "the tally of column 2, which is 0")


def test_no_clue_is_blamed_for_a_fleet_that_cannot_fit():
    report = check(Puzzle((None,) * 4, (None,) * 4, (1,) * 5, ("o...",) + ("....",) * 3))
    assert report.clash.phrases == () and "cannot fit" in report.cause


@pytest.mark.parametrize("puzzle", puzzles_with(2, 20, hide=0.4))
def test_several_solutions_get_givens_that_are_all_needed(puzzle):
    report = check(puzzle)
    first, second = report.solutions
    assert report.status == "multiple" and {first, second} <= set(solutions(puzzle))
    assert report.differences and report.repairs
    assert all(first[r - 1][c - 1] != second[r - 1][c - 1] for r, c in report.differences)
    for repair in report.repairs:
        assert count(repair.puzzle) == 1
        assert repair.puzzle.givens().items() > puzzle.givens().items()
        assert all(count(put(repair.puzzle, cell, ".")) == 2 for cell in repair.cells)


@pytest.mark.parametrize("puzzle", SOUND)
def test_a_sound_puzzle_lists_just_the_clues_that_can_go(puzzle):
    report = check(puzzle)
    shown = [line for line in puzzle.lines() if puzzle.tally(line) is not None]
    assert report.status == "unique" and not report.repairs
    assert [*report.spare.givens] == [c for c in puzzle.givens() if count(put(puzzle, c, ".")) == 1]
    assert [*report.spare.tallies] == [n for n in shown if count(tallied(puzzle, n, None)) == 1]


def test_no_time_gives_no_verdict():
    assert check(TWINS, time_limit=0).status == "timeout"


def test_running_out_of_time_keeps_the_advice_so_far(monkeypatch):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr(checking, "minimal_clash", too_slow)
    report = check(replace(HARBOUR, rows=(3, 1, 3, 1, 2, 1)))
    assert (report.status, report.complete, report.clash) == ("none", False, None)
    assert HARBOUR in [repair.puzzle for repair in report.repairs]


def test_a_given_that_is_one_cell_off_is_mended_first():
    broken = put(put(HARBOUR, (5, 3), "."), (5, 2), "o")
    first, *others = check(broken).repairs
    assert first.puzzle == HARBOUR
    assert {"change-given", "remove-given"} <= {repair.kind for repair in others}


def test_a_filled_grid_gets_one_phrase_for_its_givens():
    [answer] = solutions(HARBOUR)
    spare = check(replace(HARBOUR, grid=answer)).spare
    assert list(spare.givens) == HARBOUR.cells()
    assert spare.phrases[0] == "any of the 36 givens" and len(spare.phrases) == 3


def test_the_one_needed_given_among_many_is_named():
    puzzle = Puzzle(TWINS.rows, TWINS.cols, TWINS.fleet, ("o~.", "~~~", ".~."))
    wide = replace(puzzle, cols=(*puzzle.cols, 0), grid=[row + "~" for row in puzzle.grid])
    assert check(wide).spare.phrases[0] == "any of the 9 givens, except at r1c1"


def test_the_clash_does_not_depend_on_the_clock(monkeypatch):
    broken = put(put(HARBOUR, (5, 3), "."), (5, 2), "o")
    clash = check(broken).clash
    ticks = itertools.count()
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    assert check(broken, time_limit=None).clash == clash


def test_a_caller_can_cancel_its_own_deadline():
    cancelled = deadline.Deadline()
    cancelled.cancel()
    assert check(HARBOUR, time_limit=cancelled).status == "timeout"
