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
    """A format, and the patterns by which it is known.

    `signatures` are searched for in the start of the input, with `%` comment lines, blank lines
    and indentation removed and each gap made one space. The first format found is chosen, except
    that `loose` ones, which can stand amid other text, are all tried.
    """

    name: str
    signatures: tuple[str, ...]
    loose: bool = False
    writable: bool = True
    holds_many: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__package__}.{self.name.replace('-', '_')}")


_NOT_OUR_JSON = r'(?![\s\S]*"grid")'
_COMMA = "(,|%2C)"

FORMATS = (
    Format(
        "puzzlekit",
        (
            r"\A(?![^:=]*[:=])\d+ \d+( \d+)+(\n[\d -]+){2}\n(?i:[-xomnswe ]+)$",
            r"\A\{" + _NOT_OUR_JSON + r'[\s\S]{0,2000}?"data": ?\{\s*"[^"]*": ?\{[^{}]*"problem"',
        ),
    ),
    Format(
        "janko",
        (
            r"^\[begin\]$|^\[?[rc]labels\]?$",
            r"^puzzle battle\w+\n(.*\n){0,12}?(size|rows) \d",
            r"\A<[\s\S]*application/x-janko",
            r'\A\{\s*"file": ?"[^"]*",\s*"data": ?\{' + _NOT_OUR_JSON,
        ),
    ),
    Format("json", (r"\A((#|//).*\n){0,50}(\{(?!\s*[\d?])|\[\s*([\[{\]]|\Z))",), holds_many=True),
    Format("lp", (r"^(size\( ?\d+ ?,|ships\( ?\d+ ?,|tally\( ?(row|col)|given\( ?\()",)),
    Format("pzprv3", (r"^(v:[^\n/]*/)?([^\s']*[?=])?pzprv3[.\d]*(/|%|$)",)),
    Format("csc384", (r"\A(\d+\n){3}(?i:[0WSLRTBM.<>^v]+)$",)),
    Format("csc384-letters", ()),
    Format(
        "ist",
        (r"^(?i:ROW( \S+)+\nCOLUMN( \S+)+\n\d+(\nROW|\n?\Z))", r"^(?i:HINT) \d+ \d+ \w$"),
    ),
    Format("fathom-it", (r"^(START-NEW-BOARD|PLACESHIP) ",), holds_many=True),
    Format("prolog", (r"(^|\*/ ?)(problem|data) ?\(\s*('.*'|\w+)\s*,",), holds_many=True),
    Format("dzn", (r"(^|; ?)(maxship ?=\s*\d+|(rowsum|colsum) ?=\s*\[[\d,\s]*\])\s*;",)),
    Format(
        "puzzlink",
        (
            r"(battleship|retroships)(_edit|_play)?(/|%2F)(\d+[/%]|v:|[a-z]+/\d)",
            r"(puzz\.link|pzv\.jp|pzprxs)\S{0,40}\?\w",
        ),
        loose=True,
        holds_many=True,
    ),
    Format(
        "boats",
        (
            "^SAVEFILE:",
            r"(?<![^\s\"'`#])\d+(x\d+)?f\d[\w,%]{0,200}?(:|#|%3A|%23)",
            rf"(?<![^\s\"'`#])\d+(x\d+)?(d[a-z])?S?({_COMMA}\d+){{0,9}}(:|%3A)([\d-]+{_COMMA}){{4}}",
        ),
        loose=True,
        holds_many=True,
    ),
    Format(
        "penpa",
        (r"penpa\S{0,40}[#?]|[#?]m=(edit|solve)&|[#?]p=[\w+/]{20}",),
        loose=True,
        writable=False,
    ),
    Format(
        "text",
        (r"^(?i:fleet|rows) ?:|[.~_<>^#*|-] [\d?]+$|^[\d?]+ [.~_<>|-]|^[\d?]+( [\d?]+)+$",),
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
