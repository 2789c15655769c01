"""The levels of reasoning, easiest first."""

from typing import Literal

from fathom_asp.model.errors import InputError

Level = Literal["basic", "placement", "expert", "cases"]
LEVELS: tuple[Level, ...] = ("basic", "placement", "expert", "cases")


def level_rank(level: str) -> int:
    """0 for `basic` up to 3 for `cases`."""
    for rank, name in enumerate(LEVELS):
        if name == level:
            return rank
    raise InputError(f"there is no level {level!r}; choose from {', '.join(LEVELS)}")
