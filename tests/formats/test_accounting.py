"""Every line of a typed puzzle is used, reported or refused."""

from dataclasses import replace
from urllib.parse import quote, quote_plus

import pytest

from tests.formats import damage
from tests.formats.support import COVE, bare, error_of, everything, read_one, written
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

NO_GIVENS = replace(COVE, grid=["......"] * 6)
COURSE = "board 6 6\nrows 4 0 2 1 1 2\ncols 3 1 1 2 0 3\n"
ROLL = "cruiser\ndestroyer\ndestroyer\nsubmarine\nsubmarine\nsubmarine\n"
CONSTRAINTS = "".join(
    f"constraint {given}\n" for given in ("0 1 X", "2 0 ^", "2 4 _", "5 3 o", "5 5 v")
)
SOURCE = "row_counts = [4, 0, 2, 1, 1, 2];\ncol_counts = [3, 1, 1, 2, 0, 3];\n"
LENGTHS = "ship_lengths = [3, 2, 2, 1, 1, 1];\n"


def test_a_damaged_line_never_gives_another_puzzle_in_silence():
    assert not list(filter(None, map(damage.silent_misreading, range(600))))


def test_a_ship_to_a_line_and_constraints_counted_from_zero():
    text = COURSE + ROLL + CONSTRAINTS
    assert read_one(text) == COVE and notes_of(text) == ""
    assert everything(text * 2 + "\n" + text.replace("\n", "\n\n")) == [COVE] * 3


@pytest.mark.parametrize(
    ("roll", "fleet"),
    [
        ("battleship\ndestroyer\ndestroyer\nsubmarine\nsubmarine", (4, 2, 2, 1, 1)),
        ("Battleship\nBattleship\nDestroyer", (4, 4, 2)),
        ("tanker\ncargo\ncarrier", (7, 6, 5)),
        ("battleship", (4,)),
        ("2×#, 2×##, 1×####", (4, 2, 2, 1, 1)),
        ("Ships: 2x#, 2x##, 1x####", (4, 2, 2, 1, 1)),
        ("1 × ■■■■\n2 × ■■\n2 × ●", (4, 2, 2, 1, 1)),
        ("<###>\n<###>", (5, 5)),
        ("Ships:\n#### x1\n## x2\n# x2", (4, 2, 2, 1, 1)),
        ("cruiser\n\ndestroyer\ndestroyer\n\ncruiser", (3, 3, 2, 2)),
        ("Ships: ####, ##, ##, #, #", (4, 2, 2, 1, 1)),
        ("ships = [(4, 1), (2, 2), (1, 2)]", (4, 2, 2, 1, 1)),
    ],
)
def test_a_stated_fleet_is_not_replaced_by_the_usual_one(roll, fleet):
    assert read_one(COURSE + roll).fleet == read_one(f"{GRID}{COLUMNS}\n{roll}").fleet == fleet


@pytest.mark.parametrize(
    "text",
    [
        "n = 6;\n" + SOURCE + LENGTHS,
        "int n = 6;\n" + each_line(SOURCE + LENGTHS, lambda n, line: f"final int[] {line}"),
        "per_row := [4,0,2,1,1,2]\nper_col := [3,1,1,2,0,3]\nships := [3,2,2,1,1,1]",
        "width = 6\nheight = 6\n" + SOURCE + LENGTHS + "starting_water = [];",
        SOURCE.replace("[", "[\n    ").replace("];", ",\n]") + LENGTHS,
        SOURCE.replace(";", "  # counted from the top") + LENGTHS.replace(";", "; // 6 ships"),
        "vector<int> rows = {4,0,2,1,1,2}; /* left */\nself.cols = np.array([3,1,1,2,0,3])\n"
        + LENGTHS,
        "int rows[N] = {4,0,2,1,1,2};\nint[] cols = new int[]{3,1,1,2,0,3};\n" + LENGTHS,
        "# rows = [1, 2, 3]\n" + SOURCE + LENGTHS,
        "int rows[6] = {4,0,2,1,1,2};\ncols: list[int] = [3,1,1,2,0,3]\n" + LENGTHS,
    ],
)
def test_lists_in_a_program(text):
    notes = []
    assert (read_one(text, note=notes.append), notes) == (NO_GIVENS, [])


NUMBERED = each_line(GRID, lambda n, line: f"  {n + 1} | {line[:11]} | {line[-1]}")


@pytest.mark.parametrize(
    "text",
    [
        f"r\\c | 1 2 3 4 5 6\n{NUMBERED}{COLUMNS}",
        f"row/col | A B C D E F\n{NUMBERED}{COLUMNS}",
        f"R \\ C | {COLUMNS}{NUMBERED}",
        "r\\c" + TOP_LEFT,
        f"{LISTS},1,2,3,4,5,6\n"
        + each_line(SHEET, lambda n, s: f"r{n + 1},{s[:-2]}" * (n < 6)).replace(";", ","),
        f"1 2 3 4\n5 6\n{GRID}{COLUMNS}",
        f"{COLUMNS}{each_line(CELLS, lambda n, line: f'{n + 1} {line}')}rows: 4 0 2 1 1 2",
    ],
)
def test_corners_and_headings(text):
    assert read_one(FLEET + text) == COVE


@pytest.mark.parametrize("width", [10, 12, 23])
@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("nought", ["0", " "])
def test_columns_numbered_over_two_lines(width, gap, nought):
    wide = replace(
        COVE, cols=COVE.cols + (0,) * (width - 6), grid=[row.ljust(width, ".") for row in COVE.grid]
    )
    numbers = [str(n).rjust(2, nought) for n in range(1, width + 1)]
    lines = [*map(gap.join, zip(*numbers, strict=True))]
    lines += [f"{gap.join(row)} {n}" for row, n in zip(wide.grid, wide.rows, strict=True)]
    assert read_one(FLEET + "\n".join([*lines, gap.join(map(str, wide.cols))])) == wide


@pytest.mark.parametrize(
    "host", ["http://pzv.jp/p.html?", "pzv.jp/p?type=editor&", "pzv.jp/p?battleship/"]
)
@pytest.mark.parametrize("encode", [str, quote, quote_plus, lambda text: text.replace(" ", "_")])
@pytest.mark.parametrize("message", ["{}", "It's here: {} (good luck)", "Hello\n<{}>\nBye"])
def test_a_pzprv3_file_in_an_address(host, encode, message):
    address = host + encode(written(COVE, "pzprv3").replace("\n", "/"))
    assert read_one(message.format(address)) == COVE


@pytest.mark.parametrize(
    "line",
    [
        "flete: 1 2",
        "extra = [1, 2, 3];",
        "starting_water = [(0, 0), (1, 1)];",
        "hints = [(5, 3, 'o')]",
        "given 5 3 o",
        "constrant 0 4 >",
        "constraint 0 4",
        "constraint 0 6 >",
        "raft at r6c4",
        "laivat: 1x4, 2x2, 2x1",
        "1 Vierer, 2 Zweier, 2 Einer",
        "water at r6c1-r6c3",
        "grid[4][2] = 'o'",
        "ships += [4]",
        "hint 4 2 o",
        "Rows (bottom to top): 2 1 1 2 0 4",
        "diagonals 1 2 0 1",
        "cells = '..o...~.....'",
        "7 7 7",
        "1 2 3",
        "n = 7",
        "board 6 5",
    ],
)
@pytest.mark.parametrize("body", [CLEAN, FLEET + LISTS, FLEET + SHEET], ids=range(3))
def test_unused_data_is_an_error_that_names_its_line(line, body):
    for text in (f"{line}\n\n{body}", f"Sunday\n{line}\n\n{body}", f"{body}\n{line}"):
        errors = [item for item in everything(text) if isinstance(item, ValueError)]
        assert [error.excerpt for error in errors] == [line], text


@pytest.mark.parametrize(
    ("fleet", "slip"),
    [
        (ROLL.replace("destroyer\nsub", "destroyr\nsub"), "destroyr"),
        (ROLL.replace("cruiser\ndestroyer", "cruiser\nfrigate"), "frigate"),
        ("Fleet:\n1 cruiser\n2 destoyers\n3 submarines", "2 destoyers"),
        ("1 cruiser\n2 destroyers\n3 submarnes", "3 submarnes"),
    ],
)
def test_a_misspelt_ship_is_named(fleet, slip):
    error = error_of(COURSE + fleet)
    assert error.excerpt == slip and "cannot read the fleet" in error.cause


def test_a_ship_apart_from_its_list_is_not_lost():
    for text in ("cruiser\n" + COURSE + ROLL[8:], COURSE + ROLL[8:] + CONSTRAINTS + "cruiser"):
        assert error_of(text).excerpt == "cruiser"


def test_a_ship_beside_a_stated_fleet_is_refused():
    assert error_of(CLEAN + "Tanker").excerpt == "Tanker"
    assert "given twice" in error_of(CLEAN + "tanker").cause


def test_a_cell_may_be_named_column_first():
    assert read_one(FLEET + LISTS + "sub at c4r6\ncolumn 6, row 6: v").grid[5] == "...o.v"


def test_a_solution_in_words_gives_nothing():
    assert read_one(FLEET + LISTS + "Solution:\nsub at r6c4\nsub at r1c6") == NO_GIVENS


@pytest.mark.parametrize("line", ["seed = 3", "Source: a magazine"])
def test_a_setting_or_a_remark_is_reported_and_is_no_title(line):
    assert read_one(f"{line}\n{CLEAN}") == COVE and line in notes_of(f"{line}\n{CLEAN}")


@pytest.mark.parametrize(
    "title",
    [
        *("SOS", "I", "Q", "A1", "v2.1", "2021", "?", "Cruiser", "Battleship", "Board 12"),
        *("Issue 12, 2020", "Vol. 3, No. 2, p. 14", "Easy as 1 2 3", "Grid 6x6"),
    ],
)
def test_a_title_that_looks_like_a_row_or_a_list(title):
    for body in (CLEAN, TOP_LEFT, SHEET + FLEET, LISTS + CELLS):
        assert read_one(f"{title}\n{body}") == replace(COVE, title=title), body


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (COURSE + ROLL[8:], "the fleet has 7 cells, the rows show 10"),
        (CLEAN.replace(". . . . . .  1\n", "", 1), "the rows show 9"),
        ("Sunday, 7x6\n" + CLEAN, "line 1 names another size"),
        (LISTS + "Givens (not 0-indexed):\nwater at r1c1", "ignoring 'Givens (not 0-indexed):'"),
        (FLEET + written(COVE, "pzprv3"), "ignoring the lines before"),
        (SOURCE.replace("0, 2", ", 2") + LENGTHS, "line 1 has a gap"),
        (LISTS + CELLS.replace(".", "-") + "- - - - - -", "is taken for a frame"),
    ],
)
def test_a_sign_of_a_lost_line_is_reported(text, note):
    notes = []
    read_one(text, note=notes.append)
    assert note in "\n".join(notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SOS\n" + CLEAN.replace("^ .", "^"), "row 3 has 5 cells"),
        (SHEET.replace("o;;v", "o;v"), "row 6 does not line up"),
        ("1 2 3 4 5 6\n" + GRID, "no column tallies"),
        (SOURCE.replace("col_counts", "across") + LENGTHS, "1 list with an unknown label"),
    ],
)
def test_the_reading_that_got_furthest_gives_the_cause(text, cause):
    assert cause in bare(error_of(text))


@pytest.mark.parametrize("body", [CLEAN, TOP_LEFT, LISTS + CELLS])
def test_two_bare_numbers_ahead_of_the_board_are_its_size(body):
    assert everything(f"6 6\n{body}\n" * 2) == [COVE] * 2
    assert "not the size of the board" in error_of(f"6 7\n{body}").cause
    assert "column tallies" in error_of(f"6 ?\n{body}").cause


def test_a_letter_names_a_column_where_the_picture_letters_only_those():
    bare_board = each_line(GRID, lambda _, line: f"{'. ' * 6} {line[-1]}") + COLUMNS
    across = "A B C D E F\n" + bare_board
    both = "  A B C D E F\n" + each_line(bare_board, lambda n, line: f"{'ABCDEF '[n]} {line}")
    for picture, (row, col) in ((across, (5, 3)), (both, (3, 5)), (bare_board, (3, 5))):
        assert read_one(FLEET + picture + "water at C5").grid[row - 1][col - 1] == "~"


def test_a_puzzle_whose_first_line_is_damaged_is_not_lost_in_silence():
    classic = "ROW 4 0 3 0 3 0 6 0 4 0\nCOLUMN 5 4 3 2 2 1 1 1 1 0\n0\n"
    notes = []
    read_one(classic.replace("ROW", "R0W") + classic, note=notes.append)
    assert notes == ["input, line 4: ignoring the lines before the puzzle, from line 1"]


def test_the_header_of_a_board_dump_needs_no_note():
    assert notes_of(written(COVE, "fathom-it")) == ""


def test_lines_after_the_appendix_of_a_pzprv3_file_are_reported():
    named = written(replace(COVE, title="Cove"), "pzprv3")
    assert notes_of(named + 'history:{"a": {}}\nhttps://puzz.link/p?x\n') == ""
    assert "ignoring 'fleet: 4 2 2 1 1' after" in notes_of(named + "fleet: 4 2 2 1 1\n")


def test_a_garbled_given_on_the_first_line_is_no_title():
    error = error_of("water at rqc4\n\n" + LISTS + FLEET)
    assert error.line == 1 and "looks like a given" in error.cause


def cut(text, old, new=""):
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("format", "damaged", "note"),
    [
        ("janko", lambda text: cut(text, "[problem]", "[problems]"), "rest of its section"),
        ("janko", lambda text: text + "water at r1c1\n", "rest of its section"),
        ("janko", lambda text: cut(text, "ships 3", "ships 4"), "the fleet has 11 cells"),
        ("pzprv3", lambda text: text + "info:{}\n" + cut(text, "pzprv3\n") + "info:{}", "ignoring"),
        ("boats", lambda text: text[: text.rindex(",") + 3], "givens may be lost"),
        ("fathom-it", lambda text: cut(text, "Hint: 0 1 Middle 0\n"), "a Hint line may be lost"),
        ("json", lambda text: cut(text, "3, 2, 2, 1, 1, 1", "3, 2, 1"), "would fit 3 2 2 1 1 1"),
    ],
)
def test_a_sign_of_loss_in_another_programs_format_is_reported(format, damaged, note):
    notes = []
    read_one(text := written(COVE, format), note=pytest.fail)
    read_one(damaged(text), note=notes.append)
    assert note in "\n".join(notes)


def test_a_cut_or_joined_line_of_another_programs_format_is_refused():
    janko = written(COVE, "janko").partition("[problem]")
    assert "ends before the rows" in error_of(janko[0] + janko[1]).cause
    assert "after Hint" in error_of(cut(written(COVE, "fathom-it"), "0\nHint", "0 Hint")).cause


def test_a_size_in_words_is_checked():
    assert "another size" in notes_of("Size 7\n" + CLEAN) and not notes_of("Size 6\n" + CLEAN)


@pytest.mark.parametrize("remark", [" // 10", "; /* 1 2 */", " # 10 cells"])
def test_a_remark_after_a_list_is_no_tally(remark):
    text = f"{FLEET}rows = [4, 0, 2, # top\n 1, 1, 2]\ncols = [3, 1, 1, 2, 0, 3]{remark}\n{CELLS}"
    assert read_one(text) == COVE


def test_a_sheet_with_named_rows_or_a_lone_equals_sign():
    rows = [",".join(cell.strip(".") for cell in row) for row in COVE.grid]
    named = "".join(f"{name},{row}\n" for name, row in zip("ABCDEF", rows, strict=True))
    assert read_one(FLEET + LISTS + named, note=pytest.fail) == COVE
    rows[1] = "=,,,,,"
    assert read_one(FLEET + LISTS + "\n".join(rows)).grid[1] == "~....."


@pytest.mark.parametrize(
    ("above", "below", "noted"),
    [("\n", "", True), ("\nSecond\n", "", True), ("", "", True), ("", "\n", False)],
)
def test_a_grid_between_two_sets_of_lists_is_noted_unless_it_is_set_with_the_first(
    above, below, noted
):
    notes, lists = [], SOURCE + LENGTHS
    first, second = everything(lists + above + CELLS + below + lists, note=notes.append)
    assert (first.grid, second.grid) == (COVE.grid, NO_GIVENS.grid)
    assert any("this puzzle has no grid" in note for note in notes) == noted
