"""Reasons that list alternatives, and conclude what is true whichever are taken."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice
from math import comb

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, in_order, joined, strikes, union
from fathom_asp.model.names import ship_name
from fathom_asp.model.position import Position, facts_of
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import line_list, named, number, places
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Reason, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposal, Supposing

_MOST_JOINED = 5
"""Two steps that strike more berths than this between them make too long a sentence."""
_MOST_SETS = 3
"""A reader can try so many sets of ways. Of more, the sentence says which ways to leave aside."""


def _fits(board: Position, berth: int, end: Marks) -> bool:
    return not (berth & end.water or board.frame.ring(berth) & end.ship)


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

    struck = frozenset(b for b in berths if sum(_fits(board, b, end) for end in ends) < taken)
    ship, water = in_enough([end.ship for end in ends]), in_enough([end.water for end in ends])
    return IMPOSSIBLE if ship & water else board.news(Marks(ship, water, struck))


def by_means(touch: bool, lines: Collection[Line], doing: str) -> str:
    """Many lines are no help: they are just those through the cells that the sentence names."""
    where = "a line" if len(lines) > 2 else line_list(lines, "or")
    return f" by {'touch or ' * touch}{doing} {where}" * bool(lines)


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
        self._ends = ends = {way: self.marks_of(way) for way in self.ways}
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

    def by_line(self) -> dict[tuple[int, Line], set[int]]:
        """For each length and line of which it strikes several berths, all the open ones."""
        frame, long = self.frame, (b for b in in_order(self.marks.struck) if b.bit_count() > 1)
        kinds = Counter((berth.bit_count(), frame.own_line(berth)) for berth in long)
        return {
            (length, line): {b for b in self.board.berths(length) if frame.own_line(b) == line}
            for (length, line), struck in kinds.items()
            if struck > 1
        }

    def widened(self) -> "Choice":
        reason = self
        for along in self.by_line().values():
            marks = reason.marks | strikes(along)
            wider = marks != reason.marks and reason.on(reason.board, marks)
            if isinstance(wider, Choice) and wider.marks == marks:
                reason = wider
        return reason

    def joined_by(self, later: Reason) -> Direct | None:
        if not (isinstance(later, Choice) and later.technique is self.technique):
            return None
        wanted = self.marks | later.marks
        if later.about != self.about or wanted.impossible or len(wanted.struck) > _MOST_JOINED:
            return None
        both = self.technique.built_in and self.on(self.board, wanted)
        return both if both and both.marks == wanted else None

    def claims(self) -> list[Claim]:
        return [*self.listing(Marks() if self.supposals else self.marks), *super().claims()]

    def note(self, premises: Premises) -> None:
        super().note(premises)
        for after, way in self._clashes():
            premises.tallies(after, after.overfilled(way)[:1])
            if after.left[way.bit_count()] <= 0:
                premises.finished(after, way.bit_count())

    def _clashes(self) -> Iterator[tuple[Position, int]]:
        """The board with each barred ship on it, and the ways that it does not touch."""
        for supposal in (supposal for supposal in self.supposals if not supposal.reasons):
            after, against = self.board.marked(supposal.marks), supposal.marks.flipped
            yield from ((after, way) for way in self.ways if not self.marks_of(way) & against)

    # -- In words --

    def template(self) -> str:
        return "{options}. {agreed}."

    @phrase
    @abstractmethod
    def options(self) -> str:
        """The list."""

    def each_way(self) -> str:
        """What one of the ways is called, after `every`."""
        return "place"

    @phrase
    def taken(self) -> str:
        around = self.frame.ring(union(self.ways)) & self.board.blank
        if self.context.brief:
            return ""
        if self.marks.water == around and around.bit_count() > 1:
            return f", with water around {'them' if self.ways[1:] else 'it'}"
        return f", so {self.outcome()}" if self.marks.water else ""

    @phrase
    def agreed(self) -> str:
        kept = self.kept
        if self.count == len(self.ways) and self.context.brief and not self.own_cells:
            return ""  # The ships are placed, and their water goes without saying.
        if self.dropouts and self.technique.says:  # Its list has them in, as {options} does.
            return f"so {self.outcome()}"
        if self.count == len(kept):
            return self.results("that")
        if self.count == 1:
            return self.results("each")
        marks = self.worth_naming()
        loners = marks.struck.intersection(kept)
        misfits = loners or any(way & marks.water for way in kept)
        if not self.context.cramped and (misfits or comb(len(kept), self.count) > _MOST_SETS):
            parts = self._exceptions(marks - strikes(loners))
            if len(parts) + bool(loners) <= 2:
                said = [self._but_for(ways, own) for ways, own in parts.items()]
                return ". ".join([*said, self._alone(loners)] if loners else said)
        return self.results(f"any {number(self.count)}" + " that fit" * bool(misfits), plural=True)

    def _alone(self, loners: Collection[int]) -> str:
        """The ways that are struck themselves."""
        pairs = ((self.marks_of(b), way) for b in loners for way in self.kept if way != b)
        means = by_means(*self._clash(pairs), "overfilling")
        others = "every other place" if self.count == 2 else "too many of the others"
        where = places(self.frame, loners, "or")
        return f"none is at {where}, as it would clash with {others}{means}"

    def _lacking(self, mark: Marks) -> frozenset[int]:
        """The ways that do not give one mark. They are too few for all the ships."""
        ends = self._ends
        for berth in mark.struck:
            after = self.board.marked(self.frame.ship_at(berth))
            fitting = (way for way in ends if _fits(self.board, berth, ends[way]))
            return frozenset(way for way in fitting if self.survives(way, after))
        return frozenset(way for way in ends if not ends[way] & mark)

    def _exceptions(self, marks: Marks) -> dict[frozenset[int], Marks]:
        """The marks in groups, each under the few ways that do not give them all."""
        parts: dict[frozenset[int], Marks] = {}
        for mark in (fact.mark for fact in facts_of(marks)):
            lacking = self._lacking(mark)
            alike = next((ways for ways in parts if len(ways | lacking) < self.count), lacking)
            parts[alike | lacking] = parts.pop(alike, Marks()) | mark
        return parts

    def _but_for(self, ways: frozenset[int], marks: Marks) -> str:
        """What follows from the ship that these few ways cannot hold."""
        rest = copy(self)
        rest.count, rest.marks, rest.ways = 1, marks, [w for w in self.kept if w not in ways]
        if not ways:
            return rest.results("each")
        if len(rest.ways) <= len(ways):
            return rest.results(f"one is at {places(self.frame, rest.ways, 'or')}, and so")
        return rest.results(f"one is not at {places(self.frame, ways, 'or')}; anywhere else, it")

    @property
    def kept(self) -> list[int]:
        return [way for way in self.ways if all(way != s.marks.ship for s in self.dropouts)]

    @property
    def beyond_routine(self) -> Marks:
        """Its marks, less the water that the new ship cells bring anyway."""
        full = self.frame.within(self.after.filled_by(self.marks.ship))
        return self.marks - Marks(water=self.frame.corners(self.marks.ship) | full)

    def worth_naming(self) -> Marks:
        return self.beyond_routine if self.context.brief else self.marks

    def results(self, subject: str, plural: bool = False) -> str:
        """What the ways that are kept have in common."""
        frame, (ship, water, struck, *_), kept = self.frame, self.worth_naming(), self.kept
        if self.count == len(kept):
            # Once the ways have been named, their own cells go without saying.
            ship, water = ship & ~union(kept), water & ~self.own_cells
        s = "" if plural else "s"
        parts = [f"cover{s} {named(frame, ship)}"] * bool(ship)
        parts += [f"make{s} {named(frame, water)} water{self._filling(water)}"] * bool(water)
        parts += [self._strikes(s)] if struck else []
        if parts[1:]:
            parts[-1] = f"and {parts[-1]}"
        return f"{subject} {', '.join(parts)}" if parts else ""

    def _clash(self, pairs: Iterable[tuple[Marks, int]]) -> tuple[bool, set[Line]]:
        """What keeps some ships from some ways: whether any touch, and the lines they overfill."""
        causes = [
            (bool(self.marks_of(way) & ship.flipped), self.board.overfilled(ship.ship | way))
            for ship, way in pairs
        ]
        lines = set[Line]()
        while rest := [over for near, over in causes if not (near or lines & {*over})]:
            if not (commonest := Counter(chain(*rest)).most_common(1)):
                break
            lines.add(commonest[0][0])
        return any(near and not lines & {*over} for near, over in causes), lines

    def _strikes(self, s: str) -> str:
        """The berths that are struck out; by their line, where they are all that it had."""
        frame, struck, lines = self.frame, self.marks.struck, dict[int, list[Line]]()
        pairs = ((frame.ship_at(b), way) for b in struck for way in self.kept if way != b)
        touch, overfilled = self._clash(pairs)
        whole = {kind: along for kind, along in self.by_line().items() if along <= struck}
        odd = {berth.bit_count() for berth in struck.difference(*whole.values())}
        for (length, line), along in whole.items():
            # Beside others that must be listed, two more are said as quickly.
            if not odd or (not self.context.cramped and (length not in odd or len(along) > 2)):
                lines.setdefault(length, []).append(line)
                struck -= along
        parts = []
        for length, own in lines.items():
            found = (ship for ship in self.board.finished if ship.bit_count() == length)
            ship = "other " * any(frame.own_line(b) in own for b in found) + ship_name(length)
            if len(lines) == 1 and not struck and overfilled.issubset(own):
                return f"leave{s} {line_list(own)} no room for any {ship}"
            parts.append(f"any {ship} in {line_list(own, 'or')}")
        if self.context.cramped and len(struck) > 2:
            parts.append(f"{number(len(struck))} other places")
        elif struck:
            parts.append(phrases.ships_at(frame, struck))
        return f"rule{s} out {', and '.join(parts)}{by_means(touch, overfilled, 'overfilling')}"

    def _filling(self, water: int) -> str:
        """How the ways give that water, unless it is by touch alone."""
        frame, kept = self.frame, self.kept
        fills = [s.filled for s in self.supposals if s.reasons and s.marks.ship in kept]
        lines = {line for filled in fills for line in filled if frame.lines[line] & water}
        each_fills = sum(not water & ~frame.within(filled) for filled in fills) == len(kept)
        if lines and each_fills and len(lines) <= 2:
            return f" by filling {line_list(lines, 'and' if len(kept) == 1 else 'or')}"
        return by_means(any(self.marks_of(way).water & water for way in kept), lines, "filling")
