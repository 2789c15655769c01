"""Small positions, and what is said of a deduction in one."""

from fathom_asp import Puzzle
from fathom_asp.model.names import parse_berth
from fathom_asp.model.position import Frame
from fathom_asp.proofs.narration import narrate
from tests.proofs.samples import told


def frame_of(fleet, *grid, rows=(), cols=()):
    """`rows` and `cols` are the tallies that are shown, by their numbers."""
    shown = [
        tuple(map(dict(own).get, range(1, size + 1)))
        for own, size in ((rows, len(grid)), (cols, len(grid[0])))
    ]
    return Frame(Puzzle(*shown, fleet, grid))


def at(frame, *names):
    return [frame.bits_of(parse_berth(name, frame.puzzle)) for name in names]


def said(frame, *deductions):
    return " ".join(step.text for step in narrate(told(frame.start, *deductions)))
