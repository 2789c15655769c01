"""What every reason has: a board, the marks that it adds, and an account of why."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from string import Formatter
from typing import Any, ClassVar, NamedTuple, TypeVar

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, joined
from fathom_asp.model.names import listed, printable, range_name, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.premises import Premises

Same = TypeVar("Same", bound="Direct")

MOST_STARVING = 3
"""A sentence names so many places that would starve a line, and of more only the lines."""
PHRASES: set[str] = set()
"""What a sentence may ask for, besides the variables of its rule's Why."""


def phrase(method: Callable[[Same], str]) -> Callable[[Same], str]:
    PHRASES.add(method.__name__)
    return method


class Unfit(Exception):
    """A reason, or a phrase, does not apply to this board."""


class Reason(ABC):
    """Why `marks` may be added to `board`."""

    board: Position
    marks: Marks
    technique: Technique

    @abstractmethod
    def claims(self) -> list[Claim]:
        """The argument, glance by glance."""

    @abstractmethod
    def note(self, premises: Premises) -> None:
        """Note all that it reads."""

    @abstractmethod
    def on(self, board: Position, wanted: Marks) -> "Reason | None":
        """The same argument on another board, or for fewer marks, if it holds there."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """About how many glances it takes a reader to check."""

    @property
    def idea(self) -> str:
        """For an outline, if it is of a kind that `ideas.py` does not know."""
        return ""

    def joined_by(self, later: "Reason") -> "Reason | None":
        """One reason that does the work of this and the next, if they are the same argument."""
        return None

    def widened(self) -> "Reason":
        """If only some of a line's berths were struck, a reader would look for the difference."""
        return self

    def beyond(self, free: Position) -> Premises:
        """What it needs beyond the marks of `free`."""
        premises = Premises(self.board, free)
        self.note(premises)
        return premises

    @cached_property
    def premises(self) -> Premises:
        """What it needs beyond the givens."""
        return self.beyond(self.board.frame.start)

    @property
    def after(self) -> Position:
        return self.board.marked(self.marks)


class Remark(Reason):
    """A writer's own words, which go with the step before them, or if `ahead` the next."""

    marks, technique, cost = Marks(), Technique("remark", "Remark", built_in=True), 0

    def __init__(self, board: Position, text: str, ahead: bool) -> None:
        self.board, self.text, self.ahead = board, text, ahead

    def claims(self) -> list[Claim]:
        return []

    def note(self, premises: Premises) -> None:
        """It reads nothing."""

    def on(self, board: Position, wanted: Marks) -> "Remark":
        return Remark(board, self.text, self.ahead)


class Context(NamedTuple):
    """Where a sentence stands.

    `peers` are the reasons that it speaks for, and `before` those of the sentence before it.
    Routine arguments are `brief` in a case, and in a proof that is past `basic`.
    `grounds` say why berths that it passes over are out, and some would leave a `starved` line
    short; of those, the reader had to pick out the `hinted` ones. `pictured` is a cell that
    stands for several, each supposed in turn. `recalled` is an earlier reason whose finding it
    builds on. A `cramped` sentence has no room for a long list. The `earlier` reasons are those of
    the step's sentences so far. The `full` lines have just been called so. A ship of the length
    `spent` has just been pictured, and is no longer among those left.
    """

    peers: Sequence[Any]
    before: Sequence["Direct"] = ()
    brief: bool = False
    grounds: str = ""
    pictured: int = 0
    recalled: Any = None
    earlier: Sequence["Direct"] = ()
    starved: Mapping[int, Line] = {}
    hinted: frozenset[int] = frozenset()
    cramped: bool = False
    full: frozenset[Line] = frozenset()
    spent: int = 0

    @property
    def lead(self) -> str:
        """The `grounds`, as they stand before a clause."""
        return f"{self.grounds}{',' * (self.grounds != 'now')} " * bool(self.grounds)


class Direct(Reason):
    """One rule's deduction, borne out on a board. There is a subclass for each kind of reason.

    The rule says what follows, and its `because` says from which line, ships or count. `derive`
    takes those, and works out which of the `wanted` marks a reader can confirm from them.
    """

    words: ClassVar[int] = 20
    """What the planner expects such a step to cost, before it is worked out."""
    merges: ClassVar[bool] = False
    """Whether one sentence can speak for several of them."""
    size = 1
    """The number of its claims."""
    listed = 0
    """The number of berths in them. A filling counts as two."""
    derive: Callable[..., Marks]

    def __init__(self, board: Position, deduction: Deduction, *about: Any) -> None:
        self.board, self.frame, self.about = board, board.frame, about
        self.deduction, self.technique = deduction, deduction.technique
        self.wanted = board.news(deduction.marks)
        self.marks = self.derive(*about)

    @classmethod
    def tried(cls: type[Same], board: Position, deduction: Deduction, *about: Any) -> Same | None:
        """None unless it gives some of the deduction's marks, in few enough claims."""
        try:
            reason = cls(board, deduction, *about)
        except Unfit:
            return None
        useful = reason.marks.impossible or reason.marks & reason.wanted
        return reason if useful and reason.size <= MOST_CLAIMS else None

    def on(self, board: Position, wanted: Marks) -> "Direct | None":
        enough = (part for part in self.deduction.parts if not wanted - part.marks)
        return self.tried(board, next(enough, self.deduction).of(wanted), *self.about)

    def flaw(self, kind: type["Direct"], board: Position, *about: Any) -> list["Direct"]:
        """A chain of one reason for which a supposed board is impossible, or else of none."""
        reason = kind.tried(board, self.deduction.of(IMPOSSIBLE), *about)
        return [reason] if reason else []

    def settling(self, marks: Marks) -> Marks:
        """Those of some cells that are new. Ship on water or off the board is impossible."""
        if marks.ship & ~(self.board.ship | self.board.blank) or marks.water & self.board.ship:
            return IMPOSSIBLE
        return self.board.news(marks)

    @property
    def cost(self) -> float:
        return self.technique.weight + self.size + self.listed / 2

    # -- In words --

    @property
    def gist(self) -> object:
        """Neighbours with the same gist are one argument, and share a sentence."""
        merges = self.merges and "merges" in self.technique.traits and not self.marks.impossible
        return (self.technique, type(self)) if merges else self

    @property
    def starts_with_result(self) -> bool:
        """Whether its sentence gives the result first, and then what would go wrong otherwise."""
        return False

    def finding(self, pictured: int) -> object:
        """The fact that it turns on, but for the cell that is pictured. Others may share it."""
        return self

    def recalls(self, earlier: "Direct") -> int | None:
        """If an earlier sentence has done most of its work, the cells that are left to look at."""
        return None

    def goes_on_from(self, earlier: "Direct") -> bool:
        """Whether it only takes that argument further, so that the two may share a step."""
        return False

    def bulk(self, context: Context) -> int:
        """About the most words that its sentence takes. By default it has a step to itself."""
        return 50

    def wordiness(self) -> int:
        """The words that its sentence takes beyond what its claims suggest."""
        return 0

    def ships_named(self) -> frozenset[int]:
        """The finished ships that its sentence gives by their places."""
        return frozenset()

    @property
    def lines_listed(self) -> list[Line]:
        """The lines whose fillings a reader must list."""
        return []

    def pointer(self) -> Line | str:
        """Where to look, for a reader who can find the argument alone."""
        return phrases.named(self.frame, self.marks.ship or self.marks.water, most=1)

    @abstractmethod
    def template(self) -> str:
        """Its own sentence, for a technique that `says` none. It may ask for phrases."""

    def sentence(self, context: Context) -> str:
        voice = copy(self)
        voice.context, voice.marks = context, joined(peer.marks for peer in context.peers)
        # A technique's sentence is for what it set out to show, not for a contradiction on the way.
        # A retold contradiction is `wanted` too, but only a user's rule may set out to show both.
        technique = self.technique
        to_refute = technique.contradiction if technique.built_in else self.wanted.impossible
        if technique.says and self.marks.impossible == to_refute:
            try:
                return voice._filled(technique.says, technique.variables)
            except Unfit:
                pass
        return voice._filled(voice.template(), ())

    context = Context(())

    def _filled(self, template: str, variables: Sequence[str]) -> str:
        values = dict(zip(variables, self.deduction.subject, strict=False))
        text = ""
        for literal, name, form, _ in Formatter().parse(template):
            text += printable(literal)
            if name in values:
                text += self.named(values[name], form)
            elif name and hasattr(self, name):
                text += getattr(self, name)()
            elif name:
                raise Unfit
        if self.context.grounds not in text:
            text = self.context.lead + phrases.clause(text)
        return phrases.sentences(text)

    def named(self, part: object, form: str | None = None) -> str:
        """One of the rule's own values."""
        if form == "ship" and isinstance(part, Berth | int):
            return ship_name(part.length if isinstance(part, Berth) else part)
        return range_name(part) if isinstance(part, Berth) else printable(str(part))

    @property
    def line(self) -> Line:
        """The line that it is about, which shows its tally."""
        lines = (part for part in (*self.about, *self.deduction.subject) if isinstance(part, Line))
        if (line := next(lines, None)) is None or line not in self.frame.tallies:
            raise Unfit
        return line

    @phrase
    def outcome(self) -> str:
        return phrases.outcome(self.frame, self.marks)

    @phrase
    def cells(self) -> str:
        return phrases.named(self.frame, self.marks.cells)

    @phrase
    def needs(self) -> str:
        return phrases.needs(self.board, self.line)

    @phrase
    def tally(self) -> str:
        return str(self.frame.tallies[self.line])

    @phrase
    def ships(self) -> str:
        cells = self.frame.lines[self.line] & self.board.ship
        return f"{cells.bit_count()}: {phrases.named(self.frame, cells)}"

    @phrase
    def blanks(self) -> str:
        cells = self.frame.lines[self.line] & self.board.blank
        return f"only {phrases.named(self.frame, cells)}" if cells else "no cell"

    @phrase
    def by_rule(self) -> str:
        about = listed(map(self.named, self.deduction.subject))
        result = "this position is impossible" if self.marks.impossible else self.outcome()
        applied = f", applied to {about}" if about else ""
        return f"by the rule {printable(self.technique.key)}{applied}, {result}"
