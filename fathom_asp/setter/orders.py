"""What `generate` is asked for, checked before any work is done."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from fathom_asp.engine.rulebook import NESTED_TRIAL, Rulebook
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import counted, listed, parse_cell
from fathom_asp.model.puzzle import MAX_SIDE, UNKNOWN, Grid, Puzzle
from fathom_asp.setter.layouts import usual_fleet
from fathom_asp.setter.scoring import BAND
from fathom_asp.setter.symmetry import SYMMETRIES, Symmetry, cell_sets, line_sets
from fathom_asp.setter.techniques import can_be_crux, covering, technique_level

Size = str | int | tuple[int, int]
CellName = str | tuple[int, int]
Scores = tuple[float, float]

FREELY_HIDDEN = 3
_FRINGE = 4
"""Few puzzles score so near the edge of their level's band."""


@dataclass(frozen=True)
class Order:
    """`blank` has the size and the fleet, and no clues. Raises InputError if it cannot be met."""

    blank: Puzzle
    level: Level
    rulebook: Rulebook
    layout: Grid | None = None
    hidden: int = 0
    technique: str | None = None
    drill: bool = False
    keep: frozenset[Cell] = frozenset()
    symmetry: Symmetry | None = None
    max_givens: int | None = None
    crux: str | None = None
    score: Scores | None = None
    max_words: int | None = None
    max_hidden: int | None = None

    def __post_init__(self) -> None:
        if self.symmetry not in (None, *SYMMETRIES):
            choices = listed(SYMMETRIES, "or")
            raise InputError(f"there is no symmetry {self.symmetry!r}; choose {choices}")
        self._check_hidden()
        self._check_givens()
        self._check_technique()
        self._check_path()

    def __str__(self) -> str:
        most = self.max_givens
        wishes = [
            self.symmetry and f"{self.symmetry} symmetry",
            most is not None and f"at most {counted(most, 'given')}",
            self.crux and f"the crux {self.crux}",
            self.score and "a score of {:g} to {:g}".format(*self.score),
            self.max_words is not None and f"a proof of at most {self.max_words} words",
        ]
        text = f"{self.shape} puzzle at level {self.level}"
        if any(wishes):
            text += f" with {listed(filter(None, wishes))}"
        if self.technique:
            text += f" that {'starts with' if self.drill else 'uses'} {self.technique}"
        return text

    @property
    def shape(self) -> str:
        return f"{self.blank.height}x{self.blank.width}"

    @property
    def kept(self) -> frozenset[Cell]:
        """The cells to keep, with their images."""
        sets = cell_sets(self.blank, self.symmetry)
        return frozenset(cell for cells in sets if self.keep.intersection(cells) for cell in cells)

    @property
    def has_wishes(self) -> bool:
        """Whether anything is asked of the solving path."""
        return bool(self.crux or self.score) or self.max_words is not None

    @property
    def unwished(self) -> "Order":
        return replace(self, crux=None, score=None, max_words=None)

    @property
    def short_trials(self) -> bool:
        """Trials are kept short unless the order says how long they may be."""
        sized = self.score or self.max_words is not None
        return self.level == "cases" and not (
            sized or NESTED_TRIAL.key in (self.crux, self.technique)
        )

    @property
    def most_hidden(self) -> int:
        if self.max_hidden is not None:
            return self.max_hidden
        return self.hidden or FREELY_HIDDEN * self.has_wishes

    def allows(self, givens: int) -> bool:
        return self.max_givens is None or givens <= self.max_givens

    def can_need(self, level: Level) -> bool:
        return level == "cases" or any(
            t.level == level for t in self.rulebook if not t.contradiction
        )

    def lines_to_hide(self, random: Random, more: int = 0) -> list[Line]:
        sets = line_sets(self.blank, self.symmetry)
        while True:
            random.shuffle(sets)
            chosen: list[Line] = []
            for lines in sets:
                if len(chosen) + len(lines) <= min(self.hidden + more, self.most_hidden):
                    chosen += lines
            if len(chosen) >= self.hidden:
                return chosen

    def _check_hidden(self) -> None:
        _check_count("hidden", self.hidden)
        _check_count("max_hidden", self.most_hidden)
        if self.hidden > self.most_hidden:
            raise InputError(f"cannot hide {self.hidden} tallies, and at most {self.most_hidden}")
        if self.hidden > (tallies := len(self.blank.lines())):
            raise InputError(f"cannot hide {self.hidden} tallies: the board has {tallies}")
        if self.hidden % 2 and all(lines[1:] for lines in line_sets(self.blank, self.symmetry)):
            raise InputError(
                f"with {self.symmetry} symmetry, the tallies of a {self.shape} board go in pairs,"
                f" so it cannot hide {self.hidden}",
                advice="Hide an even number.",
            )

    def _check_givens(self) -> None:
        if self.max_givens is not None:
            _check_count("max_givens", self.max_givens)
        if not self.allows(len(kept := self.kept)):
            why = " for symmetry" * (kept != self.keep)
            raise InputError(
                f"{listed(sorted(kept))} must be given{why}, and the most givens allowed"
                f" is {self.max_givens}"
            )
        if self.drill and (self.symmetry or self.max_givens is not None):
            raise InputError(
                "a drill's givens are a position part of the way through,"
                " so they can be neither symmetric nor limited in number"
            )

    def _check_technique(self) -> None:
        rank, technique = level_rank(self.level), self.technique
        if not self.can_need(self.level):
            raise InputError(f"every technique of level {self.level} is switched off")
        if technique is None:
            if self.drill:
                raise InputError("a drill needs a technique to start with")
        elif level_rank(own := technique_level(technique, self.rulebook)) > rank:
            raise InputError(
                f"{technique} belongs to level {own}, so no {self.level} puzzle uses it"
            )
        if technique == "fleet-total" and not self.hidden:
            raise InputError("fleet-total works out hidden tallies, so some must be hidden")

    def _check_path(self) -> None:
        if self.max_words is not None:
            _check_count("max_words", self.max_words)
        if self.score and self.level not in levels_scoring(self.score):
            floor = BAND * level_rank(self.level)
            raise InputError(
                f"a puzzle of level {self.level} scores {floor} to {floor + BAND},"
                " so none scores {:g} to {:g}".format(*self.score)
            )
        if self.crux is None:
            return
        if (own := technique_level(self.crux, self.rulebook)) != self.level:
            raise InputError(
                f"a puzzle with the crux {self.crux} is of level {own}, not {self.level}"
            )
        if self.drill:
            raise InputError("a drill has no opening, so it cannot be given a crux")
        if self.crux == "fleet-total" and not self.most_hidden:
            raise InputError("fleet-total works out hidden tallies, so some must be hidden")
        if not can_be_crux(self.crux, self.rulebook):
            raise InputError(f"nearly every puzzle needs {self.crux}, so it is the crux of none")
        if wider := covering(self.crux, self.rulebook):
            switches = " ".join(f"--without {key}" for key in wider)
            raise InputError(
                f"no puzzle needs {self.crux}, as the same follows from {listed(wider, 'or')}",
                advice=f"Choose another crux, or add {switches}.",
            )


def parse_score(score: str | Scores) -> Scores:
    """The least and the most, from "40-55" or (40, 55)."""
    number = r"\s*(\d{1,3}(?:\.\d*)?)\s*"
    match score:
        case str() if found := re.fullmatch(f"{number}[-–]{number}", score):
            low, high = float(found[1]), float(found[2])
        case [int(low) | float(low), int(high) | float(high)]:
            pass
        case _:
            raise InputError(f"{score!r} is not a range of scores; write it as in 40-55")
    if not 0 <= low <= high <= BAND * len(LEVELS):
        raise InputError(f"the scores are {low:g} to {high:g}; give 0 to 100, the lower first")
    return low, high


def levels_scoring(score: Scores) -> dict[Level, float]:
    """The levels that can score so, each with how likely it is to."""

    def overlap(level: Level, fringe: int) -> float:
        floor = BAND * level_rank(level)
        return min(score[1], floor + BAND - fringe) - max(score[0], floor + fringe)

    possible = (level for level in LEVELS if overlap(level, 0) >= 0)
    return {
        level: max(overlap(level, _FRINGE), 0) + (overlap(level, 0) + 0.01) / 100
        for level in possible
    }


def parse_size(size: Size) -> tuple[int, int]:
    """Rows and columns, from "10x12", (10, 12), or one side of a square."""
    match size:
        case str() if found := re.fullmatch(r"(\d{1,6})(?:\s*[xX×]\s*(\d{1,6}))?", size.strip()):
            height, width = int(found[1]), int(found[2] or found[1])
        case int(height):
            width = height
        case [int(height), int(width)]:
            pass
        case _:
            raise InputError(f"{size!r} is not a size; write rows x columns, as in 10x12")
    if not all(type(side) is int and 1 <= side <= MAX_SIDE for side in (height, width)):
        raise InputError(f"the board is {height}x{width}; a side is 1 to {MAX_SIDE}")
    return height, width


def blank_puzzle(height: int, width: int, fleet: Iterable[int] | None) -> Puzzle:
    lengths = usual_fleet(height, width) if fleet is None else tuple(fleet)
    return Puzzle((None,) * height, (None,) * width, lengths, (UNKNOWN * width,) * height)


def parse_cells(names: Iterable[CellName], puzzle: Puzzle) -> frozenset[Cell]:
    """Each name is (row, column), or any number of cells as text: "r3c5", "C5, D7"."""

    def words(name: object) -> list[str]:
        match name:
            case [int(row), int(col)]:
                return [str(Cell(row, col))]
            case _:
                return str(name).replace(",", " ").split() or [""]

    several = [names] if isinstance(names, str | Cell) else names
    return frozenset(parse_cell(word, puzzle) for name in several for word in words(name))


def _check_count(name: str, value: object) -> None:
    if type(value) is not int or value < 0:
        raise InputError(f"{name} must be a whole number from 0 up, not {value!r}")
