"""A whole explanation for the terminal: boards, steps and the verdict."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import PIECE_NAMES, listed, printable, ship_name
from fathom_asp.model.puzzle import (
    SHIP,
    UNKNOWN,
    WATER,
    Grid,
    Puzzle,
    differing_cells,
    marked_cells,
    symbol_at,
    with_symbols,
)
from fathom_asp.proofs.explanation import Case, Explanation, Step
from fathom_asp.rendering.prose import outline_lines, step_lines, wrapped
from fathom_asp.rendering.terminal import Style, draw_board, draw_fleet, side_by_side

_MOST_BERTHS_LISTED = 60
_MANY_STEPS = 30


class Report:
    """`level` is the level that was allowed. `boards` draws the position after every step."""

    def __init__(
        self,
        puzzle: Puzzle,
        level: Level,
        style: Style,
        width: int,
        *,
        boards: bool = False,
        detail: bool = False,
    ) -> None:
        self._puzzle = puzzle
        self._level = level
        self._style = style
        self._width, self._text_width = width, min(width, 100)
        self._boards, self._detail = boards, detail
        self._given_out = 0

    def step(self, step: Step) -> str:
        """One more step, before the explanation is whole. The first comes with the puzzle."""
        self._given_out += 1
        opening = f"{self._opening(None)}\n\n" if self._given_out == 1 else ""
        return opening + self._step(step)

    def rest(self, explanation: Explanation) -> str:
        """All that `step` has not given out. A long proof has its outline as early as can be."""
        self._explanation = explanation
        long = explanation.size or len(explanation.steps) > _MANY_STEPS
        outline = (
            "\n".join(["In outline:", *outline_lines(explanation.outline, self._text_width)])
            if long
            else ""
        )
        steps = "\n".join(map(self._step, explanation.steps[self._given_out :])).rstrip("\n")
        ending = (*self._ending(), self._verdict())
        if self._given_out:
            return "\n" + "\n\n".join(filter(None, (outline, *ending)))
        opening = (self._opening(explanation.start), self._warning(), outline)
        return "\n\n".join(filter(None, (*opening, steps, self._cause(), *ending)))

    def outline(self, explanation: Explanation) -> str:
        self._explanation = explanation
        return "\n".join([*outline_lines(explanation.outline, self._text_width), self._verdict()])

    def _opening(self, start: Grid | None) -> str:
        puzzle = self._puzzle
        heading = " by ".join(printable(text) for text in (puzzle.title, puzzle.author) if text)
        marks = {cell for cell, _ in marked_cells(start or ())} - puzzle.givens().keys()
        board = draw_board(puzzle, start or puzzle.grid, self._style, marks=marks)
        return "\n".join(filter(None, (heading, board, draw_fleet(puzzle.fleet, (), self._style))))

    def _warning(self) -> str:
        """A plain cause comes first: it may spare the reader the steps."""
        if not (self._explanation.cause and self._explanation.steps):
            return ""
        text = f"The clues cannot all hold: {self._explanation.cause}. Here is where that leads."
        return "\n".join(wrapped(text, "", "", self._text_width))

    def _cause(self) -> str:
        claims = self._explanation.claims if self._detail else ()
        return "\n".join(
            line for c in claims for line in wrapped(c.text, "- ", "  ", self._text_width)
        )

    def _step(self, step: Step) -> str:
        drawer = partial(self._in_argument, step)
        text = "\n".join(
            step_lines(
                [step], self._text_width, bold=self._style.colour, detail=self._detail, draw=drawer
            )
        )
        new = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER)
        if self._boards and new:
            grid = with_symbols(step.board, new.items())
            return f"{text}\n\n{draw_board(self._puzzle, grid, self._style, highlight=new)}\n"
        return text + "\n" * self._boards

    def _in_argument(self, outermost: Step, step: Step, case: Case | None) -> str:
        """The position before a supposition, or at its contradiction. Supposed marks are hollow."""
        if case and not (case.refuted and case.steps):
            return ""
        shown = case.steps[-1] if case else step
        supposed = {cell for cell, _ in marked_cells(shown.board)}
        supposed -= {cell for cell, _ in marked_cells(outermost.board)}
        lit = case.ship or case.water if case else ()
        return draw_board(self._puzzle, shown.board, self._style, highlight=lit, derived=supposed)

    def _ending(self) -> Iterator[str]:
        puzzle, explanation = self._puzzle, self._explanation
        if explanation.steps:
            marked = [explanation.why] if explanation.why else []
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
        if explanation.why_not and explanation.status != "stuck":
            return explanation.answer
        if explanation.why and (answer := self._answer(explanation.why)):
            return answer
        asked = explanation.why or explanation.why_not
        open_part = f"{asked} is not settled" if asked else f"{unknown} cells are open"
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
