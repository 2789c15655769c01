"""How puzzles are to be printed, and what is printed with each."""

import os
from dataclasses import dataclass

from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import Level
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.rendering.paper import MM, trim_size
from fathom_asp.rendering.scene import one_line

MOST_PER_PAGE = 12
_LEAST_BODY_MM = 60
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
    margin: float | None = None
    gutter: float = 0
    black: bool = False
    rules_page: bool = True

    def __post_init__(self) -> None:
        for name, length in (("margin", self.margin_mm), ("gutter", self.gutter)):
            if not (isinstance(length, int | float) and length >= 0):
                raise InputError(f"the {name} must be 0 mm or more, not {length!r}")
        if min(trim_size(self.paper)) / MM - 2 * self.margin_mm - self.gutter < _LEAST_BODY_MM:
            raise InputError(f"the margins leave less than {_LEAST_BODY_MM} mm of the paper")
        if self.per_page not in (None, *range(1, MOST_PER_PAGE + 1)):
            raise InputError(f"a page takes 1 to {MOST_PER_PAGE} puzzles, not {self.per_page!r}")

    @property
    def margin_mm(self) -> float:
        usual = round(min(trim_size(self.paper)) / MM * 0.05 + 3)
        return usual if self.margin is None else self.margin


@dataclass(frozen=True)
class Tip:
    """A hint in two rungs, the position that it is for, and the cells that it reads and settles."""

    look: str
    follows: str
    position: Grid
    evidence: tuple[Cell, ...] = ()
    settled: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Exhibit:
    """A puzzle as it is printed. `remark` owns up to a flaw, and `number` is a booklet's."""

    puzzle: Puzzle
    solution: Grid | None = None
    level: Level | None = None
    score: float | None = None
    remark: str = ""
    hint: Tip | None = None
    number: int = 1

    @property
    def heading(self) -> str:
        title = one_line(self.puzzle.title or "")
        return f"{self.number}. {title}" if title else f"Puzzle {self.number}"
