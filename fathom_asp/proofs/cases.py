"""Write out a planned argument by cases. Each step in it is a rule's, with its reason."""

from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import Any

from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.scout import Scout
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import IMPOSSIBLE, Marks, bits, joined, union
from fathom_asp.model.position import Fact, Position
from fathom_asp.proofs.direct import Chain, MainLine, as_offered
from fathom_asp.proofs.drafts import Drafts
from fathom_asp.proofs.pacing import cost_as_case
from fathom_asp.proofs.planning import Plan, Split
from fathom_asp.proofs.reasons.berths import Length, Owner, Unreachable
from fathom_asp.proofs.reasons.cells import HiddenTallies
from fathom_asp.proofs.reasons.chains import is_refutation, retold, trimmed
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.homes import Grouped, Narrow
from fathom_asp.proofs.reasons.kinds import because, combined, reason_for, shared_list
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.shortages import only_starves
from fathom_asp.proofs.reasons.trials import Branch, Trial

_A_GLANCE = 1
"""On the barer board outside its case, a step may cost so much more."""


class CaseWriter:
    """Follows suppositions from the board `page`.

    Each takes the briefest way: of a route for each of the `whims`, and of those in the `drafts`.
    """

    def __init__(
        self,
        tiers: Tiers,
        scout: Scout,
        page: Position,
        drafts: Drafts | None = None,
        whims: Sequence[int] = (0,),
    ) -> None:
        self._drafts, self._whims = drafts, whims
        self._tiers = tiers
        self._scout = scout
        self._page = page

    def argue(self, split: Split, board: Position) -> Chain:
        """The chain that carries out a split: none if the board has overtaken it."""
        line, branches = MainLine(self._tiers, board), []
        for fact, plan in split:
            if line.board.leaves_open(fact):
                branch = self._refute(fact, plan, line.board)
                line.play(true_anyway(line.board, branch.chain))
                if at_once := self._squeeze(branch, line.board):
                    line.play(at_once)
                else:
                    branches.append((branch, plan))
        board, cases = line.board, []
        for (fact, chain), plan in (own for own in branches if board.leaves_open(own[0].fact)):
            rest = retold(board.marked(board.frame.supposing(fact)), chain)
            cases.append(Branch(fact, rest) if rest else self._refute(fact, plan, board))
        return [*line.chain, Trial(board, cases)] if cases else line.chain

    def _squeeze(self, branch: Branch, board: Position) -> Chain:
        """A case that deduces nothing before it fails is no trial, if a squeeze says as much."""
        fact, wanted = branch.fact, branch.fact.opposite.mark
        chain = retold(board.marked(board.frame.supposing(fact)), branch.chain)
        if not (chain and board.leaves_open(fact)) or _arguments(chain[:-1]):
            return []
        if isinstance(chain[-1], HiddenTallies):  # No squeeze adds those up, and asking takes time.
            return []
        for tier in (tier for tier in self._tiers.rounds if tier.squeezes):
            offered = (own.of(wanted) for own in tier.about(board, wanted) if own.marks & wanted)
            if reasons := [reason for own in offered if (reason := reason_for(board, own))]:
                return [min(reasons, key=lambda reason: reason.cost)]
        return []

    def _refute(self, fact: Fact, plan: Plan, outer: Position) -> Branch:
        supposed = outer.frame.supposing(fact)
        board, free = outer.marked(supposed), self._page.marked(supposed)
        earlier = self._drafts.earlier(fact, board) if self._drafts else ()
        chain = self.ending(board, plan, free, earlier)
        if self._drafts:
            self._drafts.keep(fact, board, chain)
        return Branch(fact, chain)

    def ending(
        self, board: Position, plan: Plan, free: Position, earlier: Iterable[Chain] = ()
    ) -> Chain:
        """The chain to a contradiction, on a board with no solution. `free` needs no reason."""
        line = MainLine(self._tiers, board)
        for split in plan:
            if not line.broken:
                line.play(self.argue(split, line.board))
        routed = [line.chain] if line.broken else [self._to_the_end(line, n) for n in self._whims]
        chains = _different(trimmed(own, Marks(), free) for own in _different([*routed, *earlier]))
        if not chains[1:]:
            return chains[0]
        return min(chains, key=lambda own: cost_as_case(watered(self._tiers, board, own) or own))

    def _to_the_end(self, begun: MainLine, whim: int) -> Chain:
        """A case's chain, carried on to its contradiction."""
        line = MainLine(self._tiers, begun.start)
        line.play(begun.chain)
        while not line.broken:
            if not self._route(line, whim) and not line.advance():
                # The plan has run out before the case has. A trial of any cell makes headway.
                first = Fact("ship", line.board.blank & -line.board.blank)
                line.play(self.argue(((first, ()),), line.board))
        return line.chain

    def _route(self, line: MainLine, whim: int) -> bool:
        """Take the hops of a route to a contradiction. Say if there were any."""
        played = len(line.chain)
        hops = self._scout.route(line.board.marks, Marks(), whim)
        while hops and not line.broken and take_hop(line, hops):
            pass
        return len(line.chain) > played


def _different(chains: Iterable[Chain]) -> list[Chain]:
    def course(chain: Sequence[Reason]) -> tuple[object, ...]:
        return tuple(
            tuple((fact, course(inner)) for fact, inner in reason.branches)
            if isinstance(reason, Trial)
            else (reason.technique.key, reason.marks)
            for reason in chain
        )

    return [*{course(chain): chain for chain in chains}.values()]


def true_anyway(board: Position, case: Sequence[Reason]) -> Chain:
    """The steps of a case that hold without its supposition. Told before it, they are told once.

    A place that starves a line is named again wherever that matters, so it stays in the case.
    """
    start, chain = board, list[Reason]()
    for reason in case[:-1]:
        again = retold(board, [reason]) or _strikes_that_hold(board, reason)
        if again and not is_refutation(again) and again[0].cost <= reason.cost + _A_GLANCE:
            chain, board = chain + again, again[0].after
    facts = joined(reason.marks for reason in chain if not only_starves(reason))
    return trimmed(chain, facts, start, narrow=False)


def _strikes_that_hold(board: Position, reason: Reason) -> Chain:
    """Some of the places that starve a line in a case may do so outside it too."""
    part = reason.on(board, board.news(reason.marks)) if only_starves(reason) else None
    return [part] if part else []


def watered(tiers: Tiers, board: Position, chain: Sequence[Reason]) -> Chain | None:
    """The chain for a reader who fills in plain water after every step. None if it then fails."""
    line = MainLine(tiers, board)
    for reason in chain:
        line.play_water()
        line.play(_surplus_ship(line))
        if not line.broken and (bare := _bare_cells(line, reason)):
            line.play(bare)
            line.play_water()
        if line.broken:
            break
        if (again := retold(line.board, [reason])) is None:
            return None
        line.play([_with_its_water(tiers, own) for own in again])
    return line.chain


def _surplus_ship(line: MainLine) -> Chain:
    """A run that plainly cannot be ends a case, as a reader who sees it looks no further."""
    board, frame = line.board, line.board.frame
    runs = (run for way in (False, True) for run in frame.stretches(board.stray, way))
    surplus = union(run for run in runs if run.bit_count() > max(frame.fleet))
    surplus |= union(filter(board.closed, board.finished))
    tiers = (tier for tier in line.tiers.rounds if tier.level == "basic")
    for tier in tiers if surplus and not line.broken else ():
        ends = (as_offered(board, d) for d in line.tiers.offers(tier, board) if d.marks.impossible)
        for [end] in filter(None, ends):
            if (isinstance(end, Length) and end.count < 0) or (
                isinstance(end, Owner) and frame.bits_of(*end.about) & surplus
            ):
                return [end]
    return []


def _bare_cells(line: MainLine, reason: Reason) -> Chain:
    """Water that lets the board show what the fillings of a line would take from struck places."""
    bare = isinstance(reason, Fillings) and reason.better_as_water()
    water = bare and _by_rule(line.tiers, line.board, "no-room", (), Marks(water=bare))
    return [water] if water else []


def _with_its_water(tiers: Tiers, reason: Reason) -> Reason:
    if isinstance(reason, Trial):
        return _watered_cases(tiers, reason)
    if isinstance(reason, Length | Grouped) and 0 < reason.count == len(reason.ways):
        around = Marks(water=union(map(reason.frame.ring, reason.ways)))
        reason = reason.on(reason.board, reason.marks | around) or reason
    elif isinstance(reason, Length) and (own := reason.beyond_routine) != reason.marks:
        reason = reason.on(reason.board, own) or reason
    return _plainest(tiers, reason.widened())


def _plainest(tiers: Tiers, reason: Reason) -> Reason:
    """The reader may have fewer places to weigh than a route had, or have its water already."""
    if isinstance(reason, Fillings) and not (reason.ways or reason.board.need(reason.line)):
        return _orphan(tiers, reason) or reason
    if isinstance(reason, Length):
        length = reason.length
    elif isinstance(reason, Narrow) and not (reason.groups[1:] or reason.lengths[1:]):
        [length] = reason.lengths  # No place meets the line any more.
    else:
        return reason
    key = "common-water" if reason.beyond_routine.water else "overlap"
    key = "only-berths" if reason.count == len(reason.ways) else key
    if reason.marks.struck or reason.marks.impossible:
        return reason
    if not reason.technique.built_in or key == reason.technique.key:
        return reason
    plain = _by_rule(tiers, reason.board, key, (length,), reason.marks)
    return plain if plain and plain.marks == reason.marks else reason


def _orphan(tiers: Tiers, full: Fillings) -> Reason | None:
    """A line that has its tally does not look short of it. The flaw is one of its pieces."""
    board = full.board
    for cell in board.frame.cells_in(full.own_cells & board.ship):
        if end := _by_rule(tiers, board, "no-owner", (cell,), IMPOSSIBLE):
            return end
    return None


def _by_rule(
    tiers: Tiers, board: Position, key: str, subject: tuple[Any, ...], marks: Marks
) -> Reason | None:
    """The reason for some marks by a technique, if that is in use and bears them out."""
    book = tiers.rulebook
    return reason_for(board, Deduction(book[key], subject, marks)) if key in book else None


def _arguments(chain: Chain) -> int:
    return sum(bool(r.marks.ship) or "bookkeeping" not in r.technique.traits for r in chain)


def _watered_cases(tiers: Tiers, trial: Trial) -> Trial:
    board, branches = trial.board, []
    for fact, chain in trial.branches:
        inner = board.marked(board.frame.supposing(fact))
        # With the water in, the ending may come sooner, and need fewer of the steps before it.
        if full := watered(tiers, inner, chain):
            short = trimmed(full, Marks(), inner)
            shorter = _arguments(short) < _arguments(full)
            chain = (shorter and watered(tiers, inner, short)) or full
        branches.append(Branch(fact, chain))
    return Trial(board, branches, bool(trial.homes))


def direct_trial(tiers: Tiers, board: Position, fact: Fact) -> Chain:
    """A trial of a ship that direct steps alone refute, if they do."""
    supposed = board.frame.supposing(fact)
    line = MainLine(tiers, board.marked(supposed))
    while line.advance():
        pass
    if not line.broken:
        return []
    chain = trimmed(line.chain, Marks(), board.frame.start.marked(supposed))
    return [Trial(board, [Branch(fact, chain)], listing=False)]


def take_hop(line: MainLine, hops: list[Deduction]) -> bool:
    """Play the first hop that is still new, and drop it. Say if it could be played."""
    while hops and not line.board.news(hops[0].marks):
        del hops[0]
    reason = _reason_for_hop(line.board, hops.pop(0), hops) if hops else None
    if isinstance(reason, Unreachable) and _play_pinches(line, reason):
        line.play(retold(line.board, [reason]) or [])
    else:
        line.play([_plainest(line.tiers, reason)] if reason else [])
    return reason is not None


def _play_pinches(line: MainLine, bare: Unreachable) -> bool:
    """One cell that starves a line is quicker to check than each ship through it."""
    frame, played = bare.frame, len(line.chain)
    for cell in bits(bare.marks.water & union(bare.premises.marks.struck)):
        beside = [(n,) for n in frame.tallies if frame.lines[n] & frame.corners(cell)]
        ways = product(("crowded-neighbour", "draining-cell"), beside)
        each = (_by_rule(line.tiers, line.board, *way, Marks(water=cell)) for way in ways)
        line.play([*islice(filter(None, each), 1)])
    return len(line.chain) > played


def _reason_for_hop(board: Position, hop: Deduction, later: Sequence[Deduction]) -> Reason | None:
    """A reason for the hop, and for as many later ones with the same reason as already follow."""
    wanted, same = hop, because(hop)
    for other in () if hop.marks.impossible else later:
        alike = other.technique is hop.technique or (shared_list(hop) and shared_list(other))
        if alike and not other.marks.impossible and because(other) == same:
            wanted = combined(wanted, other)
    reason = reason_for(board, wanted)
    gives_it = reason and (reason.marks.impossible or reason.marks & hop.marks)
    return reason if gives_it else reason_for(board, hop)
