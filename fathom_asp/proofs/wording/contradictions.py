"""The wording of contradictions, plainest first."""

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.names import PIECE_NAMES, listed, ship_name
from fathom_asp.proofs.wording.basic import onward
from fathom_asp.proofs.wording.catalogue import contradiction
from fathom_asp.proofs.wording.expert import capacity_list, class_of, filling_list, line_capacity
from fathom_asp.proofs.wording.placement import census
from fathom_asp.proofs.wording.scene import Scene, cell_list, number, sentence


@contradiction("line-over", "basic")
def line_over(scene: Scene, line: Line) -> str:
    ships = [cell for cell in scene.puzzle.cells(line) if scene.is_ship(cell)]
    return (
        f"{sentence(str(line))} takes {scene.tally(line)} but has {len(ships)}: {cell_list(ships)}."
    )


@contradiction("line-short", "basic")
def line_short(scene: Scene, line: Line) -> str:
    cells = scene.open_cells(line)
    left = f"only {cell_list(cells)}" if cells else "no cell"
    return f"{sentence(scene.needs(line))} and has {left} left."


@contradiction("ships-touch", "basic")
def ships_touch(scene: Scene, cell: Cell, other: Cell) -> str:
    scene.note(cell, other)
    return f"The ships at {cell} and {other} touch at a corner."


@contradiction("broken-piece", "basic")
def broken_piece(scene: Scene, cell: Cell, other: Cell) -> str:
    piece = f"The {PIECE_NAMES[scene.puzzle.givens()[cell]]} at {cell}"
    scene.note(cell)
    if not scene.on_board(other):
        return f"{piece} would go on past the edge."
    scene.note(other)
    if other == onward(scene, cell):
        return f"{piece} must go on to {other}, which is water."
    return f"{piece} needs water at {other}, which is ship."


@contradiction("broken-middle", "basic")
def broken_middle(scene: Scene, cell: Cell) -> str:
    scene.note(cell)
    return f"The middle at {cell} can run neither across nor up and down."


@contradiction("ship-and-water", "basic")
def ship_and_water(scene: Scene, cell: Cell) -> str:
    scene.note(cell)
    return f"{cell} cannot be both ship and water."


@contradiction("too-many", "basic", "berths")
def too_many(scene: Scene, length: int) -> str:
    found = scene.found(length)
    scene.note(*found)
    return (
        f"That makes {number(len(found))} {ship_name(length, len(found))}, at {listed(found)}, "
        f"and the fleet has {number(scene.puzzle.fleet.count(length))}."
    )


@contradiction("too-few-berths", "basic", "berths")
def too_few_berths(scene: Scene, length: int) -> str:
    berths = scene.berths_for(length)
    ships = sentence(scene.ships_left(length))
    verb = "has" if scene.left(length) == 1 else "have"
    return f"{ships} {verb} {f'only {listed(berths)}' if berths else 'no berth'} left."


@contradiction("no-owner", "basic", "berths")
def no_owner(scene: Scene, cell: Cell) -> str:
    run = scene.run_through(cell)
    scene.note(run)
    if run.length > max(scene.lengths_left(), default=0):
        return f"{run} is a run of {run.length}, and no ship that long is left."
    return f"No remaining ship can cover {run}."


@contradiction("too-many-submarines", "placement", "more", weight=5)
def too_many_submarines(scene: Scene, axis: str) -> str:
    left = scene.left(1)
    if left > 0:
        stock = f"only {number(left)} {ship_name(1, left)} {'are' if left > 1 else 'is'} left"
    else:
        stock = f"every submarine is found: {listed(sorted(b.cells[0] for b in scene.found(1)))}"
    return f"Even at best, longer ships leave {census(scene, axis)}, and {stock}."


@contradiction("too-few-homes", "expert", "more", weight=6)
def too_few_homes(scene: Scene, lengths: tuple[int, int]) -> str:
    ships, capacity = class_of(scene, *lengths)[1], line_capacity(scene, *lengths)
    if not capacity:
        return f"No line has room for {ships}."
    room = number(sum(capacity.values()))
    return f"There is room for only {room} of {ships}: {capacity_list(scene, capacity)}."


@contradiction("no-filling", "expert", "more", weight=8)
def no_filling(scene: Scene, line: Line) -> str:
    def whole(stretch: Berth) -> bool:
        beyond = (line.cell(stretch.start - 1), line.cell(stretch.start + stretch.length))
        return not any(map(scene.is_ship, beyond))

    pieces = sorted(filter(whole, scene.evidence(("pieces", line))), key=lambda s: s.cells)
    places = filling_list(line, [[piece] for piece in pieces]) or "no cell"
    return (
        f"In {line} the ships left can take only {places}. "
        f"No choice of these completes its {scene.tally(line)}."
    )
