"""Draft one puzzle after another, until one meets an order."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.levels import LEVELS, Level, level_rank
from fathom_asp.model.names import listed
from fathom_asp.model.puzzle import Grid, Puzzle
from fathom_asp.setter.drafts import Draft, Drafted
from fathom_asp.setter.layouts import lay_out, leeway, with_a_ship_moved
from fathom_asp.setter.orders import Order
from fathom_asp.setter.skeletons import Skeleton
from fathom_asp.setter.steering import Helm, SteeredDraft, cores_of
from fathom_asp.setter.techniques import technique_level
from fathom_asp.setter.wishes import Fitter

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
_UNSTEERED = 4
"""Every so many tries are plain ones, as steering may miss; with no cores, every other try is."""
_SELDOM = 6
"""With no cores, a plain try finds a technique about as often, in a tenth of the time."""
_BARE_TRIES = 8
"""After so many, short trials may cost givens that one solution does not take."""
_STEERED_TRIES, _LONG_TRIALS = 16, 3
"""Short trials that nobody asked for are steered for so long. Then the best of so many will do."""
_STEERED_SCORE = 85
"""A core is too small to score more."""


class OutOfReach(InputError):
    """The setter's own layout gave no puzzle as ordered."""


class Workshop:
    """Chooses the next layout to draft from, by how the last draft fell short."""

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
        self._helm = Helm(order, random, deadline) if _can_steer(order) else None
        self._fitter = Fitter(order, deadline)
        self._too_hard = self._overgiven = False
        self._long_trials = 0

    def from_scratch(self) -> Puzzle:
        order = self._order
        lean, ship_odds, hiding = _first_lean(order), float(_SHIP_ODDS), 0
        skeleton = self._picked(lean)
        while not (puzzle := self._accepted(drafted := self._try(skeleton, ship_odds))):
            if self._helm:
                skeleton = self._picked(lean)
            elif order.max_givens is None:
                # Layouts with more leeway make harder puzzles, which use more techniques.
                step = -1 if self._too_hard else 1
                if order.score and (lean == _MOST_LEAN or self._too_hard):
                    ship_odds = min(max(ship_odds / 2**step, 0.3), _SHIP_ODDS)
                    hiding = min(max(hiding + step, 0), order.most_hidden)
                lean = max(-_MOST_LEAN, min(lean + step, _MOST_LEAN))
                skeleton = self._picked(lean, hiding)
            else:
                skeleton = self._nudged(skeleton, harder=bool(drafted) and not self._too_hard)
        return puzzle

    def from_layout(self, layout: Grid) -> Puzzle:
        order = self._order
        skeleton = self._skeleton_of(layout)
        ship_odds: float = _SHIP_ODDS
        plain = False
        while self._tries < _MOST_TRIES and not plain:
            drafted = self._try(skeleton, ship_odds)
            if puzzle := self._accepted(drafted):
                return puzzle
            if order.hidden:
                skeleton = self._skeleton_of(layout)
            elif drafted and level_rank(drafted.level) < level_rank(order.level):
                plain = drafted.puzzle == skeleton.puzzle(order.kept)
            # Water tells less than a piece does, so it makes for harder puzzles with more givens.
            ship_odds = max(ship_odds * 0.7, 0.3) if drafted else min(ship_odds * 1.5, _SHIP_ODDS)
        if puzzle := self._second_best():
            return puzzle
        raise self._out_of_reach(skeleton, plain)

    def shortfall(self) -> str:
        order = self._order
        if not self._tries and not order.layout:
            return f"before finding a way to fit the fleet on a {order.shape} board"
        tried = f"with no {order} in {self._tries} {'try' if self._tries == 1 else 'tries'}"
        tried += self._what_failed()
        return f"{tried}. {self._levels_reached()}" if order.layout else tried

    def _what_failed(self) -> str:
        if self._fitter.nearest:
            return f": {self._fitter.nearest[0].text}"
        if self._overgiven and self._order.has_wishes:
            return ": each try took too many givens"
        crux = self._order.crux
        return f": no position was found that only {crux} can move" if crux else ""

    def _out_of_reach(self, skeleton: Skeleton, plain: bool) -> OutOfReach:
        order = self._order
        cause = f"the layout gave no {order} in {self._tries} tries{self._what_failed()}"
        if plain:
            clues = "its tallies and the cells to keep" if order.keep else "its tallies alone"
            cause = f"the layout can give no {order}: {clues} make an easier one"
        for level in LEVELS[: level_rank(order.level)] if plain else LEVELS:
            for _ in range(_TRIES_AT_OTHER_LEVELS):
                if level not in self._reached and order.can_need(level):
                    plainer = replace(order.unwished, level=level, technique=None, drill=False)
                    if drafted := Draft(plainer, skeleton, self._random, _SHIP_ODDS).result():
                        self._reached.add(drafted.level)
        advice = "Hide more tallies for a harder puzzle, or move a ship."
        if order.max_givens is not None and not plain:
            advice = "Allow more givens, or move a ship."
        return OutOfReach(f"{cause}. {self._levels_reached()}.", advice=advice)

    def _levels_reached(self) -> str:
        if not (levels := sorted(self._reached, key=level_rank)):
            return "It reached no level"
        return f"It reached level{'s' * (len(levels) > 1)} {listed(levels)}"

    def _picked(self, lean: int, hiding: int = 0) -> Skeleton:
        """Of 2**abs(lean) layouts, the one with most leeway, or for a negative `lean` least."""
        blank = self._order.blank
        pool = (lay_out(blank, self._random, self._deadline) for _ in range(2 ** abs(lean)))
        return self._skeleton_of((min if lean < 0 else max)(pool, key=leeway), hiding)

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

    def _skeleton_of(self, layout: Grid, hiding: int = 0) -> Skeleton:
        hidden = self._order.lines_to_hide(self._random, hiding)
        return Skeleton(self._order.blank, layout, hidden, self._deadline)

    def _try(self, skeleton: Skeleton, ship_odds: float) -> Drafted | None:
        order = self._order
        self._tries += 1
        if self._progress:
            self._progress(self._tries)
        if self._helm and self._is_steered(self._helm):
            small = order.blank.height * order.blank.width <= _LARGE
            unasked = not (order.has_wishes or order.technique)
            bare = small and unasked and self._tries <= _BARE_TRIES
            steered = self._helm.draft(skeleton)
            drafted = steered.result(bare=bare) if steered else None
            self._overgiven |= bool(steered and not drafted)
        else:
            drafted = Draft(order, skeleton, self._random, ship_odds).result()
        if drafted:
            self._reached.add(drafted.level)
        return drafted

    def _is_steered(self, helm: Helm) -> bool:
        order = self._order
        if not (order.has_wishes or order.technique):
            return self._tries <= _STEERED_TRIES
        if order.crux and helm.cores:
            return True
        if order.technique and not order.crux:
            if not helm.cores:
                return self._tries % _SELDOM == 0
            if self._tries <= _PLAIN_TRIES:
                return False
        return self._tries % (_UNSTEERED if helm.cores else 2) > 0

    def _accepted(self, drafted: Drafted | None) -> Puzzle | None:
        self._too_hard = False
        if not (drafted and drafted.level == self._order.level and drafted.promising):
            return None
        puzzle, self._too_hard = self._fitter.fitted(drafted.draft, drafted.puzzle)
        self._long_trials += self._too_hard and not isinstance(drafted.draft, SteeredDraft)
        return puzzle or (self._second_best() if self._long_trials >= _LONG_TRIALS else None)

    def _second_best(self) -> Puzzle | None:
        """A puzzle whose only fault is that its trials are long, if nothing was asked of them."""
        nearest = self._fitter.nearest
        return nearest[1] if nearest and self._long_trials and not self._order.has_wishes else None


def _can_steer(order: Order) -> bool:
    """Steering spends givens freely, and makes a puzzle that needs its level at one place only."""
    if order.crux:
        return True
    if order.technique:
        own = technique_level(order.technique, order.rulebook)
        return order.max_givens is None and own == order.level
    high = order.score and order.score[0] > _STEERED_SCORE
    return order.level == "cases" and not (high or _wants_few(order)) and bool(cores_of(order))


def _wants_few(order: Order) -> bool:
    return order.max_givens is not None and order.max_givens < len(order.blank.fleet) / 4


def _first_lean(order: Order) -> int:
    if _wants_few(order):
        return -_MOST_LEAN
    if order.blank.height * order.blank.width <= _LARGE:
        return _MOST_LEAN - 1 if order.level == "cases" else 0
    # A large board tends to be far too hard, and every given that makes up for it costs time.
    return 0 if order.level == "cases" else -_MOST_LEAN
