"""Find a puzzle for a rare technique: first the position that calls for it, then the rest.

Asking one technique about one position costs a small part of what a whole draft does.
"""

from collections.abc import Iterator
from itertools import takewhile

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rounds import Round
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import Marks
from fathom_asp.model.puzzle import UNKNOWN, symbol_at
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.setter.drafts import Draft, Drafted, Sets, pruned
from fathom_asp.setter.drills import explained, uses_technique
from fathom_asp.setter.orders import Order

_MOST_EXPLAINED = 3
"""Positions of one layout are much alike, so after this many false leads another is tried."""
_MOST_REFUSED = 10


def can_steer(order: Order) -> bool:
    """An argument by cases has no rule to ask, and steering spends givens freely."""
    if order.technique is None or order.technique not in order.rulebook:
        return False
    return order.max_givens is None and order.rulebook[order.technique].level == order.level


class SteeredDraft(Draft):
    """Each of its givens is needed, for the level to finish or for the technique to be used."""

    def result(self) -> Drafted | None:
        for _, lead in zip(range(_MOST_EXPLAINED), self._leads(), strict=False):
            if (sets := self._finished(lead)) is not None:
                if not self._order.drill:
                    sets = pruned(sets, [], self._serves)
                return Drafted(self._puzzle(sets), self._order.level)
        return None

    def _leads(self) -> Iterator[Sets]:
        """Show more of a sound puzzle, and yield whenever the technique could come next."""
        order, deadline = self._order, self._skeleton.deadline
        book = order.rulebook
        wanted = book[str(order.technique)]
        # Within a level, `explain` takes the step that is least work, whatever its rank.
        easier = takewhile(lambda t: t is not wanted, book)
        keys = [t.key for t in easier if t.level == "basic" or t.level != wanted.level]
        sets = self._just_unique() or []
        tiers = Tiers(self._puzzle(sets), order.level, deadline, book.restricted(keys))
        asked = Round(tiers.frame, book, [wanted], deadline)
        known = Marks()
        while not (end := propagate(tiers, known)).solved:
            if asked.deductions(end.board):
                yield sets
            cells = next(s for s in self._gentlest() if self._frame.cells(s) & end.board.blank)
            sets, known = [*sets, cells], end.board.marks | self._told_by(cells)

    def _finished(self, sets: Sets) -> Sets | None:
        """More givens, where the level is stuck, that leave the technique its part."""
        if not (explanation := self._with_technique(sets)):
            return None
        refused = 0
        for cells in self._gentlest():
            if explanation.status == "solved" or refused == _MOST_REFUSED:
                break
            if any(symbol_at(explanation.grid, cell) == UNKNOWN for cell in cells):
                if further := self._with_technique([*sets, cells]):
                    sets, explanation = [*sets, cells], further
                else:
                    refused += 1
        return sets if explanation.status == "solved" else None

    def _gentlest(self) -> Sets:
        """Water first: it tells least, so it is least likely to do the technique's work."""
        return sorted(self._queue, key=self._shows_ship)

    def _serves(self, sets: Sets) -> bool:
        explanation = self._may_be_unique(sets) and self._with_technique(sets)
        return bool(explanation and explanation.status == "solved")

    def _with_technique(self, sets: Sets) -> Explanation | None:
        explanation = explained(self._puzzle(sets), self._order, self._skeleton.deadline)
        return explanation if uses_technique(explanation, self._order) else None
