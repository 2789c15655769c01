"""A puzzle typed in a hurry, as in a chat, is read whole or gets the real cause."""

from dataclasses import replace

import pytest

from fathom_asp.formats import parse_fleet
from fathom_asp.model.errors import InputError
from fathom_asp.sources.positions import read_position
from tests.formats.support import COVE, bare, error_of, everything, read_one, solved
from tests.formats.test_typed import CELLS, CLEAN, COLUMNS, FLEET, GRID, LISTS, each_line

BARE = replace(COVE, grid=("......",) * 6)
ANSWER = "".join(f"{row}\n" for row in solved(COVE)[0])


def read_with_notes(text):
    notes = []
    return read_one(text, note=notes.append), "\n".join(notes)


@pytest.mark.parametrize(
    "lists",
    [
        "Rows: 4,0,2,1,1,2 Columns: 3,1,1,2,0,3",
        "rows = [4, 0, 2, 1, 1, 2]; cols = [3, 1, 1, 2, 0, 3]",
        "Rows 1-6: 4 0 2 1 1 2\nColumns (A-F): 3 1 1 2 0 3",
        "1. Rows: 4-0-2-1-1-2\n2. Columns: 3-1-1-2-0-3",
        "R: 4 0 2 1 1 2\nC: 3 1 1 2 0 3",
        "rows: 4 0 2 1 1 2 (10)\ncols: 3 1 1 2 0 3 (10)",
        "rows <- c(4, 0, 2, 1, 1, 2)\ncols <- c(3, 1, 1, 2, 0, 3)",
        "let rows = vec![4, 0, 2, 1, 1, 2];\nlet cols = vec![3, 1, 1, 2, 0, 3];",
    ],
)
def test_lists(lists):
    assert read_one(f"{FLEET}{lists}\n{CELLS}", note=pytest.fail) == COVE


@pytest.mark.parametrize(
    "line", ["1. Size: 6x6", "2. Ships: may not touch", "1. Rows: they count ships", "Navi: 6"]
)
def test_a_numbered_rule_is_no_list(line):
    assert bare(read_one(f"{line}\n{CLEAN}")) == read_one(f"{CLEAN}\nRows 1-2: done\n") == COVE


def test_a_size_on_one_line_is_no_puzzle():
    assert isinstance(everything(f"Rows: 6, Columns: 6\n{CLEAN}")[0], InputError)


def test_lists_in_reverse_are_refused():
    assert error_of(f"{FLEET}Rows 6-1: 2 1 1 2 0 4\ncols: {COLUMNS}").line == 2


def test_a_puzzle_to_a_line_in_a_file_too_long_to_parse_at_once():
    line = "rows: 4 0 2 1 1 2, cols: 3 1 1 2 0 3, fleet: 3 2 2 1 1 1\n"
    assert everything(line * 2100) == [BARE] * 2100


def test_a_label_may_give_the_letters_to_the_columns():
    text = f"{FLEET}rows: 4 0 2 1 1 2\ncolumns (A-F): {COLUMNS}water at E3\n"
    assert read_one(text).grid[2] == "....~."


@pytest.mark.parametrize(
    "row",
    ["{cells} = {tally}", "{cells} - {tally}", "- {cells} {tally}", "{number}. {cells} {tally}"],
)
def test_a_sign_or_a_number_beside_each_row_is_no_cell(row):
    rows = each_line(GRID, lambda n, own: row.format(number=n + 1, cells=own[:11], tally=own[-1]))
    assert read_one(FLEET + rows + COLUMNS) == COVE


def test_a_sign_that_is_also_among_the_cells_is_a_cell():
    rows = each_line(GRID.replace("~", "="), lambda _, own: f"{own[:11]} = {own[-1]}")
    assert "6 column tallies for a grid of 7" in error_of(FLEET + rows + COLUMNS).cause


@pytest.mark.parametrize(
    "text",
    [
        f"{FLEET}```{GRID}{COLUMNS.rstrip()}```\n",
        each_line(CLEAN, lambda _, line: f"`{line}`"),
        CLEAN.replace("~", "\\~").replace("#", "\\#"),
    ],
)
def test_markdown_code_marks_and_escapes(text):
    assert read_one(text, note=pytest.fail) == COVE


@pytest.mark.parametrize("remark", ["Stuck at r4c1", "Is r1c1 water?", "+44 20 7946 0123"])
def test_a_remark_below_the_grid_is_passed_over(remark):
    puzzle, notes = read_with_notes(f"{CLEAN}\n{remark}\n")
    assert puzzle == COVE and remark in notes


@pytest.mark.parametrize("heading", ["Expected output:", "Answer key", "Solución:", "solution = ["])
def test_a_solution_below_lists_is_not_given(heading):
    puzzle, notes = read_with_notes(f"{FLEET}{LISTS}\n{heading}\n{ANSWER}")
    assert puzzle == BARE and "ignoring the solution" in notes


def test_a_grid_that_leaves_nothing_to_solve_gets_a_note():
    assert "if this is the solution" in read_with_notes(FLEET + LISTS + ANSWER)[1]
    assert "every cell is given" in read_with_notes(CLEAN.replace(".", "~"))[1]


@pytest.mark.parametrize("given", ["sub 5,3", "circles at 5-3", "The top left square is water"])
def test_a_given_that_cannot_be_made_out_is_no_title(given):
    assert "looks like a given" in error_of(f"{given}\n{FLEET}{LISTS}").cause


@pytest.mark.parametrize("given", ["(sub at r6c4)", "water C5", "sub at (6,4)", "sub on F4"])
def test_a_given_amid_the_fleet_is_not_lost(given):
    fleet = f"fleet: 3 2 2 1 1 1, {given}\n"
    assert "names a cell" in error_of(fleet + LISTS).cause
    assert "ignoring the cells" in read_with_notes(fleet + GRID + COLUMNS)[1]


def test_givens_above_the_lists_go_with_those_in_each_puzzle():
    text, notes = "".join(f"water at r1c{n}\n{LISTS}{FLEET}" for n in (5, 6)), []
    puzzles = everything(text, note=notes.append)
    assert [puzzle.grid[0] for puzzle in puzzles] == ["....~.", ".....~"]
    assert ["line 5: these givens go with the puzzle below" in note for note in notes] == [True]


def test_givens_on_both_sides_of_the_lists_stay_with_them():
    own = f"{FLEET}water at r1c5\n{LISTS}sub at r6c4\n"
    assert everything(own * 2) == [read_one(own)] * 2


def test_a_solution_below_lists_serves_as_a_position():
    marks = read_position(f"{LISTS}Output:\n{ANSWER}", "marks", COVE)
    assert marks == solved(COVE)[0]
    assert read_position(f"{LISTS}Output:\nwater at r1c5\n", "marks", COVE)[0] == "....~."


def test_a_total_after_the_fleet_is_checked_and_is_no_length():
    assert parse_fleet("1 cruiser (3), 3 subs (4 ships)") == (3, 1, 1, 1)
    assert parse_fleet("3, 2, 1 (6 cells)") == (3, 2, 1)
    assert parse_fleet("1 destroyer, 2 cruisers (4 cells)") == (4, 4, 2)
    assert parse_fleet("2 destroyers (4 cells)") == (4, 4)
    assert parse_fleet("1 cruiser (3 cells), 1 destroyer (5 cells)") == (5, 3)
    with pytest.raises(InputError, match="lists 4 ships, and not 5"):
        parse_fleet("1 cruiser, 3 subs (5 ships)")
