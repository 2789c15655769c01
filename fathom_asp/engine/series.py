"""Solve many puzzles in a row, grounding once for those that share a size and a fleet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from fathom_asp.engine.search import SearchResult, solution_grid, solve
from fathom_asp.engine.solver import Program
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.facts import puzzle_facts
from fathom_asp.model.geometry import JOINS, SIDES
from fathom_asp.model.puzzle import MIDDLE, SHIP, UNKNOWN, WATER, Grid, Puzzle
from fathom_asp.system.installation import data_text

_OPTIONS = (
    "--models=2",
    # A puzzle that needs more conflicts than this repays a grounding of its own.
    "--solve-limit=1500",
    "--forget-on-step=lemmas,signs",
    "--trans-ext=no",
    "--strengthen=no",
    "--no-init-moms",
    "--heuristic=vsids,95",
    "--sign-def=pos",
)
_MOST_CELLS = 150
_PUZZLES_BEFORE_SHARING = 4
"""A shared grounding costs about as much as this many of a puzzle's own."""
_MOST_KINDS = 32
_LEAST_SECONDS = 1.0
"""A shared search cannot be stopped, so a shorter time limit than this does without."""

_Kind = tuple[int, int, tuple[int, ...]]


class Series:
    """Gives the answers of `search.solve`, less the choices and conflicts, in less time.

    What a shared solver finds first depends on the puzzles before. So it is believed only when it
    proves a solution unique, and any other puzzle is solved afresh. Use it from one thread.
    """

    def __init__(self) -> None:
        self._seen: Counter[_Kind] = Counter()
        self._shared: dict[_Kind, _SharedSearch] = {}

    def solve(
        self, puzzle: Puzzle, *, count: bool = False, time_limit: float | None = DEFAULT_TIME_LIMIT
    ) -> SearchResult:
        deadline = Deadline(time_limit)
        shared = self._shared_search(puzzle) if deadline.remaining >= _LEAST_SECONDS else None
        if shared and (grid := shared.only_solution(puzzle)):
            return SearchResult("unique", (grid,), 1 if count else None)
        result = solve(puzzle, count=count, time_limit=deadline.remaining)
        return replace(result, choices=0, conflicts=0)

    def _shared_search(self, puzzle: Puzzle) -> "_SharedSearch | None":
        if puzzle.height * puzzle.width > _MOST_CELLS or plain_cause(puzzle):
            return None
        kind = (puzzle.height, puzzle.width, puzzle.fleet)
        if kind not in self._seen and len(self._seen) == _MOST_KINDS:
            [(rarest, _)] = self._seen.most_common()[-1:]
            del self._seen[rarest]
            self._shared.pop(rarest, None)
        if self._seen[kind] == _PUZZLES_BEFORE_SHARING:
            self._shared[kind] = _SharedSearch(puzzle)
        self._seen[kind] += 1
        return self._shared.get(kind)


class _SharedSearch:
    """The search program for every puzzle with this one's size and fleet."""

    def __init__(self, puzzle: Puzzle) -> None:
        height, width = puzzle.height, puzzle.width
        blank = Puzzle((None,) * height, (None,) * width, puzzle.fleet, (UNKNOWN * width,) * height)
        texts = [
            data_text("rules/search.lp"),
            data_text("rules/search_series.lp"),
            puzzle_facts(blank),
        ]
        self._program = Program(Deadline(), "".join(texts), _OPTIONS)
        self._literals: dict[str, int] = {}
        for name in ("ship", "middle", "water_bit"):
            self._literals.update(self._program.literals(name, 2))

    def only_solution(self, puzzle: Puzzle) -> Grid | None:
        """The puzzle's solution, if a short search proves that it has exactly one."""
        assumptions = []
        for atom, true in _clues(puzzle):
            if literal := self._literals.get(atom):
                assumptions.append(literal if true else -literal)
            elif true:
                return None
        shown, total, exhausted = self._program.search(assumptions, 2, brief=True)
        return solution_grid(puzzle, shown[0]) if exhausted and total == 1 else None


def _clues(puzzle: Puzzle) -> Iterator[tuple[str, bool]]:
    """The givens and tallies as atoms of rules/search_series.lp, each true or false."""
    for (row, col), piece in puzzle.givens().items():
        yield f"{'middle' if piece == MIDDLE else 'ship'}({row},{col})", piece != WATER
        if piece not in (WATER, SHIP, MIDDLE):
            for down, across in SIDES:
                yield f"ship({row + down},{col + across})", (down, across) in JOINS[piece][0]
    axes = (("row", puzzle.rows, puzzle.width), ("col", puzzle.cols, puzzle.height))
    for axis, tallies, cells in axes:
        for number, tally in enumerate(tallies, 1):
            if tally is not None:
                for bit in (1 << power for power in range(cells.bit_length())):
                    yield f"water_bit({axis}({number}),{bit})", bool((cells - tally) & bit)
