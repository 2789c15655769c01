"""A step's claims on the reader's board, and the sentence that `says` makes of them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from string import Formatter
from typing import Any

from fathom_asp.checker.board import Board, Marks
from fathom_asp.checker.claims import IMPOSSIBLE, Claim
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.terms import Named
from fathom_asp.model.geometry import Berth
from fathom_asp.model.names import listed, printable, ship_name
from fathom_asp.proofs.support import Support
from fathom_asp.proofs.wording.phrases import (
    finished_by,
    line_list,
    named,
    outcome,
    sentences,
    ship_at,
    ships_left,
)

SLOTS: dict[str, Callable[["Scene"], object]] = {}
"""The phrases that a `says` may ask for, besides the variables of its rule's Why."""


def slot(phrase: Callable[["Scene"], object]) -> Callable[["Scene"], Any]:
    SLOTS[phrase.__name__.rstrip("_")] = phrase
    return phrase


class Scene:
    """`board` is the one before the claims. Inside a case, routine arguments are `brief`."""

    def __init__(
        self, board: Board, deduction: Deduction, claims: Sequence[Claim], marks: Marks, brief: bool
    ) -> None:
        self.board, self.frame = board, board.frame
        self.deduction = deduction
        self.claims, self.marks, self.brief = claims, marks, brief
        self.fresh = 0
        """The ship cells that the same step has just marked."""
        self.repeats = False
        """Whether the sentence before is by the same technique."""
        self.listed_in: str | None = None
        """The label of an earlier step that gave the same list of alternatives."""
        self.counted_in: str | None = None
        """Likewise for the same count of homes."""

    @cached_property
    def support(self) -> Support:
        return Support(self.board, self.claims, self.frame.start)

    def main(self, *forms: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.form in forms and not claim.inside]

    def cases(self) -> list[tuple[Marks, list[Claim]]]:
        """Each supposition, with the claims inside it."""
        cases: list[tuple[Marks, list[Claim]]] = []
        for claim in self.claims:
            if claim.form == "suppose":
                cases.append((claim.supposed, []))
            elif claim.inside:
                cases[-1][1].append(claim)
        return cases

    def sentence(self) -> str:
        technique = self.deduction.technique
        values = dict(zip(technique.variables, self.deduction.subject, strict=False))
        parts = list(Formatter().parse(technique.says))
        plain = all(name is None or name in values or name == "outcome" for _, name, _, _ in parts)
        if not technique.says or not (plain or (self.claims and technique.because)):
            return self._generic()
        if technique.because.startswith("after") and self.cases():
            return self._aftermath()
        text = ""
        for literal, name, spec, _ in parts:
            text += printable(literal)
            if name is not None:
                text += (
                    self._phrase(values[name], spec) if name in values else str(SLOTS[name](self))
                )
        return sentences(text)

    def _aftermath(self) -> str:
        """The technique's sentence is about the board that one ship or mark would make."""
        [(way, inner)], frame = self.cases(), self.frame
        claims = [claim._replace(inside=False) for claim in inner]
        flaw = Scene(
            self.board.marked(way), self.deduction, claims, IMPOSSIBLE, self.brief
        ).sentence()
        lines, after = self.support.strained, self.board.marked(way)
        verb = "counts towards" if any(map(after.need, lines)) else "fills"
        effects = [f"{verb} {line_list(lines)}"] * bool(lines)
        if self.marks.struck:
            mark = ship_at(frame, self.marks.struck)
        else:
            mark = f"{'a ship' if way.ship else 'water'} at {named(frame, way.ship or way.water)}"
            effects += [f"finishes {made}" for made in [finished_by(self.board, way)] if made]
        which = f", which {' and '.join(effects)}" * bool(effects)
        return f"Picture {mark}{which}. {flaw} So {outcome_(self)}."

    def _generic(self) -> str:
        about = listed(self._phrase(part, "") for part in self.deduction.subject)
        result = "this position is impossible" if self.marks.impossible else outcome_(self)
        return f"By this rule{f', applied to {about}' * bool(about)}, {result}."

    def _phrase(self, value: object, spec: str | None) -> str:
        if spec == "ship" and isinstance(value, Berth | int):
            return ship_name(value.length if isinstance(value, Berth) else value)
        if isinstance(value, Named):
            if value.name == "lengths" and self.deduction.technique.because and self.main("term"):
                return ships_left(self.board, self.main("term")[0].lengths)
            return printable(f"{value.name}({', '.join(self._phrase(p, '') for p in value.parts)})")
        return printable(str(value))


@slot
def outcome_(scene: Scene) -> str:
    return outcome(scene.frame, scene.marks)
