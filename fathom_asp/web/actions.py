"""What the page can ask of a game, each as a function from a request's JSON to its answer's."""

from collections.abc import Callable

from fathom_asp.aide import Aide, Argument, Statement
from fathom_asp.model.errors import InputError
from fathom_asp.web.frames import MARKED, Film, Json, ends, explanation_frames, picture, puzzle_json


def state(aide: Aide) -> Json:
    """All that the page shows of a game, and the saved game that it keeps."""
    board = aide.board
    return {
        "puzzle": puzzle_json(aide.puzzle),
        **picture(aide.puzzle, board.grid, dict.fromkeys(board.marks, MARKED)),
        "fresh": sorted(board.fresh),
        "statements": list(map(_statement, board.statements)),
        "followed": _argument(aide, board.followed),
        "contradiction": board.contradiction and _argument(aide, board.contradiction),
        "solved": board.solved,
        "waiting": board.waiting,
        "interrupted": board.interrupted,
        "canUndo": aide.can_undo,
        "canRedo": aide.can_redo,
        "saved": aide.to_json(),
    }


def _statement(statement: Statement) -> Json:
    return {"text": str(statement), "cells": statement.cells}


def _argument(aide: Aide, argument: Argument) -> Json:
    film = Film(aide.puzzle, argument.start, aide.board.marks)
    return {
        "text": argument.text,
        "frames": film.frames(argument.steps),
        "statements": list(map(_statement, argument.statements)),
    }


def _text(request: Json, key: str) -> str:
    if not isinstance(value := request.get(key), str):
        raise InputError(f'the request needs a string "{key}"')
    return value


def _changing(change: Callable[[Aide, Json], object]) -> Callable[[Aide, Json], Json]:
    def act(aide: Aide, request: Json) -> Json:
        change(aide, request)
        return state(aide)

    return act


def _set_level(aide: Aide, request: Json) -> None:
    aide.level = _text(request, "level")


def _rewind(aide: Aide, _request: Json) -> Json:
    return {"rewound": aide.rewind(), **state(aide)}


def _hint(aide: Aide, _request: Json) -> Json:
    hint = aide.hint()
    return {
        "status": hint.status,
        "rungs": hint.rungs,
        "where": hint.where.to_json(),
        "frames": Film(aide.puzzle, aide.board.grid, aide.board.marks).frames(hint.steps),
        "ship": hint.ship,
        "water": hint.water,
        "cells": hint.mistakes + hint.clash,
    }


def _check(aide: Aide, _request: Json) -> Json:
    verdict = aide.check()
    cells = verdict.mistakes + verdict.clash
    return {"status": verdict.status, "rungs": [verdict.text, verdict.detail], "cells": cells}


def _options(aide: Aide, _request: Json) -> Json:
    return {"pieces": list(aide.pieces().values()), "homes": ends(aide.homes())}


def _warm_up(aide: Aide, _request: Json) -> Json:
    aide.warm_up()
    return {}


def _walkthrough(aide: Aide, _request: Json) -> Json:
    explanation = aide.walkthrough()
    frames = explanation_frames(aide.puzzle, explanation)
    return {"frames": frames, "whole": explanation.status != "timeout"}


ACTIONS: dict[str, Callable[[Aide, Json], Json]] = {
    "say": _changing(lambda aide, request: aide.say(_text(request, "text"))),
    "undo": _changing(lambda aide, _: aide.undo()),
    "redo": _changing(lambda aide, _: aide.redo()),
    "level": _changing(_set_level),
    "rewind": _rewind,
    "warm-up": _warm_up,
    "hint": _hint,
    "check": _check,
    "options": _options,
    "why": lambda aide, request: _argument(aide, aide.why(_text(request, "cell"))),
    "walkthrough": _walkthrough,
}
