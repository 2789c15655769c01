"""What a player says about cells, and what it means."""

from collections.abc import Iterable
from dataclasses import dataclass

from fathom_asp.model.geometry import Berth, Cell, runs
from fathom_asp.model.names import PIECE_NAMES, ship_name
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Grid, Puzzle, symbol_at

WHOLE_SHIP = "whole"


@dataclass(frozen=True)
class Statement:
    """These cells show `symbol`, or together are one whole ship. `.` takes marks away.

    Its `str` is a text that `Aide.say` reads back.
    """

    cells: tuple[Cell, ...]
    symbol: str

    def __str__(self) -> str:
        if self.symbol == WHOLE_SHIP:
            return f"{self._berth} {ship_name(len(self.cells))}"
        return f"{places(self.cells)} {PIECE_NAMES.get(self.symbol, 'clear')}"

    @property
    def marks(self) -> dict[Cell, str]:
        if self.symbol == WHOLE_SHIP:
            return dict(zip(self.cells, self._berth.pieces, strict=True))
        return dict.fromkeys(self.cells, self.symbol)

    @property
    def _berth(self) -> Berth:
        return Berth.between(self.cells[0], self.cells[-1])


Turn = tuple[Statement, ...]
"""Statements that are made, and undone, together."""


def places(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, runs(cells)))


def standing(puzzle: Puzzle, turns: Iterable[Turn]) -> tuple[Statement, ...]:
    """What is left of the statements when each overwrites those before it."""
    givens = puzzle.givens()
    kept: dict[int, Statement] = {}
    owner: dict[Cell, int] = {}
    for number, statement in enumerate(statement for turn in turns for statement in turn):
        covered = set(statement.cells)
        for earlier in {owner[cell] for cell in covered if cell in owner}:
            old = kept[earlier]
            whole = old.symbol == WHOLE_SHIP
            rest = [c for c in old.cells if c not in covered and not (whole and c in givens)]
            for cell in set(old.cells).difference(rest):
                del owner[cell]
            kept[earlier] = Statement(tuple(rest), SHIP if whole else old.symbol)
        if statement.symbol != UNKNOWN:
            kept[number] = statement
            owner.update(dict.fromkeys(covered, number))
    return tuple(statement for statement in kept.values() if statement.cells)


def marks_of(statements: Iterable[Statement]) -> dict[Cell, str]:
    return {cell: symbol for said in statements for cell, symbol in said.marks.items()}


def plain(symbol: str) -> str:
    """Ship or water, whatever the piece."""
    return WATER if symbol == WATER else SHIP


def has_mark(solution: Grid, cell: Cell, symbol: str) -> bool:
    shown = symbol_at(solution, cell)
    return shown == symbol or (symbol == SHIP and shown != WATER)
