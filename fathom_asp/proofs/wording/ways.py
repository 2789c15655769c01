"""The wording of the `expert` techniques that list a few ways to put down ships."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from fathom_asp.model.geometry import Berth, Line
from fathom_asp.model.names import listed
from fathom_asp.proofs.wording.catalogue import technique
from fathom_asp.proofs.wording.expert import class_of, filling_list
from fathom_asp.proofs.wording.placement import strikes_by_victim
from fathom_asp.proofs.wording.scene import (
    Scene,
    each,
    number,
    sentence,
)


def _stretches(way: Any) -> list[Berth]:
    if way == "none":
        return []
    (_, stretch), rest = way
    return sorted([stretch, *_stretches(rest)], key=lambda stretch: stretch.cells)


def _ways(scene: Scene, dilemma: object) -> list[Any]:
    ways = scene.evidence(("ways", dilemma))
    return sorted(ways, key=lambda way: [cell for s in _stretches(way) for cell in s.cells])


def _verdict(scene: Scene, dilemma: object, names: Sequence[str]) -> str:
    """Which of the ways fail and why, and what the others agree on."""
    flawed: dict[Any, list[str]] = defaultdict(list)
    viable: list[str] = []
    for name, way in zip(names, _ways(scene, dilemma), strict=False):
        if flaws := scene.evidence(("flaw", dilemma, way)):
            flawed[flaws[0]].append(name)
        else:
            viable.append(name)
    clauses = []
    for (flaw, victim), culprits in flawed.items():
        if flaw == "short":
            scene.note(victim)
        harm = f"{victim} short" if flaw == "short" else f"no room for {scene.ships_left(victim)}"
        clauses.append(f"{listed(culprits)} would leave {harm}")
    opening = each(len(viable)) if viable[1:] else "So"
    if clauses:
        left = f"That leaves {listed(sorted(viable), 'or')}"
        rest = {1: f"{left}, so", 2: f"{left}. Either way"}.get(len(viable), "In all the others,")
        opening = f"By touching or by filling lines, {'; '.join(clauses)}. {rest}"
    scene.note(*scene.strikes)
    return f"{opening} {scene.outcome_by('touch or by tally')}."


def fillings_and_verdict(scene: Scene, dilemma: object, line: Line) -> str:
    """`c1-3+c5 or c1-2+c4-5. Either way r1c1 is ship.`, with the line's finished ships put in."""

    def in_line(berth: Berth) -> list[Berth]:
        places = [n for n, cell in enumerate(scene.puzzle.cells(line), 1) if cell in berth.cells]
        return [Berth(len(places), line, places[0])] if places else []

    ways = [
        sorted(
            (s for berth in (*_stretches(way), *scene.evidence("found")) for s in in_line(berth)),
            key=lambda stretch: stretch.start,
        )
        for way in _ways(scene, dilemma)
    ]
    names = [filling_list(line, [way]) for way in ways]
    if any(scene.evidence(("flaw", dilemma, way)) for way in _ways(scene, dilemma)):
        names = [f"{name} ({letter})" for name, letter in zip(names, ascii_uppercase, strict=False)]
    return f"{listed(names, 'or')}. {_verdict(scene, dilemma, ascii_uppercase)}"


@technique("draining-berth", "Draining berth", "expert", 6, lists="berths", merges=True)
def draining_berth(scene: Scene, subjects: list[tuple[Berth, Line]]) -> str:
    harm = "would, by touching and by filling other lines, leave {} short"
    return strikes_by_victim(scene, subjects, harm)


def _sets(scene: Scene, group: object) -> str:
    """The places of a group, lettered, the sets of them that fit together, and the verdict."""
    places = sorted(scene.evidence(("places", group)), key=lambda s: (-s.length, s.cells))
    scene.note(*places)
    letters = dict(zip(places, ascii_uppercase, strict=False))
    sets = ["".join(sorted(letters[s] for s in _stretches(way))) for way in _ways(scene, group)]
    return (
        f"{listed(f'{place} ({letter})' for place, letter in letters.items())}. "
        f"Without touching or overfilling a line, that can only be {listed(sorted(sets), 'or')}. "
        f"{_verdict(scene, group, sets)}"
    )


@technique("compatible-sets", "Compatible sets", "expert", 8, lists="more")
def compatible_sets(scene: Scene, least: int, most: int) -> str:
    lengths = [k for k in scene.lengths_left() if least <= k <= most]
    ships = sentence(listed(map(scene.ships_left, lengths)))
    count = number(sum(map(scene.left, lengths)))
    return f"{ships} take {count} of {_sets(scene, ('lengths', least, most))}"


@technique("virtual-ships", "Virtual ships", "expert", 9, lists="more")
def virtual_ships(scene: Scene, length: int) -> str:
    ships = class_of(scene, length, scene.puzzle.fleet[0])[1]
    return f"Each of {ships} covers one of the strips {_sets(scene, ('strips', length))}"


@technique("filling-effects", "Effects of a filling", "expert", 9, lists="more")
def filling_effects(scene: Scene, line: Line) -> str:
    return (
        f"With the ships left, {line} can make its {scene.tally(line)} only as "
        f"{fillings_and_verdict(scene, ('line', line), line)}"
    )
