import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from flask import request

from fathom_asp.web import editing
from fathom_asp.web.app import create_app
from fathom_asp.web.running import HOST, listening
from tests.web.tab import PHONE, Tab

# Nothing looks at the pixels, and fewer processes pass fewer messages.
_LIGHT = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]


def without(what):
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
        without(f"no {names[-1]} on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        without("Playwright is not installed")
    with sync_playwright() as playwright:
        if firefox:
            browser = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(executable_path=program, args=_LIGHT)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server():
    """One address for every test, so that the browser fetches and compiles the scripts once."""
    server = listening(create_app(), 0)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    yield server
    server.shutdown()
    thread.join()


@pytest.fixture
def serve(server, monkeypatch):
    """Put a new app at the address, which is returned."""
    monkeypatch.setattr(editing, "level_needed", lambda *_: "basic")  # Every visit would rate anew.

    def serve(*arguments, **options):
        app = create_app(*arguments, **options)
        app.after_request_funcs[None].insert(0, _cached)  # The first in the list runs last.
        server.app = app
        return f"http://{HOST}:{server.port}/"

    return serve


def _cached(response):
    if request.endpoint in ("static", "look"):
        response.headers["Cache-Control"] = "max-age=3600"
    return response


@pytest.fixture
def release():
    """For a stand-in for slow work to wait on."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def address(serve):
    return serve()


@contextmanager
def profile(browser, **options):
    """A browser profile in which no script may fail and nothing may be fetched from elsewhere."""
    context = browser.new_context(**options)
    context.faults = faults = []
    context.set_default_timeout(60_000)
    context.add_init_script(path=Path(__file__).with_name("tab.js"))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    own = (f"http://{HOST}:", "file:", "data:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield context
    context.close()
    assert not faults


@contextmanager
def lent(page, server):
    """A page that outlives the test, since a new one is slow to start. It keeps nothing of it."""
    yield page
    for other in page.context.pages:
        if other is not page:
            other.close()
    page.unroute_all()
    # A document of the same origin, in which no script of the app can store anything more.
    page.goto(f"http://{HOST}:{server.port}/look.css")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    faults, page.context.faults[:] = page.context.faults[:], []
    assert not faults


@pytest.fixture(scope="package")
def desktop(browser):
    with profile(browser) as context:
        yield context.new_page()


@pytest.fixture
def page(desktop, server):
    with lent(desktop, server) as page:
        yield page


@pytest.fixture
def tab(page, address):
    return Tab(page, address)


@pytest.fixture(scope="package")
def chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can do this only in Chromium")
    return browser


@pytest.fixture(scope="package")
def handset(chromium):
    with profile(chromium, **PHONE) as context:
        yield context.new_page()


@pytest.fixture
def phone(handset, server, address):
    with lent(handset, server) as page:
        yield Tab(page, address)
