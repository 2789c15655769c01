"""The table of formats. A format's module is imported only when it is needed.

A module gives `SIGNATURES`, by which it is known; `entries(text)`, which cuts an input into `Entry`
objects; `parse(entry)`, which makes a puzzle of one; and, if it can be written,
`write(puzzle, place)`. It may also give `HEADER`, `footer(count)`, and `PASTED`: a name and a
pattern for an argument that is the puzzle itself and not a path.
"""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from fathom_asp.model.errors import InputError


class Format(NamedTuple):
    """A format, and how it is told from the others.

    Signatures are patterns, searched for in the start of the input with `%` comment lines, blank
    lines and indentation removed and each gap made one space. The first format found is chosen,
    except that `loose` ones, which can stand amid other text, are all tried. The signatures of a
    `binary` format are the bytes that a file starts with, and its `entries` takes bytes.
    `home` names a module that lies outside this folder.
    """

    name: str
    loose: bool = False
    writable: bool = True
    holds_many: bool = False
    binary: bool = False
    home: str | None = None

    @property
    def module(self) -> ModuleType:
        return import_module(self.home or f"{__package__}.{self.name.replace('-', '_')}")


FORMATS = (
    Format("puzzlekit"),
    Format("janko"),
    Format("json", holds_many=True),
    Format("lp"),
    Format("pzprv3"),
    Format("csc384"),
    Format("csc384-letters"),
    Format("ist"),
    Format("fathom-it", holds_many=True),
    Format("prolog", holds_many=True),
    Format("dzn"),
    Format("puzzlink", loose=True, holds_many=True),
    Format("boats", loose=True, holds_many=True),
    Format("penpa", loose=True, writable=False),
    Format("text", loose=True, holds_many=True),
    Format("picture", writable=False, binary=True, home="fathom_asp.pictures"),
)

READABLE = tuple(format.name for format in FORMATS)
WRITABLE = tuple(format.name for format in FORMATS if format.writable)


def check_name(name: str, among: Sequence[str], readable: Sequence[str] = READABLE) -> None:
    if name not in among:
        problem = "can be read but not written" if name in readable else "is not a format"
        raise InputError(f"{name!r} {problem}", advice=f"Choose from: {', '.join(among)}")


def named(name: str, among: tuple[str, ...] = READABLE) -> Format:
    check_name(name, among)
    return FORMATS[READABLE.index(name)]
