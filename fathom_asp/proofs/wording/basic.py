"""The wording of level `basic`."""

from collections import defaultdict

from fathom_asp.model.causes import INWARD
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.names import PIECE_NAMES, listed, ship_name
from fathom_asp.model.puzzle import SUBMARINE
from fathom_asp.proofs.wording.catalogue import technique
from fathom_asp.proofs.wording.scene import (
    Scene,
    are,
    cell_list,
    direction,
    line_list,
    lines_through,
    number,
    sentence,
)

# More cells than this are described, not listed.
_WORTH_LISTING = 6


def onward(scene: Scene, given: Cell) -> Cell | None:
    """The cell at the flat side of a given end."""
    step = INWARD.get(scene.puzzle.givens()[given])
    return Cell(given.row + step[0], given.col + step[1]) if step else None


@technique("given-piece", "Given piece", "basic", 0.5, merges=True)
def given_piece(scene: Scene, cells: list[Cell]) -> str:
    scene.note(*cells)
    givens = scene.puzzle.givens()
    submarines = [cell for cell in cells if givens[cell] == SUBMARINE]
    sentences = []
    if submarines:
        noun, verb, it = (
            ("submarines", "have", "them") if submarines[1:] else ("submarine", "has", "it")
        )
        sentences.append(f"The {noun} at {listed(submarines)} {verb} water all around {it}.")
    ends = [cell for cell in cells if cell not in submarines]
    for cell in ends:
        sentences.append(
            f"The {PIECE_NAMES[givens[cell]]} at {cell} goes on to {onward(scene, cell)}."
        )
    if ends and scene.water:
        sentences.append(f"{'Their' if ends[1:] else 'Its'} other neighbours are water.")
    return " ".join(sentences)


@technique("corners", "Corners", "basic", 0.2, merges=True, routine=True)
def corners(scene: Scene, cells: list[Cell]) -> str:
    scene.note(*cells)
    if len(scene.water) > _WORTH_LISTING or not scene.puzzle.givens().keys().isdisjoint(cells):
        return f"The cells at the corners of {cell_list(cells)} are water."
    return f"Diagonally, {scene.outcome}."


@technique("full-line", "Full line", "basic", 0.5, merges=True)
def full_line(scene: Scene, lines: list[Line]) -> str:
    by_tally = defaultdict(list)
    for line in sorted(lines):
        by_tally[scene.tally(line)].append(line)
    empty = by_tally.pop(0, [])
    full = [line for group in by_tally.values() for line in group]
    parts = []
    if full:
        amount = next(iter(by_tally)) if len(by_tally) == 1 else "tallies"
        parts.append(f"{line_list(full)} {'have their' if full[1:] else 'has its'} {amount}")
    if empty:
        parts.append(f"{line_list(empty)} {'need' if empty[1:] else 'needs'} none")
    if scene.brief or len(scene.water) <= _WORTH_LISTING:
        return f"{sentence(', and '.join(parts))}{':' if scene.brief else ', so'} {scene.outcome}."
    return (
        f"{sentence(', and '.join(parts))}: the rest of {'them' if lines[1:] else 'it'} is water."
    )


@technique("finished-ship", "Finished ship", "basic", 0.5, lists="berths", routine=True)
def finished_ship(scene: Scene, berth: Berth) -> str:
    scene.note(berth)
    left = "" if berth.length == scene.puzzle.fleet[0] else " left"
    whole = f"{berth} is a whole {ship_name(berth.length)}"
    return f"{whole}, as no ship{left} is longer, so {scene.outcome}."


@technique("blocked-middle", "Blocked middle", "basic", 1)
def blocked_middle(scene: Scene, cell: Cell, line: Line) -> str:
    def flanks(along: Line) -> list[Cell]:
        place = cell.row if along.vertical else cell.col
        return [along.cell(place - 1), along.cell(place + 1)]

    [across] = [other for other in lines_through(cell) if other != line]
    ships = [other for other in flanks(line) if scene.is_ship(other)]
    waters = [other for other in flanks(across) if ("water", other) in scene.position]
    scene.note(cell)
    if not all(map(scene.on_board, flanks(across))):
        reason = "lies against the edge"
    else:
        scene.note((ships or waters)[0])
        reason = f"joins {ships[0]}" if ships else f"has water at {waters[0]}"
    return f"The middle at {cell} {reason}, so it runs {direction(line)}: {scene.outcome}."


@technique("exact-fit", "Exact fit", "basic", 1)
def exact_fit(scene: Scene, line: Line) -> str:
    cells = scene.open_cells(line)
    reason = f"{sentence(scene.needs(line))} and only {are(cells, 'open')}"
    if len(scene.ship) < len(cells):
        every = "both" if len(cells) == 2 else f"all {len(cells)}"
        return f"{sentence(str(line))} needs {every} open cells, including {cell_list(scene.ship)}."
    if scene.brief:
        return f"{sentence(scene.needs(line))}, which must be {cell_list(cells)}."
    return f"{reason}, so { {1: 'it is', 2: 'both are'}.get(len(cells), 'all are') } ship."


@technique("too-long", "Too long", "basic", 1.5, lists="berths")
def too_long(scene: Scene, line: Line, place: int) -> str:
    cell = line.cell(place)
    joined = scene.run_through(cell, line)
    scene.note(joined)
    return (
        f"{cell} would join two runs into a ship of {joined.length}, "
        "and none that long is left: it is water."
    )


@technique("must-grow", "Must grow", "basic", 1.5, lists="berths")
def must_grow(scene: Scene, run: Berth) -> str:
    scene.note(run)
    if run.length not in scene.puzzle.fleet:
        reason = f"The fleet has no {ship_name(run.length)}"
    elif scene.left(run.length) <= 0:
        scene.note(*scene.found(run.length))
        several = scene.puzzle.fleet.count(run.length) > 1
        name = ship_name(run.length, 1 + several)
        reason = f"All {name} are found" if several else f"The {name} is found"
    else:
        return f"{run} is not a whole {ship_name(run.length)}, so it goes on to {scene.ship[0]}."
    return f"{reason}, so {run} must go on, and it can only go to {scene.ship[0]}."


@technique("only-berths", "Only berths", "basic", 2.5, lists="berths")
def only_berths(scene: Scene, length: int) -> str:
    berths = scene.berths_for(length)
    ships, verb = scene.ships_left(length), "fit" if berths[1:] else "fits"
    fit = f"{sentence(ships)} {verb} only at {listed(berths)}"
    # In a trimmed proof the step may fill in only some of the cells.
    in_full = all(cell in scene.ship or scene.is_ship(cell) for b in berths for cell in b.cells)
    if len(scene.water) > _WORTH_LISTING and in_full:
        return f"{fit}, with water all around {'them' if berths[1:] else 'it'}."
    outcome = are(scene.water, "water") if in_full else scene.outcome
    return f"{fit}, so {outcome}." if outcome else f"{fit}."


@technique("no-room", "No room", "basic", 2, lists="berths")
def no_room(scene: Scene) -> str:
    lengths = scene.lengths_left()
    if not lengths:
        return "The whole fleet is found, so the rest is water."
    them = "they are" if scene.water[1:] else "it is"
    cells = cell_list(scene.water).replace(" and ", " or ")
    if scene.brief or len(lengths) > 2 or 1 in lengths:
        return f"No remaining ship can cover {cells}: {'' if scene.brief else f'{them} '}water."
    ships = listed(f"{number(scene.left(k))} {ship_name(k, scene.left(k))}" for k in lengths)
    return f"What is left of the fleet, {ships}, cannot cover {cells}, so {them} water."
