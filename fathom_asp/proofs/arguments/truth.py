"""Ask the search for a solution in which a statement fails. That never shows one to be true."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from fathom_asp.engine.propagation import eased
from fathom_asp.engine.search import Search, find_solutions
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.marks import IMPOSSIBLE, Marks, joined
from fathom_asp.model.position import Position
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.system.installation import data_text

_KEPT = 30


class Truth:
    def __init__(self, tiers: Tiers) -> None:
        self._tiers, self._frame = tiers, tiers.frame
        self._known: list[Position] = []

    def solution(self, supposed: Sequence[Marks], failing: Marks = IMPOSSIBLE) -> Grid | None:
        """One that has all that is supposed, and in which `failing` is false."""
        if not self._several or self.known_solution(supposed, failing):
            return self.known_solution(supposed, failing)
        facts = [*self._facts("doubted", failing), *self._facts("supposed", joined(supposed))]
        more = data_text("rules/search_statements.lp") + "".join(facts)
        for grid in Search(self._puzzle, self._tiers.deadline, more=more).solutions(1):
            self._known = [self._position(grid), *self._known[:_KEPT]]
            return grid
        return None

    def known_solution(self, supposed: Sequence[Marks], failing: Marks) -> Grid | None:
        """The same, among those that have been found."""
        fitting = (own for own in self._known if not any(map(own.news, supposed)))
        return next((own.grid for own in fitting if own.news(failing)), None)

    @cached_property
    def _several(self) -> bool:
        self._known = [*map(self._position, find_solutions(self._puzzle, self._tiers.deadline))]
        return len(self._known) > 1

    @cached_property
    def _puzzle(self) -> Puzzle:
        tiers = self._tiers
        return eased(Tiers(tiers.puzzle, "basic", tiers.deadline, frame=self._frame))

    def _position(self, grid: Grid) -> Position:
        return self._frame.start.marked(self._frame.read(grid))

    def _facts(self, name: str, marks: Marks) -> Iterator[str]:
        frame = self._frame

        def place(berth: int) -> str:
            (top, left), (bottom, right) = frame.cell_at(berth), frame.cells_in(berth)[-1]
            return f"({top},{left},{bottom},{right})"

        for kind, cells in zip(("ship", "water"), frame.ship_and_water(marks), strict=True):
            yield from (f"says({name},{kind}({row},{col}))." for row, col in cells)
        yield from (f"says({name},out({place(berth)}))." for berth in sorted(marks.struck))
        for number, berths in enumerate(sorted(marks.one_of, key=sorted)):
            key = f"({name},{number})"
            yield f"says({name},one_of({key}))."
            yield from (f"among({key},{place(berth)})." for berth in sorted(berths))
        yield f"says({name},impossible)." * marks.impossible
