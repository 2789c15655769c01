"""Each way in which a move could be lost."""

import json
from dataclasses import replace

from fathom_asp.aide import Aide
from fathom_asp.web import shelf
from fathom_asp.web.actions import ACTIONS
from tests.aide.puzzles import OPEN, PLACEMENT, PLACEMENT_TEXT
from tests.cli.running import as_jsonl
from tests.web.tab import Tab


def test_two_tabs_share_a_game_and_neither_loses_the_other_s_marks(tab, address):
    tab.press("Harbour")
    tab.drag((1, 2))
    other = Tab(tab.page.context.new_page(), address)
    other.press("Harbour", "#shelf")
    other.drag((3, 5))
    other.page.close()
    tab.wait("[data-cell=r3c5].marked")
    tab.drag((4, 1))
    tab.reload()
    assert tab.marks == ["r1c2", "r3c5", "r4c1"]
    tab.press("Start again")
    tab.press("Puzzles")
    assert not tab.marks and tab.count("#unfinished .puzzle") == 1
    assert "%" in tab.text("#unfinished") and "%" not in tab.text("#shelf")


def test_a_saved_game_that_is_served_goes_on_from_where_it_was_left(page, serve):
    aide = Aide(PLACEMENT, "off")
    aide.say("r1c1 ship")
    address = serve(aide.to_json(), resumed=True)
    Tab(page, address).drag((5, 6))
    tab = Tab(page.context.new_page(), address)
    assert tab.marks == ["r1c1", "r5c6"] and not tab.cells("derived")
    tab.press("Puzzles")
    tab.paste(as_jsonl(aide))
    assert tab.marks == ["r1c1"]
    tab.press("Puzzles")
    assert tab.count("#unfinished .puzzle") == 2


def test_many_games_are_kept_begun_or_not_until_they_are_deleted(tab):
    for number in range(6):
        tab.paste(as_jsonl(replace(OPEN, rows=[number, 9, 9], title=f"Game {number}")))
        if number:
            tab.drag((1, 1))
        tab.press("Puzzles")
    listed = tab.text("#unfinished")
    assert listed.count("3×3") == 6 and listed.count("% filled") == 5 and "not begun" in listed
    tab.press("Delete Game 1")
    tab.press("Undo", "#deleted")
    tab.press("Delete Game 2")
    tab.reload()
    tab.press("Puzzles")
    assert tab.count("#unfinished .puzzle") == 5 and "Game 2" not in tab.text("#unfinished")
    tab.press("Game 1")
    assert tab.marks == ["r1c1"]


def test_marks_made_while_the_aide_works_outlast_a_reload(tab, monkeypatch, release):
    monkeypatch.setitem(ACTIONS, "walkthrough", lambda *_: release.wait() and {})
    tab.paste(PLACEMENT_TEXT)
    tab.press("Walkthrough", settle=False)
    tab.wait("#busy:popover-open")
    tab.drag((1, 1), settle=False)
    tab.drag((5, 6), settle=False)
    tab.reload()
    assert tab.marks == ["r1c1", "r5c6"]
    tab.type("z")
    assert tab.marks == ["r1c1"]


def test_marks_made_while_the_server_is_down_are_kept_saved_and_sent(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.drag((1, 1))
    assert tab.marks == ["r1c1"] and "does not answer" in tab.text("#warning")
    assert Aide.from_json(json.loads(tab.saved())).board.marks == {(1, 1)}
    tab.reload()
    tab.page.unroute("**/api/**")
    tab.reload()
    assert tab.marks == ["r1c1"] and tab.cell("r1c6") == {"derived", "water"}


def test_a_move_whose_answer_is_lost_is_made_once(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((1, 1))
    tab.drag((5, 6))
    tab.page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (path, options) => {
        const answer = await real(path, options);
        if (!path.endsWith("undo")) return answer;
        window.fetch = real;
        throw new Error("the answer was lost");
      };
    }""")
    tab.type("z")
    tab.wait("#redo:enabled")
    tab.wait("#warning[hidden]")
    assert tab.marks == ["r1c1"]


def test_marks_made_while_a_puzzle_is_made_stay_on_their_own(tab, monkeypatch, release):
    monkeypatch.setattr(shelf, "generate", lambda *_, **__: release.wait() and OPEN)
    tab.press("Harbour")
    tab.press("Puzzles")
    tab.press("New puzzle at this level", settle=False)
    tab.wait("#busy:popover-open")
    tab.page.keyboard.press("Escape")
    tab.drag((1, 2), settle=False)
    release.set()
    tab.settle()
    assert (tab.text("h1"), tab.marks) == ("Harbour", ["r1c2"])
    tab.press("Puzzles")
    tab.press("Placement no.")
    assert tab.text("#byline") == "3×3" and not tab.marks


def test_the_second_click_of_a_double_click_marks_nothing(tab):
    tab.page.mouse.move(*tab.ask("button", "Lagoon"))
    # However slow the machine, the two clicks come in quick succession.
    tab.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 })")
    for _ in range(2):
        tab.page.mouse.down()
        tab.page.mouse.up()
        tab.settle()
    assert tab.page.evaluate("document.querySelector('.sea:hover') !== null")
    assert tab.count(".sea .cursor") == 0 and not tab.marks


def test_a_browser_that_keeps_nothing_says_so_and_plays_on(page, address):
    full = page.context.new_page()
    full.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    tab = Tab(full, address)
    tab.press("Harbour")
    tab.drag((1, 2))
    tab.drag((3, 5))
    assert tab.marks == ["r1c2", "r3c5"] and "not keeping" in tab.text("#warning")


def test_undo_is_refused_while_the_server_is_down(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((1, 1))
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.drag((5, 6))
    tab.type("z", "z")
    tab.page.unroute("**/api/**")
    tab.reload()
    assert tab.marks == ["r1c1", "r5c6"]


def test_a_saved_game_opens_at_its_own_level(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((1, 1))
    saved = tab.saved()
    tab.press("Nothing")
    assert not tab.cells("derived")
    tab.press("Puzzles")
    tab.paste(saved)
    assert tab.cell("r1c6") == {"derived", "water"}


def test_the_same_drag_again_erases(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.drag((2, 4), (2, 5))
    assert tab.marks == ["r2c4", "r2c5"]
    tab.drag((2, 4), (2, 5))
    assert not tab.marks


def test_pencil_is_rubbed_out_while_the_server_is_down(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.click("#try")
    tab.drag((1, 1))
    assert tab.cells("supposed") == ["r1c1"]
    tab.click("#rub-out")
    tab.drag((1, 1))
    assert tab.marks == ["r1c1"] and not tab.cells("supposed")
