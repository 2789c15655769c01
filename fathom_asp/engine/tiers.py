"""A rulebook's techniques in order of cost. A tier is asked only when those before it are stuck."""

from functools import cached_property

from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction, KeptRound, Round
from fathom_asp.engine.rulebook import PLAIN_WATER, Rulebook, standard_rulebook
from fathom_asp.engine.soundness import Guard
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.levels import LEVELS, level_rank
from fathom_asp.model.position import Frame, Position
from fathom_asp.model.puzzle import Puzzle

BOOKKEEPING = "bookkeeping"
"""Stands for a level that only puts water round ships and in full lines."""
_HEAVY = 9
"""Squeezes of this weight are the slowest to ground and to read, and so are asked last."""


class Tiers:
    """The propagation program for one puzzle, up to one level."""

    def __init__(
        self,
        puzzle: Puzzle,
        level: str,
        deadline: Deadline,
        rulebook: Rulebook | None = None,
        frame: Frame | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.frame = frame or Frame(puzzle)
        self.deadline = deadline
        self.rulebook = rulebook = standard_rulebook() if rulebook is None else rulebook
        rank = 0 if level == BOOKKEEPING else level_rank(level)
        allowed = [t for t in rulebook if level_rank(t.level) <= rank]
        if level == BOOKKEEPING:
            allowed = [t for t in allowed if BOOKKEEPING in t.traits or t.contradiction]
        built_in = [technique for technique in allowed if technique.built_in]
        by_path = {technique.path: technique for technique in built_in}
        files = {path: rulebook.shared_files([one]) for path, one in by_path.items()}
        cells = [t for t in built_in if "runs" not in files[t.path]]
        self.cells = KeptRound(self.frame, rulebook, cells, deadline)
        """The tier that needs no berths."""
        self.rounds: list[Round] = []
        for name in LEVELS[: rank + 1]:
            users = [t for t in allowed if t.level == name and not t.built_in]
            own = [t for t in built_in if t.level == name and "runs" in files[t.path]]
            # These set every way against every berth, so they wait until the rest are stuck.
            dear = [t for t in own if "aftermath" in files[t.path]]
            self.rounds += [Round(self.frame, rulebook, users, deadline)] if users else []
            self.rounds += [self.cells] if name == "basic" else []
            groups = (
                [t for t in own if "aftermath" not in files[t.path]],
                [t for t in dear if t.weight < _HEAVY],
                [t for t in dear if t.weight >= _HEAVY],
            )
            for group in filter(None, groups):
                self.rounds.append(Round(self.frame, rulebook, group, deadline))

    def offers(self, tier: Round, board: Position) -> list[Deduction]:
        """Raises UnsoundRule if a user's rule concludes what some solution denies."""
        offered = tier.deductions(board)
        for deduction in offered:
            if not deduction.technique.built_in:
                self.guard.check(board, deduction)
        return offered

    def for_board(self, board: Position) -> list[Round]:
        """The tiers worth asking. A full board can only be at odds with the basic rules."""
        if board.blank:
            return self.rounds
        basic = [tier for tier in self.rounds if tier.level == "basic"]
        if any(technique.contradiction for technique in self.missing_basics):
            return [*basic, self._rules_of_the_game]
        if any(board.left.values()) or any(map(board.closed, board.finished)):
            return basic
        # It shows just the fleet, so the rules about ships have nothing to find.
        return [n for n in basic if n is self.cells or not all(t.built_in for t in n.techniques)]

    @cached_property
    def missing_basics(self) -> list[Technique]:
        """The built-in `basic` techniques that are switched off, or replaced by a user's."""
        kept = {technique.key for technique in self.rulebook if technique.built_in}
        return [t for t in standard_rulebook() if t.level == "basic" and t.key not in kept]

    @property
    def fills_in_water(self) -> bool:
        """Whether all plain water is marked, so that a reader can be left to fill it in."""
        return not any(own.traits >= PLAIN_WATER for own in self.missing_basics)

    @cached_property
    def _rules_of_the_game(self) -> Round:
        """Whatever is switched off, a full board that breaks one is no solution."""
        off = [technique for technique in self.missing_basics if technique.contradiction]
        return Round(self.frame, standard_rulebook(), off, self.deadline)

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.puzzle, self.deadline)
