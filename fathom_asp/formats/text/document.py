"""Tidy typed text, and parse it into parts with grammar/text.lark."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fathom_asp.formats import boats
from fathom_asp.formats.syntax import parser
from fathom_asp.model.errors import InputError

BARS = "|│┃║¦:!"
SEPARATORS = ",;\t"
NUMBER = r"[0-9?]+(?:\.0+(?![^\t,;\"]))?"
"""A spreadsheet may write 3 as 3.0."""
NOT_A_CELL = rf'[\s{BARS}{SEPARATORS}"()\[\]{{}}]'

_WINDOW = re.compile(r"^ *[^ \n%].*(?:\n.*){0,2000}", re.MULTILINE)
_PERCENTAGE = re.compile(r"^(\W{0,3}[0-9]{1,3})%(?= ?[^\W\d]{2})")
_ROW_NAME = re.compile(r"(?i)^(\W{0,3})row ?(?=[0-9]+\b(?!.*[a-z]{2}|,? ?c ?[0-9]).{5})")


@dataclass
class TypedLine:
    """`kind` is the grammar's name for the line, `text` is tidied, and `typed` is not."""

    number: int
    kind: str
    text: str
    typed: str

    @cached_property
    def numbers(self) -> list[str]:
        return [word.partition(".")[0] for word in re.findall(NUMBER, self.text)]

    @cached_property
    def cells(self) -> str:
        return re.sub(f"{NUMBER}|{NOT_A_CELL}", "", self.text)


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
        if self.kind not in ("rows", "cols"):
            return separate(self.lines[0].numbers, count) if self.kind == "numbers" else []
        text = re.sub(r"(?m)\.0+\b|\.$|\band\b|^ *- (?=[0-9]+(,|$))", "", self.value[:5000])
        return separate(re.findall(r"[^\s,;|\"'`*()\[\]{}]+", text), count)


def separate(words: list[str], count: int) -> list[str]:
    """Tallies one by one, from a list that may run them together."""
    joined = all(len(word) > 2 and not word.strip("0123456789?") for word in words)
    if (joined and (len(words) == 1 or len(words) != count)) or (len(words), count) == (1, 2):
        return list("".join(words))
    return words


def of_kind(parts: list[Part], *kinds: str) -> list[Part]:
    return [part for part in parts if part.kind in kinds]


def lines_of(parts: list[Part], *kinds: str) -> list[TypedLine]:
    """The picture's lines of these kinds."""
    drawn = of_kind(parts, "grid", "numbers", "rule")
    return [line for part in drawn for line in part.lines if line.kind in kinds]


def parts(text: str) -> Iterator[Part]:
    """The parts in order. A long text is parsed a window at a time, and so never held twice."""
    quoted = text.lstrip().startswith("> ") and not re.search(r"(?m)^ *[^>\n ]", text)
    position, first, previous = 0, 1, 0
    while window := _WINDOW.search(text, position):
        first += text.count("\n", position, window.start())
        typed = window[0].split("\n")
        tidy = boats.with_tallies_shown("".join(_tidied(line, quoted) + "\n" for line in typed))
        trees: list[Any] = parser("text").parse(tidy).children
        # The last few parts may be cut short, so the next window starts with them.
        whole = [n for n in range(1, len(trees) - 25) if trees[n - 1].data != "grid"]
        if whole and window.end() < len(text):
            del typed[trees[whole[-1]].children[0].line - 1 :], trees[whole[-1] :]
        for tree in trees:
            lines = [
                TypedLine(first + n, token.type.removeprefix("LED_"), line, typed[n])
                for token in tree.children
                for n, line in enumerate(token.split("\n"), token.line - 1)
                if line
            ]
            if lines[0].kind == "OVERLONG":
                cause = "this line is far too long for a puzzle; a side is 1 to 50"
                raise InputError(cause, line=lines[0].number)
            value = lines[1:] if tree.data in ("rows", "cols", "fleet") else lines
            gap, previous = lines[0].number - previous - 1, lines[-1].number
            yield Part(str(tree.data), lines, "\n".join(line.text for line in value), gap)
        position, first = window.start() + sum(map(len, typed)) + len(typed), first + len(typed)


def _tidied(line: str, quoted: bool) -> str:
    """Without its comment, and without what mail, word processors and terminals do to it."""
    line = line[:100_000].replace(">", " ", quoted)
    if not line.isascii():
        line = line.replace("━", " ") if {*line} & {*"◀■▶"} else line
        line = unicodedata.normalize("NFKC", re.sub("[\ufe0e\ufe0f]", "", line.replace("˜", "~")))
    line = _ROW_NAME.sub(r"\1  r", _PERCENTAGE.sub(r"\1 per cent ", line)).partition("%")[0]
    return line.rstrip(",;\t " if len(line) > 5000 else " ")
