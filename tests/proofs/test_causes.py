"""A sentence gives the one fact that makes its step work, and no mark that nothing needs."""

from fathom_asp import Cell, Line
from fathom_asp.engine.terms import Term
from fathom_asp.engine.tiers import Tiers
from fathom_asp.model.deadline import Deadline
from fathom_asp.model.marks import IMPOSSIBLE, Marks, strikes
from fathom_asp.model.names import range_name
from fathom_asp.proofs.flaws import flaw
from fathom_asp.proofs.ledger import Ledger
from fathom_asp.proofs.narration import Narrator, narrate, tersely
from fathom_asp.proofs.phrases import some_line, starve
from fathom_asp.proofs.reasons.limits import Limits
from fathom_asp.proofs.reasons.reason import Context
from fathom_asp.proofs.recall import Recall
from fathom_asp.proofs.watering import watered
from tests.proofs.positions import at, frame_of, said
from tests.proofs.samples import told


def test_each_filling_that_fails_is_named_with_its_own_flaw():
    grid = ".~.~.~.~", "~.~~~~~.", "~~~~~~~.", "~~~~~~~."
    frame = frame_of((3, 1, 1), *grid, rows={1: 1}, cols={2: 1})
    ends = Marks(water=sum(at(frame, "r1c1", "r1c7")))
    assert said(frame, ("filling-effects", (Line(False, 1),), ends)) == (
        "r1c1 and r1c7 are water. Otherwise, row 1 must be c1, which would leave column 2 short; "
        "or c7, which would spoil the cruiser's only home, at r2-4c8."
    )


def test_of_many_pairs_of_places_only_the_exception_is_left_to_the_reader():
    frame = frame_of((2, 2, 1), "..~..~..~.", "~~~~~~~~~~", "..~~~~~~~~", rows={1: 2})
    water = Marks(water=sum(at(frame, "r1c10")))
    assert said(frame, ("common-water", (2,), water)).endswith(
        "At least one is not at r3c1-2, and so makes r1c10 water by filling row 1."
    )


def test_one_line_that_accounts_for_every_clash_is_the_only_cause_given():
    frame = frame_of((3, 2), "..~.", "..~.", ".~~.", rows={2: 1})
    struck = strikes(at(frame, "r1-2c2"))
    assert said(frame, ("joint-placement", (3,), struck)).endswith(
        "r1-2c2, which would overfill row 2."
    )


def test_a_tally_that_closes_places_is_named_beside_those_that_are_full():
    frame = frame_of((3, 1, 1), ".~.", "~~.", ".~.", ".~~", ".~~", rows={1: 1}, cols={1: 3})
    way = Term("spot", (frame.cell_at(corner := sum(at(frame, "r1c1"))),))
    assert "with row 1 full and column 1 needing only 2 more, the cruiser has no place" in said(
        frame, ("compatible-sets", (way, 3), Marks(water=corner))
    )


def test_a_full_line_is_named_if_it_keeps_the_fillings_off_a_cell_beside_the_pictured_one():
    frame = frame_of((2, 1, 1), ".~.~~", "~~.~~", "~~~~~", ".~~..", rows={1: 2}, cols={3: 1})
    [cell] = at(frame, "r2c3")
    way = Term("spot", (frame.cell_at(cell),))
    assert "Otherwise, with column 3 full, row 1 cannot make its 2" in said(
        frame, ("line-squeeze", (way, Line(False, 1)), Marks(water=cell))
    )


def test_a_line_with_no_filling_names_the_longer_places_that_cited_steps_ruled_out():
    frame = frame_of((2, 2, 1, 1), "..~.", "~~~~", "..~.", rows={1: 2})
    board = frame.start.marked(strikes(at(frame, "r1c1-2", "r1c1", "r1c4")))
    [step] = narrate(told(board, ("no-filling", (Line(False, 1),), IMPOSSIBLE)))
    assert step.text.startswith("No whole ship lies at r1c1-2, no ship can cover r1c4, and then")


def test_ways_that_differ_on_a_cell_are_not_said_to_touch():
    frame = frame_of((3, 2, 2, 1), "...~**.~.", "~~~~~~~~~", "...~~~~~~", rows={1: 4}, cols={2: 1})
    [cell] = at(frame, "r1c9")
    needs = Term("length", (3,)), Term("line", (Line(False, 1),))
    way = Term("dry", (frame.cell_at(cell),))
    board = frame.start.marked(strikes(at(frame, "r1c1", "r1c2", "r1c3")))
    [step] = narrate(told(board, ("rival-needs", (way, *needs), Marks(cell))))
    assert step.text.endswith("They always clash at r1c7 or by overfilling column 2.")


def test_places_that_are_merely_too_few_are_not_said_to_clash():
    frame = frame_of((2, 2, 2, 1), "..~..~..")
    [cell] = at(frame, "r1c8")
    way = Term("gap", (frame.cell_at(cell),))
    assert said(frame, ("compatible-sets", (way, 2), Marks(cell))).endswith(
        "have only r1c1-2 and r1c4-5."
    )


def test_a_count_of_submarines_says_which_are_found_and_what_else_is_spent():
    frame = frame_of((2, 1, 1), "o~..~.", "~~~~~~", "<>~~~~", rows={1: 3})
    assert said(frame, ("too-many-submarines", ("row",), IMPOSSIBLE)) == (
        "With no destroyer left, row 1 needs two more submarines; one is left."
    )


def test_a_case_ends_at_a_run_that_is_longer_than_any_ship():
    frame = frame_of((2, 2, 1), "....", "~~~~", "...~", rows={1: 4}, cols={1: 2, 2: 2, 3: 2})
    fit = "exact-fit", (Line(False, 1),), Marks(frame.lines[Line(False, 1)])
    chain = told(frame.start, fit, ("too-few-berths", (2,), IMPOSSIBLE))
    tiers = Tiers(frame.puzzle, "basic", Deadline(), frame=frame)
    assert "last two destroyers" not in narrate(chain)[0].text
    assert "battleship" in narrate(watered(tiers, frame.start, chain))[-1].text


def test_a_citation_stands_by_the_cells_that_need_it():
    frame = frame_of((3, 1), ".~.~", "....", "~~~~", "~~~.", rows={2: 3})
    near, far = at(frame, "r1c3", "r4c4")
    board = frame.start.marked(strikes([far]))
    starving = "starving-berth", (Line(False, 2),), strikes([near])
    narrator = Narrator()
    narrator._recall.enter("1", strikes([far]), frame)
    narrator._recall.enter("2", Marks(), frame)
    narrator.tell(told(board, starving, ("no-room", (), Marks(water=near | far))))
    assert narrator.finish()[0].text == (
        "r1c3 is water: any ship there would leave row 2 short. "
        "r4c4 fits only a submarine, ruled out by step 1: water."
    )


def test_too_many_ships_are_their_own_evidence():
    frame = frame_of((2, 1, 1), "**~**")
    [step] = narrate(told(frame.start, ("too-many", (2,), IMPOSSIBLE)))
    assert [*map(range_name, step.evidence.berths)] == ["r1c1-2", "r1c4-5"]


def test_a_step_that_settles_a_cell_keeps_only_the_strikes_that_are_needed():
    frame = frame_of((3, 2), "....", "~~~~", "..~~")
    marks = Marks(sum(at(frame, "r1c2-3"))) | strikes(at(frame, "r1c3-4"))
    ledger = Ledger(frame.start, None)
    ledger.enter(chain := told(frame.start, ("joint-placement", (3,), marks)))
    ledger.settle(keep_cells=False)
    [step] = ledger.close()
    assert chain[0].marks == marks and (len(step.ship), step.struck) == (2, ())


def test_a_starving_place_counts_as_ruled_out_only_once_it_is_spoken_of():
    frame, recall = frame_of((2, 1), "...."), Recall()
    named, unsaid, other = at(frame, "r1c1-2", "r1c2-3", "r1c3-4")
    recall.starved = dict.fromkeys([named, unsaid], Line(False, 1))
    recall.name([named], "1", exactly=True)
    recall.enter("1", strikes([named, unsaid, other]), frame)
    inner = Recall(recall)
    inner.name([unsaid], "a", exactly=True)
    inner.enter("a", Marks(), frame)
    assert sorted(map(range_name, recall.ruled_out)) == ["r1c1-2", "r1c3-4"]
    assert len(inner.ruled_out) == 3


def test_a_line_is_not_named_if_another_is_starved_by_the_same_places():
    frame = frame_of((2, 1), "...", "...", "...", rows={1: 2, 3: 1})
    middle = frame.cells([(2, 2)])
    chain = told(
        frame.start,
        ("starving-berth", (Line(False, 3),), strikes([middle])),
        ("starving-berth", (Line(False, 1),), strikes({*frame.start.through(middle)} - {middle})),
        ("no-room", (), Marks(water=middle)),
    )
    [step] = narrate(chain)
    assert step.text == "r2c2 is water: any ship there would leave row 1 short."


def test_too_many_starving_places_for_one_step_are_told_cell_by_cell():
    frame = frame_of((3, 2, 1), *["." * 7] * 3, rows={1: 6})
    cells = frame.cells((2, col) for col in range(2, 7))
    places = sorted(berth for berth in frame.start.all_berths() if berth & cells)
    drops = (("starving-berth", (Line(False, 1),), strikes(places[n::4])) for n in range(4))
    steps = narrate(told(frame.start, *drops, ("no-room", (), Marks(water=cells))))
    assert len(steps) > 1
    assert all(s.text.endswith("water: any ship there would leave row 1 short.") for s in steps)
    assert frame.cells(cell for step in steps for cell in step.water) == cells


def test_places_that_an_earlier_step_has_named_are_cited_and_not_argued_again():
    frame = frame_of((3, 1), ".~.~", "....", "~~~~", "~~~.", rows={2: 3})
    [near], narrator = at(frame, "r1c3"), Narrator()
    starving = "starving-berth", (Line(False, 2),), strikes([near])
    drop, no_room = told(frame.start, starving, ("no-room", (), Marks(water=near)))
    steps = [step for own in (drop, no_room) for step in narrator.tell([own]) + narrator.finish()]
    assert [step.text for step in steps] == [
        "A submarine at r1c3 would leave row 2 short.",
        "r1c3 fits only a submarine, now ruled out: water.",
    ]


def test_a_lone_cell_that_seems_able_to_grow_says_which_ship_is_spent():
    frame = frame_of((3, 1), "*..~.", "~~~~~", "<#>~~", rows={1: 3})
    assert said(frame, ("too-many-submarines", ("row",), IMPOSSIBLE)).startswith(
        "With no cruiser left, row 1 needs three submarines, counting the lone r1c1"
    )


def test_a_run_that_the_reader_had_to_pick_out_is_named_where_it_decides():
    frame = frame_of((3,), "...", "~~~", "...", rows={1: 3})
    run = frozenset(at(frame, "r1c1-3"))
    [end] = told(frame.start.marked(strikes(run)), ("no-filling", (Line(False, 1),), IMPOSSIBLE))
    assert end.sentence(Context([end])) == "Row 1 cannot make its 3: it gets at most two of c1-3."
    assert end.sentence(Context([end], hinted=run)) == (
        "No whole ship lies at r1c1-3, and then row 1 cannot make its 3."
    )


def test_a_cell_that_needs_the_water_of_the_sentence_before_it_says_then():
    frame = frame_of((1, 1, 1), "...", "...", "...", rows={2: 2, 1: 1}, cols={1: 1})
    first, second = (Marks(water=cell) for cell in at(frame, "r1c2", "r2c2"))
    steps = (("crowded-neighbour", (Line(False, 2),), first),)
    text = said(frame, *steps, ("draining-cell", (Line(False, 1),), second))
    assert text == "A ship at r1c2 would leave row 2 short; then at r2c2, row 1: all water."


def test_cells_that_starve_one_line_share_a_sentence_and_pair_with_the_lines_that_they_fill():
    frame = frame_of((2, 1, 1), ".....", "~~~~~", ".~.~~", rows={3: 2}, cols={1: 1, 3: 1})
    right, left = (Marks(water=cell) for cell in at(frame, "r1c3", "r1c1"))
    text = said(frame, *(("draining-cell", (Line(False, 3),), own) for own in (right, left)))
    assert text == "A ship at r1c1 or r1c3 would fill column 1 or 3 and leave row 3 short: water."


def test_a_filling_that_crowds_some_ships_says_what_it_leaves_them():
    grid = ".~~~.", "~~~~~", "..~~~", "~~~~~", "~~~.."
    frame = frame_of((2, 2, 1), *grid, rows={1: 1}, cols={1: 1})
    text = said(frame, ("filling-effects", (Line(False, 1),), Marks(*at(frame, "r1c5"))))
    assert "c1 would leave the two destroyers only r5c4-5" in text


def test_starved_lines_come_in_the_order_of_the_cells_that_they_go_with():
    frame = frame_of((1, 1, 1), "..", "..", "~~", "..", rows={1: 1, 2: 1})
    upper, lower = at(frame, "r1c1", "r2c1")
    starving = [
        ("starving-berth", (Line(False, row),), strikes([cell]))
        for row, cell in ((1, lower), (2, upper))
    ]
    assert said(frame, *starving, ("no-room", (), Marks(water=upper | lower))) == (
        "r1-2c1 are water: any ship there would leave row 2 or 1 short."
    )


def test_a_count_of_submarines_names_a_tally_only_if_ship_cells_hide_how_little_it_allows():
    def census(corner, tally):
        grid = ".~.", ".~~", "~~~", f"{corner}~~", "~~~", "..~"
        frame = frame_of((2, 1, 1)[: 2 + (corner == "o")], *grid, rows={1: 2}, cols={1: tally})
        return said(frame, ("too-many-submarines", ("row",), IMPOSSIBLE))

    assert "as anything longer overfills column 1;" in census("o", 2)
    assert "as nothing longer fits there;" in census("~", 1)


def test_a_squeeze_does_not_count_on_a_line_that_it_has_just_called_full():
    frame = frame_of((1, 1, 1), "..", "~.", ".~", rows={1: 1}, cols={1: 2})
    spot, bundle = Term("spot", (Cell(1, 2),)), Term("lines", (Line(True, 1),))
    assert said(frame, ("cross-squeeze", (spot, bundle), Marks(water=frame.cells([(1, 2)])))) == (
        "r1c2 is water. Otherwise, with row 1 full, column 1 needs 2, and has 1 open cell. "
        "That is too few."
    )


def test_one_clash_that_rules_out_ships_of_two_lengths_is_told_once():
    grid = "...~~~~~", "~~~~~~~~", ".~.~.~~~", "~~~~.~~~", "~.~..~.."
    frame = frame_of((3, 2, 2, 1, 1), *grid, rows={3: 1}, cols={1: 1, 3: 1, 5: 1})
    needs = Term("length", (3,)), Term("line", (Line(False, 3),))
    places = at(frame, "r5c4-r5c5", "r5c5")
    rivals = (("rival-needs", (frame.berth_at(own), *needs), strikes([own])) for own in places)
    [step] = narrate(told(frame.start, *rivals))
    assert step.text.startswith("No destroyer lies at r5c4-5 and no submarine at r5c5. Otherwise")


def test_a_need_that_fails_by_itself_rests_on_no_strike_for_its_rival():
    frame = frame_of((3, 2, 2), "...~..", "~~~~~~", "~~~~..")
    board = frame.start.marked(strikes(at(frame, "r3c5-r3c6")))
    [way], needs = at(frame, "r1c1-r1c2"), (Term("length", (2,)), Term("length", (3,)))
    [reason] = told(board, ("rival-needs", (frame.berth_at(way), *needs), strikes([way])))
    assert not reason.premises.marks.struck


def test_counts_that_share_the_submarines_out_differently_are_two_findings():
    def finding(upper, lower):
        frame = frame_of((1, 1), ".~.", "~~~", ".~.", rows={1: upper, 3: lower})
        [census] = told(frame.start, ("too-many-submarines", ("row",), IMPOSSIBLE))
        return census.finding(0)

    assert finding(1, 2) == finding(1, 2) != finding(2, 1)


def test_a_count_that_takes_all_the_submarines_adds_up_the_need():
    frame = frame_of((2, 1), ".~.", "~~.", "~~~", "..~", rows={1: 2})
    assert said(frame, ("submarine-census", ("row",), Marks(*at(frame, "r1c3")))) == (
        "Row 1 needs 2: the submarine, and r1c3, all that longer ships can add."
    )


def test_the_ships_that_gaps_would_take_come_in_the_order_of_the_gaps():
    def forced(row, *gaps):
        frame = frame_of((4, 3, 2, 2, 1, 1), row, "~~~~~~~~", "<#>~<##>", rows={1: 4})
        return said(frame, ("last-gap", (Line(False, 1),), Marks(sum(at(frame, *gaps)))))

    assert "too many cruisers or battleships" in forced("..*..~~~", "r1c2", "r1c5")
    assert "too many battleships or cruisers" in forced("..*..~~~", "r1c1", "r1c4")


def test_a_ship_too_many_needs_no_step_that_ruled_out_its_place():
    def cited(fleet):
        frame = frame_of(fleet, "..~..", "~~~~~", ".....")
        ships = at(frame, "r1c1-2", "r1c4-5")
        board = frame.start.marked(Marks(sum(ships)) | strikes(ships[:1]))
        [end] = told(board, ("no-owner", (Cell(1, 1),), IMPOSSIBLE))
        return bool(end.premises.marks.struck), flaw(end, board)

    assert cited((2, 1)) == (False, "make too many destroyers")
    assert cited((2, 2)) == (True, "make a destroyer at r1c1-2, which is ruled out")


def test_a_cell_that_fits_only_a_submarine_names_the_line_that_keeps_more_out():
    frame = frame_of((2, 1, 1), "..~o", "~~~~", "..~.", rows={1: 2})
    cells = at(frame, "r1c1", "r1c2")
    board = frame.start.marked(strikes(cells))
    [step] = narrate(told(board, ("no-room", (), Marks(water=sum(cells)))))
    assert step.text.startswith("Without overfilling row 1, r1c1 and r1c2 fit only submarines")


def test_the_homes_of_one_count_are_taken_in_one_step():
    frame = frame_of((3, 3), "....", "~~~~", "....")
    big = Term("lengths", (3, 3))
    homes = (
        ("big-ship-homes", (Line(False, row), big), Marks(frame.cells([(row, 2), (row, 3)])))
        for row in (1, 3)
    )
    [step] = tersely(told(frame.start, *homes))
    assert step.text.endswith("in row 1 covers r1c2-3. Then the one in row 3 covers r3c2-3.")


def test_the_endgame_cites_a_step_at_the_item_that_needs_it():
    frame = frame_of((3, 1), "....", "~~~~", "~~~.", rows={3: 1})
    out, ship, last = at(frame, "r1c1-3", "r1c2-4", "r3c4")
    narrator = Narrator()
    narrator._recall.enter("1", strikes([out]), frame)
    chain = told(
        frame.start.marked(strikes([out])),
        ("exact-fit", (Line(False, 3),), Marks(last)),
        ("only-berths", (3,), Marks(ship)),
    )
    [step] = narrator.run_home(chain)
    assert step.text == "Finish in this order: row 3; the cruiser at r1c2-4 (by step 1)."


def test_a_list_of_the_lines_that_keep_longer_ships_out_is_whole_or_says_that_it_is_not():
    def lines(more):
        rows = {1: 2} | {3 + 2 * n: 1 for n in range(more)}
        frame = frame_of((2, 1, 1), "..~o", *("~~~~", "..~~") * more, rows=rows)
        return Limits.on(frame.start, frame.start.blank).named()

    assert lines(5) == "row 1, 3, 5, 7, 9 or 11"
    assert lines(6) == "a line such as row 1"


def test_a_cell_that_needs_the_water_of_another_is_not_told_with_it():
    # Only once r1c4 is water is the cruiser found, and r3c3 out of reach.
    frame = frame_of((3, 2, 1), "***.", "~~~~", "**.~", "~~~~", "...~")
    cells = (("no-room", (), Marks(water=cell)) for cell in at(frame, "r1c4", "r3c3"))
    assert [step.water for step in narrate(told(frame.start, *cells))] == [((1, 4),), ((3, 3),)]


def test_ships_that_share_one_filled_line_also_name_the_others_that_they_need():
    row, (four, seven, eight) = Line(False, 9), (Line(True, n) for n in (4, 7, 8))
    assert starve([row], True, [{four, seven}, {seven, eight}]) == (
        "fill column 7 and column 4 or 8, and starve row 9"
    )
    assert starve([row], True, [{seven}, {seven, eight}]) == "fill column 7 and starve row 9"


def test_the_endgame_has_no_empty_item_for_a_reason_that_only_strikes():
    frame = frame_of((3, 1), ".~.~", "....", "~~~~", "~~~.", rows={2: 3, 4: 1})
    near, far = at(frame, "r1c3", "r4c4")
    chain = told(
        frame.start,
        ("starving-berth", (Line(False, 2),), strikes([near])),
        ("exact-fit", (Line(False, 4),), Marks(far)),
    )
    [step] = Narrator().run_home(chain)
    assert step.text == "Finish in this order: row 4."


def test_fillings_that_go_unlisted_say_what_they_share():
    frame = frame_of((3, 2, 2, 1, 1), "...~..", "......", "......", rows={1: 4})
    wanted = Marks(water=sum(at(frame, "r2c2")))
    assert said(frame, ("line-fillings", (Line(False, 1),), wanted)) == (
        "All five ways to fill row 1 use r1c1 or r1c3, and so make r2c2 water."
    )


def test_a_line_left_with_no_filling_names_the_tallies_that_do_it():
    frame = frame_of((1, 1, 1), ".~.", "~~~", ".~~", rows={1: 1, 3: 1}, cols={1: 1})
    wanted = Marks(sum(at(frame, "r1c3")))
    text = said(frame, ("rationed-line", (Line(False, 1),), wanted))
    assert "leave row 3 no filling that column 1 allows" in text


def test_a_clash_that_no_tally_causes_is_said_to_be_by_touch():
    frame = frame_of((2, 2, 1), "...~..")
    [cell] = at(frame, "r1c6")
    way = Term("gap", (frame.cell_at(cell),))
    text = said(frame, ("compatible-sets", (way, 2), Marks(cell)))
    assert text.endswith("have only r1c1-2 and r1c2-3, which clash by touching.")


def test_several_blocks_hold_so_many_in_all():
    frame = frame_of((2, 2, 1), "..~..~.", "..~..~~", rows={1: 3, 2: 2})
    band = Term("lines", (Line(False, 1), Line(False, 2)))
    text = said(frame, ("two-line-capacity", (band,), Marks(*at(frame, "r1c7"))))
    assert "the 2x2 blocks r1c1-r2c2 and r1c4-r2c5 hold at most 4 in all" in text


def test_a_submarine_that_is_pictured_is_not_among_those_left():
    frame = frame_of((1, 1), ".~.", "~~~", ".~~", rows={1: 2})
    [berth] = at(frame, "r3c1")
    text = said(frame, ("submarine-squeeze", (frame.berth_at(berth), "row"), strikes([berth])))
    assert text.endswith("one other is left.")


def test_a_line_whose_submarines_are_ruled_out_says_so_beside_its_fillings():
    frame = frame_of((2, 1), "...~.", "~~~~~", ".~~~~", rows={1: 2})
    board = frame.start.marked(strikes(at(frame, "r1c1", "r1c2", "r1c3", "r1c5")))
    [reason] = told(board, ("line-fillings", (Line(False, 1),), Marks(*at(frame, "r1c2"))))
    assert reason.sentence(Context([reason])).startswith("Row 1, with no submarine, must be c1-2")


def test_up_to_five_lines_are_named_as_a_cause():
    lines = [Line(vertical, number) for vertical in (False, True) for number in (3, 5, 7)]
    assert some_line(lines[1:]) == "row 5 or 7 or column 3, 5 or 7"
    assert some_line(lines) == "a row or column"
