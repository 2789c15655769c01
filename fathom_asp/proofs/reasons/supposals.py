"""Marks that a direct reason pictures for a moment, with nothing supposed inside them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.position import Position
from fathom_asp.proofs import phrases
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.reasons.cells import Tally
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS, so, supposing
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, phrase

MOST_LISTED = 8
"""A step lists, or pictures, no more alternatives than this. More would be search."""


class Supposal(NamedTuple):
    """Marks that are pictured for a moment, and the few reasons that then apply."""

    marks: Marks
    reasons: Sequence[Direct]

    @property
    def size(self) -> int:
        return 1 + sum(reason.size for reason in self.reasons)

    @property
    def filled(self) -> set[Line]:
        """The lines that it uses up."""
        return {r.line for r in self.reasons if isinstance(r, Tally) and r.marks.water}

    def claims(self, board: Position) -> list[Claim]:
        frame, ship = board.frame, self.marks.ship
        if ship in board.berths(ship.bit_count()) and not frame.ring(ship) & ~self.marks.water:
            says = f"{phrases.ship_at(frame, [ship])}, with water around it"
        else:
            says = phrases.outcome(frame, board.news(self.marks)) or "this filling"
        inner = [claim for reason in self.reasons for claim in reason.claims()]
        return supposing(frame, self.marks, says, inner or [so(frame, IMPOSSIBLE)])


class Supposing(Direct):
    """A reason that may picture some marks, one `Supposal` at a time."""

    supposals: Sequence[Supposal] = ()

    def suppose(self, marks: Marks, reasons: Sequence[Direct], barring: bool = False) -> bool:
        """Add a supposal, if there are reasons for it and the step has room for them.

        One that is `barring` needs none: it just leaves too few of a list's ways.
        """
        if not (reasons or barring) or any(getattr(reason, "supposals", ()) for reason in reasons):
            return False
        supposal = Supposal(marks, reasons)
        # The first also brings the claim that closes them all.
        size = self.size + max(supposal.size, 2) + (not self.supposals)
        if size <= MOST_CLAIMS:
            self.size, self.supposals = size, [*self.supposals, supposal]
            self.listed += sum(reason.listed for reason in reasons)
        return size <= MOST_CLAIMS

    def filling_up(self, board: Position, lines: Iterable[Line]) -> list[Direct]:
        """The water of some full lines, one after another."""
        reasons: list[Direct] = []
        for line in lines:
            reasons.append(Tally(reasons[-1].after if reasons else board, self.deduction, line))
        return reasons

    def starving(self, way: Marks, line: Line, by_tally: bool) -> list[Direct]:
        """Why a way leaves this line short: by touch, or by the lines that it fills."""
        after, cells = self.board.marked(way), self.frame.lines[line]
        lacking = after.spare(line) + 1
        full = after.filled_by(way.ship & self.board.blank) if by_tally else []
        full = [n for n in full if n != line and self.frame.lines[n] & cells & after.blank]
        if lacking > len(full):
            return []
        reasons = self.filling_up(after, [*full[: max(lacking, 0)], line])
        return reasons if reasons[-1].marks.impossible else []

    def claims(self) -> list[Claim]:
        cases = [claim for supposal in self.supposals for claim in supposal.claims(self.board)]
        return [*cases, so(self.frame, self.marks)] if cases else []

    def note(self, premises: Premises) -> None:
        for supposal in self.supposals:
            for reason in supposal.reasons:
                reason.note(premises)

    @phrase
    def uses_up(self) -> str:
        """`fill row 2 and `, for a user's sentence."""
        fills = [supposal.filled for supposal in self.supposals] or [set()]
        return f"fill {phrases.line_list(set.intersection(*fills)) or 'lines'} and " * all(fills)
