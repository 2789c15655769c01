"""What follows from a list of statements, kept stage by stage so that one more costs little."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from fathom_asp.aide.answers import Argument
from fathom_asp.aide.reasoning import Reasoner
from fathom_asp.aide.statements import Statement, plain
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import SHAPES
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.cells import OwnPiece
from fathom_asp.proofs.reasons.chains import is_refutation, retold, trimmed
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.watering import with_watered_cases

_STAGES_KEPT = 40


@dataclass
class Stage:
    """The cells settled after some statements, and every reason from the givens to them.

    The stage's own reasons begin at `first`.
    """

    statements: tuple[Statement, ...]
    board: Position
    chain: list[Reason] = field(default_factory=list)
    first: int = 0
    interrupted: bool = False

    @property
    def broken(self) -> bool:
        return is_refutation(self.chain)

    def play(self, reasons: Sequence[Reason]) -> None:
        self.chain += reasons
        # A player's board does not show strikes, so the next stage may not lean on them.
        self.board = self.board.marked(joined(r.marks for r in reasons).without_strikes)

    def take(self, cell: Cell, symbol: str) -> None:
        """Add what a mark says, if the board leaves it just one way to be true, or none."""
        if not self.broken and (reason := OwnPiece.of(self.board, cell, symbol)):
            self.play([reason])


def is_stated(reason: Reason) -> bool:
    return isinstance(reason, OwnPiece) and not reason.marks.impossible


def argument_from(board: Position, chain: Sequence[Reason]) -> Argument:
    """The steps of a chain that starts from this board, with what was stated drawn in at once."""
    start = board.marked(joined(reason.marks for reason in chain if is_stated(reason)))
    told = retold(start, (reason for reason in chain if not is_stated(reason)))
    if told is None or is_refutation(told) != is_refutation(chain):
        # A later statement spoils an earlier step, so each is told where it was made.
        told = list(dropwhile(is_stated, chain))
        start = told[0].board
    return Argument("", start.grid, narrate(told))


class Consequences:
    """The rules of one level, applied to statements."""

    def __init__(self, reasoner: Reasoner, level: str) -> None:
        self._reasoner = reasoner
        self._level = level
        self._stages: list[Stage] = []

    @property
    def opening(self) -> Stage:
        """What follows from the givens alone."""
        if not self._stages:
            self._stages.append(self._extended(Stage((), self._reasoner.frame.start), ()))
        return self._stages[0]

    def of(self, statements: tuple[Statement, ...]) -> Stage:
        if self.opening.statements == statements:
            return self.opening
        stages = self._stages
        while stages[-1].statements != statements[: len(stages[-1].statements)]:
            stages.pop()
        if stages[-1].statements != statements:
            self._advance(statements)
            del stages[1:-_STAGES_KEPT]
        return stages[-1]

    def _advance(self, statements: tuple[Statement, ...]) -> None:
        """Add their stage. The statement that breaks the board gets one of its own, as in play."""
        old = self._stages[-1]
        stage, half = self._extended(old, statements), (len(statements) - len(old.statements)) // 2
        if half and stage.broken and not old.broken:
            self._advance(statements[:-half])
            self._advance(statements)
            if self._stages[-1].broken:
                return
            self._stages.pop()  # Time ran out.
        self._stages.append(stage)

    def _extended(self, old: Stage, statements: tuple[Statement, ...]) -> Stage:
        stage = Stage(statements, old.board, [*old.chain], len(old.chain))
        for statement in statements[len(old.statements) :]:
            for cell, symbol in statement.marks.items():
                stage.take(cell, plain(symbol))
        pieces = [mark for said in statements for mark in said.marks.items() if mark[1] in SHAPES]
        ruled_on = None
        try:
            # The rules may block one way of a marked middle, which then has more to say.
            while True:
                for piece in pieces:
                    stage.take(*piece)
                if stage.broken or stage.board == ruled_on:
                    return stage
                prover, played = self._reasoner.prover(self._level, stage.board), len(stage.chain)
                while prover.advance():
                    stage.play(prover.line.chain[len(stage.chain) - played :])
                ruled_on = stage.board
        except OutOfTime:
            stage.interrupted = True
        return stage

    def why(self, stage: Stage, goals: Marks) -> Argument:
        """The steps from the givens and the statements to some marks of the stage."""
        return self._argument(stage, stage.chain[: -1 if stage.broken else None], goals)

    def contradiction(self, stage: Stage) -> Argument:
        """The chain that ends a broken stage, and the statements that it rests on."""
        # What the givens alone force would only lengthen the chain, unless a mark goes against it.
        whole = self.opening.broken or isinstance(stage.chain[-1], OwnPiece)
        chain = stage.chain if whole else stage.chain[len(self.opening.chain) :]
        return self._argument(stage, chain, Marks())

    def _argument(self, stage: Stage, chain: list[Reason], goals: Marks) -> Argument:
        tiers = self._reasoner.tiers(self._level)
        kept = with_watered_cases(tiers, trimmed(chain, goals, chain[0].board))
        used = {reason.cell for reason in kept if isinstance(reason, OwnPiece)}
        rested_on = tuple(said for said in stage.statements if used.intersection(said.cells))
        return replace(argument_from(chain[0].board, kept), statements=rested_on)
