"""An explanation as its reader gets it: worded steps, with their evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.levels import Level
from fathom_asp.model.puzzle import Grid

Status = Literal["solved", "stuck", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class Focus:
    """What to look at to check a step."""

    cells: tuple[Cell, ...] = ()
    lines: tuple[Line, ...] = ()
    berths: tuple[Berth, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "cells": _pairs(self.cells),
            "rows": [line.number for line in self.lines if not line.vertical],
            "cols": [line.number for line in self.lines if line.vertical],
            "berths": _ends(self.berths),
        }


@dataclass(frozen=True)
class Case:
    """A supposition: `ship` and `water` are the cells supposed, `steps` what follows."""

    text: str
    steps: tuple["Step", ...]
    ship: tuple[Cell, ...]
    water: tuple[Cell, ...]
    refuted: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "steps": [step.to_json() for step in self.steps],
            "suppose": {"ship": _pairs(self.ship), "water": _pairs(self.water)},
            "refuted": self.refuted,
        }


@dataclass(frozen=True)
class Step:
    """One numbered step. With cases, it reads `text`, then the cases, then `conclusion`.

    `label` is its number, or its letter inside a case. `cites` holds the labels of the steps whose
    struck berths it relies on. The technique `contradiction` ends a refuted line of reasoning.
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

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "technique": self.technique,
            "name": self.name,
            "level": self.level,
            "text": self.text,
            "ship": _pairs(self.ship),
            "water": _pairs(self.water),
            "struck": _ends(self.struck),
            "evidence": self.evidence.to_json(),
            "cites": list(self.cites),
            "cases": [case.to_json() for case in self.cases],
            "conclusion": self.conclusion,
        }


@dataclass(frozen=True)
class Explanation:
    """The steps, the position `grid` that they reach, and the highest `level` that they use.

    When stuck, `berths` lists where the missing ships can still go. With several solutions,
    `solutions` holds two. With none, `cause` is the plain reason, where there is one.
    """

    status: Status
    level: Level
    grid: Grid
    steps: tuple[Step, ...]
    berths: tuple[Berth, ...] = ()
    solutions: tuple[Grid, ...] = ()
    cause: str | None = None

    @property
    def size(self) -> int:
        """The number of suppositions, at all depths."""
        return sum(len(step.cases) for step in walk(self.steps))

    def to_json(self) -> dict[str, Any]:
        """The explanation as `explain --json` prints it, less the puzzle's ID."""
        optional = {
            "berths": _ends(self.berths),
            "solutions": [list(grid) for grid in self.solutions],
            "cause": self.cause,
        }
        return {
            "status": self.status,
            "level": self.level,
            "grid": list(self.grid),
            "steps": [step.to_json() for step in self.steps],
            **{key: value for key, value in optional.items() if value},
        }


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Every step at every depth, in reading order."""
    for step in steps:
        yield step
        for case in step.cases:
            yield from walk(case.steps)


def _pairs(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def _ends(berths: Iterable[Berth]) -> list[list[list[int]]]:
    return [_pairs((berth.cells[0], berth.cells[-1])) for berth in berths]
