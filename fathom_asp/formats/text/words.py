"""What the words around a typed board say: its names, its fleet and givens, or nothing."""

import json
import re
from contextlib import suppress
from itertools import groupby, pairwise
from typing import Any

from fathom_asp.formats import fleet_text, fleets
from fathom_asp.formats.cells import Givens
from fathom_asp.formats.entry import Entry, Unread, on_line
from fathom_asp.formats.syntax import parse_tree
from fathom_asp.formats.text import keys
from fathom_asp.formats.text.document import BOARD, Part, lines_of, of_kind
from fathom_asp.formats.values import Tallies, encodable, quoted
from fathom_asp.model.errors import InputError
from fathom_asp.model.names import PIECE_BY_WORD, listed
from fathom_asp.model.puzzle import UNKNOWN, Grid, marked_cells, ships_on, symbol_at

_SENTENCE = r"(?is)(\b[a-z]{2,}\b.*?){3}|\A(look|stuck) |\?$"
"""Three words, a question, or the start of a plea or of one of our own hints."""
_NAMES_A_CELL = r"(?i)\b(r[0-9]+c|row |(at|on) [a-z(]|(water|givens?|hints?)\W+[a-z])[0-9]"
_BROKEN_OFF = r"(?=.{60})(?=.*r[0-9-]+c[0-9]).*[\w,;]"
"""A long line that names a cell, and has no stop."""
_FOREIGN_WORD = r" (?!(of|for|from|the|and|to|with) )[^\W\dA-Z]{1,4} "
_PLACED = _FOREIGN_WORD + r"([A-Z][0-9]{1,2}\b|\w+ [0-9]{1,2},? \w+ [0-9])"
"""As in `eau en A4` or `agua en fila 1, columna 4`."""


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


def is_heading(part: Part) -> bool:
    """Whether these are words that could be a title, unlike `Source: a magazine` or `seed = 3`."""
    text = part.value.strip(',;|\t "*_=#')
    wordy = part.kind in ("prose", "word", "ship")
    return wordy and bool(text) and not re.match(r"\S*:(\s|$)|\w+ ?:?=|.* wrote:$", text)


def names(parts: list[Part], notes: list[str]) -> dict[str, str | None]:
    """The ID, title and author. A heading above the board is a title; other prose is reported."""
    found: dict[str, str | None] = {}
    for part in of_kind(parts, "title", "id", "author"):
        if found.setdefault(part.kind, name := as_typed(part)) != name:
            raise InputError(f"'{part.kind}' is given twice", line=part.line)
    above = found.get("title") is None
    board = ("grid", "numbers", "givens", *(() if of_kind(parts, "grid") else ("rows", "cols")))
    for part, below in pairwise([*parts, parts[-1]]):
        above = above and part.kind not in board
        if part.kind == "prose" and (text := as_typed(part)):
            amid = text[0].islower() and (part is not parts[0] or below.kind == "givens")
            if above and is_heading(part) and part.lines[0].kind != "GIVENS" and not amid:
                found["title"], above = text, False
                if "rows" in board and re.search(_PLACED, text):
                    notes.append(f"{quoted(text)} is taken for the title, and not for a given")
            elif not re.fullmatch(r"\D*:", text):
                notes.append(Unread(f"ignoring {quoted(text)} on line {part.line}"))
    return found


def with_ships_found(parts: list[Part], grid: Grid) -> None:
    """Under our own diagrams stand the ships that are left. With those drawn, that is the fleet."""
    ours = any(re.match(r"[ >]*r1 \|", row.text) for row in lines_of(parts, "ROW"))
    for part in of_kind(parts, "prose", "data") if ours and not of_kind(parts, "fleet") else []:
        if left := re.fullmatch(r"[ >*]*Ships left: ([a-z].*)\.\*?", part.value):
            with suppress(InputError):
                fleet = (*fleet_text.parse_fleet(left[1]), *(s.length for s in ships_on(grid)))
                part.kind, part.value = "fleet", fleet_text.in_words(fleet)


def stated_fleet(parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    """The fleet that the text states, if any. The lines that tell it become `fleet` parts."""
    for part in of_kind(parts, "ship"):
        has_fleet = bool(of_kind(parts, "fleet"))
        part.kind = "prose" if _is_title(part, parts) else "data" if has_fleet else "fleet"
    for part in [] if of_kind(parts, "fleet") else of_kind(parts, "prose"):
        part.kind = "fleet" if _is_run_together(part.value.strip(), rows, cols) else "prose"
    found: dict[fleets.Fleet, int] = {}
    for part in of_kind(parts, "fleet"):
        if re.search(_NAMES_A_CELL, part.value):
            if not lines_of(parts, "ROW"):
                advice = "Put givens on a line of their own, as in  submarine at r3c5"
                raise InputError("this names a cell amid the fleet", line=part.line, advice=advice)
            notes.append(Unread(f"ignoring the cells that are named on line {part.line}"))
        found.setdefault(_listed_fleet(part, rows, cols, notes), part.line)
    found.pop((), None)
    telling = [p for p in of_kind(parts, "prose", "data") if fleet_text.counts_ships(p.value)]
    titled = telling == parts[:1] and not parts[0].value.endswith((".", ","))
    labelled = any(part.lines[0].kind == "FLEET" and part.value for part in parts)
    # A line of a paragraph may look like a whole fleet.
    sums = fleets.totals(rows, cols)
    partial = sums.isdisjoint(map(sum, found)) if sums else not titled
    if not found or (telling and partial and not labelled):
        wordy = of_kind(parts, "prose", "data", "extra", "fleet")
        text = " ".join(part.value for part in wordy)
        if fleet := fleet_text.in_sentences(text, rows, cols):
            notes.append(f"the fleet is read from the words as {fleets.spelled(fleet)}")
            for part in wordy:
                if part in telling or sorted(part.lines[0].numbers) == sorted(map(str, fleet)):
                    part.kind = "fleet"
            return fleet
        if sums and not found and (fleet := _in_unknown_words(parts, rows, cols, notes)):
            return fleet
        if titled and not fleet_text.counts_ships(text, kinds=2):
            telling = []
        _check_none_told(parts, telling)
    if len(found) > 1:
        first, second, *_ = found.values()
        raise InputError(f"the fleet is given twice; the first is on line {first}", line=second)
    return next(iter(found), ())


def _in_unknown_words(
    parts: list[Part], rows: Tallies, cols: Tallies, notes: list[str]
) -> fleets.Fleet:
    """The fleet that the numbers give, on one line or on like lines in a row."""

    def likeness(part: Part) -> int:
        return len(part.lines[0].numbers) if part.kind in ("prose", "data") else -1

    for count, alike in groupby(parts, likeness):
        run = [*alike] if count >= 0 else []
        # The first line may be a title with a number of its own.
        together = [lines for lines in (run, run[1:]) if lines]
        for told in together + [[part] for part in run if [part] not in together]:
            if fleet := _by_numbers(told, rows, cols, notes):
                for part in told:
                    part.kind = "fleet"
                return fleet
    return ()


def _by_numbers(told: list[Part], rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    lines = "\n".join(part.value for part in told).split("\n")
    fleet, *others = fleet_text.in_numbers(lines, rows, cols) or [()]
    if others:
        raise _unread_fleet(told[0], "two that fit")
    if fleet:
        where = f"on line {told[0].line}{' and below' * bool(lines[1:])}"
        notes.append(f"the fleet is read from the numbers {where} as {fleets.spelled(fleet)}")
    return fleet


def _is_run_together(text: str, rows: Tallies, cols: Tallies) -> bool:
    """Whether a number is lengths, as 42211 is: too long for a serial, in order, and fitting."""
    ordered = re.fullmatch("[1-9]{5,}", text) and "".join(sorted(text)) in (text, text[::-1])
    return bool(ordered) and sum(map(int, text)) in fleets.totals(rows, cols)


def _is_title(name: Part, parts: list[Part]) -> bool:
    """Whether one ship's name, alone on its line, names the puzzle or the game."""
    if name.value.islower():
        return name is parts[0] and all(part.lines[-1].kind != "NAMED" for part in parts[1:])
    return "battle" in name.value.lower() or not of_kind(parts[: parts.index(name)], *BOARD)


def _listed_fleet(part: Part, rows: Tallies, cols: Tallies, notes: list[str]) -> fleets.Fleet:
    label = part.lines[0].text if part.lines[0].kind == "FLEET" else ""
    try:
        return fleet_text.typed_fleet(label, part.value, rows, cols)
    except InputError as error:
        if fleet := _by_numbers([part], rows, cols, notes):
            return fleet
        # The error counts the lines of the value, which are the part's last.
        own = part.lines[-1 - part.value.count("\n") :]
        error.line = own[error.line - 1].number if error.line else part.line
        raise


def _check_none_told(parts: list[Part], telling: list[Part]) -> None:
    """No fleet may be guessed against words that seem to give one, or that follow its label."""
    labels = (two for one, two in pairwise(parts[1:]) if one.kind == "fleet" and not one.value)
    if told := telling or of_kind([*labels], "prose"):
        raise _unread_fleet(told[0], "none that fits")


def _unread_fleet(part: Part, readings: str) -> InputError:
    return InputError(
        f"this seems to state the fleet, but {readings} the tallies can be read from it",
        line=part.line,
        advice="List the ships' lengths in a line like  fleet: 3 2 2 1 1 1",
    )


def with_givens(grid: Grid, parts: list[Part], key: list[Part], notes: list[str]) -> Grid:
    """The grid with the givens that are in words. Beside a drawn grid, other talk is prose."""
    if not of_kind(parts, "givens"):
        return grid
    givens = Givens(len(grid), len(grid[0]))
    for cell, symbol in marked_cells(grid):
        givens.add(str(cell.row), str(cell.col), symbol)
    lettered, drawn = [], bool(lines_of(parts, "ROW"))
    way, origin = -1 if _letters_name_columns(parts) else 1, keys.origin(key, notes)
    for above, part in pairwise(parts if drawn else ()):
        if part.kind == "givens" and _continues(above, part):
            part.kind = "prose"
    for part in of_kind(parts, "givens"):
        with on_line(part.line):
            for tree in _statements(part, drawn):
                kinds = (token.type.partition("_")[0].lower() for token in tree.children)
                [piece] = (PIECE_BY_WORD[kind] for kind in kinds if kind in PIECE_BY_WORD)
                if tree.data == "from_zero":
                    givens.origin = 0
                    givens.add(tree.children[0], tree.children[1], piece)
                for name in (token for token in tree.children if token.type == "CELL"):
                    row, *col = re.findall("[0-9]+", name)[:: -1 if name.startswith("c") else 1]
                    givens.origin = origin if col else 1
                    if not col:
                        row, *col = [str(ord(name[0]) - ord("a") + 1), row][::way]
                        lettered.append(f"{name.upper()} is read as row {row}, column {col[0]}")
                    givens.add(row, col[0], piece)
    notes += lettered[:1]
    fuller = givens.grid()
    if any(marked_cells(grid)) and fuller != grid:  # They may be a player's own findings.
        line = of_kind(parts, "givens")[0].line
        cells = listed(cell for cell, _ in marked_cells(fuller) if symbol_at(grid, cell) == UNKNOWN)
        notes.append(f"the cells named from line {line} on are added to those in the grid: {cells}")
    return fuller


def _continues(above: Part, part: Part) -> bool:
    """Whether a line is the indented end of a sentence that is wrapped, as ours are."""
    hanging = not part.gap and part.value.startswith("  ") and part.value.endswith(".")
    wordy = above.kind in ("prose", "data") or (above.kind == "givens" and not _parsed(above))
    return hanging and wordy and bool(re.fullmatch(_BROKEN_OFF, above.value))


def _letters_name_columns(parts: list[Part]) -> bool:
    """Whether the picture or a label gives letters to the columns, and the rows have none."""
    lettered = {p.kind for p in parts if re.search(r"(?i) \(?a(-| to )", p.lines[0].text)}
    across = any(re.search(r"(?i)\ba\W*b\W*c", line.text) for line in lines_of(parts, "RULER"))
    across |= "cols" in lettered and "rows" not in lettered
    return across and not any(re.match(r"(?i)\W*a", row.text) for row in lines_of(parts, "ROW"))


def _parsed(part: Part) -> list[Any]:
    with suppress(InputError):
        return list(parse_tree("givens", Entry(part.value.lower().replace("**", "")), "").children)
    return []


def _statements(part: Part, drawn: bool) -> list[Any]:
    """The givens on a line. If the grid is `drawn`, talk of a cell is prose."""
    if statements := _parsed(part):
        return statements
    fault = "its piece or its cell cannot be made out"
    if part.lines[0].kind == "COORDINATES":
        fault = "bare numbers do not say which is the row, or whether they count from 0"
    elif drawn and re.search(_SENTENCE, part.value):
        part.kind = "prose"
        return []
    advice = "Write one like  submarine at r3c5  or  top end at r1c2, or draw the grid."
    raise InputError(f"this looks like a given, but {fault}", advice=advice)
