"""The idea of a reason in a sentence: what is supposed, what breaks, and what is gained."""

from collections.abc import Iterable, Sequence

from fathom_asp.model.geometry import Line, runs
from fathom_asp.model.marks import Marks, in_order, joined, union
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Position
from fathom_asp.proofs.flaws import FEW, at_stake, flaw, needy_lines, pictured_would, would_do
from fathom_asp.proofs.phrases import (
    a_ship,
    are,
    line_list,
    number,
    places,
    ships_left,
)
from fathom_asp.proofs.reasons.berths import Length, Owner, Unreachable
from fathom_asp.proofs.reasons.capacities import TwoLines
from fathom_asp.proofs.reasons.cells import Corners, GivenPiece, HiddenTallies, Tally
from fathom_asp.proofs.reasons.censuses import Census, Cross, LastSubmarine, spared
from fathom_asp.proofs.reasons.chains import is_refutation
from fathom_asp.proofs.reasons.denials import Denial
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.homes import Grouped, Homes, Narrow
from fathom_asp.proofs.reasons.packing import Blocks, EveryPoint
from fathom_asp.proofs.reasons.reason import Reason, Unfit
from fathom_asp.proofs.reasons.shortages import Starves
from fathom_asp.proofs.reasons.squeezes import After
from fathom_asp.proofs.reasons.trials import Supposition, Trial

_GLANCE = 2
"""A supposed ship that fails within so many reasons, beside plain water, fails at once."""
BIG = 3
"""The shortest ship that an outline calls big."""


def _lines_of(board: Position, berths: Iterable[int]) -> set[Line]:
    return {board.frame.own_line(berth) for berth in berths}


def _where(board: Position, berths: Sequence[int]) -> str:
    """`at r1c1-r1c3`; `in row 1`, if they are all its places for such a ship; or a count."""
    line, *others = _lines_of(board, berths)
    open_ones = board.unstruck.berths(berths[0].bit_count())
    along = {berth for berth in open_ones if not berth & ~board.frame.lines[line]}
    if berths[1:] and not others and along == set(berths):
        return f"in {line}"
    if berths[2:]:
        return f"at any of {number(len(berths))} places"
    return f"at {places(board.frame, berths, 'or')}"


def _any_of(board: Position, cells: int) -> str:
    many = f"any of {number(cells.bit_count())} cells" * (cells.bit_count() > FEW)
    return many or listed(board.frame.cells_in(cells), "or")


def _opposite(board: Position, marks: Marks) -> str:
    """What had to be supposed to show these marks: `a ship at r1c2`."""
    if marks.cells:
        what, cells = ("water", marks.ship) if marks.ship else ("a ship", marks.water)
        return f"{what} at {_any_of(board, cells)}"
    length = max(map(int.bit_count, marks.struck))
    berths = in_order(berth for berth in marks.struck if berth.bit_count() == length)
    return f"{a_ship(length)} {_where(board, berths)}"


def _afloat(board: Position) -> set[int]:
    """Its finished ships. On the way to a contradiction, a run may be none that the fleet has."""
    return {ship for ship in board.finished if board.left[ship.bit_count()] >= 0}


def _whole_ships(reason: Reason) -> str:
    """`a cruiser lies at r1c1-r1c3`, if its ship cells finish ships of one length."""
    board, frame, marks = reason.board, reason.board.frame, reason.marks
    made = in_order(s for s in _afloat(board.marked(marks)) - board.finished if s & marks.ship)
    if made and not marks.ship & ~union(made) and made[0].bit_count() == made[-1].bit_count():
        length = made[0].bit_count()
        if made[1:]:
            return f"{ship_name(length, 2)} lie at {places(frame, made)}"
        return f"{_one(board, length)} lies at {places(frame, made)}"
    return ""


def _one(board: Position, length: int) -> str:
    return ships_left(board, [length]) if board.left[length] == 1 else a_ship(length)


def gain(reason: Reason) -> str:
    """The best of its marks: a whole ship, or else ship cells, or else water."""
    marks = reason.marks
    cells, what = (marks.ship, "ship") if marks.ship else (marks.water, "water")
    own = reason.board.frame.cells_in(cells)
    many = f"{number(len(own))} cells are {what}" * (len(runs(own)) > FEW)
    return _whole_ships(reason) or many or are(own, what)


def payoff(sequel: Sequence[Reason]) -> str:
    """` Then the battleship lies at r1c1-4.`, for the longest big ship that some routine finds."""
    if not sequel:
        return ""
    board = sequel[0].board
    new = (ship for ship in _afloat(sequel[-1].after) if ship & board.blank)
    if (ship := next(iter(in_order(new)), 0)).bit_count() < BIG:
        return ""
    return f" Then {_one(board, ship.bit_count())} lies at {places(board.frame, [ship])}."


def in_consequence(reason: Reason, tacit: bool) -> str:
    """The gain, after the reason's own `idea`. If `tacit`, a mere denial of that is left out."""
    board, marks, lead = reason.board, reason.marks, "So"
    cells, what = (marks.ship, "ship") if marks.ship else (marks.water, "water")
    denies, length = isinstance(reason, Denial | After), getattr(reason, "length", 0)
    if isinstance(reason, Trial):
        denies = [branch.fact.opposite.mark.cells for branch in reason.branches] == [cells]
        length = _length_tried(reason)
    if not cells:
        said = denies or isinstance(reason, Trial | Supposition) or not marks.struck
        return "." if said else f". That rules out {_opposite(board, marks)}."
    made = [ship for ship in reason.after.finished - board.finished if ship & marks.ship]
    if board.left[length] == 1 and [ship.bit_count() for ship in made] == [length]:
        return f". So it lies at {places(board.frame, made)}."
    if isinstance(reason, Length | Grouped) and reason.count == 1 == len(reason.ways):
        [ship] = reason.ways  # Its cells may all be known, so that its marks are only water.
        return f". So {_one(board, ship.bit_count())} lies at {places(board.frame, [ship])}."
    if denies and not _whole_ships(reason):
        they = "they are" if cells.bit_count() > 1 else "that cell is"
        return "." if tacit else f", so {they} {what}."
    if isinstance(reason, Length | Owner | Fillings):
        kept = len(reason.ways) - len(reason.dropouts)
        if kept > reason.count and not reason.dropouts:
            lead = "Either way," if (kept, reason.count) == (2, 1) else "In every case,"
    return f". {lead} {gain(reason)}."


def starved_out(group: Sequence[Reason]) -> str:
    """For cells that no ship covers, once the places that starve a line are out."""
    strikes = [reason for reason in group if isinstance(reason, Starves) and reason.marks.struck]
    bare = union(reason.marks.water for reason in group if isinstance(reason, Unreachable))
    cells = bare & union(joined(reason.marks for reason in strikes).struck) or bare
    board = group[0].board
    there = [s for reason in strikes for s in reason.supposals if s.marks.ship & cells]
    ship = "any ship" + " still possible" * bool(cells & union(board.struck))
    they = "they are" if cells.bit_count() > 1 else "that cell is"
    return f"{ship} on {_any_of(board, cells)} {pictured_would(there, board)}, so {they} water."


def _homes(board: Position, length: int) -> str:
    count, has = len(board.berths(length)), "has" if board.left[length] == 1 else "have"
    return f"{ships_left(board, [length])} {has} {number(count)} home{'s' * (count != 1)}"


def _ways(count: int) -> str:
    return f"in {'only ' * (count <= FEW)}{number(count)} way{'s' * (count != 1)}"


def idea(reason: Reason) -> str:
    """Without what is gained. It is empty for a kind of reason that is not known here."""
    board, frame = reason.board, reason.board.frame
    if reason.marks.impossible:
        return f"the clues clash: together they would {flaw(reason, board)}"
    match reason:
        case Trial():
            return _by_cases(reason)
        case Supposition(cases=[(_, chain)]):
            failing = f"supposing that {reason.subject} {would_do(chain[-1:], board)}"
            return failing if is_refutation(chain) else f"suppose that {reason.subject}"
        case Denial() | After():
            return f"{_opposite(board, reason.marks)} {pictured_would(reason.supposals, board)}"
        case HiddenTallies():
            return "the size of the fleet gives the total of the hidden tallies"
        case Tally() if reason.marks.ship:
            return f"{reason.line} has just enough open cells"
        case Tally():
            return f"{reason.line} needs no more"
        case Corners():
            return "ships never touch at a corner"
        case GivenPiece():
            return f"the piece at {reason.cell} fixes its neighbours"
        case Unreachable():
            return "the ships left cannot reach everywhere"
        case Length():
            return _homes(board, reason.length)
        case Owner() if reason.ways:
            return f"the ship at {reason.named(reason.about[0])} can lie {_ways(len(reason.ways))}"
        case Owner():
            return f"no ship left can cover {reason.named(reason.about[0])}"
        case Fillings():
            ways = f"{reason.line} can make its {frame.tallies[reason.line]}"
            count = len(reason.ways)
            ways += f" in at most {number(count)} ways" if reason.overcounts else f" {_ways(count)}"
            out = reason.dropouts
            return f"{ways}, but {number(len(out))} {pictured_would(out, board)}" if out else ways
        case Grouped() if sum(board.left[length] for length in reason.lengths) == 1:
            return _homes(board, *reason.lengths)
        case Narrow() if not reason.groups[1:]:  # No place meets the line, so it plays no part.
            return f"{ships_left(board, reason.lengths)} have {number(len(reason.ways))} homes"
        case Narrow():
            gate = f"at most one of {ships_left(board, reason.lengths)} can meet {reason.line}"
            clear = f"{number(len(reason.ways))} home{'s keep' if reason.ways[1:] else ' keeps'}"
            return f"{gate}, and just {clear} clear of it"
        case Homes():
            ships = ships_left(board, reason.lengths)
            lines = _lines_of(board, (berth for group in reason.groups for berth in group.berths))
            along = f"{number(len(lines))} lines" if len(lines) > FEW else line_list(lines)
            held = f"{line_list(_lines_of(board, reason.ways))} must hold {number(reason.count)}"
            return f"only {along} can take {ships}" + f", and {held}" * (len(lines) > 1)
        case Census() if lines_short := {*needy_lines(reason)}.difference(spared(reason.count)):
            many = f"{number(len(lines_short))} lines" * (len(lines_short) > FEW)
            who = ships_left(board, [1]) if board.left[1] else "all that the longer ships can give"
            return f"it takes {who} to make up {many or line_list(lines_short)}"
        case LastSubmarine():
            row, col = reason.about[0]
            both = "both " * (board.left[1] == 1)
            return f"row {row} and column {col} {both}need {ships_left(board, [1])}"
        case Cross():
            return f"the lines across can only just supply {line_list(needy_lines(reason))}"
        case TwoLines():
            return f"{line_list(needy_lines(reason))} have only just room for their tallies"
        case EveryPoint():
            return "the fleet has no grid point to spare"
        case Blocks():
            return "the ships left need every free block of 2x2"
    return reason.idea


def _forced(board: Position, chain: Sequence[Reason]) -> str:
    """The first ship that a case drives into one line: `force a cruiser into row 9 and `."""
    for reason in chain[:-1]:
        if isinstance(reason, Length | Grouped) and reason.marks.ship:
            line, *others = _lines_of(reason.board, reason.ways)
            length, *longer = {way.bit_count() for way in reason.ways}
            told = line in chain[-1].premises.lines or getattr(chain[-1], "length", 0) == length
            told |= _lines_of(board, board.berths(length)) == {line}
            told |= isinstance(reason, Homes) and _owed(board, reason)
            if length > 1 and not (others or longer or told):
                return f"force {_one(board, length)} into {line} and "
    return ""


def _owed(board: Position, homes: Homes) -> bool:
    """Whether its line has to take one of those ships on this board too, with nothing supposed."""
    try:
        return bool(Homes(board, homes.deduction, *homes.about).ways)
    except Unfit:
        return False


def _length_tried(trial: Trial) -> int:
    fact = trial.branches[0].fact
    return fact.cells.bit_count() if fact.kind == "placed" else 0


def in_passing(trials: Sequence[Reason]) -> str:
    """For arguments by cases whose ideas there is no room for."""
    match trials:
        case [Trial(board=board, branches=branches) as trial]:
            marks = joined(branch.fact.opposite.mark for branch in branches)
            cases = "cases rule" if branches[1:] or _cases_within(trial) else "one case rules"
            return f"{cases} out {_opposite(board, marks)}."
    return f"{number(len(trials))} argument{'s' * (len(trials) > 1)} by cases."


def foretold(trial: Trial, far: bool) -> str:
    """Where its one case will end. If that is not `far`, it is enough to know what to watch."""
    board, [(fact, chain)] = trial.board, trial.branches
    if far:
        return f"{_opposite(board, fact.opposite.mark)} would eventually {flaw(chain[-1], board)}."
    # The case calls a ship "it", so then the heading has to name that.
    watched = fact.kind != "placed" and at_stake(chain[-1])
    return f"watch {watched}." if watched else ""


def _cases_within(trial: Trial) -> int:
    inner = (own for _, chain in trial.branches for own in chain if isinstance(own, Trial))
    return sum(len(own.branches) + _cases_within(own) for own in inner)


def _effort(chain: Sequence[Reason]) -> int:
    return sum("bookkeeping" not in reason.technique.traits for reason in chain)


def _by_cases(trial: Trial) -> str:
    board, failed, length = trial.board, trial.branches, _length_tried(trial)
    ends = {branch.fact.cells: branch.chain[-1] for branch in failed}
    would = would_do([ends[place] for place in in_order(ends)], board)  # A reader pairs them off.
    forced = "" if failed[1:] else _forced(board, failed[0].chain)
    # Worded alike, a long argument would pass for one that takes a glance.
    nested = _cases_within(trial)
    brief = length and all(_effort(branch.chain) <= _GLANCE for branch in failed)
    late = "go on to " * (not (brief or forced or nested))
    would = f"would {forced}{late}{would.removeprefix('would ')}"
    would += f", by way of {number(nested)} more case{'s' * (nested > 1)}" * bool(nested)
    supposed = joined(branch.fact.opposite.mark for branch in failed)
    if not (length and (trial.marks.cells or failed[2:])):
        return f"{_opposite(board, supposed)} {would}"
    flaws = {places(board.frame, [place]): flaw(ends[place], board) for place in in_order(ends)}
    if len({*flaws.values()}) == len(ends) == 2 and not nested:
        (one, first), (other, second) = flaws.items()
        who = "it" if board.left[length] == 1 else "one"
        both = f"at {one} {who} would {late}{first}, and at {other} {second}"
        return f"{_homes(board, length)}; {both}"
    if failed[1:]:
        return f"{_homes(board, length)}; {number(len(failed))} of them {would}"
    place, others = failed[0].fact.cells, set(board.berths(length)) - supposed.struck
    line = board.frame.own_line(place)
    alone = length > 1 and line not in _lines_of(board, others)
    where = f"in {line}" if alone else _where(board, [place])
    one = f"{where} it" if board.left[length] == 1 else f"one {where}"
    return f"{_homes(board, length)}; {one} {would}"
