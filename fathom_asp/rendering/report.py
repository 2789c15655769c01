"""A whole explanation for the terminal: boards, steps and the verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fathom_asp.model.puzzle import SHIP, WATER, Puzzle, with_symbols
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.rendering.diagrams import TurningPoints
from fathom_asp.rendering.endings import (
    PLACES_LEFT,
    ending,
    key_to,
    last_board,
    places_left,
    two_solutions,
)
from fathom_asp.rendering.prose import WIDEST, claim_lines, outline_lines, step_lines, wrapped
from fathom_asp.rendering.terminal import (
    Style,
    draw_board,
    draw_puzzle,
    draw_solutions,
    draw_supposed_key,
)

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
    _key_shown: bool = False

    @cached_property
    def _turning_points(self) -> TurningPoints:
        return TurningPoints(self.puzzle)

    def step(self, step: Step) -> str:
        """One more step, before the explanation is whole. The first comes with the puzzle."""
        self._given_out += 1
        opening = f"{draw_puzzle(self.puzzle, self.style)}\n\n" if self._given_out == 1 else ""
        return opening + self._step(step)

    def rest(self, explanation: Explanation) -> str:
        """All that `step` has not given out. A long proof has its outline as early as can be."""
        lines, warning = [*wrapped(key_to(explanation), "", "", self.width)], ""
        if explanation.size or len(explanation.steps) > _MANY_STEPS:
            lines = ["In outline:", *outline_lines(explanation.outline, self.width), *lines]
        outline = "\n".join(lines)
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
        diagrams = self._turning_points.within(step)
        if self.boards:  # The step before has just drawn this one's board.
            diagrams.pop(id(step), None)

        def drawer(own: Step, margin: int) -> str:
            if not (diagram := diagrams.get(id(own))):
                return ""
            lines = [diagram.caption, diagram.drawn(self.puzzle, self.style)]
            if diagram.hollow and not self._key_shown:
                lines.append(draw_supposed_key(self.style))
                self._key_shown = True
            for note in diagram.notes:
                lines += wrapped(note, "", "  ", min(self.width, WIDEST) - margin)
            return "\n".join(lines)

        text = "\n".join(
            step_lines([step], self.width, bold=self.style.colour, detail=self.detail, draw=drawer)
        )
        new = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER)
        if self.boards and new:
            grid = with_symbols(step.board, new.items())
            return f"{text}\n\n{draw_board(self.puzzle, grid, self.style, highlight=new)}\n"
        return text + "\n" * self.boards

    def _outcome(self, explanation: Explanation) -> Iterator[str]:
        """The position reached, and what is left open there."""
        if explanation.steps:
            yield last_board(self.puzzle, explanation, self.style)
        if explanation.berths:
            places = (wrapped(text, "  ", "    ", self.width) for text in places_left(explanation))
            yield "\n".join([PLACES_LEFT, *map("\n".join, places)])
        if explanation.solutions:
            yield two_solutions(explanation)
            yield draw_solutions(self.puzzle, explanation.solutions, self.style, self.width)
