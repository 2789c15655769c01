"""An argument by cases: suppositions, each followed by a chain of other reasons."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import CELL_TRIAL, NESTED_TRIAL, SHIP_TRIAL
from fathom_asp.model.marks import Marks, in_order, joined, strikes, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Fact, Position
from fathom_asp.model.puzzle import MIDDLE
from fathom_asp.proofs.explanation import Claim, Focus
from fathom_asp.proofs.phrases import a_ship, line_list, named, number, outcome, places, ships_left
from fathom_asp.proofs.reasons.berths import length_claim, note_length
from fathom_asp.proofs.reasons.cells import Tally
from fathom_asp.proofs.reasons.chains import cost, is_refutation, retold
from fathom_asp.proofs.reasons.choices import shared
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.supposals import MOST_LISTED, Supposal


class Branch(NamedTuple):
    """One supposition, and the chain that follows from it."""

    fact: Fact
    chain: Sequence[Reason]


class ByCases(Reason):
    """Each of its `cases` is some marks that are supposed, and the chain that follows from them."""

    cases: Sequence[tuple[Marks, Sequence[Reason]]]
    line: int | None = None
    """Where a writer's argument has the case, if later steps may recall it."""
    spelled_out = False
    """Whether its cases hold only the plain water that they need, and so must say it."""

    @abstractmethod
    def opening(self) -> tuple[str, str, Focus]:
        """The question that it answers, if any; what is known of that; and where to look."""

    @abstractmethod
    def suppositions(self) -> list[tuple[str, str]]:
        """For each case, the sentence that opens it, and its words in the language of arguments."""

    @abstractmethod
    def conclusion(self) -> str:
        """The sentence that closes them all."""

    def claims(self) -> list[Claim]:
        return []

    def note(self, premises: Premises) -> None:
        self.note_list(premises)
        self._note_branches(premises)

    def note_list(self, premises: Premises) -> None:
        """Note what its own claims read."""

    def _note_branches(self, premises: Premises) -> None:
        for supposed, chain in self.cases:
            free = premises.free.marked(supposed)
            for inner in (reason.beyond(free) for reason in chain):
                premises.include(inner)

    @property
    def cost(self) -> float:
        return sum(cost(chain) for _, chain in self.cases)


class Supposition(ByCases):
    """One case, of any marks, which need not fail. `subject` is what it supposes, in words."""

    technique = Technique("supposition", "Case", "cases", built_in=True)
    reaches = Marks()
    """What a case that does not fail ends by stating."""

    def __init__(
        self,
        board: Position,
        supposed: Marks,
        subject: str,
        chain: Sequence[Reason],
        marks: Marks,
        line: int | None = None,
    ) -> None:
        self.board, self.cases, self.subject = board, [(supposed, chain)], subject
        self.marks, self.line = marks, line

    def on(self, board: Position, wanted: Marks) -> "Supposition | None":
        return self if board == self.board else None

    def opening(self) -> tuple[str, str, Focus]:
        [(supposed, _)], board, frame = self.cases, self.board, self.board.frame
        cells = board.news(supposed).ship or board.news(supposed).water
        whole = {ship for ship in board.marked(supposed).finished if supposed == frame.whole(ship)}
        lengths = {berth.bit_count() for berth in whole.union(supposed.struck, *supposed.one_of)}
        ships = listed(f"the {ship_name(k, frame.fleet[k])}" for k in sorted(lengths)[::-1])
        return (
            "",
            f"Test {ships or named(frame, cells, most=2) or 'this'}.",
            Focus(frame.cells_in(cells)),
        )

    def suppositions(self) -> list[tuple[str, str]]:
        return [(f"Suppose {self.subject}.", self.subject)]

    def conclusion(self) -> str:
        if self.marks.impossible:
            return "But that is known to be so."
        if self.marks:
            return f"So {outcome(self.board.frame, self.marks)}."
        if is_refutation(self.cases[0][1]):
            return "So that cannot be."
        return f"In this case, {outcome(self.board.frame, self.reaches) or 'nothing fails so far'}."


class Trial(ByCases):
    """The branches are about one cell, or about berths of one length.

    Each is refuted. With `listing`, all the berths of that length are listed as its `homes`, where
    that settles a ship cell. It takes in the water of the lines that its result makes `full`,
    which would otherwise be a step.
    """

    def __init__(
        self,
        board: Position,
        branches: Sequence[Branch],
        listing: bool = True,
        full: Sequence[Tally] = (),
    ) -> None:
        self.board, self.frame, self.branches = board, board.frame, branches
        self.cases = [(self.frame.supposing(fact), chain) for fact, chain in branches]
        self._first = first = branches[0].fact
        self._length = first.cells.bit_count() if first.kind == "placed" else 0
        self.homes: list[int] = []
        if self._length:
            self.marks = strikes(fact.cells for fact, _ in branches)
            homes = in_order(board.berths(self._length))
            if listing and len(homes) <= MOST_LISTED:
                rest = [self.frame.ship_at(home) for home in homes if home not in self.marks.struck]
                if (more := shared(board, board.left[self._length], rest)).ship:
                    self.marks, self.homes = self.marks | more, homes
        else:
            self.marks = shared(board, 1, [self.frame.supposing(first.opposite)])
        self._full, self.marks = full, joined([self.marks, *(tally.marks for tally in full)])
        nested = any(isinstance(reason, Trial) for _, chain in branches for reason in chain)
        self.technique = NESTED_TRIAL if nested else SHIP_TRIAL if self._length else CELL_TRIAL

    def on(self, board: Position, wanted: Marks) -> "Trial | None":
        branches = []
        for fact, chain in (branch for branch in self.branches if board.leaves_open(branch.fact)):
            again = retold(board.marked(self.frame.supposing(fact)), chain)
            if again is None:
                return None
            branches.append(Branch(fact, again))
        return type(self)(board, branches, bool(wanted.cells)) if branches else None

    def joined_by(self, later: Reason) -> "Trial | None":
        """Trials of one ship are told as one, if the later does not need the strikes of this."""
        if type(later) is Tally and self._fills(later):
            return type(self)(self.board, self.branches, bool(self.homes), (*self._full, later))
        if not isinstance(later, Trial) or self.marks.cells:
            return None
        inner = Premises(later.board, self.board)
        later._note_branches(inner)
        if later._length != self._length or inner.marks:
            return None
        branches = moved.branches if (moved := later.on(self.board, Marks())) else ()
        both = type(self)(self.board, [*self.branches, *branches], bool(later.homes))
        return both if both.after == later.after else None

    def _fills(self, tally: Tally) -> bool:
        """Whether it is the plain water of a line that the one side left here fills."""
        one = not self._length or self.board.left[self._length] == 1
        plain = tally.technique.built_in and tally.marks == Marks(water=tally.marks.water)
        return one and plain and tally.line in self.after.filled_by(self.marks.ship)

    def claims(self) -> list[Claim]:
        listing = [length_claim(self.board, self._length)] if self.homes else []
        filling = Supposal(Marks(self.marks.ship), self._full)
        return listing + (filling.claims(self.board) if self._full else [])

    def note_list(self, premises: Premises) -> None:
        if self.homes:
            note_length(premises, self.board, self._length)
        for tally in self._full:
            tally.note(premises)

    @property
    def cost(self) -> float:
        return (1 + len(self.homes) / 2 if self.homes else 0) + super().cost

    # -- In words --

    def opening(self) -> tuple[str, str, Focus]:
        board, frame, cell, length = self.board, self.frame, self._first.cells, self._length
        if length:
            berths = self.homes or [fact.cells for fact, _ in self.branches]
            focus, one = Focus(berths=tuple(map(frame.berth_at, berths))), board.left[length] == 1
            ship = ships_left(board, [length]) if one else a_ship(length)
            if not berths[1:]:
                return "", f"Test {ship}.", focus
            if not self.homes:  # To ask where the ships are would promise too much.
                return "", f"Test {number(len(berths))} places for {ship}.", focus
            they = "It has" if one else "They have"
            homes = f"{they} {number(len(berths))} homes: {places(frame, berths)}."
            return self._where(length), homes, focus
        focus = Focus(frame.cells_in(cell))
        middles = union(given for given, piece in frame.givens.items() if piece == MIDDLE)
        if beside := middles & frame.ring(cell) & ~frame.corners(cell):
            return f"Which way does the middle at {frame.cell_at(beside)} run?", "", focus
        return "", f"Test {frame.cell_at(cell)}.", focus

    def _where(self, length: int) -> str:
        verb = "is" if self.board.left[length] == 1 else "are"
        return f"Where {verb} {ships_left(self.board, [length])}?"

    def suppositions(self) -> list[tuple[str, str]]:
        return [self._supposition(fact) for fact, _ in self.branches]

    def _supposition(self, fact: Fact) -> tuple[str, str]:
        where = places(self.frame, [fact.cells])
        if fact.kind != "placed":
            return f"Suppose {where} is {fact.kind}.", f"{where} is {fact.kind}"
        subject = f"{a_ship(self._length)} is at {self.frame.berth_at(fact.cells)}"
        return (
            f"Suppose {'it' if self.board.left[self._length] == 1 else 'one'} is at {where}.",
            subject,
        )

    def conclusion(self) -> str:
        full = line_list(tally.line for tally in self._full)
        own = self._result(self.marks - joined(tally.marks for tally in self._full))
        return own + f" That fills {full}." * bool(full)

    def _result(self, marks: Marks) -> str:
        frame = self.frame
        if self._first.kind == "water" and marks.water:
            return f"So {outcome(frame, Marks(marks.ship))}, with water at its corners."
        if not (self._length and marks.cells):
            return f"So {outcome(frame, marks)}."
        rest, left = [b for b in self.homes if b not in marks.struck], self.board.left[self._length]
        if len(rest) == left:
            around = f", with water around {'them' if rest[1:] else 'it'}" * bool(marks.water)
            return f"That leaves {places(frame, rest)}{around}."
        cells, verb = outcome(frame, marks.without_strikes), "is" if left == 1 else "are"
        return f"That leaves {places(frame, rest)}. Whichever {verb} taken, {cells}."


class SpelledTrial(Trial):
    """Of a ship that a player has asked about, or with a rule for plain water switched off."""

    spelled_out = True
