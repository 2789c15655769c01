"""Puzzles made to a wish for their solving path, and the path that `rate` reports."""

import re
from random import Random

import pytest

from fathom_asp import Puzzle, explain, generate, load_rulebook, rate
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import ships_on
from fathom_asp.proofs.explanation import size_of
from fathom_asp.rendering.charts import draw_path
from fathom_asp.rendering.terminal import Style
from fathom_asp.setter import cores, steering
from fathom_asp.setter.cores import all_cores, cores_for, set_on
from fathom_asp.setter.grading import graded
from fathom_asp.setter.orders import Order, blank_puzzle
from fathom_asp.setter.sites import Surveyor
from fathom_asp.setter.techniques import DRILLS, crux_keys, drill_key
from fathom_asp.study.examples import example_of
from tests.setter.support import HARBOUR, count, made

BOOK = load_rulebook()
CLASSIC = blank_puzzle(10, 10, None)


@pytest.mark.parametrize(("crux", "stock"), [("last-gap", True), ("only-berths", False)])
def test_a_crux_is_needed_between_an_easy_opening_and_an_easy_run_home(monkeypatch, crux, stock):
    if not stock:
        monkeypatch.setattr(steering, "cores_for", lambda *_: [])
    puzzle = generate("6x6", crux=crux, seed=1 if stock else 2)
    assert count(puzzle) == 1
    assert explain(puzzle, DRILLS[crux], rulebook=load_rulebook(without=crux)).status == "stuck"
    rating = rate(puzzle)
    assert rating.to_json()["crux"] == crux and rating.crux in rating.path
    assert rating.path[0].level == rating.path[-1].level == "basic"
    bars, _, pointer, _ = draw_path(rating, Style(False, False)).splitlines()[-4:]
    assert bars[pointer.index("^")] == "#"


def test_rate_names_a_crux_only_if_its_level_sticks_without_it():
    for puzzle in (made("placement", (6, 6), 0), made("placement", (7, 5), 4), HARBOUR):
        rating = rate(puzzle)
        needed = {
            stride.technique
            for stride in rating.path
            if stride.level == rating.level
            and stride.effort > 1
            and explain(
                puzzle, rating.level, rulebook=load_rulebook(without=stride.technique)
            ).status
            == "stuck"
        }
        assert rating.crux.technique in needed if needed else rating.crux is None


def test_a_technique_is_known_by_the_name_that_rate_prints():
    named = [technique for technique in BOOK if technique.key in DRILLS]
    assert [drill_key(technique.name, BOOK) for technique in named] == [t.key for t in named]


def test_a_score_and_a_length_are_met():
    puzzle = generate("6x6", score="28-33", max_words=90, seed=1)
    assert 28 <= rate(puzzle).score <= 33 and size_of(explain(puzzle).steps).words <= 90


def test_a_wish_that_is_not_met_in_time_is_named():
    def progress(tries):
        if tries > 2:
            raise OutOfTime("out of time")

    with pytest.raises(OutOfTime, match=r"at most 3 words.*the shortest proof had \d+ words"):
        generate("4x4", "basic", max_words=3, seed=1, progress=progress)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"crux": "luck"}, "no technique 'luck'"),
        ({"crux": "overlap", "level": "expert"}, "is of level placement"),
        ({"crux": "exact-fit"}, "the crux of none"),
        ({"crux": "draining-cell"}, "--without starving-berth"),
        ({"crux": "fleet-total", "max_hidden": 0}, "some must be hidden"),
        ({"crux": "overlap", "score": "60-70"}, "scores 25 to 50"),
        ({"score": "easy"}, "as in 40-55"),
        ({"score": (60, 40)}, "the lower first"),
        ({"max_words": -1}, "max_words"),
        ({"hidden": 4, "max_hidden": 2}, "at most 2"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        generate("6x6", seed=1, **options)


SHORT_CUTS = [t for t in BOOK if t.within]


@pytest.mark.parametrize("technique", SHORT_CUTS, ids=lambda t: t.key)
def test_a_short_cut_gives_nothing_that_its_wider_technique_does_not(technique):
    puzzle = example_of(technique).puzzle

    def reached(*keys):
        basic = [t.key for t in BOOK if t.level == "basic" and t.key not in technique.within]
        board = propagate(Tiers(puzzle, "placement", Deadline(), BOOK.restricted([*basic, *keys])))
        return board.board.marks

    own = reached(technique.key)
    assert own - Frame(puzzle).start.marks
    for wider in technique.within:
        assert not own - reached(wider), wider


def test_every_technique_that_can_be_a_crux_has_cores():
    keys = {core.technique for core in all_cores()}
    assert crux_keys(BOOK).keys() <= keys <= DRILLS.keys()
    assert len(cores_for(keys, CLASSIC, 3)) == len(all_cores())


@pytest.mark.parametrize("key", ["fleet-total", "block-packing", "rival-needs", "ship-trial"])
def test_a_core_keeps_its_crux_on_another_board(monkeypatch, key):
    monkeypatch.setattr(cores, "_SETTINGS", 20)
    blank, random = blank_puzzle(11, 12, (5, *CLASSIC.fleet)), Random(1)
    core = min(cores_for([key], blank, 3), key=lambda core: len(core.cells))
    site = set_on(core, Frame(blank), random)
    assert sorted(ship.length for ship in ships_on(site.layout)) == sorted(blank.fleet)
    surveyor = Surveyor(Order(blank, DRILLS[key], BOOK, crux=key), random, Deadline())
    assert surveyor._weighed(site) == (0, site)


def test_a_graded_set_rises_and_varies_its_cruxes():
    plan = graded(Order(CLASSIC, "basic", BOOK, max_hidden=3), "cases", 24, 7)
    levels = ["basic"] * 4 + ["placement"] * 8 + ["expert"] * 8 + ["cases"] * 4
    assert [level for level, _ in plan] == levels
    assert len({crux for _, crux in plan}) >= 20


def test_the_only_crux_that_suits_a_board_comes_once():
    plan = graded(Order(blank_puzzle(6, 6, None), "expert", BOOK, max_hidden=3), "expert", 3, 1)
    assert [crux is None for _, crux in plan] == [False, True, True]


def test_an_id_follows_the_clues():
    one, other = (generate("5x5", "basic", seed=3, keep=cell) for cell in ("r1c1", "r2c2"))
    assert one.grid != other.grid and one.id != other.id
    assert re.fullmatch(r"5x5-basic-\w{6}-3-1", one.id)


def test_a_crux_may_be_told_within_another_technique_s_step():
    puzzle = generate("7x7", seed=7)
    rating = rate(puzzle)
    assert rating.crux.technique == "starving-berth"
    assert "starving-berth" not in {step.technique for step in explain(puzzle).steps}
    assert rating.crux in rating.path and "starving-berth" in rating.to_json()["techniques"]
    assert "starve" in explain(puzzle).steps[int(rating.crux.step) - 1].text


def test_no_other_step_does_the_work_of_a_crux_that_is_switched_off():
    grid = ["o...........", "........~...", "............", "...>........", "...........~"]
    cols = [1, 0, 1, 2, 1, 0, 4, 0, 1, 3, 0, 1]
    puzzle = Puzzle([4, 2, 3, 3, 2], cols, [4, 3, 2, 2, 1, 1, 1], grid)
    assert rate(puzzle).crux.technique == "overlap"
    book = load_rulebook(without="overlap")
    assert explain(puzzle, level="placement", rulebook=book).status == "stuck"
