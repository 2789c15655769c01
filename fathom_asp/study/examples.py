"""A technique's own example and near miss, as puzzles, and the example worked."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction, Round
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.marks import IMPOSSIBLE, Marks, strikes
from fathom_asp.model.names import parse_berth, parse_cell
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Puzzle, with_symbols
from fathom_asp.proofs.direct import as_offered
from fathom_asp.proofs.explanation import Step
from fathom_asp.proofs.narration import narrate


class Example(NamedTuple):
    """A puzzle whose givens are the position, and what is drawn as following from it."""

    puzzle: Puzzle
    conclusion: Marks


def _numbers(text: str) -> tuple[int | None, ...]:
    return tuple(None if word == "?" else int(word) for word in text.split())


def _lengths(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def read_picture(picture: str) -> Example:
    """The position on the left, with what the right and the `struck` line add to it."""
    heading, *lines = (line.strip() for line in picture.strip().splitlines())
    struck = lines.pop().split()[1:] if lines[-1].startswith("struck:") else []
    cols = _numbers(lines.pop())
    words, width = [re.sub("=>| -> ", " ", line).split() for line in lines], len(cols)
    before, after = (
        tuple("".join(row[part]) for row in words)
        for part in (slice(width), slice(width + 1, None))
    )
    rows = _numbers(" ".join(row[width] for row in words))
    puzzle = Puzzle(rows, cols, _lengths(heading.removeprefix("fleet:")), before)
    frame = Frame(puzzle)
    berths = (frame.bits_of(parse_berth(name, puzzle)) for name in struck)
    drawn = frame.read(replace(puzzle, grid=after).grid if any(after) else ()) | strikes(berths)
    return Example(puzzle, drawn - frame.start.marks or IMPOSSIBLE)


@contextmanager
def _reading(technique: Technique, part: str, field: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, IndexError, KeyError) as error:
        cause = error.cause if isinstance(error, InputError) else "docs/rules.md shows its form"
        cause = f"{technique.key}: cannot read {part} after `{field}`: {cause}"
        raise InputError(cause, technique.path, technique.line_of(field)) from None


def example_of(technique: Technique) -> Example:
    with _reading(technique, "the picture", "fires"):
        return read_picture(technique.picture)


def near_miss_of(technique: Technique) -> Puzzle:
    """The example with one change: `r1c2 = ~`, `row 2 = ?`, `column 1 = 3` or `fleet = 2 1`."""
    with _reading(technique, "the change", "not"):
        if not technique.picture:
            raise InputError("there is no `fires` example for it to change")
        puzzle = read_picture(technique.picture).puzzle
        what, to = (part.strip() for part in technique.near_miss.split("="))
        if what == "fleet":
            return replace(puzzle, fleet=_lengths(to))
        if " " not in what:
            return replace(puzzle, grid=with_symbols(puzzle.grid, [(parse_cell(what, puzzle), to)]))
        noun, number = what.split()
        tallies = {"row": list(puzzle.rows), "column": list(puzzle.cols)}
        if not 1 <= int(number) <= len(tallies[noun]):
            raise InputError(f"the example has no {what}")
        [tallies[noun][int(number) - 1]] = _numbers(to)
        return replace(puzzle, rows=tuple(tallies["row"]), cols=tuple(tallies["column"]))


def offered(
    rulebook: Rulebook, technique: Technique, board: Position, deadline: Deadline
) -> list[Deduction]:
    return Round(board.frame, rulebook, [technique], deadline).deductions(board)


def worked(rulebook: Rulebook, technique: Technique, deadline: Deadline) -> Step | None:
    """The step that the technique makes of its example; None if it does not fire there."""
    puzzle, drawn = example_of(technique)
    board = Frame(puzzle).start
    for deduction in offered(rulebook, technique, board, deadline):
        shown = deduction.of(deduction.marks & drawn)
        if shown.marks and (chain := as_offered(board, shown)):
            return narrate(chain)[0]
    return None
