"""Set a deduction against the full search. That can expose a rule, and never justifies a step."""

from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.search import Search
from fathom_asp.model.causes import plain_cause
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.marks import Marks
from fathom_asp.model.names import ship_name
from fathom_asp.model.position import Position, facts_of
from fathom_asp.model.puzzle import Grid, Puzzle


class UnsoundRule(InputError):
    """A user's rule concluded something that is false in a solution."""


class Guard:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._search = None if plain_cause(puzzle) else Search(puzzle, deadline)

    def solutions(self, board: Position, limit: int = 1) -> list[Grid]:
        """Some of the solutions that have the board's marks."""
        frame = board.frame
        cells = frame.ship_and_water(board.marks)
        found = self._search.solutions(limit, *cells) if self._search else []
        # A strike follows from the cells, unless a person's argument only supposes it.
        return [g for g in found if not board.struck & board.marked(frame.read(g)).finished]

    def counterexample(self, board: Position, marks: Marks) -> tuple[str, Grid] | None:
        """One of the conclusions in words, and a solution from this board where it is false."""
        frame = board.frame
        for solution in self.solutions(board) if marks.impossible else ():
            return "the position is impossible", solution
        for fact in facts_of(marks):
            for solution in self.solutions(board.marked(frame.supposing(fact.opposite))):
                place = frame.berth_at(fact.cells)
                if fact.kind == "out":
                    return f"no {ship_name(place.length)} lies at {place}", solution
                return f"{place} is {fact.kind}", solution
        return None

    def check(self, board: Position, deduction: Deduction) -> None:
        if found := self.counterexample(board, deduction.marks):
            key, path = deduction.technique.key, deduction.technique.path
            raise UnsoundRule(
                f"the rule {key} is unsound: it concludes that {found[0]}, "
                "which is false in a solution",
                path,
                deduction.technique.line,
                advice=f"`fathom-asp techniques --test {path}` looks for a small example.",
            )
