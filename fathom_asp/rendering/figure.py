"""Lay out a board and its fleet in the printed style, in the units of `look`."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import SHIP_NAMES
from fathom_asp.model.puzzle import UNKNOWN, WATER, Grid, Puzzle, marked_cells, shaped
from fathom_asp.rendering.look import CELL, LABEL_SIZE, ORIGINS, PALETTE, SUPPOSED
from fathom_asp.rendering.scene import Label, Path, Placed, Scene, Shape, Stamp, rectangle

_RULE_WIDTH = 2.5
_FRAME_WIDTH = 6
_TALLY_SIZE = 52
_BAND = 90  # The room for the tallies, right of and below the grid.
_FLEET_CELL = 56  # The side of one piece in the pictured fleet.
_FLEET_GAP = 30

# As shares of the font size: a digit's width, and the drop from its centre to its baseline.
_DIGIT_WIDTH, _DIGIT_DROP = 0.6, 0.36

# More ships of one length than this are hard to count, so one is pictured with a number.
_MOST_PICTURED = 8


def board(
    puzzle: Puzzle,
    position: Grid | None = None,
    *,
    calm: bool = False,
    tints: Mapping[str, Iterable[Cell]] = {},
    concluded: Iterable[Cell] = (),
    hatched: Collection[Cell] = (),
    origins: Mapping[Cell, str] = {},
    least_type: float = 0,
) -> Scene:
    """The grid with its tallies right and below, holding the givens or else `position`.

    A `calm` solution has waves only where they were given, which reads better in small print.
    `tints` lists cells under colours of the palette, and those `concluded` are boxed. Hatching
    is the tint of a page in black and white.
    `origins` are for a web page, whose style sheet tells the marks apart by them.
    """
    width, height = puzzle.width * CELL, puzzle.height * CELL
    givens = puzzle.givens()
    marks = dict(marked_cells(shaped(position) if position else puzzle.grid))
    if calm:
        marks = {cell: mark for cell, mark in marks.items() if mark != WATER or cell in givens}
    solved = position is not None and UNKNOWN not in "".join(position)
    seas = (cell for cell, symbol in marks.items() if symbol == WATER)
    frame = rectangle(0, 0, width, height)
    rules = [f"M {x} 0 L {x} {height}" for x in range(CELL, width, CELL)]
    rules += [f"M 0 {y} L {width} {y}" for y in range(CELL, height, CELL)]
    box = _FRAME_WIDTH * (2.5 if hatched else 1)  # Or it would pass for a rule.
    paths = [
        Path(frame if solved else _squares(seas), PALETTE["sea"]),
        *(Path(_squares(cells), PALETTE[colour]) for colour, cells in tints.items()),
        Path(" ".join(map(_hatching, hatched)), PALETTE["ink"], _RULE_WIDTH),
        Path(" ".join(rules), PALETTE["rule"], _RULE_WIDTH),
        Path(frame, PALETTE["ink"], _FRAME_WIDTH),
        Path(_squares(concluded, 5), PALETTE["conclusion"], box),
    ]
    shapes: list[Shape] = [path for path in paths if path.data]
    for cell, symbol in marks.items():
        shapes += _mark(cell, symbol, cell in givens, origins.get(cell))
    for place, tally in enumerate(puzzle.rows):
        shapes.append(_tally(tally, width + _BAND / 2, (place + 0.5) * CELL, least_type))
    for place, tally in enumerate(puzzle.cols):
        shapes.append(_tally(tally, (place + 0.5) * CELL, height + _BAND / 2, least_type))
    return Scene(width + _BAND, height + _BAND, shapes)


def labelled(figure: Scene, puzzle: Puzzle, least_type: float = 0) -> Scene:
    """A figure that has its board at the top left, with the names of the rows and columns."""
    size, colour = max(LABEL_SIZE, least_type), PALETTE["muted"]
    left, top = size * (0.85 + _DIGIT_WIDTH * len(str(puzzle.height))), size * 1.2
    shapes: list[Shape] = [Placed(figure, left, top)]
    for row in range(puzzle.height):
        y = top + (row + 0.5) * CELL + size * _DIGIT_DROP
        shapes.append(Label(f"r{row + 1}", left - size * 0.35, y, size, colour, "end"))
    for col in range(puzzle.width):
        x = left + (col + 0.5) * CELL
        shapes.append(Label(f"c{col + 1}", x, top - size * 0.4, size, colour, "middle"))
    return Scene(left + figure.width, top + figure.height, shapes)


def stars(level: Level | None, size: float) -> Scene:
    """A star for each level, filled up to this one, and then a gap."""
    if level is None:
        return Scene(0, size, [])
    shapes: list[Shape] = []
    for place in range(len(LEVELS)):
        spokes = ((size / (4.6 if n % 2 else 2), n * math.pi / 5) for n in range(10))
        corners = (
            f"{(place + 0.5) * size + reach * math.sin(turn):.2f}"
            f" {size / 2 - reach * math.cos(turn):.2f}"
            for reach, turn in spokes
        )
        stroke = 0 if place <= level_rank(level) else size / 25
        shapes.append(Path(f"M {' L '.join(corners)} Z", PALETTE["ink"], stroke))
    return Scene((len(LEVELS) + 0.4) * size, size, shapes)


def with_fleet_beside(grid: Scene, fleet: Iterable[int], *, generous: bool) -> Scene:
    """A board with the fleet to its right, longest ships first.

    The fleet is as narrow as the board's height allows. If `generous`, it may take up to half
    the board's width to keep the ships of each length on one line.
    """
    groups, zoom = _ships_by_length(fleet), _fleet_zoom(grid)
    room = max(group[0].width for group in groups)
    widest = max(_flow([group], float("inf")).width for group in groups)
    if generous and widest * zoom <= grid.width / 2:
        room = widest
    while (picture := _flow(groups, room)).height * zoom > grid.height - _BAND and room < widest:
        room += _FLEET_CELL
    left = grid.width + _FLEET_GAP * 1.5
    return Scene(
        left + picture.width * zoom,
        max(grid.height, picture.height * zoom),
        [*grid.shapes, Placed(picture, left, 0, zoom)],
    )


def with_fleet_below(grid: Scene, fleet: Iterable[int], *, generous: bool) -> Scene:
    """A board with the fleet beneath it. If `generous`, each length starts a new line."""
    groups, zoom = _ships_by_length(fleet), _fleet_zoom(grid)
    if not generous:
        groups = [[ship for group in groups for ship in group]]
    picture = _flow(groups, (grid.width - _BAND) / zoom)
    top = grid.height + _FLEET_GAP
    return Scene(
        max(grid.width, picture.width * zoom),
        top + picture.height * zoom,
        [*grid.shapes, Placed(picture, 0, top, zoom)],
    )


def _mark(cell: Cell, symbol: str, given: bool, origin: str | None) -> Iterator[Shape]:
    left, top = (cell.col - 1) * CELL, (cell.row - 1) * CELL
    colour = PALETTE[f"{'given' if given else 'found'}_{'wave' if symbol == WATER else 'ship'}"]
    classes = f"{ORIGINS[origin]} {'water' if symbol == WATER else 'ship'}" if origin else ""
    yield Stamp(symbol, left, top, CELL, colour, classes)
    if origin == SUPPOSED:
        x, y = left + CELL / 2, top + CELL / 2 + _TALLY_SIZE * _DIGIT_DROP
        yield Label("?", x, y, _TALLY_SIZE, PALETTE["ink"], "middle", bold=True)


def _squares(cells: Iterable[Cell], inset: float = 0) -> str:
    side = CELL - 2 * inset
    corners = (((col - 1) * CELL + inset, (row - 1) * CELL + inset) for row, col in cells)
    return " ".join(rectangle(x, y, side, side) for x, y in corners)


def _hatching(cell: Cell) -> str:
    left, top = (cell[1] - 1) * CELL, (cell[0] - 1) * CELL
    reaches = ((min(n, CELL), max(n - CELL, 0)) for n in range(CELL // 4, 2 * CELL, CELL // 4))
    return " ".join(
        f"M {left + far} {top + near} L {left + near} {top + far}" for far, near in reaches
    )


def _fleet_zoom(grid: Scene) -> float:
    """A big board is printed with small cells, and its fleet must stay legible."""
    return min(1.5, max(1, max(grid.width, grid.height) / (20 * CELL)))


def _tally(tally: int | None, x: float, y: float, least: float) -> Label:
    text = "?" if tally is None else str(tally)
    size = min(max(_TALLY_SIZE, least), 0.8 * _BAND / (_DIGIT_WIDTH * len(text)))
    colour = PALETTE["muted" if tally is None else "ink"]
    return Label(text, x, y + size * _DIGIT_DROP, size, colour, "middle", bold=tally is not None)


def _ships_by_length(fleet: Iterable[int]) -> list[list[Scene]]:
    return [
        [_ship(length)] * count if count <= _MOST_PICTURED else [_counted(_ship(length), count)]
        for length, count in sorted(Counter(fleet).items(), reverse=True)
    ]


def _ship(length: int) -> Scene:
    # Pieces close up, so that the gap between ships is plainly the wider one.
    pitch = _FLEET_CELL * 0.9
    shapes: list[Shape] = [
        Stamp(symbol, place * pitch, 0, _FLEET_CELL, PALETTE["given_ship"])
        for place, symbol in enumerate(Berth(length, Line(False, 1), 1).pieces)
    ]
    if length not in SHIP_NAMES:
        size, centre = _FLEET_CELL * 0.56, _FLEET_CELL / 2
        x, y = pitch + centre, centre + size * _DIGIT_DROP
        shapes.append(Label(str(length), x, y, size, PALETTE["paper"], "middle", bold=True))
    return Scene((length - 1) * pitch + _FLEET_CELL, _FLEET_CELL, shapes)


def _counted(ship: Scene, count: int) -> Scene:
    text, size = f"× {count}", _FLEET_CELL * 0.8
    left = ship.width + size / 4
    label = Label(text, left, ship.height / 2 + size * _DIGIT_DROP, size, PALETTE["ink"])
    return Scene(left + len(text) * size * _DIGIT_WIDTH, ship.height, [*ship.shapes, label])


def _flow(paragraphs: list[list[Scene]], room: float) -> Scene:
    """Set ships like words: each paragraph starts a line, and wraps at `room`."""
    shapes: list[Shape] = []
    pitch = _FLEET_CELL + _FLEET_GAP * 0.7
    width, y = 0.0, -pitch
    for ships in paragraphs:
        x, y = 0.0, y + pitch
        for ship in ships:
            if x and x + ship.width > room + 1:  # One unit's grace for rounding.
                x, y = 0, y + pitch
            shapes.append(Placed(ship, x, y))
            width = max(width, x + ship.width)
            x += ship.width + _FLEET_GAP
    return Scene(width, y + _FLEET_CELL, shapes)
