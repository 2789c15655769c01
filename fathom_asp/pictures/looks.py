"""Sort a board's pieces, and its water, by how they are drawn: givens often differ from marks."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from fathom_asp.model.geometry import Cell
from fathom_asp.model.puzzle import BOTTOM, SHIP, TOP, WATER
from fathom_asp.pictures.board import SeenBoard
from fathom_asp.pictures.ink import Pixels, distance
from fathom_asp.pictures.silhouettes import silhouette

_GAP = 2.5
"""Two looks are this many times as far apart as the cells within one."""
_CORNERS = (slice(4, 17), slice(-17, -4))

_Traits = tuple[Pixels | None, ...]
"""Colours, or None for one that cannot be seen."""


class Looks(NamedTuple):
    """The cells of each look, boldest first. `rounded` squares are not among the `pieces`."""

    pieces: list[frozenset[Cell]]
    water: list[frozenset[Cell]]
    rounded: frozenset[Cell]


def looks_of(board: SeenBoard, symbols: Mapping[Cell, str], faintest: float) -> Looks:
    """Colours that are less than `faintest` apart are one look."""
    views = board.cell_views()
    blanks = [view for cell, view in views.items() if cell not in symbols]
    blank = np.median(blanks[:50] or list(views.values()), axis=0)
    paper = _colour(blank)
    tile = cv2.erode(silhouette(blank).mask, _square(3)) > 0
    shapes = {cell: silhouette(views[cell]) for cell, mark in symbols.items() if mark != WATER}
    rounded = frozenset(
        cell
        for cell, shape in shapes.items()
        if symbols[cell] == SHIP and shape.is_square and shape.radius > 0.12
    )
    pieces: dict[Cell, tuple[Pixels, Pixels, Pixels, Pixels | None]] = {}
    for cell in shapes.keys() - rounded:
        view, shape = views[cell], shapes[cell]
        beside = view[tile & (cv2.dilate(shape.mask, _square(9)) == 0)]  # Clear of any outline.
        ground = _colour(beside) if len(beside) > 60 else None
        badge = _badge(view.swapaxes(0, 1) if symbols[cell] in (TOP, BOTTOM) else view)
        pieces[cell] = shape.colour, _colour(view[22:26, 22:26]), badge, ground
    water = {cell: _water(views[cell]) for cell, mark in symbols.items() if mark == WATER}

    def boldness(cell: Cell) -> float:
        if cell in water:
            return float(distance(views[cell], blank).mean())
        body, core, badge, ground = pieces[cell]
        shaded = 0 if ground is None else distance(ground, paper)
        return float(distance(body, paper) + distance(core, body) + 3 * (shaded + badge[0]))

    def in_order(traits: Mapping[Cell, _Traits]) -> list[frozenset[Cell]]:
        return sorted(_groups(traits, faintest), key=lambda own: -np.mean([*map(boldness, own)]))

    return Looks(in_order(pieces), in_order(water), rounded)


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _colour(patch: Pixels) -> Pixels:
    return np.asarray(np.median(patch.reshape(-1, 3), axis=0))


def _water(view: Pixels) -> _Traits:
    inside = view[10:-10, 10:-10].reshape(-1, 3)
    ground = _colour(inside)
    return ground, inside[np.argsort(distance(inside, ground))[-40:]].mean(axis=0), _badge(view)


def _badge(view: Pixels) -> Pixels:
    """As a grey, how far a cell is from its mirror image at a corner, as a lock makes it."""
    mirrors = (np.roll(view[::-1], shift, axis=0) for shift in range(-3, 4))
    # An edge that is a pixel out leaves only a thin line.
    misfits = [cv2.erode(distance(view, mirror), _square(2)) for mirror in mirrors]
    unlike = min(max(own[_CORNERS[0], side].mean() for side in _CORNERS) for own in misfits)
    return np.full(3, 30 * np.clip(unlike / 5 - 1, 0, 1))


def _groups(traits: Mapping[Cell, _Traits], faintest: float) -> list[frozenset[Cell]]:
    """Up to three, by the first trait that parts them plainly."""
    for slighter, colours in enumerate(zip(*traits.values(), strict=True)):
        seen = {cell: own for cell, own in zip(traits, colours, strict=True) if own is not None}
        links = _links(seen)
        gaps = [*(gap for gap, _, _ in links), 0]
        for cuts in range(1, min(3, len(gaps))):
            parted = _joined(seen, links[cuts:])
            # One cell may differ in a detail by chance, but hardly in its colour.
            chance = _chequered(parted) or (slighter and min(map(len, parted)) < 2)
            if gaps[cuts - 1] > max(_GAP * gaps[cuts], faintest) and not chance:
                return parted
    return [frozenset(traits)] if traits else []


def _links(colours: Mapping[Cell, Pixels]) -> list[tuple[float, Cell, Cell]]:
    """The shortest tree that joins the colours, longest link first."""
    cells, values = list(colours), np.array(list(colours.values()))
    nearest, via = np.full(len(cells), np.inf), np.zeros(len(cells), int)
    waiting, links, newest = np.ones(len(cells), bool), [], 0
    for _ in cells[1:]:
        waiting[newest] = False
        apart = distance(values, values[newest])
        via, nearest = np.where(apart < nearest, newest, via), np.minimum(apart, nearest)
        newest = int(np.where(waiting, nearest, np.inf).argmin())
        links.append((float(nearest[newest]), cells[newest], cells[via[newest]]))
    return sorted(links, reverse=True)


def _joined(
    cells: Iterable[Cell], links: Iterable[tuple[float, Cell, Cell]]
) -> list[frozenset[Cell]]:
    group = {cell: frozenset([cell]) for cell in cells}
    for _, one, other in links:
        both = group[one] | group[other]
        group.update(dict.fromkeys(both, both))
    return list(dict.fromkeys(group.values()))


def _chequered(groups: list[frozenset[Cell]]) -> bool:
    parities = [{sum(cell) % 2 for cell in group} for group in groups]
    return sum(map(len, groups)) > 3 and parities in ([{0}, {1}], [{1}, {0}])
