"""The pages of a booklet that are read: its rules, and its two rungs of hints."""

from collections.abc import Iterable, Iterator, Sequence

from fathom_asp.model.levels import LEVELS
from fathom_asp.model.puzzle import BOTTOM, LEFT, MIDDLE, RIGHT, SHIP, SUBMARINE, TOP, WATER, Puzzle
from fathom_asp.rendering.board_pages import largest_type
from fathom_asp.rendering.design import GRADES, Exhibit, Tip
from fathom_asp.rendering.figure import board, labelled, stars
from fathom_asp.rendering.look import CELL, PALETTE
from fathom_asp.rendering.pages import GAP, SMALLEST_TYPE, Leaf, Press
from fathom_asp.rendering.scene import Label, Path, Placed, Scene, Shape, Stamp, rectangle

_TWO_COLUMNS = 440
_NARROWEST_TEXT = 110
_RULES = (
    "A fleet is hidden in each grid, and is pictured beside or below it. Find every ship.",
    "Each ship lies straight, across or down. Ships never touch, not even at a corner.",
    "The number at the end of a row or a column counts its ship pieces.",
)
_PIECES = {
    SUBMARINE: "A submarine: a whole ship of one cell.",
    LEFT + RIGHT + TOP + BOTTOM: "The end of a longer ship, which goes on from the flat side.",
    MIDDLE: "A middle piece. Its ship goes on both ways, across or down.",
    SHIP: "A ship piece of unknown shape. It may be a submarine.",
    WATER: "Water: no ship lies here.",
}
_HIDDEN = "A hidden number. This line may hold any number of pieces, or none."
_HINTS = (
    "A puzzle's two hints are for the point where it is hardest. The first says where to look."
    " The second shows the grid at that point, and says what follows: the cells to look at are"
    " shaded, and those that it settles are boxed.",
    "r3c5 is the cell in row 3 and column 5, and r3c5-7 runs on from there to column 7. Ships of 1"
    " to 5 cells are called submarine, destroyer, cruiser, battleship and carrier; 3+ means 3 or"
    " more cells.",
    "A line is starved if it is left too few cells to make its number. A filling is one way to"
    " complete a line: r1+r3-4 has ship in rows 1, 3 and 4 of a column, and water in the rest.",
)

_Block = tuple[Exhibit | None, Scene]


def rules_leaves(press: Press, exhibits: Sequence[Exhibit]) -> list[Leaf]:
    """The title, the rules, and a key to just the signs that this booklet has."""
    size = max(press.size * min(1.35, press.width / 330), SMALLEST_TYPE)
    while len(leaves := _rules_in(size, press, exhibits)) > 1 and size > SMALLEST_TYPE:
        size = max(size - 0.25, SMALLEST_TYPE)
    return leaves


def _rules_in(size: float, press: Press, exhibits: Sequence[Exhibit]) -> list[Leaf]:
    width = press.width

    def heading(text: str) -> Scene:
        own = press.paragraph(text, width, 1.25 * size, bold=True)
        return Scene(width, own.height + size, [Placed(own, 0, size)])

    def entry(sign: Scene, text: str) -> Scene:
        indent = 8.6 * size
        words = press.paragraph(text, width - indent, size)
        height = max(sign.height, words.height)
        placed = ((sign, 0.0), (words, indent))
        return Scene(width, height, [Placed(s, x, (height - s.height) / 2) for s, x in placed])

    sound = "" if any(e.remark for e in exhibits) else "Each puzzle has exactly one solution."
    blocks = [press.paragraph(press.title, width, 2.6 * size, bold=True), heading("How to play")]
    blocks += [press.paragraph(text, width, size) for text in (*_RULES, sound) if text]
    if signs := [entry(sign, text) for sign, text in _signs(exhibits, 1.8 * size)]:
        blocks += [heading("The signs"), *signs]
    if levels := [n for n in LEVELS if press.design.ratings and n in {e.level for e in exhibits}]:
        blocks += [heading("The grades"), *(entry(stars(n, size), GRADES[n]) for n in levels)]
    if any(exhibit.hint for exhibit in exhibits):
        blocks += [heading("The hints"), *(press.paragraph(text, width, size) for text in _HINTS)]
    return _flowed(press, "", ((None, block) for block in blocks), 1, size / 2)


def _signs(exhibits: Sequence[Exhibit], side: float) -> Iterator[tuple[Scene, str]]:
    grids = (
        grid for e in exhibits for grid in (e.puzzle.grid, e.solution, e.hint and e.hint.position)
    )
    used = {symbol for grid in grids for row in grid or () for symbol in row}
    for symbols, meaning in _PIECES.items():
        shapes: list[Shape] = []
        for place, symbol in enumerate(symbols if used.intersection(symbols) else ()):
            x, colour = 1.1 * side * place, PALETTE["given_wave" if symbol == WATER else "ink"]
            frame = Path(rectangle(x, 0, side, side), PALETTE["rule"], 0.5)
            shapes += [frame, Stamp(symbol, x, 0, side, colour)]
        if shapes:
            yield Scene(side, side, shapes), meaning
    if any(None in e.puzzle.rows + e.puzzle.cols for e in exhibits):
        mark = Label("?", side / 2, 0.8 * side, 0.8 * side, PALETTE["ink"], "middle")
        yield Scene(side, side, [mark]), _HIDDEN


def hint_leaves(press: Press, exhibits: Sequence[Exhibit]) -> tuple[list[Leaf], list[Leaf]]:
    """The rungs stand on different pages, so that the first does not give the second away."""
    hinted = [(exhibit, exhibit.hint) for exhibit in exhibits if exhibit.hint]
    widest = max((_legible_width(exhibit.puzzle) for exhibit, _ in hinted), default=0)
    columns = 1 + (press.width >= max(_TWO_COLUMNS, 2 * widest + GAP))
    width = (press.width + GAP) / columns - GAP

    def headed(exhibit: Exhibit, body: Scene) -> _Block:
        size = press.size + 1
        heading = press.line(exhibit.heading, 0, 0.8 * size, size, width, bold=True)
        return exhibit, Scene(
            width, 1.2 * size + body.height, [heading, Placed(body, 0, 1.2 * size)]
        )

    def numbered(exhibit: Exhibit, text: str) -> _Block:
        size = press.size + 1
        indent = 3 * size
        number = press.line(
            str(exhibit.number), indent - size, size, size, indent, anchor="end", bold=True
        )
        words = press.paragraph(text, press.width - indent, size)
        return exhibit, Scene(press.width, words.height, [number, Placed(words, indent, 0)])

    first = (numbered(exhibit, tip.look) for exhibit, tip in hinted)
    second = (headed(e, _picture(press, e, tip, width)) for e, tip in hinted)
    return (
        _flowed(press, "Hints: where to look", first, 1, press.height / 90),
        _flowed(press, "Hints: what follows", second, columns, GAP * 0.7),
    )


def _legible_width(puzzle: Puzzle) -> float:
    least = largest_type(puzzle)
    return labelled(board(puzzle, least_type=least), puzzle, least).width * SMALLEST_TYPE / least


def _picture(press: Press, exhibit: Exhibit, tip: Tip, width: float) -> Scene:
    """The text stands beside a small board, and below a large one."""
    puzzle, least = exhibit.puzzle, largest_type(exhibit.puzzle)
    black = press.design.black
    grid = board(
        puzzle,
        tip.position,
        tints={} if black else {"evidence": tip.evidence},
        hatched=tip.evidence if black else (),
        concluded=tip.settled,
        least_type=least,
    )
    figure = labelled(grid, puzzle, least)
    # Three boards of the usual size then fill a column.
    usual = min(width / 17, (press.height / 3 - 24) / 11.7)
    cell = max(SMALLEST_TYPE * CELL / least + 0.01, usual)
    scale = min(cell / CELL, width / figure.width)
    right, bottom = figure.width * scale + 6, figure.height * scale
    x, y = (right, 4.0) if width - right >= _NARROWEST_TEXT else (0, bottom)
    words = press.paragraph(tip.follows, width - x, press.size)
    shapes: list[Shape] = [Placed(figure, 0, 0, scale), Placed(words, x, y)]
    return Scene(width, max(y + words.height, bottom), shapes)


def _flowed(
    press: Press, section: str, blocks: Iterable[_Block], columns: int, gap: float
) -> list[Leaf]:
    """Set blocks down the columns. One that is taller than a page is shrunk."""
    pages: list[tuple[list[Shape], list[Exhibit]]] = []
    column, used = -1, press.height
    for exhibit, block in blocks:
        if not pages or used + block.height > press.height:
            column, used = column + 1, 0
        if column // columns == len(pages):
            pages.append(([], []))
        x = column % columns * (press.width + GAP) / columns
        pages[-1][0].append(Placed(block, x, used, min(1, press.height / max(block.height, 1))))
        pages[-1][1].extend(filter(None, [exhibit]))
        used += block.height + gap
    return [Leaf(section, *page) for page in pages]
