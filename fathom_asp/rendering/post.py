"""An explanation as a post in Markdown, which CommonMark and GitHub show alike."""

import re
from collections.abc import Iterable, Iterator, Mapping

from fathom_asp.model.names import printable
from fathom_asp.model.puzzle import UNKNOWN, Puzzle
from fathom_asp.proofs.explanation import Claim, Explanation, Step
from fathom_asp.rendering.diagrams import Diagram, TurningPoints
from fathom_asp.rendering.endings import (
    PLACES_LEFT,
    RULES,
    ending,
    key_to,
    last_board,
    places_left,
    two_solutions,
)
from fathom_asp.rendering.prose import lead_in, remarks, span
from fathom_asp.rendering.terminal import Style, draw_puzzle, draw_solutions

# A browser may take the pieces of the terminal from another font, which bends the columns.
_PLAIN = Style(unicode=False, colour=False)
_WIDTH = 80
_KEY = (
    "In the diagrams `.` is open, `~` water, `o` a submarine, `<` `>` `^` `v` the end of a ship, "
    "`#` a middle and `*` a ship cell of unknown shape."
)
# Besides markup: what GitHub makes a link, an emoji or a formula, and a blog's template tags.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~${}@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def markdown_post(puzzle: Puzzle, explanation: Explanation, *, detail: bool = False) -> str:
    """`detail` adds the claims. No text of a user's stands in a fence or begins a line."""
    return "\n\n".join(filter(None, _blocks(puzzle, explanation, detail))) + "\n"


def _blocks(puzzle: Puzzle, explanation: Explanation, detail: bool) -> Iterator[str]:
    yield f"# {_text(puzzle.title or puzzle.id or 'Battleships')}"
    yield f"By {_text(puzzle.author)}" if puzzle.author else ""
    yield RULES
    yield _fenced(draw_puzzle(puzzle, _PLAIN, explanation.start, heading=False))
    yield (
        _KEY
        + " A mark with `'` after it holds only in the case at hand." * bool(explanation.size)
        + " The marks in `( )` were made beforehand." * bool(explanation.start)
        + " The cell in row 3 and column 5 is r3c5."
        + f" {key_to(explanation)}".rstrip()
    )
    if explanation.why:
        yield f"**The question:** what is at {explanation.why}, and why?"
    if explanation.why_not:
        yield f"**The question:** can a ship lie at {explanation.why_not}?"
    if explanation.steps[1:]:
        yield "## In outline"
        yield "\n".join(f"- **{span(h.steps)}.** {_text(h.text)}" for h in explanation.outline)
    if explanation.steps:
        yield "## Step by step"
    turning_points = TurningPoints(puzzle)
    for step in explanation.steps:
        yield from _step(puzzle, step, turning_points.within(step), detail)
    yield from _answer(puzzle, explanation)
    yield _claims(explanation.claims) * detail


def _step(puzzle: Puzzle, step: Step, drawn: Mapping[int, Diagram], detail: bool) -> Iterator[str]:
    """Markdown has no lettered lists, so a step is a paragraph and a case is a quotation."""
    if diagram := drawn.get(id(step)):
        yield f"*{_text(diagram.caption)}*"
        yield _fenced(diagram.drawn(puzzle, _PLAIN))
        yield f"*{_text(' '.join(diagram.notes))}*"
    yield f"**{step.label}.** *{_text(lead_in(step.name))}* {_text(step.text)}".rstrip()
    yield f"*{_text(remarks(step))}*" * bool(step.remarks)
    yield _claims(step.claims) * detail
    for case in step.cases:
        inside = (block for own in case.steps for block in _step(puzzle, own, drawn, detail))
        lines = "\n\n".join(filter(None, (f"**{_text(case.text)}**", *inside))).split("\n")
        yield "\n".join(f"> {line}".rstrip() for line in lines)
    yield _text(step.conclusion)


def _answer(puzzle: Puzzle, explanation: Explanation) -> Iterator[str]:
    whole = UNKNOWN not in "".join(explanation.grid)
    answered = explanation.status == "solved" or (whole and explanation.status != "none")
    yield "## The answer" if answered else "## Where it ends"
    if explanation.steps:
        yield _fenced(last_board(puzzle, explanation, _PLAIN))
    if explanation.berths:
        yield PLACES_LEFT
        yield "\n".join(f"- {text}" for text in places_left(explanation))
    if explanation.solutions:
        yield _text(two_solutions(explanation))
        yield _fenced(draw_solutions(puzzle, explanation.solutions, _PLAIN, _WIDTH))
    yield _text(ending(puzzle, explanation, page=True))


def _claims(claims: Iterable[Claim]) -> str:
    return "\n".join(f"{'  ' * claim.inside}- {_text(claim.text)}" for claim in claims)


def _fenced(drawing: str) -> str:
    return f"```text\n{drawing}\n```"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
