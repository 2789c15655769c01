"""pzprjs's file format, on many lines or on one. It can carry a player's marks."""

import json
import re
from collections.abc import Iterator
from urllib.parse import unquote

from fathom_asp.formats import fleets, pzpr
from fathom_asp.formats.cells import Alphabet, blank_grid, marks_beside
from fathom_asp.formats.entry import Entry, InputLine, Lines, Place, Unread, starting_at
from fathom_asp.formats.values import (
    Tallies,
    check_count,
    encodable,
    joined,
    quoted,
    side,
    tallies,
    whole,
)
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Grid, Puzzle

_START = r"pzprv3[.\d]*(?=[/%]|[ \t]*$)(?!/[\w.]*\?)"
_OPENING = rf"^[ \t]*(?:(?:.{{0,500}}\s)??[^\s']*[?=&#/])?(?:v:[^\n/]*[\n/])?{_START}"

# Looking ahead for the word spares every other format a slow search.
SIGNATURES = (rf"\A(?=[\s\S]*pzprv3)[\s\S]*?(^|(?<!\S)[^\s']*[?=&#/]|^v:[^\n/]*/){_START}",)
PASTED = "link", r"(^|[?&])(v:[^/]*/)?pzprv3[.\d]*[/%]"

# The file's own appendices, or the rest of a message.
_APPENDIX = re.compile(r"(?i)(info:|history:|__history|trialdata|https?:)|(?<!\w)[a-z]{2}|[()>”\"]")
_MARKS = Alphabet(".#+", UNKNOWN + SHIP + WATER)
_CODELESS = {".": UNKNOWN, "-": SHIP}
_MAX_TEXT = 500_000


def entries(text: str) -> Iterator[Entry]:
    return starting_at(text, _OPENING)


def parse(entry: Entry) -> Puzzle:
    lines, appendix = _unfolded(entry)
    with lines:
        pzpr.check_type(lines.next("the puzzle's type").text)
        height = side(lines.next("the height").text, "rows")
        width = side(lines.next("the width").text, "columns")
        fleet = _fleet(lines)
        _corner, *across = lines.next("the column tallies").words()
        cols = _tallies(across, "column", width)
        table = (_row(lines.next(f"row {n + 1}"), width) for n in range(height))
        rows, grid = zip(*table, strict=True)
        marks = _marks(lines, grid)
    title, author = _names(appendix, entry)
    return Puzzle(rows, cols, pzpr.usable(fleet, entry), grid, None, title, author, marks)


def _unfolded(entry: Entry) -> tuple[Lines, str]:
    """The lines after `pzprv3`, and the appendix that follows them."""
    text = re.sub(r"(?m)^[ \t]*%.*", "", entry.text[:_MAX_TEXT])
    if re.search(r"(?i)(?<=[?=&#/])pzprv3|pzprv3[.\d]{0,9}%", text):
        # An address may spell a space + or _, as it then does after the corner's dot.
        if spaces := re.search(r"(?i)(?:/|%2F|%0A)\.([+_])[0-9c.-]", text):
            text = text.replace(spaces[1], " ")
        text = unquote(text)
    opening = re.search(r"pzprv3[.\d]*(?!/[\w.]*\?)(?=[/\s]*(\w*))", text)
    if not opening:
        raise InputError("a pzprv3 file starts with the line 'pzprv3'")
    if "v:" in text[: opening.start()]:
        pzpr.warn_of_variant(entry)
    appendix = _APPENDIX.search(text, opening.end(1))
    end = appendix.start() if appendix else len(text)
    rest = _beyond_appendices(text[end:]) if appendix and appendix[1] else text[end:]
    if rest.strip():
        entry.notes.append(Unread(f"ignoring {quoted(rest.strip())} after the puzzle"))
    body = Entry(text[opening.end() : end], entry.line + text.count("\n", 0, opening.end()))
    lines = [
        InputLine(line.number, part.strip())
        for line in body.lines(most=3000)
        for part in line.text.split("/")
        if part.strip()
    ]
    return Lines(lines), text[end:]


def _beyond_appendices(text: str) -> str:
    """What follows the last brace and the link. A history of the old kind runs to the end."""
    if another := re.search(r"(?m)^battleship *$", text):  # It has lost its first line.
        return text[another.start() :]
    rest = text.rpartition("}")[2]
    return re.sub(r"(?is)((__)?history|trialdata).*|https?:\S*|^[\s/]+", "", rest)


def _fleet(lines: Lines) -> fleets.Fleet:
    if (first := lines.next("the fleet").text).isalpha():
        return pzpr.preset(first)
    count = pzpr.ship_count(first)
    return tuple(pzpr.ship_length(lines.next("the last ship").text) for _ in range(count))


def _tallies(words: list[str], axis: str, count: int) -> Tallies:
    """One that the player has ticked off starts with c."""
    return tallies([word.removeprefix("c") or "." for word in words], axis, count, _CODELESS)


def _row(line: InputLine, width: int) -> tuple[int | None, str]:
    first, *cells = line.words()
    check_count(cells, width, "cells after the row's tally")
    [tally] = _tallies([first], "row", 1)
    return tally, "".join(_CODELESS.get(c) or pzpr.given(whole(c, "a cell")) for c in cells)


def _marks(lines: Lines, grid: Grid) -> Grid | None:
    if lines.left and not lines.left[-1].text.strip("01 "):
        lines.left.pop()  # Which ships are ticked off.
    if not lines.left:
        return None
    rows = lines.rest(len(grid), "rows of marks after the grid")
    return marks_beside(grid, "".join(_MARKS.read_row(row.words(), len(grid[0])) for row in rows))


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
            entry.notes.append(Unread("the info section is damaged, so no title or author is kept"))
    return [None, None]


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    codes = pzpr.CODES | {UNKNOWN: ".", SHIP: "-"}
    yield from ("pzprv3", "battleship", str(puzzle.height), str(puzzle.width))
    yield from pzpr.bank(puzzle.fleet)
    yield _fields(None, *puzzle.cols)
    for tally, row in zip(puzzle.rows, puzzle.grid, strict=True):
        yield _fields(tally, *map(codes.get, row))
    for row in puzzle.marks or blank_grid(puzzle.height, puzzle.width):
        yield _fields(*(_MARKS.theirs.get(mark, "#") for mark in row))
    yield "0 " * len(puzzle.fleet)
    names = {"author": puzzle.author, "comment": puzzle.title}
    if metadata := {key: name for key, name in names.items() if name}:
        # pzprjs takes any slash for a line break.
        info = json.dumps({"metadata": metadata}, indent=1).replace("/", "\\u002f")
        yield f"\ninfo:{info}"


def _fields(*values: object) -> str:
    return joined(values, hidden=".") + " "
