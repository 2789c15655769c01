"""Unpack the data of a Penpa+ link into the things that are drawn, by position."""

import base64
import json
import re
import zlib
from dataclasses import dataclass
from itertools import accumulate, count
from typing import Any
from urllib.parse import unquote

from fathom_asp.formats.values import quoted, unsupported
from fathom_asp.model.errors import InputError

Point = tuple[int, int]
"""Down, then across."""

_MAX_UNPACKED = 2 * 1024 * 1024
_PIECES = dict(enumerate("o#<^>v~~", 1))
# Any other abbreviation is a key that is not read, and needs only to become a string.
_ABBREVIATIONS = {
    "zN": '"number"',
    "z1": '"numberS"',
    "zY": '"symbol"',
    "zS": '"surface"',
    "zE": '"lineE"',
    "zO": "null",
    "zZ": "z",
}
_CUT = "Check that the whole link was copied."


@dataclass
class Drawing:
    """`frame` is the rows and columns in the largest rectangle of drawn edges. `loose_numbers` says
    that there are numbers outside the puzzle's cells, and `words` is all the longer text."""

    cells: set[Point]
    numbers: dict[Point, str]
    pieces: dict[Point, str]
    other_marks: set[Point]
    frame: tuple[range, range] | None
    loose_numbers: bool
    words: str
    turned: bool
    title: str | None
    author: str | None


def decode(data: str) -> Drawing:
    text = _unpacked(data)
    try:
        return _drawing(text.split("\n", 6))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("the link's data is not a Penpa+ drawing", advice=_CUT) from None


def _unpacked(data: str) -> str:
    too_large = InputError("the link unpacks to over 2 MB, far more than a puzzle's drawing")
    if len(data) > _MAX_UNPACKED:
        raise too_large
    inflater = zlib.decompressobj(wbits=-15)
    try:
        standard = unquote(data).replace("-", "+").replace("_", "/")  # Links use both alphabets.
        packed = base64.b64decode(standard.rstrip("=") + "==")
        unpacked = inflater.decompress(packed, _MAX_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError("the link's data is damaged", advice=_CUT) from None
    if len(unpacked) > _MAX_UNPACKED:
        raise too_large
    if not inflater.eof:
        raise InputError("the link's data stops too soon", advice=_CUT)
    return unpacked.decode(errors="replace")


def _expanded(line: str) -> str:
    return re.sub(r"z[0-9A-Z_]", lambda short: _ABBREVIATIONS.get(short[0], f'"{short[0]}"'), line)


def _drawing(lines: list[str]) -> Drawing:
    header = _expanded(lines[0]).split(",")
    if header[0].isdigit():
        raise InputError(
            "this link is from the first version of Penpa, whose drawings are not read",
            advice="Type the puzzle, or draw it again in Penpa+.",
        )
    if header[0] != "square":
        raise unsupported(f"the drawing's grid is {quoted(header[0])}, not square")
    stride, depth = int(header[1]) + 4, int(header[2]) + 4
    if not (4 < stride <= 1000 and 4 < depth <= 1000):
        raise InputError(f"the drawing is {quoted(header[2] + 'x' + header[1])}; a side is 1 to 50")
    layer = json.loads(_expanded(lines[3]))

    def placed(name: str) -> dict[Point, Any]:
        """What the layer has in cells. Higher indices are vertices and edges."""
        items = layer.get(name, {}).items()
        indexed = ((int(key), item) for key, item in items if key.isdigit())
        return {divmod(index, stride): item for index, item in indexed if index < stride * depth}

    pieces, other_marks = {}, set(placed("surface"))
    for point, (style, name, *_) in placed("symbol").items():
        if not name.startswith("battleship"):
            other_marks.add(point)
        elif name.endswith("+"):
            raise unsupported("this puzzle has shaped ships")
        elif style:
            pieces[point] = _PIECES[style]
    steps = json.loads(lines[5])
    if not all(type(step) is int and abs(step) < stride * depth for step in steps):
        raise ValueError("not a list of cells")
    # Small numbers have four places a cell: first come all the corners, then all the sides.
    small = {
        int(key) // 4 % (stride * depth): n
        for key, n in layer.get("numberS", {}).items()
        if str(n[0]).strip()
    }
    numbers = {divmod(index, stride): number for index, number in small.items()} | placed("number")
    texts = {point: str(number[0]).strip() for point, number in numbers.items()}
    edges = [
        sorted(divmod(int(index) - stride * depth, stride) for index in key.split(","))
        for key in layer.get("lineE", {})
    ]
    return Drawing(
        cells={divmod(index, stride) for index in accumulate(steps)},
        numbers={point: text for point, text in texts.items() if text},
        pieces=pieces,
        other_marks=other_marks,
        frame=_frame(edges),
        loose_numbers=len(layer.get("number", {})) > len(placed("number"))
        or bool(re.search(r'"number": ?\{"', _expanded(lines[4]))),
        words=unquote(" ".join([*header[15:19], *(t for t in texts.values() if len(t) > 3)])),
        turned=header[4:7] != ["0", "1", "1"],
        title=_labelled(header, "Title:"),
        author=_labelled(header, "Author:"),
    )


def _frame(edges: list[list[Point]]) -> tuple[range, range] | None:
    """An edge joins two corners, and a corner has the name of the cell above it to the left."""
    across = {start for start, end in edges if end == (start[0], start[1] + 1)}
    down = {start for start, end in edges if end == (start[0] + 1, start[1])}
    frames = []
    for top, left in across & down:
        if (top, left - 1) not in across and (top - 1, left) not in down:
            right = next(x for x in count(left) if (top, x) not in across)
            bottom = next(y for y in count(top) if (y, left) not in down)
            ys, xs = range(top, bottom), range(left, right)
            if all((bottom, x) in across for x in xs) and all((y, right) in down for y in ys):
                frames.append((range(top + 1, bottom + 1), range(left + 1, right + 1)))
    return max(frames, key=lambda frame: len(frame[0]) * len(frame[1]), default=None)


def _labelled(header: list[str], label: str) -> str | None:
    values = (field.removeprefix(label) for field in header if field.startswith(label))
    return next(values, "").replace("%2C", ",").strip() or None
