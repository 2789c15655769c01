"""pzprjs's file format, on many lines or on one. It can carry a player's marks."""

import json
import re
from collections.abc import Iterator
from urllib.parse import unquote

from fathom_asp.formats import fleets, pzpr
from fathom_asp.formats.cells import Alphabet, marks_beside
from fathom_asp.formats.entry import Entry, InputLine, Lines, Place, on_line, starting_at
from fathom_asp.formats.values import check_count, encodable, joined, side, tallies, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Puzzle

SIGNATURES = (r"^([^\s']*[?=])?(v:[^\n/]*/)?pzprv3[.\d]*(/|%|$)",)
PASTED = "link", r"(^|[?&])(v:[^/]*/)?pzprv3[.\d]*[/%]"

_OPENING = r"^[ \t]*(?:\S*[?=])?(?:v:[^\n/]*[\n/])?pzprv3"
_APPENDIX = re.compile(r"info:\{|history:\{|__HISTORY__|TrialData|(?<=[\n/])https?:")
_MARKS = Alphabet(".#+", UNKNOWN + SHIP + WATER)
_CODELESS = {".": UNKNOWN, "-": SHIP}
_MAX_TEXT = 500_000


def entries(text: str) -> Iterator[Entry]:
    return starting_at(text, _OPENING)


def parse(entry: Entry) -> Puzzle:
    lines, appendix = _unfolded(entry)
    with lines.next("the puzzle's type") as line:
        pzpr.check_type(line.text)
    with lines.next("the height") as line:
        height = side(line.text, "rows")
    with lines.next("the width") as line:
        width = side(line.text, "columns")
    fleet = _fleet(lines)
    with lines.next("the column tallies") as line:
        cols = tallies(_unticked(line.words()[1:]), "column", width, _CODELESS)
    rows: list[int | None] = []
    grid = []
    for number in range(1, height + 1):
        with lines.next(f"row {number}") as line:
            tally, *cells = line.words()
            check_count(cells, width, "cells after the row's tally")
            rows += tallies(_unticked([tally]), "row", 1, _CODELESS)
            grid.append("".join(_CODELESS.get(c) or pzpr.given(whole(c, "a cell")) for c in cells))
    marks = _marks(lines.rest(), height, width)
    title, author = _names(appendix, entry)
    return Puzzle(
        tuple(rows),
        cols,
        pzpr.usable(fleet, entry),
        tuple(grid),
        title=title,
        author=author,
        marks=marks_beside(tuple(grid), marks) if marks else None,
    )


def _unfolded(entry: Entry) -> tuple[Lines, str]:
    """The lines after `pzprv3`, and the appendix that follows them."""
    text = entry.text[:_MAX_TEXT]
    if re.search(r"(?i)[?=]pzprv3|pzprv3[.\d]{0,9}%", text):
        text = unquote(text)
    opening = re.search(r"pzprv3[.\d]*", text)
    if not opening:
        raise InputError("a pzprv3 file starts with the line 'pzprv3'")
    if "v:" in text[: opening.start()]:
        pzpr.warn_of_variant(entry)
    appendix = _APPENDIX.search(text, opening.end())
    end = appendix.start() if appendix else len(text)
    body = Entry(text[opening.end() : end], entry.line + text.count("\n", 0, opening.end()))
    lines = [
        InputLine(line.number, part.strip())
        for line in body.lines(most=3000)
        for part in line.text.split("/")
        if part.strip()
    ]
    return Lines(lines), text[end:]


def _fleet(lines: Lines) -> fleets.Fleet:
    with lines.next("the fleet") as line:
        if line.text.isalpha():
            return pzpr.preset(line.text)
        count = pzpr.ship_count(line.text)
    lengths = []
    for _ in range(count):
        with lines.next("the last ship") as line:
            lengths.append(pzpr.ship_length(line.text))
    return tuple(lengths)


def _unticked(words: list[str]) -> list[str]:
    return [word.removeprefix("c") or "." for word in words]


def _marks(lines: list[InputLine], height: int, width: int) -> str:
    if lines and not lines[-1].text.strip("01 "):
        lines = lines[:-1]  # Which ships are ticked off.
    if lines:
        with on_line(lines[-1].number):
            check_count(lines, height, "rows of marks after the grid")
    marks = []
    for line in lines:
        with on_line(line.number):
            marks.append(_MARKS.read_row(line.words(), width))
    return "".join(marks)


def _names(appendix: str, entry: Entry) -> list[str | None]:
    """The title, which pzprjs keeps as the comment, and the author."""
    _, found, info = appendix.partition("info:")
    if found:
        unfolded = re.sub(r'("(?:[^"\\]|\\.)*"?)|/', lambda match: match[1] or "\n", info)
        try:
            metadata = json.JSONDecoder().raw_decode(unfolded)[0].get("metadata", {})
            names = [metadata.get("comment"), metadata.get("author")]
            return [encodable(name) if name and isinstance(name, str) else None for name in names]
        except (ValueError, RecursionError, AttributeError):
            entry.notes.append("the info section is damaged, so no title or author is kept")
    return [None, None]


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    codes = pzpr.CODES | {UNKNOWN: ".", SHIP: "-"}
    yield from ("pzprv3", "battleship", str(puzzle.height), str(puzzle.width))
    yield from pzpr.bank(puzzle.fleet)
    yield _fields(None, *puzzle.cols)
    for tally, row in zip(puzzle.rows, puzzle.grid, strict=True):
        yield _fields(tally, *map(codes.get, row))
    for row in puzzle.marks or (UNKNOWN * puzzle.width,) * puzzle.height:
        yield _fields(*(_MARKS.theirs.get(mark, "#") for mark in row))
    yield "0 " * len(puzzle.fleet)
    names = {"author": puzzle.author, "comment": puzzle.title}
    if metadata := {key: name for key, name in names.items() if name}:
        # pzprjs takes any slash for a line break.
        info = json.dumps({"metadata": metadata}, indent=1).replace("/", "\\u002f")
        yield f"\ninfo:{info}"


def _fields(*values: object) -> str:
    return joined(values, hidden=".") + " "
