"""Reasons that list alternatives, and conclude what is true whichever are taken."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import islice, product

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, in_order, joined, strikes, union
from fathom_asp.model.position import Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import line_list, named, number
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposal, Supposing


def shared(board: Position, taken: int, ends: Sequence[Marks], berths: Iterable[int] = ()) -> Marks:
    """What holds if `taken` of the ends are true: each mark that fewer than so many lack.

    Of strikes, only the `berths` are tried, and only by touch.
    """
    if not 0 < taken <= len(ends):
        return IMPOSSIBLE if taken else Marks()

    def in_enough(sets: list[int]) -> int:
        lacked = [0] * taken  # The cells that more than 0, 1, ... of the sets lack.
        for cells in sets:
            before = [-1, *lacked]
            lacked = [own | before[n] & ~cells for n, own in enumerate(lacked)]
        return union(sets) & ~lacked[-1]

    def fits(berth: int, end: Marks) -> bool:
        return not (berth & end.water or board.frame.ring(berth) & end.ship)

    struck = frozenset(b for b in berths if sum(fits(b, end) for end in ends) < taken)
    ship, water = in_enough([end.ship for end in ends]), in_enough([end.water for end in ends])
    return IMPOSSIBLE if ship & water else board.news(Marks(ship, water, struck))


class Choice(Supposing):
    """Of some `ways`, `count` are taken. A way is a berth, unless a subclass says otherwise."""

    count = 1
    ways: Sequence[int] = ()
    dropouts: Sequence[Supposal] = ()
    """The supposals of the ways that have a `refutation`."""
    most_ways: float = MOST_LISTED
    own_cells = 0
    """The line that the ways are fillings of, if they are."""

    def marks_of(self, way: int) -> Marks:
        return self.frame.ship_at(way)

    def refutation(self, way: Marks) -> list[Direct]:
        """Why a way can be dropped, for the kinds of choice that drop some."""
        return []

    def survives(self, way: int, after: Position) -> bool:
        return not after.closed(way)

    @abstractmethod
    def listing(self, marks: Marks) -> list[Claim]:
        """The claims that give the list. The last concludes these marks."""

    def choose(self, count: int, ways: Iterable[int]) -> Marks:
        """Every ship cell that the ways share, and those of the other marks that are wanted."""
        self.count, self.ways = count, list(ways)
        self.listed += len(self.ways)
        if len(self.ways) > max(self.most_ways, count):
            raise Unfit
        wanted = self.wanted._replace(ship=self.board.blank)
        ends = {way: self.marks_of(way) for way in self.ways}
        marks = shared(self.board, count, [*ends.values()], wanted.struck)
        if not marks.impossible and (missing := self.wanted - marks):
            self._follow(ends, missing)
            marks = shared(self.board, count, [*ends.values()], wanted.struck)
        if marks.impossible:
            return marks
        barred = filter(self._bars, in_order(wanted.struck - marks.struck))
        return marks & wanted | strikes(islice(barred, MOST_LISTED))

    def _follow(self, ends: dict[int, Marks], missing: Marks) -> None:
        """Drop ways that stand against the missing marks, and add the lines that others fill."""
        for way in sorted(ends):
            after = self.board.marked(end := ends[way])
            full = after.filled_by(way)
            full = [line for line in full if self.frame.lines[line] & missing.water & after.blank]
            fills = self.filling_up(after, full)
            disagrees = (fills[-1].after if fills else after).news(missing)
            if disagrees and self.suppose(end, self.refutation(end)):
                self.dropouts = [*self.dropouts, self.supposals[-1]]
                del ends[way]
            elif fills and self.suppose(end, fills):
                ends[way] = joined([end, *(fill.marks for fill in fills)])

    def _bars(self, berth: int) -> bool:
        """Picture a ship at the berth, if that would leave too few ways."""
        after = self.board.marked(ship := self.frame.ship_at(berth))
        too_few = sum(self.survives(way, after) for way in self.ways) < self.count
        return too_few and self.suppose(ship, [], barring=True)

    def claims(self) -> list[Claim]:
        return [*self.listing(Marks() if self.supposals else self.marks), *super().claims()]

    def note(self, premises: Premises) -> None:
        super().note(premises)
        for supposal in (supposal for supposal in self.supposals if not supposal.reasons):
            after = self.board.marked(supposal.marks)
            for way in self.ways:
                if not self.marks_of(way) & supposal.marks.flipped:
                    premises.tallies(after, after.overfilled(way)[:1])
                    if after.left[way.bit_count()] <= 0:
                        premises.finished(after, way.bit_count())

    # -- In words --

    def template(self) -> str:
        return "{options}. {agreed}."

    @phrase
    @abstractmethod
    def options(self) -> str:
        """The list."""

    def where(self) -> tuple[str, str]:
        """The berths, or the step that has listed them; and `one of `, if the latter needs it."""
        if label := self.recalled():
            one_of = "one of " * (self.count == 1)
            return f"the {number(len(self.ways))} berths of step {label}", one_of
        return phrases.places(self.frame, self.ways, "or" if self.count == 1 else "and"), ""

    def recalled(self) -> str | None:
        return self.context.recall((self.about, *self.ways)) if len(self.ways) > 3 else None

    @phrase
    def taken(self) -> str:
        around = self.frame.ring(union(self.ways)) & self.board.blank
        if self.marks.water == around and around.bit_count() > 1:
            return f", with water around {'them' if self.ways[1:] else 'it'}"
        return f", so {self.outcome()}" if self.marks.water else ""

    @phrase
    def agreed(self) -> str:
        kept = [way for way in self.ways if all(way != s.marks.ship for s in self.dropouts)]
        parts = [self._agreed_cells(kept)] if self.marks.cells else []
        if self.marks.struck:
            ships, means = phrases.ship_at(self.frame, self.marks.struck), self._means(kept)
            if self.count in (1, len(kept)):
                parts.append(f"{self._each(kept, 'rule')} out {ships}, {means}")
            else:
                parts.append(f"{ships} {self._too_few()}, {means}")
        return ". ".join(filter(None, parts))

    def _too_few(self) -> str:
        return f"would leave fewer than {number(self.count)} of them"

    def _each(self, kept: list[int], verb: str) -> str:
        if self.dropouts and kept[1:]:
            return f"the rest each {verb}"
        return f"{'each' if self.count < len(kept) else 'that'} {verb}s"

    def _agreed_cells(self, kept: list[int]) -> str:
        frame, (ship, water, _, _) = self.frame, self.marks
        fills = (s for s in self.supposals if s not in self.dropouts)
        lines = {line for fill in fills for line in fill.filled if frame.lines[line] & water}
        if self.count not in (1, len(kept)):
            few = self._too_few()
            fill = f", by touch or by the tally of {line_list(lines, 'or')}" * bool(lines)
            parts = [f"water at {named(frame, ship, 'or')} {few}: ship"] * bool(ship)
            parts += [f"a ship at {named(frame, water, 'or')} {few}{fill}: water"] * bool(water)
            return ". ".join(parts)
        all_taken = self.count == len(kept)
        # That the cells of a ship which has just been placed are ship goes without saying.
        obvious = all_taken and not self.own_cells and ship == union(kept) & self.board.blank
        made = [f"{named(frame, ship)} ship"] * bool(ship and not obvious)
        made += [f"{named(frame, water)} water"] * bool(water)
        touch = "by touch or " * any(frame.ring(way) & water & ~self.own_cells for way in kept)
        filling = f", {touch}by filling {line_list(lines, 'and' if all_taken else 'or')}"
        means = filling if lines else ""
        return f"{self._each(kept, 'make')} {', and '.join(made)}{means}" if made else ""

    def _means(self, kept: list[int]) -> str:
        """How the ways that are kept stand against the berths that are struck out."""
        frame, touch = self.frame, False
        tallies: set[Line] = set()
        for berth, way in product(self.marks.struck, kept):
            if frame.ring(berth) & way or berth & (frame.corners(way) if self.own_cells else way):
                touch = True
            elif berth & self.own_cells & ~way:
                tallies.add(self.line)
            else:
                tallies.update(self.board.overfilled(way | berth)[:1])
        means = ["by touch"] * (touch or not tallies)
        return " or ".join(means + [f"by overfilling {line_list(tallies, 'or')}"] * bool(tallies))
