"""A proof before it is worded: moves, and what each rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fathom_asp.checker.board import Board, Marks
from fathom_asp.checker.claims import Claim
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.scout import Guess
from fathom_asp.engine.terms import common, facts_of, joined, new_on
from fathom_asp.model.position import Fact
from fathom_asp.proofs.support import Support
from fathom_asp.proofs.unfolding import unfold

TRIAL, AGREEMENT = "trial", "every-case-agrees"


@dataclass(eq=False)
class Branch:
    """One supposition, and the moves that follow from it."""

    guess: Guess
    moves: list["Move"]

    @property
    def refuted(self) -> bool:
        return bool(self.moves) and self.moves[-1].marks.impossible


@dataclass(eq=False)
class Move:
    """A deduction put to use on a board, or an argument by cases.

    `premises` are for a move that is neither, such as a player's own mark.
    """

    technique: str
    board: Board
    marks: Marks
    claims: tuple[Claim, ...] = ()
    deduction: Deduction | None = None
    branches: list[Branch] = field(default_factory=list)
    premises: Marks = field(default_factory=Marks)

    @classmethod
    def of(cls, board: Board, deduction: Deduction) -> "Move | None":
        """None if the deduction does not unfold here."""
        if unfolded := unfold(board, deduction):
            return cls(deduction.technique.key, board, unfolded.marks, unfolded.claims, deduction)
        return None

    @classmethod
    def trusting(cls, board: Board, deduction: Deduction) -> "Move":
        """For a deduction that clingo made on this very board. It may lack claims."""
        marks = new_on(board, deduction.marks)
        return cls.of(board, deduction) or cls(deduction.technique.key, board, marks, (), deduction)

    @property
    def is_contradiction(self) -> bool:
        return self.marks.impossible

    @property
    def settles_cells(self) -> bool:
        return bool(self.marks.ship | self.marks.water)

    @property
    def facts(self) -> list[Fact]:
        return facts_of(self.board.frame, self.marks)

    def rests_on(self, free: Board) -> Marks:
        """The marks that it needs, beyond those of `free`."""
        board = self.board
        shown = Marks(board.ship & free.blank, board.water & free.blank, board.struck - free.struck)
        if self.deduction and not self.claims:
            return shown
        needs = [Support(board, self.claims, free).marks, self.premises]
        for branch in self.branches:
            inside = free.marked(branch.guess.marks(board.frame))
            needs += (common(move.rests_on(inside), shown) for move in branch.moves)
        return joined(needs)

    def narrowed(self, wanted: Marks) -> "Move":
        """The same move, concluding no more than it must to give what is wanted."""
        marks = common(self.marks, wanted)
        if self.technique == TRIAL and not (marks.ship or marks.water) and self.claims:
            return replace(self, marks=Marks(struck=self.marks.struck), claims=())
        if self.is_contradiction or marks == self.marks or not self.claims or not self.deduction:
            return self
        return Move.of(self.board, self.deduction._replace(marks=marks)) or self


def trimmed(moves: Sequence[Move], goals: Marks, free: Board, narrow: bool = True) -> list[Move]:
    """Keep what the goals, or a contradiction, depend on."""
    needed, kept = goals, []
    for move in reversed(moves):
        if move.is_contradiction or any(common(move.marks, needed)):
            kept.append(move := move.narrowed(needed) if narrow else move)
            made = move.marks
            rest = Marks(
                needed.ship & ~made.ship, needed.water & ~made.water, needed.struck - made.struck
            )
            needed = joined([rest, move.rests_on(free)])
    return kept[::-1]
