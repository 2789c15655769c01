"""The aide's one door to the engine: groundings that live as long as a game."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from fathom_asp.aide.answers import Piece
from fathom_asp.aide.statements import has_mark, plain
from fathom_asp.engine.propagation import eased, propagate
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.engine.search import Search
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, marked_cells
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.explaining import explain_by
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.proofs.prover import Progress, Prover
from fathom_asp.proofs.questions import answered
from fathom_asp.proofs.reasons.chains import cost, trimmed

# Warming up must end before a player has read the board.
_WORTH_WARMING = 150
_WARM_SEARCH_SECONDS = 0.5
_WARM_HINT_SECONDS = 1.5

_MOST_GROWTH = 1.6
"""With the steps that it takes along, a hint may cost so many times as much."""


def _for_cells(board: Position, chain: Chain) -> Chain:
    cells = joined(reason.marks for reason in chain).without_strikes
    return trimmed(chain, cells, board, narrow=False) if cells.cells else []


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
    """Questions about one puzzle."""

    def __init__(self, puzzle: Puzzle, rulebook: Rulebook | None = None) -> None:
        self.puzzle, self.rulebook = puzzle, rulebook
        self.deadline = _Relay()
        self.progress: Progress | None = None
        self.frame = Frame(puzzle)
        self._groundings: dict[str, Tiers] = {}
        self._foreseen: dict[Position, Chain] = {}

    def tiers(self, level: str) -> Tiers:
        level = "expert" if level == "cases" else level
        if level not in self._groundings:
            tiers = Tiers(self.puzzle, level, self.deadline, self.rulebook, self.frame)
            self._groundings[level] = tiers
        return self._groundings[level]

    def prover(self, level: str, board: Position, far: bool = True) -> Prover:
        return Prover(MainLine(self.tiers(level), board), level == "cases", self.progress, far)

    def warm_up(self, board: Position) -> None:
        """Do the search that a check needs, and find the next direct step."""
        if self.puzzle.height * self.puzzle.width > _WORTH_WARMING:
            return
        with self.deadline.within(_WARM_SEARCH_SECONDS):
            self.allows({})
        if board not in self._foreseen:
            with self.deadline.within(_WARM_HINT_SECONDS):
                line = MainLine(self.tiers("cases"), board)
                line.advance()
                self._foreseen = {board: self._as_hint(board, line.chain)}

    # -- Reasons --

    def next_cells(self, board: Position) -> Chain:
        """The easiest chain that settles a cell; none if no cell is forced."""
        if foreseen := self._foreseen.get(board):
            return foreseen
        prover = self.prover("cases", board, far=False)
        while not (chain := self._as_hint(board, prover.line.chain)) and prover.advance():
            pass
        return chain

    def _as_hint(self, board: Position, found: Chain) -> Chain:
        """What its cells need, and the next steps too while they mostly need the same.

        A player's board keeps no strikes, so another hint would have to tell them all again.
        """
        chain = _for_cells(board, found)
        most = _MOST_GROWTH * cost(chain)
        while (strikes := [own for own in chain if not own.marks.cells])[1:]:
            line = MainLine(self.tiers("cases"), chain[-1].after)
            if not line.advance() or line.broken:
                break
            longer = _for_cells(board, [*chain, *line.chain])
            needed = joined(own.beyond(board).marks for own in line.chain)
            shared = (own for own in strikes if own.marks & needed)
            if cost(longer) > most or cost(shared) < cost(line.chain):
                break
            chain = longer
        return chain

    def every_step(self, board: Position) -> list[Chain]:
        """The different direct ways to a new cell, easiest first."""
        line = MainLine(self.tiers("cases"), board)
        if ways := line.choices():
            line.play(ways[0])
            line.play_routine()
            ways[0] = self._as_hint(board, line.chain) or ways[0]
        return ways

    def answer(self, question: Cell | Berth, board: Position) -> Chain:
        """Just what settles a cell, or refutes or places a ship; nothing if that is not forced."""
        status, chain = answered(self.prover("cases", board), question)
        if status == "timeout":
            raise OutOfTime("out of time")
        return chain

    def explanation(self) -> Explanation:
        return explain_by(self.puzzle, "cases", self.deadline, None, self.progress, self.rulebook)

    # -- What is still possible --

    def options(
        self, board: Position, found: Collection[Berth], level: str | None
    ) -> tuple[dict[Cell, set[Piece]], list[Berth]]:
        """The pieces that each cell could be, and the homes of the ships that are not `found`.

        With a `level`, the berths that its techniques strike out do not count.
        """
        if level:
            board = MainLine(self.tiers(level), board).with_all_strikes()
        pieces = {cell: {Piece(WATER, 0)} for cell in self.puzzle.cells()}
        pieces.update((cell, set()) for cell in self.frame.cells_in(board.ship))
        homes = [self.frame.berth_at(berth) for berth in board.all_berths()]
        whole = [self.frame.berth_at(ship) for ship in board.finished if not board.closed(ship)]
        for berth in (*homes, *whole):
            for cell, symbol in zip(berth.cells, berth.pieces, strict=True):
                pieces[cell].add(Piece(symbol, berth.length))
        # With the rules off, two drawn ends place a ship that the player's board does not yet show.
        homes += (ship for ship in whole if ship not in found)
        return pieces, sorted(homes, key=lambda berth: berth.cells)

    # -- Solutions --

    def allows(self, marks: Mapping[Cell, str]) -> bool:
        """Whether some solution has all these marks."""
        if any(all(has_mark(grid, *mark) for mark in marks.items()) for grid in self._solutions):
            return True
        if len(self._solutions) < 2:
            return False
        cells = (self.frame.readings(cell, plain(symbol))[0] for cell, symbol in marks.items())
        return self._search_for(marks, joined(cells))

    def _search_for(self, marks: Mapping[Cell, str], cells: Marks) -> bool:
        """Search by ship and water, spelling out a piece only when a solution misses it."""
        for grid in self._search.solutions(1, *self.frame.ship_and_water(cells)):
            missed = next((mark for mark in marks.items() if not has_mark(grid, *mark)), None)
            if missed is None:
                self._solutions[:] = [grid, *self._solutions[:20]]
                return True
            return any(self._search_for(marks, cells | way) for way in self.frame.readings(*missed))
        return False

    @cached_property
    def _solutions(self) -> list[Grid]:
        """All the solutions if there are under two; otherwise some."""
        return [] if plain_cause(self.puzzle) else self._search.solutions(2)

    @cached_property
    def _search(self) -> Search:
        return Search(eased(self.tiers("basic")), self.deadline)

    def is_solved(self, grid: Grid) -> bool:
        """Whether its ships, as drawn and with water everywhere else, meet all the clues."""
        ship = self.frame.read(grid).ship
        if ship.bit_count() != sum(self.puzzle.fleet):
            return False
        filled = Marks(ship, self.frame.all & ~ship)
        fitting = all(self.frame.readings_beside(filled, *mark) for mark in marked_cells(grid))
        return fitting and propagate(self.tiers("basic"), filled).solved
