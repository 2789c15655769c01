"""The table of techniques. Entries are ranked in the order that they are written, easiest first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from fathom_asp.model.levels import Level

Wording = TypeVar("Wording", bound=Callable[..., str])
Lists = Literal["berths", "more"] | None


@dataclass(frozen=True)
class Technique:
    """`say` takes a Scene and the subject of the rule's Why, and returns the step's text.

    `lists` says whether it needs the open berths, or also what its own rules give as evidence.
    One step of a technique that `merges` holds many subjects, and `say` gets a list of them.
    A `routine` one is folded into the step before it. `weight` is its effort for a person.
    """

    key: str
    name: str
    level: Level
    rank: int
    weight: float
    say: Callable[..., str]
    lists: Lists
    reads_berths: bool
    merges: bool
    routine: bool
    contradiction: bool


TECHNIQUES: dict[str, Technique] = {}


def technique(
    key: str,
    name: str,
    level: Level,
    weight: float,
    *,
    lists: Lists = None,
    merges: bool = False,
    routine: bool = False,
    contradiction: bool = False,
) -> Callable[[Wording], Wording]:
    """Enter the wording of the rule whose Why is `key`, with `-` for `_`."""

    def enter(say: Wording) -> Wording:
        TECHNIQUES[key] = Technique(
            key, name, level, len(TECHNIQUES), weight, say, lists,
            lists is not None, merges, routine, contradiction,
        )  # fmt: skip
        return say

    return enter


def contradiction(
    key: str, level: Level, lists: Lists = None, weight: float = 1
) -> Callable[[Wording], Wording]:
    return technique(key, "Contradiction", level, weight, lists=lists, contradiction=True)
