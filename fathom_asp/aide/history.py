"""Everything that a player has done in one game, in ink and in pencil."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import chain
from typing import Literal

from fathom_asp.aide.statements import WHOLE_SHIP, Statement, Turn, marks_of, standing
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.puzzle import SHAPES, SHIP, UNKNOWN, Puzzle, adds_to

MAX_TURNS = 10_000
MAX_CELLS_STATED = 200_000
MAX_TRIALS = 9

Setting = Level | Literal["bookkeeping"]
"""What is applied after each statement. Bookkeeping is water round ships and in full lines."""
OFF = "off"
_APPLIED: tuple[Setting, ...] = ("bookkeeping", *LEVELS)
SETTINGS = (OFF, *_APPLIED)


def setting_named(name: object) -> Setting | None:
    """None for `off`."""
    if name not in (None, *SETTINGS):
        raise InputError(f"the level must be one of {', '.join(SETTINGS)}")
    return next((setting for setting in _APPLIED if setting == name), None)


class Pencil(Enum):
    """A turn that starts a trial, or ends the innermost. Its value is its name in a saved game."""

    TRY = "try"
    KEEP = "keep"
    RUB_OUT = "rub out"


@dataclass
class History:
    """The turns of a game. The last `undone` of them can be redone."""

    puzzle: Puzzle
    level: Setting | None
    turns: list[Turn | Pencil] = field(default_factory=list)
    undone: int = 0
    _stated: int = 0

    def __post_init__(self) -> None:
        self._givens = self.puzzle.givens()

    @property
    def played(self) -> int:
        return len(self.turns) - self.undone

    def layers(self, played: int | None = None) -> list[list[Turn]]:
        """The turns in ink, then those of each open trial, outermost first."""
        layers: list[list[Turn]] = [[]]
        for turn in self.turns[: self.played if played is None else played]:
            if turn is Pencil.TRY:
                layers.append([])
            elif turn is Pencil.KEEP:
                kept = layers.pop()
                layers[-1] += kept
            elif turn is Pencil.RUB_OUT:
                layers.pop()
            else:
                layers[-1].append(turn)
        return layers

    @property
    def trials(self) -> int:
        return len(self.layers()) - 1

    def statements(self, depth: int = MAX_TRIALS) -> tuple[Statement, ...]:
        """Those that stand in ink and in the first `depth` trials."""
        return standing(self.puzzle, chain(*self.layers()[: depth + 1]))

    def ink(self, played: int | None = None) -> dict[Cell, str]:
        return marks_of(standing(self.puzzle, self.layers(played)[0]))

    def play(self, turn: Turn | Pencil) -> None:
        if turn is Pencil.TRY and self.trials == MAX_TRIALS:
            raise InputError(f"trials nest at most {MAX_TRIALS} deep")
        if turn in (Pencil.KEEP, Pencil.RUB_OUT) and not self.trials:
            raise InputError("no trial is open")
        stated = self._stated - sum(map(_size, self.turns[self.played :])) + _size(turn)
        if self.played >= MAX_TURNS or stated > MAX_CELLS_STATED:
            raise InputError("the game is too long to go on; undo some of it, or start again")
        self.turns[self.played :] = [turn]
        self.undone, self._stated = 0, stated

    # -- What a turn may touch --

    def off_the_givens(self, turn: Turn) -> Turn:
        """The turn without the given cells. Only a piece of unknown shape can be told more of."""
        kept = (self._off_the_givens(statement) for statement in turn)
        return tuple(statement for statement in kept if statement.cells)

    def _off_the_givens(self, statement: Statement) -> Statement:
        if statement.symbol == UNKNOWN:
            return statement
        givens, marks = self._givens, statement.marks
        locked = [cell for cell in marks if not adds_to(givens.get(cell, UNKNOWN), marks[cell])]
        if statement.symbol == WHOLE_SHIP or len(locked) == len(marks):
            for cell in locked:
                if not _shows(givens[cell], marks[cell]):
                    raise InputError(f"{cell} is given ({PIECE_NAMES[givens[cell]]}) and is locked")
        if statement.symbol == WHOLE_SHIP and statement.cells[1:]:
            return statement
        return replace(statement, cells=tuple(sorted(set(statement.cells).difference(locked))))

    def within_trial(self, turn: Turn) -> Turn:
        """The turn, less the shapes from outside the trial. One that undoes a mark is refused."""
        outer = marks_of(self.statements(self.trials - 1)) if self.trials else {}
        for cell, symbol in marks_of(turn).items():
            if cell in outer and not (_shows(symbol, outer[cell]) or _shows(outer[cell], symbol)):
                raise InputError(
                    f"{cell} was marked before this trial", advice="End the trial to change it."
                )
        shapes = {cell for cell, symbol in outer.items() if symbol in SHAPES}
        kept = (
            replace(said, cells=tuple(cell for cell in said.cells if cell not in shapes))
            if said.symbol != WHOLE_SHIP
            else said
            for said in turn
        )
        return tuple(said for said in kept if said.cells)

    # -- Going back --

    def rewind(self, allows: Callable[[Mapping[Cell, str]], bool]) -> int:
        """Undo to just before the first mistake that still stands, and return the turns undone.

        A mistake that had been mended since stays mended.
        """
        latest = lasting = self.ink()
        played = self.played
        while not allows(lasting):
            played -= 1
            then = self.ink(played)
            lasting = {c: s for c, s in lasting.items() if c in then and _shows(then[c], s)}
        back = self.played - played
        self.undone += back
        if mends := tuple(_mends(self.ink(), lasting, latest, allows)):
            while len(self.layers(played)) > 1:
                played -= 1
            self.turns.insert(played, mends)
            self._stated += _size(mends)
        return back

    def carried_to(self, puzzle: Puzzle) -> "History":
        """The same turns on an edited puzzle, less the marks that have no place in it."""
        carried, cells, undone = History(puzzle, self.level), set(puzzle.cells()), 0
        for number, turn in enumerate(self.turns):
            if not isinstance(turn, Pencil):
                turn = tuple(part for said in turn for part in carried._fitted(said, cells))
            if turn:
                carried.play(turn)
                undone += number >= self.played
        carried.undone = undone
        return carried

    def _fitted(self, said: Statement, cells: set[Cell]) -> Iterator[Statement]:
        givens, marks, whole = self._givens, said.marks, said.symbol == WHOLE_SHIP
        fitting = tuple(
            cell
            for cell in said.cells
            if cell in cells
            and (
                cell not in givens
                or said.symbol == UNKNOWN
                or (_shows(marks[cell], givens[cell]) and (whole or marks[cell] != givens[cell]))
            )
        )
        if whole and (fitting != said.cells or len(fitting) not in self.puzzle.fleet):
            yield from self._fitted(Statement(said.cells, SHIP), cells)
        elif fitting:
            yield Statement(fitting, said.symbol)


def _size(turn: Turn | Pencil) -> int:
    return 0 if isinstance(turn, Pencil) else sum(len(said.cells) for said in turn)


def _shows(mark: str, symbol: str) -> bool:
    return mark == symbol or (symbol == SHIP and mark in SHAPES)


def _mends(
    marks: Mapping[Cell, str],
    right: Mapping[Cell, str],
    latest: Mapping[Cell, str],
    allows: Callable[[Mapping[Cell, str]], bool],
) -> Iterator[Statement]:
    """For each mark that does not fit the right ones, its later correction, or else a `clear`."""
    right = dict(right)
    for cell, symbol in marks.items():
        if right.get(cell) != symbol:
            ways = (way for way in (symbol, latest.get(cell)) if way)
            if mended := next((way for way in ways if allows(right | {cell: way})), None):
                right[cell] = mended
            if mended != symbol:
                yield Statement((cell,), mended or UNKNOWN)
