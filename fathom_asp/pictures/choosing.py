"""Let the puzzle check its own reading: take the likeliest one that has exactly one solution."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, NamedTuple

from fathom_asp.engine.search import solve
from fathom_asp.formats import fleets
from fathom_asp.formats.entry import Entry
from fathom_asp.formats.fleets import Fleet
from fathom_asp.formats.values import Tallies
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.names import PIECE_NAMES, listed
from fathom_asp.model.puzzle import UNKNOWN, Puzzle, with_symbols
from fathom_asp.pictures.options import DOUBTFUL, FARTHEST
from fathom_asp.pictures.sighting import Sighting
from fathom_asp.pictures.tallies import TallyLine

_SECONDS = 10
_MOST_SOLVED = 80
_BEAM = 60
_INFERRED = 2.5
"""The cost of a fleet that is not seen. It is dearer than a drawn one that fits."""

Place = Cell | Line


@dataclass(frozen=True)
class Reading:
    """A puzzle as it was read.

    `problem` says why it cannot be right, if so. `cells` and `lines` are the places that were
    corrected or are in doubt, and `notes` says so in words. `corners` are the grid's in the
    picture, clockwise from the top left, as shares of its width and height.
    """

    puzzle: Puzzle
    problem: str | None
    cells: tuple[Cell, ...]
    lines: tuple[Line, ...]
    notes: tuple[str, ...]
    page: int | None
    corners: list[list[float]]


class _Pick(NamedTuple):
    """One reading for each of some places: the likeliest, but for `changes`."""

    cost: float
    changes: tuple[tuple[Any, Any], ...] = ()


class _Axis(NamedTuple):
    """The tallies of all rows or all columns, and the options that they were picked from."""

    cost: float
    tallies: Tallies
    options: list[dict[int | None, float]]


class _Candidate(NamedTuple):
    cost: float
    rows: _Axis
    cols: _Axis
    cells: _Pick
    fleet: Fleet
    fleet_note: str | None


def choose(sighting: Sighting, fleet: Fleet | None) -> Reading:
    """The best reading. `fleet` is the user's, which overrides any that is drawn."""
    return _Chooser(sighting, fleet).reading()


class _Chooser:
    def __init__(self, sighting: Sighting, fleet: Fleet | None) -> None:
        self._sighting, self._fleet = sighting, fleet
        self._rows = _axes(sighting.rows, sighting.board.height)
        self._cols = _axes(sighting.cols, sighting.board.width)

    def reading(self) -> Reading:
        deadline = Deadline(_SECONDS)
        unique: list[_Candidate] = []
        fallback: tuple[_Candidate, str] | None = None
        tried, solved = set(), 0
        for candidate in self._candidates():
            # A puzzle may truly have several solutions, so only a near reading displaces that one.
            leader = unique[0] if unique else fallback[0] if fallback else None
            if leader and candidate.cost > leader.cost + DOUBTFUL * (1 if unique else 2):
                break
            if (puzzle := self._puzzle(candidate)) in tried:
                continue
            tried.add(puzzle)
            result = solve(puzzle, time_limit=deadline.remaining / 2)
            if result.status == "unique":
                unique.append(candidate)
            elif result.status != "none" and not fallback:
                fallback = candidate, result.status
            solved += not result.cause
            if solved >= _MOST_SOLVED or result.status == "timeout":
                break
        if unique and not (self._sighting.rows and self._sighting.cols):
            unseen = "column" if self._sighting.rows else "row"
            return self._told(unique[0], unique[1:], f"warning: no {unseen} tallies were found")
        if unique:
            return self._told(unique[0], unique[1:])
        if not fallback:
            return self._refused()
        warning = {
            "multiple": "this reading has several solutions, so a clue may have been missed",
            "timeout": f"this reading could not be checked in {_SECONDS // 2} seconds",
        }[fallback[1]]
        return self._told(fallback[0], None, f"warning: {warning}")

    def _candidates(self) -> Iterator[_Candidate]:
        """The readings whose sums agree, likeliest first."""
        frames = [
            (rows.cost + cols.cost + cost, rows, cols, fleet, note)
            for rows, cols in product(self._rows, self._cols)
            if rows.cost + cols.cost < 1.5 * FARTHEST
            and len(fleets.totals(rows.tallies, cols.tallies)) < 2
            for fleet, cost, note in self._fleets(rows.tallies, cols.tallies)
            if _fits(fleet, rows.tallies, cols.tallies)
        ]
        frames.sort(key=lambda frame: frame[0])
        picks = _picks(self._sighting.cells)

        def filled(
            cost: float, rows: _Axis, cols: _Axis, fleet: Fleet, note: str | None
        ) -> Iterator[_Candidate]:
            return (_Candidate(cost + pick.cost, rows, cols, pick, fleet, note) for pick in picks)

        merged = heapq.merge(*(filled(*frame) for frame in frames[:200]), key=lambda c: c.cost)
        return (c for c in islice(merged, 1000) if c.cost < 1.5 * FARTHEST)

    def _fleets(self, rows: Tallies, cols: Tallies) -> Iterator[tuple[Fleet, float, str | None]]:
        if self._fleet:
            yield self._fleet, 0, None
            return
        drawn, entry = self._sighting.fleets, Entry("")
        usual = None
        try:
            usual = fleets.settled(entry, (), rows, cols)
            yield (
                (usual, min(drawn[usual], _INFERRED), None)
                if usual in drawn
                else (usual, _INFERRED, entry.notes[0])
            )
        except InputError:
            pass
        yield from ((fleet, cost + 0.3, None) for fleet, cost in drawn.items() if fleet != usual)
        if not fleets.totals(rows, cols):
            for fleet in map(fleets.triangular, range(3, 7)):
                note = (
                    "no fleet is given and some tallies are hidden, so the fleet"
                    f" {fleets.spelled(fleet)} is assumed, which fits; --fleet sets another"
                )
                yield fleet, _INFERRED + 1, note

    def _puzzle(self, candidate: _Candidate) -> Puzzle:
        rows, cols = candidate.rows.tallies, candidate.cols.tallies
        marks = _likeliest(self._sighting.cells) | dict(candidate.cells.changes)
        grid = with_symbols((UNKNOWN * len(cols),) * len(rows), marks.items())
        return Puzzle(rows, cols, candidate.fleet, grid)

    def _places(self, candidate: _Candidate) -> Iterator[tuple[Place, Any, Mapping[Any, float]]]:
        """Each place, with its reading in this candidate and all its options."""
        for vertical, axis in ((False, candidate.rows), (True, candidate.cols)):
            for at, options in enumerate(axis.options):
                yield Line(vertical, at + 1), axis.tallies[at], options
        changes = dict(candidate.cells.changes)
        for cell, mark in self._sighting.cells.items():
            yield cell, changes.get(cell, next(iter(mark))), mark

    def _told(self, chosen: _Candidate, rivals: list[_Candidate] | None, *notes: str) -> Reading:
        """With `rivals`, which solve as well, only their differences are still in doubt."""
        corrected: dict[Place, str] = {}
        doubted: dict[Place, str] = {}
        others = [list(self._places(rival)) for rival in rivals or ()]
        for at, (place, value, options) in enumerate(self._places(chosen)):
            if value != (seen := next(iter(options))):
                corrected[place] = f"{place} is {_word(value)}, though it looks like {_word(seen)}"
            if rivals is None:
                reach = DOUBTFUL * 2
                rest = [other for other, cost in options.items() if cost < reach and other != value]
            else:
                rest = [places[at][1] for places in others if places[at][1] != value]
            if rest:
                doubted[place] = f"{place} may be {_word(rest[0])}"
        said = [chosen.fleet_note] if chosen.fleet_note else []
        if corrected:
            said.append(f"corrected, to make the puzzle work: {'; '.join(corrected.values())}")
        doubts = list(doubted.values())
        close = (rival for rival in rivals or () if rival.cost < chosen.cost + 0.5)
        other_fleets = {rival.fleet for rival in close} - {chosen.fleet}
        doubts += [f"the fleet may be {fleets.spelled(fleet)}" for fleet in sorted(other_fleets)]
        if doubts:
            said.append(f"in doubt: {listed(doubts)}")
        rows, cols = self._sighting.board.picture.shape[:2]
        places = [*corrected, *doubted]
        return Reading(
            self._puzzle(chosen),
            None,
            tuple(sorted({place for place in places if isinstance(place, Cell)})),
            tuple(sorted({place for place in places if isinstance(place, Line)})),
            (*said, *notes),
            self._sighting.page,
            (self._sighting.board.corners / (cols, rows)).round(4).tolist(),
        )

    def _refused(self) -> Reading:
        """The likeliest reading as it stands, with what is wrong with it."""
        rows, cols = self._rows[0], self._cols[0]
        shown = max(map(sum, self._sighting.shown))
        options = sorted(
            self._fleets(rows.tallies, cols.tallies),
            key=lambda option: option[1] + 3 * (not _fits(option[0], rows.tallies, cols.tallies)),
        )
        guess = min(map(fleets.triangular, range(2, 10)), key=lambda f: abs(sum(f) - shown))
        fleet, _, note = options[0] if options else (guess, 0, None)
        reading = self._told(_Candidate(0, rows, cols, _Pick(0), fleet, note), None)
        problem = solve(reading.puzzle, time_limit=0).cause or "it has no solution"
        if not options and len(fleets.totals(rows.tallies, cols.tallies)) < 2:
            problem = f"no fleet was found, and no usual one has {shown} cells; --fleet sets one"
        return replace(reading, problem=problem)


def _likeliest(places: Mapping[Any, Mapping[Any, float]]) -> dict[Any, Any]:
    return {place: next(iter(options)) for place, options in places.items()}


def _picks(places: Mapping[Any, Mapping[Any, float]]) -> list[_Pick]:
    """The cheapest ways to read all these places."""
    picks = [_Pick(0)]
    for place, options in places.items():
        picks += [
            _Pick(pick.cost + cost, (*pick.changes, (place, value)))
            for value, cost in islice(options.items(), 1, None)
            for pick in picks
        ]
        picks = sorted(picks, key=lambda pick: pick.cost)[:_BEAM]
    return picks


def _axes(lines: list[TallyLine], count: int) -> list[_Axis]:
    if not lines:
        return [_Axis(0, (None,) * count, [{None: 0}] * count)]
    axes = []
    for line in lines:
        if line is lines[0] or (line.merit > 0.5 * lines[0].merit and line.best != lines[0].best):
            for pick in _picks(dict(enumerate(line.tallies))):
                tallies = tuple((dict(enumerate(line.best)) | dict(pick.changes)).values())
                axes.append(_Axis(pick.cost + 3 * (line is not lines[0]), tallies, line.tallies))
    return sorted(axes, key=lambda axis: axis.cost)


def _fits(fleet: Fleet, rows: Tallies, cols: Tallies) -> bool:
    least = max(sum(filter(None, tallies)) for tallies in (rows, cols))
    return sum(fleet) >= least and fleets.totals(rows, cols) <= {sum(fleet)}


def _word(value: str | int | None) -> str:
    if value is None:
        return "hidden"
    return str(value) if isinstance(value, int) else PIECE_NAMES.get(value, "blank")
