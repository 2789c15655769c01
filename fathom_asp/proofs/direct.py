"""The main line of a proof: the easiest direct step, again and again."""

from collections.abc import Collection, Iterable, Sequence

from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.tiers import BERTHS, TIERS, Tiers
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact, grid_facts
from fathom_asp.proofs.moves import Move, trimmed
from fathom_asp.proofs.wording import TECHNIQUES


def easiest_first(deductions: Iterable[Deduction]) -> list[Deduction]:
    return sorted(deductions, key=lambda deduction: TECHNIQUES[deduction.technique].rank)


def find_premises(move: Move, position: Sequence[Fact]) -> None:
    """Ask the rules which facts the move needs. Those early in `position` are preferred."""
    if (deduction := move.deduction) is not None:
        for fact in move.facts or (None,):
            if fact not in move.premises:
                move.premises[fact] = deduction.source.premises(deduction.why, fact, position)


def gather_evidence(move: Move, position: Collection[Fact], tiers: Tiers) -> None:
    """Keep what the move's wording will list, as seen with no strikes but those it relies on."""
    lists = "berths" if move.branches else TECHNIQUES[move.technique].lists
    if lists and not move.evidence:
        cited = move.rests_on
        seen = {fact for fact in position if fact.kind != "out" or fact in cited}
        more = lists == "more" and move.deduction
        source = more.source if more else tiers.round(BERTHS)
        move.evidence = source.evidence(seen)


def unclaimed(deductions: Iterable[Deduction], position: Collection[Fact]) -> list[Move]:
    """Moves for these deductions, each fact going to the first that offers it."""
    claimed: set[Fact] = set()
    moves = []
    for deduction in deductions:
        if facts := [f for f in deduction.facts if f not in claimed and f not in position]:
            claimed.update(facts)
            moves.append(Move.of(deduction, facts))
    return moves


class MainLine:
    """A position and the moves that led to it. `known` facts are taken as they stand."""

    def __init__(self, tiers: Tiers, known: Iterable[Fact] = ()) -> None:
        self.tiers = tiers
        self.position = dict.fromkeys((*grid_facts(tiers.puzzle.grid), *known))
        self.moves: list[Move] = []
        self._height = 0

    @property
    def broken(self) -> bool:
        return bool(self.moves) and self.moves[-1].is_contradiction

    @property
    def cells_settled(self) -> int:
        return sum(fact.kind != "out" for fact in self.position)

    @property
    def complete(self) -> bool:
        return self.cells_settled >= self.tiers.puzzle.height * self.tiers.puzzle.width

    def berths_left(self) -> tuple[Berth, ...]:
        """Where the ships that are not yet finished can still go."""
        evidence = self.tiers.round(BERTHS).evidence(self.position)
        return tuple(sorted(set(evidence["open"]) - set(evidence["found"])))

    def play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            gather_evidence(move, self.position, self.tiers)
            move.deduction = None  # Lets its grounding be freed.
            self.position.update(dict.fromkeys(move.facts))
            self.moves.append(move)

    def advance(self) -> bool:
        """Play the easiest step that settles a cell, after the strikes that it needs.

        Return False when there is none. `strikes` then holds those that were on offer.
        """
        if self.broken:
            return False
        self.tiers.deadline.check()
        offered = self._offers()
        if not offered:
            return False
        self._play_traced(self._choose(offered))
        while not self.broken and (routine := self._routine()):
            self._play_traced(routine)
        return True

    def _offers(self) -> list[Deduction]:
        """The deductions of the lowest tier that gets anywhere, striking berths until one does."""
        self.strikes: list[Move] = []
        self.struck_position = position = dict(self.position)
        reach = BERTHS + 1 if self.complete else self.tiers.count
        number = 0
        while number < reach:
            self.tiers.settle(position)
            offered = easiest_first(self.tiers.deductions(number, position))
            if useful := [
                d for d in offered if not d.facts or any(f.kind != "out" for f in d.facts)
            ]:
                self._height = max(self._height, number)
                return useful
            if offered:
                for move in unclaimed(offered, position):
                    self.strikes.append(move)
                    position.update(dict.fromkeys(move.facts))
                number = BERTHS
            elif number + 1 < reach and TIERS[number + 1].level == TIERS[self._height].level:
                number += 1
            else:
                # Before a harder level is claimed, make sure that the easier ones are spent.
                stale = (n for n in range(number + 1) if self.tiers.refresh(n))
                number = next(stale, number + 1)
        return []

    def _choose(self, offered: list[Deduction]) -> list[Move]:
        if contradictions := [d for d in offered if not d.facts]:
            return [Move.of(contradictions[0], ())]
        peers = [d for d in offered if d.technique == offered[0].technique]
        if TECHNIQUES[offered[0].technique].merges:
            return unclaimed(peers, self.position)
        best = max(peers, key=lambda d: sum(fact.kind != "out" for fact in d.facts))
        return [Move.of(best, (fact for fact in best.facts if fact.kind != "out"))]

    def _routine(self) -> list[Move]:
        """The water that a player fills in without a second thought."""
        self.strikes = []
        self.tiers.settle(self.position)
        for number in range(BERTHS + 1):
            offered = self.tiers.deductions(number, self.position)
            if any(not d.facts for d in offered):
                return []
            routine = [d for d in offered if TECHNIQUES[d.technique].routine]
            if routine or any(TECHNIQUES[d.technique].merges for d in offered if not self._height):
                return unclaimed(routine, self.position)
        return []

    def needed_strikes(self, wanted: Iterable[Fact]) -> list[Move]:
        """Those of the strikes on offer that these facts depend on."""

        def trace(move: Move, index: int, needed: set[Fact]) -> None:
            earlier = [fact for strike in self.strikes[:index] for fact in strike.facts]
            self._trace(move, sorted(earlier, key=lambda fact: fact not in needed))

        strikes = trimmed(self.strikes, wanted, trace)[0]
        claimed = {*self.position, *(fact for strike in strikes for fact in strike.facts)}
        for strike in strikes:
            self._widen(strike, claimed)
        return strikes

    def _widen(self, strike: Move, claimed: set[Fact]) -> None:
        """Strike all that the same argument strikes, so that it need not be made twice."""
        if not (made := strike.deduction) or len(made.facts) == len(strike.facts):
            return
        premises = strike.rests_on
        cells = () if self.tiers.traceable else (f for f in self.position if f.kind != "out")
        for deduction in made.source.deductions(premises.union(cells)):
            if deduction.why == made.why:
                more = [f for f in deduction.facts if f in made.facts and f not in claimed]
                strike.facts += more
                strike.premises.update(dict.fromkeys(more, premises))
                claimed.update(more)

    def _trace(self, move: Move, strikes: list[Fact]) -> None:
        # Cells come first, so that a strike is cited only when the board does not show enough.
        position = sorted([*self.position, *strikes], key=lambda fact: fact.kind == "out")
        reads_strikes = TECHNIQUES[move.technique].reads_berths and position[-1:] != []
        if self.tiers.traceable or (reads_strikes and position[-1].kind == "out"):
            find_premises(move, position)

    def _play_traced(self, moves: list[Move]) -> None:
        for move in moves:
            self._trace(move, [fact for strike in self.strikes for fact in strike.facts])
        strikes = self.needed_strikes(fact for move in moves for fact in move.rests_on)
        self.play([*strikes, *moves])
