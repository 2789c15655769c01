"""Reads a step's sentences back, and holds them against the board that its reader has."""

import re
from itertools import combinations, product

from fathom_asp import Line
from fathom_asp.model.geometry import Berth
from fathom_asp.model.marks import Marks, bits
from fathom_asp.model.names import SHIP_NAMES, parse_cell, ranges_in_full
from fathom_asp.model.position import Frame, Position

PLACE = r"r\d+(?:-\d+)?c\d+(?:-\d+)?"
PLACES = rf"{PLACE}(?:(?:, | and | or ){PLACE})*"
LINES = r"(?:rows?|columns?) \d+(?:(?:-|, | and | or )(?:rows? |columns? )?\d+\b)*"
SHIP = "|".join(SHIP_NAMES.values())
LENGTHS = {name: length for length, name in SHIP_NAMES.items()}
NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}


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

    def berths(self, found):
        """The open ones of the ship that a match names first, or of the length that it names."""
        lengths = [LENGTHS[found[1]]] if found[1] else self.frame.fleet
        return [b for k in lengths if k >= int(found[2] or 0) for b in self.board.berths(k)]

    def starves(self, marks, lines):
        return self.is_short(self.watered(self.board.marked(marks)), lines)

    def is_short(self, after, lines):
        return any((self.frame.lines[n] & after.blank).bit_count() < after.need(n) for n in lines)

    def brings(self, way, results):
        """Whether a ship there covers, makes water and rules out all that is said."""
        after = self.watered(self.board.marked(self.frame.ship_at(way)))
        ship = self.places("".join(re.findall(rf"covers ({PLACES})", results)))
        water = self.places("".join(re.findall(rf"makes ({PLACES}) water", results)))
        struck = self.places(results.partition("rules out")[2])
        shown = not (sum(ship) & ~way or sum(water) & ~after.water)
        return shown and all(after.closed(berth) or berth & way for berth in struck)

    def open(self, places, grounds):
        """Those of some places that the grounds which a step gives do not rule out."""
        if grounds.startswith("a "):
            return {*places} - {*self.places(grounds)}
        spared = re.search(rf"starve ({LINES})", grounds)
        lines = self.lines(spared[1]) if spared else ()
        where = re.match(rf"(?:drop|any) [a-z, ]+? (?:on ({PLACES})|along ({LINES}))", grounds)
        cells = self.frame.all
        if where:
            cells = sum(self.places(where[1] or "")) | self.frame.within(self.lines(where[2] or ""))
        return {p for p in places if not (p & cells and self.starves(self.frame.ship_at(p), lines))}


def starving(reader, sentence, whole):
    """Whether each place starves a line of its clause, after filling one that is named."""
    frame, before, dry = reader.frame, reader.board, reader.board
    fills, holds = "", []
    for clause in sentence.split("; "):
        where, harm = re.split(r" would |, (?=row|column)", clause, maxsplit=1)
        if "would" in clause and "starve" not in harm:
            return {}
        if "would" in clause:
            fills, _, harm = harm.rpartition("starve ")
            fills += "".join(harm.partition(" by touch")[1:])
        before = dry if clause.startswith("then") else before
        dry = dry.marked(Marks(water=sum(reader.places(where))))
        lines = reader.lines(re.search(LINES, harm)[0])
        for place in reader.places(where):
            after = before.marked(Marks(place, (frame.ring if whole else frame.corners)(place)))
            filled = [after.need(line) <= 0 for line in reader.lines(fills)]
            full = "touch" in fills or (any(filled) if filled and " or " in fills else all(filled))
            after = reader.watered(after) if fills else after
            holds.append(full and (reader.board.closed(place) or reader.is_short(after, lines)))
    return {"starves": all(holds)}


def faults(step, seen):
    """Each sentence of a step that the board belies. `seen` counts the kinds that were tried."""
    reader = Reader(step)
    frame, board = reader.frame, reader.board
    text, grounds = step.text.lower(), ""
    if found := re.match(rf"({PLACES}) (?:is|are) now (?:a )?submarines?\. ", text):
        seen["now"] += 1
        text = text.removeprefix(found[0])
        if not all(p in board.finished and p.bit_count() == 1 for p in reader.places(found[1])):
            yield f"now: {step.text}"
    some = rf"drop [^.]* that|(?:a (?:{SHIP}|whole ship) at|any) [^.]* would"
    if found := re.match(rf"(?:{some}) [^.:]*starve [^.:]*\. ", text):
        grounds = found[0]
    if found := re.match(rf"any ([a-z, ]+?) (?:on ({PLACES})|along ({LINES})) would", grounds):
        seen["any"] += 1
        lengths = [LENGTHS[name] for name in re.findall(SHIP, found[1])] or frame.fleet
        cells, lines = sum(reader.places(found[2] or "")), reader.lines(found[3] or "")
        there = (b for k in lengths for b in board.berths(k))
        there = (b for b in there if b & cells or any(not b & ~frame.lines[n] for n in lines))
        if reader.open(there, grounds):
            yield f"any: {step.text}"
    if not re.fullmatch(r"\S+(?: \S+)*[.?)]", step.text) or "only the detail" in text:
        yield f"form: {step.text}"
    for number, sentence in enumerate(re.split(r"(?<=\.) ", text.removeprefix(grounds))):
        checks = {}
        if found := re.fullmatch(rf"({LINES}) needs ({PLACES})\.", sentence):
            [line], cells = reader.lines(found[1]), sum(reader.places(found[2]))
            inside = not cells & ~(frame.lines[line] & reader.end.ship)
            checks["needs"] = inside and not reader.end.need(line)
        # The rest are held against the board before the step, so only its first sentence is tried.
        first = not (number or step.cases)
        opening = grounds.strip() or sentence
        if first and (found := re.match(rf"a (ship|whole ship|{SHIP}) at .* would", opening)):
            checks |= starving(reader, opening, whole=found[1] != "ship")
        clash = (
            rf"rules? out ((?:{PLACE}|[a-z, ])*?), which would (touch \w+ or )?overfill ({LINES})"
        )
        ways = re.search(rf"(?:{SHIP}) is at ({PLACES})\. each", text)
        if ways and (found := re.search(clash, sentence)):
            pairs = product(reader.places(ways[1]), reader.places(found[1]))
            checks["clash"] = all(
                (found[2] and (way | frame.ring(way)) & struck)
                or {*board.overfilled(way | struck)} & {*reader.lines(found[3])}
                for way, struck in pairs
            )
        among = re.search(rf"\b({'|'.join(NUMBERS)}) (?:\w+ )?are among ({PLACES})", text)
        few = r"at least one is not|at most \w+ can be"
        but = rf"(?:({few})|one is) at ({PLACES}), and (?:each other place|so) (.*)"
        if among and (found := re.match(but, sentence)):
            every, named = {*reader.places(among[2])}, {*reader.places(found[2])}
            rest = every - named if found[1] else named
            checks["but"] = len(every - rest) < NUMBERS[among[1]] and all(
                reader.brings(way, found[3]) for way in rest
            )
        stock = re.search(r"with ((?:no|only) [^.:]*?) left", sentence) if first else None
        for amount, name in re.findall(
            rf"(no|one|two|three|four) ({SHIP})", stock[1] if stock else ""
        ):
            left = range(board.left[LENGTHS[name]], max(0, reader.drawn.left[LENGTHS[name]]) + 1)
            checks["stock"] = checks.get("stock", True) and NUMBERS[amount] in left
        # Unless it points to an earlier step, a list must be whole on what the sentence says.
        alone = first and not re.match(r"now\b|by (step|earlier)", sentence)
        lists = rf"({SHIP})s? (?:is at|fits? only at|are among) ({PLACES})"
        if alone and (found := re.search(lists, sentence)):
            places = reader.open(board.berths(LENGTHS[found[1]]), grounds)
            checks["places"] = places <= {*reader.places(found[2])}
        homes = rf"(?:({SHIP})s?|ships of (\d)\+) (?:lies|fits? only|fits?,) in ({LINES})"
        if alone and (found := re.search(homes, sentence)):
            places = reader.open(reader.berths(found), grounds)
            checks["homes"] = {*map(frame.own_line, places)} <= {*reader.lines(found[3])}
        bare = rf"no ship (?:left )?can cover (?:any of )?({PLACES}).*: water"
        if alone and (
            found := re.search(rf"{bare}|({PLACES}) \w+ water: any ship there", sentence)
        ):
            cells = bits(sum(reader.places(found[1] or found[2])))
            through = (berth for cell in cells for berth in board.through(cell))
            checks["cover"] = not reader.open(through, sentence)
        pairs = re.findall(rf"on ({PLACES})(?: would starve|,) ({LINES})", sentence)
        for where, lines in pairs if alone and "any ship on" in sentence else ():
            through = (b for cell in bits(sum(reader.places(where))) for b in board.through(cell))
            spared = reader.open(through, f"starve {lines}")
            checks["paired"] = checks.get("paired", True) and not spared
        need = rf"({LINES}) needs? (?:the last )?(?:(\w+) )?submarines?\b(.*)"
        if alone and (found := re.search(need, sentence)):
            lines, amount = reader.lines(found[1]), NUMBERS.get(found[2], 1)
            reach = sum(reader.places(found[3])) & board.blank
            cells = frame.within(lines) & board.blank & ~reach
            longer = (b for b in board.all_berths() if b.bit_count() > 1 and b & cells)
            lacking = sum(map(board.need, lines)) - reach.bit_count()
            counting = re.match(rf", counting the lone ({PLACES})", found[3])
            lacking += len(reader.places(counting[1])) if counting else 0
            checks["submarines"] = not reader.open(longer, grounds) and lacking == amount
        gate = rf"at most one of the [a-z ]*?(?:({SHIP})s|ships of (\d)\+) meets ({LINES})"
        if alone and (found := re.search(gate, sentence)):
            cells = frame.within(reader.lines(found[3]))
            meeting = reader.open((b for b in reader.berths(found) if b & cells), grounds)
            apart = (a | b for a, b in combinations(meeting, 2) if not (a | frame.ring(a)) & b)
            checks["gate"] = all(map(board.overfilled, apart))
        if first and (found := re.match(rf"({LINES}) can spare only one cell", sentence)):
            [line] = reader.lines(found[1])
            checks["spare"] = (frame.lines[line] & board.blank).bit_count() <= board.need(line) + 1
        seen.update(checks.keys())
        yield from (f"{kind}: {step.text}" for kind, holds in checks.items() if not holds)
