"""The main flows in WebKit, which Playwright can drive only in a build of its own.

These run where Selenium and WebKitWebDriver are installed, and there is a display. That driver
releases the wrong button after a right click, so no flow has one.
"""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.web import test_access, test_browser, test_editor, test_reading
from tests.web.tab import Tab

webdriver = pytest.importorskip("selenium.webdriver")
FLOWS = [
    test_access.test_a_game_is_played_by_keyboard_alone,
    test_browser.test_a_first_click_gives_little_away_and_a_choice_of_more_is_remembered,
    test_browser.test_trials_nest_and_a_failed_one_offers_the_opposite,
    test_editor.test_a_puzzle_is_typed_and_clicked_in_copied_out_and_played,
    test_editor.test_a_pasted_screenshot_is_one_click_from_its_mistake_or_a_hint,
    test_reading.test_each_step_of_a_proof_has_its_own_board,
]
KEYS = {
    "Enter": "\ue006",
    "Tab": "\ue004",
    "Escape": "\ue00c",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


class DrivenPage:
    """As much of a Playwright page as those flows use."""

    def __init__(self, driver):
        self.driver, self.gesture = driver, None
        self.mouse = SimpleNamespace(click=self.click, move=self.move, down=self.down, up=self.up)
        self.keyboard = SimpleNamespace(
            press=lambda key: self.keys(KEYS.get(key, key)), type=self.keys
        )

    def goto(self, address):
        self.driver.get(address)
        self.driver.execute_script(Path(__file__).with_name("tab.js").read_text(encoding="utf-8"))

    def reload(self):
        self.goto(self.driver.current_url)

    def evaluate(self, code, value=None):
        script = f"const own = ({code}); return own instanceof Function ? own(arguments[0]) : own;"
        return self.driver.execute_script(script, value)

    def keys(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def move(self, x, y):
        self.gesture = self.gesture or webdriver.ActionChains(self.driver, duration=0).w3c_actions
        self.gesture.pointer_action.move_to_location(x, y)

    def down(self, button):
        self.gesture.pointer_action.pointer_down()

    def up(self, button):
        gesture, self.gesture = self.gesture, None
        gesture.pointer_action.pointer_up()
        gesture.perform()

    def click(self, x, y, button="left"):
        self.move(x, y)
        self.down(button)
        self.up(button)


@pytest.mark.parametrize("flow", FLOWS)
def test_a_main_flow(address, flow):
    if not (program := shutil.which("WebKitWebDriver")) or not os.environ.get("DISPLAY"):
        pytest.skip("no WebKitWebDriver, or no display")
    service = webdriver.WebKitGTKService(program)
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
        driver.set_window_size(1280, 860)
        flow(Tab(DrivenPage(driver), address))
