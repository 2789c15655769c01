"""The solver picks among alternatives, and says what it did."""

from dataclasses import replace

import pytest

from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.pictures.choosing import choose
from fathom_asp.pictures.sighting import sightings
from tests.pictures.drawing import picture

HARBOUR = Puzzle(
    (3, 1, 3, 1, 2, 0),
    (1, 2, 1, 2, 3, 1),
    (3, 2, 2, 1, 1, 1),
    ("......",) * 4 + ("..o.o.", "......"),
)


@pytest.fixture(scope="module")
def seen():
    [sighting] = sightings(picture(HARBOUR, fleet="none"))
    return sighting


def with_row(sighting, number, options):
    tallies = list(sighting.rows[0].tallies)
    tallies[number - 1] = options
    return replace(sighting, rows=[sighting.rows[0]._replace(tallies=tallies)])


def with_cell(sighting, cell, options):
    vars(changed := replace(sighting))["cells"] = sighting.cells | {cell: options}
    return changed


def test_a_missing_fleet_is_inferred_aloud(seen):
    reading = choose(seen, None)
    assert reading.puzzle == HARBOUR
    assert "3 2 2 1 1 1 is assumed" in reading.notes[0]
    assert choose(seen, HARBOUR.fleet).notes == ()


def test_a_tally_is_corrected_by_the_sums(seen):
    reading = choose(with_row(seen, 3, {5: 0, 2: 1, 3: 2}), HARBOUR.fleet)
    assert (reading.puzzle, reading.lines) == (HARBOUR, (Line(False, 3),))
    assert "row 3 is 3, though it looks like 5" in reading.notes[0]


def test_a_piece_is_corrected_by_the_search(seen):
    reading = choose(with_cell(seen, Cell(5, 5), {"#": 0, "o": 3}), HARBOUR.fleet)
    assert (reading.puzzle, reading.cells) == (HARBOUR, (Cell(5, 5),))
    assert "r5c5 is submarine" in reading.notes[0]


def test_a_doubt_that_the_solver_cannot_settle_is_named(seen):
    reading = choose(with_cell(seen, Cell(1, 1), {".": 0, "~": 1}), HARBOUR.fleet)
    assert (reading.puzzle, reading.notes) == (HARBOUR, ("in doubt: r1c1 may be water",))


def test_a_doubt_that_the_solver_settles_is_not(seen):
    assert choose(with_row(seen, 3, {3: 0, 5: 1}), HARBOUR.fleet).notes == ()


def test_a_refusal_keeps_the_likeliest_reading_and_its_doubts(seen):
    reading = choose(with_row(seen, 3, {5: 0, 6: 1}), HARBOUR.fleet)
    assert (reading.puzzle.rows[2], reading.lines) == (5, (Line(False, 3),))
    assert "add up to 12" in reading.problem


def test_no_clue_is_invented_to_make_a_puzzle_unique():
    loose = replace(HARBOUR, rows=(3, None, 3, None, None, 0), grid=("......",) * 6)
    [sighting] = sightings(picture(loose, format="JPEG"))
    reading = choose(sighting, None)
    assert (reading.puzzle, reading.problem) == (loose, None)
    assert "several solutions" in reading.notes[-1]
