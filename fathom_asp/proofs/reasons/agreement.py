"""The words for what the ways of a list have in common."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from math import comb
from typing import NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, in_order, strikes
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position, facts_of
from fathom_asp.proofs.phrases import line_list, named, number, places, ships_at, some_line

BY_TOUCH = " by touching"
_MOST_SETS = 3
"""A reader can try so many sets of ways. Of more, the sentence says which ways to leave aside."""


def by_means(touch: bool, lines: Collection[Line], harmed: int = 0, doing: str = "overfill") -> str:
    """` by touching it or overfilling row 2`. `harmed` counts the sentence's objects, if any."""
    touching = f"touching {'them' if harmed > 1 else 'it'} or " if harmed else "touching or by "
    return f" by {touching * touch}{doing}ing {some_line(sorted(lines))}" if lines else ""


def conflicts(board: Position, pairs: Iterable[tuple[Marks, Marks]]) -> tuple[bool, set[Line]]:
    """Few causes that keep each pair apart: whether touch is one, and the lines they overfill."""
    causes = [(bool(a & b.flipped), board.overfilled(a.ship | b.ship)) for a, b in pairs]
    lines = set[Line]()
    while rest := Counter(chain(*(over for near, over in causes if not (near or lines & {*over})))):
        lines.add(rest.most_common(1)[0][0])
    return any(near and not lines & {*over} for near, over in causes), lines


def by_line(board: Position, struck: Iterable[int]) -> dict[tuple[int, Line], set[int]]:
    """For each length and line that has several of these berths, all its open ones."""
    own_line, long = board.frame.own_line, (b for b in in_order(struck) if b.bit_count() > 1)
    kinds = Counter((berth.bit_count(), own_line(berth)) for berth in long)
    return {
        (length, line): {berth for berth in board.berths(length) if own_line(berth) == line}
        for (length, line), count in kinds.items()
        if count > 1
    }


class Agreement(NamedTuple):
    """Each of the `ways` has its marks, and some count on the lines that they have `filled`."""

    board: Position
    ways: Mapping[int, Marks]
    filled: Mapping[int, set[Line]]
    cramped: bool

    def results(self, subject: str, marks: Marks, plural: bool = False) -> str:
        frame, (ship, water, struck, *_), s = self.board.frame, marks, "" if plural else "s"
        parts = [f"cover{s} {named(frame, ship)}"] * bool(ship)
        parts += [f"make{s} {named(frame, water)} water{self._filling(water)}"] * bool(water)
        parts += [self._strikes(struck, s)] if struck else []
        return f"{subject} {listed(parts, nested=True)}" if parts else ""

    def _filling(self, water: int) -> str:
        """How the ways give that water, unless it is by touch alone."""
        frame, fills = self.board.frame, [self.filled.get(way, set()) for way in self.ways]
        lines = {line for filled in fills for line in filled if frame.lines[line] & water}
        alike = all(filled >= lines for filled in fills)
        few = 0 < len(lines) <= 2 + alike
        if few and not any(water & ~frame.within(filled) for filled in fills):
            return f" by filling {line_list(lines, 'and' if alike else 'or')}"
        touch = any(own.water & water for own in self.ways.values())
        return by_means(touch, lines, water.bit_count(), "fill")

    def _against(self, berths: Iterable[int]) -> tuple[bool, set[Line]]:
        ship_at, ways = self.board.frame.ship_at, self.ways.items()
        return conflicts(self.board, ((ship_at(b), m) for b in berths for w, m in ways if w != b))

    def _strikes(self, struck: frozenset[int], s: str) -> str:
        touch, overfilled = self._against(struck)
        lines, rest = self._whole_lines(struck)
        frame, alike = self.board.frame, dict[str, list[str]]()
        for length, own in lines.items():
            found = (ship for ship in self.board.finished if ship.bit_count() == length)
            ship = "other " * any(frame.own_line(b) in own for b in found) + ship_name(length)
            alike.setdefault(line_list(own, "or"), []).append(ship)
        parts = [f"any {listed(ships, 'or')} along {where}" for where, ships in alike.items()]
        if len(parts) == 1 and not rest and overfilled.issubset(chain(*lines.values())):
            return f"leave{s} no room for {parts[0]}{' without overfilling it' * bool(overfilled)}"
        if self.cramped and len(rest) > 2:
            what = listed([*parts, f"{number(len(rest))} other places"], nested=True)
        else:
            what = ships_at(frame, rest, after=parts)
        if not overfilled:
            return f"rule{s} out {what}"
        touching = f"touch {'it' if s else 'them'} or " * touch
        return f"rule{s} out {what}, which would {touching}overfill {some_line(sorted(overfilled))}"

    def _whole_lines(self, struck: frozenset[int]) -> tuple[dict[int, list[Line]], frozenset[int]]:
        """By length, the lines that lose all their berths; and the berths that must be listed."""
        whole = {kind: own for kind, own in by_line(self.board, struck).items() if own <= struck}
        odd = {berth.bit_count() for berth in struck.difference(*whole.values())}
        lines: dict[int, list[Line]] = {}
        for (length, line), along in whole.items():
            # Beside others that must be listed, two more are said as quickly.
            if not odd or (not self.cramped and (length not in odd or len(along) > 2)):
                lines.setdefault(length, []).append(line)
                struck -= along
        return lines, struck

    # -- Where several of the ways are taken. They are then berths. --

    def of_any(self, count: int, marks: Marks) -> str:
        loners = marks.struck.intersection(self.ways)
        misfits = bool(loners) or any(way & marks.water for way in self.ways)
        if misfits or comb(len(self.ways), count) > _MOST_SETS:
            groups = self._exceptions(count, marks - strikes(loners))
            if len(groups) + bool(loners) <= 2 - self.cramped:
                said = [self._but_for(ways, own) for ways, own in groups.items()]
                return ". ".join([*said, self._alone(count, loners)] if loners else said)
        subject = f"{'between them, ' * bool(marks.ship)}any {number(count)}{' that fit' * misfits}"
        return self.results(subject, marks, plural=True)

    def _exceptions(self, count: int, marks: Marks) -> dict[frozenset[int], Marks]:
        """The marks in groups, each under the ways that do not give them: too few for the ships."""
        groups: dict[frozenset[int], Marks] = {}
        for mark in (fact.mark for fact in facts_of(marks)):
            lacking = frozenset(way for way in self.ways if not self._gives(way, mark))
            alike = next((ways for ways in groups if len(ways | lacking) < count), lacking)
            groups[alike | lacking] = groups.pop(alike, Marks()) | mark
        return groups

    def _gives(self, way: int, mark: Marks) -> bool:
        frame = self.board.frame
        if mark.struck:
            return self.board.marked(frame.ship_at(*mark.struck)).closed(way)
        full = frame.within(self.filled.get(way, ())) & ~way
        return bool((self.ways[way] | Marks(water=full)) & mark)

    def _but_for(self, exceptions: frozenset[int], marks: Marks) -> str:
        """What follows from the ship for which these few ways have no room."""
        frame, rest = self.board.frame, {w: m for w, m in self.ways.items() if w not in exceptions}
        where = places(frame, exceptions)
        subject = f"at most {number(len(exceptions))} can be at {where}, and each other place"
        if self.cramped:
            subject = f"each but {where}"
        elif len(rest) <= len(exceptions):
            subject = f"one is at {places(frame, rest, 'or')}, and so"
        elif len(exceptions) == 1:
            subject = f"at least one is not at {where}, and so"
        return self._replace(ways=rest).results(subject if exceptions else "each", marks)

    def _alone(self, count: int, loners: Collection[int]) -> str:
        """For the ways that are struck themselves."""
        others = "every other place" if count == 2 else "too many of the others"
        where, means = places(self.board.frame, loners, "or"), by_means(*self._against(loners))
        return f"none is at {where}, as it would clash with {others}{means}"
