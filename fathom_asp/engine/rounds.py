"""One round of some techniques: what clingo says follows from a board in one step."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import Rulebook, shared_rules
from fathom_asp.engine.solver import Program, TooManyRules, grounded
from fathom_asp.engine.terms import (
    Term,
    as_term,
    fact_and_why,
    later_fact,
    natural_order,
    position_text,
    value,
)
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level, level_rank
from fathom_asp.model.marks import IMPOSSIBLE, Marks, joined, strikes
from fathom_asp.model.names import printable
from fathom_asp.model.position import Frame, Position

# Assumptions decide everything, so the solver's preparations for a search would be wasted.
NO_SEARCH = ("--eq=0", "--supp-models", "--heuristic=none", "--trans-ext=no")

_QUICK_BLANKS = {"basic": 250, "placement": 250, "expert": 100}
"""With no more blank cells, a level is quickly grounded, unless it tries every squeeze."""
_MOST_NEAR_ROUNDS, _near_rounds = 40, count()
"""So many above `basic` are run in this process, which spares one puzzle the start of a helper."""
_REMEMBERED = 200
"""A case is gone over several times, on the same boards."""
_RULES_A_CELL, _MOST_RULES = 20_000, 10_000_000
"""A user's rules that ground to more than this are taken never to end."""


class Deduction(NamedTuple):
    """What one technique concludes. `subject` holds the arguments of the rule's Why."""

    technique: Technique
    subject: tuple[Any, ...]
    marks: Marks
    deadline: Deadline = Deadline()
    """That of the work which made it. Looking for a reason that a rule did not give takes time."""
    parts: tuple["Deduction", ...] = ()
    """Those that were made one in it, easiest first. Each can stand alone for its own marks."""

    def of(self, marks: Marks) -> "Deduction":
        """The same argument, put to other marks."""
        return Deduction(self.technique, self.subject, marks, self.deadline, self.parts)


class Decoder:
    """Reads the atoms offer(Fact,Why) and deduce(Fact,Why) for one puzzle."""

    def __init__(self, frame: Frame, techniques: Sequence[Technique], deadline: Deadline) -> None:
        self._frame, self._deadline = frame, deadline
        self._techniques = {t.key.replace("-", "_"): t for t in techniques}
        self._rank = {technique.key: rank for rank, technique in enumerate(techniques)}
        self._facts = {"impossible": IMPOSSIBLE}

    def fact(self, text: str) -> Marks:
        """No marks if the term is no fact about this board."""
        if text not in self._facts:
            self._facts[text] = self._decode(value(text))
        return self._facts[text]

    def _decode(self, fact: object) -> Marks:
        puzzle = self._frame.puzzle
        match fact:
            case Term("ship" | "water" as kind, (Cell(row, col) as cell,)):
                if 1 <= row <= puzzle.height and 1 <= col <= puzzle.width:
                    bit = self._frame.bits_of(cell)
                    return Marks(ship=bit) if kind == "ship" else Marks(water=bit)
            case Term("out", (Berth() as berth,)):
                return strikes([self._frame.bits_of(berth)])
        return Marks()

    def deductions(self, atoms: Iterable[str]) -> list[Deduction]:
        """Easiest first, in an order that never varies."""
        offered: dict[str, list[str]] = {}
        for fact, why in map(fact_and_why, atoms):
            offered.setdefault(why, []).append(fact)
        found = (self._deduction(why, offered[why]) for why in sorted(offered, key=natural_order))
        return sorted(found, key=lambda deduction: self._rank[deduction.technique.key])

    def _deduction(self, why: str, facts: list[str]) -> Deduction:
        name, subject = as_term(why)
        technique = self._techniques[name]
        if not all(marks := [*map(self.fact, facts)]):
            odd = printable(min(fact for fact in facts if not self.fact(fact))[:80])
            size = f"{self._frame.puzzle.height}x{self._frame.puzzle.width}"
            raise InputError(
                f"{technique.key} concludes {odd}, which is no fact about this {size} board",
                technique.path,
                technique.line,
                advice="Conclude ship(Cell) or water(Cell) for a cell of the board, out(Berth), "
                "or impossible.",
            )
        return Deduction(technique, subject, joined(marks), self._deadline)


class Round:
    """Some techniques for one puzzle. Each board is grounded afresh, which does all the work."""

    def __init__(
        self, frame: Frame, rulebook: Rulebook, techniques: Sequence[Technique], deadline: Deadline
    ) -> None:
        self.techniques = techniques
        self.level: Level = max((t.level for t in techniques), key=level_rank, default="basic")
        self._rulebook, self._deadline = rulebook, deadline
        self._puzzle = frame.puzzle
        self._decoder = Decoder(frame, techniques, deadline)
        self._recent: dict[Position, list[Deduction]] = {}

    @cached_property
    def _text(self) -> str:
        return self._rulebook.program(self.techniques, "engine/offers") + puzzle_facts(self._puzzle)

    @cached_property
    def squeezes(self) -> bool:
        return "aftermath" in self._rulebook.shared_files(self.techniques)

    def deductions(self, board: Position) -> list[Deduction]:
        if board not in self._recent:
            if len(self._recent) >= _REMEMBERED:
                self._recent.clear()
            self._recent[board] = self._decoder.deductions(self._offers(board))
        return self._recent[board]

    def about(self, board: Position, marks: Marks, far: bool = False) -> list[Deduction]:
        """For built-in techniques. The dear ones try only these marks, which is quicker.

        With `far` they also try a board that is too open for a whole round.
        """
        asked = position_text(Position(board.frame, *marks[:3]), "asked") + "look_far." * far
        return self._decoder.deductions(self._ground(board, asked).model(()))

    def _offers(self, board: Position) -> list[str]:
        if all(technique.built_in for technique in self.techniques):
            return self._ground(board).model(())
        from fathom_asp.engine.helper import SolverDied

        most = min(_RULES_A_CELL * board.frame.all.bit_count(), _MOST_RULES)
        try:
            return self._ground(board, most_rules=most).model(())
        except (TooManyRules, SolverDied) as error:
            cause = str(error) or f"grounding passed {most:,} rules, and may never end"
            place = self._rulebook.likeliest_endless(self.techniques)
            advice = "Look for a rule that makes new terms from its own, as n(X+1) :- n(X) does."
            raise InputError(cause, *place, advice=advice) from None

    def _ground(self, board: Position, more: str = "", most_rules: int = 0) -> Program:
        large = board.blank.bit_count() > _QUICK_BLANKS[self.level]
        slow = most_rules > 0 or large or (self.squeezes and not more)
        # The harder a rule, the more pairs of berths and fillings it names, none ever freed.
        worn = not slow and self.level != "basic" and next(_near_rounds) >= _MOST_NEAR_ROUNDS
        text = self._text + position_text(board) + more
        return grounded(Program, self._deadline, text, NO_SEARCH, most_rules, apart=slow or worn)


class KeptRound(Round):
    """For the techniques that are asked after every mark: one grounding serves many boards."""

    # Past this many blank cells, a grounding is slow enough to be worth shrinking as they settle.
    _LARGE = 150

    _base: Position | None = None

    def deductions(self, board: Position) -> list[Deduction]:
        """They read only cells, so boards that differ in their strikes share one answer."""
        return super().deductions(board.unstruck)

    def _offers(self, board: Position) -> list[str]:
        if not self._serves(board):
            start = board.frame.start
            self._base = None
            base = board if start.blank.bit_count() > self._LARGE else start
            self._program = self._ground(base, shared_rules("engine/later")[1])
            later = self._program.literals("later", 1).items()
            self._later = [(*self._decoder.fact(later_fact(a))[:2], n) for a, n in later]
            self._base = base
        ship, water = board.ship, board.water
        return self._program.model([n if s & ship or w & water else -n for s, w, n in self._later])

    def _serves(self, board: Position) -> bool:
        if (base := self._base) is None or base.ship & ~board.ship or base.water & ~board.water:
            return False
        return base.blank.bit_count() <= max(self._LARGE, 1.5 * board.blank.bit_count())
