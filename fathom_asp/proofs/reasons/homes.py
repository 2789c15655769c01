"""Reasons that count how many big ships some groups of berths can hold."""

from collections.abc import Sequence

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import line_list, number, places, ships_left
from fathom_asp.proofs.reasons import counts
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.counts import NEED, Count, Stock
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Unfit, phrase


class Grouped(Choice):
    """The berths of some ships fall into groups, and one must hold what the others cannot."""

    def members(self, least: int, most: int) -> list[int]:
        """The berths of the ships left with these lengths."""
        self.lengths = [k for k, n in self.board.left.items() if least <= k <= most and n > 0]
        if not self.lengths:
            raise Unfit
        return [berth for length in self.lengths for berth in self.board.berths(length)]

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
        self._count.note(premises)
        super().note(premises)

    def named(self, part: object, form: str | None = None) -> str:
        if isinstance(part, Term) and part.name == "lengths":
            return ships_left(self.board, self.lengths)
        return super().named(part, form)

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

    words = 26

    def derive(self, kind: Term, home: Line | None = None) -> Marks:
        along: dict[Line | None, list[int]] = {}
        for berth in self.members(*kind.parts):
            along.setdefault(self.frame.own_line(berth), []).append(berth)
        groups = {line: counts.of_berths(self.board, berths) for line, berths in along.items()}
        self._rooms = {line: group.amount for line, [group] in groups.items() if line}
        enough = sum(self._rooms.values()) >= sum(self.board.left[k] for k in self.lengths)
        return self.share([group for [group] in groups.values()], groups.get(home, ()) * enough)

    def finding(self, pictured: int) -> object:
        return [(length, self.board.left[length]) for length in self.lengths], self._rooms

    def template(self) -> str:
        if self.count != 1 or not self.ways or self.marks.impossible:
            return "{homes}. {options}. {agreed}."
        home = self.frame.own_line(self.ways[0])
        one = f"{'the' if self._rooms[home] == 1 else 'any'} one in {home}"
        if any(reason.finding(0) == self.finding(0) for reason in self.context.before[-1:]):
            placed = f"{one} is at {places(self.frame, self.ways)}"
            lead = "" if self.context.grounds else "likewise, "
            return f"{lead}{self.results(one) if self.ways[1:] else placed}."
        if not self.ways[1:]:
            return "{homes}. {options}. {agreed}."
        return f"{{homes}}. {self.results(one if len(self._rooms) > 1 else 'that')}."

    @phrase
    def homes(self) -> str:
        who = ships_left(self.board, self.lengths)
        shares: dict[int, list[Line]] = {}
        for line, room in self._rooms.items():
            shares.setdefault(room, []).append(line)
        if not shares:
            return f"there is no room for {who}"
        if sum(self.board.left[length] for length in self.lengths) == 1:
            return f"{who} fits only in {line_list(self._rooms, 'or')}"
        if len(shares) == 1 < len(self._rooms):
            return f"{who} fit only in {line_list(self._rooms)}, {number(*shares)} each"
        rooms = ", and ".join(
            f"{number(room)}{' each' * bool(lines[1:])} in {line_list(lines)}"
            for room, lines in sorted(shares.items())
        )
        return f"{who} have room only for {rooms}"


class Narrow(Grouped):
    """A line lets only one of the big ships through, so the others keep clear of it."""

    words = 32

    def derive(self, gate: Line, kind: Term) -> Marks:
        berths, cells = self.members(*kind.parts), self.frame.lines[self.line]
        through = counts.of_berths(self.board, (berth for berth in berths if berth & cells))
        past = counts.of_berths(self.board, (berth for berth in berths if not berth & cells))
        if any(group.amount > 1 for group in through):
            raise Unfit
        self._clear = sum(self.board.left[length] for length in self.lengths) - len(through)
        return self.share([*through, *past], past)

    def template(self) -> str:
        who = f"{number(self._clear)} of {ships_left(self.board, self.lengths)}"
        need = self.board.need(self.line) or "no more"
        return f"{who} must avoid {self.line}, which needs {need}: {{options}}. {{agreed}}."

    def options(self) -> str:
        where = places(self.frame, self.ways, "or" if self._clear == 1 else "and")
        if self.marks.impossible:
            crowded = ", and not together" * (len(self.ways) >= self._clear)
            return f"only {where} can{crowded}" if self.ways else "none can"
        return f"{'among' if 1 < self.count < len(self.ways) else 'at'} {where}"


class Pair(Grouped):
    """The berths of one length are such rivals that they cannot hold its ships."""

    words = 28

    def derive(self, length: int) -> Marks:
        return self.share(counts.of_berths(self.board, self.members(length, length)))

    def template(self) -> str:
        return "{crowded}."

    @phrase
    def crowded(self) -> str:
        [length], who = self.lengths, ships_left(self.board, self.lengths)
        berths, has = self.board.berths(length), "has" if self.board.left[length] == 1 else "have"
        if not berths:
            return f"{who} {has} no place"
        lines = self.premises().lines
        means = f", given {line_list(lines)}" * (0 < len(lines) <= 2)
        clash = f", and no {number(self.groups[0].amount + 1)} of those fit together{means}"
        return f"{who} {has} only {places(self.frame, berths)}{clash * bool(berths[1:])}"
