"""What the words around a typed board say: its names, its fleet and givens, or nothing."""

import json
import re
from contextlib import suppress
from itertools import pairwise

from fathom_asp.formats import fleet_text, fleets
from fathom_asp.formats.cells import Givens
from fathom_asp.formats.entry import Entry, on_line
from fathom_asp.formats.syntax import parse_tree
from fathom_asp.formats.text.document import Part, lines_of, of_kind
from fathom_asp.formats.values import Tallies, encodable, quoted
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import PIECE_NAMES
from fathom_asp.model.puzzle import Grid, marked_cells

_PIECES = {name.split()[0].upper(): symbol for symbol, name in PIECE_NAMES.items()}


def as_typed(part: Part) -> str | None:
    """A name, or a line of prose, without its label, comment, emphasis or separators."""
    text = part.lines[0].typed
    if part.kind in ("title", "id", "author"):
        text = re.sub(r"^\W*\w+[ *\"]*\W(\*\*)? *", "", text)
        if string := re.match(r'"([^"\\]|\\.){0,100000}"(?=\s*(%|$))', text):
            with suppress(ValueError):
                return encodable(json.loads(string[0], strict=False))
            return string[0][1:-1]
    text = re.split(r"(?<![0-9])%", text, maxsplit=1)[0].strip(",;|\t ")
    if part.kind in ("title", "id", "author"):
        # With an odd quote, the other stood before the label.
        return (text.strip('"') if text.count('"') % 2 else text) or None
    if text.startswith('"') and text.endswith('"'):
        text = text[1:-1].replace('""', '"')
    return re.sub(r"^#+ |\*\*", "", text).strip("*_= ")


def names(parts: list[Part], notes: list[str]) -> dict[str, str | None]:
    """The ID, title and author. A heading above the board is a title; other prose is reported."""
    found: dict[str, str | None] = {}
    for part in of_kind(parts, "title", "id", "author"):
        if found.setdefault(part.kind, name := as_typed(part)) != name:
            raise InputError(f"'{part.kind}' is given twice", line=part.line)
    above = found.get("title") is None
    for part in parts:
        above = above and part.kind not in ("grid", "numbers")
        if part.kind == "prose" and (text := as_typed(part)):
            if above and text.split()[0][-1] != ":" and part.lines[0].kind != "GIVENS":
                found["title"], above = text, False
            elif not text.endswith(":"):
                notes.append(f"ignoring {quoted(text)} on line {part.line}")
    return found


def stated_fleet(parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    found: dict[fleets.Fleet, int] = {}
    for part in of_kind(parts, "fleet"):
        with on_line(part.line):
            label = part.lines[0].text if part.lines[0].kind == "FLEET" else ""
            found.setdefault(fleet_text.typed_fleet(label, part.value, rows, cols), part.line)
    found.pop((), None)
    telling = [p for p in parts if p.kind == "prose" and fleet_text.counts_ships(p.value)]
    labelled = any(part.lines[0].kind == "FLEET" and part.value for part in parts)
    # A line of a paragraph may look like a whole fleet.
    suspect = telling and not labelled and not fleets.totals(rows, cols) & {*map(sum, found)}
    if suspect or not found:
        text = " ".join(part.value for part in parts if part.kind in ("prose", "extra", "fleet"))
        if fleet := fleet_text.in_sentences(text, rows, cols):
            notes.append(f"the fleet is read from the words as {fleets.spelled(fleet)}")
            for part in telling:
                part.kind = "fleet"
            return fleet
        telling += [
            two
            for one, two in pairwise(parts[1:])
            if one.kind == "fleet" and not one.value and two.kind == "prose"
        ]
        titled = telling == parts[:1] and not parts[0].value.endswith((".", ","))
        if telling and not (titled and not fleet_text.counts_ships(text, kinds=2)):
            raise InputError(
                "this seems to state the fleet, but none that fits the tallies can be read from it",
                line=telling[0].line,
                advice="List the ships' lengths in a line like  fleet: 3 2 2 1 1 1",
            )
    if len(found) > 1:
        first, second, *_ = found.values()
        raise InputError(f"the fleet is given twice; the first is on line {first}", line=second)
    return next(iter(found), ())


def with_givens(grid: Grid, parts: list[Part], notes: list[str]) -> Grid:
    """The grid with the givens that are in words. Beside a drawn grid, other talk is prose."""
    if not of_kind(parts, "givens"):
        return grid
    givens = Givens(len(grid), len(grid[0]))
    for cell, symbol in marked_cells(grid):
        givens.add(str(cell.row), str(cell.col), symbol)
    lettered = []
    for part in of_kind(parts, "givens"):
        try:
            trees = parse_tree("givens", Entry(part.value.lower().replace("**", "")), "").children
        except InputError:
            bare = part.lines[0].kind == "COORDINATES"
            if lines_of(parts, "ROW") and not bare:
                part.kind = "prose"
                continue
            raise InputError(
                "this looks like a given, but bare numbers do not say which is the row,"
                " or whether they count from 0"
                if bare
                else "this looks like a given, but its piece or its cell cannot be made out",
                line=part.line,
                advice="Write one like  submarine at r3c5  or  top end at r1c2, or draw the grid.",
            ) from None
        for tree in trees:
            [piece] = (_PIECES[token.type] for token in tree.children if token.type != "CELL")
            for name in (token for token in tree.children if token.type == "CELL"):
                place = re.findall("[0-9]+", name)[:: -1 if name.startswith("col") else 1]
                if len(place) == 1:
                    place.insert(0, str(ord(name[0]) - ord("a") + 1))
                    lettered.append(f"{name.upper()} is read as row {place[0]}, column {place[1]}")
                with on_line(part.line):
                    givens.add(place[0], place[1], piece)
    notes += lettered[:1]
    return givens.grid()
