"""Settle what a part is where only the parts before it can tell."""

import re
from dataclasses import replace

from fathom_asp.formats import fleet_text
from fathom_asp.formats.text.document import BOARD, Part, TypedLine, lines_of, of_kind
from fathom_asp.formats.text.symbols import BLANKS
from fathom_asp.formats.values import is_lettering, is_numbering


def in_context(part: Part, before: list[Part]) -> list[Part]:
    """The part as what it is, or nothing if it only continues the last one and is added to that."""
    last = before[-1] if before else replace(part, kind="")
    if part.kind == "lone":
        row = _is_blank_row(part.lines[0], before)
        line = replace(part.lines[0], kind="ROW" if row else "NUMBERS")
        return [replace(part, kind="grid" if row else "numbers", lines=[line])]
    if part.kind == "solution" and not of_kind(before, *BOARD):
        return as_the_board(part)
    if part.kind in ("rows", "cols") and not part.value:
        return [replace(part, kind="rule")]
    if part.kind == last.kind == "numbers" and _continues_ruler(last.tallies(), part.tallies()):
        last.lines[0] = replace(last.lines[0], text=f"{last.lines[0].text} {part.value}")
        return []
    if part.lines[0].kind == "SHIPS" and not fleet_text.is_fleet(part.value):
        part = replace(part, kind="prose")
    if part.kind == "tallies":
        if _are_remarks(part, before):
            return [Part("prose", [line], line.text, 0) for line in part.lines]
        return [_as_one_list(part)]
    if part.lines[0].kind in ("LENGTHS", "COUNTS"):
        part = _table_in_words(part)
    if part.kind == "ship" and part.value.islower() and before:
        part = replace(part, kind="ships")
    answering = (
        last.kind == "solution"
        and part.kind == "givens"
        and last.lines[-1].kind in ("SOLUTION", "GIVENS")
    )
    if answering or (last.kind == "fleet" and _continues_fleet(last, part)):
        last.value += f"\n{part.value}"
        last.lines += part.lines
        return []
    return [replace(part, kind="fleet") if part.kind == "ships" else part]


def as_the_board(solution: Part) -> list[Part]:
    kinds = {
        "SOLUTION": "prose",
        "NUMBERS": "numbers",
        "LONE": "numbers",
        "ROW": "grid",
        "GIVENS": "givens",
    }
    return [Part(kinds.get(line.kind, "rule"), [line], line.text, 0) for line in solution.lines]


def _are_remarks(each: Part, before: list[Part]) -> bool:
    """Whether lines such as `Row 1: 3` are not the tallies, as the puzzle has others."""
    if each.lines[0].kind == "COLUMN":
        return not any(part.lines[0].kind == "ROW" for part in of_kind(before, "rows", "data"))
    listed = any(part.lines[0].kind == "ROWS" for part in before)
    return listed or any(row.numbers for row in lines_of(before, "ROW"))


def _as_one_list(each: Part) -> Part:
    """Tallies that are given one at a time, if no line is left out."""
    names, tallies = zip(*re.findall(r"([0-9]+|\w) ?[:=] *([0-9?]+)", each.value), strict=True)
    if not (is_numbering(names) or is_lettering(names)):
        return replace(each, kind="data")
    kind = "rows" if each.lines[0].kind == "ROW" else "cols"
    return replace(each, kind=kind, value=" ".join(tallies))


def _table_in_words(table: Part) -> Part:
    rows = [line.numbers for line in table.lines if line.numbers]
    if len({*map(len, rows)}) > 1:
        return replace(table, kind="data")
    first, second = rows if table.lines[0].numbers else zip(*rows, strict=True)
    lengths, counts = (first, second) if table.lines[0].kind == "LENGTHS" else (second, first)
    return replace(table, value=", ".join(map("{} {}-ships".format, counts, lengths)))


def _continues_ruler(begun: list[str], more: list[str]) -> bool:
    return len(begun) > 3 and is_numbering(begun + more)


def _continues_fleet(fleet: Part, part: Part) -> bool:
    listing = "," not in fleet.value + part.value and bool(fleet.value.strip("0123456789 "))
    if part.kind == "ships":
        # A list of ships may be double-spaced, but a whole fleet twice is two puzzles'.
        return not fleet.value or part.gap <= listing
    if part.kind == "ship":
        return not fleet.value or (listing and not part.gap)
    # A misspelt ship joins the list too, so that it is refused and not lost.
    form = "[a-z]+" if fleet.lines[-1].kind == "NAMED" else "[0-9]+ [a-z]+"
    misspelt = part.kind in ("prose", "word") and re.fullmatch(rf"[-*• ]*{form}", part.value)
    return bool(misspelt) and listing and not part.gap


def _is_blank_row(lone: TypedLine, before: list[Part]) -> bool:
    """Whether a number alone on its line is the tally of a row whose cells are all spaces."""
    rows, columns = lines_of(before[-60:], "ROW"), of_kind(before[-60:], "numbers", "cols")
    if rows and (
        set(rows[-1].cells) & {*BLANKS} or (columns and columns[-1].line > rows[-1].number)
    ):
        return False
    if columns and columns[-1].kind == "numbers" and len(columns[-1].tallies()) > 2:
        return True
    indent = len(lone.text) - len(lone.text.lstrip())
    if not rows:
        return indent >= 4
    return any(abs(n.start() - indent) <= 1 < indent for n in re.finditer("[0-9?]+", rows[-1].text))
