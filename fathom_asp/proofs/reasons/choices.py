"""Reasons that list alternatives, and conclude what is true whichever are taken."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice

from fathom_asp.engine.rulebook import LITERAL
from fathom_asp.model.marks import IMPOSSIBLE, Marks, in_order, joined, strikes, union
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.reasons.agreement import Agreement, by_line
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Reason, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposal, Supposing

_MOST_JOINED = 5
"""Two steps that strike more berths than this between them make too long a sentence."""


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
        literal = LITERAL in self.technique.traits
        wanted = self.wanted if literal else self.wanted._replace(ship=self.board.blank)
        ends = {way: self.marks_of(way) for way in self.ways}
        marks = shared(self.board, count, [*ends.values()], wanted.struck)
        if not marks.impossible and self._all_clash():
            return IMPOSSIBLE
        if not marks.impossible and (missing := self.wanted - marks):
            self._follow(ends, missing)
            marks = shared(self.board, count, [*ends.values()], wanted.struck)
        if marks.impossible:
            return marks
        rest = wanted.struck - marks.struck
        # "Any cruiser along row 8" is one thought, however many places that is.
        lines = by_line(self.board, wanted.struck).values() if len(rest) > MOST_LISTED else ()
        whole = rest.intersection(chain(*(own for own in lines if own <= wanted.struck)))
        barred = [*islice(filter(self._bars, in_order(rest - whole)), MOST_LISTED)]
        return marks & wanted | strikes([*barred, *filter(self._bars, in_order(whole))])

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

    def _all_clash(self) -> bool:
        """Whether too few ways fit together. What they share would then read as nonsense."""

        def fit(ways: tuple[int, ...]) -> bool:
            touch = any((a | self.frame.ring(a)) & b for a, b in combinations(ways, 2))
            return not (touch or self.board.overfilled(union(ways)))

        spare = len(self.ways) - self.count
        # A writer's list may be far longer than a step's, with too many sets to try.
        if self.count < 2 or not spare or self.ways[MOST_LISTED:]:
            return False
        if any(map(fit, combinations(self.ways, self.count))):
            return False
        misfits = [*filter(self._leaves_too_few, self.ways)]
        return len(misfits) > spare and all(map(self._bars, misfits[: spare + 1]))

    def _leaves_too_few(self, berth: int) -> bool:
        after = self.board.marked(self.frame.ship_at(berth))
        return sum(self.survives(way, after) for way in self.ways) < self.count

    def _bars(self, berth: int) -> bool:
        """Picture a ship at the berth, if that would leave too few ways."""
        ship = self.frame.ship_at(berth)
        return self._leaves_too_few(berth) and self.suppose(ship, [], barring=True)

    def widened(self) -> "Choice":
        reason = self
        for along in by_line(self.board, self.marks.struck).values():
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
        return self._agreement.of_any(self.count, self.worth_naming())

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

    @property
    def _agreement(self) -> Agreement:
        ways = {way: self.marks_of(way) for way in self.kept}
        filled = {own.marks.ship: own.filled for own in self.supposals if own.reasons}
        return Agreement(self.board, ways, filled, self.context.cramped)

    def results(self, subject: str, plural: bool = False) -> str:
        """What the ways that are kept have in common."""
        marks, kept = self.worth_naming(), self.kept
        if self.count == len(kept):
            # Once the ways have been named, their own cells go without saying.
            marks -= Marks(union(kept), self.own_cells)
        return self._agreement.results(subject, marks, plural)
