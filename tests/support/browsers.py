"""Fixtures for real browsers. `visit(player)` gives a page with a browser profile of its own."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from core import publishing
from tests.support.players import client_of
from tests.support.sharing import shared

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 660}}
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The headless shell is the same engine without the browser's own pages, and a fifth cheaper.
NAMES = ("chromium-headless-shell", *WHOLE_BROWSERS)
# Each profile would load the address bar's own pages and a spare renderer: a second of CPU.
COSTLY_FEATURES = "WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess"
# Chromium reads only the last list, so ours repeats what Playwright turns off.
PLAYWRIGHTS_FEATURES = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
"""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-features=" + ",".join((COSTLY_FEATURES + PLAYWRIGHTS_FEATURES).split()),
]
AXE = next((Path(__file__).parents[1] / "vendor").glob("axe-core-*/axe.min.js"))

expect.set_options(timeout=10_000)


def find_browser(variable, *names):
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {variable.title()}: install it, or give its path in {variable}.")
    return path


@contextmanager
def _chromium():
    path = find_browser("CHROMIUM", *NAMES)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # For the same reason, a service called by the test must push from another thread.
        push, elsewhere = publishing.outbox, ThreadPoolExecutor(1)
        patch.setattr(
            publishing, "outbox", lambda message: elsewhere.submit(push, message).result()
        )
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def browser():
    return shared("browser", _chromium)


@pytest.fixture
def whole_browser(browser):
    """For notifications, which the headless shell refuses."""
    path = find_browser("CHROMIUM", *WHOLE_BROWSERS)
    with browser.browser_type.launch(executable_path=path, args=QUIET) as whole:
        yield whole


@pytest.fixture
def visit(browser, live_site):
    """Opens a page. The test fails on any script error or breach of the security policy."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(player=None, path="/", *, browser=browser, **options):
        # Playwright waits for ever on a service worker whose installation was cut off, and
        # `page.route` does not see what one fetches. Tests of the worker allow it.
        defaults = {"base_url": live_site.url, "service_workers": "block", **LAPTOP}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", note_violation)
        for name, cookie in client_of(player).cookies.items():
            context.add_cookies([{"name": name, "value": cookie.value, "url": live_site.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, move):
    return page.locator(f'#board [data-move="{move}"]')


def expect_ply(page, ply):
    expect(page.locator("#board")).to_have_attribute("data-ply", str(ply))


def expect_connected(page):
    expect(page.locator("#connection")).to_have_attribute("data-connected", "")


def axe_violations(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # axe would also describe each element that passes, and parse the styles for a rule that is off.
    options = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}} | options
    violations = page.evaluate("options => axe.run(options).then(all => all.violations)", options)
    return [(found["id"], [node["html"][:160] for node in found["nodes"]]) for found in violations]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > window.visualViewport.width + 1")
