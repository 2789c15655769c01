"""The main line of a proof: the direct step that is least work to check, again and again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import level_rank
from fathom_asp.model.marks import Marks, bits, joined, strikes
from fathom_asp.model.position import Position
from fathom_asp.proofs.reasons.berths import Unreachable
from fathom_asp.proofs.reasons.chains import cost, is_refutation, retold
from fathom_asp.proofs.reasons.found import Unexplained
from fathom_asp.proofs.reasons.kinds import combined, kind_of, reason_for, shared_list
from fathom_asp.proofs.reasons.reason import Reason

_MOST_WEIGHED = 10
_MOST_CHOICES = 30
_LARGE, _HUGE = 150, 500  # Blank cells: now, and at the start.
_WORDY = 8  # The weight of a step that is worth taking only when nothing else is.

Chain = list[Reason]


def as_offered(board: Position, deduction: Deduction) -> Chain:
    """The reason for a deduction that clingo made on this very board, if it has one.

    A user's rule is taken without, since each of its conclusions has been set against the search.
    """
    if reason := reason_for(board, deduction):
        return [reason]
    return [] if deduction.technique.built_in else [Unexplained(board, deduction)]


def _by_list(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Deductions of one level that list the same alternatives are made as one."""
    merged: dict[object, Deduction] = {}
    for deduction in deductions:
        key = shared_list(deduction) or len(merged), deduction.technique.level
        merged[key] = combined(merged[key], deduction) if key in merged else deduction
    return list(merged.values())


def _cells_only(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Those that settle a cell or end the line, without their strikes."""
    return [d.of(marks) for d in deductions if (marks := d.marks.without_strikes)]


def _price(chain: Chain) -> float:
    """Work for what it gains. A ship cell leads further than water."""
    gain = 3 * chain[-1].marks.ship.bit_count() + chain[-1].marks.water.bit_count()
    return float(cost(chain) / max(gain, 1) ** 0.5)


class MainLine:
    """A board, and the chain of reasons that led to it.

    The rules strike out many berths, of which a proof needs few. So strikes are kept aside, a batch
    for each round, and one is put in the chain only when a step that settles a cell rests on it.
    """

    def __init__(self, tiers: Tiers, start: Position | None = None) -> None:
        self.tiers = tiers
        self.start = self.board = start or tiers.frame.start
        self.chain: Chain = []
        self._strikes: list[list[Deduction]] = []
        self._leftovers: list[Deduction] = []
        self._past_basic = False

    @property
    def broken(self) -> bool:
        return is_refutation(self.chain)

    def _struck(self, batches: int | None = None) -> Position:
        """The board with the strikes of the first batches, or of all."""
        aside = (deduction for batch in self._strikes[:batches] for deduction in batch)
        return self.board.marked(joined(deduction.marks for deduction in aside))

    def play(self, chain: Sequence[Reason]) -> None:
        self.chain += chain
        self.board = chain[-1].after if chain else self.board

    def follow(self, chain: Sequence[Reason]) -> None:
        """Play what is new in a chain from a barer board, each after the basic steps."""
        for reason in (reason for reason in chain if reason.technique.level != "basic"):
            while self.advance("basic"):
                pass
            # More marks may have changed the argument. Then they have made its result easier.
            while (again := retold(self.board, [reason])) is None and self.advance():
                pass
            self.play([] if self.broken else again or [])

    def advance(self, level: str = "expert") -> bool:
        """Play the step that settles a cell with least work, after the strikes that it needs."""
        if self.broken or not (best := next(self.steps(level), None)):
            return False
        self.play(best)
        self.play_routine()
        return True

    def steps(self, most: str = "expert") -> Iterator[Chain]:
        """The different ways to a new cell or a contradiction: level by level, least work first."""
        self.tiers.deadline.check()
        cells, top = self.tiers.cells, level_rank(most)
        tiers = [tier for tier in self.tiers.for_board(self.board) if level_rank(tier.level) <= top]
        basic = [tier for tier in tiers if tier.level == "basic"]
        for tier in basic:
            offered = self.tiers.offers(tier, self.board)
            self._leftovers += offered if tier is not cells else ()
            yield from filter(None, self._plain_steps(offered))
            if tier is cells:
                yield from self._left_over()
        # No built-in basic rule strikes a berth, so only other strikes give that level more to say.
        again = self._strikes or any(not t.built_in for tier in basic for t in tier.techniques)
        for level in sorted({level_rank(tier.level) for tier in tiers}) if top else ():
            if level or (again and not self._past_basic):
                allowed = [t for t in tiers if level_rank(t.level) <= level and t is not cells]
                for chain in self._weighed_steps(allowed):
                    self._past_basic |= level > 0
                    yield chain

    def choices(self) -> list[Chain]:
        """The different ways to a new cell, each on its own, easiest first."""
        ways: list[Chain] = []
        board = self.board
        for tier in self.tiers.for_board(board):
            # A harder way is no different if the easier ones give all its cells between them.
            easier = board.marked(joined(way[0].marks for way in ways))
            offered = _cells_only(self.tiers.offers(tier, board))
            offered = _by_list(d for d in offered if easier.news(d.marks))
            for way in sorted(filter(None, (as_offered(board, d) for d in offered)), key=cost):
                if all(way[0].marks != other[0].marks for other in ways):
                    ways.append(way)
            # On a board that still lacks its plain water, harder arguments are needlessly long.
            if ways[_MOST_CHOICES:] or any("bookkeeping" in d.technique.traits for d in offered):
                break
        # The step that `advance` would take comes first.
        first = list(islice(self.steps(), 1 if ways else _MOST_WEIGHED))
        taken = joined(reason.marks for way in first for reason in way)
        return [*first, *(way for way in ways if way[0].marks - taken)][:_MOST_CHOICES]

    def with_all_strikes(self) -> Position:
        """The board less every berth that the techniques strike out before any new cell."""
        while True:
            board = self._struck()
            offered = (d for tier in self.tiers.rounds for d in self.tiers.offers(tier, board))
            if not (batch := [d.of(strikes(d.marks.struck)) for d in offered if d.marks.struck]):
                return board
            self._strikes.append(batch)

    def play_routine(self) -> None:
        """The water that a player fills in without a second thought, after a ship cell."""
        if not self.broken and any(reason.marks.ship for reason in self.chain[-_MOST_WEIGHED:]):
            offered = self.tiers.offers(self.tiers.cells, self.board)
            # A given piece that is still to be told brings the same water, so it goes first.
            if not any(d.marks.impossible or d.technique.key == "given-piece" for d in offered):
                self.play(self._in_turn(d for d in offered if "routine" in d.technique.traits))

    def play_water(self) -> None:
        """All the water round ships and in full lines, then a contradiction that it shows."""
        while not self.broken:
            offered = self.tiers.offers(self.tiers.cells, self.board)
            ends = (as_offered(self.board, d) for d in offered if d.marks.impossible)
            water = (d for d in offered if "bookkeeping" in d.technique.traits)
            if not (chain := self._in_turn(water) or next(filter(None, ends), Chain())):
                return
            self.play(chain)

    def play_cells(self) -> bool:
        """All that follows by the rules that need no berths. Say if there was any."""
        played, cells = len(self.chain), self.tiers.cells
        while not self.broken:
            steps = self._plain_steps(self.tiers.offers(cells, self.board))
            if not (step := next(filter(None, steps), None)):
                break
            self.play(step)
        return len(self.chain) > played

    def _left_over(self) -> Iterator[Chain]:
        """On a large board a round is slow, so its other deductions are used before the next."""
        if self.start.blank.bit_count() <= _HUGE and self.board.blank.bit_count() <= _LARGE:
            self._leftovers = []
        while self._leftovers:
            deduction = self._leftovers.pop(0)
            cells = self.board.news(Marks(deduction.marks.ship, deduction.marks.water))
            if cells and (reason := reason_for(self.board, deduction.of(cells))):
                yield [reason]

    def _plain_steps(self, offered: list[Deduction]) -> Iterator[Chain]:
        yield from (as_offered(self.board, d) for d in offered if d.marks.impossible)
        offered = [d for d in offered if d.marks.cells and not d.marks.impossible]
        for technique in dict.fromkeys(d.technique for d in offered):
            peers = [d for d in offered if d.technique is technique]
            if "merges" in technique.traits:
                yield self._in_turn(peers) or as_offered(self.board, peers[0])
            else:
                peers.sort(key=lambda d: -d.marks.cells.bit_count())
                yield from (as_offered(self.board, d) for d in peers)

    def _in_turn(self, deductions: Iterable[Deduction]) -> Chain:
        """A chain for deductions of one round. One that the others have overtaken is left out."""
        chain: Chain = []
        for deduction in deductions:
            board = chain[-1].after if chain else self.board
            # A contradiction on the way is left to the next round, to be a step of its own.
            if (reason := reason_for(board, deduction)) and not reason.marks.impossible:
                chain.append(reason)
        return chain

    def _weighed_steps(self, tiers: list[Round]) -> list[Chain]:
        """Strike berths out until some cell follows, and weigh the ways to one."""
        stale = bool(self._strikes)
        untellable: set[Deduction] = set()
        while True:
            board = self._struck()
            offered: list[Deduction] = []
            for tier in tiers:
                # An expert tier is slow, so it is asked only if those before it have nothing.
                if not offered or tier.level != "expert":
                    offered += (d for d in self.tiers.offers(tier, board) if d not in untellable)
            if not offered:
                return []
            if not (useful := _cells_only(offered)):
                self._strikes.append(offered)
                continue
            self._leftovers = _by_list(d for d in useful if d.technique.weight < _WORDY)
            if chains := list(filter(None, map(self._justified, self._candidates(useful)))):
                return sorted(chains, key=_price)
            if stale:  # The board has moved on so far that an old strike's reason no longer holds.
                self._strikes, stale = [], False
            else:
                untellable.update([d for d in offered if d.marks.without_strikes][:_MOST_WEIGHED])

    def _candidates(self, useful: list[Deduction]) -> Iterator[Deduction]:
        ends = [deduction for deduction in useful if deduction.marks.impossible]
        for deduction in (ends or _by_list(useful))[:_MOST_WEIGHED]:
            yield deduction
            if kind_of(deduction.technique) is Unreachable and self._strikes:
                # One of its cells may need far fewer strikes than all of them do.
                parts = islice(bits(deduction.marks.water), 1, _MOST_WEIGHED)
                yield from (deduction.of(Marks(water=cell)) for cell in parts)

    def _justified(self, deduction: Deduction) -> Chain | None:
        """A reason for the deduction, after those for the untold strikes that it needs."""
        if at_once := reason_for(self.board, deduction):
            return [at_once]
        if not (chain := as_offered(self._struck(), deduction)):
            return None
        needed = chain[0].beyond(self.board).marks.struck
        for number, batch in reversed(list(enumerate(self._strikes))):
            while useful := [d.of(strikes(own)) for d in batch if (own := needed & d.marks.struck)]:
                best = max(useful, key=lambda d: len(d.marks.struck) / (4 + d.technique.weight))
                # It may need no strikes itself, though it was found after some.
                reason: Reason | None = reason_for(self.board, best)
                if not reason or reason.marks.struck != best.marks.struck:
                    reason = next(iter(as_offered(self._struck(number), best)), None)
                if not reason or not reason.marks.struck:
                    return None
                needed = needed - reason.marks.struck | reason.beyond(self.board).marks.struck
                chain.insert(0, reason)
        told = retold(self.board, chain)
        # A strike may bring a ship cell with it. Its water comes next, and may make the rest plain.
        while told and any(reason.marks.ship for reason in told[:-1]):
            told.pop()
        return told
