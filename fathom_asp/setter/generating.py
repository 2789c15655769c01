"""Make puzzles to order."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random, SystemRandom

from fathom_asp.engine.rulebook import Rulebook, standard_rulebook
from fathom_asp.formats import parse_fleet
from fathom_asp.model.deadline import DEFAULT_TIME_LIMIT, Deadline
from fathom_asp.model.errors import InputError, OutOfTime
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.setter.clues import as_deadline
from fathom_asp.setter.drafts import Draft, Drafted
from fathom_asp.setter.drawn import Drawing, fleet_of, layout_of
from fathom_asp.setter.drills import exercise
from fathom_asp.setter.layouts import lay_out, leeway, with_a_ship_moved
from fathom_asp.setter.orders import CellName, Order, Size, blank_puzzle, parse_cells, parse_size
from fathom_asp.setter.skeletons import Skeleton
from fathom_asp.setter.steering import SteeredDraft, can_steer
from fathom_asp.setter.symmetry import Symmetry
from fathom_asp.setter.techniques import drill_key, technique_level

_LARGE = 150
_MOST_LEAN = 4
_MOST_NUDGES = 100
_MANY_SOLUTIONS = 40
_SHIP_ODDS = 6
_MOST_TRIES = 200
"""For a setter's own layout. Random ones are tried until the time is up."""
_TRIES_AT_OTHER_LEVELS = 4
_PLAIN_TRIES = 2
"""A common technique turns up unsought, in a puzzle with fewer givens than steering leaves."""


class OutOfReach(InputError):
    """The setter's own layout gave no puzzle as ordered."""


def generate(
    size: Size | None = None,
    level: Level | None = None,
    *,
    seed: int | None = None,
    number: int = 1,
    fleet: Iterable[int] | str | None = None,
    hidden: int = 0,
    technique: str | None = None,
    drill: bool = False,
    layout: Drawing | None = None,
    keep: Iterable[CellName] = (),
    symmetry: Symmetry | None = None,
    max_givens: int | None = None,
    rulebook: Rulebook | None = None,
    time_limit: float | Deadline | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[int], None] | None = None,
) -> Puzzle:
    """A puzzle that `level` finishes and the level below does not, with no given to spare.

    `size` is "6x8" or (6, 8). `layout` is the solution to use: a picture's rows, a puzzle, or a
    file with either. The other arguments are the options of `fathom-asp generate`, with the same
    defaults. Each `seed` stands for a series of puzzles, of which this is the `number`th.
    `progress` is called with the count of tries.

    Raises InputError for a request that cannot be met, and OutOfTime after `time_limit` seconds.
    """
    deadline = as_deadline(time_limit)
    blank, drawn = _board(size, fleet, layout, deadline)
    book = standard_rulebook() if rulebook is None else rulebook
    technique = None if technique is None else drill_key(technique, book)
    if level is None:
        level = technique_level(technique, book) if technique else "placement"
    cells = parse_cells(keep, blank)
    order = Order(blank, level, book, drawn, hidden, technique, drill, cells, symmetry, max_givens)
    seed = random_seed() if seed is None else seed
    # With the request in it, one seed does not give two sets of puzzles the same solutions.
    random = Random(f"{seed}/{number}/{level}/{hidden}/{technique}")
    workshop = _Workshop(order, random, deadline, progress)
    try:
        puzzle = workshop.from_layout(drawn) if drawn else workshop.from_scratch()
    except OutOfTime:
        spent = f" after {time_limit:g} s" if isinstance(time_limit, int | float) else ""
        raise OutOfTime(f"out of time{spent}, {workshop.shortfall()}") from None
    return replace(puzzle, id=f"{order.shape}-{level}-{seed}-{number}")


def random_seed() -> int:
    return SystemRandom().randrange(1_000_000)


def _board(
    size: Size | None, fleet: Iterable[int] | str | None, layout: Drawing | None, deadline: Deadline
) -> tuple[Puzzle, Grid | None]:
    """The puzzle with no clues, and the solution if the setter has chosen it."""
    if not isinstance(fleet, Iterable | None):
        raise InputError(f"{fleet!r} is not a fleet; list the ships' lengths")
    lengths = parse_fleet(fleet) if isinstance(fleet, str) else fleet and tuple(fleet)
    if layout is None:
        return blank_puzzle(*parse_size(10 if size is None else size), lengths), None
    drawn = layout_of(layout, None if lengths is None else tuple(lengths), deadline)
    height, width = len(drawn), len(drawn[0])
    if size is not None and (asked := parse_size(size)) != (height, width):
        raise InputError(f"the layout is {height}x{width}, and the size is {asked[0]}x{asked[1]}")
    return blank_puzzle(height, width, fleet_of(drawn)), drawn


class _Workshop:
    """Drafts puzzles until one meets the order."""

    def __init__(
        self,
        order: Order,
        random: Random,
        deadline: Deadline,
        progress: Callable[[int], None] | None,
    ) -> None:
        self._order = order
        self._random = random
        self._deadline = deadline
        self._progress = progress
        self._tries = 0
        self._reached: set[Level] = set()

    def from_scratch(self) -> Puzzle:
        order = self._order
        lean = _first_lean(order)
        skeleton = self._picked(lean)
        while not (puzzle := self._accepted(drafted := self._draft(order, skeleton, _SHIP_ODDS))):
            if can_steer(order):
                skeleton = self._picked(lean)
            elif order.max_givens is None:
                # Layouts with more leeway make harder puzzles, which use more techniques.
                lean = min(lean + 1, _MOST_LEAN)
                skeleton = self._picked(lean)
            else:
                skeleton = self._nudged(skeleton, harder=drafted is not None)
        return puzzle

    def from_layout(self, layout: Grid) -> Puzzle:
        order = self._order
        skeleton = self._skeleton_of(layout)
        ship_odds: float = _SHIP_ODDS
        plain = False
        while self._tries < _MOST_TRIES and not plain:
            drafted = self._draft(order, skeleton, ship_odds)
            if puzzle := self._accepted(drafted):
                return puzzle
            if order.hidden:
                skeleton = self._skeleton_of(layout)
            elif drafted and level_rank(drafted.level) < level_rank(order.level):
                plain = drafted.puzzle == skeleton.puzzle(order.kept)
            # Water tells less than a piece does, so it makes for harder puzzles with more givens.
            ship_odds = max(ship_odds * 0.7, 0.3) if drafted else min(ship_odds * 1.5, _SHIP_ODDS)
        raise self._out_of_reach(skeleton, plain)

    def shortfall(self) -> str:
        order = self._order
        if not self._tries and not order.layout:
            return f"before finding a way to fit the fleet on a {order.shape} board"
        tried = f"with no {order} in {self._tries} {'try' if self._tries == 1 else 'tries'}"
        return f"{tried}. {self._levels_reached()}" if order.layout else tried

    def _out_of_reach(self, skeleton: Skeleton, plain: bool) -> OutOfReach:
        order = self._order
        cause = f"the layout gave no {order} in {self._tries} tries"
        if plain:
            clues = "its tallies and the cells to keep" if order.keep else "its tallies alone"
            cause = f"the layout can give no {order}: {clues} make an easier one"
        for level in LEVELS[: level_rank(order.level)] if plain else LEVELS:
            for _ in range(_TRIES_AT_OTHER_LEVELS):
                if level not in self._reached and order.can_need(level):
                    plainer = replace(order, level=level, technique=None, drill=False)
                    self._draft(plainer, skeleton, _SHIP_ODDS)
        advice = "Hide more tallies for a harder puzzle, or move a ship."
        if order.max_givens is not None and not plain:
            advice = "Allow more givens, or move a ship."
        return OutOfReach(f"{cause}. {self._levels_reached()}.", advice=advice)

    def _levels_reached(self) -> str:
        if not (levels := sorted(self._reached, key=level_rank)):
            return "It reached no level"
        return f"It reached level{'s' * (len(levels) > 1)} {listed(levels)}"

    def _picked(self, lean: int) -> Skeleton:
        """Of 2**abs(lean) layouts, the one with most leeway, or for a negative `lean` least."""
        blank = self._order.blank
        pool = (lay_out(blank, self._random, self._deadline) for _ in range(2 ** abs(lean)))
        return self._skeleton_of((min if lean < 0 else max)(pool, key=leeway))

    def _nudged(self, skeleton: Skeleton, harder: bool) -> Skeleton:
        """Move a ship, for more leeway or less, but not for many more solutions.

        A layout that needs few givens is rare, but it has others like it one move away.
        """
        order, kept = self._order, self._order.kept
        most = skeleton.count(kept, _MANY_SOLUTIONS) * (2 if harder and order.max_givens else 1)
        for _ in range(_MOST_NUDGES):
            layout = with_a_ship_moved(order.blank, skeleton.layout, self._random)
            if layout != skeleton.layout and (leeway(layout) > leeway(skeleton.layout)) == harder:
                moved = Skeleton(order.blank, layout, skeleton.hidden, self._deadline)
                if most >= _MANY_SOLUTIONS or moved.count(kept, most + 1) <= most:
                    return moved
        return self._picked(_first_lean(order))

    def _skeleton_of(self, layout: Grid) -> Skeleton:
        hidden = self._order.lines_to_hide(self._random)
        return Skeleton(self._order.blank, layout, hidden, self._deadline)

    def _draft(self, order: Order, skeleton: Skeleton, ship_odds: float) -> Drafted | None:
        self._tries += 1
        if self._progress:
            self._progress(self._tries)
        kind = SteeredDraft if self._tries > _PLAIN_TRIES and can_steer(order) else Draft
        if drafted := kind(order, skeleton, self._random, ship_odds).result():
            self._reached.add(drafted.level)
        return drafted

    def _accepted(self, drafted: Drafted | None) -> Puzzle | None:
        if not (drafted and drafted.level == self._order.level and drafted.promising):
            return None
        if self._order.technique:
            return exercise(drafted.puzzle, self._order, self._deadline)
        return drafted.puzzle


def _first_lean(order: Order) -> int:
    if order.max_givens is not None and order.max_givens < len(order.blank.fleet) / 4:
        return -_MOST_LEAN
    if order.blank.height * order.blank.width <= _LARGE:
        return _MOST_LEAN - 1 if order.level == "cases" else 0
    # A large board tends to be far too hard, and every given that makes up for it costs time.
    return 0 if order.level == "cases" else -_MOST_LEAN
