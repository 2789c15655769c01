"""A walkthrough's frames written out as HTML, to print or to read without JavaScript."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.puzzle import Puzzle, marked_cells
from fathom_asp.rendering.figure import board, labelled
from fathom_asp.rendering.look import PENCILLED, SUPPOSED
from fathom_asp.rendering.prose import lead_in, span
from fathom_asp.rendering.svg import write_svg
from fathom_asp.web.frames import Json

_CAPTIONS = {
    "start": "The puzzle",
    "question": "Before supposing",
    "contradiction": "The contradiction",
    "solution": "A solution",
    "end": "At the end",
}
"""The kinds of frame that are drawn."""
_DEEPEST_INDENT = 5
_PIXELS_A_CELL = 21
_TINTS = {"contradiction": "alarm_cell", "solution": "evidence"}
_RANGE = re.compile(r"\br[0-9c]+-[0-9rc-]*[0-9]")


def written_proof(puzzle: Puzzle, frames: Sequence[Json]) -> str:
    ships = Counter(puzzle.fleet).items()
    fleet = listed(f"{n} {ship_name(length, n)} (length {length})" for length, n in ships)
    preface = f"<p>The fleet is {fleet}. The cell r3c5 is in row 3 and column 5.</p>"
    if any(frame["depth"] for frame in frames):
        preface += "<p>A supposed mark has a ?, and what follows from it is shaded and dashed.</p>"
    preface += f"<p>{frames[0]['key']}</p>" * bool(frames[0]["key"])
    places = {frame["label"]: n for n, frame in enumerate(frames, 1) if "label" in frame}
    items = (_item(puzzle, frame, n, places) for n, frame in enumerate(frames, 1))
    return "\n".join([preface, '<ol class="steps">', *items, "</ol>"])


def _item(puzzle: Puzzle, frame: Json, place: int, places: Mapping[str, int]) -> str:
    """Its ID is the `place` that the address holds, so a link serves both ways of reading."""
    kind, depth = frame["kind"], frame["depth"]
    label = f'<span class="label">{escape(frame["label"])}</span>' if "label" in frame else ""
    heading = f"<b>{escape(lead_in(frame['name']))}</b> " if "name" in frame else ""
    figure = _figure(puzzle, frame) if kind in _CAPTIONS else ""
    return (
        f'{figure}<li id="{place}" class="{kind}{" inside" if depth else ""}"'
        f' style="--depth:{min(depth, _DEEPEST_INDENT)}">'
        f"{label}<div>{heading}{_prose(frame['text'])}{_outline(frame, places)}</div></li>"
    )


def _prose(text: str) -> str:
    return _RANGE.sub(r'<span class="range">\g<0></span>', escape(text))


def _outline(frame: Json, places: Mapping[str, int]) -> str:
    lines = [
        f'<p><a href="#{places[line["steps"][0]]}">{span(line["steps"], "–")}</a>.'
        f" {_prose(line['text'])}</p>"
        for line in frame.get("outline", ())
    ]
    return f'<div class="outline"><h3>In outline</h3>{"".join(lines)}</div>' if lines else ""


def _figure(puzzle: Puzzle, frame: Json) -> str:
    kind, origins = frame["kind"], dict(marked_cells(frame["origins"]))
    tints = {"pencil_cell": [cell for cell, by in origins.items() if by in (PENCILLED, SUPPOSED)]}
    if kind in _TINTS:
        tints[_TINTS[kind]] = _cells(puzzle, frame["evidence"])
    scene = labelled(board(puzzle, frame["grid"], tints=tints, origins=origins), puzzle)
    drawing = write_svg(scene, _CAPTIONS[kind], _PIXELS_A_CELL, alone=False)
    caption = f"<figcaption>{_CAPTIONS[kind]}</figcaption>"
    return f'<li class="figure" data-of="{kind}"><figure>{drawing}{caption}</figure></li>'


def _cells(puzzle: Puzzle, evidence: Json) -> list[Cell]:
    """A line takes in the place of its tally."""
    ends = [
        *(((row, 1), (row, puzzle.width + 1)) for row in evidence["rows"]),
        *(((1, col), (puzzle.height + 1, col)) for col in evidence["cols"]),
        *((cell, cell) for cell in evidence["cells"]),
        *evidence["berths"],
    ]
    return [cell for a, b in ends for cell in Berth.between(Cell(*a), Cell(*b)).cells]
