"""Plan a graded set: how many puzzles of each level, and a different crux for each."""

from collections.abc import Iterator
from itertools import chain, cycle, islice, repeat
from random import Random

from fathom_asp.engine.rulebook import NESTED_TRIAL
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.position import Frame
from fathom_asp.setter.cores import cores_for, settings
from fathom_asp.setter.orders import Order
from fathom_asp.setter.techniques import crux_keys

_SHARES: dict[Level, int] = {"basic": 1, "placement": 2, "expert": 2, "cases": 1}
_SMALL_CORE = 45
"""A crux among more open cells is slow to set, and hard for a reader to spot."""
_FEWEST_CORES = 3
"""With fewer that fit the board, a technique is too likely not to be made in time."""


def graded(order: Order, hardest: Level, count: int, seed: int) -> list[tuple[Level, str | None]]:
    """A level and a crux for each puzzle, from the order's level up to the hardest."""
    levels = LEVELS[level_rank(order.level) : level_rank(hardest) + 1]
    if not levels:
        raise InputError(f"the easiest level, {order.level}, is above the hardest, {hardest}")
    ladder = [level for level in levels for _ in range(_SHARES[level])]
    random = Random(seed)
    turns = {level: _in_turn(_cruxes(order, level, random)) for level in levels}
    rungs = (ladder[(2 * n + 1) * len(ladder) // (2 * count)] for n in range(count))
    return [(level, next(turns[level])) for level in rungs]


def _in_turn(cruxes: list[str | None]) -> Iterator[str | None]:
    """A board with room for just one crux would give the same puzzle again, rearranged."""
    return cycle(cruxes) if cruxes[1:] else chain(cruxes, repeat(None))


def _cruxes(order: Order, level: Level, random: Random) -> list[str | None]:
    frame = Frame(order.blank)

    def is_ready(key: str) -> bool:
        cores = cores_for([key], order.blank, order.most_hidden)
        small = (core for core in cores if len(core.cells) <= _SMALL_CORE)
        fitting = (core for core in small if any(settings(core, frame, random)))
        return len([*islice(fitting, _FEWEST_CORES)]) == _FEWEST_CORES

    keys = [key for key, own in crux_keys(order.rulebook).items() if own == level]
    ready: list[str | None] = [key for key in keys if key != NESTED_TRIAL.key and is_ready(key)]
    return random.sample(ready, len(ready)) + [None] * (level == "basic")
