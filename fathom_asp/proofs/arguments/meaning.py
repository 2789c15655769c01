"""What the facts of one line of an argument say about a board, as marks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fathom_asp.model.errors import InputError
from fathom_asp.model.marks import Marks, any_of, bits, joined, strikes, union
from fathom_asp.model.names import (
    PIECE_BY_WORD,
    check_ship,
    parse_block,
    parse_cells,
    parse_line,
    ship_length,
    ship_name,
)
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import MIDDLE

Token = Any
"""Lark's: a text with a `type` and a `column`."""

_MOST_SHAPED = 50


def meaning(facts: Sequence[Any], frame: Frame) -> Marks:
    return joined(_Sentence(tree, frame).marks() for tree in facts)


@contextmanager
def _at(token: Token) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.column = error.column or token.column
        if re.fullmatch(r"(?i)r\d+", token):
            error.advice = (
                f"A letter names a row, as in C5. For a whole row, write row {token[1:]}."
            )
        raise


class _Sentence:
    """One fact, as its words: some places, what they are, and whether that is denied."""

    def __init__(self, tree: Any, frame: Frame) -> None:
        self._form, self._frame = tree.data, frame
        tokens = list(tree.scan_values(lambda token: token is not None))
        self._words = {token.type: token for token in tokens}
        self._places = [token for token in tokens if token.type in ("CELLS", "LINES")]
        self._part_of = any(tree.find_data("part"))
        self._denied = "NO" in self._words or "IS_NOT" in self._words
        listing = (token for token in tokens if token.type in ("AND", "OR", "LINES"))
        joints = {joint for token in listing for joint in re.findall("and|or", token.lower())}
        self._either = "or" in joints and not self._denied
        self._a_ship = any(tree.find_data("a_ship")) and self._words["SHIP"].lower() == "ship"
        self._check_list(joints)

    def _check_list(self, joints: set[str]) -> None:
        words, places = self._words, self._places
        if "NO" in words and "IS_NOT" in words:
            self._refuse("'no' and 'not' together could mean either", words["IS_NOT"])
        if self._either and "and" in joints:
            self._refuse("'and' and 'or' in one list could mean either", places[-1])
        if "or" in joints and "IS_NOT" in words and self._form == "places_are":
            self._refuse("'or' before 'is not' could mean either; write 'and'", places[-1])
        if "EITHER" in words and "or" not in joints:
            self._refuse("'either' needs an 'or'", words["EITHER"])
        if self._either and words.get("OR", "").lower() == "nor":
            self._refuse("'nor' needs a 'neither'", words["OR"])
        columns = [name for name in places if re.match(r"(?i)c\d", name)]
        if columns and any(re.match(r"(?i)r\d+[-–c]", name) for name in places):
            cause = "beside cells such as r1c1, this could be in row C or a column; write it out"
            self._refuse(cause, columns[0])
        axes = sorted(name[0].lower() for name in places if name.type == "LINES")
        if axes == ["c", "r"] and not (joints or places[2:]):
            self._refuse(
                "this could be a cell or two lines; write as r1c2, or use 'and'", places[0]
            )

    def _refuse(self, cause: str, token: Token) -> None:
        raise InputError(cause, column=token.column)

    def marks(self) -> Marks:
        if self._form == "holds" and "CELLS" in self._words:
            self._refuse("expected a row or column before 'holds'", self._words["CELLS"])
        placed = {name.type for name in self._places} == {"CELLS"} and not self._part_of
        if "OTHER" in self._words and not placed and self._frame.fleet[self._length()] > 1:
            cause = "which ships this leaves out is not known; give its places, or write 'a'"
            self._refuse(cause, self._words["OTHER"])
        if "KIND" in self._words and not self._part_of:
            return self._of_ships()
        groups = [cells for name in self._places for cells in self._cells(name)]
        cells, wet = union(groups), ("WATER" in self._words) != self._denied
        stretches = any(group.bit_count() > 1 for group in groups)
        if self._either and stretches:
            self._refuse("'or' needs single cells on both sides", self._places[0])
        if self._a_ship and cells.bit_count() > 1 and not (self._either or "NO" in self._words):
            cause = "'a ship' could be a whole one or part of one; name the ship, or drop the 'a'"
            self._refuse(cause, self._words["SHIP"])
        as_a_whole = "LINES" in self._words or self._words.get("WATER", "").lower() == "empty"
        if stretches and as_a_whole and {"IS_NOT", "WATER"} <= self._words.keys():
            cause = "this could mean all ship or some ship; name the cells that are ship"
            self._refuse(cause, self._words["IS_NOT"])
        if self._either and wet:
            self._refuse("'or' can join ship cells or places, but not water", self._words["WATER"])
        if self._either or self._part_of or "PIECE" in self._words:
            return self._of_pieces(cells)
        return Marks(water=cells) if wet else Marks(cells)

    def _of_ships(self) -> Marks:
        frame, length = self._frame, self._length()
        groups = [homes for name in self._places for homes in self._homes(name, length)]
        if direction := self._words.get("DIRECTION"):
            lines = frame.axes[direction.lower() == "vertical"]
            groups = [
                [berth for line in lines for berth in frame.places(length, frame.lines[line])]
            ]
        every = [berth for group in groups for berth in group]
        if self._denied:
            return strikes(every)
        groups = [every] if self._either else groups
        if self._form != "places_are":
            self._check_number(groups, length)
        return joined(frame.whole(own[0]) if len({*own}) == 1 else any_of(own) for own in groups)

    def _check_number(self, groups: Sequence[list[int]], length: int) -> None:
        """Each group is taken to hold a ship, so there must be one for each ship that is meant."""
        kind, name, ships = self._words["KIND"], ship_name(length), self._frame.fleet[length]
        if len(groups) == ships:
            return
        only = "only" in self._words.get("IS", "").lower()
        if groups[1:] and (only or ships == 1):
            self._refuse("these could be choices, or each hold one; use 'or'", self._places[-1])
        exact = groups[1:] and all(len(own) == 1 for own in groups)
        if kind.lower().endswith("s") and not exact:
            raise InputError(
                f"'{kind}' could mean some of them, all of them, or all that are left",
                advice=f"Say where a {name} is, or where no {name} is.",
                column=kind.column,
            )

    def _of_pieces(self, cells: int) -> Marks:
        if cells.bit_count() > _MOST_SHAPED:
            self._refuse(
                f"one statement can say this of at most {_MOST_SHAPED} cells", self._places[0]
            )
        frame, name = self._frame, self._words.get("PIECE", "").lower().split()
        piece = PIECE_BY_WORD[name[0].removesuffix("s")] if name else ""
        lengths = [self._length()] if self._part_of else [*frame.fleet]
        ways = {cell: _through(frame, cell, lengths, piece) for cell in bits(cells)}
        every = [berth for own in ways.values() for berth in own]
        if self._denied or self._either:
            return strikes(every) if self._denied else any_of(every)
        return joined(_showing(frame, cell, piece) or any_of(own) for cell, own in ways.items())

    def _length(self) -> int:
        length = ship_length(kind := self._words["KIND"]) or 0
        if length not in self._frame.fleet:
            self._refuse(f"the fleet has no {ship_name(length) if length else kind[:20]}", kind)
        return length

    def _homes(self, name: Token, length: int) -> list[list[int]]:
        frame = self._frame
        if name.type == "LINES":
            return [[*frame.places(length, line)] for line in self._cells(name)]
        with _at(name):
            check_ship(cells := parse_cells(name, frame.puzzle), length, frame.puzzle)
        return [[frame.cells(cells)]]

    def _cells(self, name: Token) -> list[int]:
        frame = self._frame
        with _at(name):
            if name.type == "LINES":
                numbers = re.findall(r"\d+", name)
                return [frame.lines[parse_line(name[0] + n, frame.puzzle)] for n in numbers]
            rows, cols = parse_block(name, frame.puzzle)
        return [frame.cells((row, 0) for row in rows) * frame.cells((0, col) for col in cols)]


def _showing(frame: Frame, cell: int, piece: str) -> Marks:
    """An end says just what its neighbours are."""
    readings = frame.readings(frame.cell_at(cell), piece) if piece not in ("", MIDDLE) else []
    return readings[0] if readings else Marks()


def _through(frame: Frame, cell: int, lengths: list[int], piece: str) -> list[int]:
    """Every place on the empty board that covers the cell, and shows any `piece` there."""
    cross = union(line for line in frame.lines.values() if line & cell)
    berths = (b for length in lengths for b in frame.places(length, cross) if b & cell)
    return [
        b for b in berths if piece in ("", frame.berth_at(b).pieces[(b & cell - 1).bit_count()])
    ]
