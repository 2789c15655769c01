"""How puzzles are to be printed, and what is printed with each."""

import os
from dataclasses import dataclass

from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import Level
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.scene import one_line

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MOST_PER_PAGE = 12
GRADES: dict[Level, str] = {
    "basic": "Easy",
    "placement": "Medium",
    "expert": "Hard",
    "cases": "Fiendish",
}


@dataclass(frozen=True)
class Design:
    """The options of `render`."""

    title: str | None = None
    solution: bool = False
    labels: bool = False
    font: str | os.PathLike[str] | None = None
    paper: str = "a4"
    per_page: int | None = None
    ratings: bool = True
    sort: bool = False
    hints: bool = False

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise InputError(f"there is no paper {self.paper!r}; choose {listed(PAPERS, 'or')}")
        if self.per_page not in (None, *range(1, MOST_PER_PAGE + 1)):
            raise InputError(f"a page takes 1 to {MOST_PER_PAGE} puzzles, not {self.per_page!r}")


@dataclass(frozen=True)
class BreakIn:
    """A puzzle's break-in, the position that it starts from, and the cells to look at."""

    text: str
    position: Grid
    evidence: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Exhibit:
    """A puzzle as it is printed. `remark` owns up to a flaw, and `number` is a booklet's."""

    puzzle: Puzzle
    solution: Grid | None = None
    level: Level | None = None
    score: float | None = None
    remark: str = ""
    hint: BreakIn | None = None
    number: int = 1

    @property
    def heading(self) -> str:
        title = one_line(self.puzzle.title or "")
        return f"{self.number}. {title}" if title else f"Puzzle {self.number}"
