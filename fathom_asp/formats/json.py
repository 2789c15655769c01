"""Our JSON: one object, an array of them, or one after another as in JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from fathom_asp.formats import fleets
from fathom_asp.formats.cells import blank_grid, marks_beside
from fathom_asp.formats.entry import Entry, Place, Unread
from fathom_asp.formats.fleet_text import plain_numbers, typed_fleet
from fathom_asp.formats.values import Tallies, encodable, joined, quoted
from fathom_asp.model.errors import FieldError, InputError
from fathom_asp.model.puzzle import MAX_CELLS, MAX_SIDE, UNKNOWN, Puzzle

SIGNATURES = (r"\A((#|//).*\n){0,50}(\{(?!\s*[\d?])|\[\s*([\[{\]]|\Z))",)

_EXAMPLE = 'A puzzle looks like {"rows": [1,0], "cols": [1,0], "fleet": [1], "grid": ["..", ".."]}'
# More brackets than 32 MB of the smallest puzzles have; decoding them would take a gigabyte.
_MAX_BRACKETS = 3_000_000
_GAP = re.compile(r"[\s,]*((%|#|//).*[\s,]*){0,1000}")
_ARRAY = re.compile(r"\[\s*([{\]]|\Z)")
_TALLIES = r"[ _]?(tall(y|ies)|(total|sum|count|clue|hint|target|number|piece)s)[ _]?"
_ALIASES = {
    "rows": rf"({_TALLIES})?rows|row{_TALLIES}",
    "cols": rf"({_TALLIES})?col(umn)?s|col(umn)?{_TALLIES}",
    "fleet": "fleet|ships|boats",
    "grid": "grid",
}
_LENGTHS = "(?i)(ship|boat|fleet)[ _]?(lengths|sizes)"
_LESS_SURE = "(?i)lengths|(ship|boat|fleet)[ _]?(list|counts)"
_COUNT = "(?i)co?u?nt|n(um)?$|qty|quantity|amount|stock"
_KINDS = "(sub(marine)?|destroyer|cruiser|battleship|carrier)s?"
_CELL = r'(?i)"([a-z][0-9]+|r[0-9]+c[0-9]+|[0-9]+, ?[0-9]+)\b'
_GIVENS = re.compile("(?i)grid|given|hint|clue|board|cell|piece|puzzle")
_OTHER_GIVENS = re.compile("(?i)initial|start|reveal|fixed|known|filled|constraint|water")
_NO_GIVENS = re.compile("(?i)solution|answer|^(rows|cols|fleet|grid|marks|position|turns)$")
_NAMES = ("id", "title", "author")
_HIDDEN = ("?", "", "-")
_MOST_NOTES = 3
_DECODER = json.JSONDecoder(strict=False)


def entries(text: str) -> Iterator[Entry]:
    """Each value, decoded. After a broken one, reading goes on at the next line like its first."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise InputError("the JSON is nested too deeply, or has too many parts, to be puzzles")
    position, line, in_array = 0, 1, False
    while True:
        start = _GAP.match(text, position).end()  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        position = start + 1
        if start == len(text):
            if in_array:
                raise InputError("not valid JSON: the array is never closed", line=line)
            return
        if text[start] == "]" if in_array else _ARRAY.match(text, start):
            in_array = not in_array
        elif text.startswith(("%", "#", "//"), start):
            position = start  # More comments than one match takes.
        else:
            value, position = _decode(text, start)
            if isinstance(value, InputError):
                value.line = line + (value.line or 1) - 1
                in_array = in_array and position < len(text)
            yield Entry(text[start:position], line, value)
            line += text.count("\n", start, position)


def _decode(text: str, start: int) -> tuple[Any, int]:
    """The value at `start`, or its error, and where the next may begin."""
    # A decoding error costs as much as the text before it, so decode from a window that grows.
    size = 4096
    while True:
        window = text[start : start + size]
        whole = start + size >= len(text)
        try:
            value, length = _DECODER.raw_decode(window)
            if whole or length < size:
                return value, start + length
        except json.JSONDecodeError as error:
            cut_off = error.pos > size - 16 or error.msg.startswith("Unterminated")
            if whole or not cut_off:
                end = _next_object(text, start)
                inside = window[: min(error.pos + 1, end - start)].rstrip()
                reason = error.msg.removesuffix(" at").removesuffix(" starting")
                cause = f"not valid JSON: {reason[0].lower()}{reason[1:]}"
                return InputError(cause, line=inside.count("\n") + 1), end
        except RecursionError:
            return InputError("the JSON is nested too deeply"), _next_object(text, start)
        except ValueError:
            return InputError("the JSON has a number far too large"), _next_object(text, start)
        size *= 100


def _next_object(text: str, start: int) -> int:
    """One that is indented further is part of the broken value."""
    margin = text[max(start - 200, 0) : start].rpartition("\n")[2]
    most = "" if margin.strip() else len(margin)
    match = re.compile(rf"\n[ \t]{{0,{most}}}\{{").search(text, start)
    return match.start() if match else len(text)


def decoded(entry: Entry) -> Any:
    """The value that `entries` found."""
    if isinstance(entry.value, InputError):
        raise entry.value
    return entry.value


def puzzle_from_json(value: object) -> Puzzle:
    """The inverse of `Puzzle.to_json`."""
    if isinstance(value, dict) and not value.get("fleet"):
        raise InputError('the puzzle has no "fleet"', advice=_EXAMPLE)
    return parse(Entry("", value=value))


def parse(entry: Entry) -> Puzzle:
    fields = decoded(entry)
    if not isinstance(fields, dict):
        raise InputError("a puzzle must be a JSON object", advice=_EXAMPLE)
    try:
        return _puzzle(fields, entry)
    except FieldError as error:
        key = _their_keys(fields).get(error.field, error.field)
        if (place := entry.text.find(f'"{key}"')) > 0:
            error.line = entry.line + entry.text.count("\n", 0, place)
        raise


def _puzzle(fields: dict[str, Any], entry: Entry) -> Puzzle:
    renamed = "fleet" not in fields  # Under another name, its numbers may as well be counts.
    fields = _under_our_keys(fields)
    if "status" in fields and fields.keys() & {"steps", "solutions"} and "rows" not in fields:
        cause = "this is a result that fathom-asp printed, and not a puzzle"
        raise InputError(cause, advice="`convert --to json` writes a puzzle.")
    rows, cols = _tallies(fields, "rows"), _tallies(fields, "cols")
    grid = _grid(fields, len(rows), len(cols))
    fleet = own = entry.fleet or _fleet(fields, renamed)
    if isinstance(fleet, str) or not fleet:
        Puzzle(rows, cols, (1,), grid)  # The tallies must be sound before they settle the fleet.
        try:
            stated = typed_fleet("", fleet, rows, cols) if isinstance(fleet, str) else ()
        except InputError as error:
            raise FieldError(error.cause, "fleet", error.advice) from None
        own = stated = stated or _fleet_that_fits(fields, rows, cols)
        fleet = fleets.settled(entry, stated, rows, cols)
    id, title, author = (_name(fields, key) for key in _NAMES)
    marks, position = None, fields.get("position")
    if isinstance(position, list) and [*map(type, position)] == [str] * len(rows):
        fields = {"marks": position} | fields
    if fields.get("marks") is not None:
        checked = Puzzle(rows, cols, fleet, grid, marks=_list(fields, "marks"))
        marks = marks_beside(grid, "".join(checked.marks or UNKNOWN))
    puzzle = Puzzle(rows, cols, fleet, grid, id, title, author, marks)
    if not entry.fleet and (meant := fleets.meant_as_counts(fleet, rows, cols)):
        entry.notes.append(f'"fleet" lists lengths; the tallies would fit {fleets.spelled(meant)}')
    entry.notes += islice(_passed_over(fields, puzzle, bool(own)), _MOST_NOTES)
    return puzzle


def _under_our_keys(fields: dict[str, Any]) -> dict[str, Any]:
    fields = dict(fields)
    for ours, theirs in _their_keys(fields).items():
        fields[ours] = fields.pop(theirs)
    return fields


def _their_keys(fields: dict[str, Any]) -> dict[str, str]:
    """Another program's key for each of ours that is missing."""
    found = {}
    for ours, names in _ALIASES.items():
        if type(fields.get(ours, 0)) is int:  # A number alone is the board's size.
            keys = (key for key, value in fields.items() if type(value) is not int)
            if theirs := [key for key in keys if re.fullmatch(f"(?i){names}", key)]:
                # Beside other tallies, `row_numbers` only numbers the rows.
                sure = [key for key in theirs if not re.search("(?i)number|piece|s[ _]?[rc]", key)]
                found[ours] = (sure or theirs)[-1]
    return found


def _fleet_that_fits(fields: dict[str, Any], rows: Tallies, cols: Tallies) -> fleets.Fleet:
    """Under another key it may be something else, such as each length once, with no counts."""
    checkable = bool(fleets.totals(rows, cols))
    kinds = {key: value for key, value in fields.items() if re.fullmatch(f"(?i){_KINDS}", key)}
    for key, value in [*fields.items(), ("lengths", kinds)]:
        if re.fullmatch(_LENGTHS, key) or (checkable and re.fullmatch(_LESS_SURE, key)):
            with suppress(InputError):
                words = _in_words(value) if isinstance(value, list | dict) else ""
                if "count" in key.lower() and (counts := plain_numbers(words)):
                    return fleets.meant_as_counts(counts, rows, cols) or ()
                fleet = typed_fleet("", words, rows, cols)
                if fleet and not fleets.disagreement(fleet, rows, cols):
                    return fleet
    return ()


def _in_words(ships: Any) -> str:
    """A fleet as it would be typed, from lengths, pairs, objects, or counts by length or name."""
    if isinstance(ships, dict):
        counts = (f"{'length ' * key.isdigit()}{key}: {count}" for key, count in ships.items())
        return ", ".join(islice(counts, MAX_CELLS))
    return ", ".join(map(_ship_in_words, ships[:MAX_CELLS])) if type(ships) is list else str(ships)


def _ship_in_words(ship: Any) -> str:
    if not isinstance(ship, dict):
        return joined(ship, "x") if type(ship) is list and len(ship) == 2 else str(_number(ship))
    length = next((ship[key] for key in ship if re.match("(?i)size|len", key)), "?")
    count = next((ship[key] for key in ship if re.match(_COUNT, key)), 1)
    return f"{count} {length}-ships"


def _is_table(key: str, value: object, height: int) -> bool:
    """Whether another program's key holds rows or cells, and not those of a solution."""
    if not (value and isinstance(value, list)):
        return False
    rows = isinstance(value[0], list | dict) or [*map(type, value)] == [str] * max(height, 2)
    return rows and not _NO_GIVENS.search(key)


def _names_cells(value: object) -> bool:
    return isinstance(value, list | dict) and bool(re.search(_CELL, json.dumps(value)[:200]))


def _passed_over(fields: dict[str, Any], puzzle: Puzzle, has_fleet: bool) -> Iterator[Unread]:
    """Notes on other keys that may hold what the puzzle lacks: givens, or a fleet."""
    bare = not "".join(puzzle.grid).strip(UNKNOWN)
    for key, value in fields.items():
        if not has_fleet and value and re.search(f"(?i)ship|boat|fleet|length|^{_KINDS}$", key):
            yield Unread(f'{quoted(key)} is not read; ship lengths belong in "fleet"')
        elif bare and _is_table(key, value, puzzle.height):
            yield Unread(f'{quoted(key)} is not read; givens belong in "grid"')


def _tallies(fields: dict[str, Any], key: str) -> tuple[Any, ...]:
    """Numbers, which may be strings, or all in one string."""
    if isinstance(text := fields.get(key), str):
        words = re.findall(r"[^\s,;]+", text[:5000])
        fields = {key: words if len(words) > 1 else list(text.strip()[:5000])}
    listed = _list(fields, key)
    return tuple(x if type(x) is int else None if x in _HIDDEN else _number(x) for x in listed)


def _number(value: Any) -> Any:
    """Some programs write every number in quotes, or with a decimal point."""
    spelled = type(value) is str and re.fullmatch(r" *[0-9]{1,9} *", value)
    return int(value) if spelled or (type(value) is float and value.is_integer()) else value


def _grid(fields: dict[str, Any], height: int, width: int) -> tuple[Any, ...]:
    if fields.get("grid") is None:
        for key, value in fields.items():
            filled = value and isinstance(value, list | dict | str)
            listing = _OTHER_GIVENS.search(key) and (
                _is_table(key, value, height) or _names_cells(value)
            )
            if filled and (listing or _GIVENS.search(key)):
                cause = f'the puzzle has no "grid", and givens in {quoted(key)} are not read'
                raise FieldError(cause, key, _EXAMPLE)
        return blank_grid(height, width)
    return tuple(_row(row) if isinstance(row, list) else row for row in _list(fields, "grid"))


def _row(cells: list[Any]) -> str | None:
    symbols = [UNKNOWN if cell in (None, "", " ") else cell for cell in cells[: MAX_SIDE + 1]]
    return "".join(symbols) if all(isinstance(s, str) and len(s) == 1 for s in symbols) else None


def _fleet(fields: dict[str, Any], renamed: bool) -> tuple[Any, ...] | str:
    """The ships' lengths, or text in which the tallies may have to show what is meant."""
    if "fleet" not in fields:
        return ()
    if not (stated := fields["fleet"]):
        raise FieldError("the fleet has no ships", "fleet", _EXAMPLE)
    if isinstance(stated, str | dict):
        return _in_words(stated)
    ships = tuple(map(_number, _list(fields, "fleet")))
    return _in_words([*ships]) if renamed or isinstance(ships[0], list | dict) else ships


def _list(fields: dict[str, Any], key: str) -> tuple[Any, ...]:
    if key not in fields:
        others = ", ".join(map(quoted, list(fields)[:8])) or "no keys"
        raise InputError(f'the puzzle has no "{key}"; it has {others}', advice=_EXAMPLE)
    if not isinstance(fields[key], list):
        raise FieldError(f'"{key}" must be a list', key, _EXAMPLE)
    if (count := len(fields[key])) > MAX_CELLS:
        raise FieldError(f'"{key}" has {count} items, far too many; a side is 1 to {MAX_SIDE}', key)
    return tuple(fields[key])


def _name(fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key)
    if value is None:
        return None
    if type(value) not in (str, int, float):
        raise FieldError(f'"{key}" must be a string', key)
    return encodable(str(value))


def other_keys(text: str) -> Iterator[str]:
    """Those that no puzzle keeps. A solution is not among them, as it can be found again."""
    for entry in entries(text):
        keys = _under_our_keys(entry.value) if isinstance(entry.value, dict) else ()
        others = (key for key in keys if key not in _NAMES and not re.fullmatch(_LENGTHS, key))
        yield from (key for key in others if not _NO_GIVENS.search(key))


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    yield json.dumps(puzzle.to_json() | ({"position": puzzle.marks} if puzzle.marks else {}))
