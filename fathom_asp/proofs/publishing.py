"""The board's bits as the plain values of an explanation."""

from collections.abc import Iterable, Sequence
from typing import Any

from fathom_asp.checker import claims as forms
from fathom_asp.checker.board import Board, Frame, Marks, union
from fathom_asp.engine.terms import berth_at, cells_in, in_order
from fathom_asp.model.geometry import Line
from fathom_asp.model.puzzle import SHIP, WATER, Grid, shaped, with_symbols
from fathom_asp.proofs.explanation import Claim, Focus, ends, pairs
from fathom_asp.proofs.support import replay
from fathom_asp.proofs.wording.details import claim_text


def grid_of(board: Board) -> Grid:
    """Each ship cell is shaped as far as the board shows."""
    frame, new = board.frame, board.frame.start.blank
    symbols = ((WATER, board.water & new), (SHIP, board.ship & new))
    marks = ((cell, symbol) for symbol, cells in symbols for cell in cells_in(frame, cells))
    return shaped(with_symbols(frame.puzzle.grid, marks))


def focus_of(board: Board, claims: Sequence[forms.Claim], lines: Iterable[Line]) -> Focus:
    frame, cells = board.frame, union(claim.cells for claim in claims)
    berths = [berth for claim in claims for berth in claim.berths]
    for supposed in (claim.supposed for claim in claims if claim.form == "suppose"):
        if supposed.ship and supposed.water == frame.ring(supposed.ship):
            berths.append(supposed.ship)
        else:
            cells |= supposed.ship or supposed.water
    return Focus(
        cells_in(frame, cells),
        tuple(sorted(set(lines))),
        tuple(berth_at(frame, berth) for berth in dict.fromkeys(berths)),
    )


def marks_json(frame: Frame, marks: Marks) -> dict[str, Any]:
    fields = {
        "ship": pairs(cells_in(frame, marks.ship)),
        "water": pairs(cells_in(frame, marks.water)),
        "struck": ends(berth_at(frame, berth) for berth in in_order(marks.struck)),
        "impossible": marks.impossible,
    }
    return {key: value for key, value in fields.items() if value}


def _fields(frame: Frame, claim: forms.Claim) -> dict[str, Any]:
    fields = {
        "form": claim.form,
        "inside": claim.inside,
        "rows": [line.number for line in claim.lines if not line.vertical],
        "cols": [line.number for line in claim.lines if line.vertical],
        "lengths": list(claim.lengths),
        "cells": pairs(cells_in(frame, claim.cells)),
        "berths": ends(berth_at(frame, berth) for berth in claim.berths),
        "fillings": [pairs(cells_in(frame, filling)) for filling in claim.fillings],
        "points": pairs(cells_in(frame, claim.points)),
        "suppose": marks_json(frame, claim.supposed),
        "weight": claim.weight,
        "amount": claim.amount,
    }
    return {key: value for key, value in fields.items() if value} | marks_json(frame, claim.marks)


def published(board: Board, claims: Sequence[forms.Claim]) -> tuple[Claim, ...]:
    told = []
    terms: list[forms.Claim] = []
    for claim, own in replay(board, claims):
        text, evidence = claim_text(claim, own, terms), focus_of(own, [claim], claim.lines)
        told.append(Claim(text, evidence, claim.inside, _fields(board.frame, claim)))
        terms = [*terms, claim] if claim.form == "term" else []
    return tuple(told)
