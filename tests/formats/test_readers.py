"""Each format's own spelling of one puzzle, written here from its specification."""

import base64
import json
import zlib
from dataclasses import replace
from itertools import pairwise
from urllib.parse import quote

import pytest

from fathom_asp.model.puzzle import Puzzle
from fathom_asp.sources.reading import READABLE
from tests.formats.support import COVE, bare, error_of, everything, read_one, written

# Not square, and with every kind of shaped piece, so that no two things can be swapped unseen.
REEF = Puzzle((3, 0, 2, 1), (2, 1, 1, 0, 2), (3, 2, 1), ("<#>..", "....~", "o...^", "....v"))

COMPASS = "w m e - -\n- - - - x\no - - - n\n- - - - s\n"
LINK = "https://puzz.link/p?battleship/5/4/211023021354l06i1j2/3/11g/21o/31s"
GAME_ID = "5x4f3,1,1,1:2,1,1,0,2,3,0,2,1,LCRfWScTdB"
PZPRV3 = (
    "pzprv3\nbattleship\n4\n5\n3\n11g\n21o\n31s\n. 2 1 1 0 2 \n"
    "3 3 5 4 . . \n0 . . . . 0 \n2 6 . . . 1 \n1 . . . . 2 \n" + ". . . . . \n" * 4 + "0 0 0 \n"
)
JANKO = (
    "[begin]\npuzzle battleships\nrows 4\ncols 5\nships 1 1 1\n"
    f"[rlabels]\n3 0 2 1\n[clabels]\n2 1 1 0 2\n[problem]\n{COMPASS}[end]\n"
)
EXACT = {
    "puzzlink": LINK + "\n",
    "boats": GAME_ID + "\n",
    "pzprv3": PZPRV3,
    "janko": JANKO,
    "puzzlekit": "4 5 1 1 1 0 0\n2 1 1 0 2\n3 0 2 1\n" + COMPASS,
    "prolog": "problem(1,\n\t[3:1,2:1,1:1],\n\t[3,0,2,1],\n\t[2,1,1,0,2],\n"
    "\t[l@[1,1],m@[1,2],r@[1,3],w@[2,5],c@[3,1],t@[3,5],b@[4,5]]).\n",
    "dzn": "height = 4;\nwidth = 5;\nmaxship = 3;\nship = [1,1,1];\nhint = [|\n3, 7, 4, 0, 0 |\n"
    "0, 0, 0, 0, 1 |\n2, 0, 0, 0, 5 |\n0, 0, 0, 0, 6 |];\n"
    "rowsum = [3,0,2,1];\ncolsum = [2,1,1,0,2];\n",
}


def saved_game(*moves, position=None, game="Boats"):
    parameters, description = GAME_ID.split(":")
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", game)]
    records += [("CPARAMS", parameters), ("DESC", description)]
    records += [("STATEPOS", str(position or len(moves) + 1)), *(("MOVE", m) for m in moves)]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


def packed(text):
    deflater = zlib.compressobj(wbits=-15)
    data = base64.b64encode(deflater.compress(text.encode()) + deflater.flush()).decode()
    return f"https://example.org/penpa-edit/#m=solve&p={data}&a=x"


def penpa(
    top=1,
    left=1,
    numbers=(),
    symbols=(),
    grid="square",
    distance=1,
    corners=False,
    frame=False,
    margins=True,
):
    """REEF on a canvas of 9 by 9, with its tallies before or after the board, and its fleet."""

    def index(y, x):
        return (y + top + 2) * 13 + x + left + 2

    texts = {(y, -distance if left else 5): n for y, n in enumerate(REEF.rows)}
    texts |= {(-distance if top else 4, x): n for x, n in enumerate(REEF.cols)} | dict(numbers)
    drawn = [*REEF.grid, "", "", "<#>.<>.o"]
    shapes = {
        (y, x): ["o#<^>v~".index(symbol) + 1, "battleship_B", 1]
        for y, row in enumerate(drawn)
        for x, symbol in enumerate(row)
        if symbol != "."
    } | dict(symbols)
    layer = {
        "number": {index(*at): [str(n), 1, "1"] for at, n in texts.items()},
        "symbol": {index(*at): shape for at, shape in shapes.items()},
        "command_redo": None,
    }
    if corners:
        layer["numberS"] = {4 * (13 * 13 + at) + 3: n[:2] for at, n in layer.pop("number").items()}
    if frame:
        edges = [(index(y, x), 1) for y in (-1, 3) for x in range(-1, 4)]
        edges += [(index(y, x), 13) for y in range(-1, 3) for x in (-1, 4)]
        layer["lineE"] = {f"{13 * 13 + at},{13 * 13 + at + step}": 2 for at, step in edges}
    short = json.dumps(layer).replace('"number"', "zN").replace('"symbol"', "zY")
    ys, xs = [range(-1, 8)] * 2 if frame else (range(margins - 1, 4), range(margins - 1, 5))
    cells = [0, *(index(y, x) for y in ys for x in xs)]
    header = f"{grid},9,9,38,0,1,1,0,0,0,0,0,0,0,0,Title: MazZe%2C one,Author: Me,,,OFF,false"
    steps = json.dumps([after - before for before, after in pairwise(cells)])
    return packed("\n".join([header, "[]", "{}", short.replace("null", "zO"), "", steps, "[]"]))


@pytest.mark.parametrize("format", EXACT)
def test_written_and_read_as_specified(format):
    assert written(REEF, format) == EXACT[format]
    assert bare(read_one(EXACT[format])) == REEF


def test_course_files():
    arrows = "402112\n311203\n3210\n0M0000\n000000\n^000.0\n000000\n000000\n000S0v\n"
    letters = arrows.replace("^", "T").replace(".", "W").replace("v", "B")
    assert (written(COVE, "csc384"), written(COVE, "csc384-letters")) == (arrows, letters)
    assert read_one(arrows) == read_one(letters) == COVE
    ist = "ROW" + "\t2" * 10 + "\nCOLUMN" + "\t4\t0" * 5 + "\n2\nHINT\t0\t2\tC\nHINT\t9\t0\tL\n"
    puzzle = read_one(ist)
    assert (puzzle.cols[:2], puzzle.givens()) == ((4, 0), {(1, 3): "o", (10, 1): "<"})
    assert written(puzzle, "ist") == ist


def test_a_fathom_it_dump_places_the_solution():
    solution = ("<#>~~", "~~~~~", "o~~~^", "~~~~v")
    puzzle = replace(REEF, id="7", grid=("<....", "....~", ".....", "....."))
    lines = [
        " ".join(line.split())
        for line in written(puzzle, "fathom-it", solver=lambda _: [solution]).splitlines()
    ]
    assert {"Board ID: 7", "Hint: 1 4 Water 0", "Lmr.. 3", "....W 0", "21102"} <= set(lines)
    ships = ["PLACESHIP 3 0 0 E", "PLACESHIP 2 2 4 S", "PLACESHIP 1 2 0 S"]
    assert [line for line in lines if line.startswith("PLACESHIP")] == ships
    assert read_one("\n".join(lines)) == puzzle


ONE_LINE = PZPRV3.replace("\n", "/")
SCRAPED = {"puzzle": "battleships", "rows": 4, "cols": "5", "ships": "1 1 1 0"}
SCRAPED |= {"rlabels": [list("3021")], "clabels": [list("21102")]}
SCRAPED |= {"problem": [row.split() for row in COMPASS.splitlines()]}
SPELLINGS = [
    LINK.replace("puzz.link/p?battleship", "pzv.jp/p.html?type=editor&battleship_edit"),
    LINK.replace("ship/", "ship/v:odd/c/").replace("/21o/31s", "/12o/3:111"),
    LINK.partition("?")[2],
    f"Sunday's puzzle\n\nTry [this one]({LINK}).",
    "https://puzz.link/p?" + quote(LINK.partition("?")[2], safe=""),
    ONE_LINE,
    "https://puzz.link/p?" + quote(ONE_LINE),
    "v:odd\n" + PZPRV3.replace("pzprv3", "pzprv3.1").replace("\n3 3", "\nc3 3") + "history:{/\n",
    "https://puzz.link/p?v:/" + ONE_LINE,
    PZPRV3.partition(". . . . . \n")[0],
    GAME_ID.replace("f3", "f3dhS"),
    "https://example.org/boats.html#" + quote(GAME_ID),
    saved_game(),
    JANKO.replace("[", "").replace("]", ""),
    JANKO.replace("[rlabels]\n3 0 2 1\n[clabels]\n2 1 1 0 2", f"[solution]\n{COMPASS}- - - - -"),
    f'<html>\n<script id="data" type="application/x-janko">\n{JANKO}</script>\n</html>',
    json.dumps({"file": "1", "data": SCRAPED}),
    json.dumps({"count": 1, "data": {"1_4x5": {"source": "", "problem": EXACT["puzzlekit"]}}}),
    ":- module(x, []).\n/* problem(2). */ " + EXACT["prolog"].replace("(1,", "('a.% b', % c"),
    json.dumps([REEF.to_json() | {"other": [{}], "rows": [3.0, 0, 2, 1]}], indent=2),
    "// a comment\n" + json.dumps(REEF.to_json()),
    "%* size(1,1). *%\n" + written(REEF, "lp"),
    penpa(),
    penpa(top=0, left=0),
]


@pytest.mark.parametrize("text", SPELLINGS, ids=range(len(SPELLINGS)))
def test_another_spelling(text):
    assert bare(read_one(text)) == REEF
    assert bare(read_one(("\n" + text).replace("\n", "\r\n").encode("utf-16"))) == REEF


def test_defaults():
    assert read_one("https://puzz.link/p?battleship/4/3").fleet == (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
    assert read_one("battleship/4/3///c").rows == (None,) * 3
    assert read_one("2f2:1,-,0,1,").fleet == (2, 1, 1)
    assert read_one("data(small, [2,0], [1,1], [2]).") == Puzzle(
        (2, 0), (1, 1), (2,), ("..",) * 2, "small"
    )


def test_a_drawing_gives_its_names_and_says_where_the_fleet_came_from():
    notes = []
    assert read_one(penpa(), note=notes.append) == replace(REEF, title="Maze, one", author="Me")
    assert "drawn beside the board" in notes[0]


def test_a_saved_game_gives_the_marks_up_to_its_position():
    moves = ["P0,1,4,2,-,W", "P1,1,1,3,W,B", "P2,2,2,2,*,-", "P0,0,4,3,*,B"]
    assert read_one(saved_game(*moves, position=4)).marks == (".....", "~*~~.", ".*.~.", ".....")
    assert read_one(saved_game("S" + "W" * 20)).marks == ("...~~", "~~~~.", ".~~~.", "~~~~.")


REFUSALS = [
    (LINK.replace("31s", "22u"), "shaped ships"),
    (LINK.replace("31s", "31k"), "shaped ships"),
    (LINK.replace("354", "754"), "shaped ships"),
    (LINK.replace("/3/11g/21o/31s", "//p"), "pentominoes"),
    (LINK.replace("battleship", "retroships"), "Retrograde"),
    (LINK.replace("battleship", "nurikabe"), "not Battleships"),
    (LINK.replace("/3/11g/21o/31s", ""), "fleet is empty"),
    (LINK.replace("/31s", ""), "expected 3 ships"),
    (LINK.replace("j2", "j"), "stops after 19 of 20 cells"),
    (LINK.replace("j2", "j22"), "more cells"),
    ("https://example.org/abc", "never fetched"),
    (PZPRV3.replace("21o", "22u"), "shaped ships"),
    (PZPRV3.replace("0 . . . . 0", "0 . . . 0"), "expected 5 cells"),
    (JANKO.replace("battleships", "battledigit"), "Digital"),
    (JANKO.replace("battleships", "battleretro"), "Retrograde"),
    (JANKO.replace("battleships", "battlemines"), "Minesweeper"),
    (EXACT["puzzlekit"].replace("x", "2"), "Minesweeper"),
    ("6x6f3dh,3,2,1#12345", "random seed"),
    (GAME_ID + "B", "21 cells"),
    (saved_game(game="Mines"), "not Boats"),
    (saved_game("P0,0,5,0,*,B"), "off the board"),
    (penpa(numbers={(1, 1): 2}), "Minesweeper"),
    (penpa(numbers={(0, 5): 1}), "different numbers"),
    (penpa(symbols={(1, 1): [1, "battleship_B+", 1]}), "shaped ships"),
    (penpa(grid="hex"), "not square"),
    (penpa()[:-60], "stops too soon"),
    (packed("7,7,38,0\n[]"), "first version"),
    (packed("square,1"), "not a Penpa+ drawing"),
    (EXACT["prolog"].replace("[1,1]", "[0,1]"), "off the 4x5 board"),
    (EXACT["prolog"].replace("[1,2]", "[1,1]"), "two different pieces"),
    (EXACT["dzn"].replace("3, 7", "3, 8"), "unknown symbol"),
    (written(REEF, "lp") + "#script (python)\n#end.", "unexpected"),
    (written(REEF, "lp") + "tally(row(1),2) :- size(4,5).", "unexpected"),
    (written(REEF, "lp") + "tally(row(1),2).", "contradicts"),
    (json.dumps(REEF.to_json() | {"rows": [True, 0, 2, 1]}), "whole number"),
    (json.dumps(REEF.to_json() | {"grid": "...."}), "must be a list"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refused_by_name(text, cause):
    assert cause in error_of(text).cause


@pytest.mark.parametrize(
    ("format", "old", "new", "line"),
    [
        ("pzprv3", "2 6", "2 x", 12),
        ("janko", "o - -", "o -", 13),
        ("puzzlekit", "3 0 2 1", "3 0 2", 3),
        ("prolog", "[3,0", "[3;0", 3),
        ("dzn", "2, 0, 0", "2, 0", 8),
    ],
)
def test_an_error_shows_its_line(format, old, new, line):
    text = "\n% comment\n" + EXACT[format].replace(old, new)
    error = error_of(text)
    assert (error.source, error.line) == ("input", line + 2)
    assert new in error.excerpt


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (LINK, LINK[:-9]),
        (LINK, "something else"),
        (GAME_ID, GAME_ID[:20]),
        (EXACT["prolog"], EXACT["prolog"][:-4]),
        (PZPRV3, PZPRV3[:50]),
        (JANKO, JANKO.replace("w m", "q m")),
        (json.dumps(REEF.to_json()), '{"rows": [1, 2'),
        (json.dumps(REEF.to_json()), '{"rows": "open'),
        (json.dumps(REEF.to_json()), "[1, 2]"),
        (json.dumps(REEF.to_json()), "nonsense"),
    ],
    ids=range(10),
)
def test_one_bad_entry_does_not_stop_the_rest(good, bad):
    first, error, last = everything(f"{good}\n{bad}\n{good}")
    assert bare(first) == bare(last) == REEF
    assert 0 <= error.line - good.count("\n") - 2 <= bad.count("\n")


def test_two_readings_need_a_choice():
    text = written(COVE, "text") + LINK
    assert "--from puzzlink or --from text" in error_of(text).advice
    assert read_one(text, format="text") == COVE


@pytest.mark.parametrize("format", sorted(set(READABLE) - {"puzzlink"}))
def test_the_wrong_format_is_an_error(format):
    assert error_of(LINK, format=format).source == "input"
