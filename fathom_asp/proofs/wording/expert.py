"""The wording of level `expert`: ships that compete for room, and ways to fill a line."""

from typing import Any

from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.names import listed
from fathom_asp.proofs.wording.catalogue import technique
from fathom_asp.proofs.wording.placement import homes_of, shared_outcome
from fathom_asp.proofs.wording.scene import (
    Scene,
    each,
    line_list,
    lines_through,
    number,
    sentence,
    ship_at,
)


@technique("joint-placement", "Joint placement", "expert", 6, lists="berths")
def joint_placement(scene: Scene, length: int) -> str:
    homes = homes_of(scene, length, scene.berths_for(length))
    return f"{homes} {_crowded_out(scene, scene.left(length))}"


def _crowded_out(scene: Scene, ships: int) -> str:
    scene.note(*scene.strikes)
    return (
        f"{sentence(ship_at(scene.strikes))} would leave {'it' if ships == 1 else 'them'} "
        "no room, by touch or by tally."
    )


def fillings(scene: Scene, line: Line) -> list[list[Berth]]:
    """The ways left to meet a tally, each as its stretches of ship cells."""

    def stretches(filling: Any) -> list[Berth]:
        return [] if filling == "none" else [*stretches(filling[1]), filling[0]]

    ways = [stretches(filling) for filling in scene.evidence(("fillings", line))]
    return sorted(ways, key=lambda way: [cell for stretch in way for cell in stretch.cells])


def filling_list(line: Line, ways: list[list[Berth]]) -> str:
    """`c1-3+c5 or c1-2+c4-5`."""
    letter = "r" if line.vertical else "c"

    def span(stretch: Berth) -> str:
        last = f"-{stretch.start + stretch.length - 1}" if stretch.length > 1 else ""
        return f"{letter}{stretch.start}{last}"

    return listed(("+".join(map(span, way)) for way in ways), "or")


@technique("line-fillings", "Line fillings", "expert", 7, lists="more")
def line_fillings(scene: Scene, line: Line) -> str:
    ways = fillings(scene, line)
    beside = scene.water and not any(line in lines_through(cell) for cell in scene.water)
    outcome = scene.outcome_by("touch" if beside else "")
    return (
        f"{sentence(str(line))} can make its {scene.tally(line)} only as "
        f"{filling_list(line, ways)}. {each(len(ways)) if ways[1:] else 'So'} {outcome}."
    )


def class_of(scene: Scene, least: int, most: int) -> tuple[list[int], str]:
    """The lengths of the unfinished ships of a class, and what to call those ships."""
    lengths = [k for k in scene.lengths_left() if least <= k <= most]
    if len(lengths) == 1:
        return lengths, scene.ships_left(lengths[0])
    left = sum(map(scene.left, lengths))
    last = "last " if any(scene.found(k) for k in range(least, most + 1)) else ""
    return lengths, f"the {last}{number(left)} ships of {least} or more"


def line_capacity(scene: Scene, least: int, most: int) -> dict[Line, int]:
    """How many more ships of a class each line can hold, where that is any."""
    found = [b.line for b in scene.evidence("found") if least <= b.length <= most]
    held = sorted(scene.evidence(("homes", (least, most))))
    return {line: count - found.count(line) for line, count in held if count > found.count(line)}


def capacity_list(scene: Scene, capacity: dict[Line, int]) -> str:
    """`one each in rows 1 and 4, and two in column 2`."""
    scene.note(*capacity)
    parts = []
    for count in sorted(set(capacity.values())):
        lines = [line for line, held in capacity.items() if held == count]
        parts.append(f"{number(count)}{' each' if lines[1:] else ''} in {line_list(lines)}")
    return ", and ".join(parts)


@technique("big-ship-homes", "Big-ship homes", "expert", 8, lists="more")
def big_ship_homes(scene: Scene, line: Line, lengths: tuple[int, int], count: int) -> str:
    left, ships = class_of(scene, *lengths)
    berths = scene.berths(lambda berth: berth.line == line and berth.length in left)
    count -= sum(
        b.line == line and lengths[0] <= b.length <= lengths[1] for b in scene.evidence("found")
    )
    capacity = line_capacity(scene, *lengths)
    share = f"{'at least ' if capacity.get(line, 0) > count else ''}{number(count)}"
    places = listed(berths, "or") if count == 1 else f"{number(count)} of {listed(berths)}"
    room = f"Room for {ships}: only {capacity_list(scene, capacity)}."
    earlier = scene.said_before(room)
    reason = f"By the count of {ships} in step {earlier}," if earlier else f"{room} So"
    sentences = [
        f"{reason} {line} holds {share}, at {places}.",
        shared_outcome(scene, berths, count),
        _crowded_out(scene, count) if scene.strikes else "",
    ]
    return " ".join(filter(None, sentences))
