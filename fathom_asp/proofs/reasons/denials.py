"""Reasons that picture the opposite of a mark, and see at a glance that it cannot be."""

from abc import abstractmethod
from itertools import groupby, islice

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, bits, in_order, joined, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import facts_of
from fathom_asp.model.puzzle import MIDDLE
from fathom_asp.proofs.phrases import (
    a_ship,
    named,
    places,
    ruled_out,
    ship_at,
    ships_left,
)
from fathom_asp.proofs.reasons.berths import Owner
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.reason import Direct, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposing


class Denial(Supposing):
    """Each wanted mark whose opposite has a `refutation`."""

    size = 0

    @abstractmethod
    def refutation(self, way: Marks) -> list[Direct]: ...

    def derive(self, *_about: object) -> Marks:
        ways = ((fact, self.frame.supposing(fact.opposite)) for fact in facts_of(self.wanted))
        shown = (fact.mark for fact, way in ways if self.suppose(way, self.refutation(way)))
        return joined(islice(shown, MOST_LISTED))

    @phrase
    def supposed(self) -> str:
        frame, (ship, water, struck, *_) = self.frame, self.marks
        parts = [f"a ship at {listed(frame.cells_in(water), 'or')}"] * bool(water)
        parts += [f"water at {listed(frame.cells_in(ship), 'or')}"] * bool(ship)
        return ", or ".join([*parts, *[ship_at(frame, struck)] * bool(struck)])


class Excludes(Denial):
    """It would touch, or use up, every ship that some ship cell could be part of."""

    words = 12

    def derive(self, owner: Term) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Owner, self.board.marked(way), *self.about[0].parts)

    def template(self) -> str:
        board, [cell] = self.board, self.about[0].parts
        touching = f"would touch every ship that {cell} can be part of."
        [length, *others] = {*map(int.bit_count, board.through(self.frame.bits_of(cell)))} or [0]
        rivals = frozenset(berth for berth in self.marks.struck if berth.bit_count() == length)
        if others or board.left[length] != 1 or not rivals or self.marks.cells:
            return f"{{supposed}} {touching}"
        rest = self.marks.struck - rivals
        return (
            f"{cell} can only be part of {ships_left(board, [length])}, so no {ship_name(length)} "
            f"lies at {places(self.frame, rivals, 'or')}."
        ) + f" {ship_at(self.frame, rest)} {touching}" * bool(rest)


class Gap(Denial):
    """It would leave a line no filling."""

    words = 36

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Fillings, self.board.marked(way), self.line)

    def template(self) -> str:
        tight = self.board.spare(self.line) == 1
        lead = f"{self.line} can spare only one cell" if tight else "{needs}"
        return lead + ". {gaps}, so {outcome}."

    def _wants(self, flaw: Fillings) -> tuple[set[int], set[int]]:
        """The gap may itself make the last submarine. A further lone cell is then one too many."""
        lengths, barred = flaw.wants()
        surplus = barred & {*self.board.berths(1)} if flaw.board.left[1] <= 0 else set()
        return lengths | {*map(int.bit_count, surplus)}, barred - surplus

    def _middles_at_ends(self, run: int) -> int:
        first, *rest = bits(run)
        ends = (first, rest[-1]) if rest else ()
        return union(end for end in ends if self.frame.givens.get(end) == MIDDLE)

    @phrase
    def gaps(self) -> str:
        flaws = [f for own in self.supposals for f in own.reasons if isinstance(f, Fillings)]
        wants = [*map(self._wants, flaws)]
        # In the order of the gaps, as a reader pairs them off.
        lengths = dict.fromkeys(k for own, _ in wants for k in sorted(own, reverse=True))
        barred = dict.fromkeys(run for _, own in wants for run in in_order(own))
        longest = max(self.frame.fleet)
        parts = [f"a ship longer than {longest}"] * (max(lengths, default=0) > longest)
        if scarce := [ship_name(k, 2) for k in lengths if k <= longest]:
            parts.append(f"too many {listed(scarce, 'or')}")
        if middles := union(map(self._middles_at_ends, barred)):
            parts.append(f"a ship to end at the middle {named(self.frame, middles, 'or')}")
        if barred := dict.fromkeys(run for run in barred if not self._middles_at_ends(run)):
            lone = any(run.bit_count() == 1 for run in barred) and self.board.left[1] <= 0
            grounds = self.context.grounds
            mixed = lone and max(map(int.bit_count, barred)) > 1
            spent = f"{',' * bool(grounds)} with no submarine left" * (lone and not mixed)
            out = ruled_out(grounds) + spent
            reached = any(self.board.through(run) for run in barred if run.bit_count() == 1)
            one = "a lone cell" if reached else "a ship"
            runs = " or ".join(
                f"{a_ship(k) if k > 1 else one} at "
                + listed((places(self.frame, [run]) for run in alike), "or")
                + " (no submarine is left)" * (mixed and k == 1)
                for k, alike in groupby(barred, int.bit_count)
            )
            parts.append(f"{runs}, which is {out}")
        return f"{self.supposed()} would force {', or '.join(parts) or 'a shortfall'}"
