"""A walkthrough's frames written out as HTML, to print or to read without JavaScript."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.puzzle import WATER, Puzzle, marked_cells, symbol_at
from fathom_asp.rendering.look import CELL, OUTLINES
from fathom_asp.web.frames import DERIVED, GIVEN, MARKED, PENCILLED, SUPPOSED, Json

_CAPTIONS = {
    "start": "The puzzle",
    "question": "Before supposing",
    "contradiction": "The contradiction",
    "end": "At the end",
}
"""The kinds of frame that are drawn."""
_CLASSES = {
    GIVEN: "given",
    MARKED: "marked",
    DERIVED: "derived",
    PENCILLED: "pencilled",
    SUPPOSED: "supposed",
}
_Box = tuple[tuple[int, int], tuple[int, int]]
_DEEPEST_INDENT = 5
_MILLIMETRES_A_CELL = 5


def written_proof(puzzle: Puzzle, frames: Sequence[Json]) -> str:
    ships = Counter(puzzle.fleet).items()
    fleet = listed(f"{n} {ship_name(length, n)} (length {length})" for length, n in ships)
    preface = f"<p>The fleet is {fleet}. The cell r3c5 is in row 3 and column 5.</p>"
    if any(frame["depth"] for frame in frames):
        preface += "<p>A supposed mark has a ?, and what follows from it is shaded and dashed.</p>"
    items = (_item(puzzle, frame) for frame in frames)
    return "\n".join([preface, '<ol class="steps">', *items, "</ol>"])


def _item(puzzle: Puzzle, frame: Json) -> str:
    kind, depth, name = frame["kind"], frame["depth"], frame.get("name", "")
    label = f'<span class="label">{escape(frame["label"])}</span>' if "label" in frame else ""
    heading = f"<b>{escape(name)}{'' if name.endswith('?') else '.'}</b> " if name else ""
    figure = ""
    if kind in _CAPTIONS:
        drawing = "".join(_drawing(puzzle, frame))
        caption = f"<figcaption>{_CAPTIONS[kind]}</figcaption>"
        figure = f'<li class="figure" data-of="{kind}"><figure>{drawing}{caption}</figure></li>'
    return (
        f'{figure}<li class="{kind}{" inside" if depth else ""}"'
        f' style="--depth:{min(depth, _DEEPEST_INDENT)}">'
        f"{label}<div>{heading}{escape(frame['text'])}{_outline(frame)}</div></li>"
    )


def _outline(frame: Json) -> str:
    lines = []
    for line in frame.get("outline", ()):
        first, last = line["steps"][0], line["steps"][-1]
        steps = f"Step {first}" if first == last else f"Steps {first}–{last}"
        lines.append(f"<p><b>{steps}.</b> {escape(line['text'])}</p>")
    return f'<div class="outline"><h3>In outline</h3>{"".join(lines)}</div>' if lines else ""


def _drawing(puzzle: Puzzle, frame: Json) -> Iterator[str]:
    """The frame's board, in the shapes and classes that board.css styles."""
    across, down = puzzle.width * CELL, puzzle.height * CELL
    yield (
        f'<svg class="drawn" role="img" viewBox="-{CELL} -{CELL} {across + 2 * CELL}'
        f' {down + 2 * CELL}" width="{(puzzle.width + 2) * _MILLIMETRES_A_CELL}mm">'
    )
    pencil = [cell for cell, by in marked_cells(frame["origins"]) if by in (PENCILLED, SUPPOSED)]
    yield _shading("in-pencil", ((cell, cell) for cell in pencil))
    if frame["kind"] == "contradiction":
        yield _shading("cause", _boxes(puzzle, frame["evidence"]))
    rules = [f"M{n * CELL} 0V{down}" for n in range(puzzle.width)]
    rules += [f"M0 {n * CELL}H{across}" for n in range(puzzle.height)]
    yield f'<path class="rules" d="{"".join(rules)}"/>'
    yield f'<rect class="frame" width="{across}" height="{down}"/>'
    groups: dict[str, list[str]] = {}
    for cell, symbol in marked_cells(frame["grid"]):
        origin, x, y = (
            symbol_at(frame["origins"], cell),
            (cell.col - 1) * CELL,
            (cell.row - 1) * CELL,
        )
        group = groups.setdefault(
            f"{_CLASSES[origin]} {'water' if symbol == WATER else 'ship'}", []
        )
        group.append(f'<use href="#piece-{OUTLINES[symbol].name}" x="{x}" y="{y}"/>')
        if origin == SUPPOSED:
            group.append(f'<text x="{x + CELL // 2}" y="{y + CELL // 2}">?</text>')
    yield from (f'<g class="square {name}">{"".join(uses)}</g>' for name, uses in groups.items())
    numbers, tallies = [], []
    for line in puzzle.lines():
        along, tally = line.number * CELL - CELL // 2, puzzle.tally(line)
        place = 'x="{0}" y="{1}"' if line.vertical else 'x="{1}" y="{0}"'
        beyond = (down if line.vertical else across) + CELL // 2
        numbers.append(f"<text {place.format(along, -CELL // 2)}>{line.number}</text>")
        tallies.append(
            f"<text {place.format(along, beyond)}>{'?' if tally is None else tally}</text>"
        )
    yield f'<g class="numbers">{"".join(numbers)}</g><g class="tallies">{"".join(tallies)}</g>'
    yield "</svg>"


def _boxes(puzzle: Puzzle, evidence: Json) -> list[_Box]:
    """A line's box takes in its tally."""
    return [
        *(((row, 1), (row, puzzle.width + 1)) for row in evidence["rows"]),
        *(((1, col), (puzzle.height + 1, col)) for col in evidence["cols"]),
        *((cell, cell) for cell in evidence["cells"]),
        *evidence["berths"],
    ]


def _shading(name: str, boxes: Iterable[_Box]) -> str:
    outlines = (
        f"M{right * CELL} {bottom * CELL}H{(left - 1) * CELL}V{(top - 1) * CELL}H{right * CELL}Z"
        for (top, left), (bottom, right) in boxes
    )
    return f'<path class="{name}" d="{"".join(outlines)}"/>'
