"""The aide's one door to the engine: groundings that live as long as a game."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from fathom_asp.aide.answers import Piece
from fathom_asp.aide.statements import has_mark, plain_fact, readings
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rounds import Deduction, Round, Snapshot
from fathom_asp.engine.search import Search
from fathom_asp.engine.tiers import TIERS, Tiers
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.facts import PIECE_ATOMS
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.position import Fact, cells_of, grid_facts, position_grid
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.proofs.moves import Move, trimmed, without_idle_strikes
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.prover import Prover

Progress = Callable[[int, int], None]

STATED = "stated"
"""The technique of a move that only spells out a statement, which is its subject."""

BOOKKEEPING = "bookkeeping"
"""Stands for a level that only puts water round ships and in full lines."""
_BOOKKEEPING = ("given-piece", "corners", "full-line", "finished-ship")

_SYMBOLS = {atom: symbol for symbol, atom in PIECE_ATOMS.items()}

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


class _Books(Tiers):
    def deductions(self, number: int, position: Collection[Fact]) -> list[Deduction]:
        offered = super().deductions(number, position)
        return [d for d in offered if d.technique in _BOOKKEEPING or not d.facts]


class Reasoner:
    """Questions about one puzzle. A position is given as its ship and water facts."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.deadline = _Relay()
        self.progress: Progress | None = None
        self.givens = frozenset(grid_facts(puzzle.grid))
        self._groundings: dict[tuple[Level, bool], Tiers] = {}
        self._foreseen: dict[frozenset[Fact], list[Move]] = {}

    def _tiers(self, setting: str, traceable: bool = False) -> Tiers:
        level = "basic" if setting == BOOKKEEPING else LEVELS[level_rank(setting)]
        key = level, traceable
        if setting == BOOKKEEPING and not traceable:
            return self._books
        if key not in self._groundings:
            self._groundings[key] = Tiers(self.puzzle, level, self.deadline, traceable=traceable)
        return self._groundings[key]

    @cached_property
    def _books(self) -> Tiers:
        return _Books(self.puzzle, "basic", self.deadline)

    def warm_up(self, level: str | None, position: Collection[Fact]) -> None:
        """Ground what a hint or a contradiction would have to, and find the next direct step."""
        if self.puzzle.height * self.puzzle.width > _WORTH_WARMING:
            return
        wanted = [self._tiers("cases"), *([self._tiers(level, traceable=True)] if level else [])]
        for tiers in wanted:
            tiers.settle(position)
            for number in range(tiers.count):
                if TIERS[number].snapshot != "exact":
                    tiers.round(number)
        with self.deadline.within(_WARM_SEARCH_SECONDS):
            self.allows({})
        if (key := frozenset(position)) not in self._foreseen:
            with self.deadline.within(_WARM_HINT_SECONDS):
                line = MainLine(self._tiers("cases"), sorted(position))
                line.advance()
                self._foreseen = {key: line.moves}

    # -- Moves --

    def moves(
        self, level: str, position: Iterable[Fact], *, traced: bool = False
    ) -> Iterator[list[Move]]:
        """The moves of one step after another, for as long as the level has any."""
        line = MainLine(self._tiers(level, traced), sorted(position))
        prover = Prover(line, may_suppose=level == "cases")
        played = 0
        while prover.advance():
            if self.progress:
                settled = sum(fact.kind != "out" for fact in line.position)
                self.progress(settled, self.puzzle.height * self.puzzle.width)
            yield line.moves[played:]
            played = len(line.moves)

    def next_cells(self, position: Collection[Fact]) -> list[Move]:
        """The easiest moves that settle a cell; none if no cell is forced."""
        moves: list[Move] = []
        foreseen = self._foreseen.get(frozenset(position))
        for step in [foreseen] if foreseen else self.moves("cases", position):
            moves += step
            if any(move.settles_cells for move in step):
                return without_idle_strikes(moves)
        return []

    def proof_of(self, cell: Cell, position: Collection[Fact]) -> list[Move]:
        """Just the moves that settle this cell; none if it is not forced."""
        goals = {Fact("ship", cell), Fact("water", cell)}
        moves: list[Move] = []
        for step in self.moves("cases", position, traced=True):
            moves += step
            if any(goals.intersection(move.facts) for move in step):
                return trimmed(moves, goals)[0]
        return []

    def traced(
        self, level: str, start: Collection[Fact], moves: Sequence[Move], goals: Iterable[Fact]
    ) -> list[Move]:
        """Those of the moves that the goals, or a closing contradiction, depend on.

        Finding premises costs several times what finding moves does, so it is left until now.
        """

        def trace(move: Move, index: int, _needed: set[Fact]) -> None:
            if move.technique != STATED:
                before = [*sorted(start), *(f for earlier in moves[:index] for f in earlier.facts)]
                found = self._premises(level, move, list(dict.fromkeys(before)))
                move.premises = {f: found[f] | move.premises.get(f, set()) for f in found}

        return trimmed(moves, goals, trace)[0]

    def _premises(
        self, level: str, move: Move, position: list[Fact]
    ) -> dict[Fact | None, set[Fact]]:
        wanted: list[Fact | None] = [*move.facts] or [None]
        tiers = self._tiers(level, traceable=True)
        known = set(position)
        tiers.settle(known)
        for number in range(0 if move.branches else tiers.count):
            tiers.refresh(number)
            for offer in tiers.deductions(number, known):
                same = (offer.technique, offer.subject) == (move.technique, move.subject)
                if same and set(move.facts) <= set(offer.facts):
                    return {f: offer.source.premises(offer.why, f, position) for f in wanted}
        return dict.fromkeys(wanted, known)

    def worded(self, start: Iterable[Fact], moves: Sequence[Move]) -> tuple[Grid, tuple[Step, ...]]:
        """The board before the moves, with what was stated among them drawn in, and their steps."""
        known = {*start, *(f for move in moves if move.technique == STATED for f in move.facts)}
        steps = narrate(self.puzzle, known, [move for move in moves if move.technique != STATED])
        return position_grid(self.puzzle, known), steps

    def explanation(self) -> Explanation:
        return explain_by(self.puzzle, "cases", self.deadline, None, self.progress)

    # -- What is still possible --

    def options(self, position: Collection[Fact]) -> tuple[dict[Cell, list[Piece]], list[Berth]]:
        """The pieces that each cell could be, and the homes left for the missing ships."""
        evidence = self._pieces_left.evidence(position)
        pieces = {
            cell: [Piece(_SYMBOLS[atom], length) for atom, length in evidence.get(cell, ())]
            for cell in self.puzzle.cells()
        }
        return pieces, sorted(evidence.get("homes", ()), key=lambda berth: berth.cells)

    @cached_property
    def _pieces_left(self) -> Round:
        files = ("berths", "pieces_left")
        return Round(self.puzzle, files, (), Snapshot(frozenset()), self.deadline)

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
                puzzle = replace(puzzle, grid=position_grid(puzzle, easy.facts))
        return Search(puzzle, self.deadline)

    def is_solution(self, ships: Collection[Cell]) -> bool:
        """Whether these ship cells, with water everywhere else, meet all the clues."""
        facts = [Fact("ship" if cell in ships else "water", cell) for cell in self.puzzle.cells()]
        return self.givens <= set(facts) and propagate(self._tiers("basic"), facts).solved
