"""Tries suppositions in bulk, to suggest which are worth writing out."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import NO_SEARCH, Decoder, Deduction
from fathom_asp.engine.routes import Route, Router
from fathom_asp.engine.solver import grounded
from fathom_asp.engine.terms import position_text, value
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.marks import Marks
from fathom_asp.model.position import Fact, Kind, Position, facts_of

Outcome = int | None
"""All that follows, as a mask of `Scout.bit`; None for a contradiction."""

_LEEWAY = 2
_MOST_BERTHS_WITH_LEEWAY = 400
"""Past this, setting berths against each other costs more than it is likely to find."""
_MEANINGS: dict[str, Kind] = {"ship": "ship", "water": "water", "closed": "out", "found": "placed"}


class Scout:
    """The lasting techniques, run to their fixpoint on top of a board.

    It also finds the cheapest route to what follows, by each technique's `effort`.
    """

    def __init__(self, tiers: Tiers, board: Position, effort: Callable[[Technique], int]) -> None:
        self.board = board
        lasting = [technique for technique in tiers.rulebook if "lasting" in technique.traits]
        self._decoder = Decoder(board.frame, lasting, tiers.deadline)
        leeway = _LEEWAY if len(board.all_berths()) <= _MOST_BERTHS_WITH_LEEWAY else 0
        text = tiers.rulebook.program(lasting, "berths", "engine/later", "engine/scout")
        text += puzzle_facts(tiers.puzzle) + position_text(board)
        options = (*NO_SEARCH, "--const", f"leeway={leeway}")
        prices = {t.key.replace("-", "_"): (effort(t), "bookkeeping" in t.traits) for t in lasting}
        # The folder is made here, so that it is removed even if the helper is killed.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            aspif = str(Path(folder, "ground.aspif"))
            self._program = grounded(Router, tiers.deadline, text, options, aspif, apart=True)
            self._watch()
            self._program.wire(aspif, prices)
        self._literals = self._facts("later")

    def _facts(self, predicate: str) -> dict[Fact, int]:
        """The literal of each later(Fact), or of each suppose(Fact)."""
        terms = ((value(a).parts[0], n) for a, n in self._program.literals(predicate, 1).items())
        return {Fact(term.name, self.board.frame.bits_of(*term.parts)): n for term, n in terms}

    def _watch(self) -> None:
        self._supposals = self._facts("suppose")
        self.bit = {fact: 1 << place for place, fact in enumerate(sorted(self._supposals))}
        masks: dict[int, int] = {}
        for predicate, kind in _MEANINGS.items():
            for atom, literal in self._program.literals(predicate, 1).items():
                if bit := self.bit.get(Fact(kind, self.board.frame.bits_of(*value(atom).parts))):
                    masks[literal] = masks.get(literal, 0) | bit
        [self._idle] = self._program.literals("idle", 0).values()
        self._program.watch(masks, [*self._supposals.values(), self._idle])

    def outcomes(self, base: Sequence[Fact], trials: Sequence[Fact]) -> list[Outcome]:
        """What follows from the board and `base`, with each trial in turn."""
        literal = self._supposals.__getitem__
        return self._program.consequences([*map(literal, base)], [*map(literal, trials)])

    def outcome(self, base: Sequence[Fact]) -> Outcome:
        return self._program.consequences([self._supposals[f] for f in base], [self._idle])[0]

    def route(
        self, shown: Marks, fact: Fact | None, goal: Fact | None, limit: float = math.inf
    ) -> Route | None:
        """From marks that are `shown` and perhaps a supposed fact, to a goal or a contradiction."""
        supposed = self._known(self.board.frame.supposing(fact) if fact else Marks())
        target = self._literals[goal] if goal else 0
        return self._program.route(self._known(shown), sorted(supposed), target, limit)

    def way_home(self, shown: Marks) -> Route:
        """From these marks to every ship cell that follows."""
        return self._program.onward(self._known(shown), self._known(Marks(self.board.blank)))

    def _known(self, marks: Marks) -> frozenset[int]:
        """The marks as the router knows them. Those of the scout's own board need no saying."""
        return frozenset(self._literals[fact] for fact in facts_of(marks) if fact in self._literals)

    def deductions(self, route: Route | None) -> list[Deduction]:
        """The steps of a route that do not depend on its supposition, in an order that works."""
        atoms = self._program.atoms(route.unsupposed()) if route else []
        return [self._decoder.deductions([atom])[0] for atom in atoms]
