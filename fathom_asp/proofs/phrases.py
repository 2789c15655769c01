"""Small phrases about cells, lines and ships."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, groupby

from fathom_asp.model.geometry import Cell, Line, runs
from fathom_asp.model.marks import Marks, in_order, union
from fathom_asp.model.names import listed, range_name, ship_name
from fathom_asp.model.position import Frame, Position

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MOST_LINES = 3
_MOST_AS_CAUSES = 5
_ITEM = r"(?:[rc]?\d[-+rc\d]*\b|[a-zA-Z]'*(?![\w']))"
_MEANS = re.compile(
    r"(,? by (touch|(over)?fill)ing|, which would (touch \w+ or )?overfill)"
    r"( (it|them|or|by|and|a|rows?|columns?|lines|(over)?filling)\b|[, -]+\d+)*"
)
_LIST = re.compile(rf"(?<![\w'-])({_ITEM}(?:, {_ITEM})+) (and|or) (\d+ more|others|{_ITEM})")
"""Three or more cells, places, fillings, lines or steps; or such a list, cut short."""


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def a_ship(length: int) -> str:
    return f"{'an' if length in (8, 11, 18) else 'a'} {ship_name(length)}"


def some_ships(lengths: Iterable[int]) -> str:
    """`a cruiser and two destroyers`."""
    counts = sorted(Counter(lengths).items(), reverse=True)
    return listed(a_ship(k) if n == 1 else f"{number(n)} {ship_name(k, n)}" for k, n in counts)


def with_stock(board: Position, lengths: Collection[int]) -> str:
    """`with no battleship and only one destroyer left`, or nothing."""
    left, longest = board.left, max(board.left.elements(), default=0)
    over = [k for k in lengths if k > longest]
    gone = [ship_name(k) for k in sorted(lengths, reverse=True) if k <= longest and left[k] <= 0]
    parts = [f"no {listed(gone, 'or')}"] * bool(gone)
    if not longest:
        return "with no ship left" * bool(lengths)
    if over and len(over) == len(lengths) and longest == max(board.frame.fleet):
        return f"with no run longer than {longest}"
    if over and longest == 1:
        return f"with only {some_ships(left.elements()) if 1 in lengths else 'submarines'} left"
    if over:
        just_one = [k for k in board.frame.fleet if k > longest] == over[:1] == over
        parts.insert(0, f"no {ship_name(over[0]) if just_one else f'ship over {longest}'}")
    if few := [
        f"{number(left[k])} {ship_name(k, left[k])}" for k in sorted(lengths) if left[k] > 0
    ]:
        parts.append(f"only {listed(few[::-1])}")
    return f"with {listed(parts)} left" if parts else ""


def leading(stock: str) -> str:
    """The ships left, before a clause. Put last, they would read as its result."""
    return f"{stock}, " * bool(stock)


def no_ship(stock: str) -> str:
    """`with no cruiser left, no ship`, or `no ship left`."""
    return f"{leading(stock)}no ship{' left' * (not stock)}"


def ships_left(board: Position, lengths: Collection[int]) -> str:
    """`the battleship`, `the last two destroyers`, `the three ships of 3 or more`."""
    left = sum(board.left[length] for length in lengths)
    spent = any(ship.bit_count() >= min(lengths) for ship in board.finished)
    if len(lengths) > 1:
        return f"the {'last ' * spent}{number(left)} ships of {min(lengths)}+"
    last = "last " * (left < board.frame.fleet[min(lengths)])
    return f"the {last}{'' if left == 1 else number(left) + ' '}{ship_name(min(lengths), left)}"


def crowd(board: Position, lengths: Collection[int], ships: str = "") -> str:
    """`ships` names them, where they are not to be counted."""
    one = sum(board.left[length] for length in lengths) == 1
    return f"leave {ships or ships_left(board, lengths)} {'no home' if one else 'too little room'}"


def cell_list(cells: Iterable[Cell], joint: str = "and", most: int | None = None) -> str:
    """Cells, with neighbours written as a range. After the `most` ranges, the rest are counted."""
    stretches = runs(cells)
    names = [range_name(stretch) for stretch in stretches]
    if most and stretches[most + 2 :]:
        names[most:] = [f"{sum(stretch.length for stretch in stretches[most:])} more"]
    return listed(names, joint)


def named(frame: Frame, cells: int, joint: str = "and", most: int | None = None) -> str:
    return cell_list(frame.cells_in(cells), joint, most)


def any_of(frame: Frame, cells: int) -> str:
    """`r1c1 or r1c3`; but `any of r1c1-2`, as a bare range reads as one ship."""
    if len(runs(frame.cells_in(cells))) < cells.bit_count():
        return f"any of {named(frame, cells)}"
    return named(frame, cells, "or")


def are(cells: Collection[Cell], what: str) -> str:
    return f"{cell_list(cells)} {'is' if len(cells) == 1 else 'are'} {what}" if cells else ""


def line_list(lines: Iterable[Line], joint: str = "and") -> str:
    """`rows 1 and 4-6 and column 2`."""
    return lines_in_turn(sorted(lines), joint)


def lines_in_turn(lines: Iterable[Line], joint: str = "or") -> str:
    """`row 6 or 4`: in the order of the things that they go with, as a reader pairs them off."""
    parts = []
    for vertical, group in groupby(dict.fromkeys(lines), key=lambda line: line.vertical):
        numbers, names = [line.number for line in group], list[object]()
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            own = [n for _, n in run]
            names += [f"{own[0]}-{own[-1]}"] if own[2:] and joint == "and" else own
        noun = ("column" if vertical else "row") + "s" * (len(numbers) > 1 and joint == "and")
        parts.append(f"{noun} {listed(names, joint)}")
    return listed(parts, joint)


def some_line(lines: Collection[Line]) -> str:
    """`row 2 or 4`. Many are no help: they are just those through the cells that are named."""
    if len({*lines}) <= MOST_LINES:
        return lines_in_turn(lines)
    if len({*lines}) <= _MOST_AS_CAUSES:
        return line_list({*lines}, "or")
    axes = {line.vertical for line in lines}
    return "a row or column" if len(axes) > 1 else "a column" if True in axes else "a row"


def starve(lines: Iterable[Line], brief: bool, fills: Sequence[set[Line]] = ()) -> str:
    """What a ship does to one of these lines, when it leaves that too few open cells.

    Each way that is meant `fills` some lines on the way, or none if touch is enough. Lines are
    named in the order given, unless they are too many to pair off.
    """
    lines = [*dict.fromkeys(lines)]
    which = line_list(lines, "or") if lines[MOST_LINES:] else lines_in_turn(lines)
    harm = f"starve {which}" if brief else f"leave {which} short"
    if not any(fills):
        return harm
    common = set.intersection(*fills)
    fills, unnamed = [own - common for own in fills], "others" if common else "lines"
    filled = some_line([*chain(*fills)]) if max(map(len, fills)) == 1 else unnamed
    if common:
        return f"fill {line_list(common)}{f' and {filled},' * all(fills)} and {harm}"
    if all(fills):
        return f"fill {filled} and {harm}"
    return f"{harm} by touching it or filling {filled}"


def fills_of(board: Position, starving: Mapping[int, Line]) -> list[set[Line]]:
    """For each berth that starves a line, the lines that it must fill to do so."""
    fills = []
    for berth, line in starving.items():
        after = board.marked(board.frame.ship_at(berth))
        left = board.frame.lines[line] & after.blank
        full = after.filled_by(berth) if after.spare(line) >= 0 else ()
        fills.append({own for own in full if board.frame.lines[own] & left})
    return fills


def ruled_out(grounds: str) -> str:
    """`ruled out by step 3`, or `now ruled out`."""
    return "now ruled out" if grounds == "now" else f"ruled out {grounds}".strip()


def more(board: Position, lines: Iterable[Line]) -> str:
    """What follows the number that some lines need, if they have ship cells already."""
    return " more" * bool(board.frame.within(lines) & board.ship)


def needs(board: Position, *lines: Line) -> str:
    """`row 4 needs 2`, or `rows 4 and 6 need 5 more`."""
    need = f"{sum(map(board.need, lines))}{more(board, lines)}"
    return f"{line_list(lines)} {'need' if lines[1:] else 'needs'} {need}"


def places(frame: Frame, berths: Iterable[int], joint: str = "and") -> str:
    return listed((range_name(frame.berth_at(berth)) for berth in in_order(berths)), joint)


def _by_length(frame: Frame, berths: Iterable[int]) -> list[tuple[int, str]]:
    groups = groupby(in_order(berths), key=int.bit_count)
    return [(length, places(frame, group, "or")) for length, group in groups]


def kinds_of(berths: Iterable[int]) -> str:
    """`cruisers and destroyers`; or `places`, if they are of more lengths than two."""
    lengths = sorted({berth.bit_count() for berth in berths}, reverse=True)
    return "places" if lengths[2:] else listed(ship_name(length, 2) for length in lengths)


def ship_at(frame: Frame, berths: Iterable[int]) -> str:
    """`a cruiser at r1c1-3 or r1c2-4 or a destroyer at r1c1-2`."""
    return listed((f"{a_ship(k)} at {where}" for k, where in _by_length(frame, berths)), "or")


def ships_at(frame: Frame, berths: Iterable[int], after: Sequence[str] = ()) -> str:
    """`cruisers at r1c1-3 and r1c2-4, and a destroyer at r1c1-2`; other items may lead."""
    groups = [(k, list(group)) for k, group in groupby(in_order(berths), key=int.bit_count)]
    parts = [f"{ship_name(k, 2) if n[1:] else a_ship(k)} at {places(frame, n)}" for k, n in groups]
    return listed([*after, *parts], nested=bool(after) or any(n[1:] for _, n in groups))


def outcome(frame: Frame, marks: Marks) -> str:
    """`r1c2 is ship, and r1c3 is water, and no cruiser lies at r2c1-3`."""
    parts = [are(frame.cells_in(marks.ship), "ship"), are(frame.cells_in(marks.water), "water")]
    struck = enumerate(_by_length(frame, marks.struck))
    parts.append(listed(f"no {ship_name(k)}{' lies' * (not n)} at {at}" for n, (k, at) in struck))
    parts += [one_of(frame, berths) for berths in sorted(marks.one_of, key=sorted)]
    return ", and ".join(filter(None, parts))


def one_of(frame: Frame, berths: frozenset[int], denied: bool = False) -> str:
    """`a cruiser lies in row 6`, `r1c2 or r1c4 is ship`, or else the places one by one."""
    if not berths:
        return "no such ship fits on the board" if denied else "a ship lies where none fits"
    lengths = {berth.bit_count() for berth in berths}
    longest = max(lengths)
    ship = f"no {ship_name(longest)}" if denied else a_ship(longest)
    along = {line: {*frame.places(longest, own)} for line, own in frame.lines.items()}
    lines = [line for line, own in along.items() if own and own <= berths]
    if lines and berths == {berth for line in lines for berth in along[line]}:
        if any(lines == [*axis] for axis in frame.axes) and lines[1:]:
            return f"{ship} is {'vertical' if lines[0].vertical else 'horizontal'}"
        return f"{ship} lies in {' or '.join(map(str, lines))}"
    others = (b for k in lengths for b in frame.places(k, frame.all) if b not in berths)
    cells, any_ship = union(berths) & ~union(others), lengths == {*frame.fleet}
    through = all(b & cells for b in berths) and cells.bit_count() < len(berths)
    if through and (any_ship or len(lengths) == 1):
        what = "ship" if any_ship else f"part of {a_ship(longest)}"
        where = listed(frame.cells_in(cells), "and" if denied else "or")
        return (
            f"{where} {'are' if denied and cells.bit_count() > 1 else 'is'} {'not ' * denied}{what}"
        )
    if denied:
        return "; ".join(f"no {ship_name(k)} lies at {at}" for k, at in _by_length(frame, berths))
    return f"{'a ship' if len(lengths) > 1 else ship} lies at {places(frame, berths, 'or')}"


def filling_name(frame: Frame, line: Line, filling: int) -> str:
    """`c1-3+c5` in a row, `r5` in a column."""
    names = []
    for stretch in frame.stretches(filling, line.vertical):
        first, *rest = (cell.row if line.vertical else cell.col for cell in frame.cells_in(stretch))
        names.append(f"{'r' if line.vertical else 'c'}{first}" + (f"-{rest[-1]}" if rest else ""))
    return "+".join(names)


def abridged(text: str, most: int) -> str:
    """The text in so many words; empty if it cannot be.

    Its longest lists lose their ends; those of lines last, as an argument rests on them. If that
    is too little, the last `by touching` goes.
    """
    short = text
    while len(short.split()) > most:
        if lists := [*_LIST.finditer(short)]:
            found = max(lists, key=lambda own: (own[1][0] in "rc", own[1].count(",")))
            before, after = short[: found.start()], short[found.end() :]
            short = f"{before}{found[1].rpartition(', ')[0]} {found[2]} others{after}"
        elif means := [*_MEANS.finditer(text)]:
            short = text = text[: means[-1].start()] + text[means[-1].end() :]
        else:
            return ""
    return short


def clause(sentence: str) -> str:
    """A sentence as it reads after the start of another."""
    return sentence[:1].lower() + sentence[1:]


def sentences(text: str) -> str:
    """Each sentence capitalised, unless it begins with a cell's name. Empty ones are dropped."""
    text = re.sub(r"(?<=[.?]) \.|^\. ", "", text)
    return re.sub(r"(?:^|(?<=[.?] ))[a-z](?![0-9])", lambda first: first[0].upper(), text)
