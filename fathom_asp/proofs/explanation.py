"""An explanation as its reader gets it: worded steps, with their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.levels import Level
from fathom_asp.model.names import counted, listed
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, marked_cells
from fathom_asp.model.showing import Shown

Status = Literal["solved", "stuck", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class Focus:
    """What to look at to check a step."""

    cells: tuple[Cell, ...] = ()
    lines: tuple[Line, ...] = ()
    berths: tuple[Berth, ...] = ()

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(line.number for line in self.lines if not line.vertical)

    @property
    def cols(self) -> tuple[int, ...]:
        return tuple(line.number for line in self.lines if line.vertical)

    def to_json(self) -> dict[str, Any]:
        return {
            "cells": pairs(self.cells),
            "rows": list(self.rows),
            "cols": list(self.cols),
            "berths": ends(self.berths),
        }


@dataclass(frozen=True)
class Claim:
    """One glance at the board. If `inside`, it holds under the last supposition before it."""

    text: str
    evidence: Focus
    inside: bool
    fields: dict[str, Any] = field(repr=False, hash=False)
    """What the checker reads; docs/proofs.md describes them."""

    def to_json(self) -> dict[str, Any]:
        return {**self.fields, "text": self.text}


@dataclass(frozen=True)
class Highlight:
    """A line of an outline, with the labels of the steps that it tells of."""

    text: str
    steps: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "steps": list(self.steps)}


@dataclass(frozen=True)
class Case:
    """A supposition: `ship` and `water` are the cells supposed, `steps` what follows.

    A case from a person's argument has its `line`, and may also suppose `struck` and `one_of`.
    `subject` is what is supposed, in the language of arguments.
    """

    text: str
    steps: tuple["Step", ...]
    ship: tuple[Cell, ...]
    water: tuple[Cell, ...]
    refuted: bool
    struck: tuple[Berth, ...] = ()
    one_of: tuple[tuple[Berth, ...], ...] = ()
    line: int | None = None
    subject: str = field(default="", repr=False)

    def to_json(self, *, detail: bool = False) -> dict[str, Any]:
        places = present(struck=ends(self.struck), one_of=list(map(ends, self.one_of)))
        return {
            "text": self.text,
            "steps": [step.to_json(detail=detail) for step in self.steps],
            "suppose": {"ship": pairs(self.ship), "water": pairs(self.water), **places},
            "refuted": self.refuted,
            **present(line=self.line),
        }


@dataclass(frozen=True)
class Step(Shown):
    """One numbered step. With cases, it reads `text`, then the cases, then `conclusion`.

    `label` is its number, or its letter inside a case. `cites` holds the labels of the steps whose
    struck berths it relies on, or that its text names. The technique `contradiction` ends a refuted
    line of reasoning, and `endgame` is the routine that ends a proof which needed more than
    `basic`.

    `claims` is the argument glance by glance, `weight` its effort for a person, `depends_on` the
    labels of the steps whose marks it needs, and `board` the position before it. `ruled_out` are
    the berths that the steps before it have told the reader to pass over.

    Only a step for a person's argument has `one_of`, lists of berths with a ship on one of each,
    or `remarks`, the writer's own words, which nothing checks.
    """

    label: str
    technique: str
    name: str
    level: Level
    text: str
    ship: tuple[Cell, ...] = ()
    water: tuple[Cell, ...] = ()
    struck: tuple[Berth, ...] = ()
    evidence: Focus = Focus()
    cites: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    conclusion: str = ""
    claims: tuple[Claim, ...] = field(default=(), repr=False)
    weight: float = 0
    depends_on: tuple[str, ...] = ()
    board: Grid = field(default=(), repr=False)
    puzzle: Puzzle | None = field(default=None, repr=False, compare=False)
    one_of: tuple[tuple[Berth, ...], ...] = field(default=(), repr=False)
    remarks: tuple[str, ...] = field(default=(), repr=False)
    ruled_out: frozenset[Berth] = field(default=frozenset(), repr=False)

    def to_json(self, *, detail: bool = False) -> dict[str, Any]:
        return {
            "label": self.label,
            "technique": self.technique,
            "name": self.name,
            "level": self.level,
            "text": self.text,
            "ship": pairs(self.ship),
            "water": pairs(self.water),
            "struck": ends(self.struck),
            "evidence": self.evidence.to_json(),
            "cites": list(self.cites),
            "cases": [case.to_json(detail=detail) for case in self.cases],
            "conclusion": self.conclusion,
            "weight": self.weight,
            "depends_on": list(self.depends_on),
            **present(one_of=list(map(ends, self.one_of)), remarks=list(self.remarks)),
            **({"claims": [claim.to_json() for claim in self.claims]} if detail else {}),
        }


class Size(NamedTuple):
    """How long some steps are. Suppositions and words are counted at all depths."""

    steps: int
    suppositions: int
    words: int

    def __str__(self) -> str:
        cases = [counted(self.suppositions, "supposition")] * bool(self.suppositions)
        return listed([counted(self.steps, "step"), *cases, counted(self.words, "word")])


class PlanReport(NamedTuple):
    """How a proof went through an argument: the lines that it bridged, and those that it left out.

    `own` is the size of the prover's own proof, or None if there was no time for that.
    """

    size: Size
    own: Size | None
    leaps: tuple[int, ...]
    wrong: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        sizes = {"size": self.size._asdict(), "own": self.own and self.own._asdict()}
        return {**sizes, "leaps": list(self.leaps), "wrong": list(self.wrong)}


@dataclass(frozen=True)
class Explanation(Shown):
    """The steps, the position `grid` that they reach, and the highest `level` that they use.

    When stuck, `berths` lists where the missing ships can still go. With several solutions,
    `solutions` holds two. With none, `cause` is the plain reason, where there is one, and
    `claims` bear it out if no steps do. `why` and `why_not` are the cell or berth asked about,
    `answer` the verdict on that berth, and `start` the player's marks that the steps set out from.
    `allowed` is the highest level that was on offer. `solution` is there for the checker: an
    answer about one cell does not itself show that the puzzle has any. With `shortest`, `level` may
    be above what the puzzle needs. `plan` is set if the proof follows a person's argument.
    After a `timeout`, what the search had found is kept: two `solutions`, or `hopeless` for none.
    """

    status: Status
    level: Level
    grid: Grid
    steps: tuple[Step, ...]
    berths: tuple[Berth, ...] = ()
    solutions: tuple[Grid, ...] = ()
    cause: str | None = None
    outline: tuple[Highlight, ...] = ()
    claims: tuple[Claim, ...] = field(default=(), repr=False)
    why: Cell | None = None
    why_not: Berth | None = None
    answer: str = ""
    start: Grid | None = field(default=None, repr=False)
    puzzle: Puzzle | None = field(default=None, repr=False, compare=False)
    allowed: Level = field(default="cases", repr=False, compare=False)
    solution: Grid | None = field(default=None, repr=False, compare=False)
    shortest: bool = field(default=False, repr=False, compare=False)
    plan: PlanReport | None = field(default=None, repr=False, compare=False)
    hopeless: bool = field(default=False, repr=False, compare=False)

    @property
    def size(self) -> int:
        """The number of suppositions, at all depths."""
        return sum(len(step.cases) for step in walk(self.steps))

    def to_json(self, *, detail: bool = False) -> dict[str, Any]:
        """The explanation as `explain --json` prints it, less the puzzle's ID.

        With `detail` it has the puzzle and the claims, so that `verify` can check it.
        """
        optional = {
            "berths": ends(self.berths),
            "solutions": [list(grid) for grid in self.solutions],
            "cause": self.cause,
            "why": self.why and list(self.why),
            "why_not": self.why_not and ends([self.why_not])[0],
            "answer": self.answer,
            "plan": self.plan and self.plan.to_json(),
            "start": self.start and start_json(self.start),
            "puzzle": detail and self.puzzle and self.puzzle.to_json(),
            "solution": detail and self.solution and list(self.solution),
            "claims": detail and [claim.to_json() for claim in self.claims],
        }
        return {
            "status": self.status,
            "level": self.level,
            "grid": list(self.grid),
            "steps": [step.to_json(detail=detail) for step in self.steps],
            "outline": [highlight.to_json() for highlight in self.outline],
            **present(**optional),
        }


def present(**fields: Any) -> dict[str, Any]:
    """The keys of some JSON that have anything to say."""
    return {key: value for key, value in fields.items() if value}


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step at every depth, in reading order."""
    for step in steps:
        yield step
        for case in step.cases:
            yield from walk(case.steps)


def size_of(steps: Sequence[Step]) -> Size:
    cases = [case.text for step in walk(steps) for case in step.cases]
    texts = (text for step in walk(steps) for text in (step.text, step.conclusion))
    return Size(len(steps), len(cases), len(" ".join([*cases, *texts]).split()))


def start_json(grid: Grid) -> dict[str, Any]:
    marks = list(marked_cells(grid))
    ship = (cell for cell, symbol in marks if symbol != WATER)
    return {"ship": pairs(ship), "water": pairs(cell for cell, symbol in marks if symbol == WATER)}


def pairs(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def ends(berths: Iterable[Berth]) -> list[list[list[int]]]:
    return [pairs((berth.cells[0], berth.cells[-1])) for berth in berths]
