"""One round of some techniques: what clingo says follows from a board in one step."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fathom_asp.checker.board import Board, Frame, Marks
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rulebook import Rulebook, shared_rules
from fathom_asp.engine.solver import Program, Term
from fathom_asp.engine.terms import Named, bits_of, joined, position_text, value
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import Level

# Assumptions decide everything, so the solver's preparations for a search would be wasted.
NO_SEARCH = ("--eq=0", "--supp-models", "--heuristic=none", "--trans-ext=no")


class Deduction(NamedTuple):
    """What one technique concludes. `subject` holds the arguments of the rule's Why."""

    technique: Technique
    subject: tuple[Any, ...]
    marks: Marks


class Decoder:
    """Reads the atoms offer(Fact,Why) and deduce(Fact,Why) for one puzzle."""

    def __init__(self, frame: Frame, techniques: Sequence[Technique]) -> None:
        self._frame = frame
        self._techniques = {t.key.replace("-", "_"): t for t in techniques}
        self._rank = {technique.key: rank for rank, technique in enumerate(techniques)}
        self._facts: dict[Term, Marks | None] = {"impossible": Marks(impossible=True)}

    def fact(self, term: Term) -> Marks | None:
        """None if the term is no fact about this board."""
        if term not in self._facts:
            self._facts[term] = self._decode(value(term))
        return self._facts[term]

    def _decode(self, fact: object) -> Marks | None:
        puzzle = self._frame.puzzle
        match fact:
            case Named("ship" | "water" as kind, (Cell(row, col) as cell,)):
                if 1 <= row <= puzzle.height and 1 <= col <= puzzle.width:
                    bit = bits_of(self._frame, cell)
                    return Marks(ship=bit) if kind == "ship" else Marks(water=bit)
            case Named("out", (Berth() as berth,)):
                return Marks(struck=frozenset([bits_of(self._frame, berth)]))
        return None

    def deduction(self, why: Term, facts: Sequence[Term]) -> Deduction:
        name, subject = value(why) if isinstance(why, tuple) else (why, ())
        technique = self._techniques[str(name)]
        marks = [self.fact(fact) for fact in facts]
        if None in marks:
            raise InputError(
                f"{technique.key} concludes something that is no fact about this board",
                technique.path,
                technique.line,
                advice="Conclude ship(Cell) or water(Cell) for a cell of the board, out(Berth), "
                "or impossible.",
            )
        return Deduction(technique, subject, joined(filter(None, marks)))

    def deductions(self, atoms: Sequence[Any]) -> list[Deduction]:
        """Easiest first, in an order that never varies."""
        offered: dict[Term, list[Term]] = {}
        for _, fact, why in atoms:
            offered.setdefault(why, []).append(fact)
        found = (self.deduction(why, offered[why]) for why in sorted(offered, key=_natural))
        return sorted(found, key=lambda deduction: self._rank[deduction.technique.key])


def _natural(term: Term) -> tuple[Any, ...]:
    """Numbers by size, and rows before columns."""
    if isinstance(term, tuple):
        return (2, *map(_natural, term))
    return (0, term) if isinstance(term, int) else (1, term != "row", term)


class Round:
    """Some techniques for one puzzle. Each board is grounded afresh, which does all the work."""

    def __init__(
        self, frame: Frame, rulebook: Rulebook, techniques: Sequence[Technique], deadline: Deadline
    ) -> None:
        self.techniques = techniques
        self.level: Level = techniques[0].level if techniques else "basic"
        self._deadline = deadline
        self._texts = [*rulebook.program(techniques, "engine/offers"), puzzle_facts(frame.puzzle)]
        self._decoder = Decoder(frame, techniques)
        self._last: tuple[Board | None, list[Deduction]] = None, []

    def deductions(self, board: Board) -> list[Deduction]:
        if board != self._last[0]:
            self._last = board, self._decoder.deductions(self._offers(board))
        return self._last[1]

    def _ground(self, board: Board, *more: str) -> Program:
        brake = not all(technique.built_in for technique in self.techniques)
        return Program(
            (*self._texts, position_text(board), *more), NO_SEARCH, self._deadline, brake
        )

    def _offers(self, board: Board) -> list[Term]:
        return self._ground(board).model(())


class KeptRound(Round):
    """For the techniques that are asked after every mark: one grounding serves many boards."""

    # Past this many blank cells, a grounding is slow enough to be worth shrinking as they settle.
    _LARGE = 150

    _base: Board | None = None

    def _offers(self, board: Board) -> list[Term]:
        if not self._serves(board):
            start = board.frame.start
            self._base = None
            base = board if start.blank.bit_count() > self._LARGE else start
            self._program = self._ground(base, shared_rules("engine/later")[1])
            later: dict[Any, int] = self._program.literals("later", 1)
            marks = ((self._decoder.fact(atom[1]), literal) for atom, literal in later.items())
            self._later = [(m.ship, m.water, literal) for m, literal in marks if m]
            self._base = base
        ship, water = board.ship, board.water
        return self._program.model([n if s & ship or w & water else -n for s, w, n in self._later])

    def _serves(self, board: Board) -> bool:
        if (base := self._base) is None or base.ship & ~board.ship or base.water & ~board.water:
            return False
        return base.blank.bit_count() <= max(self._LARGE, 1.5 * board.blank.bit_count())
