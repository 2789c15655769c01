"""A game as JSON. It is a puzzle's JSON with more keys, so every command can read it."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from fathom_asp.aide.parsing import parse_turn
from fathom_asp.aide.statements import WHOLE_SHIP, Statement, Turn, marks_of, standing
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.puzzle import SHAPES, SHIP, UNKNOWN, Puzzle, with_symbols

FORMAT = "fathom-asp game"
VERSION = 1
MAX_TURNS = 10_000
MAX_CELLS_STATED = 200_000
OFF = "off"
SETTINGS = (OFF, *LEVELS)


def level_named(name: object) -> Level | None:
    """The level at which the rules are applied; None for `off`."""
    if name not in (None, *SETTINGS):
        raise InputError(f"the level must be one of {', '.join(SETTINGS)}")
    return next((level for level in LEVELS if level == name), None)


@dataclass
class Game:
    """Everything that a player has done. The last `undone` turns can be redone."""

    puzzle: Puzzle
    level: Level | None
    turns: list[Turn] = field(default_factory=list)
    undone: int = 0
    _stated: int = 0

    def __post_init__(self) -> None:
        self._givens = self.puzzle.givens()

    @property
    def played(self) -> int:
        return len(self.turns) - self.undone

    def statements(self, played: int | None = None) -> tuple[Statement, ...]:
        return standing(self.puzzle, self.turns[: self.played if played is None else played])

    def play(self, turn: Turn) -> None:
        dropped = sum(len(said.cells) for old in self.turns[self.played :] for said in old)
        stated = self._stated - dropped + sum(len(said.cells) for said in turn)
        if self.played >= MAX_TURNS or stated > MAX_CELLS_STATED:
            raise InputError("the game is too long to go on; undo some of it, or start again")
        self.turns[self.played :] = [turn]
        self.undone, self._stated = 0, stated

    def off_the_givens(self, turn: Turn) -> Turn:
        """The turn without the given cells. Only a piece of unknown shape can be told more of."""
        kept = (self._off_the_givens(statement) for statement in turn)
        return tuple(statement for statement in kept if statement.cells)

    def _off_the_givens(self, statement: Statement) -> Statement:
        if statement.symbol == UNKNOWN:
            return statement
        givens, marks = self._givens, statement.marks
        locked = [
            cell
            for cell in statement.cells
            if cell in givens and not (givens[cell] == SHIP and marks[cell] in SHAPES)
        ]
        if statement.symbol == WHOLE_SHIP or len(locked) == len(marks):
            for cell in locked:
                if marks[cell] != givens[cell] and not (
                    marks[cell] == SHIP and givens[cell] in SHAPES
                ):
                    raise InputError(f"{cell} is given ({PIECE_NAMES[givens[cell]]}) and is locked")
        if statement.symbol == WHOLE_SHIP:
            return statement
        return replace(statement, cells=tuple(sorted(set(statement.cells).difference(locked))))

    def to_json(self) -> dict[str, Any]:
        marks = [m for m in marks_of(self.statements()).items() if m[0] not in self._givens]
        blank = (UNKNOWN * self.puzzle.width,) * self.puzzle.height
        return {
            "format": FORMAT,
            "version": VERSION,
            **replace(self.puzzle, marks=with_symbols(blank, marks) if marks else None).to_json(),
            "level": self.level or OFF,
            "turns": ["; ".join(map(str, turn)) for turn in self.turns],
            "undone": self.undone,
        }

    @classmethod
    def from_json(cls, fields: object) -> "Game":
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise InputError(f'this is not a saved game: its "format" is not "{FORMAT}"')
        if fields.get("version") != VERSION:
            raise InputError(
                f"this game was saved in format version {str(fields.get('version'))[:20]}, "
                f"and this fathom-asp reads version {VERSION}"
            )
        turns, undone = fields.get("turns"), fields.get("undone", 0)
        if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
            raise InputError('"turns" must be a list of statements')
        if type(undone) is not int or not 0 <= undone <= len(turns):
            raise InputError(f'"undone" must be a whole number from 0 to {len(turns)}')
        puzzle = replace(puzzle_from_json(fields), marks=None)
        game = cls(puzzle, level_named(fields.get("level", "basic")))
        for number, text in enumerate(turns, 1):
            try:
                game.play(game.off_the_givens(parse_turn(text, puzzle)))
            except InputError as error:
                raise InputError(f"turn {number}: {error.cause}") from None
        game.undone = undone
        return game


def saved_game(data: bytes | str) -> dict[str, Any] | None:
    """The JSON object, if the data is a saved game rather than a puzzle."""
    if FORMAT not in (data if isinstance(data, str) else data.decode(errors="replace")):
        return None
    try:
        fields = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) and fields.get("format") == FORMAT else None
