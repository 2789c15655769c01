"""Check a review: each statement against its steps, or against the solution in which it fails."""

from typing import Any, NamedTuple

from .chart import Chart, Finds
from .claims import Reached, require
from .fields import field, items, read_marks
from .steps import MOST_DEPTH, Json, Replay, drawn_solution

_STATUSES = ("complete", "incomplete", "broken", "timeout")


class _Scope(NamedTuple):
    """The whole argument, or the block of one supposition. Its chart is None once it fails."""

    line: int
    supposed: Finds
    chart: Chart | None
    cases: dict[int, Reached]


def check_review(replay: Replay, review: Json, start: Chart) -> None:
    """Raises Rejected or Malformed."""
    scopes, first_lines = [_Scope(0, Finds(), start, {})], dict[str, int]()
    reached = start
    for statement in items(review, "statements", dict):
        line, verdict = field(statement, "line", int), field(statement, "verdict", str)
        replay.place, depth = f"line {line}", field(statement, "depth", int)
        require(0 <= depth < min(len(scopes), MOST_DEPTH), "it is under no supposition so deep")
        _close(scopes, depth)
        fields, scope = field(statement, "says", dict), scopes[-1]
        impossible = field(fields, "impossible", bool, False)
        says = read_marks(start.sheet, fields)._replace(impossible=impossible)
        require(verdict in ("follows", "leap") or not statement.get("steps"), "it has stray steps")
        require(verdict != "follows" or _is_direct(statement), "it takes cases, so it is a leap")
        if verdict == "supposed":
            require(not impossible, "it supposes the impossible")
            scopes.append(_Scope(line, says, _with(scope.chart, says), dict(scope.cases)))
        elif verdict == "wrong":
            solution = drawn_solution(start, field(statement, "solution", list))
            supposed = all(solution.shows(outer.supposed) for outer in scopes)
            require(supposed and not solution.shows(says), "it does not fail in its solution")
        elif verdict == "unjudged":
            replay.unchecked.append((replay.place, "it was not judged"))
        else:
            require(verdict in ("follows", "leap"), "its verdict is unknown")
            scopes[-1] = scope._replace(chart=_after(replay, statement, says, scope))
        first_lines.setdefault(verdict, line)
        reached = scopes[0].chart or reached
    _close(scopes, 0)
    replay.not_shown += ["that a leap has no shorter bridge"] * ("leap" in first_lines)
    _ending(replay, review, scopes[0], reached, first_lines.get("wrong"))


def _is_direct(holder: Json) -> bool:
    return not any(step.get("cases") for step in items(holder, "steps", dict))


def _with(chart: Chart | None, finds: Finds) -> Chart | None:
    chart = chart and chart.marked(finds)
    return None if finds.impossible or (chart and chart.ship & chart.water) else chart


def _close(scopes: list[_Scope], depth: int) -> None:
    while scopes[depth + 1 :]:
        line, supposed, chart, _ = scopes.pop()
        scopes[-1].cases[line] = supposed, chart


def _after(replay: Replay, statement: dict[str, Any], says: Finds, scope: _Scope) -> Chart | None:
    """Only what the statement says stays on the chart."""
    place = replay.place
    if scope.chart is None:
        require(not statement.get("steps"), "it comes after a contradiction")
        return None
    end, refuted = replay.steps(statement, scope.chart, f"{place}/", scope.cases)
    replay.place = place
    require(refuted or end.shows(says), "its steps do not give what it says")
    return _with(scope.chart, says)


def _ending(replay: Replay, review: Json, scope: _Scope, end: Chart, breaks_at: int | None) -> None:
    """`end` is the chart of the statements, up to any that refutes the puzzle."""
    replay.place, status = None, field(review, "status", str)
    broken = breaks_at is not None
    require(status in _STATUSES and (status == "broken") == broken, "its status does not suit it")
    require(review.get("breaks_at", breaks_at) == breaks_at, "it breaks at another line")
    refuted = scope.chart is None
    require(review.get("refuted", refuted) is refuted, "it misstates whether it refutes the puzzle")
    require(_is_direct(review), "its own steps take cases")
    end, _ = replay.steps(review, end, "the end/", scope.cases)
    replay.place = None
    replay.pictures(review, end)
    still_open: Json = {"cells": 0, "ships": []}
    if not refuted:
        require(status != "complete" or end.is_solution, "the puzzle is not finished")
        still_open = {"cells": len(end.blank), "ships": sorted(end.left.elements(), reverse=True)}
    stated = field(review, "open", dict, {})
    for key, true in still_open.items():
        require(stated.get(key, true) == true, "it misstates what is still open")
