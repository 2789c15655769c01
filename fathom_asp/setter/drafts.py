"""Choose the givens that turn one layout into a puzzle of one level.

Each choice rests on the random numbers and on yes-or-no facts about the puzzle, never on the time
taken or on which solution a search meets first.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import MIDDLE, WATER, Grid, Puzzle, symbol_at
from fathom_asp.setter.clues import is_sound, with_givens
from fathom_asp.setter.trail import Trail, follow

_SHIP_ODDS = 6
"""A ship cell is this many times likelier than water to be shown next."""
_MOST_REFUSED = 12
"""A draft is given up once this many givens would each have made it too easy."""
_GLANCE_SECONDS = 1.0

Givens = tuple[Cell, ...]


class Draft:
    """`frame` has the layout's tallies and no givens."""

    def __init__(self, frame: Puzzle, layout: Grid, random: Random, deadline: Deadline) -> None:
        self._frame = frame
        self._layout = layout
        self._deadline = deadline
        self._trails: dict[Givens, Trail] = {}

        def turn(cell: Cell) -> float:
            return random.expovariate(1 if self._is_water(cell) else _SHIP_ODDS)

        self._order = sorted(frame.cells(), key=turn)

    def at_level(self, level: Level, technique: str | None) -> Puzzle | None:
        """A puzzle that needs exactly this level and all its givens, if this draft leads to one.

        Below `cases`, `technique` is on offer somewhere in it, which is cheaper to know than
        whether its explanation takes the offer.
        """
        givens = self._just_unique()
        if level == "cases":
            return None if self._trail(givens, "expert").end.solved else self._puzzle(givens)
        if (added := self._to_finish(givens, level)) is None:
            return None
        if added:
            # The last is needed, unless a middle before it tells more than `_told_by` passed on.
            exact = all(symbol_at(self._layout, cell) != MIDDLE for cell in added[:-1])
            needed = added[-1:] if exact else ()
            givens = _pruned(givens + added, needed, lambda kept: self._finishes(kept, level))
        trail = self._trail(givens, level)
        fits = trail.end.solved and trail.level == level
        return self._puzzle(givens) if fits and (not technique or trail.offers(technique)) else None

    def _is_water(self, cell: Cell) -> bool:
        return symbol_at(self._layout, cell) == WATER

    def _puzzle(self, givens: Givens) -> Puzzle:
        return with_givens(self._frame, ((cell, symbol_at(self._layout, cell)) for cell in givens))

    def _trail(self, givens: Givens, level: Level) -> Trail:
        if givens in self._trails:
            return self._trails[givens]
        trail = follow(self._puzzle(givens), level, self._deadline)
        if trail.end.solved:
            self._trails = {givens: trail}
        return trail

    def _just_unique(self) -> Givens:
        """Givens that leave one solution, and no longer would without any one of them."""

        def unique(givens: Givens) -> bool:
            return is_sound(self._puzzle(givens), self._deadline)

        count = len(self._frame.fleet) // 2
        while not unique(tuple(self._order[:count])):
            count += 1 + count // 3
        return _pruned(tuple(self._order[:count]), (), unique)

    def _to_finish(self, givens: Givens, level: Level) -> Givens | None:
        """More givens, where the level is stuck, that do not let the level below finish too."""
        trail = self._trail(givens, level)
        rank = level_rank(level)
        easier = Tiers(trail.tiers.puzzle, LEVELS[rank - 1], self._deadline) if rank else None
        end, behind = trail.end, trail.before(level)
        added: Givens = ()
        refused = 0
        for cell in sorted(self._order, key=self._is_water):
            if end.solved or refused == _MOST_REFUSED:
                break
            if Fact("ship", cell) in end.facts or Fact("water", cell) in end.facts:
                continue
            told = self._told_by(cell)
            if easier:
                reached = propagate(easier, [*behind, *told])
                if reached.solved:
                    refused += 1
                    continue
                behind = reached.facts
            added += (cell,)
            end = propagate(trail.tiers, [*end.facts, *behind, *told])
        return added if end.solved else None

    def _told_by(self, cell: Cell) -> list[Fact]:
        """A given as plain facts, which need no new grounding."""
        # A middle does not say which way its ship runs.
        reach = 0 if symbol_at(self._layout, cell) in (WATER, MIDDLE) else 1
        return [
            Fact("water" if self._is_water(near) else "ship", near)
            for near in self._order
            if abs(near.row - cell.row) + abs(near.col - cell.col) <= reach
        ]

    def _finishes(self, givens: Givens, level: Level) -> bool:
        # No level finishes a puzzle with two solutions, so this search only saves time.
        with suppress(OutOfTime):
            glance = Deadline(min(_GLANCE_SECONDS, self._deadline.remaining))
            if not is_sound(self._puzzle(givens), glance):
                return False
        return self._trail(givens, level).end.solved


def _pruned(givens: Givens, needed: Sequence[Cell], enough: Callable[[Givens], bool]) -> Givens:
    for cell in givens:
        rest = tuple(other for other in givens if other != cell)
        if cell not in needed and enough(rest):
            givens = rest
    return givens
