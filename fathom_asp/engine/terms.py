"""Between the terms of rules/, as text, and the product's own values."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.position import Position

STRING = r'"(?:\\.|[^"\\\n])*"'
_TOKEN = re.compile(rf"{STRING}|[(),]|[^(),\s]+")
_USUAL_ATOM = re.compile(r"\w+\((impossible|\w+\((?:span\(\d+,\w+)?\([\d,]+\)(?:,\d+\))?\)),(.*)\)")
_CELL = re.compile(r"\(([0-9]{1,3}),([0-9]{1,3})\)")
_ESCAPE = re.compile(r"\\(.)")


class Term(NamedTuple):
    """A function that is no cell, line or berth, such as `lengths(3,4)`."""

    name: str
    parts: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parts))})"


def functor(text: str) -> tuple[str, list[str]]:
    """The name of the term that the text begins with, and its arguments as they are written."""
    name, bracket, _ = text.partition("(")
    parts: list[str] = []
    depth, start = 0, len(name) + 1
    for token in _TOKEN.finditer(text, start) if bracket else ():
        depth += (token[0] == "(") - (token[0] == ")")
        if depth < 0 or (depth == 0 and token[0] == ","):
            parts.append(text[start : token.start()].strip())
            start = token.end()
        if depth < 0:
            break
    return name.strip(), [part for part in parts if part]


@lru_cache(maxsize=20_000)
def value(text: str) -> Any:
    """`(1,2)` is a Cell, `row(1)` a Line and `span(...)` a Berth; any other function is a Term.

    A number is an int. A constant, a variable or a string is its text.
    """
    if text.startswith('"'):
        return _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), text[1:-1])
    if cell := _CELL.fullmatch(text):
        return Cell(int(cell[1]), int(cell[2]))
    if "(" not in text:
        return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else text
    name, parts = functor(text)
    return built(name, [value(part) for part in parts])


def built(name: str, parts: list[Any]) -> Any:
    match name, parts:
        case "", [int(row), int(col)]:
            return Cell(row, col)
        case "row" | "col", [int(number)]:
            return Line(name == "col", number)
        case "span", [int(length), Line() as line, int(start)]:
            return Berth(length, line, start)
        case _:
            return Term(name, tuple(parts))


def as_term(text: str) -> Term:
    """A Why or a reason, which is known by its name whatever that is."""
    name, parts = functor(text)
    return Term(name, tuple(map(value, parts)))


def fact_and_why(atom: str) -> tuple[str, str]:
    """The two halves of an offer/2 or a deduce/2. There are many, so the usual ones are matched."""
    fact, why = usual.groups() if (usual := _USUAL_ATOM.fullmatch(atom)) else functor(atom)[1]
    return fact, why


def later_fact(atom: str) -> str:
    return atom.removeprefix("later(").removesuffix(")")


def natural_order(text: str) -> list[tuple[int, str]]:
    """A key for sorting terms: numbers by size, and rows before columns."""
    words = re.findall(r"[0-9]+|[a-z_]+", text.replace("row", "a"))
    return [(int(word[:10]), "") if word.isdigit() else (0, word) for word in words]


def position_text(board: Position, predicate: str = "known") -> str:
    """The board's marks as facts."""
    down = board.frame.down
    facts = [
        f"{predicate}({kind}(({place // down},{place % down})))."
        for kind, cells in (("ship", board.ship), ("water", board.water))
        for place, digit in enumerate(bin(cells)[:1:-1])
        if digit == "1"
    ]
    for length, line, start in map(board.frame.berth_at, sorted(board.struck)):
        axis = "col" if line.vertical else "row"
        facts.append(f"{predicate}(out(span({length},{axis}({line.number}),{start}))).")
    return "".join(facts)
