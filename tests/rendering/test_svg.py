import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from fathom_asp.model.puzzle import SYMBOLS, UNKNOWN
from fathom_asp.rendering.look import CELL, OUTLINES, PALETTE
from fathom_asp.rendering.picture import draw_svg
from tests.rendering.boards import ANSWER, AWKWARD, EVERY_GIVEN, HARBOUR, blank

SVG = "{http://www.w3.org/2000/svg}"
SYMBOL_OF = {f"#piece-{outline.name}": symbol for symbol, outline in OUTLINES.items()}


def pieces(svg):
    """Each piece as its symbol, colour, and the numbers of its transform."""
    for use in ElementTree.fromstring(svg).iter(f"{SVG}use"):
        numbers = [float(number) for number in re.findall(r"[\d.]+", use.get("transform"))]
        yield SYMBOL_OF[use.get("{http://www.w3.org/1999/xlink}href")], use.get("color"), numbers


def read_grid(svg, puzzle):
    rows = [[UNKNOWN] * puzzle.width for _ in puzzle.rows]
    for symbol, _, (x, y, *scale) in pieces(svg):
        if not scale:
            rows[int(y / CELL)][int(x / CELL)] = symbol
    return tuple("".join(row) for row in rows)


def texts(svg):
    return list(ElementTree.fromstring(svg).iter(f"{SVG}text"))


def test_every_given_is_drawn_in_its_cell_as_it_was_given():
    assert read_grid(draw_svg(EVERY_GIVEN), EVERY_GIVEN) == EVERY_GIVEN.grid


def test_solution_is_drawn_with_the_givens_set_apart():
    svg = draw_svg(HARBOUR, ANSWER)
    assert read_grid(svg, HARBOUR) == ANSWER
    colours = Counter(colour for _, colour, numbers in pieces(svg) if len(numbers) == 2)
    assert (colours[PALETTE["given_ship"]], colours[PALETTE["found_ship"]]) == (2, 8)


def test_tallies_stand_right_and_below():
    labels = texts(draw_svg(EVERY_GIVEN))
    assert [label.text for label in labels if float(label.get("x")) > 8 * CELL] == ["12", "?"]
    below = [label.text for label in labels if float(label.get("y")) > 2 * CELL]
    assert below == ["?", "0", "1", "10", "1", "1", "1", "1"]


def test_fleet_is_pictured_longest_first():
    pictured = [symbol for symbol, _, numbers in pieces(draw_svg(HARBOUR)) if len(numbers) == 3]
    assert "".join(pictured) == "<#><><>ooo"


def test_long_ships_and_crowds_carry_numbers():
    labels = {label.text for label in texts(draw_svg(blank(20, 20, fleet=(7,) + (1,) * 30)))}
    assert {"7", "× 30"} <= labels


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("<script>&amp;</script>", "<script>&amp;</script>"),
        ("a\x00b\x1b\ud800\uffff", r"a\x00b\x1b\ud800\uffff"),
        ("two\nlines", "two lines"),
        ("海戦\u3000Бой", "海戦 Бой"),
    ],
)
def test_a_title_stays_text(title, shown):
    svg = draw_svg(replace(HARBOUR, title=title, author=title)).encode()
    assert [label.text for label in texts(svg)[:2]] == [shown, f"by {shown}"]


def test_a_long_title_is_cut_and_leaves_the_picture_its_size():
    short, long = (draw_svg(blank(10, 10, title="W" * length)) for length in (1, 5000))
    assert texts(long)[0].text.endswith("W…")
    assert ElementTree.fromstring(long).get("width") == ElementTree.fromstring(short).get("width")


@pytest.mark.parametrize("puzzle", AWKWARD)
def test_awkward_boards_are_well_formed(puzzle):
    assert read_grid(draw_svg(puzzle), puzzle) == puzzle.grid


def test_the_look_covers_every_symbol_within_its_cell():
    assert set(OUTLINES) == set(SYMBOLS) - {UNKNOWN}
    for outline in OUTLINES.values():
        for word in outline.path.split():
            assert word in "MLCZ" or 0 <= float(word) <= CELL
