"""A game in Firefox, and WebKit's known limits imposed on Chromium."""

import re
import sys
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.models import Game
from tests.support.browsers import button, cell, expect_ply, find_browser
from tests.support.players import MEGA_WIN_FOR_X, client_of, start_game

WEBKIT_HISTORY = """
    const changes = [], replace = history.replaceState.bind(history);
    history.replaceState = (...state) => {
        changes.push(performance.now());
        if (changes.at(-101) > performance.now() - 10000) throw new Error("too many changes");
        replace(...state);
    };
"""
WEBKIT_AUDIO = """
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () {
        if (window.event?.type === "click") document.body.dataset.audible = "";
        return resume.call(this);
    };
"""


@pytest.fixture
def firefox(tmp_path):
    """The system's own Firefox, which Playwright cannot drive. Finding an element waits for it."""
    path = find_browser("FIREFOX", "firefox-esr", "firefox")
    if sys.platform != "linux":
        pytest.skip("Firefox's driver is installed on Linux only.")
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin=path, port=0, headless=True, workspace=str(tmp_path), gecko_log="-")
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        driver.set_window_rect(width=1366, height=800)
        yield driver
    finally:
        driver.cleanup()


def test_game_between_firefox_and_chromium(visit, live_site, firefox, alice, bob):
    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.navigate(live_site.url + "/rules/")
    for name, cookie in client_of(alice).cookies.items():
        firefox.add_cookie({"name": name, "value": cookie.value})
    # The last moves go into won boards, and some are free moves.
    moves, first = MEGA_WIN_FOR_X.split(), 68
    url = start_game(alice, bob, clock="30+0", played=" ".join(moves[:first])).get_absolute_url()
    firefox.navigate(live_site.url + url)
    find("#connection[data-connected]")
    chromium = visit(bob, url)

    for ply, move in enumerate(moves[first:], first):
        if ply % 2:
            expect_ply(chromium, ply)
            cell(chromium, move).click()
        else:
            find(f'#board[data-ply="{ply}"] [data-move="{move}"]').click()

    expect(chromium.locator("#status")).to_contain_text("You lost")
    find('#game-state[data-status="finished"]')
    assert find("#status h2").text == "You won!"
    assert Game.objects.get().transcript == MEGA_WIN_FOR_X
    find('[data-step="first"]').click()
    find('#board[data-ply="0"]')


def test_quick_steps_do_not_freeze_the_analysis_board(visit):
    page = visit(path="/rules/")
    page.add_init_script(WEBKIT_HISTORY)
    page.goto("/analysis/?rules=closed&moves=5-5+5-1")
    # With the page's time stopped, all the steps fall within the limit's ten seconds.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    for key in ["ArrowLeft", "ArrowRight"] * 55 + ["Home"]:
        page.keyboard.press(key)
    expect(page.locator("#board")).to_have_attribute("data-ply", "0", timeout=60_000)
    page.clock.resume()
    expect(page).to_have_url(re.compile("at=0"))


def test_sound_is_resumed_inside_a_click(visit, alice, bob):
    page = visit(bob, "/rules/")
    page.add_init_script(WEBKIT_AUDIO)
    page.goto(start_game(alice, bob, played="5-5 5-1").get_absolute_url())
    button(page, "Resign").click()
    expect(page.locator("body")).to_have_attribute("data-audible", "")


def test_user_select_has_webkits_prefix():
    sheets = "".join(
        path.read_text() for path in Path(settings.BASE_DIR).glob("static/css/**/*.css")
    )
    plain = re.findall(r" user-select: (\w+)", sheets)
    assert plain
    assert re.findall(r"-webkit-user-select: (\w+)", sheets) == plain
