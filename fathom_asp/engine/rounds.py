"""One grounding of some techniques, asked again and again what follows from a position."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fathom_asp.engine.solver import Program, Term, rule_text
from fathom_asp.engine.terms import stated, technique_of, value
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import Puzzle

# Assumptions decide everything, so the solver's preparations for a search would be wasted.
NO_SEARCH = ("--eq=0", "--supp-models", "--heuristic=none", "--trans-ext=no")

Evidence = dict[Any, list[Any]]
"""For each subject of evidence/2, its items in order. `open` and `found` list berths."""


class Snapshot(NamedTuple):
    """A position, with the berths that it leaves open and the ships that it shows finished."""

    facts: frozenset[Fact]
    open: frozenset[Berth] = frozenset()
    found: frozenset[Berth] = frozenset()

    def text(self) -> str:
        berths = [("open", b) for b in self.open] + [("found", b) for b in self.found]
        return stated("was", [*(fact for fact in self.facts if fact.kind != "out"), *berths])


@dataclass(eq=False)
class Deduction:
    """What one technique concludes about one subject. With no facts, it is a contradiction."""

    technique: str
    subject: tuple[Any, ...]
    facts: list[Fact]
    source: "Round" = field(repr=False)
    why: Term = field(repr=False)


class Round:
    """Rule files grounded for one puzzle. Positions must include the `fixed` facts."""

    def __init__(
        self,
        puzzle: Puzzle,
        files: Sequence[str],
        fixed: Collection[Fact],
        snapshot: Snapshot,
        deadline: Deadline,
    ) -> None:
        self.snapshot = snapshot
        rules = map(rule_text, ("board", "modes/round", *files))
        facts = (puzzle_facts(puzzle), stated("fixed", fixed), snapshot.text())
        self._program = Program((*rules, *facts), NO_SEARCH, deadline)
        known = self._program.literals("known", 1)
        self._terms: dict[Fact, Term] = {}
        self._literals: dict[Fact, int] = {}
        for atom, literal in known.items():
            assert isinstance(atom, tuple)
            self._terms[value(atom[1])] = atom[1]
            self._literals[value(atom[1])] = literal
        self._offers = self._program.literal(("ask", "offers"))
        self._evidence = self._program.literal(("ask", "evidence"))
        self._last: tuple[list[int], list[Term]] = ([], [])

    def _assumptions(self, position: Collection[Fact]) -> list[int]:
        return [lit if fact in position else -lit for fact, lit in self._literals.items()]

    def deductions(self, position: Collection[Fact]) -> list[Deduction]:
        """Everything new that follows in one step, in an order that never varies."""
        offered: dict[Term, list[Fact]] = defaultdict(list)
        for atom in self._offered(position):
            if isinstance(atom, tuple):
                _, fact, why = atom
                offered[why] += [] if fact == "impossible" else [value(fact)]
        deductions = []
        for why, facts in offered.items():
            subject = value(why)[1:] if isinstance(why, tuple) else ()
            deductions.append(Deduction(technique_of(why), subject, sorted(facts), self, why))
        return sorted(deductions, key=lambda deduction: (deduction.technique, deduction.subject))

    def outgrown(self, position: Collection[Fact]) -> bool:
        """Whether a grounding on a newer snapshot might offer more."""
        return "outgrown" in self._offered(position)

    def _offered(self, position: Collection[Fact]) -> list[Term]:
        assumptions = [self._offers, -self._evidence, *self._assumptions(position)]
        if assumptions != self._last[0]:
            self._last = (assumptions, self._program.model(assumptions))
        return self._last[1]

    def evidence(self, position: Collection[Fact]) -> Evidence:
        """What the rules have to show for this position."""
        evidence: Evidence = defaultdict(list)
        for atom in self._program.model(
            [-self._offers, self._evidence, *self._assumptions(position)]
        ):
            _, subject, item = value(atom)
            evidence[subject].append(item)
        for subject, items in evidence.items():
            items.sort(key=None if subject in ("open", "found") else repr)
        return evidence

    def premises(self, why: Term, fact: Fact | None, position: Iterable[Fact]) -> set[Fact]:
        """Facts of the position that are enough for a deduction. Earlier ones are preferred.

        The deduction is then on offer in every position between those facts and the whole.
        """
        held = {self._literals[f]: f for f in position if f in self._literals}
        absent = [-literal for literal in self._literals.values() if literal not in held]
        goal = self._program.literal(("offer", self._terms[fact] if fact else "impossible", why))
        return {
            held[lit]
            for lit in self._program.core([*absent, *held, -goal, self._offers])
            if lit in held
        }
