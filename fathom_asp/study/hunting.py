"""Test a technique: hunt for a position where it is false, or where its declaration is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile
from random import Random
from typing import Any, Literal, NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.soundness import Guard
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.proofs.phrases import outcome
from fathom_asp.proofs.reasons.kinds import declared_reason
from fathom_asp.study.examples import example_of, near_miss_of, offered
from fathom_asp.study.sampling import (
    BOARD,
    HULL,
    STRIP,
    random_position,
    round_its_example,
    simpler,
)

POSITIONS = 400
_SPARE_SECONDS = 10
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
        if self.flaw:
            return fields | {"cause": self.flaw[0], "puzzle": self.flaw[1].to_json()}
        return fields


def hunt(
    rulebook: Rulebook, techniques: Sequence[Technique], deadline: Deadline, count: int = POSITIONS
) -> list[Finding]:
    """Try the techniques on their own examples, on `count` boards, and on narrow strips."""
    findings = {t: Finding(t, flaw=_false_example(rulebook, t, deadline)) for t in techniques}
    random = Random(0)
    own = (puzzle for technique in techniques for puzzle in round_its_example(technique, random))
    narrow = [STRIP] * count + [HULL] * (count // 2)
    strips = takewhile(lambda _: deadline.remaining > _SPARE_SECONDS, narrow)
    seeded = (random_position(shape, random, deadline) for shape in chain([BOARD] * count, strips))
    for puzzle in chain(own, seeded):
        if not (standing := [t for t in techniques if not findings[t].counterexample]):
            break
        board = Frame(puzzle).start
        deductions = Round(board.frame, rulebook, standing, deadline).deductions(board)
        for technique in dict.fromkeys(deduction.technique for deduction in deductions):
            finding, its = findings[technique], [d for d in deductions if d.technique is technique]
            finding.fired += 1
            if found := _counterexample(board, its, deadline):
                finding.counterexample = _shrunk(rulebook, technique, found, deadline)
            elif technique.because and (flaw := _false_reason(board, _asked(board, its), deadline)):
                finding.unproved.append(flaw)
    for finding in findings.values():
        if len(finding.unproved) > _MOST_UNPROVED * finding.fired:
            smallest = min(finding.unproved, key=lambda flaw: len(flaw[1].cells()))
            finding.flaw = finding.flaw or smallest
    return list(findings.values())


def _asked(board: Position, deductions: list[Deduction]) -> list[Deduction]:
    """A stronger technique is never asked about the water round ships and in full lines."""
    if deductions[0].technique.level == "basic":
        return deductions
    full = board.filled_by(board.frame.all)
    plain = Marks(water=board.frame.corners(board.ship) | board.frame.within(full))
    return [deduction.of(deduction.marks - plain) for deduction in deductions]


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
    if not (drawn.impossible or Guard(puzzle, deadline).solutions(board)):
        return "there is no solution, so its `fires` picture shows nothing", puzzle
    deductions = offered(rulebook, technique, board, deadline)
    if missed := drawn - joined(deduction.marks for deduction in deductions):
        what = outcome(board.frame, missed) or "the position is impossible"
        return f"its `fires` picture shows that {what}, which the rule does not conclude", puzzle
    meant = [d.of(d.marks & drawn) for d in deductions if d.marks & drawn]
    if technique.because and (flaw := _false_reason(board, meant, deadline)):
        return flaw
    if technique.near_miss:
        puzzle = near_miss_of(technique)
        guard, board = Guard(puzzle, deadline), Frame(puzzle).start
        if not guard.counterexample(board, drawn):
            cause = "after the change in its `not`, what its picture shows still holds"
            idly = not (drawn.impossible or guard.solutions(board))
            return cause + ", as there is no solution" * idly, puzzle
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
            reason_given = f"its `because`, {deduction.technique.because},"
            return f"{reason_given} does not show that {what}", puzzle
    return None


def _shrunk(
    rulebook: Rulebook, technique: Technique, found: Counterexample, deadline: Deadline
) -> Counterexample:
    for puzzle in simpler(found.puzzle, found.solution):
        board = Frame(puzzle).start
        deductions = offered(rulebook, technique, board, deadline)
        if smaller := _counterexample(board, deductions, deadline):
            return _shrunk(rulebook, technique, smaller, deadline)
    return found
