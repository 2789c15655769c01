"""Reasons that picture a ship, or a ship cell, and see that it would leave a line short."""

from collections.abc import Iterable, Sequence

from fathom_asp.model.geometry import Line
from fathom_asp.model.marks import Marks, in_order, joined
from fathom_asp.model.names import listed
from fathom_asp.proofs.phrases import (
    kinds_of,
    line_list,
    starve,
)
from fathom_asp.proofs.reasons.denials import Denial
from fathom_asp.proofs.reasons.reason import MOST_STARVING, Context, Direct, Reason
from fathom_asp.proofs.reasons.starving import dropped


class Starves(Denial):
    """The water round it would leave a line short."""

    words, by_tally = 6, False

    def derive(self, line: Line) -> Marks:  # type: ignore[override]
        return super().derive()

    def refutation(self, way: Marks) -> list[Direct]:
        return self.starving(way, self.line, self.by_tally)

    @property
    def gist(self) -> object:
        return Starves if self.technique.built_in and not self.marks.cells else self

    def bulk(self, context: Context) -> int:
        return 14 + len(self.supposals) if self.marks.cells else 24

    def template(self) -> str:
        peers = self.context.peers
        lines = {peer.line for peer in peers}
        if not self.marks.cells and (len(self.marks.struck) > MOST_STARVING or len(lines) > 1):
            said, exactly = dropped(self.board, starved_by(peers), self.context)
            return said if exactly else self._to_spare(sorted(lines))
        water = ": water" * (self.marks == Marks(water=self.marks.water))
        return f"{self._then()}{{supposed}} would {self._harm(peers)}{water}."

    def _harm(self, peers: Sequence["Starves"]) -> str:
        """What some reasons about one line say that a ship would do to it."""
        supposals = {own.marks.ship: own for peer in peers for own in peer.supposals}
        fills = [supposals[ship].filled for ship in in_order(supposals)]
        return starve([peers[0].line], self.context.brief, fills)

    def _then(self) -> str:
        """It may need the water of the sentence before it, which no board shows yet."""
        earlier = joined(own.marks for own in self.context.earlier).water
        return "then " * any(peer.premises.marks.water & earlier for peer in self.context.peers)

    def _to_spare(self, lines: list[Line]) -> str:
        """For more berths than can be named: what a reader needs to pick them out."""
        spare = [*map(self.board.spare, lines)]
        spare = spare if len({*spare}) > 1 else spare[:1]
        cells = f"only {listed(spare)}" if any(spare) else "no"
        each = "each " * (len(lines) > len(spare) and any(spare))
        return (
            f"{line_list(lines)} can {each}spare {cells} open cell{'s' * (max(spare) > 1)}. "
            f"Drop {kinds_of(self.marks.struck)} that would turn more to water."
        )


def starved_by(reasons: Iterable[Direct]) -> dict[int, Line]:
    """The berths that some reasons strike, each with the line that it would starve."""
    return {berth: reason.line for reason in reasons for berth in reason.marks.struck}


def only_starves(reason: Reason) -> bool:
    """Whether it only strikes berths that starve a line. The step that needs them says so."""
    return isinstance(reason, Direct) and reason.gist is Starves


class Pinches(Starves):
    """The water at the corners of one ship cell would leave a line short."""

    words = 12
    """Dearer than an exact fit and its corners, which say more."""

    @property
    def gist(self) -> object:
        if self.marks != Marks(water=self.marks.water):
            return super().gist
        if self.technique.built_in:
            return Pinches
        # A user's sentence names the line of its own rule, and cannot speak for another.
        return self if self.technique.says else self.technique

    def bulk(self, context: Context) -> int:
        clauses = sum(map(len, _in_waves(context.peers)))
        cells = sum(len(peer.supposals) for peer in context.peers)
        return 6 + cells + clauses * (14 if _any_fills(context.peers) else 6)

    def template(self) -> str:
        if not (self.marks.water and self.context.peers[1:]):
            return super().template()
        clauses, in_full = list[str](), _any_fills(self.context.peers)
        for wave in _in_waves(self.context.peers):
            for place, (line, peers) in enumerate(wave.items()):
                cells = self.frame.cells_in(joined(peer.marks for peer in peers).water)
                at, then = f"at {listed(cells, 'or')}", "then " * (not place)
                if not clauses:
                    clauses.append(f"{self._then()}a ship {at} would {self._harm(peers)}")
                elif in_full:
                    clauses.append(f"{then}one {at} would {self._harm(peers)}")
                else:
                    clauses.append(f"{then}{at}, {line}")
        return f"{'; '.join(clauses)}: {'all ' * bool(clauses[1:])}water."


def _any_fills(pinches: Iterable[Pinches]) -> bool:
    return any(supposal.filled for own in pinches for supposal in own.supposals)


def _in_waves(pinches: Iterable[Pinches]) -> list[dict[Line, list[Pinches]]]:
    """By the line that they starve. One that needs the water of those before it starts a wave."""
    waves, water = list[dict[Line, list[Pinches]]](), 0
    for own in pinches:
        if not waves or own.premises.marks.water & water:
            waves, water = [*waves, {}], 0
        waves[-1].setdefault(own.line, []).append(own)
        water |= own.marks.water
    return waves


class Drains(Pinches):
    """That water, with the rest of the lines that it fills, would leave a line short."""

    words, by_tally = 14, True
