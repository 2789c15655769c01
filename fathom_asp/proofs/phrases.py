"""Small phrases about cells, lines and ships."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby

from fathom_asp.model.geometry import Berth, Cell, Line, runs
from fathom_asp.model.marks import Marks, in_order
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Frame, Position

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def a_ship(length: int) -> str:
    return f"{'an' if length in (8, 11, 18) else 'a'} {ship_name(length)}"


def some_ships(lengths: Iterable[int]) -> str:
    """`a cruiser and two destroyers`."""
    counts = sorted(Counter(lengths).items(), reverse=True)
    return listed(a_ship(k) if n == 1 else f"{number(n)} {ship_name(k, n)}" for k, n in counts)


def finished_by(board: Position, marks: Marks) -> str:
    """The ships that some marks would finish, or nothing."""
    return some_ships(map(int.bit_count, board.marked(marks).finished - board.finished))


def ships_left(board: Position, lengths: Collection[int]) -> str:
    """`the battleship`, `the last two destroyers`, `the three ships of 3 or more`."""
    left = sum(board.left[length] for length in lengths)
    spent = any(ship.bit_count() >= min(lengths) for ship in board.finished)
    if len(lengths) > 1:
        return f"the {'last ' * spent}{number(left)} ships of {min(lengths)}+"
    last = "last " * (left < board.frame.fleet[min(lengths)])
    return f"the {last}{'' if left == 1 else number(left) + ' '}{ship_name(min(lengths), left)}"


def cell_list(cells: Iterable[Cell], joint: str = "and") -> str:
    """Cells, with three or more in a row written as a range."""
    parts: list[Berth | Cell] = []
    for stretch in runs(cells):
        parts += [stretch] if stretch.length > 2 else stretch.cells
    return listed(sorted(parts, key=lambda p: p if isinstance(p, Cell) else p.cells[0]), joint)


def named(frame: Frame, cells: int, joint: str = "and") -> str:
    return cell_list(frame.cells_in(cells), joint)


def are(cells: Collection[Cell], what: str) -> str:
    return f"{cell_list(cells)} {'is' if len(cells) == 1 else 'are'} {what}" if cells else ""


def line_list(lines: Iterable[Line], joint: str = "and") -> str:
    """`rows 1 and 4 and column 2`."""
    parts = []
    for vertical, group in groupby(sorted(lines), key=lambda line: line.vertical):
        numbers = [line.number for line in group]
        noun = ("column" if vertical else "row") + "s" * (len(numbers) > 1 and joint == "and")
        parts.append(f"{noun} {listed(numbers, joint)}")
    return f" {joint} ".join(parts)


def needs(board: Position, *lines: Line) -> str:
    """`row 4 needs 2`, or `rows 4 and 6 need 5 more`."""
    need = sum(map(board.need, lines))
    more = " more" * (need < sum(board.frame.tallies[line] for line in lines))
    return f"{line_list(lines)} {'need' if lines[1:] else 'needs'} {need}{more}"


def places(frame: Frame, berths: Iterable[int], joint: str = "and") -> str:
    return listed((frame.berth_at(berth) for berth in in_order(berths)), joint)


def _by_length(frame: Frame, berths: Iterable[int]) -> list[tuple[int, str]]:
    groups = groupby(in_order(berths), key=int.bit_count)
    return [(length, places(frame, group, "or")) for length, group in groups]


def ship_at(frame: Frame, berths: Iterable[int]) -> str:
    """`a cruiser at r1c1-r1c3 or r1c2-r1c4, or a destroyer at r1c1-r1c2`."""
    return ", or ".join(f"{a_ship(k)} at {where}" for k, where in _by_length(frame, berths))


def outcome(frame: Frame, marks: Marks) -> str:
    """`r1c2 is ship, and r1c3 is water, and no cruiser lies at r2c1-r2c3`."""
    parts = [are(frame.cells_in(marks.ship), "ship"), are(frame.cells_in(marks.water), "water")]
    parts += [f"no {ship_name(k)} lies at {where}" for k, where in _by_length(frame, marks.struck)]
    return ", and ".join(filter(None, parts))


def filling_name(frame: Frame, line: Line, filling: int) -> str:
    """`c1-3+c5` in a row, `r5` in a column."""
    names = []
    for stretch in frame.stretches(filling, line.vertical):
        first, *rest = (cell.row if line.vertical else cell.col for cell in frame.cells_in(stretch))
        names.append(f"{'r' if line.vertical else 'c'}{first}" + (f"-{rest[-1]}" if rest else ""))
    return "+".join(names)


def sentences(text: str) -> str:
    """Each sentence capitalised, unless it begins with a cell's name. Empty ones are dropped."""
    text = re.sub(r"(?<=[.?]) \.", "", text)
    return re.sub(r"(?:^|(?<=[.?] ))[a-z](?![0-9])", lambda first: first[0].upper(), text)
