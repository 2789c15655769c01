"""The page by keyboard alone, and as axe-core sees it."""

from pathlib import Path

import pytest

from tests.aide.puzzles import PLACEMENT
from tests.pictures.drawing import picture
from tests.web.conftest import without

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


def tab_to(tab, words):
    for _ in range(60):
        if words in tab.page.evaluate("document.activeElement.closest('button')?.innerText ?? ''"):
            return
        tab.page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {words}")


def test_a_game_is_played_by_keyboard_alone(tab):
    tab_to(tab, "Harbour")
    tab.type("Enter")
    tab.type("ArrowDown", "t", "s")
    assert tab.cells("supposed") == ["r1c1"]
    tab.type("r", "t", "ArrowRight", "s", "k")
    assert tab.marks == ["r1c2"] and not tab.shows("#trial")
    tab.type("a")
    assert "No mistakes" in tab.text("#answer")
    for _ in range(60):
        if "Solved" not in tab.message:
            tab.type("h")
    assert "Solved" in tab.message


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(chromium, tab, scheme):
    if not AXE.exists():
        without("axe-core is not installed: run `npm install` in .ci")
    tab.page.emulate_media(color_scheme=scheme)
    tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = []

    def audit():
        found = tab.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then((r) => r.violations)"
        )
        faults.extend(own for own in found if own["impact"] in ("serious", "critical"))

    audit()
    tab.press("Harbour")
    tab.press("Pencil")
    tab.drag((1, 1))
    tab.type("h", "a")
    audit()
    tab.press("Walkthrough")
    audit()
    tab.paste_anywhere(picture=picture(PLACEMENT))
    audit()
    page = tab.page.evaluate("getComputedStyle(document.body).backgroundColor")
    tab.page.emulate_media(color_scheme="null")
    assert not faults
    assert (int(page[4:].split(",")[0]) < 50) == (scheme == "dark")
