"""Search for a position in which the easier techniques are stuck and a chosen one has a step.

Asking the rules about one position costs a small part of what solving a whole puzzle does.
"""

import math
from collections import Counter
from dataclasses import replace
from itertools import takewhile
from random import Random
from typing import NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.tiers import Tiers
from fathom_asp.formats.cells import ships_in
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.geometry import Line
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, bits
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.clues import is_sound
from fathom_asp.setter.cores import Site
from fathom_asp.setter.layouts import with_a_ship_moved
from fathom_asp.setter.orders import Order
from fathom_asp.setter.skeletons import Skeleton
from fathom_asp.setter.symmetry import line_sets

_PATIENCE = 40
"""A search is given up after so many changes in a row that bring it no nearer."""
_DRIFT = 80
"""A position that serves is still changed, so that puzzles differ: this over its open cells is the
number of changes tried, as each takes longer on a larger one."""
_SILENT = 5
"""The cost of a position in which the technique has no step. A rival with one step costs 2."""
_WARMTH = 0.5
_SHIP_DROPS = 20


class Aim(NamedTuple):
    """The `opening` techniques lead to a position where the `rivals` settle nothing.

    There the `wanted` one has a step, and the `home` ones finish. A trial has neither of those.
    """

    opening: list[Technique]
    rivals: list[Technique]
    wanted: Technique | None = None
    home: list[Technique] | None = None

    @classmethod
    def of(cls, order: Order) -> "Aim":
        book, rank = order.rulebook, min(level_rank(order.level), level_rank("expert"))
        usable = [t for t in book if level_rank(t.level) <= rank and not t.contradiction]
        below = [t for t in usable if level_rank(t.level) < rank]
        peers = [t for t in usable if t not in below]
        if order.level == "cases":
            return cls(below, peers)
        wanted = book[str(order.crux or order.technique)]
        if order.crux:
            rivals = [t for t in peers if t is not wanted]
        else:
            rivals = list(takewhile(lambda t: t is not wanted, peers))
        opening, rivals = (below, rivals) if rank else (rivals, [])
        return cls(opening, rivals, wanted, [*opening, wanted] if order.crux else usable)


class Surveyor:
    """Changes a site's open cells, hidden tallies and ships, and keeps what brings it nearer."""

    def __init__(self, order: Order, random: Random, deadline: Deadline) -> None:
        self._order, self._random, self._deadline = order, random, deadline
        self._aim = Aim.of(order)
        self.frame = Frame(order.blank)
        self._closed = self.frame.cells(order.kept)

    def skeleton(self, site: Site) -> Skeleton:
        return Skeleton(self._order.blank, site.layout, site.hidden, self._deadline)

    def opening(self, puzzle: Puzzle) -> Tiers:
        return self._tiers(puzzle, self._aim.opening)

    def position(self, site: Site) -> Position:
        """Where the opening techniques stop, from all that the site shows."""
        settled = self.frame.all & ~site.open | self._closed
        known = self.frame.read(site.layout) & Marks(settled, settled)
        return propagate(self.opening(self.skeleton(site).puzzle(frozenset())), known).board

    def search(self, start: Site) -> Site | None:
        """A site that serves the aim, found from this one."""
        cost, site = self._weighed(self._hiding(start, start.hidden))
        least, stale = cost, 0
        while cost < math.inf and stale < (_PATIENCE if cost else _DRIFT // site.open.bit_count()):
            bar = cost and cost + self._random.expovariate(1 / _WARMTH)
            other = self._changed(site)
            needless = not cost and len(other.hidden) > len(site.hidden)
            if not needless and (weighed := self._weighed(other))[0] <= bar:
                cost, site = weighed
            least, stale = (cost, 0) if cost < least else (least, stale + 1)
        return None if cost else site

    def _weighed(self, site: Site) -> tuple[float, Site]:
        """How far a site is from serving, and the site as the opening leaves it."""
        order, aim = self._order, self._aim
        if not order.hidden <= len(site.hidden) <= order.most_hidden:
            return math.inf, site
        board = self.position(site)
        puzzle = board.frame.puzzle
        if not (board.blank and is_sound(replace(puzzle, grid=board.grid), self._deadline)):
            return math.inf, site
        asked = self._tiers(puzzle, [*aim.rivals, *filter(None, [aim.wanted])]).rounds
        offered: Counter[Technique | None] = Counter()
        cells = 0
        for step in (step for tier in asked if tier.techniques for step in tier.deductions(board)):
            offered[step.technique] += step.marks.cells.bit_count() + len(step.marks.struck)
            cells |= step.marks.cells if step.technique is not aim.wanted else 0
        silence = 0 if offered.pop(aim.wanted, not aim.wanted) else _SILENT
        rivalry = sum(1 + math.log2(1 + count) for count in offered.values())
        if rivalry and not (cells or silence):  # A strike does no harm if nothing comes of it.
            without = propagate(self._tiers(puzzle, aim.opening + aim.rivals), board.marks)
            rivalry *= without.board.blank != board.blank
        cost = silence + rivalry
        site = site._replace(open=board.blank)
        if aim.home and not cost:
            rest = propagate(self._tiers(puzzle, aim.home), board.marks).board.blank
            return self._shortened(site, rest) if rest else (0, site)
        return cost, site

    def _shortened(self, site: Site, rest: int) -> tuple[float, Site]:
        """The run home sticks with these cells open. Showing one of them may let it finish."""
        shown = site._replace(open=site.open ^ self._random.choice([*bits(rest)]))
        cost, further = self._weighed(shown)
        return (cost, further) if cost <= 1 else (1, site)

    def _tiers(self, puzzle: Puzzle, techniques: list[Technique]) -> Tiers:
        book = self._order.rulebook.restricted([technique.key for technique in techniques])
        return Tiers(puzzle, "expert", self._deadline, book)

    def _changed(self, site: Site) -> Site:
        order, random, frame = self._order, self._random, self.frame
        changes = ["close", "open", "unmoor"]
        changes += ["tally"] * bool(order.most_hidden) + ["ship"] * 2 * (not order.layout)
        match random.choice(changes):
            case "close":
                return site._replace(open=site.open ^ random.choice([*bits(site.open)]))
            case "open":
                near = [*bits(frame.ring(site.open) or frame.all)]
                return site._replace(open=site.open | random.choice(near) | random.choice(near))
            case "unmoor":
                ship = frame.bits_of(random.choice(ships_in(site.layout)))
                water = frame.ring(ship) & random.getrandbits(frame.all.bit_length())
                return site._replace(open=site.open | ship | water)
            case "tally":
                line = random.choice([n for n, cells in frame.lines.items() if cells & site.open])
                return self._hiding(site, site.hidden ^ {line})
        for _ in range(_SHIP_DROPS):
            layout = with_a_ship_moved(order.blank, site.layout, random)
            if (taken := frame.read(layout).ship & ~frame.read(site.layout).ship) & site.open:
                break
        return Site(layout, site.hidden, site.open | taken)

    def _hiding(self, site: Site, lines: frozenset[Line]) -> Site:
        """With these tallies hidden, their images, and as many more as were ordered."""
        frame = self.frame
        ships = frame.read(site.layout).ship & ~site.open
        crossing = frame.within(line for line, cells in frame.lines.items() if cells & site.open)
        unaccounted = crossing & ~(ships | frame.ring(ships))

        def harm(own: tuple[Line, ...]) -> tuple[bool, float]:
            """Water that only this tally would settle takes givens. An open cell is a risk."""
            cells = (frame.within(own) & unaccounted).bit_count()
            return lines.isdisjoint(own), cells + self._random.expovariate(1)

        sets = line_sets(self._order.blank, self._order.symmetry)
        chosen: list[Line] = []
        for own in sorted(sets, key=harm):
            if lines.intersection(own) or len(chosen) + len(own) <= self._order.hidden:
                chosen += own
        return site._replace(hidden=frozenset(chosen))
