"""The records of a Boats save file, and the player's position that its moves lead to."""

import re

from fathom_asp.formats.cells import blank_grid, in_rows, marks_beside
from fathom_asp.formats.entry import Entry, InputLine, on_line
from fathom_asp.formats.values import quoted, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Grid

OPENING = "SAVEFILE:"

_MAX_RECORDS = 50_000
_STATES = str.maketrans("BW-", SHIP + WATER + UNKNOWN)
_PAINT = re.compile(r"P([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2}),([BW*-]),([BW-])")


class SavedGame:
    """Lines of the form `KEY:length:value`."""

    def __init__(self, entry: Entry) -> None:
        self._fields: dict[str, InputLine] = {}
        self._moves: list[tuple[str, InputLine]] = []
        for line in entry.lines(most=_MAX_RECORDS):
            match = re.fullmatch(r"([A-Z]+)\s*:([0-9]{1,9}):(.*)", line.text)
            if not match:
                raise InputError("expected a record KEY:length:value", line=line.number)
            key, value = match[1], InputLine(line.number, match[3])
            if len(value.text) != int(match[2]):
                raise InputError(
                    f"the file is damaged: {key} has {len(value.text)} characters, not {match[2]}",
                    line=line.number,
                )
            if key in ("MOVE", "SOLVE", "RESTART"):
                self._moves.append((key, value))
            else:
                self._fields[key] = value
        game = self._field("GAME")
        if game.text != "Boats":
            raise InputError(f"this is a game of {quoted(game.text)}, not Boats", line=game.number)
        self.parameters, self.description = self._field("CPARAMS"), self._field("DESC")

    def _field(self, key: str) -> InputLine:
        if key not in self._fields:
            raise InputError(f"the save file has no {key} record")
        return self._fields[key]

    def marks(self, grid: Grid) -> Grid | None:
        """The marks at the current position; moves that were undone are left out."""
        position = self._field("STATEPOS")
        with on_line(position.number):
            played = whole(position.text, "STATEPOS") - 1
            if not 0 <= played <= len(self._moves):
                raise InputError(f"the position is after move {played} of {len(self._moves)}")
        rows = blank = blank_grid(len(grid), len(grid[0]))
        for key, move in self._moves[:played]:
            with on_line(move.number):
                rows = blank if key == "RESTART" else _after(move.text, rows)
        return marks_beside(grid, "".join(rows))


def _after(move: str, rows: Grid) -> Grid:
    height, width = len(rows), len(rows[0])
    if move[:1] == "S" and len(move) == 1 + height * width and not move[1:].strip("BW-"):
        return in_rows(move[1:].translate(_STATES), width)
    match = _PAINT.fullmatch(move)
    if not match:
        raise InputError(f"{quoted(move)} is not a move")
    left, top, right, bottom = map(int, match.groups()[:4])
    if not (left <= right < width and top <= bottom < height):
        raise InputError(f"the move {quoted(move)} is off the board")
    old, new = match[5].translate(_STATES), match[6].translate(_STATES)
    painted = list(rows)
    for number in range(top, bottom + 1):
        row = rows[number]
        part = row[left : right + 1]
        part = new * len(part) if match[5] == "*" else part.replace(old, new)
        painted[number] = row[:left] + part + row[right + 1 :]
    return tuple(painted)
