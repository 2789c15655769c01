import re
from dataclasses import replace

import pytest

from fathom_asp.model.geometry import Cell
from fathom_asp.rendering.terminal import Style, draw_board, draw_fleet, draw_key, side_by_side
from tests.rendering.boards import ANSWER, EVERY_GIVEN, HARBOUR, blank

PLAIN, UNICODE, COLOUR = Style(False, False), Style(True, False), Style(True, True)


def uncoloured(text):
    return re.sub("\x1b\\[[0-9;]*m", "", text)


def test_ascii_board_shows_every_given_and_hidden_tallies():
    assert draw_board(EVERY_GIVEN, EVERY_GIVEN.grid, PLAIN).split("\n") == [
        "   c 1  2  3  4  5  6  7  8",
        "   +------------------------+",
        "r1 | ~  <  o  #  <  >  ^  v | 12",
        "r2 | .  .  .  .  .  .  .  . |  ?",
        "   +------------------------+",
        "     ?  0  1 10  1  1  1  1",
    ]


def test_ship_cells_take_their_shapes_and_join_up():
    unshaped = tuple(re.sub("[^~]", "*", row) for row in ANSWER)
    drawing = draw_board(HARBOUR, unshaped, UNICODE)
    assert drawing == draw_board(HARBOUR, ANSWER, UNICODE)
    assert "r3 │ ≈  ≈  ≈  ◀━━■━━▶ │ 3" in drawing


@pytest.mark.parametrize("style", [PLAIN, UNICODE])
@pytest.mark.parametrize("cell", [Cell(1, 1), Cell(3, 5), Cell(4, 1)])
def test_kinds_of_cell_differ_without_colour(style, cell):
    uses = [[], ["highlight"], ["marks"], ["derived"], ["highlight", "marks"]]
    drawings = [draw_board(HARBOUR, ANSWER, style, **{key: [cell] for key in use}) for use in uses]
    assert len(set(drawings)) == len(uses)
    assert len({tuple(map(len, drawing.split("\n"))) for drawing in drawings}) == 1


def test_colour_adds_nothing_but_colour():
    cells = {"highlight": [Cell(1, 2)], "marks": [Cell(2, 2)], "derived": [Cell(3, 4)]}
    coloured = draw_board(HARBOUR, ANSWER, COLOUR, **cells)
    assert coloured != uncoloured(coloured) == draw_board(HARBOUR, ANSWER, UNICODE, **cells)


@pytest.mark.parametrize("tally", [7, 42, 2500])
def test_the_last_column_lines_up_on_the_largest_board(tally):
    puzzle = replace(blank(50, 50), cols=(1,) * 49 + (tally,))
    numbers, _, *rows, _, tallies = draw_board(puzzle, puzzle.grid, PLAIN).split("\n")
    assert numbers.endswith(" 50") and tallies.endswith(f" {tally}")
    assert {row.rindex(".") + 1 for row in rows} == {len(numbers)} == {len(tallies)}


def test_fleet_ticks_off_what_is_found():
    assert draw_fleet([1, 3, 1, 2], [1, 3], PLAIN).split("\n") == [
        "cruiser     <#>  [x]",
        "destroyer   <>   [ ]",
        "submarines  o    [x] [ ]",
    ]


def test_fleet_counts_a_crowd_or_a_surplus():
    assert draw_fleet([1] * 40, [1, 1], PLAIN).endswith("2 of 40 found")
    assert draw_fleet([2], [2, 2], PLAIN).endswith("2 of 1 found")


def test_key_matches_the_board():
    assert draw_key(PLAIN).split() == ["o", "given", "(o)", "yours", "o'", "derived", "[o]", "new"]


def test_blocks_stand_side_by_side_only_when_they_fit():
    assert side_by_side(["ab\nc", "d\ne\nf"], width=7) == "ab    d\nc     e\n      f"
    assert side_by_side(["ab\nc", "d"], width=6) == "ab\nc\n\nd"


def test_colour_takes_no_room_side_by_side():
    coloured, plain = ([draw_board(HARBOUR, ANSWER, style)] * 2 for style in (COLOUR, UNICODE))
    assert uncoloured(side_by_side(coloured)) == side_by_side(plain)
