"""A fleet that a file states, in whatever words, is not replaced by the usual one."""

from dataclasses import replace

import pytest

from tests.formats.support import COVE, error_of, everything, read_one
from tests.formats.test_typed import COLUMNS, GRID

BOARD = GRID + COLUMNS
UNUSUAL = (4, 2, 2, 1, 1)
SMALL = ". . . 2\n. . . 0\n. . . 1\n1 1 1\n"


@pytest.mark.parametrize(
    "words",
    [
        "42211",
        "11224",
        "one four, two twos, two ones",
        "One 4, two 2s and two 1's",
        "fleet: one four, two twos and two ones",
        "You are looking for one 4, two 2s and two 1s.",
    ],
)
def test_lengths_run_together_or_as_names(words):
    for text in (f"{words}\n{BOARD}", f"{BOARD}\n{words}\n"):
        assert read_one(text) == replace(COVE, fleet=UNUSUAL), text


@pytest.mark.parametrize(
    "words",
    [
        "Flota: 1 acorazado, 1 crucero, 1 destructor, 1 submarino",
        "One of each: battleship, cruiser, destroyer, submarine",
        "Ships (4, 3, 2, 1)",
        "#### ### ## #",
        "OOOO\nOOO\nOO\nO",
        "Fleet:\nOOOO OOO\nOO O",
    ],
)
def test_one_ship_of_each_length(words):
    for text in (f"{words}\n\n{BOARD}", f"{BOARD}\n{words}\n"):
        assert read_one(text) == replace(COVE, fleet=(4, 3, 2, 1)), text


def test_a_range_in_a_program_is_no_list_of_lengths():
    assert "cannot read the fleet" in error_of(f"ships = range(1, 5)\n{BOARD}").cause


def test_such_words_are_refused_if_they_do_not_fit():
    assert "seems to state the fleet" in error_of(f"one four, two twos\n{BOARD}").cause


def test_lengths_in_words_are_still_a_list():
    assert read_one(f"fleet: four two two one one\n{BOARD}").fleet == UNUSUAL


@pytest.mark.parametrize("title", ["4321", "21421", "43211", "Two 5s", "Hits of the 80s"])
def test_a_number_that_is_short_or_out_of_order_or_unfitting_is_a_title(title):
    assert read_one(f"{title}\n{BOARD}") == replace(COVE, title=title)


def test_one_fleet_may_serve_many_puzzles():
    notes = []
    puzzles = everything("fleet: 4 2 2 1 1\n\n" + "\n".join([BOARD] * 3), note=notes.append)
    assert [puzzle.fleet for puzzle in puzzles] == [UNUSUAL] * 3
    assert [note.endswith("the puzzle on line 1 is assumed") for note in notes] == [True] * 2


def test_a_fleet_is_not_carried_to_a_board_that_it_does_not_fit():
    heavier = BOARD.replace("0\n", "1\n").replace("0 3", "1 3")
    puzzles = everything(f"fleet: 4 3 2 1 1\n{heavier}\n{BOARD}\nfleet: 2 1\n{SMALL}\n{BOARD}")
    assert [sum(puzzle.fleet) for puzzle in puzzles] == [11, 10, 3, 10]
    assert puzzles[1] == puzzles[3] == COVE


@pytest.mark.parametrize(
    "words",
    [
        "fleet: 4 (1), 2 (2), 1 (2)",
        "fleet: 1(4) 2(2) 2(1)",
        "fleet: battleship (1), destroyer (2), submarine (2)",
        "fleet: 4, 2, 2,\n1, 1",
        "Battleship x1\nDestroyer x2\nSubmarine x2",
        "Battleship (4)\nDestroyer (2) x2\nSubmarine (1) x2",
        "Battleship (4)\nDestroyer (2)\nDestroyer (2)\nSubmarine (1)\nSubmarine (1)",
        "Battleships (1)\nDestroyers (2)\nSubmarines (2)",
    ],
)
def test_counts_in_brackets_or_after_a_name(words):
    for text in (f"{words}\n{BOARD}", f"{BOARD}\n{words}\n"):
        assert read_one(text, note=pytest.fail) == replace(COVE, fleet=UNUSUAL), text


def test_a_number_in_brackets_is_not_one_more_ship():
    assert "unclear which" in error_of(f"fleet: 3 (2), 2 (1)\n{BOARD}").cause
    assert read_one(f"fleet: 3 2 2 1 1 1 (6)\n{BOARD}") == COVE


def test_the_classic_fleet_in_a_spreadsheet():
    assert read_one(f"fleet\tclassic\n{BOARD}").fleet == (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


@pytest.mark.parametrize("form", ["{} x1", "{}s 1", "1 {}"])
def test_the_longest_ships_a_kind_to_a_line(form):
    roll = "".join(f"{form.format(name)}\n" for name in ("Tanker", "Cargo", "Battleship", "Sub"))
    assert read_one(roll + BOARD).fleet == (7, 6, 4, 1)
    assert read_one(f"Cargo 2\nfleet: 3 2 2 1 1 1\n{BOARD}").title == "Cargo 2"


@pytest.mark.parametrize(
    "table",
    [
        "Ship        Length  Count\nBattleship  4       1\nPatrol boat 2       2\nSub  1  2",
        "Length  Count\n4 1\n2 2\n1 2",
        "Qty,Size\n1,4\n2,2\n2,1",
        "| Size | Number |\n|:-:|:-:|\n| 4 | 1 |\n| 2 | 2 |\n| 1 | 2 |",
        "Fleet:\nShip\tLength\tCount\nFrigate\t4\t1\nCorvette\t2\t2\nDinghy\t1\t2",
        "Length: 4 2 1\nCount: 1 2 2",
        "ship_counts = [2, 2, 1]\nship_lengths = [1, 2, 4]",
        "Battleship 4\nDestroyer 2\nDestroyer 2\nSubmarine 1\nSubmarine 1",
        "Battleship #### 1\nDestroyer ## 2\nSubmarine # 2",
        "Battleships......1\nDestroyers.......2\nSubmarines.......2",
    ],
)
def test_a_table_of_ships(table):
    for text in (f"{table}\n\n{BOARD}", f"{BOARD}\n{table}\n"):
        assert read_one(text, note=pytest.fail) == replace(COVE, fleet=UNUSUAL), text


def test_a_table_that_lacks_a_count_is_refused():
    assert error_of(f"{BOARD}Length: 4 2 1\nCount: 1 2\n").line == 8


@pytest.mark.parametrize(
    "words",
    [
        "1 frigate (3)\n3 corvettes (2)\n1 dinghy (1)",
        "Frigate 3\nCorvette 2\nCorvette 2\nCorvette 2\nDinghy 1",
        "Cruiser  3  1  3\nDestroyer  2  3  6\nSubmarine  1  1  1",
        "Bateaux : 1 de 3 cases, 3 de 2 cases, 1 de 1 case",
        "1 Kreuzer, 3 Zerstörer, 1 U-Boot",
        "Flotte: 1 Kreuzer, 3 Zerstörer, 1 U-Boot",
        "One triple, three doubles and one single.",
        "3-deck: 1\n2-deck: 3\n1-deck: 1",
        "Place one 3x1, three 2x1 and one 1x1.",
    ],
)
def test_numbers_among_unknown_words_are_the_fleet_if_they_add_up(words):
    for text in (f"{words}\n{BOARD}", f"{BOARD}\n{words}\n"):
        notes = []
        assert read_one(text, note=notes.append) == replace(COVE, fleet=(3, 2, 2, 2, 1)), text
        assert ["the fleet is read from the" in note for note in notes] == [True]


def test_such_numbers_are_refused_if_they_add_up_in_two_ways():
    board = "rows: 4 0 4 0 4 0 4\ncols: 3 3 2 2 2 2 2\n"
    error = error_of(f"Frigate 4 1\nCorvette 3 2\nDinghy 2 3\n{board}")
    assert (error.line, "seems to state the fleet" in error.cause) == (1, True)


@pytest.mark.parametrize(
    "words", ["Puzzle 1, level 3, page 1", "Issue 5\nPage 3\nLevel 2", "Solved on 1.3.1 at 2:1"]
)
def test_other_numbers_that_add_up_are_no_fleet(words):
    assert read_one(f"{words}\n{BOARD}").fleet == COVE.fleet
