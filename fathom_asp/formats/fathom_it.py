"""The board dump of Fathom It!. Its placed ships are a solution, and the only word of the fleet."""

import re
from collections.abc import Iterator

from fathom_asp.formats import fleets, ist
from fathom_asp.formats.cells import Alphabet, Givens, ships_in
from fathom_asp.formats.entry import Entry, Inexpressible, InputLine, Place, on_line, starting_at
from fathom_asp.formats.values import Tallies, check_count, joined, side, tallies, whole
from fathom_asp.model.errors import InputError
from fathom_asp.model.puzzle import Puzzle, marked_cells

SIGNATURES = (r"^(START-NEW-BOARD|PLACESHIP) ",)

_SYMBOLS = Alphabet(["Water", "Circle", "Left", "Right", "Top", "Bottom", "Middle"], "~o<>^v#")
_START = "START-NEW-BOARD"
_PICTURE = "DisplayBoardASCII"
_OPENING = rf"^[ \t]*(?:Board ID:(?:(?:.*\n){{1,6}}?[ \t]*{_START})?|{_START})"
_KEYWORD = re.compile(
    rf"(Board ID|Nodes|Solutions|Hint|Row tallies|Column tallies):|({_START}|PLACESHIP)"
)
_HEADER = "List of Solitaire Battleship boards\nWritten by: fathom-asp\nDate: not recorded"

Records = dict[str, list[InputLine]]


def entries(text: str) -> Iterator[Entry]:
    return starting_at(text, _OPENING, header=r"List of |Date:|=+$|.* by:")


def parse(entry: Entry) -> Puzzle:
    listed, _, picture = entry.text.partition(_PICTURE)
    records = _records(Entry(listed, entry.line))
    rows, cols = _tallies(records, "row"), _tallies(records, "column")
    start = _only(records, _START)
    with on_line(start.number):
        if sorted(side(word, "rows") for word in start.words()) != sorted((len(rows), len(cols))):
            raise InputError(
                f"this size does not fit {len(rows)} row and {len(cols)} column tallies"
            )
    givens = Givens(len(rows), len(cols), origin=0)
    for line in records.get("Hint", []):
        with on_line(line.number):
            words = line.words() if "Hint" in line.text else line.words()[:3]
            check_count(words, 3, "values after Hint (row, column, piece)")
            givens.add(words[0], words[1], _SYMBOLS.read(words[2].capitalize()))
    drawn = re.findall(r"(?m)^[ \t]*([.a-zA-Z]+) +[0-9]+ *$", picture)
    if sum(map(str.isupper, "".join(drawn[: len(rows)]))) > len(records.get("Hint", [])):
        entry.notes.append("the picture has more givens than are listed; a Hint line may be lost")
    lengths = []
    for line in records.get("PLACESHIP", []):
        with on_line(line.number):
            words = line.words()
            check_count(words, 4, "values after PLACESHIP (length, row, column, direction)")
            lengths.append(whole(words[0], "a ship's length"))
    name = records["Board ID"][0].text if "Board ID" in records else None
    fleet = fleets.settled(entry, tuple(lengths), rows, cols)
    return Puzzle(rows, cols, fleet, givens.grid(), name or None)


def _records(entry: Entry) -> Records:
    """What follows each keyword."""
    records: Records = {}
    for line in entry.lines():
        if line.text.startswith(("===", "#")):
            break
        match = _KEYWORD.match(line.text)
        if not match:
            raise InputError("this line is not part of a Fathom It! board", line=line.number)
        value = InputLine(line.number, line.text[match.end() :].strip())
        records.setdefault(match[1] or match[2], []).append(value)
    return records


def _only(records: Records, keyword: str) -> InputLine:
    lines = records.get(keyword, [])
    check_count(lines, 1, f"'{keyword}' line in this board")
    return lines[0]


def _tallies(records: Records, axis: str) -> Tallies:
    line = _only(records, f"{axis.capitalize()} tallies")
    with on_line(line.number):
        return tallies(line.words(), axis)


def write(puzzle: Puzzle, place: Place) -> Iterator[str]:
    if place.solver is None:
        raise Inexpressible("a puzzle without its solution, and no solver was given")
    solutions = place.solver(puzzle)
    if not solutions:
        raise Inexpressible("a puzzle with no solution: it states the fleet by placing the ships")
    if place.position == 1:
        yield _HEADER
    yield "=" * 52 + "\n"
    yield f"Board ID: {puzzle.id if re.fullmatch('[0-9]+', puzzle.id or '') else place.position}"
    # The game's own search statistics, here and after each hint, are not computed.
    yield "Nodes: 0"
    yield "Solutions: 0"
    yield f"{_START}       {puzzle.height} {puzzle.width}"
    for (row, col), symbol in marked_cells(puzzle.grid):
        yield f"Hint: {row - 1} {col - 1} {_SYMBOLS.theirs[symbol]} 0"
    for ship in sorted(ships_in(solutions[0]), key=lambda ship: -ship.length):
        row, col = ship.cells[0]
        heading = "S" if ship.line.vertical or ship.length == 1 else "E"
        yield f"PLACESHIP     {ship.length} {row - 1} {col - 1} {heading}"
    yield "\nRow tallies:    " + "".join(f"{tally:3}" for tally in puzzle.rows)
    yield "Column tallies: " + "".join(f"{tally:3}" for tally in puzzle.cols)
    yield f"\n{_PICTURE}: After generating a board\n"
    for givens, found, tally in zip(puzzle.grid, solutions[0], puzzle.rows, strict=True):
        yield f"{''.join(map(_letter, givens, found))} {tally}"
    yield joined(puzzle.cols, "") + "\n"


def _letter(given: str, solved: str) -> str:
    """The picture has givens in capitals, and the rest of the solution in small letters."""
    capitals = ist.SYMBOLS.theirs
    return capitals.get(given) or capitals[solved].lower().replace("w", ".")


def footer(count: int) -> str:
    return f"# unsolvable boards: {count}\n"
