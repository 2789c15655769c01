"""A review in words: each statement with its verdict, and then where the argument stands."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fathom_asp.model.geometry import Cell
from fathom_asp.model.names import counted, lines_named, listed, printable
from fathom_asp.model.position import Frame
from fathom_asp.model.puzzle import WATER, Grid, Puzzle, symbol_at
from fathom_asp.proofs.arguments.results import Judgement, Review, Ruling
from fathom_asp.proofs.phrases import outcome, some_ships
from fathom_asp.rendering.prose import step_lines, wrapped
from fathom_asp.rendering.terminal import Style, draw_board, draw_puzzle

_UNSAID = "The steps leave out what a given piece shows, and water round ships and in full lines."
_COLOURS = {"follows": 32, "leap": 33, "wrong": 31}


def commentary(review: Review, own: Judgement) -> str:
    """What is said of a statement before its steps or its solution."""
    if own.verdict == "leap":
        return f"{own.note or 'True, but it takes more.'} The shortest bridge found has {own.size}."
    if own.verdict == "unjudged":
        return "There was no time to judge this."
    first = "This is the first mistake." if review.moves else "The argument breaks here."
    return f"{first} {own.note}" if own.line == review.breaks_at else own.note


def false_cells(own: Judgement) -> list[Cell]:
    """Where a wrong statement's solution differs from what it says."""
    stated = ((key, Cell(*pair)) for key in ("ship", "water") for pair in own.says.get(key, ()))
    grid: Grid = own.solution or ()
    return [cell for key, cell in stated if (symbol_at(grid, cell) == WATER) != (key == "water")]


def _reading(frame: Frame, own: Judgement) -> str:
    """What a line was taken to mean, unless it has those very words."""
    meant = outcome(frame, own._marks)
    return "" if own.text.lower().rstrip(".").endswith(meant) else f"Read as: {meant}."


def summary(review: Review) -> list[str]:
    """The paragraphs that end a review."""
    prose = any(own.because for own in review.statements)
    paragraphs = [
        _of_moves(review) if review.moves else _verdicts(review),
        _still_open(review),
        _unneeded(review) * (not review.moves),
        f"To practise: {listed(review.practise)}." * bool(review.practise),
        "The words after 'because' are kept as written, and are not judged." * prose,
    ]
    return list(filter(None, paragraphs))


def _verdicts(review: Review) -> str:
    wrong, leaps, late = review.lines("wrong"), review.lines("leap"), review.lines("unjudged")
    if not review.statements:
        return "There is no statement to judge."
    parts = [f"The argument breaks at line {review.breaks_at}."] * bool(wrong)
    parts += [f"It is also wrong at {lines_named(wrong[1:])}."] * bool(wrong[1:])
    parts += ["Nothing later rests on what is wrong."] * bool(wrong)
    parts += [f"It leaps at {lines_named(leaps)}."] * bool(leaps)
    parts += [f"Out of time, with {counted(len(late), 'statement')} not judged."] * bool(late)
    pairs = pairwise(review.statements)
    empty = [a.line for a, b in pairs if a.verdict == "supposed" and b.depth <= a.depth]
    parts += [f"Nothing is indented under {lines_named(empty)}."] * bool(empty and wrong)
    if leaps and not (wrong or late):
        parts.insert(0, "Nothing is wrong.")
    return " ".join(parts) or "Every statement follows."


def _of_moves(review: Review) -> str:
    if not review.statements:
        return "You have made no move yet."
    kinds: dict[Ruling, str] = {
        "leap": "Right, but guessed",
        "wrong": "Wrong",
        "unjudged": "Not judged in time",
    }
    marks = sum(own.verdict != "supposed" for own in review.statements)
    found = ((name, review.lines(verdict)) for verdict, name in kinds.items())
    rest = "".join(f" {name}: {lines_named(lines, 'move')}." for name, lines in found if lines)
    return f"Deduced: {len(review.lines('follows'))} of {counted(marks, 'move')}.{rest}"


def _still_open(review: Review) -> str:
    if review.refuted:
        return "It shows that the puzzle has no solution."
    if review.hopeless:
        return "A search finds that the puzzle has no solution. This does not yet show that."
    if not review.open_cells:
        return "Nothing is left open."
    ships = f", with {some_ships(review.missing)} to find" * bool(review.missing)
    routine = " Basic steps finish the puzzle from here." * review.routine
    return f"Still open: {counted(review.open_cells, 'cell')}{ships}.{routine}"


def _unneeded(review: Review) -> str:
    goal = f"The conclusion, at line {review.conclusion}," if review.conclusion else "The result"
    return f"{goal} never needed {lines_named(review.unneeded)}." * bool(review.unneeded)


def review_text(
    puzzle: Puzzle, review: Review, style: Style, width: int, detail: bool = False
) -> str:
    blocks = [
        draw_puzzle(puzzle, style),
        _UNSAID,
        "\n".join(_statements(puzzle, review, style, width, detail)),
        "" if review.refuted else draw_board(puzzle, review.grid, style),
        "\n".join(line for text in summary(review) for line in wrapped(text, "", "", width)),
    ]
    return "\n\n".join(filter(None, blocks))


def _statements(
    puzzle: Puzzle, review: Review, style: Style, width: int, detail: bool
) -> Iterator[str]:
    digits = len(str(review.statements[-1].line)) if review.statements else 0
    drawn: Sequence[str] = ()
    frame = Frame(puzzle)
    for own in review.statements:
        head = f"{own.line:>{digits}}  {own.verdict:<10}{'    ' * own.depth}"
        margin = " " * (len(head) + 2)
        text = printable(own.text + f" because {own.because}" * bool(own.because))
        first, *rest = wrapped(text, head, " " * len(head), width)
        if style.colour and own.verdict in _COLOURS:
            first = first.replace(
                own.verdict, f"\x1b[1;{_COLOURS[own.verdict]}m{own.verdict}\x1b[0m", 1
            )
        yield from (first, *rest)
        for remark in (_reading(frame, own) if detail else "", commentary(review, own)):
            yield from wrapped(remark, margin, margin, width)
        yield from step_lines(own.steps, width, margin[1:], detail=detail)
        if own.easier:
            yield f"{margin}An easier step was on offer:"
            yield from step_lines(own.easier, width, margin[1:], detail=detail)
        if own.solution and own.solution != drawn:
            drawn = own.solution
            picture = draw_board(puzzle, own.solution, style, highlight=false_cells(own))
            yield textwrap.indent(picture, margin)
