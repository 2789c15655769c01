"""Make a puzzle from the inside out: first the position of its crux, then givens to reach it."""

from random import Random

from fathom_asp.engine.propagation import propagate
from fathom_asp.engine.rulebook import CELL_TRIAL, SHIP_TRIAL
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.puzzle import MAX_SIDE, SHIP, UNKNOWN, symbol_at
from fathom_asp.setter.cores import Core, Site, cores_for, set_on
from fathom_asp.setter.drafts import Draft, Drafted, Sets, pruned
from fathom_asp.setter.drills import explained, uses_technique
from fathom_asp.setter.orders import Order
from fathom_asp.setter.sites import Surveyor
from fathom_asp.setter.skeletons import Skeleton
from fathom_asp.setter.wishes import SHORT_BERTHS

_SHIP_ODDS = 4
_DEALS = 3
_GOOD_SIZE = 30
_AFRESH = 5
"""Every so many tries start from nothing, in case the cores do not suit the order."""


def cores_of(order: Order) -> list[Core]:
    wanted = order.crux or order.technique
    keys = [wanted] if wanted else [CELL_TRIAL.key, SHIP_TRIAL.key]
    if order.layout:
        return []
    # With its tallies shown a core may no longer serve, but it is still a good start.
    spoilt = (c._replace(hidden=frozenset()) for c in cores_for(keys, order.blank, MAX_SIDE))
    return cores_for(keys, order.blank, order.most_hidden) or [*spoilt]


class Helm:
    """Steers towards the order's crux, its technique, or a trial."""

    def __init__(self, order: Order, random: Random, deadline: Deadline) -> None:
        self._order, self._random, self._deadline = order, random, deadline
        self._surveyor = Surveyor(order, random, deadline)
        self.cores = cores_of(order)
        self._tries = 0

    def draft(self, skeleton: Skeleton) -> "SteeredDraft | None":
        """`skeleton` is where to start if no core is used."""
        self._tries += 1
        start = self._from_core() or self._from_nothing(skeleton)
        site = start and self._surveyor.search(start)
        if not site:
            return None
        # A given for each ship is plenty, but the bar is lowered as the tries go by.
        order = self._order
        most = (len(order.blank.fleet) + len(order.kept)) * (1 + bool(order.symmetry)) + self._tries
        return SteeredDraft(order, self._surveyor, site, self._random, most)

    def _from_core(self) -> Site | None:
        if not (self.cores and (self._tries % _AFRESH or self._order.short_trials)):
            return None
        while self.cores:
            self._deadline.check()
            [core] = self._random.choices(self.cores, [*map(self._odds, self.cores)])
            if site := set_on(core, self._surveyor.frame, self._random):
                return site
            self.cores.remove(core)
        return None

    def _odds(self, core: Core) -> float:
        """Editors prefer to show every tally, and a crux that leaves a good run home."""
        size = min(len(core.cells), _GOOD_SIZE) ** 2 if self._order.level != "cases" else 1
        return size / 4.0 ** len(core.hidden)

    def _from_nothing(self, skeleton: Skeleton) -> Site | None:
        if (sets := Draft(self._order, skeleton, self._random, 1).just_unique()) is None:
            return None
        opening = self._surveyor.opening(skeleton.puzzle(self._order.kept.union(*sets)))
        return Site(skeleton.layout, frozenset(skeleton.hidden), propagate(opening).board.blank)


class SteeredDraft(Draft):
    """Its givens tell nothing that the site does not show, so they cannot spoil it."""

    def __init__(
        self, order: Order, surveyor: Surveyor, site: Site, random: Random, most_givens: int
    ) -> None:
        super().__init__(order, surveyor.skeleton(site), random, _SHIP_ODDS)
        self._surveyor, self._open, self._most_givens = surveyor, site.open, most_givens
        shown = surveyor.position(site).grid
        self._queue = [
            cells
            for cells in self._queue
            if all(symbol_at(shown, cell) not in (UNKNOWN, SHIP) for cell in cells)
        ]

    def result(self, *, bare: bool = False) -> Drafted | None:
        """A `bare` puzzle has only the givens that one solution takes, so it may stick sooner."""
        order = self._order
        if not self._skeleton.is_unique(self._givens(self._queue)):
            return None
        for _ in range(_DEALS):
            sets = self._bare() if bare else self._reaching()
            count = len(self._givens(sets or []))
            if sets is not None and order.allows(count) and count <= self._most_givens:
                if order.technique and not (order.drill or order.has_wishes) and self._serves(sets):
                    sets = pruned(sets, [], self._serves)
                return Drafted(self, self._puzzle(sets), order.level)
            self._queue.sort(key=self._turn)
        return None

    def _bare(self) -> Sets | None:
        if (sets := self.just_unique()) is None:
            return None
        board = propagate(self._surveyor.opening(self._puzzle(sets))).board
        return sets if len(board.all_berths()) <= SHORT_BERTHS else None

    def _reaching(self) -> Sets | None:
        if (sets := self.just_unique()) is None or not (added := self._to_reach(sets)):
            return sets
        # Pruning seldom wins back more than half.
        hopeless = len(self._givens(sets + added)) > 2 * self._most_givens
        return None if hopeless else pruned(sets + added, added[-1:], self._reaches)

    def _to_reach(self, sets: Sets) -> Sets:
        """More givens, where the opening is stuck short of the site. Pieces tell most."""
        tiers = self._surveyor.opening(self._puzzle(sets))
        board, added = propagate(tiers).board, []
        for cells in sorted(self._queue, key=self._shows_ship, reverse=True):
            if self._frame.cells(cells) & board.blank:
                added.append(cells)
                board = propagate(tiers, board.marks | self._told_by(cells)).board
        return added

    def _reaches(self, sets: Sets) -> bool:
        if not self._may_be_unique(sets):
            return False
        board = propagate(self._surveyor.opening(self._puzzle(sets))).board
        return not board.blank & ~self._open

    def _serves(self, sets: Sets) -> bool:
        order = self._order
        if not self._may_be_unique(sets):
            return False
        proof = explained(self._puzzle(sets), order.level, order.rulebook, self._skeleton.deadline)
        return proof.status == "solved" and uses_technique(proof, order)
