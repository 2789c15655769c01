"""What must be true of every tier, on random small boards with several solutions."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fathom_asp.engine.rounds import NO_SEARCH
from fathom_asp.engine.solver import Program, rule_text
from fathom_asp.engine.terms import value
from fathom_asp.engine.tiers import TIERS
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.position import Fact, grid_facts
from tests.techniques.soundness import (
    Truth,
    all_offers,
    ambiguous_puzzle,
    check_puzzle,
    new_tiers,
    revealed,
)

generators = st.integers(0, 2**32).map(random.Random)


@pytest.mark.parametrize("traceable", [False, True])
@settings(max_examples=12)
@given(rng=generators)
def test_every_offer_holds_in_every_solution(traceable, rng):
    check_puzzle(rng, ambiguous_puzzle(rng), traceable)


@settings(max_examples=5)
@given(rng=generators)
def test_a_round_has_exactly_one_model(rng):
    puzzle = ambiguous_puzzle(rng)
    grids = Truth(puzzle).grids
    tiers = new_tiers(puzzle)
    tiers.settle(grid_facts(puzzle.grid))
    for tier in TIERS:
        rules = map(rule_text, ("board", "modes/round", *tier.files))
        texts = (*rules, puzzle_facts(puzzle), tiers.snapshot().text())
        program = Program(texts, (*NO_SEARCH, "--models=2"), tiers.deadline)
        asks = program.literals("ask", 1).values()
        known = {value(atom)[1]: lit for atom, lit in program.literals("known", 1).items()}
        # Two solutions revealed at once make a broken position, which has one model too.
        for count in (0, 1, 1, 2):
            shown = (revealed(rng, puzzle, rng.choice(grids), 0.3) for _ in range(count))
            position = set().union(*shown)
            pinned = (lit if fact in position else -lit for fact, lit in known.items())
            models = program.all_models([*asks, *pinned])
            assert models is not None
            assert len(models) == 1


def turned(puzzle):
    """The puzzle after a quarter turn clockwise."""
    pieces = str.maketrans("^>v<", ">v<^")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle.grid[::-1], strict=True)]
    return replace(puzzle, rows=puzzle.cols, cols=puzzle.rows[::-1], grid=grid)


def mirrored(puzzle):
    """The puzzle with left and right swapped."""
    grid = [row[::-1].translate(str.maketrans("<>", "><")) for row in puzzle.grid]
    return replace(puzzle, cols=puzzle.cols[::-1], grid=grid)


def moved(fact, move):
    kind, subject = fact
    if isinstance(subject, Cell):
        return Fact(kind, move(subject))
    return Fact(kind, Berth.between(move(subject.cells[0]), move(subject.cells[-1])))


@settings(max_examples=5)
@given(rng=generators)
def test_no_technique_favours_a_direction(rng):
    puzzle = ambiguous_puzzle(rng)
    position = revealed(rng, puzzle, rng.choice(Truth(puzzle).grids), 0.25)
    offers = all_offers(puzzle, position)
    for image, move in (
        (turned(puzzle), lambda cell: Cell(cell.col, puzzle.height + 1 - cell.row)),
        (mirrored(puzzle), lambda cell: Cell(cell.row, puzzle.width + 1 - cell.col)),
    ):
        seen = all_offers(image, {moved(fact, move) for fact in position})
        assert seen == {(key, moved(fact, move)) for key, fact in offers}
