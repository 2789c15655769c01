"""The wording of the `expert` techniques that count over several lines."""

from collections import defaultdict

from fathom_asp.model.geometry import Cell, Line, runs
from fathom_asp.model.names import listed
from fathom_asp.proofs.wording.catalogue import technique
from fathom_asp.proofs.wording.expert import capacity_list
from fathom_asp.proofs.wording.scene import (
    Scene,
    counted,
    line_list,
    number,
    sentence,
    ship_at,
    some_ships,
)
from fathom_asp.proofs.wording.ways import fillings_and_verdict


@technique("cross-count", "Cross count", "expert", 8, lists="more")
def cross_count(scene: Scene, lines: tuple[Line, ...]) -> str:
    [demand] = scene.evidence(("demand", lines))
    supply = dict(scene.evidence(("supply", lines)))
    scene.note(*lines)
    more = " more" if demand < sum(map(scene.tally, lines)) else ""
    return (
        f"{sentence(line_list(lines))} need {demand}{more} between them, and can get at most "
        f"{capacity_list(scene, supply)}. That is only just enough, so {scene.outcome}."
    )


def _stock(scene: Scene, kind: object) -> str:
    """`the two cruisers`, `the last five ships of 2 to 4`, `the three ships of odd length`."""
    lengths = sorted(scene.evidence(("kind", kind)))
    if len(lengths) == 1:
        return scene.ships_left(lengths[0])
    if kind == ("parity", "odd"):
        size = "odd length"
    elif lengths[-1] == scene.lengths_left()[0]:
        size = f"{lengths[0]} or more"
    else:
        size = f"{lengths[0]} to {lengths[-1]}"
    return f"the {number(sum(map(scene.left, lengths)))} unfinished ships of {size}"


def _drawn(scene: Scene, kind: object, scope: str, besides: Line | None = None) -> str:
    least = {line: n for line, n in scene.evidence(("least", kind, scope)) if line != besides}
    taken = sum(least.values())
    all_taken = taken == sum(map(scene.left, scene.evidence(("kind", kind))))
    ships = f"{'' if all_taken else f'{number(taken)} of '}{_stock(scene, kind)}"
    if len(least) == 1:
        [line] = least
        return f"{sentence(str(line))} cannot make its {scene.tally(line)} without {ships}"
    return f"To make their tallies, some lines need {ships}: {capacity_list(scene, least)}"


@technique("length-budget", "Length budget", "expert", 8, lists="more")
def length_budget(scene: Scene, kind: object, scope: str) -> str:
    scene.note(*scene.strikes)
    return f"{_drawn(scene, kind, scope)}. So {scene.outcome}."


@technique("rationed-line", "Rationed line", "expert", 10, lists="more")
def rationed_line(scene: Scene, kind: object, scope: str, line: Line, most: int) -> str:
    dilemma = ("at_most", kind, scope, line, most)
    drawn = _drawn(scene, kind, scope, besides=line)
    return (
        f"{drawn}. That leaves {line} at most {number(most)}, so it makes its {scene.tally(line)} "
        f"only as {fillings_and_verdict(scene, dilemma, line)}"
    )


@technique("line-quota", "Line quota", "expert", 10, lists="more")
def line_quota(scene: Scene, kind: object, line: Line, least: int) -> str:
    others = {other: n for other, n in scene.evidence(("utmost", kind)) if other != line}
    room = f"room only for {capacity_list(scene, others)}" if others else "no room"
    return (
        f"Outside {line}, the tallies leave {_stock(scene, kind)} {room}. "
        f"With at least {number(least)} of them, {line} makes its {scene.tally(line)} only as "
        f"{fillings_and_verdict(scene, ('at_least', kind, line, least), line)}"
    )


def _aside(scene: Scene, lines: tuple[Line, Line]) -> str:
    """How a sentence about a band begins: whether finished ships are left out of its numbers."""
    whole = [scene.evidence(("owed", line)) == [scene.tally(line)] for line in lines]
    return "" if all(whole) else "finished ships aside, "


def _places(line: Line, first: int, last: int) -> str:
    return f"{'r' if line.vertical else 'c'}{first}{f'-{last}' if last > first else ''}"


@technique("five-and-one", "Siegel's 5-and-1", "expert", 7, lists="more")
def five_and_one(scene: Scene, light: Line, heavy: Line, first: int, last: int) -> str:
    scene.note(*scene.strikes)
    setting = (
        f"{_aside(scene, (light, heavy))}{heavy} holds 5 and {light} holds 1, "
        f"all within {_places(light, first, last)}"
    )
    if scene.water:
        reason = f"Anywhere but at an end, the 1 would leave {heavy} at most 4 cells"
    else:
        reason = f"Unless its ship crosses both, the 1 leaves {heavy} at most 4 cells or 5 in a row"
    return f"{sentence(setting)}. {reason}, so {scene.outcome}."


@technique("two-line-band", "Two-line band", "expert", 10, lists="more")
def two_line_band(scene: Scene, band: tuple[Line, Line]) -> str:
    [one], [other] = (scene.evidence(("owed", line)) for line in band)
    [loners], [longest] = scene.evidence(("loners", band)), scene.evidence("reaching")
    windows = runs(Cell(1, place) for place in scene.evidence(("places", band)))
    places = listed(_places(band[0], w.start, w.start + w.length - 1) for w in windows)
    scene.note(*scene.strikes)
    setting = f"{_aside(scene, band)}{line_list(band)} hold {one} and {other} within {places}"
    limit = f"at most {number(loners)} of their ships can keep to one of the two lines"
    sentences = [
        f"{sentence(setting)}. With a gap between ships, "
        f"{limit if loners > 0 else 'every ship there must cross both'}."
    ]
    if scene.ship:
        uneven = "The difference takes that many, so no" if loners > 0 else "No"
        sentences.append(f"{uneven} place is spare, and {listed(scene.ship)} must be ship.")
    if scene.strikes:
        ships = ship_at(scene.strikes)
        sentences.append(
            f"With {ships}, it would take more, of {longest} cells at most, to make both tallies."
            if loners > 0
            else f"That rules out {ships}."
        )
    return " ".join(sentences)


@technique("block-packing", "Block packing", "expert", 9, lists="more")
def block_packing(scene: Scene, tiling: Cell) -> str:
    blocks = defaultdict(list)
    for block, cell in scene.evidence(("blocks", tiling)):
        blocks[block].append(cell)
    groups = sorted(sorted(cells) for cells in blocks.values())
    scene.note(*(cell for cells in groups for cell in cells), *scene.strikes)
    ships = some_ships(k for k in scene.lengths_left() for _ in range(scene.left(k)))
    return (
        f"No two ships share a 2x2 block, so what is left of the fleet, {ships}, needs "
        f"{counted(len(groups), 'block')}. It has only {listed(map(_box, groups))}. "
        f"So each holds ship, with none to spare: {scene.outcome}."
    )


def _box(cells: list[Cell]) -> str:
    """`r1c3-r2c4`: opposite corners of the smallest rectangle around some cells."""
    rows, cols = zip(*cells, strict=True)
    corners = dict.fromkeys((Cell(min(rows), min(cols)), Cell(max(rows), max(cols))))
    return "-".join(map(str, corners))
