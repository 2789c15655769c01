"""What the page can ask of a game, each as a function from a request's JSON to its answer's."""

from collections.abc import Callable

from fathom_asp.aide import Aide, Argument, Board, Hint, Statement
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import UNKNOWN, Grid, with_symbols
from fathom_asp.proofs.explanation import ends
from fathom_asp.rendering.look import MARKED, PENCILLED, SUPPOSED
from fathom_asp.web.frames import Film, Json, explanation_frames, picture, puzzle_json
from fathom_asp.web.messages import for_the_page
from fathom_asp.web.reviews import review_json


def state(aide: Aide) -> Json:
    """All that the page shows of a game, and the saved game that it keeps."""
    board = aide.board
    blank = (UNKNOWN * aide.puzzle.width,) * aide.puzzle.height
    return {
        "puzzle": puzzle_json(aide.puzzle),
        **picture(aide.puzzle, board.grid, _origins(board)),
        "fresh": sorted(board.fresh),
        "statements": list(map(_statement, board.statements)),
        "followed": _argument(aide, board.followed),
        "contradiction": board.contradiction and _argument(aide, board.contradiction),
        "solved": board.solved,
        "waiting": board.waiting,
        "interrupted": board.interrupted,
        "trials": board.trials,
        "depths": with_symbols(blank, ((cell, str(n)) for cell, n in board.pencil.items())),
        "opposite": board.opposite and _statement(board.opposite),
        "canUndo": aide.can_undo,
        "canRedo": aide.can_redo,
        "saved": aide.to_json(),
    }


def _origins(board: Board) -> dict[Cell, str]:
    pencil = {cell: SUPPOSED if cell in board.marks else PENCILLED for cell in board.pencil}
    return dict.fromkeys(board.marks, MARKED) | pencil


def _film(aide: Aide, start: Grid) -> Film:
    board = aide.board
    ink = (board.marks | board.derived).difference(board.pencil) if board.trials else None
    return Film(aide.puzzle, start, _origins(board), ink)


def _statement(statement: Statement) -> Json:
    return {"text": str(statement), "cells": statement.cells}


def _argument(aide: Aide, argument: Argument) -> Json:
    return {
        "text": for_the_page(argument.text),
        "frames": _film(aide, argument.start).frames(argument.steps),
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


def _hint(aide: Aide, hint: Hint) -> Json:
    return {
        "status": hint.status,
        "rungs": list(map(for_the_page, hint.rungs)),
        "where": hint.where.to_json(),
        "frames": _film(aide, aide.board.grid).frames(hint.steps),
        "ship": hint.ship,
        "water": hint.water,
        "cells": hint.mistakes + hint.clash,
    }


def _check(aide: Aide, _request: Json) -> Json:
    verdict = aide.check()
    cells = verdict.mistakes + verdict.clash
    rungs = [for_the_page(verdict.text), verdict.detail]
    return {"status": verdict.status, "rungs": rungs, "cells": cells}


def _options(aide: Aide, _request: Json) -> Json:
    return {"pieces": list(aide.pieces().values()), "homes": ends(aide.homes())}


def _warm_up(aide: Aide, _request: Json) -> Json:
    aide.warm_up()
    return {}


def _walkthrough(aide: Aide, _request: Json) -> Json:
    explanation = aide.walkthrough()
    frames = explanation_frames(aide.puzzle, explanation)
    return {"frames": frames, "whole": explanation.status != "timeout"}


def _review(aide: Aide, request: Json) -> Json:
    argument = _text(request, "argument") if "argument" in request else None
    return review_json(aide.puzzle, aide.review(argument))


ACTIONS: dict[str, Callable[[Aide, Json], Json]] = {
    "say": _changing(lambda aide, request: aide.say(_text(request, "text"))),
    "undo": _changing(lambda aide, _: aide.undo()),
    "redo": _changing(lambda aide, _: aide.redo()),
    "try": _changing(lambda aide, _: aide.start_trial()),
    "keep": _changing(lambda aide, _: aide.keep_trial()),
    "rub-out": _changing(lambda aide, _: aide.rub_out_trial()),
    "opposite": _changing(lambda aide, _: aide.take_opposite()),
    "level": _changing(_set_level),
    "rewind": _rewind,
    "warm-up": _warm_up,
    "hint": lambda aide, _: _hint(aide, aide.hint()),
    "hints": lambda aide, _: {"hints": [_hint(aide, hint) for hint in aide.hints()]},
    "check": _check,
    "options": _options,
    "why": lambda aide, request: _argument(aide, aide.why(_text(request, "cell"))),
    "why-not": lambda aide, request: _argument(aide, aide.why_not(_text(request, "berth"))),
    "walkthrough": _walkthrough,
    "review": _review,
}
