"""Type a puzzle, damage one line, and see whether another puzzle is read without a word."""

import random
import re

from tests.formats import typist
from tests.formats.support import bare, everything
from tests.strategies import random_puzzle


def garbled(rng, line):
    """With a slip that is never another way to write a cell."""
    at = rng.choice([place for place, char in enumerate(line) if char.strip()])
    slips = [line[:at] + rng.choice(["q", "77", "§", " 3 ", "zz"]) + line[at:]]
    slips += [line[:at] + "q" + line[at + 1 :]]
    if re.search(r"\w\w\w", line):
        slips += [line[: max(at, 3)], line[:at] + line[at + 1 :]]
    return rng.choice(slips)


def damaged(rng, lines):
    at = rng.choice([place for place, line in enumerate(lines) if line.strip()])
    line = lines[at]
    patch = rng.choice([[], [line, line], [garbled(rng, line)]])
    return line, "".join(patch), lines[:at] + patch + lines[at + 1 :]


def read(lines):
    notes = []
    found = [bare(item) for item in everything("\n".join(lines), note=notes.append)]
    return found, {re.sub(r"line \d+", "", note) for note in notes}


def leaves_no_trace(puzzle, other, line, patch):
    """Whether the damaged text is a sound way to write `other`: its sums and its size agree."""
    if (other.rows, other.cols, other.fleet) == (puzzle.rows, puzzle.cols, puzzle.fleet):
        digits_only = re.sub(r"\d", "", line) == re.sub(r"\d", "", patch)
        return bool(re.search(r"constraint| at r", line)) and (
            digits_only or not re.search(r"\d", patch)
        )
    if other.cols == tuple(range(1, other.width + 1)) and sum(other.cols) == sum(other.fleet):
        return True
    ships = [[row for row in zip(p.rows, p.grid, strict=True) if row[0]] for p in (puzzle, other)]
    return (other.cols, other.fleet, ships[1]) == (puzzle.cols, puzzle.fleet, ships[0])


def silent_misreading(seed):
    """The damaged text if it gives another puzzle with no error and no new note, or None."""
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, sides=(4, rng.choice([6, 13])), ships=(3, 12), longest=6, hide=0)
    lines = typist.typed(rng, puzzle)
    found, notes = read(lines)
    assert found == [puzzle], "\n".join(lines)
    line, patch, lines = damaged(rng, lines)
    found, more = read(lines)
    if found == [puzzle] or more - notes or any(isinstance(item, str) for item in found):
        return None
    return (
        None
        if len(found) == 1 and leaves_no_trace(puzzle, *found, line, patch)
        else "\n".join(lines)
    )
