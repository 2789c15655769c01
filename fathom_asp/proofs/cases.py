"""Write out a planned argument by cases. Each step of it is a rule's, and unfolds into claims."""

from collections.abc import Sequence
from dataclasses import replace

from fathom_asp.checker.board import Board, Marks, bits
from fathom_asp.checker.claims import Argument, Claim
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.scout import Guess, Scout
from fathom_asp.engine.terms import common, joined, new_on
from fathom_asp.engine.tiers import Tiers
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.moves import AGREEMENT, TRIAL, Branch, Move, trimmed
from fathom_asp.proofs.planning import Split
from fathom_asp.proofs.unfolding import MOST_LISTED, berths_of_length, combined, reason_of


def is_open(guess: Guess, board: Board) -> bool:
    if guess.kind in ("ship", "water"):
        return bool(guess.cells & board.blank)
    return not board.closed(guess.cells) and guess.cells not in board.finished


def conclusion(board: Board, branches: Sequence[Branch], claims: Sequence[Claim]) -> Marks:
    """What the cases prove, with the list of alternatives that the claims give, if any."""
    argument = Argument(board)
    for claim in claims:
        argument.gives(claim)
    for branch in branches:
        supposed = branch.guess.marks(board.frame)
        end = board.marked(joined([supposed, *(move.marks for move in branch.moves)]))
        argument.cases.append((supposed, None if branch.refuted else end))
    berths = frozenset(b.guess.cells for b in branches if b.guess.kind == "placed" and b.refuted)
    return new_on(board, argument.gives(Claim("so", marks=Marks(struck=berths))))


class CaseWriter:
    """Follows suppositions from the board `page`. With no scout, it takes the plain long way."""

    def __init__(self, tiers: Tiers, scout: Scout | None, page: Board) -> None:
        self._tiers = tiers
        self._scout = scout
        self._page = page

    def argue(self, split: Split, board: Board) -> list[Move]:
        """The moves that carry out a split: none if the board has overtaken it."""
        line = MainLine(self._tiers, board)
        # What a case needs that does not depend on it is shown first, once for all its siblings.
        for guess, plan in split.cases:
            if not plan and is_open(guess, line.board):
                self._route(line, guess, split.keeps)
        board, frame = line.board, board.frame
        cases = [(guess, plan) for guess, plan in split.cases if is_open(guess, board)]
        if line.broken or not cases or (split.keeps and not is_open(split.keeps, board)):
            return line.moves
        goal = split.keeps.marks(frame) if split.keeps else Marks()
        goal = goal._replace(water=0) if goal.ship else goal
        branches = [self._follow(guess, plan, board, goal) for guess, plan in cases]
        marks = conclusion(board, branches, ())
        claims: tuple[Claim, ...] = ()
        if cases[0][0].kind == "placed":
            homes = berths_of_length(board, cases[0][0].cells.bit_count())
            more = (
                conclusion(board, branches, [homes]) if len(homes.berths) <= MOST_LISTED else marks
            )
            if not more.impossible and (more.ship or common(more, goal).water):
                marks, claims = more, (homes,)
        if split.keeps:
            marks = common(marks, goal)
        if marks.impossible or not any(marks):
            return line.moves
        technique = AGREEMENT if split.keeps else TRIAL
        move = Move(technique, board, marks, claims, None, branches)
        return [*line.moves, move]

    def _follow(self, guess: Guess, plan: Sequence[Split], outer: Board, goal: Marks) -> Branch:
        """Reason from a supposition to a contradiction or the goal."""
        supposed = guess.marks(outer.frame)
        line = MainLine(self._tiers, outer.marked(supposed))
        for split in plan:
            if not line.broken:
                line.play(self.argue(split, line.board))
        keeps = (
            Guess("ship" if goal.ship else "water", goal.ship | goal.water) if any(goal) else None
        )
        while not line.broken and not (keeps and not any(new_on(line.board, goal))):
            if not self._route(line, None, keeps) and not line.advance():
                line.play(self._any_trial(line.board))
        free = self._page.marked(supposed)
        moves = trimmed(line.moves, Marks() if line.broken else goal, free)
        return Branch(guess, moves)

    def _route(self, line: MainLine, guess: Guess | None, goal: Guess | None) -> bool:
        """Take the hops of a route that do not depend on the guess. Say if that did anything."""
        if not (scout := self._scout):
            return False
        frame, played = line.board.frame, len(line.moves)
        supposed = scout.literals(guess.marks(frame)) if guess else []
        target = scout.literal(goal) if goal else 0
        route = scout.router.route(scout.shown(line.board), supposed, target)
        hops = [scout.deduction(hop) for hop in route.unsupposed()] if route else []
        while hops and not line.broken and take_hop(line, hops):
            pass
        return len(line.moves) > played

    def _any_trial(self, board: Board) -> list[Move]:
        """A trial that always makes headway, for when the plan runs out before the case does."""
        guess = Guess("ship", next(bits(board.blank)))
        return self.argue(Split(((guess, ()),)), board)


def direct_trial(tiers: Tiers, board: Board, guess: Guess) -> list[Move]:
    """A trial of a ship that direct steps alone refute, if they do."""
    supposed = board.marked(guess.marks(board.frame))
    line = MainLine(tiers, supposed)
    while line.advance():
        pass
    if not line.broken:
        return []
    moves = trimmed(line.moves, Marks(), board.frame.start.marked(guess.marks(board.frame)))
    branches = [Branch(guess, moves)]
    return [Move(TRIAL, board, conclusion(board, branches, ()), (), None, branches)]


def take_hop(line: MainLine, hops: list[Deduction]) -> bool:
    """Play the first hop that is still new, and drop it. Say if it could be played."""
    while hops and not any(new_on(line.board, hops[0].marks)):
        del hops[0]
    move = _move_for(line.board, hops.pop(0), hops) if hops else None
    line.play([move] if move else [])
    return move is not None


def _move_for(board: Board, hop: Deduction, later: Sequence[Deduction]) -> Move | None:
    """A move for the hop, and for as many later ones with the same reason as already follow."""
    if hop.marks.impossible:
        return Move.of(board, hop)
    wanted, reason = hop, reason_of(hop)
    for other in later:
        lists = all("{agreed}" in deduction.technique.says for deduction in (hop, other))
        alike = lists or other.technique is hop.technique
        if alike and not other.marks.impossible and reason_of(other) == reason:
            wanted = combined(wanted, other)
    move = Move.of(board, wanted)
    if not move or not (move.is_contradiction or any(common(move.marks, hop.marks))):
        move = Move.of(board, hop)
    if move and wanted.technique is not hop.technique and not move.marks.struck:
        move = replace(move, technique=hop.technique.key, deduction=hop._replace(marks=move.marks))
    return move
