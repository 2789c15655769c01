"""The forms of claim, and what each lets a reader mark. docs/proofs.md has them in words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from fathom_asp.checker.board import Board, Marks, bits, union
from fathom_asp.model.geometry import Line

MOST_CLAIMS = 40
MOST_WAYS = 300
IMPOSSIBLE = Marks(impossible=True)


class Rejected(Exception):
    """A claim or a step does not hold. The message says why."""


class Claim(NamedTuple):
    """`marks` is what it concludes. A claim `inside` depends on the `suppose` before it."""

    form: str
    lines: tuple[Line, ...] = ()
    lengths: tuple[int, ...] = ()
    cells: int = 0
    berths: tuple[int, ...] = ()
    fillings: tuple[int, ...] = ()
    points: int = 0
    supposed: Marks = Marks()
    weight: int = 0
    amount: int = 0
    inside: bool = False
    marks: Marks = Marks()


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Rejected(cause)


def pieces(board: Board, line: Line, filling: int) -> list[int]:
    return list(board.frame.stretches(filling, board.frame.down if line.vertical else 1))


def makers(board: Board, line: Line, piece: int) -> list[int]:
    """The ships that would show in a line as just this stretch."""
    if piece.bit_count() > 1:
        return [] if board.closed(piece) else [piece]
    return [berth for berth in board.through(piece) if berth & board.frame.lines[line] == piece]


def ways(board: Board, line: Line) -> Iterator[tuple[int, list[int], list[int]]]:
    """Each way to meet a tally: its cells, its pieces that no ship makes, the lengths it lacks."""
    cells, need = board.frame.lines[line], board.need(line)
    blanks = list(bits(cells & board.blank))
    require(need < 0 or comb(len(blanks), need) <= MOST_WAYS, "the line has too many ways to list")
    made: dict[int, list[int]] = {}
    for chosen in combinations(blanks, need) if need >= 0 else ():
        parts = pieces(board, line, filling := sum(chosen) | cells & board.ship)
        made.update((part, makers(board, line, part)) for part in parts if part not in made)
        whole = Counter(p.bit_count() for p in parts if made[p] == [p] and p not in board.finished)
        yield (
            filling,
            [p for p in parts if not made[p]],
            [k for k in whole if whole[k] > board.left[k]],
        )


def usage(board: Board, term: Claim) -> Callable[[int], int]:
    """How much of what a term counts a ship at a berth would take."""
    if term.lengths:
        return lambda berth: berth.bit_count() in term.lengths
    if term.berths:
        return frozenset(term.berths).__contains__
    if term.points:
        return lambda berth: (board.frame.points(berth) & term.points).bit_count()
    counted = union(board.frame.lines[line] for line in term.lines) & board.blank | term.cells
    return lambda berth: (berth & counted).bit_count()


class Argument:
    """Claims made one after another, with the list of alternatives and the cases so far."""

    def __init__(self, board: Board) -> None:
        self.board, self.impossible = board, False
        self.choices: list[tuple[int, list[Marks]]] = []
        """The lists so far: of each, at least so many alternatives are true."""
        self.cases: list[tuple[Marks, Board | None]] = []
        """Each supposition, with the board that it leads to, or None if it is refuted."""
        self.terms: list[Claim] = []
        self._open: tuple[Marks, Argument] | None = None

    def scope(self, claim: Claim) -> "Argument":
        """The argument that a claim belongs to."""
        if claim.inside:
            require(self._open and claim.form != "suppose", "it is inside no single supposition")
            return self._open[1] if self._open else self
        if self._open:
            supposed, inner = self._open
            self.cases.append((supposed, None if inner.impossible else inner.board))
            self._open = None
        return self

    def gives(self, claim: Claim) -> Marks:
        """All that the claim could conclude. Of strikes, it tests those that the claim states."""
        require(claim.form in FORMS, f"there is no form {claim.form!r}")
        scope = self.scope(claim)
        given, board = FORMS[claim.form](scope, claim), scope.board
        if given.ship & ~(board.ship | board.blank) or given.water & board.ship:
            return IMPOSSIBLE
        return given

    def accept(self, claim: Claim, given: Marks) -> None:
        scope, stated = self.scope(claim) if claim.inside else self, claim.marks
        beyond = stated.ship & ~given.ship or stated.water & ~given.water
        beyond = beyond or stated.impossible or not stated.struck <= given.struck
        require(given.impossible or not beyond, "its conclusion does not follow")
        if any(stated):
            scope.board, scope.impossible = scope.board.marked(stated), stated.impossible

    def tally(self, claim: Claim) -> Marks:
        frame, board = self.board.frame, self.board
        cells = union(frame.lines[line] for line in claim.lines)
        if len(claim.lines) == 1 and claim.lines[0] in frame.tallies:
            need = board.need(claim.lines[0])
        else:
            require(len({line.vertical for line in claim.lines}) == 1, "the lines are not parallel")
            rest = [n for n in frame.lines if n.vertical == claim.lines[0].vertical]
            rest = [line for line in rest if line not in claim.lines]
            require(all(line in frame.tallies for line in rest), "another tally is hidden")
            need = sum(frame.puzzle.fleet) - sum(frame.tallies[line] for line in rest)
            need -= (cells & board.ship).bit_count()
        blank = cells & board.blank
        if not 0 <= need <= blank.bit_count():
            return IMPOSSIBLE
        return Marks(blank * (need == blank.bit_count()), blank * (need == 0))

    def corners(self, claim: Claim) -> Marks:
        require(not claim.cells & ~self.board.ship, "a cell is not marked as ship")
        return Marks(water=self.board.frame.corners(claim.cells))

    def piece(self, claim: Claim) -> Marks:
        frame, board, cell = self.board.frame, self.board, claim.cells
        require(cell in frame.givens and cell & frame.shapes, "no shaped piece is given there")
        left, right, up, down = cell >> 1, cell << 1, cell >> frame.down, cell << frame.down
        sides = {"<": [right], ">": [left], "^": [down], "v": [up], "#": [left | right, up | down]}
        fitting = [
            Marks(joined, frame.ring(cell) & ~joined)
            for joined in sides.get(frame.givens[cell], [0])
            if not joined & ~(board.ship | board.blank)
            and not frame.ring(cell) & ~joined & board.ship
            and not (claim.lines and set(claim.lines).intersection(board.overfilled(joined)))
        ]
        return Marks() if fitting[1:] else fitting[0] if fitting else IMPOSSIBLE

    def berths(self, claim: Claim) -> Marks:
        board, cells = self.board, claim.cells
        if claim.lengths:
            require(len(claim.lengths) == 1, "it names several lengths")
            count, berths = board.left[claim.lengths[0]], board.berths(claim.lengths[0])
        else:
            require(cells.bit_count() == 1 or (cells and not claim.berths), "it needs one cell")
            count, berths = 1, tuple(b for cell in bits(cells) for b in board.through(cell))
        require(set(berths) <= set(claim.berths), "an open berth is missing from its list")
        if not claim.lengths and not cells & board.ship:
            return Marks(water=0 if claim.berths else cells)
        return IMPOSSIBLE if count < 0 else self._among(count, claim)

    def _among(self, count: int, claim: Claim) -> Marks:
        self.choices.append(
            (count, [Marks(b, self.board.frame.ring(b)) for b in set(claim.berths)])
        )
        return self.so(claim)

    def closed(self, claim: Claim) -> Marks:
        require(claim.lines and claim.cells, "it needs a line and a stretch")
        require(pieces(self.board, claim.lines[0], claim.cells) == [claim.cells], "no stretch")
        require(not makers(self.board, claim.lines[0], claim.cells), "a ship could lie so")
        return Marks()

    def fillings(self, claim: Claim) -> Marks:
        frame = self.board.frame
        require(claim.lines and claim.lines[0] in frame.tallies, "it needs a line with a tally")
        line = claim.lines[0]
        good = {filling for filling, *faults in ways(self.board, line) if not any(faults)}
        require(good <= set(claim.fillings), "a filling is missing from its list")
        rest = frame.lines[line]
        self.choices.append(
            (1, [Marks(f, rest & ~f | frame.corners(f)) for f in set(claim.fillings)])
        )
        return self.so(claim)

    def clash(self, claim: Claim) -> Marks:
        """No alternative of the last list fits with any of the list before."""
        require(self.choices[1:] and all(n > 0 for n, _ in self.choices[-2:]), "it needs two lists")
        for one, other in product(*(ways for _, ways in self.choices[-2:])):
            ship, water = one.ship | other.ship, one.water | other.water
            require(ship & water or self.board.overfilled(ship), "two of them fit together")
        return IMPOSSIBLE

    def term(self, claim: Claim) -> Marks:
        """With a weight below 0 the ships left must supply its amount; above, at most that."""
        board, lines = self.board, claim.lines
        kinds = (claim.lengths, claim.berths, claim.points, lines or claim.cells)
        require(sum(map(bool, kinds)) == 1 and claim.weight, "it must count one kind of thing")
        if claim.lengths:
            amount = sum(board.left[length] for length in set(claim.lengths))
        elif lines:
            require(
                len({(n.vertical, n in board.frame.tallies) for n in lines}) == 1, "mixed lines"
            )
            require(lines[0] in board.frame.tallies, "a tally is hidden")
            pending = (
                union(board.frame.lines[n] for n in lines) & board.ship & ~union(board.finished)
            )
            require(not claim.cells & ~pending, "it counts a cell of no unfinished ship")
            amount = sum(map(board.need, set(lines))) + claim.cells.bit_count()
        else:
            require(claim.weight > 0, "only a tally or the fleet can be a need")
            amount = board.room(claim.berths) + (claim.points | claim.cells).bit_count()
        require(amount == claim.amount, f"its amount is {amount}")
        self.terms.append(claim)
        return Marks()

    def count(self, claim: Claim) -> Marks:
        board, terms, self.terms = self.board, self.terms, []
        uses = [(term.weight, usage(board, term)) for term in terms]
        waste = {berth: sum(w * use(berth) for w, use in uses) for berth in board.all_berths()}
        require(min(waste.values(), default=0) >= 0, "a ship could meet the need some other way")
        if (slack := sum(term.weight * term.amount for term in terms)) < 0:
            return IMPOSSIBLE
        able = {berth for berth in waste if waste[berth] <= slack}
        if claim.berths:
            shares = (t.amount - slack // t.weight for t in terms if _lists(claim, t, able))
            require(max(shares, default=0) >= claim.amount > 0, "no group must hold so many")
            return self._among(claim.amount, claim)
        full = [term for term in terms if term.weight > slack and not term.lines]
        down, afloat = board.frame.down, board.blank | board.ship & ~union(board.finished)
        blocks = (point * (3 | 3 << down) & afloat for t in full for point in bits(t.points))
        taken = union(t.cells for t in full) | union(b for b in blocks if b.bit_count() == 1)
        return Marks(taken, board.blank & ~union(able), frozenset(waste.keys() - able))

    def suppose(self, claim: Claim) -> Marks:
        inner = Argument(self.board.marked(claim.supposed))
        inner.choices, self._open = self.choices[-1:], (claim.supposed, inner)
        return Marks()

    def so(self, claim: Claim) -> Marks:
        """What the cases so far, and the last list of alternatives, leave no doubt about."""
        board, ring = self.board, self.board.frame.ring
        lone = (s.ship & board.blank or s.water & board.blank for s, _ in self.cases)
        choices = [
            (1, [Marks(cell, board.frame.corners(cell)), Marks(water=cell)])
            for cell in set(lone)
            if cell.bit_count() == 1
        ]
        ship = water = 0
        struck = {b for b in claim.marks.struck if self._end(Marks(b, ring(b))) is None}
        for count, alternatives in [*choices, *self.choices[-1:]]:
            ends = [end for end in map(self._end, alternatives) if end]
            if len(ends) < count:
                return IMPOSSIBLE
            ship |= _in_all_but([end.ship for end in ends], count - 1)
            water |= _in_all_but([end.water for end in ends], count - 1)
            for berth in claim.marks.struck:
                if sum(not (berth & e.water or ring(berth) & e.ship) for e in ends) < count:
                    struck.add(berth)
        return Marks(ship, water, frozenset(struck))

    def _end(self, alternative: Marks) -> Marks | None:
        """All that is known if an alternative is true, or None if it cannot be."""
        board, cells = self.board, alternative.ship
        ship, water = board.ship | cells, board.water | alternative.water
        whole = cells and not board.frame.ring(cells) & ~water and _is_berth(board, cells)
        if ship & water or (board.closed(cells) if whole else board.overfilled(cells)):
            return None
        for supposed, end in self.cases:
            if not (supposed.ship & ~ship or supposed.water & ~water):
                if end is None:
                    return None
                ship, water = ship | end.ship, water | end.water
        return Marks(ship, water)


def _is_berth(board: Board, cells: int) -> bool:
    return cells in pieces(board, board.frame.own_line(cells), cells)


def _lists(claim: Claim, term: Claim, able: set[int]) -> bool:
    return bool(term.berths) and able.intersection(term.berths) <= set(claim.berths)


def _in_all_but(sets: Sequence[int], few: int) -> int:
    missed = [0] * (few + 1)  # The cells that more than so many of the sets lack.
    for cells in sets:
        missed = [here | ~cells & fewer for here, fewer in zip(missed, [-1, *missed], strict=False)]
    return union(sets) & ~missed[-1] if missed else 0


FORMS: dict[str, Callable[[Argument, Claim], Marks]] = {
    form: getattr(Argument, form)
    for form in [
        "tally",
        "corners",
        "piece",
        "berths",
        "closed",
        "fillings",
        "clash",
        "term",
        "count",
        "suppose",
        "so",
    ]
}
