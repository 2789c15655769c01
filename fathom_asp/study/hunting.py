"""Test a technique: hunt for a position where it is false, or where its declaration is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal, NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import Guard
from fathom_asp.engine.tiers import BOOKKEEPING, Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Frame, Position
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
from fathom_asp.proofs.phrases import outcome
from fathom_asp.proofs.reasons.kinds import declared_reason
from fathom_asp.study.examples import example_of, near_miss_of, offered

POSITIONS = 400
_MOST_UNPROVED = 0.1
"""A right `because` fails in a few positions, as where its list is too long for one step."""

Flaw = tuple[str, Puzzle]


class Counterexample(NamedTuple):
    """In the position that `puzzle` gives, the rule concludes what `solution` denies."""

    puzzle: Puzzle
    conclusion: str
    solution: Grid


@dataclass
class Finding:
    """`fired` counts the positions in which the technique concluded something.

    `flaw` says which line of its declaration is false, and in which position. `unproved` has the
    same for each position in which its `because` does not show what it concludes.
    """

    technique: Technique
    fired: int = 0
    counterexample: Counterexample | None = None
    flaw: Flaw | None = None
    unproved: list[Flaw] = field(default_factory=list)

    @property
    def status(self) -> Literal["passed", "unsound", "misdeclared", "never-fired"]:
        if self.counterexample or self.flaw:
            return "unsound" if self.counterexample else "misdeclared"
        return "passed" if self.fired else "never-fired"

    def to_json(self) -> dict[str, Any]:
        fields = {"technique": self.technique.key, "status": self.status, "fired": self.fired}
        if found := self.counterexample:
            shown = {"puzzle": found.puzzle.to_json(), "solution": list(found.solution)}
            return fields | shown | {"conclusion": found.conclusion}
        return fields | (
            {"cause": self.flaw[0], "puzzle": self.flaw[1].to_json()} if self.flaw else {}
        )


def hunt(
    rulebook: Rulebook, techniques: Sequence[Technique], deadline: Deadline, count: int = POSITIONS
) -> list[Finding]:
    """Try the techniques on their own examples, and on `count` seeded positions."""
    findings = {t: Finding(t, flaw=_false_example(rulebook, t, deadline)) for t in techniques}
    random = Random(0)
    own = (puzzle for technique in techniques for puzzle in _round_its_example(technique, random))
    for puzzle in (*own, *(random_position(random, deadline) for _ in range(count))):
        if not (standing := [t for t in techniques if not findings[t].counterexample]):
            break
        board = Frame(puzzle).start
        deductions = Round(board.frame, rulebook, standing, deadline).deductions(board)
        for technique in dict.fromkeys(deduction.technique for deduction in deductions):
            finding, its = findings[technique], [d for d in deductions if d.technique is technique]
            finding.fired += 1
            if found := _counterexample(board, its, deadline):
                finding.counterexample = _shrunk(rulebook, technique, found, deadline)
            elif technique.because and (flaw := _false_reason(board, its, deadline)):
                finding.unproved.append(flaw)
    for finding in findings.values():
        if len(finding.unproved) > _MOST_UNPROVED * finding.fired:
            smallest = min(finding.unproved, key=lambda flaw: len(flaw[1].cells()))
            finding.flaw = finding.flaw or smallest
    return list(findings.values())


def _counterexample(
    board: Position, deductions: Sequence[Deduction], deadline: Deadline
) -> Counterexample | None:
    puzzle, marks = board.frame.puzzle, joined(deduction.marks for deduction in deductions)
    found = Guard(puzzle, deadline).counterexample(board, marks) if marks else None
    return found and Counterexample(puzzle, *found)


def _false_example(rulebook: Rulebook, technique: Technique, deadline: Deadline) -> Flaw | None:
    """Whether the rule or its reason misses its `fires` picture, or its `not` leaves that true."""
    if not technique.picture:
        return None
    puzzle, drawn = example_of(technique)
    board = Frame(puzzle).start
    deductions = offered(rulebook, technique, board, deadline)
    if missed := drawn - joined(deduction.marks for deduction in deductions):
        what = outcome(board.frame, missed) or "the position is impossible"
        return f"its `fires` picture shows that {what}, which the rule does not conclude", puzzle
    meant = [d.of(d.marks & drawn) for d in deductions if d.marks & drawn]
    if technique.because and (flaw := _false_reason(board, meant, deadline)):
        return flaw
    if technique.near_miss:
        puzzle = near_miss_of(technique)
        if not Guard(puzzle, deadline).counterexample(Frame(puzzle).start, drawn):
            return "after the change in its `not`, what its picture shows still holds", puzzle
    return None


def _false_reason(
    board: Position, deductions: Sequence[Deduction], deadline: Deadline
) -> Flaw | None:
    """Whether its `because` leaves a conclusion unproved, even over several steps."""
    puzzle = board.frame.puzzle
    for deduction in deductions:
        missing = deduction.marks
        while missing and (reason := declared_reason(board, deduction.of(missing))):
            missing = Marks() if reason.marks.impossible else board.news(missing - reason.marks)
        # A position with no solution may be too broken for any reason about its cells to read.
        if missing and (missing.impossible or Guard(puzzle, deadline).solutions(board)):
            what = outcome(board.frame, missing) or "the position is impossible"
            return (
                f"its `because`, {deduction.technique.because}, does not show that {what}",
                puzzle,
            )
    return None


def random_position(random: Random, deadline: Deadline) -> Puzzle:
    """A small board read off a random layout. Most have several solutions, and a few have none."""
    height, width = random.randint(2, 8), random.randint(3, 8)
    frame = Frame(Puzzle((None,) * height, (None,) * width, (1,), (UNKNOWN * width,) * height))
    longest, board, fleet = min(random.randint(1, 5), width), frame.start, []
    for length in sorted(
        (random.randint(1, longest) for _ in range(random.randint(2, 9))), reverse=True
    ):
        if places := list(frame.places(length, board.blank)):
            board = board.marked(frame.ship_at(random.choice(places)))
            fleet.append(length)
    layout = board.marked(Marks(water=board.blank)).grid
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
        puzzle = puzzle if tidy.broken else replace(puzzle, grid=tidy.board.grid)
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
    for puzzle in _simpler(found):
        board = Frame(puzzle).start
        if smaller := _counterexample(
            board, offered(rulebook, technique, board, deadline), deadline
        ):
            return _shrunk(rulebook, technique, smaller, deadline)
    return found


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
    ships = ships_on(solution)
    for cells in (ship.cells for ship in ships if ships[1:]):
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
