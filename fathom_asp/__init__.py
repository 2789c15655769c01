"""Explain, solve and set Solitaire Battleships puzzles.

    >>> puzzle = read("puzzles/01-harbour.txt")
    >>> for step in explain(puzzle).steps:
    ...     print(step.label, step.name, step.text)

The names in `__all__` are the public API. Everything in the subpackages may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fathom_asp.aide import Aide
    from fathom_asp.engine.search import SearchResult, solve
    from fathom_asp.model.errors import FathomError, InputError, OutOfTime
    from fathom_asp.model.geometry import Berth, Cell
    from fathom_asp.model.puzzle import Puzzle
    from fathom_asp.proofs.explaining import explain
    from fathom_asp.proofs.explanation import Case, Explanation, Step
    from fathom_asp.reading import parse, read, read_all
    from fathom_asp.setter.checking import check
    from fathom_asp.setter.generating import generate
    from fathom_asp.setter.rating import rate

__all__ = [
    "Aide",
    "Berth",
    "Case",
    "Cell",
    "Explanation",
    "FathomError",
    "InputError",
    "OutOfTime",
    "Puzzle",
    "SearchResult",
    "Step",
    "check",
    "explain",
    "generate",
    "parse",
    "rate",
    "read",
    "read_all",
    "solve",
]

# Imported on first use, so that each command starts with only what it needs.
_HOMES = {
    "aide": ("Aide",),
    "engine.search": ("SearchResult", "solve"),
    "model.errors": ("FathomError", "InputError", "OutOfTime"),
    "model.geometry": ("Berth", "Cell"),
    "model.puzzle": ("Puzzle",),
    "proofs.explaining": ("explain",),
    "proofs.explanation": ("Case", "Explanation", "Step"),
    "reading": ("parse", "read", "read_all"),
    "setter.checking": ("check",),
    "setter.generating": ("generate",),
    "setter.rating": ("rate",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
