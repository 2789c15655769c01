"""Try to fool the checker: random claims, and damaged proofs, against the enumerator."""

import copy
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from fathom_asp import InputError, verify
from fathom_asp.checker.chart import Chart, Finds, corners, merged, ring
from fathom_asp.checker.claims import FORMS, Assertion, Rejected, Worksheet
from fathom_asp.checker.fields import read_sheet
from fathom_asp.formats import puzzle_from_json
from fathom_asp.model.puzzle import ships_on
from tests import enumerator
from tests.proofs.checking import cells, holds, shows
from tests.strategies import random_puzzle

_MIXTURES = [
    ["term", "term", "term", "count", "count", "tally"],
    ["term", "term", "term", "term", "count", "count"],
    ["berths", "fillings", "suppose", "tally", "so", "so"],
    ["berths", "fillings", "clash"],
]


def some(rng, items, share=None):
    share = rng.random() if share is None else share
    return frozenset(item for item in sorted(items, key=_plain) if rng.random() < share)


def _plain(item):
    return sorted(item) if isinstance(item, frozenset) else item


def random_claims(rng, count, kind=Worksheet):
    """Make claims on random small boards. Count those made, accepted, fruitful and unsound."""
    tally, solutions = Counter(), []

    def agreeing(chart):
        return [
            (ship, ships)
            for ship, ships in solutions
            if chart.ship <= ship
            and not chart.water & ship
            and not chart.struck & ships
            and all(berths & ships for berths in chart.one_of)
        ]

    class Refereed(kind):
        def conclude(self, stated, given):
            """State most of what the form gives, or else the random marks of the claim."""
            before, board = self.chart, self.chart.sheet.cells
            if rng.random() < 0.8:
                share = rng.choice([1, 1, 0.5])
                parts = (given.ship & board, given.water & board, given.struck)
                stated = Finds(*(some(rng, part, share) for part in parts), *given[3:])
            super().conclude(stated, given)
            tally["accepted"] += 1
            tally["fruitful"] += self.chart != before or stated.impossible
            lost = agreeing(before) != ([] if stated.impossible else agreeing(self.chart))
            tally["unsound"] += lost

    while tally["made"] < count:
        puzzle = random_puzzle(rng, sides=(2, 5), ships=(1, 5), longest=3, hide=0.3, reveal=0.1)
        if rng.random() < 0.1:
            puzzle = replace(puzzle, rows=puzzle.rows[::-1])
        solutions[:] = [
            (frozenset(cells(grid, False)), {frozenset(ship.cells) for ship in ships_on(grid)})
            for grid in enumerator.solutions(puzzle)
        ]
        sheet = read_sheet({"puzzle": puzzle.to_json()})
        start = Chart(sheet, *(frozenset(cells(puzzle.grid, water)) for water in (False, True)))
        for _ in range(8):
            work = Refereed(start.marked(_revealed(rng, start, solutions)))
            # A few forms about a few lines meet each other far more often than all of them would.
            forms = [*rng.choice(_MIXTURES), *rng.sample(sorted(FORMS), 2)]
            lines = rng.sample(sorted(sheet.lines), rng.choice([1, 2, 4]))
            for _ in range(14):
                inside = bool(work._open_case) and rng.random() < 0.7
                scope = work._open_case[1] if inside else work
                if not scope.impossible:
                    tally["made"] += 1
                    claim = _claim(rng, scope, rng.choice(forms), rng.choice(lines))
                    with suppress(Rejected):
                        work.make(claim._replace(inside=inside))
    return tally


def _revealed(rng, chart, solutions):
    """Part of one solution, and now and then a wrong mark."""
    ship = rng.choice(solutions)[0] if solutions else some(rng, chart.blank, 0.2)
    shown = some(rng, chart.blank, rng.choice([0, 0.2, 0.5]))
    ship ^= some(rng, shown, 0.02)
    return Finds(shown & ship, shown - ship)


def _claim(rng, work, form, line):
    """Mostly well formed, so that it is often accepted; each part is sometimes at random."""
    chart, sheet = work.chart, work.chart.sheet
    cell = rng.choice(sorted(rng.choice([sheet.cells, sheet.lines[line]])))
    length = rng.choice([*sheet.fleet, 4])
    berths = sorted(chart.berths(sheet.lengths), key=sorted)
    one = frozenset([cell])
    stated = Finds(
        some(rng, sheet.cells, 0.03), some(rng, sheet.cells, 0.05), some(rng, berths, 0.2)
    )
    few = [frozenset(rng.sample(berths, min(len(berths), n))) for n in (1, 2, 5)]
    stated = stated._replace(one_of=frozenset(rng.sample(few, rng.choice([0, 0, 1]))))
    claim = Assertion(
        form, stated._replace(impossible=rng.random() < 0.1), lines=(line,), cells=one
    )
    share = rng.choice([1, 1, 1, 0.8])
    if form == "tally" and rng.random() < 0.3:
        hidden = (n for n in sheet.lines if n[0] == line[0] and n not in sheet.tallies)
        return claim._replace(lines=(line, *hidden))
    if form in ("corners", "piece") and chart.ship:
        return claim._replace(cells=frozenset([rng.choice(sorted(chart.ship))]))
    if form == "berths" and rng.random() < 0.5:
        listed = some(rng, chart.berths(frozenset([length])), share) | some(rng, berths, 0.05)
        return claim._replace(lengths=frozenset([length]), berths=listed)
    if form == "berths":
        cells = rng.choice([one, one, one | some(rng, sheet.cells, 0.1)])
        return claim._replace(cells=cells, berths=some(rng, chart.through(cell), share))
    if form == "fillings":
        ways = combinations(sorted(sheet.lines[line] - chart.water), sheet.tallies.get(line, 0))
        return claim._replace(fillings=some(rng, map(frozenset, ways), rng.choice([share, 0.6])))
    if form == "suppose":
        berth = rng.choice(berths or [one])
        ways = [Finds(one), Finds(one, corners(one)), Finds(water=one), Finds(berth, ring(berth))]
        ways += [way for _, listed in work.lists[-1:] for way in sorted(listed, key=_ship_cells)]
        if rng.random() < 0.3:
            places = rng.choice(few)
            return claim._replace(
                supposed=rng.choice([Finds(struck=places), Finds(one_of=frozenset([places]))])
            )
        way = rng.choice(ways)
        return claim._replace(supposed=Finds(way.ship, way.water & sheet.cells))
    if form == "count" and (groups := [term for term in work._terms if term.berths]):
        group = some(rng, rng.choice(groups).berths, rng.choice([0, 1, 0.7]))
        return claim._replace(berths=group, amount=rng.randint(1, 2))
    return _term(rng, work, line, length, berths) if form == "term" else claim


def _ship_cells(marks):
    return sorted(marks.ship)


def _term(rng, work, line, length, berths):
    """A need, or room. The room is often just that of the berths which could meet the last need."""
    chart, sheet, own = work.chart, work.chart.sheet, work.chart.sheet.lines[line]
    for need in [term for term in work._terms if term.weight < 0][-1:] * (rng.random() < 0.8):
        inside = merged(sheet.lines[n] for n in need.lines) & chart.blank | need.cells
        berths = [berth for berth in berths if len(berth) in need.lengths or berth & inside]
    unfinished = own & chart.ship - merged(chart.finished)
    counted = some(rng, rng.choice([unfinished] * 4 + [own & chart.ship, chart.ship]))
    cells = merged(berths) & rng.choice([chart.blank, sheet.cells, own])
    group = some(rng, berths, rng.choice([1, 1, 0.5]))
    points = frozenset((r - n, c - n) for r, c in cells for n in rng.choice([[0], [1], [0, 1]]))
    needs = [
        (chart.needs.get(line, 0) + len(counted), {"lines": (line,), "cells": counted}),
        (chart.left[length], {"lengths": frozenset([length])}),
    ]
    rooms = [
        (chart.room(group) if group else 0, {"berths": group}),
        (len(points), {"points": points}),
        (len(cells), {"cells": cells}),
    ]
    sign = -1 if rng.random() < (0.2 if work._terms else 0.9) else 1
    amount, parts = rng.choice(needs if sign < 0 and rng.random() < 0.9 else needs + rooms)
    amount += rng.choice([0] * 10 + [-1, 1])
    return Assertion("term", Finds(), weight=sign * rng.choice([1, 1, 2]), amount=amount, **parts)


def _places(value):
    """Every (holder, key) of a piece of JSON, but for its sentences."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        if key not in ("text", "name", "label", "evidence", "outline", "depends_on", "cites"):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from _places(value[key])


def damaged(rng, proof):
    """A copy with a few of its parts dropped, swapped, copied from elsewhere or changed."""
    proof = copy.deepcopy(proof)
    for _ in range(rng.choice([1, 1, 2, 3])):
        places = list(_places(proof))
        holder, key = rng.choice(places if rng.random() < 0.8 else list(_top(proof)))
        old, luck = holder[key], rng.random()
        if luck < 0.3:
            del holder[key]
        elif isinstance(old, bool | int):
            holder[key] = not old if isinstance(old, bool) else old + rng.choice([-1, 1])
        elif isinstance(old, str) and old and not old.strip(".~*o<>^v#"):
            at = rng.randrange(len(old))
            holder[key] = old[:at] + rng.choice(".~*o<>^v#x") + old[at + 1 :]
        elif key == "status":
            holder[key] = rng.choice(["solved", "none", "multiple", "stuck", "timeout"])
        elif isinstance(holder, list) and luck < 0.6:
            holder.insert(rng.randrange(len(holder)), holder.pop(key))
        else:
            alike = [h[k] for h, k in places if type(h[k]) is type(old) and type(k) is type(key)]
            holder[key] = copy.deepcopy(rng.choice(alike))
    return proof


def _top(proof):
    yield from ((proof, key) for key in proof)
    yield from _places({key: proof[key] for key in proof if key != "steps"})


def verdict(proof):
    """`unsound` if the checker accepts a proof that is false; else what it says."""
    try:
        status = verify(proof).status
    except InputError:
        return "malformed"
    return "unsound" if status == "valid" and not _is_true(proof) else status


def _is_true(proof):
    clues = {key: proof["puzzle"][key] for key in ("rows", "cols", "fleet", "grid")}
    every = enumerator.solutions(puzzle_from_json(clues))
    solutions = [grid for grid in every if shows(grid, proof.get("start", {}))]
    drawn = "".join(proof.get("grid", ()))
    asked = "why" in proof or "why_not" in proof
    wanted = {"none": not solutions, "multiple": solutions[1:], "solved": solutions}
    return (
        holds(proof["steps"], solutions)
        and wanted.get(proof["status"], True)
        and (proof["status"] != "solved" or asked or len(solutions) == 1)
        and all(
            mark in (".", true) or (mark == "*" and true != "~")
            for grid in solutions
            for mark, true in zip(drawn, "".join(grid), strict=False)
        )
    )
