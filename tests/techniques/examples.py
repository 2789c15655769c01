"""The positions that docs/techniques.md draws, read from the page so that it stays true."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fathom_asp.model.geometry import Berth, Cell
from fathom_asp.model.position import Fact, grid_facts
from fathom_asp.model.puzzle import Puzzle, marked_cells, with_symbols

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "techniques.md").read_text(encoding="utf-8")

_ENTRY = re.compile(r"^### (.+)\n\n`([a-z-]+)`(?:.+\n)+\n```text\n([^`]+)```", re.MULTILINE)
_CELL = re.compile(r"r(\d+)c(\d+)")
_BOTH = "!"


class Position(NamedTuple):
    """A puzzle whose givens are the position, and any cells that are both ship and water."""

    puzzle: Puzzle
    both: tuple[Cell, ...] = ()

    @property
    def facts(self):
        clashing = (Fact(kind, cell) for cell in self.both for kind in ("ship", "water"))
        return {*grid_facts(self.puzzle.grid), *clashing}

    def changed(self, change):
        """With one difference, such as `r1c2 = ~`, `row 2 = ?`, `column 1 = 3` or `fleet = 2 1`."""
        what, to = change.split(" = ")
        if what == "fleet":
            return self._replace(puzzle=replace(self.puzzle, fleet=_numbers(to)))
        if _CELL.fullmatch(what):
            [cell] = _cells(what)
            puzzle = replace(self.puzzle, grid=with_symbols(self.puzzle.grid, [(cell, to)]))
            return Position(puzzle, tuple(other for other in self.both if other != cell))
        noun, number = what.split()
        axis = {"row": "rows", "column": "cols"}[noun]
        tallies = list(getattr(self.puzzle, axis))
        [tallies[int(number) - 1]] = _numbers(to)
        return self._replace(puzzle=replace(self.puzzle, **{axis: tallies}))


class Example(NamedTuple):
    """What the page says a technique concludes from a position. No facts: a contradiction."""

    name: str
    level: str
    position: Position
    conclusion: set[Fact]


def _numbers(text):
    return [None if word == "?" else int(word) for word in text.split()]


def _cells(text):
    return [Cell(int(row), int(col)) for row, col in _CELL.findall(text)]


def read_picture(picture):
    """The position on the left of a picture, and what the right and the `struck` line add to it."""
    heading, *lines = (line.strip() for line in picture.strip().splitlines())
    struck = lines.pop().split()[1:] if lines[-1].startswith("struck:") else []
    cols = _numbers(lines.pop())
    width = len(cols)
    words = [line.replace("=>", "").split() for line in lines]
    before = ["".join(row[:width]) for row in words]
    after = ["".join(row[width + 1 :]) for row in words]
    puzzle = Puzzle(
        rows=_numbers(" ".join(row[width] for row in words)),
        cols=cols,
        fleet=_numbers(heading.removeprefix("fleet:")),
        grid=[row.replace(_BOTH, ".") for row in before],
    )
    position = Position(puzzle, tuple(cell for cell, s in marked_cells(before) if s == _BOTH))
    berths = (Berth.between(cells[0], cells[-1]) for cells in map(_cells, struck))
    conclusion = {*grid_facts(after), *(Fact("out", berth) for berth in berths)}
    return position, conclusion - position.facts


def _examples():
    for section in PAGE.split("\n## "):
        level = section.partition("\n")[0].removeprefix("Level ").strip("`")
        for name, key, picture in _ENTRY.findall(section):
            yield key, Example(name, level, *read_picture(picture))


EXAMPLES = dict(_examples())
