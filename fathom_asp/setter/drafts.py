"""Choose the givens that turn one layout into a puzzle of one level.

Each choice rests on the random numbers and on yes-or-no facts about the puzzle, never on the time
taken or on which solution a search meets first. Givens come and go in symmetric sets.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import BOOKKEEPING, Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import MIDDLE, SHIP, Puzzle, symbol_at
from fathom_asp.setter.orders import Order
from fathom_asp.setter.skeletons import Givens, Skeleton
from fathom_asp.setter.symmetry import cell_sets
from fathom_asp.setter.trail import Trail, follow

_MOST_REFUSED = 12
"""A draft is given up once this many givens would each have made it too easy."""
_GLANCE_CONFLICTS = 10_000

Sets = list[tuple[Cell, ...]]


class Drafted(NamedTuple):
    """A draft's puzzle, the level that it needs, and whether the technique ordered may serve."""

    draft: "Draft"
    puzzle: Puzzle
    level: Level
    promising: bool = True


class Draft:
    """One try at an order. A ship is `ship_odds` times likelier than water to be shown next."""

    def __init__(self, order: Order, skeleton: Skeleton, random: Random, ship_odds: float) -> None:
        self._order = order
        self._skeleton = skeleton
        self._frame = Frame(order.blank)
        self._kept = order.kept
        self._trails: dict[Givens, Trail] = {}
        self._random, self._ship_odds = random, ship_odds
        sets = cell_sets(order.blank, order.symmetry)
        self._queue = sorted(
            (cells for cells in sets if self._kept.isdisjoint(cells)), key=self._turn
        )

    def result(self) -> Drafted | None:
        """A puzzle with no given to spare, of the level ordered or else an easier one.

        None if that takes too many givens, or if each given that helps would help too much.
        """
        level, technique = self._order.level, self._order.technique
        if (sets := self.just_unique()) is None:
            return None
        if level == "cases":
            trail = self._trail(sets, "expert")
            return Drafted(self, self._puzzle(sets), trail.level if trail.end.solved else level)
        if (added := self._to_finish(sets, level)) is None:
            return None
        if added:
            # The last is needed, unless a middle before it tells more than `_told_by` passed on.
            middles = (symbol_at(self._skeleton.layout, c) == MIDDLE for s in added[:-1] for c in s)
            needed = [] if any(middles) else added[-1:]
            sets = pruned(sets + added, needed, lambda rest: self._finishes(rest, level))
        trail = self._trail(sets, level)
        if not (trail.end.solved and self._order.allows(len(self._givens(sets)))):
            return None
        promising = not technique or trail.offers(technique)
        return Drafted(self, self._puzzle(sets), trail.level, promising)

    def easings(self, puzzle: Puzzle) -> Iterator[Givens]:
        """Further givens for one of its puzzles, among the cells that are not settled at once."""
        tiers = Tiers(puzzle, BOOKKEEPING, self._skeleton.deadline, self._order.rulebook)
        blank = propagate(tiers).board.blank
        return (frozenset(cells) for cells in self._queue if self._frame.cells(cells) & blank)

    def showing(self, givens: Givens) -> Puzzle:
        return self._skeleton.puzzle(givens)

    def _turn(self, cells: tuple[Cell, ...]) -> float:
        return self._random.expovariate(self._ship_odds if self._shows_ship(cells) else 1)

    def _shows_ship(self, cells: Iterable[Cell]) -> bool:
        return any(map(self._skeleton.is_ship, cells))

    def _givens(self, sets: Sets) -> Givens:
        return self._kept.union(*sets)

    def _puzzle(self, sets: Sets) -> Puzzle:
        return self._skeleton.puzzle(self._givens(sets))

    def _trail(self, sets: Sets, level: Level) -> Trail:
        if (givens := self._givens(sets)) in self._trails:
            return self._trails[givens]
        trail = follow(
            self._puzzle(sets), level, self._skeleton.deadline, rulebook=self._order.rulebook
        )
        if trail.end.solved:
            self._trails = {givens: trail}
        return trail

    def just_unique(self) -> Sets | None:
        """Givens that leave one solution, and no longer would without any one set of them."""

        def unique(sets: Sets) -> bool:
            return self._skeleton.is_unique(self._givens(sets))

        if not self._order.allows(len(self._kept) + 1):
            return [] if unique([]) else None
        count = len(self._order.blank.fleet) // 2
        while not unique(self._queue[:count]):
            count += 1 + count // 3
        sets = pruned(self._queue[:count], [], unique)
        return sets if self._order.allows(len(self._givens(sets))) else None

    def _to_finish(self, sets: Sets, level: Level) -> Sets | None:
        """More givens, where the level is stuck, that do not let the level below finish too."""
        trail = self._trail(sets, level)
        rank, deadline = level_rank(level), self._skeleton.deadline
        easier = (
            Tiers(trail.tiers.puzzle, LEVELS[rank - 1], deadline, self._order.rulebook)
            if rank
            else None
        )
        end, behind = trail.end, trail.before(level)
        added: Sets = []
        refused = 0
        for cells in sorted(self._queue, key=self._shows_ship, reverse=True):
            if end.solved or refused == _MOST_REFUSED:
                break
            if not self._frame.cells(cells) & end.board.blank:
                continue
            told = self._told_by(cells)
            if easier:
                reached = propagate(easier, behind | told)
                if reached.solved:
                    refused += 1
                    continue
                behind = reached.board.marks
            added.append(cells)
            # Pruning seldom wins back more than a few.
            if not self._order.allows(len(self._givens(sets + added)) // 2):
                return None
            end = propagate(trail.tiers, end.board.marks | behind | told)
        return added if end.solved else None

    def _told_by(self, cells: Iterable[Cell]) -> Marks:
        """Givens as plain marks, which need no new grounding. A middle's way is left open."""
        layout = self._skeleton.layout
        pieces = ((cell, symbol_at(layout, cell).replace(MIDDLE, SHIP)) for cell in cells)
        return joined(self._frame.readings(*piece)[0] for piece in pieces)

    def _finishes(self, sets: Sets, level: Level) -> bool:
        return self._may_be_unique(sets) and self._trail(sets, level).end.solved

    def _may_be_unique(self, sets: Sets) -> bool:
        # No level finishes a puzzle with two solutions, so this search only saves time.
        with suppress(OutOfTime):
            return self._skeleton.is_unique(self._givens(sets), _GLANCE_CONFLICTS)
        return True


def pruned(sets: Sets, needed: Sets, enough: Callable[[Sets], bool]) -> Sets:
    for cells in sets:
        rest = [other for other in sets if other != cells]
        if cells not in needed and enough(rest):
            sets = rest
    return sets
