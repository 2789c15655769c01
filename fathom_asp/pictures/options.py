"""Ranked alternatives. A cost is minus the logarithm of a chance, counted from the likeliest."""

from collections.abc import Mapping
from typing import TypeVar

Value = TypeVar("Value")

FARTHEST = 9.0
"""What costs more is never read, however well it would fit."""
DOUBTFUL = 2.5
"""A place is in doubt if its second reading costs less than this."""


def ranked(costs: Mapping[Value, float]) -> dict[Value, float]:
    """The likeliest few, best first."""
    best = sorted(costs.items(), key=lambda option: option[1])[:4]
    least = best[0][1]
    return {value: float(cost - least) for value, cost in best if cost - least < FARTHEST}
