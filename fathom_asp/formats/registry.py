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
    """`signature` is searched for in the start of the input, with `%` comment lines,
    blank lines and indentation removed and each gap made one space.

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


# A link anywhere in a line, unless the line is a name in our own text.
_AMID = r"(?m:^)(?!(title|id|author):).{0,300}?"

FORMATS = (
    Format(
        "puzzlekit",
        r"\A\d+ \d+( \d+)+(\n[\d -]+){2}\n(?i:[-xomnswe ]+)(\n|\Z)"
        r'|\A\{(?![\s\S]*"grid")[\s\S]{0,2000}?"data": ?\{\s*"[^"]*": ?\{[^{}]*"problem": ?"',
    ),
    Format(
        "janko",
        r"(?m)^\[begin\]$|^\[?[rc]labels\]?$|^puzzle battle\w+\n(.*\n){0,12}?(size|rows) \d"
        r"|\A<[\s\S]*application/x-janko"
        r'|\A\{\s*"file": ?"[^"]*",\s*"data": ?\{(?![\s\S]*"grid")',
    ),
    Format("json", r"\A(\{(?!\s*[\d?])|\[\s*([\[{\]]|\Z))", holds_many=True),
    Format("lp", r"(?m)^(size\( ?\d+ ?,|ships\( ?\d+ ?,|tally\( ?(row|col)|given\( ?\()"),
    Format("pzprv3", r"(?m)^(v:[^\n/]*/)?(\S*[?=])?pzprv3[.\d]*(/|%|$)"),
    Format("csc384", r"\A(\d+\n){3}(?i:[0WSLRTBM.<>^v]+)(\n|\Z)"),
    Format("csc384-letters", None),
    Format(
        "ist", r"(?im)^ROW( \S+)+\nCOLUMN( \S+)+(\n\d+$(?!\n(?!HINT|ROW|\Z))|\nHINT)|^HINT \d+ \d"
    ),
    Format("fathom-it", r"(?m)^(START-NEW-BOARD|PLACESHIP) ", holds_many=True),
    Format("prolog", r"(?m)^(problem|data) ?\(\s*('.*'|\w+)\s*,", holds_many=True),
    Format("dzn", r"(?m)(^|; ?)(maxship ?=\s*\d+\s*|(rowsum|colsum) ?=\s*\[[\d,\s]*\]\s*);"),
    Format(
        "puzzlink",
        _AMID + r"(\b(battleship|retroships)(_edit|_play)?(/|%2F)(\d+[/%]|v:|[a-z]+/\d)"
        r"|(puzz\.link|pzv\.jp|pzprxs)\S{0,40}\?\w)",
        loose=True,
        holds_many=True,
    ),
    Format(
        "boats",
        r"(?m)^SAVEFILE:|" + _AMID + r"(?<![^\s\"'`#])\d{1,12}"
        r"((x\d+)?(f\d+)?(d[a-z])?S?(,\d+){0,60}(:|%3A)([\d-]+(,|%2C)){4}|(x\d+f\d|f\d)[\w,]{0,99}(:|#|%23))",
        loose=True,
        holds_many=True,
    ),
    Format(
        "penpa",
        _AMID + r"(penpa\S{0,40}[#?]|[#?]m=(edit|solve)&|[#?]p=[\w+/]{20})",
        loose=True,
        writable=False,
    ),
    Format(
        "text",
        r"(?im)^(fleet|rows) ?:|[.~_<>^#*|-] [\d?]+$|^[\d?]+ [.~_<>|-]|^[\d?]+( [\d?]+)+$",
        loose=True,
        holds_many=True,
    ),
)

READABLE = tuple(format.name for format in FORMATS)
WRITABLE = tuple(format.name for format in FORMATS if format.writable)


def named(name: str, among: tuple[str, ...] = READABLE) -> Format:
    if name not in among:
        problem = "can be read but not written" if name in READABLE else "is not a format"
        raise InputError(f"{name!r} {problem}", advice=f"Choose from: {', '.join(among)}")
    return FORMATS[READABLE.index(name)]
