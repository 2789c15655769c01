"""Entering a puzzle by hand, and mending one."""

from dataclasses import replace
from itertools import chain, cycle

from fathom_asp import parse, pictures
from fathom_asp.model.geometry import Cell, Line
from tests.aide.puzzles import OPEN_TEXT, PLACEMENT, PLACEMENT_TEXT
from tests.data import PUZZLES
from tests.pictures.drawing import picture


def copied(tab, name):
    tab.press(name)
    return parse(tab.ask("value", "#copied"))


def test_a_puzzle_is_typed_and_clicked_in_copied_out_and_played(tab):
    tab.press("Enter your own")
    tab.press("6×6")
    tab.page.keyboard.type("122 1 3 2" + "22041")
    tab.settle()
    assert "Rows 11 ✗" in tab.text("#sums") and "Columns 9 so far" in tab.text("#sums")
    assert "No solution" in tab.text("#verdict")
    tab.type("1")
    tab.click("[aria-label='Number for row 5']")
    tab.type("2")
    assert tab.text("#sums").count("✓") == 2 and "Several" in tab.text("#verdict")
    tab.drag((6, 2))
    tab.reload()
    assert "Exactly one" in tab.text("#verdict")
    assert copied(tab, "Copy as text") == copied(tab, "Copy puzz.link") == PLACEMENT
    tab.press("One submarine more")
    assert "Fleet 11" in tab.text("#sums") and "No solution" in tab.text("#verdict")
    tab.press("Use the usual fleet")
    tab.press("Play it")
    assert tab.cell("r6c2") == {"given", "ship"} and not tab.shows("#fault")


def test_two_digit_and_hidden_tallies(tab):
    tab.press("Enter your own")
    tab.press("15×15")
    tab.click("[aria-label='Number for row 1']")
    tab.page.keyboard.type("12" + "1 " + "?" + "19" + "0")
    assert copied(tab, "Copy as text").rows[:7] == (12, 1, None, 1, 9, 0, None)


def tallies(tab):
    return "".join(tab.page.evaluate("tab.all('.tally input').map(({ value }) => value || '?')"))


def test_a_key_after_each_tally_skips_no_box(tab):
    keys = ["Tab", "Enter", "ArrowDown", "Space", ","]
    tab.press("Enter your own")
    tab.press("6×6")
    tab.type(*chain(*zip("12212222041", cycle(keys))))
    assert tallies(tab) == "12212222041?"
    tab.click("[aria-label='Number for row 1']")
    tab.type(*chain(*zip("30031", keys, strict=True)))
    assert tallies(tab) == "30031222041?"


def test_a_whole_puzzle_that_is_pasted_on_a_tally_is_read_as_one(tab):
    tab.press("Enter your own")
    tab.paste_anywhere(PLACEMENT_TEXT)
    assert tab.cells("given") == ["r6c2"]


def test_a_draft_of_an_edit_applies_to_the_game_as_it_now_stands(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.press("Edit")
    tab.page.fill("#name", "Later")
    tab.press("Close", "#editor")
    tab.drag((1, 1))
    tab.paste_anywhere(OPEN_TEXT)
    tab.press("Puzzles")
    tab.press("Later")
    tab.press("Play it")
    assert (tab.text("h1"), tab.marks) == ("Later", ["r1c1"])


def test_a_draft_can_be_undone_and_never_takes_back_a_later_repair(tab):
    tab.paste(PLACEMENT_TEXT.replace(". o . . . .  2", ". o . . . .  3"))
    tab.press("Edit")
    tab.drag((1, 1))
    tab.press("Close", "#editor")
    tab.press("Edit")
    assert "r1c1" in tab.cells("given")
    tab.click("#editor-undo")
    assert "r1c1" not in tab.cells("given")
    tab.press("Close", "#editor")
    tab.press("row 6 from 3 to 2")
    tab.press("Edit")
    assert tab.ask("value", "[aria-label='Number for row 6']") == "2"


def test_nothing_entered_is_lost(tab):
    tab.press("Enter your own")
    tab.page.keyboard.type(typed := "?" * 8 + "13" + "?" * 8 + "31")
    tab.drag((9, 9))
    tab.page.fill("#name", "Mine")
    tab.press("6×6")
    tab.press("10×10")
    assert (tallies(tab), tab.cells("given")) == (typed, ["r9c9"])
    tab.press("Erase")
    tab.drag((9, 9))
    tab.reload()
    tab.type("Control+z")
    assert tab.cells("given") == ["r9c9"]
    tab.press("Puzzles")
    tab.press("Enter your own")
    assert tallies(tab) == "?" * 20
    tab.press("Close", "#editor")
    tab.page.evaluate("sessionStorage.clear()")
    tab.reload()
    tab.press("Mine", "#unfinished")
    assert (tallies(tab), tab.cells("given")) == (typed, ["r9c9"])


def test_a_repair_is_asked_for_says_what_it_did_and_can_be_undone(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.press("Puzzles")
    tab.press("Enter your own")
    tab.press("6×6")
    tab.page.keyboard.type("122122220411")
    tab.page.fill("#name", "Renamed")
    tab.settle()
    assert "put in the given" in tab.text("#verdict") and "change" not in tab.text("#verdict")
    tab.press("suggest a given")
    offer = tab.text("#verdict .offers button")
    tab.click("#verdict .offers button")
    assert offer in tab.text("#verdict") and len(tab.cells("given")) == 1
    tab.press("Undo the repair")
    assert not tab.cells("given")
    tab.drag((6, 2))
    tab.press("Play it")
    assert tab.text("h1") == "Renamed"


def test_a_pasted_screenshot_is_one_click_from_its_mistake_or_a_hint(tab):
    game = replace(PLACEMENT, marks=("~.~...", "..~...", *["......"] * 4))
    tab.paste_anywhere(picture=picture(game, water="tint"))
    assert "does not say" in tab.text("#scan") and tab.marks == ["r1c1", "r1c3", "r2c3"]
    tab.press("Given or yours")
    tab.drag((2, 3))
    tab.press("Get a hint")
    assert "r1c1 is wrong" in tab.text("#answer") and tab.count(".sea .blamed") == 1
    assert (tab.marks, tab.cells("given")) == (["r1c1", "r1c3"], ["r2c3", "r6c2"])
    assert "Rewind" not in tab.text("#answer")
    tab.paste_anywhere(picture=picture(PLACEMENT))
    tab.press("Get a hint")
    assert "Hint, 1 of 4" in tab.message and tab.count(".sea .evidence") > 0


def test_a_dropped_picture_opens_in_the_editor_with_its_doubts_flagged(tab, monkeypatch):
    [reading] = pictures.readings(data := picture(PLACEMENT))
    doubted = replace(reading, cells=(Cell(6, 2),), lines=(Line(False, 3),), notes=("in doubt",))
    monkeypatch.setattr(pictures, "readings", lambda sent, **_: [doubted] * (sent == data))
    tab.page.evaluate(
        """(bytes) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
          document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        list(data),
    )
    tab.settle()
    assert copied(tab, "Copy as text") == PLACEMENT
    assert tab.page.evaluate("document.querySelector('#scan img').naturalWidth") > 100
    assert tab.count(".sea .doubtful") == tab.count(".doubtful[data-line='row 3']") == 1
    assert "2 places ringed" in tab.text("#scan") and "In doubt" in tab.text("#scan")
    tab.drag((6, 2))
    assert tab.count(".sea .doubtful") == 0
    assert "1 place ringed" in tab.text("#scan") and "In doubt" not in tab.text("#scan")


def test_marks_survive_an_edit_and_those_that_cannot_stay_in_the_old_game(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((1, 1))
    tab.drag((5, 6))
    tab.press("Edit")
    tab.drag((3, 6))
    tab.press("Play it")
    assert tab.marks == ["r1c1", "r5c6"] and tab.cells("given") == ["r3c6", "r6c2"]
    tab.press("Edit")
    tab.drag((1, 1))
    tab.press("Play it")
    assert tab.marks == ["r5c6"] and "old game is kept" in tab.text("#toast")
    tab.press("Undo the change")
    assert tab.marks == ["r1c1", "r5c6"]
    tab.press("Puzzles")
    assert tab.count("#unfinished .puzzle") == 2


def test_a_puzzle_with_no_solution_says_so_and_is_mended_by_one_click(tab):
    tab.paste(PLACEMENT_TEXT.replace(". o . . . .  2", ". o . . . .  3"))
    assert "No solution" in tab.text("#fault") and "add up to 11" in tab.text("#fault")
    assert tab.count(".alarmed .right .lit") == 6
    tab.drag((1, 1))
    tab.press("Mend it")
    tab.press("row 6 from 3 to 2")
    tab.reload()
    assert not tab.shows("#fault") and tab.marks == ["r1c1"]
    assert tab.text("[data-line='row 6']") == "2" and "row 6 from 3 to 2" in tab.text("#edited")
    tab.press("Undo the change")
    assert tab.text("[data-line='row 6']") == "3" and tab.marks == ["r1c1"]
    assert not tab.shows("#edited")


def test_a_puzzle_with_several_solutions_lights_where_they_differ(tab):
    tab.paste(OPEN_TEXT)
    assert "Several" in tab.text("#fault") and tab.count(".sea .evidence") == 4
    tab.press("Add", "#fault")
    assert not tab.shows("#fault") and len(tab.cells("given")) == 1


def test_a_new_title_leaves_no_walkthrough_without_its_board(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.click("#walk")
    tab.click("#edit")
    tab.page.fill("#name", "New")
    tab.click("#editor-play")
    assert not tab.shows("#player") and tab.cells("given") == ["r6c2"]


def test_undoing_an_edit_brings_back_a_move_that_could_be_redone(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((1, 1))
    tab.click("#undo")
    tab.click("#edit")
    tab.drag((1, 1))
    tab.click("#editor-play")
    tab.click("#edited button")
    tab.click("#redo")
    assert tab.marks == ["r1c1"]


def test_a_tally_that_only_a_supposition_meets_inks_no_water(tab):
    tab.paste((PUZZLES / "01-harbour.txt").read_text(encoding="utf-8"))
    tab.click("#level [value=off]")
    tab.click("#pens [value=look]")
    tab.drag((2, 1))
    tab.press("Why not a submarine", "#cell")
    tab.click("#answer li.supposition")
    tab.click('#board [data-line="row 2"] b')
    assert not tab.marks and "only once its number is met" in tab.text("#toast")
