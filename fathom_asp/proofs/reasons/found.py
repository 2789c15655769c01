"""Reasons for a user's rule that gives none: they are looked for in the position."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import IMPOSSIBLE, Marks, joined
from fathom_asp.model.position import Position, facts_of
from fathom_asp.proofs.explanation import Claim
from fathom_asp.proofs.reasons.berths import Length, Owner, Unreachable
from fathom_asp.proofs.reasons.cells import Corners, GivenPiece, HiddenTallies, Tally
from fathom_asp.proofs.reasons.censuses import Census
from fathom_asp.proofs.reasons.chains import is_refutation, retold, trimmed
from fathom_asp.proofs.reasons.claims import MOST_CLAIMS
from fathom_asp.proofs.reasons.denials import Denial, Excludes, Gap
from fathom_asp.proofs.reasons.fillings import Fillings, Tested
from fathom_asp.proofs.reasons.homes import Homes, Narrow
from fathom_asp.proofs.reasons.packing import Blocks
from fathom_asp.proofs.reasons.premises import Premises
from fathom_asp.proofs.reasons.reason import Direct, Unfit
from fathom_asp.proofs.reasons.shortages import Drains

_MOST_PASSES = 6
_MOST_LISTED = 100
"""No reader would go through a longer list of berths."""

_Lead = tuple[Any, ...]
"""A kind of reason, and what it is to be about."""


def _leads(board: Position, subject: tuple[Any, ...]) -> Iterator[_Lead]:
    """The reasons that suppose nothing: easiest first, and of each kind the rule's own subject."""
    frame = board.frame
    lines = sorted(frame.tallies, key=lambda line: line not in subject)
    cells = sorted(frame.cells_in(board.ship), key=lambda cell: cell not in subject)
    yield from ((Tally, line) for line in lines)
    yield from ((kind, cell) for kind in (Corners, GivenPiece) for cell in cells)
    yield (Unreachable,)
    yield from ((Length, length) for length in frame.fleet)
    yield from ((Owner, cell) for cell in cells)
    yield from ((kind, axis) for kind in (HiddenTallies, Census) for axis in ("row", "col"))
    yield from ((Fillings, line) for line in lines)
    yield from ((Homes, kind) for kind in _classes(board))


def _classes(board: Position) -> list[Term]:
    """The ships of each length or more, where their berths are few enough to list."""
    fleet = board.frame.fleet
    lengths = [berth.bit_count() for berth in board.all_berths()]
    few = [n for n in fleet if n > 1 and sum(length >= n for length in lengths) <= _MOST_LISTED]
    return [Term("lengths", (least, max(fleet))) for least in few]


class Refuted(Denial):
    """Its opposite leads, by reasons that suppose nothing more, to a contradiction."""

    def refutation(self, way: Marks) -> list[Direct]:
        start = board = self.board.marked(way)
        chain: list[Direct] = []
        for _ in range(_MOST_PASSES):
            before = board
            for kind, *about in _leads(board, self.deduction.subject):
                # Only ship cells are asked for, since water might take a supposition of its own.
                with suppress(Unfit):
                    reason = kind(board, self.deduction.of(Marks(board.blank)), *about)
                    if reason.marks.impossible:
                        return trimmed([*chain, reason], Marks(), start)
                    if reason.marks:
                        chain.append(reason)
                        board = reason.after
            if board is before:
                break
        return []

    def template(self) -> str:
        return "{by_rule}."


class Found(Direct):
    """As many of a rule's marks as a few other reasons give between them."""

    def derive(self, *known: Direct) -> Marks:
        """The `known` parts are those that were found on another board."""
        if (parts := retold(self.board, known) if known else self._search()) is None:
            raise Unfit
        self._parts, self.size = parts, sum(part.size for part in parts)
        shown = joined(part.marks for part in parts)
        return IMPOSSIBLE if shown.impossible else self.wanted & shown

    def on(self, board: Position, wanted: Marks) -> Direct | None:
        parts = trimmed(self._parts, wanted, self.board)
        return self.tried(board, self.deduction.of(wanted), *parts) if parts else None

    def _search(self) -> list[Direct]:
        parts, board = list[Direct](), self.board
        while (missing := board.news(self.wanted)) and (more := self._next(board, missing)):
            if sum(part.size for part in parts + more) > MOST_CLAIMS:
                break
            parts += more
            if is_refutation(parts):
                break
            board = parts[-1].after
        return parts

    def _next(self, board: Position, missing: Marks) -> list[Direct]:
        """The first reason that gives all the missing marks; or else one that gives some."""
        deduction, frame, classes = self.deduction.of(missing), self.frame, _classes(board)
        leads = list(_leads(board, deduction.subject))
        leads += [(kind, line) for kind in (Drains, Gap, Tested) for line in frame.tallies]
        leads += [(Excludes, Term("owner", (cell,))) for cell in frame.cells_in(board.stray)]
        leads += [(Narrow, line, kind) for kind in classes for line in frame.tallies]
        leads += [(Homes, kind, line) for kind in classes for line in frame.lines]
        leads += [(Blocks, down, across) for down in (0, 1) for across in (0, 1)]
        partial = None
        for kind, *about in leads:
            deduction.deadline.check()
            if reason := kind.tried(board, deduction, *about):
                if reason.marks.impossible or not reason.after.news(missing):
                    return [reason]
                partial = partial or reason
        if missing.impossible:
            return Refuted(board, deduction).refutation(Marks())
        reason = partial or Refuted.tried(board, deduction.of(next(facts_of(missing)).mark))
        return [reason] if reason else []

    def claims(self) -> list[Claim]:
        return [claim for part in self._parts for claim in part.claims()]

    def note(self, premises: Premises) -> None:
        for part in self._parts:
            part.note(premises)

    def template(self) -> str:
        return "{by_rule}."


class Unexplained(Direct):
    """A user's deduction that no reason bears out. It rests on the whole board, unchecked."""

    size = 0

    def derive(self) -> Marks:
        if self.technique.built_in:
            raise ValueError(f"{self.technique.key} is built in, so its steps must have claims")
        return self.wanted

    def on(self, board: Position, wanted: Marks) -> Direct | None:
        """Nothing says which marks it needs, so a board that lacks any of them will not do."""
        return None if board.news(self.board.marks) else super().on(board, wanted)

    def claims(self) -> list[Claim]:
        return []

    def note(self, premises: Premises) -> None:
        premises.cells |= self.frame.all
        premises.struck |= self.board.struck
        premises.lines.update(part for part in self.deduction.subject if isinstance(part, Line))

    def template(self) -> str:
        return "{by_rule}."
