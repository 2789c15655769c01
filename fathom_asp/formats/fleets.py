"""Fleets as counts, and the fleet of a puzzle that states none."""

from collections.abc import Iterable, Sequence

from fathom_asp.formats.entry import Entry
from fathom_asp.formats.values import Tallies, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import MAX_CELLS, MAX_SIDE

Fleet = tuple[int, ...]


def from_pairs(pairs: Iterable[tuple[int, int]]) -> Fleet:
    """The fleet with so many ships of each length, from (length, count), longest first."""
    fleet: list[int] = []
    for length, count in pairs:
        if count and not 1 <= length <= MAX_SIDE:
            raise InputError(f"a ship of length {length}; a length is 1 to {MAX_SIDE}")
        if len(fleet) + count > MAX_CELLS:
            raise InputError(f"the fleet has over {MAX_CELLS} ships, more than any board holds")
        fleet += [length] * count
    return tuple(sorted(fleet, reverse=True))


def from_counts(counts: Iterable[int | str]) -> Fleet:
    """The fleet with these numbers of ships of length 1, 2, 3 and so on."""
    return from_pairs(enumerate((whole(str(n), "a count of ships") for n in counts), 1))


def counts_of(fleet: Fleet, at_least: int = 0) -> list[int]:
    """The numbers of ships of length 1, 2, 3 and so on, padded with zeros."""
    return [fleet.count(length) for length in range(1, max(*fleet, at_least) + 1)]


def triangular(longest: int) -> Fleet:
    return from_pairs((length, longest + 1 - length) for length in range(1, longest + 1))


CLASSIC = triangular(4)

# Publishers' fleets as counts. The number of ship cells tells them apart.
_PUBLISHED = ["321", "3211", "2221", "3221", "3321", "43211", "44211", "44321", "65432"]
_BY_CELLS = {
    sum(fleet): fleet for fleet in (*map(from_counts, _PUBLISHED), *map(triangular, range(4, 10)))
}
_BY_CELLS_AND_SIZE = {(19, 9, 9): from_counts("32111")}
# The sizes on which publishers mostly agree, for when hidden tallies leave the total open.
_USUAL_CELLS = {(6, 6): 10, (10, 10): 20, (15, 15): 35, (20, 20): 84, (25, 25): 120, (30, 30): 165}


def spelled(fleet: Iterable[int]) -> str:
    return " ".join(map(str, fleet))


def settled(entry: Entry, stated: Fleet, rows: Tallies, cols: Tallies) -> Fleet:
    """The user's fleet, else the entry's own, else the usual one for these tallies."""
    fleet = entry.fleet or stated or entry.default_fleet or inferred(rows, cols, entry.notes)
    entry.notes += disagreement(fleet, rows, cols)
    return fleet


def totals(rows: Tallies, cols: Tallies) -> set[int]:
    """The sums of the rows and of the columns, where no tally is hidden."""
    return {_shown(tallies) for tallies in (rows, cols) if None not in tallies}


def fewest_cells(rows: Tallies, cols: Tallies) -> int:
    """The number of ship cells that the shown tallies call for."""
    return max(_shown(rows), _shown(cols))


def _shown(tallies: Tallies) -> int:
    return sum(filter(None, tallies))


def inferred(rows: Tallies, cols: Tallies, notes: list[str]) -> Fleet:
    size = len(rows), len(cols)
    sums = totals(rows, cols)
    if sums:
        known = sums & _BY_CELLS.keys()
        cells = known.pop() if len(known) == 1 else 0
        evidence = f"the tallies add up to {min(sums)}"
        if len(sums) > 1:
            evidence = f"the rows add up to {_shown(rows)} and the columns to {_shown(cols)}"
    else:
        cells = _USUAL_CELLS.get(size, 0)
        cells = cells if cells >= fewest_cells(rows, cols) else 0
        evidence = f"some tallies of this {size[0]}x{size[1]} board are hidden"
    if not cells:
        raise InputError(
            f"no fleet is given, and none can be inferred: {evidence}",
            advice='Give the ship lengths, as in --fleet "3 2 2 1 1 1"'
            " or, in typed text, a line like  fleet: 3 2 2 1 1 1",
        )
    fleet = _BY_CELLS_AND_SIZE.get((cells, *size), _BY_CELLS[cells])
    notes.append(
        f"no fleet is given and {evidence}, so the usual fleet {spelled(fleet)} is assumed;"
        " --fleet sets another"
    )
    return fleet


def disagreement(fleet: Fleet, rows: Tallies, cols: Tallies) -> list[str]:
    """A remark if the sums differ, as they do when a line of a file is lost or doubled."""
    if totals(rows, cols) <= {sum(fleet)} and fewest_cells(rows, cols) <= sum(fleet):
        return []
    return [
        f"the fleet has {sum(fleet)} cells, the rows show {_shown(rows)} and the columns"
        f" {_shown(cols)}; a line may be missing, doubled or mistyped"
    ]


def meant_as_counts(numbers: Sequence[int], rows: Tallies, cols: Tallies) -> Fleet | None:
    """The fleet that these numbers count, if it fits the tallies and as lengths they don't."""
    sums = totals(rows, cols)
    least = fewest_cells(rows, cols)

    def fits(cells: int) -> bool:
        return cells in sums if sums else least <= cells <= len(rows) * len(cols) // 3

    if 0 not in numbers and (sum(numbers) in sums if sums else sum(numbers) >= least):
        return None
    for counts in (numbers, numbers[::-1]):
        cells = sum(length * count for length, count in enumerate(counts, 1))
        if fits(cells) and len(counts) <= max(len(rows), len(cols)) and sum(counts) <= MAX_CELLS:
            return from_counts(counts) or None
    return None
