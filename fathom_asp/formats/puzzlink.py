"""puzz.link links: `...?battleship/<width>/<height>/<tallies><cells><bank>`."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from fathom_asp.formats import fleets, pzpr
from fathom_asp.formats.cells import in_rows
from fathom_asp.formats.entry import Entry, Place
from fathom_asp.formats.links import listed_links
from fathom_asp.formats.values import check_count, quoted, side
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import SHIP, UNKNOWN, Puzzle

SIGNATURES = (
    r"(battleship|retroships)(_edit|_play)?(/|%2F)(\d+[/%]|v:|[a-z]+/\d)",
    r"(puzz\.link|pzv\.jp|pzprxs)\S{0,40}\?\w",
)
PASTED = "link", r"://|^(www\.|puzz\.link/|pzv\.jp/)|(^|[?&])battleship\w*(/|%2F)(\d+[/%]|v:)"

_TYPE = re.compile(
    r"(?:[?&]|(?<!\S)(?=battleship|retroships))([a-z0-9-]{2,30})(?:_edit|_play)?(?:/|%2[Ff])"
)
_TOKEN = re.compile(r"(?P<value>[0-9a-f]|-[0-9a-f]{2})|(?P<run>[g-z])|\.")
_QUESTION_MARK = -1
_CODES = pzpr.CODES | {SHIP: "."}
_MAX_LINK = 200_000
_CUT = "Check that the whole link was copied."


def entries(text: str) -> Iterator[Entry]:
    return listed_links(text, _TYPE, parse)


def parse(entry: Entry) -> Puzzle:
    found = _TYPE.search(entry.text)
    if not found:
        raise InputError(
            "this is not a puzz.link link",
            advice="One looks like https://puzz.link/p?battleship/6/6/...",
        )
    pzpr.check_type(found[1])
    tail = entry.text[found.end() : found.end() + _MAX_LINK]
    parts = unquote(re.split(r"""[\s&#"'<>)\],;?*`]""", tail, maxsplit=1)[0]).split("/")
    if parts[0].startswith("v:"):
        pzpr.warn_of_variant(entry)
        del parts[0]
    if parts and parts[0].isalpha():
        del parts[0]
    if len(parts) < 2:
        raise InputError("the link ends before the board's size", advice=_CUT)
    width, height = side(parts[0], "columns"), side(parts[1], "rows")
    streams, *bank = parts[2:] or [""]
    numbers: list[int | None] = [None] * (width + height)
    codes: list[int | None] = [None] * (width * height)
    if streams:
        numbers, streams = _take(streams, len(numbers), "tallies")
        codes, surplus = _take(streams, len(codes), "cells")
        if surplus:
            raise InputError(f"the link has more cells than a {height}x{width} board")
    fleet = _fleet(bank) if any(parts[2:]) else fleets.CLASSIC
    tallies = tuple(None if number == _QUESTION_MARK else number for number in numbers)
    cells = [
        UNKNOWN if code is None else SHIP if code == _QUESTION_MARK else pzpr.given(code)
        for code in codes
    ]
    rows, cols = tallies[width:], tallies[:width]
    return Puzzle(rows, cols, pzpr.usable(fleet, entry), in_rows(cells, width))


def _take(stream: str, count: int, what: str) -> tuple[list[int | None], str]:
    """The first `count` slots, and the rest of the stream."""
    slots: list[int | None] = []
    position = 0
    while len(slots) < count:
        if position == len(stream):
            raise InputError(f"the link stops after {len(slots)} of {count} {what}", advice=_CUT)
        token = _TOKEN.match(stream, position)
        if not token:
            raise InputError(f"unexpected {quoted(stream[position])} among the link's {what}")
        position = token.end()
        if token["run"]:
            slots += [None] * (ord(token["run"]) - ord("f"))
        else:
            slots.append(int(token["value"].lstrip("-"), 16) if token["value"] else _QUESTION_MARK)
    if len(slots) > count:
        raise InputError(f"the link has {len(slots)} {what}, but its board takes {count}")
    return slots, stream[position:]


def _fleet(bank: list[str]) -> fleets.Fleet:
    # A link at the end of a sentence may have caught its full stop.
    first, *rest = "/".join(bank).rstrip("/.!").split("/")
    if not first:
        return pzpr.preset("/".join(rest)) if rest else ()
    check_count(rest, pzpr.ship_count(first), "ships in the link")
    return tuple(map(pzpr.ship_length, rest))


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    tallies = _in_runs(map(_hexadecimal, puzzle.cols + puzzle.rows))
    cells = _in_runs(_CODES.get(symbol, " ") for symbol in "".join(puzzle.grid))
    bank = pzpr.bank(puzzle.fleet)
    ships = "/".join(bank if len(bank) > 1 else ["", *bank])
    size = f"{puzzle.width}/{puzzle.height}"
    yield f"https://puzz.link/p?battleship/{size}/{tallies}{cells}/{ships}"


def _hexadecimal(tally: int | None) -> str:
    return " " if tally is None else f"{tally:x}" if tally < 16 else f"-{tally:x}"


def _in_runs(slots: Iterable[str]) -> str:
    """Empty slots, here spaces, are counted by a letter: g for one, up to z for twenty."""
    return re.sub(" {1,20}", lambda run: chr(ord("f") + len(run[0])), "".join(slots))
