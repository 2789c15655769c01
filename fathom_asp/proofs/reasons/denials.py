"""Reasons that picture the opposite of a mark, and see at a glance that it cannot be."""

from abc import abstractmethod
from copy import copy
from itertools import islice, product

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, joined
from fathom_asp.model.position import Fact, facts_of
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.phrases import finished_by, line_list, named, ship_at
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.claims import claim
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Unfit, phrase
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposing

_CHOICES: dict[str, type[Choice]] = {"length": Length, "owner": Owner, "line": Fillings}


class Denial(Supposing):
    """Each wanted mark whose opposite has a `refutation`."""

    size = 0
    gathers = True
    """Whether several of them may be told as one step."""

    @abstractmethod
    def refutation(self, way: Marks) -> list[Direct]: ...

    def derive(self, *_about: object) -> Marks:
        ways = ((fact, self.frame.supposing(fact.opposite)) for fact in facts_of(self.wanted))
        shown = (fact.mark for fact, way in ways if self.suppose(way, self.refutation(way)))
        return joined(islice(shown, MOST_LISTED))

    @phrase
    def supposed(self) -> str:
        frame, (ship, water, struck, _) = self.frame, self.marks
        repeats = any(reason.technique is self.technique for reason in self.context.before)
        parts = [f"{'one' if repeats else 'a ship'} at {named(frame, water, 'or')}"] * bool(water)
        parts += [f"water at {named(frame, ship, 'or')}"] * bool(ship)
        return ", or ".join([*parts, *[ship_at(frame, struck)] * bool(struck)])


class Starves(Denial):
    """The water round it would leave a line short."""

    words, by_tally = 10, False

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.starving(way, self.line, self.by_tally)

    def template(self) -> str:
        only_water = self.marks == Marks(water=self.marks.water)
        return f"{{supposed}} would {{uses_up}}leave {self.line} short{': water' * only_water}."


class Drains(Starves):
    """That water, with the rest of the lines that it fills, would leave a line short."""

    words, by_tally = 14, True


class Excludes(Denial):
    """It would touch every ship that some ship cell could be part of."""

    words = 12

    def derive(self, owner: Term) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Owner, self.board.marked(way), *self.about[0].parts)

    def template(self) -> str:
        return f"{{supposed}} would touch every ship that {self.about[0].parts[0]} can be part of."


class Gap(Denial):
    """It would leave a line no filling."""

    words, gathers = 36, False

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.flaw(Fillings, self.board.marked(way), self.line)

    def template(self) -> str:
        return f"{{supposed}} would leave {self.line} no filling. So {{outcome}}."

    @phrase
    def gaps(self) -> str:
        causes: dict[str, int] = {}
        for supposal in self.supposals:
            [flaw] = supposal.reasons
            if supposal.marks.ship or not isinstance(flaw, Fillings):
                raise Unfit
            cause = f"{self.finishing([supposal])}leave it no filling, with {flaw.obstacles()}"
            causes[cause] = causes.get(cause, 0) | supposal.marks.water
        each = (f"water at {named(self.frame, c, 'or')} would {why}" for why, c in causes.items())
        return ". ".join(each)


class After(Supposing):
    """One ship or mark would make the board impossible, for another `kind` of reason."""

    size, words = 0, 50

    def derive(self, way: Berth | Term, inner: tuple[type[Direct], tuple[object, ...]]) -> Marks:
        if isinstance(way, Berth):
            fact = Fact("placed", self.frame.bits_of(way))
        else:
            fact = Fact("ship" if way.name == "spot" else "water", self.frame.bits_of(*way.parts))
        supposed, (kind, about) = self.frame.supposing(fact), inner
        flaw = self.board.leaves_open(fact) and self.flaw(kind, self.board.marked(supposed), *about)
        return fact.opposite.mark if flaw and self.suppose(supposed, flaw) else Marks()

    def template(self) -> str:
        return "Picture {pictured}."

    def sentence(self, context: Context) -> str:
        """The technique's own sentence is about the board that is pictured."""
        [(way, [flaw])], frame = self.supposals, self.frame
        lines = self.premises().strained
        verb = "counts towards" if any(map(flaw.board.need, lines)) else "fills"
        effects = [f"{verb} {line_list(lines)}"] * bool(lines)
        if self.marks.struck:
            mark = ship_at(frame, self.marks.struck)
        else:
            mark = f"{'a ship' if way.ship else 'water'} at {named(frame, self.marks.cells)}"
            effects += [f"finishes {made}" for made in [finished_by(self.board, way)] if made]
        which = f", which {' and '.join(effects)}" * bool(effects)
        inner = flaw.sentence(Context([flaw], brief=context.brief))
        return f"Picture {mark}{which}. {inner} So {self.outcome()}."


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
        if not all(choice.ways and choice.count > 0 for choice in self._lists):
            raise Unfit
        self._limits: set[Line] = set()
        for first, second in product(*(map(own.marks_of, own.ways) for own in self._lists)):
            if not first & second.flipped:
                if not (lines := self.board.overfilled(first.ship | second.ship)):
                    raise Unfit
                self._limits.add(lines[0])
        return IMPOSSIBLE

    def claims(self) -> list[Claim]:
        lists = [c for own in self._lists for c in own.listing(own.marks & IMPOSSIBLE)]
        says = "no way of one list fits with any of the other"
        return lists if self._short else [*lists, claim(self.frame, "clash", says, IMPOSSIBLE)]

    def note(self, premises: Premises) -> None:
        for choice in self._lists:
            choice.note(premises)
        premises.tallies(self.board, () if self._short else self._limits)

    def template(self) -> str:
        return "{clashing}."

    @phrase
    def clashing(self) -> str:
        parts = []
        for choice in map(copy, self._lists):
            choice.context = Context([choice])
            parts.append(choice.options())
        if not self._short:
            lines = self._limits
            means = f", by touch or by the tally of {line_list(lines, 'or')}" * bool(lines)
            parts.append(f"no way for the one fits with any for the other{means}")
        return ". ".join(parts)
