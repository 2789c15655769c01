"""Write out a planned argument by cases. Each step in it is a rule's, with its reason."""

from collections.abc import Iterable, Sequence

from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Fact, Position
from fathom_asp.proofs.direct import Chain, MainLine
from fathom_asp.proofs.drafts import Drafts
from fathom_asp.proofs.hops import take_hop
from fathom_asp.proofs.pacing import cost_as_case
from fathom_asp.proofs.planning import Plan, Split
from fathom_asp.proofs.reasons.cells import HiddenTallies
from fathom_asp.proofs.reasons.chains import is_refutation, retold, trimmed
from fathom_asp.proofs.reasons.kinds import reason_for
from fathom_asp.proofs.reasons.reason import Direct, Reason
from fathom_asp.proofs.reasons.shortages import only_starves
from fathom_asp.proofs.reasons.trials import Branch, SpelledTrial, Trial
from fathom_asp.proofs.watering import arguments_in, watered

_A_GLANCE = 1
"""On the barer board outside its case, a step may cost so much more."""


class CaseWriter:
    """Follows suppositions from the board `page`.

    Each takes the briefest way: of a route for each of the `whims`, and of those in the `drafts`.
    """

    def __init__(
        self,
        tiers: Tiers,
        scout: Scout,
        page: Position,
        drafts: Drafts | None = None,
        whims: Sequence[int] = (0,),
    ) -> None:
        self._drafts, self._whims = drafts, whims
        self._tiers = tiers
        self._scout = scout
        self._page = page

    def argue(self, split: Split, board: Position, draft: Sequence[Reason] = ()) -> Chain:
        """The chain that carries out a split: none if the board has overtaken it.

        A `draft` is an earlier telling of the chain that this will be part of. Its steps will be
        told anyway, so those that already hold come first if the cases can use them.
        """
        ahead = true_anyway(board, [reason for reason in draft if isinstance(reason, Direct)])
        if not ahead:
            return self._cases(split, board)
        chain = self._cases(split, ahead[-1].after)
        return trimmed([*ahead, *chain], shown_by(split, chain), board, narrow=False)

    def _cases(self, split: Split, board: Position) -> Chain:
        line, branches = MainLine(self._tiers, board), []
        for fact, plan in split:
            if line.board.leaves_open(fact):
                branch = self._refute(fact, plan, line.board)
                line.play(true_anyway(line.board, branch.chain))
                if at_once := self._squeeze(branch, line.board):
                    line.play(at_once)
                else:
                    branches.append((branch, plan))
        board, cases = line.board, []
        for (fact, chain), plan in (own for own in branches if board.leaves_open(own[0].fact)):
            rest = retold(board.marked(board.frame.supposing(fact)), chain)
            cases.append(Branch(fact, rest) if rest else self._refute(fact, plan, board))
        kind = Trial if self._tiers.fills_in_water else SpelledTrial
        return [*line.chain, kind(board, cases)] if cases else line.chain

    def _squeeze(self, branch: Branch, board: Position) -> Chain:
        """A case that deduces nothing before it fails is no trial, if a squeeze says as much."""
        fact, wanted = branch.fact, branch.fact.opposite.mark
        chain = retold(board.marked(board.frame.supposing(fact)), branch.chain)
        if not (chain and board.leaves_open(fact)) or arguments_in(chain[:-1]):
            return []
        if isinstance(chain[-1], HiddenTallies):  # No squeeze adds those up, and asking takes time.
            return []
        for tier in (tier for tier in self._tiers.rounds if tier.squeezes):
            offered = (own.of(wanted) for own in tier.about(board, wanted) if own.marks & wanted)
            if reasons := [reason for own in offered if (reason := reason_for(board, own))]:
                return [min(reasons, key=lambda reason: reason.cost)]
        return []

    def _refute(self, fact: Fact, plan: Plan, outer: Position) -> Branch:
        supposed = outer.frame.supposing(fact)
        board, free = outer.marked(supposed), self._page.marked(supposed)
        if not self._drafts:
            return Branch(fact, self.ending(board, plan, free))
        if not (chain := self._drafts.already(fact, board, way := (plan, *self._whims))):
            chain = self.ending(board, plan, free, [*self._drafts.earlier(fact, board)])
            self._drafts.keep(fact, board, way, chain)
        return Branch(fact, chain)

    def ending(
        self, board: Position, plan: Plan, free: Position, earlier: Sequence[Chain] = ()
    ) -> Chain:
        """The chain to a contradiction, on a board with no solution. `free` needs no reason."""
        line = MainLine(self._tiers, board)
        for split in plan:
            if not line.broken:
                line.play(self.argue(split, line.board, *earlier[:1]))
        routed = [line.chain] if line.broken else [self._to_the_end(line, n) for n in self._whims]
        chains = _different(trimmed(own, Marks(), free) for own in _different([*routed, *earlier]))
        if not chains[1:]:
            return chains[0]
        return min(chains, key=lambda own: cost_as_case(watered(self._tiers, board, own) or own))

    def _to_the_end(self, begun: MainLine, whim: int) -> Chain:
        """A case's chain, carried on to its contradiction."""
        line = MainLine(self._tiers, begun.start)
        line.play(begun.chain)
        while not line.broken:
            if not self._route(line, whim) and not line.advance():
                # The plan has run out before the case has. A trial of any cell makes headway.
                first = Fact("ship", line.board.blank & -line.board.blank)
                line.play(self.argue(((first, ()),), line.board))
        return line.chain

    def _route(self, line: MainLine, whim: int) -> bool:
        """Take the hops of a route to a contradiction. Say if there were any."""
        played = len(line.chain)
        hops = self._scout.route(line.board.marks, Marks(), whim)
        while hops and not line.broken and take_hop(line, hops):
            pass
        return len(line.chain) > played


def shown_by(split: Split, chain: Chain) -> Marks:
    """What the chain for a split is for: each supposition denied, and its last step's marks."""
    return joined([*(fact.opposite.mark for fact, _ in split), *(r.marks for r in chain[-1:])])


def _different(chains: Iterable[Chain]) -> list[Chain]:
    def course(chain: Sequence[Reason]) -> tuple[object, ...]:
        return tuple(
            tuple((fact, course(inner)) for fact, inner in reason.branches)
            if isinstance(reason, Trial)
            else (reason.technique.key, reason.marks)
            for reason in chain
        )

    return [*{course(chain): chain for chain in chains}.values()]


def true_anyway(board: Position, case: Sequence[Reason]) -> Chain:
    """The steps of a case that hold without its supposition. Told before it, they are told once.

    A place that starves a line is named again wherever that matters, so it stays in the case.
    """
    start, chain = board, list[Reason]()
    for reason in case[:-1]:
        again = retold(board, [reason]) or _strikes_that_hold(board, reason)
        if again and not is_refutation(again) and again[0].cost <= reason.cost + _A_GLANCE:
            chain, board = chain + again, again[0].after
    facts = joined(reason.marks for reason in chain if not only_starves(reason))
    return trimmed(chain, facts, start, narrow=False)


def _strikes_that_hold(board: Position, reason: Reason) -> Chain:
    """Some of the places that starve a line in a case may do so outside it too."""
    part = reason.on(board, board.news(reason.marks)) if only_starves(reason) else None
    return [part] if part else []


def direct_trial(tiers: Tiers, board: Position, fact: Fact) -> Chain:
    """A trial of a ship that direct steps alone refute, if they do."""
    supposed = board.frame.supposing(fact)
    line = MainLine(tiers, board.marked(supposed))
    while line.advance():
        pass
    if not line.broken:
        return []
    chain = trimmed(line.chain, Marks(), board.frame.start.marked(supposed))
    return [SpelledTrial(board, [Branch(fact, chain)], listing=False)]
