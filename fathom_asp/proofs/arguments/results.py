"""A review as its reader gets it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from fathom_asp.model.marks import Marks
from fathom_asp.model.puzzle import UNKNOWN, Grid, Puzzle
from fathom_asp.model.showing import Shown
from fathom_asp.proofs.explanation import Size, Step, present, size_of

Ruling = Literal["follows", "leap", "wrong", "supposed", "unjudged"]
Standing = Literal["complete", "incomplete", "broken", "timeout"]


@dataclass(frozen=True)
class Judgement:
    """The verdict on the statement of one `line`, which lies `depth` suppositions deep.

    `because` is the writer's prose, and is not judged. `steps` lead to the statement. `board` shows
    what was said before it, with the water round ships and in full lines.
    A `vacuous` leap has no steps but those that refute its supposition. A wrong statement fails in
    `solution`. `note` says what the steps do not. `easier` is a step that a player passed over.
    """

    line: int
    depth: int
    text: str
    because: str
    verdict: Ruling
    steps: tuple[Step, ...] = ()
    solution: Grid | None = None
    vacuous: bool = False
    note: str = ""
    easier: tuple[Step, ...] = ()
    board: Grid = field(default=(), repr=False)
    says: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """The statement as the checker reads it; docs/proofs.md describes that."""
    _marks: Marks = field(default_factory=Marks, repr=False)

    @property
    def size(self) -> Size:
        return size_of(self.steps)

    def to_json(self, *, detail: bool = False) -> dict[str, Any]:
        return {
            "line": self.line,
            "depth": self.depth,
            "text": self.text,
            "verdict": self.verdict,
            "steps": [step.to_json(detail=detail) for step in self.steps],
            "says": self.says,
            **present(
                because=self.because,
                size=self.verdict == "leap" and self.size._asdict(),
                vacuous=self.vacuous,
                solution=self.solution and list(self.solution),
                note=self.note,
                easier=[step.to_json() for step in self.easier],
            ),
        }


@dataclass(frozen=True)
class Review(Shown):
    """The `statements` of an argument, and the position `grid` that they reach.

    `steps` add the plain water to that, which a writer need not state. `missing` holds the lengths
    of the ships that are still to find, and `routine` says if basic steps would find them all.
    The argument's `conclusion` is its last line outside any supposition, or None if it is complete.
    `unneeded` are the lines that it does not rest on. `refuted` means that there is no solution,
    and `hopeless` that a search finds none though the argument does not show it.
    If the statements are a game's `moves`, `practise` names the techniques that were missed.
    """

    status: Standing
    statements: tuple[Judgement, ...]
    grid: Grid
    missing: tuple[int, ...] = ()
    routine: bool = False
    conclusion: int | None = None
    unneeded: tuple[int, ...] = ()
    refuted: bool = False
    moves: bool = False
    practise: tuple[str, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)
    puzzle: Puzzle | None = field(default=None, repr=False, compare=False)
    hopeless: bool = False

    def lines(self, verdict: Ruling) -> list[int]:
        return [own.line for own in self.statements if own.verdict == verdict]

    @property
    def breaks_at(self) -> int | None:
        """The line of the first wrong statement."""
        return next(iter(self.lines("wrong")), None)

    @property
    def open_cells(self) -> int:
        return 0 if self.refuted else "".join(self.grid).count(UNKNOWN)

    def to_json(self, *, detail: bool = False) -> dict[str, Any]:
        """The review as `review --json` prints it, less the puzzle's ID.

        With `detail` it has the puzzle and the claims, so that `verify` can check it.
        """
        return {
            "status": self.status,
            "statements": [own.to_json(detail=detail) for own in self.statements],
            "grid": list(self.grid),
            "open": {
                "cells": self.open_cells,
                "ships": list(self.missing),
                "routine": self.routine,
            },
            "unneeded": list(self.unneeded),
            **present(
                refuted=self.refuted,
                breaks_at=self.breaks_at,
                conclusion=self.conclusion,
                practise=list(self.practise),
                puzzle=detail and self.puzzle and self.puzzle.to_json(),
                steps=detail and [step.to_json(detail=True) for step in self.steps],
            ),
        }
