"""What the aide hands back: plain values, with nothing left to work out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fathom_asp.aide.statements import Statement
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.names import PIECE_NAMES, ship_name
from fathom_asp.model.puzzle import SUBMARINE, WATER, Grid
from fathom_asp.proofs.explanation import Focus, Step


class Piece(NamedTuple):
    """A grid symbol, with the length of its ship; 0 for water."""

    symbol: str
    length: int

    def __str__(self) -> str:
        name = PIECE_NAMES[self.symbol]
        return name if self.symbol in (WATER, SUBMARINE) else f"{ship_name(self.length)}'s {name}"


@dataclass(frozen=True)
class Argument:
    """`steps` lead on from the position `start`, and rest on the player's `statements`."""

    text: str
    start: Grid
    steps: tuple[Step, ...] = ()
    statements: tuple[Statement, ...] = ()


@dataclass(frozen=True)
class Board:
    """The position: givens, the player's `marks`, and the cells `derived` from both.

    `fresh` holds the cells that the last change derived, and `followed` says why.
    `waiting` means that the rules alone would finish the puzzle, so they hold back until the
    first statement. `interrupted` means that they ran out of time, so more may follow.

    `trials` counts the open trials. `pencil` holds the cells that were marked or derived in one,
    each with its trial's depth, from 1. `opposite` is the mark that the innermost has proved by
    ending in a contradiction.
    """

    grid: Grid
    statements: tuple[Statement, ...]
    marks: frozenset[Cell]
    derived: frozenset[Cell]
    fresh: frozenset[Cell]
    followed: Argument
    contradiction: Argument | None
    found: tuple[Berth, ...]
    missing: tuple[int, ...]
    solved: bool
    waiting: bool
    interrupted: bool
    trials: int = 0
    pencil: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    opposite: Statement | None = None


@dataclass(frozen=True)
class Verdict:
    """Whether some solution has all the marks. `text` gives nothing else away; `detail` does.

    `mistakes` are the marks that no solution has. Where each mark has a solution but no one
    solution has them all, `clash` holds some that cannot stand together.
    """

    status: Literal["right", "mistake", "unsolvable"]
    text: str
    detail: str = ""
    mistakes: tuple[Cell, ...] = ()
    clash: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Hint:
    """The next cells, and the `steps` to them.

    For the status `hint`, `rungs` says where to look, the technique, how the argument begins
    (`steps` is the rest of it) and the cells. Otherwise it says why there is no hint.
    """

    status: Literal["hint", "mistake", "solved", "stuck"]
    rungs: tuple[str, ...]
    steps: tuple[Step, ...] = ()
    where: Focus = field(default_factory=Focus)
    mistakes: tuple[Cell, ...] = ()
    clash: tuple[Cell, ...] = ()

    @property
    def ship(self) -> tuple[Cell, ...]:
        return tuple(cell for step in self.steps for cell in step.ship)

    @property
    def water(self) -> tuple[Cell, ...]:
        return tuple(cell for step in self.steps for cell in step.water)

    def to_json(self) -> dict[str, Any]:
        """The hint as `hint --json` prints it, less the puzzle's ID."""
        return {
            "status": self.status,
            "steps": [step.to_json() for step in self.steps],
            "mistakes": [list(cell) for cell in self.mistakes],
            "rungs": list(self.rungs),
            **({"clash": [list(cell) for cell in self.clash]} if self.clash else {}),
        }
