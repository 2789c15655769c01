"""Read puzzles as people have them, and write them for other programs."""

from fathom_asp.formats.entry import Inexpressible
from fathom_asp.formats.fleet_text import parse_fleet
from fathom_asp.formats.json import puzzle_from_json
from fathom_asp.formats.loading import decode, load
from fathom_asp.formats.registry import WRITABLE
from fathom_asp.formats.writing import write_puzzles

__all__ = [
    "WRITABLE",
    "Inexpressible",
    "decode",
    "load",
    "parse_fleet",
    "puzzle_from_json",
    "write_puzzles",
]
