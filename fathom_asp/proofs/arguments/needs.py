"""Which statements of an argument its conclusion rests on."""

from collections.abc import Sequence

from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.proofs.arguments.judging import Finding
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

    def through(self, findings: Sequence[Finding], wanted: Marks) -> Marks:
        """Note the lines that give what is wanted, and return what they take from before them."""
        for finding in reversed(findings):
            said, board, chain = finding.said, finding.board, finding.chain
            if said.supposes and said.line in self._from_cases:
                self.lines.add(said.line)
                wanted |= (
                    self.through(finding.inner, self._from_cases[said.line])
                    - said.says
                    - IMPOSSIBLE
                )
            if not board:  # After its case has failed, only the word for that is of use.
                self.lines.update([said.line] * (said.says.impossible and wanted.impossible))
            elif finding.verdict in ("follows", "leap"):
                own = Marks()
                if wanted & said.says or (wanted.impossible and finding.fatal):
                    self.lines.add(said.line)
                    end = chain[-1].after if chain else board
                    own = grounds(end, said.says - end.news(said.says)) | IMPOSSIBLE
                    own |= said.says.flipped & board.marks
                    wanted = (
                        wanted - said.says - IMPOSSIBLE if finding.fatal else wanted - said.says
                    )
                if finding.verdict == "follows":
                    own, wanted = own | wanted - IMPOSSIBLE, wanted & IMPOSSIBLE
                wanted |= self.through_steps(chain, own) - IMPOSSIBLE
        return wanted
