"""Hunt for a position in which a technique concludes something false, and shrink it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, NamedTuple

from fathom_asp.checker.board import Board, Frame, Marks
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rounds import Round
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import Guard
from fathom_asp.engine.terms import cells_in, joined, marks_of
from fathom_asp.engine.tiers import BOOKKEEPING, Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.position import grid_facts
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    marked_cells,
    symbol_at,
    with_symbols,
)
from fathom_asp.proofs.publishing import grid_of
from fathom_asp.study.examples import example_of, near_miss_of

POSITIONS = 400


class Counterexample(NamedTuple):
    """In the position that `puzzle` gives, the rule concludes what `solution` denies."""

    puzzle: Puzzle
    conclusion: str
    solution: Grid


@dataclass(frozen=True)
class Finding:
    """`fired` counts the positions in which the technique concluded something."""

    technique: Technique
    fired: int = 0
    counterexample: Counterexample | None = None

    @property
    def status(self) -> Literal["passed", "unsound", "never-fired"]:
        return "unsound" if self.counterexample else "passed" if self.fired else "never-fired"

    def to_json(self) -> dict[str, Any]:
        fields = {"technique": self.technique.key, "status": self.status, "fired": self.fired}
        if found := self.counterexample:
            shown = {"puzzle": found.puzzle.to_json(), "solution": list(found.solution)}
            return fields | shown | {"conclusion": found.conclusion}
        return fields


def hunt(
    rulebook: Rulebook, techniques: Sequence[Technique], deadline: Deadline, count: int = POSITIONS
) -> list[Finding]:
    """Try the techniques on their own examples, and on `count` seeded positions."""
    findings = {technique: Finding(technique) for technique in techniques}
    random = Random(0)
    own = (puzzle for technique in techniques for puzzle in _round_its_example(technique, random))
    for puzzle in (*own, *(random_position(random, deadline) for _ in range(count))):
        if not (standing := [t for t in techniques if not findings[t].counterexample]):
            break
        for technique, found in _tried(rulebook, standing, puzzle, deadline).items():
            small = found and _shrunk(rulebook, technique, found, deadline)
            findings[technique] = Finding(technique, findings[technique].fired + 1, small)
    return list(findings.values())


def _tried(
    rulebook: Rulebook, techniques: Sequence[Technique], puzzle: Puzzle, deadline: Deadline
) -> dict[Technique, Counterexample | None]:
    """The techniques that fire, each with a solution that belies it, if there is one."""
    board = Frame(puzzle).start
    offered = Round(board.frame, rulebook, techniques, deadline).deductions(board)
    guard = Guard(puzzle, deadline) if offered else None
    results = {}
    for technique in dict.fromkeys(deduction.technique for deduction in offered):
        marks = joined(d.marks for d in offered if d.technique is technique)
        found = guard.counterexample(board, marks) if guard else None
        results[technique] = Counterexample(puzzle, *found) if found else None
    return results


def random_position(random: Random, deadline: Deadline) -> Puzzle:
    """A small board read off a random layout. Most have several solutions, and a few have none."""
    height, width = random.randint(2, 8), random.randint(3, 8)
    frame = Frame(Puzzle((None,) * height, (None,) * width, (1,), (UNKNOWN * width,) * height))
    longest, board, fleet = min(random.randint(1, 5), width), frame.start, []
    for length in sorted(
        (random.randint(1, longest) for _ in range(random.randint(2, 9))), reverse=True
    ):
        if places := list(board.places(length, board.blank)):
            board = board.marked(Marks(ship := random.choice(places), frame.ring(ship)))
            fleet.append(length)
    layout = grid_of(Board(frame, board.ship, frame.all & ~board.ship))
    hidden, shaped = random.choice((0, 0, 0.2, 0.6)), random.choice((0, 0.5, 1))
    ships, water = random.choice((0, 0.15, 0.3, 0.6)), random.choice((0, 0.1, 0.3, 0.6))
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
        puzzle = puzzle if tidy.broken else replace(puzzle, grid=grid_of(tidy.board))
    return puzzle


def _tallies(layout: Grid) -> list[list[int]]:
    lines = (layout, list(zip(*layout, strict=True)))
    return [[sum(symbol != WATER for symbol in line) for line in axis] for axis in lines]


def _round_its_example(technique: Technique, random: Random) -> Iterator[Puzzle]:
    """The example, its near miss, and both with one cell changed: where a rare rule may fire."""
    puzzles = [example_of(technique).puzzle] if technique.picture else []
    puzzles += [near_miss_of(technique)] if technique.picture and technique.near_miss else []
    for puzzle in puzzles:
        yield puzzle
        for cell in random.sample(puzzle.cells(), min(8, len(puzzle.cells()))):
            symbol = (
                random.choice((SHIP, WATER)) if symbol_at(puzzle.grid, cell) == UNKNOWN else UNKNOWN
            )
            yield replace(puzzle, grid=with_symbols(puzzle.grid, [(cell, symbol)]))


def _shrunk(
    rulebook: Rulebook, technique: Technique, found: Counterexample, deadline: Deadline
) -> Counterexample:
    while True:
        results = (
            _tried(rulebook, [technique], p, deadline).get(technique) for p in _simpler(found)
        )
        if not (smaller := next(filter(None, results), None)):
            return found
        found = smaller


def _simpler(found: Counterexample) -> Iterator[Puzzle]:
    """The position less an empty line, a ship, a mark or a tally."""
    puzzle, solution = found.puzzle, found.solution
    rows, cols = _tallies(solution)

    def less(items: Any, index: int) -> Any:
        return items[:index] + items[index + 1 :]

    for index in (index for index, count in enumerate(rows) if not count):
        yield replace(puzzle, rows=less(puzzle.rows, index), grid=less(puzzle.grid, index))
    for index in (index for index, count in enumerate(cols) if not count):
        yield replace(
            puzzle,
            cols=less(puzzle.cols, index),
            grid=tuple(less(row, index) for row in puzzle.grid),
        )
    frame = Frame(puzzle)
    ships = sorted(frame.start.marked(marks_of(frame, grid_facts(solution))).finished)
    for ship in ships if ships[1:] else ():
        cells = cells_in(frame, ship)
        counts = _tallies(with_symbols(solution, ((cell, WATER) for cell in cells)))
        shown = (
            tuple(None if old is None else new for old, new in zip(*pair, strict=True))
            for pair in zip((puzzle.rows, puzzle.cols), counts, strict=True)
        )
        fleet = less(puzzle.fleet, puzzle.fleet.index(len(cells)))
        yield Puzzle(
            next(shown),
            next(shown),
            fleet,
            with_symbols(puzzle.grid, ((cell, UNKNOWN) for cell in cells)),
        )
    for cell in puzzle.givens():
        yield replace(puzzle, grid=with_symbols(puzzle.grid, [(cell, UNKNOWN)]))
    for axis in ("rows", "cols"):
        tallies = getattr(puzzle, axis)
        for index in (index for index, tally in enumerate(tallies) if tally is not None):
            hidden: Any = {axis: (*tallies[:index], None, *tallies[index + 1 :])}
            yield replace(puzzle, **hidden)
