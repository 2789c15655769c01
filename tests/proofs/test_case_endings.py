"""A case ends where its reader sees it end, and a step cites no more than it needs."""

import re

import pytest

from fathom_asp import Cell, Line, Puzzle
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.rulebook import standard_rulebook
from fathom_asp.engine.terms import Term
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import IMPOSSIBLE, Marks, strikes
from fathom_asp.model.names import parse_berth
from fathom_asp.model.position import Frame
from fathom_asp.proofs.direct import MainLine
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.flaws import flaw
from fathom_asp.proofs.grouping import Audience
from fathom_asp.proofs.hops import take_hop
from fathom_asp.proofs.ideas import _forced
from fathom_asp.proofs.narration import narrate
from fathom_asp.proofs.reasons.chains import trimmed
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.watering import watered
from tests.proofs.samples import bundled, proved, told

CRUISERS = Term("lengths", (3, 3))


def blind(fleet, grid, **tallies):
    """A frame whose only tallies are these, as `r2=1`."""
    rows = [tallies.get(f"r{n + 1}") for n in range(len(grid))]
    return Frame(Puzzle(rows, [tallies.get(f"c{n + 1}") for n in range(len(grid[0]))], fleet, grid))


def at(frame, *places):
    return [frame.bits_of(parse_berth(place, frame.puzzle)) for place in places]


def said(board, *deductions):
    tiers = Tiers(board.frame.puzzle, "expert", Deadline(), frame=board.frame)
    chain = watered(tiers, board, told(board, *deductions))
    return [step.text for step in narrate(chain, Audience().inside_a_case())]


def test_a_run_that_is_too_long_is_the_ending_though_ships_lack_places_too():
    frame = blind((3, 2), ("....", "~~~~", "~.~."), r1=4)
    fit = "exact-fit", (Line(False, 1),), Marks(frame.lines[Line(False, 1)])
    *_, last = said(frame.start, fit, ("too-few-berths", (2,), IMPOSSIBLE))
    assert last == "That makes a battleship at r1c1-4, and the fleet has none."


def test_a_ship_at_a_place_that_is_ruled_out_is_the_ending():
    frame = blind((2, 2, 2), ("..~", "~~~", "..~", "~~~", "..~"), r1=2)
    board = frame.start.marked(strikes(at(frame, "r1c1-r1c2", "r3c1-r3c2")))
    fit = "exact-fit", (Line(False, 1),), Marks(*at(frame, "r1c1-r1c2"))
    *_, last = said(board, fit, ("too-few-berths", (2,), IMPOSSIBLE))
    assert last == "That makes a destroyer at r1c1-2, which is ruled out."


def test_a_submarine_that_a_line_cannot_spare_ends_the_case_on_that_line():
    frame = blind((2, 1), (".~.~", "~~~~", ".~~~", "~~~~", "~..~"), r1=1, r3=1)
    [cell] = at(frame, "r3c1")
    fit = "exact-fit", (Line(False, 3),), Marks(cell)
    board = frame.start.marked(strikes([cell]))
    *_, last = said(board, fit, ("no-owner", (frame.cell_at(cell),), IMPOSSIBLE))
    assert last == "r3c1 is now a submarine. Row 1 needs a submarine; none is left."


def test_cells_that_leave_a_line_short_are_water_before_it_is_counted():
    frame = blind((2, 1, 1), ("~.~~", "...~", "~~~~", "...."), r1=1, r2=2)
    through = {berth for cell in at(frame, "r2c1", "r2c3") for berth in frame.start.through(cell)}
    starving = "starving-berth", (Line(False, 1),), strikes(through)
    assert said(frame.start, starving, ("no-filling", (Line(False, 2),), IMPOSSIBLE)) == [
        "r2c1 and r2c3 are water: any ship there would starve row 1.",
        "Row 2 needs 2, with only r2c2 open.",
    ]


def test_a_line_that_has_its_tally_is_not_said_to_lack_it():
    frame = blind((1, 1), ("....",) * 3, r1=1)
    [lone] = at(frame, "r1c2")
    board = frame.start.marked(Marks(lone, frame.ring(lone)) | strikes([lone]))
    [step] = said(board, ("no-filling", (Line(False, 1),), IMPOSSIBLE))
    assert step == "That makes a submarine at r1c2, which is ruled out."
    board = frame.start.marked(Marks(lone, frame.corners(lone)) | strikes([lone]))
    [step] = said(board, ("no-filling", (Line(False, 1),), IMPOSSIBLE))
    assert step == "No ship left can cover the piece at r1c2."


def test_cells_that_starve_lines_share_a_sentence_in_the_order_that_they_need():
    frame = blind((2, 2, 1), ("....", "....", "~.~~"), r1=3, r2=2)
    first = "crowded-neighbour", (Line(False, 1),), Marks(water=sum(at(frame, "r2c2", "r2c3")))
    second = "crowded-neighbour", (Line(False, 2),), Marks(water=sum(at(frame, "r3c2")))
    assert said(frame.start, first, second)[0] == (
        "A ship at r2c2 or r2c3 would starve row 1; then at r3c2, row 2: all water."
    )


def test_a_cell_that_starves_a_line_is_not_argued_ship_by_ship():
    frame = blind((3, 2, 1), ("....",) * 4, r1=3)
    [cell], row = at(frame, "r2c2"), Line(False, 1)
    line = MainLine(Tiers(frame.puzzle, "expert", Deadline(), frame=frame))
    book, through = line.tiers.rulebook, frame.start.through(cell)
    hops = [Deduction(book["starving-berth"], (row,), strikes([b])) for b in through]
    hops += [Deduction(book["no-room"], (), Marks(water=cell))]
    while hops:
        assert take_hop(line, hops)
    [reason] = trimmed(line.chain, Marks(water=cell), frame.start)
    assert reason.technique.key == "crowded-neighbour"


def test_a_heading_foretells_the_ending_of_a_long_case():
    steps = [step for step in walk(proved(bundled("maelstrom")).steps) if len(step.cases) == 1]
    starving = [(step, re.search(r"eventually starve (\w+ \d+)\.", step.text)) for step in steps]
    lines = [(step.cases[0].steps[-1], found[1]) for step, found in starving if found]
    assert lines and all(line in map(str, end.evidence.lines) for end, line in lines)


def test_the_heading_of_a_short_case_says_what_to_watch():
    steps = [step for step in walk(proved(bundled("maelstrom")).steps) if len(step.cases) == 1]
    watched = [(step, re.fullmatch(r"Watch (?:the )?(.*)\.", step.text)) for step in steps]
    ends = {found[1]: step.cases[0].steps[-1] for step, found in watched if found}
    assert {"submarines", "row 8"} <= ends.keys()
    assert all(subject in end.text.lower() for subject, end in ends.items())


def test_ships_that_all_need_one_piece_are_said_to():
    frame = blind((3, 3), ("~.~", "~.~", "~*~", "~.~", "~.~"), r3=1)
    [text] = said(frame.start, ("narrow-line", (Line(False, 3), CRUISERS), IMPOSSIBLE))
    assert text == "Every place for the two cruisers covers r3c2."


@pytest.mark.parametrize(("struck", "needed"), [("r1c1-r3c1", False), ("r5c3-r5c5", True)])
def test_a_narrow_line_needs_no_strike_of_a_place_that_meets_it(struck, needed):
    frame = blind((3, 3), (".~.~.", ".~.~.", ".~.~.", "~~~~~", "....."), r2=1)
    board = frame.start.marked(strikes(at(frame, struck)))
    wanted = Marks(frame.cells([(5, 3)]))
    [reason] = told(board, ("narrow-line", (Line(False, 2), CRUISERS), wanted))
    assert bool(reason.premises.marks.struck) == needed


@pytest.mark.parametrize(("struck", "needed"), [("r1c1-r1c3", False), ("r5c1-r5c3", True)])
def test_homes_need_no_strike_that_leaves_a_lines_room_as_it_is(struck, needed):
    grid = ("....", "~~~~", "....", "~~~~", "...~" if needed else "~~~~")
    frame = blind((3, 3), grid)
    board = frame.start.marked(strikes(at(frame, struck)))
    wanted = Marks(frame.cells([(3, 2)]))
    [reason] = told(board, ("big-ship-homes", (Line(False, 3), CRUISERS), wanted))
    assert bool(reason.premises.marks.struck) == needed


def test_a_case_is_not_said_to_force_what_holds_without_it():
    frame = blind((3, 3), ("....", "~~~~", "....", "~~~~", "...~"))
    homes = "big-ship-homes", (Line(False, 3), CRUISERS), Marks(frame.cells([(3, 2)]))
    without_row_5 = frame.start.marked(Marks(water=frame.cells([(5, 2)])))
    [reason] = told(without_row_5, homes)
    stray = reason.after.marked(Marks(frame.cells([(5, 1)])))
    [end] = told(stray, ("no-owner", (Cell(5, 1),), IMPOSSIBLE))
    assert _forced(frame.start, [reason, end]) == "force a cruiser into row 3 and "
    assert _forced(without_row_5, [reason, end]) == ""


def test_a_count_of_submarines_gives_the_share_of_a_lone_cell_too():
    frame = blind((1, 1), (".~.", "~~~", "*.~"), r1=2, r3=1)
    [step] = narrate(told(frame.start, ("too-many-submarines", ("row",), IMPOSSIBLE)))
    assert step.text.startswith("Row 1 and the lone r3c1 need three submarines (two and one)")


def test_a_count_of_submarines_names_no_more_lines_than_it_needs():
    frame = blind((1, 1), (".~.~.", "~~~~~", ".~~~~", "~~~~~", ".~.~~"), r1=2, r3=1, r5=2)
    [step] = said(frame.start, ("too-many-submarines", ("row",), IMPOSSIBLE))
    assert step == "Rows 3 and 5 need three submarines (one and two); two are left."


def test_a_cell_that_ships_cross_is_water_before_its_line_is_found_to_have_no_filling():
    frame = blind((2, 2, 1), (".~.~.", ".~~~~", "..~~~"), r1=2, r3=2)
    [cell] = at(frame, "r1c1")
    board = frame.start.marked(strikes(frame.start.through(cell)))
    first, last = said(board, ("no-filling", (Line(False, 1),), IMPOSSIBLE))
    assert first.endswith("can cover r1c1: water.") and "row 1 cannot" in last


def test_a_place_that_looks_open_is_said_to_overfill_its_line():
    def ending(row, tally):
        frame = blind((3, 1, 1), (row, "~" * len(row), ".".ljust(len(row), "~")), r1=tally)
        [step] = said(frame.start, ("too-few-berths", (3,), IMPOSSIBLE))
        return step.removeprefix("The cruiser has no place left")

    assert ending("...~o", 3) == "; r1c1-3 would overfill row 1."
    assert ending(".....~o", 3) == " without overfilling row 1."
    assert ending("...", 2) == "."


def test_a_spent_ship_is_named_if_it_would_not_starve_the_line():
    frame = blind((3, 2), (".~~", ".~~", ".~~", "~~~", "..."), r1=1)
    board = frame.start.marked(frame.ship_at(*at(frame, "r5c1-r5c3")))
    cell = frame.cells([(3, 1)])
    starving = "starving-berth", (Line(False, 1),), strikes(at(frame, "r2c1-r3c1"))
    assert said(board, starving, ("no-room", (), Marks(water=cell))) == [
        "r3c1 is water: with only a destroyer left, any ship there would starve row 1."
    ]


def test_a_spent_ship_is_named_if_it_would_fit_across_a_line_with_no_filling():
    frame = blind((3, 2), (".~~~", ".~~~", "~~~~", "..~~"), r2=1)
    board = frame.start.marked(frame.ship_at(*at(frame, "r4c1-r4c2")))
    [end] = told(board, ("no-filling", (Line(False, 2),), IMPOSSIBLE))
    assert "no destroyer" in narrate([end])[0].text


def test_an_ending_counts_only_the_ships_that_its_reader_can():
    seen = blind((2, 2), ("..~.~", "~~~~~", "~~~~~")).start
    board = seen.marked(Marks(seen.frame.cells([Cell(1, 1), Cell(1, 2)])))
    [end] = told(board, ("too-few-berths", (2,), IMPOSSIBLE))
    assert flaw(end, board) == "leave the last destroyer no home"
    assert flaw(end, seen) == "leave the destroyers too little room"


@pytest.mark.parametrize(("fleet", "overcounts"), [((2, 1), True), ((2, 2), False)])
def test_ways_are_not_counted_if_one_takes_too_many_ships_across_the_line(fleet, overcounts):
    board = blind(fleet, (".~.~.", "*~*~~", "~~~~~"), r1=2).start
    deduction = Deduction(standard_rulebook()["line-fillings"], (Line(False, 1),), Marks())
    assert Fillings(board, deduction, Line(False, 1)).overcounts == overcounts
