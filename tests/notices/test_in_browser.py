"""Nothing covers a control or a cell, and the installed app keeps no page but the offline one."""

import io
from contextlib import contextmanager

import pytest
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from tests.analysis.support import CLASSIC_WITH_BLUNDERS, reviewed
from tests.notices.helpers import slow_game
from tests.notices.push_service import Browser
from tests.play.helpers import stored
from tests.puzzles.support import puzzle_where
from tests.support.browsers import LAPTOP, PHONE, button, cell, expect_connected, expect_ply
from tests.support.players import start_game
from tests.support.servers import wait_until

COVERED = """[...document.querySelectorAll("a, button, input, [data-move]")]
  .filter(control => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return width && top?.closest(".alerts") && !control.closest(".alerts");
  }).map(control => control.outerHTML)"""
KEPT = """caches.keys().then(([name]) => caches.open(name)).then(cache => cache.keys())
  .then(requests => requests.map(({ url }) => new URL(url).pathname))"""
CHANGE_SUBSCRIPTION = """async ({ endpoint, public_key: p256dh, secret: auth }) => {
  const realFetch = fetch;
  let key, work, handedIn = null;
  registration.pushManager.subscribe = async (options) => {
    key = options.applicationServerKey;
    return { toJSON: () => ({ endpoint, keys: { p256dh, auth } }) };
  };
  self.fetch = async (url, options) => {
    const response = await realFetch(url, options);
    if (options?.body) {
      handedIn = { key, fields: Object.fromEntries(options.body), answer: await response.text() };
    }
    return response;
  };
  const waitUntil = (promise) => (work = promise);
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
  await work;
  self.fetch = realFetch;
  return handedIn;
}"""


def challenge(visit, challenger, name):
    page = visit(challenger, f"/games/new/?opponent=player&name={name}&clock=3%2B2")
    button(page, "Create the game").click()
    expect_connected(page)
    page.close()


@contextmanager
def down(site):
    site.kill()
    try:
        yield
    finally:
        site.start()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_board_stays_clear_and_still_whatever_the_site_has_to_say(
    visit, live_site, alice, bob, carol, screen
):
    game = start_game(alice, bob, clock="10+5", played="5-5 5-1")
    page = visit(alice, game.get_absolute_url(), **screen)
    expect_connected(page)
    board = page.locator("#board").bounding_box()
    challenge(visit, carol, "alice")
    expect(page.locator(".bell-count")).to_have_text("1")
    expect(button(page, "Accept")).to_have_count(0)
    with down(live_site):
        cell(page, "1-1").click()
        expect(page.locator("#connection")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#notice .notice")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(COVERED) == []
        assert page.locator("#board").bounding_box() == board
    expect_ply(page, 3)


def test_news_pushes_no_other_board_off_the_screen(visit, alice, bob):
    game = reviewed(start_game(alice, bob, "classic", played=CLASSIC_WITH_BLUNDERS))
    page = visit(alice, "/rules/")
    still = (puzzle_where().get_absolute_url(), f"/games/{game.id}/review/", "/analysis/")
    boards = {}
    for path in still:
        page.goto(path)
        boards[path] = page.locator("#board").bounding_box()
    challenge(visit, bob, "alice")
    for path in (*still, "/explorer/", "/lesson/"):
        page.goto(path)
        for part in (page.locator("#board"), button(page, "Accept")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert path not in still or page.locator("#board").bounding_box() == boards[path]


def test_challenges_cover_nothing_and_the_list_follows_them(visit, alice, bob, carol):
    form, listing = (visit(bob, path, **PHONE) for path in ("/games/new/", "/notices/"))
    for challenger in (alice, carol):
        challenge(visit, challenger, "bob")
    expect(form.locator(".bell-count")).to_have_text("2")
    expect(form.locator(".challenge")).to_contain_text("carol challenges you.")
    assert form.evaluate(COVERED) == []
    wait_until(lambda: not bob.notices.filter(owes_push=True).exists())
    expect(listing.locator("#notices li")).to_have_count(2)
    button(listing, "Decline").first.click()
    expect(form.locator(".challenge")).to_contain_text("alice challenges you.")
    expect(listing.locator("#notices li")).to_have_count(1)
    button(listing, "Accept").click()
    expect(form.locator(".running")).to_be_in_viewport()
    expect(form.locator(".bell-count")).to_have_count(0)


def test_clock_that_starts_is_brought_into_sight(visit, alice, bob):
    challenge(visit, alice, "bob")
    reading = visit(alice, "/rules/", **PHONE)
    expect_connected(reading)
    reading.evaluate("scrollTo(0, 2000)")
    button(visit(bob, "/notices/", java_script_enabled=False), "Accept").click()
    expect(reading.get_by_role("link", name="Back to the game")).to_be_in_viewport()


def test_result_that_was_watched_is_no_news(visit, alice, bob):
    game = slow_game(alice, bob)
    hers, his = (visit(player, game.get_absolute_url()) for player in (alice, bob))
    expect_connected(hers)
    button(his, "Resign").click()
    his.get_by_role("alertdialog").locator("button[formaction]").click()
    wait_until(lambda: stored(game).is_over and not alice.notices.filter(kind="result"))


def test_app_has_icons_of_the_sizes_that_it_names(visit):
    page = visit()
    address = page.locator("link[rel=manifest]").get_attribute("href")
    manifest = page.request.get(address).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(page.request.get(icon["src"]).body()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_offline_page_stands_in_for_any_page_and_holds_nothing_private(visit, live_site, alice):
    page = visit(alice, "/settings/", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto("/notices/")
    assert page.evaluate("Boolean(navigator.serviceWorker.controller)")
    assert [path for path in page.evaluate(KEPT) if "/static/" not in path] == ["/offline/"]
    with down(live_site):
        assert "alice" not in page.goto("/settings/").text()
        expect(page.get_by_role("heading")).to_have_text("No connection")
        expect(page.locator(".site-header")).to_have_css("height", "56px")
        expect(page.get_by_role("link", name="Try again")).to_be_visible()
    # The page tries again by itself, and could do so just before a click.
    expect(page.get_by_role("heading", level=1)).to_have_text("Settings", timeout=30_000)


def test_worker_shows_what_is_pushed_to_it(whole_browser, visit, live_site, alice):
    allowed = {"service_workers": "allow", "permissions": ["notifications"]}
    page = visit(alice, "/notices/", browser=whole_browser, **allowed)
    expect(button(page, "Turn on")).to_be_visible()
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and workers)
    data = '{"title": "bob challenges you.", "body": "Classic", "url": "/games/"}'
    push = {"origin": live_site.url, "registrationId": workers[0]["registrationId"], "data": data}
    tools.send("ServiceWorker.deliverPushMessage", push)
    shown = """navigator.serviceWorker.ready.then(worker => worker.getNotifications())
      .then(all => all.map(({ title, data }) => [title, data]))"""
    wait_until(lambda: page.evaluate(shown) == [["bob challenges you.", "/games/"]], seconds=20)


def test_worker_hands_in_a_new_subscription_when_the_browser_drops_the_old(visit, alice):
    page = visit(alice, "/notices/", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    wait_until(lambda: page.evaluate("true") and page.context.service_workers)
    (worker,) = page.context.service_workers
    # At no known service, so that the site stores nothing and pushes nowhere.
    subscription = Browser().subscription("https://127.0.0.1/new")
    assert worker.evaluate(CHANGE_SUBSCRIPTION, subscription) is None
    alice.push_subscriptions.create(session_key=cookies["sessionid"], created_at=timezone.now())
    handed_in = worker.evaluate(CHANGE_SUBSCRIPTION, subscription)
    assert handed_in["fields"] == subscription
    assert handed_in["key"] == page.locator("#push").get_attribute("data-key")
    assert "does not know" in handed_in["answer"]
