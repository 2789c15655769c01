"""Tries suppositions in bulk, to suggest which are worth writing out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import NO_SEARCH, Decoder, Deduction, fact_and_why, later_fact
from fathom_asp.engine.routes import Hop, Router
from fathom_asp.engine.solver import Lookahead, grounded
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

    Its `router` finds the cheapest way to what follows, by each technique's `effort`.
    """

    def __init__(self, tiers: Tiers, board: Position, effort: Callable[[Technique], int]) -> None:
        self.board = board
        lasting = [technique for technique in tiers.rulebook if "lasting" in technique.traits]
        self._decoder = Decoder(board.frame, lasting)
        leeway = _LEEWAY if len(board.all_berths()) <= _MOST_BERTHS_WITH_LEEWAY else 0
        text = tiers.rulebook.program(lasting, "berths", "engine/later", "engine/scout")
        text += puzzle_facts(tiers.puzzle) + position_text(board)
        options = (*NO_SEARCH, "--const", f"leeway={leeway}")
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            aspif = Path(folder, "ground.aspif")
            self._program = program = grounded(
                Lookahead, tiers.deadline, text, options, str(aspif), apart=True
            )
            self._watch()
            rules = aspif.read_text(encoding="ascii")
        self._literals = self._facts("later")
        self._atoms = {literal: atom for atom, literal in program.literals("deduce", 2).items()}
        opposites = {
            literal: self._literals[fact.opposite]
            for fact, literal in self._literals.items()
            if fact.kind != "out"
        }
        self.router = Router(rules, self._hops(lasting, effort), opposites)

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

    def _hops(self, lasting: list[Technique], effort: Callable[[Technique], int]) -> dict[int, Hop]:
        marks = {later_fact(a): n for a, n in self._program.literals("later", 1).items()}
        marks["impossible"] = 0
        prices = {t.key.replace("-", "_"): (effort(t), "bookkeeping" in t.traits) for t in lasting}
        halves = ((literal, *fact_and_why(atom)) for literal, atom in self._atoms.items())
        return {
            literal: Hop(why, *prices[why.partition("(")[0]], marks[fact])
            for literal, fact, why in halves
            if fact in marks
        }

    def outcomes(self, base: Sequence[Fact], trials: Sequence[Fact]) -> list[Outcome]:
        """What follows from the board and `base`, with each trial in turn."""
        literal = self._supposals.__getitem__
        return self._program.consequences([*map(literal, base)], [*map(literal, trials)])

    def outcome(self, base: Sequence[Fact]) -> Outcome:
        return self._program.consequences([self._supposals[f] for f in base], [self._idle])[0]

    def literal(self, fact: Fact | None) -> int:
        """A goal for the router; None is a contradiction."""
        return self._literals[fact] if fact else 0

    def literals(self, marks: Marks) -> list[int]:
        """The marks as the router knows them. Those of the scout's own board need no saying."""
        return [self._literals[fact] for fact in facts_of(marks) if fact in self._literals]

    def shown(self, board: Position) -> frozenset[int]:
        return frozenset(self.literals(board.marks - self.board.marks))

    def deductions(self, hops: list[int]) -> list[Deduction]:
        return [self._decoder.deductions([self._atoms[hop]])[0] for hop in hops]
