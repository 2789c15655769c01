"""Reasons about the open berths: those of one length, and those through one cell."""

import math
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import combinations, islice

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.marks import Marks, bits, in_order, joined, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import (
    a_ship,
    any_of,
    fills_of,
    leading,
    line_list,
    named,
    no_ship,
    number,
    outcome,
    places,
    ruled_out,
    ship_at,
    ships_left,
    some_line,
    some_ships,
    starve,
    with_stock,
)
from fathom_asp.proofs.reasons.agreement import conflicts
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.limits import Limits
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, phrase
from fathom_asp.proofs.reasons.starving import through_each

_MOST_UNREACHABLE = 30
_MOST_SPELLED = 4
_MOST_POINTED_AT = 5
_MOST_PLACED = 2
_MOST_SURPLUS = 5
_MOST_OVERFILLING = 2


def length_claim(board: Position, length: int, marks: Marks = Marks()) -> Claim:
    berths = in_order(board.berths(length))
    says = f"of the places for {ships_left(board, [length])}, {_are_open(board, berths)}"
    if board.left[length] < 0:
        says = f"more {ship_name(length, 2)} are finished than the fleet has"
        berths = in_order(ship for ship in board.finished if ship.bit_count() == length)
    return claim(board.frame, "berths", says, marks, berths=berths, lengths=[length])


def note_length(premises: Premises, board: Position, length: int) -> None:
    premises.finished(board, length)
    premises.closed(board, premises.places([length]), limits=False)


def _cell_claim(board: Position, cells: int, berths: list[int], marks: Marks) -> Claim:
    says = f"of the places through {named(board.frame, cells, 'or')}, {_are_open(board, berths)}"
    return claim(board.frame, "berths", says, marks, cells=cells, berths=berths)


def _are_open(board: Position, berths: list[int]) -> str:
    if not berths:
        return "none is open"
    return f"only {places(board.frame, berths)} {'are' if berths[1:] else 'is'} open"


def spent_sites(board: Position, lengths: Container[int], cells: int) -> Iterator[int]:
    """The places through these cells that only the lack of such a ship, or a strike, closes."""
    gone = (k for k in board.frame.fleet if k in lengths and board.left[k] <= 0)
    sites = (site for k in gone for site in board.sites(k, board.frame.all) if site & cells)
    return (site for site in sites if not board.overfilled(site))


def spent_at(
    board: Position, lengths: Container[int], cells: int, spared: Collection[Line] = ()
) -> set[int]:
    """Those of some lengths that could cover one of these cells, if any such ship were left.

    It may not starve a `spared` line.
    """

    def starves(site: int) -> bool:
        after = board.marked(board.frame.ship_at(site))
        return any(after.spare(line) < 0 for line in spared)

    sites = spent_sites(board, lengths, cells)
    return {site.bit_count() for site in sites if not (spared and starves(site))}


def _with_fleet(
    reasons: Sequence[Direct], cells: int, spared: Collection[Line] = ()
) -> tuple[str, Premises]:
    """Which ships are left, if some reasons need others to be gone; and all that they read."""
    board = reasons[0].board
    premises, left = Premises(board, board.frame.start), list(board.left.elements())
    for reason in reasons:
        reason.note(premises)
    gone = {length for length in premises.lengths if board.left[length] <= 0}
    if premises.marks.struck:  # Then the tallies go unnamed, and so do ships that they keep out.
        gone = spent_at(board, gone, cells, spared)
    if not left:
        return "", premises
    if gone and len(set(left)) <= (2 if len(gone) > 2 else 1):
        return f"with only {some_ships(left)} left", premises
    return with_stock(board, gone), premises


def _none_can_cover(reasons: Sequence[Direct], cells: int, where: str) -> str:
    """It names the tallies that close a berth, if they are few."""
    stock, premises = _with_fleet(reasons, cells)
    limits = f" without overfilling {line_list(premises.limits, 'or')}"
    few = not premises.marks.struck and 0 < len(premises.limits) <= 2 - bool(stock)
    return f"{no_ship(stock)} can cover {where}{limits * few}"


class Unreachable(Direct):
    """No berth covers some cells."""

    words = 6

    def derive(self) -> Marks:
        board = self.board
        self._all_found = not any(count > 0 for count in board.left.values())
        bare = (cell for cell in bits(self.wanted.water) if not board.through(cell))
        self._parts = [board.blank] if self._all_found else list(islice(bare, _MOST_UNREACHABLE))
        self.size = len(self._parts)
        return Marks(water=union(self._parts))

    def claims(self) -> list[Claim]:
        return [_cell_claim(self.board, cells, [], Marks(water=cells)) for cells in self._parts]

    def note(self, premises: Premises) -> None:
        for length in self.frame.fleet if self._all_found else ():
            premises.finished(self.board, length)
        for cell in () if self._all_found else self._parts:
            premises.closed(self.board, premises.places(self.frame.fleet, cell))

    @property
    def gist(self) -> object:
        return Unreachable if self.technique.built_in and not self._all_found else self

    def bulk(self, context: Context) -> int:
        return 30 + min(20, sum(peer.size for peer in context.peers))

    def pointer(self) -> str:
        return f"no ship fits at {named(self.frame, self.marks.water, most=_MOST_POINTED_AT)}"

    def template(self) -> str:
        return "{unreachable}."

    @phrase
    def unreachable(self) -> str:
        if self._all_found:
            return "the whole fleet is found, so the rest is water"
        cells, peers = self.marks.water, self.context.peers
        if starving := cells & union(self.context.starved):
            spared = {*self.context.starved.values()} if starving == cells else ()
            water = outcome(self.frame, Marks(water=starving))
            stock = leading(_with_fleet(peers, cells, spared)[0])
            cited = self._cited(starving)
            # Put first, an earlier step would seem to have shown the water.
            cites = cited and self.context.grounds not in ("", "now")
            lead = f"{self.context.grounds}, " * cites
            if starving == cells:
                return f"{water}: {lead}{stock}{self._starving(starving)}"
            said = f"{stock}{water}: {lead}{self._starving(starving)}"
            rest, grounds = cells & ~starving, self.context.lead * (not cited)
            none = f"{grounds}no ship at all can cover {any_of(self.frame, rest)}"
            return f"{said}. {self._only_submarines(rest) or none}: water"
        if lone := self._only_submarines(cells):
            return f"{leading(_with_fleet(peers, cells)[0])}{lone}: water"
        return f"{_none_can_cover(peers, cells, any_of(self.frame, cells))}: water"

    def _only_submarines(self, cells: int) -> str:
        """For cells at which just submarines have been ruled out."""
        struck = joined(peer.premises.marks for peer in self.context.peers).struck
        if {berth for berth in struck if berth & cells} != {*bits(cells)}:
            return ""
        fit = "fit only submarines" if cells & cells - 1 else "fits only a submarine"
        limits = Limits.on(self.board, cells)
        said = limits.unseen and not self.context.cramped
        unless = f"without overfilling {limits.named()}, " if said else ""
        each = listed(self.frame.cells_in(cells))  # A range would read as one ship.
        return f"{unless}{each} {fit}, {ruled_out(self.context.grounds)}"

    def _cited(self, water: int) -> bool:
        """Whether an earlier step ruled out a place there, which then need not starve anything."""
        struck = joined(peer.premises.marks for peer in self.context.peers).struck
        return bool(water & union(struck.difference(self.context.starved)))

    def _starving(self, water: int) -> str:
        """Of many lines, it says which go with which cells."""
        starved, brief = through_each(water, self.context.starved), self.context.brief
        ship = "any ship" + " still possible" * self._cited(water)
        fills = fills_of(self.board, starved)
        cells: dict[frozenset[Line], int] = {}
        for cell in bits(water):
            lines = frozenset(line for berth, line in starved.items() if berth & cell)
            cells[lines] = cells.get(lines, 0) | cell
        if len({*starved.values()}) <= 2 or not 1 < len(cells) <= 4 or self.context.cramped:
            return f"{ship} there would {starve(starved.values(), brief, fills)}"
        (lines, where), *rest = ((n, any_of(self.frame, own)) for n, own in cells.items())
        others = (f"; on {where}, {line_list(lines, 'or')}" for lines, where in rest)
        return f"{ship} on {where} would {starve(sorted(lines), brief, fills)}{''.join(others)}"


class Length(Choice):
    """The ships left of one length take so many of its berths."""

    words = 18

    def derive(self, length: int) -> Marks:
        self.length, own = length, self.technique
        if own.built_in and own.level == "basic" and not self.wanted.impossible:
            self.most_ways = 0  # On a board with places to spare, it would be a harder technique.
        return self.choose(self.board.left[length], in_order(self.board.berths(length)))

    def listing(self, marks: Marks) -> list[Claim]:
        return [length_claim(self.board, self.length, marks)]

    def note(self, premises: Premises) -> None:
        note_length(premises, self.board, self.length)
        super().note(premises)

    def ships_named(self) -> frozenset[int]:
        whole = frozenset(ship for ship in self.after.finished if ship.bit_count() == self.length)
        return whole if self.count < 0 and len(whole) <= _MOST_SURPLUS else whole & {*self.ways}

    def pointer(self) -> str:
        ships = ships_left(self.board, [self.length])
        placed = len(self.ways) == self.count <= _MOST_PLACED
        return f"{ships} at {places(self.frame, self.ways)}" if placed else ships

    def each_way(self) -> str:
        return f"place for {ships_left(self.board, [self.length])}"

    def recalls(self, earlier: Direct) -> int | None:
        same = isinstance(earlier, Length) and earlier.ways == self.ways
        return 0 if same and self.ways[self.count + 1 :] and not self.marks.impossible else None

    def template(self) -> str:
        if self.context.recalled:
            each = "each place" if self.count == 1 else f"any {number(self.count)} places"
            subject = f"{each} for {ships_left(self.board, [self.length])}"
            return f"{self.results(subject, plural=self.count > 1)}."
        if self.count < 0:
            return "That makes {found}, and the fleet has {stock}."
        if self.marks.impossible and len(self.ways) == self.count > 1:
            ships, where = ships_left(self.board, [self.length]), places(self.frame, self.ways)
            return f"{ships} have only {where}, which do not fit together."
        if self.marks.impossible and len(self.ways) >= self.count:
            pairs = combinations(map(self.frame.ship_at, self.ways), 2)
            over = sorted(conflicts(self.board, pairs)[1])
            unless = f" without overfilling {some_line(over)}" if over else ""
            return f"{{options}}, and no {number(self.count)} of those fit together{unless}."
        if self.marks.impossible and (snug := self._overfilling()):
            where = some_line([self.board.overfilled(site)[0] for site in snug])
            if snug[_MOST_OVERFILLING:]:
                return f"{{options}} without overfilling {where}."
            return f"{{options}}; {places(self.frame, snug, 'or')} would overfill {where}."
        if (lines := self._lines()) and not self.marks.impossible:
            # It would lie in those lines anyway, if the steps that are cited only trim its places.
            trim = lines.issuperset(map(self.frame.own_line, self.premises.marks.struck))
            return f"{{options}}. {self.context.lead * trim}{self.results('it')}."
        return super().template()

    def _overfilling(self) -> list[int]:
        """The places that look open: only the ship cells elsewhere in a line close them."""
        board, lines = self.board, self.frame.lines
        sites = in_order(board.sites(self.length, self.frame.all))
        overfilled = ((site, board.overfilled(site)) for site in sites)
        return [
            site
            for site, over in overfilled
            if over and all((site & lines[n]).bit_count() <= self.frame.tallies[n] for n in over)
        ]

    def _lines(self) -> set[Line]:
        """The lines that one ship can lie in, if they are much fewer than its berths."""
        lines = {self.frame.own_line(way) for way in self.ways}
        # Just after a place in such a line is dropped, "it lies there" would seem to gainsay that.
        dropped_in = map(self.frame.own_line, self.premises.marks.struck)
        if len(self.ways) <= _MOST_SPELLED and lines.intersection(dropped_in):
            return set()
        return lines if self.count == 1 < self.length and self.ways[2 * len(lines) :] else set()

    def options(self) -> str:
        ships, one = ships_left(self.board, [self.length]), self.count == 1
        where = places(self.frame, self.ways, "or" if one else "and")
        if len(self.ways) < self.count:
            few = f"only {where}" if self.ways else "no place"
            return f"{ships} {'has' if one else 'have'} {few} left"
        if len(self.ways) == self.count:
            return f"{ships} {'fits' if one else 'fit'} only at {where}"
        if lines := self._lines():
            return f"{ships} lies in {line_list(lines, 'or')}"
        return f"{ships} {'is at' if one else 'are among'} {where}"

    @phrase
    def found(self) -> str:
        whole = [ship for ship in self.board.finished if ship.bit_count() == self.length]
        name = ship_name(self.length, len(whole))
        where = f", at {places(self.frame, whole)}" * (len(whole) <= _MOST_SURPLUS)
        return f"{number(len(whole))} {name}{where}"

    @phrase
    def stock(self) -> str:
        return number(self.frame.fleet[self.length])


class Owner(Choice):
    """A ship cell is part of one of the berths through it. A blank cell with none is water."""

    words = 20

    def derive(self, subject: Cell | Berth) -> Marks:
        cells = self.frame.bits_of(subject)
        self._cell, self._run = cells & -cells, self.frame.berth_at(cells)
        ways = in_order(self.board.through(self._cell))
        if self._cell & self.board.ship:
            return self.choose(1, ways)
        return Marks() if ways else Marks(water=self._cell & self.board.blank)

    def listing(self, marks: Marks) -> list[Claim]:
        return [_cell_claim(self.board, self._cell, list(self.ways), marks)]

    def note(self, premises: Premises) -> None:
        premises.cells |= self._cell & self.board.ship
        premises.closed(self.board, premises.places(self.frame.fleet, self._cell))
        super().note(premises)

    def ships_named(self) -> frozenset[int]:
        return self.after.finished & {*self.ways}

    @property
    def finished_ship(self) -> int:
        """The whole ship that the cell is already part of, if it is."""
        return next((ship for ship in self.board.finished if ship & self._cell), 0)

    @property
    def piece(self) -> int:
        """The longest run of ship cells through the cell."""
        frame, ship = self.frame, self.board.ship | self._cell
        runs = (*frame.stretches(ship, False), *frame.stretches(ship, True))
        return max((run for run in runs if run & self._cell), key=int.bit_count)

    def each_way(self) -> str:
        return f"ship through {self.frame.cell_at(self._cell)}"

    def options(self) -> str:
        frame, cell = self.frame, self._cell
        if self.ways:
            longer = [berth for berth in self.ways if berth != cell]
            parts = ["a submarine"] * (cell in self.ways)
            parts += [f"part of {places(frame, longer, 'or')}"] * bool(longer)
            return f"{self._spent()}{frame.cell_at(cell)} can only be {' or '.join(parts)}"
        if (run := self.piece) in self.board.finished:
            length, fleet = run.bit_count(), frame.fleet[run.bit_count()]
            if fleet and (surplus := -self.board.left[length]) > 0:
                made = some_ships([length] * (fleet + surplus))
                return f"that makes {made}, and the fleet has {number(fleet)}"
            out = f"which is {ruled_out(self.context.grounds)}"
            flaw = out if fleet else "and the fleet has none"
            return f"that makes {ship_at(frame, [run])}, {flaw}"
        where = f"the piece at {places(frame, [run])}" if cell & self.board.ship else ""
        return _none_can_cover([self], cell, where or named(frame, cell))

    def _spent(self) -> str:
        """The shorter ships that the cells would allow, but the fleet does not."""
        shorter = range(max(map(int.bit_count, self.ways)))
        return leading(with_stock(self.board, spent_at(self.board, shorter, self._cell)))

    @phrase
    def unfinished(self) -> str:
        length, fleet = self._run.length, self.frame.fleet
        shortest = min(map(int.bit_count, self.ways), default=0)
        if shortest > length + 1 and self.marks.ship.bit_count() > 1:
            return f"nothing shorter than {a_ship(shortest)} can cover {self.named(self._run)}"
        if not fleet[length]:
            return f"the fleet has no {ship_name(length)}"
        if self.board.left[length] > 0:
            return f"no {ship_name(length)} can lie at {self.named(self._run)}"
        name = ship_name(length, fleet[length])
        return f"all {name} are found" if fleet[length] > 1 else f"the {name} is found"


class Run(Owner):
    """What the lengths left say of a run. Its berths differ only in length, and go unlisted."""

    most_ways = math.inf

    def bulk(self, context: Context) -> int:
        return (10 if context.brief else 18) if "bookkeeping" in self.technique.traits else 36

    def pointer(self) -> str:
        run = self.named(self._run)
        if not self._cell & self.board.ship:
            return f"water at {run} (or too long a ship)"
        if self.marks.ship and not self.ways[1:]:
            return f"{run} grows into {a_ship(self.ways[0].bit_count())}"
        if self.marks.ship:
            return f"{run} grows into {named(self.frame, self.marks.ship)}"
        return f"{run} is a whole {ship_name(self._run.length)}"

    def sentence(self, context: Context) -> str:
        if context.brief and "bookkeeping" in self.technique.traits and self.technique.built_in:
            return f"{self.named(self._run)} is a whole {ship_name(self._run.length)}."
        return super().sentence(context)
