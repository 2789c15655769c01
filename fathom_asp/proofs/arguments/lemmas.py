"""What the writer's own cases and lists give, once they have been followed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import IMPOSSIBLE, Marks, any_of, bits, in_order, joined, strikes
from fathom_asp.model.names import listed
from fathom_asp.model.position import Fact, Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.choices import Choice, shared
from fathom_asp.proofs.reasons.claims import so
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Context, Direct, Unfit
from fathom_asp.proofs.reasons.supposals import MOST_LISTED

OWN_CASES = Technique("own-cases", "Your cases", "cases", 1, built_in=True)
OWN_LIST = Technique("known-places", "Known places", "basic", 1, built_in=True)
PLACES_LEFT = Technique("places-left", "Places left", "basic", 1, built_in=True)
TECHNIQUES = OWN_CASES, OWN_LIST, PLACES_LEFT

_MOST_WAYS = 200
"""The checker's limit. The writer has been through them, so a reader's limit does not apply."""


class Lemma(NamedTuple):
    """A block that has ended. Where `supposed` holds, so does `reached`, or nothing if None."""

    line: int
    subject: str
    supposed: Marks
    reached: Marks | None


class _AnyLength(Length):
    most_ways = _MOST_WAYS


class _AnyOwner(Owner):
    most_ways = _MOST_WAYS


class _AnyFillings(Fillings):
    most_ways = _MOST_WAYS


_LISTINGS: dict[str, type[Choice]] = {
    "length": _AnyLength,
    "owner": _AnyOwner,
    "line": _AnyFillings,
}


class Recalled(Direct):
    """What all sides of a complete split share, each with the lemmas whose suppositions it has.

    The kinds of split are a `cell`; some berths that are all `struck`, or not; a `known` list; the
    `length`, `owner` and `line` that the rules list too; and the `board` as it is, with one side.
    `places` is no split: it only tries a ship at each of some berths.
    """

    def derive(self, kind: str, subject: Any, lemmas: Sequence[Lemma]) -> Marks:
        self._kind, self._subject, self._lemmas = kind, subject, lemmas
        self.used: set[Lemma] = set()
        if kind == "owner" and not self.frame.bits_of(subject) & self.board.ship:
            raise Unfit
        lister, nothing = _LISTINGS.get(kind), self.deduction.of(Marks())
        self._listing = lister(self.board, nothing, subject) if lister else None
        self._taken = self._listing.count if self._listing else 1
        self._sides = self._split()
        if self._listing and self.technique is OWN_CASES and lemmas and not self._sides[1:]:
            raise Unfit
        self._ends = ends = [self._end(side) for side in self._sides]
        own = (split for lemma in self.used for split in _own_splits(self.board, lemma))
        if kind in ("cell", "board", "struck") and (kind, subject) not in own:
            raise Unfit
        if self.technique is OWN_CASES and self.wanted.cells and not self.used:
            raise Unfit
        if kind == "known" and subject not in self.board.one_of:
            raise Unfit
        self._alive = [side for side, end in zip(self._sides, ends, strict=True) if end]
        if self._listing:
            self.size, self.listed = self._listing.size + 1, self._listing.listed
        if kind == "places":
            self.whole = strikes(side.ship for side in self._sides if side not in self._alive)
        else:
            self.whole = self._shared([end for end in ends if end])
        return self.whole if self.whole.impossible else self.whole & self.wanted

    def _split(self) -> list[Marks]:
        frame, subject = self.frame, self._subject
        if self._listing:
            return [self._listing.marks_of(way) for way in self._listing.ways]
        if self._kind == "cell":
            return [frame.supposing(Fact("ship", subject)), Marks(water=subject)]
        if self._kind == "board":
            return [Marks()]
        ships = [frame.ship_at(b) for b in in_order(subject) if not self.board.closed(b)]
        return ships + [strikes(subject)] * (self._kind == "struck")

    def _end(self, side: Marks) -> Position | None:
        end = self.board.marked(side)
        for lemma in self._lemmas:
            if not end.news(lemma.supposed):
                if lemma.reached is None:
                    self.used.add(lemma)
                    return None
                if end.news(lemma.reached):
                    self.used.add(lemma)
                    end = end.marked(lemma.reached)
        return end

    def _shared(self, ends: list[Position]) -> Marks:
        taken, frame = self._taken, self.frame
        cells = shared(self.board, taken, [end.marks for end in ends])
        if cells.impossible or taken <= 0:
            return IMPOSSIBLE if len(ends) < taken else Marks()
        asked = joined([self.wanted, *(end.marks for end in ends)])
        asked |= any_of(self._subject) if self._kind == "struck" else Marks()

        def has_room(end: Position, berth: int) -> bool:
            return not (berth & end.water or frame.ring(berth) & end.ship or berth in end.struck)

        struck = (b for b in asked.struck if sum(has_room(end, b) for end in ends) < taken)
        lists = (n for n in asked.one_of if sum(e.grounds_for(n) is None for e in ends) < taken)
        return self.board.news(cells | Marks(struck=frozenset(struck), one_of=frozenset(lists)))

    def claims(self) -> list[Claim]:
        recalls = [lemma.line for lemma in self._lemmas if lemma in self.used]
        listing = self._listing.listing(Marks()) if self._listing else []
        return [*listing, so(self.frame, self.marks, recalls)]

    def note(self, premises: Premises) -> None:
        board = self.board
        if self._listing:
            self._listing.note(premises)
        if self._kind in ("known", "struck"):
            premises.closed(board, self._subject)
        if self._kind == "known":
            premises.one_of.add(self._subject)
        for lemma in self.used:
            premises.shown(board, lemma.supposed - board.news(lemma.supposed))
            premises.recall(lemma.line, IMPOSSIBLE if lemma.reached is None else self.marks)

    def lacking(self, goal: Marks) -> tuple[int, list[Marks]]:
        """How many sides reach a goal in a case of the writer's, and the sides that do not."""
        ends = [(side, end) for side, end in zip(self._sides, self._ends, strict=True) if end]
        followed = [
            lemma.supposed
            for lemma in self._lemmas
            if lemma.reached is not None and not self.board.marked(lemma.reached).news(goal)
        ]
        reaching = (end for _, end in ends if not end.news(goal))
        count = sum(any(not end.news(supposed) for supposed in followed) for end in reaching)
        return count * (self._taken == 1), [side for side, end in ends if end.news(goal)]

    def in_words(self, sides: Sequence[Marks]) -> str:
        if self._kind not in ("cell", "struck", "line"):
            return f"there is {phrases.ship_at(self.frame, (side.ship for side in sides))}"
        news = (self.board.news(Marks(side.ship)) or side for side in sides)
        return listed((phrases.outcome(self.frame, marks) for marks in news), "or that")

    @property
    def idea(self) -> str:
        return "the cases above agree" if self.used and self._alive[1:] else ""

    def template(self) -> str:
        return ""

    def sentence(self, context: Context) -> str:
        used = sorted(self.used, key=lambda lemma: lemma.line)
        failed = listed((f"that {own.subject}" for own in used if own.reached is None), "or")
        parts = [f"supposing {failed} led to a contradiction"] * bool(failed)
        if self._kind == "board" and not failed:
            parts.append(f"it is now known that {listed(lemma.subject for lemma in used)}")
        elif self._listing or self._kind == "known" or self._alive[1:] * (self._kind != "places"):
            parts.insert(0, self._options())
        if self.marks == any_of(side.ship for side in self._sides) and not used:
            return phrases.sentences(f"{self._options()}.")
        result = "this is impossible" if self.marks.impossible else ""
        lead = (
            "in every case,"
            if self._alive[1:] and self._kind != "places" and (used or self.marks.cells)
            else "so"
        )
        parts.append(f"{lead} {result or phrases.outcome(self.frame, self.marks)}")
        return phrases.sentences(". ".join(parts) + ".")

    def _options(self) -> str:
        frame, board, subject = self.frame, self.board, self._subject
        if isinstance(self._listing, Fillings):
            names = (phrases.filling_name(frame, subject, way) for way in self._listing.ways)
            return f"{subject} must be {listed(names, 'or')}"
        if self._listing:
            return self._listing.options()
        if self._kind == "cell":
            return f"{frame.cell_at(subject)} is ship or water"
        ships = phrases.one_of(frame, subject)
        if self._kind == "struck":
            return f"either {ships}, or none does"
        left = [berth for berth in subject if not board.closed(berth)]
        where = f"only {phrases.places(frame, left)}" if left else "no such place"
        rest = f", and {where} {'are' if left[1:] else 'is'} open"
        return ships + rest * (len(left) < len(subject))


def recalled_offers(
    board: Position, lemmas: Sequence[Lemma], goal: Marks, deadline: Deadline
) -> Iterator[Deduction]:
    """Each split that gives something new. The `goal` adds to the lists that are looked for."""
    live = tuple(lemma for lemma in lemmas if _has_more_to_say(board, lemma))
    asked = board.news(Marks(one_of=goal.one_of))
    nothing = Deduction(OWN_CASES, (), Marks())
    for kind, subject in dict.fromkeys(_splits(board, live, bool(asked))):
        deadline.check()
        with suppress(Unfit):
            split = Recalled(board, nothing.of(asked), kind, subject, live)
            used = tuple(lemma for lemma in live if lemma in split.used)
            if any(lemma.reached is not None for lemma in used) or (used and kind not in _LISTINGS):
                # What the list gives without any case is for the rules to say.
                alone = (
                    Recalled(board, nothing, kind, subject, ()).whole
                    if kind in _LISTINGS
                    else Marks()
                )
                yield Deduction(OWN_CASES, (kind, subject, used), split.whole - alone)
            elif kind == "known":
                yield Deduction(OWN_LIST, (kind, subject, ()), split.whole)
            elif not used:  # The rules have techniques for the cells that their own lists give.
                yield Deduction(PLACES_LEFT, (kind, subject, ()), split.whole & asked)


def cases_left_out(board: Position, lemmas: Sequence[Lemma], goal: Marks) -> str:
    """If the writer's cases would give the goal but for a few sides of a split, those in words."""
    live = tuple(lemma for lemma in lemmas if _has_more_to_say(board, lemma))
    found = []
    for kind, subject in dict.fromkeys(_splits(board, live, False)):
        with suppress(Unfit):
            split = Recalled(board, Deduction(OWN_CASES, (), Marks()), kind, subject, live)
            count, sides = split.lacking(goal)
            if count and 0 < len(sides) <= MOST_LISTED:
                found.append((-count, len(sides), split.in_words(sides)))
    return min(found)[-1] if found else ""


def _has_more_to_say(board: Position, lemma: Lemma) -> bool:
    supposed = lemma.supposed
    if supposed & board.marks.flipped or supposed.struck & board.finished:
        return False
    if any(all(map(board.closed, berths)) for berths in supposed.one_of):
        return False
    return lemma.reached is None or bool(board.news(lemma.reached))


def _own_splits(board: Position, lemma: Lemma) -> Iterator[tuple[str, Any]]:
    """The splits between a supposition and its opposite."""
    supposed = lemma.supposed
    cells = supposed.ship & board.blank or supposed.water & board.blank
    if cells.bit_count() <= 1:
        yield ("cell", cells) if cells else ("board", None)
    if supposed.struck:
        yield "struck", supposed.struck
    if lemma.reached is None:
        whole = (ship for ship in board.marked(supposed).finished if ship & supposed.ship)
        yield "places", frozenset(whole).union(*supposed.one_of) - board.finished


def _splits(board: Position, lemmas: Sequence[Lemma], listing: bool) -> Iterator[tuple[str, Any]]:
    frame = board.frame
    yield from (split for lemma in lemmas for split in _own_splits(board, lemma))
    unmet = (own for own in sorted(board.one_of, key=sorted) if not own & board.finished)
    yield from (("known", own) for own in unmet)
    if listing or any(lemma.reached is not None for lemma in lemmas):
        yield from (("length", length) for length in +board.left)
        yield from (("owner", frame.cell_at(cell)) for cell in bits(board.stray))
    touched = joined(lemma.supposed for lemma in lemmas if lemma.reached is not None).cells
    lines = [n for n in frame.tallies if frame.lines[n] & touched & board.blank]
    yield from (("line", line) for line in lines)
