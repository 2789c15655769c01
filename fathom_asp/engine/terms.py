"""Translate between the terms that rules/ uses, the model's values and the board's bits."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from fathom_asp.checker.board import Board, Frame, Marks, bits, union
from fathom_asp.engine.solver import Term
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.position import Fact, cells_of


class Named(NamedTuple):
    """A term that is no cell, line or berth, such as `lengths(3,4)`."""

    name: str
    parts: tuple[Any, ...] = ()


@cache
def value(term: Term) -> Any:
    """`(1,2)` is a Cell, `row(1)` a Line and `span(...)` a Berth; any other function is Named."""
    if not isinstance(term, tuple):
        return term
    name, *parts = term
    match name, [value(part) for part in parts]:
        case "", [int(row), int(col)]:
            return Cell(row, col)
        case "row" | "col", [int(number)]:
            return Line(name == "col", number)
        case "span", [int(length), Line() as line, int(start)]:
            return Berth(length, line, start)
        case _, values:
            return Named(str(name), tuple(values))


def cell_at(frame: Frame, bit: int) -> Cell:
    return Cell(*divmod(bit.bit_length() - 1, frame.down))


def cells_in(frame: Frame, cells: int) -> tuple[Cell, ...]:
    return tuple(cell_at(frame, bit) for bit in bits(cells))


def berth_at(frame: Frame, berth: int) -> Berth:
    line, first = frame.own_line(berth), cell_at(frame, berth & -berth)
    return Berth(berth.bit_count(), line, first.row if line.vertical else first.col)


def in_order(berths: Iterable[int]) -> list[int]:
    """Longest first, then as one reads."""
    return sorted(berths, key=lambda berth: (-berth.bit_count(), berth & -berth, berth))


def bits_of(frame: Frame, subject: Cell | Berth) -> int:
    return frame.cells([subject] if isinstance(subject, Cell) else subject.cells)


def marks_of(frame: Frame, facts: Iterable[Fact]) -> Marks:
    facts = list(facts)
    struck = frozenset(bits_of(frame, fact.subject) for fact in facts if fact.kind == "out")
    ship, water = (frame.cells(cells_of(facts, kind)) for kind in ("ship", "water"))
    return Marks(ship, water, struck)


def facts_of(frame: Frame, marks: Marks | Board) -> list[Fact]:
    return [
        *(Fact("ship", cell) for cell in cells_in(frame, marks.ship)),
        *(Fact("water", cell) for cell in cells_in(frame, marks.water)),
        *(Fact("out", berth_at(frame, berth)) for berth in in_order(marks.struck)),
    ]


def joined(some: Iterable[Marks]) -> Marks:
    some = list(some)
    return Marks(
        union(marks.ship for marks in some),
        union(marks.water for marks in some),
        frozenset().union(*(marks.struck for marks in some)),
        any(marks.impossible for marks in some),
    )


def new_on(board: Board, marks: Marks) -> Marks:
    """Those of the marks that the board does not show yet."""
    struck = frozenset(berth for berth in marks.struck if not board.closed(berth))
    return Marks(marks.ship & ~board.ship, marks.water & ~board.water, struck, marks.impossible)


def common(one: Marks, other: Marks) -> Marks:
    both = one.impossible and other.impossible
    return Marks(one.ship & other.ship, one.water & other.water, one.struck & other.struck, both)


def position_text(board: Board) -> str:
    """The board as known/1 facts."""
    down = board.frame.down
    facts = [
        f"known({kind}(({place // down},{place % down})))."
        for kind, cells in (("ship", board.ship), ("water", board.water))
        for place, digit in enumerate(bin(cells)[:1:-1])
        if digit == "1"
    ]
    for berth in sorted(board.struck):
        length, line, start = berth_at(board.frame, berth)
        axis = "col" if line.vertical else "row"
        facts.append(f"known(out(span({length},{axis}({line.number}),{start}))).")
    return "".join(facts)
