"""The puzzle as the ASP facts that the programs in rules/ read. They are parsed, never run."""

import re
from collections.abc import Iterator
from typing import Any

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import Alphabet, Givens
from fathom_asp.formats.entry import Entry, Place, on_line
from fathom_asp.formats.syntax import parse_tree
from fathom_asp.formats.values import side, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.facts import PIECE_ATOMS, puzzle_facts
from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import Puzzle

SIGNATURES = (r"^(size\( ?\d+ ?,|ships\( ?\d+ ?,|tally\( ?(row|col)|given\( ?\()",)

_PIECES = Alphabet(PIECE_ATOMS.values(), PIECE_ATOMS)
_ADVICE = (
    "Only these facts are read, and nothing is run: size(Rows,Cols). ships(Length,Count)."
    ' tally(row(R),N). tally(col(C),N). given((R,C),Piece). id("..."). title("..."). author("...").'
)


def parse(entry: Entry) -> Puzzle:
    facts = parse_tree("lp", entry, _ADVICE).children
    sizes = [fact.children for fact in facts if fact.data == "size"]
    if not sizes:
        raise InputError("there is no size(Rows,Cols) fact", advice=_ADVICE)
    if len(sizes) > 1:
        raise InputError("a second size: a file of facts holds one puzzle", line=sizes[1][0].line)
    with on_line(sizes[0][0].line):
        height, width = side(sizes[0][0], "rows"), side(sizes[0][1], "columns")
    givens = Givens(height, width)
    ships: dict[int, int] = {}
    tallies: dict[str, dict[int, int]] = {"row": {}, "col": {}}
    names: dict[str, str] = {}
    for fact in facts:
        first, *rest = fact.children
        with on_line(first.line):
            if fact.data == "ships":
                _record(ships, whole(first, "a length"), whole(rest[0], "a count"))
            elif fact.data == "tally":
                number = whole(rest[0], "a line's number")
                if not 1 <= number <= (height if first == "row" else width):
                    raise InputError(f"{first}({number}) is off the {height}x{width} board")
                _record(tallies[first], number, whole(rest[1], "a tally"))
            elif fact.data == "given":
                givens.add(first, rest[0], _PIECES.read(str(rest[1])))
            elif fact.data == "name":
                _record(names, str(first), _unquoted(rest[0]))
    rows = tuple(map(tallies["row"].get, range(1, height + 1)))
    cols = tuple(map(tallies["col"].get, range(1, width + 1)))
    fleet = fleets.settled(entry, fleets.from_pairs(ships.items()), rows, cols)
    id, title, author = map(names.get, ("id", "title", "author"))
    return Puzzle(rows, cols, fleet, givens.grid(), id, title, author)


def _record(known: dict[Any, Any], key: object, value: object) -> None:
    if known.setdefault(key, value) != value:
        raise InputError("this fact contradicts an earlier one")


def _unquoted(string: str) -> str:
    return re.sub(r"\\(.)", lambda match: match[1].replace("n", "\n"), string[1:-1])


def _quoted(text: str) -> str:
    """An ASP string has escapes for a quote, a backslash and a line break, and no others."""
    pieces = (p if p in "\t\n" else printable(p) for p in re.split(r"([\t\n])", text))
    escaped = "".join(pieces).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    names = {"id": puzzle.id, "title": puzzle.title, "author": puzzle.author}
    yield from (f"{key}({_quoted(name)})." for key, name in names.items() if name is not None)
    yield from puzzle_facts(puzzle).splitlines()
