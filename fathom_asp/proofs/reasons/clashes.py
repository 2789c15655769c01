"""The reason that two needs cannot both be met."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import reduce
from itertools import product
from operator import and_

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import with_stock
from fathom_asp.proofs.reasons.agreement import BY_TOUCH, by_means
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED

_CHOICES: dict[str, type[Choice]] = {"length": Length, "owner": Owner, "line": Fillings}


def stock_for(board: Position, flaws: Iterable[Direct]) -> str:
    """The ships that some fillings lack, as counted on this board."""
    lengths = {k for flaw in flaws if isinstance(flaw, Fillings) for k in flaw.scarce}
    return with_stock(board, lengths)


class Clash(Direct):
    """No way for one length, line or ship cell fits with any way for another."""

    words = 50

    def derive(self, one: Term, other: Term) -> Marks:
        self._lists: list[Choice] = []
        for name, about in (one, other):
            choice = _CHOICES[name](self.board, self.deduction.of(IMPOSSIBLE), *about)
            if choice.marks.impossible:
                self._lists = [choice]
                break
            self._lists.append(choice)
        self._short = choice.marks.impossible
        self.size = sum(choice.size for choice in self._lists) + (not self._short)
        self.listed = sum(choice.listed for choice in self._lists)
        if self._short:
            return IMPOSSIBLE
        # As in the rule, each has half of a step's list. More pairs than that would be search.
        if not all(0 < len(own.ways) <= MOST_LISTED / 2 and own.count > 0 for own in self._lists):
            raise Unfit
        self._limits: set[Line] = set()
        self._disputing: list[tuple[Marks, Marks]] = []
        for first, second in self._pairs():
            if (first & second.flipped).cells:
                self._disputing.append((first, second))
            elif lines := self.board.overfilled(first.ship | second.ship):
                self._limits.add(lines[0])
            else:
                raise Unfit
        return IMPOSSIBLE

    def _pairs(self) -> Iterator[tuple[Marks, ...]]:
        return product(*(map(own.marks_of, own.ways) for own in self._lists))

    def claims(self) -> list[Claim]:
        lists = [c for own in self._lists for c in own.listing(own.marks & IMPOSSIBLE)]
        says = "no way of one list fits with any of the other"
        return lists if self._short else [*lists, claim(self.frame, "clash", says, IMPOSSIBLE)]

    def note(self, premises: Premises) -> None:
        for choice in self._lists:
            choice.note(premises)
        premises.tallies(self.board, () if self._short else self._limits)

    def finding(self, pictured: int) -> object:
        few = self._few_ways()
        lists = [(own.about, (few or len(own.ways) == 1) and own.ways) for own in self._lists]
        left = self.board.left
        stock = {*+left}, {length: left[length] for length in self.premises.lengths}
        return self if self._short else (lists, self._limits, stock)

    @property
    def exhausted(self) -> Choice | None:
        """The list that is too short by itself, if one is."""
        return self._lists[-1] if self._short else None

    @property
    def lines_listed(self) -> list[Line]:
        return [line for own in self._lists for line in own.lines_listed]

    def _few_ways(self) -> bool:
        return sum(len(choice.ways) for choice in self._lists) <= 4

    def _means(self) -> str:
        """Ways may also differ on a cell without touching, as where one lies across the other."""
        disputed = [(a & b.flipped).cells for a, b in self._disputing]
        touch = all(self.frame.corners(a.ship) & b.ship for a, b in self._disputing)
        always = reduce(and_, disputed) if disputed else 0
        where = f" at {self.frame.cell_at(always & -always)}" if always else ""
        if not self._limits:
            return where or BY_TOUCH * touch
        if touch:
            return by_means(bool(disputed), self._limits)
        return f"{where or ' at some cell'} or{by_means(False, self._limits)}"

    def template(self) -> str:
        return "{clashing}."

    @phrase
    def clashing(self) -> str:
        lists = [copy(choice) for choice in self._lists]
        for choice in lists:
            choice.context = Context([choice], brief=self.context.brief)
        if self._short:
            return lists[-1].options()
        means = self._means()
        # Longer lists may differ from one pictured mark to the next.
        if self._few_ways() or not (self.context.pictured or self.context.cramped):
            they = "They always" if any(own.ways[1:] for own in lists) else "Those"
            return f"{lists[0].options()}, and {lists[1].options()}. {they} clash{means}"
        stock = f", {lacking}" if (lacking := stock_for(self.board, lists)) else ""
        sure, other = sorted(lists, key=lambda own: len(own.ways))
        if len(sure.ways) == 1:
            return f"{sure.options()}, and every {other.each_way()} clashes with that{means}{stock}"
        return f"every {lists[0].each_way()} clashes with every {lists[1].each_way()}{means}{stock}"
