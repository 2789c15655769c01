"""Positions to try a technique on: random ones, those near its example, and simpler ones."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import BOOKKEEPING, Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    ships_on,
    symbol_at,
    with_symbols,
)
from fathom_asp.study.examples import example_of, near_miss_of


class Shape(NamedTuple):
    """The least and the most of each; and the shares of ship cells that may be `marked`."""

    rows: tuple[int, int]
    cols: tuple[int, int]
    longest: tuple[int, int]
    ships: tuple[int, int]
    marked: tuple[float, ...]


BOARD = Shape(rows=(2, 8), cols=(3, 8), longest=(1, 5), ships=(2, 9), marked=(0, 0.15, 0.3, 0.6))
STRIP = Shape(rows=(1, 4), cols=(4, 9), longest=(2, 7), ships=(1, 5), marked=BOARD.marked)
"""With a few long ships, it has the gaps in a fleet that a rule's writer forgets."""
HULL = Shape(rows=(1, 3), cols=(6, 9), longest=(6, 7), ships=(2, 4), marked=(0.7, 0.85))
"""Its long ships are nearly all marked, so that their runs look whole."""


def random_position(shape: Shape, random: Random, deadline: Deadline) -> Puzzle:
    """A small board read off a random layout. Most have several solutions, and a few have none."""
    height, width = random.randint(*shape.rows), random.randint(*shape.cols)
    frame = Frame(Puzzle((None,) * height, (None,) * width, (1,), (UNKNOWN * width,) * height))
    longest, board, fleet = min(random.randint(*shape.longest), width), frame.start, []
    lengths = [random.randint(1, longest) for _ in range(random.randint(*shape.ships))]
    for length in sorted(lengths, reverse=True):
        if places := list(frame.places(length, board.blank)):
            board = board.marked(frame.ship_at(random.choice(places)))
            fleet.append(length)
    layout = board.marked(Marks(water=board.blank)).grid
    hidden, shaped = random.choice((0, 0, 0.2, 0.6)), random.choice((0, 0.5, 1))
    ships, water = random.choice(shape.marked), random.choice((0, 0.1, 0.3, 0.6))
    marks = [
        (cell, symbol if symbol == WATER or random.random() < shaped else SHIP)
        for cell, symbol in marked_cells(layout)
        if random.random() < (water if symbol == WATER else ships)
    ]
    if random.random() < 0.1:
        marks.append((random.choice(frame.puzzle.cells()), random.choice((SHIP, WATER))))
    rows, cols = (
        tuple(None if random.random() < hidden else n for n in own) for own in _tallies(layout)
    )
    puzzle = Puzzle(rows, cols, tuple(fleet), with_symbols(frame.puzzle.grid, marks))
    if random.random() < 0.3:  # As tidy as a player would keep it.
        tidy = propagate(Tiers(puzzle, BOOKKEEPING, deadline))
        puzzle = puzzle if tidy.broken else replace(puzzle, grid=tidy.board.grid)
    return puzzle


def _tallies(layout: Grid) -> list[list[int]]:
    lines = (layout, list(zip(*layout, strict=True)))
    return [[sum(symbol != WATER for symbol in line) for line in axis] for axis in lines]


def round_its_example(technique: Technique, random: Random) -> Iterator[Puzzle]:
    """The example, its near miss, and both with one cell changed: where a rare rule may fire."""
    puzzles = [example_of(technique).puzzle] if technique.picture else []
    puzzles += [near_miss_of(technique)] if technique.picture and technique.near_miss else []
    for puzzle in puzzles:
        yield puzzle
        for cell in random.sample(puzzle.cells(), min(8, len(puzzle.cells()))):
            is_open = symbol_at(puzzle.grid, cell) == UNKNOWN
            symbol = random.choice((SHIP, WATER)) if is_open else UNKNOWN
            yield replace(puzzle, grid=with_symbols(puzzle.grid, [(cell, symbol)]))


def simpler(puzzle: Puzzle, solution: Grid) -> Iterator[Puzzle]:
    """The position less an empty line, a ship, a mark or a tally."""
    rows, cols = _tallies(solution)

    def less(items: Any, index: int) -> Any:
        return items[:index] + items[index + 1 :]

    def where_shown(old: tuple[int | None, ...], new: list[int]) -> tuple[int | None, ...]:
        return tuple(None if tally is None else n for tally, n in zip(old, new, strict=True))

    for index in (index for index, count in enumerate(rows) if not count):
        yield replace(puzzle, rows=less(puzzle.rows, index), grid=less(puzzle.grid, index))
    for index in (index for index, count in enumerate(cols) if not count):
        grid = tuple(less(row, index) for row in puzzle.grid)
        yield replace(puzzle, cols=less(puzzle.cols, index), grid=grid)
    ships = ships_on(solution)
    for cells in (ship.cells for ship in ships if ships[1:]):
        rows, cols = _tallies(with_symbols(solution, ((cell, WATER) for cell in cells)))
        fleet = less(puzzle.fleet, puzzle.fleet.index(len(cells)))
        grid = with_symbols(puzzle.grid, ((cell, UNKNOWN) for cell in cells))
        yield Puzzle(where_shown(puzzle.rows, rows), where_shown(puzzle.cols, cols), fleet, grid)
    for cell in puzzle.givens():
        yield replace(puzzle, grid=with_symbols(puzzle.grid, [(cell, UNKNOWN)]))
    for axis in ("rows", "cols"):
        tallies = getattr(puzzle, axis)
        for index in (index for index, tally in enumerate(tallies) if tally is not None):
            hidden: Any = {axis: (*tallies[:index], None, *tallies[index + 1 :])}
            yield replace(puzzle, **hidden)
