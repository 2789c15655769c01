"""Which statements of an argument its conclusion rests on."""

from collections.abc import Sequence

from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.judging import Appraisal
from fathom_asp.proofs.reasons.premises import grounds
from fathom_asp.proofs.reasons.reason import Reason


class Needs:
    """Goes back through an argument with the marks that are still to be accounted for."""

    def __init__(self) -> None:
        self.lines: set[int] = set()
        self._from_cases: dict[int, Marks] = {}

    def through_steps(self, chain: Sequence[Reason], wanted: Marks) -> Marks:
        for reason in reversed(chain):
            if reason.marks & wanted:
                wanted = wanted - reason.marks | reason.premises.marks
                for line, marks in reason.premises.cases.items():
                    self._from_cases[line] = self._from_cases.get(line, Marks()) | marks
        return wanted

    def through(self, appraisals: Sequence[Appraisal], wanted: Marks) -> Marks:
        """Note the lines that give what is wanted, and return what they take from before them."""
        for appraisal in reversed(appraisals):
            said = appraisal.said
            if said.line in self._from_cases:
                self.lines.add(said.line)
                inside = self.through(appraisal.inner, self._from_cases[said.line])
                wanted |= inside - said.says - IMPOSSIBLE
            elif appraisal.verdict in ("follows", "leap"):
                gives = said.says | Marks(impossible=appraisal.fatal)
                self.lines.update([said.line] if wanted & gives else [])
                # After its case has failed a statement adds nothing, though it may say so.
                if wanted & gives and appraisal.board:
                    wanted = wanted - gives | self._behind(appraisal, appraisal.board)
        return wanted

    def _behind(self, appraisal: Appraisal, board: Position) -> Marks:
        says, chain = appraisal.said.says, appraisal.chain
        end = chain[-1].after if chain else board
        shown = grounds(end, says - end.news(says)) | says.flipped & board.marks
        return self.through_steps(chain, shown | IMPOSSIBLE) - IMPOSSIBLE
