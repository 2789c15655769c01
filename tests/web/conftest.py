import os
import shutil
import threading

import pytest

from fathom_asp.web.app import create_app
from fathom_asp.web.running import HOST, listening


def _without(what):
    (pytest.fail if os.environ.get("FATHOM_REQUIRE_BROWSER") == "1" else pytest.skip)(what)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        _without("no chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _without("Playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def address():
    server = listening(create_app(), 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://{HOST}:{server.port}/"
    server.shutdown()
    thread.join()


@pytest.fixture
def context(browser, address):
    """A browser profile in which no script may fail and nothing may be fetched from elsewhere."""
    faults = []
    context = browser.new_context()
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    own = (address, "file:", "data:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield context
    context.close()
    assert not faults
