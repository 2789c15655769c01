"""Replay a proof's steps, then hold each result that it states against the chart reached."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from . import fields as read
from .chart import JOINS, Chart, Finds, Square, moved
from .claims import Assertion, Rejected, Worksheet, require
from .fields import Malformed, field, items

MOST_CLAIMS = 40
MOST_DEPTH = 50
_LEVELS = ("basic", "placement", "expert", "cases")
_STATUSES = ("solved", "stuck", "multiple", "none", "timeout", "hint", "mistake")

Json = dict[str, Any]


@dataclass(frozen=True)
class Verification:
    """`step` and `cause` say what failed or went unchecked. `effort` is most claims in a step.

    `not_shown` lists what a valid proof takes for granted, or implies without proving.
    """

    status: Literal["valid", "invalid", "unchecked"]
    step: str | None = None
    cause: str | None = None
    effort: int = 0
    not_shown: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return {key: value for key, value in asdict(self).items() if value != ()}


def check_proof(proof: Json) -> Verification:
    """Check the JSON of `explain --json --detail`, or of `hint`. Raises Malformed."""
    replay = _Replay()
    try:
        for part in (proof, *items(proof, "all", dict)):
            same = all(part.get(key) == proof.get(key) for key in ("puzzle", "start"))
            require(
                same and (part is proof or "all" not in part), "a hint of `all` is out of place"
            )
            replay.whole(part)
    except Rejected as fault:
        return Verification("invalid", replay.place, str(fault), replay.effort)
    except Malformed as error:
        place = f"step {replay.place[:200]}" if replay.place else "the proof"
        raise Malformed(f"{place} is malformed: {error}") from None
    if replay.unchecked:
        return Verification("unchecked", *replay.unchecked[0], replay.effort)
    return Verification("valid", None, None, replay.effort, tuple(dict.fromkeys(replay.not_shown)))


class _Replay:
    def __init__(self) -> None:
        self.place: str | None = None
        self.effort = 0
        self.unchecked: list[tuple[str | None, str]] = []
        self.not_shown: list[str] = []

    def whole(self, proof: Json) -> None:
        sheet = read.read_sheet(proof)
        given = Chart(sheet).marked(_cells_of(sheet.givens))
        start = given.marked(read.read_marks(sheet, field(proof, "start", dict, {})))
        require(not start.ship & start.water, "it starts with a cell marked ship and water")
        if start != given or "pieces" in proof.get("start", ()):
            self.not_shown.append("that the marks which it starts from are right")
        status = field(proof, "status", str)
        require(status in _STATUSES, "its status is unknown")
        level = field(proof, "level", str, _LEVELS[-1])
        require(level in _LEVELS, "its level is unknown")
        self._levels = _LEVELS[: _LEVELS.index(level) + 1]
        field(proof, "steps", list)
        chart, refuted = self._steps(proof, start, "", 0)
        self.place = None
        if "claims" in proof:
            refuted = self._claims(proof, chart).impossible or refuted
        elif status == "none" and not proof["steps"]:
            self.unchecked.append((None, "the cause has no claims"))
            refuted = True
        require(refuted == (status == "none"), "the steps do not bear out the status")
        self._pictures(proof, chart)
        if status == "mistake" or items(proof, "mistakes", list) or items(proof, "clash", list):
            self.unchecked.append((None, "that marks are wrong is found by search, with no proof"))
        elif "why" in proof or "why_not" in proof:
            self._answer(proof, chart)
        elif status == "solved" or not (chart.blank or status in ("none", "timeout")):
            require(not chart.blank, "some cells are not settled")
            require(status in ("solved", "hint"), "every cell is settled")
            require(chart.is_solution, "the result breaks the puzzle's rules")
        self.not_shown += ["that nothing more follows"] * (status in ("stuck", "multiple"))

    def _pictures(self, proof: Json, chart: Chart) -> None:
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
        solutions = set()
        for grid in grids:
            symbols = read.read_grid(grid, sheet.height, sheet.width)
            solution = chart.marked(_cells_of(symbols))
            right = symbols.keys() == sheet.cells and _is_drawn_right(symbols, solution)
            require(right and solution.is_solution, "a solution breaks the rules or the marks")
            solutions.add(solution.ship)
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

    def _steps(self, holder: Json, chart: Chart, path: str, depth: int) -> tuple[Chart, bool]:
        """The chart after a proof's or a case's steps, and whether they end in a contradiction."""
        if depth > MOST_DEPTH:
            raise Malformed(f"cases nest more than {MOST_DEPTH} deep")
        refuted = False
        for number, step in enumerate(items(holder, "steps", dict), 1):
            self.place = f"{path}{step.get('label', number)}"
            require(not refuted, "it comes after a contradiction")
            least = "cases" if step.get("cases") else "basic"
            allowed = self._levels[_LEVELS.index(least) :]
            require(step.get("level", least) in allowed, "its level does not suit it or the proof")
            refuted = field(step, "technique", str) == "contradiction"
            stated = read.read_marks(chart.sheet, step)._replace(impossible=refuted)
            self._step(step, stated, chart, depth)
            chart = chart if refuted else chart.marked(stated)
            require(not chart.ship & chart.water, "it marks a cell ship and water")
        return chart, refuted

    def _step(self, step: Json, stated: Finds, chart: Chart, depth: int) -> None:
        place, work = self.place, self._claims(step, chart)
        cases = items(step, "cases", dict, read.MOST_LISTED)
        for number, case in enumerate(cases, 1):
            supposed = read.read_marks(chart.sheet, field(case, "suppose", dict), strikes=False)
            inner = chart.marked(supposed)
            end, refuted = self._steps(case, inner, f"{place}/{number}.", depth + 1)
            self.place = place
            require(field(case, "refuted", bool) == refuted, f"case {number} does not end so")
            work.cases.append((supposed, None if refuted else end))
        if cases:
            work.make(Assertion("so", stated))
        elif step.get("claims"):
            work.conclude(stated, Finds())
        else:
            self.unchecked.append((place, "it has no claims"))

    def _claims(self, holder: Json, chart: Chart) -> Worksheet:
        claims, work = items(holder, "claims", dict), Worksheet(chart)
        self.effort = max(self.effort, len(claims))
        require(len(claims) <= MOST_CLAIMS, f"it has more than {MOST_CLAIMS} claims")
        for number, claim in enumerate(claims, 1):
            try:
                work.make(read.read_claim(chart.sheet, claim))
            except (Rejected, Malformed) as fault:
                raise type(fault)(f"claim {number}: {fault}") from None
        return work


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
