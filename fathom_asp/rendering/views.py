"""The library's values as text, SVG and HTML, for `print` and for notebooks."""

import sys
from collections.abc import Iterable
from html import escape

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import SHIP, WATER, Grid, Puzzle, with_symbols
from fathom_asp.proofs.arguments.results import Review
from fathom_asp.proofs.explanation import Explanation, Step
from fathom_asp.rendering.endings import ending
from fathom_asp.rendering.figure import board, labelled
from fathom_asp.rendering.picture import draw_svg
from fathom_asp.rendering.prose import WIDEST, lead_in, span, step_lines
from fathom_asp.rendering.report import Printout
from fathom_asp.rendering.reviews import review_text
from fathom_asp.rendering.scene import Placed, Scene
from fathom_asp.rendering.svg import write_svg
from fathom_asp.rendering.terminal import Style, draw_puzzle

Viewed = Puzzle | Step | Explanation | Review

_MARGIN = 20
_PIXELS_A_CELL = 28
_MOST_CELLS_DRAWN = 10_000
"""A notebook keeps its output, so a long proof on a large board has no picture for each step."""


def as_text(value: Viewed) -> str:
    """It has no colour, and only characters that `print` can write."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    style = Style(unicode=encoding.lower().startswith("utf"), colour=False)
    if isinstance(value, Puzzle):
        return draw_puzzle(value, style)
    if isinstance(value, Step):
        return "\n".join(step_lines([value]))
    if value.puzzle is None:
        return repr(value)
    if isinstance(value, Review):
        return review_text(value.puzzle, value, style, WIDEST)
    return Printout(value.puzzle, style, WIDEST).rest(value)


def as_svg(value: Viewed) -> str | None:
    """A puzzle; the position after a step, with its cells marked; or where an explanation ends."""
    if isinstance(value, Puzzle):
        return draw_svg(value, labels=True)
    if value.puzzle is None:
        return None
    if isinstance(value, Explanation | Review):
        return _position(value.puzzle, value.grid, "The position reached")
    settled = dict.fromkeys(value.ship, SHIP) | dict.fromkeys(value.water, WATER)
    after = with_symbols(value.board, settled.items())
    return _position(value.puzzle, after, f"Step {value.label}", looked_at(value), settled)


def as_html(value: Viewed) -> str | None:
    """It needs no script and no style sheet, as notebooks strip both."""
    if isinstance(value, Puzzle):
        return f"<div>{as_svg(value)}</div>"
    if (puzzle := value.puzzle) is None:
        return None
    if isinstance(value, Step):
        return f"<div>{_step(value)}{as_svg(value)}</div>"
    if isinstance(value, Review):
        return f"<pre>{escape(as_text(value))}</pre>"
    drawn = puzzle.height * puzzle.width * len(value.steps) <= _MOST_CELLS_DRAWN
    outline = "".join(
        f"<li>{escape(item.text)} <small>({escape(span(item.steps).lower())})</small></li>"
        for item in value.outline
    )
    parts = (
        as_svg(puzzle),
        outline and f"<p><b>In outline</b></p><ul>{outline}</ul>",
        *(_step(step, drawn) for step in value.steps),
        as_svg(value) if value.steps else "",
        f"<p>{escape(ending(puzzle, value))}</p>",
    )
    return f"<div>{''.join(filter(None, parts))}</div>"


def looked_at(step: Step) -> list[Cell]:
    """The cells of a step's evidence. Its lines stand in only if it names no cell or berth."""
    evidence, puzzle = step.evidence, step.puzzle
    cells = [*evidence.cells, *(cell for berth in evidence.berths for cell in berth.cells)]
    if puzzle and not cells:
        cells = [cell for line in evidence.lines for cell in puzzle.cells(line)]
    return sorted(set(cells))


def _step(step: Step, drawn: bool = False) -> str:
    """With `drawn`, the step unfolds into its picture."""
    text = f"<b>{escape(step.label)}. {escape(lead_in(step.name))}</b> {escape(step.text)}"
    head = f"<details><summary>{text}</summary>{as_svg(step)}</details>" if drawn else text
    cases = "".join(
        f"<blockquote>{escape(case.text)}{''.join(map(_step, case.steps))}</blockquote>"
        for case in step.cases
    )
    return f'<div style="margin: 0.4em 0">{head}{cases}{escape(step.conclusion)}</div>'


def _position(
    puzzle: Puzzle,
    grid: Grid,
    title: str,
    evidence: Iterable[Cell] = (),
    concluded: Iterable[Cell] = (),
) -> str:
    figure = labelled(
        board(puzzle, grid, tints={"evidence": evidence}, concluded=concluded), puzzle
    )
    framed = Scene(
        figure.width + _MARGIN, figure.height + _MARGIN, [Placed(figure, _MARGIN, _MARGIN)]
    )
    return write_svg(framed, title, _PIXELS_A_CELL)
