"""Retell a chain for a reader who fills in plain water, and so may see a plainer reason."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.errors import OutOfTime
from fathom_asp.model.marks import IMPOSSIBLE, Marks, union
from fathom_asp.model.position import Position
from fathom_asp.proofs.direct import Chain, MainLine, as_offered
from fathom_asp.proofs.reasons.berths import Length, Owner
from fathom_asp.proofs.reasons.censuses import Census
from fathom_asp.proofs.reasons.chains import retold, trimmed
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.homes import Grouped, Narrow
from fathom_asp.proofs.reasons.kinds import reason_for
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.trials import Branch, Trial


def watered(
    tiers: Tiers, board: Position, chain: Sequence[Reason], goal: Marks = IMPOSSIBLE
) -> Chain | None:
    """The chain for a reader who fills in plain water after every step. None if it cannot be.

    It ends with the reason that gives the `goal`, if one does.
    """
    if not tiers.fills_in_water:
        return None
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
    if line.board.news(goal).cells:  # A reason may have left that to plain water.
        line.play_water()
    last = next((n for n, own in enumerate(line.chain) if own.marks & goal), len(line.chain))
    return line.chain[: last + 1]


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
                return [plainest(line.tiers, end)]
    return []


def _bare_cells(line: MainLine, reason: Reason) -> Chain:
    """Water that lets the board show what the fillings of a line would take from struck places."""
    bare = isinstance(reason, Fillings) and reason.better_as_water()
    water = bare and by_rule(line.tiers, line.board, "no-room", (), Marks(water=bare))
    return [water] if water else []


def _with_its_water(tiers: Tiers, reason: Reason) -> Reason:
    if isinstance(reason, Trial):
        return _watered_cases(tiers, reason)
    if isinstance(reason, Length | Grouped) and 0 < reason.count == len(reason.ways):
        around = Marks(water=union(map(reason.frame.ring, reason.ways)))
        reason = reason.on(reason.board, reason.marks | around) or reason
    elif isinstance(reason, Length) and (own := reason.beyond_routine) != reason.marks:
        reason = reason.on(reason.board, own) or reason
    return plainest(tiers, reason.widened())


def plainest(tiers: Tiers, reason: Reason) -> Reason:
    """The reader may have fewer places to weigh than a route had, or have its water already."""
    if isinstance(reason, Fillings) and not (reason.ways or reason.board.need(reason.line)):
        return _orphan(tiers, reason) or reason
    if isinstance(reason, Owner):
        return _one_submarine_short(tiers, reason) or reason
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
    plain = by_rule(tiers, reason.board, key, (length,), reason.marks)
    return plain if plain and plain.marks == reason.marks else reason


def _one_submarine_short(tiers: Tiers, end: Owner) -> Reason | None:
    """A submarine where a count left none looks legal. The flaw is the line that now lacks it."""
    ship = end.finished_ship
    if not (end.marks.impossible and ship.bit_count() == 1 and end.board.is_outlawed(ship)):
        return None
    axes = ("row", "col")
    ends = (by_rule(tiers, end.board, "too-many-submarines", (a,), IMPOSSIBLE) for a in axes)
    plain = (own for own in ends if isinstance(own, Census) and not own.wordiness())
    return min(plain, key=lambda own: own.cost, default=None)


def _orphan(tiers: Tiers, full: Fillings) -> Reason | None:
    """A line that has its tally does not look short of it. The flaw is one of its pieces."""
    board = full.board
    for cell in board.frame.cells_in(full.own_cells & board.ship):
        if end := by_rule(tiers, board, "no-owner", (cell,), IMPOSSIBLE):
            return end
    return None


def by_rule(
    tiers: Tiers, board: Position, key: str, subject: tuple[Any, ...], marks: Marks
) -> Reason | None:
    """The reason for some marks by a technique, if that is in use and bears them out."""
    book = tiers.rulebook
    return reason_for(board, Deduction(book[key], subject, marks)) if key in book else None


def arguments_in(chain: Chain) -> int:
    return sum(bool(r.marks.ship) or "bookkeeping" not in r.technique.traits for r in chain)


def with_watered_cases(tiers: Tiers, chain: Chain) -> Chain:
    """Once steps are dropped, a case may have plain water to fill in that those had marked."""
    chain = chain[:]
    with suppress(OutOfTime):
        for place, own in enumerate(chain):
            if isinstance(own, Trial) and (wet := _watered_cases(tiers, own)).after == own.after:
                chain[place] = wet
    return chain


def _watered_cases(tiers: Tiers, trial: Trial) -> Trial:
    board, branches = trial.board, []
    for fact, chain in trial.branches:
        inner = board.marked(board.frame.supposing(fact))
        branches.append(Branch(fact, watered_for(tiers, inner, chain) or chain))
    return type(trial)(board, branches, bool(trial.homes))


def watered_for(
    tiers: Tiers, board: Position, chain: Sequence[Reason], goal: Marks = IMPOSSIBLE
) -> Chain | None:
    """With the water in, a goal or an ending may come sooner, and need fewer steps before it."""
    if not (full := watered(tiers, board, chain, goal)):
        return None
    short = trimmed(full, goal, board)
    shorter = arguments_in(short) < arguments_in(full)
    return (shorter and watered(tiers, board, short, goal)) or full
