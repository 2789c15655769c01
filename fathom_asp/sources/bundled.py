"""The puzzles that ship with fathom-asp."""

from fathom_asp.model.puzzle import Puzzle
from fathom_asp.sources.reading import read_entries
from fathom_asp.system.installation import data_dir


def bundled_puzzles() -> dict[str, Puzzle]:
    """Each puzzle under its file's name, less the ending, in the order of those names."""
    return {
        path.stem: entry
        for path in sorted(data_dir("puzzles").glob("*.txt"))
        for entry in read_entries(path.read_bytes(), path.name)
        if isinstance(entry, Puzzle)
    }
