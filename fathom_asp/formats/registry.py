"""The table of formats. A format's module is imported only when it is used.

A module gives `entries(text)`, which cuts an input into `Entry` objects, `parse(entry)`, which
makes a puzzle of one, and, if it can be written, `write(puzzle, place)`. It may also give `HEADER`
and `footer(count)`.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from fathom_asp.model.errors import InputError


class Format(NamedTuple):
    """`signature` is searched for from the input's first line that is not a `%` comment.

    The first format whose signature is found is chosen, except that `loose` ones, which can stand
    amid other text, are all tried.
    """

    name: str
    signature: str | None
    loose: bool = False
    writable: bool = True
    holds_many: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__package__}.{self.name.replace('-', '_')}")


FORMATS = (
    Format("json", r"\A(\{(?!\s*[\d?])|\[\s*([\[{\]]|\Z))", holds_many=True),
    Format("lp", r"(?m)^ *(size\( *\d+ *,|ships\( *\d+ *,|tally\( *(row|col)|given\( *\()"),
    Format("text", r"(?im)^ *(fleet|rows) *:|([.~_-] ?){3} +[\d?]+ *$", True, holds_many=True),
)

READABLE = tuple(format.name for format in FORMATS)
WRITABLE = tuple(format.name for format in FORMATS if format.writable)


def named(name: str, among: tuple[str, ...] = READABLE) -> Format:
    if name not in among:
        problem = "can be read but not written" if name in READABLE else "is not a format"
        raise InputError(f"{name!r} {problem}", advice=f"Choose from: {', '.join(among)}")
    return FORMATS[READABLE.index(name)]
