"""Tries suppositions in bulk, to suggest which are worth writing out."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from fathom_asp.checker.board import Board, Frame, Marks, bits
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import NO_SEARCH, Decoder, Deduction
from fathom_asp.engine.routes import Router
from fathom_asp.engine.solver import Lookahead, Term, parsed
from fathom_asp.engine.terms import bits_of, position_text, value
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.facts import puzzle_facts

Kind = Literal["ship", "water", "out", "placed"]

Outcome = int | None
"""All that follows, as a mask of `Scout.bit`; None for a contradiction."""

_LEEWAY = 2
_DEDUCE = re.compile(r"deduce\((impossible|\w+\(.*?\)\)),([a-z].*)\)")

_OPPOSITE: dict[Kind, Kind] = {"ship": "water", "water": "ship", "out": "placed", "placed": "out"}
_MEANINGS: dict[str, Kind] = {"ship": "ship", "water": "water", "closed": "out", "found": "placed"}


class Guess(NamedTuple):
    """A cell is ship or water; or a berth is struck out, or has a ship placed on it."""

    kind: Kind
    cells: int

    @property
    def opposite(self) -> "Guess":
        return Guess(_OPPOSITE[self.kind], self.cells)

    def marks(self, frame: Frame) -> Marks:
        """With the water that a ship cell or a whole ship brings."""
        if self.kind == "out":
            return Marks(struck=frozenset([self.cells]))
        if self.kind == "water":
            return Marks(water=self.cells)
        return Marks(self.cells, (frame.corners if self.kind == "ship" else frame.ring)(self.cells))


def guesses(marks: Marks) -> Iterator[Guess]:
    yield from (Guess("ship", cell) for cell in bits(marks.ship))
    yield from (Guess("water", cell) for cell in bits(marks.water))
    yield from (Guess("out", berth) for berth in marks.struck)


class Scout:
    """The lasting techniques, run to their fixpoint on top of a board."""

    def __init__(self, tiers: Tiers, board: Board) -> None:
        self.board = board
        self._lasting = lasting = [
            technique for technique in tiers.rulebook if "lasting" in technique.traits
        ]
        # Past this, setting berths against each other costs more than it is likely to find.
        leeway = _LEEWAY if len(board.all_berths()) <= 400 else 0
        texts = tiers.rulebook.program(lasting, "berths", "engine/later", "engine/scout")
        texts += [puzzle_facts(tiers.puzzle), position_text(board)]
        options = (*NO_SEARCH, "--const", f"leeway={leeway}")
        self._program = Lookahead(texts, options, tiers.deadline)
        self._decoder = Decoder(board.frame, lasting)
        self._literals, self._supposals = (
            {self._guess(*atom[1]): literal for atom, literal in self._atoms(name).items()}
            for name in ("later", "suppose")
        )
        self.bit = {guess: 1 << place for place, guess in enumerate(sorted(self._supposals))}
        masks: dict[int, int] = {}
        for predicate, kind in _MEANINGS.items():
            for atom, literal in self._atoms(predicate).items():
                subject = value(atom[1])
                if bit := self.bit.get(Guess(kind, bits_of(board.frame, subject))):
                    masks[literal] = masks.get(literal, 0) | bit
        [self._idle] = self._program.literals("idle", 0).values()
        self._program.watch(masks, [*self._supposals.values(), self._idle])

    def _atoms(self, name: str, arity: int = 1) -> dict[Any, int]:
        return self._program.literals(name, arity)

    def _guess(self, kind: Kind, subject: Term) -> Guess:
        return Guess(kind, bits_of(self.board.frame, value(subject)))

    def outcomes(self, base: Sequence[Guess], trials: Sequence[Guess]) -> list[Outcome]:
        """What follows from the board and `base`, with each trial in turn."""
        literal = self._supposals.__getitem__
        return self._program.consequences([*map(literal, base)], [*map(literal, trials)])

    def outcome(self, base: Sequence[Guess]) -> Outcome:
        return self._program.consequences([self._supposals[g] for g in base], [self._idle])[0]

    def literal(self, guess: Guess) -> int:
        return self._literals[guess]

    def literals(self, marks: Marks) -> list[int]:
        """The marks as the router knows them. Those of the scout's own board need no saying."""
        return [self._literals[guess] for guess in guesses(marks) if guess in self._literals]

    def shown(self, board: Board) -> frozenset[int]:
        ship, water = board.ship & self.board.blank, board.water & self.board.blank
        return frozenset(self.literals(Marks(ship, water, board.struck)))

    def deduction(self, hop: int) -> Deduction:
        fact, why = self._hops[hop]
        return self._decoder.deduction(parsed(why), [parsed(fact)])

    @cached_property
    def _hops(self) -> dict[int, tuple[str, str]]:
        atoms = (
            (n, _DEDUCE.fullmatch(text)) for n, text in self._program.texts("deduce", 2).items()
        )
        return {literal: (atom[1], atom[2]) for literal, atom in atoms if atom}

    @cached_property
    def router(self) -> Router:
        """A router over the same ground rules. Its costs are about two words each."""
        results = {
            text[len("later(") : -1]: n for n, text in self._program.texts("later", 1).items()
        }
        results["impossible"] = 0
        efforts = {
            t.key.replace("-", "_"): (_effort(t), "bookkeeping" in t.traits) for t in self._lasting
        }
        hops = {
            literal: (why, *efforts[why.partition("(")[0]], results[fact])
            for literal, (fact, why) in self._hops.items()
            if fact in results
        }
        opposites = {
            literal: self._literals[guess.opposite]
            for guess, literal in self._literals.items()
            if guess.kind in ("ship", "water")
        }
        return Router(self._program.clauses, hops, opposites)


def _effort(technique: Technique) -> int:
    """Half the words that a step takes, going by the technique's own example."""
    if "bookkeeping" in technique.traits:
        return 2
    words = len(technique.reads.split()) or 20
    return round(1 + words / 2 + 4 * ("{options}" in technique.says) + technique.weight / 4)
