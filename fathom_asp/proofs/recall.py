"""What a reader has been told so far, and how a later step points back to it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.marks import Marks, strikes
from fathom_asp.model.names import listed
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import SUBMARINE
from fathom_asp.proofs.phrases import line_list, places
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.reason import MOST_STARVING, Direct

_MOST_RECOUNTED = 3
"""More new submarines than this are quicker counted on the board than read."""


class Recall:
    """The steps in scope: those of one chain, after those of the chains round it."""

    def __init__(self, outer: "Recall | None" = None) -> None:
        self._told: list[tuple[str, Marks]] = [*outer._told] if outer else []
        self._outside = len(self._told)
        self._seen: frozenset[int] = outer._seen if outer else frozenset()
        self.starved: dict[int, Line] = dict(outer.starved) if outer else {}
        """The berths that were struck because they starve a line."""
        self._named: dict[int, str] = dict(outer._named) if outer else {}
        """Those of them that a step has named, with its label."""
        self._hinted: dict[int, str] = dict(outer._hinted) if outer else {}
        """Those that a step has left its reader to pick out."""
        self.fresh: frozenset[int] = frozenset()
        """The berths that the step just above struck, and the starving ones that it used."""
        self.ruled_out: frozenset[Berth] = outer.ruled_out if outer else frozenset()
        """The struck berths that the steps so far have spoken of."""
        self._mentioned: set[int] = set()
        self.pointed_to: set[str] = set()
        """The labels that the step in hand names."""

    def enter(self, label: str, marks: Marks, frame: Frame) -> None:
        self._told.append((label, marks))
        self.pointed_to = set()
        if spoken_of := self._mentioned.union(marks.struck.difference(self.starved)):
            self.ruled_out |= {*map(frame.berth_at, spoken_of)}
            self._mentioned = set()

    def labels(self, marks: Marks, more: Collection[str] = ()) -> list[str]:
        """The steps that made some of these marks, and `more`, in their order."""
        return [label for label, made in self._told if made & marks or label in more]

    def see(self, ships: frozenset[int]) -> None:
        """The reader knows that these are finished."""
        self._seen |= ships

    def new_submarines(self, board: Position) -> str:
        """Plain water finishes submarines in silence, so a step that counts them names those."""
        lone = (ship for ship in board.finished - self._seen if ship.bit_count() == 1)
        new = [ship for ship in lone if board.frame.givens.get(ship) != SUBMARINE]
        self.see(board.finished)
        if not 0 < len(new) <= _MOST_RECOUNTED:
            return ""
        what = "are now submarines" if new[1:] else "is now a submarine"
        return f"{places(board.frame, new)} {what}."

    def name(self, starving: Iterable[int], label: str, exactly: bool) -> None:
        """The step with this label says that these berths starve a line."""
        for berth in starving:
            (self._named if exactly else self._hinted).setdefault(berth, label)
            self._mentioned.add(berth)

    def grounds(
        self, struck: frozenset[int], reason: Direct | None = None, cited: Sequence[str] = ()
    ) -> tuple[str, dict[int, Line]]:
        """The steps that ruled out some berths; and those that starve a line, if no step says so.

        The sentence of a `reason` does not say again what the steps just above have said.
        """
        cites = reason and not self._names_lines(struck, reason)
        # After a sentence on places that starve a line, "now" would seem to point only to that.
        aside = cites and self._without_a_step(struck - self.fresh)
        near = reason is not None and not (reason.starts_with_result or aside)
        fresh = struck & self.fresh if near else frozenset()
        named = self._named_among(struck - fresh) if cites else {}
        unnamed = self.starved.keys() - named.keys()

        def sources(berths: frozenset[int]) -> list[str]:
            naming = [named[berth] for berth in berths if berth in named]
            return self.labels(strikes(berths.difference(self.starved)), [*cited, *naming])

        starving = {berth: self.starved[berth] for berth in (struck - fresh) & unnamed}
        labels = sources(struck - fresh)
        just_told = [label for label, _ in self._told[self._outside :][-len(labels) :]]
        if not labels or (near and labels == just_told):
            return "now" * bool(labels or fresh - unnamed), starving
        labels = sources(struck)
        self.pointed_to.update(labels)
        return f"by step{'s' * bool(labels[1:])} {self._spans(labels)}", starving

    def starved_for(self, struck: frozenset[int], reason: Direct) -> dict[int, Line]:
        """Those of them that starve a line, and that the reason's own sentence may speak of."""
        if isinstance(reason, Unreachable) and not self._names_lines(struck, reason):
            return {}
        return {berth: line for berth, line in self.starved.items() if berth in struck}

    def _names_lines(self, struck: frozenset[int], reason: Direct) -> bool:
        """The sentence for a cell that no ship covers names the starved lines, if no step has."""
        return isinstance(reason, Unreachable) and bool(self.unnamed(struck))

    def unnamed(self, berths: Iterable[int]) -> frozenset[int]:
        """Those of them that starve a line, and that no step names."""
        return frozenset(berths).intersection(self.starved).difference(self._named)

    def _without_a_step(self, berths: frozenset[int]) -> frozenset[int]:
        """Those of them that starve a line, and for which no step can be cited."""
        return berths.intersection(self.starved).difference(self._named_among(berths))

    def _named_among(self, berths: frozenset[int]) -> dict[int, str]:
        """A few that were only hinted at are quicker named than picked out."""
        few = len(self.unnamed(berths)) <= MOST_STARVING
        return self._named if few else self._hinted | self._named

    def aside(self, struck: frozenset[int], form: str = "without starving {}") -> str:
        """Why some berths are out, in a few words."""
        steps, starving = self.grounds(struck)
        spared = form.format(line_list({*starving.values()}, "or")) * bool(starving)
        return ", ".join(filter(None, [steps, spared]))

    def _spans(self, labels: Sequence[str]) -> str:
        """`2, 4-7 and c`."""
        names: list[str] = []
        kinds = groupby(
            self._told, lambda own: (own[0] in labels, own[0].isdigit(), own[0].isupper())
        )
        for (cited, *_), group in kinds:
            run = [label for label, _ in group if cited]
            names += [f"{run[0]}-{run[-1]}"] if run[2:] else run
        return listed(names)
