"""Run ahead of a board with all that some rounds offer, then trace back what a goal needs."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import takewhile

from fathom_asp.engine.rounds import Deduction
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, joined
from fathom_asp.model.position import Position
from fathom_asp.proofs.arguments.lemmas import TECHNIQUES, Recalled
from fathom_asp.proofs.direct import Chain, as_offered
from fathom_asp.proofs.reasons.chains import cost, is_refutation, retold
from fathom_asp.proofs.reasons.premises import grounds
from fathom_asp.proofs.reasons.reason import Reason

Source = Callable[[Position], Iterable[Deduction]]

_MOST_ENDINGS = 6


def reason_on(board: Position, deduction: Deduction) -> Reason | None:
    if deduction.technique in TECHNIQUES:
        return Recalled.tried(board, deduction, *deduction.subject)
    return next(iter(as_offered(board, deduction)), None)


class Lookahead:
    """Reasons are worked out only on the way back, and only those that are needed.

    Inside a false supposition anything would follow from a contradiction. So those are only noted,
    as `endings`, and no mark is taken that goes against the board or the goal. A step may also
    conclude the marks `welcome`, if it gives them anyway.
    """

    def __init__(self, start: Position, goal: Marks, welcome: Marks = Marks()) -> None:
        self.start = self.board = start
        self.goal, self._welcome = goal, welcome
        self._rounds: list[tuple[Position, list[Deduction]]] = []
        self.endings: list[tuple[Position, Deduction]] = []

    def fork(self) -> "Lookahead":
        twin = copy(self)
        twin._rounds, twin.endings = self._rounds[:], self.endings[:]
        return twin

    @property
    def arrived(self) -> bool:
        return bool(self.endings) if self.goal.impossible else not self.board.news(self.goal)

    def take(self, offered: Iterable[Deduction]) -> bool:
        """Mark what is new in one round. Say if anything was."""
        board, taken, marks = self.board, [], self.goal
        for deduction in offered:
            if deduction.marks.impossible:
                self.endings.append((board, deduction))
            elif new := board.news(deduction.marks) - (marks | board.marks).flipped:
                taken.append(deduction.of(new))
                marks |= new
        if taken:
            self._rounds.append((board, taken))
            self.board = board.marked(joined(deduction.marks for deduction in taken))
        return bool(taken)

    def settle(self, sources: Iterable[Source]) -> None:
        """Take round after round, each from the first source that has anything."""
        while not self.arrived and any(self.take(s(self.board)) or self.arrived for s in sources):
            pass

    def chains(self) -> Iterator[Chain]:
        """The ways back from the goal that reasons bear out: by easy steps, and then by few."""
        for frugal in (False, True) if self.arrived else ():
            if not self.goal.impossible:
                found = [self._traced([], self._grounds(), frugal)]
            else:
                ends = filter(None, (self._reason(*own) for own in self.endings[:_MOST_ENDINGS]))
                found = [self._traced([e], e.beyond(self.start).marks, frugal) for e in ends]
            yield from sorted((chain for chain in found if chain is not None), key=cost)

    def _grounds(self) -> Marks:
        """What first showed each part of the goal. A berth may be closed without being struck."""
        needed, missing = Marks(), self.start.news(self.goal)
        for board in [*(board for board, _ in self._rounds), self.board]:
            shown, missing = missing - board.news(missing), board.news(missing)
            needed |= shown & board.marks | grounds(board, shown - board.marks)
        return needed

    def _traced(self, chain: Chain, needed: Marks, frugal: bool) -> Chain | None:
        for board, offered in reversed(self._rounds):
            offered = [deduction for deduction in offered if deduction.marks & needed]
            while offered:
                best = max(offered, key=lambda d: _worth(d, needed, frugal))
                reason = self._reason(board, best.of(best.marks & (needed | self._welcome)))
                if (
                    reason
                    and reason.marks & needed
                    and not reason.marks.impossible
                    and _fits(reason)
                ):
                    needed = needed - reason.marks | reason.beyond(self.start).marks
                    chain.insert(0, reason)
                else:
                    offered.remove(best)
                offered = [deduction for deduction in offered if deduction.marks & needed]
        told = retold(self.start, chain)
        if told is None or is_refutation(told) != self.goal.impossible or not all(map(_fits, told)):
            return None
        missing = (told[-1].after if told else self.start).news(self.goal)
        return told if self.goal.impossible or not missing else None

    def _reason(self, board: Position, deduction: Deduction) -> Reason | None:
        """On the start with its plain water if it holds there, as it then needs no other step."""
        plain = takewhile(lambda own: _is_bookkeeping(own[1]), self._rounds)
        watered = self.start.marked(joined(d.marks for _, offered in plain for d in offered))
        if board != watered and not watered.marks - board.marks and deduction.technique.built_in:
            early = reason_on(watered, deduction)
            if early and not deduction.marks - early.marks:
                return early
        return reason_on(board, deduction)


def _is_bookkeeping(offered: list[Deduction]) -> bool:
    return all("bookkeeping" in deduction.technique.traits for deduction in offered)


def _fits(reason: Reason) -> bool:
    """On a board that is impossible, a reason may give ship and water for one cell."""
    return reason.marks.impossible or not reason.after.ship & reason.after.water


def _worth(deduction: Deduction, needed: Marks, frugal: bool) -> tuple[int, float]:
    gain = deduction.marks & needed
    size = gain.cells.bit_count() + len(gain.struck) + len(gain.one_of)
    technique = deduction.technique
    rank = 0 if frugal or technique in TECHNIQUES else level_rank(technique.level)
    return -rank, size / (2 + technique.weight)
