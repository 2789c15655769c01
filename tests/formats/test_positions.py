"""A player's position and a setter's layout."""

from dataclasses import replace

import pytest

from fathom_asp.model.errors import InputError
from fathom_asp.sources.positions import read_layout, read_position
from tests.formats.support import COVE, written
from tests.formats.test_typed import CELLS, CLEAN, GRID, LISTS, SHEET, TOP_LEFT, each_line

MARKED = ("*#....", *COVE.grid[1:])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CELLS,
        GRID,
        TOP_LEFT,
        SHEET,
        LISTS + CELLS,
        CELLS.replace(" ", ""),
        CELLS.replace(" ", ",").replace(".", ""),
        each_line(CELLS.replace(" ", ",").replace(".", ""), lambda n, row: f"{'ABCDEF'[n]},{row}"),
        CELLS.replace(".", "?"),
        "Where I am\n  1 2 3 4 5 6\n" + each_line(CELLS, lambda n, line: f"{n + 1} {line}"),
        " c 1 2 3 4 5 6\n" + each_line(CELLS, lambda n, line: f"r{n + 1} | {line} |"),
        written(COVE, "puzzlink"),
    ],
)
def test_a_position_needs_no_tallies(text):
    assert read_position(text.encode("utf-16"), "marks", COVE) == COVE.grid


def test_a_sheet_with_one_mark_a_row_is_as_wide_as_the_puzzle():
    assert read_position(",,,,~,\n" * 6, "marks", COVE) == ("....~.",) * 6


def test_marks_are_part_of_the_position():
    saved = written(replace(COVE, marks=("*.....", *["......"] * 5)), "json")
    for text in (saved, "*" + CELLS[1:], "#" + CELLS[1:]):
        assert read_position(text, "marks", COVE) == MARKED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CELLS[12:], "the position is 5x6, but the puzzle is 6x6"),
        (CLEAN.replace("  4", "  3"), "row 1 has the tally 3 here, and 4 in the puzzle"),
        (written(replace(COVE, cols=(2,) * 6), "json"), "column 1 has the tally 2"),
        (CELLS.replace("#", "Q"), "line 1: unknown symbol"),
        (CLEAN * 2, "a second picture"),
        ("Dear reader", "no puzzle found"),
        ("", "empty"),
    ],
)
def test_a_position_of_something_else_is_refused(text, cause):
    with pytest.raises(InputError, match=f"^marks.*{cause}"):
        read_position(text, "marks", COVE)


@pytest.mark.parametrize("ship", "#X1SO■*H")
@pytest.mark.parametrize("between", ["", " ", ",", " | "])
def test_ships_drawn_with_one_symbol(ship, between):
    water = "0" if ship == "1" else "."
    picture = "\n".join(map(between.join, ["**..", "....", "*..*"]))
    text = "title: Mine\n% a comment\n" + picture.replace("*", ship).replace(".", water)
    assert read_layout(text, "layout") == ("**~~", "~~~~", "*~~*")


@pytest.mark.parametrize(
    "text",
    [
        "<>~\n~~~\n~~o",
        "fleet: 2 1\n+-----+\n|< > .|\n|. . .|\n|. . o|\n+-----+",
        "<,>,\n,,\n,,o",
        "  1 2 3\nA L R x\nB x x x\nC x x S",
    ],
)
def test_shaped_ships(text):
    assert read_layout(text, "layout") == ("<>~", "~~~", "~~o")


@pytest.mark.parametrize("text", ["", "Dear reader", "##.\n.\n..#", "hhww\nwwww\nhwwh"])
def test_no_layout(text):
    with pytest.raises(InputError, match=r"^layout"):
        read_layout(text, "layout")


def test_a_layout_may_have_its_own_tallies_and_fleet():
    text = "fleet: 2 1\n# # .  2\n. . .  0\n. . #  1\n1 1 1"
    assert read_layout(text, "layout") == ("**~", "~~~", "~~*")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fleet: 2\n##.\n...\n..#", "shows the fleet 2 1, and the fleet stated is 2"),
        (CLEAN.replace("3 2 2 1 1 1", "banana"), "cannot read the fleet"),
        (CLEAN, "this is a puzzle"),
        ('{"rows": [1]}', 'no "cols"'),
        ("size: 4x3\n##.\n...\n..#", "not the size of the board"),
        ("##.\n...\n..#\nsubmarine at r3c1", "differ about r3c1"),
        ("##.\n...\n\n#..\n..#", "line 4: a second picture"),
    ],
)
def test_what_is_not_a_layout_is_not_taken_for_one(text, cause):
    with pytest.raises(InputError, match=cause):
        read_layout(text, "layout")


def test_a_title_in_the_letters_of_cells_is_no_row_of_a_layout_in_signs():
    assert read_layout("test\n##..\n....\n", "layout") == ("**~~", "~~~~")


@pytest.mark.parametrize("symbols", ["xo", "ox", "XO", "sw"])
def test_a_layout_in_two_letters_loses_no_row_and_its_water_fills_a_square(symbols):
    text = "##~~\n~~~~\n#~~#\n".translate(str.maketrans("#~", symbols))
    assert read_layout(f"Cove\n{text}", "layout") == read_layout(text, "layout")
    assert read_layout(text, "layout") == ("**~~", "~~~~", "*~~*")


@pytest.mark.parametrize(
    "text",
    ["| # | # |   |\n|---|---|---|\n|   |   |   |\n|   |   | # |\n", "A,#,#,\nB,,,\nC,,,#\n"],
)
def test_the_edges_of_a_table_are_no_cells_of_a_layout(text):
    assert read_layout(text, "layout") == ("**~", "~~~", "~~*")


def test_what_is_assumed_of_a_position_is_reported():
    notes = []
    read_position(CELLS.replace("~", "X"), "marks", COVE, notes.append)
    assert notes == ["marks: X is read as water"]


def test_what_is_assumed_of_a_position_in_another_format_is_reported():
    notes, foreign = [], written(COVE, "json").replace('"grid"', '"grid": null, "table"')
    read_position(foreign, "marks", COVE, notes.append)
    assert notes == ["marks, line 1: 'table' is not read; givens belong in \"grid\""]


@pytest.mark.parametrize("ship", "#HS")
def test_zeros_are_the_water_of_a_layout_that_has_no_other_number(ship):
    picture = "fleet: 2 1\n0 0 #\n0 0 0\n# # 0\n".replace("#", ship)
    assert read_layout(picture, "layout") == ("~~*", "~~~", "**~")
    with pytest.raises(InputError):
        read_layout(picture.replace("0 0 0", ". . ."), "layout")
