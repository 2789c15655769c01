"""Replay a proof's steps, then hold each result that it states against the chart reached."""

from collections.abc import Mapping
from typing import Any

from . import fields as read
from .chart import JOINS, Chart, Finds, Square, moved
from .claims import Assertion, Reached, Rejected, Worksheet, require
from .fields import Malformed, field, items

MOST_CLAIMS = 40
MOST_DEPTH = 50
_LEVELS = ("basic", "placement", "expert", "cases")
_STATUSES = ("solved", "stuck", "multiple", "none", "timeout", "hint", "mistake")

Json = dict[str, Any]


class Replay:
    def __init__(self) -> None:
        self.place: str | None = None
        self.effort = 0
        self.unchecked: list[tuple[str | None, str]] = []
        self.not_shown: list[str] = []
        self._levels: tuple[str, ...] = _LEVELS

    def start(self, proof: Json) -> Chart:
        sheet = read.read_sheet(proof)
        given = Chart(sheet).marked(_cells_of(sheet.givens))
        start = given.marked(marks := read.read_marks(sheet, field(proof, "start", dict, {})))
        require(not marks.one_of, "it starts from a list of places")
        require(not start.ship & start.water, "it starts with a cell marked ship and water")
        if start != given or "pieces" in proof.get("start", ()):
            self.not_shown.append("that the marks which it starts from are right")
        return start

    def whole(self, proof: Json, start: Chart) -> None:
        status = field(proof, "status", str)
        require(status in _STATUSES, "its status is unknown")
        level = field(proof, "level", str, _LEVELS[-1])
        require(level in _LEVELS, "its level is unknown")
        self._levels = _LEVELS[: _LEVELS.index(level) + 1]
        field(proof, "steps", list)
        chart, refuted = self.steps(proof, start, "", {})
        self.place = None
        if "claims" in proof:
            refuted = self._claims(proof, chart, {}).impossible or refuted
        elif status == "none" and not proof["steps"]:
            self.unchecked.append((None, "the cause has no claims"))
            refuted = True
        require(refuted == (status == "none"), "the steps do not bear out the status")
        self.pictures(proof, chart)
        if status == "mistake" or items(proof, "mistakes", list) or items(proof, "clash", list):
            self.unchecked.append((None, "that marks are wrong is found by search, with no proof"))
        elif "why" in proof or "why_not" in proof:
            self._answer(proof, chart)
        elif status == "solved" or not (chart.blank or status in ("none", "timeout")):
            require(not chart.blank, "some cells are not settled")
            require(status in ("solved", "hint"), "every cell is settled")
            require(chart.is_solution, "the result breaks the puzzle's rules")
        unsettled = status in ("stuck", "timeout", "hint") and bool(chart.blank)
        self.not_shown += ["that there is a solution"] * (unsettled and "solutions" not in proof)
        self.not_shown += ["that nothing more follows"] * (status in ("stuck", "multiple"))
        self.not_shown += ["what it says of the argument that it follows"] * ("plan" in proof)

    def pictures(self, proof: Json, chart: Chart) -> None:
        """The grid, the open berths and the solutions, wherever the proof gives them."""
        sheet = chart.sheet
        if "grid" in proof:
            symbols = read.read_grid(field(proof, "grid", list), sheet.height, sheet.width)
            require(_cells_of(symbols)[:2] == (chart.ship, chart.water), "the grid differs")
            require(_is_drawn_right(symbols, chart), "the grid shows a wrong piece")
        if "berths" in proof:
            listed = {read.read_berth(sheet, ends) for ends in items(proof, "berths", list)}
            require(listed == chart.berths(sheet.lengths), "its berths are not the open ones")
        grids = items(proof, "solutions", list)
        grids += [field(proof, "solution", list)] if "solution" in proof else []
        solutions = {drawn_solution(chart, grid).ship for grid in grids}
        require(len(solutions) > 1 or proof["status"] != "multiple", "two solutions are not shown")
        require(len(solutions) < 2 or proof["status"] != "solved", "the puzzle has two solutions")

    def _answer(self, proof: Json, chart: Chart) -> None:
        """A cell may be settled in a puzzle with no solution, so `solved` must also show one."""
        answered = True
        if "why" in proof:
            answered = chart.blank.isdisjoint(read.read_cells(chart.sheet, [proof["why"]]))
        if "why_not" in proof:
            berth = read.read_berth(chart.sheet, field(proof, "why_not", list))
            answered = answered and (chart.closed(berth) or berth in chart.finished)
        if proof["status"] == "solved":
            require(answered, "the question is not answered")
            self.not_shown.append("that there is only one solution")
            if "solution" not in proof:
                self.unchecked.append((None, "it does not show that there is a solution"))

    def steps(
        self, holder: Json, chart: Chart, path: str, earlier: Mapping[int, Reached], depth: int = 0
    ) -> tuple[Chart, bool]:
        """The chart after a proof's or a case's steps, and whether they end in a contradiction."""
        if depth > MOST_DEPTH:
            raise Malformed(f"cases nest more than {MOST_DEPTH} deep")
        refuted, earlier = False, dict(earlier)
        for number, step in enumerate(items(holder, "steps", dict), 1):
            self.place = f"{path}{step.get('label', number)}"
            require(not refuted, "it comes after a contradiction")
            least = "cases" if step.get("cases") else "basic"
            allowed = self._levels[_LEVELS.index(least) :]
            require(step.get("level", least) in allowed, "its level does not suit it or the proof")
            refuted = field(step, "technique", str) == "contradiction"
            stated = read.read_marks(chart.sheet, step)._replace(impossible=refuted)
            self._step(step, stated, chart, earlier, depth)
            chart = chart if refuted else chart.marked(stated)
            both = chart.ship & chart.water & (stated.ship | stated.water)
            require(not both, "it marks a cell ship and water")
        return chart, refuted

    def _step(
        self, step: Json, stated: Finds, chart: Chart, earlier: dict[int, Reached], depth: int
    ) -> None:
        place, work = self.place, self._claims(step, chart, earlier)
        cases = items(step, "cases", dict, read.MOST_LISTED)
        for number, case in enumerate(cases, 1):
            supposed = read.read_marks(chart.sheet, field(case, "suppose", dict))
            inner = chart.marked(supposed)
            end, refuted = self.steps(case, inner, f"{place}/{number}.", earlier, depth + 1)
            self.place = place
            require(field(case, "refuted", bool) == refuted, f"case {number} does not end so")
            work.cases.append((supposed, None if refuted else end))
            if "line" in case:
                earlier[field(case, "line", int)] = work.cases[-1]
        if cases:
            work.make(Assertion("so", stated))
        elif step.get("claims"):
            work.conclude(stated, Finds())
        else:
            self.unchecked.append((place, "it has no claims"))

    def _claims(self, holder: Json, chart: Chart, earlier: Mapping[int, Reached]) -> Worksheet:
        claims, work = items(holder, "claims", dict), Worksheet(chart, earlier)
        self.effort = max(self.effort, len(claims))
        require(len(claims) <= MOST_CLAIMS, f"it has more than {MOST_CLAIMS} claims")
        for number, claim in enumerate(claims, 1):
            try:
                work.make(read.read_claim(chart.sheet, claim))
            except (Rejected, Malformed) as fault:
                raise type(fault)(f"claim {number}: {fault}") from None
        return work


def drawn_solution(chart: Chart, grid: list[Any]) -> Chart:
    """The chart filled in as a grid shows. That must be a solution."""
    symbols = read.read_grid(grid, chart.sheet.height, chart.sheet.width)
    solution = chart.marked(_cells_of(symbols))
    right = symbols.keys() == chart.sheet.cells and _is_drawn_right(symbols, solution)
    require(right and solution.is_solution, "a solution breaks the rules or the marks")
    return solution


def _cells_of(symbols: dict[Square, str]) -> Finds:
    water = frozenset(cell for cell, symbol in symbols.items() if symbol == "~")
    return Finds(frozenset(symbols) - water, water)


def _is_drawn_right(symbols: dict[Square, str], chart: Chart) -> bool:
    """Whether each shaped piece is given, or is the one that its neighbours show it to be."""

    def shown(cell: Square, way: list[Square]) -> bool:
        ends = [(-down, -across) for down, across in way] or [(0, 1), (1, 0), (0, -1), (-1, 0)]
        joined, afloat = moved([cell], way), chart.ship | chart.blank
        return joined <= chart.ship and afloat.isdisjoint(moved([cell], ends) - joined)

    return all(
        symbol in ("~", "*", chart.sheet.givens.get(cell))
        or any(shown(cell, way) for way in JOINS.get(symbol, ()))
        for cell, symbol in symbols.items()
    )
