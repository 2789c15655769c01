"""A whole explanation for the terminal: boards, steps and the verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from fathom_asp.model.geometry import Berth
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.puzzle import SHIP, WATER, Puzzle, differing_cells, marked_cells, with_symbols
from fathom_asp.proofs.explanation import Case, Explanation, Step
from fathom_asp.rendering.endings import ending
from fathom_asp.rendering.prose import claim_lines, outline_lines, step_lines, wrapped
from fathom_asp.rendering.terminal import Style, draw_board, draw_puzzle, draw_solutions

_MOST_BERTHS_LISTED = 60
_MANY_STEPS = 30


@dataclass
class Printout:
    """`boards` draws the position after every step, and `detail` adds the claims."""

    puzzle: Puzzle
    style: Style
    width: int
    boards: bool = False
    detail: bool = False
    _given_out: int = 0

    def step(self, step: Step) -> str:
        """One more step, before the explanation is whole. The first comes with the puzzle."""
        self._given_out += 1
        opening = f"{draw_puzzle(self.puzzle, self.style)}\n\n" if self._given_out == 1 else ""
        return opening + self._step(step)

    def rest(self, explanation: Explanation) -> str:
        """All that `step` has not given out. A long proof has its outline as early as can be."""
        outline = warning = ""
        if explanation.size or len(explanation.steps) > _MANY_STEPS:
            outline = "\n".join(["In outline:", *outline_lines(explanation.outline, self.width)])
        closing = (*self._outcome(explanation), ending(self.puzzle, explanation))
        if self._given_out:
            return "\n" + "\n\n".join(filter(None, (outline, *closing)))
        # A plain cause comes first: it may spare the reader the steps.
        if explanation.cause and explanation.steps:
            text = f"The clues cannot all hold: {explanation.cause}. Here is where that leads."
            warning = "\n".join(wrapped(text, "", "", self.width))
        opening = draw_puzzle(self.puzzle, self.style, explanation.start)
        steps = "\n".join(map(self._step, explanation.steps)).rstrip("\n")
        claims = "\n".join(claim_lines(explanation.claims, "", self.width)) if self.detail else ""
        return "\n\n".join(filter(None, (opening, warning, outline, steps, claims, *closing)))

    def outline(self, explanation: Explanation) -> str:
        lines = outline_lines(explanation.outline, self.width)
        return "\n".join([*lines, ending(self.puzzle, explanation)])

    def _step(self, step: Step) -> str:
        drawer = partial(self._in_argument, step)
        text = "\n".join(
            step_lines([step], self.width, bold=self.style.colour, detail=self.detail, draw=drawer)
        )
        new = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER)
        if self.boards and new:
            grid = with_symbols(step.board, new.items())
            return f"{text}\n\n{draw_board(self.puzzle, grid, self.style, highlight=new)}\n"
        return text + "\n" * self.boards

    def _in_argument(self, outermost: Step, step: Step, case: Case | None) -> str:
        """The position before a supposition, or at its contradiction. Supposed marks are hollow."""
        if case and not (case.refuted and case.steps):
            return ""
        shown = case.steps[-1] if case else step
        supposed = {cell for cell, _ in marked_cells(shown.board)}
        supposed -= {cell for cell, _ in marked_cells(outermost.board)}
        lit = case.ship or case.water if case else ()
        return draw_board(self.puzzle, shown.board, self.style, highlight=lit, derived=supposed)

    def _outcome(self, explanation: Explanation) -> Iterator[str]:
        """The position reached, and what is left open there."""
        if explanation.steps:
            marked = [explanation.why] if explanation.why else []
            if explanation.status == "none":
                evidence = explanation.steps[-1].evidence
                marked = [*evidence.cells, *(c for berth in evidence.berths for c in berth.cells)]
            yield draw_board(self.puzzle, explanation.grid, self.style, highlight=marked)
        if explanation.berths:
            ordered = sorted(explanation.berths, key=lambda berth: (-berth.length, berth.cells))
            groups = (list(group) for _, group in groupby(ordered, lambda berth: berth.length))
            yield "\n".join(["The ships still to find can go here:", *map(self._places, groups)])
        if explanation.solutions:
            differing = differing_cells(*explanation.solutions)
            yield f"Two solutions, which differ in the {len(differing)} cells marked [ ]:"
            yield draw_solutions(self.puzzle, explanation.solutions, self.style, self.width)

    def _places(self, berths: list[Berth]) -> str:
        more = len(berths) - _MOST_BERTHS_LISTED
        places = [*berths[:_MOST_BERTHS_LISTED], *([f"{more} more places"] if more > 0 else [])]
        text = f"{ship_name(berths[0].length)}: {listed(places, 'or')}"
        return "\n".join(wrapped(text, "  ", "    ", self.width))
