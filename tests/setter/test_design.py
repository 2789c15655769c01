"""Puzzles from a setter's own layout, with clues placed to order."""

import re
from dataclasses import replace

import pytest

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.setter import workshop
from fathom_asp.setter.generating import generate
from fathom_asp.setter.symmetry import fingerprint
from fathom_asp.setter.techniques import technique_level
from fathom_asp.setter.workshop import OutOfReach
from tests.enumerator import solutions
from tests.setter.support import HARBOUR, TWINS, count, finishes, made, put

[ANSWER] = solutions(HARBOUR)


def turned(puzzle):
    """A quarter turn clockwise."""
    pieces = str.maketrans("<^>v", "^>v<")
    grid = ["".join(column).translate(pieces) for column in zip(*puzzle.grid[::-1], strict=True)]
    return Puzzle(puzzle.cols, puzzle.rows[::-1], puzzle.fleet, grid)


def flipped(puzzle):
    grid = [row.translate(str.maketrans("^v", "v^")) for row in puzzle.grid[::-1]]
    return replace(puzzle, rows=puzzle.rows[::-1], grid=grid)


def test_all_eight_views_are_one_puzzle_and_any_changed_clue_makes_another():
    puzzle = Puzzle((2, None, 1), (1, 1, 0, None), (2, 1), ("<...", "...v", "~..."), title="A")
    views = [puzzle]
    for _ in range(3):
        views.append(turned(views[-1]))
    views += list(map(flipped, views))
    assert len(set(views)) == 8 and len(set(map(fingerprint, views))) == 1
    others = [
        put(puzzle, (1, 1), ">"),
        put(puzzle, (3, 1), "."),
        replace(puzzle, fleet=(1, 1, 1)),
        replace(puzzle, rows=(2, 0, 1)),
        replace(puzzle, rows=puzzle.rows[::-1]),
    ]
    assert len({fingerprint(other) for other in [puzzle, *others]}) == 6


@pytest.mark.parametrize("level", ["basic", "placement"])
def test_a_puzzle_serves_as_the_layout_of_another(level):
    source = made("placement", (6, 6), 0)
    puzzle = generate(level=level, layout=source, seed=1)
    assert solutions(puzzle) == solutions(source)
    assert explain(puzzle).level == level


def test_a_layout_out_of_reach_names_the_levels_that_it_reached():
    lone = Puzzle((1, 0), (1, 0), (1,), ("..", ".."))
    with pytest.raises(OutOfReach, match=r"tallies alone.* It reached level basic\."):
        generate(level="expert", layout=lone, seed=1)


def test_a_layout_that_needs_more_givens_says_so():
    with pytest.raises(OutOfReach, match=r"at most 0 givens[\s\S]*Allow more givens"):
        generate(level="basic", layout=put(TWINS, (1, 1), "o"), max_givens=0, seed=1)


@pytest.mark.parametrize("symmetry", ["rotational", "mirror"])
@pytest.mark.parametrize(
    ("size", "level", "hidden"),
    [((6, 6), "basic", 6), ((5, 7), "basic", 5), ((6, 6), "placement", 4)],
)
def test_symmetric_clues_have_no_set_to_spare(symmetry, size, level, hidden):
    puzzle = generate(size, level, seed=3, symmetry=symmetry, hidden=hidden, keep=["r1c2"])

    def image(row, col):
        return size[0] + 1 - row if symmetry == "rotational" else row, size[1] + 1 - col

    givens = set(puzzle.givens())
    assert (1, 2) in givens and {image(*cell) for cell in givens} == givens
    rows, cols = ([tally is None for tally in axis] for axis in (puzzle.rows, puzzle.cols))
    assert sum(rows + cols) == hidden and cols == cols[::-1]
    assert symmetry == "mirror" or rows == rows[::-1]
    assert count(puzzle) == 1 and finishes(puzzle, level)
    for cell in givens - {(1, 2), image(1, 2)}:
        assert not finishes(put(put(puzzle, cell, "."), image(*cell), "."), level)


@pytest.mark.parametrize(("level", "most"), [("basic", 0), ("placement", 1)])
def test_the_givens_are_bounded(level, most):
    puzzle = generate("7x7", level, seed=1, max_givens=most)
    assert len(puzzle.givens()) <= most and count(puzzle) == 1
    assert explain(puzzle).level == level


def test_cells_are_kept_however_they_are_named():
    puzzle = generate(layout=HARBOUR, level="basic", keep=["r1c2, F6", (3, 5)], seed=1)
    assert puzzle.givens().items() >= {((1, 2), "^"), ((6, 6), "~"), ((3, 5), "#")}


@pytest.mark.parametrize("technique", ["only-berths", "overlap"])
def test_a_drill_starts_with_its_technique(technique):
    puzzle = generate("6x6", technique=technique, drill=True, seed=2)
    assert count(puzzle) == 1 and explain(puzzle).steps[0].technique == technique


def test_a_size_and_a_level_are_enough():
    assert count(generate("5x4", "basic")) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "big"}, "'big' is not a size"),
        ({"size": (6, 6, 6)}, "is not a size"),
        ({"fleet": 3}, "is not a fleet"),
        ({"symmetry": "spiral"}, "rotational or mirror"),
        ({"symmetry": "rotational", "hidden": 3}, "go in pairs"),
        ({"max_givens": -1}, "from 0 up"),
        ({"keep": ["r7c1"]}, "off the board"),
        ({"keep": ["r1c1"], "symmetry": "mirror", "max_givens": 1}, "r1c1 and r1c6 must be given"),
        ({"drill": True}, "needs a technique"),
        ({"drill": True, "technique": "exact-fit", "max_givens": 3}, "a drill's givens"),
        ({"layout": TWINS}, "several solutions"),
        ({"layout": replace(HARBOUR, fleet=(3,))}, "no solution: the rows add up to 10"),
        ({"layout": HARBOUR, "size": 7}, "the layout is 6x6, and the size is 7x7"),
        ({"layout": HARBOUR, "fleet": "3 2 1 1 1"}, "2 destroyers (r1c2-r2c2 and r1c4-r1c5) where"),
        (
            {"layout": replace(HARBOUR, grid=put(replace(HARBOUR, grid=ANSWER), (6, 6), "o").grid)},
            "r5c5 and r6c6 touch",
        ),
        ({"layout": 7}, "not int"),
    ],
)
def test_a_design_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        generate(**{"size": (6, 6), "level": "basic", "seed": 1, **options})


DRAWN = [re.sub(r"[^~]", "#", row).replace("~", ".") for row in ANSWER]


@pytest.mark.parametrize(
    "picture",
    [DRAWN, ANSWER, [" ".join(row).replace("#", "X") for row in DRAWN], "\r\n".join(DRAWN)],
)
def test_a_bare_picture_is_a_layout(picture):
    assert solutions(generate(level="basic", layout=picture, seed=1)) == [ANSWER]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*DRAWN[:5], ".....#"], "the ships at r5c5 and r6c6 touch at a corner"),
        ([*DRAWN[:5], "..##.."], "the ship bends, or two ships touch, at r5c3 and r6c4"),
        ([*ANSWER[:5], "~~o~~~"], "r5c3 is drawn as a submarine"),
        ([*DRAWN[:5], "....."], "row 6 has 5 cells"),
        (["...."] * 4, "no ship"),
    ],
)
def test_a_picture_that_breaks_the_rules_is_told_where(tmp_path, rows, message):
    (path := tmp_path / "mine.txt").write_text("\n".join(rows))
    with pytest.raises(InputError, match=f"mine.txt.*{message}"):
        generate(layout=path)


@pytest.mark.parametrize("technique", ["only-berths", "overlap"])
def test_a_steered_puzzle_uses_its_technique_and_needs_each_given(monkeypatch, technique):
    def serves(puzzle):
        explanation = explain(puzzle, technique_level(technique))
        return explanation.status == "solved" and technique in [
            s.technique for s in explanation.steps
        ]

    monkeypatch.setattr(workshop, "_PLAIN_TRIES", 0)
    puzzle = generate("6x6", technique=technique, seed=1)
    assert count(puzzle) == 1 and serves(puzzle)
    assert not any(serves(put(puzzle, cell, ".")) for cell in puzzle.givens())


def test_levels_and_techniques_are_those_of_the_rulebook():
    book = Rulebook(without=["only-berths", "no-room"])
    puzzle = generate("6x6", "placement", rulebook=book, seed=1)
    assert explain(puzzle, "placement", rulebook=book).status == "solved"
    assert explain(puzzle, "basic", rulebook=book).status == "stuck"
    with pytest.raises(InputError, match="no-room is switched off"):
        generate("6x6", technique="no-room", rulebook=book)
    bare = book.restricted([technique.key for technique in book if technique.level == "basic"])
    with pytest.raises(InputError, match="level placement is switched off"):
        generate("6x6", "placement", rulebook=bare)
