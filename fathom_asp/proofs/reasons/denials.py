"""Reasons that picture the opposite of a mark, and see at a glance that it cannot be."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, reduce
from itertools import groupby, islice, product
from operator import and_

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, in_order, joined
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Fact, Position, facts_of
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import (
    a_ship,
    clause,
    kinds_of,
    line_list,
    outcome,
    places,
    ruled_out,
    sentences,
    ship_at,
    ships_at,
    ships_left,
    some_ships,
    starve,
    with_stock,
)
from fathom_asp.proofs.reasons.agreement import by_means
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.censuses import Census, Cross
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import MOST_STARVING, Context, Direct, Reason, Unfit, phrase
from fathom_asp.proofs.reasons.starving import dropped
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposing

_CHOICES: dict[str, type[Choice]] = {"length": Length, "owner": Owner, "line": Fillings}
_OWN_LINES = {(False,): "row", (True,): "column", (False, True): "row and column"}
_ANY_FULL_LINE = "water in any line that a ship there fills"


class Denial(Supposing):
    """Each wanted mark whose opposite has a `refutation`."""

    size = 0

    @abstractmethod
    def refutation(self, way: Marks) -> list[Direct]: ...

    def derive(self, *_about: object) -> Marks:
        ways = ((fact, self.frame.supposing(fact.opposite)) for fact in facts_of(self.wanted))
        shown = (fact.mark for fact, way in ways if self.suppose(way, self.refutation(way)))
        return joined(islice(shown, MOST_LISTED))

    @phrase
    def supposed(self) -> str:
        frame, (ship, water, struck, *_) = self.frame, self.marks
        parts = [f"a ship at {listed(frame.cells_in(water), 'or')}"] * bool(water)
        parts += [f"water at {listed(frame.cells_in(ship), 'or')}"] * bool(ship)
        return ", or ".join([*parts, *[ship_at(frame, struck)] * bool(struck)])


class Starves(Denial):
    """The water round it would leave a line short."""

    words, by_tally = 6, False

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.starving(way, self.line, self.by_tally)

    @property
    def gist(self) -> object:
        return Starves if self.technique.built_in and not self.marks.cells else self

    def bulk(self, context: Context) -> int:
        return 14 + len(self.supposals) if self.marks.cells else 24

    def template(self) -> str:
        peers = self.context.peers
        lines = {peer.line for peer in peers}
        if not self.marks.cells and (len(self.marks.struck) > MOST_STARVING or len(lines) > 1):
            said, exactly = dropped(self.board, starved_by(peers), self.context)
            return said if exactly else self._to_spare(sorted(lines))
        water = ": water" * (self.marks == Marks(water=self.marks.water))
        return f"{self._then()}{{supposed}} would {self._harm(peers)}{water}."

    def _harm(self, peers: Sequence["Starves"]) -> str:
        """What some reasons about one line say that a ship would do to it."""
        supposals = {own.marks.ship: own for peer in peers for own in peer.supposals}
        fills = [supposals[ship].filled for ship in in_order(supposals)]
        return starve([peers[0].line], self.context.brief, fills)

    def _then(self) -> str:
        """It may need the water of the sentence before it, which no board shows yet."""
        earlier = joined(own.marks for own in self.context.earlier).water
        return "then " * any(peer.premises.marks.water & earlier for peer in self.context.peers)

    def _to_spare(self, lines: list[Line]) -> str:
        """For more berths than can be named: what a reader needs to pick them out."""
        spare = [*map(self.board.spare, lines)]
        spare = spare if len({*spare}) > 1 else spare[:1]
        cells = f"only {listed(spare)}" if any(spare) else "no"
        each = "each " * (len(lines) > len(spare) and any(spare))
        return (
            f"{line_list(lines)} can {each}spare {cells} open cell{'s' * (max(spare) > 1)}. "
            f"Drop {kinds_of(self.marks.struck)} that would turn more to water."
        )


def starved_by(reasons: Iterable[Direct]) -> dict[int, Line]:
    """The berths that some reasons strike, each with the line that it would starve."""
    return {berth: reason.line for reason in reasons for berth in reason.marks.struck}


def only_starves(reason: Reason) -> bool:
    """Whether it only strikes berths that starve a line. The step that needs them says so."""
    return isinstance(reason, Direct) and reason.gist is Starves


class Pinches(Starves):
    """The water at the corners of one ship cell would leave a line short."""

    words = 12
    """Dearer than an exact fit and its corners, which say more."""

    @property
    def gist(self) -> object:
        if self.marks != Marks(water=self.marks.water):
            return super().gist
        # A user's sentence names the line of its own rule, and cannot speak for another.
        return (
            Pinches if self.technique.built_in else self if self.technique.says else self.technique
        )

    def bulk(self, context: Context) -> int:
        clauses = sum(map(len, _in_waves(context.peers)))
        cells = sum(len(peer.supposals) for peer in context.peers)
        return 6 + cells + clauses * (14 if _any_fills(context.peers) else 6)

    def template(self) -> str:
        if not (self.marks.water and self.context.peers[1:]):
            return super().template()
        clauses, in_full = list[str](), _any_fills(self.context.peers)
        for wave in _in_waves(self.context.peers):
            for place, (line, peers) in enumerate(wave.items()):
                cells = self.frame.cells_in(joined(peer.marks for peer in peers).water)
                at, then = f"at {listed(cells, 'or')}", "then " * (not place)
                if not clauses:
                    clauses.append(f"{self._then()}a ship {at} would {self._harm(peers)}")
                elif in_full:
                    clauses.append(f"{then}one {at} would {self._harm(peers)}")
                else:
                    clauses.append(f"{then}{at}, {line}")
        return f"{'; '.join(clauses)}: {'all ' * bool(clauses[1:])}water."


def _any_fills(pinches: Iterable[Pinches]) -> bool:
    return any(supposal.filled for own in pinches for supposal in own.supposals)


def _in_waves(pinches: Iterable[Pinches]) -> list[dict[Line, list[Pinches]]]:
    """By the line that they starve. One that needs the water of those before it starts a wave."""
    waves, water = list[dict[Line, list[Pinches]]](), 0
    for own in pinches:
        if not waves or own.premises.marks.water & water:
            waves, water = [*waves, {}], 0
        waves[-1].setdefault(own.line, []).append(own)
        water |= own.marks.water
    return waves


class Drains(Pinches):
    """That water, with the rest of the lines that it fills, would leave a line short."""

    words, by_tally = 14, True


class Excludes(Denial):
    """It would touch, or use up, every ship that some ship cell could be part of."""

    words = 12

    def derive(self, owner: Term) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Owner, self.board.marked(way), *self.about[0].parts)

    def template(self) -> str:
        board, [cell] = self.board, self.about[0].parts
        touching = f"would touch every ship that {cell} can be part of."
        [length, *others] = {*map(int.bit_count, board.through(self.frame.bits_of(cell)))} or [0]
        rivals = frozenset(berth for berth in self.marks.struck if berth.bit_count() == length)
        if others or board.left[length] != 1 or not rivals or self.marks.cells:
            return f"{{supposed}} {touching}"
        rest = self.marks.struck - rivals
        return (
            f"{cell} can only be part of {ships_left(board, [length])}, so that is not at "
            f"{places(self.frame, rivals, 'or')}."
        ) + f" {ship_at(self.frame, rest)} {touching}" * bool(rest)


class Gap(Denial):
    """It would leave a line no filling."""

    words = 36

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Fillings, self.board.marked(way), self.line)

    def template(self) -> str:
        return "{needs}. {gaps}, so {outcome}."

    @phrase
    def gaps(self) -> str:
        flaws = (flaw for own in self.supposals for flaw in own.reasons)
        wants = [flaw.wants() for flaw in flaws if isinstance(flaw, Fillings)]
        lengths, barred = (set[int]().union(*own) for own in zip(*wants, strict=True))
        longest = max(self.frame.fleet)
        parts = [f"a ship longer than {longest}"] * (max(lengths, default=0) > longest)
        if scarce := [ship_name(k, 2) for k in sorted(lengths, reverse=True) if k <= longest]:
            parts.append(f"too many {listed(scarce, 'or')}")
        if barred:
            lone = any(run.bit_count() == 1 for run in barred) and self.board.left[1] <= 0
            grounds = self.context.grounds
            out = ruled_out(grounds) + f"{',' * bool(grounds)} with no submarine left" * lone
            # In the order of the gaps, as a reader pairs them off.
            in_turn = dict.fromkeys(run for _, own in wants for run in in_order(own))
            reached = any(self.board.through(run) for run in barred if run.bit_count() == 1)
            one = "a lone cell" if reached else "a ship"
            runs = " or ".join(
                f"{a_ship(k) if k > 1 else one} at "
                + listed((places(self.frame, [run]) for run in alike), "or")
                for k, alike in groupby(in_turn, int.bit_count)
            )
            parts.append(f"{runs}, which is {out}")
        return f"{self.supposed()} would force {', or '.join(parts) or 'a shortfall'}"


def _stock_for(board: Position, flaws: Iterable[Direct]) -> str:
    """The ships that some fillings lack, as counted on this board."""
    lengths = {k for flaw in flaws if isinstance(flaw, Fillings) for k in flaw.scarce}
    return f", {stock}" if (stock := with_stock(board, lengths)) else ""


class After(Supposing):
    """One ship or mark would make the board impossible, for another `kind` of reason."""

    size, words, starts_with_result = 0, 50, True

    def derive(self, way: Berth | Term, inner: tuple[type[Direct], tuple[object, ...]]) -> Marks:
        if isinstance(way, Berth):
            fact = Fact("placed", self.frame.bits_of(way))
        else:
            fact = Fact("ship" if way.name == "spot" else "water", self.frame.bits_of(*way.parts))
        supposed, (kind, about) = self.frame.supposing(fact), inner
        flaw = self.board.leaves_open(fact) and self.flaw(kind, self.board.marked(supposed), *about)
        return fact.opposite.mark if flaw and self.suppose(supposed, flaw) else Marks()

    @cached_property
    def gist(self) -> object:
        [(way, [flaw])] = self.supposals
        made = () if isinstance(flaw, Fillings) else tuple(map(int.bit_count, self._made()))
        return self.technique, flaw.finding(way.ship), made

    def bulk(self, context: Context) -> int:
        return 44 + 3 * len(context.peers)

    def wordiness(self) -> int:
        return 4

    def _made(self) -> list[int]:
        """The ships that it would finish unnamed, where the flaw counts on them."""
        [(_, [flaw])] = self.supposals
        ships = flaw.board.finished - self.board.finished - self.marks.struck
        return in_order(ship for ship in ships if ship.bit_count() in self.premises.lengths)

    def _finishing(self, alone: bool) -> list[str]:
        if not (made := self._made()):
            return []
        ships = ships_at(self.frame, made) if alone else some_ships(map(int.bit_count, made))
        return [f"{ships} finished"]

    def _filled_lines(self) -> set[Line]:
        [(way, [flaw])] = self.supposals
        full = {line for line in self.premises.strained if not flaw.board.need(line)}
        if isinstance(flaw, Census) and self.marks.water:  # They are why the cell is a lone one.
            beside = self.frame.ring(way.ship) & flaw.board.blank
            full.update(n for n in flaw.board.filled_by(way.ship) if self.frame.lines[n] & beside)
        if isinstance(flaw, Cross):  # Its sum of tallies would seem one too few.
            full.update(self.premises.lines.intersection(flaw.board.filled_by(way.ship)))
        return full

    def _on_lines(self, peers: Sequence["After"]) -> list[str]:
        """The tallies that close places. To name only some would hide the rest."""
        full, each = self._filled_lines(), [peer._filled_lines() for peer in peers]
        if any(lines != full for lines in each):
            axes = {tuple(line.vertical for line in sorted(lines)) for lines in each}
            cells = all(peer.marks.cells for peer in peers)
            own = _OWN_LINES.get(axes.pop()) if len(axes) == 1 and cells else None
            return [f"that cell's {own} full" if own else _ANY_FULL_LINE]
        effects = [f"{line_list(full)} full"] * bool(full)
        if full and not peers[1:] and len(tight := self.premises.strained - full) == 1:
            after = self.supposals[0].reasons[0].board
            effects.append(f"{min(tight)} needing only {after.need(*tight)} more")
        return effects

    def template(self) -> str:
        return "{by_rule}."

    def sentence(self, context: Context) -> str:
        """The technique's own sentence is about the board that is pictured."""
        [(way, [flaw])], peers = self.supposals, context.peers
        result = outcome(self.frame, joined(peer.marks for peer in peers))
        effects = self._on_lines(peers)
        if isinstance(flaw, Fillings):
            flaws = [peer.supposals[0].reasons[0] for peer in peers]
            # With the pictured ship taken from the stock, if that leaves the same for each.
            after = {_stock_for(own.board, flaws) for own in flaws}
            stock = after.pop() if len(after) == 1 else _stock_for(self.board, flaws)
            inner = f"{flaw.line} cannot make its {flaw.tally()}{stock}."
        else:
            effects += self._finishing(alone=not (peers[1:] or context.cramped))
            pictured = (way.ship or way.water) if peers[1:] else 0
            full = frozenset(set.intersection(*(peer._filled_lines() for peer in peers)))
            own = Context([flaw], brief=context.brief, pictured=pictured, full=full)
            own = own._replace(cramped=context.cramped)
            inner = clause(flaw.sentence(own))
        asides = [context.grounds, f"with {listed(effects)}" * bool(effects)]
        then = "".join(f", {aside}" for aside in asides if aside)
        return sentences(f"{result}. Otherwise{then}, {inner}")


class Clash(Direct):
    """No way for one length, line or ship cell fits with any way for another."""

    words = 50

    def derive(self, one: Term, other: Term) -> Marks:
        self._lists: list[Choice] = []
        for name, about in (one, other):
            choice = _CHOICES[name](self.board, self.deduction.of(IMPOSSIBLE), *about)
            self._lists.append(choice)
            if choice.marks.impossible:
                break
        self._short = choice.marks.impossible
        self.size = sum(choice.size for choice in self._lists) + (not self._short)
        self.listed = sum(choice.listed for choice in self._lists)
        if self._short:
            return IMPOSSIBLE
        # As in the rule, each has half of a step's list. More pairs than that would be search.
        if not all(0 < len(own.ways) <= MOST_LISTED / 2 and own.count > 0 for own in self._lists):
            raise Unfit
        self._limits: set[Line] = set()
        self._disputed: list[int] = []
        for first, second in product(*(map(own.marks_of, own.ways) for own in self._lists)):
            if disputed := (first & second.flipped).cells:
                self._disputed.append(disputed)
            elif lines := self.board.overfilled(first.ship | second.ship):
                self._limits.add(lines[0])
            else:
                raise Unfit
        return IMPOSSIBLE

    def claims(self) -> list[Claim]:
        lists = [c for own in self._lists for c in own.listing(own.marks & IMPOSSIBLE)]
        says = "no way of one list fits with any of the other"
        return lists if self._short else [*lists, claim(self.frame, "clash", says, IMPOSSIBLE)]

    def note(self, premises: Premises) -> None:
        for choice in self._lists:
            choice.note(premises)
        premises.tallies(self.board, () if self._short else self._limits)

    def finding(self, pictured: int) -> object:
        few = self._few_ways()
        lists = [(own.about, (few or len(own.ways) == 1) and own.ways) for own in self._lists]
        left = self.board.left
        stock = {*+left}, {length: left[length] for length in self.premises.lengths}
        return self if self._short else (lists, self._limits, stock)

    @property
    def exhausted(self) -> Choice | None:
        """The list that is too short by itself, if one is."""
        return self._lists[-1] if self._short else None

    def _few_ways(self) -> bool:
        return sum(len(choice.ways) for choice in self._lists) <= 4

    def template(self) -> str:
        return "{clashing}."

    @phrase
    def clashing(self) -> str:
        lists = [copy(choice) for choice in self._lists]
        for choice in lists:
            choice.context = Context([choice], brief=self.context.brief)
        if self._short:
            return lists[-1].options()
        means = by_means(bool(self._disputed), self._limits)
        if not means and (always := reduce(and_, self._disputed)):
            means = f" at {self.frame.cell_at(always & -always)}"
        # Longer lists may differ from one pictured mark to the next.
        if self._few_ways() or not (self.context.pictured or self.context.cramped):
            they = "They always" if any(own.ways[1:] for own in lists) else "Those"
            return f"{lists[0].options()}, and {lists[1].options()}. {they} clash{means}"
        stock = _stock_for(self.board, lists)
        sure, other = sorted(lists, key=lambda own: len(own.ways))
        if len(sure.ways) == 1:
            return f"{sure.options()}, and every {other.each_way()} clashes with that{means}{stock}"
        return f"every {lists[0].each_way()} clashes with every {lists[1].each_way()}{means}{stock}"
