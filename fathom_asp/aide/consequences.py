"""What follows from a list of statements, kept stage by stage so that one more costs little."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fathom_asp.aide.answers import Argument
from fathom_asp.aide.reasoning import STATED, Reasoner
from fathom_asp.aide.statements import Statement, plain_fact, readings
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.position import Fact
from fathom_asp.model.puzzle import SHAPES
from fathom_asp.proofs.explanation import Focus, Step
from fathom_asp.proofs.moves import Move

_STAGES_KEPT = 40


class _Clash(NamedTuple):
    """A mark that facts already on the board rule out."""

    statement: Statement
    cell: Cell
    against: list[Fact]


@dataclass
class Stage:
    """The cell facts after some statements, and every move from the givens to them.

    The stage's own moves begin at `first`, from the facts `before`.
    """

    statements: tuple[Statement, ...]
    facts: set[Fact]
    before: frozenset[Fact]
    moves: list[Move] = field(default_factory=list)
    first: int = 0
    clash: _Clash | None = None
    interrupted: bool = False
    said_by: dict[Move, Statement] = field(default_factory=dict)

    @property
    def broken(self) -> bool:
        return bool(self.clash or (self.moves and self.moves[-1].is_contradiction))

    def play(self, move: Move) -> None:
        self.moves.append(move)
        self.facts.update(fact for fact in move.facts if fact.kind != "out")


def bare_stage(reasoner: Reasoner) -> Stage:
    """The givens, with no rule applied."""
    return Stage((), set(reasoner.givens), reasoner.givens)


class Consequences:
    """The rules of one level, applied to statements."""

    def __init__(self, reasoner: Reasoner, level: str) -> None:
        self._reasoner = reasoner
        self._level = level
        self._bare = bare_stage(reasoner)
        self._stages: list[Stage] = []

    @property
    def opening(self) -> Stage:
        """What follows from the givens alone."""
        if not self._stages:
            self._stages.append(self._extended(self._bare, ()))
        return self._stages[0]

    def of(self, statements: tuple[Statement, ...]) -> Stage:
        if self.opening.statements == statements:
            return self.opening
        stages = self._stages
        while stages[-1].statements != statements[: len(stages[-1].statements)]:
            stages.pop()
        if stages[-1].statements != statements:
            stages.append(self._extended(stages[-1], statements))
            del stages[1:-_STAGES_KEPT]
        return stages[-1]

    def _extended(self, old: Stage, statements: tuple[Statement, ...]) -> Stage:
        stage = Stage(
            statements,
            set(old.facts),
            frozenset(old.facts),
            [*old.moves],
            len(old.moves),
            old.clash,
            said_by=dict(old.said_by),
        )
        for statement in statements[len(old.statements) :]:
            for cell, symbol in statement.marks.items():
                self._take(stage, statement, cell, [[plain_fact(cell, symbol)]])
        try:
            self._spell_out_pieces(stage)
            while not stage.broken:
                for step in self._reasoner.moves(self._level, stage.facts):
                    for move in step:
                        stage.play(move)
                if not self._spell_out_pieces(stage):
                    break
        except OutOfTime:
            stage.interrupted = True
        return stage

    def _spell_out_pieces(self, stage: Stage) -> bool:
        """Add what the marked pieces say of their neighbours, and say whether that was anything."""
        played = len(stage.moves)
        for statement in stage.statements:
            for cell, symbol in statement.marks.items():
                if symbol in SHAPES:
                    self._take(
                        stage, statement, cell, readings(self._reasoner.puzzle, cell, symbol)
                    )
        return len(stage.moves) > played

    def _take(self, stage: Stage, statement: Statement, cell: Cell, ways: list[list[Fact]]) -> None:
        """State the one way that the board leaves for a mark to be true, if it leaves just one."""
        if stage.broken:
            return
        blocks = [[fact.opposite for fact in way if fact.opposite in stage.facts] for way in ways]
        against = [block[0] for block in blocks if block]
        if len(against) == len(ways):
            stage.clash = _Clash(statement, cell, against)
        elif len(against) == len(ways) - 1:
            new = [fact for fact in ways[blocks.index([])] if fact not in stage.facts]
            if new:
                stage.play(move := self._reasoner.stated(stage.facts, new, against))
                stage.said_by[move] = statement

    def why(self, stage: Stage, goals: list[Fact]) -> Argument:
        """The steps from the givens and the statements to some facts of the stage."""
        moves = [move for move in stage.moves if not move.is_contradiction]
        return self._argument(stage, self._reasoner.givens, moves, goals)

    def contradiction(self, stage: Stage) -> Argument:
        """The chain that ends a broken stage, and the statements that it rests on."""
        if stage.clash:
            chain = self.why(stage, stage.clash.against)
            blamed = {*chain.statements, stage.clash.statement}
            return replace(
                chain,
                steps=(*chain.steps, _clash_step(stage.clash, str(len(chain.steps) + 1))),
                statements=tuple(said for said in stage.statements if said in blamed),
            )
        # What the givens alone force is beyond doubt, and would only lengthen the chain.
        sure = self._bare if self.opening.broken else self.opening
        return self._argument(stage, frozenset(sure.facts), stage.moves[len(sure.moves) :], [])

    def _argument(
        self, stage: Stage, start: frozenset[Fact], moves: list[Move], goals: list[Fact]
    ) -> Argument:
        kept = self._reasoner.traced(start, moves, goals)
        used = {stage.said_by[move] for move in kept if move.technique == STATED}
        rested_on = tuple(said for said in stage.statements if said in used)
        board, steps = self._reasoner.worded(start, kept)
        if not all(step.claims or step.cases for step in steps):
            # The reader sees every statement from the first, which may spoil an early step.
            with suppress(OutOfTime):
                again = self._reasoner.rederived(self._level, start, kept, goals)
                board, steps = self._reasoner.worded(start, again)
        return Argument("", board, steps, rested_on)


def _clash_step(clash: _Clash, label: str) -> Step:
    name = PIECE_NAMES[clash.statement.marks[clash.cell]]
    shown = " and ".join(f"{fact.subject} is {fact.kind}" for fact in clash.against)
    if not clash.against:
        text = f"The ship with your {name} at {clash.cell} would run off the board."
    elif clash.against[0].subject == clash.cell:
        text = f"{shown}, and you have marked it {name}."
    else:
        text = f"{shown}, which does not fit your {name} at {clash.cell}."
    cells = {clash.cell, *(f.subject for f in clash.against if isinstance(f.subject, Cell))}
    focus = Focus(cells=tuple(sorted(cells)))
    return Step(label, "contradiction", "Contradiction", "basic", text, evidence=focus)
