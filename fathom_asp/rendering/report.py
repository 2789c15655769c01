"""A whole explanation for the terminal: boards, steps and the verdict."""

from collections.abc import Iterator
from itertools import groupby

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import PIECE_NAMES, listed, printable, ship_name
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Puzzle,
    differing_cells,
    symbol_at,
    with_symbols,
)
from fathom_asp.proofs.explanation import Explanation
from fathom_asp.rendering.prose import step_lines, wrapped
from fathom_asp.rendering.terminal import Style, draw_board, draw_fleet, side_by_side

_MOST_BERTHS_LISTED = 60


class Report:
    """`level` is the level that was allowed, and `cell` the one asked about, if any."""

    def __init__(
        self,
        puzzle: Puzzle,
        explanation: Explanation,
        level: Level,
        cell: Cell | None,
        style: Style,
        width: int,
    ) -> None:
        self._puzzle = puzzle
        self._explanation = explanation
        self._level = level
        self._cell = cell
        self._style = style
        self._width = width

    def text(self, *, boards: bool) -> str:
        """With `boards`, the position is drawn after every step."""
        steps = (self._warning(), *self._steps(boards))
        blocks = (self._opening(), *steps, *self._ending(), self._verdict())
        return "\n\n".join(filter(None, blocks))

    def _opening(self) -> str:
        puzzle = self._puzzle
        heading = " by ".join(printable(text) for text in (puzzle.title, puzzle.author) if text)
        board = draw_board(puzzle, puzzle.grid, self._style)
        return "\n".join(filter(None, (heading, board, draw_fleet(puzzle.fleet, (), self._style))))

    def _warning(self) -> str:
        """A plain cause comes first: it may spare the reader the steps."""
        if not (self._explanation.cause and self._explanation.steps):
            return ""
        text = f"The clues cannot all hold: {self._explanation.cause}. Here is where that leads."
        return "\n".join(wrapped(text, "", "", min(self._width, 100)))

    def _steps(self, boards: bool) -> Iterator[str]:
        steps, width = self._explanation.steps, min(self._width, 100)
        if not boards:
            yield "\n".join(step_lines(steps, width, bold=self._style.colour))
            return
        grid = self._puzzle.grid
        for step in steps:
            yield "\n".join(step_lines([step], width, bold=self._style.colour))
            if new := dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER):
                grid = with_symbols(grid, new.items())
                yield draw_board(self._puzzle, grid, self._style, highlight=new)

    def _ending(self) -> Iterator[str]:
        puzzle, explanation = self._puzzle, self._explanation
        if explanation.steps:
            marked = [self._cell] if self._cell else []
            if explanation.status == "none":
                evidence = explanation.steps[-1].evidence
                marked = [*evidence.cells, *(c for berth in evidence.berths for c in berth.cells)]
            yield draw_board(puzzle, explanation.grid, self._style, highlight=marked)
        if explanation.berths:
            ordered = sorted(explanation.berths, key=lambda berth: (-berth.length, berth.cells))
            places = (
                self._places(list(group)) for _, group in groupby(ordered, lambda b: b.length)
            )
            yield "\n".join(["The ships still to find can go here:", *places])
        if explanation.solutions:
            differing = differing_cells(*explanation.solutions)
            pair = [
                draw_board(puzzle, grid, self._style, highlight=differing)
                for grid in explanation.solutions
            ]
            yield f"Two solutions, which differ in the {len(differing)} cells marked [ ]:"
            yield side_by_side(pair, self._width)

    def _places(self, berths: list[Berth]) -> str:
        more = len(berths) - _MOST_BERTHS_LISTED
        places = [*berths[:_MOST_BERTHS_LISTED], *([f"{more} more places"] if more > 0 else [])]
        text = f"{ship_name(berths[0].length)}: {listed(places, 'or')}"
        return "\n".join(wrapped(text, "  ", "    ", min(self._width, 100)))

    def _verdict(self) -> str:
        explanation = self._explanation
        unknown = "".join(explanation.grid).count(UNKNOWN)
        needed = f"level {explanation.level}"
        if explanation.status == "none":
            if explanation.cause:
                return f"No solution: {explanation.cause}."
            return f"No solution: the clues lead to the contradiction above. That needed {needed}."
        if explanation.status == "timeout":
            return (
                "Out of time. The steps so far are sound; raise --time-limit to go on. "
                f"They needed {needed}."
            )
        if self._cell and (answer := self._answer(self._cell)):
            return answer
        open_part = f"{self._cell} is not settled" if self._cell else f"{unknown} cells are open"
        if explanation.status == "multiple":
            return f"Several solutions: {open_part}, and all that is forced needed {needed}."
        if explanation.status == "stuck":
            harder = LEVELS[level_rank(self._level) + 1]
            return f"Stuck at level {self._level}: {open_part}. Try --level {harder}."
        return f"Solved in {self._effort()}. This puzzle needed {needed}."

    def _answer(self, cell: Cell) -> str:
        if given := self._puzzle.givens().get(cell):
            return f"{cell} is given: {PIECE_NAMES[given]}."
        symbol = symbol_at(self._explanation.grid, cell)
        if symbol == UNKNOWN:
            return ""
        everywhere = " in every solution" if self._explanation.solutions else ""
        return (
            f"So {cell} is {'water' if symbol == WATER else 'ship'}{everywhere}, "
            f"in {self._effort()}. That needed level {self._explanation.level}."
        )

    def _effort(self) -> str:
        steps, size = len(self._explanation.steps), self._explanation.size
        cases = f", with {size} supposition{'s' * (size != 1)}" if size else ""
        return f"{steps} step{'s' * (steps != 1)}{cases}"
