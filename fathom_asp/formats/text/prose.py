"""Tell the words around a typed board from its rows, and make sure that no row is lost as words."""

import re
from dataclasses import replace

from fathom_asp.formats.text.grouping import is_heading
from fathom_asp.formats.text.lines import Kind, Strip
from fathom_asp.formats.text.rows import commonest
from fathom_asp.formats.text.symbols import BLANKS, LEGEND, is_known, unknown_symbol
from fathom_asp.formats.values import Tallies, quoted
from fathom_asp.model.errors import InputError

_CELL_NAME = re.compile(
    r"(?i)\br(ow)? ?[0-9]+,? ?c(ol|olumn)? ?[0-9]|\bat \(?([a-z]|[0-9]+, ?)[0-9]"
)


def with_titles_marked(strips: list[Strip]) -> list[Strip]:
    """A title such as `12` or `!!!` looks like part of a board, until the board is seen."""
    rows = [strip for strip in strips if strip.kind is Kind.ROW]
    width = commonest(len(row.cells) for row in rows) if rows else 0
    wide = width > 2 or any(len(strip.tallies) > 2 for strip in strips)

    def is_title(strip: Strip) -> bool:
        if strip.kind is Kind.TALLIES:
            digits = strip.tallies[0].text
            alone = len(strip.tallies) == 1 and (len(digits) < 3 or len(digits) != width)
            return alone and sum(s.kind is Kind.TALLIES or s.key == "cols" for s in strips) > 1
        ornament = strip.cells and not strip.tallies and not any(map(is_known, strip.cells))
        return bool(ornament) and strip.kind is Kind.ROW and strip is rows[0] and len(rows) > 2

    return [
        replace(strip, kind=Kind.PROSE, value=strip.text.partition("%")[0].strip(',;\t" '))
        if wide and is_title(strip)
        else strip
        for strip in strips
    ]


def check_none_between_rows(strips: list[Strip]) -> None:
    rows = [strip.number for strip in strips if strip.kind is Kind.ROW]
    for strip in strips:
        inside = rows and rows[0] < strip.number < rows[-1]
        if inside and strip.kind is Kind.PROSE and not strip.text.lstrip().startswith(("#", "//")):
            raise _not_a_row(strip)


def check_no_row_lost(strips: list[Strip], rows: Tallies, cols: Tallies) -> None:
    """Words next to a grid that seems a row short are a mistyped row, if they look like one."""
    lacking = sum(filter(None, cols)) - sum(filter(None, rows))
    if len(rows) == len(cols) and (None in rows + cols or not lacking):
        return
    for place, strip in enumerate(strips):
        beside = strips[max(place - 1, 0) : place + 2]
        if strip.kind is Kind.PROSE and any(other.kind is Kind.ROW for other in beside):
            ends = {token.text for token in strip.tallies[:1] + strip.tallies[-1:]}
            makes_up = lacking > 0 and None not in rows + cols and str(lacking) in ends
            # A title in a spreadsheet is followed by empty fields too, but starts with no tally.
            text = strip.text if strip.tokens[0] in strip.tallies else strip.text.rstrip(",;\t ")
            blanks = sum(map(text.count, BLANKS + ",;\t"))
            if makes_up or blanks >= max(len(cols) - 2, 4):
                raise _not_a_row(strip)


def check_no_given_in_words(strips: list[Strip]) -> None:
    """With no grid, a line that names a cell is meant as a given, and must not pass as a title."""
    if not any(strip.kind is Kind.ROW for strip in strips):
        for strip in strips:
            if strip.kind is Kind.PROSE and _CELL_NAME.search(strip.value):
                raise InputError(
                    "this looks like a given, but givens are read only from a grid",
                    line=strip.number,
                    advice=f"Draw the grid, a row to a line. {LEGEND}",
                )


def _not_a_row(strip: Strip) -> InputError:
    for char in strip.cells:
        if not is_known(char):
            error = unknown_symbol(char, strip.number)
            error.advice = f"{LEGEND} Start a comment with %."
            return error
    return InputError(
        "this line is in the grid, but is not a row", line=strip.number, advice=LEGEND
    )


def title_among(strips: list[Strip], wanted: bool, notes: list[str]) -> str | None:
    """The first heading above the board, if one is wanted. Other prose is reported as ignored."""
    title = None
    for strip in strips:
        if strip.kind in (Kind.ROW, Kind.TALLIES):
            wanted = False
        elif wanted and is_heading(strip):
            title, wanted = strip.value, False
        elif strip.kind is Kind.PROSE and not strip.value.endswith(":"):
            notes.append(f"ignoring {quoted(strip.value)} on line {strip.number}")
    return title
