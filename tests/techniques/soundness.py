"""Hold what the rules offer against the enumerator's solutions."""

from collections import Counter

from fathom_asp.engine.tiers import BERTHS, TIERS, Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.geometry import runs
from fathom_asp.model.position import Fact, cells_of, grid_facts
from fathom_asp.proofs.direct import find_premises, gather_evidence
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.narration import narrate
from tests.enumerator import solutions
from tests.strategies import random_puzzle

# A wrong deduction nearly always fails in one of the first few hundred solutions.
_ENOUGH = 300


class Truth:
    """The solutions of a puzzle, each as the facts that it refutes."""

    def __init__(self, puzzle, limit=_ENOUGH):
        self.grids = solutions(puzzle, limit)
        self._refuted = []
        for grid in self.grids:
            facts = grid_facts(grid)
            ships = (Fact("out", berth) for berth in runs(cells_of(facts, "ship")))
            self._refuted.append({*(fact.opposite for fact in facts), *ships})

    def count(self, position):
        return sum(refuted.isdisjoint(position) for refuted in self._refuted)

    def follows(self, facts, position):
        """Whether all solutions of the position have these facts. No facts: it has none."""
        fitting = [refuted for refuted in self._refuted if refuted.isdisjoint(position)]
        return all(refuted.isdisjoint(facts) for refuted in fitting) if facts else not fitting


def new_tiers(puzzle, traceable=False):
    return Tiers(puzzle, "expert", Deadline(None), traceable=traceable)


def ambiguous_puzzle(rng):
    """A crowded small board with several solutions, an odd fleet and maybe hidden tallies."""
    while True:
        longest, reveal = rng.choice([2, 3, 4, 4, 5]), rng.choice([0, 0.05])
        puzzle = random_puzzle(rng, sides=(4, 7), ships=(3, 8), longest=longest, reveal=reveal)
        if len(solutions(puzzle, 2)) > 1:
            return puzzle


def all_offers(puzzle, position):
    """Each fact that some tier offers, with the key of its technique."""
    tiers = new_tiers(puzzle)
    tiers.settle(position)
    offered = (d for number in range(len(TIERS)) for d in tiers.deductions(number, position))
    return {(deduction.technique, fact) for deduction in offered for fact in deduction.facts}


def told(deduction, position, tiers):
    """The step that a reader would get for a deduction."""
    move = Move.of(deduction, deduction.facts)
    find_premises(move, sorted(position, key=lambda fact: fact.kind == "out"))
    gather_evidence(move, position, tiers)
    [step] = narrate(tiers.puzzle, position, [move])
    return step


def revealed(rng, puzzle, grid, share):
    """The givens, and a share of one solution's other cells."""
    return {*grid_facts(puzzle.grid), *(f for f in grid_facts(grid) if rng.random() < share)}


def played(tiers, position, last_tier):
    """The position once the tiers up to `last_tier` have nothing more to say."""
    position, number = set(position), 0
    while number <= last_tier:
        tiers.settle(position)
        facts = {f for deduction in tiers.deductions(number, position) for f in deduction.facts}
        position |= facts
        number = 0 if facts else number + 1
    return position


def check_position(truth, tiers, number, position):
    """Check all that one tier offers, and return it."""
    offered = tiers.deductions(number, position)
    for deduction in offered:
        assert truth.follows(deduction.facts, position), (tiers.puzzle, position, deduction)
    return offered


def check_premises(truth, deduction, position):
    """The facts that a step cites must be enough for it on their own."""
    ordered = sorted(position, key=lambda fact: (fact.kind == "out", fact))
    for fact in deduction.facts[:1] + deduction.facts[1:][-1:]:
        premises = deduction.source.premises(deduction.why, fact, ordered)
        assert truth.follows([fact], premises), (position, deduction, fact, premises)


def check_puzzle(rng, puzzle, traceable):
    """Ask every tier about positions of a puzzle: its snapshot, and others that it never saw.

    Return how often each technique fired where there were several solutions.
    """
    truth = Truth(puzzle)
    grid = rng.choice(truth.grids)
    tiers = new_tiers(puzzle, traceable)
    snapshot = revealed(rng, puzzle, grid, rng.choice([0, 0.1, 0.3]))
    snapshot = played(tiers, snapshot, rng.choice([-1, 0, BERTHS]))
    tiers.settle(snapshot)
    strikes = (Fact("out", berth) for berth in sorted(tiers.snapshot().open))
    snapshot |= {fact for fact in strikes if rng.random() < 0.1 and fact.holds_in(grid)}
    tiers.settle(snapshot)

    positions = [snapshot, {fact for fact in snapshot if fact.kind != "out"}]
    positions += [snapshot | revealed(rng, puzzle, grid, share) for share in (0.1, 0.4)]
    if traceable:
        givens = set(grid_facts(puzzle.grid))
        positions.append(givens | {fact for fact in sorted(snapshot) if rng.random() < 0.8})
        positions.append(revealed(rng, puzzle, rng.choice(truth.grids), 0.4))

    fired = Counter()
    for number in range(len(TIERS)):
        for position in positions:
            offered = check_position(truth, tiers, number, position)
            if truth.count(position) > 1:
                fired.update(deduction.technique for deduction in offered)
            if position is snapshot:
                for deduction in {d.technique: d for d in offered}.values():
                    assert told(deduction, position, tiers).text
                    if traceable:
                        check_premises(truth, deduction, position)
    return fired
