"""Edits that leave a puzzle with exactly one solution."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from math import dist
from typing import Any, Literal

from fathom_asp.engine.search import Search
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import MAX_SIDE, SHAPES, SHIP, WATER, Puzzle, marked_cells
from fathom_asp.setter.clues import (
    given_name,
    is_sound,
    piece_name,
    shown_tallies,
    solutions_of,
    solutions_showing,
    with_givens,
    with_implied_tallies,
    with_tallies,
    without,
)

Kind = Literal[
    "swap-axes",
    "change-tally",
    "swap-tallies",
    "change-fleet",
    "change-given",
    "remove-given",
    "move-given",
    "add-givens",
]

_SAMPLE = 200
"""How many solutions are looked at to choose the most telling given."""
_MOST_ALTERNATIVES = 3


@dataclass(frozen=True)
class Repair:
    """An edit in words, and the puzzle that it makes. A move's `cells` are from and to."""

    kind: Kind
    text: str
    puzzle: Puzzle
    cells: tuple[Cell, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The edit alone, without its puzzle."""
        return {"kind": self.kind, "text": self.text, "cells": [list(c) for c in self.cells]}

    @property
    def is_nudge(self) -> bool:
        """Whether it moves a given to a cell that touches its own."""
        return self.kind == "move-given" and dist(*self.cells) < 2


def unlikeliness(repair: Repair) -> tuple[int, float]:
    """Sorts a given that is one cell off first, and one that is far off last."""
    if repair.kind != "move-given":
        return 1, 0
    return 0 if repair.is_nudge else 2, dist(*repair.cells)


def single_edits(puzzle: Puzzle, deadline: Deadline) -> Iterator[Repair]:
    """Every single edit that makes a puzzle with no solution sound."""
    for edit in chain(_tally_edits(puzzle, deadline), _fleet_edits(puzzle)):
        deadline.check()
        if is_sound(edit.puzzle, deadline):
            yield edit
    for cell, symbol in puzzle.givens().items():
        deadline.check()
        yield from _given_repairs(puzzle, cell, symbol, deadline)


def _tally_edits(puzzle: Puzzle, deadline: Deadline) -> Iterator[Repair]:
    if puzzle.height == puzzle.width:
        swapped = replace(puzzle, rows=puzzle.cols, cols=puzzle.rows)
        yield Repair("swap-axes", "Swap the row tallies with the column tallies.", swapped)
    for line in shown_tallies(puzzle):
        for tally in _other_tallies(puzzle, line, deadline):
            text = f"Change the tally of {line} from {puzzle.tally(line)} to {tally}."
            yield Repair("change-tally", text, with_tallies(puzzle, [(line, tally)]))
    for one, other in pairwise(puzzle.lines()):
        first, second = puzzle.tally(one), puzzle.tally(other)
        if one.vertical == other.vertical and first != second:
            swapped = with_tallies(puzzle, [(one, second), (other, first)])
            yield Repair("swap-tallies", f"Swap the tallies of {one} and {other}.", swapped)


def _other_tallies(puzzle: Puzzle, line: Line, deadline: Deadline) -> list[int]:
    rest = without(puzzle, [line])
    if (implied := with_implied_tallies(rest).tally(line)) is not None:
        possible = [implied]
    elif solutions_of(rest, deadline, 1):
        possible = list(range(len(puzzle.cells(line)) + 1))
    else:
        possible = []
    return [tally for tally in possible if tally != puzzle.tally(line)]


def _fleet_edits(puzzle: Puzzle) -> Iterator[Repair]:
    """One ship added, removed or resized, when the tallies agree on another total."""
    totals = {sum(n or 0 for n in axis) for axis in (puzzle.rows, puzzle.cols) if None not in axis}
    if len(totals) != 1 or not (change := totals.pop() - sum(puzzle.fleet)):
        return
    for old in sorted({0, *puzzle.fleet}):
        new = old + change
        fleet = list((Counter([*puzzle.fleet, new]) - Counter([old, 0])).elements())
        if not fleet or not 0 <= new <= MAX_SIDE:
            continue
        if old and new:
            text = f"Change one {ship_name(old)} of the fleet to one {ship_name(new)}."
        elif new:
            text = f"Add one {ship_name(new)} to the fleet."
        else:
            text = f"Remove one {ship_name(old)} from the fleet."
        yield Repair("change-fleet", text, replace(puzzle, fleet=tuple(fleet)))


def _given_repairs(puzzle: Puzzle, cell: Cell, symbol: str, deadline: Deadline) -> Iterator[Repair]:
    bare = without(puzzle, [cell])
    if plain_cause(bare):
        return
    search, frame = Search(with_implied_tallies(bare), deadline), Frame(bare)
    if not (found := search.solutions(2)):
        return
    name = given_name(cell, symbol)
    for other in (WATER + SHAPES + SHIP).replace(symbol, ""):
        if len(solutions_showing(search, frame, cell, other)) == 1:
            text = f"Change {name} to {_a_piece(other)}."
            yield Repair("change-given", text, with_givens(bare, [(cell, other)]), (cell,))
    if len(found) == 1:
        yield Repair("remove-given", f"Remove {name}.", bare, (cell,))
    free = set(puzzle.cells()).difference(puzzle.givens())
    for place in sorted(free, key=lambda place: (dist(cell, place), place)):
        if len(solutions_showing(search, frame, place, symbol)) == 1:
            moved = with_givens(bare, [(place, symbol)])
            yield Repair("move-given", f"Move {name} to {place}.", moved, (cell, place))


def _a_piece(symbol: str) -> str:
    if symbol == WATER:
        return "water"
    return f"a {piece_name(symbol)}{' of unknown shape' if symbol == SHIP else ''}"


def added_givens(puzzle: Puzzle, deadline: Deadline) -> Iterator[Repair]:
    """A few small sets of givens, each of which leaves one of a puzzle's several solutions."""
    for first in _telling_givens(puzzle, deadline)[:_MOST_ALTERNATIVES]:
        added = [first]
        while more := _telling_givens(with_givens(puzzle, added), deadline):
            added.append(more[0])
        for given in added[:-1]:
            rest = [other for other in added if other != given]
            if is_sound(with_givens(puzzle, rest), deadline):
                added = rest
        added.sort()
        text = f"Add {listed(f'{_a_piece(symbol)} at {cell}' for cell, symbol in added)}."
        yield Repair("add-givens", text, with_givens(puzzle, added), tuple(c for c, _ in added))


def _telling_givens(puzzle: Puzzle, deadline: Deadline) -> list[tuple[Cell, str]]:
    """The givens that rule out some solutions but not all, those that leave fewest first."""
    sample = solutions_of(puzzle, deadline, _SAMPLE)
    counts = Counter(given for grid in sample for given in marked_cells(grid))
    taken = puzzle.givens()
    telling = (given for given, n in counts.items() if n < len(sample) and given[0] not in taken)
    return sorted(telling, key=lambda given: (counts[given], given))
