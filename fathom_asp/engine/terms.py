"""Translate between the model's values and the terms that rules/ uses for them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from fathom_asp.engine.solver import Term
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.position import Fact


@cache
def value(term: Term) -> Any:
    """A cell, line, berth or fact where the term is one; otherwise a plain tuple or scalar.

    Any pair of numbers comes back as a Cell, which unpacks like the pair.
    """
    if not isinstance(term, tuple):
        return term
    name, *parts = term
    match name, [value(part) for part in parts]:
        case "", [int(row), int(col)]:
            return Cell(row, col)
        case "", [int(length), Line() as line, int(start)]:
            return Berth(length, line, start)
        case "", values:
            return tuple(values)
        case "row" | "col", [int(number)]:
            return Line(name == "col", number)
        case (("ship" | "water" | "out" | "ship_at") as kind, [subject]):
            return Fact(kind, subject)
        case _, values:
            return (name, *values)


def technique_of(why: Term) -> str:
    """The key of the technique that a Why names: `full-line` for `full_line(row(1))`."""
    return str(why[0] if isinstance(why, tuple) else why).replace("_", "-")


def text(subject: Cell | Berth) -> str:
    if isinstance(subject, Cell):
        return f"({subject.row},{subject.col})"
    length, line, start = subject
    return f"({length},{'col' if line.vertical else 'row'}({line.number}),{start})"


def stated(predicate: str, facts: Iterable[tuple[str, Cell | Berth]]) -> str:
    """ASP facts such as `was(ship((1,2))).`, in a fixed order."""
    return "".join(f"{predicate}({kind}({text(subject)}))." for kind, subject in sorted(facts))
