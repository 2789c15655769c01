"""What mail, forums and other programs put round a puzzle neither hides it nor changes it."""

import json
import re
from dataclasses import replace

import pytest

from fathom_asp import read, solve
from tests.data import PUZZLES
from tests.formats.support import COVE, bare, error_of, read_one, written
from tests.formats.test_typed import CELLS, CLEAN, FLEET, LISTS, SHEET, each_line, notes_of

EMPTY = ["......"] * 6
BARE = {"rows": COVE.rows, "cols": COVE.cols, "fleet": COVE.fleet}


def notes_on_text(text):
    notes = []
    read_one(text, note=notes.append)
    return "\n".join(notes)


def notes_on(fields):
    return notes_on_text(json.dumps(fields))


@pytest.mark.parametrize("marks", ["> ", ">", ">> ", "> > "])
@pytest.mark.parametrize("body", [CLEAN, FLEET + LISTS + CELLS])
def test_a_puzzle_quoted_in_a_reply(marks, body):
    quoted = each_line(body, lambda _, line: marks + line)
    assert read_one(f"On Monday, Al wrote:\n{quoted}\nTry the corner.\n") == COVE


def test_a_quotation_takes_no_piece_from_a_grid_beside_it():
    text = "> question: is it fair?\nfleet: 2\n|  >  | 2\n|     | 0\n 1 1 0\n"
    assert read_one(text).grid == (".>.", "...")


@pytest.mark.parametrize(
    "text",
    [
        f"[code]{CLEAN.rstrip()}[/code]\n",
        f"<pre>\n{CLEAN}</pre>\n",
        FLEET + re.sub(r"([0-9])", r"**\1**", CLEAN.removeprefix(FLEET)),
        FLEET + LISTS + "".join(f"  {[*row]},\n" for row in COVE.grid),
    ],
)
def test_tags_emphasis_and_single_quotes(text):
    assert read_one(text, note=pytest.fail) == COVE


@pytest.mark.parametrize("gap", [",\n", " and\n", "\nand "])
def test_a_list_of_cells_may_be_broken_over_lines(gap):
    assert read_one(f"{FLEET}{LISTS}water at r1c5{gap}r2c5\n").grid[:2] == ("....~.", "....~.")


def test_a_given_in_an_unknown_notation_is_no_title():
    assert "looks like a given" in error_of(f"water at 3E\n{FLEET}{LISTS}").cause


def test_givens_in_words_beside_drawn_ones_are_reported():
    text = CLEAN.replace("~", ".") + "So far:\nr3c5 is water\n"
    assert "from line 10 on are added" in notes_of(text)


def test_a_star_among_listed_tallies_is_not_dropped():
    assert "not '*'" in error_of(FLEET + LISTS.replace("4 0", "* 0")).cause


def test_an_empty_row_is_not_taken_for_spacing_where_empty_tallies_are_hidden():
    sheet = SHEET.replace(";;;;;;0", ";;;;;;").replace(";;;;;4", ";;;;;")
    assert "without it the board is 5x6" in error_of(FLEET + sheet).cause


def test_other_programs_keys_for_the_tallies_and_the_fleet():
    fields = {"rowCounts": COVE.rows, "col_totals": COVE.cols, "ship_lengths": [4, 2, 2, 1, 1]}
    found = read_one(json.dumps(fields), note=pytest.fail)
    assert bare(found) == replace(COVE, fleet=(4, 2, 2, 1, 1), grid=EMPTY)


@pytest.mark.parametrize("value", [COVE.grid, [[0, 1]], [{"row": 1, "col": 2}]])
def test_givens_under_another_key_are_not_lost_in_silence(value):
    assert "'revealed' are not read" in error_of(json.dumps(BARE | {"revealed": value})).cause
    assert "'map' is not read" in notes_on(BARE | {"map": value})
    assert "'hints' is not read" in notes_on(BARE | {"grid": EMPTY, "hints": value})


def test_keys_that_hold_nothing_the_puzzle_lacks_need_no_note():
    assert not notes_on(BARE | {"known_solution": COVE.grid, "constraints": ["no touching"]})
    assert not notes_on(BARE | {"grid": COVE.grid, "log": [[1, 2]], "ship_names": ["Argo"]})


def test_a_fleet_under_an_unknown_key_is_reported():
    fields = {"rows": COVE.rows, "cols": COVE.cols, "ship_list": ["Argo", "Beagle"]}
    assert "'ship_list' is not read" in notes_on(fields)


@pytest.mark.parametrize(
    "stated",
    [
        {"Fleet": [4, 2, 2, 1, 1]},
        {"lengths": [4, 2, 2, 1, 1]},
        {"ship_counts": [2, 2, 0, 1]},
        {"battleships": 1, "destroyers": 2, "submarines": 2},
        {"ships": {"4": 1, "2": 2, "1": 2}},
        {"fleet": [[4, 1], [2, 2], [1, 2]]},
        {"fleet": [{"size": 4}, {"size": 2, "cnt": 2}, {"length": 1, "count": 2}]},
    ],
)
def test_a_fleet_as_other_programs_state_it(stated):
    fields = {"rows": 6, "counts_rows": COVE.rows, "col_numbers": COVE.cols} | stated
    assert read_one(json.dumps(fields), note=pytest.fail).fleet == (4, 2, 2, 1, 1)


@pytest.mark.parametrize("givens", [{"water": ["A1"]}, {"known": {"r1c1": "water"}}])
def test_givens_by_the_names_of_cells_are_not_lost(givens):
    assert "are not read" in error_of(json.dumps(BARE | givens)).cause


def test_the_parts_of_a_broken_object_are_not_taken_for_puzzles():
    text = '{\n "rows": [1],\n "clues": [\n  {"row": 0},\n  {"row": 1},\n ]\n}'
    assert "not valid JSON" in error_of(text).cause


@pytest.mark.parametrize("sizes", [[3, 2, 1], [1, 2, 3], [{"length": 3}], "three"])
def test_sizes_that_are_not_the_whole_fleet_leave_it_to_be_inferred(sizes):
    fields = {"rows": COVE.rows, "cols": COVE.cols, "ship_sizes": sizes}
    assert read_one(json.dumps(fields)).fleet == COVE.fleet
    assert "'ship_sizes' is not read" in notes_on(fields)


@pytest.mark.parametrize(
    "given",
    [
        "3-5 water",
        "    (2, 5): SYM.S,",
        'Clue(row=0, column=0, kind="left"),',
        "6;4;top end",
        "- {row: 3, col: 5, type: water}",
        "puzzle.add_hint(2, 4, 'W')",
        "| Row | Col | Piece |",
    ],
)
def test_a_given_by_bare_numbers_is_neither_a_title_nor_passed_over(given):
    for text in (f"{given}\n{FLEET}{LISTS}", f"{FLEET}{LISTS}{given}\n"):
        assert "looks like a given" in error_of(text).cause, text


@pytest.mark.parametrize("given", ["Wasser bei Zeile 3, Spalte 5", "Wasser C5", "Misses: C5"])
def test_other_words_for_water(given):
    assert read_one(f"{given}\n{FLEET}{LISTS}").givens() == {(3, 5): "~"}


@pytest.mark.parametrize("title", ["Top 10 #3", "Greatest hits V2", "Deep water 1 of 2"])
def test_titles_that_are_no_givens(title):
    assert read_one(f"{title}\n{FLEET}{LISTS}").title == title


@pytest.mark.parametrize("format", ["csc384", "ist"])
def test_a_course_file_amid_words_and_with_its_solution(format):
    puzzle = bare(read(PUZZLES / "03-estuary.txt"))
    solution = "\n".join(solve(puzzle).solutions[0]).replace("~", ".")
    text, notes = f"Example 1\nInput:\n{written(puzzle, format)}\n{solution}\nGood luck!\n", []
    assert read_one(text, note=notes.append) == puzzle
    assert ["ignoring the" in note for note in notes] == [True, True]


@pytest.mark.parametrize(
    "words",
    [
        "Boats 6x6",
        "## Battleships ##",
        "Battleships......12",
        "Name,Size,Number\nCove,6,12",
        "// x: 0, y: 0 is the top left",
        "// add_hint(2, 4, 'W')",
        "1 x ferry\n" * 40 + "page 2",
    ],
)
def test_words_that_only_look_like_a_fleet_or_a_given(words):
    assert bare(read_one(f"{words}\n{CLEAN}")) == COVE
    assert read_one(f"{words}\n{LISTS}").fleet == COVE.fleet


@pytest.mark.parametrize(
    "more",
    [
        {"ship_ids": [1, 2, 3, 4]},
        {"row_numbers": [1, 2, 3, 4, 5, 6]},
        {"watermark": "v2.1"},
        {"row_counts": [None] * 6, "cols": [None] * 6, "ship_counts": [1, 2, 3]},
    ],
)
def test_keys_that_only_look_like_a_part_of_the_puzzle(more):
    fields = {"row_counts": COVE.rows, "cols": COVE.cols} | more
    puzzle = read_one(json.dumps(fields))
    assert (puzzle.rows, puzzle.fleet) == (tuple(fields["row_counts"]), COVE.fleet)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("columns", []),
        ("columns", [3, 1, "many"]),
        ("Ships", "1 rowboat"),
        ("grid", ["..x..."] * 6),
        ("title", ["a row of ships"]),
        ("hints", [[1, 2]]),
    ],
)
def test_a_fault_in_json_is_placed_on_its_key(key, value):
    ours = {"columns": "cols", "Ships": "fleet"}.get(key)
    fields = {name: own for name, own in BARE.items() if name != ours} | {key: value}
    assert error_of(json.dumps(fields, indent=1)).excerpt.startswith(f'"{key}"')


def test_s_for_every_piece_gets_a_note():
    text = "fleet: 2 1\n{} 2\n. . . . 0\n. . . S 1\n1 1 0 1\n"
    assert "S is read as a submarine, though some touch" in notes_on_text(text.format("S S . ."))
    assert not notes_on_text(text.format("< > . ."))


def test_dots_among_the_spaces_of_a_frame_get_a_note():
    text = "fleet: 2 1\n|<  .|2\n| .  |0\n|   o|1\n 1101\n"
    assert read_one(text).grid == ("<...", "....", "...o")
    assert "an empty cell and . are read as unknown cells" in notes_on_text(text)


@pytest.mark.parametrize("given", ["eau en A4", "Agua en fila 1, columna 4", "U-Boot auf D4"])
def test_a_given_in_another_language_is_no_title_in_silence(given):
    assert "not for a given" in notes_on_text(f"{given}\n{FLEET}{LISTS}")
    assert not notes_on_text(f"Puzzle A4\n{FLEET}{LISTS}")
