"""Small puzzles for the aide. Those named after a level need exactly that level."""

from fathom_asp.sources.reading import read_entries

PLACEMENT_TEXT = """fleet: 3 2 2 1 1 1
. . . . . .  1
. . . . . .  2
. . . . . .  2
. . . . . .  1
. . . . . .  2
. o . . . .  2
2 2 0 4 1 1
"""

# Two solutions, one on each diagonal.
OPEN_TEXT = """fleet: 1 1
. . .  1
. . .  0
. . .  1
1 0 1
"""

CASES_TEXT = """fleet: 3 2 2 1 1 1
. . . . . .  1
. . . . . .  ?
. . . . . .  1
. . . . . .  4
. . . . . .  1
. . . . . .  2
? 1 1 3 1 2
"""


def read(text):
    [puzzle] = read_entries(text, "test")
    return puzzle


PLACEMENT, OPEN, CASES = map(read, (PLACEMENT_TEXT, OPEN_TEXT, CASES_TEXT))
PLACEMENT_SOLUTION = ("o~~~~~", "~~~<>~", "<>~~~~", "~~~^~~", "~~~#~o", "~o~v~~")
