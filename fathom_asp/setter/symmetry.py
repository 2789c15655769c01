"""Turning and mirroring: which puzzles are the same, and which clues go together."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Literal, get_args

from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.puzzle import Grid, Puzzle

Symmetry = Literal["rotational", "mirror"]
"""A half turn, or left for right."""
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)

_TRANSPOSED = str.maketrans("<>^v", "^v<>")
_MIRRORED = str.maketrans("<>", "><")


def fingerprint(puzzle: Puzzle) -> bytes:
    """Equal for puzzles whose clues are the same, or are once one is turned or mirrored."""
    return blake2b(f"{puzzle.fleet}{min(_views(puzzle))}".encode(), digest_size=16).digest()


def solution_print(solution: Grid) -> bytes:
    """Equal for solutions that are the same, or are once one is turned or mirrored."""
    return fingerprint(Puzzle((None,) * len(solution), (None,) * len(solution[0]), (1,), solution))


def _views(puzzle: Puzzle) -> Iterator[str]:
    rows, cols, grid = puzzle.rows, puzzle.cols, puzzle.grid
    for _ in range(4):
        rows, cols = cols, rows
        grid = tuple("".join(column).translate(_TRANSPOSED) for column in zip(*grid, strict=True))
        yield f"{rows}{cols}{grid}"
        cols, grid = cols[::-1], tuple(row[::-1].translate(_MIRRORED) for row in grid)
        yield f"{rows}{cols}{grid}"


def cell_sets(puzzle: Puzzle, symmetry: Symmetry | None) -> list[tuple[Cell, ...]]:
    """Each cell with its image, in reading order. With no symmetry, each stands alone."""

    def image(cell: Cell) -> Cell:
        row = _image(puzzle, Line(False, cell.row), symmetry)
        return Cell(row.number, _image(puzzle, Line(True, cell.col), symmetry).number)

    return sorted({tuple(sorted({cell, image(cell)})) for cell in puzzle.cells()})


def line_sets(puzzle: Puzzle, symmetry: Symmetry | None) -> list[tuple[Line, ...]]:
    """Each line with its image."""
    return sorted({tuple(sorted({n, _image(puzzle, n, symmetry)})) for n in puzzle.lines()})


def _image(puzzle: Puzzle, line: Line, symmetry: Symmetry | None) -> Line:
    if symmetry is None or (symmetry == "mirror" and not line.vertical):
        return line
    return Line(line.vertical, (puzzle.width if line.vertical else puzzle.height) + 1 - line.number)
