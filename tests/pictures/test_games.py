"""Games in progress: what is there is read, and the marks are told from the givens."""

import json
from dataclasses import replace
from random import Random

import pytest

from fathom_asp import parse
from fathom_asp.model.puzzle import marked_cells, whole, with_symbols
from fathom_asp.pictures import readings
from tests.aide.puzzles import PLACEMENT
from tests.cli.running import invoke
from tests.pictures.drawing import Style, game_style, picture
from tests.pictures.puzzles import made_up, part_played

APP = Style(water="tinted waves", mark_water="tint", pixels=40)
LOOKS = {
    "colour": replace(APP, mark_hull=(40, 90, 200), met="struck", found="crossed"),
    "shaded givens": replace(
        APP, given_dress="ground", met="greyed", found="greyed", piece_size=0.66
    ),
    "locks": replace(APP, given_dress="lock", met="ticked", found="struck", piece_size=0.7),
    "dots": replace(APP, given_dress="dot", ruling="tiles", cell=(225, 225, 225), format="JPEG"),
}


@pytest.fixture(scope="module")
def solved():
    return made_up(Random(2), (8, 8, 4))


@pytest.fixture(scope="module")
def game(solved):
    """The top half is finished, and below it a ship's cell is marked as water."""
    puzzle, solution = solved
    free = [mark for mark in marked_cells(solution) if mark[0] not in puzzle.givens()]
    wrong = next(cell for cell, symbol in free if cell.row > 5 and symbol != "~")
    marks = [*(mark for mark in free if mark[0].row < 5), (wrong, "~")]
    return replace(puzzle, marks=with_symbols(("." * 8,) * 8, marks)), wrong


@pytest.mark.parametrize("name", LOOKS)
def test_marks_are_told_by_their_look_and_a_mistake_is_left_as_it_is(game, name):
    [reading] = readings(picture(game[0], LOOKS[name]))
    assert (reading.puzzle, reading.problem, reading.guess) == (game[0], None, None)
    assert not any("corrected" in note for note in reading.notes)


@pytest.mark.parametrize("size", [1, 0.75])
def test_a_rounded_square_is_no_middle(size):
    game = replace(PLACEMENT, marks=("*.....", "......", "......", "...*..", "...*..", "......"))
    assert [r.puzzle for r in readings(picture(game, mark_size=size, pixels=40))] == [game]


@pytest.mark.parametrize("water", ["tint", "dot"])
def test_a_board_that_is_nearly_all_water(solved, water):
    puzzle, solution = solved
    blank = [cell for cell, symbol in marked_cells(solution) if symbol != "~"][:5]
    shown = replace(puzzle, grid=with_symbols(solution, ((cell, ".") for cell in blank)))
    [reading] = readings(picture(shown, water=water, surround="tight", tally_dress="badges"))
    assert reading.puzzle == shown


def test_a_few_pale_givens_on_a_blue_board_do_not_make_the_rest_water(solved):
    style = Style(cell=(150, 190, 240), sea=(235, 235, 235), water="tint")
    assert [reading.puzzle for reading in readings(picture(solved[0], style))] == [solved[0]]


def test_random_games_are_nearly_all_read():
    exact = 0
    for seed in range(6):
        random = Random(seed)
        style = game_style(random)
        game, _ = part_played(random, *made_up(random, (6, 6, 3)), mistake=seed % 2)
        [reading] = readings(picture(game, style))
        exact += whole(reading.puzzle) == whole(game) and not reading.problem
    assert exact >= 5


def test_convert_gives_the_position_and_it_is_read_back(game, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(picture(game[0], LOOKS["colour"]))
    fields = json.loads(invoke("convert", path, "--to", "json").stdout)
    assert (fields["grid"], fields["position"]) == ([*game[0].grid], [*game[0].marks])
    del fields["marks"]
    assert parse(fields) == game[0]


def test_where_nothing_tells_them_apart_hint_guesses_aloud_and_finds_the_mistake(tmp_path):
    game = replace(PLACEMENT, marks=("~.~...", "..~...", *["......"] * 4))
    (path := tmp_path / "shot.png").write_bytes(picture(game, water="tint"))
    hint, plain = invoke("hint", path, "--json"), invoke("convert", path, "--to", "json")
    assert json.loads(hint.stdout)["mistakes"] == [[1, 1]]
    assert "taken as given are r6c2" in hint.stderr and "corrected" not in hint.stderr
    assert parse(plain.stdout) == whole(game) and "game in progress" in plain.stderr


def test_games_drawn_by_others(shared):
    folder = shared / "pictures" / "in-progress"
    for name, fields in json.loads((folder / "expected.json").read_bytes()).items():
        [reading] = readings((folder / name).read_bytes())
        assert [*whole(reading.puzzle).grid] == fields["grid"], name
        assert [*reading.game.grid] == fields["givens"], name


def test_marks_that_are_bolder_than_the_givens_get_a_warning(game):
    def warned(style):
        [reading] = readings(picture(game[0], style))
        return any("check the givens" in note for note in reading.notes)

    assert warned(replace(APP, hull=(150, 150, 150), mark_hull=(0, 0, 0)))
    assert not warned(LOOKS["colour"])
