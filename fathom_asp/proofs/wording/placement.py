"""The wording of level `placement`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from fathom_asp.model.geometry import Berth, Cell, Line, runs
from fathom_asp.model.names import listed, ship_name
from fathom_asp.proofs.wording.catalogue import technique
from fathom_asp.proofs.wording.scene import (
    Scene,
    are,
    cell_list,
    each,
    line_list,
    lines_through,
    number,
    sentence,
    ship_at,
    some_ships,
    touch,
)


@technique("middle-by-tally", "Middle by tally", "placement", 2)
def middle_by_tally(scene: Scene, cell: Cell, line: Line) -> str:
    scene.note(cell)
    way = "across" if line.vertical else "up and down"
    room = f"just {scene.need(line)} more" if scene.need(line) else "no more"
    runs = f"the middle at {cell} runs {way}"
    return f"{sentence(str(line))} can take {room}, so {runs}: {scene.outcome}."


@technique("fleet-total", "Fleet total", "placement", 2)
def fleet_total(scene: Scene, axis: str) -> str:
    lines = [line for line in scene.puzzle.lines() if line.vertical == (axis == "col")]
    hidden = [line for line in lines if scene.puzzle.tally(line) is None]
    scene.note(*hidden)
    total = sum(scene.puzzle.fleet)
    shown = sum(scene.puzzle.tally(line) or 0 for line in lines)
    share = (
        f"The fleet has {total} cells and the shown {'column' if axis == 'col' else 'row'} "
        f"tallies make {shown}, which leaves {total - shown} for {line_list(hidden)}."
    )
    if scene.ship:
        return f"{share} That takes every open cell there, so {scene.outcome}."
    return (
        f"{share} {'Those are found, so the rest' if total > shown else 'So all'} there is water."
    )


@technique("crowded-neighbour", "Crowded neighbour", "placement", 3)
def crowded_neighbour(scene: Scene, line: Line) -> str:
    spare = len(scene.open_cells(line)) - scene.need(line)
    if scene.brief:
        cells = cell_list(scene.water).replace(" and ", " or ")
        where = "anywhere in" if "-" in cells else "at"
        return f"A ship {where} {cells} would leave {line} short: water."
    can_spare, touched = ("only one open cell", "two") if spare else ("no open cell", "one")
    return (
        f"{sentence(str(line))} can spare {can_spare}, so {scene.outcome}: a ship "
        f"{'on any of them' if scene.water[1:] else 'there'} would touch {touched}."
    )


def shared_outcome(scene: Scene, berths: Sequence[Berth], ships: int = 1) -> str:
    """What follows when `ships` of the berths are taken, whichever they are."""
    touched = [cell for cell in scene.water if sum(not touch(b, cell) for b in berths) < ships]
    barred = [cell for cell in scene.water if cell not in touched]
    # Each cell has a ship that settles it, but not always the same ship.
    together = ships > 1 and len(scene.ship) + len(scene.water) > 1
    covers, uses, makes, touches = (
        ("cover", "use", "make", "touch") if together else ("covers", "uses", "makes", "touches")
    )
    deeds = [f"{covers} {cell_list(scene.ship)}"] if scene.ship else []
    if barred:
        lines, always = _lines_used_up(scene, berths, barred)
        using = line_list(lines) if always else listed(lines, "or")
        by_touch = any(touch(berth, cell) for berth in berths for cell in scene.water)
        if always and not touched:
            deeds.append(f"{uses} up {using}, so {are(scene.water, 'water')}")
        else:
            means = f"{'by touch or ' if by_touch else ''}by using up {using}"
            deeds.append(f"{makes} {cell_list(scene.water)} water, {means}")
    elif touched:
        verb = "are" if touched[1:] else "is"
        deeds.append(f"{touches} {cell_list(touched)}, which {verb} water")
    if not deeds:
        return ""
    if ships > 1:
        return (
            f"However they lie, {'together they' if together else 'one of them'} {listed(deeds)}."
        )
    return f"{each(len(berths)) if berths[1:] else 'There'} it {listed(deeds)}."


def _lines_used_up(
    scene: Scene, berths: Sequence[Berth], cells: Sequence[Cell]
) -> tuple[list[Line], bool]:
    """The tallies that keep ships out of these cells, and whether every berth uses up them all."""

    def uses_up(berth: Berth, line: Line) -> bool:
        added = sum(scene.is_open(cell) and line in lines_through(cell) for cell in berth.cells)
        held = sum(map(scene.is_ship, scene.puzzle.cells(line)))
        tally = scene.puzzle.tally(line)
        return tally is not None and held + added >= tally

    lines: set[Line] = set()
    always = True
    for cell in cells:
        apart = [berth for berth in berths if not touch(berth, cell)]
        used = [line for line in lines_through(cell) if any(uses_up(b, line) for b in apart)]
        used = [line for line in used if all(uses_up(b, line) for b in apart)][:1] or used
        always &= len(apart) == len(berths) and len(used) == 1
        lines.update(used)
    scene.note(*sorted(lines))
    return sorted(lines), always


def homes_of(scene: Scene, length: int, berths: Sequence[Berth]) -> str:
    """`The battleship is at A or B.`, or `The two cruisers take two of A, B and C.`"""
    ships, left = sentence(scene.ships_left(length)), scene.left(length)
    if left == 1:
        return f"{ships} {'is' if berths[1:] else 'fits only'} at {listed(berths, 'or')}."
    return f"{ships} take {number(left)} of {listed(berths)}."


@technique("overlap", "Overlap", "placement", 3, lists="berths")
def overlap(scene: Scene, length: int) -> str:
    berths = scene.berths_for(length)
    return f"{homes_of(scene, length, berths)} {shared_outcome(scene, berths, scene.left(length))}"


@technique("whose-piece", "Whose piece?", "placement", 3.5, lists="berths")
def whose_piece(scene: Scene, cell: Cell) -> str:
    scene.note(cell)
    berths = scene.berths(lambda berth: cell in berth.cells)
    return f"{cell} belongs to {ship_at(berths)}. {shared_outcome(scene, berths)}"


technique("common-water", "Common water", "placement", 4, lists="berths")(overlap)


@technique("last-gap", "Last gap", "placement", 4, lists="berths")
def last_gap(scene: Scene, line: Line) -> str:
    def unfit(run: Berth) -> bool:
        [first, *more] = run.cells
        if more:
            return scene.rules_out(lambda berth: berth == run)
        return scene.rules_out(lambda b: first in b.cells and (b.line != line or b.length == 1))

    def leaves(gap: Cell) -> str:
        cells = (c for c in scene.puzzle.cells(line) if scene.is_open(c) or scene.is_ship(c))
        left = [r for r in runs(c for c in cells if c != gap) if r not in scene.evidence("found")]
        left.sort(key=lambda run: -run.length)
        if left and left[0].length > max(scene.lengths_left(), default=1):
            return "a run longer than any ship left"
        if (run := next(filter(unfit, left), None)) is None:
            lengths = [run.length for run in left if run.length > 1]
            surplus = [k for k in lengths if lengths.count(k) > scene.left(k)]
            return f"{some_ships(surplus)}, more than are left"
        scene.note(run)
        if run.length == 1:
            return f"{run} on its own, where no ship fits"
        return f"a run at {run}, where no {ship_name(run.length)} can lie"

    scene.note(line)
    gaps = defaultdict(list)
    for gap in scene.ship:
        gaps[leaves(gap)].append(gap)
    splits = "; ".join(f"at {listed(at, 'or')} it would leave {what}" for what, at in gaps.items())
    return (
        f"{sentence(str(line))} has one water cell left to place, but {splits}. So {scene.outcome}."
    )


@technique("last-submarine", "Last submarine", "placement", 5, lists="berths")
def last_submarine(scene: Scene, cell: Cell) -> str:
    row, col = lines_through(cell)
    scene.note(row, col)
    return (
        f"Longer ships cannot make up the tally of {row} or of {col}. "
        f"One submarine is left to serve both, so it is at {cell}."
    )


def strikes_by_victim(
    scene: Scene, subjects: Sequence[tuple[Berth, Line | Cell]], harm: str
) -> str:
    """A sentence for each line or cell that some berths would harm; it takes the `{}` in `harm`."""
    sentences = []
    for victim in sorted({victim for _, victim in subjects}):
        berths = [berth for berth, harmed in subjects if harmed == victim]
        scene.note(victim, *berths)
        sentences.append(f"{sentence(ship_at(berths))} {harm.format(victim)}.")
    return " ".join(sentences)


@technique("starving-berth", "Starving berth", "placement", 4, lists="berths", merges=True)
def starving_berth(scene: Scene, subjects: list[tuple[Berth, Line]]) -> str:
    return strikes_by_victim(scene, subjects, "would leave {} short")


@technique("stranding-berth", "Stranding berth", "placement", 4.5, lists="berths", merges=True)
def stranding_berth(scene: Scene, subjects: list[tuple[Berth, Cell]]) -> str:
    return strikes_by_victim(scene, subjects, "would touch every ship that {} could belong to")


def census(scene: Scene, axis: str) -> str:
    """The rows or columns that must hold more submarines than are found in them."""
    found = [line for berth in scene.found(1) for line in lines_through(berth.cells[0])]
    short = {
        line: count - found.count(line)
        for line, count in sorted(scene.evidence("submarines"))
        if line.vertical == (axis == "col") and count > found.count(line)
    }
    scene.note(*short, *scene.found(1))
    placed = [
        cell
        for line in short
        for cell in scene.puzzle.cells(line)
        if scene.is_ship(cell)
        and all(cell not in berth.cells for berth in scene.found(1))
        and scene.rules_out(partial(_longer_through, cell))
    ]
    aside = f" (only a submarine can cover {listed(placed, 'or')})" if placed else ""
    if len(short) > 1 and set(short.values()) == {1}:
        return f"{line_list(short)} one short each{aside}"
    return listed(f"{line} {number(count)} short" for line, count in short.items()) + aside


def _longer_through(cell: Cell, berth: Berth) -> bool:
    return berth.length > 1 and cell in berth.cells


@technique("submarine-census", "Submarine census", "placement", 5, lists="more")
def submarine_census(scene: Scene, axis: str) -> str:
    left = scene.left(1)
    cells = listed(scene.strikes, "or")
    return (
        f"Even at best, longer ships leave {census(scene, axis)}. That takes "
        f"{scene.ships_left(1) if left > 1 else 'the last submarine'}, so none lies at {cells}."
    )
