"""What a thorough search keeps from one version of a proof for the next: its best cases."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from heapq import nsmallest
from itertools import count, islice

from fathom_asp.model.position import Fact, Position
from fathom_asp.proofs.direct import Chain
from fathom_asp.proofs.reasons.chains import is_refutation, retold

_ROUTES = 4
_MOST_REUSED = 4


class Drafts:
    """Each version sets its own routes through a case against the best so far."""

    def __init__(self) -> None:
        self._chains: dict[Fact, dict[Position, Chain]] = defaultdict(dict)
        self._tried: set[Hashable] = set()
        self._whims = count(1)

    def new_whims(self) -> list[int]:
        """Prices for routes that no version has had."""
        return [*islice(self._whims, _ROUTES)]

    def earlier(self, fact: Fact, board: Position) -> Iterator[Chain]:
        """The refutations of a fact from the boards most like this one, if they hold here."""
        chains = self._chains[fact]
        alike = nsmallest(_MOST_REUSED, chains, lambda own: _unlikeness(own, board))
        return filter(is_refutation, (retold(board, chains[own]) or [] for own in alike))

    def already(self, fact: Fact, board: Position, way: Hashable) -> Chain:
        """The best refutation so far, if this way has been tried. Plans often begin alike."""
        return self._chains[fact][board] if (fact, board, way) in self._tried else []

    def keep(self, fact: Fact, board: Position, way: Hashable, chain: Chain) -> None:
        self._tried.add((fact, board, way))
        self._chains[fact][board] = chain


def _unlikeness(one: Position, other: Position) -> int:
    return (one.blank ^ other.blank).bit_count() + len(one.struck ^ other.struck)
