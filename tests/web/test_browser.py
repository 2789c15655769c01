"""The page, played in a real browser."""

from dataclasses import replace

import pytest

from fathom_asp.aide import Aide
from fathom_asp.model.puzzle import Puzzle
from fathom_asp.proofs.explaining import explain
from fathom_asp.proofs.explanation import walk
from fathom_asp.web.walkthrough import walkthrough_page
from tests.aide.puzzles import CASES, CASES_TEXT, OPEN, OPEN_TEXT, PLACEMENT, PLACEMENT_TEXT
from tests.cli.running import as_jsonl
from tests.web.conftest import profile
from tests.web.tab import Tab

HOSTILE = "</script></title><script>alert(1)</script><img src=x onerror=alert(2)> $title"


def test_paste_play_rewind_reload_and_take_hints_to_the_end(tab):
    tab.paste("fleet: 3\n. . x y z")
    assert "pasted text" in tab.text("#problem")
    tab.paste(PLACEMENT_TEXT)
    assert tab.cell("r6c2") == {"given", "ship"} and tab.cell("r1c3") == {"derived", "water"}

    tab.drag((4, 5), button="right")
    assert tab.cell("r4c5") == {"marked", "water"}
    tab.drag((1, 4), (1, 5))
    assert "Contradiction" in tab.message and "r1c4-r1c5 ship" in tab.message
    assert tab.count("[data-line='row 1'][data-state=broken]") == 1
    tab.press("Am I right?")
    assert "wrong" in tab.text("#answer") and "r1c4" not in tab.text("#answer")
    assert "Contradiction" in tab.message and tab.count(".alarmed .glow .evidence") > 0
    tab.press("Show which")
    assert tab.count(".sea .blamed") == 2
    tab.press("Rewind")
    assert not tab.cell("r1c4") and tab.page.evaluate("document.activeElement !== document.body")

    tab.reload()
    assert tab.cell("r4c5") == {"marked", "water"} and tab.shows("#redo:enabled")
    tab.press("Basic")
    tab.press("cruiser: 0 of 1 found")
    assert "r4c4-r6c4" in tab.text("#answer")
    for _ in range(12):
        if "Solved" not in tab.message:
            tab.type("h")
            assert "Look" in tab.message and "technique" not in tab.message
            tab.type("h", "h", "h", "h")
    assert "Solved" in tab.message
    assert (tab.count("#fleet .found"), tab.count(".sheet [data-state=met]")) == (6, 12)


def test_two_tabs_keep_their_own_games_and_the_keyboard_plays(tab, address, tmp_path):
    one, two = tab, Tab(tab.page.context.new_page(), address)
    two.press("Harbour")
    two.press("Nothing")
    one.paste(OPEN_TEXT)
    one.type("ArrowRight", "s")
    two.type(*["ArrowDown"] * 3, *["ArrowRight"] * 3, "Shift+ArrowRight", "Shift+ArrowRight")
    two.type("Enter")
    assert "cruiser" in two.text("#cell")
    one.reload()
    two.reload()
    assert (one.count(".sea .marked.square"), two.count(".sea .marked.square")) == (1, 3)

    (tmp_path / "game.json").write_text(two.saved())
    assert str(*Aide.load(tmp_path / "game.json").board.statements) == "r3c4-r3c6 cruiser"
    one.press("Puzzles")
    one.page.set_input_files("#file", tmp_path / "game.json")
    one.wait("#chooser:not([open])")
    one.settle()
    assert len(one.marks) == 3

    # The server may let a game go at any time.
    two.page.evaluate("window.dispatchEvent(new Event('pagehide'))")
    two.type("ArrowRight", "w")
    assert two.count(".sea .marked.square") == 4


def test_a_first_click_gives_little_away_and_a_choice_of_more_is_remembered(tab):
    assert "never touch" in tab.text("#chooser")
    tab.press("Harbour")
    tab.drag((1, 2))
    assert tab.marks == ["r1c2"] and tab.cells("derived.ship") == []
    tab.press("Erase")
    tab.drag((6, 1))
    assert "r6c1 is no mark of yours" in tab.text("#toast") and tab.marks == ["r1c2"]
    tab.press("Basic")
    assert "Solved" in tab.message
    tab.reload()
    tab.press("Puzzles")
    tab.press("Lagoon")
    assert tab.text("#level [aria-pressed=true]") == "Basic"


def test_a_hint_stays_lit_on_every_rung_and_outlasts_a_question(tab):
    tab.paste(PLACEMENT_TEXT)
    for rung in range(1, 5):
        tab.press("Am I right?")
        tab.type("h")
        assert f"{rung} of 4" in tab.message and tab.count(".sea .evidence") > 0
        assert rung == 3 or (tab.count(".sea .ghost") > 0) == (rung == 4)


def test_other_hints_why_not_and_claims_are_offered(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.type("h")
    tab.press("Other hints")
    assert tab.count("#answer .offers button") == len(Aide(PLACEMENT, "bookkeeping").hints())
    tab.click("#answer .offers button:last-child")
    assert "2 of 4" in tab.message and not tab.shows("#answer")
    tab.press("Look")
    tab.drag((2, 4), (4, 4))
    tab.press("Why not a cruiser here?")
    assert "no cruiser lies at r2c4-r4c4" in tab.text("#answer") and not tab.marks


def test_trials_nest_and_a_failed_one_offers_the_opposite(tab):
    tab.paste(PLACEMENT_TEXT)
    tab.press("Possible pieces")
    assert tab.count("[data-cell=r1c1] .candidates use") > 1
    assert tab.count("[data-cell=r6c2] .candidates") == 0
    tab.press("Pencil")
    tab.drag((1, 1))
    assert tab.cells("supposed") == ["r1c1"] and "r1c6" in tab.cells("pencilled") and not tab.marks
    tab.press("Pencil")
    tab.drag((3, 6))
    tab.reload()
    assert tab.cells("supposed") == ["r1c1", "r3c6"] and "2 deep" in tab.text("#trial")
    tab.press("Rub out")
    tab.press("Pencil")
    tab.drag((1, 6))
    tab.press("Rub out, and mark r1c6 water")
    assert tab.cells("supposed") == ["r1c1", "r1c6"]
    tab.press("Keep")
    assert tab.marks == ["r1c1", "r1c6"] and not tab.cells("pencilled")
    assert not tab.shows("#trial")


def test_save_downloads_the_game(chromium, tab):
    tab.press("Harbour")
    with tab.page.expect_download() as download:
        tab.press("Save")
    assert download.value.suggested_filename == "Harbour.json"
    assert Aide.load(download.value.path()).level == "bookkeeping"


def test_a_large_file_is_counted_and_searched(tab):
    tab.paste(as_jsonl(*(replace(OPEN, title=f"Board {name}") for name in "ab" * 40 + "z")))
    assert "81" in tab.text("#collection h3")
    tab.page.fill("#collection input", "board z")
    assert "1 of 81" in tab.text("#collection h3") and "no. 81" in tab.text("#collection")


@pytest.fixture(scope="module")
def explanation():
    return explain(CASES)


def step_through_a_supposition(tab):
    pencil = ".sea .square.supposed, .sea .square.pencilled"
    tab.click("#player li.question .label")
    assert tab.count(pencil) == 0
    tab.press("Next")
    assert "Suppose" in tab.text("#player [aria-current]") and tab.count(pencil) > 0
    while not tab.count("#player .conclusion[aria-current]"):
        tab.page.keyboard.press("ArrowRight")
        assert tab.count(".sea .evidence, .sea .fresh, .sea .struck") > 0
        if tab.count("#player .contradiction[aria-current]"):
            assert tab.count(pencil) > 0
            break
    tab.press("Skip cases")
    assert tab.count(pencil) == 0
    tab.page.keyboard.press("End")
    assert "Solved" in tab.text("#player [aria-current]")


def test_the_walkthrough_pencils_in_a_supposition_and_keeps_its_place(
    tab, explanation, monkeypatch
):
    monkeypatch.setattr(Aide, "walkthrough", lambda _: explanation)
    tab.paste(CASES_TEXT)
    before = tab.count(".sea .square.derived")
    tab.press("Walkthrough")
    assert "never touch" in tab.text("#player [aria-current]")
    tab.type("ArrowRight", "ArrowRight")
    place = tab.text("#player [aria-current]")
    tab.reload()
    assert tab.text("#player [aria-current]") == place
    step_through_a_supposition(tab)
    tab.press("Back to the game")
    assert tab.count(".sea .square.derived") == before


def test_the_shared_page_stands_alone_and_its_title_is_text(page, explanation, tmp_path):
    puzzle = replace(CASES, title=HOSTILE, author=HOSTILE)
    path = tmp_path / "walkthrough.html"
    path.write_text(walkthrough_page(puzzle, explanation), encoding="utf-8")
    tab = Tab(page, path.as_uri())
    assert all(HOSTILE in text for text in (page.title(), *map(tab.text, ("h1", "#byline"))))
    step_through_a_supposition(tab)
    tab.reload()
    assert "Solved" in tab.text("#player [aria-current]")
    tab.click("#player .outline button")
    assert tab.text("#player [aria-current] .label") == explanation.outline[0].steps[0]
    step = next(step for step in explanation.steps if len(step.claims) > 1 and not step.cases)
    page.click(f"#player li:not(.inside):has(> .label:text-is('{step.label}')) .unfold")
    for claim in step.claims:
        assert tab.text(".claims [aria-current]") == claim.text
        lit = claim.evidence
        assert tab.count(".sea .evidence") == len(lit.cells + lit.lines + lit.berths)
        tab.type("ArrowRight")
    assert tab.count(".claims") == 0
    page.evaluate("location.hash = 2")
    tab.wait("#player .steps > :nth-child(2)[aria-current]")
    tab.press("Read it all")
    assert tab.shows("#proof") and not tab.shows("#player")
    tab.click("#proof .outline p:last-child a")
    assert tab.text("#proof :target .label") == explanation.outline[-1].steps[0]


def test_the_shared_page_prints_and_reads_without_javascript(chromium, page, explanation, tmp_path):
    path = tmp_path / "walkthrough.html"
    path.write_text(walkthrough_page(CASES, explanation), encoding="utf-8")
    printed = page.context.new_page()
    printed.goto(path.as_uri())
    printed.emulate_media(media="print")
    assert printed.is_visible("#proof") and not printed.is_visible("#player")
    piece = "getComputedStyle(document.querySelector('#proof use.derived')).color"
    on_paper = printed.evaluate(piece)
    printed.emulate_media(media="screen", color_scheme="dark")
    assert printed.evaluate(piece) == on_paper
    with profile(chromium, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        text = page.inner_text("body")
        assert "never touch" in text and explanation.outline[0].text in text
        assert all(step.text in text for step in walk(explanation.steps))
        before, after = (
            page.locator(f"[data-of={kind}] figure").first for kind in ("question", "contradiction")
        )
        assert before.is_visible() and before.locator(".supposed").count() == 0
        assert after.is_visible() and after.locator("use.supposed").count() > 0


def test_a_hostile_title_is_text_all_over_the_page(tab):
    tab.paste(as_jsonl(*[replace(PLACEMENT, title=HOSTILE, author=HOSTILE)] * 2))
    assert HOSTILE in tab.text("#collection")
    tab.click("#collection .puzzle")
    tab.drag((1, 1))
    tab.press("Puzzles")
    places = ("h1", "#byline", "#unfinished")
    assert all(HOSTILE in text for text in (tab.page.title(), *map(tab.text, places)))
    assert (tab.count("script"), tab.count("img")) == (1, 0)

    tab.page.select_option("#new-size", "6")
    tab.page.select_option("#new-level", "basic")
    tab.press("New puzzle at this level")
    assert tab.text("h1").startswith("Basic no.")

    tab.press("Puzzles")
    tab.click("#generate summary")
    assert "Overlap" not in tab.text("#new-crux")
    tab.page.select_option("#new-level", "placement")
    tab.page.select_option("#new-crux", "last-gap")
    tab.page.fill("#new-score", "60-70")
    tab.press("New puzzle at this level")
    assert "scores 25 to 50" in tab.text("#problem")
    tab.page.fill("#new-score", "")
    tab.page.fill("#new-words", "300")
    with tab.page.expect_response("**/api/generate") as made:
        tab.press("New puzzle at this level")
    assert (
        made.value.request.post_data_json.items() >= {"crux": "last-gap", "max_words": 300}.items()
    )
    assert tab.text("h1").startswith("Placement no.")


def test_a_shape_told_to_a_given_can_be_erased_and_ink_has_no_retract_in_a_trial(tab):
    tab.paste(as_jsonl(Puzzle([None] * 2, [None] * 5, [2, 1], ["*....", "....."])))
    tab.press("Whole ship")
    tab.drag((1, 1))
    assert tab.count("#statements li") == 1
    tab.press("Erase")
    tab.drag((1, 1))
    assert not tab.count("#statements li")
    tab.drag((2, 5), button="right")
    assert tab.count("#statements button") == 1
    tab.press("Pencil")
    assert tab.marks and not tab.count("#statements button")
