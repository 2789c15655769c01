"""The puzzles that ship with fathom-asp."""

from fathom_asp.model.puzzle import Puzzle
from fathom_asp.sources.reading import read_entries
from fathom_asp.system.installation import data_files, data_text


def bundled_puzzles() -> dict[str, Puzzle]:
    """Each puzzle under its file's name, less the ending, in the order of those names."""
    return {
        name.removeprefix("puzzles/").removesuffix(".txt"): entry
        for name in data_files("puzzles", ".txt")
        for entry in read_entries(data_text(name), name)
        if isinstance(entry, Puzzle)
    }
