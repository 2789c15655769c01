"""Puzzles to draw."""

from fathom_asp.model.puzzle import Puzzle

HARBOUR = Puzzle(
    rows=(3, 1, 3, 1, 2, 0),
    cols=(1, 2, 1, 2, 3, 1),
    fleet=(3, 2, 2, 1, 1, 1),
    grid=("......",) * 4 + ("..o.o.", "......"),
    title="Harbour",
)
ANSWER = ("~^~<>~", "~v~~~~", "~~~<#>", "o~~~~~", "~~o~o~", "~~~~~~")

EVERY_GIVEN = Puzzle((12, None), (None, 0, 1, 10, 1, 1, 1, 1), (2, 1), ("~*o#<>^v", "........"))


def blank(height, width, fleet=(4, 3, 3, 2, 2, 2, 1, 1, 1, 1), **names):
    return Puzzle((10,) * height, (11,) * width, fleet, ("." * width,) * height, **names)


AWKWARD = [
    HARBOUR,
    EVERY_GIVEN,
    blank(1, 1, fleet=(1,)),
    blank(1, 50),
    blank(50, 1),
    blank(50, 50, fleet=(1,) * 2500),
    blank(6, 6, fleet=tuple(range(1, 51)) * 3),
    blank(10, 10, title="W" * 5000, author="long name " * 99),
]
