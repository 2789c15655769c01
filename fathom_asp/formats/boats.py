"""Game IDs and save files of Boats, a game for Simon Tatham's puzzle collection."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from fathom_asp.formats import boats_save, fleets
from fathom_asp.formats.cells import Alphabet, in_rows
from fathom_asp.formats.entry import Entry, Inexpressible, Place, on_line, starting_at
from fathom_asp.formats.links import listed_links
from fathom_asp.formats.values import joined, quoted, side, tallies, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import MAX_SIDE, UNKNOWN, Grid, Puzzle

SIGNATURES = (
    "^SAVEFILE:",
    r"(?<![\w/.,-])\d+(x\d+)?f\d[\w,%]{0,200}?(:|#|%3A|%23)",
    r"(?<![\w/.,-])\d+(x\d+)?(d[a-z])?S?((,|%2C)\d+){0,9}(:|%3A)([\d-]+(,|%2C)){4}",
)
PASTED = "game ID", r"^\s*\d+(x\d+)?(f\d+)?(d[a-z])?S?(,\d+)*[:#]"

_SYMBOLS = Alphabet("WSTBLRCV", "~o^v<>#*")
_PARAMETERS = r"(\d+)(?:x(\d+))?(?:f(\d+))?(?:d[a-z])?S?(?:,([\d,]*))?"
_ID = re.compile(rf"(?<![\w/.,-]){_PARAMETERS}(?=(:|%3[Aa])[\d-]+[,%]|#|%23)", re.A)
_LONGEST_RUN = 26
_LONGEST_SHIP = 9
_MAX_ID = 20_000


def entries(text: str) -> Iterator[Entry]:
    if boats_save.OPENING in text:
        return starting_at(text, rf"^[ \t]*{boats_save.OPENING}")
    return listed_links(text, _ID, parse)


def parse(entry: Entry) -> Puzzle:
    if boats_save.OPENING in entry.text:
        saved = boats_save.SavedGame(entry)
        with on_line(saved.description.number):
            puzzle = _puzzle(saved.parameters.text, saved.description.text, entry)
        return replace(puzzle, marks=saved.marks(puzzle.grid))
    text = unquote(entry.text[:_MAX_ID])
    found = _ID.search(text)
    if not found:
        raise InputError(
            "this is not a Boats game ID", advice="One looks like 4x4f2,2,1:2,0,1,1,2,1,0,1,bL"
        )
    if text[found.end()] == "#":
        raise InputError(
            "this is a random seed, which only the game itself can turn into a puzzle",
            advice="Copy the game ID, which has ':' in place of '#' (Game > Specific in Boats).",
        )
    description = text[found.end() + 1 :].replace(", ", ",").split()[0]
    # In a sentence, the ID may have caught a bracket or a stop.
    return _puzzle(found[0], re.split(r"[\"'`”’.!?;*)\]>]|(?<=[a-zA-Z,]),$", description)[0], entry)


def _puzzle(parameters: str, description: str, entry: Entry) -> Puzzle:
    match = re.fullmatch(_PARAMETERS, parameters[:_MAX_ID], re.ASCII)
    if not match:
        raise InputError(f"{quoted(parameters)} is not a size and a fleet")
    width, height = side(match[1], "columns"), side(match[2] or match[1], "rows")
    longest = whole(match[3] or "4", "the longest ship")
    if not 1 <= longest <= MAX_SIDE:
        raise InputError(f"the longest ship has length {longest}; a length is 1 to {MAX_SIDE}")
    counts = match[4].rstrip(",").split(",") if match[4] else []
    if len(counts) > longest:
        raise InputError(f"there are {len(counts)} counts for ships up to length {longest}")
    fleet = fleets.from_counts(counts) if counts else fleets.triangular(longest)
    *numbers, stream = description[:_MAX_ID].split(",")
    if len(numbers) != width + height:
        raise InputError(
            f"expected {width + height} tallies, each followed by a comma; found {len(numbers)}",
            advice="Check that the whole ID was copied.",
        )
    cols = tallies(numbers[:width], "column", hidden="-")
    rows = tallies(numbers[width:], "row", hidden="-")
    fleet = fleets.settled(entry, fleet, rows, cols)
    return Puzzle(rows, cols, fleet, _grid(stream, height, width, entry.notes))


def _grid(stream: str, height: int, width: int, notes: list[str]) -> Grid:
    cells = "".join(
        UNKNOWN * (ord(char) - ord("a") + 1) if "a" <= char <= "z" else _SYMBOLS.read(char)
        for char in stream
    )
    if len(cells) > height * width:
        raise InputError(f"the ID has {len(cells)} cells, more than a {height}x{width} board")
    if stream and len(cells) + _LONGEST_RUN < height * width:  # Only the last run may be left out.
        notes.append("the ID ends well before the board does; givens may be lost")
    return in_rows(cells.ljust(height * width, UNKNOWN), width)


def with_tallies_shown(text: str) -> str:
    """Mend the game's Copy command, whose picture has a space for a hidden tally and : for 10."""
    return re.sub(
        r"(?m)^(?:[-.@^V#<>O](?: [-.@^V#<>O]){1,9}(?: [0-9: ]?)?\n){2,10}[0-9: ]+$", _shown, text
    )


def _shown(picture: re.Match[str]) -> str:
    *rows, foot = picture[0].split("\n")
    edge = max(map(len, rows)) - 1
    across = foot.ljust(edge)[0:edge:2]
    lined_up = across.strip() and not (foot[1::2] + foot[edge:]).strip()
    # Once the ends of lines are trimmed, only a gap tells it from a picture that lacks a tally.
    untrimmed = all(len(line) == edge + 1 for line in (*rows, foot))
    if not (
        lined_up
        and (untrimmed or " " in across.strip())
        and any(row[edge:].isdigit() for row in rows)
    ):
        return picture[0]
    spelled = str.maketrans({" ": "?", ":": "10"})
    rows = [row.ljust(edge)[:edge] + (row[edge:] or " ").translate(spelled) for row in rows]
    return "\n".join([*rows, " ".join(tally.translate(spelled) for tally in across)])


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    if min(puzzle.height, puzzle.width) < 2:
        raise Inexpressible("a board with a side of 1")
    if (longest := puzzle.fleet[0]) > _LONGEST_SHIP:
        raise Inexpressible(f"a ship of length {longest}: its ships go up to {_LONGEST_SHIP}")
    cells = "".join(_SYMBOLS.theirs.get(symbol, UNKNOWN) for symbol in "".join(puzzle.grid))
    cells = cells.replace(UNKNOWN * _LONGEST_RUN, "z").rstrip(UNKNOWN)
    stream = re.sub(r"\.+", lambda run: chr(ord("a") + len(run[0]) - 1), cells)
    counts = joined(fleets.counts_of(puzzle.fleet), ",")
    numbers = joined(puzzle.cols + puzzle.rows, ",")
    yield f"{puzzle.width}x{puzzle.height}f{longest},{counts}:{numbers},{stream}"
