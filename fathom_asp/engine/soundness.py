"""Set a deduction against the full search. That can expose a rule, and never justifies a step."""

from fathom_asp.checker.board import Board, Marks, bits
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.search import Search
from fathom_asp.engine.terms import berth_at, cell_at, cells_in
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import ship_name
from fathom_asp.model.puzzle import Grid, Puzzle


class UnsoundRule(InputError):
    """A user's rule concluded something that is false in a solution."""


class Guard:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._search = None if plain_cause(puzzle) else Search(puzzle, deadline)

    def counterexample(self, board: Board, marks: Marks) -> tuple[str, Grid] | None:
        """One of the conclusions in words, and a solution from this board where it is false."""
        frame = board.frame
        denials = [("the position is impossible", Marks())] if marks.impossible else []
        denials += [(f"{cell_at(frame, c)} is ship", Marks(water=c)) for c in bits(marks.ship)]
        denials += [(f"{cell_at(frame, c)} is water", Marks(ship=c)) for c in bits(marks.water)]
        denials += [
            (f"no {ship_name(b.bit_count())} lies at {berth_at(frame, b)}", Marks(b, frame.ring(b)))
            for b in sorted(marks.struck)
        ]
        for conclusion, denial in denials if self._search else ():
            denied = board.marked(denial)
            ship, water = cells_in(frame, denied.ship), cells_in(frame, denied.water)
            for solution in self._search.solutions(1, ship, water) if self._search else ():
                return conclusion, solution
        return None

    def check(self, board: Board, deduction: Deduction) -> None:
        if found := self.counterexample(board, deduction.marks):
            technique = deduction.technique
            raise UnsoundRule(
                f"the rule {technique.key} is unsound: it concludes that {found[0]}, "
                "which is false in a solution",
                technique.path,
                technique.line,
                advice=(
                    f"`fathom-asp techniques --test {technique.path}` looks for a small example."
                ),
            )
