"""Reasons about the ways to meet one tally."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb
from typing import NamedTuple, cast

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, bits, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim, pairs
from fathom_asp.proofs.phrases import (
    any_of,
    crowd,
    filling_name,
    leading,
    line_list,
    lines_in_turn,
    number,
    outcome,
    places,
    ships_left,
    some_line,
    starve,
    with_stock,
)
from fathom_asp.proofs.reasons.agreement import by_means, conflicts
from fathom_asp.proofs.reasons.berths import Length, spent_sites
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit, phrase
from fathom_asp.proofs.reasons.stretches import falling_short
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposal

_MOST_WAYS = 300
_MOST_NAMED = 3
"""More fillings than this are spoken of together."""
_MOST_UNSEEN = 5
"""So many are named if struck berths shape the list, as the board does not show those."""


class _Failure(NamedTuple):
    """Why a way to meet a tally is no filling: stretches that no ship makes, or too few ships."""

    unmade: list[int]
    lacking: list[int]


class Fillings(Choice):
    """A line's ship cells are one of the fillings that the ships left can make."""

    words = 24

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

    @property
    def overcounts(self) -> bool:
        """Whether a reader would drop some way, for want of a ship across the line."""

        def taken(way: int) -> Iterator[int]:
            for part in self.frame.stretches(way, self.line.vertical):
                lengths = {*map(int.bit_count, self._makers(part))}
                if len(lengths) == 1 and not part & union(self.board.finished):
                    yield from lengths

        return any(Counter(taken(way)) - +self.board.left for way in self.ways)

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
            lone = f"no submarine, and no ship that crosses {line}, can lie at {where}"
            says = (
                f"no whole ship can lie at {places(frame, [stretch])}" if where.length > 1 else lone
            )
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

    def better_as_water(self) -> int:
        """Cells that no ship covers, if they leave the line plainly short, or spare a long list.

        Of a line with no filling, also those that a ship across it was thought able to cover.
        """
        board, blanks = self.board, self.own_cells & self.board.blank
        bare = sum(cell for cell in bits(blanks) if not board.through(cell))
        barred = bare & sum(self._lone())
        if barred and (blanks & ~bare).bit_count() < board.need(self.line):
            return bare
        struck = self.premises.marks.struck
        if len(struck) > MOST_LISTED:
            return barred
        return 0 if self.ways else barred & union(b for b in struck if b & ~self.own_cells)

    # -- In words --

    def _names(self, fillings: Sequence[int]) -> str:
        return listed((filling_name(self.frame, self.line, way) for way in fillings), "or")

    @property
    def scarce(self) -> set[int]:
        """The lengths of which too few are left for the other ways to meet the tally."""
        lengths = set[int]()
        for failure in self._failures:
            short = [*self._gone(failure), *failure.lacking]
            if not (set(self._barred) & {*failure.unmade} or lengths & {*short}):
                lengths.update(short[:1])
        return lengths.union(*map(self._spent, self._lone()), *map(self._across, self._lone()))

    def _lone(self) -> list[int]:
        """The barred cells that the tallies would allow."""
        return [s for s in self._barred if s.bit_count() == 1 and not self.board.overfilled(s)]

    def _spent(self, cell: int) -> set[int]:
        """The length that a ship cell here would make across the line, if none such is left."""
        runs = self.frame.stretches(self.board.ship | cell, not self.line.vertical)
        return {k for k in (r.bit_count() for r in runs if r & cell) if self.board.left[k] <= 0}

    def _across(self, cell: int) -> set[int]:
        """The lengths that would fit across the line through this cell, if any were left."""
        sites = {*spent_sites(self.board, self.frame.fleet, cell)} - self.board.struck
        return {site.bit_count() for site in sites if site & self.own_cells == cell}

    def _stock(self, lengths: set[int], form: str) -> str:
        """In a proof that is brief, that the fleet has no longer ship goes without saying."""
        if self.context.brief:
            lengths = {length for length in lengths if length <= max(self.frame.fleet)}
        return form.format(stock) if (stock := with_stock(self.board, lengths)) else ""

    @property
    def lines_listed(self) -> list[Line]:
        return [self.line]

    def finding(self, pictured: int) -> object:
        return self.line

    def wordiness(self) -> int:
        return 0 if self.marks.impossible else -6

    def each_way(self) -> str:
        return f"way to fill {self.line}"

    @property
    def starts_with_result(self) -> bool:
        return bool(self.dropouts and self.ways[_MOST_NAMED:]) and not self.marks.impossible

    def template(self) -> str:
        if self.marks.impossible:
            return "{options}. {dropped}."
        stock = self._stock(self._all_scarce(), ", {},") or self._without_submarines()
        if self.starts_with_result:
            return f"{outcome(self.frame, self.worth_naming())}. {self._otherwise(stock)}."
        if self.ways[_MOST_UNSEEN if self.premises.marks.struck else _MOST_NAMED :]:
            # The number tells a reader who lists them when the list is whole.
            every = "all" if self.overcounts else f"all {number(len(self.ways))}"
            ways = f"{every} ways to fill {self.line}{stock}"
            if pins := self._pins():
                ways += f" use {listed(self.frame.cells_in(pins), 'or')}, and so"
            return f"{self.results(ways, plural=True) or self.options()}."
        but = f", as {self._each_would()}" * bool(self.dropouts)
        return f"{self.line}{stock} must be {self._names(self.kept)}{but}. {{agreed}}."

    def _without_submarines(self) -> str:
        """No board shows that earlier steps have ruled them out all along the line."""
        struck = [cell for cell in self._lone() if cell in self.premises.marks.struck]
        none = self.board.left[1] > 0 and not self.own_cells & union(self.board.berths(1))
        found = any(ship.bit_count() == 1 and ship & self.own_cells for ship in self.board.finished)
        return f", with no {'other ' * found}submarine," * bool(none and struck[1:])

    def _pins(self) -> int:
        """Two cells of which every way has one, if all that follows is the water between them."""
        marks = self.worth_naming()
        pins = self.frame.corners(marks.water) & self.own_cells
        shared = all(not marks.water & ~self.frame.corners(pin) for pin in bits(pins))
        plain = marks == Marks(water=marks.water) and not self.context.cramped
        return pins if plain and shared and all(way & pins for way in self.ways) else 0

    def _otherwise(self, stock: str) -> str:
        lead = "Otherwise," + f" {self.context.grounds}," * bool(self.context.grounds)
        flaws = self._flaws()
        if self.dropouts[_MOST_NAMED:] or self.context.cramped:
            harms = ", or ".join(harm for _, harm in flaws)
            return f"{lead} every {self.each_way()}{stock} would {harms}"
        each = "; or ".join(f"{ways}, which would {harm}" for ways, harm in flaws)
        return f"{lead} {self.line}{stock} must be {each}"

    def _all_scarce(self) -> set[int]:
        flaws = (supposal.reasons[-1] for supposal in self.dropouts)
        return self.scarce.union(*(flaw.scarce for flaw in flaws if isinstance(flaw, Fillings)))

    def options(self) -> str:
        if not self.ways:
            # After "cannot", "with no cruiser left" would be a double negative.
            stock = self._stock(self.scarce, "{}") or with_stock(self.board, self.scarce)
            fails = f"cannot make its {self.tally()}"
            if hindered := self._hindered("and then" + f", {stock}," * bool(stock)):
                return f"{hindered} {fails}"
            where = self.shortfall() * (not self.context.cramped)
            return f"{leading(stock)}{self.line} {fails}{where}"
        stock = self._stock(self._all_scarce(), ", {},")
        return f"{self.line}{stock} must be {self._names(self.ways)}"

    def shortfall(self) -> str:
        return falling_short(self.board, self.line, self._barred)

    def _hindered(self, then: str) -> str:
        """Any barred stretches that seem open, and the line. They need not be all the cause."""
        board, starved = self.board, self.context.starved
        unnamed = board.struck.difference(starved if len(starved) <= MOST_LISTED else ())
        struck = unnamed if board.left[1] > 0 else ()
        lone = [cell for cell in self._lone() if cell in struck or self._spent(cell) - {1}]
        bare = 0 if any(map(board.through, lone)) else sum(lone)
        # Beside a word on submarines, the steps that are cited would seem to be for those alone.
        cited = self.premises.marks.struck.difference(starved) if lone else ()
        dropped = self.context.hinted.union(cited).intersection(self._barred)
        runs = [run for run in dropped if run.bit_count() > 1 and not run & bare]
        few = 0 < len(runs) <= _MOST_NAMED
        causes = [f"no whole ship lies at {places(self.frame, runs, 'or')}"] if few else []
        if lone[_MOST_NAMED:] and not any(cell & self.own_cells for cell in board.berths(1)):
            return ", and ".join([*causes, f"{self.line} can take no submarine, {then}"])
        if bare:
            causes.append(f"no ship can cover {any_of(self.frame, bare)}")
        elif lone:
            causes.append(f"no submarine lies at {places(self.frame, lone, 'or')}")
        return f"{', '.join(causes)}, {then} {self.line}" * bool(causes)

    def _each_would(self) -> str:
        return ", and ".join(f"{ways} would {harm}" for ways, harm in self._flaws())

    @phrase
    def dropped(self) -> str:
        return f"but {self._each_would()}" * bool(self.dropouts)

    def wants(self) -> tuple[set[int], set[int]]:
        """Of a line with no filling: the lengths that it takes too many of, and its closed runs."""
        lengths = {k for own in self._failures for k in [*self._gone(own), *own.lacking][:1]}
        return lengths, {*self._barred}

    def _flaws(self) -> list[tuple[str, str]]:
        """The fillings that are dropped, by what they would do."""
        alike: dict[object, list[Supposal]] = {}
        for supposal in self.dropouts:
            flaw = supposal.reasons[-1]
            kind = (flaw.length, flaw.count < 0) if isinstance(flaw, Length) else type(flaw)
            alike.setdefault(kind, []).append(supposal)
        return [
            (self._names([s.marks.ship for s in own]), self._harm(own)) for own in alike.values()
        ]

    def _conflicts(self, length: int, dropouts: Sequence[Supposal]) -> tuple[bool, set[Line]]:
        """How these fillings close the berths of a length."""
        ways = (Marks(own.marks.ship, self.frame.corners(own.marks.ship)) for own in dropouts)
        homes = map(self.frame.ship_at, self.board.berths(length))
        return conflicts(self.board, product(ways, homes))

    def _crowding(self, length: int, dropouts: Sequence[Supposal]) -> str:
        """No board shows the filling, so a reader is told where a ship's homes are to be sought."""
        board, cited = self.board, self.premises.marks.struck
        homes = [berth for berth in board.unstruck.berths(length) if berth not in cited]
        lines, ship = {*map(self.frame.own_line, homes)}, ships_left(board, [length])
        if board.left[length] > 1 or not 0 < len(lines) <= _MOST_NAMED:
            return crowd(board, [length])
        where = f"in {line_list(lines)}" if homes[2:] else f"at {places(self.frame, homes)}"
        means = by_means(*self._conflicts(length, dropouts), len(homes))
        return f"spoil {ship}'s only home{'s' * bool(homes[1:])}, {where}{',' * bool(means)}{means}"

    def _harm(self, dropouts: Sequence[Supposal]) -> str:
        flaws = [supposal.reasons[-1] for supposal in dropouts]
        if isinstance(flaw := flaws[0], Length):
            if flaw.count < 0:
                return f"make too many {ship_name(flaw.length, 2)}"
            # With too few places, and not too crowded ones, a reader can be told what is left.
            ends, left = cast("list[Length]", flaws), self.board.left[flaw.length]
            homes = dict.fromkeys(places(self.frame, own.ways) for own in ends)
            if not [*homes][2:] and all(0 < len(own.ways) < own.count == left for own in ends):
                ships = ships_left(self.board, [flaw.length])
                unseen = self._conflicts(flaw.length, dropouts)[1] - {self.line}
                means = f" without overfilling {some_line(sorted(unseen))}" if unseen else ""
                return f"leave {ships} only {', or only '.join(homes)}{means}"
            return self._crowding(flaw.length, dropouts)
        lines = [flaw.line for flaw in flaws]
        if not isinstance(flaw, Fillings):
            return starve(lines, self.context.brief, [own.filled for own in dropouts])
        stock = self.board.left
        taken = [
            {k for k in cast("Fillings", f).scarce if f.board.left[k] < stock[k]} for f in flaws
        ]
        ships = listed((ship_name(k, 2) for k in sorted(set[int]().union(*taken))[::-1]), "or")
        limits = set[Line]().union(*(flaw.premises.limits for flaw in flaws))
        causes = [f" for lack of {ships}"] * all(taken)
        if 0 < len(limits) <= _MOST_NAMED and not self.context.cramped:
            causes.insert(0, f" that {line_list(limits)} allow{'s' * (len(limits) == 1)}")
        return f"leave {lines_in_turn(lines)} no filling{','.join(causes)}"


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
