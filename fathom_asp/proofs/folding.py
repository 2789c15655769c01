"""Decide which moves are told together as one step."""

from collections.abc import Sequence

from fathom_asp.model.geometry import Berth
from fathom_asp.model.position import Fact
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.wording import TECHNIQUES

Paragraph = list[list[Move]]
"""The moves of one step, a sentence's worth at a time: its own first, then the routine water."""


def paragraphs(moves: Sequence[Move], in_case: bool) -> list[Paragraph]:
    opening: list[Move] = []
    steps: list[Paragraph] = []
    origin: dict[Fact, Paragraph] = {}
    for move in moves:
        host = steps[-1] if steps else None
        if move.technique == "corners":
            # Corner water rests on its ship cell alone, so it can go wherever that went.
            ship = Fact("ship", move.subject[0])
            if in_case and ship not in origin:
                opening.append(move)
                continue
            host = origin.get(ship, host)
        if host and _same_sentence(host[-1], move):
            host[-1].append(move)
        elif host and not move.branches and TECHNIQUES[move.technique].routine:
            host.append([move])
        else:
            steps.append(host := [[move]])
        origin.update(dict.fromkeys(move.facts, host))
    return [[opening], *steps] if opening else steps


def _same_sentence(group: list[Move], move: Move) -> bool:
    if group[0].technique != move.technique:
        return False
    if any(not move.rests_on.isdisjoint(earlier.facts) for earlier in group):
        return False
    if move.branches:
        first, this = (m.branches[0].supposition.subject for m in (group[0], move))
        return isinstance(first, Berth) and isinstance(this, Berth) and first.length == this.length
    return TECHNIQUES[move.technique].merges
