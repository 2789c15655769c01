"""Tidy typed text, and parse it into parts with grammar/text.lark."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fathom_asp.formats import boats
from fathom_asp.formats.entry import MAX_LINES, numbered, too_many_lines
from fathom_asp.formats.syntax import parser
from fathom_asp.formats.values import total
from fathom_asp.model.errors import InputError

BARS = "|│┃║¦:!"
SEPARATORS = ",;\t"
NUMBER = r"[0-9?]+(?:\.0+(?![^\t,;\"]))?"
"""A spreadsheet may write 3 as 3.0."""
NOT_A_CELL = rf'[\s{BARS}{SEPARATORS}"()\[\]{{}}]'


@dataclass
class Line:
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
    lines: list[Line]
    value: str
    gap: int

    @property
    def line(self) -> int:
        return self.lines[0].number

    def tallies(self, count: int = 0) -> list[str]:
        """The items of a list or a line of numbers; `count` is how many are due."""
        if self.kind not in ("rows", "cols"):
            return separate(self.lines[0].numbers, count) if self.kind == "numbers" else []
        text = re.sub(r"\.0+\b|\.$|^- (?=[0-9]+,)", "", self.value[:5000])
        return separate(re.findall(r"[^\s,;|\"'`*()\[\]{}]+", text), count)


def separate(words: list[str], count: int) -> list[str]:
    """Part tallies that are run together, and drop their sum at either end."""
    joined = all(len(word) > 2 and not word.strip("0123456789?") for word in words)
    if (joined and (len(words) == 1 or len(words) != count)) or (len(words), count) == (1, 2):
        return list("".join(words))
    for corner, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if len(rest) == count and corner == str(total(rest)) and corner not in rest:
            return rest
    return words


def lines_of(parts: list[Part], *kinds: str) -> list[Line]:
    """The picture's lines of these kinds."""
    drawn = (part for part in parts if part.kind in ("grid", "numbers", "rule"))
    return [line for part in drawn for line in part.lines if line.kind in kinds]


def parts(text: str) -> Iterator[Part]:
    typed_lines = numbered(text, re.compile(r"(?m)^.+"))
    number, typed, previous = 0, "", 0
    for tree in _trees(_tidied(text)):
        lines = []
        for token in tree.children:
            for wanted, tidy in enumerate(token.split("\n"), token.line):
                while tidy and number < wanted:
                    number, match = next(typed_lines)
                    typed = match[0]
                if tidy:
                    kind = "ROW" if token.type == "LED_ROW" else token.type
                    lines.append(Line(number, kind, tidy, typed))
        if lines[0].kind == "OVERLONG":
            raise InputError(
                "this line is far too long for a puzzle; a side is 1 to 50", line=number
            )
        value = lines[1:] if tree.data in ("rows", "cols", "fleet") else lines
        gap, previous = lines[0].number - previous - 1, number
        yield Part(str(tree.data), lines, "\n".join(line.text for line in value), gap)


def _trees(text: str) -> Iterator[Any]:
    """Each part as soon as it is parsed, so that a collection is never held whole."""
    session: Any = parser("text").parse_interactive(text)
    stack, start = session.parser_state.value_stack, 1
    for token in session.iter_parse():
        if stack and (done := stack[0].children):
            yield from done
            done.clear()
            start = token.line
        elif token.type == "_BLANK":
            start += len(token)
        elif token.line > start + MAX_LINES:
            raise too_many_lines(start)
    yield from session.feed_eof().children


def _tidied(text: str) -> str:
    """The same lines, without what editors and mail add, and with no comments."""
    if text.lstrip().startswith("> ") and not re.search(r"(?m)^ *[^>\n ]", text):
        text = re.sub(r"(?m)^ *>", " ", text)
    if not text.isascii():
        text = re.sub(r"(?m)^(?=.*[^\0-\x7f]).{1,5000}$", _plain, text)
    text = boats.with_tallies_shown(text)
    text = re.sub(r"(?im)^(\W{0,3})row ?(?=[0-9]+\b[^a-z\n]{5})", r"\1  r", text)
    text = re.sub(r"(?m)^(\W{0,3}[0-9]{1,3})%(?= ?[^\W\d]{2})", r"\1 per cent ", text)
    text = re.sub(r"%.*", "", text + "\n")
    # Matched backwards, since a search for a line's end would be tried from every space.
    return re.sub(r"\n(?:[ ,;\t]{200,}| +)", "\n", text[::-1])[::-1]


def _plain(line: re.Match[str]) -> str:
    """Undo a word processor's changes, such as … for three dots, and the terminal's hulls."""
    text = line[0].replace("━", " ") if set(line[0]) & set("◀■▶") else line[0]
    return unicodedata.normalize("NFKC", re.sub("[\ufe0e\ufe0f]", "", text.replace("˜", "~")))
