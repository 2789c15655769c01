"""Getting a puzzle from the dialog."""

import threading

import pytest

from fathom_asp.engine.rulebook import Rulebook
from fathom_asp.web import editing, shelf
from tests.aide.puzzles import OPEN, OPEN_TEXT, PLACEMENT_TEXT
from tests.web.tab import Tab


def endless(deadline):
    while not threading.Event().wait(0.02):
        deadline.check()


def test_the_paste_box_is_cleared_and_a_paste_works_anywhere(tab):
    tab.paste("fleet: 3\n. . x y z")
    assert tab.ask("value", "#text")
    tab.paste(PLACEMENT_TEXT)
    assert tab.ask("value", "#text") == ""
    tab.paste_anywhere(OPEN_TEXT)
    assert tab.text("#byline") == "3×3" and not tab.shows("#chooser")


def test_a_card_has_a_size_a_level_and_a_date(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.page.evaluate("""() => Object.keys(localStorage).filter((key) => key.includes("game"))
      .forEach((key) => localStorage[key] = JSON.stringify(
        { ...JSON.parse(localStorage[key]), touched: new Date(2020, 2, 5).getTime() }))""")
    tab.press("Puzzles")
    tab.wait("#unfinished .level:not(:empty)")
    assert all(part in tab.text("#unfinished") for part in ("6×6 puzzle", "basic", "5 Mar 2020"))


def test_a_second_order_replaces_the_first_and_the_rules_are_the_server_s(page, serve, monkeypatch):
    rulebook, used = Rulebook(), []

    def generate(size, time_limit, rulebook, **_):
        used.append(rulebook)
        return endless(time_limit) if size == (10, 10) else OPEN

    monkeypatch.setattr(shelf, "generate", generate)
    tab = Tab(page, serve(rulebook=rulebook))
    monkeypatch.setattr(editing, "level_needed", lambda _, __, own: used.append(own))
    tab.press("New puzzle at this level", settle=False)
    tab.wait("#busy:popover-open")
    page.select_option("#new-size", "6")
    tab.press("New puzzle at this level")
    assert tab.text("#byline") == "3×3"
    page.request.post(f"{page.url}api/rate", data={"puzzle": OPEN.to_json()})
    assert len(used) > 2 and all(own is rulebook for own in used)


@pytest.mark.parametrize("slow", ["generate", "level_needed"])
def test_stop_ends_the_making_or_the_rating_and_is_no_error(tab, monkeypatch, slow):
    monkeypatch.setattr(shelf, "level_needed", lambda *_: "basic")
    monkeypatch.setattr(
        shelf, slow, lambda *own, **named: endless(named.get("time_limit") or own[1])
    )
    tab.press("Harbour")
    tab.press("Basic")
    tab.drag((1, 2))
    tab.press("New puzzle at this level", settle=False)
    tab.press("Stop")
    assert tab.text("h1") == "Harbour" and not tab.shows("#toast, #problem, #busy")
