"""Tell what each line of typed text is, as far as the line alone shows."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from fathom_asp.formats.entry import numbered
from fathom_asp.formats.fleet_text import is_fleet
from fathom_asp.formats.json import encodable
from fathom_asp.formats.syntax import parser
from fathom_asp.formats.text.symbols import BLANKS, is_known
from fathom_asp.model.errors import InputError

NAMES = ("title", "id", "author")

_FILLED = re.compile(r"^ *[^ \n%].*", re.MULTILINE)
_MAX_STRIP = 5000
_BOX = "\u2500-\u257f"
_FRAME = re.compile(rf"[-+=_|:.'`/\\ \t,;{_BOX}]*")
_FRAME_PART = re.compile(rf"(?![│┃║])[{_BOX}]|\+ ?[-=+]|[-=] ?\+|[.'`/\\]---|^\W*\+\W*\+\W*$")
_PLAIN = re.compile(r"[|│: ]*([-_=–—−])(\1|[|│: ])*|([~*#])\3\3+")
_NUMBERING = re.compile(r"#?[0-9]+[.):]|#[0-9]+|# [0-9]{3,}|[0-9]+ ?[x×] ?[0-9]+")
_DATE = re.compile(r"[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}")
_CORNER = re.compile(r"(?i)[-+._*/\\x#Σ∑]|totals?|sums?")
_DRAWN_HULL = "<#*>|[◀◄]■*[▶►]"
DRAWN_SHIP = f"{_DRAWN_HULL}|[oO●]"
_DRAWN_FLEET = re.compile(f" *({_DRAWN_HULL})( +({DRAWN_SHIP}))+ *")
_PAIRED_FLEET = re.compile(r" *[0-9]+ ?[x×] ?[0-9]+([,; ]+[0-9]+ ?[x×] ?[0-9]+)+ *")


class Kind(Enum):
    FIELD = auto()
    """A labelled value."""
    ROW = auto()
    TALLIES = auto()
    """A line of numbers: the column tallies."""
    LONE = auto()
    """One small number, which may be either of those."""
    PLAIN = auto()
    """One symbol repeated: part of a frame, or a row with no tally and no given."""
    EMPTY = auto()
    """Only bars or separators."""
    DECOR = auto()
    PROSE = auto()


class Token(NamedTuple):
    kind: str
    text: str
    column: int


@dataclass
class Strip:
    """A line. A field has its `key` and `value`, prose its `value`, and the rest `tokens`."""

    number: int
    text: str
    kind: Kind
    tokens: tuple[Token, ...] = ()
    key: str = ""
    value: str = ""
    blanks_above: int = 0

    @cached_property
    def tallies(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == "TALLY"]

    @cached_property
    def cells(self) -> str:
        return "".join(
            "".join(token.text.split()) for token in self.tokens if token.kind == "CELLS"
        )


def strips(text: str) -> Iterator[Strip]:
    """Each line that is not blank or a comment."""
    if text.lstrip().startswith("> ") and not re.search(r"(?m)^ *[^>\n ]", text):
        text = re.sub(r"(?m)^ *>", " ", text)  # Quoted in a mail or in Markdown.
    previous = 0
    for number, match in numbered(text, _FILLED):
        strip = read_strip(number, match[0].rstrip(" "))
        strip.blanks_above = number - previous - 1
        previous = number
        yield strip


def read_strip(number: int, line: str) -> Strip:
    if len(line) > _MAX_STRIP and parser("text").parse(line[:300]).data == "strip":
        line = line.partition("%")[0].rstrip(",;\t ")
        if len(line) > _MAX_STRIP:
            raise InputError(
                "this line is far too long for a puzzle; a side is 1 to 50", line=number
            )
    plain = line if line.isascii() or len(line) > _MAX_STRIP else _plain(line)
    tree: Any = parser("text").parse(plain)
    if tree.data in NAMES and plain != line:
        as_typed = parser("text").parse(line)
        tree = as_typed if as_typed.data == tree.data else tree
    tokens = tuple(Token(t.type, str(t), t.start_pos) for t in tree.children)
    if tree.data != "strip":
        value = _value(tokens[1]) if tokens[1:] else ""
        return Strip(number, line, Kind.FIELD, key=str(tree.data), value=value)
    strip = Strip(number, line, Kind.ROW, tokens)
    content = plain.partition("%")[0]
    if _DRAWN_FLEET.fullmatch(content) or _PAIRED_FLEET.fullmatch(content):
        return Strip(number, line, Kind.FIELD, key="ships", value=content)
    strip.kind = _kind(strip, content)
    if strip.kind is Kind.PROSE:
        strip.value = _tidied(line.partition("%")[0])
        if is_fleet(ships := _tidied(content).lstrip("-•· ")):
            return Strip(number, line, Kind.FIELD, key="ships", value=ships)
    return strip


def _plain(line: str) -> str:
    """Without the changes that word processors make, such as … for three dots."""
    if set(line) & set("◀■▶"):
        line = line.replace("━", " ")  # The hulls in a board copied from the terminal.
    return unicodedata.normalize("NFKC", re.sub("[\ufe0e\ufe0f]", "", line.replace("˜", "~")))


def _value(token: Token) -> str:
    if token.kind == "STRING":
        try:
            return encodable(json.loads(token.text, strict=False))
        except ValueError:
            return token.text[1:-1]
    value = token.text.strip(",;\t ")
    if value.count('"') % 2:
        return value.strip('"')  # The other quote stood before the label.
    return value


def _tidied(prose: str) -> str:
    """Without a spreadsheet's separators and quotes, or Markdown's emphasis."""
    prose = prose.strip(",;|\t ")
    if prose.startswith('"') and prose.endswith('"'):
        prose = prose[1:-1].replace('""', '"')
    return re.sub(r"^#+ |\*\*", "", prose).strip("*_= ")


def _kind(strip: Strip, content: str) -> Kind:
    cells, tallies = strip.cells, strip.tallies
    bare = content.strip(',;\t" ')
    if _is_ruler(content) or re.fullmatch(r"(?i)sep=.?|~~~+[a-np-uxyz]\w+", bare):
        return Kind.DECOR
    if _NUMBERING.fullmatch(bare) or _DATE.fullmatch(bare):
        return Kind.PROSE
    if not tallies:
        if _FRAME.fullmatch(content) and _FRAME_PART.search(content):
            return Kind.DECOR
        if not cells:
            return Kind.EMPTY
        if _PLAIN.fullmatch(bare):
            return Kind.PLAIN
    elif not cells:
        return _kind_of_numbers(strip)
    elif len(tallies) > 2 or any(
        len(token.text) > 2 and "." not in token.text for token in tallies
    ):
        words = [token.text.strip() for token in strip.tokens if token.kind == "CELLS"]
        if len(words) <= 2 and all(map(_CORNER.fullmatch, words)):
            return Kind.TALLIES
    bars = [token.column for token in strip.tokens if token.kind == "BAR" and token.text != ":"]
    if len(bars) > 1 and any(len(bars) > 3 or not bars[0] < t.column < bars[-1] for t in tallies):
        return Kind.ROW
    return Kind.PROSE if _is_prose(cells, content) else Kind.ROW


def _is_ruler(content: str) -> bool:
    """Whether the line names the columns: A B C, c1 c2 c3, or c 1 2 3."""
    if re.match(r" *c +1 +2\b", content):
        return True
    if not re.match(r"(?i)[\W_]*(a[\W_]*b|c1\W)", content):
        return False
    names = re.findall(r"[a-z][0-9]*", re.sub(r"totals?|sums?|tally", "", content.lower()))
    counted = range(len(names))
    return len(names) > 2 and names in (
        [chr(ord("a") + n) for n in counted],
        [f"c{n + 1}" for n in counted],
    )


def _kind_of_numbers(strip: Strip) -> Kind:
    """A row with no given, where cells are blank, is just its tally between marks."""
    tallies = strip.tallies
    if len(tallies) > 2 or any(len(token.text.partition(".")[0]) > 2 for token in tallies):
        return Kind.TALLIES
    marks = [token for token in strip.tokens if token.kind != "TALLY"]
    if len(tallies) == 2:
        between = [mark for mark in marks if tallies[0].column < mark.column < tallies[1].column]
        return Kind.ROW if len(between) > 1 else Kind.TALLIES
    return Kind.ROW if len(marks) > 1 or any(m.kind == "BAR" for m in marks) else Kind.LONE


def _is_prose(cells: str, content: str) -> bool:
    """Whether this has words, and is not a row of letters or a row with a slip in it."""
    if not re.search(r"[^\W\d_]{2}|[\u3040-\u9fff]", content):
        return False
    blanks = sum(map(cells.count, BLANKS + "~"))
    if all(map(is_known, cells)):
        return _spells_a_word(cells, content) and 3 * blanks <= len(cells)
    if sum(not is_known(char) for char in cells) > 2:
        return True
    return 2 * blanks < len(cells)


def _spells_a_word(cells: str, content: str) -> bool:
    """Whether letters that are all symbols stand as they would in no row."""
    letters = set(cells.lower())
    capitalised = re.search(r"[A-Z][a-z]", content) and letters.isdisjoint("<>^")
    no_water = cells.isalpha() and "x" not in letters
    stray_points = letters & set("ne") and (no_water or letters & set("tblrc"))
    touching_ships = re.fullmatch(r"(?i)\s*(?!l?m*r?(\s|\d|$))[bclmorstv]{3,}[\s\d]*", content)
    return bool(capitalised or stray_points or touching_ships)
