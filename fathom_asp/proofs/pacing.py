"""Cut a chain into steps, and price them by what each must get across. No step is built here."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import joined
from fathom_asp.proofs.grouping import Audience, is_water
from fathom_asp.proofs.ordering import reordered, struck_for
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.choices import Choice
from fathom_asp.proofs.reasons.reason import Context, Direct, Reason, Remark
from fathom_asp.proofs.reasons.shortages import Starves, only_starves, starved_by
from fathom_asp.proofs.reasons.starving import dropped
from fathom_asp.proofs.reasons.trials import ByCases
from fathom_asp.proofs.recall import Recall

_CASE_WORDS = 20  # Its own, and some for keeping it in mind.


class Saying(NamedTuple):
    """A sentence, and what comes before it: new `submarines`, and an `aside` on the `starving`."""

    context: Context
    submarines: str
    starving: dict[int, Line]
    aside: str

    @property
    def cost(self) -> float:
        """Fitted to the sentences of hard proofs, which it misses by about four words."""
        context, first = self.context, self.context.peers[0]
        own = 3 + first.words / 5 + first.technique.weight / 2 + first.size + first.listed / 2.5
        starved = context.starved if isinstance(first, Unreachable) else self.starving
        own += first.wordiness()
        asides = len({*starved.values()}) + bool(first.marks.struck) + bool(self.submarines)
        wet = isinstance(first, Choice) and first.marks.water and first.count < len(first.ways)
        more = 5.5 * asides + 3 * (bool(context.grounds) + bool(wet))
        more += 5 * sum(bool(peer.marks.water) for peer in context.peers[1:])
        return float(max(own + more - 11 * bool(context.recalled), 3))


def cost_as_case(chain: Sequence[Reason]) -> float:
    """About the words that a chain would take inside a case."""
    return Pacer(Audience().inside_a_case()).through(chain).cost


class Pacer:
    """Hears a chain a reason at a time. A step is closed once no later reason can join it."""

    def __init__(self, audience: Audience | None = None, outer: "Pacer | None" = None) -> None:
        self.audience = audience or Audience()
        self._recall: Recall = Recall(outer._recall if outer else None)
        self._group: list[Any] = []
        self._remarks: list[str] = []
        self._waiting_remarks: list[str] = []
        self._stated: dict[Direct, str] = dict(outer._stated) if outer else {}
        """The reasons that were told in full, with their labels."""
        self.reasons: dict[str, Sequence[Reason]] = {}
        """What each step tells, under its label."""
        self.cost = 0.0
        """About the words of the steps so far, from their reasons and not their sentences."""

    def through(self, chain: Iterable[Reason]) -> "Pacer":
        self._hear(chain)
        self._close_all()
        return self

    def _on_direct(self, group: list[Direct], opens: bool, sayings: Sequence[Saying]) -> None:
        """A step is closed. If it `opens`, the reader has yet to be told about plain water."""

    def _on_cases(self, trial: ByCases, opens: bool, cases: Sequence[Any]) -> None:
        """An argument is closed. Each of its cases was heard by another of this class."""

    def _hear(self, chain: Iterable[Reason]) -> None:
        for reason in reordered(chain):
            if isinstance(reason, Remark):
                waits = reason.ahead or not self._group
                (self._waiting_remarks if waits else self._remarks).append(reason.text)
                continue
            last = self._group[-1] if self._group else None
            both = last and last.joined_by(reason)
            if both and (not (others := self._group[:-1]) or self.audience.joins(others, both)):
                self._group[-1] = both
                continue
            direct = isinstance(last, Direct) and isinstance(reason, Direct)
            while self._group and not (direct and self.audience.joins(self._group, reason)):
                self._close()
            self._group.append(reason)
            self._take_remarks()

    def _take_remarks(self) -> None:
        self._remarks, self._waiting_remarks = self._remarks + self._waiting_remarks, []

    def _close_all(self) -> None:
        self._take_remarks()
        while self._group:
            self._close()

    def _close(self) -> None:
        """Strikes that end the group were for a reason that did not join it, and stay for that."""
        group, self._group = self._group, []
        if isinstance(group[0], ByCases):
            self._argue(*group)
        else:
            if any(reason.gist is Unreachable for reason in group):
                while only_starves(group[-1]):
                    self._group.insert(0, group.pop())
            opens = self.audience.opens(group)
            self.audience.opened |= opens
            self._on_direct(group, opens, self._sayings(group, opens))
        self._enter(group)

    def _argue(self, trial: ByCases) -> None:
        self.audience.brief = True
        if not self.audience.depth:
            self._recall.see(trial.board.finished)
        spelled_out = self.audience.spelled_out or trial.spelled_out
        opens = not (self.audience.opened or spelled_out)
        self.audience.opened |= opens
        cases = [
            type(self)(self.audience.inside_a_case(spelled_out), self).through(chain)
            for _, chain in trial.cases
        ]
        self.cost += sum(_CASE_WORDS + case.cost for case in cases)
        self._on_cases(trial, opens, cases)
        self._recall.fresh = trial.marks.struck

    def _enter(self, group: Sequence[Reason]) -> None:
        if not self.audience.depth:
            self._recall.see(group[0].board.finished)
        self.audience.last_said = [
            r for r in group if self.audience.terse and isinstance(r, Direct) and not is_water(r)
        ]
        self._recall.enter(self._label, joined(r.marks for r in group), group[0].board.frame)
        self.reasons[self._label] = group
        self._remarks = []

    @property
    def _label(self) -> str:
        """1, 2, 3 on the main line; a, b, c in a case; A, B, C in a case within it; then a', A'."""
        index, depth = len(self.reasons), self.audience.depth
        if depth == 0:
            return str(index + 1)
        letters = ascii_lowercase[index % 26] * (1 + index // 26)
        return (letters if depth % 2 else letters.upper()) + "'" * ((depth - 1) // 2)

    def _sayings(self, group: Sequence[Direct], opens: bool) -> list[Saying]:
        self._recall.starved |= starved_by(reason for reason in group if reason.gist is Starves)
        contexts, sayings = self.audience.contexts(group), []
        if not (contexts or opens):
            first = [reason for reason in group if reason.gist == group[0].gist]
            contexts = [Context(first, brief=True)]
        fresh = joined(peer.marks for context in contexts for peer in context.peers).struck
        for context in contexts:
            reason, struck, cited = context.peers[0], struck_for(context.peers), []
            stated = () if reason.technique.says else reversed(self._stated)
            if earlier := next((r for r in stated if reason.recalls(r) is not None), None):
                cells, cited = reason.recalls(earlier), [self._stated[earlier]]
                struck = frozenset(berth for berth in struck if not berth & ~cells)
            elif not reason.technique.says:
                self._stated[reason] = self._label
            grounds, starving = self._recall.grounds(struck, reason, cited)
            starved = self._recall.starved_for(struck, reason)
            context = context._replace(grounds=grounds, starved=starved, recalled=earlier)
            sayings.append(self._saying(context, starving))
            fresh |= struck.intersection(self._recall.starved) & {*starving, *self._recall.fresh}
        self._recall.fresh = fresh
        self.cost += sum(saying.cost for saying in sayings)
        return sayings

    def _saying(self, context: Context, starving: dict[int, Line]) -> Saying:
        """It notes what the reader will have been told."""
        reason, submarines, aside = context.peers[0], "", ""
        self._recall.see(reason.ships_named())
        under_way = self.audience.terse and (self.reasons or self.audience.depth)
        if under_way and 1 in reason.premises.lengths:
            submarines = self._recall.new_submarines(reason.board)
        if isinstance(reason, Unreachable):  # Its own sentence names the lines.
            starving = {}
        # What counts as named does not depend on cramping, as later steps are priced by it.
        if starving:
            aside, exactly = dropped(reason.board, starving, context)
            self._recall.name(starving, self._label, exactly)
        if reason.gist is Starves and (own := starved_by(context.peers)):
            self._recall.name(own, self._label, dropped(reason.board, own, context)[1])
        context = context._replace(hinted=self._recall.unnamed(context.starved))
        return Saying(context, submarines, starving, aside)
