"""Write out a planned argument by cases, every step of it derived by the rules."""

from collections.abc import Collection, Sequence

from fathom_asp.engine.tiers import BERTHS, TIERS, Tiers
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact
from fathom_asp.proofs.direct import easiest_first, find_premises, gather_evidence, unclaimed
from fathom_asp.proofs.moves import Branch, Move, trimmed
from fathom_asp.proofs.planning import Split
from fathom_asp.proofs.wording import TECHNIQUES

Position = dict[Fact, None]
"""Facts in the order that they became known."""


class CaseWriter:
    """Follows suppositions from a position in which `free` is already on the page."""

    def __init__(self, tiers: Tiers, free: Collection[Fact]) -> None:
        self._tiers = tiers
        self._free = free

    def argue(self, split: Split, position: Position) -> list[Move]:
        """The moves that carry out a split: none if the position has overtaken it."""
        if split.keeps:
            return self._agree(split, position)
        position, moves = dict(position), []
        for supposition, plan in split.cases:
            if self._is_open(supposition, position):
                branch, needs = self._follow(supposition, plan, position)
                fact = supposition.opposite
                moves.append(Move("trial", (), [fact], {fact: needs}, branches=[branch]))
                position[fact] = None
        return moves

    def _agree(self, split: Split, position: Position) -> list[Move]:
        goals = [fact for fact in split.keeps if self._is_open(fact, position)]
        if not goals or not self._is_open(split.cases[0][0], position):
            return []
        branches, needs = [], set()
        for supposition, _ in split.cases:
            branch, needed = self._follow(supposition, (), position, goals)
            branches.append(branch)
            needs |= needed
        return [
            Move("every-case-agrees", (), goals, dict.fromkeys(goals, needs), branches=branches)
        ]

    def _is_open(self, supposition: Fact, position: Position) -> bool:
        if not isinstance(supposition.subject, Berth):
            return supposition not in position and supposition.opposite not in position
        view = self._tiers.round(BERTHS).evidence(position)
        return supposition.subject in view["open"] and supposition.subject not in view["found"]

    def _follow(
        self, supposition: Fact, plan: Sequence[Split], outer: Position, goals: Sequence[Fact] = ()
    ) -> tuple[Branch, set[Fact]]:
        """Reason from a supposition to a contradiction or the goals; say what else that needs."""
        supposed = [f for f in supposition.spelled_out(self._tiers.puzzle) if f not in outer]
        start = outer | dict.fromkeys(supposed)
        position = dict(start)
        moves: list[Move] = []
        sizes: list[int] = []  # How much of the position each move was derived from.
        waiting = list(plan)
        while not (moves and moves[-1].is_contradiction):
            if goals and all(goal in position for goal in goals):
                break
            found = self._direct(position)
            direct = bool(found)
            found = found or self.argue(
                waiting.pop(0) if waiting else self._any(position), position
            )
            size = len(position)
            for move in found:
                moves.append(move)
                sizes.append(size if direct else len(position))
                position.update(dict.fromkeys(move.facts))
        order = list(position)

        def trace(move: Move, index: int, needed: set[Fact]) -> None:
            self._trace(move, order[: sizes[index]], needed)

        refuted = bool(moves) and moves[-1].is_contradiction
        kept, needs = trimmed(moves, () if refuted else goals, trace)
        if refuted:
            kept, needs = self._cut_short(kept, needs, start)
        shown = dict(start)
        for move in kept:
            gather_evidence(move, shown, self._tiers)
            shown.update(dict.fromkeys(move.facts))
        for move in kept:
            move.deduction = None
        return Branch(supposition, supposed, kept), needs.difference(supposed)

    def _direct(self, position: Position) -> list[Move]:
        """A contradiction if the cheap tiers see one; else all that the lowest busy tier offers."""
        offered = []
        for number in (n for n, tier in enumerate(TIERS) if tier.snapshot != "exact"):
            offered += self._tiers.deductions(number, position)
            if contradictions := easiest_first(d for d in offered if not d.facts):
                return [Move.of(contradictions[0], ())]
            if offered and number >= BERTHS:
                break
        moves = unclaimed(easiest_first(offered), position)
        return [move for move in moves if move.settles_cells] or moves

    def _trace(self, move: Move, position: list[Fact], needed: Collection[Fact]) -> None:
        def cost(fact: Fact) -> tuple[bool, bool]:
            return fact not in self._free and fact not in needed, fact.kind == "out"

        find_premises(move, sorted(position, key=cost))

    def _cut_short(
        self, moves: list[Move], needs: set[Fact], start: Position
    ) -> tuple[list[Move], set[Fact]]:
        """End at the first point where a reader, one step at a time, would see a contradiction."""
        position = dict(start)
        for index, move in enumerate(moves[:-1]):
            sources = [self._tiers.round(number) for number in range(BERTHS + 1)]
            if move.deduction and TECHNIQUES[move.technique].lists == "more":
                sources.append(move.deduction.source)
            for source in sources if index else ():
                if seen := easiest_first(d for d in source.deductions(position) if not d.facts):
                    ending = Move.of(seen[0], ())
                    self._trace(ending, list(position), ())
                    return trimmed([*moves[:index], ending], ())
            position.update(dict.fromkeys(move.facts))
        return moves, needs

    def _any(self, position: Position) -> Split:
        """A split that always makes headway, for when the plan runs out before the case does."""
        ships = (Fact("ship", cell) for cell in self._tiers.puzzle.cells())
        return Split(((next(f for f in ships if self._is_open(f, position)), ()),))
