"""A fact is stated once and then cited, and a step that nothing needs is not told."""

from dataclasses import replace

import pytest

from fathom_asp import Line, Puzzle, explain, verify
from fathom_asp.engine.declarations import Technique
from fathom_asp.engine.rounds import Deduction
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import Marks, strikes
from fathom_asp.model.names import parse_berth
from fathom_asp.model.position import Frame
from fathom_asp.proofs import ledger
from fathom_asp.proofs.cases import true_anyway
from fathom_asp.proofs.explanation import walk
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.narration import Narrator, narrate
from fathom_asp.proofs.ordering import gathered
from fathom_asp.proofs.outlining import outline
from fathom_asp.proofs.reasons.found import Unexplained
from fathom_asp.proofs.reasons.reason import Context
from fathom_asp.proofs.reasons.starving import dropped
from fathom_asp.proofs.recall import Recall
from fathom_asp.proofs.watering import watered
from tests.proofs.samples import bundled, crowded, proved, told

# A cruiser in row 2 would leave row 1 nothing, so it lies in row 4, and fills that.
GRID = (".~.~~~~", "...~~~~", "~~~~~~~", "...~...", ".~~~~~~", "~~~~~~~", ".~~~~~~")
FRAME = Frame(Puzzle((1, None, None, 3, None, None, None), (None,) * 7, (3, 2), GRID))
STARVING = "starving-berth", (Line(False, 1),), strikes([FRAME.cells([(2, 1), (2, 2), (2, 3)])])
NO_ROOM = "no-room", (), Marks(water=FRAME.cells([(7, 1)]))


def no_destroyer_at(*cells):
    return "joint-placement", (3,), strikes([FRAME.cells(cells)])


def test_a_count_of_submarines_rules_out_all_that_its_sentence_does():
    frame = Frame(Puzzle((1, None, None), (None,) * 4, (2, 1), (".~.~", "~~~~", "...~")))
    places = [frame.cells([(3, col)]) for col in (1, 2, 3)]
    [census] = told(frame.start, ("submarine-census", ("row",), strikes(places[:1])))
    assert census.marks == strikes(places)


def made_twice():
    left, right = no_destroyer_at((4, 1), (4, 2)), no_destroyer_at((4, 6), (4, 7))
    return told(FRAME.start, STARVING, left, NO_ROOM, right)


def test_one_argument_that_is_made_twice_becomes_one_step():
    chain = made_twice()
    assert [len(step.struck) for step in narrate(chain)] == [2, 0, 1]
    assert [len(step.struck) for step in narrate(gathered(chain))] == [3, 0]
    assert gathered(chain)[-1].after == chain[-1].after


def test_an_argument_stays_behind_a_step_that_it_needs():
    # Every cruiser fills column 2, but only those in row 4 fill that row.
    grid = (".~.~", "...~", "~~~~", "....", "~~~.", "~~~~", "..~~")
    frame = Frame(Puzzle((1, None, None, 3, None, None, None), (None, 1, None, None), (3, 2), grid))
    in_column_2, in_row_4 = [(7, 1), (7, 2)], [(4, 4), (5, 4)]
    first, last = (strikes([frame.cells(place)]) for place in (in_column_2, in_row_4))
    starving = "starving-berth", (Line(False, 1),), strikes([frame.cells([(2, 1), (2, 2), (2, 3)])])
    joint = "joint-placement", (3,)
    chain = told(frame.start, (*joint, first), starving, (*joint, last))
    assert gathered(chain) == chain


def test_a_users_step_without_a_reason_stays_in_its_case():
    supposed, other, result = (FRAME.cells([cell]) for cell in [(1, 1), (1, 3), (7, 1)])
    guess = Deduction(Technique("hunch", "Hunch"), (), Marks(result))
    step = Unexplained(FRAME.start.marked(Marks(supposed)), guess)
    assert true_anyway(FRAME.start, [step, step]) == []
    assert step.on(step.board.marked(Marks(water=other)), step.marks).marks == step.marks


def test_a_place_that_starves_a_line_is_named_once_and_then_cited():
    first, _, last = narrate(made_twice())
    assert first.text.startswith("A cruiser at r2c1-3 would leave row 1 short. The cruiser is at")
    assert last.text.startswith("By step 1, the cruiser is at r4c1-3 or r4c5-7.")


@pytest.mark.parametrize("keep_cells", [False, True])
def test_water_that_rests_on_a_hard_step_is_told_only_if_it_is_wanted(keep_cells):
    cells = FRAME.cells([(5, 1)])
    strike = no_destroyer_at((4, 1), (5, 1))
    chain = told(FRAME.start, STARVING, strike, ("no-room", (), Marks(water=cells)), NO_ROOM)
    book = Ledger(FRAME.start, None)
    book.enter(chain)
    book.settle(keep_cells)
    water = {tuple(cell) for step in book.close() for cell in step.water}
    assert water == {(7, 1), *[(5, 1)] * keep_cells}


def test_exact_fits_that_follow_each_other_are_one_step():
    puzzle = Puzzle((1, 0, 1, 0, 1), (None,) * 2, (1, 1, 1), (".~", "~~", "~.", "~~", ".~"))
    [step] = explain(puzzle).steps
    assert step.text == (
        "Row 1 needs 1 and only r1c1 is open, so it is ship. Row 3 needs r3c2. Row 5 needs r5c1."
    )


def test_a_long_stretch_of_hard_steps_is_given_out_in_parts(monkeypatch):
    monkeypatch.setattr(ledger, "_MOST_HELD", 4)
    events = []
    proof = explain(crowded(23), on_step=events.append, progress=lambda *_: events.append(None))
    hard = next(step for step in proof.steps if step.level != "basic")
    assert None in events[events.index(hard) :] and verify(proof).status == "valid"


def said_of(puzzle, starving, **how):
    frame = Frame(puzzle)
    berths = {frame.bits_of(parse_berth(at, puzzle)): line for at, line in starving.items()}
    return dropped(frame.start, berths, Context((), brief=True, **how))


def test_each_starving_place_is_named_with_its_line():
    puzzle = Puzzle((2, None, None, None, 2), (None,) * 3, (3, 1, 1), ("...",) * 5)
    starving = {"r4c1-r4c3": Line(False, 5), "r2c1-r2c3": Line(False, 1)}
    assert said_of(puzzle, starving)[0] == (
        "A cruiser at r2c1-3 would starve row 1; at r4c1-3, row 5."
    )


def test_many_starving_places_are_told_by_their_cells_or_else_listed():
    puzzle = Puzzle((3, None, None), (None,) * 5, (2, 2, 1), (".....",) * 3)
    through = ["r2c2-r2c3", "r2c3-r2c4", "r2c3-r3c3", "r2c3"]
    some = dict.fromkeys(through, Line(False, 1))
    listing = "A whole ship at r2c2-3, r2c3-4, r2-3c3 or r2c3 would starve row 1."
    assert said_of(puzzle, some) == (listing, True)
    assert said_of(puzzle, some, cramped=True) == (
        "Drop destroyers and submarines that starve row 1.",
        False,
    )
    closed = replace(puzzle, grid=("..~..", ".....", "....."), rows=(3, None, None))
    assert said_of(closed, some) == ("Any ship on r2c3 would starve row 1.", True)


def test_a_place_that_starves_a_line_from_afar_says_which_lines_it_fills():
    puzzle = Puzzle((None, 0, 0, 1), (1, 1), (2, 1), ("..",) * 4)
    assert said_of(puzzle, {"r1c1-r1c2": Line(False, 4)})[0] == (
        "A destroyer at r1c1-2 would fill columns 1 and 2 and starve row 4."
    )


@pytest.mark.parametrize(("needed", "grounds", "named"), [(3, "", 3), (4, "by step 1", 0)])
def test_a_few_places_that_were_only_hinted_at_are_named_when_needed(needed, grounds, named):
    places, recall = sorted(FRAME.start.all_berths())[:4], Recall()
    recall.starved = dict.fromkeys(places, Line(False, 1))
    recall.name(places, "1", exactly=False)
    recall.enter("1", strikes(places), FRAME)
    recall.enter("2", Marks(), FRAME)
    cited, starving = recall.grounds(frozenset(places[:needed]), made_twice()[1])
    assert (cited, len(starving)) == (grounds, named)


def test_a_place_that_was_put_off_goes_with_the_rest_of_its_line():
    steps = [*walk(proved(bundled("maelstrom")).steps)]
    [step] = (own for own in steps if "any cruiser along row 8 or 9" in own.text)
    assert {"r8c8-r8c10", "r9c8-r9c10"} <= {*map(str, step.struck)}
    assert "starve" not in steps[steps.index(step) + 1].text


def test_a_strike_of_some_places_in_a_line_takes_the_rest_with_it_if_it_can():
    def said(tally):
        frame = Frame(Puzzle((tally,), (None,) * 8, (4, 3), ("........",)))
        middle = strikes(frame.cells([(1, col + n) for n in range(3)]) for col in (3, 4))
        chain = told(frame.start, ("joint-placement", (4,), middle))
        tiers = Tiers(frame.puzzle, "expert", Deadline(), frame=frame)
        return narrate(watered(tiers, frame.start, chain))[0].text

    assert said(4).endswith("no room for any cruiser along row 1 without overfilling it.")
    assert said(7).endswith("It rules out cruisers at r1c3-5 and r1c4-6.")


def test_the_outline_says_that_any_ship_on_a_cell_would_starve_a_line():
    frame = Frame(Puzzle((None, 3, None, None), (None,) * 4, (3, 1), ("....",) * 4))
    corner = frame.cells([(1, 2)])
    starving = "starving-berth", (Line(False, 2),), strikes(frame.start.through(corner))
    narrator = Narrator()
    chain = told(frame.start, starving, ("no-room", (), Marks(water=corner)))
    [line] = outline([*narrator.tell(chain), *narrator.finish()], narrator.reasons)
    assert line.text == "Any ship on r1c2 would starve row 2, so that cell is water."


def test_a_given_submarine_is_no_news():
    frame = Frame(Puzzle((None,), (None,) * 3, (1, 1), ("o.*",)))
    board = frame.start.marked(Marks(water=frame.cells([(1, 2)])))
    assert Recall().new_submarines(board) == "r1c3 is now a submarine."


def test_a_run_that_grows_by_two_cells_says_why_one_will_not_do():
    frame = Frame(Puzzle((None,), (None,) * 5, (4,), ("**...",)))
    grown = Marks(frame.cells([(1, 3), (1, 4)]))
    [step] = narrate(told(frame.start, ("must-grow", (frame.berth_at(frame.start.ship),), grown)))
    assert step.text.startswith("Nothing shorter than a battleship can cover r1c1-2, so")


def test_places_that_several_lines_drop_in_one_sentence_are_named_when_needed(monkeypatch):
    monkeypatch.setattr("fathom_asp.proofs.reasons.starving.MOST_LISTED", 3)
    grid = (".~.", "...", "~~~", "...", ".~.", "~~~", "...", "~~~", "..~")
    frame = Frame(Puzzle((1, None, None, None, 1, *[None] * 4), (None,) * 3, (3, 2), grid))

    def starving(line, row, *spans):
        places = (frame.cells([(row, col) for col in span]) for span in spans)
        return "starving-berth", (Line(False, line),), strikes(places)

    spans = (1, 2, 3), (1, 2)
    cruiser = "only-berths", (3,), Marks(frame.cells([(7, 1), (7, 2), (7, 3)]))
    *drops, last = told(frame.start, starving(1, 2, *spans), starving(5, 4, *spans), cruiser)
    narrator = Narrator()
    [first] = [*narrator.tell(drops), *narrator.finish()]
    narrator._recall.fresh = frozenset()  # As after any step in between.
    [later] = [*narrator.tell([last]), *narrator.finish()]
    assert first.text.startswith("Rows 1 and 5 can each spare only 1 open cell. Drop cruisers and")
    assert later.text.startswith("A cruiser at r2c1-3 would leave row 1 short; at r4c1-3, row 5.")
