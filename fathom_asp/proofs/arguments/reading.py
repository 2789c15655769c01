"""Read an argument's text as statements, with a block under each supposition."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Any

from fathom_asp.formats.loading import as_text
from fathom_asp.formats.syntax import parser
from fathom_asp.model.errors import InputError
from fathom_asp.model.marks import IMPOSSIBLE, Marks
from fathom_asp.model.names import lines_named, listed, printable
from fathom_asp.model.position import Frame
from fathom_asp.proofs.arguments.meaning import meaning

MOST_LINES = 5_000
MOST_NESTING = 20
MOST_CHARACTERS = 500_000

_ADVICE = "Write, for example: r3c5 is water, a cruiser is at r6c2-r6c4, row 6 holds a submarine."
_EXPECTED = {
    "CELLS": "a cell",
    "LINES": "a row or column",
    "KIND": "a ship's name",
    "WATER": "'water'",
    "SHIP": "'ship'",
    "SUPPOSE": "'suppose'",
    "_IMPOSSIBLE": "'impossible'",
    "IS": "'is'",
    "_AT": "'at'",
    "_HOLDS": "'holds'",
    "_ARTICLE": "'a'",
    "NO": "'no'",
    "OR": "'or'",
    "_COMMA": "a comma",
    "BECAUSE": "'because'",
    "$END": "the end of the line",
}
_EXCERPT = 40
_MOST_NAMED = 20
_REASON = re.compile(r"(?i)^[,:\s]*(because\b|since\b)?\s*")


@dataclass(eq=False)
class Said:
    """One line. `text` is the statement as it was typed, and `because` the writer's own prose.

    A supposition has a `block`, and its `subject` is the words of what it supposes.
    """

    line: int
    depth: int
    text: str
    because: str
    says: Marks
    subject: str = ""
    block: list["Said"] = field(default_factory=list)

    @property
    def supposes(self) -> bool:
        return bool(self.subject)


def flattened(block: Sequence[Said]) -> Iterator[Said]:
    for said in block:
        yield said
        yield from flattened(said.block)


def read_argument(data: str | bytes, frame: Frame) -> list[Said]:
    """The statements outside any supposition. Raises InputError."""
    whole: list[Said] = []
    blocks: list[tuple[str, list[Said]]] = []
    last = None
    lines = _lines(as_text(data))
    for number, line in lines:
        indent = line[: -len(line.lstrip())]
        try:
            if not last:
                blocks.append((indent, whole))
            elif last.supposes and indent.startswith(blocks[-1][0]) and indent != blocks[-1][0]:
                blocks.append((indent, last.block))
            del blocks[_depth(indent, [own for own, _ in blocks]) + 1 :]
            refuted = bool(last and last.says.impossible and last.depth >= len(blocks))
            last = _statement(line, number, len(blocks) - 1, frame, refuted)
        except InputError as error:
            start = max(0, (error.column or 1) - 1 - _EXCERPT)
            error.line, error.excerpt = number, printable(line[start:].strip()[: 2 * _EXCERPT])
            others = (n for n, own in lines if n > number and not _reads(own, frame))
            if rest := list(islice(others, _MOST_NAMED)):
                more = f"Look also at {lines_named(rest)}."
                error.advice = f"{error.advice or ''}\n{more}".strip()
            raise
        blocks[-1][1].append(last)
    return whole


def _lines(text: str) -> list[tuple[int, str]]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"an argument is at most {MOST_CHARACTERS:,} characters long")
    bare = (line.partition("%")[0].rstrip() for line in text.split("\n"))
    lines = [(number, line) for number, line in enumerate(bare, 1) if line and line[0] != "#"]
    if lines[MOST_LINES:]:
        raise InputError(f"an argument has at most {MOST_LINES:,} statements")
    return lines


def _reads(line: str, frame: Frame) -> bool:
    try:
        return bool(_statement(line, 0, 0, frame))
    except InputError:
        return False


def _depth(indent: str, open_indents: list[str]) -> int:
    if indent in open_indents[: MOST_NESTING + 1]:
        return open_indents.index(indent)
    if indent in open_indents:
        cause = f"suppositions nest at most {MOST_NESTING} deep"
    elif indent.startswith(open_indents[-1]):
        cause = "this line is indented, but the one before it supposes nothing"
    else:
        mixed = len({*"".join([indent, *open_indents])}) > 1
        cause = "its indentation matches no open block" + ", as tabs and spaces are mixed" * mixed
    raise InputError(cause, column=len(indent) + 1)


def _statement(line: str, number: int, depth: int, frame: Frame, refuted: bool = True) -> Said:
    """`refuted` says that a block has just ended in a contradiction."""
    tree, *prose = _parsed(line).children
    if getattr(tree, "type", "") == "OTHERWISE":
        otherwise, (tree, *prose) = tree, prose
        if tree.data != "supposition" and not refuted:
            raise InputError(
                "'otherwise' must follow a block that ends in 'impossible'",
                advice="To take the other case, suppose it.",
                column=otherwise.column,
            )
    end = prose[0].start_pos if prose else len(line)
    because = _REASON.sub("", prose[0]) if prose else ""
    if (reason := line[end:].lstrip()).startswith("("):
        _check_bracket(line, reason)
    said = Said(number, depth, " ".join(line[:end].split()), because, IMPOSSIBLE)
    if tree.data == "supposition":
        word, tree = tree.children
        said.subject = " ".join(line[word.end_pos : end].split()).rstrip(" .:!")
    if tree.data == "facts":
        said.says = meaning(tree.children, frame)
    return said


def _check_bracket(line: str, reason: str) -> None:
    """A bracket stands for `because`, so a fact after it would pass unjudged."""
    depths = [*accumulate((char == "(") - (char == ")") for char in reason)]
    after = reason[depths.index(0) + 1 :] if 0 in depths else ""
    if re.match(r"(?i)[^\w(:]*(?!because|since)\w", after):
        raise InputError(
            "words after a bracket would not be judged",
            advice="Give them a line of their own, or write 'because' before them.",
            column=len(line) - len(after.lstrip(" ,;.")) + 1,
        )


def _parsed(line: str) -> Any:
    from lark import UnexpectedInput

    session: Any = parser("argument").parse_interactive(line)
    try:
        return session.resume_parse()
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        place = len(line) if ended else error.pos_in_stream or 0
    rest, accepted = line[place:].split(), session.accepts()
    expected = listed((words for name, words in _EXPECTED.items() if name in accepted), "or")
    found = f"found '{printable(rest[0][:_EXCERPT])}'" if rest else "the line ends"
    raise InputError(f"expected {expected}, but {found}", advice=_ADVICE, column=place + 1)
