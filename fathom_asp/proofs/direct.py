"""The main line of a proof: the direct step that is least work to check, again and again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fathom_asp.checker.board import Board, Marks, bits
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.terms import common, joined, new_on
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.levels import level_rank
from fathom_asp.proofs.moves import Move
from fathom_asp.proofs.unfolding import combined, reason_of

_MOST_WEIGHED = 10
_MOST_CHOICES = 30
_LARGE = 150  # Blank cells.
_WORDY = 8  # The weight of a step that is worth taking only when nothing else is.


def work(moves: Sequence[Move]) -> float:
    """About how many glances it takes to check some moves."""
    inner = sum(work(branch.moves) for move in moves for branch in move.branches)
    claims = [claim for move in moves for claim in move.claims]
    weights = sum(move.deduction.technique.weight for move in moves if move.deduction)
    return inner + weights + sum(1 + (len(c.berths) + 2 * len(c.fillings)) / 2 for c in claims)


def by_reason(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Deductions that list the same alternatives are made as one."""
    merged: dict[object, Deduction] = {}
    for deduction in deductions:
        technique = deduction.technique
        key = (
            (reason_of(deduction), technique.level) if "{agreed}" in technique.says else len(merged)
        )
        merged[key] = combined(merged[key], deduction) if key in merged else deduction
    return list(merged.values())


def _settles(deduction: Deduction) -> bool:
    return bool(deduction.marks.ship or deduction.marks.water or deduction.marks.impossible)


class MainLine:
    """A board and the moves that led to it from `start`."""

    def __init__(self, tiers: Tiers, start: Board | None = None) -> None:
        self.tiers = tiers
        self.board = start or tiers.frame.start
        self.moves: list[Move] = []
        # Berths that the rules strike out, in the order found. Each is told only if it is needed.
        self._strikes: list[list[Deduction]] = []
        self._leftovers: list[Deduction] = []
        self._height = 0

    @property
    def broken(self) -> bool:
        return bool(self.moves) and self.moves[-1].is_contradiction

    @property
    def struck_board(self) -> Board:
        """The board with every strike on offer, told or not."""
        return self._after(len(self._strikes))

    def _after(self, batches: int) -> Board:
        return self.board.marked(
            joined(d.marks for batch in self._strikes[:batches] for d in batch)
        )

    def play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.board = self.board.marked(move.marks)
            self.moves.append(move)

    def advance(self, level: str = "expert") -> bool:
        """Play the step that settles a cell with least work, after the strikes that it needs."""
        if self.broken or not (best := next(self.steps(level), None)):
            return False
        self.play(best)
        self.play_routine()
        return True

    def steps(self, most: str = "expert") -> Iterator[list[Move]]:
        """The different ways to a new cell or a contradiction: level by level, least work first."""
        self.tiers.deadline.check()
        tiers = [
            t for t in self.tiers.for_board(self.board) if level_rank(t.level) <= level_rank(most)
        ]
        basic = [tier for tier in tiers if tier.level == "basic"]
        for tier in basic:
            offered = self.tiers.offers(tier, self.board)
            self._leftovers += offered if tier is not self.tiers.cells else ()
            yield from self._plain_steps(offered)
            if tier is self.tiers.cells:
                yield from self._left_over()
        for level in () if most == "basic" else sorted({level_rank(tier.level) for tier in tiers}):
            allowed = [
                t for t in tiers if level_rank(t.level) <= level and t is not self.tiers.cells
            ]
            if level or self._strikes or any(not t.built_in for r in basic for t in r.techniques):
                for moves in self._weighed_steps(allowed, level):
                    self._height = max(self._height, level)
                    yield moves

    def choices(self) -> list[list[Move]]:
        """The different ways to a new cell, each on its own, easiest first."""
        ways: list[list[Move]] = []
        board = self.board
        for tier in self.tiers.for_board(board):
            # A harder way is no different if the easier ones give all its cells between them.
            easier = board.marked(joined(way[0].marks for way in ways))
            cells = (
                d._replace(marks=d.marks._replace(struck=frozenset()))
                for d in self.tiers.offers(tier, board)
            )
            offered = by_reason(d for d in cells if any(new_on(easier, d.marks)))
            moves = sorted(([Move.trusting(board, d)] for d in offered), key=work)
            for way in moves:
                if all(way[0].marks != other[0].marks for other in ways):
                    ways.append(way)
            # On a board that still lacks its plain water, harder arguments are needlessly long.
            if ways[_MOST_CHOICES:] or any("bookkeeping" in d.technique.traits for d in offered):
                break
        # The step that `advance` would take comes first.
        first = list(islice(self.steps(), 1 if ways else _MOST_WEIGHED))
        taken = joined(move.marks for way in first for move in way)
        return [*first, *(way for way in ways if common(way[0].marks, taken) != way[0].marks)][
            :_MOST_CHOICES
        ]

    def with_all_strikes(self) -> Board:
        """The board less every berth that the techniques strike out before any new cell."""
        while True:
            board = self.struck_board
            offered = (d for tier in self.tiers.rounds for d in self.tiers.offers(tier, board))
            if not (strikes := [d for d in offered if d.marks.struck]):
                return board
            self._strikes.append([d._replace(marks=Marks(struck=d.marks.struck)) for d in strikes])

    def _left_over(self) -> Iterator[list[Move]]:
        """On a large board, a round is too dear to take just one step of. Its others still hold."""
        leftovers, self._leftovers = self._leftovers, []
        if self.board.blank.bit_count() > _LARGE:
            self._leftovers = leftovers
            while leftovers:
                deduction = leftovers.pop(0)
                cells = deduction._replace(marks=Marks(*deduction.marks[:2]))
                if any(new_on(self.board, cells.marks)) and (move := Move.of(self.board, cells)):
                    yield [move]

    def _plain_steps(self, offered: list[Deduction]) -> Iterator[list[Move]]:
        offered = [deduction for deduction in offered if _settles(deduction)]
        if contradictions := [d for d in offered if d.marks.impossible]:
            yield [Move.trusting(self.board, contradictions[0])]
        for technique in dict.fromkeys(d.technique for d in offered if not d.marks.impossible):
            peers = [d for d in offered if d.technique is technique]
            if "merges" in technique.traits:
                yield self._in_turn(self.board, peers)
            else:
                peers.sort(key=lambda d: -(d.marks.ship | d.marks.water).bit_count())
                yield from ([Move.trusting(self.board, d)] for d in peers)

    def _in_turn(self, board: Board, deductions: Iterable[Deduction]) -> list[Move]:
        """Moves for deductions of one round. One that the others have overtaken is left out."""
        moves = []
        for deduction in deductions:
            if any(new_on(board, deduction.marks)) and (move := Move.of(board, deduction)):
                moves.append(move)
                board = board.marked(move.marks)
        return moves or [Move.trusting(board, d) for d in list(deductions)[:1]]

    def _weighed_steps(self, tiers: list[Round], level: int) -> Iterator[list[Move]]:
        """Strike berths out until some cell follows, and weigh the ways to one."""
        if level < min(self._height, 1):
            return
        fresh = not self._strikes
        while True:
            board = self.struck_board
            offered: list[Deduction] = []
            for tier in tiers:
                # A tier is asked if those before it have nothing, or are the cheap ones.
                if not offered or tier.level != "expert":
                    offered += self.tiers.offers(tier, board)
            if useful := [deduction for deduction in offered if _settles(deduction)]:
                self._leftovers = by_reason(d for d in useful if d.technique.weight < _WORDY)
                ways = [self._justified(d, len(self._strikes)) for d in self._candidates(useful)]
                if sound := [moves for moves in ways if all(map(_unfolded, moves))] or ways * fresh:
                    yield from sorted(sound, key=_price)
                    return
                # The board has moved on so far that an old strike's reason no longer reads.
                self._strikes, fresh = [], True
                continue
            if not offered:
                return
            self._strikes.append(offered)

    def _candidates(self, offered: list[Deduction]) -> Iterator[Deduction]:
        ends = [d for d in offered if d.marks.impossible]
        cells = (d._replace(marks=d.marks._replace(struck=frozenset())) for d in offered)
        for deduction in (ends or by_reason(cells))[:_MOST_WEIGHED]:
            yield deduction
            if deduction.technique.because == "unreachable" and self._strikes:
                # Each cell may need strikes of its own.
                parts = list(bits(deduction.marks.water))[1:_MOST_WEIGHED]
                yield from (deduction._replace(marks=Marks(water=cell)) for cell in parts)

    def _justified(self, deduction: Deduction, batches: int) -> list[Move]:
        """A move for the deduction, after those for the untold strikes that it needs."""
        if move := Move.of(self.board, deduction):
            return [move]
        move = Move.trusting(self._after(batches), deduction)
        return [*self.strikes_for(move.rests_on(self.board).struck, batches), move]

    def strikes_for(self, berths: frozenset[int], batches: int | None = None) -> list[Move]:
        """The moves that strike out these berths, with those that they need in turn."""
        needed, moves = set(berths), []
        for number in reversed(range(len(self._strikes) if batches is None else batches)):
            offered = self._strikes[number]
            while needed.intersection(b for d in offered for b in d.marks.struck):
                best = max(
                    offered, key=lambda d: len(needed & d.marks.struck) / (4 + d.technique.weight)
                )
                wanted = best._replace(marks=Marks(struck=best.marks.struck & needed))
                move = Move.of(self.board, wanted)
                if not move or move.marks.struck != wanted.marks.struck:
                    move = Move.trusting(self._after(number), wanted)
                # A move with nothing to strike means that the board has since closed them itself.
                needed -= move.marks.struck or wanted.marks.struck
                if any(move.marks):
                    needed |= move.rests_on(self.board).struck
                    moves.append(move)
        return moves[::-1]

    def play_routine(self) -> None:
        """The water that a player fills in without a second thought."""
        if not self.broken and any(move.marks.ship for move in self.moves[-_MOST_WEIGHED:]):
            offered = self.tiers.offers(self.tiers.cells, self.board)
            routine = [d for d in offered if "routine" in d.technique.traits]
            given = any(d.technique.weight < 0.2 for d in offered)
            if routine and not given and not any(d.marks.impossible for d in offered):
                self.play(self._in_turn(self.board, routine))


def _unfolded(move: Move) -> bool:
    return bool(move.claims or (move.deduction and not move.deduction.technique.built_in))


def _price(moves: list[Move]) -> float:
    """Work for what it gains. A ship cell leads further than water."""
    marks = moves[-1].marks
    gain = 3 * marks.ship.bit_count() + marks.water.bit_count()
    return float(work(moves) / max(gain, 1) ** 0.5)
