"""Typed pictures that are not puzzles: a player's position, and a setter's layout of ships."""

import re
from itertools import islice

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import blank_grid, meets, ship_counts
from fathom_asp.formats.text import accounting, document, grouping, keys, symbols, words
from fathom_asp.formats.text.board import read_board
from fathom_asp.formats.text.document import Part, lines_of, of_kind
from fathom_asp.formats.text.neighbours import as_the_board
from fathom_asp.model.errors import InputError
from fathom_asp.model.geometry import runs
from fathom_asp.model.puzzle import SHIP, UNKNOWN, WATER, Grid, marked_cells

_SECOND_PICTURE = "a second picture starts here, and one is expected"
_SHAPED_OR_CROSSED = r"(?im)[<>^]|^(?=.*x)(?=.*o)(?:[^\w\n]|[xo])+$"
_WORDLESS = re.compile(r"(?m)^(?!%|.*[^\W\d]{4}).*")
_IN_DIGITS = re.compile(r"(?m)^[^\w\n]*(?:[01][^\w\n]*)+$")


def in_symbols(text: str) -> str:
    """Respell 0 and 1, which would be taken for tallies, and rows like HH.., taken for words."""
    head = re.sub(r"(?m)^.*[^\W\d].*", "", text[:100_000])
    if head.count("\n") > 1 and "1" in head and not re.search("[2-9?]|[~<>^#*]", head):
        return _IN_DIGITS.sub(lambda row: row[0].replace("0", UNKNOWN).replace("1", SHIP), text)
    if not re.search(r"[1-9?.~_-]", "".join(_WORDLESS.findall(text[:100_000]))):
        text = _WORDLESS.sub(lambda row: row[0].replace("0", UNKNOWN), text)
    one_letter = r"(?im)^[^\w\n]*([a-ln-vyz])[^\w\n]*\1(?:[^\w\n]|\1)*$"
    head = text[:100_000]
    if not re.search(_SHAPED_OR_CROSSED, head) and (alike := re.search(one_letter, head)):
        row = rf"(?m)^(?:[^\w\n]|{alike[1]})*$"
        return re.sub(row, lambda row: row[0].replace(alike[1], SHIP), text)
    return text


def with_dots(text: str) -> str:
    """In a position with no number, a run of ? beside a mark is unknown cells and no tallies."""
    unknown = re.search(r"[~o<>^v#*] ?\? ?\?", text) and not re.search("[0-9]", text)
    return text.replace("?", UNKNOWN) if unknown else text


def layout(parts: list[Part]) -> Grid:
    """The picture, unless it has tallies that show it to be a puzzle."""
    sure = {row.cells for row in lines_of(parts, "ROW")}
    for part in of_kind(parts, "prose", "word"):
        if _is_lettered_row(part.lines[0].cells, sure):
            part.kind, part.lines[0].kind = "grid", "ROW"
    for part in of_kind(parts, "grid")[1:]:
        if part.gap and len(part.lines) > 1:
            raise InputError(_SECOND_PICTURE, line=part.line)
    if not lines_of(parts, "ROW", "DASHES", "EMPTY"):
        return ()
    try:
        rows, cols, typed, _ = read_board(parts, (0, 0))
        grid = symbols.read_ships(typed)
    except InputError as error:
        if error.advice == symbols.LEGEND:
            error.advice = "Write one symbol a cell: . for water and # for ship."
        raise
    accounting.check_size(parts, len(grid), len(grid[0]), [])
    if not meets(rows + cols, grid):
        return ()
    cells = {cell for cell, symbol in marked_cells(grid) if symbol != WATER}
    in_words = words.with_givens(blank_grid(len(rows), len(cols)), parts, keys.among(parts), [])
    for cell, symbol in marked_cells(in_words):
        if (symbol == WATER) == (cell in cells):
            raise InputError(f"the words and the picture differ about {cell}")
    drawn = fleets.from_pairs((ship.length, 1) for ship in runs(cells))
    counts = ship_counts(grid)
    stated = words.stated_fleet(parts, counts[: len(grid)], counts[len(grid) :], [])
    touching = any((row + 1, col + step) in cells for row, col in cells for step in (-1, 1))
    if stated not in ((), drawn) and not touching:
        raise InputError(
            f"the picture shows the fleet {fleets.spelled(drawn)},"
            f" and the fleet stated is {fleets.spelled(stated)}"
        )
    return grid


def _is_lettered_row(cells: str, rows: set[str]) -> bool:
    """With no tally beside it, a row such as xxoo passes for a word."""
    drawn = symbols.are_known(cells) or len({*cells}) <= 2
    alike = any(len(row) == len(cells) and {*row} & {*cells} for row in rows)
    return alike and drawn and not cells.istitle()


def only_picture(text: str) -> list[Part]:
    """Below lists alone, a solution is the picture."""
    first, *others = list(islice(grouping.puzzles(document.parts(text)), 2)) or [[]]
    if extra := [part for part in first if part.kind == "extra"] or (others and others[0]):
        raise InputError(_SECOND_PICTURE, line=extra[0].line)
    if of_kind(first, "grid"):
        return first
    return [own for p in first for own in (as_the_board(p) if p.kind == "solution" else [p])]
