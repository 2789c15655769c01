"""The aide that the terminal and the browser both drive."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from fathom_asp.aide import saving
from fathom_asp.aide.answers import Argument, Board, Hint, Piece, Verdict
from fathom_asp.aide.boards import board_after
from fathom_asp.aide.consequences import Consequences
from fathom_asp.aide.hints import (
    UNSOLVABLE,
    Footing,
    by_the_clues,
    hint_from,
    hints_from,
    verdict_on,
    why_not_from,
)
from fathom_asp.aide.history import History, Pencil, Setting, setting_named
from fathom_asp.aide.parsing import parse_turn
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import Statement, Turn, marks_of, plain
from fathom_asp.aide.trials import hint_in_trial, pencilled
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.formats import load
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.names import PIECE_NAMES, parse_berth, parse_cell
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Puzzle, adds_to, marked_cells, symbol_at
from fathom_asp.proofs.arguments.results import Review
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.prover import Progress
from fathom_asp.system.files import write_atomically


class Aide:
    """One game. After each statement the techniques of `level` are applied.

    Besides a level, that may be "bookkeeping", which only adds the water round ships and in full
    lines, or None or "off".

    The puzzle's own `marks` are the first statements. Each call may take `time_limit` seconds.
    A statement is never lost to the limit; a question raises OutOfTime. One thread at a time.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        level: str | None = "basic",
        *,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        rulebook: Rulebook | None = None,
    ) -> None:
        self.puzzle = replace(puzzle, marks=None)
        self.time_limit = time_limit
        self._history = History(self.puzzle, setting_named(level))
        self._reasoner = Reasoner(self.puzzle, rulebook)
        self._rules = Consequences(self._reasoner, self.level or "bookkeeping")
        self._known_before: dict[tuple[Statement, ...], frozenset[Cell]] = {}
        self._board: Board | None = None
        self._seen: frozenset[Cell] = frozenset()
        self._working = False
        for cell, symbol in marked_cells(puzzle.marks or ()):
            if adds_to(symbol_at(puzzle.grid, cell), symbol):
                self._history.play((Statement((cell,), symbol),))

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
                self._reasoner.warm_up(self._position())

    # -- Statements --

    def say(self, text: str) -> bool:
        """Make a statement, such as "r3c5 ship", "row 2 water" or "r1c1-r1c3 cruiser".

        Several with `;` between them are one turn. "r3c5 clear" takes a mark away.
        Returns False if that changes no mark, and so is no turn.
        """
        names_line = "row" in text.lower() or "col" in text.lower()
        settled = dict(marked_cells(self.board.grid)) if names_line else {}
        return self._play(self._history.off_the_givens(parse_turn(text, self.puzzle, settled)))

    def retract(self, statement: Statement) -> None:
        """Take back one of `board.statements`, and with it whatever needed it."""
        if statement not in self._history.statements():
            raise InputError(f"'{statement}' is not among your statements")
        self._play((Statement(statement.cells, UNKNOWN),))

    def take(self, hint: Hint) -> None:
        """Mark the cells of a hint."""
        pairs = ((hint.ship, SHIP), (hint.water, WATER))
        self._play(tuple(Statement(tuple(sorted(cells)), s) for cells, s in pairs if cells))

    def _play(self, turn: Turn) -> bool:
        turn, now = self._history.within_trial(turn), marks_of(self._history.statements())
        if all(now.get(cell, UNKNOWN) == symbol for cell, symbol in marks_of(turn).items()):
            return False
        self._record(turn)
        return True

    def _record(self, turn: Turn | Pencil) -> None:
        self._history.play(turn)
        self._board = None

    # -- Pencil --

    def start_trial(self, statement: str = "") -> None:
        """Mark in pencil from here on. A trial may be started inside another.

        If its first `statement` is refused, the game stays as it was.
        """
        before = replace(self._history, turns=[*self._history.turns])
        try:
            self._record(Pencil.TRY)
            if statement:
                self.say(statement)
        except InputError:
            self._history = before
            raise
        finally:
            self._board = None

    def keep_trial(self) -> None:
        """End the innermost trial, and make its marks as certain as those before it."""
        self._record(Pencil.KEEP)

    def rub_out_trial(self) -> None:
        """End the innermost trial, and take its marks away."""
        self._record(Pencil.RUB_OUT)

    def take_opposite(self) -> None:
        """Rub out a trial that has ended in a contradiction, and mark `board.opposite`."""
        if (opposite := self.board.opposite) is None:
            raise InputError("no trial has ruled out a single mark")
        self.rub_out_trial()
        self._play((opposite,))

    # -- History --

    @property
    def can_undo(self) -> bool:
        return self._history.played > 0

    @property
    def can_redo(self) -> bool:
        return self._history.undone > 0

    def undo(self) -> None:
        self._history.undone += self.can_undo
        self._board = None

    def redo(self) -> None:
        self._history.undone -= self.can_redo
        self._board = None

    def rewind(self) -> int:
        """Undo to just before the first mistake that still stands, and return the turns undone."""
        with self.working():
            if self.check().status != "mistake":
                return 0
            self._board = None
            return self._history.rewind(self._reasoner.allows)

    @property
    def level(self) -> Setting | None:
        return self._history.level

    @level.setter
    def level(self, level: str | None) -> None:
        self._history.level = setting_named(level)
        self._rules = Consequences(self._reasoner, self.level or "bookkeeping")
        self._known_before.clear()
        self._board = None

    # -- The board --

    @property
    def board(self) -> Board:
        """The position, once the rules have been applied."""
        if self._board is None:
            with self.working():
                trials = self._history.trials
                before = [self._history.statements(depth) for depth in range(trials)]
                self._known_before = {said: self._known_after(said) for said in before}
                board = self._board_after(self._history.statements())
                if trials:
                    if not self.level:  # A trial is made to find a contradiction.
                        stage = self._rules.of(board.statements)
                        broken = self._rules.contradiction(stage) if stage.broken else None
                        board = replace(board, contradiction=broken)
                    known = [self._known_before[said] for said in before]
                    board = pencilled(board, known, self._history, self._reasoner)
            self._board, self._seen = board, board.derived | board.marks
        return self._board

    def _known_after(self, statements: tuple[Statement, ...]) -> frozenset[Cell]:
        if statements in self._known_before:
            return self._known_before[statements]
        known = set(marks_of(statements))
        if self.level:
            board = self._rules.of(statements).board
            known.update(board.frame.cells_in(board.ship | board.water))
        return frozenset(known)

    def _board_after(self, statements: tuple[Statement, ...]) -> Board:
        rules = self._rules if self.level else None
        return board_after(statements, self._reasoner, rules, self._seen)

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

    def _options(self) -> tuple[dict[Cell, set[Piece]], list[Berth]]:
        with self.working():
            position = self._position()
            for cell, symbol in marks_of(self.board.statements).items():
                if len(ways := position.frame.readings(cell, symbol)) == 1:
                    position = position.marked(ways[0] - position.marks.flipped)
            level = None if self.board.waiting else self.level
            return self._reasoner.options(position, self.board.found, level)

    def _position(self, board: Board | None = None) -> Position:
        frame = self._reasoner.frame
        return frame.start.marked(frame.read((board or self.board).grid))

    def _footing(self) -> Footing:
        """What a proof may start from: the board without its pencil, if its marks are right."""
        ink, board = self._history.ink(), self.board
        if not self._reasoner.allows(ink) or (board.trials and not ink):
            return by_the_clues(self._reasoner)
        if not board.trials:
            return Footing("From this board", self._position(), ink)
        board = self._board_after(self._history.statements(0))
        return Footing("From your marks in ink", self._position(board), ink)

    def hint(self) -> Hint:
        """The easiest way to a new cell from this board. It is never built on a wrong mark."""
        with self.working():
            if self.board.trials:
                return hint_in_trial(self.board, self._history, self._reasoner, self._position())
            return hint_from(self._reasoner, marks_of(self.board.statements), self._position())

    def hints(self) -> list[Hint]:
        """The different steps on offer, easiest first; or one hint that says why there is none."""
        with self.working():
            if self.board.trials:
                return [self.hint()]
            return hints_from(self._reasoner, marks_of(self.board.statements), self._position())

    def why_not(self, berth: str | Berth) -> Argument:
        """Suppose a ship at a berth such as "r2c3-r2c6" and refute it, or say it lies there."""
        place = parse_berth(str(berth), self.puzzle)
        with self.working():
            if not self._reasoner.allows({}):
                return Argument(UNSOLVABLE, self.board.grid)
            return why_not_from(self._reasoner, place, self._footing())

    def check(self) -> Verdict:
        """Whether the marks in ink are right. A mark is wrong only if no solution has it."""
        with self.working():
            return verdict_on(self._reasoner, self._history.ink())

    def why(self, name: str | tuple[int, int]) -> Argument:
        """How a derived cell was reached, or how a marked or open one can be proved."""
        cell = parse_cell(name if isinstance(name, str) else str(Cell(*name)), self.puzzle)
        with self.working():
            board = self.board
            if given := self.puzzle.givens().get(cell):
                return Argument(f"{cell} is given: {PIECE_NAMES[given]}.", board.grid)
            if cell not in board.derived:
                return self._proof_of(cell)
            symbol, rules = plain(symbol_at(board.grid, cell)), self._rules
            [mark] = self._reasoner.frame.readings(cell, symbol)
            if board.solved and (not self.level or rules.of(board.statements).board.news(mark)):
                return Argument(f"{cell} is water, as the whole fleet is found.", board.grid)
            argument = rules.why(rules.of(board.statements), mark)
            basis = "if you are right" if argument.statements else "by the clues alone"
            return replace(argument, text=f"{cell} is {PIECE_NAMES[symbol]}, {basis}.")

    def _proof_of(self, cell: Cell) -> Argument:
        board, verdict = self.board, self.check()
        if verdict.status == "unsolvable":
            return Argument(verdict.text, board.grid)
        footing = None if cell in board.marks else self._footing()
        if not footing or not footing.position.blank & footing.position.frame.cells([cell]):
            footing = by_the_clues(self._reasoner)
        basis, position, known = footing
        mark = "You marked it yourself. " if cell in board.marks else ""
        kinds = [s for s in (SHIP, WATER) if self._reasoner.allows({**known, cell: s})]
        chain = self._reasoner.answer(cell, position) if len(kinds) == 1 else []
        if not chain:
            return Argument(f"{mark}No clue forces {cell}: the solutions differ there.", board.grid)
        text = f"{mark}{basis}, {cell} is {PIECE_NAMES[kinds[0]]}."
        if cell in verdict.mistakes and kinds == [plain(marks_of(board.statements)[cell])]:
            text += " The shape that you drew is wrong."
        return Argument(text, position.grid, narrate(chain))

    def walkthrough(self) -> Explanation:
        """The whole explanation, from the givens."""
        with self.working():
            return self._reasoner.explanation()

    def review(self, argument: str | None = None) -> Review:
        """Judge the text of an argument about the puzzle, or else the moves of this game.

        At the time limit, the statements that are left are `unjudged`.
        """
        from fathom_asp.aide.moves import review_in_game

        with self.working():
            return review_in_game(self._reasoner, self._history, argument)

    # -- Saving --

    def to_json(self) -> dict[str, Any]:
        """The game with its history, as docs/aide.md describes."""
        return saving.to_json(self._history)

    @classmethod
    def from_json(
        cls,
        fields: object,
        *,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        rulebook: Rulebook | None = None,
    ) -> "Aide":
        return cls._resuming(saving.from_json(fields), time_limit, rulebook)

    def edited(self, puzzle: Puzzle) -> "Aide":
        """This game on another version of its puzzle, with every mark that has a place there."""
        history = self._history.carried_to(replace(puzzle, marks=None))
        return self._resuming(history, self.time_limit, self._reasoner.rulebook)

    @classmethod
    def _resuming(
        cls, history: History, time_limit: float | None, rulebook: Rulebook | None
    ) -> "Aide":
        aide = cls(history.puzzle, history.level, time_limit=time_limit, rulebook=rulebook)
        aide._history = history
        return aide

    def save(self, path: str | Path) -> None:
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def load(
        cls,
        path: str | Path,
        *,
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        rulebook: Rulebook | None = None,
    ) -> "Aide":
        data, source = load(str(path))
        try:
            return cls.from_json(saving.json_in(data), time_limit=time_limit, rulebook=rulebook)
        except InputError as error:
            error.source = source
            raise
