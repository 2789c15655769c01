"""The page, played in a real browser."""

from dataclasses import replace

from fathom_asp.aide import Aide
from fathom_asp.proofs.explaining import explain
from fathom_asp.web.walkthrough import walkthrough_page
from tests.aide.puzzles import CASES, CASES_TEXT, OPEN_TEXT, PLACEMENT, PLACEMENT_TEXT
from tests.cli.running import as_jsonl

HOSTILE = "</script></title><script>alert(1)</script><img src=x onerror=alert(2)> $title"


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.goto(address)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[data-busy=false]", state="attached")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def paste(self, text):
        self.page.fill("#text", text)
        self.page.click("#paste .primary")
        self.settle()

    def drag(self, first, last=None, button="left"):
        sea = self.page.locator(".sea").bounding_box()
        side = sea["width"] / self.page.locator(".band.top span").count()
        for (row, col), act in ((first, self.page.mouse.down), (last or first, self.page.mouse.up)):
            self.page.mouse.move(sea["x"] + (col - 0.5) * side, sea["y"] + (row - 0.5) * side)
            act(button=button)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def cell(self, name):
        return set(self.page.get_attribute(f"[data-cell={name}]", "class").split()) - {"square"}

    def count(self, selector):
        return self.page.locator(selector).count()

    @property
    def message(self):
        return self.page.inner_text("#message")


def test_paste_play_rewind_reload_and_take_hints_to_the_end(context, address):
    tab = Tab(context, address)
    tab.paste("fleet: 3\n. . x y z")
    assert "pasted text" in tab.page.inner_text("#problem")
    tab.paste(PLACEMENT_TEXT)
    assert tab.cell("r6c2") == {"given", "ship"} and tab.cell("r1c3") == {"derived", "water"}

    tab.drag((4, 5), button="right")
    assert tab.cell("r4c5") == {"marked", "water"}
    tab.drag((1, 4), (1, 5))
    assert "Contradiction" in tab.message and "r1c4-r1c5 ship" in tab.message
    assert tab.page.get_attribute("[data-line='row 1']", "data-state") == "broken"
    tab.press("Am I right?")
    assert "wrong" in tab.message and "r1c4" not in tab.message
    tab.press("Show which")
    assert tab.count(".sea .blamed") == 2
    tab.press("Rewind")
    assert not tab.cell("r1c4")

    tab.reload()
    assert tab.cell("r4c5") == {"marked", "water"} and tab.page.is_enabled("#redo")
    tab.press("cruiser: 0 of 1 found")
    assert "r4c4-r6c4" in tab.message
    for _ in range(12):
        if "Solved" not in tab.message:
            tab.type("h")
            assert "Look" in tab.message and "technique" not in tab.message
            tab.type("h", "h", "h", "h")
    assert "Solved" in tab.message
    assert (tab.count("#fleet .found"), tab.count("[data-state=met]")) == (6, 12)


def test_two_tabs_keep_their_own_games_and_the_keyboard_plays(context, address, tmp_path):
    one, two = Tab(context, address), Tab(context, address)
    two.press("Harbour")
    two.press("Turn them off")
    one.paste(OPEN_TEXT)
    one.type("ArrowRight", "s")
    two.type(*["ArrowDown"] * 3, *["ArrowRight"] * 3, "Shift+ArrowRight", "Shift+ArrowRight")
    two.type("Enter")
    assert "cruiser" in two.page.inner_text("#cell")
    one.reload()
    two.reload()
    assert (one.count(".sea .marked.square"), two.count(".sea .marked.square")) == (1, 3)

    with two.page.expect_download() as download:
        two.press("Save")
    download.value.save_as(tmp_path / "game.json")
    assert str(*Aide.load(tmp_path / "game.json").board.statements) == "r3c4-r3c6 cruiser"
    one.press("Puzzles")
    one.page.set_input_files("#file", tmp_path / "game.json")
    one.page.wait_for_selector("h1:text('Harbour')")
    one.settle()
    one.type("z")
    two.reload()
    assert (one.count(".sea .marked.square"), two.count(".sea .marked.square")) == (0, 3)

    # The server may let a game go at any time.
    two.page.evaluate("window.dispatchEvent(new Event('pagehide'))")
    two.type("ArrowRight", "w")
    assert two.count(".sea .marked.square") == 4


def step_through_a_supposition(page):
    pencil = page.locator(".sea .square.supposed, .sea .square.pencilled")
    page.locator("#player li.question").first.click()
    assert pencil.count() == 0
    page.get_by_role("button", name="Next").click()
    assert "Suppose" in page.inner_text("#player [aria-current]") and pencil.count() > 0
    while not page.locator("#player .conclusion[aria-current]").count():
        page.keyboard.press("ArrowRight")
        assert page.locator(".sea .evidence, .sea .fresh, .sea .struck").count() > 0
        if page.locator("#player .contradiction[aria-current]").count():
            assert pencil.count() > 0
            break
    page.get_by_role("button", name="Skip cases").click()
    assert pencil.count() == 0
    page.keyboard.press("End")
    assert "Solved" in page.inner_text("#player [aria-current]")


def test_the_walkthrough_pencils_in_a_supposition_at_phone_width(context, address):
    tab = Tab(context, address)
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.paste(CASES_TEXT)
    before = tab.count(".sea .square.derived")
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    tab.press("Walkthrough")
    step_through_a_supposition(tab.page)
    tab.press("Back to the game")
    assert tab.count(".sea .square.derived") == before


def test_the_shared_page_stands_alone_and_its_title_is_text(context, tmp_path):
    puzzle = replace(CASES, title=HOSTILE, author=HOSTILE)
    path = tmp_path / "walkthrough.html"
    path.write_text(walkthrough_page(puzzle, explain(puzzle)), encoding="utf-8")
    page = context.new_page()
    page.goto(path.as_uri())
    assert all(HOSTILE in text for text in (page.title(), *map(page.inner_text, ("h1", "#byline"))))
    step_through_a_supposition(page)


def test_a_hostile_title_is_text_all_over_the_page(context, address):
    tab = Tab(context, address)
    tab.paste(as_jsonl(*[replace(PLACEMENT, title=HOSTILE, author=HOSTILE)] * 2))
    assert HOSTILE in tab.page.inner_text("#collection")
    tab.page.locator("#collection button").first.click()
    tab.settle()
    tab.drag((1, 1))
    tab.press("Puzzles")
    places = ("h1", "#byline", "#unfinished")
    assert all(HOSTILE in text for text in (tab.page.title(), *map(tab.page.inner_text, places)))
    assert (tab.count("script"), tab.count("img")) == (1, 0)

    tab.page.select_option("#new-size", "6")
    tab.page.select_option("#new-level", "basic")
    tab.press("New puzzle at this level")
    assert tab.page.inner_text("h1").startswith("Basic no.")
