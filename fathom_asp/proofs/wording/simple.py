"""Phrases for steps about one tally, one piece or one run."""

from fathom_asp.checker.board import bits, union
from fathom_asp.engine.terms import cell_at, cells_in
from fathom_asp.model.causes import INWARD
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.names import PIECE_NAMES, listed, ship_name
from fathom_asp.model.puzzle import SUBMARINE
from fathom_asp.proofs.wording import phrases
from fathom_asp.proofs.wording.phrases import are, line_list, named, number, places, some_ships
from fathom_asp.proofs.wording.scene import Scene, outcome_, slot

# More cells than this are described, not listed.
_WORTH_LISTING = 3


def _line(scene: Scene) -> Line:
    return next(part for part in scene.deduction.subject if isinstance(part, Line))


@slot
def needs(scene: Scene) -> str:
    return phrases.needs(scene.board, _line(scene))


@slot
def tally(scene: Scene) -> int:
    return scene.frame.tallies[_line(scene)]


@slot
def ships(scene: Scene) -> str:
    cells = scene.frame.lines[_line(scene)] & scene.board.ship
    return f"{cells.bit_count()}: {named(scene.frame, cells)}"


@slot
def blanks(scene: Scene) -> str:
    cells = scene.frame.lines[_line(scene)] & scene.board.blank
    return f"only {named(scene.frame, cells)}" if cells else "no cell"


@slot
def cells(scene: Scene) -> str:
    return named(scene.frame, scene.marks.ship | scene.marks.water)


@slot
def fit(scene: Scene) -> str:
    open_cells = cells_in(scene.frame, scene.marks.ship)
    if scene.brief:
        return f": {phrases.cell_list(open_cells)}"
    they = {1: "it is", 2: "both are"}.get(len(open_cells), "all are")
    return f" and only {are(open_cells, 'open')}, so {they} ship"


@slot
def full(scene: Scene) -> str:
    lines = [claim.lines[0] for claim in scene.main("tally")]
    empty = [line for line in lines if not scene.frame.tallies[line]]
    met = [line for line in lines if line not in empty]
    if scene.brief and not empty:
        return f"{line_list(met)} {'are' if met[1:] else 'is'} now full"
    amounts = {scene.frame.tallies[line] for line in met}
    amount = min(amounts) if len(amounts) == 1 else "tallies"
    parts = [f"{line_list(met)} {'have their' if met[1:] else 'has its'} {amount}"] * bool(met)
    parts += [f"{line_list(empty)} {'need' if empty[1:] else 'needs'} none"] * bool(empty)
    if scene.marks.water.bit_count() <= _WORTH_LISTING:
        return f"{', and '.join(parts)}, so {outcome_(scene)}"
    return f"{', and '.join(parts)}: the rest of {'them' if lines[1:] else 'it'} is water"


@slot
def total(scene: Scene) -> str:
    frame, lines = scene.frame, scene.claims[0].lines
    shown = sum(tally for n, tally in frame.tallies.items() if n.vertical == lines[0].vertical)
    fleet = sum(frame.puzzle.fleet)
    have = (union(frame.lines[line] for line in lines) & scene.board.ship).bit_count()
    noun = "columns" if lines[0].vertical else "rows"
    text = f"the fleet has {fleet} cells and the other {noun} show {shown}, which leaves "
    blank = (union(frame.lines[line] for line in lines) & scene.board.blank).bit_count()
    state = f", with {have} marked and {blank} open" * bool(have or scene.marks.impossible)
    return f"{text}{fleet - shown} for {line_list(lines)}{state}"


@slot
def corners(scene: Scene) -> str:
    sources = union(claim.cells for claim in scene.claims)
    water = scene.marks.water
    if sources & ~scene.fresh or scene.frame.corners(scene.fresh) & scene.board.blank != water:
        return f"the corners of {named(scene.frame, sources)} are water"
    if water.bit_count() == 1:
        return f"diagonally, {outcome_(scene)}"
    return f"{'their' if scene.fresh & scene.fresh - 1 else 'its'} corners are water"


def _onward(scene: Scene, given: int) -> Cell:
    (row, col), (down, across) = cell_at(scene.frame, given), INWARD[scene.frame.givens[given]]
    return Cell(row + down, col + across)


@slot
def pieces(scene: Scene) -> str:
    frame, givens = scene.frame, [claim.cells for claim in scene.claims]
    submarines = [cell_at(frame, cell) for cell in givens if frame.givens[cell] == SUBMARINE]
    ends = [cell for cell in givens if frame.givens[cell] != SUBMARINE]
    parts = []
    if submarines:
        words = ("submarines", "have", "them") if submarines[1:] else ("submarine", "has", "it")
        parts.append(
            f"the {words[0]} at {listed(submarines)} {words[1]} water all around {words[2]}"
        )
    for cell in ends:
        name = PIECE_NAMES[frame.givens[cell]]
        parts.append(f"the {name} at {cell_at(frame, cell)} goes on to {_onward(scene, cell)}")
    if ends and scene.marks.water:
        parts.append(f"{'their' if ends[1:] else 'its'} other neighbours are water")
    return ". ".join(parts)


@slot
def broken(scene: Scene) -> str:
    given, (cell, other) = scene.claims[0].cells, scene.deduction.subject
    piece = f"the {PIECE_NAMES[scene.frame.givens[given]]} at {cell}"
    if not (
        1 <= other.row <= scene.frame.puzzle.height and 1 <= other.col <= scene.frame.puzzle.width
    ):
        return f"{piece} would go on past the edge"
    if scene.frame.cells([other]) & scene.board.water:
        return f"{piece} must go on to {other}, which is water"
    return f"{piece} needs water at {other}, which is ship"


def _runs_across(scene: Scene) -> bool:
    return bool(scene.board.marked(scene.marks).ship & scene.claims[0].cells << 1)


@slot
def direction(scene: Scene) -> str:
    return "across" if _runs_across(scene) else "up and down"


@slot
def blocked(scene: Scene) -> str:
    frame, board, cell = scene.frame, scene.board, scene.claims[0].cells
    along, aside = (1, frame.down) if _runs_across(scene) else (frame.down, 1)
    if (sides := cell << aside | cell >> aside) & ~frame.all:
        return "lies against the edge"
    if joins := (cell << along | cell >> along) & board.ship:
        return f"joins {cell_at(frame, next(bits(joins)))}"
    return f"has water at {cell_at(frame, next(bits(sides & board.water)))}"


@slot
def found(scene: Scene) -> str:
    [length] = scene.claims[0].lengths
    whole = [ship for ship in scene.board.finished if ship.bit_count() == length]
    return f"{number(len(whole))} {ship_name(length, len(whole))}, at {places(scene.frame, whole)}"


@slot
def stock(scene: Scene) -> str:
    return number(scene.frame.fleet[scene.claims[0].lengths[0]])


@slot
def unfinished(scene: Scene) -> str:
    [run], fleet = scene.deduction.subject, scene.frame.fleet
    if not fleet[run.length]:
        return f"the fleet has no {ship_name(run.length)}"
    if scene.board.left[run.length] <= 0:
        name = ship_name(run.length, fleet[run.length])
        return f"all {name} are found" if fleet[run.length] > 1 else f"the {name} is found"
    return f"no {ship_name(run.length)} can lie at {run}"


def within_tallies(scene: Scene) -> str:
    lines = scene.support.limits
    return f" without overfilling {line_list(lines, 'or')}" if lines else ""


def fleet_left(scene: Scene) -> str:
    """`no ship left (a cruiser and two destroyers)`: which they are matters if some are gone."""
    left = [length for length, count in scene.board.left.items() for _ in range(count)]
    gone = [k for k in scene.support.lengths if scene.board.left[k] <= 0]
    if not gone:
        return "no ship left"
    if len(set(left)) <= min(2, len(gone)):
        return f"with only {some_ships(left)} left, no ship"
    return f"with no {listed(map(ship_name, sorted(gone, reverse=True)), 'or')} left, no ship"


@slot
def unreachable(scene: Scene) -> str:
    if not any(count > 0 for count in scene.board.left.values()):
        return "the whole fleet is found, so the rest is water"
    where = named(scene.frame, scene.marks.water, "or")
    return f"{fleet_left(scene)} can cover {where}{within_tallies(scene)}: water"
