"""What a step says is read back, and held against the board that its reader has."""

import re
from collections import Counter
from functools import cache

import pytest

from fathom_asp import Aide, Line, explain, read
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.model.geometry import Berth
from fathom_asp.model.marks import Marks, bits
from fathom_asp.model.names import SHIP_NAMES, parse_berth, parse_cell, range_name, ranges_in_full
from fathom_asp.model.position import Frame, Position
from fathom_asp.proofs.explanation import walk
from fathom_asp.system.installation import data_dir
from tests.proofs.test_soundness import crowded

PLACE = r"r\d+(?:-\d+)?c\d+(?:-\d+)?"
PLACES = rf"{PLACE}(?:(?:, | and | or ){PLACE})*"
LINES = r"(?:rows?|columns?) \d+(?:(?:-|, | and | or )(?:rows? |columns? )?\d+\b)*"
SHIP = "|".join(SHIP_NAMES.values())
LENGTHS = {name: length for length, name in SHIP_NAMES.items()}
NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4}


class Reader:
    """Has the board before a step, and fills in the water that goes without saying."""

    def __init__(self, step):
        self.frame = frame = Frame(step.puzzle)
        self.drawn = Position(frame, *frame.read(step.board)[:2])
        self.board = self.watered(self.drawn)
        self.end = self.drawn.marked(Marks(frame.cells(step.ship)))

    def watered(self, board):
        frame = self.frame
        full = frame.within(line for line in frame.tallies if board.need(line) <= 0)
        return board.marked(Marks(water=(full | frame.corners(board.ship)) & board.blank))

    def places(self, text):
        names = (ranges_in_full(name).split("-") for name in re.findall(PLACE, text))
        ends = ([parse_cell(end, self.frame.puzzle) for end in name] for name in names)
        return [self.frame.bits_of(Berth.between(own[0], own[-1])) for own in ends]

    def lines(self, text):
        found, vertical = [], False
        for noun, first, last in re.findall(r"(row|column)|(\d+)(?:-(\d+))?", text):
            vertical = noun == "column" if noun else vertical
            if first:
                found += [Line(vertical, n) for n in range(int(first), int(last or first) + 1)]
        return found

    def starves(self, marks, lines):
        after = self.watered(self.board.marked(marks))
        return any((self.frame.lines[n] & after.blank).bit_count() < after.need(n) for n in lines)

    def open(self, places, sentence):
        """Those of some places that the grounds which a sentence gives do not rule out."""
        spared = re.search(rf"without starving ({LINES}|a line)", sentence)
        lines = (self.lines(spared[1]) or self.frame.tallies) if spared else ()
        return {place for place in places if not self.starves(self.frame.ship_at(place), lines)}


def faults(step, seen):
    """Each sentence of a step that the board belies. `seen` counts the kinds that were tried."""
    reader = Reader(step)
    frame, board = reader.frame, reader.board
    for number, sentence in enumerate(re.split(r"(?<=\.) ", step.text.lower())):
        checks = {}
        if found := re.fullmatch(rf"({LINES}) needs ({PLACES})\.", sentence):
            [line], cells = reader.lines(found[1]), sum(reader.places(found[2]))
            inside = not cells & ~(frame.lines[line] & reader.end.ship)
            checks["needs"] = inside and not reader.end.need(line)
        # The rest are held against the board before the step, so only its first sentence is tried.
        first = not (number or step.cases)
        would = rf"would (?:fill ({LINES}) and )?starve ({LINES})\.$"
        if first and (found := re.match(rf"a (ship|{SHIP}) at (.*) {would}", sentence)):
            for place in reader.places(found[2]):
                ring = frame.corners(place) if found[1] == "ship" else frame.ring(place)
                after = board.marked(marks := Marks(place, ring))
                full = all(after.need(line) <= 0 for line in reader.lines(found[3] or ""))
                starved = board.closed(place) or reader.starves(marks, reader.lines(found[4]))
                checks["starves"] = checks.get("starves", True) and full and starved
        stock = re.search(r"with ((?:no|only) [^.:]*?) left", sentence) if first else None
        for amount, name in re.findall(
            rf"(no|one|two|three|four) ({SHIP})", stock[1] if stock else ""
        ):
            left = range(board.left[LENGTHS[name]], max(0, reader.drawn.left[LENGTHS[name]]) + 1)
            checks["stock"] = checks.get("stock", True) and NUMBERS[amount] in left
        # Unless it points to an earlier step, a list must be whole on what the sentence says.
        alone = first and not re.match(r"now\b|by (step|earlier)", sentence)
        lists = rf"({SHIP})s? (?:is at|fits? only at|take \w+ of) ({PLACES})"
        if alone and (found := re.search(lists, sentence)):
            places = reader.open(board.berths(LENGTHS[found[1]]), sentence)
            checks["places"] = places <= {*reader.places(found[2])}
        homes = rf"(?:({SHIP})s?|ships of (\d)\+) (?:lies|fits? only) in ({LINES})"
        if alone and (found := re.search(homes, sentence)):
            lengths = (
                [LENGTHS[found[1]]] if found[1] else range(int(found[2]), max(frame.fleet) + 1)
            )
            places = reader.open((b for k in lengths for b in board.berths(k)), sentence)
            checks["homes"] = {*map(frame.own_line, places)} <= {*reader.lines(found[3])}
        if alone and (
            found := re.search(rf"no ship (?:left )?can cover ({PLACES}).*: water", sentence)
        ):
            through = (
                b for cell in bits(sum(reader.places(found[1]))) for b in board.through(cell)
            )
            checks["cover"] = not reader.open(through, sentence)
        if alone and (found := re.search(rf"only submarines can finish ({LINES})(.*)", sentence)):
            apart = re.match(rf", apart from ({PLACES})", found[2])
            cells = frame.within(reader.lines(found[1])) & board.blank
            cells &= ~sum(reader.places(apart[1] if apart else ""))
            longer = (b for b in board.all_berths() if b.bit_count() > 1 and b & cells)
            checks["submarines"] = not reader.open(longer, sentence)
        seen.update(checks.keys())
        yield from (f"{kind}: {step.text}" for kind, holds in checks.items() if not holds)


@cache
def proofs():
    bundled = sorted(data_dir("puzzles").glob("*.txt"))[:11]
    return [explain(puzzle) for puzzle in (*map(read, bundled), *map(crowded, range(20, 32)))]


def test_each_sentence_is_true_of_the_board():
    seen = Counter()
    steps = (step for proof in proofs() for step in walk(proof.steps))
    assert [fault for step in steps for fault in faults(step, seen)] == []
    assert seen.keys() == {"needs", "starves", "stock", "places", "homes", "cover", "submarines"}


def test_steps_are_short_and_in_a_players_words():
    steps = [step for proof in proofs() for step in walk(proof.steps)]
    assert max(len(step.text.split()) for step in steps) <= 60
    said = [step.name + step.text for step in steps]
    said += [claim.text for step in steps for claim in step.claims]
    said += [t.name + t.description + t.reads for t in standard_rulebook()]
    assert [text for text in said if re.search(r"(?i)berth|\(one|that finishes", text)] == []


def test_only_a_proof_that_is_past_the_basics_has_a_short_opening_and_endgame():
    solved = [proof for proof in proofs() if proof.status == "solved"]
    told = {(p.level == "basic", "endgame" in {s.technique for s in p.steps}) for p in solved}
    assert {(True, False), (False, True)} <= told and (True, True) not in told
    for proof in solved:
        heralds = [step for step in proof.steps if "after every step" in step.text]
        assert len(heralds) == (proof.level != "basic")


def test_why_ends_with_the_cell_that_was_asked_about():
    puzzle = read(data_dir("puzzles") / "07-convoy.txt")
    last = [step for step in explain(puzzle).steps if step.water][-1]
    answer = explain(puzzle, why=last.water[-1])
    assert answer.level != "basic" and "water" in answer.steps[-1].text


@pytest.mark.parametrize(("short", "full"), [("r3c4-6", "r3c4-r3c6"), ("r1-2c2", "r1c2-r2c2")])
def test_a_range_is_read_as_it_is_printed(short, full):
    puzzle = read(data_dir("puzzles") / "01-harbour.txt")
    assert range_name(place := parse_berth(short, puzzle)) == short and str(place) == full
    one, other = Aide(puzzle, None), Aide(puzzle, None)
    assert one.say(f"{short} ship") and other.say(f"{full} ship")
    assert one.board.grid == other.board.grid != puzzle.grid
