"""Where the page's puzzles come from. Each is handed over as a saved game."""

import random
from dataclasses import replace
from functools import cache
from html import escape
from typing import Any

from fathom_asp import formats
from fathom_asp.aide import Aide
from fathom_asp.aide.saving import saved_game
from fathom_asp.engine.rulebook import SUPPOSITIONS, Rulebook, standard_rulebook
from fathom_asp.formats.entry import Unread
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import LEVELS, Level
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.generating import generate
from fathom_asp.setter.rating import level_needed
from fathom_asp.setter.techniques import crux_keys
from fathom_asp.sources.bundled import bundled_puzzles
from fathom_asp.sources.reading import read_entries
from fathom_asp.web.frames import Json
from fathom_asp.web.messages import error_text, for_the_page

MAX_LISTED = 500


def new_game(puzzle: Puzzle, level: str) -> Json:
    return Aide(puzzle, level).to_json()


@cache
def bundled_games() -> list[Json]:
    return [new_game(puzzle, "basic") for puzzle in bundled_puzzles().values()]


def crux_options(rulebook: Rulebook | None) -> str:
    """HTML for the list of cruxes. The page shows those of the level that is chosen."""
    book = standard_rulebook() if rulebook is None else rulebook
    names = {technique.key: technique.name for technique in (*book, *SUPPOSITIONS.values())}
    return "".join(
        f'<option value="{escape(key)}" data-level="{level}">{escape(names[key])}</option>'
        for key, level in crux_keys(book).items()
    )


def made_to_order(wish: Json, deadline: Deadline, rulebook: Rulebook | None) -> Json:
    """A new puzzle of a `size` and a `level`, in a game that applies `rules`.

    It may also wish for a `crux`, a `score` and `max_words`, as `generate` takes them.
    """
    size, level = wish.get("size"), wish.get("level")
    path = {key: wish.get(key) for key in ("crux", "score", "max_words")}
    if not isinstance(size, list) or len(size) != 2 or level not in LEVELS:
        raise InputError('the request needs a "size", as [rows, columns], and a "level"')
    return _generated(wish, level, size=tuple(size), time_limit=deadline, rulebook=rulebook, **path)


def another_like(puzzle: Puzzle, wish: Json, deadline: Deadline, rulebook: Rulebook | None) -> Json:
    """A new puzzle of the same size, fleet and level."""
    level = level_needed(puzzle, deadline, rulebook) or "basic"
    size = puzzle.height, puzzle.width
    return _generated(
        wish, level, size=size, fleet=puzzle.fleet, time_limit=deadline, rulebook=rulebook
    )


def _generated(wish: Json, level: Level, **order: Any) -> Json:
    seed = random.randrange(100_000)
    puzzle = generate(level=level, seed=seed, **order)
    titled = replace(puzzle, title=f"{level.capitalize()} no. {seed}")
    return new_game(titled, wish.get("rules", "basic"))


def games_in(data: bytes, source: str, fleet: str, level: str, deadline: Deadline) -> Json:
    """The games in pasted text or a file's content, which is never taken for a path."""
    if saved := saved_game(data):
        return {"games": [Aide.from_json(saved).to_json()], "notes": []}
    games: list[Json] = []
    notes: list[str] = []
    unread: InputError | None = None
    lengths = formats.parse_fleet(fleet) if fleet.strip() else None
    for entry in read_entries(data, source, default_fleet=lengths, note=notes.append):
        deadline.check()
        if isinstance(entry, InputError):
            unread = unread or entry
        elif len(games) == MAX_LISTED:
            notes.insert(0, f"Only the first {MAX_LISTED} puzzles are listed.")
            break
        else:
            games.append(new_game(entry, level))
    notes.sort(key=lambda note: isinstance(note, Unread))  # Few are shown, so guesses go first.
    if unread and not games:
        raise unread
    if unread:
        notes.insert(0, f"Not everything could be read. {error_text(unread)}")
    return {"games": games, "notes": list(map(for_the_page, notes[:3]))}
