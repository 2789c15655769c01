"""Phrases for steps that list alternatives, or that say what a ship somewhere would do."""

from collections.abc import Sequence
from itertools import product

from fathom_asp.checker.board import Board, Marks, union
from fathom_asp.checker.claims import Claim, pieces, ways
from fathom_asp.engine.terms import berth_at, cell_at, cells_in
from fathom_asp.model.geometry import Line
from fathom_asp.model.names import listed, ship_name
from fathom_asp.proofs.wording.phrases import (
    cell_list,
    finished_by,
    line_list,
    named,
    number,
    places,
    ship_at,
    ships_left,
    stretch_name,
)
from fathom_asp.proofs.wording.scene import Scene, outcome_, slot
from fathom_asp.proofs.wording.simple import fleet_left, within_tallies


def list_claim(claims: Sequence[Claim]) -> Claim | None:
    lists = (c for c in claims if c.form in ("berths", "fillings", "count") and not c.inside)
    return next(lists, None)


def _choice(scene: Scene) -> tuple[Claim, int, tuple[int, ...]]:
    """The claim that lists the alternatives, how many of them are true, and the alternatives."""
    claim = list_claim(scene.claims) or Claim("")
    count = scene.board.left[claim.lengths[0]] if claim.lengths else claim.amount or 1
    return claim, count, claim.berths or claim.fillings


def filling_name(board: Board, line: Line, filling: int) -> str:
    return "+".join(stretch_name(board.frame, line, part) for part in pieces(board, line, filling))


def _obstacles(board: Board, claims: Sequence[Claim]) -> list[str]:
    """What rules out the other ways to meet the tally of a `fillings` claim, the last of these."""
    [line], frame = claims[-1].lines, board.frame
    barred = [claim.cells for claim in claims if claim.form == "closed"]
    gone: set[int] = set()
    few: set[int] = set()
    for _, unmade, lacking in ways(board, line):
        if not set(barred).intersection(unmade):
            absent = [k for k in map(int.bit_count, unmade) if k > 1 and board.left[k] <= 0]
            if not gone.intersection(absent) and not few.intersection(lacking):
                (gone if absent else few).update((absent or lacking)[:1])
    longest = max((length for length, count in board.left.items() if count > 0), default=0)
    parts = [f"no ship over {longest} left"] if max(gone, default=0) > longest else []
    parts += [f"no {ship_name(k)} left" for k in sorted(gone, reverse=True) if k <= longest]
    parts += [
        f"only {number(board.left[k])} {ship_name(k, board.left[k])} left" for k in sorted(few)
    ]
    if lone := [cell_at(frame, piece) for piece in barred if piece.bit_count() == 1]:
        crossing = "crossing ship" if board.left[1] <= 0 else "submarine or crossing ship"
        parts.append(f"no {crossing} possible at {listed(sorted(lone), 'or')}")
    if whole := [piece for piece in barred if piece.bit_count() > 1]:
        parts.append(f"no whole ship possible at {places(frame, whole, 'or')}")
    return parts


def _fillings(scene: Scene, claim: Claim) -> str:
    [line], board = claim.lines, scene.board
    if scene.listed_in:
        return (
            f"{line} still has the {number(len(claim.fillings))} fillings of step {scene.listed_in}"
        )
    obstacles = listed(_obstacles(board, scene.main("closed", "fillings")))
    head, tally = f"with {obstacles}, " * bool(obstacles), scene.frame.tallies[line]
    if not claim.fillings:
        return f"{head}{line} cannot make its {tally}"
    names = listed((filling_name(board, line, filling) for filling in claim.fillings), "or")
    return f"{head}{line} can make its {tally} only as {names}"


def _owners(scene: Scene, claim: Claim) -> str:
    frame, cell = scene.frame, cell_at(scene.frame, claim.cells)
    if not claim.berths:
        run = max(
            (
                r
                for step in (1, frame.down)
                for r in frame.stretches(scene.board.ship, step)
                if r & claim.cells
            ),
            key=int.bit_count,
        )
        if run in scene.board.finished:
            return f"that makes {ship_at(frame, [run])}, where none can lie"
        return f"{fleet_left(scene)} can cover {berth_at(frame, run)}{within_tallies(scene)}"
    longer = [berth for berth in claim.berths if berth != claim.cells]
    parts = ["a submarine"] * (claim.cells in claim.berths)
    parts += [f"part of a ship at {places(frame, longer, 'or')}"] * bool(longer)
    return f"{cell} can only be {' or '.join(parts)}"


@slot
def options(scene: Scene) -> str:
    claim, count, berths = _choice(scene)
    frame = scene.frame
    if claim.form == "fillings":
        return _fillings(scene, claim)
    if claim.cells:
        return _owners(scene, claim)
    where = places(frame, berths, "or" if count == 1 else "and")
    where = (
        f"the {number(len(berths))} berths of step {scene.listed_in}" if scene.listed_in else where
    )
    if claim.form == "count":
        if not berths:
            return "no berth keeps clear of it" * ("{needs}" in scene.deduction.technique.says)
        if scene.marks.impossible and scene.claims[-1] is claim:
            return (
                "the others have only "
                f"{where}{', which cannot hold so many' * (len(berths) >= count)}"
            )
        lie = (
            "one is at"
            if count == 1
            else f"{number(count)} are {'at' if count == len(berths) else 'among'}"
        )
        return f"so {lie} {'one of ' * bool(scene.listed_in and count == 1)}{where}"
    ships = ships_left(scene.board, claim.lengths)
    if len(berths) < count:
        few = f"only {where}" if berths else "no berth"
        return f"{ships} {'has' if count == 1 else 'have'} {few} left"
    if len(berths) == count:
        return f"{ships} {'fits' if count == 1 else 'fit'} only at {where}"
    if count == 1:
        return f"{ships} is at {'one of ' * bool(scene.listed_in)}{where}"
    return f"{ships} take {number(count)} of {where}"


@slot
def taken(scene: Scene) -> str:
    _, _, berths = _choice(scene)
    around = scene.frame.ring(union(berths)) & scene.board.blank
    if scene.marks.water == around and around.bit_count() > 1:
        return f", with water around {'them' if berths[1:] else 'it'}"
    return f", so {outcome_(scene)}" if scene.marks.water else ""


def _filled(cases: Sequence[tuple[Marks, list[Claim]]]) -> set[Line]:
    return {c.lines[0] for _, inner in cases for c in inner if c.form == "tally" and c.marks.water}


def _dropped(scene: Scene) -> list[tuple[Marks, list[Claim]]]:
    return [c for c in scene.cases() if c[1][-1].form != "so" and c[1][-1].marks.impossible]


@slot
def dropped(scene: Scene) -> str:
    [line] = _choice(scene)[0].lines
    groups: dict[str, list[tuple[Marks, list[Claim]]]] = {}
    for case in _dropped(scene):
        last, after = case[1][-1], scene.board.marked(case[0])
        if last.form == "fillings":
            obstacles = listed(_obstacles(after, case[1]))
            flaw = f"{last.lines[0]} no filling" + f", with {obstacles}" * bool(obstacles)
        else:
            flaw = (
                f"{last.lines[0]} short"
                if last.lines
                else _left_with(after, last.lengths, last.berths)
            )
        groups.setdefault(flaw, []).append(case)
    parts = []
    for flaw, cases in groups.items():
        names = listed((filling_name(scene.board, line, way.ship) for way, _ in cases), "or")
        using = _finishing(scene.board, cases) * (not flaw.endswith("short")) + _using_up(cases)
        parts.append(f"{names} would {using}leave {flaw}")
    return "but " + "; ".join(parts) if parts else ""


def _left_with(board: Board, lengths: Sequence[int], berths: Sequence[int]) -> str:
    if board.left[lengths[0]] < 0:
        return f"too many {ship_name(lengths[0], 2)}"
    where = f"only {places(board.frame, berths)}" if berths else "no berth"
    return f"{ships_left(board, lengths)} {where}"


def _by_tally(scene: Scene) -> str:
    lines = scene.support.lines - {line for claim in scene.claims for line in claim.lines}
    return f", by touch or by the tally of {line_list(lines, 'or')}" * bool(lines)


@slot
def crowded(scene: Scene) -> str:
    ships, *groups = scene.main("term")
    berths, who = groups[0].berths if groups else (), ships_left(scene.board, ships.lengths)
    where = f"only {places(scene.frame, berths)}" if berths else "no berth"
    clash = f", and no two of those fit together{_by_tally(scene)}" * bool(berths[1:])
    return f"{who} {'has' if ships.amount == 1 else 'have'} {where}{clash}"


@slot
def clashing(scene: Scene) -> str:
    parts, first = [], 0
    for last, claim in enumerate(scene.claims, 1):
        if claim.form in ("berths", "fillings"):
            own = Scene(
                scene.board, scene.deduction, scene.claims[first:last], Marks(), scene.brief
            )
            parts.append(options(own))
            first = last
    ending = [f"no way for the one fits with any for the other{_by_tally(scene)}"] * bool(
        scene.main("clash")
    )
    return ". ".join([*parts, *ending])


def _finishing(board: Board, cases: Sequence[tuple[Marks, list[Claim]]]) -> str:
    """Ships that the suppositions finish are no longer among those left, so that must be said."""
    made = {finished_by(board, way) for way, _ in cases}
    if made == {""}:
        return ""
    return f"finish {min(made) if len(made) == 1 else 'more ships'} and "


def _using_up(cases: Sequence[tuple[Marks, list[Claim]]]) -> str:
    each = [_filled([case]) for case in cases]
    if not (lines := _filled(cases)):
        return ""
    if all(own == lines for own in each):
        return f"fill {line_list(lines)} and "
    return (
        f"fill {'some of ' * (len(lines) > 2)}"
        f"{line_list(lines, 'and' if len(lines) > 2 else 'or')} and "
    )


@slot
def agreed(scene: Scene) -> str:
    claim, count, every = _choice(scene)
    frame, marks, flawed = scene.frame, scene.marks, _dropped(scene)
    kept = [way for way in every if way not in {supposed.ship for supposed, _ in flawed}]
    lines = _filled([case for case in scene.cases() if case not in flawed])
    ship, water = cells_in(frame, marks.ship), cells_in(frame, marks.water)
    parts = []
    each = (
        "the rest each make"
        if flawed and kept[1:]
        else "each makes"
        if count < len(kept)
        else "that makes"
    )
    if marks.ship | marks.water and (count == 1 or count == len(kept)):
        own = union(frame.lines[line] for line in claim.lines)
        touch = "by touch or " * any(frame.ring(way) & marks.water & ~own for way in kept)
        means = (
            f", {touch}by filling {line_list(lines, 'or' if count < len(kept) else 'and')}"
            * bool(lines)
        )
        made = [f"{cell_list(ship)} ship"] * bool(ship) + [f"{cell_list(water)} water"] * bool(
            water
        )
        whole = (
            count == len(kept) and claim.berths and marks.ship == union(kept) & scene.board.blank
        )
        if not whole or water:
            parts.append(f"{each} {', and '.join(made[bool(whole and ship) :])}{means}")
    elif marks.ship | marks.water:
        few = f"would leave fewer than {number(count)} of them"
        if ship:
            parts.append(f"water at {cell_list(ship, 'or')} {few}: ship")
        if water:
            fill = f", by touch or by the tally of {line_list(lines, 'or')}" * bool(lines)
            parts.append(f"a ship at {cell_list(water, 'or')} {few}{fill}: water")
    if marks.struck:
        ships, means = ship_at(frame, marks.struck), _excluded_by(scene, claim, kept)
        if count == 1 or count == len(kept):
            who = "that rules" if count == len(kept) else "each rules"
            who = "the rest each rule" if flawed and kept[1:] else who
            parts.append(f"{who} out {ships}, {means}")
        else:
            parts.append(f"{ships} would leave fewer than {number(count)} of them, {means}")
    if marks.impossible and len(kept) >= count and every:
        parts.append("that leaves no way")
    return ". ".join(parts)


def _excluded_by(scene: Scene, claim: Claim, kept: Sequence[int]) -> str:
    """How the alternatives that are kept stand in the way of the berths that are struck out."""
    frame, touch = scene.frame, False
    tallies: set[Line] = set()
    for berth, way in product(scene.marks.struck, kept):
        filling = claim.form == "fillings"
        if frame.ring(berth) & way or berth & (frame.corners(way) if filling else way):
            touch = True
        elif filling and berth & frame.lines[claim.lines[0]] & ~way:
            tallies.add(claim.lines[0])
        else:
            tallies.update(scene.board.overfilled(way | berth)[:1])
    means = ["by touch"] * (touch or not tallies)
    return " or ".join(means + [f"by overfilling {line_list(tallies, 'or')}"] * bool(tallies))


@slot
def supposed(scene: Scene) -> str:
    if scene.marks.struck:
        return ship_at(scene.frame, scene.marks.struck)
    return (
        f"{'one' if scene.repeats else 'a ship'} at {named(scene.frame, scene.marks.water, 'or')}"
    )


@slot
def uses_up(scene: Scene) -> str:
    return _using_up(scene.cases())


@slot
def gaps(scene: Scene) -> str:
    causes: dict[str, int] = {}
    for way, inner in scene.cases():
        cause = listed(_obstacles(scene.board.marked(way), inner))
        flaw = f"{_finishing(scene.board, [(way, inner)])}leave it no filling, with {cause}"
        causes[flaw] = causes.get(flaw, 0) | way.water
    return ". ".join(
        f"water at {named(scene.frame, cells, 'or')} would {flaw}" for flaw, cells in causes.items()
    )
