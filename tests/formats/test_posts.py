"""Puzzles as they stand in posts, mail and other programs' files."""

import itertools
import json
import textwrap
from dataclasses import replace

import pytest

import fathom_asp
from fathom_asp.model.errors import InputError
from tests.formats.support import COVE, bare, error_of, everything, read_one, written
from tests.formats.test_readers import GAME_ID, LINK, REEF, penpa
from tests.formats.test_typed import (
    CELLS,
    CLEAN,
    COLUMNS,
    FLEET,
    GRID,
    LISTS,
    SHEET,
    TOP_LEFT,
    each_line,
    notes_of,
)

BOARD = GRID + COLUMNS
UNUSUAL = (4, 2, 2, 1, 1)
SOLVED = "< # > ~ ~ o\n~ ~ ~ ~ ~ ~\n^ ~ ~ o ~ ~\nv ~ ~ ~ ~ ~\n~ ~ ~ ~ ~ ^\n~ ~ ~ o ~ v\n"
CSV = SHEET.replace(";", ",")


FLEETS = [
    "We have one battleship (4 cells long).\nWe have two destroyers.\nAnd two submarines.",
    "The fleet consists of one battleship (four grid squares in\nlength), two destroyers"
    " (each two squares long) and\ntwo submarines (one square each).",
    "Find a battleship, two destroyers and two subs in this 6x6 grid.",
    "There is one ship of length 4, two ships of length 2 and two of length 1.",
    "Hidden here are one 4-cell ship, two 2-cell ships and two 1-cell ships!",
    "Place one four-square cruiser, two 2-square destroyers and 2 submarines.",
    "There is 1 cruiser, 4 cells long, 2 destroyers, 2 cells long, and 2 subs.",
    "The ships have lengths 4, 2, 2, 1 and 1.",
    "We have one big battleship, two small destroyers and two tiny submarines.",
    "Place a single battleship, a pair of destroyers and a pair of submarines.",
    "One 4-long ship, two 2-long and two 1-long.",
    "Fleet this week: 1x4, 2x2, 2x1",
    "Fleet:\n####\n## ##\n# #",
    "Fleet: XXXX XX XX X X",
    "# Ship lengths\n\n- 4\n- 2\n- 2\n- 1\n- 1",
    "# Flotta\n4: 1, 2: 2, 1: 2",
    "Navires : 4 2 2 1 1",
    "Fleet: we have a battleship, two destroyers and two submarines",
    "A submarine is a circle. Find 1 battleship, 2 destroyers and 2 submarines.",
    "## Ships by length\n4: 1, 2: 2, 1: 2",
    "Ships:\n4: 1\n2: 2\n1: 2",
    "## Fleet\n\n* 1 battleship\n* 2 destroyers\n* 2 submarines",
    "| Ship | Count |\n|---|---|\n| Battleship | 1 |\n| Destroyer | 2 |\n| Submarine | 2 |",
    "boats = '++++ ++ ++ + +'",
    "ship_lengths = [4, 2, 2, 1, 1]",
]


@pytest.mark.parametrize("words", FLEETS)
def test_a_stated_fleet_is_used(words):
    for text in (f"{words}\n\n{BOARD}", f"{BOARD}\n{words}", f"{words}\n\n{LISTS}"):
        assert read_one(text).fleet == UNUSUAL, text


@pytest.mark.parametrize(
    "words",
    [
        "We have one big battleship and a few others.",
        "Sunday\nThere are two cruisers, and some smaller craft.",
        "The ships have lengths 4, 3, 3 and 1.",
        "Sunday\n# Fleet\nas on page 3",
    ],
)
def test_no_fleet_is_guessed_against_the_words(words):
    assert "seems to state the fleet" in error_of(f"{words}\n{BOARD}").cause
    assert read_one(f"{words}\n{CLEAN}").fleet == COVE.fleet


@pytest.mark.parametrize("words", ["Find the 10 ships", "3 Cruisers at Dawn", "Puzzle 4, 6"])
def test_a_title_states_no_fleet(words):
    assert read_one(f"{words}\n{BOARD}") == replace(COVE, title=words)


def test_the_classic_fleet_by_name():
    assert read_one("fleet: Classic\n" + BOARD).fleet == (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


def test_a_default_fleet_yields_to_a_stated_one():
    assert read_one(BOARD, default_fleet=UNUSUAL).fleet == UNUSUAL
    assert read_one(CLEAN, default_fleet=UNUSUAL).fleet == COVE.fleet


def indexed(table, header=",0,1,2,3,4,5,6\n"):
    return header + each_line(table, lambda n, line: f"{n},{line}")


GIVENS = "middle at r1c2\ntop end at C1, water at C5\n- Row 6, column 4: submarine\nF6: v\n"
FORMS = {
    "headings": f"# Grid\n{CELLS}\n## Row totals\n4, 0, 2, 1, 1, 2\n\n# Col sums #\n\n{COLUMNS}",
    "assignments": "RowHits = {4,0,2,1,1,2};\ncol_counts = (3,1,1,2,0,3)\n" + CELLS,
    "sentences": "The row totals are 4, 0, 2, 1, 1 and 2.\nColumns, left to right: 311203\n"
    + CELLS,
    "bullets": "\n  - ".join(LISTS.split()).replace("  - col", "col") + "\n" + CELLS,
    "rules": LISTS + GIVENS + "No ship touches another in both row and column, or at a corner.",
    "size": "Rows: 6\nColumns: 6\n" + CLEAN,
    "givens in letters": LISTS + "A2 M\nC1: T\n**Givens:** C5 w, F4 s, F6 b",
    "one column": "\n".join(LISTS.replace(":", "").split()) + "\n" + CELLS,
    "givens in words": LISTS + GIVENS,
    "givens under a label": f"{LISTS}Givens:\n{GIVENS}",
    "givens beside a grid": CLEAN.replace("o", ".") + "There is a submarine at F4.",
    "talk of a cell": CLEAN + "I am stuck after trying a submarine at A6.",
    "solution": f"{CLEAN}\nSolution:\n{SOLVED}",
    "solution with tallies": f"{CLEAN}\n## Answer\n\n"
    + each_line(SOLVED, lambda n, line: f"{line}  {COVE.rows[n]}")
    + COLUMNS,
    "solution with no label": f"{CLEAN}\n{SOLVED}",
    "solution in crosses": CLEAN + "\n" + SOLVED.translate(str.maketrans("<#>^vo~", "XXXXXX.")),
    "solution after lists": f"{LISTS}{CELLS}\nSolution\n{SOLVED}",
    "solution elsewhere": CLEAN + "Solution:\nsee page 12",
    "double-spaced solution": f"{CLEAN}Solution:\n{SOLVED}".replace("\n", "\n\n"),
    "exclamation marks": each_line(GRID, lambda n, line: f"{line[-1]} ! {line[:11]}") + COLUMNS,
    "dashes for water": CLEAN.replace("~", "-"),
    "underscores for water": CLEAN.replace("~", "_"),
    "data frame": indexed(CSV),
    "data frame of decimals": indexed(CSV.replace("3", "3.0").replace("2", "2.0")),
    "data frame with a title": "Sunday,,,\n,,,,,,,\n" + indexed(CSV),
    "data frame with names": indexed(CSV, ",c0,c1,c2,c3,c4,c5,total\n"),
    "data frame with a total": indexed(CSV, ",0,1,2,3,4,5,row_sum\n").replace("6,3", "total,3"),
    "data frame with lists": LISTS + indexed(CELLS.replace(" ", ","), ",0,1,2,3,4,5\n"),
    "data frame with letters": ",A,B,C,D,E,F,sum\n"
    + each_line(CSV, lambda n, line: f"{n + 1 if n < 6 else 'sum'},{line}"),
    "data frame with no index": "0,1,2,3,4,5,6\n" + CSV,
    "named rows": each_line(GRID, lambda n, line: f"Row {n + 1}: {line}") + COLUMNS,
}


@pytest.mark.parametrize("name", FORMS)
def test_form(name):
    assert bare(read_one(FORMS[name])) == COVE


def test_columns_numbered_by_their_last_digit():
    wide = replace(COVE, cols=COVE.cols + (0,) * 6, grid=[row + "." * 6 for row in COVE.grid])
    assert (
        read_one("1 2 3 4 5 6 7 8 9 0 1 2\n" + written(wide, "text").replace("\n\n", "\n")) == wide
    )


def test_a_solution_shows_the_fleet_and_is_never_dropped_in_silence():
    board = ". . . .  2\n. . . .  0\n. . . .  1\n1 1 0 1\n"
    assert read_one(board + "Solution:\n<>~~\n~~~~\n~~~o").fleet == (2, 1)
    assert "ignoring the solution or other matter from line 10" in notes_of(FORMS["solution"])
    assert "second grid" in error_of(f"{CLEAN}\n{CELLS}").cause


def test_two_blank_symbols_are_settled_by_the_tallies_or_named():
    mostly_water = GRID.replace("~", ".").replace(". . . . . .  0", "- - - - - -  0")
    assert read_one(mostly_water + COLUMNS).grid[1] == "~~~~~~"
    assert "_ is read as water" in notes_of(CLEAN.replace("~", "_"))
    assert ". is read as water" in notes_of(CLEAN.replace(".", "-").replace("~", "."))
    assert "are read as unknown" in notes_of(CLEAN.replace(". #", "_ #"))
    assert "unclear which is water" in error_of(CLEAN.replace("~", "_").replace(". #", "- #")).cause


def test_text_copied_from_boats_may_hide_tallies():
    copied = "@ # . . . . 4\n. . . . . .  \n^ . . . - . 2\n. . . . . . 1\n. . . . . . 1\n"
    copied += ". . . O . V 2\n3   1 2 0    \n"
    grid = ("*#....", *COVE.grid[1:])
    hidden = replace(COVE, rows=(4, None, 2, 1, 1, 2), cols=(3, None, 1, 2, 0, None), grid=grid)
    assert read_one(copied) == read_one(each_line(copied, lambda n, s: s.rstrip())) == hidden


@pytest.mark.parametrize("line", ["title: 100% logic", "100% logic", "Title: 100% logic % note"])
def test_a_percentage_is_no_comment(line):
    assert read_one(f"{line}\n{CLEAN}").title == "100% logic"


LAYOUTS = [
    BOARD,
    TOP_LEFT,
    SHEET,
    LISTS + CELLS,
    CELLS + LISTS,
    indexed(CSV),
    FORMS["solution"][19:],
]


@pytest.mark.parametrize("between", ["\n", "\nNext one\n"])
def test_a_collection_may_mix_layouts(between):
    for one, other in itertools.product(LAYOUTS, repeat=2):
        text = between.join([one, other, one])
        assert [bare(item) for item in everything(text)] == [COVE] * 3, text


def test_the_tallies_say_whose_a_fleet_is():
    small = ". . .  2\n. . .  0\n. . o  1\n1 1 1\n"
    for text in (f"{BOARD}\nfleet: 2 1\n\n{small}", f"{BOARD}{FLEET}fleet: 2 1\n{small}"):
        assert [puzzle.fleet for puzzle in everything(text)] == [COVE.fleet, (2, 1)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("3\n3 1\n2 2\n1 3\n6\n4 0 2 1 1 2\n" + COLUMNS + CELLS, "lines of numbers with no label"),
        (f"{CELLS}{{4,0,2,1,1,2}}\n{{3,1,1,2,0,3}}", "a grid of 6 rows and 2 lines of numbers"),
        (
            "<puzzle>\n<rows>\n4 0 2\n</rows>\n<cols>1 2 3</cols>\n</puzzle>",
            "5 lines of other text",
        ),
        (f"side = '4 0 2 1 1 2'\ntop = '3 1 1 2 0 3'\n{CELLS}", "a grid of 6 rows"),
    ],
)
def test_a_private_format_gets_one_honest_message(text, found):
    error = error_of(text)
    assert found in error.cause and "fleet: 2 1" in error.advice


@pytest.mark.parametrize(
    "changes",
    [
        {"rows": ["4", "0", "2", "1", "1", "2"], "cols": "3 1 1 2 0 3"},
        {"rows": "402112", "fleet": "1 cruiser, 2 destroyers, 3 subs"},
        {"grid": [list(row) for row in COVE.grid], "fleet": list("322111")},
        {"grid": [[None if cell == "." else cell for cell in row] for row in COVE.grid]},
    ],
)
def test_json_as_programs_write_it(changes):
    assert fathom_asp.parse(COVE.to_json() | changes) == COVE


def test_json_with_no_grid_has_no_givens_unless_it_hides_them():
    fields = {"rows": COVE.rows, "columns": COVE.cols, "ships": UNUSUAL}
    assert read_one(json.dumps(fields)) == replace(COVE, fleet=UNUSUAL, grid=["......"] * 6)
    assert "'hints' are not read" in error_of(json.dumps(fields | {"hints": [[1, 2]]})).cause
    assert "look like counts" in error_of(json.dumps(fields | {"ships": [3, 2, 1]})).cause


@pytest.mark.parametrize("value", [None, 12, COVE, {"rows": {1}}])
def test_the_library_names_what_it_cannot_read(value):
    for read in (fathom_asp.parse, fathom_asp.read):
        with pytest.raises(InputError, match="not"):
            read(value)


@pytest.mark.parametrize("link", [LINK, GAME_ID, penpa(), penpa().partition("#")[2]], ids=range(4))
def test_a_link_in_a_message(link):
    for text in (
        f"Monday's ({link}) beat me.",
        f"Try <{link}>, please",
        f"Hello,\n\nhere it is:\n{link}\nThanks\nAnn\n",
        f"Is it {link}?",
    ):
        assert bare(read_one(text)) == REEF, text


@pytest.mark.parametrize("link", [LINK, penpa()], ids=range(2))
@pytest.mark.parametrize("quote", ["", "> "])
def test_a_link_wrapped_by_mail(link, quote):
    for width in range(45, 80):
        lines = textwrap.wrap(link, width, break_on_hyphens=False)
        text = "".join(f"{quote}{line} \n" for line in lines)
        assert [bare(item) for item in everything(text * 2 + "Thanks\n")] == [REEF] * 2, text


def test_a_drawing_takes_its_fleet_from_the_words_with_it():
    undrawn = {(6, x): [0, "battleship_B", 1] for x in range(8)}
    link = penpa(symbols=undrawn)
    assert read_one(f"Find 1 battleship and 2 submarines.\n{link}").fleet == (4, 1, 1)
    assert read_one(f"{link}\nfleet: 2 2 2").fleet == (2, 2, 2)


@pytest.mark.parametrize(
    "drawing",
    [
        {"distance": 2},
        {"corners": True},
        {"frame": True},
        {"margins": False},
        {"numbers": {(y, 5): "ABCD"[y] for y in range(4)}},
        {"numbers": {(4, x): x + 1 for x in range(5)}},
        {"distance": 2, "numbers": {(y, -1): y + 1 for y in range(4)}},
        {"numbers": {(-2, 0): "Sunday's puzzle"}},
    ],
    ids=str,
)
def test_a_drawing_in_another_manner(drawing):
    assert bare(read_one(penpa(**drawing))) == REEF


def test_a_long_collection_keeps_its_puzzles_and_its_line_numbers():
    text = "\n".join(LAYOUTS * 80) + "\n" * 5000 + "% a comment\n" + CLEAN.replace("#", "Q")
    *puzzles, error = everything(text)
    assert [bare(puzzle) for puzzle in puzzles] == [COVE] * (80 * len(LAYOUTS))
    assert "Q" in text.split("\n")[error.line - 1]


@pytest.mark.parametrize("rest", ["title: Cut off\n" + FLEET, CELLS + COLUMNS])
def test_a_broken_last_puzzle_does_not_spoil_the_one_before(rest):
    first, error = everything(f"title: Whole\n{CLEAN}\n{rest}")
    assert bare(first) == COVE and error.line >= 11
