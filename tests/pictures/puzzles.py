"""Seeded puzzles with one solution and every kind of clue."""

from dataclasses import replace

from fathom_asp.engine.search import solve
from fathom_asp.formats.fleets import triangular
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.puzzle import Puzzle, differing_cells, shaped, symbol_at, with_symbols

SIZES = [(6, 6, 3), (8, 8, 4), (10, 10, 4), (10, 10, 4), (9, 11, 4), (12, 12, 5), (15, 15, 5)]


def _layout(random, height, width, fleet):
    """The pieces of a random solution. A large board gets a row with a tally of two digits."""
    while True:
        pieces, crowded = {}, Line(False, random.randint(1, height))
        fixed = {0: 1, 1: 7, 3: 12} if width >= 15 else {}
        berths = [Berth(fleet[at], crowded, start) for at, start in fixed.items()]
        left = [length for at, length in enumerate(fleet) if at not in fixed]
        for _ in range(300):
            if not berths:
                vertical = random.random() < 0.5
                lines, room = (width, height) if vertical else (height, width)
                line = Line(vertical, random.randint(1, lines))
                berth = Berth(left[0], line, random.randint(1, room - left[0] + 1))
                near = (-1, 0, 1)
                if any(
                    (r + y, c + x) in pieces for r, c in berth.cells for y in near for x in near
                ):
                    continue
                berths, left = [berth], left[1:]
            berth = berths.pop()
            pieces.update(zip(berth.cells, berth.pieces, strict=True))
            if not left:
                return pieces


def made_up(random, size=None, hidden=0):
    """A puzzle and its solution."""
    height, width, longest = size or random.choice(SIZES)
    fleet = triangular(longest)
    pieces = _layout(random, height, width, fleet)
    solution = with_symbols(("~" * width,) * height, pieces.items())
    tallies = [sum(cell.row == n + 1 for cell in pieces) for n in range(height)]
    tallies += [sum(cell.col == n + 1 for cell in pieces) for n in range(width)]
    for at in random.sample(range(height + width), hidden):
        tallies[at] = None
    puzzle = Puzzle(tallies[:height], tallies[height:], fleet, ("." * width,) * height)
    given = random.sample(sorted(pieces), height * width // 20 + 1)
    given += [Cell(random.randint(1, height), random.randint(1, width)) for _ in range(3)]
    while True:
        clues = [(cell, symbol_at(solution, cell)) for cell in given]
        puzzle = replace(puzzle, grid=with_symbols(puzzle.grid, clues))
        others = [grid for grid in solve(puzzle).solutions if grid != solution]
        if not others:
            return puzzle, solution
        given = [random.choice(differing_cells(solution, others[0]))]


def part_played(random, puzzle, solution, mistake=False):
    """The puzzle with a player's marks, shaped as a game would, and any wrong one's cell."""
    water, ships = (
        random.uniform(0.15, 0.95),
        random.choice([0, random.uniform(0.15, 0.7)] * 2 + [0.5]),
    )
    truth = {c: symbol_at(solution, c) for c in puzzle.cells() if c not in puzzle.givens()}
    marks = {
        cell: "~" if symbol == "~" else "*"
        for cell, symbol in truth.items()
        if random.random() < (water if symbol == "~" else ships)
    }
    wrong = None
    if mistake:
        afloat = random.random() < 0.6
        wrong = random.choice([cell for cell in truth if (truth[cell] != "~") == afloat])
        marks[wrong] = "~" if afloat else "*"
    shown = with_symbols(puzzle.grid, marks.items())
    shown = shaped(shown) if random.random() < 0.7 else shown
    blank = ("." * puzzle.width,) * puzzle.height
    return replace(
        puzzle, marks=with_symbols(blank, ((c, symbol_at(shown, c)) for c in marks))
    ), wrong
