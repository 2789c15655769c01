"""Let the puzzle check its own reading: take the likeliest one that has exactly one solution."""

import heapq
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from fathom_asp.engine.search import solve
from fathom_asp.formats import fleets
from fathom_asp.formats.cells import blank_grid
from fathom_asp.formats.fleets import Fleet
from fathom_asp.formats.values import Tallies
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import Cell, Line
from fathom_asp.model.names import PIECE_NAMES, counted, listed
from fathom_asp.model.puzzle import UNKNOWN, WATER, Puzzle, marked_cells, with_symbols
from fathom_asp.pictures.networks import DOUBTFUL, FARTHEST
from fathom_asp.pictures.parting import Parting, parted, parting
from fathom_asp.pictures.sighting import Sighting

_SECONDS = 10
_MOST_SOLVED = 80
_BEAM = 60
_INFERRED = 2.5
"""The cost of a fleet that is not seen. It is dearer than a drawn one that fits."""
_WARNINGS = {
    "multiple": "this reading has several solutions, so a clue may have been missed",
    "timeout": f"this reading could not be checked in {_SECONDS // 2} seconds",
}

Place = Cell | Line
Options = Mapping[Any, float]
"""The readings of one place with their costs, likeliest first."""


@dataclass(frozen=True)
class Reading:
    """A puzzle as it was read.

    `problem` says why it cannot be right, if so. `cells` and `lines` are the places that were
    corrected or are in doubt, and `notes` says so in words. `corners` are the grid's in the
    picture, clockwise from the top left, as shares of its width and height.

    `puzzle` has the player's `marks` where the picture tells them from the givens. `game` has them
    also where they must be guessed, and `guess` then says how.
    """

    puzzle: Puzzle
    problem: str | None
    cells: tuple[Cell, ...]
    lines: tuple[Line, ...]
    notes: tuple[str, ...]
    page: int | None
    corners: list[list[float]]
    game: Puzzle
    guess: str | None


class _Pick(NamedTuple):
    """One reading for each of some places: the rows, the columns, or the cells that have ink."""

    cost: float
    values: tuple[Any, ...]
    options: Mapping[Any, Options]


class _Candidate(NamedTuple):
    cost: float
    rows: _Pick
    cols: _Pick
    cells: _Pick
    fleet: Fleet
    fleet_note: str | None
    parting: Parting = Parting(frozenset(), "none")

    @property
    def puzzle(self) -> Puzzle:
        rows, cols = self.rows.values, self.cols.values
        marks = zip(self.cells.options, self.cells.values, strict=True)
        return Puzzle(rows, cols, self.fleet, with_symbols(blank_grid(len(rows), len(cols)), marks))

    @property
    def values(self) -> tuple[Any, ...]:
        return self.rows.values + self.cols.values + self.cells.values

    @property
    def options(self) -> dict[Place, Options]:
        return {**self.rows.options, **self.cols.options, **self.cells.options}


def choose(sighting: Sighting, fleet: Fleet | None) -> Reading:
    """The best reading. `fleet` is the user's, which overrides any that is drawn."""
    deadline, searches = Deadline(_SECONDS), []

    @cache
    def status(puzzle: Puzzle) -> str:
        result = solve(puzzle, time_limit=deadline.remaining / 2)
        searches.extend([result.status] * (not result.cause))
        return result.status

    possible: dict[Puzzle, _Candidate] = {}
    for candidate in _candidates(sighting, fleet):
        if candidate.cost > min(map(_rank, possible.values()), default=math.inf) + DOUBTFUL:
            break
        way = parting(candidate.puzzle, sighting.looks, sighting.busy, status)
        if way.status != "none":
            own = candidate._replace(cost=candidate.cost + way.cost, parting=way)
            possible.setdefault(candidate.puzzle, own)
        if len(searches) >= _MOST_SOLVED or "timeout" in searches:
            break
    if not possible:
        return _refused(sighting, fleet)
    chosen, *others = sorted(possible.values(), key=_rank)
    if chosen.parting.status != "unique":
        return _told(sighting, chosen, None, f"warning: {_WARNINGS[chosen.parting.status]}")
    rivals = [other for other in others if _rank(other) <= chosen.cost + DOUBTFUL]
    unseen = None if sighting.rows and sighting.cols else "column" if sighting.rows else "row"
    return _told(
        sighting, chosen, rivals, *[f"warning: no {unseen} tallies were found"] * bool(unseen)
    )


def _rank(candidate: _Candidate) -> float:
    """A puzzle may truly have several solutions, so only a near reading displaces that one."""
    return candidate.cost + 2 * DOUBTFUL * (candidate.parting.status != "unique")


def _candidates(sighting: Sighting, given: Fleet | None) -> Iterator[_Candidate]:
    """The readings whose sums agree, likeliest first."""
    marks = _picks(_correctable(sighting))
    frames = (
        _Candidate(rows.cost + cols.cost + cost, rows, cols, marks[0], fleet, note)
        for rows, cols in product(_axis(sighting, False), _axis(sighting, True))
        if rows.cost + cols.cost < 1.5 * FARTHEST
        and len(fleets.totals(rows.values, cols.values)) < 2
        for fleet, cost, note in _fleets(sighting, given, rows.values, cols.values)
        if _fits(fleet, rows.values, cols.values)
    )
    pairs = product(heapq.nsmallest(200, frames, key=lambda frame: frame.cost), marks)
    for frame, cells in heapq.nsmallest(1000, pairs, key=lambda pair: pair[0].cost + pair[1].cost):
        if (cost := frame.cost + cells.cost) < 1.5 * FARTHEST:
            yield frame._replace(cost=cost, cells=cells)


def _correctable(sighting: Sighting) -> Mapping[Cell, Options]:
    """In a game, a cell that does not fit may be the player's mistake, so only shapes change."""

    def kind(symbol: str) -> str | None:
        return symbol if symbol in (UNKNOWN, WATER) else None

    if not sighting.busy:
        return sighting.cells
    return {
        cell: {s: cost for s, cost in mark.items() if kind(s) == kind(next(iter(mark)))}
        for cell, mark in sighting.cells.items()
    }


def _fleets(
    sighting: Sighting, given: Fleet | None, rows: Tallies, cols: Tallies
) -> Iterator[tuple[Fleet, float, str | None]]:
    """Each fleet that may go with these tallies, its cost, and a note if it is only assumed."""
    if given:
        yield given, 0, None
        return
    drawn, usual = sighting.fleets, None
    notes: list[str] = []
    with suppress(InputError):
        usual = fleets.inferred(rows, cols, notes)
        cost = min(drawn.get(usual, _INFERRED), _INFERRED)
        yield usual, cost, None if usual in drawn else notes[0]
    yield from ((fleet, cost + 0.3, None) for fleet, cost in drawn.items() if fleet != usual)
    if not fleets.totals(rows, cols):
        for fleet in map(fleets.triangular, range(3, 7)):
            note = (
                "no fleet is given and some tallies are hidden, so the fleet"
                f" {fleets.spelled(fleet)} is assumed, which fits; --fleet sets another"
            )
            yield fleet, _INFERRED + 1, note


def _told(
    sighting: Sighting, chosen: _Candidate, rivals: list[_Candidate] | None, *notes: str
) -> Reading:
    """With `rivals`, which solve as well, only their differences are still in doubt."""
    corrected: dict[Place, str] = {}
    doubted: dict[Place, str] = {}
    values = zip(chosen.values, *(rival.values for rival in rivals or ()), strict=True)
    for (place, options), (value, *others) in zip(chosen.options.items(), values, strict=True):
        if value != (seen := next(iter(options))):
            corrected[place] = f"{place} is {_word(value)}, though it looks like {_word(seen)}"
        if rivals is None and not sighting.busy:
            others = [other for other, cost in options.items() if cost < DOUBTFUL * 2]
        elif rivals is None or (sighting.busy and place in sighting.cells):
            every = sighting.cells[place] if isinstance(place, Cell) else options
            others = [other for other, cost in every.items() if cost < DOUBTFUL]
        if rest := [other for other in others if other != value]:
            doubted[place] = f"{place} may be {_word(rest[0])}"
    said = [chosen.fleet_note] if chosen.fleet_note else []
    if corrected:
        said.append(f"corrected, to make the puzzle work: {'; '.join(corrected.values())}")
    close = {rival.fleet for rival in rivals or () if rival.cost < chosen.cost + 0.5}
    other_fleets = [f"the fleet may be {fleets.spelled(f)}" for f in sorted(close - {chosen.fleet})]
    if doubts := [*doubted.values(), *other_fleets]:
        said.append(f"in doubt: {listed(doubts)}")
    rows, cols = sighting.board.picture.shape[:2]
    places = {*corrected, *doubted}
    game = parted(chosen.puzzle, chosen.parting.marks)
    told = chosen.parting.told
    if game.marks and told:
        said.append(_parted_by_looks(game, sighting))
    return Reading(
        game if told else chosen.puzzle,
        None,
        tuple(sorted(place for place in places if isinstance(place, Cell))),
        tuple(sorted(place for place in places if isinstance(place, Line))),
        (*said, *notes),
        sighting.page,
        (sighting.board.corners / (cols, rows)).round(4).tolist(),
        game,
        _guessed(game) if game.marks and not told else None,
    )


def _parted_by_looks(game: Puzzle, sighting: Sighting) -> str:
    count = sum(1 for _ in marked_cells(game.marks or ()))
    note = f"{counted(count, 'cell')} taken as the player's, by how the marks are drawn"
    if len(sighting.looks.water) == 1:
        given = WATER in game.givens().values()
        note += f"; all water looks alike, and is taken as {'given' if given else 'marked'}"
    if len(sighting.looks.pieces) == 1:
        note += "; all shaped pieces look alike, and are taken as given"
    elif sighting.looks.pieces and sighting.looks.pieces[0].isdisjoint(game.givens()):
        note += "; the boldest pieces are among them, which is unusual, so check the givens"
    return note


def _guessed(game: Puzzle) -> str:
    given = listed(map(str, game.givens())) if game.givens() else "none"
    return f"the picture does not tell marks from givens; the cells taken as given are {given}"


def _refused(sighting: Sighting, given: Fleet | None) -> Reading:
    """The likeliest reading as it stands, with what is wrong with it."""
    rows, cols = _axis(sighting, False)[0], _axis(sighting, True)[0]
    shown = max(map(sum, sighting.shown))
    options = sorted(
        _fleets(sighting, given, rows.values, cols.values),
        key=lambda option: option[1] + 3 * (not _fits(option[0], rows.values, cols.values)),
    )
    guess = min(map(fleets.triangular, range(2, 10)), key=lambda f: abs(sum(f) - shown))
    fleet, _, note = options[0] if options else (guess, 0, None)
    if options and not (given or note or _fits(fleet, rows.values, cols.values)):
        note = "in doubt: the fleet; --fleet sets it"
    reading = _told(
        sighting, _Candidate(0, rows, cols, _picks(sighting.cells)[0], fleet, note), None
    )
    problem = solve(reading.puzzle, time_limit=0).cause or "it has no solution"
    if not options and len(fleets.totals(rows.values, cols.values)) < 2:
        problem = f"no fleet was found, and no usual one has {shown} cells; --fleet sets one"
    return replace(reading, problem=problem)


def _picks(places: Mapping[Any, Options], extra: float = 0) -> list[_Pick]:
    """The cheapest ways to read all these places, each at an `extra` cost."""
    beam: list[tuple[float, dict[Place, Any]]] = [(0, {})]
    for place, options in places.items():
        beam += [
            (so_far + cost, changes | {place: value})
            for value, cost in islice(options.items(), 1, None)
            for so_far, changes in beam
        ]
        beam = sorted(beam, key=lambda way: way[0])[:_BEAM]
    best = {place: next(iter(options)) for place, options in places.items()}
    return [_Pick(cost + extra, tuple((best | changes).values()), places) for cost, changes in beam]


def _axis(sighting: Sighting, vertical: bool) -> list[_Pick]:
    """The ways to read the tallies of all rows or all columns, cheapest first."""
    lines = sighting.cols if vertical else sighting.rows
    count = sighting.board.width if vertical else sighting.board.height
    places = [Line(vertical, n + 1) for n in range(count)]
    picks = [] if lines else _picks({place: {None: 0} for place in places})
    for line in lines:
        if line is lines[0] or (line.merit > 0.5 * lines[0].merit and line.best != lines[0].best):
            options = dict(zip(places, line.tallies, strict=True))
            picks += _picks(options, extra=0 if line is lines[0] else 3)
    return sorted(picks, key=lambda pick: pick.cost)


def _fits(fleet: Fleet, rows: Tallies, cols: Tallies) -> bool:
    cells = sum(fleet)
    return cells >= fleets.fewest_cells(rows, cols) and fleets.totals(rows, cols) <= {cells}


def _word(value: str | int | None) -> str:
    if value is None:
        return "hidden"
    return str(value) if isinstance(value, int) else PIECE_NAMES.get(value, "blank")
