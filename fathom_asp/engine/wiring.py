"""The scout's ground program, wired up as a circuit with its lanes and routers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from fathom_asp.engine.circuit import OFF, ON, Circuit, Hop
from fathom_asp.engine.lanes import Lanes, Outcome
from fathom_asp.engine.routes import Router
from fathom_asp.engine.solver import Written, grounded
from fathom_asp.engine.terms import fact_and_why, later_fact
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import FathomError

Prices = Mapping[str, tuple[int, bool, int]]
"""By the name of a Why: its effort, whether that covers all its marks, and its tier."""
_ROUTERS_KEPT = 6


class Wired(Written):
    """It lives in the helper process: the ground rules are large, and soon dropped."""

    def __init__(
        self, deadline: Deadline, text: str, leeway: int, aspif: str, prices: Prices
    ) -> None:
        super().__init__(deadline, text, ("--const", f"leeway={leeway}"), aspif)
        later = {later_fact(atom): n for atom, n in sorted(self.literals("later", 1).items())}
        rules = Path(aspif).read_text(encoding="ascii")
        if not rules.endswith("\n0\n"):  # clingo does not notice a full disk.
            raise OSError
        circuit = Circuit(rules, later.values())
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
        self._wires = {fact: wire for wire, fact in enumerate(watched, ON + 1)}
        self._lanes = Lanes(circuit, hops, opposite, [OFF, ON, *watched.values()])
        self._router = lru_cache(_ROUTERS_KEPT)(
            lambda whim: Router(circuit, _repriced(hops, whim), opposite)
        )

    def wires(self) -> dict[str, int]:
        """Each fact's place in a state."""
        return self._wires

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


def wired(deadline: Deadline, text: str, leeway: int, prices: Prices) -> Wired:
    # The folder is made here, so that it is removed even if the helper is killed.
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            aspif = str(Path(folder, "ground.aspif"))
            return grounded(Wired, deadline, text, leeway, aspif, prices, apart=True)
    except TimeoutError:  # From the caller's own signal handler.
        raise
    except (OSError, UnicodeEncodeError):
        raise FathomError(
            "cannot write to the temporary folder: it is full or missing, or its name is not"
            " UTF-8; set TMPDIR to another"
        ) from None
