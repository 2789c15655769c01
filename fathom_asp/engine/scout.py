"""Tries suppositions in bulk, to suggest which are worth writing out."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from fathom_asp.engine.circuit import OFF, ON, Circuit, Hop
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.lanes import Lanes, Outcome
from fathom_asp.engine.rounds import Decoder, Deduction
from fathom_asp.engine.routes import Router
from fathom_asp.engine.solver import Written, grounded
from fathom_asp.engine.terms import fact_and_why, later_fact, position_text, value
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Fact, Position, facts_of

_LEEWAY = 1
_MOST_WITH_LEEWAY = 400
"""Past so many berths, or cells, setting berths against each other costs more than it finds."""


class _Wired(Written):
    """It lives in the helper process: the ground rules are large, and soon dropped."""

    def __init__(
        self,
        deadline: Deadline,
        text: str,
        leeway: int,
        aspif: str,
        prices: Mapping[str, tuple[int, bool, int]],
    ) -> None:
        super().__init__(deadline, text, ("--const", f"leeway={leeway}"), aspif)
        later = {later_fact(atom): n for atom, n in sorted(self.literals("later", 1).items())}
        circuit = Circuit(Path(aspif).read_text(encoding="ascii"), later.values())
        marks = {fact: circuit.wire(literal) for fact, literal in later.items()}
        opposite = {n: marks["water" + m[4:]] for m, n in marks.items() if m[:4] == "ship"}
        opposite |= {water: ship for ship, water in opposite.items()}
        hops = []
        for atom, literal in self.literals("deduce", 2).items():
            fact, why = fact_and_why(atom)
            if (fact in marks or fact == "impossible") and (wire := circuit.wire(literal)):
                hops.append(Hop(atom, wire, marks.get(fact, OFF), why, *prices[why.split("(")[0]]))
        # A state shows a berth as out however it was closed, and also the berths that are filled.
        watched = dict(marks)
        for predicate, kind in (("closed", "out"), ("found", "placed")):
            for atom, literal in self.literals(predicate, 1).items():
                watched[kind + atom.removeprefix(predicate)] = circuit.wire(literal)
        self._facts = [*watched]
        self._lanes = Lanes(circuit, hops, opposite, [OFF, ON, *watched.values()])
        self._router = cache(lambda whim: Router(circuit, _repriced(hops, whim), opposite))

    def facts(self) -> list[str]:
        return self._facts

    def follow(self, starts: Sequence[int], goals: Sequence[int]) -> list[Outcome]:
        return self._lanes.follow(starts, goals)

    def route(self, shown: frozenset[int], goals: frozenset[int], whim: int) -> list[str]:
        return self._router(whim).route(shown, goals)

    def offers(self, shown: frozenset[int]) -> list[str]:
        return self._router(0).offers(shown)


def _repriced(hops: Sequence[Hop], whim: int) -> Sequence[Hop]:
    """Prices are only estimates, so a route that is found with others may read better."""
    if not whim:
        return hops
    dice = Random(whim)
    factors = {why: dice.uniform(0.5, 1.5) for why in sorted({hop.why for hop in hops})}
    return [hop._replace(effort=max(1, round(hop.effort * factors[hop.why]))) for hop in hops]


def _tier(technique: Technique) -> int:
    if technique.level == "basic":
        return 0
    return 1 if technique.level == "placement" or technique.contradiction else 2


class Scout:
    """The lasting techniques, run to their fixpoint on top of a board.

    It also finds the cheapest route to what follows, by each technique's `effort`. `bit` gives each
    fact's place in a state.
    """

    def __init__(self, tiers: Tiers, board: Position, effort: Callable[[Technique], int]) -> None:
        self.board = board
        lasting = [technique for technique in tiers.rulebook if "lasting" in technique.traits]
        self._decoder = Decoder(board.frame, lasting, tiers.deadline)
        size = max(len(board.all_berths()), board.frame.all.bit_count())
        leeway = _LEEWAY if size <= _MOST_WITH_LEEWAY else 0
        text = tiers.rulebook.program(lasting, "berths", "engine/later", "engine/scout")
        text += puzzle_facts(tiers.puzzle) + position_text(board)
        prices = {
            t.key.replace("-", "_"): (effort(t), "bookkeeping" in t.traits, _tier(t))
            for t in lasting
        }
        # The folder is made here, so that it is removed even if the helper is killed.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            aspif = str(Path(folder, "ground.aspif"))
            self._program = grounded(
                _Wired, tiers.deadline, text, leeway, aspif, prices, apart=True
            )
        names = self._program.facts()
        facts = (Fact(term.name, board.frame.bits_of(*term.parts)) for term in map(value, names))
        self._wires = {fact: wire for wire, fact in enumerate(facts, ON + 1)}
        self.bit = {fact: 1 << wire for fact, wire in self._wires.items()}

    def mask(self, marks: Marks) -> int:
        return sum(1 << wire for wire in self._known(marks))

    def outcomes(self, starts: Sequence[int], goals: Marks) -> list[Outcome]:
        """Where each `mask` of marks leads."""
        return self._program.follow(starts, sorted(self._known(goals)))

    def route(self, shown: Marks, goals: Marks, whim: int = 0) -> list[Deduction]:
        """From some marks to a contradiction, or else to each of the goals that follows.

        Each `whim` but 0 prices the steps a little differently.
        """
        atoms = self._program.route(self._known(shown), self._known(goals), whim)
        return [self._decoder.deductions([atom])[0] for atom in atoms]

    def offers(self, shown: Marks) -> list[Deduction]:
        """One round of the lasting techniques, which needs no grounding of its own."""
        return self._decoder.deductions(self._program.offers(self._known(shown)))

    def _known(self, marks: Marks) -> frozenset[int]:
        """The marks as wires. Those of the scout's own board need no saying."""
        return frozenset(self._wires[fact] for fact in facts_of(marks) if fact in self._wires)
