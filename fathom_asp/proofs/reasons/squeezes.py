"""A squeeze pictures one ship or mark, and finds a flaw of another kind."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import cast

from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.marks import Marks, in_order, joined
from fathom_asp.model.names import listed
from fathom_asp.model.position import Fact
from fathom_asp.proofs.phrases import (
    clause,
    line_list,
    outcome,
    sentences,
    ships_at,
    some_ships,
)
from fathom_asp.proofs.reasons.censuses import Census, Cross
from fathom_asp.proofs.reasons.clashes import stock_for
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.reason import Context, Direct
from fathom_asp.proofs.reasons.supposals import Supposing

_OWN_LINES = {(False,): "row", (True,): "column", (False, True): "row and column"}
_MOST_TIGHT = 2
_ANY_FULL_LINE = "water in any line that a ship there fills"


class After(Supposing):
    """One ship or mark would make the board impossible, for another `kind` of reason."""

    size, words, starts_with_result = 0, 50, True

    def derive(self, way: Berth | Term, inner: tuple[type[Direct], tuple[object, ...]]) -> Marks:
        if isinstance(way, Berth):
            fact = Fact("placed", self.frame.bits_of(way))
        else:
            fact = Fact("ship" if way.name == "spot" else "water", self.frame.bits_of(*way.parts))
        supposed, (kind, about) = self.frame.supposing(fact), inner
        flaw = self.board.leaves_open(fact) and self.flaw(kind, self.board.marked(supposed), *about)
        return fact.opposite.mark if flaw and self.suppose(supposed, flaw) else Marks()

    @cached_property
    def gist(self) -> object:
        [(way, [flaw])] = self.supposals
        made = () if isinstance(flaw, Fillings) else tuple(map(int.bit_count, self._made()))
        return self.technique, flaw.finding(way.ship), made

    def bulk(self, context: Context) -> int:
        return 44 + 3 * len(context.peers)

    def wordiness(self) -> int:
        return 4

    def _made(self) -> list[int]:
        """The ships that it would finish unnamed, where the flaw counts on them."""
        [(_, [flaw])] = self.supposals
        ships = flaw.board.finished - self.board.finished - self.marks.struck
        return in_order(ship for ship in ships if ship.bit_count() in self.premises.lengths)

    def _finishing(self, alone: bool) -> list[str]:
        if not (made := self._made()):
            return []
        ships = ships_at(self.frame, made) if alone else some_ships(map(int.bit_count, made))
        return [f"{ships} finished"]

    def _wets(self, count: Cross) -> bool:
        """Whether the pictured ship touches cells that the count would otherwise take as open."""
        [(way, _)] = self.supposals
        return bool(way.ship and way.water & self.board.blank & self.frame.within(count.bundle))

    def _filled_lines(self) -> set[Line]:
        [(way, [flaw])] = self.supposals
        full = {line for line in self.premises.strained if not flaw.board.need(line)}
        filled = flaw.board.filled_by(way.ship)
        if isinstance(flaw, Cross):  # Its sum of tallies would seem one too few.
            return full | self.premises.lines.intersection(filled)
        # They are why the cell is a lone one, or why no filling takes the open cell beside it.
        beside = self.frame.ring(way.ship) & flaw.board.blank
        if not isinstance(flaw, Census):
            beside &= self.frame.within(flaw.lines_listed)
        return full.union(line for line in filled if self.frame.lines[line] & beside)

    def _on_lines(self, peers: Sequence["After"]) -> list[str]:
        """The tallies that close places. To name only some would hide the rest."""
        full, each = self._filled_lines(), [peer._filled_lines() for peer in peers]
        if any(lines != full for lines in each):
            axes = {tuple(line.vertical for line in sorted(lines)) for lines in each}
            cells = all(peer.marks.cells for peer in peers)
            own = _OWN_LINES.get(axes.pop()) if len(axes) == 1 and cells else None
            return [f"that cell's {own} full" if own else _ANY_FULL_LINE]
        effects = [f"{line_list(full)} full"] * bool(full)
        tight = {peer._tight_lines(full) for peer in peers}
        if len(tight) == 1 and len(needs := tight.pop()) <= _MOST_TIGHT:
            for need, alike in groupby(needs, itemgetter(1)):
                lines = [line for line, _ in alike]
                effects.append(
                    f"{line_list(lines)}{' each' * bool(lines[1:])} needing only {need} more"
                )
        return effects

    def _tight_lines(self, full: set[Line]) -> tuple[tuple[Line, int], ...]:
        """The lines that it leaves too little of their tallies for some ship, with what is left."""
        [(_, [flaw])] = self.supposals
        return tuple(
            (line, flaw.board.need(line)) for line in sorted(self.premises.strained - full)
        )

    def template(self) -> str:
        return "{by_rule}."

    def sentence(self, context: Context) -> str:
        """The technique's own sentence is about the board that is pictured."""
        [(way, [flaw])], peers = self.supposals, context.peers
        result = outcome(self.frame, joined(peer.marks for peer in peers))
        effects = self._on_lines(peers)
        if isinstance(flaw, Fillings):
            flaws = [peer.supposals[0].reasons[0] for peer in peers]
            # With the pictured ship taken from the stock, if that leaves the same for each.
            after = {stock_for(own.board, flaws) for own in flaws}
            if len(after) == 1:
                [stock] = after
            elif stock := stock_for(self.board, flaws):
                stock += ", counting any that lies there"
            shortfalls = {cast("Fillings", own).shortfall() for own in flaws}
            where = "" if context.cramped or len(shortfalls) > 1 else shortfalls.pop()
            effects += [stock.removeprefix("with ")] * bool(stock)
            inner = f"{flaw.line} cannot make its {flaw.tally()}{where}."
        else:
            if isinstance(flaw, Cross) and any(peer._wets(flaw) for peer in peers):
                cells = all(peer.marks.water for peer in peers)
                effects.insert(0, "its corners water" if cells else "water round it")
            effects += self._finishing(alone=not (peers[1:] or context.cramped))
            pictured = (way.ship or way.water) if peers[1:] else 0
            full = frozenset(set.intersection(*(peer._filled_lines() for peer in peers)))
            own = Context([flaw], brief=context.brief, pictured=pictured, full=full)
            spent = way.ship.bit_count() if self.marks.struck else 0
            own = own._replace(cramped=context.cramped, spent=spent)
            inner = clause(flaw.sentence(own))
        asides = [context.grounds, f"with {listed(effects)}" * bool(effects)]
        then = "".join(f", {aside}" for aside in asides if aside)
        # "Its" and "that cell" need one cell to point to.
        each = peers[1:] and all(peer.marks.water for peer in peers) and not context.cramped
        return sentences(f"{result}. {'If one is ship' if each else 'Otherwise'}{then}, {inner}")
