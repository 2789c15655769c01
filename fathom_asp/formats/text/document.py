"""Tidy typed text, and parse it into parts with grammar/text.lark."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fathom_asp.formats import boats
from fathom_asp.formats.syntax import parser
from fathom_asp.formats.values import total, undashed
from fathom_asp.model.errors import InputError

BOARD = ("grid", "numbers", "rows", "cols", "solution")
"""The kinds of part that make up a board."""
BARS = "|:!"
THING = re.compile(rf'[0-9?]+|[^\s{BARS},;"()\[\]{{}}]')
"""A tally, or a cell."""

_NUMBER = re.compile("[0-9?]+")
_NO_CELL = dict.fromkeys(map(ord, f'0123456789? \t{BARS},;"()[]{{}}'))
_PLAIN_SIGNS = str.maketrans("│┃║¦˜⬜🟦", "||||~.~", "\ufe0e\ufe0f\u20e3")
_WINDOW = re.compile(r"^ *[^ \n%].*(?:\n.*){0,2000}", re.MULTILINE)
# In a mail, a quoted line of tallies or with a label. No row that starts with > looks like that.
_QUOTED = re.compile(r"(?m)^((?:> ?){1,9})[ \t|]*([0-9?]+[ \t,|]+[0-9?]|[^\W\d]{4}[\w ]{0,20}:)")
_UNREADABLE = {
    "OVERLONG": "this line is far too long for a puzzle; a side is 1 to 50",
    "ABREAST": "this board has something beside it, another board or a list; copy the board alone",
}
_ROW_OF_QUESTIONS = r"(?=.*\?.*\?) *(?! |.*  )[-~<>^#*?a-zA-Z ]{3,200}\n"
_QUESTIONS = rf"(?m)^(?=(.*?\?){{3}})({_ROW_OF_QUESTIONS}){{3,}}"
_MENDS = {
    # A forum's tags.
    re.compile(r"(?m)[\[<](?i:(?<!..)(code\]|pre>)|(/code\]|/pre>|br ?/?>) *$)"): "",
    # Markdown's code marks round a row, and its escapes.
    re.compile(r"(?m)^`([^`\n]+)`$|^```|```$|\\([~*#<>^])"): r"\1\2",
    # Our own sign, in ASCII, for a cell that is derived.
    re.compile(r"'(?<=[ |][~o<>^v#*]')(?=[ |(\[{])"): " ",
    # Bold tallies.
    re.compile(r"\*\*([0-9?]{1,2})\*\*"): r"  \1  ",
    # A program's single quotes.
    re.compile(r"'(?<=[\[ ,]')([-._~<>^#*\w ]{0,50})'(?=[,\]])"): r'"\1"',
    re.compile(r"(?m)^( *)'(\w{1,20})'(?=: [\[{(0-9])"): r'\1"\2"',
    # A percentage is no comment.
    re.compile(r"(?m)^([^\w\n]{0,3}[0-9]{1,3})%(?= ?[^\W\d]{2})"): r"\1 per cent ",
    # `row 3` as a row's name.
    re.compile(
        r"(?im)^([^\w\n]{0,3})row ?(?=[0-9]+\b(?![^%\n]*[a-z]{2}|,? ?c ?[0-9]).{5})"
    ): r"\1  r",
    # A spreadsheet may write 3 as 3.0.
    re.compile(r'(?m)\.(?<=[0-9?]\.)0+(?= *$|[\t,;"])'): "",
    # A remark after a program's list, or within it.
    re.compile(r"([\]})](?<=[0-9].))[,;]? *(# ?([0-9]+ )?[^\W\d]{2}|//|/\*).*"): r"\1",
    re.compile(r",(?<=[0-9],) +(#|//) ?[^\W\d]{2}.*"): ",",
}


@dataclass
class TypedLine:
    """`kind` is the grammar's name for the line, `text` is tidied, and `typed` is not."""

    number: int
    kind: str
    text: str
    typed: str

    def __post_init__(self) -> None:
        self.numbers: list[str] = _NUMBER.findall(self.text)
        self.cells = self.text.translate(_NO_CELL)


@dataclass
class Part:
    """`kind` is the grammar's rule, `value` lacks the label, and `gap` counts blank lines above."""

    kind: str
    lines: list[TypedLine]
    value: str
    gap: int

    @property
    def line(self) -> int:
        return self.lines[0].number

    def tallies(self, count: int = 0) -> list[str]:
        """The items of a list or a line of numbers; `count` is how many are due."""
        words = self.lines[0].numbers if self.kind == "numbers" else []
        if self.kind in ("rows", "cols"):
            text = re.sub(r"(?m)\.0+\b|\.$|\band\b|^ *[-*] (?=[0-9?]+(,|$))", "", self.value[:5000])
            alone = r"(?<![^\s,;|\[({])\*(?![^\s,;|\])}])"  # It is no emphasis, and no tally.
            words = re.findall(rf"[^\s,;|\"'`*()\[\]{{}}]+|{alone}", undashed(text))
            if re.search(r"[0-9] \([0-9]+\) *$", text) and words[-1] == str(total(words[:-1])):
                del words[-1]
        joined = all(len(word) > 2 and not word.strip("0123456789?") for word in words)
        if (joined and (len(words) == 1 or len(words) != count)) or (len(words), count) == (1, 2):
            return list("".join(words))
        for corner in (-1, 0) if self.kind == "numbers" and len(words) == count + 1 else ():
            rest = words[:-1] if corner else words[1:]
            if words[corner] == str(total(rest)) and words[corner] not in rest:
                return rest
        return words


def is_tally(thing: str) -> bool:
    return thing[:1] in "0123456789?"


def is_serial(part: Part) -> bool:
    """Whether this is one number, which may be a title or a page's, and not tallies."""
    return part.kind == "numbers" and len(part.lines[0].numbers) == 1


def of_kind(parts: list[Part], *kinds: str) -> list[Part]:
    return [part for part in parts if part.kind in kinds]


def lines_of(parts: list[Part], *kinds: str) -> list[TypedLine]:
    """The picture's lines of these kinds."""
    drawn = of_kind(parts, "grid", "word", "numbers", "rule")
    return [line for part in drawn for line in part.lines if line.kind in kinds]


def parts(text: str, first: int = 1) -> Iterator[Part]:
    """The parts in order. A long text is parsed a window at a time, and so never held twice."""
    quoting = _quoting(text)
    position, previous = 0, first - 1
    while window := _WINDOW.search(text, position):
        first += text.count("\n", position, window.start())
        typed = window[0].split("\n")
        tidy = _tidied(typed, quoting)
        trees: list[Any] = parser("text").parse(tidy).children
        # The last few parts may be cut short, so the next window starts with them.
        starts = (n for n in range(1, len(trees) - 25) if trees[n].children[0].column == 1)
        whole = [n for n in starts if trees[n - 1].data != "grid"]
        if whole and window.end() < len(text):
            del typed[trees[whole[-1]].children[0].line - 1 :], trees[whole[-1] :]
        for tree in trees:
            lines = [
                TypedLine(first + n, token.type.rpartition("_")[2], line, typed[n])
                for token in tree.children
                for n, line in enumerate(token.split("\n"), token.line - 1)
                if line
            ]
            if cause := _UNREADABLE.get(lines[0].kind):
                raise InputError(cause, line=lines[0].number)
            value = lines[1:] if tree.data in ("rows", "cols", "fleet") else lines
            gap, previous = max(lines[0].number - previous - 1, 0), lines[-1].number
            yield Part(str(tree.data), lines, "\n".join(line.text for line in value), gap)
        position, first = window.start() + sum(map(len, typed)) + len(typed), first + len(typed)


def _quoting(text: str) -> str:
    """The pattern of the marks that a mail program has put before lines, if it has."""
    if "\n>" in text and (quoted := _QUOTED.search(text)):
        return f"(?m)^(> ?){{1,{quoted[1].count('>')}}}"
    wholly = text.lstrip().startswith("> ") and not re.search(r"(?m)^ *[^>\n ]", text)
    return "(?m)^ *>" * wholly


def _tidied(lines: list[str], quoting: str) -> str:
    """Without comments, and without what mail, word processors and terminals do to text."""
    text = "\n".join(_in_plain_signs(line[:100_000]) for line in lines)
    text = re.sub(quoting, lambda marks: " " * len(marks[0]), text) if quoting else text
    for pattern, mended in _MENDS.items():
        text = pattern.sub(mended, text)
    text = re.sub(r"(?m)^\t+%", "%", text) if "\t%" in text else text
    bare = (line.partition("%")[0] for line in text.split("\n"))
    text = "".join(line.rstrip(",;\t " if len(line) > 5000 else " ") + "\n" for line in bare)
    text = boats.with_tallies_shown(text)
    return re.sub(_QUESTIONS, _with_dots, text) if "?" in text else text


def _with_dots(block: re.Match[str]) -> str:
    """In rows with no tally, a ? that fills most cells is an unknown cell."""
    rows = block[0]
    return rows.replace("?", ".") if 2 * rows.count("?") > len("".join(rows.split())) else rows


def _in_plain_signs(line: str) -> str:
    if line.isascii():
        return line
    line = re.sub("[━─]", " ", line) if {*line} & {*"◀■▶◆◁□▷◇"} else line
    return unicodedata.normalize("NFKC", line.translate(_PLAIN_SIGNS))
