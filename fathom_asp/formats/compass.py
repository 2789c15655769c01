"""The cells of janko.at and puzzlekit, which name a ship's ends by the points of the compass."""

from fathom_asp.formats.entry import InputLine, on_line
from fathom_asp.formats.values import grid_row, unsupported
from fathom_asp.formats.writing import forbid_unshaped_pieces, inverse, joined
from fathom_asp.model.puzzle import Grid, Puzzle

SYMBOLS = dict(zip("-xomnswe", ".~o#^v<>", strict=True))


def read_grid(lines: list[InputLine], width: int) -> Grid:
    rows = []
    for line in lines:
        with on_line(line.number):
            words = [word.lower() for word in line.words()]
            if len(words) == width and any(word.isdigit() for word in words):
                raise unsupported(
                    "numbers in the grid belong to Minesweeper or Digital Battleships"
                )
            rows.append(grid_row(words, SYMBOLS, width))
    return tuple(rows)


def grid_lines(puzzle: Puzzle) -> list[str]:
    forbid_unshaped_pieces(puzzle)
    letters = inverse(SYMBOLS)
    return [joined(map(letters.get, row)) for row in puzzle.grid]
