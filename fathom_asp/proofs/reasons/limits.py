"""The tallies that keep longer ships off some cells, and leave those to submarines."""

from typing import NamedTuple

from fathom_asp.model.geometry import Line
from fathom_asp.model.position import Position
from fathom_asp.proofs.phrases import MOST_LINES, line_list, some_line

_MOST_NAMED = 6
"""So many take hardly more words than "a line such as" and a few of them."""


class Limits(NamedTuple):
    """The `unseen` lines do so only as they have ship cells already. `lines` are all that do."""

    unseen: set[Line]
    lines: set[Line]

    @classmethod
    def on(cls, board: Position, cells: int) -> "Limits":
        frame = board.frame
        sites = (b for k in +board.left if k > 1 for b in board.sites(k, frame.all) if b & cells)
        # A full line has its water, so a reader sees no place in it.
        causes = [own for own in map(board.overfilled, sites) if own and all(map(board.need, own))]
        unseen = {own[0] for own in causes if all(frame.lines[n] & board.ship for n in own)}
        return cls(unseen, unseen.union(own[0] for own in causes if unseen.isdisjoint(own)))

    def named(self) -> str:
        """A list that is not whole must not pass for one."""
        if len(self.lines) <= _MOST_NAMED:
            return line_list(self.lines, "or")
        if len(self.unseen) <= MOST_LINES:
            return f"a line such as {line_list(self.unseen, 'or')}"
        return some_line(sorted(self.lines))
