"""What the editor can ask of a puzzle, each as a function from a request's JSON to its answer's."""

from collections.abc import Callable
from contextlib import suppress

from fathom_asp import formats
from fathom_asp.aide import Aide
from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.formats import fleets
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.setter.checking import check
from fathom_asp.setter.clues import solutions_of
from fathom_asp.setter.layouts import usual_fleet
from fathom_asp.setter.rating import level_needed
from fathom_asp.web.frames import Json
from fathom_asp.web.shelf import new_game

_COUNTING_SECONDS = 5
"""The page counts solutions unasked, so it must not keep the machine busy for long."""
_MENDING_SECONDS = 10
_MOST_REPAIRS = 12


def _puzzle(request: Json) -> Puzzle:
    if not isinstance(fields := request.get("puzzle"), dict):
        raise InputError('the request needs a "puzzle"')
    return formats.puzzle_from_json(fields)


def _usual_fleet(request: Json, _deadline: Deadline) -> Json:
    """The fleet that publishers use with these tallies, or else on a board of this size."""
    puzzle = _puzzle(request)
    with suppress(InputError):
        return {"fleet": fleets.inferred(puzzle.rows, puzzle.cols, notes=[])}
    return {"fleet": usual_fleet(puzzle.height, puzzle.width)}


def _count(request: Json, deadline: Deadline) -> Json:
    puzzle = _puzzle(request)
    if cause := plain_cause(puzzle):
        return {"status": "none", "cause": cause}
    try:
        solutions = solutions_of(puzzle, _Sooner(deadline, _COUNTING_SECONDS))
    except OutOfTime:
        return {"status": "timeout", "cause": None}
    return {"status": ("none", "unique", "multiple")[len(solutions)], "cause": None}


def _mend(request: Json, deadline: Deadline) -> Json:
    report = check(_puzzle(request), time_limit=_Sooner(deadline, _MENDING_SECONDS))
    repairs = report.repairs[:_MOST_REPAIRS]
    return {
        "status": report.status,
        "cause": report.cause,
        "clash": report.clash and report.clash.to_json(),
        "differences": report.differences,
        "repairs": [{**repair.to_json(), "puzzle": repair.puzzle.to_json()} for repair in repairs],
        "complete": report.complete,
    }


def level_of(request: Json, deadline: Deadline, rulebook: Rulebook | None) -> Json:
    """The level that the puzzle needs, if that is soon found."""
    with suppress(OutOfTime):
        sooner = _Sooner(deadline, _COUNTING_SECONDS)
        return {"level": level_needed(_puzzle(request), sooner, rulebook)}
    return {"level": None}


def _write(request: Json, _deadline: Deadline) -> Json:
    if (name := request.get("format")) not in ("text", "puzzlink"):
        raise InputError('the request needs a "format", text or puzzlink')
    return {"text": "".join(formats.write_puzzles([_puzzle(request)], name))}


def _play(request: Json, _deadline: Deadline) -> Json:
    """A game on the puzzle: `saved` carried over if there is one, or else a new one at `level`."""
    puzzle = _puzzle(request)
    if "saved" not in request:
        return {"saved": new_game(puzzle, request.get("level", "basic")), "lost": 0}
    old = Aide.from_json(request["saved"])
    new = old.edited(puzzle)
    saved = new.to_json()
    altered = saved["turns"] != old.to_json()["turns"]
    old.level = new.level = None
    return {"saved": saved, "lost": len(old.board.marks - new.board.marks), "altered": altered}


class _Sooner(Deadline):
    """Passes after `seconds`, or with another deadline, which Stop can cancel."""

    def __init__(self, other: Deadline, seconds: float) -> None:
        super().__init__(min(seconds, other.remaining))
        self._other = other

    @property
    def passed(self) -> bool:
        return super().passed or self._other.passed


ACTIONS: dict[str, Callable[[Json, Deadline], Json]] = {
    "fleet": _usual_fleet,
    "count": _count,
    "mend": _mend,
    "write": _write,
    "play": _play,
}
