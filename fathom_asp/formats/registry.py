"""The table of formats, and how they are told apart.

A format's module is imported only when it is needed. It gives `SIGNATURES`, by which it is known;
`parse(entry)`, which makes a puzzle of an `Entry`; and `write(puzzle, place)`, which yields the
lines of one. It may also give `entries(text)`, `footer(count)`, and `PASTED`: a name and a pattern
for an argument that is the puzzle itself and not a path.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import NamedTuple

from fathom_asp.formats.entry import Entry
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import MAX_CELLS, Puzzle

_HEAD = 65536
_imported = cache(import_module)


class Format(NamedTuple):
    """A format: how it is told from the others, and what it can express.

    Signatures are patterns, searched for in the start of the input with `%` comment lines, blank
    lines and indentation removed and each gap made one space. The first format found is chosen,
    except that `loose` ones, which can stand amid other text, are all tried.
    """

    name: str
    loose: bool = False
    holds_many: bool = False
    hidden_tallies: bool = True
    highest_tally: int = MAX_CELLS
    unshaped_pieces: bool = True

    @property
    def module(self) -> ModuleType:
        return _imported(f"{__package__}.{self.name.replace('-', '_')}")

    def entries(self, text: str) -> Iterable[Entry]:
        """Unless the module cuts it up, the whole text is one entry."""
        return self.module.entries(text) if hasattr(self.module, "entries") else [Entry(text)]


FORMATS = (
    Format("puzzlekit", unshaped_pieces=False),
    Format("janko", hidden_tallies=False, unshaped_pieces=False),
    Format("json", holds_many=True),
    Format("lp"),
    Format("pzprv3"),
    Format("csc384", hidden_tallies=False, highest_tally=9, unshaped_pieces=False),
    Format("csc384-letters", hidden_tallies=False, highest_tally=9, unshaped_pieces=False),
    Format("ist", hidden_tallies=False, unshaped_pieces=False),
    Format("fathom-it", holds_many=True, hidden_tallies=False, unshaped_pieces=False),
    Format("prolog", holds_many=True, hidden_tallies=False, unshaped_pieces=False),
    Format("dzn", hidden_tallies=False, unshaped_pieces=False),
    Format("puzzlink", loose=True, holds_many=True, highest_tally=255),
    Format("boats", loose=True, holds_many=True),
    Format("penpa", loose=True, holds_many=True, unshaped_pieces=False),
    Format("text", loose=True, holds_many=True),
)

NAMES = tuple(format.name for format in FORMATS)
WRITABLE = NAMES


def check_name(name: str, among: Sequence[str], readable: Sequence[str] = NAMES) -> None:
    if name not in among:
        problem = "can be read but not written" if name in readable else "is not a format"
        raise InputError(f"{name!r} {problem}", advice=f"Choose from: {', '.join(among)}")


def named(name: str) -> Format:
    check_name(name, NAMES)
    return FORMATS[NAMES.index(name)]


def format_of(text: str, name: str | None = None, fleet: tuple[int, ...] | None = None) -> Format:
    """The format that is named, or else the one that the text is in."""
    first = re.search(r"(?m)^[^\S\n]*([^\s%])", text)
    if first is None:
        holds = "has only comments, which start with %" if text.strip() else "is empty"
        raise InputError(f"no puzzle found: the input {holds}")
    head = text[first.start(1) : first.start(1) + _HEAD]
    return named(name) if name else _detected(text, head, fleet)


def _detected(text: str, head: str, fleet: tuple[int, ...] | None) -> Format:
    # A comment or a title may quote anything.
    head = re.sub(r"(?m)^[ \t]*(%|title:|id:|author:).*", "", head)
    head = re.sub("  +", " ", head.replace("\t", " "))
    head = re.sub(r" ?\n[ \n]*", "\n", head).rstrip(" ")
    fitting = []
    for format in FORMATS:
        if any(re.search(signature, head, re.MULTILINE) for signature in format.module.SIGNATURES):
            if not format.loose:
                return format
            fitting.append(format)
    if not fitting and re.fullmatch(r"(https?://|www\.)\S*\s*", head):
        raise InputError(
            "this link does not hold a puzzle, and links are never fetched",
            advice="A full puzz.link or Penpa+ link holds one. Otherwise save the puzzle as text.",
        )
    if len(fitting) < 2:
        return fitting[0] if fitting else named("text")
    readings = {format: found for format in fitting if (found := _sample(format, text, fleet))}
    if len(set(readings.values())) > 1:
        names = [format.name for format in readings]
        raise InputError(
            f"this can be read as {listed(names, 'or as')}, with different results",
            advice=f"Choose with {listed((f'--from {name}' for name in names), 'or')}",
        )
    return list(readings)[-1] if readings else fitting[0]


def _sample(format: Format, text: str, fleet: tuple[int, ...] | None) -> Puzzle | None:
    """The first puzzle that this format finds near the start of the text, without its names."""
    with suppress(InputError):
        for entry in islice(format.entries(text), 200):
            with suppress(InputError):
                puzzle = format.module.parse(replace(entry, fleet=fleet))
                return Puzzle(puzzle.rows, puzzle.cols, fleet or puzzle.fleet, puzzle.grid)
    return None
