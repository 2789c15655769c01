"""What a step says is read back, and held against the board that its reader has."""

import re
from collections import Counter
from itertools import combinations, product

import pytest

from fathom_asp import Aide, Line, Puzzle, explain, read
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.engine.terms import Term
from fathom_asp.model.geometry import Berth
from fathom_asp.model.marks import IMPOSSIBLE, Marks, bits, strikes
from fathom_asp.model.names import SHIP_NAMES, parse_berth, parse_cell, range_name, ranges_in_full
from fathom_asp.model.position import Frame, Position
from fathom_asp.proofs import narration
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.phrases import abridged
from fathom_asp.proofs.reasons.clashes import Clash
from fathom_asp.proofs.reasons.kinds import reason_for
from fathom_asp.proofs.reasons.reason import Direct
from tests.data import PUZZLES
from tests.proofs.samples import BUNDLED, crowded, proved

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
        clash = rf"rules? out ((?:{PLACE}|[a-z, ])*?) by (touch or )?overfilling ({LINES})"
        ways = re.search(rf"(?:{SHIP}) is at ({PLACES})\. each", text)
        if ways and (found := re.search(clash, sentence)):
            pairs = product(reader.places(ways[1]), reader.places(found[1]))
            checks["clash"] = all(
                (found[2] and (way | frame.ring(way)) & struck)
                or {*board.overfilled(way | struck)} & {*reader.lines(found[3])}
                for way, struck in pairs
            )
        among = re.search(rf"\b({'|'.join(NUMBERS)}) (?:\w+ )?are among ({PLACES})", text)
        but = rf"(?:(only \w+ can be)|one is) at ({PLACES}), and (?:each other place|so) (.*)"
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


def proofs():
    return map(proved, (*map(read, BUNDLED[:10]), *map(crowded, (3, 7, *range(20, 29)))))


def test_each_sentence_is_true_of_the_board():
    seen = Counter()
    steps = (step for proof in proofs() for step in walk(proof.steps))
    assert [fault for step in steps for fault in faults(step, seen)] == []
    kinds = "needs starves stock places homes cover submarines gate spare now paired any clash but"
    assert seen.keys() == {*kinds.split()}


def test_a_step_that_keeps_only_its_ship_cells_is_not_named_for_water():
    steps = (step for proof in proofs() for step in walk(proof.steps))
    named = [step for step in steps if step.technique == "common-water"]
    assert named and all(step.water for step in named)


def test_a_count_of_submarines_that_finds_too_many_says_so():
    puzzle = Puzzle((2, 0, 1), (1, None, None, None), (2, 1), ("....",) * 3)
    frame = Frame(puzzle)
    lone = frame.cells([(1, 1), (1, 3)])
    board = frame.start.marked(Marks(lone, frame.ring(lone)))
    census = Deduction(standard_rulebook()["too-many-submarines"], ("row",), IMPOSSIBLE)
    [step] = narrate([reason_for(board, census)])
    assert step.text == "That makes two submarines; the fleet has one."


def test_a_sentence_with_no_room_counts_what_it_strikes_and_keeps_its_argument(monkeypatch):
    board = Frame(Puzzle((None,) * 3, (None,) * 3, (3, 2, 1), ("...", "~~~", "~.."))).start
    struck = frozenset(b for k in (1, 2) for b in board.berths(k) if b & max(board.berths(3)))
    joint = Deduction(standard_rulebook()["joint-placement"], (3,), Marks(struck=struck))
    monkeypatch.setattr(narration, "MOST_WORDS", 15)
    [step] = narrate([reason_for(board, joint)])
    assert step.text == "The cruiser fits only at r1c1-3. That rules out five other places."


def told(board, *deductions):
    chain = []
    for key, subject, marks in deductions:
        chain.append(reason_for(board, Deduction(standard_rulebook()[key], subject, marks)))
        board = chain[-1].after
    return chain


def test_touch_is_not_given_as_a_cause_where_nothing_touches():
    frame = Frame(Puzzle((4,), (None,) * 7, (3, 2), ("....~..",)))
    far, near = (strikes([frame.cells([(1, col), (1, col + 1)])]) for col in (6, 1))
    for struck, cause in ((far, "by overfilling"), (far | near, "by touch or overfilling")):
        [step] = narrate(told(frame.start, ("joint-placement", (3,), struck)))
        assert step.text.endswith(f"r1c6-7 {cause} row 1.")


def test_a_cell_is_said_to_starve_a_line_only_as_far_as_it_would():
    frame = Frame(Puzzle((None, 3, None, None), (None,) * 4, (3, 1), ("....",) * 3 + ("~~~.",)))
    near, far = frame.cells([(1, 2)]), frame.cells([(4, 4)])
    ways = frame.start.through(near)
    starving = strikes(way for way in ways if not way & frame.lines[Line(False, 2)])
    board = frame.start.marked(strikes([*ways, *frame.start.through(far)]) - starving)
    [step] = narrate(
        told(
            board,
            ("starving-berth", (Line(False, 2),), starving),
            ("no-room", (), Marks(water=near | far)),
        )
    )
    assert step.text == (
        "r1c2 is water: any ship still possible there would leave row 2 short. "
        "No ship at all can cover r4c4: water."
    )


def test_a_line_that_cannot_be_filled_names_the_ship_that_is_lacking():
    # Row 3 needs r3c4, which would make a second destroyer with r2c4.
    grid = ("<>~~", "~~~*", "~~~.", "....")
    board = Frame(Puzzle((None, None, 1, None), (None,) * 4, (2, 1, 1), grid)).start
    [step] = narrate(told(board, ("no-filling", (Line(False, 3),), IMPOSSIBLE)))
    assert step.text == (
        "No ship can cover r3c4, and then row 3 cannot make its 1 with only submarines left."
    )


def test_a_strike_names_the_line_that_a_place_fills_for_the_water():
    # The cruiser fills row 1 wherever it lies there. That gives the water, and bars the destroyer.
    frame = Frame(Puzzle((3, None), (None,) * 8, (3, 2), ("....~.~.", "~~~~~~~.")))
    marks = Marks(water=frame.cells([(1, 6), (1, 8)])) | strikes([frame.cells([(1, 8), (2, 8)])])
    [step] = narrate(told(frame.start, ("joint-placement", (3,), marks)))
    assert step.text.endswith("rules out a destroyer at r1-2c8 by overfilling row 1.")


def test_each_gap_is_paired_with_the_run_that_it_would_force():
    frame = Frame(Puzzle((3, None, None), (None,) * 4, (3, 2, 1), ("....", "~~~~", "....")))
    board = frame.start.marked(strikes(frame.places(3, frame.lines[Line(False, 1)])))
    ends = Marks(frame.cells([(1, 1), (1, 4)]))
    [step] = narrate(told(board, ("last-gap", (Line(False, 1),), ends)))
    assert "Water at r1c1 or r1c4 would force a cruiser at r1c2-4 or r1c1-3," in step.text
    assert step.text.endswith("so r1c1 and r1c4 are ship.")


def test_one_list_of_places_that_strikes_twice_running_is_told_once():
    frame = Frame(Puzzle((4,), (None,) * 9, (3, 2), ("......~..",)))
    far, near = (strikes([frame.cells([(1, col), (1, col + 1)])]) for col in (8, 3))
    twice = told(frame.start, *(("joint-placement", (3,), marks) for marks in (far, near)))
    assert narrate(twice) == narrate(told(frame.start, ("joint-placement", (3,), far | near)))


def test_two_needs_are_set_against_each_other_only_if_their_lists_are_short():
    def clash(width):
        # Row 1 needs one of its cells, and the ship in row 2 would touch them all.
        grid = ("." * width, "." * width)
        board = Frame(Puzzle((1, None), (None,) * width, (width, 1), grid)).start
        deduction = Deduction(standard_rulebook()["rival-needs"], (), IMPOSSIBLE)
        needs = Term("line", (Line(False, 1),)), Term("length", (width,))
        return Clash.tried(board, deduction, *needs)

    assert clash(4) and not clash(5)


def recollections(steps, homes=()):
    """For each ship that a step takes to be in some line, whether a step in scope has shown it."""
    for step in steps:
        text, reader = step.text.lower(), Reader(step)
        for case in step.cases:
            yield from recollections(case.steps, homes)
        for found in re.findall(rf"({LINES}), one each|(?<!the )one (?:each )?in ({LINES})", text):
            homes = [*homes, *reader.lines("".join(found))]
        known = rf"the (?:{SHIP}|ship of \d\+|one) in ({LINES})|({LINES}) has no room for its"
        yield from (reader.lines("".join(found))[0] in homes for found in re.findall(known, text))


def test_a_ship_is_spoken_of_by_its_line_only_once_that_is_shown():
    assert {shown for proof in proofs() for shown in recollections(proof.steps)} == {True}


@pytest.mark.parametrize(
    ("most", "short"),
    [
        (13, "Rows 1, 2 and 4 need r1c1, r1c3-4, r2c6, r4c1 or r4c3."),
        (11, "Rows 1, 2 and 4 need r1c1, r1c3-4 or 3 more."),
        (10, "Rows 1 and 2 more need r1c1 or 4 more."),
        (9, ""),
    ],
)
def test_a_long_sentence_gives_up_the_ends_of_its_lists(most, short):
    assert abridged("Rows 1, 2 and 4 need r1c1, r1c3-4, r2c6, r4c1 or r4c3.", most) == short


def test_no_sentence_can_make_a_step_too_long(monkeypatch):
    monkeypatch.setattr(Direct, "sentence", lambda *_: "On and on. " * 30)
    for step in explain(read(PUZZLES / "01-harbour.txt")).steps:
        assert len(step.text.split()) <= 60 and re.match(PLACE, step.text)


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
    puzzle = read(PUZZLES / "07-convoy.txt")
    last = [step for step in explain(puzzle).steps if step.water][-1]
    answer = explain(puzzle, why=last.water[-1])
    assert answer.level != "basic" and "water" in answer.steps[-1].text


@pytest.mark.parametrize(("short", "full"), [("r3c4-6", "r3c4-r3c6"), ("r1-2c2", "r1c2-r2c2")])
def test_a_range_is_read_as_it_is_printed(short, full):
    puzzle = read(PUZZLES / "01-harbour.txt")
    assert range_name(place := parse_berth(short, puzzle)) == short and str(place) == full
    one, other = Aide(puzzle, None), Aide(puzzle, None)
    assert one.say(f"{short} ship") and other.say(f"{full} ship")
    assert one.board.grid == other.board.grid != puzzle.grid
