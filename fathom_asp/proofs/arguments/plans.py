"""The start of a proof that goes through a writer's statements and cases, in their order."""

from collections.abc import Sequence

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.names import printable
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.bridges import Standpoint, clashes
from fathom_asp.proofs.arguments.judging import Judge
from fathom_asp.proofs.arguments.lemmas import OWN_CASES, Lemma, recalled_offers
from fathom_asp.proofs.arguments.reading import Said
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.reason import Remark
from fathom_asp.proofs.reasons.trials import Supposition

_AHEAD = 3
"""One step often gives so many more statements, and is then told once for them all."""


class Waypoints:
    """Unlike a review, a proof keeps all that its bridges find. It passes over what is `wrong`."""

    def __init__(self, block: Sequence[Said]) -> None:
        self._block = block
        self.leaps: list[int] = []
        self.wrong: list[int] = []

    def chain(self, tiers: Tiers) -> Chain:
        """As far as the time allows."""
        self._judge = Judge(tiers, self._block)
        return self._through(self._block, Standpoint(tiers.frame.start))

    def _through(self, block: Sequence[Said], place: Standpoint) -> Chain:
        chain: Chain = []
        for number, said in enumerate(block):
            if is_refutation(chain):
                break
            chain += (water := self._water(place))
            place = place.after(water)
            if said.supposes:
                more, place = self._case(said, place)
            else:
                later = block[number + 1 : number + 1 + _AHEAD]
                more = self._statement(
                    said, place, joined(own.says for own in later if not own.supposes)
                )
            chain, place = chain + more, place.after(more)
        return chain if is_refutation(chain) else chain + self._water(place)

    def _statement(self, said: Said, place: Standpoint, welcome: Marks) -> Chain:
        appraisal = self._judge.statement(said, place, welcome)
        if appraisal.verdict in ("leap", "wrong"):
            (self.leaps if appraisal.verdict == "leap" else self.wrong).append(said.line)
        if appraisal.verdict not in ("follows", "leap"):
            return []
        if is_refutation(chain := appraisal.chain):  # Nothing may follow a contradiction.
            return [*chain[:-1], *_remarks(said, chain[-1].board, ahead=True), chain[-1]]
        return [*chain, *_remarks(said, place.after(chain).board, ahead=False)]

    def _case(self, said: Said, place: Standpoint) -> tuple[Chain, Standpoint]:
        board, supposed, inside = place.board, said.says, place.supposing(said.says)
        if not said.block or clashes(board, supposed):
            return [], place
        chain = self._through(said.block, inside)
        end = inside.after(chain).board
        stated = [own.says for own in said.block if not (own.supposes or end.news(own.says))]
        reached = None if is_refutation(chain) else joined([supposed, *stated]) & end.marks
        lemma = Lemma(said.line, said.subject, supposed, reached)
        offers = () if reached is not None else recalled_offers(board, [lemma], Marks(), Deadline())
        marks = joined(
            o.marks for o in offers if o.technique is OWN_CASES and o.subject[0] != "known"
        )
        case = Supposition(board, supposed, said.subject, chain, marks, said.line)
        case.reaches = joined(stated[-1:])
        return [*_remarks(said, board, ahead=True), case], place._replace(
            lemmas=(*place.lemmas, lemma)
        )

    def _water(self, place: Standpoint) -> Chain:
        """The writer chooses where a case ends, so a contradiction that this lays bare is left."""
        line = MainLine(self._judge.tiers, place.board)
        try:
            line.play_water()
        except OutOfTime:
            return []
        return line.chain[:-1] if line.broken else line.chain


def _remarks(said: Said, board: Position, ahead: bool) -> Chain:
    words = printable(f"{said.text} because {said.because}")
    return [Remark(board, words, ahead)] if said.because else []
