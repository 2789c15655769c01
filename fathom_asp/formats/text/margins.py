"""A board with its fleet to the right, as puzzles are printed. It is the last reading tried."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from fathom_asp.formats.entry import Entry
from fathom_asp.formats.text import document, grouping
from fathom_asp.formats.text.meaning import read_puzzle
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle

_MOST_TRIED = 4
_WIDEST = 400
_WORDLESS = re.compile(r"(?i)(?:[^\w\n]|[0-9_ovswx]|[a-z](?![a-z]))*")
_CAPTION = r"(?i)(\W*(ships?|name|type|count|number|qty|quantity)){1,4}\W*"
_GUTTER = re.compile(r'(  |[,;\t|])(?=[ "]?(([0-9]+\W{0,3}x? ?)?[^\W\d]{4}|<#*>))|   (?=\S)')


def with_a_margin(entry: Entry, noted: list[str]) -> Puzzle | None:
    """The puzzle, if one is left once a margin is cut off. That margin must be its fleet."""
    _, *carried = entry.value
    stray = None
    for board, margin in _cuts(entry.text.split("\n")):
        attempt = replace(entry, notes=noted[:])
        with suppress(ValueError):  # The reader's error, or no puzzle, or several.
            [parts] = grouping.puzzles(document.parts(board, entry.line))
            beside = [*chain(*grouping.puzzles(document.parts(margin, entry.line)))]
            told = [part for part in beside if not re.fullmatch(_CAPTION, part.value)]
            others = [part for part in told if part.kind not in ("fleet", "ship", "rule")]
            puzzle = read_puzzle(attempt, parts + told * (not others), *carried)
            # One kind of ship is more likely a remark on its row.
            if not others and len({*puzzle.fleet}) > 1:
                entry.notes[:] = attempt.notes
                return puzzle
            stray = stray or next((part.line for part in others or told), None)
    if stray:
        cause = "this board has something beside it that cannot be read as its fleet"
        raise InputError(cause, line=stray, advice="Move it below the board, or start it with %.")
    return None


def _cuts(lines: list[str]) -> Iterator[tuple[str, str]]:
    """The text to the left and to the right of each gap that follows the start of a picture."""
    places = set[tuple[int, str]]()
    for line in (line[:_WIDEST] for line in lines):
        drawn = _WORDLESS.match(line)
        for gap in _GUTTER.finditer(line, len(line) - len(line.lstrip(" ")) + 5):
            if drawn and gap.end() <= drawn.end():
                mark = gap[0][-1]
                places.add((gap.end() if mark == " " else line.count(mark, 0, gap.end()), mark))
    for place, mark in sorted(places)[:_MOST_TRIED]:
        left, right = zip(*(_cut(line, place, mark) for line in lines), strict=True)
        yield "\n".join(left), "\n".join(right)


def _cut(line: str, place: int, mark: str) -> tuple[str, str]:
    """After so many fields; or at a column, unless the line runs across it."""
    if mark != " ":
        fields = line.split(mark)
        return mark.join(fields[:place]), mark.join(fields[place:]).strip(f'{mark}"')
    return (line, "") if line[place - 2 : place].strip() else (line[:place], line[place:])
