"""Hints and arguments: the board on show is the one that the sentence speaks of."""

import math

import pytest

from fathom_asp.aide import Aide
from fathom_asp.model.puzzle import marked_cells
from fathom_asp.sources.bundled import bundled_puzzles
from fathom_asp.web.actions import ACTIONS
from tests.aide.puzzles import PLACEMENT_TEXT
from tests.web.tab import Tab


def filled(tab):
    return {*tab.cells("ship:not(.aside)"), *tab.cells("water:not(.aside)")}


def cells_of(frame):
    return {str(cell) for cell, _ in marked_cells(frame["grid"])}


def test_each_step_of_a_proof_has_its_own_board(tab):
    aide = Aide(bundled_puzzles()["03-estuary"], "bookkeeping")
    frames = ACTIONS["why"](aide, {"cell": "r2c2"})["frames"]
    tab.press("Estuary")
    own = filled(tab)
    tab.press("Look")
    tab.drag((2, 2))
    tab.press("Prove it")
    for number, frame in enumerate(frames, 1):
        tab.click(f"#answer .steps > li:nth-child({number}) .label")
        assert filled(tab) == cells_of(frame) != own
    tab.type("Escape")
    assert filled(tab) == own


def test_a_contradiction_is_shown_on_its_board_with_other_marks_set_aside(tab, monkeypatch):
    answers, say = [], ACTIONS["say"]
    monkeypatch.setitem(ACTIONS, "say", lambda *own: answers.append(say(*own)) or answers[-1])
    tab.press("Estuary")
    tab.drag((3, 3))
    tab.drag((7, 7))
    frame = answers[-1]["contradiction"]["frames"][-1]
    assert frame["text"] in tab.message and filled(tab) == cells_of(frame)
    assert "r7c7" in tab.cells("aside.ship") and "not needed here" in tab.text("#key")
    assert tab.count("#key .key > span") <= 5
    tab.drag((1, 1))
    assert tab.cell("r1c1") == {"marked", "ship"}


def test_only_the_sentence_that_the_board_shows_is_lit(tab):
    tab.press("Estuary")
    for _ in range(3):
        tab.type("h")
    tab.type("ArrowDown", "?")
    assert tab.count("#message .unlit") == tab.count("#answer .steps:not(.unlit)") == 1
    tab.click("#message .steps .label")
    assert tab.count("#answer .unlit") == tab.count("#message .steps:not(.unlit)") == 1


def test_in_a_trial_a_hint_draws_in_pencil(tab):
    tab.press("Estuary")
    ink = tab.cells("derived")
    tab.press("Pencil")
    tab.drag((1, 2))
    for _ in range(3):
        tab.type("h")
    for part in (".label", ".unfold"):
        tab.click(f"#message .steps {part}")
        assert tab.cells("derived") == ink and tab.count(".sea .fresh") > 0


@pytest.fixture
def searches(monkeypatch):
    """Has the `deadlines` of the searches for a hint. Each waits for the event `slow`, if set."""
    deadlines, real = [], ACTIONS["hint"]

    def hint(aide, request):
        deadlines.append(aide._reasoner.deadline.current)
        while hint.slow and not hint.slow.wait(0.02):
            deadlines[-1].check()
        return real(aide, request)

    hint.slow, hint.deadlines = None, deadlines
    monkeypatch.setitem(ACTIONS, "hint", hint)
    return hint


def test_extra_presses_search_once_and_a_hint_can_be_closed(tab, searches, release):
    searches.slow = release
    tab.paste(PLACEMENT_TEXT)
    for _ in range(4):
        tab.page.keyboard.press("h")
    tab.wait("#busy:popover-open")
    release.set()
    tab.settle()
    assert "1 of 4" in tab.message and len(searches.deadlines) == 1
    tab.press("Close", "#message")
    assert "Hint" not in tab.message and tab.count(".sea .evidence") == 0


def test_a_move_stops_the_search_and_says_so_and_the_note_goes(tab, searches, release):
    searches.slow = release
    tab.paste(PLACEMENT_TEXT)
    tab.press("Hint", settle=False)
    tab.wait("#busy:popover-open")
    tab.drag((1, 1))
    assert searches.deadlines[0].passed and tab.marks == ["r1c1"]
    assert "dropped" in tab.text("#toast:popover-open")
    tab.type("ArrowDown")
    assert not tab.shows("#toast")


def test_the_next_hint_is_worked_out_while_the_player_thinks(tab, searches):
    with tab.page.expect_response("**/hint"):
        tab.paste(PLACEMENT_TEXT)
    assert "Hint" not in tab.message
    tab.type("h")
    assert "1 of 4" in tab.message and len(searches.deadlines) == 1


def test_saving_does_not_wait_for_that(tab, searches, release):
    searches.slow = release
    with tab.page.expect_response("**/hint"):
        tab.paste(PLACEMENT_TEXT)
    assert '"turns":[]' in tab.saved() and searches.deadlines[0]._end == -math.inf
    assert not tab.shows("#toast")


def test_a_move_in_another_tab_leaves_the_walkthrough_open(tab, address):
    tab.press("Harbour")
    tab.press("Walkthrough")
    tab.press("Next")
    place = tab.text("#player [aria-current]")
    other = Tab(tab.page.context.new_page(), address)
    other.press("Harbour", "#shelf")
    other.drag((1, 2))
    other.page.close()
    tab.wait("#undo:enabled")
    assert tab.shows("#player") and tab.text("#player [aria-current]") == place


def test_ships_are_hulls(tab):
    tab.press("Harbour")
    tab.press("Basic")
    tab.drag((1, 2))
    parts = [tab.count(f".sea [href='#hull-{part}']") for part in ("bow", "waist", "taper")]
    assert parts == [6, 1, 0]
