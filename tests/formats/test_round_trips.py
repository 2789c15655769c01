"""Writing and then reading returns the puzzle, or writing refuses by name."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fathom_asp.formats import WRITABLE, puzzle_from_json, write_puzzles
from fathom_asp.formats.fleets import CLASSIC
from fathom_asp.formats.registry import named
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import SYMBOLS, Puzzle
from tests.formats.support import COVE, bare, everything, read_one, solved, written
from tests.strategies import random_puzzle

HIDDEN_TALLIES = {"text", "json", "lp", "puzzlink", "pzprv3", "puzzlekit", "boats", "penpa"}
UNSHAPED_PIECES = HIDDEN_TALLIES - {"puzzlekit", "penpa"}


def any_puzzle(rng, format):
    """One that the format can express. Its tallies need not add up, unless it must be solved."""
    while format in ("fathom-it", "penpa"):
        puzzle = random_puzzle(rng, sides=(2, 6), hide=0.2 if format in HIDDEN_TALLIES else 0)
        puzzle = replace(puzzle, grid=[row.replace("*", ".") for row in puzzle.grid])
        if format == "fathom-it" or len(solved(puzzle)) == 1:
            return puzzle
    height, width = (rng.choice([1, 2, 3, rng.randint(4, 14), rng.randint(4, 50)]) for _ in "hw")
    most, longest = 50, 50
    if format.startswith("csc384"):
        width, most = height, 9
    elif format == "boats":
        height, width, longest = height + (height == 1), width + (width == 1), 9
    fleet = [rng.randint(1, rng.choice([2, 4, longest])) for _ in range(rng.randint(1, 9))]
    if format == "ist":
        height, width, fleet = 10, 10, CLASSIC
    hidden = rng.choice([0, 0.3, 1]) if format in HIDDEN_TALLIES else 0
    pieces = SYMBOLS if format in UNSHAPED_PIECES else SYMBOLS.replace("*", "")
    density = rng.choice([0, 0.1, 1] if height * width < 200 else [0, 0.02])

    def tallies(count, length):
        top = min(length, most)
        return [None if rng.random() < hidden else rng.randint(0, top) for _ in range(count)]

    def row():
        return "".join(rng.choice(pieces) if rng.random() < density else "." for _ in range(width))

    return Puzzle(
        tallies(height, width), tallies(width, height), fleet, [row() for _ in range(height)]
    )


@pytest.mark.parametrize("format", WRITABLE)
def test_a_puzzle_comes_back_in_a_detected_format(format):
    rng = random.Random(format)
    for _ in range(300 if format == "text" else 60):
        puzzle = any_puzzle(rng, format)
        text = written(puzzle, format)
        assert [bare(item) for item in everything(text)] == [puzzle], text


@pytest.mark.parametrize("format", [name for name in WRITABLE if named(name).holds_many])
def test_a_collection_comes_back(format):
    rng = random.Random(format)
    puzzles = [any_puzzle(rng, format) for _ in range(60)]
    text = "".join(write_puzzles(puzzles, format, solver=solved))
    assert [bare(item) for item in everything(text)] == puzzles


@pytest.mark.parametrize("format", ["pzprv3", "janko", "puzzlekit", "csc384", "ist"])
def test_files_joined_end_to_end_are_read_but_not_written(format):
    puzzles = [any_puzzle(random.Random(seed), format) for seed in range(5)]
    text = "".join(written(puzzle, format) for puzzle in puzzles)
    assert [bare(item) for item in everything(text)] == puzzles
    with pytest.raises(InputError, match="only one puzzle"):
        next(write_puzzles(puzzles, format))


AWKWARD = ["", " a ", "100% proof", '"x"', "a\nb", "a\\n", "x;", "**b**", "\x1b[31m", "Ｆｕｌｌ…"]
AWKWARD += ["a\xa0b", "fleet: 1", "```", "https://puzz.link/p?battleship/2/2", "a; maxship = 3;"]
AWKWARD += ["6x6f3:1,1,1,1,1,", "?pzprv3/", "SAVEFILE:", '").\n#script', "=1", "'", "[begin]"]
NAMES = st.none() | st.sampled_from(AWKWARD) | st.text(max_size=20)


@pytest.mark.parametrize("format", ["text", "json"])
@settings(max_examples=30)
@given(id=NAMES, title=NAMES, author=NAMES)
def test_any_names_come_back_exactly(format, id, title, author):
    puzzles = [replace(COVE, id=id, title=title, author=author), COVE] * 2
    assert everything("".join(write_puzzles(puzzles, format))) == puzzles


@pytest.mark.parametrize("format", WRITABLE)
def test_no_name_changes_the_puzzle(format):
    puzzle = any_puzzle(random.Random(1), format)
    for name in AWKWARD:
        text = written(replace(puzzle, id=name, title=name, author=name), format)
        assert [bare(item) for item in everything(text)] == [puzzle], text


@pytest.mark.parametrize(
    ("format", "kept"),
    [
        ("lp", "id title author"),
        ("pzprv3", "title author"),
        ("janko", "title author"),
        ("penpa", "title author"),
        ("prolog", "id"),
    ],
)
def test_names_are_kept_where_they_fit(format, kept):
    names = {key: f'{key} \\ "Zoë\'s" 50% a/b' for key in kept.split()}
    assert read_one(written(replace(COVE, **names), format)) == replace(COVE, **names)


@pytest.mark.parametrize("format", ["json", "pzprv3"])
def test_marks_are_kept_where_they_fit(format):
    puzzle = replace(COVE, marks=("*.*~..", "~~~~~~", *["......"] * 4))
    assert read_one(written(puzzle, format)) == puzzle
    assert puzzle_from_json(puzzle.to_json()) == puzzle


def test_a_fleet_that_looks_like_counts_is_written_in_words():
    puzzle = replace(COVE, fleet=(3, 2, 1))
    assert "1 cruiser, 1 destroyer, 1 submarine" in written(puzzle, "text")
    assert read_one(written(puzzle, "text")) == puzzle


@pytest.mark.parametrize(
    ("format", "changes", "feature"),
    [
        *(
            (format, {"rows": (4, None, 2, 1, 1, 2)}, r"hidden tally \(row 2\)")
            for format in sorted(set(WRITABLE) - HIDDEN_TALLIES)
        ),
        *(
            (format, {"grid": ("..*...",) * 6}, r"unknown shape \(r1c3\)")
            for format in sorted(set(WRITABLE) - UNSHAPED_PIECES)
        ),
        ("csc384", {"cols": (10, 0, 0, 0, 0, 0)}, "tally of 10"),
        ("csc384", {"fleet": (1,) * 10}, "10 submarines"),
        ("csc384", {"rows": (1,), "grid": ("......",)}, "not square"),
        ("boats", {"rows": (1,), "grid": ("......",)}, "side of 1"),
        ("boats", {"fleet": (10,)}, "length 10"),
        ("ist", {}, "6x6 board"),
        ("fathom-it", {}, "no solution"),
    ],
)
def test_what_a_format_cannot_express_is_named(format, changes, feature):
    with pytest.raises(InputError, match=feature):
        written(replace(COVE, **changes), format, solver=lambda puzzle: [])


def test_a_refused_puzzle_is_reported_and_the_rest_are_written():
    odd, refused = replace(COVE, fleet=(10,)), []
    chunks = write_puzzles([COVE, odd, COVE], "boats", refuse=lambda p, _: refused.append(p))
    assert everything("".join(chunks)) == [COVE, COVE]
    assert refused == [odd]


@pytest.mark.parametrize(
    ("format", "field"), [("janko", "title"), ("penpa", "title"), ("prolog", "id")]
)
def test_a_tab_in_a_name_becomes_a_space_where_the_format_has_no_tab(format, field):
    back = read_one(written(replace(COVE, **{field: "Low\ttide"}), format))
    assert getattr(back, field) == "Low tide"
