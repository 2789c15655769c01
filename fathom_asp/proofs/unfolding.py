"""Write a rule's reason out as claims on the reader's board.

The rule says what follows and why: which line, which ships, which count. Each kind of reason has
one fixed outline of claims. The checker's own forms fill it in, so a step that unfolds is sound.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from fathom_asp.checker.board import Board, Marks, bits, union
from fathom_asp.checker.claims import IMPOSSIBLE, MOST_CLAIMS, Argument, Claim, Rejected, ways
from fathom_asp.engine.declarations import Technique, functor
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.terms import Named, bits_of, cells_in, common, in_order, joined, new_on
from fathom_asp.model.geometry import Berth, Cell, Line
from fathom_asp.model.levels import level_rank
from fathom_asp.proofs import counts

MOST_LISTED = 8
_EVERYTHING = Marks(-1, -1)


class Unfolded(NamedTuple):
    claims: tuple[Claim, ...]
    marks: Marks


def reason_of(deduction: Deduction) -> Named | None:
    """The technique's `because`, with the values that the rule gave its variables."""
    values = dict(zip(deduction.technique.variables, deduction.subject, strict=False))

    def filled(term: Any) -> Any:
        return (
            values[term] if isinstance(term, str) else Named(term[0], tuple(map(filled, term[1])))
        )

    return filled(_parsed(because)) if (because := deduction.technique.because) else None


@cache
def _parsed(term: str) -> Any:
    name, parts = functor(term)
    return name if re.match(r"[A-Z]", name) else (name, tuple(map(_parsed, parts)))


def unfold(board: Board, deduction: Deduction) -> Unfolded | None:
    """Claims for as many of a deduction's marks as one step can hold; None if for none."""
    wanted = new_on(board, deduction.marks)
    reason = reason_of(deduction)
    draft = Draft(board, wanted, deduction.technique)
    for attempt in [reason] if reason else _likely_reasons(board, deduction.subject, wanted):
        trial = draft.copy()
        try:
            REASONS[attempt.name](trial, *attempt.parts)
        except Rejected:
            continue
        except (TypeError, ValueError, KeyError, AttributeError):
            if deduction.technique.built_in:
                raise
            continue  # A user's reason was given the wrong kind of value, so it shows nothing.
        if trial.missing != draft.missing and len(trial.claims) <= MOST_CLAIMS:
            draft = trial
        if not any(draft.missing):
            break
    # A list or a count may turn out to leave no way at all, which its sentence can say too.
    ends = draft.argument.impossible
    may_end = wanted.impossible or bool(re.search(r"{(agreed|enough)}", deduction.technique.says))
    if draft.missing == wanted or (ends and not may_end):
        return None
    reached = Marks(impossible=True) if ends else draft.reached
    return Unfolded(tuple(draft.claims), reached if reason or ends else common(reached, wanted))


def _likely_reasons(board: Board, subject: Sequence[Any], wanted: Marks) -> Iterator[Named]:
    """For a rule that gives no reason: those about its own subject first, then all the rest."""
    frame = board.frame
    lines = [*(part for part in subject if isinstance(part, Line)), *frame.tallies]
    lines = [line for line in dict.fromkeys(lines) if line in frame.tallies]
    cells = cells_in(frame, board.ship)
    yield from (Named("tally", (line,)) for line in lines)
    yield from (Named(name, (cell,)) for name in ("corners", "piece") for cell in cells)
    yield Named("unreachable")
    yield from (Named(name, (line,)) for name in ("starves", "drains") for line in lines)
    yield from (Named("owner", (cell,)) for cell in cells)
    yield from (Named("length", (length,)) for length in frame.fleet)
    yield from (Named(name, (axis,)) for name in ("hidden", "census") for axis in ("row", "col"))
    yield from (Named("excludes", (Named("owner", (cell,)),)) for cell in cells)
    yield from (Named("tested", (line,)) for line in lines)


class Draft:
    """The claims so far towards some `wanted` marks."""

    def __init__(self, board: Board, wanted: Marks, technique: Technique | None = None) -> None:
        self.start, self.frame, self.wanted = board, board.frame, wanted
        self.argument = Argument(board)
        self.claims: list[Claim] = []
        self._technique = technique

    def copy(self) -> "Draft":
        twin = Draft(self.start, self.wanted, self._technique)
        for claim in self.claims:
            twin.add(claim, claim.marks)
        return twin

    @property
    def board(self) -> Board:
        return self.argument.board

    @property
    def reached(self) -> Marks:
        board, start = self.board, self.start
        return Marks(
            board.ship & ~start.ship, board.water & ~start.water, board.struck - start.struck
        )

    @property
    def missing(self) -> Marks:
        if self.argument.impossible:
            return Marks()
        board, wanted = self.board, self.wanted
        struck = frozenset(berth for berth in wanted.struck if not board.closed(berth))
        return Marks(
            wanted.ship & ~board.ship, wanted.water & ~board.water, struck, wanted.impossible
        )

    def add(self, claim: Claim, keep: Marks | None = None) -> Marks:
        """Make a claim. It concludes every ship cell that it can, and the rest that is wanted."""
        keep = keep or self.missing._replace(ship=-1, struck=frozenset())
        board = self.argument.scope(claim).board
        given = self.argument.gives(claim._replace(marks=keep))
        stated = given if given.impossible else new_on(board, common(given, keep))
        stated = stated._replace(water=stated.water & ~stated.ship)
        self.claims.append(claim := claim._replace(marks=stated))
        self.argument.accept(claim, given)
        return stated

    def suppose(self, supposed: Marks, inner: Sequence[Claim], refuted: bool = True) -> bool:
        """Add a supposition and its claims, if there is room and they refute it as they should."""
        if len(self.claims) + len(inner) + 2 > MOST_CLAIMS:
            return False
        if refuted:
            trial = Draft(self.board.marked(supposed), Marks())
            trial.argument.choices = self.argument.choices[-1:]
            if not any(trial.add(claim, _drawn(claim)).impossible for claim in inner):
                return False
        self.add(Claim("suppose", supposed=supposed))
        for claim in inner:
            self.add(claim._replace(inside=True), _drawn(claim))
        return True

    def conclude(self, keep: Marks | None = None) -> None:
        if self.claims and self.claims[-1].inside:
            self.add(Claim("so"), keep or self.missing)

    def choose(self, claim: Claim, drop: Callable[[Marks, Line], bool] | None = None) -> None:
        """List some alternatives, and conclude what is wanted of all that they share."""
        self.add(claim)
        count, alternatives = (self.argument.choices or [(0, [])])[-1]
        lists = (
            self._technique is None
            or "{options}" in self._technique.says
            or not self._technique.because
        )
        if lists and len(alternatives) > max(MOST_LISTED, count):
            raise Rejected("the list is too long")
        if not any(missing := self.missing):
            return
        for way in sorted(alternatives):
            after = self.start.marked(way)
            filled = filled_lines(after, way.ship & self.start.blank, missing.water & after.blank)
            sunk = union(self.frame.lines[line] for line in filled) & after.blank | after.water
            disagrees = missing.ship & ~after.ship or missing.water & ~sunk
            disagrees = disagrees or not all(map(after.closed, missing.struck))
            if not (drop and disagrees and drop(way, *claim.lines)) and filled:
                self.suppose(way, [Claim("tally", (line,)) for line in filled], refuted=False)
        if drop and self.claims[-1].inside:
            self.add(Claim("so"), missing._replace(ship=-1))
        left = in_order(self.missing.struck)
        strikes = (b for b in left if self.suppose(self.ship_at(b), [Claim("so")]))
        list(islice(strikes, MOST_LISTED))
        self.conclude()

    def starves(self, way: Marks, own: Line) -> bool:
        """Suppose a filling, if it leaves another line short, or some ships too few berths."""
        others = (line for line in self.frame.tallies if line != own)
        nearest = sorted(
            others, key=lambda n: (n.vertical != own.vertical, abs(n.number - own.number))
        )
        if any(self.starve(way, line, by_tally=True) for line in nearest):
            return True
        after = self.start.marked(way)
        scarce = (k for k in self.frame.fleet if not 0 <= after.left[k] <= len(after.berths(k)))
        return any(self.suppose(way, [berths_of_length(after, length)]) for length in scarce)

    def spoils(self, way: Marks, own: Line) -> bool:
        """Suppose a filling, if it leaves a parallel line none."""
        after = self.start.marked(way)
        for line in self.frame.tallies:
            if line.vertical == own.vertical and line != own:
                with suppress(Rejected):  # That line has too many ways to go through.
                    claims = fillings_of(after, line)
                    if not claims[-1].fillings and self.suppose(way, claims):
                        return True
        return False

    def ship_at(self, berth: int) -> Marks:
        return Marks(berth, self.frame.ring(berth))

    def starve(self, way: Marks, line: Line, by_tally: bool) -> bool:
        """Suppose a way, if it leaves this line short: by touch, or by the lines that it fills."""
        after = self.start.marked(way)
        blank = self.frame.lines[line] & after.blank
        lacking = blank.bit_count() - after.need(line) + 1
        filled = filled_lines(after, way.ship & self.start.blank, blank) if by_tally else []
        filled = [other for other in filled if other != line][: max(lacking, 0)]
        if lacking > len(filled):
            return False
        return self.suppose(way, [Claim("tally", (other,)) for other in (*filled, line)])

    def each_denied(self, refute: Callable[[Marks], bool]) -> None:
        """Suppose the opposite of each wanted mark in turn."""
        missing = self.missing
        denials = [Marks(cell, self.frame.corners(cell)) for cell in bits(missing.water)]
        denials += [Marks(water=cell) for cell in bits(missing.ship)]
        refuted = 0
        for denial in (*denials, *map(self.ship_at, in_order(missing.struck))):
            if (refuted := refuted + refute(denial)) == MOST_LISTED:
                break
        self.conclude()


def _drawn(claim: Claim) -> Marks:
    """Inside a supposition a full line is filled in, and nothing else is deduced."""
    return _EVERYTHING if claim.form == "tally" else Marks()


def filled_lines(board: Board, new: int, cells: int) -> list[Line]:
    """The full lines through the new ship cells that hold any of these cells."""
    lines = board.frame.lines
    return [
        n for n in board.frame.tallies if lines[n] & new and lines[n] & cells and board.need(n) == 0
    ]


def _tally(draft: Draft, line: Line) -> None:
    draft.add(Claim("tally", (line,)), _EVERYTHING)


def _hidden(draft: Draft, axis: str) -> None:
    lines = (line for line in draft.frame.lines if line.vertical == (axis == "col"))
    draft.add(Claim("tally", tuple(n for n in lines if n not in draft.frame.tallies)), _EVERYTHING)


def _corners(draft: Draft, cell: Cell) -> None:
    draft.add(Claim("corners", cells=bits_of(draft.frame, cell)), _EVERYTHING)


def _piece(draft: Draft, cell: Cell, *lines: Line) -> None:
    draft.add(Claim("piece", lines, cells=bits_of(draft.frame, cell)), _EVERYTHING)


def _unreachable(draft: Draft) -> None:
    board = draft.board
    if not any(count > 0 for count in board.left.values()):
        draft.add(
            Claim("berths", cells=board.blank), Marks(water=board.blank)
        ) if board.blank else None
        return
    cells = (cell for cell in bits(draft.missing.water) if not board.through(cell))
    for _, cell in zip(range(MOST_CLAIMS * 3 // 4), cells, strict=False):
        draft.add(Claim("berths", cells=cell))


def berths_of_length(board: Board, length: int) -> Claim:
    return Claim("berths", lengths=(length,), berths=tuple(in_order(board.berths(length))))


def _length(draft: Draft, length: int) -> None:
    draft.choose(berths_of_length(draft.board, length))


def _owners(board: Board, subject: Cell | Berth) -> Claim:
    cell = bits_of(board.frame, subject.cells[0] if isinstance(subject, Berth) else subject)
    return Claim("berths", cells=cell, berths=tuple(in_order(board.through(cell))))


def _owner(draft: Draft, subject: Cell | Berth) -> None:
    draft.choose(_owners(draft.board, subject))


def _excludes(draft: Draft, choice: Named) -> None:
    def refute(way: Marks) -> bool:
        inner = _owners(draft.start.marked(way), *choice.parts)
        return not inner.berths and draft.suppose(way, [inner])

    draft.each_denied(refute)


def _starves(draft: Draft, line: Line, by_tally: bool = False) -> None:
    draft.each_denied(lambda way: draft.starve(way, line, by_tally))


def fillings_of(board: Board, line: Line) -> list[Claim]:
    """The stretches that a reader must rule out, then the fillings that are left."""
    every = list(ways(board, line))
    barred = [
        unmade
        for _, unmade, lacking in every
        if unmade
        and not lacking
        and all(p.bit_count() == 1 or board.left[p.bit_count()] > 0 for p in unmade)
    ]
    claims = []
    while barred:
        pieces = sorted({piece for unmade in barred for piece in unmade})
        piece = max(pieces, key=lambda piece: sum(piece in unmade for unmade in barred))
        barred = [unmade for unmade in barred if piece not in unmade]
        claims.append(Claim("closed", (line,), cells=piece))
    good = tuple(filling for filling, *faults in every if not any(faults))
    return [*claims, Claim("fillings", (line,), fillings=good)]


def _line(draft: Draft, line: Line, drop: Callable[[Marks, Line], bool] | None = None) -> None:
    *closed, fillings = fillings_of(draft.board, line)
    for claim in closed:
        draft.add(claim)
    draft.choose(fillings, drop)


def _gap(draft: Draft, line: Line) -> None:
    draft.each_denied(lambda way: draft.suppose(way, fillings_of(draft.start.marked(way), line)))


def _clash(draft: Draft, *choices: Named) -> None:
    for name, subject in choices:
        if name == "line":
            claims = fillings_of(draft.board, *subject)
        else:
            claims = [(berths_of_length if name == "length" else _owners)(draft.board, *subject)]
        for claim in claims:
            draft.add(claim, Marks())
        if draft.argument.impossible:
            return
    draft.add(Claim("clash"))


def _after(draft: Draft, way: Berth | Named, reason: Named) -> None:
    """One ship or mark, and a reason for which the board that it makes is impossible."""
    frame = draft.frame
    if isinstance(way, Berth):
        supposed = draft.ship_at(bits_of(frame, way))
    else:
        cell = bits_of(frame, *way.parts)
        supposed = Marks(cell, frame.corners(cell)) if way.name == "spot" else Marks(water=cell)
    inner = Draft(draft.start.marked(supposed), IMPOSSIBLE)
    REASONS[reason.name](inner, *reason.parts)
    draft.suppose(supposed, inner.claims)
    draft.conclude()


def _counted(terms_of: Callable[..., Iterable[Claim]]) -> Callable[..., None]:
    def count(draft: Draft, *subject: Any) -> None:
        for claim in terms_of(draft.board, draft.missing, *subject):
            if claim.form == "count" and claim.berths:
                draft.choose(claim)
            else:
                draft.add(claim, draft.missing._replace(ship=-1))

    return count


def _last_submarine(draft: Draft, cell: Cell) -> None:
    for line in (Line(False, cell.row), Line(True, cell.col)):
        elsewhere = (b for b in draft.board.berths(1) if not b & draft.frame.lines[line])
        strikes = Marks(struck=frozenset(elsewhere))
        for claim in counts.submarines(draft.board, [line]):
            draft.add(claim, strikes)
    draft.add(berths_of_length(draft.board, 1), draft.missing)
    draft.argument.board = draft.start.marked(draft.reached._replace(struck=frozenset()))


REASONS: dict[str, Callable[..., None]] = {
    "tally": _tally,
    "hidden": _hidden,
    "corners": _corners,
    "piece": _piece,
    "unreachable": _unreachable,
    "length": _length,
    "owner": _owner,
    "excludes": _excludes,
    "starves": _starves,
    "drains": lambda draft, line: _starves(draft, line, by_tally=True),
    "line": _line,
    "tested": lambda draft, line: _line(draft, line, draft.starves),
    "rationed": lambda draft, line: _line(draft, line, draft.spoils),
    "gap": _gap,
    "clash": _clash,
    "after": _after,
    "last_submarine": _last_submarine,
    **{name: _counted(terms) for name, terms in counts.COUNTS.items()},
}
"""What a technique's `because` may name. docs/rules.md describes each."""


def combined(one: Deduction, other: Deduction) -> Deduction:
    """Two deductions with one reason, as one of the harder technique."""
    harder = max((one, other), key=lambda deduction: level_rank(deduction.technique.level))
    return harder._replace(marks=joined([one.marks, other.marks]))
