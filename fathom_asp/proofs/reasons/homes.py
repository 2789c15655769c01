"""Reasons that count how many big ships some groups of berths can hold."""

from collections.abc import Sequence
from itertools import combinations

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, union
from fathom_asp.model.names import ship_name
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import line_list, more, named, number, places, ships_left
from fathom_asp.proofs.reasons import counts
from fathom_asp.proofs.reasons.agreement import BY_TOUCH, by_means, conflicts
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.counts import NEED, Count, Stock
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Unfit, phrase

_FEW_PLACES = 3


class Grouped(Choice):
    """The berths of some ships fall into groups, and one must hold what the others cannot."""

    def members(self, least: int, most: int) -> list[int]:
        """The berths of the ships left with these lengths."""
        self.lengths = [k for k, n in self.board.left.items() if least <= k <= most and n > 0]
        if not self.lengths:
            raise Unfit
        return [berth for length in self.lengths for berth in self.board.berths(length)]

    def group_of(self, berth: int) -> object:
        """What its berths share, for a group that the sentence names and does not list."""
        return berth

    def _idle_strikes(self) -> set[int]:
        """Struck berths that would give their group no more room. Nothing need rule them out."""
        board, bare, idle = self.board, self.board.unstruck, set[int]()
        struck = [b for b in board.struck if b.bit_count() in self.lengths and not bare.closed(b)]
        for group in (group for group in self.groups if [*group.berths] != self.ways):
            key = self.group_of(group.berths[0])
            own = [berth for berth in struck if self.group_of(berth) == key]
            if own and counts.of_berths(board, [*group.berths, *own])[0].amount == group.amount:
                idle.update(own)
        return idle

    def share(self, groups: Sequence[Stock], own: Sequence[Stock] = ()) -> Marks:
        """What the group `own` must hold. With none, only that all the groups are too few."""
        self.groups = groups
        self._count = Count(self.board, [counts.of_ships(self.board, self.lengths, NEED), *groups])
        self.size, self.listed = self._count.size, self._count.listed
        if own:
            self.count, self.ways = own[0].amount - self._count.slack, own[0].berths
        if self._count.slack < 0:
            return IMPOSSIBLE
        if not own or self.count <= 0:
            raise Unfit
        return self.choose(self.count, self.ways)

    def listing(self, marks: Marks) -> list[Claim]:
        return self._count.claims(marks, self.count, self.ways)

    def note(self, premises: Premises) -> None:
        self._count.note(premises, idle=self._idle_strikes())
        super().note(premises)

    def named(self, part: object, form: str | None = None) -> str:
        if isinstance(part, Term) and part.name == "lengths":
            return ships_left(self.board, self.lengths)
        return super().named(part, form)

    @property
    def afloat(self) -> int:
        return sum(self.board.left[length] for length in self.lengths)

    def too_close(self, berths: Sequence[int], ships: int) -> str:
        """Why these berths cannot take so many ships, if there are enough of them."""
        if len(berths) < ships:
            return ""
        pairs = combinations(map(self.marks_of, berths), 2)
        which = f"and any {number(ships)} of those" if berths[ships:] else "which"
        # Three may overfill a line that no two of them do.
        means = by_means(*conflicts(self.board, pairs)) or BY_TOUCH * (ships == 2)
        return f", {which} clash{means}"

    def _ship(self) -> str:
        return f"ship of {min(self.lengths)}+" if self.lengths[1:] else ship_name(*self.lengths)

    def options(self) -> str:
        if not self.ways:
            return ""
        where = places(self.frame, self.ways, "or" if self.count == 1 else "and")
        if self.marks.impossible:
            crowded = ", which cannot hold so many" * (len(self.ways) >= self.count)
            return f"the others have only {where}{crowded}"
        among = "at" if self.count == len(self.ways) else "among"
        lie = "one is at" if self.count == 1 else f"{number(self.count)} are {among}"
        return f"so {lie} {where}"


class Homes(Grouped):
    """Each line has room for only so many of the big ships, so `home` holds its share."""

    words = 23

    def derive(self, kind: Term, home: Line | None = None) -> Marks:
        along: dict[Line | None, list[int]] = {}
        for berth in self.members(*kind.parts):
            along.setdefault(self.frame.own_line(berth), []).append(berth)
        groups = {line: counts.of_berths(self.board, berths) for line, berths in along.items()}
        self._rooms = {line: group.amount for line, [group] in groups.items() if line}
        enough = sum(self._rooms.values()) >= self.afloat
        return self.share([group for [group] in groups.values()], groups.get(home, ()) * enough)

    def group_of(self, berth: int) -> object:
        return self.frame.own_line(berth)

    def finding(self, pictured: int) -> object:
        return [(length, self.board.left[length]) for length in self.lengths], self._rooms

    def recalls(self, earlier: Direct) -> int | None:
        """A line that was shown to hold one of these ships, and has yet to get it."""
        if not isinstance(earlier, Homes) or earlier._count.slack or earlier.afloat < 2:
            return None
        if self.lengths != [k for k in earlier.lengths if self.board.left[k] > 0]:
            return None
        found = (ship for ship in self.board.finished if ship.bit_count() in earlier.lengths)
        owed = {line for line, room in earlier._rooms.items() if room == 1}
        owed -= {*map(self.frame.own_line, found)}
        if self._count.slack < 0:
            lines = sorted(owed.difference(self._rooms))
        else:
            lines = [*owed & {self._home()}] * (self.count == 1 and not self.marks.impossible)
        return self.frame.within(lines[:1]) or None

    def goes_on_from(self, earlier: Direct) -> bool:
        roomy = len(earlier.marks.struck) <= _FEW_PLACES
        return self.technique.built_in and roomy and self.recalls(earlier) is not None

    def bulk(self, context: Context) -> int:
        lead = 7 if any(map(self.goes_on_from, context.earlier)) else 28 + len(self._rooms)
        water, struck = self.beyond_routine.water, self.marks.struck
        results = 3 * bool(self.marks.ship) + 10 * bool(water) + 12 * bool(struck) + len(struck)
        return min(lead + results, super().bulk(context))

    def _home(self) -> Line:
        return self.frame.own_line(self.ways[0])

    def template(self) -> str:
        if earlier := self.context.recalled:
            line = self.frame.own_line(self.recalls(earlier) or 0)
            if self.marks.impossible:
                return f"{line}{self._too_full(line)} has no room for its {self._ship()}."
            above = self.context.before[-1:]
            same = any(isinstance(own, Homes) and own.lengths == self.lengths for own in above)
            # After a sentence that rules out other ships, "the one" would seem to be of those.
            one = "one" if same and not above[0].marks.struck else self._ship()
            # It may need the water of the sentence before it, which no board shows yet.
            then = "then " * bool(self.context.earlier and not self.context.grounds)
            return f"{then}{self._share(f'the {one} in {line}')}."
        if self.count != 1 or not self.ways or self.marks.impossible:
            return "{homes}. {options}. {agreed}."
        if self.afloat == 1 == len(self.ways):
            who = ships_left(self.board, self.lengths)
            return f"{who} fits only at {places(self.frame, self.ways)}. {{agreed}}."
        home = self._home()
        one = f"the one in {home}" if self._rooms[home] == 1 else f"one is in {home}, and it"
        return f"{{homes}}. {self._share(one if self.afloat > 1 else 'it')}."

    def _too_full(self, line: Line) -> str:
        """Its open cells may seem to be room enough."""
        board, cells = self.board, self.frame.lines[line]
        sites = (site for length in self.lengths for site in board.sites(length, cells))
        if not any(line in board.overfilled(site) for site in sites):
            return ""
        return f", which needs only {board.need(line)}{more(board, [line])},"

    def _share(self, subject: str) -> str:
        if self.ways[1:]:
            return self.results(subject)
        return f"{subject} is at {places(self.frame, self.ways)}. {self.agreed()}".rstrip(". ")

    @phrase
    def homes(self) -> str:
        who, room = ships_left(self.board, self.lengths), sum(self._rooms.values())
        if not room:
            return f"there is no room for {who}"
        shares: dict[int, list[Line]] = {}
        for line, own in self._rooms.items():
            shares.setdefault(own, []).append(line)
        most = "at most " * (room > self.afloat)
        where = ", and ".join(
            f"{most}{number(own)}{' each' * bool(lines[1:])} in {line_list(lines)}"
            for own, lines in sorted(shares.items())
            if own < self.afloat
        )
        if room < self.afloat:
            where = where if len(self._rooms) > 1 else f"in {line_list(self._rooms)}"
            return f"only {number(room)} of {who} fit{'s' * (room == 1)}, {where}"
        if self.afloat == 1:
            return f"{who} fits only in {line_list(self._rooms, 'or')}"
        if len(shares) == 1 < len(self._rooms):
            where = f"{most}{number(*shares)} each"
        elif not most and shares.keys() != {room}:
            return f"{who} have only just room: {where}"
        return f"{who} fit only in {line_list(self._rooms)}" + f", {where}" * bool(where)


class Narrow(Grouped):
    """A line lets only one of the big ships through, so the others keep clear of it."""

    words = 32

    def derive(self, gate: Line, kind: Term) -> Marks:
        berths, cells = self.members(*kind.parts), self.frame.lines[self.line]
        through = counts.of_berths(self.board, (berth for berth in berths if berth & cells))
        past = counts.of_berths(self.board, (berth for berth in berths if not berth & cells))
        if any(group.amount > 1 for group in through):
            raise Unfit
        self._clear = self.afloat - len(through)
        return self.share([*through, *past], past)

    def group_of(self, berth: int) -> object:
        return bool(berth & self.frame.lines[self.line])

    def wordiness(self) -> int:
        return 5

    def template(self) -> str:
        return "{options}. {agreed}."

    def options(self) -> str:
        who, clear = ships_left(self.board, self.lengths), self._clear
        gate = ""
        if clear < self.afloat:  # Otherwise no place meets the line, and it plays no part.
            cells = self.frame.lines[self.line]
            need, line = self.board.need(self.line), str(self.line)
            line += f", which needs 1{more(self.board, [self.line])}" * (need == 1)
            if need == 1 and not cells & self.board.stray and not self.ways:
                every = [b for group in self.groups for b in group.berths]
                few = f" ({places(self.frame, every)})" * (len(every) <= _FEW_PLACES)
                return f"every place for {who}{few} meets {line}"
            gate = f"at most one of {who} meets {line}; "
            if not need:
                reach = union(b for k in self.lengths for b in self.board.unstruck.berths(k))
                pieces = named(self.frame, cells & reach, "or")
                if not self.ways and (cells & reach).bit_count() == 1:
                    return f"every place for {who} covers {pieces}"
                gate = f"at most one of {who} covers {pieces}; "
            who = "the other" if clear == 1 else f"{number(clear)} others"
            if not self.marks.impossible:
                gate, who = f"{gate}so ", number(clear)
            if not cells & union(self.premises.marks.struck):
                gate += self.context.lead  # The steps that are cited only trim the list.
        where = places(self.frame, self.ways, "or" if clear == 1 else "and")
        if self.marks.impossible:
            left = f"only {where}" if self.ways else "no place"
            crowded = self.too_close(self.ways, clear)
            return f"{gate}{who} {'has' if clear == 1 else 'have'} {left}{crowded}"
        lie = "lies at" if clear == 1 else "lie at" if clear == len(self.ways) else "are among"
        return f"{gate}{who} {lie} {where}"


class Pair(Grouped):
    """The berths of one length are such rivals that they cannot hold its ships."""

    words = 28

    def derive(self, length: int) -> Marks:
        return self.share(counts.of_berths(self.board, self.members(length, length)))

    def finding(self, pictured: int) -> object:
        return self.lengths, self.afloat, self.groups

    def template(self) -> str:
        return "{crowded}."

    @phrase
    def crowded(self) -> str:
        [length], who = self.lengths, ships_left(self.board, self.lengths)
        berths, has = self.board.berths(length), "has" if self.board.left[length] == 1 else "have"
        if not berths:
            return f"{who} {has} no place"
        clash = self.too_close(berths, self.groups[0].amount + 1)
        return f"{who} {has} only {places(self.frame, berths)}{clash}"
