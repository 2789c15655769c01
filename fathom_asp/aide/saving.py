"""A game as JSON. It is a puzzle's JSON with more keys, so every command can read it."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fathom_asp.aide.history import OFF, History, Pencil, setting_named
from fathom_asp.aide.parsing import parse_turn
from fathom_asp.formats import decode, puzzle_from_json
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import UNKNOWN, with_symbols

FORMAT = "fathom-asp game"
VERSIONS = (1, 2)
_PENCIL = {turn.value: turn for turn in Pencil}


def to_json(history: History) -> dict[str, Any]:
    """The game in the oldest version that can hold it, which older programs may then read."""
    puzzle, givens = history.puzzle, history.puzzle.givens()
    marks = [mark for mark in history.ink().items() if mark[0] not in givens]
    blank = (UNKNOWN * puzzle.width,) * puzzle.height
    return {
        "format": FORMAT,
        "version": 2 if history.level == "bookkeeping" or Pencil.TRY in history.turns else 1,
        **replace(puzzle, marks=with_symbols(blank, marks) if marks else None).to_json(),
        "level": history.level or OFF,
        "turns": [
            turn.value if isinstance(turn, Pencil) else "; ".join(map(str, turn))
            for turn in history.turns
        ],
        "undone": history.undone,
    }


def from_json(fields: object) -> History:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f'this is not a saved game: its "format" is not "{FORMAT}"')
    if fields.get("version") not in VERSIONS:
        raise InputError(
            f"this game was saved in format version {str(fields.get('version'))[:20]}, "
            f"and this fathom-asp reads versions up to {VERSIONS[-1]}"
        )
    turns, undone = fields.get("turns"), fields.get("undone", 0)
    if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
        raise InputError('"turns" must be a list of statements')
    if type(undone) is not int or not 0 <= undone <= len(turns):
        raise InputError(f'"undone" must be a whole number from 0 to {len(turns)}')
    puzzle = replace(puzzle_from_json(fields), marks=None)
    history = History(puzzle, setting_named(fields.get("level", "basic")))
    played, undone = len(turns) - undone, 0
    for number, text in enumerate(turns, 1):
        try:
            said = parse_turn(text, puzzle) if text and text not in _PENCIL else ()
            # Some games hold a turn that only repeats a given, or is empty for that reason.
            if turn := _PENCIL.get(text) or history.off_the_givens(said):
                history.play(turn)
                undone += number > played
        except InputError as error:
            raise InputError(f"turn {number}: {error.cause}") from None
    history.undone = undone
    return history


def json_in(data: bytes) -> object:
    """The content of a file that is meant to be a saved game."""
    text = decode(data)
    if not text.lstrip().startswith("{"):
        raise InputError("this is not a saved game, which is a JSON object")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(cause, line=error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("this JSON is too deep, or holds too long a number") from None


def saved_game(data: bytes) -> dict[str, Any] | None:
    """The JSON object, if the data is a saved game rather than a puzzle."""
    with suppress(InputError):  # Whatever is wrong, the reader of puzzles will name it.
        if FORMAT in decode(data):
            fields = json_in(data)
            return fields if isinstance(fields, dict) and fields.get("format") == FORMAT else None
    return None
