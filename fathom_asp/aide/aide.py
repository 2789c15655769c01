"""The aide that the terminal and the browser both drive."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from fathom_asp.aide.answers import Argument, Board, Hint, Piece, Verdict
from fathom_asp.aide.boards import board_after
from fathom_asp.aide.consequences import Consequences
from fathom_asp.aide.hints import hint_from, verdict_on
from fathom_asp.aide.parsing import parse_turn
from fathom_asp.aide.reasoning import Progress, Reasoner
from fathom_asp.aide.saving import Game, level_named, saved_game
from fathom_asp.aide.statements import Statement, Turn, marks_of, plain_fact, readings
from fathom_asp.files import write_atomically
from fathom_asp.formats import load
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level
from fathom_asp.model.names import PIECE_NAMES, parse_cell
from fathom_asp.model.position import Fact, grid_facts
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Puzzle,
    marked_cells,
    symbol_at,
)
from fathom_asp.proofs.explanation import Explanation


class Aide:
    """One game. After each statement the rules of `level` are applied; None or "off" for none.

    The puzzle's own `marks` are the first statements. Each call may take `time_limit` seconds.
    A statement is never lost to the limit; a question raises OutOfTime. One thread at a time.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        level: str | None = "basic",
        *,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
    ) -> None:
        self.puzzle = replace(puzzle, marks=None)
        self.time_limit = time_limit
        self._game = Game(self.puzzle, level_named(level))
        self._reasoner = Reasoner(self.puzzle)
        self._consequences: dict[Level, Consequences] = {}
        self._board: Board | None = None
        self._seen: frozenset[Cell] = frozenset()
        self._working = False
        for cell, symbol in marked_cells(puzzle.marks or ()):
            if symbol_at(puzzle.grid, cell) == UNKNOWN:
                self._game.play((Statement((cell,), symbol),))

    @contextmanager
    def working(
        self, deadline: Deadline | None = None, progress: Progress | None = None
    ) -> Iterator[None]:
        """Put the calls in the block under one deadline, which another thread may cancel.

        `progress` is told the cells settled and the cells in all.
        """
        if self._working:
            yield
            return
        self._reasoner.deadline.current = deadline or Deadline(self.time_limit)
        self._reasoner.progress, self._working = progress, True
        try:
            yield
        finally:
            self._working = False

    def warm_up(self) -> None:
        """Use an idle moment to make the next answer quick. It changes nothing in the game."""
        with suppress(OutOfTime), self.working():
            if not self.board.contradiction and not self.board.solved:
                self._reasoner.warm_up(self.level, self._position())

    # -- Statements --

    def say(self, text: str) -> bool:
        """Make a statement, such as "r3c5 ship", "row 2 water" or "r1c1-r1c3 cruiser".

        Several with `;` between them are one turn. "r3c5 clear" takes a mark away.
        Returns False if that changes no mark, and so is no turn.
        """
        names_line = "row" in text.lower() or "col" in text.lower()
        settled = dict(marked_cells(self.board.grid)) if names_line else {}
        return self._play(self._game.off_the_givens(parse_turn(text, self.puzzle, settled)))

    def retract(self, statement: Statement) -> None:
        """Take back one of `board.statements`, and with it whatever needed it."""
        if statement not in self._game.statements():
            raise InputError(f"'{statement}' is not among your statements")
        self._play((Statement(statement.cells, UNKNOWN),))

    def take(self, hint: Hint) -> None:
        """Mark the cells of a hint."""
        pairs = ((hint.ship, SHIP), (hint.water, WATER))
        self._play(tuple(Statement(tuple(sorted(cells)), s) for cells, s in pairs if cells))

    def _play(self, turn: Turn) -> bool:
        now = marks_of(self._game.statements())
        if all(now.get(cell, UNKNOWN) == symbol for cell, symbol in marks_of(turn).items()):
            return False
        self._game.play(turn)
        self._board = None
        return True

    @property
    def can_undo(self) -> bool:
        return self._game.played > 0

    @property
    def can_redo(self) -> bool:
        return self._game.undone > 0

    def undo(self) -> None:
        self._go_to(max(0, self._game.played - 1))

    def redo(self) -> None:
        self._go_to(self._game.played + self.can_redo)

    def rewind(self) -> int:
        """Undo to just before the first mistake that still tells, and return the turns undone."""
        game = self._game
        with self.working():
            if self.check().status != "mistake":
                return 0
            back = 1
            while not self._reasoner.allows(marks_of(game.statements(game.played - back))):
                self._reasoner.deadline.check()
                back += 1
        self._go_to(game.played - back)
        return back

    def _go_to(self, played: int) -> None:
        self._game.undone = len(self._game.turns) - played
        self._board = None

    @property
    def level(self) -> Level | None:
        return self._game.level

    @level.setter
    def level(self, level: str | None) -> None:
        self._game.level = level_named(level)
        self._consequences.clear()
        self._board = None

    # -- The board --

    @property
    def board(self) -> Board:
        """The position, once the rules have been applied."""
        if self._board is None:
            with self.working():
                rules = self._rules() if self.level else None
                self._board = board_after(
                    self._game.statements(), self._reasoner, rules, self._seen
                )
            self._seen = self._board.derived | self._board.marks
        return self._board

    def _rules(self) -> Consequences:
        level = self.level or "basic"
        return self._consequences.setdefault(level, Consequences(self._reasoner, level))

    # -- Questions --

    def pieces(self) -> dict[Cell, list[Piece]]:
        """For each cell, the pieces that it could still be, shortest ship first."""
        marks = marks_of(self.board.statements)
        return {
            cell: sorted(
                (p for p in pieces if marks.get(cell, SHIP) in (SHIP, p.symbol)),
                key=lambda piece: (piece.length, "~o<>^v#".index(piece.symbol)),
            )
            for cell, pieces in self._options()[0].items()
        }

    def homes(self, length: int | None = None) -> list[Berth]:
        """Where a missing ship of this length, or of any, can still go."""
        return [berth for berth in self._options()[1] if length in (None, berth.length)]

    def _options(self) -> tuple[dict[Cell, list[Piece]], list[Berth]]:
        with self.working():
            position = self._position()
            for cell, symbol in marks_of(self.board.statements).items():
                if len(ways := readings(self.puzzle, cell, symbol)) == 1:
                    position.update(fact for fact in ways[0] if fact.opposite not in position)
            if self.level and not self.board.waiting:
                moves = self._rules().of(self.board.statements).moves
                position.update(fact for move in moves for fact in move.facts if fact.kind == "out")
            return self._reasoner.options(position)

    def _position(self) -> set[Fact]:
        return set(grid_facts(self.board.grid))

    def hint(self) -> Hint:
        """The easiest way to a new cell from this board. It is never built on a wrong mark."""
        with self.working():
            return hint_from(self._reasoner, marks_of(self.board.statements), self._position())

    def check(self) -> Verdict:
        """Whether the marks are right so far. A mark is wrong only if no solution has it."""
        with self.working():
            return verdict_on(self._reasoner, marks_of(self._game.statements()))

    def why(self, name: str | tuple[int, int]) -> Argument:
        """How a derived cell was reached, or how a marked or open one can be proved."""
        cell = parse_cell(name if isinstance(name, str) else str(Cell(*name)), self.puzzle)
        with self.working():
            board = self.board
            if given := self.puzzle.givens().get(cell):
                return Argument(f"{cell} is given: {PIECE_NAMES[given]}.", board.grid)
            if cell not in board.derived:
                return self._proof_of(cell)
            fact, rules = plain_fact(cell, symbol_at(board.grid, cell)), self._rules()
            argument = rules.why(rules.of(board.statements), [fact])
            basis = "if you are right" if argument.statements else "by the clues alone"
            return replace(argument, text=f"{cell} is {fact.kind}, {basis}.")

    def _proof_of(self, cell: Cell) -> Argument:
        board, verdict = self.board, self.check()
        if verdict.status == "unsolvable":
            return Argument(verdict.text, board.grid)
        from_here = verdict.status == "right" and cell not in board.marks
        position = self._position() if from_here else self._reasoner.givens
        mark = "You marked it yourself. " if cell in board.marks else ""
        known = marks_of(board.statements) if from_here else {}
        kinds = [s for s in (SHIP, WATER) if self._reasoner.allows({**known, cell: s})]
        moves = self._reasoner.proof_of(cell, position) if len(kinds) == 1 else []
        if not moves:
            return Argument(f"{mark}No clue forces {cell}: the solutions differ there.", board.grid)
        basis = "From this board" if from_here else "By the clues alone"
        text = f"{mark}{basis}, {cell} is {PIECE_NAMES[kinds[0]]}."
        return Argument(text, *self._reasoner.worded(position, moves))

    def walkthrough(self) -> Explanation:
        """The whole explanation, from the givens."""
        with self.working():
            return self._reasoner.explanation()

    # -- Saving --

    def to_json(self) -> dict[str, Any]:
        """The game with its history, as docs/aide.md describes."""
        return self._game.to_json()

    @classmethod
    def from_json(cls, fields: object, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> "Aide":
        game = Game.from_json(fields)
        aide = cls(game.puzzle, game.level, time_limit=time_limit)
        aide._game = game
        return aide

    def save(self, path: str | Path) -> None:
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def load(cls, path: str | Path, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> "Aide":
        data, source = load(str(path))
        try:
            return cls.from_json(saved_game(data), time_limit=time_limit)
        except InputError as error:
            error.source = source
            raise
