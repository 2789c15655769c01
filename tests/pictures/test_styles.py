"""Puzzles drawn in made-up styles are read back."""

import json
from dataclasses import replace
from random import Random

import pytest

from fathom_asp import generate, render
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.pictures import readings
from tests.pictures.drawing import Style, picture, random_style
from tests.pictures.puzzles import made_up

DARK = Style(paper=(20, 22, 30), cell=(44, 48, 60), ink=(230, 230, 240), hull=(240, 180, 60))
FEATURES = {
    "dark tiles": replace(DARK, ruling="tiles", water="tint", sea=(30, 70, 130), sides="lrtb"),
    "small JPEG": Style(pixels=16, format="JPEG", water="cross", tally_dress="greyed"),
    "turned": Style(turn=-6, format="WEBP", ruling="dashes", frame=7, water="faint dot"),
    "tilted scan": Style(tilt=0.08, grain=4, format="JPEG", finish="outlined", fleet="upright"),
    "cropped": Style(surround="tight", sides="lt", frame=4, finish="dotted", format="GIF"),
    "window": Style(surround="window", tally_dress="labelled", on_sea=True, pointed=True),
    "solution beside": Style(surround="solution", fleet="whole", finish="hollow"),
    "tallies in cells": Style(tally_dress="cells", ruling="chequers", fleet="counted"),
    "tally tiles apart": replace(DARK, ruling="tiles", tally_dress="badges", tally_gap=0.85),
    "badges": Style(tally_dress="badges", sides="lb", fleet="squares", fleet_beside=True),
}


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_is_read_exactly(name):
    puzzle, solution = made_up(Random(name), (7, 9, 3))
    [reading] = readings(picture(puzzle, FEATURES[name], solution))
    assert (reading.puzzle, reading.problem, reading.notes) == (puzzle, None, ())


def test_random_styles_are_nearly_all_read_and_none_silently_misread():
    exact = 0
    for seed in range(8):
        random = Random(seed)
        style = random_style(random)
        puzzle, solution = made_up(random, random.choice([(6, 6, 3), (8, 8, 4), (10, 10, 4)]))
        try:
            [reading] = readings(picture(puzzle, style, solution))
        except InputError:
            continue
        exact += reading.puzzle == puzzle and not reading.problem
        assert reading.puzzle == puzzle or reading.problem or reading.cells or reading.lines, seed
    assert exact >= 7


def test_a_table_with_empty_cells_opposite_the_tallies(puzzle):
    grid = (*(row + "." for row in puzzle.grid), "." * (puzzle.width + 1))
    table = replace(puzzle, rows=(*puzzle.rows, None), cols=(*puzzle.cols, None), grid=grid)
    data = picture(table, sides="lt", tally_dress="cells")
    assert [reading.puzzle for reading in readings(data)] == [puzzle]


def test_two_digit_and_hidden_tallies():
    puzzle, _ = made_up(Random(1), (15, 15, 5), hidden=4)
    assert 12 in puzzle.rows
    assert [r.puzzle for r in readings(picture(puzzle, hidden="?", pixels=22))] == [puzzle]


@pytest.mark.parametrize("drawing", ["pieces", "counted"])
def test_an_unusual_fleet_is_read_from_its_drawing(drawing):
    grid = ("<..>..", "......", "<.>.o.", "......", "<.>.o.", "......")
    puzzle = Puzzle((4, 0, 4, 0, 4, 0), (3, 3, 3, 1, 2, 0), (4, 3, 3, 1, 1), grid)
    assert [r.puzzle for r in readings(picture(puzzle, fleet=drawing))] == [puzzle]


@pytest.mark.parametrize("fleet", [(3, 1), (2, 2, 2), (3, 3, 3, 1), (3, 3, 3, 3)])
def test_a_small_or_uniform_fleet_is_read_back_from_our_own_picture(fleet, tmp_path):
    puzzle = generate(size=(8, 8), fleet=fleet, level="basic", seed=1)
    render(puzzle, path := tmp_path / "own.png")
    assert [r.puzzle.fleet for r in readings(path.read_bytes()) if not r.problem] == [fleet]


def test_a_game_in_which_water_outnumbers_blank_cells():
    puzzle, solution = made_up(Random(2), (8, 8, 4))
    game = replace(puzzle, grid=(*solution[:6], *puzzle.grid[6:]))
    assert [r.puzzle for r in readings(picture(game, water="tint"))] == [game]


@pytest.mark.parametrize("source", ["boats", "logicpuzzle", "penpa", "pzpr"])
def test_other_programs_drawings(shared, source):
    folder = shared / "pictures" / source
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for name in ("05.png", "07.png"):
        [reading] = readings((folder / name).read_bytes())
        assert reading.puzzle.to_json() == expected[name]
