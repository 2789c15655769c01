import os
import shutil
import threading
from contextlib import contextmanager

import pytest

from fathom_asp.web.actions import ACTIONS
from fathom_asp.web.app import create_app
from fathom_asp.web.running import HOST, listening
from tests.web.tab import PHONE, Tab


def _without(what):
    (pytest.fail if os.environ.get("FATHOM_REQUIRE_BROWSER") == "1" else pytest.skip)(what)


@pytest.fixture(scope="package")
def browser():
    """Chromium, or the Firefox that FATHOM_FIREFOX names."""
    firefox = os.environ.get("FATHOM_FIREFOX")
    names = (
        [firefox] if firefox else ["chromium-headless-shell", "chromium"]
    )  # The first is lighter.
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        _without(f"no {names[-1]} on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _without("Playwright is not installed")
    with sync_playwright() as playwright:
        if firefox:
            browser = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def serving(app):
    server = listening(app, 0)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    yield f"http://{HOST}:{server.port}/"
    server.shutdown()
    thread.join()


@pytest.fixture
def address(monkeypatch):
    monkeypatch.setitem(ACTIONS, "warm-up", lambda *_: {})  # It changes nothing but the speed.
    with serving(create_app()) as address:
        yield address


@contextmanager
def profile(browser, **options):
    """A browser profile in which no script may fail and nothing may be fetched from elsewhere."""
    faults = []
    context = browser.new_context(**options)
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    own = (f"http://{HOST}:", "file:", "data:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield context
    context.close()
    assert not faults


@pytest.fixture
def context(browser):
    with profile(browser) as context:
        yield context


@pytest.fixture
def tab(context, address):
    return Tab(context, address)


@pytest.fixture
def chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can do this only in Chromium")
    return browser


@pytest.fixture
def phone(chromium, address):
    with profile(chromium, **PHONE) as context:
        yield Tab(context, address)
