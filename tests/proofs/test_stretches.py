"""What a line with no filling is said to get is held against every way to mark it."""

import random
import re
from itertools import product

from fathom_asp import Line, Puzzle
from fathom_asp.model.position import Frame
from fathom_asp.proofs.reasons.stretches import falling_short
from tests.proofs.reader import NUMBERS


def most_in(cells, first, barred):
    """By trying all; `first` is the column of the first cell, and no ship is over 3."""
    counts = []
    for marks in product(*("*" if cell == "*" else "*~" for cell in cells)):
        runs = {(first + r.start(), len(r[0])) for r in re.finditer(r"\*+", "".join(marks))}
        if not runs & barred and all(length <= 3 for _, length in runs):
            counts.append(marks.count("*"))
    return max(counts, default=-99)


def test_each_stretch_gets_exactly_what_is_said_and_together_too_little():
    dice, said = random.Random(0), 0
    for _ in range(400):
        row, tally = "".join(dice.choices("~*.", (2, 1, 7), k=9)), dice.randint(3, 7)
        barred = {(dice.randint(1, 7), dice.randint(1, 3)) for _ in range(4)}
        fleet = (3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1)
        frame = Frame(Puzzle((tally,) + (None,) * 8, (None,) * 9, fleet, (row,) + ("." * 9,) * 8))
        runs = [frame.cells((1, col + n) for n in range(length)) for col, length in barred]
        text = falling_short(frame.start, Line(False, 1), runs)
        stretches = {own.start() + 1: own[0] for own in re.finditer("[*.]+", row)}
        rooms = {first: most_in(own, first, barred) for first, own in stretches.items()}
        tight = {first: most for first, most in rooms.items() if most < len(stretches[first])}
        some, _, none = text.partition("nothing")
        named = {int(col): NUMBERS[most] for most, col in re.findall(r"(\w+) of c(\d)", some)}
        named |= dict.fromkeys(map(int, re.findall(r"c(\d)", none)), 0)
        assert named == (tight if 0 <= sum(rooms.values()) < tally else {}), (row, barred)
        said += bool(named)
    assert said > 50
