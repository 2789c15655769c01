"""That a ship lies at one of some places, shown in one step by striking them all out."""

from collections.abc import Sequence

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, any_of, strikes
from fathom_asp.model.position import Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.cases import true_anyway
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.chains import is_refutation, retold
from fathom_asp.proofs.reasons.reason import Context, Direct, Reason, Unfit
from fathom_asp.proofs.reasons.supposals import Supposing


def denial(board: Position, berths: frozenset[int]) -> Marks:
    return board.news(strikes(berths))


class Needed(Supposing):
    """With none of the berths, a few direct reasons reach a contradiction."""

    def derive(self, berths: frozenset[int], ending: Sequence[Direct]) -> Marks:
        struck = denial(self.board, berths)
        chain = retold(self.board.marked(struck), ending) or []
        if not (struck and is_refutation(chain) and self.suppose(struck, chain)):
            raise Unfit
        return any_of(berths)

    def template(self) -> str:
        return ""

    def sentence(self, context: Context) -> str:
        ending = " ".join(step.text for step in narrate(self.supposals[0].reasons))
        fact = phrases.outcome(self.frame, self.marks)
        return phrases.sentences(f"{fact}. Otherwise {phrases.clause(ending)}")


def in_one_step(board: Position, berths: frozenset[int], ending: Sequence[Reason]) -> Chain | None:
    """What holds anyway, and then the denial as one step. None if it is too long for that."""
    if is_refutation(retold(board, ending) or []):
        return None
    before = true_anyway(board, ending)
    board = before[-1].after if before else board
    inner = retold(board.marked(denial(board, berths)), ending) or []
    direct = [reason for reason in inner if isinstance(reason, Direct)]
    levels = [reason.technique.level for reason in direct if reason.technique.level != "basic"]
    # To place a ship on the way would make it a trial.
    if levels[1:] or "cases" in levels or any(reason.marks.ship for reason in inner):
        return None
    level = max(["placement", *levels], key=level_rank)
    technique = Technique("needed-ship", "Needed ship", level, 4, built_in=True)
    reason = Needed.tried(board, Deduction(technique, (), any_of(berths)), berths, direct)
    return [*before, reason] if reason else None
