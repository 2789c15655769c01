"""What stands beside a typed board, and a key to its signs."""

from dataclasses import replace
from itertools import zip_longest

import pytest

from fathom_asp import read, solve
from tests.cli.running import HARBOUR
from tests.formats.support import bare, error_of, everything, read_one

PUZZLE = bare(read(HARBOUR))
FLEET = "fleet: 3 2 2 1 1 1"
ROWS = [f"{' '.join(row)}  {tally}" for row, tally in zip(PUZZLE.grid, PUZZLE.rows, strict=True)]
ACROSS = "1 2 1 2 3 1"
BOARDS = {
    "tallies below": [*ROWS, ACROSS],
    "tallies above": [ACROSS, *ROWS],
    "numbered": ["1 2 3 4 5 6", *ROWS, ACROSS],
    "on the left": [f"    {ACROSS}", *(f"{row[-1]}   {row[:11]}" for row in ROWS)],
    "framed": ["+-------------+", *(f"| {row[:11]} | {row[-1]}" for row in ROWS), f"  {ACROSS}"],
}
IN_WORDS = [
    ["1 cruiser", "2 destroyers", "3 submarines"],
    ["Fleet:", "Cruiser x1", "Destroyer x2", "Submarine x3"],
    ["", "", "", "", "1 x cruiser", "2 x destroyer", "3 x submarine"],
    ["", "1 cruiser", "", "2 destroyers", "", "3 submarines"],
]
DRAWN = [["", "<#>", "<> <>", "o o o"], ["", "<#>", "<>", "<>", "o o", "o"], ["", FLEET]]


def abreast(board, margin):
    return "\n".join(
        f"{left:22}{right}" for left, right in zip_longest(board, margin, fillvalue="")
    )


def without_notes(text):
    notes = []
    puzzle = read_one(text, note=notes.append)
    assert not notes
    return puzzle


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("margin", IN_WORDS + DRAWN)
def test_a_fleet_may_stand_beside_the_board(board, margin):
    assert without_notes(abreast(BOARDS[board], margin)) == PUZZLE


@pytest.mark.parametrize("mark", [*",;\t", '","'])
def test_so_it_may_in_a_spreadsheet(mark):
    table = [",Ship,Count", ",Cruiser,1", ",Destroyer,2", ",Submarine,3", ",,", ",,"]
    rows = (
        f"{','.join(row.split()).replace('.', '')},{own}"
        for row, own in zip(ROWS, table, strict=True)
    )
    text = "\n".join([*rows, "1,2,1,2,3,1,,,,"])
    assert without_notes(text.replace(",", mark)) == PUZZLE


def test_each_puzzle_of_a_long_file_keeps_the_fleet_beside_it():
    margins = [["", *IN_WORDS[0]], ["", "2 cruisers", "1 destroyer", "2 submarines"]]
    texts = [abreast(BOARDS["tallies above"], margins[n % 3 == 0]) for n in range(300)]
    other = replace(PUZZLE, fleet=(3, 3, 2, 1, 1))
    assert everything("\n\n".join(texts)) == [PUZZLE if n % 3 else other for n in range(300)]


@pytest.mark.parametrize("aside", ["<- stuck here", "water at r3c2", "~ ~ ~ < # >", "2 subs"])
def test_anything_else_beside_it_is_refused_on_its_line(aside):
    error = error_of(abreast(BOARDS["tallies below"], ["", "", aside]))
    assert "something beside it" in error.cause and error.line == 3


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("# = ship", "# . #", "* . *"),
        ("Key: S = ship segment, W = water", "S W S", "* ~ *"),
        ("(X = ship; O = water; . = unknown)", "X O X", "* ~ *"),
        ("'x' means a submarine", "x . x", "o . o"),
        ("x = ship and o = water", "X O X", "* ~ *"),
        ("x = water", "w x s", "< ~ v"),
        ("o = ship, length 1", "o . o", "o . o"),
        ("< # > = ship", "< # >", "< # >"),
        ("# = ship", "o . o", "o . o"),
    ],
)
def test_a_key_gives_signs_their_meanings(key, typed, meant):
    text, notes = "\n".join([FLEET, *BOARDS["tallies below"], key]), []
    puzzle = read_one(text.replace("o . o", typed, 1), note=notes.append)
    assert puzzle.grid[4] == f"..{meant.replace(' ', '')}."
    assert any("by the key on line 9" in note for note in notes) or "*" not in meant


def test_a_key_holds_for_later_puzzles_but_not_from_below_a_solution():
    text = "\n".join([FLEET, *BOARDS["tallies below"], ""])
    puzzles = everything(f"o = ship\n{text}\n{text}")
    assert [puzzle.grid[4] for puzzle in puzzles] == ["..*.*."] * 2
    [solution] = solve(PUZZLE).solutions
    assert read_one("\n".join([f"{text}Solution:", *solution, "o = ship"])) == PUZZLE


def test_a_key_is_no_title_and_the_rest_of_its_line_is_not_lost():
    text, notes = "\n".join([FLEET, *BOARDS["tallies below"]]), []
    assert without_notes(f"# = middle\n{text}") == PUZZLE
    assert read_one(f"{text}\no = sub, and good luck to you", note=notes.append) == PUZZLE
    assert "ignoring" in notes[0]


@pytest.mark.parametrize("said", ["Cells are 0-indexed.", "Zero-based:", "Rows are counted from 0"])
def test_givens_are_counted_from_0_if_the_text_says_so(said):
    text, notes = f"rows: 3 1 3 1 2 0\ncols: {ACROSS}\n{FLEET}\n{said}\nsubs at r4c2 and r4c4", []
    assert bare(read_one(text, note=notes.append)) == PUZZLE and "counted from 0" in notes[0]


def test_a_dictionary_and_a_grid_of_emoji_are_read():
    items = {"rows": PUZZLE.rows, "cols": PUZZLE.cols, "fleet": PUZZLE.fleet}
    lines = "".join(f"    {key!r}: {list(numbers)},\n" for key, numbers in items.items())
    assert read_one(f"puzzle = {{\n{lines}}}").to_json().items() >= {"cols": [*PUZZLE.cols]}.items()
    emoji = {".": "⬜", "o": "⚫", " ": None} | {n: f"{n}\ufe0f\u20e3" for n in "0123"}
    board = "\n".join(BOARDS["tallies below"]).translate(str.maketrans(emoji))
    assert without_notes(f"{FLEET}\n{board}") == PUZZLE


def test_the_givens_of_a_dictionary_are_not_dropped():
    items = {"rows": [*PUZZLE.rows], "cols": [*PUZZLE.cols], "hints": {(4, 2): "o"}}
    lines = "".join(f"  {key!r}: {value},\n" for key, value in items.items())
    assert error_of(f"puzzle = {{\n{lines}}}").line == 4
