"""Take a main line as far as the level allows, supposing when no direct step is left."""

from collections.abc import Callable
from functools import cached_property

from fathom_asp.checker.board import Board, Marks, bits
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.scout import Guess, Scout
from fathom_asp.engine.search import Search
from fathom_asp.engine.terms import cells_in, common, marks_of
from fathom_asp.model.position import grid_facts
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.cases import CaseWriter, take_hop
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.moves import Move, trimmed
from fathom_asp.proofs.planning import Planner, Split

_QUICK_SEARCH = 140  # Blank cells; half as many where tallies are hidden.


class Prover:
    """Extends a main line. Raises OutOfTime, leaving the line whole as far as it got.

    With `far`, all the suppositions that are left are planned together, which makes for fewer.
    """

    def __init__(
        self,
        line: MainLine,
        may_suppose: bool,
        progress: Callable[[int, int], None] | None = None,
        far: bool = True,
    ) -> None:
        self.line = line
        self.may_suppose, self._far, self._progress = may_suppose, far, progress
        self._plan: list[Split] = []
        self._scout: Scout | None = None
        self._hops: list[Deduction] = []

    def advance(self) -> bool:
        """Play the next step, or return False when there is none."""
        line = self.line
        stepped = self._follow_plan() or line.advance("placement")
        if not stepped and (self._all_forced_shown() or not (line.advance() or self._suppose())):
            return False
        if self._progress:
            cells = line.board.frame.all.bit_count()
            self._progress(cells - line.board.blank.bit_count(), cells)
        return True

    def _all_forced_shown(self) -> bool:
        """With several solutions, the expert rules need not look for what no solution forces."""
        board = self.line.board
        quick = board.blank.bit_count() <= (
            _QUICK_SEARCH
            if board.frame.lines.keys() == board.frame.tallies.keys()
            else _QUICK_SEARCH // 2
        )
        return self.may_suppose and quick and not self.line.broken and not self._false_cells()

    def _follow_plan(self) -> bool:
        """Once there is a plan, only basic steps and those that it needs are worth taking."""
        line, scout = self.line, self._scout
        if not (scout and self._far) or line.broken or not line.board.blank:
            return False
        if line.advance("basic"):
            return True
        if moves := self._next_argument():
            line.play(moves)
        else:
            if not self._hops:
                ships = scout.literals(Marks(ship=line.board.blank))
                route = scout.router.onward(scout.shown(line.board), ships)
                self._hops = [scout.deduction(hop) for hop in route.unsupposed()]
            if not take_hop(line, self._hops):
                self._scout, self._hops = None, []
                return False
        line.play_routine()
        return True

    def _suppose(self) -> bool:
        line = self.line
        if line.broken or not line.board.blank or not self.may_suppose or not self._false_cells():
            return False
        if not (moves := self._next_argument()):
            self._scout = Scout(line.tiers, line.board)
            self._plan = list(Planner(self._scout, self._is_false).plan(not self._far))
            self._plan = self._plan or [Split(((self._false_cells()[0], ()),))]
            moves = self._next_argument() or self._argue(Split(((self._false_cells()[0], ()),)))
        line.play(moves)
        line.play_routine()
        return True

    def refute(self, guess: Guess) -> list[Move]:
        """The moves that show a false guess to be so."""
        self._scout = Scout(self.line.tiers, self.line.board)
        return self._argue(Split(((guess, Planner(self._scout, self._is_false).inside(guess)),)))

    def _next_argument(self) -> list[Move]:
        while self._plan:
            if moves := self._argue(self._plan.pop(0)):
                return moves
        return []

    def _argue(self, split: Split) -> list[Move]:
        board = self.line.board
        moves = CaseWriter(self.line.tiers, self._scout, board).argue(split, board)
        return trimmed(moves, moves[-1].marks, board) if moves else []

    @cached_property
    def solutions(self) -> list[Grid]:
        """Up to two solutions that agree with the line."""
        return self.solutions_with(Marks(), 2)

    @cached_property
    def _search(self) -> Search:
        return Search(self.line.tiers.puzzle, self.line.tiers.deadline)

    def solutions_with(self, more: Marks, limit: int = 1) -> list[Grid]:
        board = self.line.board.marked(more)
        ship, water = (cells_in(board.frame, cells) for cells in (board.ship, board.water))
        return self._search.solutions(limit, ship, water)

    def _cells_of(self, solution: Grid) -> Marks:
        return marks_of(self.line.board.frame, grid_facts(solution))

    @cached_property
    def _forced(self) -> Marks:
        """What every solution agrees on. It says what is worth proving, and proves nothing."""
        forced = common(self._cells_of(self.solutions[0]), self._cells_of(self.solutions[-1]))
        for cell in bits(self.line.board.blank) if self.solutions[1:] else ():
            if denial := cell & forced.ship or cell & forced.water:
                denied = Marks(denial & forced.water, denial & forced.ship)
                for other in self.solutions_with(denied):
                    forced = common(forced, self._cells_of(other))
        return forced

    def _is_false(self, guess: Guess) -> bool:
        if not self.solutions:
            return True
        marks = guess.marks(self.line.board.frame)
        return bool(marks.ship & self._forced.water or marks.water & self._forced.ship)

    def _false_cells(self) -> list[Guess]:
        board: Board = self.line.board
        ships = (Guess("ship", cell) for cell in bits(board.blank))
        return [guess for ship in ships for guess in (ship, ship.opposite) if self._is_false(guess)]
