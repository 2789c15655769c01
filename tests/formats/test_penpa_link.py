"""What Penpa+ needs of a link, and our own reader does not look at."""

import base64
import json
import zlib
from dataclasses import replace

import pytest

from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from tests.formats.support import read_one, solved, written

PIER = Puzzle((3, 0, None), (1, 1, 2, 0), (3, 1), ("<...", "...~", "...."))


def unpacked(puzzle, solver=solved):
    """The lines of the drawing, and the answer."""
    start, *parts = written(puzzle, "penpa", solver).strip().split("&")
    assert start == "https://swaroopg92.github.io/penpa-edit/#m=solve"
    assert [part[:2] for part in parts] == ["p=", "a="]
    drawing, answer = (zlib.decompress(base64.b64decode(part[2:]), -15).decode() for part in parts)
    return drawing.split("\n"), answer


def header(height, width, fleet):
    puzzle = Puzzle([None] * height, [None] * width, fleet, ["." * width] * height)
    return unpacked(puzzle, lambda _: [puzzle.grid])[0][0].split(",")


def test_the_answer_is_the_pieces_that_are_not_given_sorted_as_text():
    assert unpacked(PIER)[1] == '[[],[],[],[],[],["31,2D","32,5D","50,1D"]]'
    tall = Puzzle((1, *[0] * 13, 1), (2,), (1, 1), (".",) * 15)
    assert unpacked(tall)[1] == '[[],[],[],[],[],["105,1D","21,1D"]]'


def test_it_opens_with_the_ship_tool_and_checks_only_ships():
    lines, _ = unpacked(PIER)
    assert len(lines) == 19
    assert lines[1:3] == ["[1,3,1,0]", '["1","2","1"]~"combi"~["battleship",""]']
    assert (lines[7], lines[17]) == ('{"sol_battleship":true}', '["battleships"]')


def test_a_hidden_tally_is_left_blank():
    numbers = json.loads(unpacked(PIER)[0][3])["number"]
    assert "".join(text for text, *_ in numbers.values()) == "112030"


@pytest.mark.parametrize(
    ("height", "width", "canvas"),
    [
        (8, 10, "11,11,38,0,1,1,456,456,112,112"),
        (3, 3, "4,6,38,0,1,1,190,266,115,115"),
        (3, 4, "5,6,38,0,1,1,228,266,220,220"),
        (4, 3, "4,7,38,0,1,1,190,304,307,307"),
    ],
)
def test_the_canvas_is_centred_on_a_cell_a_corner_or_an_edge(height, width, canvas):
    assert header(height, width, [1])[1:11] == canvas.split(",")


@pytest.mark.parametrize(("width", "fleet"), [(50, [1] * 625), (50, [25] * 50), (1, [50])])
def test_the_largest_fleets_stay_within_the_limits_of_the_site(width, fleet):
    across, down, size = map(int, header(50, width, fleet)[1:4])
    assert max(across, down) <= 100 and size >= 12


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("a, b", "a%2C b"),
        ("5%2C", "5&#37;2C"),
        ("<b>&amp;", "&lt;b&gt;&amp;amp;"),
        ("Puzzle zN zZ", "Puzzle zZN zZZ"),
    ],
)
def test_a_name_stays_text(name, stored):
    puzzle = replace(PIER, title=name, author=name)
    assert unpacked(puzzle)[0][0].split(",")[15:17] == [f"Title: {stored}", f"Author: {stored}"]
    assert read_one(written(puzzle, "penpa")) == puzzle


@pytest.mark.parametrize(
    ("puzzle", "solver", "cause"),
    [
        (replace(PIER, fleet=(4,)), solved, "no solution"),
        (Puzzle((1,), (None, None), (1,), ("..",)), solved, "several solutions"),
        (PIER, None, "no solver"),
    ],
)
def test_there_is_no_link_without_one_answer(puzzle, solver, cause):
    with pytest.raises(InputError, match=cause):
        written(puzzle, "penpa", solver)
