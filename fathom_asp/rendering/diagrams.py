"""Where a written proof shows the board: at its turning points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fathom_asp.model.geometry import Cell
from fathom_asp.model.marks import Marks, union
from fathom_asp.model.names import ship_name
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import UNKNOWN, WATER, Grid, Puzzle, marked_cells, symbol_at
from fathom_asp.proofs.explanation import Case, Step
from fathom_asp.proofs.phrases import number, places, ships_at, ships_left, some_ships
from fathom_asp.proofs.pivots import pivot_of
from fathom_asp.rendering.terminal import Style, draw_board

_FEW = 6
"""So many new marks can be held in mind through cases, a list of places, or several citations."""
_MANY = 16
"""So many can be held through any other step that is not basic."""
_MOST = 40
"""And so many through any step at all."""
_USUAL_CELLS = 100
"""On a larger board the three grow with its area, or the boards would bury the steps."""
_MOST_PLACES = 8
_MOST_RULED_OUT = 12
_MOST_CITED = 2
_SHORT_CASE = 2
_LONG_RUN = 6
_MOST_LAID = 8


class Diagram(NamedTuple):
    """The position before a step. The `lit` cells stand in `[ ]`; `hollow` ones are not certain.

    The `notes` under it say what the cells do not show, or not at a glance.
    """

    caption: str
    grid: Grid
    notes: Sequence[str]
    lit: Sequence[Cell] = ()
    hollow: frozenset[Cell] = frozenset()

    def drawn(self, puzzle: Puzzle, style: Style) -> str:
        return draw_board(puzzle, self.grid, style, highlight=self.lit, derived=self.hollow)


def _new(old: Grid, grid: Grid) -> frozenset[Cell]:
    return frozenset(c for c, _ in marked_cells(grid)) - {cell for cell, _ in marked_cells(old)}


def _places(step: Step) -> list[Cell]:
    """The cells of the short list of places that a step turns on, if it has one."""
    pivot = pivot_of(step)
    short = len(pivot.focus.berths) <= _MOST_PLACES and step.level != "basic"
    return [cell for berth in pivot.focus.berths for cell in berth.cells] if short else []


def _supposed(frame: Frame, step: Step, case: Case) -> Sequence[Cell]:
    """The whole of a ship that is tried, though some of its cells may be certain already."""
    marks = frame.read(step.board) | Marks(frame.cells(case.ship), frame.cells(case.water))
    tried = Position(frame, *marks[:2]).finished & {*map(frame.bits_of, step.evidence.berths)}
    near = frame.cells([*case.ship, *case.water])
    ship = union(berth for berth in tried if not near & ~(berth | frame.ring(berth)))
    return frame.cells_in(ship) or case.ship or case.water


def _shown(frame: Frame, step: Step) -> Position:
    """The step's board as it is drawn: cells, and no struck places."""
    return Position(frame, *frame.read(step.board)[:2])


def _notes(frame: Frame, step: Step) -> list[str]:
    """The ships that are not yet whole, and the places that only earlier steps rule out."""
    board = _shown(frame, step)
    left, ruled_out = some_ships(board.left.elements()), _ruled_out_on(board, step)
    return [f"Ships left: {left or 'none'}.", *[f"Ruled out: {ruled_out}."] * bool(ruled_out)]


def ruled_out_before(frame: Frame, step: Step) -> str:
    """The places that look open on the step's board, and that earlier steps have ruled out."""
    return _ruled_out_on(_shown(frame, step), step)


def _ruled_out_on(board: Position, step: Step) -> str:
    out = {*map(board.frame.bits_of, step.ruled_out)}
    lengths = sorted({berth.bit_count() for berth in out}, reverse=True)
    return "; ".join(filter(None, (_ruled_out(board, k, out) for k in lengths)))


def _ruled_out(board: Position, length: int, struck: set[int]) -> str:
    berths = {*board.berths(length)}
    out, rest = berths & struck, berths - struck
    if not out:
        return ""
    if min(len(out), len(rest)) > _MOST_RULED_OUT:
        return f"{ship_name(length, 2)} at {number(len(out))} places"
    if len(out) <= len(rest) + 1:
        return ships_at(board.frame, out)
    where = f"anywhere but {places(board.frame, rest, 'or')}" if rest else "at every open place"
    return f"{ships_left(board, [length])} {where}"


class TurningPoints:
    """Takes a proof's steps in order. It never looks ahead, so steps can be printed as found."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._frame = Frame(puzzle)
        self._seen: Grid = ()
        self._places_seen = 0

    def within(self, step: Step) -> dict[int, Diagram]:
        """The diagrams to put before this step and the steps in its cases, by the `id` of each."""
        self._seen = self._seen or step.board
        diagrams = dict(self._in_cases(step, step.board))
        cells, lit = "".join(step.board), _places(step)
        demanding = step.cases or lit or (step.cites[_MOST_CITED:] and step.level != "basic")
        plain = step.level == "basic" and step.technique != "only-berths"
        bearable = _FEW if demanding else _MOST if plain else _MANY
        # With the end in sight, the last board will do.
        ending = step.level == "basic" and 4 * cells.count(UNKNOWN) < len(cells)
        held = len(_new(self._seen, step.board)) + len(step.ruled_out) - self._places_seen
        if held > bearable * max(1, len(cells) / _USUAL_CELLS) and not ending:
            self._seen, self._places_seen = step.board, len(step.ruled_out)
            key = ", with the places in question in [ ]" * bool(lit)
            notes = _notes(self._frame, step)
            diagrams[id(step)] = Diagram(f"Before step {step.label}{key}:", step.board, notes, lit)
        return diagrams

    def _in_cases(
        self, step: Step, certain: Grid, outer: Sequence[Cell] = ()
    ) -> Iterator[tuple[int, Diagram]]:
        """A long case shows its board where it splits again, where it ends, and now and then."""
        for case in step.cases:
            seen, since, supposed = step.board, 0, [*outer, *_supposed(self._frame, step, case)]
            for inner in case.steps:
                turns = inner.cases or (case.refuted and inner is case.steps[-1])
                hard = inner.level != "basic"
                bearable = _FEW if hard and not inner.cases and turns else _MANY
                due = since > _SHORT_CASE if turns else hard and since > _LONG_RUN
                # A short case may still lay several ships before it ends.
                laid = sum(symbol_at(inner.board, c) != WATER for c in _new(seen, inner.board))
                due = due or (turns and laid > _MOST_LAID)
                if due and len(_new(seen, inner.board)) > bearable:
                    seen, since = inner.board, 0
                    key = ", with what is supposed in [ ]" * bool(supposed)
                    caption = f"Before step {inner.label}{key}:"
                    notes = _notes(self._frame, inner)
                    # A certain ship cell may have its shape only in this case.
                    hollow = frozenset(
                        cell for cell, _ in {*marked_cells(seen)} - {*marked_cells(certain)}
                    )
                    yield id(inner), Diagram(caption, seen, notes, supposed, hollow)
                since += 1 + sum(len(own.steps) for own in inner.cases)
                yield from self._in_cases(inner, certain, supposed)
