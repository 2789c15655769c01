"""Go through an argument, and find for each statement its verdict and the reasons for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain as one_by_one

from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import Grid
from fathom_asp.proofs.arguments.bridges import Bridger, Standpoint, clashes, parts
from fathom_asp.proofs.arguments.lemmas import Lemma, cases_left_out
from fathom_asp.proofs.arguments.offers import Offers
from fathom_asp.proofs.arguments.reading import Said, flattened
from fathom_asp.proofs.arguments.results import Ruling
from fathom_asp.proofs.arguments.truth import Truth
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.prover import Progress
from fathom_asp.proofs.reasons.chains import is_refutation

_LINES_AHEAD = 20


@dataclass(eq=False)
class Appraisal:
    """`board` is the one before the statement; None in a case that has already failed.

    A `vacuous` chain refutes the case, though the statement does not say that it fails.
    """

    said: Said
    verdict: Ruling
    board: Position | None
    chain: Chain = field(default_factory=list)
    solution: Grid | None = None
    inner: list["Appraisal"] = field(default_factory=list)
    vacuous: bool = False
    left_out: str = ""
    """The cases that a leap's split lacks, in words."""

    @property
    def fatal(self) -> bool:
        """Whether its case fails with it, if it is right."""
        marks = self.said.says | (self.board.marks if self.board else Marks())
        return marks.impossible or bool(marks.ship & marks.water)


def in_reading_order(appraisals: Sequence[Appraisal]) -> Iterator[Appraisal]:
    for appraisal in appraisals:
        yield appraisal
        yield from in_reading_order(appraisal.inner)


class Judge:
    """Only what a statement says stays on the board, and not what its steps found on the way."""

    def __init__(
        self,
        tiers: Tiers,
        whole: Sequence[Said],
        free: str = "basic",
        progress: Progress | None = None,
    ) -> None:
        self.tiers, self._progress, self.truth = tiers, progress, Truth(tiers)
        self._offers = offers = Offers(
            tiers, free, sum(said.depth > 0 for said in flattened(whole))
        )
        self.bridger = Bridger(tiers, self.truth, offers)
        self._last_line = max((said.line for said in flattened(whole)), default=0)

    def block(
        self, block: Sequence[Said], place: Standpoint, failed: bool = False
    ) -> tuple[list[Appraisal], Standpoint, bool]:
        """The appraisals, where they lead, and whether the case has failed by then."""
        appraisals = []
        for index, said in enumerate(block):
            self._offers.coming = [n for n in block[index + 1 :][:_LINES_AHEAD] if not n.supposes]
            if self._progress:
                self._progress(said.line - 1, self._last_line)
            if said.supposes:
                inside = place.supposing(said.says)
                at_once = failed or bool(inside.board.ship & inside.board.water)
                inner, end, refuted = self.block(said.block, inside, at_once)
                appraisal = Appraisal(
                    said, "supposed", None if failed else place.board, inner=inner
                )
                reached = None if refuted else end.board.marks
                lemma = Lemma(said.line, said.subject, said.says, reached)
                place = place._replace(lemmas=(*place.lemmas, lemma))
            elif failed:
                appraisal = Appraisal(said, "follows", None)
            else:
                appraisal = self.statement(said, place)
                if appraisal.verdict in ("follows", "leap") and not (failed := appraisal.fatal):
                    place = place._replace(board=place.board.marked(said.says))
            appraisals.append(appraisal)
        return appraisals, place, failed

    def statement(self, said: Said, place: Standpoint, welcome: Marks = Marks()) -> Appraisal:
        try:
            self.tiers.deadline.check()
            return self._judged(said, place, welcome)
        except OutOfTime:
            solution = self.truth.known_solution(place.supposed, said.says)
        return Appraisal(said, "wrong" if solution else "unjudged", place.board, solution=solution)

    def _judged(self, said: Said, place: Standpoint, welcome: Marks) -> Appraisal:
        chain: Chain = []
        board, claims_failure, checked = place.board, False, False
        for part in parts(said.says):
            here = place.after(chain)
            if is_refutation(chain) or not here.board.news(part):
                continue
            claims_failure = part.impossible or clashes(here.board, part)
            goal = IMPOSSIBLE if claims_failure else part
            attempts = self.bridger.attempts(here, goal, welcome)
            if (easy := next(attempts)) is None and not checked:
                if solution := self.truth.solution(place.supposed, failing=said.says):
                    return Appraisal(said, "wrong", board, solution=solution)
                checked = True
            chain += self.bridger.way(here, goal, one_by_one([easy], attempts))
        vacuous = is_refutation(chain) and not claims_failure
        follows = self.bridger.is_short(chain) and not vacuous
        if follows:
            return Appraisal(said, "follows", board, chain)
        (line := MainLine(self.tiers, board)).play_water()
        left_out = cases_left_out(line.board, place.lemmas, said.says)
        return Appraisal(said, "leap", board, chain, vacuous=vacuous, left_out=left_out)
