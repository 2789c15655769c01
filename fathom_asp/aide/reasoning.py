"""The aide's one door to the engine: groundings that live as long as a game."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from fathom_asp.aide.answers import Piece
from fathom_asp.aide.statements import has_mark, plain_fact, readings
from fathom_asp.checker.board import Board, Frame
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import Search
from fathom_asp.engine.terms import berth_at, cells_in, joined, marks_of, new_on
from fathom_asp.engine.tiers import BOOKKEEPING as BOOKKEEPING
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.position import Fact, cells_of, grid_facts
from fathom_asp.model.puzzle import WATER, Grid, Puzzle
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.proofs.moves import Move, trimmed
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.prover import Prover
from fathom_asp.proofs.publishing import grid_of
from fathom_asp.proofs.questions import about_berth, about_cell

Progress = Callable[[int, int], None]

STATED = "stated"
"""The technique of a move that only spells out a statement."""

# Above this many cells, a search is far quicker for having the easy cells filled in first.
_LARGE = 225

# Warming up must end before a player has read the board.
_WORTH_WARMING = 150
_WARM_SEARCH_SECONDS = 0.5
_WARM_HINT_SECONDS = 1.5


class _Relay(Deadline):
    """Stands in, inside long-lived groundings, for the deadline of the work at hand."""

    def __init__(self) -> None:
        self.current = Deadline()
        self._sooner = Deadline()

    @property
    def remaining(self) -> float:
        return min(self.current.remaining, self._sooner.remaining)

    @property
    def passed(self) -> bool:
        return self.current.passed or self._sooner.passed

    def cancel(self) -> None:
        self.current.cancel()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Give the block no more than this, whatever time the work at hand has."""
        self._sooner = Deadline(seconds)
        try:
            yield
        finally:
            self._sooner = Deadline()


class Reasoner:
    """Questions about one puzzle. A position is given as its facts."""

    def __init__(self, puzzle: Puzzle, rulebook: Rulebook | None = None) -> None:
        self.puzzle, self.rulebook = puzzle, rulebook
        self.deadline = _Relay()
        self.progress: Progress | None = None
        self.givens = frozenset(grid_facts(puzzle.grid))
        self.frame = Frame(puzzle)
        self._groundings: dict[str, Tiers] = {}
        self._foreseen: dict[Board, list[Move]] = {}

    def _tiers(self, level: str) -> Tiers:
        level = "expert" if level == "cases" else level
        if level not in self._groundings:
            tiers = Tiers(self.puzzle, level, self.deadline, self.rulebook, self.frame)
            self._groundings[level] = tiers
        return self._groundings[level]

    def board(self, position: Iterable[Fact]) -> Board:
        return self.frame.start.marked(marks_of(self.frame, position))

    def _prover(self, level: str, position: Iterable[Fact], far: bool = True) -> Prover:
        line = MainLine(self._tiers(level), self.board(position))
        return Prover(line, level == "cases", self.progress, far)

    def warm_up(self, _level: str | None, position: Collection[Fact]) -> None:
        """Do the search that a check needs, and find the next direct step."""
        if self.puzzle.height * self.puzzle.width > _WORTH_WARMING:
            return
        with self.deadline.within(_WARM_SEARCH_SECONDS):
            self.allows({})
        if (board := self.board(position)) not in self._foreseen:
            with self.deadline.within(_WARM_HINT_SECONDS):
                line = MainLine(self._tiers("cases"), board)
                line.advance()
                self._foreseen = {board: line.moves}

    # -- Moves --

    def moves(self, level: str, position: Iterable[Fact], far: bool = True) -> Iterator[list[Move]]:
        """The moves of one step after another, for as long as the level has any."""
        prover = self._prover(level, position, far)
        played = 0
        while prover.advance():
            yield prover.line.moves[played:]
            played = len(prover.line.moves)

    def next_cells(self, position: Collection[Fact]) -> list[Move]:
        """The easiest moves that settle a cell; none if no cell is forced."""
        moves: list[Move] = []
        foreseen = self._foreseen.get(board := self.board(position))
        for step in [foreseen] if foreseen else self.moves("cases", position, far=False):
            moves += step
            if any(move.settles_cells for move in step):
                cells = joined(move.marks for move in moves)._replace(struck=frozenset())
                return trimmed(moves, cells, board, narrow=False)
        return []

    def every_step(self, position: Collection[Fact]) -> list[list[Move]]:
        """The different ways to a new cell, easiest first."""
        ways = MainLine(self._tiers("cases"), self.board(position)).choices()
        return ways or [moves for moves in [self.next_cells(position)] if moves]

    def proof_of(self, cell: Cell, position: Collection[Fact]) -> list[Move]:
        """Just the moves that settle this cell; none if it is not forced."""
        return self._in_time(*about_cell(self._prover("cases", position), cell))

    def against(self, berth: Berth, position: Collection[Fact]) -> list[Move]:
        """The moves that refute a ship at this berth or, if it lies there, that place it."""
        return self._in_time(*about_berth(self._prover("cases", position), berth))

    def _in_time(self, status: str, moves: list[Move]) -> list[Move]:
        if status == "timeout":
            raise OutOfTime("out of time")
        return moves

    def stated(self, position: Iterable[Fact], facts: list[Fact], given: list[Fact]) -> Move:
        """A move that adds what a statement says, which rests on some `given` facts."""
        marks, premises = marks_of(self.frame, facts), marks_of(self.frame, given)
        return Move(STATED, self.board(position), marks, premises=premises)

    def traced(
        self, start: Collection[Fact], moves: Sequence[Move], goals: Iterable[Fact]
    ) -> list[Move]:
        """Those of the moves that the goals, or a closing contradiction, depend on."""
        return trimmed(moves, marks_of(self.frame, goals), self.board(start))

    def rederived(
        self, level: str, start: Collection[Fact], moves: Sequence[Move], goals: Iterable[Fact]
    ) -> list[Move]:
        """The same ends, reached with all that was stated among the moves known from the first."""
        stated = [move for move in moves if move.technique == STATED]
        position = [*start, *(fact for move in stated for fact in move.facts)]
        prover, wanted = self._prover(level, position), marks_of(self.frame, goals)
        line = prover.line
        while (not any(wanted) or any(new_on(line.board, wanted))) and prover.advance():
            pass
        if line.broken == any(wanted) or any(new_on(line.board, wanted)):
            return list(moves)
        return [*stated, *trimmed(line.moves, wanted, self.board(position))]

    def worded(self, start: Iterable[Fact], moves: Sequence[Move]) -> tuple[Grid, tuple[Step, ...]]:
        """The board before the moves, with what was stated among them drawn in, and their steps."""
        board = self.board(start).marked(joined(m.marks for m in moves if m.technique == STATED))
        return grid_of(board), narrate(board, [move for move in moves if move.technique != STATED])

    def explanation(self) -> Explanation:
        return explain_by(self.puzzle, "cases", self.deadline, None, self.progress, self.rulebook)

    # -- What is still possible --

    def options(
        self, position: Collection[Fact], level: str | None = None
    ) -> tuple[dict[Cell, list[Piece]], list[Berth]]:
        """The pieces that each cell could be, and the homes left for the missing ships.

        With a `level`, the berths that its techniques strike out do not count.
        """
        board = self.board(position)
        if level:
            board = MainLine(self._tiers(level), board).with_all_strikes()
        pieces = {cell: {Piece(WATER, 0)} for cell in self.puzzle.cells()}
        pieces.update((cell, set()) for cell in cells_in(self.frame, board.ship))
        homes = [berth_at(self.frame, berth) for berth in board.all_berths()]
        whole = (berth_at(self.frame, ship) for ship in board.finished if not board.closed(ship))
        for berth in (*homes, *whole):
            for cell, symbol in zip(berth.cells, berth.pieces, strict=True):
                pieces[cell].add(Piece(symbol, berth.length))
        return {cell: sorted(own) for cell, own in pieces.items()}, sorted(
            homes, key=lambda b: b.cells
        )

    # -- Solutions --

    def allows(self, marks: Mapping[Cell, str]) -> bool:
        """Whether some solution has all these marks."""
        if any(all(has_mark(grid, *mark) for mark in marks.items()) for grid in self._solutions):
            return True
        if len(self._solutions) < 2:
            return False
        return self._search_for(marks, [plain_fact(*mark) for mark in marks.items()])

    def _search_for(self, marks: Mapping[Cell, str], facts: list[Fact]) -> bool:
        """Search by ship and water, spelling out a piece only when a solution misses it."""
        for grid in self._search.solutions(1, cells_of(facts, "ship"), cells_of(facts, "water")):
            missed = next((mark for mark in marks.items() if not has_mark(grid, *mark)), None)
            if missed is None:
                self._solutions[:] = [grid, *self._solutions[:20]]
                return True
            ways = readings(self.puzzle, *missed)
            return any(self._search_for(marks, facts + way) for way in ways)
        return False

    @cached_property
    def _solutions(self) -> list[Grid]:
        """All the solutions if there are under two; otherwise some."""
        return [] if plain_cause(self.puzzle) else self._search.solutions(2)

    @cached_property
    def _search(self) -> Search:
        puzzle = self.puzzle
        if puzzle.height * puzzle.width > _LARGE:
            easy = propagate(self._tiers("basic"))
            if not easy.broken:
                puzzle = replace(puzzle, grid=grid_of(easy.board))
        return Search(puzzle, self.deadline)

    def is_solution(self, ships: Collection[Cell]) -> bool:
        """Whether these ship cells, with water everywhere else, meet all the clues."""
        facts = [Fact("ship" if cell in ships else "water", cell) for cell in self.puzzle.cells()]
        return self.givens <= set(facts) and propagate(self._tiers("basic"), facts).solved
