"""Reasons about the ways to meet one tally."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, bits
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim, pairs
from fathom_asp.proofs.phrases import filling_name, number, places, ships_left
from fathom_asp.proofs.reasons.berths import Length
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import Supposal

_MOST_WAYS = 300


class _Failure(NamedTuple):
    """Why a way to meet a tally is no filling: stretches that no ship makes, or too few ships."""

    unmade: list[int]
    lacking: list[int]


class Fillings(Choice):
    """A line's ship cells are one of the fillings that the ships left can make."""

    words = 34

    def derive(self, line: Line) -> Marks:
        board, self.own_cells = self.board, self.frame.lines[line]
        blanks, need = list(bits(self.own_cells & board.blank)), board.need(self.line)
        if need < 0 or comb(len(blanks), need) > _MOST_WAYS:
            raise Unfit
        self._failures: list[_Failure] = []
        makers: dict[int, list[int]] = {}
        fillings, left = [], +board.left
        for chosen in combinations(blanks, need):
            filling = sum(chosen) | self.own_cells & board.ship
            parts = list(self.frame.stretches(filling, line.vertical))
            makers.update((part, self._makers(part)) for part in parts if part not in makers)
            ships = (p for p in parts if makers[p] == [p] and p not in board.finished)
            lacking = list(Counter(map(int.bit_count, ships)) - left)
            if (unmade := [part for part in parts if not makers[part]]) or lacking:
                self._failures.append(_Failure(unmade, lacking))
            else:
                fillings.append(filling)
        self._barred = self._worth_saying()
        self.size, self.listed = 1 + len(self._barred), len(fillings)
        return self.choose(1, fillings)

    def _makers(self, stretch: int) -> list[int]:
        """The ships that would show in the line as just this stretch."""
        if stretch.bit_count() > 1:
            return [] if self.board.closed(stretch) else [stretch]
        return [b for b in self.board.through(stretch) if b & self.own_cells == stretch]

    def _gone(self, failure: _Failure) -> list[int]:
        """The lengths of its stretches of which no ship is left."""
        return [k for k in map(int.bit_count, failure.unmade) if k > 1 and self.board.left[k] <= 0]

    def _worth_saying(self) -> list[int]:
        """A few closed stretches that rule out every way which the fleet alone does not."""
        unexplained = [f.unmade for f in self._failures if not f.lacking and not self._gone(f)]
        barred = []
        while unexplained:
            times = Counter(stretch for unmade in unexplained for stretch in unmade)
            barred.append(stretch := max(sorted(times), key=times.__getitem__))
            unexplained = [unmade for unmade in unexplained if stretch not in unmade]
        return barred

    def marks_of(self, way: int) -> Marks:
        return Marks(way, self.own_cells & ~way | self.frame.corners(way))

    def survives(self, way: int, after: Position) -> bool:
        return not (self.marks_of(way) & after.marks.flipped or after.overfilled(way))

    def listing(self, marks: Marks) -> list[Claim]:
        frame, line, claims = self.frame, self.line, []
        for stretch in self._barred:
            where = frame.berth_at(stretch)
            lone = f"no submarine, and no ship that crosses {line}, has an open berth at {where}"
            says = f"the berth {where} is closed" if where.length > 1 else lone
            claims.append(claim(frame, "closed", says, lines=[line], cells=stretch))
        how = f"only as {self._names(self.ways)}" if self.ways else "in no way"
        fillings = [pairs(frame.cells_in(way)) for way in self.ways]
        says = f"the ships left can fill {line} {how}"
        return [*claims, claim(frame, "fillings", says, marks, lines=[line], fillings=fillings)]

    def note(self, premises: Premises) -> None:
        board, cells = self.board, self.own_cells
        premises.lines.add(self.line)
        near = premises.places(self.frame.fleet, cells)
        premises.closed(board, (b for s in self._barred for b in near if b & cells == s))
        premises.cells |= cells
        for length in {k for f in self._failures for k in (*f.lacking, *self._gone(f))}:
            premises.finished(board, length)
        if any(1 in failure.lacking and not failure.unmade for failure in self._failures):
            premises.closed(board, (berth for berth in near if berth & ~cells))
        super().note(premises)

    # -- In words --

    def _names(self, fillings: Sequence[int]) -> str:
        return listed((filling_name(self.frame, self.line, way) for way in fillings), "or")

    def obstacles(self) -> str:
        """What rules out the other ways to meet the tally."""
        frame, left = self.frame, self.board.left
        gone: set[int] = set()
        few: set[int] = set()
        for failure in self._failures:
            absent, lacking = self._gone(failure), failure.lacking
            barred = set(self._barred).intersection(failure.unmade)
            if not (barred or gone.intersection(absent) or few.intersection(lacking)):
                (gone if absent else few).update((absent or lacking)[:1])
        longest = max(left.elements(), default=0)
        parts = [f"no ship over {longest} left"] if max(gone, default=0) > longest else []
        parts += [f"no {ship_name(k)} left" for k in sorted(gone, reverse=True) if k <= longest]
        parts += [f"only {number(left[k])} {ship_name(k, left[k])} left" for k in sorted(few)]
        if lone := sorted(frame.cell_at(s) for s in self._barred if s.bit_count() == 1):
            crossing = "crossing ship" if left[1] <= 0 else "submarine or crossing ship"
            parts.append(f"no {crossing} possible at {listed(lone, 'or')}")
        if whole := [stretch for stretch in self._barred if stretch.bit_count() > 1]:
            parts.append(f"no whole ship possible at {places(frame, whole, 'or')}")
        return listed(parts)

    def template(self) -> str:
        return "{options}. {dropped}. {agreed}."

    def options(self) -> str:
        if label := self.recalled():
            return f"{self.line} still has the {number(len(self.ways))} fillings of step {label}"
        head = f"with {obstacles}, " if (obstacles := self.obstacles()) else ""
        if not self.ways:
            return f"{head}{self.line} cannot make its {self.tally()}"
        return f"{head}{self.line} can make its {self.tally()} only as {self._names(self.ways)}"

    @phrase
    def dropped(self) -> str:
        groups: dict[str, list[Supposal]] = {}
        for supposal in self.dropouts:
            groups.setdefault(_left_with(supposal.reasons[-1]), []).append(supposal)
        parts = []
        for flaw, group in groups.items():
            finishing = self.finishing(group) if isinstance(group[0].reasons[-1], Choice) else ""
            names = self._names([supposal.marks.ship for supposal in group])
            parts.append(f"{names} would {finishing}{self.using_up(group)}leave {flaw}")
        return "but " + "; ".join(parts) if parts else ""


def _left_with(flaw: Direct) -> str:
    """What a way would leave, for the contradiction that it meets."""
    if isinstance(flaw, Fillings):
        return ", with ".join(filter(None, (f"{flaw.line} no filling", flaw.obstacles())))
    if not isinstance(flaw, Length):
        return f"{flaw.line} short"
    if flaw.count < 0:
        return f"too many {ship_name(flaw.length, 2)}"
    where = f"only {places(flaw.frame, flaw.ways)}" if flaw.ways else "no berth"
    return f"{ships_left(flaw.board, [flaw.length])} {where}"


class Tested(Fillings):
    """The fillings, less those that leave another line short or some ships too few berths."""

    def refutation(self, way: Marks) -> list[Direct]:
        own, after = self.line, self.board.marked(way)
        others = [line for line in self.frame.tallies if line != own]
        others.sort(key=lambda line: (line.vertical != own.vertical, abs(line.number - own.number)))
        for line in others:
            if reasons := self.starving(way, line, by_tally=True):
                return reasons
        flaws = (self.flaw(Length, after, length) for length in self.frame.fleet)
        return next(filter(None, flaws), [])


class Rationed(Fillings):
    """The fillings, less those that leave a parallel line none."""

    def refutation(self, way: Marks) -> list[Direct]:
        after, parallel = self.board.marked(way), self.frame.axes[self.line.vertical]
        others = (line for line in parallel if line in self.frame.tallies and line != self.line)
        flaws = (self.flaw(Fillings, after, line) for line in others)
        return next(filter(None, flaws), [])
