"""Unpack the data of a Penpa+ link into the things that are drawn, by position."""

import base64
import json
import re
import zlib
from itertools import accumulate, count
from typing import Any
from urllib.parse import unquote

from fathom_asp.formats.values import quoted, unsupported
from fathom_asp.model.errors import InputError

Point = tuple[int, int]
"""Down, then across."""

STYLES = {piece: style for style, piece in enumerate("o#<^>v~", 1)}
"""Penpa+'s number for each piece. It also draws water as a dot, which is 8."""

_PIECES = {style: piece for piece, style in STYLES.items()} | {8: "~"}
_MAX_UNPACKED = 2 * 1024 * 1024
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


class Drawing:
    """What is drawn in the problem layer, from the lines of a link's data.

    `frame` is the rows and columns in the largest rectangle of drawn edges. `loose_numbers` says
    that there are numbers outside the puzzle's cells, and `words` is all the longer text.
    """

    def __init__(self, lines: list[str]) -> None:
        header = _expanded(lines[0]).split(",")
        self._stride, self._size = _canvas(header)
        self._layer = json.loads(_expanded(lines[3]))
        self.pieces: dict[Point, str] = {}
        self.other_marks = set(self._placed("surface"))
        for point, (style, name, *_) in self._placed("symbol").items():
            if not name.startswith("battleship"):
                self.other_marks.add(point)
            elif name.endswith("+"):
                raise unsupported("this puzzle has shaped ships")
            elif style:
                self.pieces[point] = _PIECES[style]
        steps = json.loads(lines[5])
        if not all(type(step) is int and abs(step) < self._size for step in steps):
            raise ValueError("not a list of cells")
        self.cells = set(map(self._point, accumulate(steps)))
        self.numbers = self._numbers()
        self.frame = self._frame()
        on_edges = len(self._layer.get("number", {})) > len(self._placed("number"))
        self.loose_numbers = on_edges or bool(re.search(r'"number": ?\{"', _expanded(lines[4])))
        captions = (text for text in self.numbers.values() if len(text) > 3)
        self.words = unquote(" ".join([*header[15:19], *captions]))
        self.turned = header[4:7] != ["0", "1", "1"]
        self.title, self.author = _labelled(header, "Title:"), _labelled(header, "Author:")

    def _point(self, index: int) -> Point:
        return divmod(index, self._stride)

    def _placed(self, name: str) -> dict[Point, Any]:
        """What the layer has in cells. Higher indices are vertices and edges."""
        items = self._layer.get(name, {}).items()
        indexed = ((int(key), item) for key, item in items if key.isdigit())
        return {self._point(index): item for index, item in indexed if index < self._size}

    def _numbers(self) -> dict[Point, str]:
        # Small numbers have four places a cell: first come all the corners, then all the sides.
        small = self._layer.get("numberS", {}).items()
        numbers = {self._point(int(k) // 4 % self._size): n for k, n in small if str(n[0]).strip()}
        numbers |= self._placed("number")
        return {point: text for point, n in numbers.items() if (text := str(n[0]).strip())}

    def _frame(self) -> tuple[range, range] | None:
        """An edge joins two corners, and a corner is named as the cell above it to the left."""
        edges = [
            sorted(self._point(int(index) - self._size) for index in key.split(","))
            for key in self._layer.get("lineE", {})
        ]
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


def decode(data: str) -> Drawing:
    text = _unpacked(data)
    try:
        return Drawing(text.split("\n", 6))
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


def _canvas(header: list[str]) -> tuple[int, int]:
    """The number of places in a row of the canvas, and in all of it."""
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
    return stride, stride * depth


def _labelled(header: list[str], label: str) -> str | None:
    from html import unescape  # Its table of names is too slow to load at every start.

    values = (field.removeprefix(label) for field in header if field.startswith(label))
    return unescape(next(values, "").replace("%2C", ",")).strip() or None
