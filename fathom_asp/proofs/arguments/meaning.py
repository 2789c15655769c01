"""What the facts of one line of an argument say about a board, as marks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fathom_asp.model.errors import InputError
from fathom_asp.model.marks import Marks, any_of, bits, joined, strikes, union
from fathom_asp.model.names import (
    PIECE_NAMES,
    check_ship,
    parse_block,
    parse_cells,
    parse_line,
    ship_length,
    ship_name,
)
from fathom_asp.model.position import Frame

Token = Any
"""Lark's: a text with a `type` and a `column`."""

_PIECES = {name.split()[0]: symbol for symbol, name in PIECE_NAMES.items()}
_MOST_SHAPED = 50


def meaning(facts: Sequence[Any], frame: Frame) -> Marks:
    return joined(_FORMS[fact.data](frame, *fact.children) for fact in facts)


@contextmanager
def _at(token: Token) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.column = error.column or token.column
        raise


def _places_are(frame: Frame, places: Any, negated: Token, what: Any) -> Marks:
    if getattr(what, "type", "") == "KIND":
        return _lies(frame, None, what, negated, places)
    names, either = _listed(places, bool(negated))
    groups = [_cells(frame, name) for name in names]
    cells = union(groups)
    if either and any(group.bit_count() > 1 for group in groups):
        raise InputError("'or' needs single cells on both sides", column=names[0].column)
    if hasattr(what, "children"):
        lengths, piece = [_length(frame, what.children[0])], ""
    elif what.type == "PIECE":
        lengths, piece = [*frame.fleet], _PIECES[what.lower().split()[0].removesuffix("s")]
    elif (what.type == "WATER") == bool(negated):
        if not either:
            return Marks(cells)
        lengths, piece = [*frame.fleet], ""
    elif either:
        raise InputError("'or' can join ship cells or places, but not water", column=what.column)
    else:
        return Marks(water=cells)
    if cells.bit_count() > _MOST_SHAPED:
        cause = f"one statement can say this of at most {_MOST_SHAPED} cells"
        raise InputError(cause, column=names[0].column)
    ways = {cell: _through(frame, cell, lengths, piece) for cell in bits(cells)}
    every = [berth for own in ways.values() for berth in own]
    if negated or either:
        return strikes(every) if negated else any_of(every)
    return joined(_showing(frame, cell, piece) or any_of(own) for cell, own in ways.items())


def _showing(frame: Frame, cell: int, piece: str) -> Marks:
    """An end says just what its neighbours are."""
    readings = frame.readings(frame.cell_at(cell), piece) if piece not in ("", "#") else []
    return readings[0] if readings else Marks()


def _through(frame: Frame, cell: int, lengths: list[int], piece: str) -> list[int]:
    """Every place on the empty board that covers the cell, and shows any `piece` there."""
    cross = union(line for line in frame.lines.values() if line & cell)
    berths = (b for length in lengths for b in frame.places(length, cross) if b & cell)
    return [
        b for b in berths if piece in ("", frame.berth_at(b).pieces[(b & cell - 1).bit_count()])
    ]


def _holds(frame: Frame, places: Any, *parts: Token) -> Marks:
    for name in places.children:
        if name.type == "CELLS":
            raise InputError("expected a row or column before 'holds'", column=name.column)
    return _lies(frame, parts[0] if parts[1:] else None, parts[-1], None, places)


def _lies(frame: Frame, no: Token, kind: Token, negated: Token, places: Any) -> Marks:
    if no and negated:
        raise InputError("'no' and 'not' together could mean either", column=negated.column)
    names, either = _listed(places, bool(no or negated))
    length = _length(frame, kind)
    groups = [_homes(frame, name, length) for name in names]
    if no or negated:
        return strikes(berth for group in groups for berth in group)
    if either:
        groups = [[berth for group in groups for berth in group]]
    return joined(
        frame.whole(*own) if len({*own}) == len(own) == 1 else any_of(own) for own in groups
    )


def _homes(frame: Frame, name: Token, length: int) -> list[int]:
    if name.type == "LINE":
        return list(frame.places(length, _cells(frame, name)))
    with _at(name):
        cells = parse_cells(name, frame.puzzle)
        check_ship(cells, length, frame.puzzle)
    return [frame.cells(cells)]


def _listed(places: Any, negated: bool) -> tuple[list[Token], bool]:
    """The places, and whether just one of them is meant. After a negative, all are."""
    joints = [token for token in places.children if token.type in ("AND", "OR")]
    if not negated and len({joint.type for joint in joints}) > 1:
        raise InputError("'and' and 'or' in one list could mean either", column=joints[-1].column)
    names = [token for token in places.children if token.type in ("CELLS", "LINE")]
    return names, not negated and any(joint.type == "OR" for joint in joints)


def _cells(frame: Frame, name: Token) -> int:
    with _at(name):
        if name.type == "LINE":
            return frame.lines[parse_line(name, frame.puzzle)]
        rows, cols = parse_block(name, frame.puzzle)
    return frame.cells((row, 0) for row in rows) * frame.cells((0, col) for col in cols)


def _length(frame: Frame, kind: Token) -> int:
    length = ship_length(kind) or 0
    if length not in frame.fleet:
        name = ship_name(length) if length else kind[:20]
        raise InputError(f"the fleet has no {name}", column=kind.column)
    return length


_FORMS: dict[str, Any] = {"places_are": _places_are, "holds": _holds, "lies": _lies}
