"""The board as a step's reader sees it, and the phrases that all wordings share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from fathom_asp.engine.rounds import Evidence
from fathom_asp.model.geometry import Berth, Cell, Line, runs
from fathom_asp.model.names import listed, ship_name
from fathom_asp.model.position import Fact, berths_of, cells_of
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explanation import Focus

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Scene:
    """The position just before a step, and what the step concludes.

    `struck` holds the berths struck out so far. Whatever a wording asks about is noted, and
    becomes the step's evidence. Inside a case, routine arguments are `brief`.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        position: Collection[Fact],
        struck: Mapping[Berth, str],
        facts: Sequence[Fact],
        evidence: Evidence,
        brief: bool = False,
        said: Mapping[str, str] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.brief = brief
        self.reusable: list[str] = []
        self._said = said or {}
        self.position = position
        self.ship = cells_of(facts, "ship")
        self.water = cells_of(facts, "water")
        self.strikes = berths_of(facts)
        self.noted: list[Cell | Line | Berth] = []
        self.passed_over: set[Berth] = set()
        self._struck = struck
        self._evidence = evidence

    def note(self, *things: Cell | Line | Berth) -> None:
        self.noted += things

    def said_before(self, text: str) -> str | None:
        """The label of an earlier step that said this. If none did, later steps may refer here."""
        if text not in self._said:
            self.reusable.append(text)
        return self._said.get(text)

    @property
    def focus(self) -> Focus:
        # Sorted by kind first: as tuples, r1c2 and column 2 are equal.
        def of_kind(kind: type) -> tuple[Any, ...]:
            return tuple(dict.fromkeys(thing for thing in self.noted if isinstance(thing, kind)))

        return Focus(of_kind(Cell), of_kind(Line), of_kind(Berth))

    def evidence(self, subject: object) -> list[Any]:
        return self._evidence.get(subject, [])

    def is_ship(self, cell: Cell) -> bool:
        return Fact("ship", cell) in self.position

    def is_open(self, cell: Cell) -> bool:
        return (
            self.on_board(cell) and not self.is_ship(cell) and ("water", cell) not in self.position
        )

    def on_board(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.puzzle.height and 1 <= cell.col <= self.puzzle.width

    def open_cells(self, line: Line) -> list[Cell]:
        self.note(line)
        return [cell for cell in self.puzzle.cells(line) if self.is_open(cell)]

    def tally(self, line: Line) -> int:
        self.note(line)
        return self.puzzle.tally(line) or 0

    def need(self, line: Line) -> int:
        return self.tally(line) - sum(map(self.is_ship, self.puzzle.cells(line)))

    def needs(self, line: Line) -> str:
        """`row 4 needs 2`, or `row 4 needs 2 more`."""
        need = self.need(line)
        return f"{line} needs {need}" + (" more" if need < self.tally(line) else "")

    def found(self, length: int) -> list[Berth]:
        return [berth for berth in self.evidence("found") if berth.length == length]

    def left(self, length: int) -> int:
        return self.puzzle.fleet.count(length) - len(self.found(length))

    def lengths_left(self) -> list[int]:
        return [length for length in dict.fromkeys(self.puzzle.fleet) if self.left(length) > 0]

    def ships_left(self, length: int) -> str:
        """`the battleship`, `the last cruiser`, `the two cruisers`, `the last two destroyers`."""
        left = self.left(length)
        last = "last " if self.found(length) else ""
        return f"the {last}{'' if left == 1 else number(left) + ' '}{ship_name(length, left)}"

    def berths(self, test: Callable[[Berth], bool]) -> list[Berth]:
        """The open berths that pass a test, finished ships aside."""
        found = self.evidence("found")
        berths = [berth for berth in self.evidence("open") if test(berth) and berth not in found]
        self.passed_over.update(berth for berth in berths if berth in self._struck)
        berths = sorted((b for b in berths if b not in self._struck), key=lambda b: b.cells)
        self.note(*berths)
        return berths

    def rules_out(self, test: Callable[[Berth], bool]) -> bool:
        """Whether no berth that passes a test is left, open or filled."""
        berths = list(filter(test, self.evidence("open")))
        if none_left := all(berth in self._struck for berth in berths):
            self.passed_over.update(berths)
        return none_left

    def berths_for(self, length: int) -> list[Berth]:
        return self.berths(lambda berth: berth.length == length)

    def run_through(self, cell: Cell, line: Line | None = None) -> Berth:
        """The longest stretch of ship cells through a cell, counting that cell as ship."""
        stretches = []
        for along in [line] if line else lines_through(cell):
            first = last = cell.row if along.vertical else cell.col
            while self.is_ship(along.cell(first - 1)):
                first -= 1
            while self.is_ship(along.cell(last + 1)):
                last += 1
            stretches.append(Berth.between(along.cell(first), along.cell(last)))
        return max(stretches, key=lambda stretch: stretch.length)

    @property
    def outcome(self) -> str:
        """`r1c2 is ship, r1c3 and r1c4 are water and no cruiser lies at r2c1-r2c3`."""
        return self.outcome_by("")

    def outcome_by(self, means: str) -> str:
        """The outcome, saying how its water comes about."""
        water = are(self.water, f"water by {means}" if means else "water")
        parts = [are(self.ship, "ship"), water, none_at(self.strikes)]
        return ", and ".join(filter(None, parts))


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def a_ship(length: int) -> str:
    return f"{'an' if length in (8, 11, 18) else 'a'} {ship_name(length)}"


def some_ships(lengths: Iterable[int]) -> str:
    """`a cruiser and two destroyers`."""
    counts = sorted(Counter(lengths).items(), reverse=True)
    return listed(a_ship(k) if n == 1 else f"{number(n)} {ship_name(k, n)}" for k, n in counts)


def cell_list(cells: Iterable[Cell]) -> str:
    """Cells, with three or more in a row written as a range."""
    parts: list[Berth | Cell] = []
    for stretch in runs(cells):
        parts += [stretch] if stretch.length > 2 else stretch.cells
    return listed(sorted(parts, key=lambda part: part if isinstance(part, Cell) else part.cells[0]))


def are(cells: Collection[Cell], what: str) -> str:
    return f"{cell_list(cells)} {'is' if len(cells) == 1 else 'are'} {what}" if cells else ""


def line_list(lines: Iterable[Line]) -> str:
    """`rows 1 and 4 and column 2`."""
    parts = []
    for vertical, group in groupby(sorted(lines), key=lambda line: line.vertical):
        numbers = [line.number for line in group]
        noun = ("column" if vertical else "row") + ("s" if len(numbers) > 1 else "")
        parts.append(f"{noun} {listed(numbers)}")
    return " and ".join(parts)


def by_length(berths: Iterable[Berth]) -> list[tuple[int, list[Berth]]]:
    ordered = sorted(berths, key=lambda berth: (-berth.length, berth.cells))
    return [(k, list(group)) for k, group in groupby(ordered, key=lambda berth: berth.length)]


def ship_at(berths: Iterable[Berth]) -> str:
    """`a cruiser at r1c1-r1c3 or r1c2-r1c4, or a destroyer at r1c1-r1c2`."""
    return ", or ".join(f"{a_ship(k)} at {listed(group, 'or')}" for k, group in by_length(berths))


def none_at(berths: Iterable[Berth]) -> str:
    return ", and ".join(
        f"no {ship_name(k)} lies at {listed(group, 'or')}" for k, group in by_length(berths)
    )


def each(count: int) -> str:
    """How to refer back to a list of alternatives."""
    return {1: "That way", 2: "Either way"}.get(count, "Whichever it is,")


def lines_through(cell: Cell) -> list[Line]:
    return [Line(False, cell.row), Line(True, cell.col)]


def direction(line: Line) -> str:
    return "up and down" if line.vertical else "across"


def touch(berth: Berth, cell: Cell) -> bool:
    """Whether the cell lies in the berth or next to it."""
    first, last = berth.cells[0], berth.cells[-1]
    return first.row - 1 <= cell.row <= last.row + 1 and first.col - 1 <= cell.col <= last.col + 1


def sentence(text: str) -> str:
    """Capitalised, unless it begins with a cell's name."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]
