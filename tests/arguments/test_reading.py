"""What the language of arguments reads, and how it refuses the rest."""

import pytest

from fathom_asp import InputError, parse
from fathom_asp.model.position import Frame
from fathom_asp.proofs.arguments.reading import MOST_LINES, MOST_NESTING, flattened, read_argument

FRAME = Frame(parse(f'{{"rows":{[2] * 10},"cols":{[2] * 10},"fleet":[4,3,3,2,2,2,1,1,1,1]}}'))
SAMPLE = """r3c5 is water
r2c3, r2c4 are ship because row 2 has no other room
r4c1-r4c6 are water
a cruiser is at r6c2-r6c4
row 6 holds a submarine
suppose a battleship is at r3c6-r3c9
    r3c1 is water
    impossible
no battleship is at r3c6-r3c9
"""


def gist(text):
    return [
        (own.line, own.depth, own.says, own.because)
        for own in flattened(read_argument(text, FRAME))
    ]


def test_the_sample_reads_with_its_block_and_its_prose():
    lines = gist(SAMPLE)
    assert [depth for _, depth, _, _ in lines] == [0, 0, 0, 0, 0, 0, 1, 1, 0]
    assert lines[1][2].ship == FRAME.cells([(2, 3), (2, 4)])
    assert lines[1][3] == "row 2 has no other room"
    assert lines[3][2].water == FRAME.cells([(6, 1), (6, 5)])
    assert [len(berths) for berths in lines[4][2].one_of] == [10]
    assert lines[7][2].impossible and lines[8][2].struck == {lines[5][2].ship}


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("    ", "\t").rstrip(),
        SAMPLE.replace("    ", "\xa0\xa0").replace("-", "–").encode("cp1252"),
        SAMPLE.replace("\n", "  % a remark\n"),
        "".join(f"  {line}\n" for line in SAMPLE.splitlines()),
    ],
)
def test_a_file_reads_however_it_was_saved(saved):
    assert gist(saved) == gist(SAMPLE)


@pytest.mark.parametrize(
    "forms",
    [
        [
            "r3c5 is water",
            "R3C5 IS WATER",
            "C5 is water.",
            "So, r3c5 is not ship",
            "4. r3c5 must be water",
        ],
        [
            "r2c3-r2c4 are ship",
            "r2c3-4 are ships",
            "r2c3 and r2c4 are ship cells",
            "- B3 to B4 is ship",
            "r2c3-c4 are ship (a pair), since nothing else fits",
            "r2c3 to c4 are ship",
        ],
        ["r1c1 is ship; r3c3 is water", "r1c1 is ship, and r3c3 is water"],
        [
            "r1c1, r3c3 are both water",
            "neither r1c1 nor r3c3 is ship",
            "In both cases, r1c1 and r3c3 can't be ship",
        ],
        ["column 2, column 7 are water", "Columns 2 and 7 are all water"],
        [
            "a cruiser is at r1c1-3 or r3c1-3",
            "the cruiser is either at r1c1-3 or at r3c1-3",
            "the other cruiser is at r1c1-3 or r3c1-3",
            "the cruiser fits only at r1c1-3 or r3c1-3",
        ],
        [
            "suppose r1c1 is a submarine",
            "Case 1: there is a submarine at r1c1",
            "If r1c1 is a sub:",
        ],
        [
            "the battleship is horizontal",
            "the last battleship is horizontal",
            "a battleship lies in rows 1, 2, 3, 4, 5, 6, 7, 8, 9 or 10",
        ],
        [
            "a cruiser is at r2c4-r4c4",
            "the cruiser lies at r2-4c4",
            "r4c4-r2c4 is a cruiser",
            "a 3-ship is at B4-D4",
        ],
        ["row 6 holds a cruiser", "a cruiser is in row 6", "Row 6 contains a cruiser"],
        ["column 2 holds no destroyer", "no destroyers lie in col 2"],
        [
            "no submarine is at r1c1 or r3c3",
            "r1c1, r3c3 are not submarines",
            "no sub is at r1c1, nor r3c3",
        ],
        ["the cruisers are in rows 1 and 3", "row 1 holds a cruiser; row 3 holds a cruiser"],
        ["submarines are at r1c1 and r3c3", "r1c1, r3c3 are submarines"],
        ["r2c2 is a top end", "r2c2, r3c2 are ship; r1c2, r2c1, r2c3 are water"],
        [
            "impossible",
            "Contradiction!",
            "but this is impossible",
            "impossible: row 5 is full",
            "impossible (row 5)",
        ],
    ],
)
def test_these_say_the_same(forms):
    assert len({gist(form)[0][2] for form in forms}) == 1


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        (
            "r1c1 is water\n\nr3c5 is wet",
            3,
            9,
            "expected a ship's name, 'water', 'ship' or 'a', but found 'wet'",
        ),
        ("a cruiser is at", 1, 16, "expected a cell or a row or column, but the line ends"),
        ("r1c1, r11c5 are water", 1, 7, "r11c5 is off the board"),
        ("row 11 holds a cruiser", 1, 1, "the board has no row 11"),
        ("no carrier is at r1c1-r1c5", 1, 4, "the fleet has no carrier"),
        ("a cruiser is at r1c1-r1c4", 1, 17, "a cruiser has 3 cells"),
        ("a battleship is at r1c1-r2c2", 1, 20, "one straight run"),
        ("r1c1 or r1c2 is water", 1, 17, "not water"),
        ("r1c1 or r1c2 is not ship", 1, 9, "could mean either"),
        ("r1c1 or r1c2 and r1c3 are ship", 1, 18, "could mean either"),
        ("the destroyers are horizontal", 1, 5, "some of them, all of them"),
        ("the destroyers are in rows 1 and 3", 1, 5, "some of them, all of them"),
        ("the cruisers are at r1c1-3 or r3c1-3", 1, 5, "some of them, all of them"),
        ("row 5 holds the submarines", 1, 17, "some of them, all of them"),
        ("r1c1 and c2 are water", 1, 10, "row C or a column"),
        ("r1c1, r1c2 are not both ship", 1, 20, "found 'both'"),
        ("row 1 is not empty", 1, 7, "all ship or some"),
        ("r1c1-4 is not empty", 1, 8, "all ship or some"),
        ("the other cruiser is vertical", 1, 1, "which ships this leaves out"),
        ("r3c5 is part of the last cruiser", 1, 17, "which ships this leaves out"),
        ("a submarine is at row 7, column 8", 1, 19, "a cell or two lines"),
        ("the battleship is either at r1-4c8, r2-5c8", 1, 19, "needs an 'or'"),
        ("the battleship is at r1-4c8 and r2-5c8", 1, 33, "choices"),
        ("a cruiser can only be at r1-3c8 and r2-4c8, r5c1-3", 1, 45, "choices"),
        ("r3c4 nor r3c5 is ship", 1, 6, "needs a 'neither'"),
        ("r3c4 and r8c5 are a ship", 1, 21, "a whole one or part"),
        ("r3c4-5 is not a ship", 1, 17, "a whole one or part"),
        ("r1c2 is ship (an (end)) and r1c1 is ship", 1, 25, "would not be judged"),
        ("r1c2 is ship\notherwise r1c1 is ship", 2, 1, "must follow a block"),
        ("if r1c2 is ship\n r1c3 is ship\notherwise r1c1 is ship", 3, 1, "must follow a block"),
        ("r1c1 is water\n  r1c2 is water", 2, 3, "supposes nothing"),
        ("suppose r1c1 is ship\n    r1c2 is ship\n\timpossible", 3, 2, "tabs and spaces"),
        ("suppose impossible", 1, 9, "expected a cell"),
        ("r1c1 is \x1b[2Jwater", 1, 9, "found '\\x1b[2Jwater'"),
    ],
)
def test_bad_input_gets_its_place_and_its_cause(text, line, column, cause):
    with pytest.raises(InputError) as caught:
        read_argument(text, FRAME)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert cause in caught.value.cause and "\x1b" not in str(caught.value)


def test_otherwise_may_follow_a_refuted_block_or_open_another():
    refuted = "if r1c2 is ship\n impossible\notherwise, r1c2 is water"
    assert gist(refuted) == gist(refuted.replace("otherwise", "so"))
    assert gist("otherwise suppose r1c1 is ship") == gist("suppose r1c1 is ship")


def test_all_the_lines_that_cannot_be_read_are_named():
    with pytest.raises(InputError, match="also at lines 4 and 5"):
        gist("# Heading\nr1c1 is wet\nr1c1 is water\nrubbish\nr99c1 is ship")


def test_the_limits_on_lines_and_nesting():
    def nested(depth):
        return (
            "".join(f"{' ' * n}suppose r1c1 is ship\n" for n in range(depth))
            + " " * depth
            + "impossible"
        )

    assert gist(nested(MOST_NESTING))[-1][1] == MOST_NESTING
    with pytest.raises(InputError, match=f"nest at most {MOST_NESTING} deep"):
        gist(nested(MOST_NESTING + 1))
    with pytest.raises(InputError, match="at most 5,000 statements"):
        gist("nonsense\n" * (MOST_LINES + 1))
