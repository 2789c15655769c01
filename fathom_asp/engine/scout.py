"""Tries suppositions in bulk, to suggest which are worth writing out."""

from collections.abc import Callable, Sequence

from fathom_asp.engine.rounds import NO_SEARCH, Snapshot
from fathom_asp.engine.routes import Hop, Router
from fathom_asp.engine.solver import Lookahead, rule_text
from fathom_asp.engine.terms import stated, value
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.position import Fact, Kind
from fathom_asp.model.puzzle import Puzzle

Outcome = int | None
"""The facts that follow, as a mask of `Scout.bit`; None for a contradiction."""

_MEANINGS: dict[str, Kind] = {"ship": "ship", "water": "water", "closed": "out", "found": "ship_at"}


class Scout:
    """The techniques run to their fixpoint, on top of a snapshot."""

    def __init__(
        self, puzzle: Puzzle, files: Sequence[str], snapshot: Snapshot, deadline: Deadline
    ) -> None:
        rules = map(rule_text, ("board", "modes/closure", *files))
        cells = (fact for fact in snapshot.facts if fact.kind != "out")
        facts = (puzzle_facts(puzzle), stated("fixed", cells), snapshot.text())
        self._program = Lookahead((*rules, *facts), NO_SEARCH, deadline)
        self._suppose: dict[Fact, int] = {
            value(atom)[1]: literal
            for atom, literal in self._program.literals("suppose", 1).items()
        }
        self.bit = {fact: 1 << place for place, fact in enumerate(sorted(self._suppose))}
        masks: dict[int, int] = {}
        for predicate, kind in _MEANINGS.items():
            for atom, literal in self._program.literals(predicate, 1).items():
                if bit := self.bit.get(Fact(kind, value(atom)[1])):
                    masks[literal] = masks.get(literal, 0) | bit
        self._program.watch(masks, self._suppose.values())

    def router(self, effort: Callable[[str], int]) -> Router:
        """A router over the same ground rules. `effort` prices one step of a technique."""
        steps = {
            literal: Hop(atom[2], None if atom[1] == "impossible" else value(atom[1]))
            for atom, literal in self._program.literals("deduce", 2).items()
            if isinstance(atom, tuple)
        }
        known = {value(a)[1]: literal for a, literal in self._program.literals("known", 1).items()}
        return Router(self._program.clauses, steps, known, effort)

    def outcomes(self, base: Sequence[Fact], trials: Sequence[Fact]) -> list[Outcome]:
        """What follows from the snapshot and `base`, with each trial in turn."""
        literal = self._suppose.__getitem__
        return self._program.consequences([*map(literal, base)], [*map(literal, trials)])
